"""Statistics of one variable at a time. Variables stand in rows here, since sorting along a row is the quickest."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.core.handoff import Answer, shared_in_rounds
from statreport.core.language import Text
from statreport.numerics.moments import row_blocks
from statreport.numerics.quartiles import EXTREME_BOXES, fences, quartiles

_CELLS_AT_ONCE = 4_000_000


def over_variables(function: Callable[[Floats], Answer], matrix: Floats, task: Text) -> Iterator[Answer]:
    """The function's answers for a few variables at a time. It gets a copy of them, in rows."""
    step = max(_CELLS_AT_ONCE // len(matrix), 1)

    def answer(start: int) -> Answer:
        part = matrix[:, start : start + step]
        return function(np.concatenate([block.T for block in row_blocks(part)], axis=1, out=np.empty(part.T.shape)))

    return shared_in_rounds(answer, range(0, max(matrix.shape[1], 1), step), task)


def _counts_beyond(ordered: Floats, low: Floats, high: Floats) -> tuple[Integers, Integers]:
    """Only the outer quarters can pass a fence."""
    quarter = ordered.shape[1] // 4 + 1
    return (ordered[:, :quarter] < low[:, None]).sum(axis=1), (ordered[:, -quarter:] > high[:, None]).sum(axis=1)


@np.errstate(invalid="ignore")
def summarize(rows: Floats) -> dict[str, Any]:
    """Statistics of each row; NaN where there are too few values or no different ones. The rows are overwritten."""
    rows.sort()
    n, each = rows.shape[1], np.arange(len(rows))
    q1, median, q3 = quartiles(rows.T, is_sorted=True)
    order = {"min": rows[each, 0], "q1": q1, "median": median, "q3": q3, "max": rows[each, -1]}
    below, above = _counts_beyond(rows, *fences(q1, q3))
    extremes = np.add(*_counts_beyond(rows, *fences(q1, q3, EXTREME_BOXES)))
    whiskers = {"low": rows[each, below], "high": rows[each, -1 - above]}
    boxes = {**whiskers, "outliers": below + above - extremes, "extremes": extremes}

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


def column_ranks(matrix: Floats) -> Floats:
    ranks = np.empty(matrix.T.shape)
    for own, column in zip(ranks, matrix.T, strict=True):
        own[:] = ranked(np.ascontiguousarray(column))[0]
    return ranks.T
