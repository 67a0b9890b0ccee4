"""The eight amalgamation rules, each by the route that suits the number of objects."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.numerics.distances import condensed_distances, distance_matrix
from statreport.numerics.metrics import EUCLIDEAN_LINKAGES, Linkage, Metric
from statreport.numerics.tree import Tree
from statreport.numerics.ward import ward_tree

SQUARE_UP_TO = 2000  # objects; up to here our own search breaks ties as R does, and spares the import of scipy.cluster
_WARD_BY_TABLE_UP_TO = 1000  # objects; small tables are often of whole numbers, whose ties should fall as in R
WIDE_BY_TABLE_UP_TO = 6000
_TIE = 1 + 1e-12


def _ward(first: Floats, second: Floats, between: float, a: float, b: float, sizes: Floats) -> Any:
    return ((a + sizes) * first + (b + sizes) * second - sizes * between) / (a + b + sizes)


# Lance and Williams: the distances to a merged cluster, from those to its parts, which have the sizes a and b.
_UPDATES: dict[str, Callable[..., Any]] = {
    "ward": _ward,
    "ward-d": _ward,
    "single": lambda first, second, _between, _a, _b, _sizes: np.minimum(first, second),
    "complete": lambda first, second, _between, _a, _b, _sizes: np.maximum(first, second),
    "average": lambda first, second, _between, a, b, _sizes: (a * first + b * second) / (a + b),
    "weighted": lambda first, second, _between, _a, _b, _sizes: (first + second) / 2,
    "centroid": lambda first, second, between, a, b, _sizes: (
        (a * first + b * second - a * b * between / (a + b)) / (a + b)
    ),
    "median": lambda first, second, between, _a, _b, _sizes: (first + second - between / 2) / 2,
}


def join_matrix(distances: Floats, linkage: Linkage, weights: Integers | None = None) -> Tree:
    """From a square matrix. `weights` makes each row stand for so many equal objects."""
    if len(distances) > SQUARE_UP_TO and weights is None:
        return _by_scipy(np.concatenate([row[after:] for after, row in enumerate(distances, 1)]), linkage)
    # The search reads a distance from either side of the diagonal, so the two must agree to the last bit.
    return _join_table(np.minimum(distances, distances.T, order="C"), linkage, weights)


def _join_table(table: Floats, linkage: Linkage, weights: Integers | None = None) -> Tree:
    """Overwrites the table."""
    if linkage in EUCLIDEAN_LINKAGES:
        table *= table
    sizes = np.ones(len(table)) if weights is None else weights.astype(float)
    if weights is not None and linkage in ("ward", "ward-d"):
        table *= 2 / np.add.outer(1 / sizes, 1 / sizes)
    tree = _nearest_first(table, sizes, _UPDATES[linkage])
    heights = np.sqrt(tree.heights.clip(0)) if linkage in EUCLIDEAN_LINKAGES else tree.heights
    # Single linkage reaches the same clusters at each height whichever tied pair it takes first.
    return replace(tree, heights=heights, tied=tree.tied and linkage != "single")


def needs_matrix(linkage: Linkage, metric: Metric) -> bool:
    """Whether many points can be joined only with all their distances in memory."""
    return not (linkage == "ward" or (linkage == "ward-d" and metric.name == "sqeuclidean"))


def join_points(points: Floats, metric: Metric, linkage: Linkage) -> Tree:
    # The search for neighbours measures most pairs several times, which costs more than a table when rows are long.
    long_rows = len(points) <= min(20 * points.shape[1], WIDE_BY_TABLE_UP_TO)
    if len(points) > _WARD_BY_TABLE_UP_TO and not long_rows and not needs_matrix(linkage, metric):
        tree = _marking_ties(ward_tree(points), linkage)
        return tree if linkage == "ward" else replace(tree, heights=tree.heights**2)
    if len(points) > SQUARE_UP_TO:
        return _by_scipy(condensed_distances(points, metric), linkage)
    return _join_table(distance_matrix(points, metric), linkage)


def _nearest_first(table: Floats, sizes: Floats, update: Callable[..., Any]) -> Tree:
    """Of equally near pairs the first in the table is joined, as in R's hclust. Overwrites its arguments."""
    np.fill_diagonal(table, np.inf)
    lowest = table.min(axis=1)  # each cluster's distance to its nearest
    merges, tied = [], False
    for _step in range(len(table) - 1):
        kept = int(lowest.argmin())
        absorbed = int(table[kept].argmin())
        first, second, height = table[kept], table[absorbed], lowest[kept]
        merges.append((kept, absorbed, height))
        nearer = np.minimum(first, second)
        tied = tied or bool(height > 0 and np.count_nonzero(nearer <= height * _TIE) > 2)
        merged = update(first, second, height, sizes[kept], sizes[absorbed], sizes)
        merged[kept] = merged[absorbed] = np.inf
        lost_nearest = np.flatnonzero((nearer == lowest) & (merged > lowest))
        table[kept] = table[:, kept] = merged
        table[absorbed] = table[:, absorbed] = np.inf
        np.minimum(lowest, merged, out=lowest)
        lowest[lost_nearest] = table[lost_nearest].min(axis=1)
        sizes[kept] += sizes[absorbed]
    kept_leaves, absorbed_leaves, heights = map(np.array, zip(*merges, strict=True))
    return Tree(kept_leaves, absorbed_leaves, heights, tied)


def _by_scipy(condensed: Floats, linkage: Any) -> Tree:
    from scipy.cluster import hierarchy

    if linkage == "ward-d":  # Ward's update of unsquared distances; scipy squares what it is given
        tree = _by_scipy(np.sqrt(condensed, out=condensed), "ward")
        return replace(tree, heights=tree.heights**2)
    return _marking_ties(Tree.of_scipy(np.asarray(hierarchy.linkage(condensed, linkage), np.float64)), linkage)


def _marking_ties(tree: Tree, linkage: Linkage) -> Tree:
    """scipy and `ward_tree` don't say whether equal distances left them a choice. Two merges at one height do."""
    heights = np.sort(tree.heights[tree.heights > 0])
    return replace(tree, tied=linkage != "single" and bool((heights[1:] <= heights[:-1] * _TIE).any()))
