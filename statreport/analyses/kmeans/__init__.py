"""k-means clustering."""

from typing import TYPE_CHECKING

from statreport.analyses.kmeans.options import KMeansOptions
from statreport.analysis import Analysis
from statreport.core.language import _

if TYPE_CHECKING:
    from statreport.analyses.kmeans.compute import KMeans
    from statreport.core.dataset import Dataset


def _fit(data: "Dataset", options: KMeansOptions) -> "KMeans":
    from statreport.analyses.kmeans.compute import KMeans

    return KMeans(data, options).checked()


ANALYSIS = Analysis(
    "kmeans", _("k-means clustering"), _("Divide the cases into clusters round their means."), KMeansOptions, _fit
)
kmeans = ANALYSIS.function()
