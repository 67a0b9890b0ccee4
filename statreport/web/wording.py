"""The page's user knows options by their labels, and files by their names."""

from collections.abc import Iterator
from dataclasses import field, replace
from pathlib import PurePath

from statreport.analyses import NAMES, analysis
from statreport.core.frozen import frozen
from statreport.core.language import Choices, Message, Setting, Text, Wording, _
from statreport.core.options import Help, Options
from statreport.core.report_options import ReportOptions

# The reader's refusals that spell out what to type, where the page has a list.
_REWORDED = {
    "It isn't clear what separates the columns. Give {--separator} with one of: semicolon, comma, tab, space.": _(
        "It isn't clear what separates the columns. Choose it under {--separator}."
    ),
    "'{text}' is not a number. Give {--missing-codes} as 99,-9 or as none.": _(
        "'{text}' is not a number. Write the codes as 99,-9, or choose {--missing-codes none}."
    ),
}


@frozen
class _Labels(Wording):
    is_form = True
    model: type[Options]  # looked in first, since two analyses may label an option differently

    def setting(self, setting: Setting) -> str:
        name, value = setting.name, setting.value
        helps = self._helps(name)
        if not helps:
            return super().setting(setting)
        found = next((each for each in helps if each.label_of(str(value)) != str(value)), helps[0])
        if value is None:
            return f"'{found.label}'"
        shown = (_("Yes") if value else _("No")) if isinstance(value, bool) else found.label_of(str(value))
        return f"'{found.label}: {_('None') if shown == 'none' else shown}'"

    def choices(self, choices: Choices) -> str:
        helps = self._helps(choices.option)
        found = next((each for each in helps if set(choices.values) <= set(each.choices)), None)
        return ", ".join(str(found.label_of(value) if found else value) for value in choices.values)

    def _helps(self, name: str) -> list[Help]:
        models: list[type[Options]] = [self.model, ReportOptions, *(analysis(each).model for each in NAMES)]
        return [model.declared()[name].help for model in models if name in model.model_fields]

    def path(self, path: PurePath) -> str:
        return path.name


def for_page(message: Text, model: type[Options] = Options) -> str:
    if isinstance(message, Message) and message.text in _REWORDED:
        message = replace(message, text=_REWORDED[message.text].text)
    return _Labels(model).of(message)


@frozen
class _Listener(Wording):
    heard: list[Setting] = field(default_factory=list)

    def setting(self, setting: Setting) -> str:
        self.heard.append(setting)
        return ""


def settings_in(message: Text) -> list[Setting]:
    """The options that it names."""
    listener = _Listener()
    listener.of(message)
    return listener.heard


def sentences(message: Text) -> Iterator[Message]:
    """The message, and those that it is joined from."""
    if isinstance(message, Message):
        yield message
        for value in message.values.values():
            yield from sentences(value)
