"""A file that the user gives becomes a piece of work: saved work whole, a recipe without its data, or plain data."""

import tempfile
from pathlib import Path

from statreport.core.language import Message, _, current_code
from statreport.recipe import bundle, is_bundle, is_saved_work
from statreport.recipe.loading import load_file
from statreport.web.library import Piece, Saved
from statreport.web.work import File, Work

_OUTPUT_LEFT_OUT = _(
    "The recipe's [output] table was left out, since the page has its own buttons for downloads. A recipe that you "
    "download here won't have it, so keep the original for 'statreport run'."
)
_TEMPLATES_LEFT_OUT = _(
    "The recipe's own templates were left out, since the page uses none. A recipe that you download here won't have "
    "them, so keep the original for 'statreport run'."
)


def open_into(piece: Piece, path: Path) -> list[Message]:
    """Fill a new piece, and return what the user should know. Of a bare recipe's files only the names are taken."""
    if not is_saved_work(path):
        piece.write(Saved(work=Work(data=piece.store_copy(path))))
        return []
    with tempfile.TemporaryDirectory(dir=piece.folder) as folder:
        if is_bundle(path):
            recipe = bundle.unpack(path, Path(folder))
            work = Work.of(recipe, current_code(), piece.store_copy)
        else:
            recipe = load_file(path, shown_as=Path(path.name), with_outputs=False)
            work = Work.of(recipe, current_code(), lambda named: File(name=named.name))
    piece.write(Saved(work=work))
    return [_OUTPUT_LEFT_OUT] * recipe.outputs.were_skipped + [_TEMPLATES_LEFT_OUT] * bool(recipe.report.templates)
