"""Percentile intervals for eigenvalues and loadings."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from statreport.analyses.pca.options import PcaOptions
from statreport.analyses.pca.solution import Solution, solve
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.core.language import _
from statreport.core.progress import track
from statreport.core.table import component_keys

if TYPE_CHECKING:
    from statreport.analyses.pca.compute import Pca

DEFAULT_SAMPLES = 200
_UNASKED_WORK = 3e6  # past so many multiplications in one sample, the bootstrap must be asked for
_MOST_KEPT = 5e7  # loadings held in memory
_RIVALS = 3  # how many components past the retained ones may take the place of one


@frozen
class Intervals:
    eigenvalues: pd.DataFrame
    loadings: pd.DataFrame
    samples: int  # that could be used
    drawn: int


def intervals(result: "Pca") -> Intervals:
    active, solution, count, options = result.active, result.solution, result.retained, result.options
    drawn = options.bootstrap or DEFAULT_SAMPLES
    _check(active, count * drawn, options)
    random, weights = np.random.default_rng(options.seed), result.weights
    groups = active.groups if options.matrix == "within" else None
    codes = np.zeros(active.n) if groups is None else groups.cat.codes.to_numpy()
    strata = [np.flatnonzero(codes == code) for code in np.unique(codes)]
    eigenvalues, loadings = [], []
    for _sample in track(range(drawn), _("Bootstrapping"), drawn):
        rows = np.arange(active.n)
        for stratum in strata:  # each case is replaced by one of its own group, so the groups stay as they are
            rows[stratum] = random.choice(stratum, len(stratum))
        again = _solved(replace(active, values=pd.DataFrame(active.matrix[rows], copy=False)), options, weights)
        if again and again.spectrum.rank >= count:
            order, signs = _alignment(result.spectrum.vectors[:, :count], again.spectrum.vectors[:, : count + _RIVALS])
            eigenvalues.append(again.spectrum.eigenvalues[order])
            loadings.append(again.loadings(count + _RIVALS)[:, order] * signs)
    if len(loadings) < drawn / 2:
        raise NotComputableError(_("There are too few different cases for bootstrap intervals."))

    keys = component_keys(count)
    low, high = np.quantile(eigenvalues, [0.025, 0.975], axis=0)
    spectrum = pd.DataFrame({"eigenvalue": solution.spectrum.eigenvalues[:count], "low": low, "high": high}, keys)
    triples = np.stack([solution.loadings(count), *np.quantile(loadings, [0.025, 0.975], axis=0)], axis=2)
    columns = [key + suffix for key in keys for suffix in ("", "_low", "_high")]
    limits = pd.DataFrame(triples.reshape(active.p, -1), active.variables, columns)
    return Intervals(spectrum, limits, len(loadings), drawn)


def _check(active: Dataset, columns_kept: int, options: PcaOptions) -> None:
    if options.robust != "none":
        raise NotComputableError(_("Bootstrap intervals are given for classical components only."))
    if active.sample_of or (not options.bootstrap and active.n * active.p * min(active.n, active.p) > _UNASKED_WORK):
        raise NotComputableError(_("On a table this large the bootstrap is slow; ask for it with {--bootstrap 200}."))
    if active.p * columns_kept > _MOST_KEPT:
        raise NotComputableError(_("So many bootstrap loadings don't fit in memory. Ask for fewer samples."))


def _solved(sample: Dataset, options: PcaOptions, weights: Floats) -> Solution | None:
    """None for a sample in which a variable happens to be constant."""
    if not np.ptp(sample.matrix, axis=0).all():
        return None
    try:
        return solve(sample, options, weights, any_signs=True)
    except NotComputableError:
        return None


def _alignment(original: Floats, resampled: Floats) -> tuple[Integers, Floats]:
    """For each original component, the resampled one that is most like it, closest pairs first, and its sign."""
    cosines = original.T @ resampled
    free, order = np.abs(cosines), np.zeros(len(cosines), dtype=np.intp)
    for _pair in order:
        row, column = np.unravel_index(free.argmax(), free.shape)
        order[row] = column
        free[row], free[:, column] = -1, -1
    return order, np.where(cosines[np.arange(len(order)), order] < 0, -1.0, 1.0)
