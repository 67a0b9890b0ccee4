"""Principal components that outliers can't turn, and each case's distances within and from their space."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import special

from statreport.core.arrays import Floats
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.core.language import Message, _
from statreport.numerics import projection_pursuit as pursuit
from statreport.numerics import robust_scatter as robust
from statreport.numerics.decomposition import Spectrum, decompose, default_count, rounding_noise, squared_lengths
from statreport.numerics.moments import Moments, Scaling, over_blocks
from statreport.numerics.robust_scale import median_scaling, regular_deviations
from statreport.numerics.robust_weights import estimate
from statreport.numerics.sampling import sampled_rows
from statreport.numerics.screening import Rules, screen

ALPHA = 0.05  # the chance of any outlier in a normal table
_MOST_PROJECTED_CASES = 10_000
_WIDE_WORK, _FEWEST_SAMPLED = 3e9, 300
_ROUNDING = 1e-11
_REGULAR_SHARE = 0.6

_CLASSICAL_ONLY = _(
    "There are too few cases per variable for BACON, so only the outliers found by the classical distance were "
    "left out of the robust components."
)
_TOO_WIDE = _(
    "There are too many variables for {--robust} {method}: it needs several cases for each, and takes at most "
    "{limit}. Choose robpca or rapca, which work with any number.",
    limit=robust.MOST_VARIABLES,
)


@frozen
class RobustComponents:
    scaling: Scaling
    spectrum: Spectrum  # of the scaled table; each vector's largest entry is positive
    variances: Floats  # of the scaled variables
    retained: int
    score_distances: Floats
    orthogonal_distances: Floats  # all zero, like their cut, when the retained components span the data
    score_cut: float  # the usual cuts, each of which 2.5 % of normal cases pass
    orthogonal_cut: float
    score_limit: float  # the cuts that make an outlier, which allow for testing every case
    orthogonal_limit: float
    notes: tuple[Message, ...]

    @property
    def outlyingness(self) -> Floats:
        """Above 1 for an outlier."""
        orthogonal = self.orthogonal_distances / self.orthogonal_limit if self.orthogonal_limit > 0 else 0.0
        ratios: Floats = np.maximum(self.score_distances / self.score_limit, orthogonal)
        return ratios


def robust_components(
    table: Floats,
    names: Sequence[str],
    method: str,
    *,
    components: int | None,
    standardize: bool,
    weights: Floats | None,
    seed: int,
) -> RobustComponents:
    n, p = table.shape
    rows = sampled_rows(n, _sample_size(p, method), seed)
    sample = table[rows]
    notes = [robust.sampling_note(len(rows), n)] if len(rows) < n else []
    medians = median_scaling(sample, names)
    factor = np.ones(p) if weights is None else np.asarray(weights, dtype=float)

    if method in ("robpca", "rapca"):
        if standardize:
            factor = factor * medians.factor / regular_deviations(medians.apply(sample))
        scaling = replace(medians, factor=factor)
        search = pursuit.robpca if method == "robpca" else pursuit.rapca
        axes = search(scaling.apply(sample), rounding_noise(scaling, 1), components, seed)
    else:
        regular, widening = _regular_cases(sample, names, medians, method, seed, notes)
        if standardize:  # by the estimate's own deviations, which makes it a matrix of correlations
            factor = factor / (Moments.of(regular).deviations * np.sqrt(widening))
        scaling = replace(medians, factor=factor)
        axes = pursuit.classical_axes(scaling.apply(regular), rounding_noise(scaling, 1), widening)

    order = np.argsort(-axes.variances, kind="stable")
    variances = axes.vectors**2 @ axes.variances
    eigenvalues = axes.variances[order]
    spectrum = Spectrum(eigenvalues, axes.vectors[:, order], float(eigenvalues.sum()), "qr").largest_positive()
    scaling = replace(scaling, offset=axes.centre / factor)
    retained = min(components or default_count(spectrum), spectrum.rank)
    score, orthogonal = _distances(table, scaling, spectrum, retained)
    score_cut = float(np.sqrt(special.chdtri(retained, robust.REWEIGHTING_TAIL)))
    orthogonal_cut = pursuit.orthogonal_cut(orthogonal[rows])
    # The components are fitted to some of the cases, which therefore lie nearer to them than the others do.
    fitted = max(pursuit.ROBPCA_SHARE * len(rows), retained + 2)
    overfit = float(np.sqrt((fitted + retained + 1) / (fitted - retained - 1)))
    limits = max(_limit(score[rows], n), score_cut), max(overfit * _limit(orthogonal[rows], n), orthogonal_cut)
    cuts = score_cut, orthogonal_cut
    return RobustComponents(scaling, spectrum, variances, retained, score, orthogonal, *cuts, *limits, tuple(notes))


def _limit(distances: Floats, cases: int) -> float:
    """The distance that any of so many regular cases passes with the chance α / 2.

    Distances to the power 2/3 are nearly normal. From their lower 60 %, every one within the limit is
    taken in until no more come. The limit thus follows the regular cases, however tight the components are.
    """
    powers = np.sort(distances) ** (2 / 3)
    count, taken = 0, max(int(_REGULAR_SHARE * len(powers)), 3)
    while taken > count:
        count = taken
        reach = np.sqrt(robust.regrown_cut(len(powers), 1, count, ALPHA / cases))
        limit = powers[:count].mean() + reach * powers[:count].std(ddof=1)
        taken = int(np.searchsorted(powers, limit, "right"))
    return float(limit**1.5)


def _sample_size(p: int, method: str) -> int:
    if p > robust.MOST_VARIABLES:
        return max(int(np.sqrt(_WIDE_WORK / p)), _FEWEST_SAMPLED)
    return {"rapca": pursuit.MOST_PURSUED_CASES, "robpca": _MOST_PROJECTED_CASES}.get(method, robust.sample_size(p))


def _regular_cases(
    sample: Floats, names: Sequence[str], medians: Scaling, method: str, seed: int, notes: list[Message]
) -> tuple[Floats, float]:
    """The rows that the method trusts, and what makes their covariance consistent. May add to `notes`."""
    n, p = sample.shape
    if p > robust.MOST_VARIABLES:
        raise NotComputableError(_TOO_WIDE.filled(method=method), "robust")
    moments = Moments.of(sample)
    spectrum = decompose(sample, Scaling.standardizing(moments), n - 1)
    rank = spectrum.rank
    if n <= rank + 1 < p + 1:
        raise NotComputableError(_TOO_WIDE.filled(method=method), "robust")
    robust.require_cases(n, rank, method)
    if method != "bacon":
        basis = robust.span_basis(spectrum.vectors, moments.deviations * medians.factor)
        return _standing_for(estimate(medians.apply(sample) @ basis, method, seed), sample)
    screening = screen(sample, names, Rules(n, alpha=ALPHA, seed=seed), moments)
    if screening.robust:
        return sample[screening.robust.rows], 1.0
    if robust.bacon_factor(n, rank) <= robust.LARGEST_BACON_FACTOR:
        raise NotComputableError(screening.obstacle)
    notes.append(_CLASSICAL_ONLY)
    return sample[~screening.measure(sample).flags], 1.0


def _standing_for(scatter: robust.Scatter, sample: Floats) -> tuple[Floats, float]:
    """Rows with the estimate's centre, and the factor that gives them its covariances."""
    if scatter.weights is None:
        return sample[scatter.kept], scatter.widening
    # A weight shrinks a case's deviation, and its mirror image keeps the centre in place.
    weights = scatter.weights
    centre = weights @ sample / weights.sum()
    deviations = (sample - centre) * np.sqrt(weights)[:, None]
    return centre + np.vstack([deviations, -deviations]), scatter.widening * (len(sample) - 0.5) / weights.sum()


def _distances(table: Floats, scaling: Scaling, spectrum: Spectrum, retained: int) -> Floats:
    """The score distances, and the orthogonal ones with what is only rounding set to zero."""
    vectors, deviations = spectrum.vectors[:, :retained], np.sqrt(spectrum.eigenvalues[:retained])
    stored = 4 * rounding_noise(scaling, 1)

    def both(block: Floats) -> Floats:
        prepared = scaling.apply(block)
        coordinates = prepared @ vectors
        off = np.sqrt(squared_lengths(prepared - coordinates @ vectors.T))
        off[off <= _ROUNDING * (np.sqrt(squared_lengths(coordinates)) + deviations[0]) + stored] = 0
        return np.column_stack([np.sqrt(squared_lengths(coordinates / deviations)), off])

    return over_blocks(both, table).T
