"""What each command does with its arguments. Those that make a report turn them into a recipe."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from statreport import formats
from statreport.analyses import NAMES, analysis
from statreport.cli.delivery import deliver
from statreport.cli.parser import Parser
from statreport.cli.terminal import tell
from statreport.core.errors import StatreportError
from statreport.core.language import Text, _, joined, speaking
from statreport.core.option_groups import SHARED_GROUPS, own_options
from statreport.core.options import nearest
from statreport.core.report_options import ReportOptions
from statreport.recipe import EXPLORE, Outputs, Recipe, Step, is_bundle, is_saved_work, opened
from statreport.recipe.model import FigureOptions
from statreport.recipe.outside import outside_files

_PURPOSES = {
    "run": _("Make the report that a recipe describes."),
    "serve": _("Open a page in your browser that makes reports without commands."),
    "example": _("Copy an example's recipe and data into the current folder."),
}
_LAST_PORT = 65535


def dispatch(arguments: list[str]) -> None:
    command = arguments[0] if arguments else ""
    if command in NAMES:
        declared = analysis(command)
        _analyse(command, _data_parser(command, declared.purpose, declared.title), arguments[1:])
    elif command in _OTHER_COMMANDS:
        _OTHER_COMMANDS[command](arguments[1:])
    else:
        _refuse_misspelt(arguments)
        _explore(arguments or ["--help"])


def _refuse_misspelt(arguments: list[str]) -> None:
    """`statreport pac data.csv` is a wrong command, not a missing file and a stray argument."""
    if not arguments or not arguments[0].isalpha() or Path(arguments[0]).exists():
        return
    hint = nearest(arguments[0], [*NAMES, *_OTHER_COMMANDS])
    if hint or (len(arguments) > 1 and not arguments[1].startswith("-")):
        hint = hint or _("See '{command} --help'.", command="statreport")
        raise StatreportError(joined([_("There is no command '{name}'.", name=arguments[0]), hint]))


def _analyse(name: str, parser: Parser, arguments: list[str]) -> None:
    values = parser.values(arguments)
    data = Path(values["data"])
    if is_saved_work(data):
        raise StatreportError(_("'{path}' is a recipe. Give it to 'statreport run'.", path=str(data)))
    deliver(Recipe.of(data, name, values, _outputs(values, Outputs())), values.get("save_recipe"))


def _explore(arguments: list[str]) -> None:
    from statreport.exploration import PURPOSE

    parser = _data_parser(EXPLORE, PURPOSE, _("Analyses"))
    if {"-h", "--help"} & set(arguments):
        parser.description = f"{parser.description}\n\n{_overview()}"
    _analyse(EXPLORE, parser, arguments)


def _run(arguments: list[str]) -> None:
    purpose = joined([_PURPOSES["run"], _("Options given here replace the recipe's own.")])
    parser = Parser("run", "RECIPE [options]", purpose)
    text = _("A TOML file, such as --save-recipe writes, or the page's ZIP file of a recipe with its data.")
    parser.add_argument("recipe", metavar="RECIPE", help=str(text))
    parser.add_argument("--data", metavar="FILE", help=str(_("Analyse this file in place of the recipe's.")))
    _add_outputs(parser)
    parser.add_options(SHARED_GROUPS[ReportOptions], ReportOptions.declared().values())
    values = parser.values(arguments)
    with opened(Path(values["recipe"])) as loaded:
        _run_loaded(loaded, values)


def _run_loaded(loaded: Recipe, values: Mapping[str, Any]) -> None:
    is_packed = is_bundle(Path(values["recipe"]))
    if is_packed and "save_recipe" in values:
        raise StatreportError(_("This recipe is packed with its data. To edit it, unpack the ZIP file."), "save_recipe")
    recipe = replace(
        loaded,
        data=Path(values.get("data", loaded.data)),
        report=ReportOptions.picked_from({**loaded.report.changed(), **values}),
        outputs=_outputs(values, loaded.outputs),
    )
    typed = {Path(value) for value in values.values() if isinstance(value, str)}
    with speaking(recipe.report.language):
        for path in [] if is_packed else outside_files(recipe, Path(values["recipe"]).parent, but=typed):
            tell(_("The recipe reads '{path}', which is outside its folder.", path=str(path)))
    deliver(recipe, values.get("save_recipe"), announce=not {"output", "figures"} & set(values))


def _serve(arguments: list[str]) -> None:
    parser = Parser("serve", "[FILE] [--port N] [--no-browser]", _PURPOSES["serve"])
    text = _("Data, saved work or a recipe, to open on the page.")
    parser.add_argument("file", nargs="?", metavar="FILE", help=str(text))
    parser.add_argument("--port", metavar="N", help=str(_("The port to listen on. Without it a free one is taken.")))
    parser.add_argument("--no-browser", action="store_true", help=str(_("Only print the page's address.")))
    values = parser.values(arguments)
    port = values.get("port")
    if port is not None and not (port.isdecimal() and int(port) <= _LAST_PORT):
        refusal = _("The option {option} can't be '{value}'.", option="--port", value=port)
        raise StatreportError(joined([refusal, _("Give a whole number up to 65535, such as 8000.")]), "port")

    from statreport.web import serve

    file = Path(values["file"]) if values.get("file") else None
    serve(None if port is None else int(port), "no_browser" not in values, file)


def _example(arguments: list[str]) -> None:
    from statreport.cli import examples

    parser = Parser("example", "[NAME]", _PURPOSES["example"])
    text = _("The example, or all. Without it the examples are listed. No file is overwritten.")
    parser.add_argument("name", nargs="?", metavar="NAME", help=str(text))
    if name := parser.values(arguments).get("name"):
        examples.copy(name, Path())
    else:
        examples.show()


_OTHER_COMMANDS: dict[str, Callable[[list[str]], None]] = {"run": _run, "serve": _serve, "example": _example}


def _overview() -> str:
    purposes = {name: analysis(name).purpose for name in NAMES} | _PURPOSES
    commands = [f"  {name:13} {purpose}" for name, purpose in purposes.items()]
    examples = [
        "  statreport data.xlsx -o report.pdf",
        "  statreport pca data.csv --components 3 --language cs -o pca.docx",
    ]
    heading = _("Commands, each with its own --help:")
    return "\n".join([str(_("Examples:")), *examples, "", str(heading), *commands])


def _data_parser(name: str, purpose: Text, title: Text) -> Parser:
    command, usage = ("", "[COMMAND] DATA [options]") if name == EXPLORE else (name, "DATA [options]")
    parser = Parser(command, usage, purpose)
    parser.add_argument("data", metavar="DATA", help=str(_("The data file, or - for standard input.")))
    _add_outputs(parser)
    parser.add_options(title, own_options(Step(name).model))
    for group, heading in SHARED_GROUPS.items():
        parser.add_options(heading, group.declared().values())
    return parser


def _add_outputs(parser: Parser) -> None:
    output = _(
        "Write a file, in the format of its suffix: {suffixes}. May be repeated. Without it a summary is printed.",
        suffixes=" ".join(formats.SUFFIXES),
    )
    parser.add_argument("-o", "--output", action="append", type=Path, metavar="FILE", help=str(output))
    saving = _("Also write a .toml recipe, from which 'statreport run' makes the same report.")
    parser.add_argument("--save-recipe", type=Path, metavar="FILE", help=str(saving))
    parser.add_options(_("Figures"), FigureOptions.declared().values())


def _outputs(values: Mapping[str, Any], own: Outputs) -> Outputs:
    """Those of the command line if it names any, or else a recipe's own."""
    chosen = FigureOptions.picked_from(values)
    if "output" in values or chosen.figures:
        own = replace(own, files=tuple(values.get("output", ())), figures=chosen.figures)
    if "figure_format" in values and not own.figures:
        raise StatreportError(_("--figure-format needs a folder for the figures. Add --figures FOLDER."), "figures")
    return replace(own, figure_format=chosen.figure_format) if "figure_format" in values else own
