"""Rows and columns whose numbers are the sums of others, more exactly than chance can explain."""

from collections.abc import Iterator
from math import comb

import numpy as np

from statreport.core.arrays import Booleans, Floats, Integers

CHANCE = 1e-4  # that a table of ordinary rows loses one
_NEARLY = 0.01
_LEAST_STEPS = 10  # smaller numbers, such as ratings, add up all the time and prove nothing
_WEAKEST_LINK = 0.01
_NEAR_ROWS, _SPARE_ROWS = 200, 6
_NEAR_MISSES = 4
_WEIGHED_LINKS = 300

Link = tuple[int, int]  # a row, and the end of the run of rows after it that it sums


def agree(given: Floats, expected: Floats) -> Booleans:
    """Within a hundredth, or but for rounding."""
    agrees: Booleans = np.abs(given - expected) <= _NEARLY * np.abs(expected)
    for decimals in range(3):
        agrees |= (np.abs(given - expected) <= 0.5001 * 10.0**-decimals) & (given == np.round(given, decimals))
    return agrees


def last_digits(values: Floats) -> Floats:
    """For each column, the value of its last decimal place."""
    size = np.abs(np.nan_to_num(values))
    steps = np.full(values.shape[1], 1e-7)
    for decimals in range(6, -1, -1):
        scaled = size[:200] * 10.0**decimals
        steps[(np.abs(scaled - np.round(scaled)) < 1e-6).all(axis=0)] = 10.0**-decimals
    found: Floats = np.maximum(steps, 1e-12 * size.max(axis=0, initial=0))
    return found


def _widths(given: Floats, sums: Floats, steps: Floats) -> Floats:
    """How near the sums are, as a share of the numbers; 1 where they differ, or where the numbers are too small."""
    error, size = np.abs(given - sums), np.abs(given)
    telling = (size > _LEAST_STEPS * steps) & (error <= np.maximum(_NEARLY * size, 1.01 * steps))
    return np.where(telling, np.maximum(4 * error, steps) / size, 1.0)


def chance_of_sum(values: Floats, steps: Floats, row: int, parts: Integers) -> float:
    """Roughly, the probability that an ordinary row would come this near to the sum of these rows."""
    given, run = values[row], np.nan_to_num(values[parts])
    # 700 = 500 + 200 is no more surprising than 7 = 5 + 2.
    units = np.gcd.reduce(np.round(np.nan_to_num(values[[row, *parts]]) / steps).astype(np.int64)) * steps
    widths = np.where((run != 0).sum(axis=0) > 1, _widths(given, run.sum(axis=0), units), 1.0)
    summed = np.flatnonzero(widths < 1)
    # The other columns must pass for ratios, which lie among their parts. The first may hold codes.
    misfits = ~agree(given, run.sum(axis=0)) & (widths == 1) & ((given < run.min(axis=0)) | (given > run.max(axis=0)))
    if not len(summed) or misfits[1:].sum() > len(given) // 4:
        return 1.0
    # Nor does it surprise in a column of a few values that keep coming back, such as survey weights or prices.
    near = values[max(row - _NEAR_ROWS, 0) : row + _NEAR_ROWS, summed]
    distinct = (np.diff(np.sort(near, axis=0), axis=0) > 0).sum(axis=0) + 1
    repeating = 1 - distinct / (~np.isnan(near)).sum(axis=0)
    usual = np.where((near == given[summed]).sum(axis=0) > 2, 1, repeating**4 / distinct)
    # A column that follows from the others, as this year's population does from last year's, adds little.
    # Rows of a like size show how closely it follows.
    shapes = np.nan_to_num(near / given[summed])
    sizes = np.abs(shapes).mean(axis=1)
    alike = np.argsort(np.abs(np.log(sizes)))[: min(len(summed) + _SPARE_ROWS, np.count_nonzero(sizes))]
    spreads = np.abs(np.diag(np.linalg.qr(shapes[alike] / sizes[alike, None], "r")))
    spreads = np.minimum(2 * spreads / np.sqrt(len(alike)), 1)
    chances = np.minimum(np.maximum(widths[summed], usual)[: len(spreads)] / spreads, 1)
    # Large counts in the same proportions all come near together, so only a few near misses count.
    is_near = (np.abs(given - run.sum(axis=0)) > 1.01 * len(parts) ** 0.5 * steps)[summed][: len(spreads)]
    weight = min(_NEAR_MISSES / max(is_near.sum(), 1), 1)
    choices = comb(int((np.abs(given) > _LEAST_STEPS * units).sum()), len(summed))  # of the columns that agree
    return float(chances[~is_near].prod() * (chances[is_near].prod() * choices) ** weight)


def grand_totals(values: Floats, steps: Floats) -> Iterator[int]:
    """The first or last row, if it sums all the others."""
    rows = np.arange(len(values))
    for row, parts in ((0, rows[1:]), (len(rows) - 1, rows[:-1])) if len(rows) > 3 else ():
        summed = _widths(values[row], np.nansum(values[parts], axis=0), steps) < 1
        if summed.any():
            # Even among cities and firms, few cases are many times the size of the next.
            towering = np.median(np.nanmax(np.abs(values[parts][:, summed]), axis=0) / np.abs(values[row, summed]))
            if chance_of_sum(values, steps, row, parts) * min(towering**2, 1 / len(parts) ** 0.5) < CHANCE:
                yield row


def subtotals(values: Floats, steps: Floats) -> Iterator[int]:
    """The rows that sum a run of rows below or above them."""
    for order in (np.arange(len(values)), np.arange(len(values))[::-1]):
        ordered = values[order]
        links = _chained(_links(np.nan_to_num(ordered), steps), len(values))
        weighed = {
            (row, end): chance_of_sum(ordered, steps, row, np.arange(row + 1, end)) if end > row + 2 else 1.0
            for row, end in list(links)[:_WEIGHED_LINKS]
        }
        strong = {link: chance for link, chance in weighed.items() if chance <= _WEAKEST_LINK or link[1] == link[0] + 2}
        proven = _chained(strong, len(values))
        is_pattern = len(proven) > 0.9 * _WEIGHED_LINKS
        yield from (int(order[row]) for row, _end in (links if is_pattern else proven))


def _links(values: Floats, steps: Floats) -> dict[Link, float]:
    """Every row and run that might be a sum, with a hopeful guess of the chance."""
    running = np.cumsum(values, axis=0)
    links: dict[Link, float] = {}
    for column in np.flatnonzero((values >= 0).all(axis=0) & (values.max(axis=0) > _LEAST_STEPS * steps)):
        own, so_far = values[:, column], running[:, column]
        lasts = np.searchsorted((so_far[:-1] + so_far[1:]) / 2, so_far + own)
        rows = np.flatnonzero(_widths(own, so_far[lasts] - so_far, steps[column]) < 1)
        rows = rows[lasts[rows] > rows + 1]
        chances = _widths(values[rows], running[lasts[rows]] - running[rows], steps).prod(axis=1)
        rows, chances = rows[chances <= _WEAKEST_LINK], chances[chances <= _WEAKEST_LINK]
        links |= zip(zip(rows.tolist(), (lasts[rows] + 1).tolist(), strict=True), chances.tolist(), strict=True)
    # A region of one district repeats its numbers. That proves nothing, but carries a chain on.
    twins = np.flatnonzero((values[:-1] == values[1:]).all(axis=1) & values[1:].any(axis=1)) if links else ()
    return links | {(int(row), int(row) + 2): 1.0 for row in twins}


def _chained(links: dict[Link, float], rows: int) -> dict[Link, float]:
    """The links that chance can't explain. Subtotals that follow one another are evidence for each other."""
    ending: dict[int, tuple[float, list[Link]]] = {}
    proven: dict[int, list[Link]] = {}
    for link in sorted(links):
        chance, chain = ending.pop(link[0], (1.0, []))
        chain.append(link)
        chance *= links[link]
        if chance < ending.get(link[1], (np.inf,))[0]:
            ending[link[1]] = chance, chain
        if chance < CHANCE / (10 * rows):
            proven[id(chain)] = chain
    return {link: links[link] for chain in proven.values() for link in chain}


def summing_column(values: Floats) -> int | None:
    """The column that is the sum of all the others, but for rounding."""
    complete = values[~np.isnan(values).any(axis=1)]
    if values.shape[1] < 3 or len(complete) < 3:
        return None
    column = int(np.abs(2 * complete - complete.sum(axis=1, keepdims=True)).sum(axis=0).argmin())
    given, parts = complete[:, column], np.delete(complete, column, axis=1)
    error, step = np.abs(given - parts.sum(axis=1)), last_digits(complete).max()
    fits = error <= step * 0.501 * values.shape[1]
    # A copy of the largest part would fit too, so only what the other parts add is evidence.
    lesser = np.abs(parts).sum(axis=1) - np.abs(parts).max(axis=1)
    widths = step + 4 * error
    chance = np.where(fits, np.minimum(2 * widths / (widths + lesser), 2), 2)
    is_sum = fits.mean() >= 0.95 and error.mean() <= 0.1 * lesser.mean() and np.log(chance[lesser > 0]).sum() < -12
    return column if is_sum else None
