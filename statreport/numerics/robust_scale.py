"""Robust centres and scales of single variables, and the checks that every robust method starts with."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from statreport.core.arrays import Floats
from statreport.core.errors import NotComputableError
from statreport.core.language import about
from statreport.numerics.moments import Scaling

MAD_TO_SD = 1.482602218505602
_QN_TO_SD = 2.21914
_REGULAR_MADS = 3.0
_BOUNDING_STEPS = 64


def consistency(share: float, dimensions: int) -> float:
    """What restores the variance of a normal distribution of which only the central share is left."""
    return float(share / special.chdtr(dimensions + 2, special.chdtri(dimensions, 1 - share)))


def medians_and_mads(table: Floats) -> tuple[Floats, Floats]:
    """For each column; the median absolute deviation is scaled to estimate a normal standard deviation."""
    columns = np.array(table.T, order="C")
    medians = _sorted_medians(columns)
    columns -= medians[:, None]
    return medians, MAD_TO_SD * _sorted_medians(np.abs(columns, out=columns))


def _sorted_medians(rows: Floats) -> Floats:
    rows.sort()  # numpy's vectorized sort is quicker than its median
    return rows[:, (rows.shape[1] - 1) // 2] / 2 + rows[:, rows.shape[1] // 2] / 2


def median_scaling(table: Floats, names: Sequence[str]) -> Scaling:
    """Subtracts the medians and divides by the median absolute deviations."""
    medians, mads = medians_and_mads(table)
    if not mads.all():
        message = about(
            "Over half of the values of {names} are equal, so its robust spread is zero. To use a robust method, "
            "leave it out with {--exclude}.",
            "Over half of the values are equal in each of {names}, so their robust spread is zero. To use a robust "
            "method, leave them out with {--exclude}.",
            [name for name, mad in zip(names, mads, strict=True) if not mad],
        )
        raise NotComputableError(message)
    return Scaling(medians, np.zeros_like(medians), 1 / mads)


def regular_deviations(scaled: Floats) -> Floats:
    """The spread of the values within three MADs. Unlike the MAD itself, it doesn't jump on rating scales."""
    regular = np.abs(scaled) <= _REGULAR_MADS
    variances = np.var(scaled, axis=0, ddof=1, where=regular)
    deviations: Floats = np.sqrt(variances * consistency(float(special.chdtr(1, _REGULAR_MADS**2)), 1))
    return deviations


def univariate_mcd(rows: Floats, size: int) -> tuple[Floats, Floats]:
    """Each row's reweighted centre and scale, from its `size` neighbouring values with the least variance."""
    n, each = rows.shape[1], np.arange(len(rows))
    ordered = np.sort(rows)
    middle = ordered[:, n // 2].copy()
    ordered -= middle[:, None]
    sums, squares = _window_sums(ordered, size), _window_sums(ordered**2, size)
    centres = sums[each, (squares - sums**2 / size).argmin(axis=1)] / size
    distances = (ordered - centres[:, None]) ** 2
    widening = max(special.chdtri(1, 0.025) / special.chdtri(1, 1 - size / n), 1.0)
    regular = distances <= widening * np.sort(distances)[:, size - 1 : size]
    return middle + np.mean(ordered, axis=1, where=regular), np.std(ordered, axis=1, ddof=1, where=regular)


def _window_sums(rows: Floats, size: int) -> Floats:
    """Of every `size` neighbours, more than half a row. Summed outward, so that far values spoil no other window."""
    shifts, zero = rows.shape[1] - size, np.zeros((len(rows), 1))
    before = np.hstack([zero, rows[:, :shifts][:, ::-1]]).cumsum(axis=1)[:, ::-1]
    after = np.hstack([zero, rows[:, size:]]).cumsum(axis=1)
    sums: Floats = before + rows[:, shifts:size].sum(axis=1, keepdims=True) + after
    return sums


def _qn_rank(n: int) -> int:
    return (n // 2 + 1) * (n // 2) // 2


def _quartile_gap(ordered: Floats) -> float:
    """The distance between two values that about a quarter of all pairs stay within, without listing every pair."""
    n = len(ordered)
    wanted, own = _qn_rank(n), np.arange(1, n + 1)
    low, high = 0.0, float((ordered[n // 2 :] - ordered[: n - n // 2]).min()) * (1 + 1e-9)
    first, last = (np.searchsorted(ordered, ordered + gap, "right") for gap in (low, high))
    if (first - own).sum() >= wanted:
        return 0.0
    while (last - first).sum() > 4 * n:
        if high - low <= 1e-14 * high:  # many pairs are tied at this distance
            return high
        ends = np.searchsorted(ordered, ordered + (middle := (low + high) / 2), "right")
        if (ends - own).sum() >= wanted:
            high, last = middle, ends
        else:
            low, first = middle, ends
    counts = last - first
    partners = np.arange(counts.sum()) + np.repeat(first - (np.cumsum(counts) - counts), counts)
    gaps = np.sort(ordered[partners] - np.repeat(ordered, counts))
    return float(gaps[min(wanted - (first - own).sum(), len(gaps)) - 1]) if len(gaps) else high


def widest_by_qn(rows: Floats) -> tuple[int, float]:
    """The row with the largest Qn scale (Rousseeuw and Croux 1993), and that scale.

    A row is beaten once enough of its pairs lie within the best gap so far. Counting from a few of its values gives
    a lower bound that settles most rows.
    """
    ordered = np.sort(rows)
    n = ordered.shape[1]
    wanted, step = _qn_rank(n), max(n // _BOUNDING_STEPS, 1)
    lag = max(n // 6, 1)
    promise = np.log(ordered[:, lag::step] - ordered[:, :-lag:step] + 1e-300).sum(axis=1)
    starts, all_starts = np.arange(0, n, step), n * (n + 1) // 2
    lengths = np.diff(starts, append=n)
    best, gap = 0, -1.0
    for index in np.argsort(-promise, kind="stable"):
        row = ordered[index]
        if row.searchsorted(row[::step] + gap, "right") @ lengths - all_starts >= wanted:
            continue
        if row.searchsorted(row + gap, "right").sum() - all_starts < wanted and (found := _quartile_gap(row)) > gap:
            best, gap = int(index), found
    return best, _QN_TO_SD * gap * n / (n + (1.4 if n % 2 else 3.8))
