"""The options that choose a distance, for every analysis that measures one."""

from typing import Annotated

from pydantic import Field

from statreport.core.data_options import DataOptions, Needs
from statreport.core.errors import StatreportError
from statreport.core.language import Message, Setting, _, capitalized
from statreport.core.options import Help
from statreport.numerics.metrics import Distance, Metric

DEFAULT_POWER = 3.0  # 1 and 2 have names of their own
_NAMES = {
    "euclidean": _("Euclidean distances"),
    "sqeuclidean": _("squared Euclidean distances"),
    "manhattan": _("city-block (Manhattan) distances"),
    "chebyshev": _("Chebychev distances"),
    "correlation": _("distances 1 − r"),
    "power": _("power distances"),
    "disagreement": _("shares of unequal values"),
    "gower": _("Gower's distances"),
    "braycurtis": _("Bray–Curtis distances"),
}
_TITLES = {name: capitalized(text) for name, text in _NAMES.items()}


def metric_name(metric: Metric) -> Message:
    """As it stands inside a sentence."""
    if metric.name == "power":
        return _("power distances (power {power:g}, root {root:g})", power=metric.power, root=metric.root)
    return _NAMES[metric.name]


class DistanceOptions(DataOptions):
    distance: Annotated[
        Distance,
        Help(_("Distance measure"), _("How the distance between two objects is measured."), choices=_TITLES),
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

    @property
    def needs(self) -> Needs:  # type: ignore[override]
        return "mixed" if self.distance == "gower" else "numbers"

    def scale_for(self, chosen: str) -> str:
        """Two distances have a scaling of their own, which takes the place of the default one."""
        if self.distance == "gower":
            return "range"
        return "raw" if (self.distance, chosen) == ("braycurtis", "standardized") else chosen

    def check(self) -> None:
        super().check()
        for name in ("power", "root"):
            if getattr(self, name) is not None and self.distance != "power":
                raise StatreportError(_("The option {option} needs {--distance power}.", option=Setting(name)), name)

    @property
    def metric(self) -> Metric:
        power = self.power or DEFAULT_POWER
        return Metric(self.distance, power, self.root or power)
