"""Partitioning around medoids (Kaufman and Rousseeuw 1990), from a square matrix of distances."""

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.numerics.partitions import cluster_sums


def best_medoids(distances: Floats, count: int, starts: int, seed: int) -> Integers:
    """The best of PAM's own start and `starts` − 1 random ones, so never worse than PAM."""
    random = np.random.default_rng(seed)
    found = [_swapped(distances, _built(distances, count))]
    found += [_swapped(distances, random.choice(len(distances), count, replace=False)) for _start in range(starts - 1)]
    return min(found, key=lambda medoids: float(distances[medoids].min(axis=0).sum()))


def _built(distances: Floats, count: int) -> Integers:
    """Each next medoid is the object that lowers the sum of distances most."""
    medoids: list[int] = []
    nearest = np.full(len(distances), np.inf)
    for _medoid in range(count):
        sums = np.minimum(distances, nearest).sum(axis=1)
        sums[medoids] = np.inf
        medoids.append(int(sums.argmin()))
        nearest = np.minimum(nearest, distances[medoids[-1]])
    return np.array(medoids)


def _swapped(distances: Floats, medoids: Integers) -> Integers:
    """Makes the best exchange of a medoid for another object, until none helps.

    All exchanges are priced in one pass (Schubert and Rousseeuw 2021): what the newcomer saves everyone, and what
    the leaver's members lose by falling back on the newcomer or on their second medoid.
    """
    while True:
        rows = distances[medoids]
        nearest, second = np.sort(np.vstack([rows, np.full(len(distances), np.inf)]), axis=0)[:2, :, None]
        kept = np.minimum(distances, nearest)
        losses = cluster_sums(np.minimum(distances, second) - kept, rows.argmin(axis=0), len(medoids))
        sums = kept.sum(axis=0) + losses
        leaver, newcomer = np.unravel_index(sums.argmin(), sums.shape)
        if sums[leaver, newcomer] >= nearest.sum() * (1 - 1e-12):
            return medoids
        medoids[leaver] = newcomer
