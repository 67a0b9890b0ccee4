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
# OpenBLAS does a product this small on one thread. Hundreds of larger ones would each wait for all its threads, which
# takes several times as long as the work whenever another program has a core.
_SMALL_PRODUCT, _NARROWEST_TILE = 250_000, 48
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
    nearest = np.full(len(names), -1)
    while len(names) > 1:
        seekers = np.flatnonzero(nearest < 0)
        nearest[seekers] = _Search(centres, sizes).nearest(seekers)
        each = np.arange(len(names))
        kept = np.flatnonzero((nearest[nearest] == each) & (each < nearest))
        if not len(kept):  # ties among neighbours found in different rounds can form a ring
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


def _tiled_product(left: Floats, right: Floats, out: Floats) -> Floats:
    width = _SMALL_PRODUCT // left.size // 16 * 16
    tiled = right.shape[1] // width * width if width >= _NARROWEST_TILE else 0
    if tiled:
        tiles, places = (part[:, :tiled].reshape(len(part), -1, width).swapaxes(0, 1) for part in (right, out))
        np.matmul(left, tiles, out=places)
    np.matmul(left, right[:, tiled:], out=out[:, tiled:])
    return out


class _Search:
    """Finds nearest clusters by matrix products, and trusts a product only beyond its rounding error."""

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
        """The costs from a few seekers at a time to all clusters. Each block overwrites the one before."""
        if not len(seekers):
            return
        count = len(self.centres)
        # (-2a, 1, |a|²) · (b, |b|², 1) = |a - b|². For seekers of one size, the weights go into the second factor too.
        others = np.empty((self.centres.shape[1] + 2, count), precision)
        others[:-2], others[-2], others[-1] = self.centres.T, self.squares, 1
        step = min(_SEEKERS_AT_ONCE, len(seekers))
        block = np.empty((step, count), precision)
        sizes, repeats = np.unique(self.sizes[seekers], return_counts=True)
        common = sizes[repeats > 2 * len(others)]
        batches = [(size, seekers[self.sizes[seekers] == size]) for size in common]
        inverses = (1 / self.sizes).astype(precision)
        for size, batch in [*batches, (None, seekers[~np.isin(self.sizes[seekers], common)])]:
            factor = others / (inverses + precision(1 / size)) if size else others
            for start in range(0, len(batch), step):
                rows = batch[start : start + step]
                own = np.column_stack([-2 * self.centres[rows], np.ones(len(rows)), self.squares[rows]])
                costs = _tiled_product(own.astype(precision), factor, block[: len(rows)])
                if not size:
                    for row, inverse in zip(costs, inverses[rows], strict=True):
                        row /= inverses + inverse
                costs[np.arange(len(rows)), rows] = np.inf
                yield rows, costs
