"""The tables of any set of clusters."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from statreport.clustering.grades import STABILITY
from statreport.clustering.partition import BOOTSTRAP_SIZE, Partition
from statreport.core.arrays import Integers
from statreport.core.language import Text, _, pgettext
from statreport.core.measures import Measure, measures
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Format, Table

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
}
TEST_NAMES = {"kruskal_wallis": _("Kruskal–Wallis test"), "chi2": _("χ² test"), "fisher": _("Fisher's exact test")}
_measures = partial(measures, own=MEASURES)


def corner(result: Partition) -> Text:
    return {"cases": _("Case"), "variables": _("Variable"), "objects": _("Object")}[result.objects.kind]


def by_cluster(result: Partition) -> dict[Any, Text]:
    """What to print for a cluster, as a row and as a column."""
    return dict(zip([*result.numbers, *result.keys], result.titles * 2, strict=True)) | {"all": _("All cases")}


def membership(result: Partition) -> Table:
    def typical_of_each(count: int) -> Integers:
        ranked = [(rank, row) for rows in result.typical for rank, row in enumerate(rows)]
        return np.array([row for _rank, row in sorted(ranked, key=lambda pair: pair[0])[:count]])

    frame = result.membership
    widths, clusters = "silhouette" in frame, list(frame.columns.intersection(["cluster", "without_remote"]))
    return _measures(
        _("Cluster membership"),
        frame,
        corner(result),
        remark=_("Marked objects are nearer to another cluster than to their own")
        if widths and (frame["silhouette"] < 0).any()
        else "",
        marked=lambda part: (part.astype(float) < 0) & (part.columns == "silhouette"),
        per_case=clusters if result.objects.kind != "variables" or result.dataset.kind != "data" else False,
        telling=typical_of_each,
        telling_remark=_("They are the most typical members of each cluster."),
    )


def sizes(result: Partition) -> Table:
    return _measures(_("Sizes of the clusters"), result.sizes, _("Cluster"), row_names=by_cluster(result))


def members(result: Partition) -> Table | None:
    if result.members is None:
        return None
    return _measures(_("Members of the clusters"), result.members, _("Cluster"), row_names=by_cluster(result))


def _profiles(result: Partition, title: Text, frame: pd.DataFrame, decimals: Format) -> Table:
    return Table(
        title,
        frame,
        _("Variable"),
        remark=_("Marked means differ greatly from those of the other cases") if result.notable.any(axis=None) else "",
        headers=by_cluster(result),
        decimals=decimals,
        marked=lambda part: result.notable.reindex(index=part.index, columns=part.columns, fill_value=False),
        telling=lambda count: np.argsort(-result.separation.to_numpy(), kind="stable")[:count],
        telling_remark=_("They are the variables in which the clusters differ most."),
    )


def means(result: Partition) -> Table | None:
    if not result.has_means:
        return None
    # One number of decimals, enough to show a hundredth of the narrowest variable's standard deviation.
    decimals = max(2 - int(np.floor(np.log10(result.moments.deviations.min()))), 0)
    return _profiles(result, _("Cluster means"), result.means, decimals if decimals <= 6 else "alike")


def standardized_means(result: Partition) -> Table | None:
    if not result.has_means:
        return None
    return _profiles(result, _("Standardized cluster means"), result.standardized_means, 3)


def _rest_remark(result: Partition) -> Text:
    return _("Without the remote cases") if result.describes_rest else ""


def sds(result: Partition) -> Table | None:
    if result.sds is None:
        return None
    return replace(result.by_cluster.table("sd"), title=_("Standard deviations in the clusters"))


def categories(result: Partition) -> Table | None:
    if result.categories is None:
        return None
    notable = result.category_excess.set_axis(result.categories.index) > 0
    return Table(
        _("Categories in the clusters (%)"),
        result.categories,
        _("Category"),
        remark=_("Marked categories are much commoner than among the other cases") if notable.any(axis=None) else "",
        headers=by_cluster(result),
        decimals=1,
        marked=lambda part: notable.reindex(index=part.index, columns=part.columns, fill_value=False),
    )


def supplementary_means(result: Partition) -> Table | None:
    if result.supplementary_means is None:
        return None
    title, headers = _("Cluster means of the supplementary variables"), by_cluster(result.described)
    return Table(
        title, result.supplementary_means, _("Variable"), remark=_rest_remark(result), headers=headers, decimals="alike"
    )


def supplementary_tests(result: Partition) -> Table | None:
    if result.supplement is None:
        return None
    tests, alpha = result.supplement.tests, result.supplement.alpha
    return measures(
        _("Tests of the supplementary variables"),
        tests.assign(test=tests["test"].map(TEST_NAMES)),
        _("Variable"),
        {"test": _("Test"), "statistic": ("H, χ²", 2), "holm_p": ("p (Holm)", "p")},
        remark=_("Marked tests are significant at p < {alpha:g}", alpha=alpha),
        marked=lambda part: (part[["holm_p"]] < alpha).reindex(columns=part.columns, fill_value=False),
    )


def agreement(result: Partition) -> Table | None:
    if result.rival is None or result.agreement is None:
        return None
    remark = _("Rows: {rows}. Columns: {columns}", rows=result.rival.method, columns=result.method)
    return Table(
        _("Comparison of two divisions"),
        result.agreement,
        _("Cluster"),
        remark=remark,
        headers=by_cluster(result),
        row_names=by_cluster(result.rival),
    )


def rest_members(result: Partition) -> Table | None:
    if result.rest_members is None:
        return None
    title = _("Clusters without the remote objects")
    return _measures(title, result.rest_members, _("Cluster"), row_names=by_cluster(result.core))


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
    if result.stability is None:
        return None
    remark = _(
        "{samples} bootstrap samples of size {size}; overlaps under {limit:.2f} are marked",
        samples=result.bootstrap_samples,
        size=min(len(result.objects), BOOTSTRAP_SIZE),
        limit=STABILITY["doubtful"],
    )
    return _measures(
        _("Stability of the clusters"),
        result.stability,
        _("Cluster"),
        remark=remark,
        row_names=by_cluster(result),
        marked=lambda part: (part.round(2) < STABILITY["doubtful"]) & (part.columns == "jaccard"),
    )


def cross_table(result: Partition) -> Table | None:
    if result.cross_table is None or result.dataset.groups is None:
        return None
    title = _("Groups by clusters")
    return Table(title, result.cross_table, str(result.dataset.groups.name), headers=by_cluster(result))


TABLES: Tables[Partition] = named(
    membership,
    members,
    sizes,
    means,
    standardized_means,
    sds,
    categories,
    supplementary_means,
    supplementary_tests,
    agreement,
    rest_members,
    rest_means,
    cross_table,
    fit,
    against_chance,
    counts,
    stability,
)


def summary(result: Partition) -> Summary:
    yield sizes(result)
    if len(result.objects) <= MOST_LISTED:
        yield membership(result)
    described = means, categories, rest_members, rest_means, supplementary_means, supplementary_tests, cross_table
    yield from filter(None, [make(result) for make in described])
    yield fit(result)
