"""The numbers of a PCA's optional tables."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from statreport.analyses.pca.cases import Projected
from statreport.analyses.pca.options import PcaOptions
from statreport.analyses.pca.solution import Solution
from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset
from statreport.core.table import component_keys
from statreport.numerics.decomposition import Spectrum

if TYPE_CHECKING:
    from statreport.numerics.robust_pca import RobustComponents

NOISE_RATIO, WEAK_RATIO = 0.2, 2.0
NOISE_WEIGHT, WEAK_WEIGHT = 0.1, 0.25


def reconstruction(spectrum: Spectrum, per_case: float) -> pd.DataFrame:
    """`per_case` turns a sum of eigenvalues into the mean squared distance of a case from its reconstruction."""
    unlisted = 0.0 if spectrum.complete else spectrum.total - spectrum.eigenvalues.sum()
    dropped = np.append(np.cumsum(spectrum.eigenvalues[:0:-1])[::-1], 0.0) + unlisted
    columns = {"dropped": dropped, "mean_squared_error": dropped * per_case, "percent": 100 * dropped / spectrum.total}
    return pd.DataFrame(columns, pd.RangeIndex(1, spectrum.rank + 1)).dropna(axis=1)


def signal_to_noise(dataset: Dataset, options: PcaOptions) -> pd.DataFrame:
    measured = dataset.all_measured
    rows = {}
    given = dataset.by_variable(options.detection_limits, "detection_limits")
    for name, limit in (dataset.detection_limits | given).items():
        values = measured[name].to_numpy()
        below = int((values < limit).sum())
        ratio = values[values > limit].sum() / (limit * below) if below else np.inf
        weight = NOISE_WEIGHT if ratio < NOISE_RATIO else WEAK_WEIGHT if ratio <= WEAK_RATIO else 1.0
        rows[name] = {"limit": limit, "below": below, "ratio": ratio, "weight": weight}
    return pd.DataFrame.from_dict(rows, orient="index")


def correlations(variables: pd.DataFrame, cases: Projected, matrix: str) -> Floats:
    """Of supplementary variables with the components; cosines when nothing is centred."""
    values, coordinates = variables, cases.coordinates
    if matrix == "within" and cases.groups is not None:
        values = values - values.groupby(cases.groups.to_numpy()).transform("mean")
    elif matrix != "uncentered":
        values, coordinates = values - values.mean(), coordinates - coordinates.mean(axis=0)
    lengths = np.outer(np.linalg.norm(values, axis=0), np.linalg.norm(coordinates, axis=0))
    cosines: Floats = values.to_numpy().T @ coordinates / np.where(lengths > 0, lengths, np.nan)
    return cosines


def centroids(categories: pd.DataFrame, cases: Projected) -> pd.DataFrame:
    coordinates = pd.DataFrame(cases.coordinates)
    means = {name: coordinates.groupby(column.array, observed=True).mean() for name, column in categories.items()}
    return pd.concat(frame.set_axis([f"{name}: {value}" for value in frame.index]) for name, frame in means.items())


def _cosines(first: Spectrum, second: Spectrum) -> Floats:
    count = min(first.rank, second.rank)
    cosines: Floats = np.einsum("ij,ij->j", first.vectors[:, :count], second.vectors[:, :count])
    return cosines


def pointing_like(solution: Solution, model: Solution) -> Solution:
    signs = np.ones(solution.spectrum.rank)
    signs[np.flatnonzero(_cosines(solution.spectrum, model.spectrum) < 0)] = -1
    return replace(solution, spectrum=solution.spectrum.signed(signs))


def comparison(spectrum: Spectrum, baseline: Spectrum, count: int) -> pd.DataFrame:
    count = min(count, baseline.rank)
    columns = {
        "eigenvalue": spectrum.eigenvalues[:count],
        "percent": spectrum.percent[:count],
        "baseline_eigenvalue": baseline.eigenvalues[:count],
        "baseline_percent": baseline.percent[:count],
        "angle": np.degrees(np.arccos(np.abs(_cosines(spectrum, baseline)[:count]).clip(max=1))),
    }
    return pd.DataFrame(columns, component_keys(count))


def robust_distances(robust: "RobustComponents", cases: pd.Index) -> pd.DataFrame:
    columns = {"score_distance": robust.score_distances, "orthogonal_distance": robust.orthogonal_distances}
    return pd.DataFrame({**columns, "outlier": robust.outlyingness > 1}, cases)
