"""Ward's exact tree of many points, with no distance matrix.

Two clusters that are each other's nearest are joined in Ward's tree whatever else happens, and a merge never brings
a cluster nearer to a third. So each round joins all such pairs, and seeks new neighbours only for those that lost one.
"""

from collections.abc import Iterator

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.core.language import _
from statreport.core.progress import advance
from statreport.numerics.distances import first_equal_rows
from statreport.numerics.tree import Tree

_SEEKERS_AT_ONCE = 64
_DIFFERENCES_AT_ONCE = 500_000


def ward_tree(points: Floats) -> Tree:
    count = len(points)
    owners = first_equal_rows(points)
    names, repeats = np.unique(owners, return_counts=True)
    copies = np.flatnonzero(owners != np.arange(count))
    merges = [(owners[copies], copies, np.zeros(len(copies)))]

    centres = points[names] - np.median(points[:: max(count // 1000, 1)], axis=0)
    unit = 2.0 ** np.frexp(np.abs(centres).max())[1]  # a power of two changes no digit, and keeps float32 in range
    centres = np.ascontiguousarray(centres / unit)
    sizes, reached = repeats.astype(float), np.zeros(len(names))
    nearest = np.full(len(names), -1)  # -1 marks a seeker, a cluster whose nearest is not known
    while len(names) > 1:
        seekers = np.flatnonzero(nearest < 0)
        nearest[seekers] = _Search(centres, sizes).nearest(seekers)
        each = np.arange(len(names))
        kept = np.flatnonzero((nearest[nearest] == each) & (each < nearest))
        if not len(kept):  # with ties, a may point at b, b at c and c at a: search afresh
            nearest[:] = -1
            continue
        absorbed = nearest[kept]
        # Rounding must not put a merge below those that made its parts.
        reached[kept] = np.max([_costs(centres, sizes, kept, absorbed), reached[kept], reached[absorbed]], axis=0)
        merges.append((names[kept], names[absorbed], reached[kept]))
        sizes[kept] += sizes[absorbed]
        centres[kept] += (centres[absorbed] - centres[kept]) * (sizes[absorbed] / sizes[kept])[:, None]

        left = np.ones(len(names), dtype=bool)
        left[absorbed] = False
        moved_to = np.cumsum(left) - 1
        moved_to[kept] = moved_to[absorbed] = -1
        nearest = moved_to[nearest[left]]
        names, centres, sizes, reached = names[left], centres[left], sizes[left], reached[left]
        advance(_("Joining clusters"), 1 - (len(names) / count) ** 2)
    advance(_("Joining clusters"), 1.0)
    first, second, costs = map(np.concatenate, zip(*merges, strict=True))
    order = np.argsort(costs, kind="stable")
    return Tree(first[order], second[order], unit * np.sqrt(2 * costs[order]))


def _costs(centres: Floats, sizes: Floats, first: Integers, second: Integers) -> Floats:
    """What joining each pair would add to the sum of squares, from plain differences."""
    costs = np.empty(len(first))
    for start in range(0, len(first), step := max(_DIFFERENCES_AT_ONCE // centres.shape[1], 1)):
        gaps = centres[first[start : start + step]] - centres[second[start : start + step]]
        costs[start : start + step] = np.einsum("ij,ij->i", gaps, gaps)
    return costs / (1 / sizes[first] + 1 / sizes[second])


class _Search:
    """Finds each seeker's nearest cluster by matrix products, which are quick but lose digits.

    Single precision settles most seekers. Where a rival is within rounding error of the best, plain differences decide.
    """

    def __init__(self, centres: Floats, sizes: Floats) -> None:
        self.centres, self.sizes = centres, sizes
        self.squares = np.einsum("ij,ij->i", centres, centres)

    def nearest(self, seekers: Integers) -> Integers:
        found = np.full(len(self.centres), -1)
        for rows, costs in self._products(seekers, np.float32):
            each, best = np.arange(len(rows)), costs.argmin(axis=1)
            reach = self._reach(rows, costs[each, best])
            costs[each, best] = np.inf
            found[rows] = np.where(costs.min(axis=1) > reach, best, -1)
        for rows, costs in self._products(seekers[found[seekers] < 0], np.float64):
            close = np.flatnonzero(costs <= self._reach(rows, costs.min(axis=1))[:, None])
            seeker, rival = np.divmod(close, costs.shape[1])
            # The sort is stable, so of equal rivals the first wins.
            ranked = np.lexsort((_costs(self.centres, self.sizes, rows[seeker], rival), seeker))
            found[rows] = rival[ranked[np.searchsorted(seeker, np.arange(len(rows)))]]
        return found[seekers]

    def _reach(self, rows: Integers, best: Floats) -> Floats:
        """The computed cost up to which a rival might truly be the nearest."""
        precision = np.finfo(best.dtype)
        size = 3 * self.sizes[rows] * self.squares[rows] + 2 * np.abs(best)
        reach: Floats = best + 2 * (self.centres.shape[1] + 8) * (precision.eps * size + precision.tiny / precision.eps)
        return reach

    def _products(self, seekers: Integers, precision: type[np.floating]) -> Iterator[tuple[Integers, Floats]]:
        """What it would cost to join each cluster, for a few seekers at a time."""
        if not len(seekers):
            return
        # One product gives the squared distances: (-2a, 1, |a|²) · (b, |b|², 1) = |a - b|².
        others = np.vstack([self.centres.T, self.squares, np.ones(len(self.centres))]).astype(precision)
        inverses = (1 / self.sizes).astype(precision)
        for size in np.unique(self.sizes[seekers]):
            alike, divisors = seekers[self.sizes[seekers] == size], inverses + precision(1 / size)
            for start in range(0, len(alike), _SEEKERS_AT_ONCE):
                rows = alike[start : start + _SEEKERS_AT_ONCE]
                own = np.column_stack([-2 * self.centres[rows], np.ones(len(rows)), self.squares[rows]])
                costs = own.astype(precision) @ others
                costs /= divisors
                costs[np.arange(len(rows)), rows] = np.inf
                yield rows, costs
