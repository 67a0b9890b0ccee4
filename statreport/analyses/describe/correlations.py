"""The chosen kind of correlation, with its tests."""

from dataclasses import dataclass
from itertools import combinations
from math import factorial

import numpy as np

from statreport.core.arrays import Booleans, Floats
from statreport.core.dataset import Dataset
from statreport.core.language import _
from statreport.core.progress import track
from statreport.numerics.correlations import critical_correlation
from statreport.numerics.moments import Moments, moments_of
from statreport.numerics.sampling import sampled_rows
from statreport.numerics.significance import t_p
from statreport.numerics.univariate import ranked

MOST_TESTED_VARIABLES = 200  # for a table of p values, and for Kendall's τ, which takes the pairs one by one
_KENDALL_BUDGET = 20_000_000  # cases times pairs, a few seconds' work


@dataclass(frozen=True, eq=False)
class Correlations:
    matrix: Floats
    n: int
    least_p: float = 0.0  # a few ranks have only so many orders, however well they agree
    own_p: Floats | None = None  # where the t-test doesn't apply

    @property
    def p(self) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            t = self.matrix * np.sqrt((self.n - 2) / (1 - self.matrix**2))
        p = np.maximum(t_p(t, self.n - 2), self.least_p) if self.own_p is None else self.own_p
        return np.where(np.eye(len(p), dtype=bool), np.nan, p)

    def significant(self, alpha: float) -> Booleans:
        if self.own_p is not None:
            return self.own_p < alpha
        return (np.abs(self.matrix) > critical_correlation(self.n, alpha)) & (self.least_p < alpha)


def correlate(data: Dataset, method: str, seed: int) -> Correlations:
    if method == "pearson":
        return Correlations(moments_of(data, cross=True).correlation, data.n)
    if method == "kendall":
        return _kendall(data.matrix[sampled_rows(data.n, kendall_cases(data), seed)])
    ranks = np.empty((data.p, data.n))
    for column in range(data.p):
        ranks[column] = ranked(np.ascontiguousarray(data.matrix[:, column]))[0]
    return Correlations(
        Moments.of(ranks.T, cross=True).correlation, data.n, 2 / factorial(data.n) if data.n < 20 else 0
    )


def kendall_cases(data: Dataset) -> int:
    return min(data.n, _KENDALL_BUDGET // max(data.p * (data.p - 1) // 2, 1))


def _kendall(values: Floats) -> Correlations:
    from scipy.stats import kendalltau

    n, size = values.shape
    tau, p = np.eye(size), np.full((size, size), np.nan)
    columns, pairs = values.T.copy(), list(combinations(range(size), 2))
    for first, second in track(pairs, _("Correlations"), len(pairs)):
        test = kendalltau(columns[first], columns[second])
        tau[first, second] = tau[second, first] = test.statistic
        p[first, second] = p[second, first] = test.pvalue
    return Correlations(tau, n, own_p=p)
