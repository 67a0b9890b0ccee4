"""Signs that a table isn't plain cases by variables, or that some of its numbers and blanks mean something else."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats
from statreport.core.errors import StatreportError
from statreport.core.language import Message, _, listed, ngettext
from statreport.reading import limits
from statreport.reading.bystanders import are_whole
from statreport.reading.sums import last_digits
from statreport.reading.table import INDEX, RawTable, extremes, joined_pieces
from statreport.reading.words import is_called

_NINES = (99, 999, 9999, 99999, 999999, 9999999, 99.9, 99.99, 999.9, 999.99, 9999.9, 9999.99)
_BESIDE_NINES = (77, 88, 97, 98, 777, 888, 997, 998, 9998, -77, -88, -98)  # refused, didn't know and so on
_CODES = np.array([*_NINES, *np.negative(_NINES), -9, -999999998, *_BESIDE_NINES])
_FAR = 1.5  # times the range of the other values


def has_spectra_in_columns(table: RawTable) -> bool:
    kinds = table.heading.kinds
    if INDEX in table.texts or len(kinds) < 3 or set(kinds) != {"number"} or len(table) < 10:
        return False
    start = table.numbers[: limits.EVIDENCE_ROWS]
    steps = np.diff(start[:, 0])
    if not ((steps > 0).all() or (steps < 0).all()):
        return False
    if is_called(table.heading.names[0], "axis"):  # but not beside, say, a refractive index and a temperature
        return len(kinds) > 3 or len(table) >= 50
    # Without a name, wavelengths are told from years, row numbers and times by their size and by smooth columns.
    is_light = 150 <= start[:, 0].min() < 1500 and len(start) >= 50 and np.ptp(start[:, 0]) > 100
    is_smooth = (np.diff(start[:, 1:], axis=0).std(axis=0) < 0.2 * start[:, 1:].std(axis=0)).all()
    return bool(table.heading.names[0] == "V1" and is_light and is_smooth)


def with_second_indicator(sample: RawTable, pieces: Iterable[RawTable]) -> RawTable:
    """A long table that is sorted by indicator shows only one at its start. This adds some rows of the next."""
    for at, texts in sample.texts.items() if len(sample) == limits.EVIDENCE_ROWS else ():
        if at >= 0 and is_called(sample.heading.names[at], "indicator"):
            is_first = texts == texts[0]
            for piece in pieces if is_first.mean() > 0.5 else ():
                if (rows := np.flatnonzero(piece.texts[at] != texts[0])).size > len(sample) // 10:
                    return joined_pieces([sample.head(len(sample) // 10), piece.take(rows[: len(sample) // 10])])
    return sample


def refuse_stacked(table: RawTable, variables: list[int], words: list[int]) -> None:
    """Rows that are different indicators of each country would be averaged together."""
    names, variables = table.heading.names, variables if len(words) > 1 else []
    values = [at for at in variables if is_called(names[at], "value")] or variables[: len(variables) == 1]
    if not values or len(variables) - len(values) > 2:
        return
    codes = {at: pd.factorize(table.text(at))[0] for at in words[:12]}
    sizes = pd.DataFrame(np.abs(table.numbers[:, values])).median(axis=1).replace(0, np.nan)
    logs, found = np.log10(sizes), []
    for column, own in codes.items():
        count = own.max() + 1
        # Some other column, such as the country, must come again under each indicator.
        pairs = {other.max() + 1: len({*zip(own, other, strict=True)}) for other in codes.values() if other is not own}
        crossed = max((size for size, both in pairs.items() if both >= 1.8 * max(count, size)), default=0)
        usual = logs.groupby(own).median()
        is_apart = usual.max() - usual.min() > max(3, 6 * (logs - usual[own].to_numpy()).abs().median())
        if crossed and (is_called(names[column], "indicator") or (is_apart and count <= min(crossed, 30))):
            found.append(column)
    if found:
        message = _(
            "The rows hold different indicators, such as {examples}, which can't be analysed as one variable. Give "
            "each a column of its own with {--pivot} {name} and {--pivot-values} {values}. To analyse the rows as they "
            "are, give {--groups} {name}.",
            examples=listed(list(dict.fromkeys(table.text(found[0])))[:2]),
            name=names[found[0]],
            values=names[values[-1]],
        )
        raise StatreportError(message, "pivot")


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


class CodeSearch:
    """Finds numbers such as 99 and -9999 that are repeated and lie far outside the rest of their column."""

    def __init__(self) -> None:
        self._rest: list[Floats] = []  # for each piece, the extremes without the codes
        self._counts: Counter[tuple[int, float]] = Counter()
        self._priced: set[int] = set()

    def add(self, piece: RawTable) -> bool:
        """Whether the piece may hold a code."""
        numbers = piece.numbers if piece.condition is None else piece.numbers[piece.condition != 0]
        rest = extremes(numbers)
        for column in np.flatnonzero(np.isin(rest, _CODES).any(axis=0)).tolist():
            values = numbers[:, column]
            is_code = np.isin(values, _CODES)
            others = values[~is_code & ~np.isnan(values)]
            rest[:, column] = extremes(others[:, None])[:, 0]
            self._counts.update((column, code) for code in values[is_code].tolist())
            if len(others) and (np.ceil(others) % 10 == 9).mean() + (np.round(others % 1, 2) >= 0.9).mean() > 0.7:
                self._priced.add(column)  # 19, 29, 49 and 999
        self._rest.append(rest)
        return bool(self._far())

    @np.errstate(all="ignore")
    def _far(self) -> dict[tuple[int, float], int]:
        low, high = extremes(np.vstack(self._rest))
        reach = _FAR * np.where(high > low, high - low, np.inf)
        return {
            (at, code): count
            for (at, code), count in self._counts.items()
            if (code > high[at] + reach[at] and at not in self._priced)
            or code < low[at] - reach[at]
            or (code < -9 and low[at] >= 0)
        }

    def result(self) -> dict[int, tuple[float, ...]]:
        """The codes of each column. One that is repeated anywhere is believed in the other columns too."""
        far, (low, high) = self._far(), extremes(np.vstack(self._rest))
        # Among skewed counts a lone 99 may be true, but hardly among ratings or as the only negative number.
        votes: Counter[float] = Counter()
        for (at, code), count in far.items():
            votes[code] += count if count > 1 or (low[at] >= 1 and high[at] <= 10) or code < 0 else 0
        proven = {code for code, count in votes.items() if count > 1 and code not in _BESIDE_NINES}
        found: dict[int, tuple[float, ...]] = {}
        for at, code in sorted(far):
            if code in proven or (proven and code in _BESIDE_NINES and high[at] <= 10):
                found[at] = (*found.get(at, ()), code)
        return found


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
