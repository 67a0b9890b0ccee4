"""The figures of k-means clustering."""

from statreport.analyses.kmeans.compute import KMeans
from statreport.clustering import figures as shared
from statreport.core.chart import Chart
from statreport.core.language import Text, _
from statreport.core.presentation import Figures, named


def elbow(result: KMeans) -> Chart | None:
    criteria: dict[str, Text] = {"within_ss": _("Sum of squares within clusters"), "silhouette": _("Silhouette")}
    caption = _(
        "A suitable number of clusters lies at the elbow, past which the sum of squares falls only slowly, or where "
        "the silhouette is highest."
    )
    return shared.count_chart(result, _("Elbow plot"), criteria, caption)


FIGURES: Figures[KMeans] = named(elbow, **shared.FIGURES)
KEY_FIGURES = ("plane",)
