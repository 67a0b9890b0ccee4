"""The report's figures as separate files, named after their numbers in it."""

from functools import partial
from pathlib import Path
from typing import BinaryIO, get_args

from statreport.core.document import Document
from statreport.core.errors import StatreportError
from statreport.core.handoff import Promise
from statreport.core.language import Setting, _, joined
from statreport.core.options import one_of
from statreport.formats import FigureFormat, html, lettering
from statreport.formats.pictures import Pictures
from statreport.formats.saving import Writer
from statreport.plots.painter import paint


def writers(document: Document, folder: Path, form: FigureFormat) -> dict[Path, Writer]:
    if form not in get_args(FigureFormat):
        refusal = _("The option {option} can't be '{value}'.", option=Setting("figure_format"), value=str(form))
        raise StatreportError(joined([refusal, one_of(get_args(FigureFormat))]), "figure_format")
    pictures = Pictures(None)
    html.composed(document, pictures)
    if not pictures.charts:
        document.remarks.append(_("The report has no figures, so none was written."))
    if form != "svg":
        document.remarks.extend(lettering.remarks(pictures.charts.values()))
    files: dict[Path, Writer] = {}
    for number, ((id, name, _index), chart) in enumerate(pictures.charts.items(), 1):
        path = folder / f"{number:02}-{id}-{name.replace('_', '-')}.{form}"
        if path.is_symlink():  # the user didn't choose this name, and the link may lead anywhere
            raise StatreportError(_("'{path}' is a link. Remove it, or write elsewhere.", path=str(path)), "figures")
        files[path] = partial(_write, paint(chart, form))
    return files


def _write(picture: Promise[bytes], file: BinaryIO) -> None:
    file.write(picture())
