"""Options are declared once, as frozen models. The command line, recipes and the web form are made from them."""

import csv
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Self, TypeAlias, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.fields import FieldInfo

from statreport.core.errors import StatreportError
from statreport.core.language import Message, _, joined


@dataclass(frozen=True)
class Help:
    """What users are told about an option: a short label for forms, a sentence, and its value in `--help`."""

    label: Message
    text: Message
    metavar: str | None = None


@dataclass(frozen=True)
class Picks:
    """Marks an option whose values are picked from the data or the report, so that a form can offer them."""

    source: Literal["columns", "cases", "sheets", "parts"]


@dataclass(frozen=True)
class Block:
    """Marks an option that names columns to set apart from the variables, as `dataset.blocks[option]`."""

    holds: Literal["numbers", "categories", "either"] = "either"
    prepared: bool = True  # its numbers are filled, winsorized and transformed with the variables; a response's aren't
    gaps: Literal["cost the case", "in categories", "allowed"] = "cost the case"


def _split(value: Any) -> Any:
    """Accept "a,b" as well as a list. Quotes protect a name that holds a comma."""
    if isinstance(value, str):
        items = next(csv.reader([value.replace("\n", " ")], skipinitialspace=True), [])
        return tuple(item.strip() for item in items if item.strip())
    if isinstance(value, Iterable):
        return tuple(item.item() if hasattr(item, "item") else item for item in value)
    return (value,)


def _split_pairs(value: Any) -> Any:
    """Accept "a=1,b=2" as well as a mapping."""
    if not isinstance(value, str):
        return value
    pairs = [item.rpartition("=") for item in _split(value)]
    if not all(name for name, _sign, _value in pairs):
        raise ValueError("pairs")
    return {name.strip(): item.strip() for name, _sign, item in pairs}


def _split_lines(value: Any) -> Any:
    lines = value.splitlines() if isinstance(value, str) else value
    return tuple(line for line in lines if str(line).strip()) if isinstance(lines, Iterable) else lines


CommaList = BeforeValidator(_split)
CommaPairs = BeforeValidator(_split_pairs)
Selection: TypeAlias = Annotated[Sequence[str | int], CommaList]  # names, positions from 1, or ranges such as "2-5"
Lines: TypeAlias = Annotated[Sequence[str], BeforeValidator(_split_lines)]  # texts that may hold commas
Names: TypeAlias = Annotated[Sequence[str], CommaList]
Count: TypeAlias = Annotated[int, Field(ge=1)]
Probability: TypeAlias = Annotated[float, Field(gt=0, lt=1)]


@dataclass(frozen=True)
class Option:
    """One field of a model, in the terms that a command line or a form needs."""

    name: str
    kind: Literal["flag", "choice", "integer", "number", "list", "lines", "pairs", "path", "text"]
    default: Any
    choices: tuple[str, ...]
    help: Help
    picks: Picks | None = None
    block: Block | None = None

    @property
    def flag(self) -> str:
        return flag(self.name)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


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


def _describe(name: str, field: FieldInfo) -> Option:
    first = _alternatives(field.annotation)[0]
    kind = _KINDS.get(get_origin(first) or first, "text")
    if any(getattr(item, "func", None) is _split_lines for item in field.metadata):
        kind = "lines"
    marks: dict[type, Any] = {type(item): item for item in field.metadata}
    picks = Picks("columns") if Block in marks else marks.get(Picks)
    choices = get_args(first) if kind == "choice" else ()
    return Option(name, kind, field.default, choices, marks[Help], picks, marks.get(Block))


def nearest(name: str, known: Iterable[str]) -> Message | None:
    """A hint at the known name that was probably meant."""
    by_folded = {item.casefold(): item for item in known}
    matches = get_close_matches(name.casefold(), by_folded, n=1)
    return _("Did you mean '{name}'?", name=by_folded[matches[0]]) if matches else None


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
            super().__init__(**values)
        except ValidationError as error:
            raise self._reworded(error.errors()[0], values) from None
        self.check()

    def check(self) -> None:
        """Refuse options that contradict each other. Overrides call `super().check()`."""

    @classmethod
    def declared(cls) -> dict[str, Option]:
        return {name: _describe(name, field) for name, field in cls.model_fields.items()}

    @classmethod
    def picked_from(cls, values: Mapping[str, Any], **overrides: Any) -> Self:
        """This model's share of a wider set of options."""
        return cls(**{name: value for name, value in values.items() if name in cls.model_fields} | overrides)

    def changed(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        return {name: value for name, value in self if value != type(self).model_fields[name].default}

    @classmethod
    def _reworded(cls, error: Mapping[str, Any], values: Mapping[str, Any]) -> StatreportError:
        name = str(error["loc"][0])
        if name not in cls.model_fields:
            return StatreportError(
                with_hint(_("There is no option '{name}'.", name=name), name, cls.model_fields), name
            )
        option = cls.declared()[name]
        refusal = _("The option {option} can't be '{value}'.", option=option.flag, value=str(values.get(name)))
        return StatreportError(joined([refusal, _cure(option, error)]), name)


_BOUNDS: dict[str, Callable[[Any], Message]] = {
    "ge": lambda bound: _("It must be at least {bound}.", bound=bound),
    "gt": lambda bound: _("It must be above {bound}.", bound=bound),
    "le": lambda bound: _("It must be at most {bound}.", bound=bound),
    "lt": lambda bound: _("It must be below {bound}.", bound=bound),
}


def _cure(option: Option, error: Mapping[str, Any]) -> Message:
    for name, bound in error.get("ctx", {}).items():
        if name in _BOUNDS:
            return _BOUNDS[name](bound)
    if option.choices:
        return _("Choose one of: {choices}.", choices=", ".join(option.choices))
    cures = {
        "flag": _("Give true or false."),
        "integer": _("Give a whole number."),
        "number": _("Give a number with a decimal point, such as 0.05."),
    }
    return cures.get(option.kind, _("Write it in the form {form}.", form=option.help.metavar or "TEXT"))
