"""The local page. `app` answers the browser; `worker` processes do the computing, so that it can be stopped."""

from pathlib import Path


def serve(port: int | None = None, open_browser: bool = True, file: Path | None = None) -> None:
    """Serve the page on this computer until Ctrl-C. Without a port, the usual one is taken, or else any free one."""
    from statreport.web.server import serve_until_stopped

    serve_until_stopped(port, open_browser, file)
