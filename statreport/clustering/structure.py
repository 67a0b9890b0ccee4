"""Whether clusters are more than a division of shapeless data, which any method will also produce."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import isqrt
from typing import Literal, TypeAlias

import numpy as np

from statreport.clustering import counting
from statreport.clustering.grades import AGREEMENT, SEPARATION, graded
from statreport.clustering.objects import Objects
from statreport.clustering.space import unit_ranges
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.frozen import frozen
from statreport.numerics import shapeless
from statreport.numerics.distances import coded_columns, distance_matrix, unit_rows
from statreport.numerics.kmeans import Rows
from statreport.numerics.linkage import join_matrix
from statreport.numerics.partitions import adjusted_rand, principal_coordinates, silhouettes, within_share
from statreport.numerics.sampling import sampled_rows

Structure: TypeAlias = Literal["clear", "weak", "none"]

TESTED_UP_TO = 200  # objects; of more, a sample is tested
# Leads over the references, in standard deviations of their results.
WEAK_LEAD, CLEAR_LEAD = 2.5, 3.0
# Uniform data happen to suit one of the many larger counts quite often, but seldom two clusters.
TWO_OVER_UNIFORM = 2.0
_FEWEST_TABLES, _MOST_TABLES, _TABLE_CELLS = 20, 60, 150_000
_SIMULATED_CELLS = 20_000  # a larger table is simulated on its principal axes
_MOST_AXES = 30
_PERFECT = 1e-4  # a share within clusters that is as good as none
_LEAST_SPREAD = 0.002  # of the simulated results' logarithms, which can all be equal
# A tail is so many times as loose as the largest cluster, and has a lower silhouette than a cohesive one.
_FEWEST_MEMBERS, _LOOSER, _COHESIVE = 4, 1.25, 0.15
_CHANCE_COHESION = 2.5  # a silhouette times the number of members


@frozen
class Comparison:
    """The share of the sum of squares that is left within clusters, in the data and in tables without clusters."""

    own: float
    simulated: Floats
    by_ward: bool = False  # the judged clusters are tighter than Ward's, whose share stands in for theirs

    @property
    def lead(self) -> float:
        logs = np.log(self.simulated.clip(_PERFECT))
        return float((logs.mean() - np.log(max(self.own, _PERFECT))) / max(logs.std(ddof=1), _LEAST_SPREAD))


def judged(count: int, normal: Comparison, uniform: Callable[[], Comparison]) -> Structure:
    """The uniform tables are simulated only where they can change the verdict."""
    if normal.lead >= CLEAR_LEAD and uniform().lead >= (TWO_OVER_UNIFORM if count == 2 else CLEAR_LEAD):
        return "clear"
    return "weak" if normal.lead >= WEAK_LEAD else "none"


@frozen
class _Reference:
    squares: Floats  # of the distances in the data
    shares: Floats  # within Ward's clusters, by table and by their number; the first table is the data

    @classmethod
    def of(cls, squares: Floats) -> "_Reference":
        return cls(squares[0].clip(0).astype(float), shapeless.ward_shares(squares))

    def compared(self, labels: Integers) -> Comparison:
        shares = self.shares[:, min(len(np.unique(labels)), self.shares.shape[1]) - 1]
        # The tables are divided by Ward's method, so k-means gets no credit for being the better optimizer.
        own = within_share(self.squares, labels)
        return Comparison(max(own, shares[0]), shares[1:], bool(own < shares[0] - 1e-4))


@dataclass(frozen=True, eq=False)
class Chance:
    """What clustering makes of normal and of uniform data that resemble the objects. Labels are of its `rows`."""

    objects: Objects
    judged: Integers  # the objects to choose from
    seed: int
    mapped: Dataset | None = None  # the data with categories, if the objects' coordinates are of their mca or famd

    @cached_property
    def rows(self) -> Integers:
        """Which of the `judged` objects are tested."""
        return sampled_rows(len(self.judged), TESTED_UP_TO, self.seed)

    @property
    def tables(self) -> int:
        """Larger tables vary less and cost more."""
        return int(np.clip(_TABLE_CELLS // len(self.rows) ** 2, _FEWEST_TABLES, _MOST_TABLES))

    @cached_property
    def _squares(self) -> Floats:
        distances = self.objects.distances(self.judged[self.rows])
        return distances if self.objects.squared else distances**2

    @cached_property
    def _scores(self) -> Floats:
        scores = principal_coordinates(self._squares, _MOST_AXES)
        lengths = np.linalg.norm(scores, axis=0)
        return scores[:, lengths > 1e-3 * lengths[0]]

    def can_judge(self, labels: Integers) -> bool:
        return 1 < len(np.unique(labels)) < len(labels) and bool(self._squares.any())

    @property
    def _lacks_variables(self) -> bool:
        """Whether the tables are simulated on principal axes, which don't have the variables' long tails."""
        source = self.objects.source
        return not isinstance(source, Rows) or len(self.rows) * source.matrix.shape[1] > _SIMULATED_CELLS

    def is_core_and_tail(self, labels: Integers) -> bool:
        """Skewed data fall into a dense core and looser clusters, which hardly hold together."""
        if not self._lacks_variables:
            return False
        found, sizes = silhouettes(np.sqrt(self._squares), labels), np.bincount(labels)
        sizable = np.flatnonzero(sizes >= min(_FEWEST_MEMBERS, len(labels) / 10))
        if len(sizable) < 2:
            return bool(len(sizable))
        sizes = sizes[sizable]
        spreads, widths = (np.bincount(labels, each)[sizable] / sizes for each in (found.within, found.widths))
        # Beside a core that holds most objects, a few far ones form a clump by chance, and the fewer the more easily.
        cohesive = np.maximum(_COHESIVE, _CHANCE_COHESION / sizes) if 2 * sizes.max() > len(labels) else _COHESIVE
        return bool(((spreads > _LOOSER * spreads[sizes.argmax()]) & (widths < cohesive)).sum() == len(sizes) - 1)

    @cached_property
    def normal(self) -> _Reference:
        random, source, metric = np.random.default_rng(self.seed), self.objects.source, self.objects.metric
        if self.mapped and isinstance(source, Rows):  # categories make lumps in any map, so the tables are mapped too
            rows, numbers = self.judged[self.rows], self.mapped.p
            table = unit_ranges(self.mapped).take(rows)
            tables = shapeless.normal_tables(table, self.tables, random, range(numbers, table.shape[1]))
            points = [shapeless.mixed_dimensions(one, numbers, source.matrix.shape[1]) for one in tables]
            return _Reference.of(shapeless.squared_distances(_after(source.take(rows), np.array(points))))
        if not isinstance(source, Rows) or self._lacks_variables:
            tables = _after(self._scores, shapeless.normal_scores(self._scores, self.tables, random))
            return _Reference.of(shapeless.squared_distances(tables))
        table = source.take(self.judged[self.rows])
        if metric.name in ("disagreement", "braycurtis", "gower"):
            coded = np.flatnonzero(coded_columns(table) | (metric.name != "gower"))
            tables = _after(table, shapeless.normal_tables(table, self.tables, random, coded.tolist()))
            return _Reference.of(np.array([distance_matrix(one, metric) ** 2 for one in tables]))
        tables = _after(table, shapeless.normal_tables(table, self.tables, random))
        if metric.name == "correlation":
            with np.errstate(invalid="ignore"):  # a simulated case may have equal values throughout
                tables = np.nan_to_num(unit_rows(tables.reshape(-1, table.shape[1]))).reshape(tables.shape)
        return _Reference.of(shapeless.squared_distances(tables))

    @cached_property
    def uniform(self) -> _Reference:
        tables = shapeless.uniform_tables(self._scores, self.tables, np.random.default_rng(self.seed))
        return _Reference.of(shapeless.squared_distances(_after(self._scores, tables)))

    @cached_property
    def has_steps(self) -> bool:
        """Whether categories, ratings or equal objects leave gaps that aren't clusters."""
        source = self.objects.source
        if self.mapped or self.objects.metric.name in ("disagreement", "gower"):
            return True
        if isinstance(source, Rows) and not self._lacks_variables:
            return any(map(shapeless.is_rating, source.take(self.judged[self.rows]).T))
        return bool(np.count_nonzero(self._squares == 0) > 2 * len(self.rows))

    def structure(self, labels: Integers) -> Structure:
        if not self.can_judge(labels) or self.is_core_and_tail(labels):
            return "none"
        return judged(len(np.unique(labels)), self.normal.compared(labels), lambda: self.uniform.compared(labels))

    def clear_count(self, labels: Integers) -> int | None:
        """The number of Ward's best clusters, if they are clear and aren't nearly the given ones."""
        distances = np.sqrt(self._squares)
        tree = join_matrix(distances, "ward")
        counts = range(2, min(counting.MOST_DEFAULT, tree.leaves - 1, tree.count_at(0.0)) + 1)
        cuts = {count: tree.cut(count) for count in counts}
        if not cuts:
            return None
        widths = {count: silhouettes(distances, cut).mean for count, cut in cuts.items()}
        best = counting.simplest_best(counting.eligible(cuts, widths, isqrt(len(distances))))
        is_other = graded(adjusted_rand(cuts[best], labels), AGREEMENT) != "close"
        is_even = not counting.is_lopsided(cuts[best], widths[best])
        return best if is_other and is_even and self.structure(cuts[best]) == "clear" else None


def _after(table: Floats, tables: Floats) -> Floats:
    """The data, and then the simulated tables."""
    return np.concatenate([table[None], tables])


def structure_by_silhouette(silhouette: float) -> Structure:
    separation = graded(silhouette, SEPARATION)
    return "clear" if separation in ("sharp", "good") else "weak" if separation == "weak" else "none"
