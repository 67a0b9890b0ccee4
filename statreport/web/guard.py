"""Who may talk to the server, and what the browser may do with its answers."""

from flask import Response, abort, request

# The page runs its own scripts and nothing else, and can reach no other address.
PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "frame-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
)
# A report is one file with everything inline. In its sandbox it can't read the page or the tab's secret.
REPORT_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "frame-ancestors 'self'; sandbox allow-scripts allow-popups allow-popups-to-escape-sandbox"
)
_HEADERS = {
    "Content-Security-Policy": PAGE_POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_strangers(port: int) -> None:
    """Another Host is a site whose name was pointed at this computer; another Origin is a site calling us directly."""
    host = request.headers.get("Host", "").lower()
    ending = "" if port == 80 else f":{port}"
    if host not in (f"127.0.0.1{ending}", f"localhost{ending}"):
        abort(403)
    if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        abort(403)
    # Browsers send no Origin for pictures and links. A link to the empty page is harmless.
    if request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and request.path != "/":
        abort(403)


def protect(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers["Cache-Control"] = "no-store"
    return response
