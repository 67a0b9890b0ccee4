"""The number of clusters when the user gives none."""

from collections.abc import Mapping

import numpy as np

from statreport.clustering.grades import SEPARATION
from statreport.core.arrays import Integers

MOST_DEFAULT = 10
MOST_UNLESS_CLEAR = 4
AS_GOOD = 0.01  # silhouettes this close count as equal
LOPSIDED, SMALLEST_MINORITY = 0.9, 5


def is_lopsided(labels: Integers, silhouette: float) -> bool:
    """Cutting a few far objects off any cloud gives a good silhouette, and says nothing about the cloud."""
    largest, count = np.bincount(labels).max(), len(labels)
    real_minority = count - largest >= SMALLEST_MINORITY and silhouette >= SEPARATION["good"]
    return bool(LOPSIDED * count <= largest < count and not real_minority)


def eligible(cuts: Mapping[int, Integers], silhouettes: Mapping[int, float], most: int) -> dict[int, float]:
    """The counts worth choosing from, with their silhouettes.

    Tiny clusters raise the silhouette of any data, so a count past `most` must give sharp clusters.
    """
    allowed = [
        count
        for count, cut in cuts.items()
        if count <= max(most, 2) or (2 * count <= len(cut) and silhouettes[count] >= SEPARATION["sharp"])
    ]
    even = [count for count in allowed if not is_lopsided(cuts[count], silhouettes[count])]
    return {count: silhouettes[count] for count in even or allowed}


def simplest_best(silhouettes: Mapping[int, float]) -> int:
    best = max(silhouettes.values())
    return min(count for count, silhouette in silhouettes.items() if silhouette >= best - AS_GOOD)
