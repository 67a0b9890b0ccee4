"""Whether correlations are significant, and whether they are strong enough to factor."""

from contextlib import suppress

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.core.frozen import frozen
from statreport.numerics.decomposition import symmetric_spectrum
from statreport.numerics.significance import ALPHA, chi2_p, critical_t, t_p

_SINGULAR_RATIO = 1e-13
_IN_DEPENDENCE = 1e-5


def critical_correlation(n: int, alpha: float = ALPHA) -> float:
    """The size past which a correlation of n cases is significant, on both sides."""
    if n < 3:
        return np.inf
    t = critical_t(n - 2, alpha)
    return float(t / np.sqrt(n - 2 + t * t))


def correlation_p(r: Floats, n: int) -> Floats:
    """On both sides, by the t-test."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(t_p(r * np.sqrt((n - 2) / (1 - r**2)), n - 2))


@frozen
class Adequacy:
    kmo: float
    variable_kmo: Floats
    log_determinant: float
    chi2: float  # Bartlett's test of sphericity
    df: int
    p: float


def null_space(correlation: Floats) -> Floats:
    """A column for each exact linear relation among the variables."""
    with suppress(np.linalg.LinAlgError):  # a quick proof that there is none, as no eigenvalue passes the trace
        np.linalg.cholesky(correlation - _SINGULAR_RATIO * len(correlation) * np.eye(len(correlation)))
        return np.empty((len(correlation), 0))
    eigenvalues, vectors = symmetric_spectrum(correlation)
    return vectors[:, eigenvalues <= _SINGULAR_RATIO * eigenvalues[0]]


def dependent_variables(correlation: Floats) -> Integers:
    """The variables that take part in an exact linear dependence; none if the matrix is regular."""
    return np.flatnonzero(np.linalg.norm(null_space(correlation), axis=1) > _IN_DEPENDENCE)


def adequacy(correlation: Floats, n: int) -> Adequacy:
    """For a regular correlation matrix."""
    p = len(correlation)
    inverse = np.linalg.inv(correlation)
    apart = ~np.eye(p, dtype=bool)
    plain = (correlation**2 * apart).sum(axis=0)
    partial = (inverse**2 / np.outer(np.diag(inverse), np.diag(inverse)) * apart).sum(axis=0)
    log_determinant = float(np.linalg.slogdet(correlation)[1])
    chi2, df = max(-(n - 1 - (2 * p + 5) / 6) * log_determinant, 0.0), p * (p - 1) // 2
    with np.errstate(invalid="ignore"):  # exactly uncorrelated variables have no KMO
        kmo, each = plain.sum() / (plain.sum() + partial.sum()), plain / (plain + partial)
    return Adequacy(float(kmo), each, log_determinant, chi2, df, float(chi2_p(chi2, df)))
