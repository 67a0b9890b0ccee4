"""The files that the page hands out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

from statreport import formats
from statreport.core.language import Text, _
from statreport.recipe import Recipe

if TYPE_CHECKING:
    from statreport.report import Report

Write: TypeAlias = Callable[[Recipe, "Report", BinaryIO], None]

_LABELS: dict[str, Text] = {
    "pdf": "PDF",
    "docx": "Word",
    "xlsx": "Excel",
    "html": "HTML",
    "rscript": _("R script"),
    "text": _("Summary as text"),
    "json": "JSON",
}


@dataclass(frozen=True)
class Download:
    label: Text
    ending: str
    write: Write

    def name_for(self, data: Path) -> str:
        """Never the data's own name, which a workbook of results could otherwise replace."""
        return data.stem + self.ending


def _write_format(form: str, _recipe: Recipe, report: "Report", file: BinaryIO) -> None:
    report.writer(form)(file)


def _write_figures(form: formats.FigureFormat, recipe: Recipe, report: "Report", file: BinaryIO) -> None:
    with ZipFile(file, "w") as archive:
        for path, write in report.figure_writers(recipe.data.with_name("figures"), form).items():
            picture = BytesIO()
            write(picture)
            archive.writestr(path.name, picture.getvalue())


def _write_recipe(recipe: Recipe, _report: "Report", file: BinaryIO) -> None:
    file.write(_beside_its_files(recipe).encode())


def _write_bundle(recipe: Recipe, _report: "Report", file: BinaryIO) -> None:
    """Pasted cells and examples are no file of the user's, so the recipe alone couldn't be run."""
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(f"{recipe.data.stem}-recipe.toml", _beside_its_files(recipe))
        for path in recipe.inputs:
            archive.write(path, path.name)


def _beside_its_files(recipe: Recipe) -> str:
    """Each upload has a folder of its own here. The user's recipe looks for them all in its own."""
    logo = recipe.report.logo
    report = recipe.report.model_copy(update={"logo": logo and recipe.data.with_name(logo.name)})
    return replace(recipe, report=report).to_toml()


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
    "recipe": Download(_("Recipe"), "-recipe.toml", _write_recipe),
    "bundle": Download(_("Recipe with its data"), "-recipe.zip", _write_bundle),
}
