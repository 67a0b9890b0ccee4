"""Horn's parallel analysis: the eigenvalues that uncorrelated data of the same size would give."""

from collections.abc import Callable

import numpy as np

from statreport.core.arrays import Floats

QUANTILE = 0.95
_MOST_DRAWS, _FEWEST_DRAWS = 200, 10
_WORK = 6e8  # multiplications to spend; the larger the table, the less its random eigenvalues vary


def random_eigenvalues(
    n: int, variances: Floats, seed: int, correlation: bool = True, reduce: Callable[[Floats], Floats] | None = None
) -> Floats:
    """The 95th percentile of each eigenvalue for n cases of independent normal variables with these variances.

    With `correlation`, each sample is rescaled to have exactly these variances. `reduce` may change each sample's
    p x p matrix first, as factor analysis does with its diagonal.
    """
    p, freedom = len(variances), n - 1
    random = np.random.default_rng(seed)
    spectra = []
    for _draw in range(int(np.clip(_WORK / (p * min(n, p) ** 2), _FEWEST_DRAWS, _MOST_DRAWS))):
        table = random.standard_normal((min(freedom, p), p))
        if freedom >= p:
            # Bartlett's decomposition: this p x p triangle has the same random cross-products as n normal cases.
            table = np.triu(table, 1) + np.diag(np.sqrt(random.chisquare(freedom - np.arange(p))))
        table *= np.sqrt(variances / (np.einsum("ij,ij->j", table, table) if correlation else freedom))
        spectra.append(np.linalg.eigvalsh(reduce(table.T @ table) if reduce else table @ table.T)[::-1])
    percentiles: Floats = np.quantile(spectra, QUANTILE, axis=0)
    return percentiles


def noise_bound(n: int, p: int, strict: bool = False) -> float:
    """The first eigenvalue that uncorrelated variables pass with the chance 0.05, or 0.001 if `strict`.

    By the Tracy–Widom law (Johnstone 2001), which needs no simulation and errs on the high side for correlations.
    """
    rows, columns = np.sqrt(n - 1), np.sqrt(p)
    scale = (rows + columns) * (1 / rows + 1 / columns) ** (1 / 3)
    return float(((rows + columns) ** 2 + (3.27 if strict else 0.98) * scale) / (n - 1))


def leading_above(eigenvalues: Floats, thresholds: Floats) -> int:
    """How many eigenvalues pass their thresholds before the first that doesn't."""
    size = min(len(eigenvalues), len(thresholds))
    return int(np.cumprod(eigenvalues[:size] > thresholds[:size]).sum())
