"""Tests of whether groups differ in all variables together, and in their covariances."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from statreport.numerics.least_squares import Scatter, relative_roots
from statreport.numerics.significance import chi2_p, f_p, wilks_f


def manova(between: Scatter, within: Scatter) -> dict[str, tuple[float, ...]]:
    """The value, F, its degrees of freedom and p of the four criteria. The columns must be independent in `within`."""
    roots = relative_roots(between, within)[0]
    p, q, df = within.root.shape[1], between.df, within.df
    fewer, more = min(p, q), max(p, q)
    wilks, pillai = np.prod(1 / (1 + roots)), (roots / (1 + roots)).sum()

    def test(value: float, ratio: float, df1: int, df2: int) -> tuple[float, ...]:
        f = ratio * df2 / df1 if df2 > 0 else np.nan
        return value, f, df1, df2 if df2 > 0 else np.nan, f_p(f, df1, df2)

    return {
        "wilks": (float(wilks), *wilks_f(float(wilks), p, q, df)),
        "pillai": test(pillai, pillai / (1 / (1 + roots)).sum(), p * q, fewer * (df - p + fewer)),
        "hotelling": test(roots.sum(), roots.sum() / fewer, p * q, fewer * (df - p - 1) + 2),
        "roy": test(roots[0], roots[0], more, df - more + q),
    }


def box_m(groups: Sequence[Scatter]) -> dict[str, float]:
    """Box's test of equal covariances. The columns must be independent in each group."""
    within, p, count = reduce(Scatter.__add__, groups), groups[0].root.shape[1], len(groups)

    def weighted_log_determinant(scatter: Scatter) -> float:
        return float(scatter.df * (scatter.log_determinant - p * np.log(scatter.df)))

    m = max(weighted_log_determinant(within) - sum(map(weighted_log_determinant, groups)), 0)
    smallness = sum(1 / group.df for group in groups) - 1 / within.df
    chi2 = m * (1 - smallness * (2 * p * p + 3 * p - 1) / (6 * (p + 1) * (count - 1)))
    df = p * (p + 1) * (count - 1) // 2
    return {"m": m, "chi2": chi2, "df": df, "p": float(chi2_p(chi2, df))}
