"""Robust components that need no covariance matrix of all the variables, and so work when p > n."""

import numpy as np
from scipy import special

from statreport.core.arrays import Floats
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.core.language import _
from statreport.core.progress import track
from statreport.numerics import robust_scatter as robust
from statreport.numerics.decomposition import MOST_DEFAULT, Spectrum, decompose, default_count, squared_lengths
from statreport.numerics.moments import Moments, Scaling
from statreport.numerics.robust_scale import medians_and_mads, univariate_mcd, widest_by_qn
from statreport.numerics.robust_subsets import mcd
from statreport.numerics.sampling import sampled_rows

ROBPCA_SHARE = 0.75
MOST_PURSUED_CASES = 2000
_SMALL_DIMENSION, _CASES_PER_DIMENSION = 10, 5
_DIRECTIONS, _DIRECTIONS_AT_ONCE = 250, 50
_PROJECTED_CELLS = 500_000
_NEGLIGIBLE = 1e-10
_TOO_MANY_EQUAL = _("Too many cases are equal for this robust method to measure their spread. Choose another method.")


@frozen
class Axes:
    """Orthogonal directions with the robust variance along each, in no particular order."""

    centre: Floats
    vectors: Floats
    variances: Floats


def classical_axes(rows: Floats, noise: float, widening: float = 1.0) -> Axes:
    """`noise` is the spread that rounding the raw values could give to a direction that has none."""
    moments = Moments.of(rows)
    spectrum = decompose(rows, Scaling.centring(moments), (len(rows) - 1) / widening)
    real = spectrum.eigenvalues > widening * noise**2
    if not real.any():
        raise NotComputableError(_TOO_MANY_EQUAL, "robust")
    return Axes(moments.mean, spectrum.vectors[:, real], spectrum.eigenvalues[real])


def _spanned(table: Floats, noise: float) -> Floats:
    """The same cases in no more dimensions than they span."""
    whole = classical_axes(table, noise)
    return (table - whole.centre) @ whole.vectors if len(whole.variances) < table.shape[1] else table


def residuals(centred: Floats, vectors: Floats) -> Floats:
    return centred - (centred @ vectors) @ vectors.T


def orthogonal_cut(distances: Floats, size: int | None = None) -> float:
    """The distances to the power 2/3 are nearly normal. By their median and MAD, or by their MCD of this size."""
    powers = distances ** (2 / 3)
    centre, scale = univariate_mcd(powers[None], size) if size else medians_and_mads(powers[:, None])
    return float((centre[0] + scale[0] * special.ndtri(1 - robust.REWEIGHTING_TAIL)) ** 1.5)


def robpca(table: Floats, noise: float, components: int | None, seed: int) -> Axes:
    """Hubert, Rousseeuw and Vanden Branden (2005), with rrcov's defaults. The trailing axes are the regular cases'."""
    spanned = _spanned(table, noise)
    n, rank = spanned.shape
    robust.require_cases(n, min(components or 2, rank), "robpca")
    if rank <= min(n // _CASES_PER_DIMENSION, _SMALL_DIMENSION):
        return _mcd_axes(table, spanned, noise, seed)

    size = min(robust.subset_size(n, min(max(components or 0, _SMALL_DIMENSION), rank), ROBPCA_SHARE), n - 1)
    core = classical_axes(table[np.argsort(_outlyingness(spanned, size, seed), kind="stable")[:size]], noise)
    count = components or default_count(Spectrum(core.variances, core.vectors, float(core.variances.sum())))
    count = min(count, (n - 2) // 2)
    regular = table
    if count < rank:
        distances = np.linalg.norm(residuals(table - core.centre, core.vectors[:, :count]), axis=1)
        regular = table[distances <= orthogonal_cut(distances, size) * (1 + _NEGLIGIBLE)]
    axes = classical_axes(regular, noise)
    leading = axes.vectors[:, :count]
    scores = (table - axes.centre) @ leading
    inner = _mcd_axes(scores, scores, noise, seed)
    return Axes(
        axes.centre + leading @ inner.centre,
        np.hstack([leading @ inner.vectors, axes.vectors[:, count:]]),
        np.concatenate([inner.variances, axes.variances[count:]]),
    )


def _mcd_axes(table: Floats, spanned: Floats, noise: float, seed: int) -> Axes:
    medians, mads = medians_and_mads(spanned)
    kept = mcd((spanned - medians) / np.where(mads > 0, mads, 1), seed, ROBPCA_SHARE).kept
    return classical_axes(table[kept], noise, robust.reweighted_consistency(spanned.shape[1]))


def _outlyingness(table: Floats, size: int, seed: int) -> Floats:
    """Each case's largest robust standardized value over directions through two cases (Stahel and Donoho)."""
    n = len(table)
    if n * (n - 1) // 2 <= _DIRECTIONS:
        first, second = np.triu_indices(n, 1)
    else:
        random = np.random.default_rng(seed)
        first = random.integers(n, size=_DIRECTIONS)
        second = (first + random.integers(1, n, size=_DIRECTIONS)) % n
    directions, farthest = table[first] - table[second], np.zeros(n)
    for start in range(0, len(directions), _DIRECTIONS_AT_ONCE):
        projected = directions[start : start + _DIRECTIONS_AT_ONCE] @ table.T
        centres, scales = univariate_mcd(projected, size)
        scales[scales == 0] = np.inf  # two equal cases give no direction
        farthest = np.maximum(farthest, (np.abs(projected - centres[:, None]) / scales[:, None]).max(axis=0))
    return farthest


def spatial_median(table: Floats) -> Floats:
    """The point with the least sum of distances: Weiszfeld's steps, with Vardi and Zhang's rule at a case."""
    centre: Floats = np.median(table, axis=0)
    for _step in range(500):
        offsets = table - centre
        distances = np.sqrt(squared_lengths(offsets))
        near = _NEGLIGIBLE * np.median(distances)
        weights = np.divide(1, distances, out=np.zeros_like(distances), where=distances > near)
        pull, held = weights @ offsets, np.count_nonzero(weights == 0)
        if (force := np.linalg.norm(pull)) <= held:
            break
        step = pull / weights.sum() * (1 - held / force)
        centre = centre + step
        if np.linalg.norm(step) <= near:
            break
    return centre


def pursued_axes(table: Floats, count: int, seed: int) -> Axes:
    """Each axis is the direction from the spatial median through a case along which the Qn scale is largest.

    It is then projected out of the data, and the next is sought in what is left.
    """
    centre = spatial_median(table)
    left: Floats = table - centre
    lengths = np.sqrt(squared_lengths(left))
    vectors, scales = [], []
    for index in track(range(count), _("Searching for the robust components"), count):
        candidates = np.flatnonzero(squared_lengths(left) > (_NEGLIGIBLE * (lengths + np.median(lengths))) ** 2)
        directions = left[candidates[sampled_rows(len(candidates), _PROJECTED_CELLS // len(table), seed + index)]]
        if not len(directions):
            break
        directions /= np.sqrt(squared_lengths(directions))[:, None]
        best, scale = widest_by_qn((directions[:1] if index == table.shape[1] - 1 else directions) @ left.T)
        if scale <= 1e-13 * np.median(lengths):
            break
        vectors.append(directions[best])
        scales.append(scale)
        for _twice in range(2):  # once leaves rounding errors that later, smaller axes would follow
            left = residuals(left, directions[best][:, None])
    if not vectors:
        raise NotComputableError(_TOO_MANY_EQUAL, "robust")
    return Axes(centre, np.array(vectors).T, np.array(scales) ** 2)


def rapca(table: Floats, noise: float, components: int | None, seed: int) -> Axes:
    """Hubert, Rousseeuw and Verboven (2002), reweighted: the axes of the cases that the pursued ones find regular.

    The pursued axes themselves must pass through cases and lean toward outliers, which inflate Qn a little.
    """
    spanned = _spanned(table, noise)
    n, rank = spanned.shape
    robust.require_cases(n, min(components or 2, rank), "rapca")
    # Projecting an axis out moves its case to the centre. Once half the cases are there, every robust scale is zero.
    pursued = pursued_axes(spanned, min(components or MOST_DEFAULT, (n - 2) // 2, rank), seed)
    order = np.argsort(-pursued.variances, kind="stable")
    variances = pursued.variances[order]
    total = max(variances.sum(), (medians_and_mads(table)[1] ** 2).sum())
    count = min(components or default_count(Spectrum(variances, np.empty((table.shape[1], 0)), total)), len(order))
    vectors, centred = pursued.vectors[:, order[:count]], spanned - pursued.centre
    regular = (centred @ vectors) ** 2 @ (1 / variances[:count]) <= special.chdtri(count, robust.REWEIGHTING_TAIL)
    if count < rank:
        distances = np.linalg.norm(residuals(centred, vectors), axis=1)
        regular &= distances <= orthogonal_cut(distances) * (1 + _NEGLIGIBLE)
    axes = classical_axes(table[regular] if np.count_nonzero(regular) > count else table, noise)
    axes.variances[:count] *= robust.reweighted_consistency(count)
    return axes
