"""Where spaces part the columns, they also cut up titles and names. This puts those together again."""

from dataclasses import replace

import numpy as np

from statreport.reading.cells import Cells
from statreport.reading.spelling import NUMBER, WORD


def rejoined(cells: Cells) -> Cells:
    """`cells` has no blank rows. Only words are joined, so no value can move to another column."""
    assert cells.lengths is not None
    is_word = cells.kinds == WORD
    numbers = (cells.kinds == NUMBER).sum(axis=1)
    if not numbers.any():
        return cells
    leading = np.cumprod(is_word, axis=1).sum(axis=1)
    after = cells.lengths - leading
    is_case = (numbers > 0) & (after == np.bincount(after[numbers > 0]).argmax())
    # "New York" is one name if other cases have one word in its place. Before one number, it may be a title.
    joined = np.where(is_case & (after > 1) & (leading[is_case].min() == 1), leading, 1)
    width = np.bincount((cells.lengths - joined + 1)[is_case]).argmax()
    could_head = np.isin(cells.lengths, (width, width - 1))
    is_prose = (is_word.sum(axis=1) > numbers) & ~is_case & ~could_head
    joined = np.where(np.logical_and.accumulate(is_prose), cells.lengths, joined)
    if (joined == 1).all():
        return cells
    rows = [
        [" ".join(row[:count]), *row[count:length]]
        for row, count, length in zip(cells.spellings.cells[cells.codes], joined, cells.lengths, strict=True)
    ]
    return replace(Cells.of_rows(rows), rows=cells.rows)
