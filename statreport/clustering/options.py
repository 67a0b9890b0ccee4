from typing import Annotated, Literal

from statreport.clustering.distance_options import DistanceOptions
from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.core.options import Block, Count, Help, NamesInOrder, Selection


class PartitionOptions(DistanceOptions):
    clusters: Annotated[
        Count | None,
        Help(_("Clusters"), _("The number of clusters; by default the one from 2 to 10 that separates best."), "K"),
    ] = None
    cluster_on: Annotated[
        Literal["standardized", "raw", "range", "components"],
        Help(
            _("Cluster on"),
            _("Measure distances on standardized or raw values, values from 0 to 1, or components."),
            choices={
                "standardized": _("Standardized values"),
                "raw": _("Raw values"),
                "range": _("Values scaled from 0 to 1"),
                "components": _("Principal components"),
            },
        ),
    ] = "standardized"
    components: Annotated[
        Count | None,
        Help(_("Components"), _("How many principal components to keep; by default Kaiser's rule decides."), "K"),
    ] = None
    cluster_names: Annotated[
        NamesInOrder, Help(_("Names of the clusters"), _("Your own names for the clusters, in their order."), "A,B,C")
    ] = ()
    supplementary: Annotated[
        Selection,
        Block(gaps="in categories"),
        Help(_("Supplementary variables"), _("Columns that describe the clusters without shaping them."), "A,B"),
    ] = ()

    @property
    def scale(self) -> str:
        return self.scale_for(self.cluster_on)

    @property
    def uses_components(self) -> bool:
        return self.cluster_on == "components"

    def check(self) -> None:
        super().check()
        if self.cluster_on == "components" and self.distance in ("gower", "braycurtis"):
            message = _(
                "The distance '{distance}' is measured on the variables themselves. Leave out {--cluster-on}.",
                distance=self.distance,
            )
            raise StatreportError(message, "cluster_on")
