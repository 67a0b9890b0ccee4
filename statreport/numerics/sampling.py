"""Samples of a long table."""

import numpy as np

from statreport.core.arrays import Integers


def sampled_rows(count: int, most: int, seed: int) -> Integers:
    """All rows, or a seeded sample of them in their order."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(seed).choice(count, most, replace=False))
