"""The form's fields, made from the option models."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from statreport import exploration
from statreport.analyses import NAMES, analysis
from statreport.core.frozen import frozen
from statreport.core.language import Text, _, format_number
from statreport.core.option_groups import own_options
from statreport.core.options import Option, Picks
from statreport.recipe import EXPLORE
from statreport.web.wording import for_page

_SHORT_LIST = 4
_AUTOMATIC = _("Automatic")


@frozen
class Field:
    option: Option
    widget: Literal["checkbox", "select", "text", "formula", "picker", "upload"]
    default: str | bool = ""  # the value that isn't sent
    choices: Sequence[tuple[str, Text]] = ()
    placeholder: Text = ""

    @property
    def hint(self) -> str:
        return for_page(self.option.help.hint or self.option.help.text)


@frozen
class Group:
    """The options of one analysis. A long list shows only its main ones until it is unfolded."""

    title: Text
    main: Sequence[Field]
    more: Sequence[Field]


@frozen
class StepForm:
    name: str
    title: Text
    purpose: Text
    groups: Sequence[Group]
    shared: Sequence[Field] = ()  # the shared options that it can't do without


def fields(options: Iterable[Option]) -> list[Field]:
    """A field for each option, except the paths that no upload can stand for."""
    return [_field(option) for option in options if option.kind != "path" or option.picks]


def step_forms() -> list[StepForm]:
    forms = [StepForm(EXPLORE, exploration.TITLE, exploration.PURPOSE, list(_exploration_groups()))]
    for declared in map(analysis, NAMES):
        group = _group(declared.title, fields(own_options(declared.model)))
        shared = fields(declared.model.declared()[name] for name in declared.model.asks_for)
        forms.append(StepForm(declared.name, declared.title, declared.purpose, [group], shared))
    return forms


def _exploration_groups() -> Iterator[Group]:
    """Each option under the analysis that it is inherited from, or else under the first that has its like."""
    model = exploration.ExplorationOptions
    left = {option.name: option for option in own_options(model)}
    for declared in sorted(map(analysis, NAMES), key=lambda each: not issubclass(model, each.model)):
        if own := [left.pop(name) for name in declared.model.model_fields if name in left]:
            yield _group(declared.title, fields(own))
    if left:
        yield _group(_("More options"), fields(left.values()))


def _group(title: Text, own: list[Field]) -> Group:
    """The main options are the choices of method, the first count, and columns that are asked for first of all."""
    count = next((field for field in own if field.option.kind == "integer"), None)
    leading = [count, *(field for field in own[:1] if field.option.picks and field.option.picks.fits)]
    main = [field for field in own if len(own) <= _SHORT_LIST or field.option.kind == "choice" or field in leading]
    return Group(title, main, [field for field in own if field not in main])


def _field(option: Option) -> Field:
    labels = option.help.choices
    if option.picks and option.picks.refusable:
        labels = {"none": _("None")}
    if option.kind == "path":
        return Field(option, "upload")
    if option.kind == "flag":
        if option.default is not None:
            return Field(option, "checkbox", option.default)
        labels = {"true": _("Yes"), "false": _("No")}
    if option.picks == Picks("formulas"):
        return Field(option, "formula")
    if option.picks and option.kind in ("list", "pairs"):
        return Field(option, "picker")
    if labels and option.kind == "list":
        return Field(option, "picker", choices=list(labels.items()))
    if option.picks or labels:
        choices = labels if option.default else {"": _AUTOMATIC, **labels}
        return Field(option, "select", str(option.default or ""), list(choices.items()))
    if option.kind in ("integer", "number") and not option.help.example:
        return Field(option, "text", placeholder=_AUTOMATIC if option.default is None else _number(option.default))
    example = option.help.example and option.help.label_of(option.help.example)
    return Field(option, "text", placeholder=_("e.g. {example}", example=example) if example else "")


def _number(value: float) -> str:
    return str(value) if isinstance(value, int) else format_number(value)
