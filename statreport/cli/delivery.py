"""Runs a recipe and hands over what it asks for. Whatever can be refused is refused before the data are read."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from statreport import formats
from statreport.cli.startup import helpers, load_libraries
from statreport.cli.terminal import progress_bar, tell
from statreport.cli.watchdog import continue_watched
from statreport.core import memory
from statreport.core.errors import RECIPE, StatreportError
from statreport.core.language import COMMAND_LINE, _, speaking
from statreport.formats.saving import Writer, check_folder, check_target, format_of, made_for_now
from statreport.recipe import Recipe
from statreport.recipe.model import STANDARD_INPUT

if TYPE_CHECKING:
    from statreport.report import Report


def deliver(recipe: Recipe, saved_as: Path | None, *, announce: bool = False) -> None:
    """`announce` names the files written, for a user who didn't type their names."""
    with speaking(recipe.report.language):
        try:
            _deliver(recipe, saved_as, announce)
        except StatreportError as error:
            worded = (RECIPE if recipe.path else COMMAND_LINE).of(error.message)  # while the recipe's language holds
            raise StatreportError(worded, error.option) from error


def _deliver(recipe: Recipe, saved_as: Path | None, announce: bool) -> None:
    outputs = recipe.outputs
    forms = {format_of(path) for path in outputs.files}
    _check_targets(recipe, saved_as)
    if memory.is_scarce():
        files = filter(None, [*outputs.files, saved_as])
        continue_watched([*(path.resolve().parent for path in files), *filter(None, [outputs.figures])])
        memory.load_linear_algebra()
    with helpers([recipe.data, *outputs.files], draws=bool(outputs.figures)):
        load_libraries(recipe.data)
        from statreport.formats import text

        if "pdf" in forms:
            from statreport.formats.pdf import require_engine

            require_engine(recipe.report)

        with progress_bar():
            report = recipe.run(in_blocks=not forms & formats.WITH_WHOLE_DATA)
            summary = "" if outputs.files else text.render(report.document, with_notes=False)
            _write(report, recipe, saved_as)
        for note in report.notes:
            tell(_("Note: {note}", note=note))
        for path in filter(None, [*outputs.files, outputs.figures] if announce else []):
            tell(_("Written: {path}", path=str(path)))
        print(summary, end="")


def _check_targets(recipe: Recipe, saved_as: Path | None) -> None:
    if saved_as and recipe.data == STANDARD_INPUT:
        message = _("A recipe can't refer to standard input. Save the data as a file, and give its name.")
        raise StatreportError(message, "save_recipe")
    if saved_as and saved_as.suffix.lower() != ".toml":
        raise StatreportError(_("End the recipe's name '{path}' with .toml.", path=str(saved_as)), "save_recipe")
    for path in filter(None, [*recipe.outputs.files, saved_as]):
        check_target(path, recipe.inputs, recipe.outputs.figures)
    if recipe.outputs.figures:
        check_folder(recipe.outputs.figures)


def _write(report: "Report", recipe: Recipe, saved_as: Path | None) -> None:
    files, figures = recipe.outputs.files, recipe.outputs.figures
    writers: dict[Path, Writer] = {path: report.writer(format_of(path)) for path in files}
    if figures:
        writers |= report.figure_writers(figures, recipe.outputs.figure_format)
    if saved_as:
        writers[saved_as] = lambda file: file.write(recipe.to_toml(saved_as.parent).encode())
    with made_for_now(figures) if figures else nullcontext():
        report.write_files(writers)
