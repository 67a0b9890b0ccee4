"""The distances between the rows of a table."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.errors import NotComputableError
from statreport.core.language import _, listed
from statreport.core.progress import track
from statreport.numerics.metrics import BY_SQUARES, EUCLIDEAN, Metric

_DIRECT_DIFFERENCES = 8_000_000  # so few take numpy less time than importing scipy.spatial would
_BLOCK_CELLS = 1_000_000
# A product's rounding error is relative to the points' squared lengths. Above this share of them, 11 digits are left.
_TRUSTED_SHARE = 1e-4
_ROUNDING = 1e-14
_LARGEST = 1e100  # squares of larger distances, summed, could overflow
_SCIPY_NAMES: dict[str, Any] = {"manhattan": "cityblock", "chebyshev": "chebyshev", "braycurtis": "braycurtis"}

_Sums: TypeAlias = Callable[[slice, slice], Floats]  # between these rows and those


def require_defined(points: Floats, metric: Metric, names: Any) -> None:
    """Refuse rows that the metric can't measure, by name."""
    if metric.name == "braycurtis":
        is_wrong = (points < 0).any(axis=1) | ~points.any(axis=1)
        message = _(
            "The Bray–Curtis distance doesn't exist for an object that has a negative value or only zeros: {names}. "
            "Leave those out, or choose another {--distance}."
        )
    elif metric.name != "correlation":
        return
    elif points.shape[1] < 3:
        message = _("The distance 1 − r needs at least three values for each object. Choose another {--distance}.")
        raise NotComputableError(message, "distance")
    else:
        is_wrong = np.ptp(points, axis=1) <= _ROUNDING * np.abs(points).max(axis=1)
        message = _(
            "The distance 1 − r doesn't exist for an object whose values are all equal: {names}. "
            "Choose another {--distance}."
        )
    if len(wrong := np.flatnonzero(is_wrong)):
        raise NotComputableError(message.filled(names=listed((names[row] for row in wrong), 5, len(wrong))), "distance")


def first_equal_rows(points: Floats) -> Integers:
    """For each row, the first row that equals it."""
    rows = np.add(points, 0.0, order="C")  # adding zero turns -0.0 into 0.0
    as_bytes = rows.view(np.dtype((np.void, rows.itemsize * rows.shape[1]))).ravel()
    _kinds, firsts, kinds = np.unique(as_bytes, return_index=True, return_inverse=True)
    return firsts[kinds]


def distance_matrix(points: Floats, metric: Metric = EUCLIDEAN) -> Floats:
    """The square matrix: exactly symmetric, and exactly zero for equal rows."""
    square = np.empty((len(points), len(points)))
    for start, strip in _strips(points, metric):
        rows = slice(start, start + len(strip))
        square[rows, start:], square[start:, rows] = strip, strip.T
        corner = np.triu(strip[:, : len(strip)], 1)
        square[rows, rows] = corner + corner.T
    return square


def condensed_distances(points: Floats, metric: Metric = EUCLIDEAN) -> Floats:
    """The upper triangle row by row, as scipy takes it."""
    condensed, filled = np.empty(len(points) * (len(points) - 1) // 2), 0
    for _start, strip in _strips(points, metric):
        for offset, row in enumerate(strip, 1):
            condensed[filled : (filled := filled + len(row) - offset)] = row[offset:]
    return condensed


def distances_from(few: Floats, points: Floats, metric: Metric) -> Floats:
    """A row for each of a few points, with its distances from all the others."""
    return next(_strips(np.vstack([few, points]), metric, len(few)))[1][:, len(few) :]


def _strips(points: Floats, metric: Metric, step: int = 0) -> Iterator[tuple[int, Floats]]:
    """The distances from `step` rows at a time to themselves and all later rows."""
    count = len(points)
    points = unit_rows(points) if metric.name == "correlation" else np.ascontiguousarray(points, dtype=np.float64)
    if (step or count) * points.size <= _DIRECT_DIFFERENCES:
        sums: _Sums = partial(_by_differences, points, metric)
    else:
        sums = _by_products(points) if metric.name in BY_SQUARES else partial(_by_scipy, points, metric)
    starts = range(0, count, step := step or max(_BLOCK_CELLS // count, 32))
    for start in track(starts, _("Measuring distances"), len(starts)):
        with np.errstate(over="ignore", invalid="ignore"):
            strip = _finished(sums(slice(start, start + step), slice(start, None)), metric, points.shape[1])
        if not strip.max() < _LARGEST:
            message = _(
                "The distances are too large to compute. Standardize the variables, or choose a lower {--power}."
            )
            raise NotComputableError(message, "distance")
        yield start, strip


def coded_columns(points: Floats) -> Booleans:
    """Gower's distance takes numbers scaled from 0 to 1 and categories coded 0, 1, 2, …, and counts no gap over 1."""
    return np.asarray(points.max(axis=0) > 1.5)


def unit_rows(points: Floats) -> Floats:
    """For centred rows of length 1, the squared distance is 2(1 − r)."""
    centred = points - points.mean(axis=1, keepdims=True)
    centred -= centred.mean(axis=1, keepdims=True)
    return np.ascontiguousarray(centred / np.linalg.norm(centred, axis=1, keepdims=True))


def _finished(sums: Floats, metric: Metric, columns: int) -> Floats:
    match metric.name:
        case "euclidean":
            return np.sqrt(sums, out=sums)
        case "correlation":
            return np.where(sums > _ROUNDING**2 * columns, sums / 2, 0.0)
        case "power":
            return np.asarray(sums ** (1 / metric.root))
        case "disagreement" | "gower":
            return np.asarray(sums / columns)
    return sums


def _by_differences(points: Floats, metric: Metric, rows: slice, others: slice) -> Floats:
    """Adds up the variables in order, as R does, so that the same distances tie."""
    gaps = np.abs(np.subtract(points.T[:, rows, None], points.T[:, None, others], order="C"))
    if metric.name == "chebyshev":
        return np.asarray(gaps.max(axis=0))
    if metric.name == "braycurtis":
        totals = points.sum(axis=1)
        return np.asarray(gaps.sum(axis=0) / np.maximum(totals[rows, None] + totals[others], np.finfo(float).tiny))
    if metric.name in ("disagreement", "gower"):
        return np.asarray((gaps.clip(max=1) if metric.name == "gower" else gaps > 0).sum(axis=0, dtype=float))
    gaps **= {"manhattan": 1, "power": metric.power}.get(metric.name, 2)
    return np.asarray(gaps.sum(axis=0))


def _by_scipy(points: Floats, metric: Metric, rows: slice, others: slice) -> Floats:
    from scipy.spatial.distance import cdist

    first, second = points[rows], points[others]
    if metric.name == "power":
        return cdist(first, second, "minkowski", p=metric.power) ** metric.power
    if metric.name in ("disagreement", "gower"):
        coded = coded_columns(points) | (metric.name == "disagreement")
        sums = cdist(first[:, ~coded], second[:, ~coded], "cityblock") if not coded.all() else 0
        unequal = cdist(first[:, coded], second[:, coded], "hamming") if coded.any() else 0
        return np.asarray(sums + np.rint(unequal * coded.sum()))
    found: Floats = cdist(first, second, _SCIPY_NAMES.get(metric.name, "sqeuclidean"))
    return np.nan_to_num(found) if metric.name == "braycurtis" else found


def _by_products(points: Floats) -> _Sums:
    """Quick for long rows: |a|² + |b|² − 2ab. That loses digits for close pairs, so those are measured again."""
    # Shifting by values from the table keeps whole numbers whole, and so keeps their ties.
    shifted = points - np.quantile(points[:: max(len(points) // 25, 1)], 0.5, axis=0, method="lower")
    squares = np.einsum("ij,ij->i", shifted, shifted)

    def summed(rows: slice, others: slice) -> Floats:
        sums: Floats = (-2 * shifted[rows]) @ shifted[others].T
        sums += squares[rows, None]
        sums += squares[others]
        close = np.flatnonzero(sums <= 2 * _TRUSTED_SHARE * squares[rows, None])
        if len(close) > max(sums.size // 20, 2 * len(sums)):
            return _by_scipy(points, EUCLIDEAN, rows, others)
        first, second = np.divmod(close, sums.shape[1])
        gaps = points[rows][first] - points[others][second]
        sums[first, second] = np.einsum("ij,ij->i", gaps, gaps)
        return sums

    return summed
