"""Statistics of one variable at a time. Variables stand in rows here, since sorting along a row is the quickest."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.language import Text
from statreport.core.progress import track
from statreport.numerics.moments import row_blocks
from statreport.numerics.quartiles import EXTREME_BOXES, OUTLIER_BOXES, fences, quartiles

_CELLS_AT_ONCE = 4_000_000


def variables_in_rows(matrix: Floats, task: Text) -> Iterator[Floats]:
    """Copies of a few variables at a time."""
    starts = range(0, max(matrix.shape[1], 1), step := max(_CELLS_AT_ONCE // len(matrix), 1))
    for start in track(starts, task, len(starts)):
        part = matrix[:, start : start + step]
        yield np.concatenate([block.T for block in row_blocks(part)], axis=1, out=np.empty(part.T.shape))


def _between(rows: Floats, low: Floats, high: Floats) -> Booleans:
    return (rows >= low[:, None]) & (rows <= high[:, None])


@np.errstate(invalid="ignore")
def summarize(rows: Floats) -> dict[str, Any]:
    """Statistics of each row; NaN where there are too few values or no different ones. The rows are overwritten."""
    n = rows.shape[1]
    q1, median, q3 = quartiles(rows.T)
    inside, not_extreme = (_between(rows, *fences(q1, q3, boxes)) for boxes in (OUTLIER_BOXES, EXTREME_BOXES))
    order = {"min": rows.min(axis=1), "q1": q1, "median": median, "q3": q3, "max": rows.max(axis=1)}
    boxes = {
        "low": rows.min(axis=1, where=inside, initial=np.inf),
        "high": rows.max(axis=1, where=inside, initial=-np.inf),
        "outliers": np.count_nonzero(not_extreme & ~inside, axis=1),
        "extremes": np.count_nonzero(~not_extreme, axis=1),
    }

    rows -= median[:, None]
    offset = rows.mean(axis=1)
    rows -= offset[:, None]
    variance = np.einsum("ij,ij->i", rows, rows) / (n - 1)
    rows /= np.sqrt(variance)[:, None]
    squares = rows * rows
    cubes, fourths = np.einsum("ij,ij->i", squares, rows), np.einsum("ij,ij->i", squares, squares)
    none = np.full(len(rows), np.nan)
    shape = {
        "skewness": n * cubes / ((n - 1) * (n - 2)) if n > 2 else none,
        "kurtosis": (n * (n + 1) * fourths / (n - 1) - 3 * (n - 1) ** 2) / ((n - 2) * (n - 3)) if n > 3 else none,
    }
    spread = {"n": np.full(len(rows), n), "mean": median + offset, "sd": np.sqrt(variance), "variance": variance}
    return {**spread, **order, **shape, **boxes}


def ranked(values: Floats, presorted: bool = False) -> tuple[Floats, float]:
    """Ranks from 1 with ties averaged, and Σ(t³ − t) over the ties. `presorted` values come in a few sorted runs."""
    order: Integers = np.argsort(values, kind="stable" if presorted else None)
    ordered = values[order]
    ends = np.flatnonzero(np.append(ordered[1:] != ordered[:-1], True)) + 1
    ranks = np.empty(len(values))
    if len(ends) == len(values):
        ranks[order] = ends
        return ranks, 0.0
    sizes = np.diff(ends, prepend=0)
    ranks[order] = np.repeat(ends - (sizes - 1) / 2, sizes)
    return ranks, float((sizes.astype(float) ** 3 - sizes).sum())
