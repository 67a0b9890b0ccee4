"""Joining: hierarchical clustering of cases and variables."""

from typing import TYPE_CHECKING

from statreport.analyses.cluster.options import ClusterOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.cluster import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "cluster",
    _("Cluster analysis"),
    _("Join the cases or the variables into a tree, and cut it into clusters."),
    ClusterOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
    inputs=("data", "distances", "correlations"),
)
cluster = ANALYSIS.function()
