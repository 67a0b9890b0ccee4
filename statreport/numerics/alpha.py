"""Cronbach's α, the internal consistency of a sum of items."""

import numpy as np
from scipy import special

from statreport.core.arrays import Floats

ACCEPTABLE_ALPHA = 0.7
MOST_POINTS = 12  # of a rating scale
_NO_VARIANCE = 1e-12  # of the items' variances


def alpha_of(count: int, items_variance: Floats | float, sum_variance: Floats | float) -> Floats:
    """NaN for a single item, and for a sum that doesn't vary."""
    exists = (count > 1) & (sum_variance > _NO_VARIANCE * items_variance)
    return np.asarray(count / max(count - 1, 1) * (1 - items_variance / np.where(exists, sum_variance, np.nan)))


def alpha(covariance: Floats, signs: Floats | None = None) -> float:
    """Items whose sign is -1 are reversed."""
    signs = np.ones(len(covariance)) if signs is None else signs
    return float(alpha_of(len(covariance), float(covariance.trace()), float(signs @ covariance @ signs)))


def alpha_interval(value: float, cases: int, items: int) -> tuple[float, float]:
    """Feldt's 95% interval."""
    high, low = 1 - (1 - value) * special.fdtri(cases - 1, (cases - 1) * (items - 1), [0.025, 0.975])
    return float(low), float(high)


def are_ratings(values: Floats) -> bool:
    """Whole numbers on one short scale."""
    return bool(np.ptp(values) < MOST_POINTS and (values[:10_000] % 1 == 0).all())
