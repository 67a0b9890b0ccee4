"""What the clusters of cases are like: their means, spreads and categories."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from statreport.clustering.judgement import JudgedDivision
from statreport.core.arrays import Floats
from statreport.core.errors import NotComputableError
from statreport.core.language import Text, _
from statreport.models.categories import counted, crossed

if TYPE_CHECKING:
    from statreport.clustering.supplement import Supplement
    from statreport.models.by_group import ByGroup

HIGH_MEAN, HIGH_ERRORS = 0.6, 2.0


@dataclass(frozen=True, eq=False, repr=False)
class Portrait(JudgedDivision):
    @cached_property
    def titles(self) -> list[Text]:
        if self.second_pass is not None:  # primes tell them from the clusters of all objects
            return [_("Cluster {number}", number=str(number) + "′") for number in self.numbers]
        given = self.options.cluster_names
        return [
            _("Cluster {number} ({name})", number=number, name=given[number - 1])
            if number <= len(given) and given[number - 1]
            else _("Cluster {number}", number=number)
            for number in self.numbers
        ]

    @cached_property
    def standardized_means(self) -> pd.DataFrame:
        if not self.has_means:
            raise NotComputableError(_("Only clusters of cases have means."))
        return pd.DataFrame(self.standardized_rows.means(self.labels).T, self.dataset.variables, self.keys)

    @cached_property
    def means(self) -> pd.DataFrame:
        deviations, overall = self.moments.deviations[:, None], self.moments.mean[:, None]
        means = self.standardized_means.to_numpy() * deviations + overall
        means[np.abs(means) < 1e-13 * deviations] = 0  # what is left of a mean of zero after scaling there and back
        return pd.DataFrame(np.hstack([means, overall]), self.dataset.variables, [*self.keys, "all"])

    @cached_property
    def other_means(self) -> Floats:
        """For each cluster, the means of the cases outside it. Clusters of remote cases are no standard for others."""
        weights = self.cluster_sizes[:, None] * (1 - np.eye(self.count))
        if self.count - len(self.remote_clusters) > 1:
            weights[self.remote_clusters] = 0
        return np.asarray(self.means.to_numpy()[:, :-1] @ (weights / weights.sum(axis=0).clip(1)))

    @cached_property
    def contrasts(self) -> Floats:
        """How many standard deviations of the regular cases each cluster's mean lies from that of the others."""
        spreads = self.moments.deviations.copy()
        spreads[self.dataset.variables.get_indexer(self.core.dataset.variables)] = self.core.moments.deviations
        return np.asarray((self.means.to_numpy()[:, :-1] - self.other_means) / spreads[:, None] * (self.count > 1))

    @cached_property
    def notable(self) -> pd.DataFrame:
        """The means that lie far from that of the other cases, also for their cluster's size."""
        return pd.DataFrame(np.abs(self.contrasts) >= self._notable_from, self.dataset.variables, self.keys)

    @property
    def _notable_from(self) -> Floats:
        errors = np.sqrt(1 / self.cluster_sizes + 1 / np.maximum(self.dataset.n - self.cluster_sizes, 1))
        return np.asarray(np.maximum(HIGH_MEAN, HIGH_ERRORS * errors))

    @cached_property
    def separation(self) -> "pd.Series[float]":
        """The share of each variable's variance that lies between the clusters."""
        between = self.standardized_means.to_numpy() ** 2 @ self.cluster_sizes
        return pd.Series(between / (self.dataset.n - 1), self.dataset.variables)

    @cached_property
    def cross_table(self) -> pd.DataFrame | None:
        if self.group_codes is None or self.dataset.groups is None:
            return None
        return crossed(self.group_codes, self.labels, self.dataset.groups.cat.categories.astype(str), self.keys)

    @cached_property
    def by_cluster(self) -> "ByGroup":
        from statreport.models.by_group import ByGroup

        both = pd.concat([self.dataset.values, self.dataset.block("supplementary").numbers], axis=1)
        return ByGroup(both, self.labels, self.keys, self.titles)

    @cached_property
    def sds(self) -> pd.DataFrame | None:
        """Of the supplementary variables too."""
        if not self.of_cases or not self.by_cluster.values.shape[1]:
            return None
        return self.by_cluster.frame(self.by_cluster.statistics["sd"])

    @cached_property
    def category_counts(self) -> pd.DataFrame | None:
        data = self.dataset
        names = [*data.factors, *data.block("supplementary").categories]
        if not names or not self.of_cases:
            return None
        return pd.concat({name: counted(data, name, self.labels, self.keys) for name in names})

    @cached_property
    def categories(self) -> pd.DataFrame | None:
        """The percentage of each cluster's members in each category, whether clustered on or supplementary."""
        if (counts := self.category_counts) is None:
            return None
        shares = 100 * counts.div(self.cluster_sizes, axis=1)
        return shares.assign(all=100 * counts.sum(axis=1) / self.dataset.n).set_axis(counts.index.map(" = ".join))

    @cached_property
    def category_excess(self) -> pd.DataFrame:
        """By how many percentage points a category is commoner in a cluster than outside it; 0 if not notably."""
        assert self.category_counts is not None
        counts, outside = self.category_counts, np.maximum(self.dataset.n - self.cluster_sizes, 1)
        totals = counts.to_numpy().sum(axis=1, keepdims=True)
        excess = counts.div(self.cluster_sizes, axis=1) - (totals - counts.to_numpy()) / outside
        shares = totals / self.dataset.n
        is_notable = (excess > 0) & (excess >= self._notable_from * np.sqrt(shares * (1 - shares)))
        return pd.DataFrame(100 * excess.where(is_notable & (counts > 1), 0))

    @cached_property
    def all_separation(self) -> "pd.Series[float]":
        """With the clustered categories, by Goodman and Kruskal's τ: the same share, of their indicators' variance."""
        shares = dict(self.separation.items()) if self.has_means else {}
        for name in self.dataset.factors:
            counts = counted(self.dataset, name, self.labels, self.keys).to_numpy()
            within, total = ((each - each**2 / each.sum(axis=0)).sum() for each in (counts, counts.sum(axis=1)))
            shares[name] = 1 - within / total if total else 0.0
        return pd.Series(shares)

    @cached_property
    def supplement(self) -> "Supplement | None":
        """For the clusters that the text describes."""
        if not self.options.supplementary or not self.of_cases or self.count < 2:
            return None
        from statreport.clustering.supplement import Supplement

        shown = self.described
        block = shown.dataset.block("supplementary")
        return Supplement(block, shown.labels, shown.keys, shown.category_counts, self.options.seed)

    @cached_property
    def supplementary_means(self) -> pd.DataFrame | None:
        if self.supplement is None or not (numbers := self.supplement.numbers).values.shape[1]:
            return None
        return numbers.frame(numbers.statistics["mean"]).assign(all=numbers.values.mean())

    @property
    def supplementary_tests(self) -> pd.DataFrame | None:
        return None if self.supplement is None else self.supplement.tests
