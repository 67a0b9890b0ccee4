"""Whether the flagged cases are stray ones, only the tails of skewed variables, or a second group."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

import numpy as np

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.numerics.dependence import redundant_variables
from statreport.numerics.moments import Moments
from statreport.numerics.reshaping import Reshaping
from statreport.numerics.robust_scale import medians_and_mads
from statreport.numerics.robust_scatter import sample_size
from statreport.numerics.sampling import sampled_rows
from statreport.numerics.screening import Rules, Screening, Yardstick, screen

Pattern: TypeAlias = Literal["none", "stray", "skew", "group"]

MANY_SHARE, MANY_CASES = 0.10, 5
SEVERAL_SHARE, SEVERAL_CASES = 0.01, 10
ONE_DIRECTION = 0.7  # outliers lie one way if the mean of their unit directions is this long
VALLEY_PLACE, VALLEY_DEPTH = 0.6, 0.5  # at 60 % of the way out to a group, cases are under half as dense as in it
CLEAR_GAP = 2.0  # outliers are a heavy tail if a quarter of them are within so many times the cut
_MOST_JUDGED, _CELLS_AT_ONCE = 20_000, 500_000


@frozen
class SecondLook:
    pattern: Pattern
    outliers: Integers  # the flagged rows that no variable's shape explains, farthest first
    reshaping: Reshaping
    heavy_tails: bool = False  # the outliers are too many for single errors, and shade into the other cases
    sampled: int = 0  # how many cases the shapes were judged on


def second_look(matrix: Floats, names: Sequence[str], screening: Screening, flagged: Integers) -> SecondLook:
    """Test the flagged rows again, once skewed variables are logged and ratings are turned into normal scores."""
    n, p = matrix.shape
    if not len(flagged):
        return SecondLook("none", flagged, Reshaping({}, {}))
    rows = sampled_rows(n, min(sample_size(p), max(_MOST_JUDGED, 20 * p)), screening.rules.seed)
    sample = matrix[rows]
    reshaping = Reshaping.of(sample, ~np.isin(rows, flagged))
    columns = _telling_columns(sample, reshaping, screening.rank) if reshaping.shapes else np.arange(p)
    if not len(columns):
        return SecondLook("skew", flagged[:0], reshaping, sampled=len(rows))

    def prepare(block: Floats) -> Floats:
        return reshaping.apply(block)[:, columns]

    if reshaping.shapes:
        screening = _screened_again(prepare(sample), [names[column] for column in columns], screening.rules)
    parts = np.array_split(flagged, 1 + len(flagged) * p // _CELLS_AT_ONCE)
    measured = (screening.measure(prepare(matrix[part])) for part in parts)
    _classical, distances, again = map(np.concatenate, zip(*measured, strict=True))
    order = np.argsort(-distances[again], kind="stable")
    outliers, distances = flagged[again][order], distances[again][order]

    look = SecondLook("stray" if len(outliers) else "skew", outliers, reshaping, sampled=len(rows))
    many = len(outliers) >= max(MANY_SHARE * n, MANY_CASES)
    if not many and len(outliers) < max(SEVERAL_SHARE * n, SEVERAL_CASES):
        return look
    if _form_a_group(prepare(sample), screening.sharpest, np.isin(rows, outliers)):
        return replace(look, pattern="group")
    return replace(look, heavy_tails=bool(np.quantile(distances, 0.25) <= CLEAR_GAP * screening.sharpest.cut))


def _telling_columns(sample: Floats, reshaping: Reshaping, rank: int) -> Integers:
    """Without the variables that follow from others: logarithms would bend the relation, and distant cases with it."""
    columns = np.flatnonzero(np.ptp(sample, axis=0))
    if rank < sample.shape[1]:
        columns = np.delete(columns, redundant_variables(Moments.of(sample[:, columns], cross=True).correlation))
    return columns[[reshaping.shapes.get(column) != "rare" for column in columns.tolist()]]


def _screened_again(reshaped: Floats, names: Sequence[str], rules: Rules) -> Screening:
    try:
        return screen(reshaped, names, rules)
    except NotComputableError:  # BACON alone gives way to the classical distance
        return screen(reshaped, names, replace(rules, method="bacon"))


def _form_a_group(table: Floats, yardstick: Yardstick, outlying: Booleans) -> bool:
    """They lie one way, with a valley before them; a long tail may lie one way too, but only thins out."""
    white = yardstick.whitened(table[outlying])
    direction = (white / np.linalg.norm(white, axis=1, keepdims=True)).mean(axis=0)
    if np.linalg.norm(direction) < ONE_DIRECTION:
        return False
    direction /= np.linalg.norm(direction)
    (middle,), (spread,) = medians_and_mads(white @ direction[:, None])
    width = np.clip(spread, 0.05 * middle, (1 - VALLEY_PLACE) / 2 * middle)
    along = yardstick.scaling.project(table, yardstick.whitening @ direction[:, None])
    peak, valley = (np.count_nonzero(np.abs(along - place) <= width) for place in (middle, VALLEY_PLACE * middle))
    return bool(valley < VALLEY_DEPTH * peak)
