"""The number of clusters when the user gives none."""

from collections.abc import Mapping
from math import isqrt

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


def affordable(silhouettes: Mapping[int, float], objects: int) -> list[int]:
    """Up to √n. Tiny clusters raise the silhouette of any data, so more are allowed only where they are sharp."""
    return [
        count
        for count, silhouette in silhouettes.items()
        if count <= max(isqrt(objects), 2) or (2 * count <= objects and silhouette >= SEPARATION["sharp"])
    ]


def simplest_best(silhouettes: Mapping[int, float]) -> int:
    best = max(silhouettes.values())
    return min(count for count, silhouette in silhouettes.items() if silhouette >= best - AS_GOOD)
