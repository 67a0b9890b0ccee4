"""The default number of clusters, the remote objects, and the verdicts."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isqrt
from typing import Self

import numpy as np

from statreport.clustering import counting, remote
from statreport.clustering.division import Division
from statreport.clustering.grades import AGREEMENT, SEPARATION, graded
from statreport.clustering.structure import Chance, Structure, structure_by_silhouette
from statreport.core.arrays import Integers
from statreport.core.errors import StatreportError
from statreport.numerics import partitions

ISOLATING_NEIGHBOURS = 10


@dataclass(frozen=True, eq=False, repr=False)
class JudgedDivision(Division):
    # Set only in `rest`, the second pass without the remote objects: the counts to choose from, or empty for any.
    second_pass: range | None = field(default=None, kw_only=True)

    # The number of clusters.

    @cached_property
    def eligible(self) -> dict[int, float]:
        """The counts that may be chosen, with their silhouettes."""
        widths = dict(zip(self.candidates, self._criteria["silhouette"].fillna(-1), strict=True))
        if self.second_pass:
            return {count: widths.get(count, -1) for count in self.second_pass}
        # Variables come in pairs and in scales of three items, so they may have more clusters than cases may.
        most = len(self.objects) // 2 if self.objects.kind == "variables" else isqrt(len(self.objects))
        return counting.eligible({count: self.judged_labels(count) for count in widths}, widths, most)

    @property
    def favoured_count(self) -> int:
        return counting.simplest_best(self.eligible)

    @cached_property
    def default_count(self) -> int:
        if self.second_pass:
            return min(self.favoured_count, self.distinct)
        if self.rest is not None:
            return self._count_nearest_to(self.rest)
        favoured = self.favoured_count
        if favoured <= counting.MOST_UNLESS_CLEAR or self.structure_of(self.judged_labels(favoured)) == "clear":
            return favoured
        few = {count: width for count, width in self.eligible.items() if count <= counting.MOST_UNLESS_CLEAR}
        return counting.simplest_best(few) if few else self.candidates[0]

    @property
    def highest_count(self) -> int:
        """The one with the highest silhouette, eligible or not."""
        return self.candidates[int(self._criteria["silhouette"].fillna(-1).round(12).argmax())]

    @property
    def count_basis(self) -> str:
        """Why there are so many clusters, and not as many as have the highest silhouette."""
        if not self.count_is_chosen:
            return "given"
        widths, highest = self._criteria["silhouette"], self.highest_count
        if len(widths) == 1 or self.count == highest:
            return "only" if len(widths) == 1 else "best"
        if self.rest is not None:
            return "remote"
        if self.count < highest and widths[self.count] >= widths[highest] - counting.AS_GOOD:
            return "simplest"
        return "balanced" if counting.is_lopsided(self.judged_labels(highest), widths[highest]) else "modest"

    def _count_nearest_to(self, rest: Self) -> int:
        """The count that best keeps the clusters of the regular objects, and sets the remote ones apart."""
        wanted = np.full(len(self.objects), rest.count)
        wanted[self.regular] = rest.labels
        most = rest.count + len(self.remote) if rest.structure != "none" else 2
        most = most if rest.structure == "clear" else min(most, counting.MOST_UNLESS_CLEAR + 1)
        counts = [count for count in self.candidates if count <= most]
        return max(counts, key=lambda count: partitions.adjusted_rand(self.judged_labels(count), wanted[self.judged]))

    # Remote objects.

    @cached_property
    def _far(self) -> Integers:
        objects, seed = self.objects, self.options.seed
        # Two distances are bounded and need no scaling, so no case can wreck them.
        exempt = objects.kind == "variables" or objects.metric.name in ("disagreement", "braycurtis")
        if exempt or not self.dataset.p or self.options.clusters == 1 or self.second_pass is not None:
            return np.arange(0)
        if not self.of_cases:
            return remote.remote_objects(objects, seed)
        is_raw = self.options.scale == "raw"
        return remote.remote_cases(self.points if is_raw else self.standardized_rows, not is_raw, seed)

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
        """The clusters that are judged."""
        return self if self.rest is None else self.rest

    @property
    def described(self) -> Self:
        """The clusters that the text describes."""
        return self.core if self.describes_rest else self

    @property
    def describes_rest(self) -> bool:
        """Clusters that the user asked for give way only if the remote objects took some that the others need."""
        if not self.is_distorted or not self.is_interpreted:
            return False
        return self.count_is_chosen or self.count - len(self.remote_clusters) < self.core.count

    @cached_property
    def is_distorted(self) -> bool:
        """Whether the other objects are divided differently once the remote ones are gone."""
        if self.rest is None:
            return False
        return graded(partitions.adjusted_rand(self.labels[self.regular], self.rest.labels), AGREEMENT) != "close"

    @cached_property
    def remote_clusters(self) -> Integers:
        """Those that hold nothing but remote objects."""
        return np.flatnonzero(np.bincount(self.labels[self.remote], minlength=self.count) == self.cluster_sizes)

    # The verdicts.

    @cached_property
    def chance(self) -> Chance:
        mapped = self.dataset if self.options.uses_components and self.dataset.factors else None
        return Chance(self.objects, self.judged, self.options.seed, mapped)

    @property
    def tested(self) -> Integers:
        """The clusters of the objects that are compared with chance."""
        return self.labels[self.judged[self.chance.rows]]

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
        return "none" if counting.is_lopsided(labels, silhouette) else self.chance.structure(labels[self.chance.rows])

    @cached_property
    def structure(self) -> Structure:
        return self.structure_of(self.labels[self.judged]) if self.rest is None else self.rest.structure

    @property
    def is_lopsided(self) -> bool:
        return self.structure == "none" and counting.is_lopsided(self.labels, self.silhouettes.mean)

    @cached_property
    def clearer_count(self) -> int | None:
        """Where the user's count or linkage misses clear clusters that Ward's method finds, their number."""
        beyond_ward = self.objects.metric.name in ("disagreement", "gower", "braycurtis")
        if self.structure == "clear" or self.objects.kind == "variables" or beyond_ward:
            return None
        return self.core.chance.clear_count(self.core.tested)

    @property
    def is_interpreted(self) -> bool:
        """A division of shapeless data is described only if the user asked for it."""
        return self.count > 1 and (self.structure != "none" or not self.count_is_chosen)

    @property
    def verdicts(self) -> dict[str, str]:
        verdicts = {
            "structure": self.structure,
            "separation": graded(self.core.silhouettes.mean, SEPARATION),
            "remote": "none" if self.rest is None else "distorting" if self.is_distorted else "harmless",
        }
        rand = self.described.adjusted_rand
        return verdicts | ({} if rand is None else {"groups": graded(rand, AGREEMENT)})
