"""How good a partition is, and how far two agree. Clusters are numbered from 0."""

from collections.abc import Callable

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.core.frozen import frozen
from statreport.core.language import _
from statreport.core.progress import track
from statreport.numerics.correspondence import cross_counts
from statreport.numerics.decomposition import leading_spectrum, symmetric_spectrum

_WHOLE_SPECTRUM_UP_TO = 600
_ROWS_AT_ONCE = 100
_BY_PRODUCT_UP_TO = 40  # clusters; a product's work grows with their number


def first_members(labels: Integers) -> Integers:
    firsts = np.full(labels.max() + 1, len(labels))
    np.minimum.at(firsts, labels, np.arange(len(labels)))
    return firsts


def numbered_by_size(labels: Integers) -> Integers:
    """The largest cluster comes first; of equal ones, that whose first member is earlier in the table."""
    return np.argsort(np.lexsort((first_members(labels), -np.bincount(labels))))[labels]


def cluster_sums(rows: Floats, labels: Integers, count: int) -> Floats:
    if count > _BY_PRODUCT_UP_TO:
        cells = np.add.outer(labels * rows.shape[1], np.arange(rows.shape[1]))
        return np.asarray(np.bincount(cells.ravel(), rows.ravel(), count * rows.shape[1]), float).reshape(count, -1)
    return np.asarray((labels == np.arange(count)[:, None]).astype(rows.dtype) @ rows)


@frozen
class Silhouettes:
    widths: Floats  # NaN where there is no other cluster
    neighbours: Integers  # the nearest other cluster
    within: Floats  # the mean distance to the other members of an object's own cluster
    beyond: Floats  # and to the members of its neighbour

    @property
    def mean(self) -> float:
        return float(self.widths.mean())


def silhouettes(distances: Floats, labels: Integers) -> Silhouettes:
    """Rousseeuw's (1987). An object alone in its cluster has the width 0."""
    present, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    each, sums = np.arange(len(labels)), cluster_sums(distances, codes, len(present))
    within = sums[codes, each] / np.maximum(sizes[codes] - 1, 1)
    if len(present) < 2:
        return Silhouettes(within * np.nan, labels, within, within * np.nan)
    means = sums / sizes[:, None]
    means[codes, each] = np.inf
    beyond = means.min(axis=0)
    larger = np.maximum(within, beyond)
    widths = np.divide(beyond - within, larger, out=np.zeros(len(labels)), where=(sizes[codes] > 1) & (larger > 0))
    return Silhouettes(widths, present[means.argmin(axis=0)], within, beyond)


def within_share(squares: Floats, labels: Integers) -> float:
    """The share of the sum of squares that lies within the clusters, from the squared distances."""
    _present, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    sums = cluster_sums(squares, codes, len(sizes))
    within, total = (sums[codes, np.arange(len(codes))] / sizes[codes]).sum(), sums.sum() / len(codes)
    return float(within / total) if total > 0 else np.nan


def calinski_harabasz(squares: Floats, labels: Integers) -> float:
    """The variance between clusters over that within them. A perfect fit has the best value, infinity."""
    n, count, within = len(labels), len(np.unique(labels)), within_share(squares, labels)
    if not 1 < count < n:
        return np.nan
    return np.inf if within <= 0 else (1 - within) / (count - 1) / (within / (n - count))


def are_isolated(distances: Floats, labels: Integers, neighbours: int) -> bool:
    """Whether every object has so many members of its own cluster nearer to it than any member of another."""
    for start in range(0, len(labels), _ROWS_AT_ONCE):
        rows = distances[start : start + _ROWS_AT_ONCE]
        foreign = np.where(labels[start : start + _ROWS_AT_ONCE, None] == labels, np.inf, rows).min(axis=1)
        if ((rows < foreign[:, None]).sum(axis=1) <= neighbours).any():
            return False
    return True


def adjusted_rand(first: Integers, second: Integers) -> float:
    """Hubert and Arabie's (1985): 1 for equal partitions, about 0 for unrelated ones."""

    def pairs(labels: Integers) -> int:
        sizes = np.unique(labels, return_counts=True)[1]
        return int(sizes @ (sizes - 1)) // 2

    a, b, both = pairs(first), pairs(second), pairs(first * (int(second.max()) + 1) + second)
    expected = a * b / max(len(first) * (len(first) - 1) // 2, 1)
    return 1.0 if a == b == both else (both - expected) / ((a + b) / 2 - expected)


def bootstrap_overlaps(
    labels: Integers, recluster: Callable[[Integers], Integers], samples: int, size: int, seed: int
) -> Floats:
    """For each sample and cluster, its best Jaccard overlap with a cluster of that sample (Hennig 2007).

    NaN where the sample holds none of the cluster's members.
    """
    random = np.random.default_rng(seed)
    overlaps = np.full((samples, int(labels.max()) + 1), np.nan)
    for sample in track(range(samples), _("Resampling the clusters"), samples):
        rows = np.unique(random.integers(len(labels), size=size))
        if len(rows) < 2:
            continue
        found = recluster(rows)
        shared = cross_counts(labels[rows], found, (overlaps.shape[1], found.max() + 1))
        present = np.flatnonzero(shared.any(axis=1))
        shared = shared[present]
        overlaps[sample, present] = (shared / (shared.sum(axis=1)[:, None] + shared.sum(axis=0) - shared)).max(axis=1)
    return overlaps


def inner_products(squares: Floats) -> Floats:
    """Of centred points with these squared distances."""
    means = squares.mean(axis=0)
    return np.asarray((means + means[:, None] - means.mean() - squares) / 2)


def principal_coordinates(squares: Floats, most: int) -> Floats:
    """The objects on their first axes, by classical scaling."""
    products = inner_products(squares)
    small = len(products) <= _WHOLE_SPECTRUM_UP_TO
    eigenvalues, vectors = symmetric_spectrum(products) if small else leading_spectrum(products, most)
    return np.asarray(vectors[:, :most] * np.sqrt(eigenvalues[:most].clip(0)))
