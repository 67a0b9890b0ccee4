"""Whether the flagged cases are stray ones, the end of a long tail, or a second group."""

from typing import Literal, TypeAlias

import numpy as np

from statreport.analyses.outliers.screening import Yardstick
from statreport.core.arrays import Floats, Integers
from statreport.numerics.robust_scale import medians_and_mads

Pattern: TypeAlias = Literal["none", "stray", "tails", "group"]

MANY_SHARE, MANY_CASES = 0.10, 5
SEVERAL_SHARE, SEVERAL_CASES = 0.01, 10
ONE_DIRECTION = 0.7  # the length of the mean of their unit directions
VALLEY_PLACE, VALLEY_DEPTH = 0.6, 0.5  # of the way out to them; of their own density
CLEAR_GAP = 2.0  # the lower quartile of their squared distances, over the cut
_JUDGED_CELLS = 500_000


def classify(matrix: Floats, yardstick: Yardstick, distances: Floats, flagged: Integers) -> Pattern:
    n, count = len(matrix), len(flagged)
    many = count >= max(MANY_SHARE * n, MANY_CASES)
    if not many and count < max(SEVERAL_SHARE * n, SEVERAL_CASES):
        return "stray" if count else "none"
    if _form_a_group(matrix, yardstick, flagged):
        return "group"
    return "stray" if not many and np.quantile(distances[flagged], 0.25) > CLEAR_GAP * yardstick.cut else "tails"


def _form_a_group(matrix: Floats, yardstick: Yardstick, flagged: Integers) -> bool:
    """They lie one way, with a valley before them; a skewed variable's tail lies one way too, but only thins out."""
    most = max(_JUDGED_CELLS // matrix.shape[1], 2000)
    white = yardstick.whitened(matrix[flagged[:: -(-len(flagged) // most)]])
    direction = (white / np.linalg.norm(white, axis=1, keepdims=True)).mean(axis=0)
    if np.linalg.norm(direction) < ONE_DIRECTION:
        return False
    direction /= np.linalg.norm(direction)
    (middle,), (spread,) = medians_and_mads(white @ direction[:, None])
    width = np.clip(spread, 0.05 * middle, (1 - VALLEY_PLACE) / 2 * middle)
    along = yardstick.scaling.project(matrix, yardstick.whitening @ direction[:, None])
    peak, valley = (np.count_nonzero(np.abs(along - place) <= width) for place in (middle, VALLEY_PLACE * middle))
    return bool(valley < VALLEY_DEPTH * peak)
