"""Messages that keep their values and are worded only when the language is known."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cache
from gettext import GNUTranslations, NullTranslations
from itertools import islice
from math import isfinite, isnan
from numbers import Integral, Real
from pathlib import PurePath
from string import Formatter
from typing import Any, TypeAlias

from statreport.core.frozen import frozen
from statreport.core.resources import TEMPLATES

NO_BREAK_SPACE = "\u00a0"
LISTED_NAMES = 12
SMALLEST_P = 0.001
_EXPONENT_FROM = 1e13
_GROUP_DIGITS_FROM = 10_000  # smaller integers are often years or row numbers


@frozen
class Language:
    name: str
    decimal: str
    thousands: str


LANGUAGES = {
    "en": Language("English", ".", ","),
    "cs": Language("Čeština", ",", NO_BREAK_SPACE),
    "pl": Language("Polski", ",", NO_BREAK_SPACE),
}
_current = ContextVar("language", default="en")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def current_code() -> str:
    return _current.get()


def current_language() -> Language:
    return LANGUAGES[_current.get()]


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    with (TEMPLATES / "locale" / f"{language}.mo").open("rb") as compiled:
        return GNUTranslations(compiled)


def format_number(value: float, spec: str = "") -> str:
    """A number in the current language, by a `format` spec. Never "-0.00" or "nan"."""
    language = current_language()
    if isinstance(value, Integral) and not spec:
        return f"{value:,}".replace(",", language.thousands if abs(value) >= _GROUP_DIGITS_FROM else "")
    if not isfinite(value):
        return "–" if isnan(value) else "∞" if value > 0 else "-∞"
    text = format(float(value), "z" + (spec or ".4g"))
    if "e+" in text and not spec.endswith("e") and abs(value) < _EXPONENT_FROM:
        return format_number(int(float(text)))
    return text.replace(".", language.decimal)


@frozen
class Setting:
    """An option in a message, perhaps with a value. A message's text writes it as a field: `{--missing pca}`."""

    name: str
    value: str | int | None = None  # False for `{--no-transpose}`

    @classmethod
    def of_field(cls, name: str, value: str | int | None = None) -> "Setting":
        option, _space, written = name.removeprefix("--").partition(" ")
        if option.startswith("no-"):
            option, value = option.removeprefix("no-"), False
        return cls(option.replace("-", "_"), int(written) if written.isdecimal() else written or value)

    def __str__(self) -> str:
        return _wording.get().setting(self)


@frozen
class Choices:
    """An option's values in a message. A form knows them by their labels."""

    option: str
    values: tuple[str, ...]

    def __str__(self) -> str:
        return _wording.get().choices(self)


@frozen
class _Alternatives:
    typed: "Message"
    in_form: "Message"

    def __str__(self) -> str:
        return str(self.in_form if _wording.get().is_form else self.typed)


class Wording:
    """How an entry point names options and files. This is the command line's way, which reports have too."""

    is_form = False

    def setting(self, setting: Setting) -> str:
        flag = ("--no-" if setting.value is False else "--") + setting.name.replace("_", "-")
        return flag if isinstance(setting.value, bool | None) else f"{flag} {setting.value}"

    def choices(self, choices: Choices) -> str:
        return ", ".join(choices.values)

    def path(self, path: PurePath) -> str:
        return str(path)

    def of(self, text: "Text") -> str:
        token = _wording.set(self)
        try:
            return str(text)
        finally:
            _wording.reset(token)


COMMAND_LINE = Wording()
_wording = ContextVar("wording", default=COMMAND_LINE)


class Name(str):
    """Set in italics. The document does so for variables and categories unasked; this is for other names."""

    def __html__(self) -> str:
        from markupsafe import Markup

        return Markup("<i>{}</i>").format(str(self))


@frozen
class Citation:
    works: tuple[str, ...]  # keys of templates/references.toml
    table: str | None = None  # of the same analysis, by name
    figure: str | None = None


@dataclass(frozen=True, eq=False)
class Message:
    """A sentence with `{name}` fields and the raw values that fill them. `str` words it."""

    text: str
    values: Mapping[str, Any] = field(default_factory=dict)
    plural: str | None = None
    context: str | None = None
    is_advice: bool = False
    citation: Citation | None = None

    def __str__(self) -> str:
        return self.word(str)

    def __html__(self) -> str:
        from markupsafe import Markup, escape

        return Markup(self.word(escape, minus="−"))

    def __repr__(self) -> str:
        return repr(str(self))

    def filled(self, **values: Any) -> "Message":
        """For a sentence that is picked from a table of them before its values are known."""
        return replace(self, values={**self.values, **values})

    def word(self, protect: Callable[[Any], str], minus: str = "-") -> str:
        pieces: list[str] = []
        for literal, name, spec, _conversion in _parse(self.translated()):
            # A name such as "agric." at the end of a sentence already has its full stop.
            doubled = pieces and pieces[-1].endswith((".", ".</i>")) and literal.startswith(".")
            pieces.append(protect(literal[1:] if doubled else literal))
            if name is not None:
                value = Setting.of_field(name, self.values.get(spec or "")) if name[:2] == "--" else self.values[name]
                pieces.append(protect(_field(value, spec or "", minus)))
        return "".join(pieces)

    def translated(self) -> str:
        catalogue = _catalogue(_current.get())
        if self.plural is not None:
            return catalogue.ngettext(self.text, self.plural, int(self.values["n"]))
        if self.context is not None:
            return catalogue.pgettext(self.context, self.text)
        return catalogue.gettext(self.text)


Text: TypeAlias = str | Message


@cache
def _parse(text: str) -> list[tuple[str, str | None, str | None, str | None]]:
    """ "{--clusters} {count}" becomes one field, whose spec names the option's value."""
    return list(Formatter().parse(re.sub(r"(\{--[\w-]+)\} \{(\w+\})", r"\1:\2", text)))


def _field(value: Any, spec: str, minus: str) -> Any:
    if spec == "p":
        return f"p {'<' if value < SMALLEST_P else '='} {format_number(max(value, SMALLEST_P), '.3f')}"
    if isinstance(value, Real):
        return format_number(value, spec).replace("-", minus)  # type: ignore[arg-type]
    if isinstance(value, PurePath):
        return _wording.get().path(value)
    return listed(value) if isinstance(value, list | tuple) else value


def _(text: str, /, **values: Any) -> Message:
    """Mark a whole sentence for translation. Numbers take specs, as `{share:.2f}`; lists become "a, b and c".

    The spec `{p:p}` gives a whole "p = 0.023" or "p < 0.001".
    """
    return Message(text, values)


def ngettext(singular: str, plural: str, n: int, /, **values: Any) -> Message:
    """A sentence whose form depends on the count, which fills `{n}`."""
    return Message(singular, {"n": n, **values}, plural)


def about(singular: str, plural: str, names: Collection[Any], most: int = LISTED_NAMES, /, **values: Any) -> Message:
    """A sentence whose form depends on the number of names, of which the first few fill `{names}`."""
    return Message(singular, {"n": len(names), "names": listed(names, most, len(names)), **values}, plural)


def pgettext(context: str, text: str, /, **values: Any) -> Message:
    """A short text whose translation depends on where it stands."""
    return Message(text, values, context=context)


class _Capitalized(Message):
    def translated(self) -> str:
        text = super().translated()
        return text[:1].upper() + text[1:]


def capitalized(phrase: Message) -> Message:
    """A phrase that is translated as it stands inside a sentence, for the start of a title."""
    return _Capitalized(**vars(phrase))


def advice(message: Message) -> Message:
    """For the terminal and the page, never for the document. A sentence that names an option is advice already."""
    return replace(message, is_advice=True)


def or_in_form(typed: Message, in_form: Message) -> Message:
    """For a sentence on how to write a value, where a form takes it otherwise than a command or a recipe does."""
    return Message("{either}", {"either": _Alternatives(typed, in_form)})


def cite(message: Message, *works: str, table: str | None = None, figure: str | None = None) -> Message:
    """The sentence, ending in "(Horn 1965; Table 3)" in the document. What isn't printed there isn't cited."""
    return replace(message, citation=Citation(works, table, figure))


def listed(names: Iterable[Any], limit: int = LISTED_NAMES, total: int | None = None) -> Text:
    """ "a, b and c", or "a, b and 7 more". Give `total` when `names` is only the start of the list."""
    if total is None:
        names = list(names)
        total = len(names)
    shown = [
        name if isinstance(name, Message | Name) else str(name) for name in islice(names, limit + (total == limit + 1))
    ]
    if total > len(shown):
        return ngettext("{names} and {n} more", "{names} and {n} more", total - len(shown), names=joined(shown, ", "))
    if len(shown) < 2:
        return joined(shown)
    return _("{names} and {last}", names=joined(shown[:-1], ", "), last=shown[-1])


def listed_cases(names: Iterable[Any], limit: int = LISTED_NAMES, total: int | None = None) -> Text:
    """As `listed`, but bare numbers become "cases 3 and 7". Czech and Polish leave the noun to the sentence."""
    shown = [str(name) for name in names]
    text = listed(shown, limit, total)
    if not all(name.isdecimal() for name in shown):
        return text
    return ngettext("case {numbers}", "cases {numbers}", total or len(shown), numbers=text)


def readable(text: str) -> str:
    """A file's name or a command's argument, with U+FFFD for the bytes that aren't UTF-8 and so can't be printed."""
    return "".join("\ufffd" if "\ud800" <= letter <= "\udfff" else letter for letter in text)


def joined(parts: Iterable[Text], separator: str = " ") -> Message:
    """Whole sentences or list items side by side, still unworded."""
    values = {f"_{index}": part for index, part in enumerate(parts)}
    return Message(separator.join(f"{{{name}}}" for name in values) or "{_0}", values or {"_0": ""})
