from typing import Annotated, Literal

from pydantic import Field

from statreport.clustering.distance_options import DistanceOptions
from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.core.options import Help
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
    starts: Annotated[
        int,
        Field(ge=0, le=1000),
        Help(_("Random starts"), _("For the nonmetric method, random maps to try besides the classical one."), "N"),
    ] = 0

    def check(self) -> None:
        super().check()
        if self.starts and self.method != "nonmetric":
            raise StatreportError(_("The option {--starts} needs {--method nonmetric}."), "starts")
        if self.input != "data" and self.distance != "euclidean":
            message = _("The option {--distance} needs a table of cases by variables, not a ready matrix.")
            raise StatreportError(message, "distance")
