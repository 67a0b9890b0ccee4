"""The tables of k-means clustering."""

from statreport.analyses.kmeans.compute import KMeans
from statreport.clustering import tables as shared
from statreport.core.language import Text, _, capitalized
from statreport.core.measures import measures
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Table


def _dimension_names(result: KMeans) -> dict[str, Text]:
    on_components = result.options.scale == "components"
    return dict(zip(result.dimensions, result.components.names, strict=False)) if on_components else {}


def medoids(result: KMeans) -> Table | None:
    return shared.row_for_each(result, _("Medoids of the clusters"), result.medoids)


def centres(result: KMeans) -> Table | None:
    frame, decimals = result.centres if result.has_means else None, None if result.options.scale == "raw" else 4
    look = {"remark": capitalized(result.basis), "row_names": _dimension_names(result), "decimals": decimals}
    return shared.column_for_each(result, _("Cluster centres"), frame, _("Variable"), **look)


def centre_distances(result: KMeans) -> Table | None:
    if result.count < 2:
        return None
    if result.options.medoids:
        title, remark = _("Distances between the medoids"), result.method
    else:
        title, remark = _("Euclidean distances between the centres"), capitalized(result.basis)
    look = {"remark": remark, "row_names": shared.by_cluster(result)}
    return shared.column_for_each(result, title, result.centre_distances, _("Cluster"), **look)


def anova(result: KMeans) -> Table | None:
    if not 1 < result.count < result.dataset.n or (frame := result.anova) is None:
        return None
    return measures(
        _("Analysis of variance"),
        frame,
        _("Variable"),
        remark=_("Descriptive only: the clusters were chosen to differ, so the p-values are not tests"),
        own={"between_df": _("df"), "within_df": _("df")},
        row_names=_dimension_names(result),
        **shared.most_different(frame["f"]),
    )


TABLES: Tables[KMeans] = {**shared.TABLES, **named(medoids, centres, centre_distances, anova)}


def summary(result: KMeans) -> Summary:
    return shared.summary(result, medoids(result))
