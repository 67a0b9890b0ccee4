"""p values and critical values. scipy.stats would take longer to import than most analyses take to run."""

from importlib import import_module
from typing import Any

import numpy as np

from statreport.core.arrays import Floats

ALPHA = 0.05


def _special() -> Any:
    return import_module("scipy.special")


def t_p(t: Any, df: Any) -> Any:
    """On both sides."""
    return 2 * _special().stdtr(df, -np.abs(t))


def z_p(z: Any) -> Any:
    """On both sides."""
    return 2 * _special().ndtr(-np.abs(z))


def f_p(f: Any, df1: Any, df2: Any) -> Any:
    return _special().fdtrc(df1, df2, np.maximum(f, 0))


def chi2_p(chi2: Any, df: Any) -> Any:
    return _special().chdtrc(df, np.maximum(chi2, 0))


def critical_t(df: Any, alpha: float = ALPHA) -> Any:
    """The half-width, in standard errors, of an interval of level 1 − alpha. Infinite df give the normal one."""
    return -_special().stdtrit(df, alpha / 2)


def bartlett_tests(squared_correlations: Floats, n: int, p: int, q: int) -> dict[str, Any]:
    """For each canonical root of p with q variables, the test that it and all later ones are zero.

    With g groups q is g − 1, and a squared correlation λ/(1 + λ).
    """
    with np.errstate(divide="ignore"):
        logs = np.cumsum(np.log1p(-squared_correlations)[::-1])[::-1]
    chi2, removed = -(n - 1 - (p + q + 1) / 2) * logs, np.arange(len(logs))
    df = (p - removed) * (q - removed)
    return {"wilks": np.exp(logs), "chi2": chi2, "df": df, "p": chi2_p(chi2, df)}


def wilks_f(wilks: float, p: int, q: int, df: int) -> tuple[float, int, float, float]:
    """Rao's F, its degrees of freedom and its p value, for p variables, an effect with q and an error with df."""
    power = np.sqrt((p * p * q * q - 4) / (p * p + q * q - 5)) if p * p + q * q > 5 else 1.0
    df1, df2 = p * q, float((df - (p - q + 1) / 2) * power - (p * q - 2) / 2)
    with np.errstate(divide="ignore"):
        f = float((np.float64(wilks) ** (-1 / power) - 1) * df2 / df1)
    return f, df1, df2, float(f_p(f, df1, df2))
