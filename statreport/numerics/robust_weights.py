"""Robust centres and covariance matrices that weigh the cases smoothly: the S- and the M-estimator.

They take the same tables as the estimators in `robust_scatter`.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from scipy import special

from statreport.core.arrays import Floats
from statreport.numerics import robust_scatter as robust
from statreport.numerics.decomposition import squared_lengths
from statreport.numerics.robust_scatter import Scatter
from statreport.numerics.robust_subsets import mcd, mve, raw_mcd, trim

T_FREEDOM = 5
BREAKDOWN = 0.5
_MOST_STEPS, _SETTLED = 1000, 1e-8  # settled weights change by less than this share of the largest
_QUANTILES = 20_000


def estimate(table: Floats, method: str, seed: int) -> Scatter:
    """By any method but BACON, which needs a significance level."""
    if method in ("m", "trim"):
        return m_estimate(table) if method == "m" else trim(table)
    searches: dict[str, Callable[[Floats, int], Scatter]] = {"mcd": mcd, "mve": mve, "s": s_estimate}
    return searches[method](table, seed)


def _settled(table: Floats, distances: Floats, weigh: Callable[[Floats], Floats]) -> Scatter:
    """Weigh the cases by their squared distances and estimate again, until the weights stay."""
    weights = weigh(distances)
    for _step in range(_MOST_STEPS):
        scatter = Scatter.weighted(table, weights)
        previous, weights = weights, weigh(scatter.squared_distances(table))
        if np.abs(weights - previous).max() < _SETTLED * weights.max():
            break
    return scatter


def _root(rising: Callable[[float], float], low: float, high: float) -> float:
    """By bisection on the logarithmic scale, which spares loading scipy.optimize."""
    while high > low * (1 + 1e-13):
        middle = float(np.sqrt(low * high))
        low, high = (middle, high) if rising(middle) < 0 else (low, middle)
    return low


def m_estimate(table: Floats) -> Scatter:
    """The maximum likelihood estimate for a t distribution (Kent, Tyler and Vardi 1994)."""
    return _settled(table, squared_lengths(table), lambda d: (T_FREEDOM + table.shape[1]) / (T_FREEDOM + d))


@cache
def m_shrinkage(p: int) -> float:
    """The M-estimate for normal data, as a share of their covariances."""
    chi2 = special.chdtri(p, (np.arange(_QUANTILES) + 0.5) / _QUANTILES)
    return _root(lambda share: p - float(np.mean((T_FREEDOM + p) * chi2 / (T_FREEDOM * share + chi2))), 0.1, 2.0)


@cache
def biweight_reach(p: int) -> float:
    """The squared distance c² past which the weight is 0, such that the mean loss of normal data is one half."""

    def mean_loss(reach: float) -> float:
        # The moments of χ² up to c² are those of the whole distribution times a χ² probability.
        orders = np.arange(1, 4)
        moments = np.cumprod(p + 2 * orders - 2.0) * special.chdtr(p + 2 * orders, reach) / reach**orders
        return float(moments @ [3, -3, 1] + special.chdtrc(p, reach))

    return _root(lambda reach: BREAKDOWN - mean_loss(reach), p / 10, 10.0 * p + 10)


def _biweight_scale(distances: Floats) -> float:
    """The s at which the mean of the loss 1 − (1 − d²/s)³ is one half.

    The mean is concave in 1/s, so Newton's steps from an s that is too large approach it from one side.
    """
    if not (median := float(np.median(distances))) > 0:
        raise robust.FlatSubsetError(robust.FLAT)
    relative, inverse = distances / median, 1e-3
    for _step in range(_MOST_STEPS):
        left = np.maximum(1 - relative * inverse, 0)
        squares = left * left
        step = (squares @ left - (1 - BREAKDOWN) * len(left)) / (3 * squares @ relative)
        inverse = max(inverse + step, inverse / 10)
        if abs(step) < 1e-12 * inverse:
            break
    return median / inverse


def s_estimate(table: Floats, seed: int) -> Scatter:
    """The ellipsoid with the least biweight scale of the distances (Davies 1987), from the MCD and from the medians."""
    n, p = table.shape

    def weigh(distances: Floats) -> Floats:
        weights: Floats = np.maximum(1 - distances / _biweight_scale(distances), 0) ** 2
        return weights

    starts = raw_mcd(table, robust.subset_size(n, p, BREAKDOWN), seed).squared_distances(table)
    found = [_settled(table, start, weigh) for start in (starts, squared_lengths(table))]
    scaled = (each.widened(_biweight_scale(each.squared_distances(table)) / biweight_reach(p)) for each in found)
    return min(scaled, key=lambda each: each.log_determinant)
