"""Joining: hierarchical clustering of cases and variables."""

from typing import TYPE_CHECKING

from statreport.analyses.cluster.options import ClusterOptions
from statreport.analysis import Analysis
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.cluster.compute import Clustering
    from statreport.core.dataset import Dataset


def _fit(data: "Dataset", options: ClusterOptions) -> "Clustering":
    from statreport.analyses.cluster.compute import fit

    return fit(data, options)


ANALYSIS = Analysis(
    "cluster",
    _("Cluster analysis"),
    _("Join the cases or the variables into a tree, and cut it into clusters."),
    ClusterOptions,
    _fit,
    inputs=("data", "distances", "correlations"),
)
cluster = ANALYSIS.function()
