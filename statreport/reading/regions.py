"""Where the tables of a sheet or a text lie, and which of them to take."""

from itertools import pairwise

import numpy as np

from statreport.core.arrays import Booleans, Floats
from statreport.core.language import Message, _, listed, ngettext
from statreport.reading.cells import Cells
from statreport.reading.spelling import DATE, EMPTY, MARK, NUMBER, WORD, brief

YEARS_APART = 10  # in a header; further apart, such numbers are more likely data
_NEVER_DWARFED = 1_000  # numbers
_NOTED_REGIONS = 8
_LONG_ROWS = 200


def number_cells(cells: Cells) -> Booleans:
    """The numbers, except the odd one in a column of words."""
    numbers = cells.kinds == NUMBER
    found: Booleans = numbers & (4 * numbers.sum(axis=0) >= (cells.kinds == WORD).sum(axis=0))
    return found


def word_cells(cells: Cells) -> Booleans:
    """Above the first number, x and Na are the names of variables, and not marks for gaps."""
    words: Booleans = cells.kinds >= DATE
    top = int((cells.kinds == NUMBER).any(axis=1).argmax())
    marks = cells.kinds[:top] == MARK
    words[:top][marks] = [text in ("x", "X", "Na", "Nd") for text in cells.texts(*np.nonzero(marks))]
    return words


def are_years(values: Floats) -> Booleans:
    found: Booleans = (values >= 1800) & (values <= 2100) & (values == np.floor(values))
    return found


def heading_rows(cells: Cells) -> Booleans:
    """The rows that have words where the next row of numbers has its numbers."""
    numbers = number_cells(cells)
    below = _next_numbers(numbers, numbers)
    words, filled, same = ((kind & below).sum(axis=1) for kind in (word_cells(cells), cells.kinds != EMPTY, numbers))
    found: Booleans = (words > 0) & (filled > 2 * same) & (2 * filled >= below.sum(axis=1))
    return found


def _next_numbers(numbers: Booleans, rows: Booleans) -> Booleans:
    """For each row, what `rows` says of the next row that has numbers."""
    numeric = np.flatnonzero(numbers.any(axis=1))
    padded = np.concatenate([rows[numeric], np.zeros((1, *rows.shape[1:]), dtype=bool)])
    return padded[np.searchsorted(numeric, np.arange(len(numbers)), side="right")]


def size(cells: Cells) -> tuple[int, int]:
    """How many rows have two numbers or more, and how many numbers there are."""
    counts = number_cells(cells).sum(axis=1)
    return int((counts > 1).sum()), int(counts.sum())


def main_region(cells: Cells, *, ends: bool = True) -> tuple[Cells, list[Message]]:
    """The first table that isn't dwarfed by a later one, with the titles above and the remarks below it."""
    regions = [part for side in _side_by_side(cells) for part in stacked(side.without_blank_rows())]
    if len(regions) == 1:
        return regions[0], []
    counts = [size(region)[1] for region in regions]
    chosen = next(at for at, count in enumerate(counts) if 5 * count >= min(max(counts), _NEVER_DWARFED * 5))
    return regions.pop(chosen), unread_notes(regions, int(cells.rows[-1]), ends=ends)


def unread_notes(regions: list[Cells], last_row: int, *, ends: bool) -> list[Message]:
    """A long table at the end gets an open range, since a large file isn't read to its end for a note."""
    notes = []
    for region in regions[:_NOTED_REGIONS]:
        is_open = region.rows[-1] == last_row and (not ends or len(region.rows) > _LONG_ROWS)
        said = _(
            "The cells {range} hold another table, which was not read. To read it, give them in {--range}.",
            range=region.address(is_open=bool(is_open)),
        )
        notes += skipped_note(region) if len(region.rows) == 1 else [said]
    return notes


def skipped_note(cells: Cells) -> list[Message]:
    first_rows = enumerate(cells.rows[:4].tolist())
    quoted = [_("row {row} ('{text}')", row=row, text=brief(cells.line(at))) for at, row in first_rows]
    said = ngettext(
        "A title or remark is not part of the data: {rows}.",
        "Titles or remarks are not part of the data: {rows}.",
        len(cells.rows),
        rows=listed(quoted, total=len(cells.rows)),
    )
    return [said] if quoted else []


def _side_by_side(cells: Cells) -> list[Cells]:
    """An empty column parts two tables only where new names follow it; otherwise it is spacing."""
    used = (cells.kinds != EMPTY).any(axis=0)
    numbers = number_cells(cells)
    before = np.cumsum(numbers.sum(axis=0))
    cuts = [0]
    for column in np.flatnonzero(used[1:] & ~used[:-1]) + 1:
        if not before[cuts[-1]] - numbers[:, cuts[-1]].sum() < before[column - 1] < before[-1]:
            continue
        names = cells.codes[numbers[:, column:].any(axis=1) & (cells.kinds[:, column] == WORD), column]
        is_names = len(set(names.tolist())) == len(names) > numbers[:, column].sum()
        # A working copy of the data, such as their standardized values, repeats their header.
        headers = cells.codes[:_LONG_ROWS][(cells.kinds[:_LONG_ROWS, column : column + 2] == WORD).all(axis=1)][:3]
        is_copy = any(column + 1 < len(row) and set(row[column : column + 2]) <= set(row[:column]) for row in headers)
        if (is_names and numbers[:, column + 1].any()) or (is_copy and numbers[:, column].any()):
            cuts.append(int(column))
    return [cells.take(columns=slice(*ends)) for ends in pairwise([*cuts, len(used)])]


def stacked(cells: Cells) -> list[Cells]:
    """A new table starts at a header that follows numbers. Blank rows alone part nothing."""
    numbers = number_cells(cells)
    counts, filled = numbers.sum(axis=1), (cells.kinds != EMPTY).sum(axis=1)
    years = (counts > 1) & ((are_years(cells.values) & numbers).sum(axis=1) == counts)
    for row in np.flatnonzero(years)[:1000]:
        years[row] = np.ptp(cells.values[row, numbers[row]]) <= YEARS_APART * counts[row]
    heads = heading_rows(cells) | (years & ~_next_numbers(numbers, years) & _next_numbers(numbers, counts > 0))
    data = np.flatnonzero((counts > 0) & ~heads)
    widest = np.maximum.accumulate(filled)
    cuts, headed = [0], False
    for row in np.flatnonzero(heads).tolist():
        start, stop = np.searchsorted(data, [cuts[-1], row])
        if stop > start:
            last = int(data[stop - 1])
            after_blank = cells.rows[row] - cells.rows[last] > row - last
            after_titles = filled[row] > 1.5 * widest[row - 1] or (not headed and stop - start == 1 and not years[row])
            if not (after_blank or after_titles):
                continue
            cuts.append(last + 1)
        headed = True
    return [cells.take(slice(*ends)) for ends in pairwise([*cuts, len(counts)])]
