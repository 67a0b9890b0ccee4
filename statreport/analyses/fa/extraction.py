"""Unrotated loadings from a correlation matrix."""

from collections.abc import Callable

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.frozen import frozen
from statreport.core.language import _
from statreport.core.progress import advance
from statreport.numerics.decomposition import squared_lengths, symmetric_spectrum

LEAST_UNIQUENESS = 0.005  # as in R's factanal
_SETTLED = 1e-9
_FLAT = 1e-4  # a gradient this small counts as a minimum, whatever the optimizer says of its last line search
_SCALE = 0.01  # factanal's: with it the search takes the same path, and so ends in the same of several minima
_PARTIAL_FROM = 40
_WORK = 1e11  # multiplications to spend on iterating


@frozen
class Extracted:
    loadings: Floats
    uniquenesses: Floats
    converged: bool = True


def degrees_of_freedom(variables: int, factors: int) -> int:
    return ((variables - factors) ** 2 - variables - factors) // 2


def most_factors(variables: int) -> int:
    """Ledermann's bound: with more common factors, the model has more unknowns than there are correlations."""
    return max(count for count in range(variables) if degrees_of_freedom(variables, count) >= 0)


def _most_iterations(variables: int) -> int:
    return int(np.clip(_WORK / variables**3, 100, 10_000))


def _leading(matrix: Floats, count: int) -> tuple[Floats, Floats]:
    size = len(matrix)
    values: Floats
    vectors: Floats
    if size >= _PARTIAL_FROM:
        from scipy.linalg import eigh

        values, vectors = eigh(matrix, subset_by_index=(size - count, size - 1), check_finite=False)
        if len(values) == count:  # LAPACK may return fewer from a cluster of equal eigenvalues
            return values[::-1], vectors[:, ::-1]
    values, vectors = symmetric_spectrum(matrix)
    return values[:count], vectors[:, :count]


def _axes(correlation: Floats, uniquenesses: Floats, count: int) -> Floats:
    values, vectors = _leading(correlation - np.diag(uniquenesses), count)
    loadings: Floats = vectors * np.sqrt(values.clip(0))
    return loadings


def principal_axes(correlation: Floats, count: int, start: Floats) -> Extracted:
    """Each round puts the last round's communalities, held to 1, on the diagonal."""
    uniquenesses, most = 1 - start, _most_iterations(len(start))
    for iteration in range(most):
        advance(_("Extracting the factors"), iteration / most)
        loadings = _axes(correlation, uniquenesses, count)
        earlier, uniquenesses = uniquenesses, (1 - squared_lengths(loadings)).clip(0)
        if converged := bool(np.abs(uniquenesses - earlier).max() < _SETTLED):
            break
    advance(_("Extracting the factors"), 1)
    return Extracted(loadings, uniquenesses, converged)


def minimum_residuals(correlation: Floats, count: int, start: Floats) -> Extracted:
    def misfit(uniquenesses: Floats) -> tuple[float, Floats]:
        loadings = _axes(correlation, uniquenesses, count)
        residuals = loadings @ loadings.T + np.diag(uniquenesses) - correlation
        return float(np.vdot(residuals, residuals)) / 2, np.diag(residuals)

    uniquenesses, converged = _minimize(misfit, 1 - start)
    return Extracted(_axes(correlation, uniquenesses, count), uniquenesses, converged)


def maximum_likelihood(correlation: Floats, count: int, start: Floats) -> Extracted:
    log_determinant = np.linalg.slogdet(correlation)[1]

    def solved(uniquenesses: Floats) -> tuple[Floats, Floats]:
        root = np.sqrt(uniquenesses)[:, None]
        values, vectors = _leading(correlation / (root * root.T), count)
        values = values.clip(1)
        return values, root * vectors * np.sqrt(values - 1)

    def discrepancy(uniquenesses: Floats) -> tuple[float, Floats]:
        # The sum of e - ln e - 1 over the dropped eigenvalues is that over all of them less that over the kept ones.
        values, loadings = solved(uniquenesses)
        whole = (1 / uniquenesses + np.log(uniquenesses) - 1).sum() - log_determinant
        gradient = (squared_lengths(loadings) + uniquenesses - 1) / uniquenesses**2
        return float(whole - (values - np.log(values) - 1).sum()), gradient

    uniquenesses, converged = _minimize(discrepancy, (1 - 0.5 * count / len(start)) * (1 - start))
    return Extracted(solved(uniquenesses)[1], uniquenesses, converged)


def _minimize(objective: Callable[[Floats], tuple[float, Floats]], start: Floats) -> tuple[Floats, bool]:
    from scipy.optimize import Bounds, minimize

    most, calls = _most_iterations(len(start)), 0

    def scaled(point: Floats) -> tuple[float, Floats]:
        nonlocal calls
        advance(_("Extracting the factors"), (calls := calls + 1) / most)
        value, gradient = objective(point * _SCALE)
        return value, gradient * _SCALE

    found = minimize(
        scaled,
        start.clip(LEAST_UNIQUENESS, 1) / _SCALE,
        jac=True,
        method="L-BFGS-B",
        bounds=Bounds(LEAST_UNIQUENESS / _SCALE, 1 / _SCALE),
        options={"maxfun": most, "ftol": 1e-14, "gtol": 1e-7 * _SCALE, "maxcor": 20},
    )
    advance(_("Extracting the factors"), 1)
    uniquenesses = found.x * _SCALE
    downhill = (uniquenesses - found.jac / _SCALE * uniquenesses).clip(LEAST_UNIQUENESS, 1) - uniquenesses
    return uniquenesses, bool(np.abs(downhill).max() < _FLAT)


COMMON_FACTORS = {"paf": principal_axes, "minres": minimum_residuals, "ml": maximum_likelihood}
