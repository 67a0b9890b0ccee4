"""The options that choose a distance, for every analysis that measures one."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.core.options import Help, flag

if TYPE_CHECKING:
    from statreport.numerics.distances import Metric

DEFAULT_POWER = 3.0  # 1 and 2 have names of their own


class DistanceOptions(DataOptions):
    distance: Annotated[
        Literal["euclidean", "sqeuclidean", "manhattan", "chebyshev", "correlation", "power", "disagreement"],
        Help(_("Distance measure"), _("How the distance between two objects is measured.")),
    ] = "euclidean"
    power: Annotated[
        float | None,
        Field(ge=0.1, le=20),
        Help(_("Power"), _("For the power distance, the power of each difference; 3 unless given."), "A"),
    ] = None
    root: Annotated[
        float | None,
        Field(ge=0.1, le=20),
        Help(_("Root"), _("For the power distance, the root taken of the sum; the power unless given."), "B"),
    ] = None

    def check(self) -> None:
        super().check()
        for name in ("power", "root"):
            if getattr(self, name) is not None and self.distance != "power":
                raise StatreportError(_("The option {option} needs {--distance power}.", option=flag(name)), name)

    @property
    def metric(self) -> "Metric":
        from statreport.numerics.distances import Metric

        power = self.power or DEFAULT_POWER
        return Metric(self.distance, power, self.root or power)
