from typing import Annotated

from pydantic import Field

from statreport.clustering.options import PartitionOptions
from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.core.options import Help


class KMeansOptions(PartitionOptions):
    starts: Annotated[
        int | None,
        Field(ge=1, le=10_000),
        Help(_("Starts"), _("How many random starts to take the best of; by default up to 500."), "N"),
    ] = None
    medoids: Annotated[
        bool, Help(_("Medoids"), _("Centre each cluster on one of its cases, which outliers pull less than a mean."))
    ] = False

    def check(self) -> None:
        super().check()
        if self.distance != "euclidean" and not self.medoids:
            message = _("The k-means method needs Euclidean distances. For other distances, add {--medoids}.")
            raise StatreportError(message, "distance")
