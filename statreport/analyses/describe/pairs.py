"""What the correlations amount to, taken together."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from statreport.core.arrays import Floats
from statreport.numerics.correlations import critical_correlation

ALPHA = 0.05
_BEYOND_CHANCE = 2.5  # standard deviations of the number of significant pairs
_REMAINDER = 0.5  # of a correlation; one that falls lower without a single case was that case's work


@dataclass(frozen=True)
class Pairs:
    count: int
    significant: int
    strongest: tuple[int, int]
    r: float
    decisive_case: int  # the row without which the strongest correlation is weakest
    r_without: float
    verdict: Literal["clear", "none", "one_case"]


def judge(values: Floats, correlation: Floats) -> Pairs:
    n, p = values.shape
    sizes, count = np.triu(np.abs(correlation), 1), p * (p - 1) // 2
    first, second = divmod(int(sizes.argmax()), p) if sizes.any() else (0, 1)
    r = float(correlation[first, second])
    significant = int((sizes > critical_correlation(n, ALPHA)).sum())
    without = _without_each_case(values[:, first], values[:, second])
    case = int((np.sign(r) * without).argmin())
    # So many tests give some significant pairs by chance, and the strongest of them has to beat Bonferroni's limit.
    are_many = significant > max(ALPHA * count + _BEYOND_CHANCE * np.sqrt(ALPHA * (1 - ALPHA) * count), 1)
    limit = critical_correlation(n, ALPHA / count)
    verdict: Literal["clear", "none", "one_case"] = "clear" if are_many or abs(r) > limit else "none"
    if verdict == "clear" and np.sign(r) * without[case] < min(_REMAINDER * abs(r), limit):
        verdict = "one_case"
    return Pairs(count, significant, (first, second), r, case, float(without[case]), verdict)


def _without_each_case(x: Floats, y: Floats) -> Floats:
    """The correlation of the other cases; 0 where they leave a variable constant."""
    n = len(x)
    x, y = ((values - values.mean()) / (values.std() * np.sqrt(n)) for values in (x, y))  # sums of squares of 1
    weight = n / (n - 1)
    spreads = (1 - weight * x * x) * (1 - weight * y * y)
    without: Floats = np.where(spreads > 1e-12, x @ y - weight * x * y, 0) / np.sqrt(np.maximum(spreads, 1e-12))
    return without
