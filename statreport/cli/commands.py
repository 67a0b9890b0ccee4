"""What each command does with its arguments."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from statreport import formats
from statreport.analyses import NAMES, analysis
from statreport.cli.parser import Parser
from statreport.cli.terminal import progress_bar, tell
from statreport.core.errors import StatreportError
from statreport.core.language import Text, _, joined, speaking
from statreport.core.option_groups import SHARED_GROUPS, own_options
from statreport.core.options import Options, nearest
from statreport.core.report_options import ReportOptions
from statreport.formats.saving import check_target, format_of

if TYPE_CHECKING:
    from statreport.report import Content


def dispatch(arguments: list[str]) -> None:
    command = arguments[0] if arguments else ""
    if command in NAMES:
        _analyse(command, arguments[1:])
    else:
        _refuse_misspelt(arguments)
        _explore(arguments or ["--help"])


def _refuse_misspelt(arguments: list[str]) -> None:
    """`statreport pac data.csv` is a wrong command, not a missing file and a stray argument."""
    words = arguments[:2]
    if len(words) == 2 and words[0].isalpha() and not words[1].startswith("-") and not Path(words[0]).exists():
        hint = nearest(words[0], NAMES) or _("See '{command} --help'.", command="statreport")
        raise StatreportError(joined([_("There is no command '{name}'.", name=words[0]), hint]))


def _analyse(name: str, arguments: list[str]) -> None:
    declared = analysis(name)
    values = _data_parser(name, declared.purpose, declared.title, declared.model).values(arguments)
    options = declared.model.picked_from(values)
    _deliver(values, lambda in_blocks: [declared.run(values["data"], options, in_blocks=in_blocks)])


def _explore(arguments: list[str]) -> None:
    from statreport.exploration import PURPOSE, ExplorationOptions, explore_contents

    parser = _data_parser("", PURPOSE, _("Analyses"), ExplorationOptions)
    if {"-h", "--help"} & set(arguments):
        parser.description = f"{parser.description}\n\n{_overview()}"
    values = parser.values(arguments)
    options = ExplorationOptions.picked_from(values)

    def compute(_in_blocks: bool) -> list["Content"]:
        from statreport.runner import Runner

        return explore_contents(Runner(values["data"]), options)

    _deliver(values, compute)


def _overview() -> str:
    commands = [f"  {name:9} {analysis(name).purpose}" for name in NAMES]
    examples = [
        "  statreport data.xlsx -o report.pdf",
        "  statreport pca data.csv --components 3 --language cs -o pca.docx",
    ]
    heading = _("Commands, each with its own --help:")
    return "\n".join([str(_("Examples:")), *examples, "", str(heading), *commands])


def _data_parser(command: str, purpose: Text, title: Text, model: type[Options]) -> Parser:
    parser = Parser(command, "DATA [options]" if command else "[COMMAND] DATA [options]", purpose)
    parser.add_argument("data", metavar="DATA", help=str(_("The data file, or - for standard input.")))
    output = _(
        "Write a file, in the format of its suffix: {suffixes}. May be repeated. Without it a summary is printed.",
        suffixes=" ".join(formats.SUFFIXES),
    )
    parser.add_argument("-o", "--output", action="append", type=Path, metavar="FILE", help=str(output))
    parser.add_options(title, own_options(model))
    for group, heading in SHARED_GROUPS.items():
        parser.add_options(heading, group.declared().values())
    return parser


def _deliver(values: Mapping[str, Any], compute: Callable[[bool], list["Content"]]) -> None:
    options = ReportOptions.picked_from(values)
    paths: list[Path] = values.get("output", [])
    forms = {format_of(path) for path in paths}
    for path in paths:
        check_target(path, [Path(values["data"])])

    from statreport.plots.painter import second_process

    with speaking(options.language), second_process() if forms & formats.WITH_PICTURES else nullcontext():
        from statreport.formats import text
        from statreport.report import Report

        with progress_bar():
            report = Report(*compute(not forms & formats.WITH_WHOLE_DATA), **options.changed())
            report.save(*paths)
            summary = "" if paths else text.render(report.document, with_notes=False)
        for note in report.notes:
            tell(_("Note: {note}", note=note))
        print(summary, end="")
