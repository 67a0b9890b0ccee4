from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.core.language import Setting, _
from statreport.core.options import Help, Names
from statreport.models.options import HeldShare
from statreport.ordination.dimensions import AxisOptions


def _as_pairs(value: Any) -> Any:
    return [f"{group}={prior}" for group, prior in value.items()] if isinstance(value, Mapping) else value


class _ModelOptions(DataOptions):
    asks_for = ("groups",)

    method: Annotated[
        Literal["linear", "quadratic"],
        Help(
            _("Method"),
            _("Classify by one pooled covariance matrix, or by each group's own."),
            choices={"linear": _("Linear"), "quadratic": _("Quadratic")},
        ),
    ] = "linear"
    priors: Annotated[
        Names,
        BeforeValidator(_as_pairs),
        Help(
            _("Prior probabilities"),
            _("By default the groups' shares of the cases. Give equal, or one for each group, as in a=0.2,b=0.8."),
            example="equal",
            hint=_("By default the groups' shares of the cases. Pick from the list, or write as in a=0.2, b=0.8."),
            words={"equal": _("Equal for all groups")},
        ),
    ] = ()
    stepwise: Annotated[
        bool, Help(_("Forward stepwise"), _("Choose the variables one at a time by their F, starting from none."))
    ] = False
    backward: Annotated[
        bool, Help(_("Backward stepwise"), _("Choose the variables one at a time by their F, starting from all."))
    ] = False
    f_enter: Annotated[float, Field(gt=0), Help(_("F to enter"), _("The F that a variable needs to enter."), "F")] = (
        3.84
    )
    f_remove: Annotated[
        Annotated[float, Field(ge=0)] | None,
        Help(_("F to remove"), _("The F under which a variable leaves; by default 2.71, or F to enter if lower."), "F"),
    ] = None
    test_share: HeldShare = None


class DiscriminantOptions(AxisOptions, _ModelOptions):
    """The order of the bases puts the model's options first in forms and in the help."""

    @property
    def selects(self) -> bool:
        return self.stepwise or self.backward

    @property
    def least_f(self) -> float:
        return min(2.71, self.f_enter) if self.f_remove is None else self.f_remove

    def check(self) -> None:
        super().check()
        if not self.selects and (idle := [name for name in ("f_enter", "f_remove") if name in self.changed()]):
            raise StatreportError(_("{option} needs {--stepwise} or {--backward}.", option=Setting(idle[0])), idle[0])
        if self.least_f > self.f_enter:
            raise StatreportError(_("{--f-remove} can't be above {--f-enter}. Raise that too."), "f_remove")
