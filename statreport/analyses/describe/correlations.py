"""The chosen kind of correlation, with its tests."""

from dataclasses import dataclass
from math import factorial

import numpy as np

from statreport.core.arrays import Booleans, Floats
from statreport.core.dataset import Dataset
from statreport.numerics.correlations import correlation_p, critical_correlation
from statreport.numerics.kendall import kendall_p, kendall_tau
from statreport.numerics.moments import Moments, moments_of
from statreport.numerics.sampling import sampled_rows
from statreport.numerics.univariate import column_ranks

MOST_TESTED_VARIABLES = 200  # for a table of p values, and for Kendall's τ
_KENDALL_BUDGET = 20_000_000  # cases times pairs, a few seconds' work


@dataclass(frozen=True, eq=False)
class Correlations:
    matrix: Floats
    n: int
    least_p: float = 0.0  # a few ranks have only so many orders, however well they agree
    own_p: Floats | None = None  # where the t-test doesn't apply

    @property
    def p(self) -> Floats:
        p = np.maximum(correlation_p(self.matrix, self.n), self.least_p) if self.own_p is None else self.own_p
        return np.where(np.eye(len(p), dtype=bool), np.nan, p)

    def significant(self, alpha: float) -> Booleans:
        if self.own_p is not None:
            return self.own_p < alpha
        return (np.abs(self.matrix) > critical_correlation(self.n, alpha)) & (self.least_p < alpha)


def correlate(data: Dataset, method: str, seed: int) -> Correlations:
    if method == "pearson":
        return Correlations(moments_of(data, cross=True).correlation, data.n)
    if method == "kendall":
        values = data.matrix[sampled_rows(data.n, kendall_cases(data), seed)]
        return Correlations(tau := kendall_tau(values), len(values), own_p=kendall_p(values, tau))
    least_p = 2 / factorial(data.n) if data.n < 20 else 0
    return Correlations(Moments.of(column_ranks(data.matrix), cross=True).correlation, data.n, least_p)


def kendall_cases(data: Dataset) -> int:
    return min(data.n, _KENDALL_BUDGET // max(data.p * (data.p - 1) // 2, 1))
