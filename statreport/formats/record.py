"""What a report records about its data and options, so that it can be repeated."""

import re
import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from statreport.core.dataset import Dataset
from statreport.core.document import Document
from statreport.core.language import COMMAND_LINE, Setting, Text, _
from statreport.core.options import Option, Options, join_list
from statreport.formats.sandbox import for_templates

_SEPARATORS = {",": _("comma"), ";": _("semicolon"), "\t": _("tab"), " ": _("space"), ".": _("point")}


@for_templates
def reading_facts(data: Dataset) -> str:
    origin = data.origin
    facts = [(_("Encoding"), origin.encoding), (_("Separator"), origin.separator), (_("Decimal mark"), origin.decimal)]
    return "; ".join(f"{term}: {_SEPARATORS.get(value, value)}" for term, value in facts if value)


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
