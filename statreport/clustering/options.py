from typing import Annotated, Literal

from statreport.core.data_options import DataOptions
from statreport.core.language import _
from statreport.core.options import Count, Help, Names


class PartitionOptions(DataOptions):
    clusters: Annotated[
        Count | None,
        Help(_("Clusters"), _("The number of clusters; by default the one from 2 to 10 that separates best."), "K"),
    ] = None
    cluster_on: Annotated[
        Literal["standardized", "raw", "components"],
        Help(
            _("Cluster on"),
            _("Measure distances on standardized values, raw values or principal components."),
            choices={
                "standardized": _("Standardized values"),
                "raw": _("Raw values"),
                "components": _("Principal components"),
            },
        ),
    ] = "standardized"
    components: Annotated[
        Count | None,
        Help(_("Components"), _("How many principal components to keep; by default Kaiser's rule decides."), "K"),
    ] = None
    cluster_names: Annotated[
        Names, Help(_("Names of the clusters"), _("Your own names for the clusters, in their order."), "A,B,C")
    ] = ()
