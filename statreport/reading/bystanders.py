"""Columns of numbers that measure nothing: codes, row numbers, dates and the numbers of classes."""

import re

import numpy as np

from statreport.core.arrays import Floats
from statreport.reading.table import RawTable
from statreport.reading.words import is_called, pattern

_SERIAL_DATES = ((25_000, 55_000), (19_000_101, 21_001_231), (3e8, 3e9))
_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")  # as in PassengerId
_COUNTED_ROWS = 10


def are_whole(values: Floats) -> bool:
    return not (values % 1 > 0).any()


def _present(table: RawTable, column: int) -> Floats:
    values = table.numbers[:, column]
    return values[~np.isnan(values)]


def is_named_code(table: RawTable, column: int) -> bool:
    name, values = _CAPITAL.sub(" ", table.heading.names[column]), _present(table, column)
    is_sign = name.lower() in ("#", "№", "č.")
    if not (is_sign or is_called(name, "like_code")) or not len(values) or not are_whole(values):
        return False
    if is_called(name, "order") or is_sign:  # NO and COD are also what chemists measure
        steps = np.diff(values)
        return column < 2 and len(steps) > 1 and bool(steps.min() > 0 and np.median(steps) == 1)
    if is_called(name, "code") or (is_called(name, "holds_code") and _digits(values)):
        return True
    return len(np.unique(values)) == len(values)


def _digits(values: Floats) -> int:
    """How many each number has; 0 if they differ."""
    shortest, longest = (len(str(int(value))) for value in (values.min(), values.max()))
    return shortest if shortest == longest else 0


def counts_rows(table: RawTable, least: int = _COUNTED_ROWS) -> bool:
    values = _present(table, 0)
    return len(values) >= least and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def is_unnamed_code(table: RawTable, others: list[int], *, has_names: bool) -> bool:
    """Whether the first column holds shuffled row numbers or codes, though its name doesn't say so."""
    name, values = table.heading.names[0], _present(table, 0)
    count, steps = len(values), np.diff(values)
    if count < 5 or not are_whole(values) or len(np.unique(values)) < count or is_called(name, "quantity"):
        return False
    beside = {at: _present(table, at) for at in others[:20]}
    # Measurements that crowd into so few whole numbers would repeat. Ranks wouldn't, but they come in several columns.
    span = np.ptp(values) + 1
    is_crowded = (span == count >= _COUNTED_ROWS or count**2 > 25 * span) and 0 <= values.min() <= 5 * span / count
    if is_crowded and (steps < 0).any() and (steps > 0).any():
        return not any(_is_alike(values, other) and _is_ranking(other) for other in beside.values())
    if has_names or values.min() < 0:
        return False
    spelled = set(map(len, table.texts[0])) if 0 in table.texts else ()  # kept as text for their leading zeros
    digits = _digits(values)
    if len(spelled) == 1 or (digits >= 3 and is_called(name, "unit_of_study")):
        return True
    # Nothing but their order or their common start tells such codes from prices. Prices also go with other columns.
    share_a_start = span < (0.02 if digits == 5 else 0.2) * values.min()
    if digits < 5 or count < _COUNTED_ROWS or not ((steps > 0).all() or share_a_start):
        return False
    is_round = (values % 10 == 0).mean() > 0.5
    return not is_round and not any(_is_alike(values, other) or _go_together(table, at) for at, other in beside.items())


def _is_alike(first: Floats, second: Floats) -> bool:
    return len(second) > 0 and bool(first.min() / 3 <= np.median(second) <= 3 * first.max())


def _is_ranking(values: Floats) -> bool:
    return are_whole(values) and len(np.unique(values)) > 0.8 * len(values)


def _go_together(table: RawTable, column: int) -> bool:
    ranks = table.numbers[:, [0, column]].argsort(axis=0).argsort(axis=0)
    return bool(abs(np.ravel(np.corrcoef(ranks.T))[1]) > max(2.6 / len(table) ** 0.5, 0.4))


def is_serial_date(table: RawTable, column: int) -> bool:
    """Named as a date, and counted as Excel or Unix does, or written as 20240131."""
    if not pattern("date").search(table.heading.names[column]):
        return False
    values = table.numbers[:, column]
    return any(not ((values < low) | (values > high)).any() for low, high in _SERIAL_DATES)


def is_class(table: RawTable, column: int, most: int) -> bool:
    """Named like `type`, and numbered from 0 or 1 with hardly a number left out."""
    if not is_called(table.heading.names[column], "class"):
        return False
    codes = np.unique(values := _present(table, column))
    is_numbered = len(codes) > 0 and are_whole(codes) and codes[0] in (0, 1) and codes[-1] <= len(codes) + 1
    return is_numbered and len(codes) <= min(most, len(values) // 3)
