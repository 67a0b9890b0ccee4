"""Prepares the active table as `--matrix` asks, and decomposes it."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from statreport.analyses.pca import selection
from statreport.analyses.pca.options import PcaOptions
from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import _, listed
from statreport.numerics.decomposition import Spectrum, decompose, default_count, require_components
from statreport.numerics.moments import Moments, Scaling, moments_of

if TYPE_CHECKING:
    from statreport.numerics.robust_pca import RobustComponents


@frozen
class Solution:
    scaling: Scaling
    spectrum: Spectrum
    variances: Floats  # the diagonal of the analysed matrix
    divisor: float
    group_shifts: pd.DataFrame | None = None  # for `within`: each group's mean less the mean of all
    robust: "RobustComponents | None" = None

    def loadings(self, count: int) -> Floats:
        spectrum = self.spectrum
        return spectrum.vectors[:, :count] * np.sqrt(spectrum.eigenvalues[:count]) / np.sqrt(self.variances)[:, None]

    def levelled(self, dataset: Dataset) -> Floats:
        """The values, for `within` moved so that all groups share one mean. A case with no known group stays put."""
        if self.group_shifts is None or dataset.groups is None:
            return dataset.matrix
        shifts: Floats = self.group_shifts.reindex(dataset.groups.to_numpy(), fill_value=0.0).to_numpy()
        return dataset.matrix - shifts


def classical_scaling(moments: Moments, matrix: str, weights: Floats) -> tuple[Scaling, Floats, float]:
    """The scaling, the analysed matrix's diagonal and its divisor."""
    n = moments.count
    if matrix == "uncentered":
        zeros = np.zeros_like(weights)
        return Scaling(zeros, zeros, weights), (moments.variances * (n - 1) / n + moments.mean**2) * weights**2, n
    factor = weights / moments.deviations if matrix == "correlation" else weights
    return Scaling(moments.origin, moments.offset, factor), moments.variances * factor**2, n - 1


def solve(active: Dataset, options: PcaOptions, weights: Floats | None = None, any_signs: bool = False) -> Solution:
    weights = selection.weights(active, options) if weights is None else weights
    if options.robust != "none":
        return _robust(active, options, weights)
    if options.matrix == "within":
        return _within(active, options, weights, any_signs)
    moments = moments_of(active)
    scaling, variances, divisor = classical_scaling(moments, options.matrix, weights)
    spectrum = decompose(active.matrix, scaling, divisor, options.components or 0, moments, any_signs)
    return Solution(scaling, spectrum, variances, divisor)


def _robust(active: Dataset, options: PcaOptions, weights: Floats) -> Solution:
    from statreport.numerics.robust_pca import robust_components

    found = robust_components(
        active.matrix,
        list(active.variables),
        options.robust,
        components=options.components,
        standardize=options.matrix == "correlation",
        weights=weights,
        seed=options.seed,
    )
    return Solution(found.scaling, found.spectrum, found.variances, active.n - 1, robust=found)


def _within(active: Dataset, options: PcaOptions, weights: Floats, any_signs: bool) -> Solution:
    groups = _usable_groups(active)
    codes, sizes = groups.cat.codes.to_numpy(), groups.value_counts(sort=False).to_numpy()
    overall = Scaling.centring(moments_of(active))
    centred = overall.apply(active.matrix)
    shifts = pd.DataFrame(centred).groupby(codes).mean().set_axis(groups.cat.categories)
    spread = centred.var(axis=0)
    centred -= shifts.to_numpy()[codes]
    if len(flat := active.variables[centred.var(axis=0) <= 1e-24 * spread]):
        message = _(
            "These variables don't vary within the groups: {names}. Leave them out with {--exclude}.",
            names=listed(flat),
        )
        raise NotComputableError(message, "matrix")
    divisor = active.n - len(sizes)
    if options.priors:
        centred *= np.sqrt(_priors(groups, options) * divisor / (sizes - 1))[codes, None]
    zeros = np.zeros(active.p)
    spectrum = decompose(centred, Scaling(zeros, zeros, weights), divisor, options.components or 0, any_signs=any_signs)
    # Removing the groups' means leaves rounding errors where it takes dimensions away.
    spectrum = replace(spectrum, eigenvalues=spectrum.eigenvalues[:divisor], vectors=spectrum.vectors[:, :divisor])
    variances = np.einsum("ij,ij->j", centred, centred) * weights**2 / divisor
    return Solution(replace(overall, factor=weights), spectrum, variances, divisor, shifts)


def _usable_groups(active: Dataset) -> "pd.Series[Any]":
    if active.groups is None:
        message = _("The within-group matrix needs groups. Name their column with {--groups}.")
        raise NotComputableError(message, "groups")
    groups: pd.Series[Any] = active.groups.cat.remove_unused_categories()
    if groups.isna().any():
        message = _(
            "These cases belong to no group: {names}. Give them one, or leave them out with {--exclude-cases}.",
            names=listed(active.cases[groups.isna().to_numpy()]),
        )
        raise NotComputableError(message, "groups")
    sizes = groups.value_counts(sort=False)
    if len(single := sizes.index[sizes == 1]):
        message = _(
            "A group of one case has no covariance: {names}. Merge such groups, or leave their cases out.",
            names=listed(single),
        )
        raise NotComputableError(message, "groups")
    return groups


def _priors(groups: "pd.Series[Any]", options: PcaOptions) -> Floats:
    names = [str(name) for name in groups.cat.categories]
    if set(options.priors) != set(names):
        raise StatreportError(_("Give a prior for each of these groups, and no other: {names}.", names=names), "priors")
    priors = np.array([options.priors[name] for name in names])
    shares: Floats = priors / priors.sum()
    return shares


def oriented(solution: Solution, options: PcaOptions) -> Solution:
    """With the signs that the user chose."""
    spectrum = solution.spectrum.largest_positive() if options.signs == "largest" else solution.spectrum
    options.check_axes(spectrum.rank)
    if (options.along or 0) > spectrum.rank:
        message = _(
            "There is no component {number}: give one from 1 to {count}.", number=options.along, count=spectrum.rank
        )
        raise StatreportError(message, "along")
    return replace(solution, spectrum=spectrum.signed(np.array(options.flips(spectrum.rank))))


def retained_count(solution: Solution, options: PcaOptions) -> int:
    require_components(options.components, solution.spectrum.rank)
    return options.components or (solution.robust.retained if solution.robust else default_count(solution.spectrum))
