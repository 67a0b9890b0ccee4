"""Six answers to "how many components?"."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from statreport.analyses.pca.solution import Solution
from statreport.core.arrays import Floats
from statreport.numerics.decomposition import Spectrum, kaiser_count
from statreport.numerics.parallel_analysis import leading_above, random_eigenvalues

if TYPE_CHECKING:
    from statreport.analyses.pca.compute import Pca

LARGEST_RESIDUAL = 0.1
_ELBOW_POINTS = 30
_SIMULATED_SIDE = 1000
_RESIDUAL_WORK = 2e8


def chance_eigenvalues(result: "Pca") -> Floats | None:
    """What independent variables of the same variances would give. Without centring, the mean would count as signal."""
    if result.options.matrix == "uncentered" or min(result.effective_cases, result.active.p) > _SIMULATED_SIDE:
        return None
    return random_eigenvalues(result.effective_cases, result.solution.variances, result.options.seed)


def side_by_side(result: "Pca") -> pd.DataFrame:
    """NaN where a criterion has no answer."""
    spectrum, chance = result.spectrum, result.chance_eigenvalues
    dimensions = spectrum.rank if spectrum.complete else min(result.effective_cases - 1, result.active.p)
    sticks = np.cumsum(1 / np.arange(dimensions, 0, -1))[::-1] / dimensions * spectrum.total
    enough = np.flatnonzero(np.cumsum(spectrum.percent) >= result.options.variance_share - 1e-9)

    def within_reach(count: int) -> float:
        """A count that uses up an incomplete spectrum may really be larger."""
        return count if spectrum.complete or count < spectrum.rank else np.nan

    counts = {
        "kaiser": within_reach(kaiser_count(spectrum)),
        "elbow": _before_elbow(spectrum),
        "variance": enough[0] + 1 if len(enough) else np.nan,
        "residual": _until_small_residuals(result.solution),
        "broken_stick": within_reach(leading_above(spectrum.eigenvalues, sticks)),
        "parallel": np.nan if chance is None else within_reach(leading_above(spectrum.eigenvalues, chance)),
    }
    return pd.DataFrame({"components": counts}, dtype=float)


def _before_elbow(spectrum: Spectrum) -> float:
    """The elbow is the point of the scree plot farthest below the line from its first point to its last."""
    values = spectrum.eigenvalues[:_ELBOW_POINTS]
    if len(values) < 3:
        return np.nan
    sag = np.linspace(values[0], values[-1], len(values)) - values
    return float(sag.argmax()) if sag.max() > 1e-9 * values[0] else np.nan


def _until_small_residuals(solution: Solution) -> float:
    spectrum, p = solution.spectrum, len(solution.variances)
    if not spectrum.complete or p * p * min(spectrum.rank, 50) > _RESIDUAL_WORK:
        return np.nan
    loadings = solution.loadings(spectrum.rank)
    residual = loadings @ loadings.T
    for count in range(min(spectrum.rank, int(_RESIDUAL_WORK / p**2)) + 1):
        if count:
            residual -= np.outer(loadings[:, count - 1], loadings[:, count - 1])
        np.fill_diagonal(residual, 0)
        if np.abs(residual).max() < LARGEST_RESIDUAL:
            return count
    return np.nan
