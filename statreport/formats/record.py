"""What a report records about its data and options, so that it can be repeated."""

import re
import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from statreport.core.dataset import Dataset
from statreport.core.document import Document
from statreport.core.language import COMMAND_LINE, Message, Setting, Text, _, listed
from statreport.core.options import Option, Options, join_list
from statreport.formats.sandbox import for_templates

_SEPARATORS = {",": _("comma"), ";": _("semicolon"), "\t": _("tab"), " ": _("space"), ".": _("point")}
_LISTED_VARIABLES = 30


@for_templates
def reading_facts(data: Dataset) -> Iterator[tuple[Message, Text]]:
    """How the table was read, as pairs of a term and its value."""
    origin = data.origin

    analysed = [*data.all_measured.drop(columns=getattr(data.counts, "name", [])), *data.factors]
    cases = _("{used} analysed, of {count} in the table", used=data.analysed, count=origin.rows or data.n)
    names = _source_of_names(data)
    facts: list[tuple[Message, Text | None]] = [
        (_("File"), origin.name),
        (_("Sheet"), origin.sheet),
        (_("Encoding"), origin.encoding),
        (_("Separator"), origin.separator and _SEPARATORS.get(origin.separator, origin.separator)),
        (_("Decimal mark"), origin.decimal and _SEPARATORS.get(origin.decimal, origin.decimal)),
        (_("Cases"), cases if data.kind == "data" else None),
        (_("Case names"), names if data.kind == "data" else None),
        (
            _("Objects") if data.kind == "distances" else _("Variables"),
            listed(analysed[:_LISTED_VARIABLES], _LISTED_VARIABLES, len(analysed)),
        ),
        (_("Grouping variable"), None if data.groups is None else str(data.groups.name)),
    ]
    return ((term, value) for term, value in facts if value)


def _source_of_names(data: Dataset) -> Text | None:
    for number, column in enumerate(data.columns, 1):
        if column.role == "labels":
            # The reader calls a column with no header V1, V2, ..., a name that the file doesn't have.
            return _("column {number}", number=number) if column.name == f"V{number}" else column.name
    return _("none; cases are numbered by their place in the table") if data.cases.dtype.kind == "i" else None


@for_templates
def options_by_analysis(document: Document) -> Iterator[tuple[Text, list[str]]]:
    """What all analyses share is said once."""
    typed = {chapter.id: typed_options(chapter.result.options) for chapter in document.chapters}
    shared = [option for option in next(iter(typed.values())) if all(option in own for own in typed.values())]
    if len(typed) == 1:
        yield from typed.items()
        return
    if shared or not any(typed.values()):
        yield _("All analyses"), shared
    for key, options in typed.items():
        if own := [option for option in options if option not in shared]:
            yield key, own


def typed_options(options: Options) -> list[str]:
    """The options that differ from their defaults, as they would be typed."""
    declared = options.declared()
    return [_typed(declared[name], value) for name, value in options.changed().items()]


def _typed(option: Option, value: Any) -> str:
    if isinstance(value, bool):
        return COMMAND_LINE.setting(Setting(option.name, value))
    if isinstance(value, Mapping):
        value = [f"{key}={item}" for key, item in value.items()]
    if option.kind in ("list", "pairs"):
        value = join_list(value)
    texts = value if option.kind == "lines" else [str(getattr(value, "name", value))]
    return " ".join(option.flags[0] + ("=" if text.startswith("-") else " ") + _quoted(text) for text in texts)


def _quoted(text: str) -> str:
    """In double quotes, which every shell reads alike, unless Bash would act on something between them."""
    if re.fullmatch(r"[\w.,:=+/-]+", text):
        return text
    return shlex.quote(text) if re.search(r'["`$\\]|![^= ]|!$', text) else f'"{text}"'
