"""The addresses that the page calls. Nothing here computes."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flask import Flask, Response, abort, g, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from statreport.core.errors import StatreportError
from statreport.core.language import LANGUAGES, _, current_code, speaking
from statreport.core.resources import TEMPLATES
from statreport.core.typeface import font_file
from statreport.web import guard, keeping
from statreport.web.downloads import DOWNLOADS
from statreport.web.job import PREVIEW, REFIT, TABLE, Job, Order
from statreport.web.keys import Keys
from statreport.web.library import Library
from statreport.web.page import render_page
from statreport.web.tabs import Tab, Tabs
from statreport.web.wording import for_page
from statreport.web.workers import Workers

_LARGEST_FORM = 4 * keeping.MEGABYTE
_PREVIEW_NAME = "preview"  # no download is without a suffix
# Windows looks types up in its registry, where a script is often plain text.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".ttf": "font/ttf"}


def create_app(tabs: Tabs, workers: Workers, library: Library, keys: Keys, port: int, given: dict[str, Any]) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_FORM
    app.before_request(partial(guard.refuse_strangers, port))
    app.before_request(_speak)
    app.teardown_request(lambda _error: g.pop("speaking", ExitStack()).close())
    app.after_request(guard.protect)
    app.register_blueprint(keeping.addresses(library, keys, port, given))
    app.register_error_handler(StatreportError, _refusal)
    app.register_error_handler(HTTPException, lambda error: ({"message": error.name}, error.code))
    assets = {path.name: path for path in [*(TEMPLATES / "web/static").iterdir(), font_file(), font_file(bold=True)]}

    def this_tab() -> Tab:
        return tabs.find(request.headers.get("X-Tab", "")) or abort(410)

    @app.get("/")
    def index() -> ResponseReturnValue:
        return render_page()

    @app.get("/static/<name>")
    def asset(name: str) -> ResponseReturnValue:
        path = assets.get(name) or abort(404)
        return send_file(path, _MEDIA_TYPES[path.suffix])

    @app.post("/tab")
    def open_tab() -> ResponseReturnValue:
        return {"tab": tabs.open()[0]}

    @app.delete("/tab")
    def close_tab() -> ResponseReturnValue:
        tabs.close(this_tab())
        return {}

    @app.post("/work/<product>")
    def start_job(product: str) -> ResponseReturnValue:
        tab = this_tab()
        if product not in (PREVIEW, TABLE, REFIT, *DOWNLOADS):
            abort(404)
        work, piece = keeping.body(Order), keeping.this_piece(library)
        if work.data is None or not work.data.id:
            raise StatreportError(_("Choose the data first."))
        data, logo = piece.path(work.data), piece.path(work.logo) if work.logo and work.logo.id else None
        earlier = piece.path(work.earlier.data) if work.earlier and work.earlier.data else None
        secret, target = tab.new_output(DOWNLOADS[product].name_for(data) if product in DOWNLOADS else _PREVIEW_NAME)
        job = Job(work, current_code(), data, logo, product, target, earlier)

        def lines() -> Iterator[str]:
            with closing(workers.run(tab, job)) as events:
                for event in events:
                    address = {"address": f"/output/{secret}/{quote(target.name)}"} if event["kind"] == "done" else {}
                    yield json.dumps(event | address) + "\n"

        return Response(lines(), mimetype="application/x-ndjson")

    @app.delete("/work")
    def cancel() -> ResponseReturnValue:
        workers.cancel(this_tab())
        return {}

    @app.get("/output/<secret>/<_name>")
    def output(secret: str, _name: str) -> ResponseReturnValue:
        path = tabs.output(secret)
        return _sent(path) if path and path.is_file() else abort(404)

    return app


def _speak() -> None:
    g.speaking = ExitStack()
    g.speaking.enter_context(speaking(_language()))


def _language() -> str:
    for chosen in (request.args.get("language"), request.cookies.get("statreport-language")):
        if chosen in LANGUAGES:
            return chosen
    # The browser's order counts for more than an exact match: "cs-CZ, en" is Czech.
    wanted = (tag.lower().partition("-")[0] for tag, quality in request.accept_languages if quality)
    return next((code for code in wanted if code in LANGUAGES), "en")


def _refusal(error: StatreportError) -> ResponseReturnValue:
    return {"message": for_page(error.message)}, 413 if isinstance(error, keeping.TooLargeError) else 400


def _sent(path: Path) -> Response:
    is_preview = path.name == _PREVIEW_NAME
    response = send_file(path, "text/html" if is_preview else None, as_attachment=not is_preview)
    response.headers["Content-Security-Policy"] = guard.REPORT_POLICY if is_preview else guard.PAGE_POLICY
    return response
