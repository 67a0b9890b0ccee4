from typing import Annotated, Literal

from pydantic import Field

from statreport.clustering.distance_options import DistanceOptions
from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.core.options import Block, Help, Selection
from statreport.ordination.dimensions import MapOptions


class MdsOptions(MapOptions, DistanceOptions):
    method: Annotated[
        Literal["classical", "nonmetric"],
        Help(
            _("Method"),
            _("Whether the map follows the distances themselves, or only their order."),
            choices={"classical": _("Classical scaling"), "nonmetric": _("Non-metric scaling")},
        ),
    ] = "classical"
    standardize: Annotated[
        bool, Help(_("Standardize"), _("Standardize the variables before the distances are measured."))
    ] = True
    cluster_on: Annotated[
        Literal["standardized", "raw", "range"],
        Help(
            _("Measure on"),
            _("Measure distances on standardized values, raw values, or values from 0 to 1."),
            choices={
                "standardized": _("Standardized values"),
                "raw": _("Raw values"),
                "range": _("Values scaled from 0 to 1"),
            },
        ),
    ] = "standardized"
    supplementary: Annotated[
        Selection,
        Block(gaps="in categories"),
        Help(_("Supplementary variables"), _("Columns to correlate with the dimensions without shaping them."), "A,B"),
    ] = ()
    starts: Annotated[
        int,
        Field(ge=0, le=1000),
        Help(_("Random starts"), _("For the nonmetric method, random maps to try besides the classical one."), "N"),
    ] = 0

    @property
    def scale(self) -> str:
        return self.scale_for("raw" if self.cluster_on == "standardized" and not self.standardize else self.cluster_on)

    def check(self) -> None:
        super().check()
        if self.starts and self.method != "nonmetric":
            raise StatreportError(_("The option {--starts} needs {--method nonmetric}."), "starts")
        if self.input != "data" and self.distance != "euclidean":
            message = _("The option {--distance} needs a table of cases by variables, not a ready matrix.")
            raise StatreportError(message, "distance")
