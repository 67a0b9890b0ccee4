"""Tests of normality. Each takes one variable, or a matrix of them in columns, and gives NaN where there is no test."""

from typing import Any

import numpy as np
from numpy.polynomial.polynomial import polyval
from numpy.typing import NDArray
from scipy import special

from statreport.core.arrays import Floats
from statreport.core.language import Message, _
from statreport.numerics.sampling import sampled_rows

MOST_TESTED = 5000  # cases; Royston's p holds no further, so a sample is tested

# Royston (1995): corrections to the two outermost weights, and the mean and log deviation of the transformed W.
_OUTER_WEIGHTS = (
    (0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056),
    (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
)
_FEW_MEAN, _FEW_LOG_SD = (0.5440, -0.39978, 0.025054, -6.714e-4), (1.3822, -0.77857, 0.062767, -0.0020322)
_MANY_MEAN, _MANY_LOG_SD = (-1.5861, -0.31082, -0.083751, 0.0038915), (-0.4803, -0.082676, 0.0030302)

# Lilliefors' p above 0.1, as polynomials in Stephens' modified statistic, each up to its limit.
_LARGE_P = {
    0.302: (1,),
    0.5: (2.76773, -19.828315, 80.709644, -138.55152, 81.218052),
    0.9: (-4.901232, 40.662806, -97.490286, 94.029866, -32.355711),
    1.31: (6.198765, -19.558097, 23.186922, -12.234627, 2.423045),
}


def tested_sample(values: NDArray[Any], seed: int) -> NDArray[Any]:
    return values[sampled_rows(len(values), MOST_TESTED, seed)]


def sampling_notes(cases: int, in_groups: bool = False) -> list[Message]:
    """What to say of `tested_sample`, for so many cases or for a largest group of so many."""
    whole = _("Normality was tested on {count} cases drawn at random.")
    grouped = _("In a larger group, normality was tested on {count} cases drawn at random.")
    return [(grouped if in_groups else whole).filled(count=MOST_TESTED)] if cases > MOST_TESTED else []


def normal_scores(n: int) -> Floats:
    """Where n ordered values of a standard normal variable are expected, by Blom's formula."""
    return np.asarray(special.ndtri((np.arange(1, n + 1) - 0.375) / (n + 0.25)))


def _ordered_z(values: Floats) -> Floats:
    """Each variable as a row, standardized and sorted; NaN if it is constant."""
    ordered = np.sort(values.T)
    centred = ordered - ordered[..., [len(values) // 2]]
    centred -= centred.mean(axis=-1, keepdims=True)
    with np.errstate(invalid="ignore"):
        return np.asarray(centred / centred.std(axis=-1, ddof=1, keepdims=True))


def _untested(values: Floats) -> tuple[Any, Any]:
    return np.full(values.shape[1:], np.nan)[()], np.full(values.shape[1:], np.nan)[()]


def shapiro_wilk(values: Floats) -> tuple[Any, Any]:
    """W and its p value, for 3 to `MOST_TESTED` cases."""
    n = len(values)
    if not 3 <= n <= MOST_TESTED:
        return _untested(values)
    w = np.minimum((_ordered_z(values) @ _weights(n)) ** 2 / (n - 1), 1)
    if n == 3:
        return w, np.maximum(6 / np.pi * (np.arcsin(np.sqrt(w)) - np.pi / 3), 0)
    with np.errstate(divide="ignore"):
        y = np.log1p(-w)
    if n <= 11:
        z = (-np.log(0.459 * n - 2.273 - y) - polyval(n, _FEW_MEAN)) / np.exp(polyval(n, _FEW_LOG_SD))
    else:
        z = (y - polyval(np.log(n), _MANY_MEAN)) / np.exp(polyval(np.log(n), _MANY_LOG_SD))
    return w, special.ndtr(-z)


def _weights(n: int) -> Floats:
    scores = normal_scores(n)
    weights = scores / np.linalg.norm(scores)
    if n > 3:
        ends = 2 if n > 5 else 1
        outer = weights[::-1][:ends] + [polyval(n**-0.5, each) for each in _OUTER_WEIGHTS[:ends]]
        inner = scores[ends:-ends]
        weights = np.r_[-outer, inner * np.sqrt((1 - 2 * outer @ outer) / (inner @ inner)), outer[::-1]]
    return np.asarray(weights)


def lilliefors(values: Floats) -> tuple[Any, Any]:
    """Kolmogorov's D from the normal distribution with the sample's mean and deviation, and its p, from 5 cases on."""
    n = len(values)
    if n < 5:
        return _untested(values)
    excess = special.ndtr(_ordered_z(values)) - np.arange(n) / n
    d = np.maximum(excess, 1 / n - excess).max(axis=-1)
    # Dallal and Wilkinson (1986), good for p up to 0.1.
    size = min(n, 100)
    scaled = d * (n / size) ** 0.49 * np.sqrt(size + 2.78019)
    small = np.exp(-7.01256 * scaled**2 + 2.99587 * scaled - 0.122119 + 0.974598 / np.sqrt(size) + 1.67997 / size)
    modified = d * (np.sqrt(n) - 0.01 + 0.85 / np.sqrt(n))
    large = np.select([modified <= limit for limit in _LARGE_P], [polyval(modified, c) for c in _LARGE_P.values()])
    return d, np.where(small > 0.1, np.minimum(large, 1), small)[()]
