"""What the correlations amount to, taken together."""

from dataclasses import replace
from typing import Literal

import numpy as np

from statreport.analyses.describe.correlations import Correlations
from statreport.core.arrays import Floats
from statreport.core.frozen import frozen
from statreport.numerics.correlations import critical_correlation
from statreport.numerics.significance import ALPHA

_BEYOND_CHANCE = 2.5  # standard deviations of the number of significant pairs
_REMAINDER = 0.5  # of a correlation; one that falls lower without a single case was that case's work


@frozen
class Pairs:
    count: int
    significant: int
    strongest: tuple[int, int]
    r: float
    verdict: Literal["clear", "none", "one_case"]
    decisive_case: int = 0  # for "one_case", the row without which the strongest correlation is weakest
    r_without: float = np.nan


def judge(correlations: Correlations, values: Floats | None) -> Pairs:
    """Given the `values`, it also looks for a case that makes the strongest correlation alone."""
    p = len(correlations.matrix)
    sizes, count = np.triu(np.abs(np.nan_to_num(correlations.matrix)), 1), p * (p - 1) // 2
    first, second = divmod(int(sizes.argmax()), p) if sizes.any() else (0, 1)
    r = float(correlations.matrix[first, second])
    significant = int(np.triu(correlations.significant(ALPHA), 1).sum())
    # So many tests give some significant pairs by chance, and the strongest of them has to beat Bonferroni's limit.
    are_many = significant > max(ALPHA * count + _BEYOND_CHANCE * np.sqrt(ALPHA * (1 - ALPHA) * count), 1)
    is_clear = are_many or correlations.significant(ALPHA / count)[first, second]
    pairs = Pairs(count, significant, (first, second), r, "clear" if is_clear else "none")
    if is_clear and values is not None:
        without = _without_each_case(values[:, first], values[:, second])
        case = int((np.sign(r) * without).argmin())
        if np.sign(r) * without[case] < min(_REMAINDER * abs(r), critical_correlation(len(values), ALPHA / count)):
            return replace(pairs, verdict="one_case", decisive_case=case, r_without=float(without[case]))
    return pairs


def _without_each_case(x: Floats, y: Floats) -> Floats:
    """The correlation of the other cases; 0 where they leave a variable constant."""
    n = len(x)
    x, y = ((values - values.mean()) / (values.std() * np.sqrt(n)) for values in (x, y))  # sums of squares of 1
    weight = n / (n - 1)
    spreads = (1 - weight * x * x) * (1 - weight * y * y)
    without: Floats = np.where(spreads > 1e-12, x @ y - weight * x * y, 0) / np.sqrt(np.maximum(spreads, 1e-12))
    return without
