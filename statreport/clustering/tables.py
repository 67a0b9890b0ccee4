"""The tables of any set of clusters."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from statreport.clustering.findings import headline
from statreport.clustering.grades import STABILITY
from statreport.clustering.partition import BOOTSTRAP_SIZE, Partition
from statreport.clustering.phrases import TEST_NAMES
from statreport.core.arrays import Integers
from statreport.core.language import Text, _, joined, pgettext
from statreport.core.measures import Measure, keeping_largest, marking, marking_p, measures
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Format, Table
from statreport.numerics.significance import ALPHA

MOST_LISTED = 40

MEASURES: dict[str, Measure] = {
    "clusters": _("Clusters"),
    "cluster": _("Cluster"),
    "percent": (_("% of all"), 2),
    "without_remote": _("Cluster without the remote objects"),
    "members": _("Members"),
    "typical": _("Most typical members"),
    "distance": _("Distance from centre"),
    "mean_distance": (_("Mean distance from the medoid"), 4),
    "neighbour": _("Nearest other cluster"),
    "silhouette": (_("Silhouette"), 3),
    "shapeless_silhouette": (_("Silhouette of uniform data"), 3),
    "calinski_harabasz": (_("Calinski–Harabasz index"), 2),
    "adjusted_rand": (_("Adjusted Rand index"), 3),
    "cophenetic": (_("Cophenetic correlation"), 3),
    "gap": _("Gap in linkage distances"),
    "explained": (_("% of variance explained"), 2),
    "sd": (_("Std. dev."), 2),
    "lead": (_("Lead of the observed data (std. dev.)"), 2),
    "jaccard": (_("Mean Jaccard overlap"), 3),
    "dissolved": (_("Dissolved in % of samples"), 0),
    "medoid": _("Medoid"),
    "test": _("Test"),
    "statistic": ("H, χ²", 2),
    "holm_p": ("p (Holm)", "p"),
}
_measures = partial(measures, own=MEASURES)


def corner(result: Partition) -> Text:
    return {"cases": _("Case"), "variables": _("Variable"), "objects": _("Object")}[result.objects.kind]


def by_cluster(result: Partition) -> dict[Any, Text]:
    """What to print for a cluster, as a row and as a column."""
    return dict(zip([*result.numbers, *result.keys], result.titles * 2, strict=True)) | {"all": _("All cases")}


def row_for_each(result: Partition, title: Text, frame: pd.DataFrame | None, **look: Any) -> Table | None:
    """A table with a row for each cluster, if there is such a frame."""
    return None if frame is None else _measures(title, frame, _("Cluster"), row_names=by_cluster(result), **look)


def column_for_each(
    result: Partition, title: Text, frame: pd.DataFrame | None, rows: Text, **look: Any
) -> Table | None:
    """A table with a column for each cluster, if there is such a frame."""
    return None if frame is None else Table(title, frame, rows, headers=by_cluster(result), **look)


def most_different(sizes: "pd.Series[float]") -> dict[str, Any]:
    return keeping_largest(sizes, _("They are the variables in which the clusters differ most."))


def membership(result: Partition) -> Table:
    def typical_of_each(count: int) -> Integers:
        ranked = [(rank, row) for rows in result.typical for rank, row in enumerate(rows)]
        return np.array([row for _rank, row in sorted(ranked, key=lambda pair: pair[0])[:count]])

    frame = result.membership
    astray, clusters = frame.filter(["silhouette"]) < 0, list(frame.columns.intersection(["cluster", "without_remote"]))
    return _measures(
        _("Cluster membership"),
        frame,
        corner(result),
        per_case=clusters if result.objects.kind != "variables" or result.dataset.kind != "data" else False,
        telling=typical_of_each,
        telling_remark=_("They are the most typical members of each cluster."),
        **marking(astray, _("Marked objects are nearer to another cluster than to their own")),
    )


def sizes(result: Partition) -> Table | None:
    return row_for_each(result, _("Sizes of the clusters"), result.sizes)


def members(result: Partition) -> Table | None:
    return row_for_each(result, _("Members of the clusters"), result.members)


def _profiles(result: Partition, title: Text, frame: pd.DataFrame, decimals: Format) -> Table | None:
    look = marking(result.notable, _("Marked means differ greatly from those of the other cases"))
    look |= most_different(result.separation)
    return column_for_each(result, title, frame, _("Variable"), decimals=decimals, **look)


def means(result: Partition) -> Table | None:
    if not result.has_means:
        return None
    # One number of decimals, enough to show a hundredth of the narrowest variable's standard deviation.
    decimals = max(2 - int(np.floor(np.log10(result.moments.deviations.min()))), 0)
    return _profiles(result, _("Cluster means"), result.means, decimals if decimals <= 6 else "alike")


def standardized_means(result: Partition) -> Table | None:
    title = _("Standardized cluster means")
    return _profiles(result, title, result.standardized_means, 3) if result.has_means else None


def sds(result: Partition) -> Table | None:
    title = _("Standard deviations in the clusters")
    return column_for_each(result, title, result.sds, _("Variable"), decimals="alike")


def categories(result: Partition) -> Table | None:
    if (frame := result.categories) is None:
        return None
    notable = result.category_excess.set_axis(frame.index) > 0
    look = marking(notable, _("Marked categories are much commoner than among the other cases"))
    return column_for_each(result, _("Categories in the clusters (%)"), frame, _("Category"), decimals=1, **look)


def supplementary_means(result: Partition) -> Table | None:
    title, frame = _("Cluster means of the supplementary variables"), result.supplementary_means
    remark = _("Without the remote cases") if result.describes_rest else ""
    return column_for_each(result.described, title, frame, _("Variable"), remark=remark, decimals="alike")


def supplementary_tests(result: Partition) -> Table | None:
    if (tests := result.supplementary_tests) is None:
        return None
    frame = tests.assign(test=tests["test"].map(TEST_NAMES))
    return _measures(_("Tests of the supplementary variables"), frame, _("Variable"), **marking_p(ALPHA, "holm_p"))


def agreement(result: Partition) -> Table | None:
    if result.rival is None:
        return None
    remark = _("Rows: {rows}. Columns: {columns}", rows=result.rival.method, columns=result.method)
    look = {"remark": remark, "row_names": by_cluster(result.rival)}
    return column_for_each(result, _("Comparison of two divisions"), result.agreement, _("Cluster"), **look)


def rest_members(result: Partition) -> Table | None:
    return row_for_each(result.core, _("Clusters without the remote objects"), result.rest_members)


def rest_means(result: Partition) -> Table | None:
    table = None if result.rest_means is None else means(result.core)
    return table and replace(table, title=_("Cluster means without the remote cases"))


def fit(result: Partition) -> Table:
    return _measures(_("Quality of the clusters"), result.fit)


def against_chance(result: Partition) -> Table | None:
    if result.against_chance is None:
        return None
    chance = result.core.chance
    remark = _("Means of {tables} simulated samples of {size} objects", tables=chance.tables, size=len(chance.rows))
    rows = {
        "data": pgettext("data", "Observed"),
        "normal": _("Normal, without clusters"),
        "uniform": _("Uniform, without clusters"),
    }
    return _measures(_("Comparison with chance"), result.against_chance, _("Data"), remark=remark, row_names=rows)


def counts(result: Partition) -> Table:
    best = result.counts.drop(columns=["within_ss", "explained", "mean_distance"], errors="ignore").max()
    return _measures(
        _("Criteria for the number of clusters"),
        result.counts,
        _("Clusters"),
        remark=_("Each criterion's best value is marked"),
        marked=lambda part: part == best.reindex(part.columns),
    )


def stability(result: Partition) -> Table | None:
    limit = STABILITY["doubtful"]
    remark = _(
        "{samples} bootstrap samples of size {size}; overlaps under {limit:.2f} are marked",
        samples=result.bootstrap_samples,
        size=min(len(result.objects), BOOTSTRAP_SIZE),
        limit=limit,
    )
    look = {"remark": remark, "marked": lambda part: (part.round(2) < limit) & (part.columns == "jaccard")}
    return row_for_each(result, _("Stability of the clusters"), result.stability, **look)


def cross_table(result: Partition) -> Table | None:
    return column_for_each(result, _("Groups by clusters"), result.cross_table, result.dataset.grouping)


TABLES: Tables[Partition] = {
    **named(membership, members, sizes, means, standardized_means, sds, categories),
    **named(supplementary_means, supplementary_tests, agreement, rest_members, rest_means, cross_table),
    **named(fit, against_chance, counts, stability),
}


def summary(result: Partition, *own: Table | None) -> Summary:
    """A method's `own` tables come first."""
    yield result.method
    yield joined(headline(result))
    listing = membership(result) if len(result.objects) <= MOST_LISTED else None
    later = means, categories, rest_members, rest_means, supplementary_means, supplementary_tests, cross_table, fit
    yield from filter(None, [*own, sizes(result), listing, *(make(result) for make in later)])
