"""Brings skewed variables and ratings nearer to a normal shape, without hiding a gross error in them."""

from collections.abc import Callable, Mapping
from typing import Literal, TypeAlias

import numpy as np
from scipy import special

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.frozen import frozen
from statreport.numerics.robust_scatter import member_cut

# "log" is skewed to the right and positive; "right" and "left" need a shift before the logarithm.
Shape: TypeAlias = Literal["log", "right", "left", "rating", "rare"]
Transform: TypeAlias = Callable[[Floats], Floats]

RARE_SHARE = 0.2
MOST_LEVELS, CASES_PER_LEVEL = 11, 3
LEAST_SKEWNESS, SKEWNESS_ERRORS = 0.2, 2.5
VISIBLE_SKEWNESS = 0.5
LOG_FAVOURED, LOG_POSSIBLE = 2.0, -1.5  # log-likelihood of the lognormal less that of the normal distribution
WIDE_RATIO = 4.0  # of the ninth decile to the median
_TAIL, _GAP_LEVEL = 0.05, 0.01
_NEAREST_ORIGIN = 0.01  # of the distance between the tails


@frozen
class Reshaping:
    """By column. The columns that aren't named stay as they are."""

    shapes: Mapping[int, Shape]
    transforms: Mapping[int, Transform]

    @classmethod
    def of(cls, table: Floats, regular: Booleans) -> "Reshaping":
        """A shape is judged on the `regular` cases, since one wild value makes any variable skewed."""
        found = {index: _judged(np.array(column), regular) for index, column in enumerate(table.T)}
        known = {index: pair for index, pair in found.items() if pair}
        return cls({index: pair[0] for index, pair in known.items()}, {index: pair[1] for index, pair in known.items()})

    def apply(self, rows: Floats) -> Floats:
        reshaped = np.array(rows, order="F")
        for index, transform in self.transforms.items():
            reshaped[:, index] = transform(reshaped[:, index])
        return reshaped


def _judged(values: Floats, regular: Booleans) -> tuple[Shape, Transform] | None:
    levels, counts = np.unique(values, return_counts=True)
    if len(levels) <= 2:  # the rarer of two values is no error, unless a single case has it
        return ("rare", np.zeros_like) if 1 < counts.min() < RARE_SHARE * len(values) else None
    if scores := _normal_scores(values, levels, counts):
        return "rating", scores
    usual = values[regular]
    if len(usual) < 3 or not np.ptp(usual):
        return None
    skewness = skewness_of(usual)
    limit = max(LEAST_SKEWNESS, SKEWNESS_ERRORS * np.sqrt(6 / len(usual)))
    if levels[0] > 0 and skewness_of(np.log(usual)) < limit and (skewness > limit or _may_be_lognormal(values, usual)):
        return "log", lambda column: _logarithm(column, 0.0, levels[0])
    if abs(skewness) <= limit:
        return None
    sign = np.sign(skewness)
    low, middle, high = np.quantile(sign * values, [_TAIL, 0.5, 1 - _TAIL])
    if high - middle <= middle - low:
        return None
    # The origin from which the logarithms of the three quantiles are evenly spaced.
    origin = low - max((middle - low) ** 2 / (high + low - 2 * middle), _NEAREST_ORIGIN * (high - low))
    shape: Shape = "left" if sign < 0 else "log" if levels[0] > 0 else "right"
    return shape, lambda column: sign * _logarithm(sign * column, origin, low)


def _logarithm(values: Floats, origin: float, lowest: float) -> Floats:
    """Under `lowest` it goes on as a straight line, so that it exists for every value."""
    logarithms: Floats = np.log(np.maximum(values, lowest) - origin) + np.minimum(values - lowest, 0) / (
        lowest - origin
    )
    return logarithms


def skewness_of(values: Floats) -> float:
    standard = (values - values.mean()) / (values.std() or 1.0)
    return float(np.mean(standard * standard * standard))


def _evidence_for_logarithms(values: Floats) -> float:
    logarithms = np.log(values)
    if not logarithms.std():
        return -np.inf
    return float(len(values) * (np.log(values.std() / logarithms.std()) - logarithms.mean()))


def _may_be_lognormal(values: Floats, usual: Floats) -> bool:
    """Few cases seldom prove a skew. It is enough that they allow one, if the logarithms then look normal.

    Where so many are flagged that the whole tail has gone, the skew still shows between the outer tenths.
    """
    if skewness_of(values) < VISIBLE_SKEWNESS:
        return False
    n, evidence = len(values), _evidence_for_logarithms(usual)
    inner = np.sort(values)[n // 10 + 1 : -(n // 10 + 1)]
    graded = (
        len(inner) > 3 and inner[-1] > WIDE_RATIO * np.median(inner) and _evidence_for_logarithms(inner) > LOG_FAVOURED
    )
    return bool(graded or evidence > LOG_FAVOURED or (evidence > LOG_POSSIBLE and _looks_normal(np.log(values))))


def _looks_normal(values: Floats) -> bool:
    """Neither is the largest value an outlier, nor does a gap part the values into two groups."""
    n, scores = len(values), np.sort(values - values.mean()) / values.std(ddof=1)
    widest_gap = np.diff(special.ndtr(scores)).max()
    return bool(scores[-1] ** 2 <= member_cut(n, 1, _TAIL / n) and widest_gap <= np.log(n / _GAP_LEVEL) / n)


def _normal_scores(values: Floats, levels: Floats, counts: Integers) -> Transform | None:
    """For a short scale of whole numbers. A value that is off the scale stays far off it."""
    if (levels != np.round(levels)).any():
        return None
    runs = np.concatenate([[0], np.cumsum(np.diff(levels) > 2)])
    on_scale = runs == runs[counts.argmax()]
    levels, counts = levels[on_scale], counts[on_scale]
    total = counts.sum()
    if not 3 <= len(levels) <= min(MOST_LEVELS, total / CASES_PER_LEVEL) or total < (1 - _TAIL) * len(values):
        return None
    scores = special.ndtri((np.cumsum(counts) - counts / 2) / total)
    slope = np.ptp(scores) / np.ptp(levels)
    return lambda column: np.interp(column, levels, scores) + slope * (column - np.clip(column, *levels[[0, -1]]))
