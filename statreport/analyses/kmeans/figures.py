"""The figures of k-means clustering."""

from statreport.analyses.kmeans.compute import KMeans
from statreport.clustering import figures as shared
from statreport.core.chart import Chart
from statreport.core.language import _
from statreport.core.presentation import Figures, named


def elbow(result: KMeans) -> Chart | None:
    if result.options.medoids:
        caption = _("A suitable number of clusters lies at the elbow of the first curve, or at the peak of the second.")
        return shared.count_chart(result, _("Elbow plot"), ["mean_distance", "silhouette"], caption)
    caption = _(
        "A suitable number of clusters lies at the elbow, past which the sum of squares falls only slowly, or where "
        "the silhouette is highest."
    )
    return shared.count_chart(result, _("Elbow plot"), ["within_ss", "silhouette"], caption)


FIGURES: Figures[KMeans] = named(elbow, **shared.FIGURES)
KEY_FIGURES = ("plane",)
