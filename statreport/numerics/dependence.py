"""Which variables follow from others, exactly or almost."""

import numpy as np

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.frozen import frozen
from statreport.numerics.correlations import null_space

ALMOST = 0.99  # R²
_NEGLIGIBLE_WEIGHT = 1e-5
_MOST_ALMOST, _MOST_SOURCES = 3, 30
_FEWEST_SPARE = 5  # cases beyond the number of variables; with fewer, anything can be predicted


@frozen
class Dependence:
    variable: int
    sources: Integers  # what it follows from, in the table's order
    r2: float


def redundant_variables(correlation: Floats) -> Integers:
    """As few variables as must go to make the matrix regular.

    The one with the most weight in a relation goes, which is a total and not one of its parts; of equals, the last.
    """
    null, redundant = null_space(correlation), []
    for _relation in range(null.shape[1]):
        redundant.append(row := _last_largest(np.einsum("ij,ij->i", null, null)))
        null = null - np.outer(null @ null[row], null[row] / (null[row] @ null[row]))
    return np.sort(np.array(redundant, dtype=np.intp))


def exact_dependences(correlation: Floats) -> list[Dependence]:
    redundant = redundant_variables(correlation)
    if not len(redundant):
        return []
    kept = np.setdiff1d(np.arange(len(correlation)), redundant)
    weights = np.linalg.solve(correlation[np.ix_(kept, kept)], correlation[np.ix_(kept, redundant)])
    return [
        Dependence(int(variable), kept[np.abs(column) > _NEGLIGIBLE_WEIGHT], 1.0)
        for variable, column in zip(redundant, weights.T, strict=True)
    ]


def near_dependences(correlation: Floats, cases: int) -> list[Dependence]:
    """For a regular matrix: the best predicted variable, then the best of the rest without it, and so on."""
    inverse, found = np.linalg.inv(correlation), list[Dependence]()
    left, spare = np.ones(len(correlation), dtype=bool), cases - len(correlation)
    while len(found) < _MOST_ALMOST and spare >= _FEWEST_SPARE:
        variable = _last_largest(np.diag(inverse))
        if 1 - (cases - 1) / spare / inverse[variable, variable] < ALMOST:  # the adjusted R²
            break
        left[variable] = False
        found.append(_from_fewest(correlation, variable, left, 1 / inverse[variable, variable]))
        inverse = inverse - np.outer(inverse[variable], inverse[variable] / inverse[variable, variable])
    return [dependence for dependence in found if dependence.r2 >= ALMOST]


def _from_fewest(correlation: Floats, variable: int, allowed: Booleans, least: float) -> Dependence:
    """Forward selection, until the unexplained share is near the `least` that all allowed variables leave."""
    partial, candidates, sources = correlation.copy(), np.flatnonzero(allowed).tolist(), list[int]()
    while candidates and len(sources) < _MOST_SOURCES and partial[variable, variable] > min(2 * least, 1 - ALMOST):
        best = candidates.pop(int((partial[variable, candidates] ** 2 / np.diag(partial)[candidates]).argmax()))
        sources.append(best)
        partial -= np.outer(partial[best], partial[best] / partial[best, best])
    return Dependence(variable, np.sort(sources), float(1 - partial[variable, variable]))


def _last_largest(values: Floats) -> int:
    return int(np.flatnonzero(values >= values.max() * (1 - 1e-6))[-1])
