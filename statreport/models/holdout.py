"""Cases that are held out of a fit in order to test it."""

import numpy as np

from statreport.core.arrays import Booleans, Integers


def held_out(strata: Integers, share: float, seed: int) -> Booleans:
    """That share of each stratum, drawn at random. Each keeps a case to fit on; negative strata are never drawn."""
    generator = np.random.default_rng(seed)
    held = np.zeros(len(strata), dtype=bool)
    for stratum in range(int(strata.max()) + 1):
        rows = np.flatnonzero(strata == stratum)
        count = max(min(int(share * len(rows) + 0.5), len(rows) - 1), 0)
        held[generator.choice(rows, count, replace=False)] = True
    return held
