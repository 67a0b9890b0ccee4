"""The form's fields, made from the option models."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

from statreport import exploration
from statreport.analyses import NAMES, analysis
from statreport.core.language import Text, _, current_code, format_number
from statreport.core.option_groups import own_options
from statreport.core.options import Option, Options
from statreport.recipe import EXPLORE
from statreport.web.choices import READING_CHOICES, choice_label

# What the page offers to pick from. It learns each list from the data or from the report.
Source: TypeAlias = Literal["columns", "cases", "sheets", "parts"]

_SOURCES: dict[str, Source] = {"sheet": "sheets", "omit": "parts"}
_UPLOADS = ("logo",)
_SHORT_LIST = 4


@dataclass(frozen=True)
class Field:
    option: Option
    widget: Literal["checkbox", "select", "text", "picker", "upload"]
    default: str | bool = ""  # the value that isn't sent
    choices: Sequence[tuple[str, Text]] = ()
    source: Source | None = None
    placeholder: Text = ""
    numeric: bool = False  # for pairs: whether their values are numbers


@dataclass(frozen=True)
class Group:
    """The options of one analysis. A long list shows only its main ones until it is unfolded."""

    title: Text
    main: Sequence[Field]
    more: Sequence[Field]


@dataclass(frozen=True)
class StepForm:
    name: str
    title: Text
    purpose: Text
    groups: Sequence[Group]


def fields(model: type[Options], options: Iterable[Option] | None = None) -> list[Field]:
    """A field for each option, except the paths that no upload can stand for."""
    chosen = model.declared().values() if options is None else options
    return [_field(model, option) for option in chosen if option.kind != "path" or option.name in _UPLOADS]


def step_forms() -> list[StepForm]:
    forms = [StepForm(EXPLORE, exploration.TITLE, exploration.PURPOSE, list(_exploration_groups()))]
    for declared in map(analysis, NAMES):
        group = _group(declared.title, fields(declared.model, own_options(declared.model)))
        forms.append(StepForm(declared.name, declared.title, declared.purpose, [group]))
    return forms


def _exploration_groups() -> Iterator[Group]:
    """Each option under the analysis that it is inherited from, or else under the first that has its like."""
    model = exploration.ExplorationOptions
    left = {option.name: option for option in own_options(model)}
    for declared in sorted(map(analysis, NAMES), key=lambda each: not issubclass(model, each.model)):
        if own := [left.pop(name) for name in declared.model.model_fields if name in left]:
            yield _group(declared.title, fields(model, own))
    if left:
        yield _group(_("More options"), fields(model, left.values()))


def _group(title: Text, own: list[Field]) -> Group:
    """The main options are the choices of method, and the first count: of components, factors or clusters."""
    count = next((field for field in own if field.option.kind == "integer"), None)
    main = [field for field in own if len(own) <= _SHORT_LIST or field.option.kind == "choice" or field is count]
    return Group(title, main, [field for field in own if field not in main])


def _field(model: type[Options], option: Option) -> Field:
    automatic = ("", _("Automatic"))
    annotation = model.model_fields[option.name].annotation
    if option.kind == "path":
        return Field(option, "upload")
    if option.kind == "flag":
        return Field(option, "checkbox", bool(option.default))
    if option.kind == "choice":
        choices = [(str(value), choice_label(option, str(value))) for value in option.choices]
        default = current_code() if option.name == "language" else str(option.default or "")
        return Field(option, "select", default, choices if default else [automatic, *choices])
    if option.name in READING_CHOICES:
        return Field(option, "select", "", [automatic, *READING_CHOICES[option.name].items()])
    source = _source(option, annotation)
    if source and option.kind == "text":
        nothing = [("none", choice_label(option, "none"))] if source == "columns" else []
        return Field(option, "select", "", [automatic, *nothing], source)
    if source:
        return Field(option, "picker", source=source, numeric=_mentions(annotation, float))
    if option.kind in ("integer", "number"):
        return Field(option, "text", placeholder=automatic[1] if option.default is None else _number(option.default))
    is_example = any(letter.isdigit() for letter in option.help.metavar or "")
    return Field(option, "text", placeholder=_("e.g. {example}", example=option.help.metavar) if is_example else "")


def _source(option: Option, annotation: Any) -> Source | None:
    """Options say what they name by their types and by their values in `--help`: COLUMN, a selection, or A=..."""
    metavar = option.help.metavar or ""
    if option.name in _SOURCES:
        return _SOURCES[option.name]
    if _mentions(annotation, Sequence[str | int]):
        return "cases" if option.name.endswith("cases") else "columns"
    return "columns" if metavar == "COLUMN" or (option.kind == "pairs" and metavar.startswith("A=")) else None


def _mentions(annotation: Any, wanted: Any) -> bool:
    return annotation == wanted or any(_mentions(part, wanted) for part in get_args(annotation))


def _number(value: float) -> str:
    return str(value) if isinstance(value, int) else format_number(value)
