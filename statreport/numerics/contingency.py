"""Whether the rows and columns of a table of counts are independent."""

import numpy as np
from scipy import special

from statreport.core.arrays import Floats, Integers
from statreport.core.frozen import frozen
from statreport.numerics.significance import chi2_p

SIMULATED_TABLES = 20_000
_ENOUGH_RARER = 1000  # tables, which give p to 3%; a p under 0.05 still gets them all
_MOST_LISTED, _CELLS_AT_ONCE = 500_000, 500_000
MOST_DRAWN = 10**9  # cases; numpy draws from no larger urn
_SAME = 1e-7  # log probabilities that differ by less are equal but for rounding


@frozen
class Independence:
    n: int
    chi2: float
    df: int
    p: float
    cramer_v: float
    least_expected: float
    exact_p: float  # NaN where the counts are large enough for χ²
    is_simulated: bool


def expected_counts(counts: Floats) -> Floats:
    return np.asarray(np.outer(counts.sum(axis=1), counts.sum(axis=0)) / max(counts.sum(), 1))


def independence(counts: Floats, seed: int) -> Independence:
    """Empty rows and columns don't count. With fewer than two of either left, there is no test."""
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    n, expected, smaller = round(counts.sum()), expected_counts(counts), min(counts.shape)
    if smaller < 2:
        return Independence(n, np.nan, 0, np.nan, np.nan, np.nan, np.nan, False)
    chi2, df = float(((counts - expected) ** 2 / expected).sum()), (counts.shape[0] - 1) * (counts.shape[1] - 1)
    is_sparse = expected.min() < 1 or 5 * (expected < 5).sum() > expected.size  # Cochran's rule
    exact = fisher_exact(counts.astype(np.intp), seed) if is_sparse and n < MOST_DRAWN else (np.nan, False)
    return Independence(n, chi2, df, float(chi2_p(chi2, df)), np.sqrt(chi2 / n / (smaller - 1)), expected.min(), *exact)


def fisher_exact(counts: Integers, seed: int) -> tuple[float, bool]:
    """The chance of a table with these totals that is no more probable, and whether that had to be simulated."""
    counts = counts.T if counts.shape[0] > counts.shape[1] else counts
    rows, columns = np.sort(counts.sum(axis=1)), np.sort(counts.sum(axis=0))
    limit = _log_weights(counts).sum() + _SAME
    if (logs := _every_table(rows, columns)) is not None:
        weights = np.exp(logs - logs.max())
        return float(weights[logs <= limit].sum() / weights.sum()), False
    random, step = np.random.default_rng(seed), max(_CELLS_AT_ONCE // counts.size, _ENOUGH_RARER)
    drawn = rarer = 0
    while drawn < SIMULATED_TABLES and rarer < _ENOUGH_RARER:
        logs = _random_tables(rows, columns, min(step, SIMULATED_TABLES - drawn), random)
        drawn, rarer = drawn + len(logs), rarer + int((logs <= limit).sum())
    return (rarer + 1) / (drawn + 1), True


def _log_weights(cells: Integers | Floats) -> Floats:
    """A table's probability is proportional to the exponential of their sum."""
    return np.asarray(-special.gammaln(cells + 1))


def _every_table(rows: Integers, columns: Integers) -> Floats | None:
    """The log weight of each table with these totals, which is filled cell by cell; None if there are too many."""
    room, logs = rows[None, :], np.zeros(1)  # of each table so far, what its rows still lack
    for total in columns[:-1]:
        left = np.full(len(room), total)
        for row in range(len(rows)):
            least = np.maximum(left - room[:, row + 1 :].sum(axis=1), 0)
            choices = np.minimum(left, room[:, row]) - least + 1
            if choices.sum() > _MOST_LISTED:
                return None
            parent = np.repeat(np.arange(len(room)), choices)
            cell = np.arange(len(parent)) + (least + choices - np.cumsum(choices))[parent]
            room, left, logs = room[parent], left[parent] - cell, logs[parent] + _log_weights(cell)
            room[:, row] -= cell
    return np.asarray(logs + _log_weights(room).sum(axis=1))


def _random_tables(rows: Integers, columns: Integers, count: int, random: np.random.Generator) -> Floats:
    """The log weights of so many tables with these totals, drawn cell by cell."""
    room, logs = np.repeat(rows[:, None], count, axis=1), np.zeros(count)
    for total in columns[:-1]:
        left, later = np.full(count, total), room.sum(axis=0)
        for lacking in room:
            later -= lacking
            cell = random.hypergeometric(lacking, later, left)
            lacking -= cell
            left, logs = left - cell, logs + _log_weights(cell)
    return np.asarray(logs + _log_weights(room).sum(axis=0))
