"""The tables of k-means clustering."""

import numpy as np

from statreport.analyses.kmeans.compute import KMeans
from statreport.clustering import tables as shared
from statreport.clustering.findings import headline
from statreport.core.language import Text, _, capitalized, joined
from statreport.core.measures import measures
from statreport.core.presentation import Summary, Tables
from statreport.core.table import Table


def _dimension_names(result: KMeans) -> dict[str, Text]:
    on_components = result.options.scale == "components"
    return dict(zip(result.dimensions, result.components.names, strict=False)) if on_components else {}


def medoids(result: KMeans) -> Table | None:
    if result.medoids is None:
        return None
    own = {**shared.MEASURES, "medoid": _("Medoid")}
    return measures(
        _("Medoids of the clusters"), result.medoids, _("Cluster"), own, row_names=shared.by_cluster(result)
    )


def centres(result: KMeans) -> Table | None:
    if not result.has_means:
        return None
    return Table(
        _("Cluster centres"),
        result.centres,
        _("Variable"),
        remark=capitalized(result.basis),
        headers=shared.by_cluster(result),
        row_names=_dimension_names(result),
        decimals=None if result.options.scale == "raw" else 4,
    )


def centre_distances(result: KMeans) -> Table | None:
    if result.count < 2:
        return None
    names = shared.by_cluster(result)
    title = _("Euclidean distances between the centres")
    if result.options.medoids:
        return Table(
            _("Distances between the medoids"),
            result.centre_distances,
            _("Cluster"),
            remark=result.method,
            headers=names,
            row_names=names,
        )
    return Table(
        title, result.centre_distances, _("Cluster"), remark=capitalized(result.basis), headers=names, row_names=names
    )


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
        telling=lambda count: np.argsort(-frame["f"].to_numpy(), kind="stable")[:count],
        telling_remark=_("They are the variables in which the clusters differ most."),
    )


TABLES: Tables[KMeans] = {
    **shared.TABLES,
    "medoids": medoids,
    "centres": centres,
    "centre_distances": centre_distances,
    "anova": anova,
}


def summary(result: KMeans) -> Summary:
    yield result.method
    yield joined(headline(result))
    yield from filter(None, [medoids(result)])
    yield from shared.summary(result)
