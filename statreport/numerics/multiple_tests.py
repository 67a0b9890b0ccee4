"""Corrections for many tests: Holm's, and the studentized range behind Tukey's."""

from functools import cache
from typing import Any

import numpy as np
from scipy import special

from statreport.core.arrays import Floats

_NODES, _AT_ONCE = 300, 2000


def holm(p: Floats) -> Floats:
    """Adjusted p values, along the first axis. A test that is NaN doesn't count."""
    order = np.argsort(p, axis=0)
    remaining = np.cumsum(~np.isnan(ordered := np.take_along_axis(p, order, axis=0))[::-1], axis=0)[::-1]
    adjusted = np.empty(p.shape)
    np.put_along_axis(adjusted, order, np.maximum.accumulate(ordered * remaining, axis=0), axis=0)
    return np.minimum(adjusted, 1)


@cache
def _log_range_tail(count: int) -> tuple[Floats, Floats]:
    """Widths, and the log of the chance that so many standard normal values span more."""
    widths, largest = np.linspace(0, 16, 4001), np.linspace(-7, 14, 106)
    below = special.ndtr(largest)
    with np.errstate(divide="ignore"):
        some_outside = -np.expm1((count - 1) * np.log1p(-special.ndtr(largest - widths[:, None]) / below))
    density = np.exp(-(largest**2) / 2) * below ** (count - 1)
    return widths, np.log(some_outside @ density / density.sum())


def range_p(q: Any, count: int, df: Any) -> Floats:
    """The upper tail of the studentized range of `count` means: that of the range, averaged over their deviation."""
    q, df = np.broadcast_arrays(np.abs(q), df)
    found = np.empty(q.size)
    for start in range(0, q.size, _AT_ONCE):
        size, freedom = (each.flat[start : start + _AT_ONCE][:, None] for each in (q, df))
        reach = 5 / np.sqrt(freedom)
        log_sd = reach - (2 * reach + 25 / freedom) * np.linspace(0, 1, _NODES)
        weights = np.exp(freedom * (log_sd - np.expm1(2 * log_sd) / 2))
        tails = np.exp(np.interp(size * np.exp(log_sd), *_log_range_tail(count), right=-np.inf))
        found[start : start + _AT_ONCE] = (tails * weights).sum(axis=1) / weights.sum(axis=1)
    return np.minimum(found, 1).reshape(q.shape)


def critical_range(count: int, df: float, alpha: float = 0.05) -> float:
    low, high = 0.0, 1000.0
    while high - low > 1e-8:
        middle = (low + high) / 2
        low, high = (middle, high) if range_p(middle, count, df) > alpha else (low, middle)
    return high
