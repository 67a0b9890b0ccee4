"""The numbers of the tables that only some PCAs have. Each is None where it doesn't apply."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from statreport.analyses.pca.solution import Solution, solve
from statreport.core.arrays import Floats
from statreport.core.table import component_keys
from statreport.numerics.decomposition import Spectrum

if TYPE_CHECKING:
    from statreport.analyses.pca.compute import Pca

NOISE_RATIO, WEAK_RATIO = 0.2, 2.0
NOISE_WEIGHT, WEAK_WEIGHT = 0.1, 0.25


def reconstruction(result: "Pca") -> pd.DataFrame | None:
    if result.solution.robust:
        return None
    spectrum = result.spectrum
    per_case = np.nan if result.options.priors else result.solution.divisor / result.active.analysed
    unlisted = 0.0 if spectrum.complete else spectrum.total - spectrum.eigenvalues.sum()
    dropped = np.append(np.cumsum(spectrum.eigenvalues[:0:-1])[::-1], 0.0) + unlisted
    columns = {"dropped": dropped, "mean_squared_error": dropped * per_case, "percent": 100 * dropped / spectrum.total}
    return pd.DataFrame(columns, pd.RangeIndex(1, spectrum.rank + 1)).dropna(axis=1)


def signal_to_noise(result: "Pca") -> pd.DataFrame | None:
    dataset, rows = result.dataset, {}
    given = dataset.by_variable(result.options.detection_limits, "detection_limits")
    if not given and (dataset.sample_of or not dataset.detection_limits):
        return None
    measured = dataset.all_measured
    for name, limit in (dataset.detection_limits | given).items():
        values = measured[name].to_numpy()
        below = int((values < limit).sum())
        ratio = values[values > limit].sum() / (limit * below) if below else np.inf
        weight = NOISE_WEIGHT if ratio < NOISE_RATIO else WEAK_WEIGHT if ratio <= WEAK_RATIO else 1.0
        rows[name] = {"limit": limit, "below": below, "ratio": ratio, "weight": weight}
    return pd.DataFrame.from_dict(rows, orient="index")


def supplementary_rays(result: "Pca") -> Floats | None:
    """The supplementary variables' correlations with the components; cosines when nothing is centred."""
    if (values := result.active.block("supplementary").numbers).empty:
        return None
    matrix, coordinates, groups = result.options.matrix, result.cases.coordinates, result.active.groups
    if matrix == "within" and groups is not None:
        values = values - values.groupby(groups.to_numpy()).transform("mean")
    elif matrix != "uncentered":
        values, coordinates = values - values.mean(), coordinates - coordinates.mean(axis=0)
    lengths = np.outer(np.linalg.norm(values, axis=0), np.linalg.norm(coordinates, axis=0))
    cosines: Floats = values.to_numpy().T @ coordinates / np.where(lengths > 0, lengths, np.nan)
    return cosines


def centroids(result: "Pca") -> pd.DataFrame | None:
    if (categories := result.active.block("supplementary").categories).empty:
        return None
    coordinates = pd.DataFrame(result.cases.coordinates)
    means = {name: coordinates.groupby(column.array, observed=True).mean() for name, column in categories.items()}
    return pd.concat(frame.set_axis([f"{name}: {value}" for value in frame.index]) for name, frame in means.items())


def _cosines(first: Spectrum, second: Spectrum) -> Floats:
    count = min(first.rank, second.rank)
    cosines: Floats = np.einsum("ij,ij->j", first.vectors[:, :count], second.vectors[:, :count])
    return cosines


def baseline(result: "Pca") -> Solution | None:
    """What a robust or within-group solution is set beside: the classical one of all cases, pointing alike."""
    if result.options.robust == "none" and result.options.matrix != "within":
        return None
    matrix = "covariance" if result.options.matrix == "within" else result.options.matrix
    plain = solve(result.active, result.options.model_copy(update={"robust": "none", "matrix": matrix}))
    signs = np.ones(plain.spectrum.rank)
    signs[np.flatnonzero(_cosines(plain.spectrum, result.spectrum) < 0)] = -1
    return replace(plain, spectrum=plain.spectrum.signed(signs))


def comparison(result: "Pca") -> pd.DataFrame | None:
    if result.baseline is None:
        return None
    spectrum, baseline = result.spectrum, result.baseline.spectrum
    count = min(result.retained, baseline.rank)
    columns = {
        "eigenvalue": spectrum.eigenvalues[:count],
        "percent": spectrum.percent[:count],
        "baseline_eigenvalue": baseline.eigenvalues[:count],
        "baseline_percent": baseline.percent[:count],
        "angle": np.degrees(np.arccos(np.abs(_cosines(spectrum, baseline)[:count]).clip(max=1))),
    }
    return pd.DataFrame(columns, component_keys(count))


def robust_distances(result: "Pca") -> pd.DataFrame | None:
    if (robust := result.solution.robust) is None:
        return None
    columns = {"score_distance": robust.score_distances, "orthogonal_distance": robust.orthogonal_distances}
    return pd.DataFrame({**columns, "outlier": robust.outlyingness > 1}, result.active.cases)
