"""The reader's guesses. A note that tells how to read the data otherwise is one, and its options become buttons."""

import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from statreport.core.data_options import DataOptions, PreparingOptions, ReadingOptions
from statreport.core.language import Message, Setting, Text, _, speaking
from statreport.core.options import join_list
from statreport.web.job import Event
from statreport.web.wording import for_page, sentences, settings_in
from statreport.web.work import as_typed

# The options on roles are left out: the table shows those, and a note on them doubts nothing.
_ABOUT_READING = {*ReadingOptions.model_fields, *PreparingOptions.model_fields, "exclude_cases"}
_MOST_SHEETS = 4
# Guesses that no option reverses. If one is wrong, a case is lost, names are shifted or a value means something else.
_TO_LOOK_AT = {
    "Row {row} was taken as the units of the columns.",
    "The header is one field short, so the first column was taken as the rows' names.",
    "Flags beside the values of {names}, as in '{text}', were ignored.",
}


def doubts_in(notes: Iterable[Message], options: DataOptions) -> list[Event]:
    """An option that the user has set was no guess."""
    doubts, chosen = [], options.changed().keys() - {"exclude_cases"}
    for note in notes:
        settings = [each for each in settings_in(note) if each.name in _ABOUT_READING - chosen]
        values = {name: value for sentence in sentences(note) for name, value in sentence.values.items()}
        if not isinstance(names := values.get("names"), list) or set(names) <= set(options.exclude_cases):
            settings = [each for each in settings if each.name != "exclude_cases"]
        choices = [choice for setting in dict.fromkeys(settings) for choice in _choices(setting, values)]
        if any(sentence.text in _TO_LOOK_AT for sentence in sentences(note)):
            choices.append({"label": for_page(_("Show the table")), "option": None})
        if choices:
            with speaking("en"):
                key = f"{zlib.crc32(str(note).encode()):08x}"
            doubts.append({"key": key, "text": for_page(note), "choices": choices})
    return doubts


def _choices(setting: Setting, values: dict[str, Any]) -> Iterator[Event]:
    """A value of None leads to the option's field."""

    def choice(label: Text, value: str | bool | dict[str, str] | None) -> Event:
        return {"label": for_page(label), "option": name, "value": value, "adds": name == "exclude_cases"}

    name, help = setting.name, DataOptions.declared()[setting.name].help
    if setting.value is not None:
        value = help.spellings.get(str(setting.value), setting.value)
        label = for_page(Message("{setting}", {"setting": setting})).strip("'")
        yield choice(label, as_typed(name, value, DataOptions))
    elif name == "exclude_cases":
        yield choice(_("Leave out"), join_list(values["names"]))
    elif name == "range" and "range" in values:
        yield choice(_("Read {name}", name=values["range"]), values["range"])
    elif name == "sheet" and len(values["others"]) <= _MOST_SHEETS:
        yield from (choice(_("Read {name}", name=other), other) for other in values["others"])
    else:
        yield choice(_("Change: {field}", field=help.label), None)
