"""Mardia's tests of multivariate normality."""

import numpy as np

from statreport.core.arrays import Floats
from statreport.numerics.decomposition import squared_lengths
from statreport.numerics.significance import chi2_p, z_p

_WORK = 4e9  # multiplications to spend
_BLOCK_ROWS = 500


def most_cases(dimensions: int) -> int:
    """The skewness costs n p³ / 3 by third moments and n² p by pairs of cases."""
    return int(max(3 * _WORK / dimensions**3, np.sqrt(_WORK / dimensions), 5 * dimensions))


def statistics(cases: Floats) -> dict[str, float]:
    """For cases that are roughly whitened already; they are whitened again exactly, with the divisor n."""
    centred = cases - cases.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    real = variances > 1e-10 * variances[-1]  # a sample may miss a rare value
    white = centred @ (axes[:, real] / np.sqrt(variances[real]))
    n, p = white.shape
    skewness, kurtosis = _cubed_products(white) / n**2, float(np.mean(squared_lengths(white) ** 2))
    chi2, df = n * skewness / 6, p * (p + 1) * (p + 2) // 6
    # The exact mean and variance: the usual p(p + 2) and 8p(p + 2) / n reject most normal tables with many variables.
    expected = p * (p + 2) * (n - 1) / (n + 1)
    variance = 8 * p * (p + 2) * (n - 3) * (n - p - 1) * (n - p + 1) / ((n + 1) ** 2 * (n + 3) * (n + 5))
    z = (kurtosis - expected) / np.sqrt(variance) if variance > 0 else np.nan
    return {
        "n": n,
        "skewness": skewness,
        "skewness_chi2": chi2,
        "skewness_df": df,
        "skewness_p": chi2_p(chi2, df),
        "kurtosis": kurtosis,
        "kurtosis_expected": expected,
        "kurtosis_z": z,
        "kurtosis_p": z_p(z),
    }


def _cubed_products(white: Floats) -> float:
    """The sum over all pairs of cases of their inner product cubed, which is that of all squared third moments."""
    n, p = white.shape
    total = 0.0
    if 3 * n < p * p:
        for start in range(0, n, _BLOCK_ROWS):
            products = white[start : start + _BLOCK_ROWS] @ white.T
            total += float(np.vdot(products * products, products))
        return total
    variables = np.ascontiguousarray(white.T)
    for first in range(p):
        later = variables[first:]
        squares = ((later * later[0]) @ later.T) ** 2
        # Each moment stands for the orders of its indices in which `first` is not first, too.
        total += float(squares[0, 0] + 3 * squares[0, 1:].sum() + 3 * squares[1:, 1:].sum())
    return total
