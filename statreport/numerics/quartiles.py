"""Quartiles as STATISTICA takes them, and the box plot's fences."""

import numpy as np

from statreport.core.arrays import Floats

OUTLIER_BOXES, EXTREME_BOXES = 1.5, 3.0


def quartiles(matrix: Floats, is_sorted: bool = False) -> Floats:
    """Three rows, for each column: the empirical distribution with averaging, which is R's type 2."""
    n, ordered = len(matrix), matrix if is_sorted else np.sort(matrix, axis=0)
    return np.array([ordered[-(-k * n // 4) - 1] / 2 + ordered[k * n // 4] / 2 for k in (1, 2, 3)])


def fences(q1: Floats, q3: Floats, boxes: float = OUTLIER_BOXES) -> tuple[Floats, Floats]:
    """The allowance keeps a value that is exactly on a fence inside it, whatever binary rounding did."""
    reach = boxes * (q3 - q1) * (1 + 1e-12)
    return q1 - reach, q3 + reach
