"""The numbers that describe and judge a set of clusters, however it was found."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from statreport.clustering import counting, remote
from statreport.clustering.grades import AGREEMENT, SEPARATION, STABILITY, graded
from statreport.clustering.objects import Objects
from statreport.clustering.space import ClusteringSpace
from statreport.clustering.structure import Chance, Structure, structure_by_silhouette
from statreport.core.arrays import Floats, Integers
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import Message, Text, _
from statreport.core.table import component_keys
from statreport.numerics import partitions
from statreport.numerics.kmeans import Rows
from statreport.numerics.moments import Scaling
from statreport.numerics.sampling import sampled_rows

MOST_CLUSTERS = 1000
JUDGED_UP_TO = 2000  # objects; of more, a sample is judged
LISTED_UP_TO = 100
SHAPELESS_POINTS = 200
BOOTSTRAP_SIZE = 300
DISSOLVED = 0.5
HIGH_MEAN, HIGH_ERRORS = 0.6, 1.5
ISOLATING_NEIGHBOURS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Partition(ClusteringSpace):
    # Given only when the objects are clustered again without the remote ones: the counts to choose from, if any.
    second_pass: range | None = field(default=None, kw_only=True)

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
        frame = pd.DataFrame(columns, self.objects.names, copy=False)
        if self.rest is not None:
            frame["without_remote"] = pd.Series(self.rest.labels + 1, self.rest.objects.names, dtype="Int64")
        return frame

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
    def contrasts(self) -> pd.DataFrame:
        """How many standard deviations each cluster's mean lies from that of all other cases."""
        return self.standardized_means * self.dataset.n / np.maximum(self.dataset.n - self.cluster_sizes, 1)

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
        return range(2, min(counting.MOST_DEFAULT, len(self.objects) - 1, self.distinct) + 1)

    @cached_property
    def _criteria(self) -> pd.DataFrame:
        cuts = [self.judged_labels(count) for count in self.candidates]
        columns = {
            "silhouette": [partitions.silhouettes(self.judged_distances, cut).mean for cut in cuts],
            "calinski_harabasz": [partitions.calinski_harabasz(self.judged_squares, cut) for cut in cuts],
        }
        return pd.DataFrame(columns, self.candidates)

    @cached_property
    def eligible(self) -> dict[int, float]:
        """The counts that may be chosen, with their silhouettes."""
        widths = dict(zip(self.candidates, self._criteria["silhouette"].fillna(-1), strict=True))
        counts = [count for count in self.second_pass or () if count in widths]
        # A scale of three items is a usual cluster of variables.
        objects = len(self.objects) ** 2 // 4 if self.objects.kind == "variables" else len(self.objects)
        counts = counts or counting.affordable(widths, objects)
        even = [count for count in counts if not counting.is_lopsided(self.judged_labels(count), widths[count])]
        return {count: widths[count] for count in even or counts}

    @property
    def favoured_count(self) -> int:
        return counting.simplest_best(self.eligible)

    @cached_property
    def default_count(self) -> int:
        if self.second_pass:
            return self.favoured_count if self.second_pass[0] in self.candidates else self.second_pass[0]
        if self.rest is not None:
            return self._count_nearest_to(self.rest)
        favoured = self.favoured_count
        if favoured <= counting.MOST_UNLESS_CLEAR or self.structure_of(self.judged_labels(favoured)) == "clear":
            return favoured
        few = {count: width for count, width in self.eligible.items() if count <= counting.MOST_UNLESS_CLEAR}
        return counting.simplest_best(few) if few else self.candidates[0]

    def _count_nearest_to(self, rest: Self) -> int:
        """The count that best keeps the clusters of the regular objects, and sets the remote ones apart."""
        wanted = np.full(len(self.objects), rest.count)
        wanted[self.regular] = rest.labels
        most = rest.count + len(self.remote) if rest.structure != "none" else 2
        most = most if rest.structure == "clear" else min(most, counting.MOST_UNLESS_CLEAR + 1)
        counts = [count for count in self.candidates if count <= most]
        return max(counts, key=lambda count: partitions.adjusted_rand(self.judged_labels(count), wanted[self.judged]))

    @property
    def count_is_chosen(self) -> bool:
        """Whether the silhouette chose the number of clusters, and not the user."""
        return self.options.clusters is None

    # Remote objects.

    @cached_property
    def _far(self) -> Integers:
        objects, seed = self.objects, self.options.seed
        exempt = objects.kind == "variables" or objects.metric.name == "disagreement" or self.options.clusters == 1
        if exempt or self.second_pass is not None:
            return np.arange(0)
        if not self.of_cases:
            return remote.remote_objects(objects, seed)
        if self.options.cluster_on == "raw":
            return remote.remote_cases(self.points, False, seed)
        return remote.remote_cases(Rows(self.dataset.matrix, Scaling.standardizing(self.moments)), True, seed)

    @property
    def remote(self) -> Integers:
        return self._far if self.rest is not None else self._far[:0]

    @cached_property
    def regular(self) -> Integers:
        return np.delete(np.arange(len(self.objects)), self._far)

    @cached_property
    def rest(self) -> Self | None:
        """The same analysis without the remote objects, scaled afresh; None if there are none."""
        if not len(self._far):
            return None
        counts = range(0)
        if not self.count_is_chosen:
            # Of the clusters asked for, some may have been meant for the remote objects.
            counts = range(max(len(np.unique(self.labels[self.regular])), 2), self.count + 1)
        unasked = {"clusters": None, "height": None, "cluster_names": ()}
        options = self.options.model_copy(update={k: v for k, v in unasked.items() if hasattr(self.options, k)})
        dataset = remote.without_remote(self.dataset, self.regular)
        try:
            return replace(self, dataset=dataset, options=options, second_pass=counts).checked() if dataset.p else None
        except StatreportError:  # the others are too much alike to be clustered, so nothing is remote from them
            return None

    @property
    def core(self) -> Self:
        """The clusters that are judged and described."""
        return self if self.rest is None else self.rest

    @cached_property
    def remote_changes_clusters(self) -> bool:
        """False where the remote objects have clusters of their own, and the other clusters are those of the rest."""
        if self.rest is None:
            return False
        apart = self.labels[self.remote].min() >= self.rest.count
        return not (apart and np.array_equal(self.labels[self.regular], self.rest.labels))

    # The judgements.

    @cached_property
    def chance(self) -> Chance:
        return Chance(self.objects, self.judged, self.options.seed)

    def are_isolated(self, labels: Integers) -> bool:
        """Empty space shows the clusters that a sum of squares misses: long, curved or very small ones."""
        isolated = partitions.are_isolated(self.judged_distances, labels, ISOLATING_NEIGHBOURS)
        return labels.min() < labels.max() and isolated and not self.chance.has_steps

    def structure_of(self, labels: Integers) -> Structure:
        """For some clusters of the `judged` objects."""
        silhouette = partitions.silhouettes(self.judged_distances, labels).mean
        if self.objects.kind == "variables":
            return structure_by_silhouette(silhouette)
        if self.are_isolated(labels):
            return "clear"
        return "none" if counting.is_lopsided(labels, silhouette) else self.chance.structure(labels)

    @cached_property
    def structure(self) -> Structure:
        return self.structure_of(self.labels[self.judged]) if self.rest is None else self.rest.structure

    @property
    def is_lopsided(self) -> bool:
        return self.structure == "none" and counting.is_lopsided(self.labels, self.silhouettes.mean)

    @cached_property
    def adjusted_rand(self) -> float | None:
        """With the groups."""
        return partitions.adjusted_rand(*self._grouped) if self._grouped else None

    @property
    def verdicts(self) -> dict[str, str]:
        core = self.core
        verdicts = {
            "structure": self.structure,
            "separation": graded(core.silhouettes.mean, SEPARATION),
            "remote": "none" if self.rest is None else "distorting" if self.remote_changes_clusters else "apart",
        }
        return verdicts | ({} if core.adjusted_rand is None else {"groups": graded(core.adjusted_rand, AGREEMENT)})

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
