"""Filling the gaps of a table, by its means or by regularized iterative PCA (Josse and Husson 2012)."""

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.frozen import frozen

_MOST_COMPONENTS = 10
_MOST_ITERATIONS = 1000
_MOST_WORK = 2e11  # multiplications in all; a large table gets fewer iterations
_TOLERANCE = 1e-7  # in standard deviations


@frozen
class Imputation:
    values: Floats
    components: int
    converged: bool


def impute_by_means(values: Floats) -> Floats:
    """Every column must have a value."""
    return np.where(np.isnan(values), np.nanmean(values, axis=0), values)


def impute_by_pca(values: Floats, components: int | None = None) -> Imputation:
    """Fill the NaNs from the leading components of the standardized table, refitted until they settle.

    Each component is shrunk by the noise that the dropped ones show, so that weak structure falls back on the means
    and isn't overfitted. By default the components are those that Kaiser's rule keeps once means fill the gaps.
    Every column must have a value.
    """
    n, p = values.shape
    rows, columns = np.nonzero(np.isnan(values))
    incomplete, place = np.unique(rows, return_inverse=True)
    rank = min(n - 1, p)
    centre, scale = np.nanmean(values, axis=0), np.nanstd(values, axis=0)
    scale[scale == 0] = 1
    table = (values - centre) / scale
    table[rows, columns] = 0
    converged = False
    for _iteration in range(int(np.clip(_MOST_WORK / (n * p * min(n, p)), 20, _MOST_ITERATIONS))):
        mean = table.mean(axis=0)
        table -= mean
        deviation = np.sqrt(np.einsum("ij,ij->j", table, table) / n)
        deviation[deviation == 0] = 1
        table /= deviation
        centre, scale = centre + scale * mean, scale * deviation
        eigenvalues, vectors = np.linalg.eigh(table.T @ table if p <= n else table @ table.T)
        eigenvalues, vectors = eigenvalues[::-1][:rank].clip(0), vectors[:, ::-1]
        if components is None:
            components = int(np.clip((eigenvalues > eigenvalues.mean()).sum(), 1, _MOST_COMPONENTS))
        components = min(components, rank - 1)
        kept, vectors = eigenvalues[:components], vectors[:, :components]
        noise = eigenvalues[components:].mean()
        shrinkage = 1 - noise / np.maximum(kept, np.finfo(float).tiny)
        if p <= n:
            left, right = table[incomplete] @ vectors, vectors
        else:
            left, right = vectors[incomplete], table.T @ vectors
        fitted = np.einsum("ik,ik->i", (left * shrinkage)[place], right[columns])
        change = np.abs(fitted - table[rows, columns]).max(initial=0)
        table[rows, columns] = fitted
        if converged := bool(change < _TOLERANCE):
            break
    completed = values.copy()
    completed[rows, columns] = centre[columns] + scale[columns] * table[rows, columns]
    return Imputation(completed, components or 0, converged)
