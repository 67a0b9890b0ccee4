"""k-means clustering."""

from typing import TYPE_CHECKING

from statreport.analyses.kmeans.options import KMeansOptions
from statreport.analysis import Analysis, Presentation
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.kmeans import compute, explanations, figures, findings, tables

ANALYSIS = Analysis(
    "kmeans",
    _("k-means clustering"),
    _("Divide the cases into clusters round their means."),
    KMeansOptions,
    lambda: Presentation(compute.fit, tables, figures, findings, explanations),
)
kmeans = ANALYSIS.function()
