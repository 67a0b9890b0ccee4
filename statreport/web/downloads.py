"""The files that the page hands out."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO
from zipfile import ZipFile

from statreport import formats
from statreport.core.frozen import frozen
from statreport.core.language import Text, _
from statreport.recipe import Recipe, bundle

if TYPE_CHECKING:
    from statreport.report import Report

_LABELS: dict[str, Text] = {
    "pdf": "PDF",
    "docx": "Word",
    "xlsx": "Excel",
    "html": "HTML",
    "rscript": _("R script"),
    "text": _("Summary as text"),
    "json": "JSON",
}


@frozen
class Download:
    label: Text
    ending: str
    of_report: Callable[["Report", BinaryIO], None] | None = None
    of_recipe: Callable[[Recipe, BinaryIO], None] | None = None  # computes nothing, so unfinished work can be saved

    def name_for(self, data: Path) -> str:
        """Never the data's own name, which a workbook of results could otherwise replace."""
        return data.stem + self.ending


def _write_format(form: str, report: "Report", file: BinaryIO) -> None:
    report.writer(form)(file)


def _write_figures(form: formats.FigureFormat, report: "Report", file: BinaryIO) -> None:
    with ZipFile(file, "w") as archive:
        for path, write in report.figure_writers(Path("figures"), form).items():
            picture = BytesIO()
            write(picture)
            archive.writestr(path.name, picture.getvalue())


def _write_recipe(recipe: Recipe, file: BinaryIO) -> None:
    file.write(bundle.beside_its_files(recipe).encode())


_FORMATS = {form: suffix for suffix, form in formats.SUFFIXES.items()}

# In the order of the page's buttons. A format without a label is offered under its suffix.
DOWNLOADS = {
    **{
        form: Download(_LABELS.get(form, _FORMATS[form]), f"-report{_FORMATS[form]}", partial(_write_format, form))
        for form in _LABELS | _FORMATS
        if form in _FORMATS
    },
    "png": Download(_("Figures as {format}", format="PNG"), "-png.zip", partial(_write_figures, "png")),
    "svg": Download(_("Figures as {format}", format="SVG"), "-svg.zip", partial(_write_figures, "svg")),
    "recipe": Download(_("Recipe"), "-recipe.toml", of_recipe=_write_recipe),
    "bundle": Download(_("Recipe with its data"), "-recipe.zip", of_recipe=bundle.write),
}
