"""The tables that describe a set of clusters, however it was found."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.clustering.grades import STABILITY, graded
from statreport.clustering.judgement import JudgedDivision
from statreport.core.arrays import Floats, Integers
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, Text, _
from statreport.numerics import partitions
from statreport.numerics.kmeans import Rows
from statreport.numerics.moments import Scaling
from statreport.numerics.sampling import sampled_rows

LISTED_UP_TO = 150
SHAPELESS_POINTS = 200
BOOTSTRAP_SIZE = 300
DISSOLVED = 0.5
HIGH_MEAN, HIGH_ERRORS = 0.6, 2.0


@dataclass(frozen=True, eq=False, repr=False)
class Partition(JudgedDivision):
    @cached_property
    def titles(self) -> list[Text]:
        if self.second_pass is not None:  # primes tell them from the clusters of all objects
            return [_("Cluster {number}", number=primed) for primed in (f"{number}′" for number in self.numbers)]
        given = self.options.cluster_names
        return [
            _("Cluster {number} ({name})", number=number, name=given[number - 1])
            if number <= len(given)
            else _("Cluster {number}", number=number)
            for number in self.numbers
        ]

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

    @cached_property
    def membership(self) -> pd.DataFrame:
        return self._membership()

    def _membership(self, **own: Floats) -> pd.DataFrame:
        columns = {"cluster": self.labels + 1, **own}
        if not self.sampled and self.count > 1:
            columns |= {"silhouette": self.silhouettes.widths, "neighbour": self.silhouettes.neighbours + 1}
        frame = pd.DataFrame(columns, self.objects.names, copy=False)
        if self.rest is not None:
            frame["without_remote"] = pd.Series(self.rest.labels + 1, self.rest.objects.names, dtype="Int64")
        return frame

    # Their profiles, which only cases have.

    @cached_property
    def standardized_means(self) -> pd.DataFrame:
        if not self.has_means:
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
    def other_means(self) -> pd.DataFrame:
        """For each cluster, the means of the cases outside it. Clusters of remote cases are no standard for others."""
        weights = self.cluster_sizes[:, None] * (1 - np.eye(self.count))
        if self.count - len(self.remote_clusters) > 1:
            weights[self.remote_clusters] = 0
        means = self.means[self.keys]
        return means @ pd.DataFrame(weights / weights.sum(axis=0).clip(1), self.keys, self.keys)

    @cached_property
    def contrasts(self) -> pd.DataFrame:
        """How many standard deviations of the regular cases each cluster's mean lies from that of the others."""
        spreads = pd.Series(self.moments.deviations, self.dataset.variables)
        spreads[self.core.dataset.variables] = self.core.moments.deviations
        return (self.means[self.keys] - self.other_means).div(spreads, axis=0) * (self.count > 1)

    @cached_property
    def notable(self) -> pd.DataFrame:
        """The means that lie far from that of the other cases, also for their cluster's size."""
        errors = np.sqrt(1 / self.cluster_sizes + 1 / np.maximum(self.dataset.n - self.cluster_sizes, 1))
        return self.contrasts.abs() >= np.maximum(HIGH_MEAN, HIGH_ERRORS * errors)

    @cached_property
    def separation(self) -> "pd.Series[float]":
        """The share of each variable's variance that lies between the clusters."""
        between = self.standardized_means.to_numpy() ** 2 @ self.cluster_sizes
        return pd.Series(between / (self.dataset.n - 1), self.dataset.variables)

    @cached_property
    def cross_table(self) -> pd.DataFrame | None:
        if self._grouped is None or self.dataset.groups is None:
            return None
        groups = self.dataset.groups.cat.categories.astype(str)
        counts = pd.DataFrame(partitions.cross_counts(*self._grouped).T)
        counts = counts.reindex(index=range(len(groups)), columns=range(self.count), fill_value=0)
        return counts.set_axis(groups).set_axis(self.keys, axis=1)

    @property
    def rest_members(self) -> pd.DataFrame | None:
        """Where the remote objects distort the clusters, those of the others."""
        if not self.is_distorted:
            return None
        return self.core.sizes if self.core.members is None else self.core.members

    @property
    def rest_means(self) -> pd.DataFrame | None:
        return self.core.means if self.is_distorted and self.has_means else None

    # How good they are.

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
        return quality | ({} if self.adjusted_rand is None else {"adjusted_rand": self.adjusted_rand})

    @cached_property
    def fit(self) -> pd.DataFrame:
        raise NotImplementedError

    @cached_property
    def counts(self) -> pd.DataFrame:
        return self._criteria

    @cached_property
    def against_chance(self) -> pd.DataFrame | None:
        """Without the remote objects: the variance that clusters explain in the data and in shapeless data."""
        labels, chance = self.core.labels[self.core.judged], self.core.chance
        if self.objects.kind == "variables" or not chance.can_judge(labels):
            return None
        rows = {"data": (100 * (1 - chance.normal(labels).own), np.nan, np.nan)}
        for name, compared in ("normal", chance.normal(labels)), ("uniform", chance.uniform(labels)):
            rows[name] = 100 * (1 - compared.simulated.mean()), 100 * compared.simulated.std(ddof=1), compared.lead
        return pd.DataFrame(rows, ["explained", "sd", "lead"]).T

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
        # An object alone is found again whenever it is drawn, which shows nothing.
        return pd.DataFrame(columns).reindex(self.numbers[self.cluster_sizes > 1]).reindex(self.numbers)

    @property
    def stabilities(self) -> list[str]:
        """A word for each cluster. It is no part of `verdicts`, since it takes a hundred clusterings."""
        return [] if self.stability is None else [graded(overlap, STABILITY) for overlap in self.stability["jaccard"]]

    @property
    def notes(self) -> tuple[Message, ...]:
        notes = [*(self._dominance_notes() if self.of_cases else []), *self._component_notes()]
        if self.sampled:
            message = _(
                "Silhouettes and the other measures of the clusters' quality come from a random sample of {shown} of "
                "the {count} objects.",
                shown=len(self.judged),
                count=len(self.objects),
            )
            notes.append(message)
        return tuple(notes)
