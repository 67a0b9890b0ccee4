"""A table's flaws: columns that are empty or nearly so, blanks that stand for zeros, and rows that are copies."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats
from statreport.core.errors import StatreportError
from statreport.core.language import Message, _, listed, ngettext
from statreport.reading import limits
from statreport.reading.bystanders import are_whole
from statreport.reading.sums import last_digits
from statreport.reading.table import RawTable, extremes


def refuse_blank_zeros(numbers: Floats) -> None:
    """Counts of species are often written with a blank for none."""
    numbers = numbers[:, ~np.isnan(numbers).all(axis=0)]
    gaps = np.isnan(numbers)
    if numbers.shape[1] < 3 or gaps.any(axis=1).mean() < 0.85 or gaps.any(axis=0).mean() <= 0.5:
        return
    # Ratings have no zeros either, but fewer gaps.
    if are_whole(numbers) and np.nanmin(numbers) > 0 and gaps.mean() >= (0.15 if np.nanmax(numbers) > 10 else 0.5):
        message = _(
            "The table holds counts with many blanks and no zeros, and almost no case is complete. If a blank means "
            "none, give {--missing zero}. If the values are unknown, give {--missing pca}, or choose fuller columns "
            "in {--variables}."
        )
        raise StatreportError(message, "missing")


def barren_columns(first: RawTable, later: Iterable[RawTable]) -> dict[int, bool]:
    """Number columns that would cost cases and give nothing, each with whether it has any number at all.

    They have a gap in the first rows, and no two different values. `later` is read only as far as it takes to know.
    """
    is_number = np.array([kind == "number" for kind in first.heading.kinds], dtype=bool)
    columns = np.flatnonzero(is_number & np.isnan(first.numbers[: limits.EVIDENCE_ROWS]).any(axis=0))
    bounds = np.full((2, len(columns)), np.nan)
    for piece in chain([first], later):
        low, high = bounds = extremes(np.vstack([bounds, piece.numbers[:, columns]]))
        # A word beside numbers is for the user to correct, however few the numbers are.
        flat = ~(low < high) & (np.isnan(low) | ~np.isin(columns, list(piece.strays)))
        columns, bounds = columns[flat], bounds[:, flat]
        if not len(columns):
            break
    return dict(zip(columns.tolist(), (~np.isnan(bounds[0])).tolist(), strict=True))


def gap_shares(sample: RawTable, pieces: Iterable[RawTable]) -> Floats:
    """Of each column of numbers or without a name. The whole table is read only if one starts mostly empty."""

    def blanks(piece: RawTable) -> Floats:
        counts: Floats = np.isnan(piece.numbers).sum(axis=0) * (np.array(piece.heading.kinds) == "number")
        for at in piece.heading.unnamed & piece.texts.keys():
            counts[at] = (piece.texts[at] == "").sum()
        return counts

    shares = blanks(sample) / max(len(sample), 1)
    if (shares > 0.5).any():
        gaps, rows = zip(*((blanks(piece), len(piece)) for piece in pieces), strict=True)
        shares = np.where(shares > 0.5, np.sum(gaps, axis=0) / max(sum(rows), 1), shares)
    return shares


@np.errstate(all="ignore")
def duplicates_note(table: RawTable, variables: list[int]) -> list[Message]:
    """Nameless ratings and small counts repeat by nature, and get no note."""
    numbers = table.numbers[:, variables[:50]]
    # Rows are compared whole only where their sums are equal.
    again = pd.Index(np.nansum(numbers, axis=1)).duplicated(keep=False) & ~np.isnan(numbers).all(axis=1)
    alike = table.take(np.flatnonzero(again))
    cells = zip(map(np.ndarray.tobytes, alike.numbers + 0.0), *alike.texts.values(), strict=True)
    rows = alike.rows[pd.Series(list(cells), dtype=object).duplicated().to_numpy()].tolist()
    if rows and all(len(set(texts)) < 0.8 * (len(table) - len(rows)) for texts in table.texts.values()):
        # The chance that two cases meet in a variable, by its ties or else by its last digit.
        others = pd.DataFrame(numbers).drop_duplicates()
        ties = [((counts := others[at].value_counts()) * (counts - 1)).sum() / len(others) ** 2 for at in others]
        meeting = np.fmax(ties, 1 / (np.ptp(extremes(numbers), axis=0) / last_digits(numbers) + 1))
        rows *= bool(meeting.prod() * len(table) ** 2 < 1e-3)
    said = ngettext(
        "Row {rows} is an exact copy of an earlier row, and was kept.",
        "Rows {rows} are exact copies of earlier rows, and were kept.",
        len(rows),
        rows=listed(rows),
    )
    return [said] if rows else []
