"""The addresses that the page calls. Nothing here computes."""

import json
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flask import Flask, Response, abort, request, send_file
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from statreport.core.errors import StatreportError
from statreport.core.language import LANGUAGES, _, speaking
from statreport.core.resources import TEMPLATES
from statreport.core.typeface import font_file
from statreport.web import guard
from statreport.web.downloads import DOWNLOADS
from statreport.web.examples import examples
from statreport.web.job import PREVIEW, Form, Job
from statreport.web.page import render_page, too_large
from statreport.web.tabs import LARGEST_LOGO, LARGEST_UPLOAD, MEGABYTE, Slot, Tab, Tabs
from statreport.web.wording import for_page
from statreport.web.workers import Workers

_LARGEST_FORM = 4 * MEGABYTE
_PREVIEW_NAME = "preview"  # no download is without a suffix
# Windows looks types up in its registry, where a script is often plain text.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".ttf": "font/ttf"}


def create_app(tabs: Tabs, workers: Workers, port: int) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_FORM
    app.before_request(partial(guard.refuse_strangers, port))
    app.after_request(guard.protect)
    app.register_error_handler(StatreportError, lambda error: _refusal(error, 400))
    app.register_error_handler(HTTPException, lambda error: ({"message": error.name}, error.code))
    assets = {path.name: path for path in [*(TEMPLATES / "web/static").iterdir(), font_file(), font_file(bold=True)]}

    def this_tab() -> Tab:
        return tabs.find(request.headers.get("X-Tab", "")) or abort(410)

    @app.get("/")
    def index() -> ResponseReturnValue:
        with speaking(_language()):
            return render_page()

    @app.get("/static/<name>")
    def asset(name: str) -> ResponseReturnValue:
        path = assets.get(name) or abort(404)
        return send_file(path, _MEDIA_TYPES[path.suffix])

    @app.post("/tab")
    def open_tab() -> ResponseReturnValue:
        secret, tab = tabs.open(request.headers.get("X-Tab", ""))
        return {"tab": secret, **_uploads(tab)}

    @app.delete("/tab")
    def close_tab() -> ResponseReturnValue:
        tabs.close(this_tab())
        return {}

    @app.put("/upload/<any(data, logo):slot>")
    def upload(slot: Slot) -> ResponseReturnValue:
        tab = this_tab()
        request.max_content_length = limit = LARGEST_LOGO if slot == "logo" else LARGEST_UPLOAD
        if (request.content_length or 0) > limit:
            return _refusal(StatreportError(too_large(limit)), 413)
        tab.store(slot, request.args.get("name", ""), request.stream)
        return _uploads(tab)

    @app.delete("/upload/<any(data, logo):slot>")
    def discard(slot: Slot) -> ResponseReturnValue:
        tab = this_tab()
        tab.discard(slot)
        return _uploads(tab)

    @app.put("/example/<name>")
    def take_example(name: str) -> ResponseReturnValue:
        tab, example = this_tab(), examples().get(name) or abort(404)
        with example.open("rb") as content:
            tab.store("data", name, content)
        return _uploads(tab)

    @app.post("/work/<product>")
    def work(product: str) -> ResponseReturnValue:
        tab = this_tab()
        if product != PREVIEW and product not in DOWNLOADS:
            abort(404)
        try:
            form = Form.model_validate_json(request.get_data())
        except ValidationError:
            abort(400)
        if (data := tab.uploads.get("data")) is None:
            raise StatreportError(_("Choose the data first."))
        secret, target = tab.new_output(_PREVIEW_NAME if product == PREVIEW else DOWNLOADS[product].name_for(data))
        job = Job(form, _language(), data, tab.uploads.get("logo"), product, target)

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


def _language() -> str:
    if (chosen := request.args.get("language")) in LANGUAGES:
        return chosen
    # The browser's order counts for more than an exact match: "cs-CZ, en" is Czech.
    wanted = (tag.lower().partition("-")[0] for tag, quality in request.accept_languages if quality)
    return next((code for code in wanted if code in LANGUAGES), "en")


def _refusal(error: StatreportError, status: int) -> ResponseReturnValue:
    with speaking(_language()):
        return {"message": for_page(error.message)}, status


def _uploads(tab: Tab) -> dict[str, Any]:
    return {"uploads": {slot: path.name for slot, path in tab.uploads.items()}}


def _sent(path: Path) -> Response:
    is_preview = path.name == _PREVIEW_NAME
    response = send_file(path, "text/html" if is_preview else None, as_attachment=not is_preview)
    response.headers["Content-Security-Policy"] = guard.REPORT_POLICY if is_preview else guard.PAGE_POLICY
    return response
