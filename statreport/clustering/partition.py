"""The numbers that describe and judge a set of clusters, however it was found."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from statreport.clustering.objects import Objects
from statreport.clustering.space import ClusteringSpace
from statreport.core.arrays import Floats, Integers
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import Message, Text, _
from statreport.core.table import component_keys
from statreport.numerics import partitions
from statreport.numerics.kmeans import Rows
from statreport.numerics.moments import Scaling
from statreport.numerics.sampling import sampled_rows

MOST_DEFAULT = 10
MOST_CLUSTERS = 1000
JUDGED_UP_TO = 2000  # objects; of more, a sample is judged
LISTED_UP_TO = 100
SHAPELESS_POINTS = 200
BOOTSTRAP_SIZE = 300
DISSOLVED = 0.5
HIGH_MEAN, HIGH_ERRORS = 0.5, 1.5


@dataclass(frozen=True, eq=False, repr=False)
class Partition(ClusteringSpace):
    # What each method supplies.

    @cached_property
    def objects(self) -> Objects:
        raise NotImplementedError

    @cached_property
    def labels(self) -> Integers:
        """Each object's cluster, from 0, the largest first."""
        raise NotImplementedError

    @cached_property
    def distinct(self) -> int:
        """The most clusters that the objects allow."""
        raise NotImplementedError

    @cached_property
    def membership(self) -> pd.DataFrame:
        return self._membership()

    @property
    def method(self) -> Text:
        raise NotImplementedError

    def judged_labels(self, count: int) -> Integers:
        """The clusters of the `judged` objects if there were so many."""
        raise NotImplementedError

    def reclustered(self, rows: Integers) -> Integers:
        """The same method and count on some of the `judged` objects alone."""
        raise NotImplementedError

    # The clusters.

    @property
    def of_cases(self) -> bool:
        return self.objects.kind == "cases"

    def checked(self) -> Self:
        """Finds the clusters now, so that a refusal doesn't wait until a table is printed."""
        _clusters = self.labels
        return self

    @cached_property
    def cluster_sizes(self) -> Integers:
        return np.bincount(self.labels)

    @property
    def count(self) -> int:
        return len(self.cluster_sizes)

    @property
    def numbers(self) -> pd.RangeIndex:
        return pd.RangeIndex(1, self.count + 1)

    @property
    def keys(self) -> list[str]:
        return component_keys(self.count, "C")

    @cached_property
    def titles(self) -> list[Text]:
        given = self.options.cluster_names
        return [
            _("Cluster {number} ({name})", number=number, name=given[number - 1])
            if number <= len(given)
            else _("Cluster {number}", number=number)
            for number in self.numbers
        ]

    def require_count(self, count: int, option: str) -> None:
        if count > MOST_CLUSTERS:
            message = _(
                "That gives {count} clusters, and at most {limit} can be described.", count=count, limit=MOST_CLUSTERS
            )
            raise StatreportError(message, option)
        if len(self.options.cluster_names) > count:
            message = _(
                "There are more names ({names}) than clusters ({count}). Give fewer names, or raise {--clusters}.",
                names=len(self.options.cluster_names),
                count=count,
            )
            raise StatreportError(message, "cluster_names")

    def centrality(self) -> tuple[Integers, Floats]:
        """Some objects, and for each a number that is lowest for its cluster's most typical member."""
        return self.judged, self.silhouettes.within

    @cached_property
    def typical(self) -> list[Integers]:
        """Each cluster's three most typical members."""
        rows, remoteness = self.centrality()
        labels, found = self.labels[rows], []
        for cluster in range(self.count):
            members = np.flatnonzero(labels == cluster)
            best = rows[members[np.argsort(remoteness[members], kind="stable")[:3]]]
            found.append(best if len(best) else np.flatnonzero(self.labels == cluster)[:3])
        return found

    @cached_property
    def sizes(self) -> pd.DataFrame:
        widths = pd.Series(self.silhouettes.widths).groupby(self.labels[self.judged] + 1).mean()
        columns = {
            "size": self.cluster_sizes,
            "percent": 100 * self.cluster_sizes / len(self.labels),
            "silhouette": widths.reindex(self.numbers).to_numpy(),
            "typical": [", ".join(self.objects.named(rows)) for rows in self.typical],
        }
        return pd.DataFrame(columns, self.numbers)

    @cached_property
    def members(self) -> pd.DataFrame | None:
        """The clusters with their members' names, where those are few enough to read."""
        if len(self.objects) > LISTED_UP_TO:
            return None
        names = [", ".join(self.objects.named(np.flatnonzero(self.labels == cluster))) for cluster in range(self.count)]
        return self.sizes[["size", "silhouette"]].assign(members=names)

    def _membership(self, **own: Floats) -> pd.DataFrame:
        columns = {"cluster": self.labels + 1, **own}
        if not self.sampled and self.count > 1:
            columns |= {"silhouette": self.silhouettes.widths, "neighbour": self.silhouettes.neighbours + 1}
        return pd.DataFrame(columns, self.objects.names, copy=False)

    # Their profiles, which only cases have.

    @cached_property
    def standardized_means(self) -> pd.DataFrame:
        if not self.of_cases:
            raise NotComputableError(_("Only clusters of cases have means."))
        means = Rows(self.dataset.matrix, Scaling.standardizing(self.moments)).means(self.labels)
        return pd.DataFrame(means.T, self.dataset.variables, self.keys)

    @cached_property
    def means(self) -> pd.DataFrame:
        means = self.standardized_means.mul(self.moments.deviations, axis=0).add(self.moments.mean, axis=0)
        # What is left of a mean of zero after scaling there and back.
        means = means.mask(means.abs().lt(1e-13 * self.moments.deviations, axis=0), 0.0)
        return pd.concat([means, pd.Series(self.moments.mean, means.index, name="all")], axis=1)

    @cached_property
    def notable(self) -> pd.DataFrame:
        """The means that lie far from the overall mean, also for their cluster's size."""
        return self.standardized_means.abs() >= np.maximum(HIGH_MEAN, HIGH_ERRORS / np.sqrt(self.cluster_sizes))

    @cached_property
    def separation(self) -> "pd.Series[float]":
        """The share of each variable's variance that lies between the clusters."""
        between = self.standardized_means.to_numpy() ** 2 @ self.cluster_sizes
        return pd.Series(between / (self.dataset.n - 1), self.dataset.variables)

    @cached_property
    def _grouped(self) -> tuple[Integers, Integers] | None:
        """The clusters and the groups of the cases that have a group."""
        if self.dataset.groups is None or not self.of_cases:
            return None
        codes = np.asarray(self.dataset.groups.cat.codes, dtype=np.intp)
        return (self.labels[codes >= 0], codes[codes >= 0]) if (codes >= 0).any() else None

    @cached_property
    def cross_table(self) -> pd.DataFrame | None:
        if self._grouped is None or self.dataset.groups is None:
            return None
        groups = self.dataset.groups.cat.categories.astype(str)
        counts = pd.DataFrame(partitions.cross_counts(*self._grouped).T)
        counts = counts.reindex(index=range(len(groups)), columns=range(self.count), fill_value=0)
        return counts.set_axis(groups).set_axis(self.keys, axis=1)

    # How good they are.

    @cached_property
    def judged(self) -> Integers:
        return sampled_rows(len(self.objects), JUDGED_UP_TO, self.options.seed)

    @property
    def sampled(self) -> bool:
        return len(self.objects) > JUDGED_UP_TO

    @cached_property
    def judged_distances(self) -> Floats:
        return self.objects.distances(self.judged)

    @cached_property
    def judged_squares(self) -> Floats:
        return self.judged_distances if self.objects.squared else self.judged_distances**2

    @cached_property
    def silhouettes(self) -> partitions.Silhouettes:
        return partitions.silhouettes(self.judged_distances, self.labels[self.judged])

    @property
    def candidates(self) -> range:
        return range(2, min(MOST_DEFAULT, len(self.objects) - 1, self.distinct) + 1)

    @cached_property
    def _criteria(self) -> pd.DataFrame:
        cuts = [self.judged_labels(count) for count in self.candidates]
        columns = {
            "silhouette": [partitions.silhouettes(self.judged_distances, cut).mean for cut in cuts],
            "calinski_harabasz": [partitions.calinski_harabasz(self.judged_squares, cut) for cut in cuts],
        }
        return pd.DataFrame(columns, self.candidates)

    @property
    def best_count(self) -> int:
        return self.candidates[int(self._criteria["silhouette"].fillna(-1).round(12).argmax())]

    @property
    def count_is_chosen(self) -> bool:
        """Whether the silhouette chose the number of clusters, and not the user."""
        return self.options.clusters is None

    def _shapeless(self) -> float:
        rows = sampled_rows(len(self.judged), SHAPELESS_POINTS, self.options.seed)
        squares = self.judged_squares[np.ix_(rows, rows)]
        if self.objects.kind == "variables" or not 1 < self.count < len(rows) or not squares.any():
            return np.nan
        counts = self.candidates if self.count_is_chosen else [self.count]
        clouds = 8 if len(rows) <= 60 else 3  # larger clouds vary less
        return partitions.shapeless_silhouette(squares, counts, clouds, self.options.seed, self.objects.squared)

    def _quality(self) -> dict[str, float]:
        quality = {
            "silhouette": self.silhouettes.mean,
            "shapeless_silhouette": self._shapeless(),
            "calinski_harabasz": partitions.calinski_harabasz(self.judged_squares, self.labels[self.judged]),
        }
        return quality | ({"adjusted_rand": partitions.adjusted_rand(*self._grouped)} if self._grouped else {})

    @cached_property
    def fit(self) -> pd.DataFrame:
        raise NotImplementedError

    @cached_property
    def counts(self) -> pd.DataFrame:
        return self._criteria

    @property
    def bootstrap_samples(self) -> int:
        return 100 if len(self.objects) <= 100 else 50

    @cached_property
    def stability(self) -> pd.DataFrame | None:
        if self.count < 2 or self.objects.kind == "variables":
            return None
        size = min(len(self.judged), BOOTSTRAP_SIZE)
        if 2 * self.count > size:
            raise NotComputableError(_("There are too few objects to test so many clusters by resampling."))
        overlaps = partitions.bootstrap_overlaps(
            self.labels[self.judged], self.reclustered, self.bootstrap_samples, size, self.options.seed
        )
        found = pd.DataFrame(overlaps).rename(columns=lambda cluster: cluster + 1)
        columns = {"jaccard": found.mean(), "dissolved": 100 * (found <= DISSOLVED).sum() / found.count()}
        return pd.DataFrame(columns).reindex(self.numbers)

    @property
    def notes(self) -> tuple[Message, ...]:
        weighed = self.of_cases and self.objects.metric.name != "disagreement"
        notes = [*(self._dominance_notes() if weighed else []), *self._component_notes()]
        if self.sampled:
            message = _(
                "Silhouettes and the other measures of the clusters' quality come from a random sample of {shown} of "
                "the {count} objects.",
                shown=JUDGED_UP_TO,
                count=len(self.objects),
            )
            notes.append(message)
        return tuple(notes)
