"""Options are declared once, as frozen models. The command line, recipes and the web form are made from them."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from io import StringIO
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Self, TypeAlias, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.fields import FieldInfo

from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import COMMAND_LINE, Choices, Message, Setting, Text, _, joined, or_in_form


@dataclass(frozen=True, eq=False)
class Help:
    """What users are told about an option: a short label for forms, a sentence, and its value in `--help`."""

    label: Message
    text: Message
    metavar: str | None = None
    # A label for each value of a Literal. For free text, the usual values, which a form offers as a list.
    choices: Mapping[str, Text] = field(default_factory=dict)
    example: str | None = None  # shown in an empty field, and in place of the metavar
    spellings: Mapping[str, str] = field(default_factory=dict)  # other words for the choices, as messages use them
    hint: Message | None = None  # for a form, where `text` speaks of values as they are typed
    words: Mapping[str, Text] = field(default_factory=dict)  # labels for what may stand in place of a list, as "none"

    def label_of(self, value: str) -> Text:
        return self.words.get(value) or self.choices.get(self.spellings.get(value, value), value)


@frozen
class Picks:
    """Says what an option's value is made from, so that a form can offer it."""

    # "unpivoted" are the columns of a long table, which `columns` lacks once it is wide.
    source: Literal["columns", "cases", "unpivoted", "sheets", "parts", "formulas", "pictures"]
    refusable: bool = False  # one is chosen automatically, unless the value is "none"
    # Only such columns are offered. "directions" are the variables of a ranking, each with its better end.
    fits: Literal["variables", "numbers", "categories", "responses", "directions"] | None = None


@frozen
class Block:
    """Marks an option that names columns to set apart from the variables, as `dataset.blocks[option]`."""

    holds: Literal["numbers", "categories", "either"] = "either"
    prepared: bool = True  # its numbers are filled, winsorized and transformed with the variables; a response's aren't
    gaps: Literal["cost the case", "in categories", "allowed"] = "cost the case"


def _split(value: Any, with_gaps: bool = False) -> Any:
    """Accept "a,b" as well as a list. Quotes protect a name that holds a comma."""
    if isinstance(value, str):
        items = next(csv.reader([value.replace("\n", " ")], skipinitialspace=True), [])
        while items and not items[-1].strip():
            items.pop()
        return tuple(item.strip() for item in items if with_gaps or item.strip())
    if isinstance(value, Iterable):
        return tuple(item.item() if hasattr(item, "item") else item for item in value)
    return (value,)


def join_list(items: Iterable[Any]) -> str:
    """The text that `_split` reads as these items."""
    line = StringIO()
    csv.writer(line, lineterminator="").writerow(items)
    return line.getvalue()


def _split_pairs(value: Any) -> Any:
    """Accept "a=1,b=2" as well as a mapping."""
    if not isinstance(value, str):
        return value
    pairs = [item.rpartition("=") for item in _split(value)]
    if not all(name for name, _sign, _value in pairs):
        raise ValueError("pairs")
    return {name.strip(): item.strip() for name, _sign, item in pairs}


def _split_lines(value: Any) -> Any:
    if isinstance(value, Mapping):
        value = [f"{name} = {text}" for name, text in value.items()]
    lines = value.splitlines() if isinstance(value, str) else value
    return tuple(str(line).strip() for line in lines if str(line).strip()) if isinstance(lines, Iterable) else lines


CommaList = BeforeValidator(_split)
CommaPairs = BeforeValidator(_split_pairs)
# Names, positions from 1, or ranges such as "2-5".
Selection: TypeAlias = Annotated[Sequence[str | int], CommaList, Picks("columns")]
Variables: TypeAlias = Annotated[Selection, Picks("columns", fits="variables")]
CaseSelection: TypeAlias = Annotated[Sequence[str | int], CommaList, Picks("cases")]
ColumnOrNone: TypeAlias = Annotated[str | int | None, Picks("columns", refusable=True)]
Lines: TypeAlias = Annotated[Sequence[str], BeforeValidator(_split_lines)]  # texts that may hold commas
Names: TypeAlias = Annotated[Sequence[str], CommaList]
# For numbered things, of which any may stay unnamed: ",size" names only the second.
NamesInOrder: TypeAlias = Annotated[Sequence[str], BeforeValidator(lambda value: _split(value, with_gaps=True))]
Count: TypeAlias = Annotated[int, Field(ge=1)]
PositiveByName: TypeAlias = Annotated[Mapping[str, Annotated[float, Field(gt=0)]], CommaPairs]
Probability: TypeAlias = Annotated[float, Field(gt=0, lt=1)]

_FORMS = {"choice": "NAME", "integer": "N", "list": "A,B"}


@frozen
class Option:
    """One field of a model, in the terms that a command line or a form needs."""

    name: str
    kind: Literal["flag", "choice", "integer", "number", "list", "lines", "pairs", "path", "text"]
    default: Any
    choices: tuple[str, ...]
    help: Help
    picks: Picks | None = None
    block: Block | None = None
    numeric: bool = False  # for pairs: whether their values are numbers

    @property
    def form(self) -> str:
        """What stands for the value in `--help`."""
        return self.help.metavar or self.help.example or _FORMS.get(self.kind, "COLUMN" if self.picks else "TEXT")

    @property
    def flags(self) -> list[str]:
        """As typed. A switch has only the spellings that change its default."""
        values = [value for value in (True, False) if value != self.default] if self.kind == "flag" else [True]
        return [COMMAND_LINE.setting(Setting(self.name, value)) for value in values]


def _alternatives(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Annotated:
        return _alternatives(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [found for part in get_args(annotation) for found in _alternatives(part) if found is not NoneType]
    return [annotation]


_KINDS: dict[Any, Any] = {
    Literal: "choice",
    bool: "flag",
    int: "integer",
    float: "number",
    Sequence: "list",
    Mapping: "pairs",
    Path: "path",
}


def _describe(name: str, info: FieldInfo) -> Option:
    first = _alternatives(info.annotation)[0]
    kind = _KINDS.get(get_origin(first) or first, "text")
    if any(getattr(item, "func", None) is _split_lines for item in info.metadata):
        kind = "lines"
    marks: dict[type, Any] = {type(item): item for item in info.metadata}
    picks = marks.get(Picks)
    if Block in marks and not (picks and picks.fits):
        picks = Picks("columns", fits=None if marks[Block].holds == "either" else marks[Block].holds)
    choices = get_args(first) if kind == "choice" else ()
    numeric = kind == "pairs" and float in _alternatives(get_args(first)[1])
    return Option(name, kind, info.default, choices, marks[Help], picks, marks.get(Block), numeric)


def nearest(name: str, known: Iterable[str], option: str = "") -> Message | None:
    """A hint at the known name that was probably meant. A form knows the values of an `option` by their labels."""
    by_folded = {item.casefold(): item for item in known}
    matches = get_close_matches(name.casefold(), by_folded, n=1)
    if not matches:
        return None
    meant = by_folded[matches[0]]
    return _("Did you mean '{name}'?", name=Choices(option, (meant,)) if option else meant)


def with_hint(message: Message, name: str, known: Iterable[str]) -> Message:
    hint = nearest(name, known)
    return joined([message, hint]) if hint else message


class Options(BaseModel):
    """The base of all option models. A bad value raises `StatreportError`, never pydantic's own error."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )

    def __init__(self, /, **values: Any) -> None:
        try:
            if values:
                super().__init__(**values)
            else:  # the defaults need no validator, which is slow to build
                self.__setstate__(self.model_construct().__getstate__())
        except ValidationError as error:
            raise self._reworded(error.errors()[0], values) from None
        self.check()

    def check(self) -> None:
        """Refuse options that contradict each other. Overrides call `super().check()`."""

    @classmethod
    def declared(cls) -> dict[str, Option]:
        return dict(_declared(cls))

    @classmethod
    def picked_from(cls, values: Mapping[str, Any]) -> Self:
        """This model's share of a wider set of values."""
        return cls(**{name: value for name, value in values.items() if name in cls.model_fields})

    @classmethod
    def part_of(cls, valid: "Options | Mapping[str, Any]") -> Self:
        """As `picked_from`, for values that a wider model has validated. That spares building this one's validator."""
        part = cls.model_construct(**{name: value for name, value in dict(valid).items() if name in cls.model_fields})
        part.check()
        return part

    def changed(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        return {name: value for name, value in self if value != type(self).model_fields[name].default}

    @classmethod
    def _reworded(cls, error: Mapping[str, Any], values: Mapping[str, Any]) -> StatreportError:
        name = str(error["loc"][0])
        if name not in cls.model_fields:
            message = with_hint(_("There is no option '{name}'.", name=name), name, cls.model_fields)
            return StatreportError(message, name)
        option = cls.declared()[name]
        refusal = _("The option {option} can't be '{value}'.", option=Setting(name), value=str(values.get(name)))
        return StatreportError(joined([refusal, _cure(option, error.get("ctx", {}))]), name)


@cache
def _declared(model: type[Options]) -> dict[str, Option]:
    return {name: _describe(name, info) for name, info in model.model_fields.items()}


def one_of(choices: Iterable[str], option: str = "") -> Message:
    return _("Choose one of: {choices}.", choices=Choices(option, tuple(choices)))


def _cure(option: Option, context: Mapping[str, Any]) -> Message:
    """`context` is pydantic's, and holds the bound that was broken."""
    broken, bound = next(iter(context.items()), ("", None))
    cures = {
        "ge": _("It must be at least {bound}.", bound=bound),
        "gt": _("It must be above {bound}.", bound=bound),
        "le": _("It must be at most {bound}.", bound=bound),
        "lt": _("It must be below {bound}.", bound=bound),
        "choice": one_of(option.choices, option.name),
        "flag": _("Give true or false."),
        "integer": _("Give a whole number."),
        "number": or_in_form(
            _("Give a number with a decimal point, such as 0.05."), _("Give a number, such as {example}.", example=0.05)
        ),
    }
    return cures.get(broken) or cures.get(option.kind, _("Write it in the form {form}.", form=option.form))
