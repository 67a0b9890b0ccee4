"""The addresses at which work is stored, listed, opened and deleted. The other end is static/keeping.js."""

from contextlib import suppress
from typing import Any, Literal, TypeAlias, TypeVar

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, ValidationError

from statreport.core.errors import StatreportError
from statreport.core.language import Message, _
from statreport.recipe import is_saved_work
from statreport.web.examples import examples
from statreport.web.keys import Keys
from statreport.web.library import Library, Piece, Revision, Saved
from statreport.web.opening import open_into
from statreport.web.wording import for_page

MEGABYTE = 2**20
LARGEST_UPLOAD = 500 * MEGABYTE
LARGEST_LOGO = 10 * MEGABYTE

Slot: TypeAlias = Literal["data", "logo"]
Body = TypeVar("Body", bound=BaseModel)


class _Saving(Saved):
    seen: Revision = Revision()
    as_copy: bool = False


class _Known(BaseModel):
    ids: list[str] = []


class TooLargeError(StatreportError):
    pass


def too_large(limit: int) -> Message:
    return _("The file is too large: the page takes at most {limit} MB here.", limit=limit // MEGABYTE)


def body(model: type[Body]) -> Body:
    try:
        return model.model_validate_json(request.get_data())
    except ValidationError:
        abort(400)


def this_piece(library: Library) -> Piece:
    if piece := library.find(request.headers.get("X-Work", "")):
        return piece
    raise StatreportError(_("This work has been deleted. Press 'My work' to begin another."))


def addresses(library: Library, keys: Keys, port: int, given: dict[str, Any]) -> Blueprint:
    """`given` is the work that the command was told to open."""
    routes = Blueprint("keeping", __name__)

    def is_owner() -> bool:
        return keys.admit(request.headers.get("X-Key", ""), int(request.environ["REMOTE_PORT"]), port)

    def new_piece() -> Piece:
        return library.create(for_guest=not is_owner())

    def piece_to_add_to() -> Piece:
        if not is_owner():
            library.check_room_for_guests()
        return this_piece(library) if request.headers.get("X-Work") else new_piece()

    @routes.post("/recent")
    def recent() -> ResponseReturnValue:
        """A guest is told only of the work whose secret ids its browser has."""
        pieces = library.pieces(None if is_owner() else body(_Known).ids)
        listed = sorted(filter(None, map(_entry, pieces)), key=lambda entry: -entry["saved"])
        return {"recent": listed, "owner": is_owner(), "given": given if is_owner() else {}}

    @routes.get("/kept")
    def read() -> ResponseReturnValue:
        if saved := this_piece(library).read():
            return saved.model_dump()
        raise StatreportError(_("This work is damaged, or was saved by a newer statreport, and can't be opened."))

    @routes.put("/kept")
    def save() -> ResponseReturnValue:
        piece, sent = this_piece(library), body(_Saving)
        piece = library.copy(piece) if sent.as_copy else piece
        return {"id": library.save(piece, Saved(work=sent.work, revision=sent.revision), sent.seen).id}

    @routes.delete("/kept")
    def delete() -> ResponseReturnValue:
        this_piece(library).delete()
        return {}

    @routes.put("/upload/<any(data, logo):slot>")
    def upload(slot: Slot) -> ResponseReturnValue:
        request.max_content_length = limit = LARGEST_LOGO if slot == "logo" else LARGEST_UPLOAD
        if (request.content_length or 0) > limit:
            raise TooLargeError(too_large(limit))
        piece = piece_to_add_to()
        file = piece.store(request.args.get("name", ""), request.stream)
        if slot == "logo" or not is_saved_work(piece.path(file)):
            return {"id": piece.id, "file": file.model_dump()}
        opened = new_piece()
        try:
            return {"id": opened.id, "notes": list(map(for_page, open_into(opened, piece.path(file))))}
        finally:
            piece.discard(file)
            if not opened.record.exists():
                opened.delete()

    @routes.put("/example/<name>")
    def take_example(name: str) -> ResponseReturnValue:
        example, piece = examples().get(name) or abort(404), piece_to_add_to()
        return {"id": piece.id, "file": piece.store_copy(example).model_dump()}

    return routes


def _entry(piece: Piece) -> dict[str, Any] | None:
    with suppress(OSError):  # never saved
        saved = piece.read()
        work = saved.work if saved else None
        return {
            "id": piece.id,
            "saved": piece.record.stat().st_mtime,
            "title": work.report.get("title", "") if work else str(_("Damaged work")),
            "data": work.data.name if work and work.data else "",
            "analyses": [step.analysis for step in work.steps if step.analysis] if work else [],
        }
    return None
