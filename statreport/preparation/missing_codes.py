"""Numbers that stand for a missing value: those that the user gives, or else those that are found."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import _, joined, ngettext
from statreport.preparation.step import Repeated, Searched, StreamingStep, Tally
from statreport.reading.spelling import NUMBER, meaning, shown
from statreport.reading.table import RawTable, extremes

_NINES = (99, 999, 9999, 99999, 999999, 9999999, 99.9, 99.99, 999.9, 999.99, 9999.9, 9999.99)
_BESIDE_NINES = (77, 88, 97, 98, 777, 888, 997, 998, 9998, -77, -88, -98)  # refused, didn't know and so on
_CODES = np.array([*_NINES, *np.negative(_NINES), -9, -999999998, *_BESIDE_NINES])
_FAR = 1.5  # times the range of the other values


class _CodeSearch:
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


@frozen
class FindMissingCodes(StreamingStep[RawTable, RawTable]):
    def over(self, pieces: Iterable[RawTable]) -> Iterable[RawTable]:
        searched = Searched(pieces, _CodeSearch())

        def recoded() -> Iterator[RawTable]:
            found = iter(searched)
            for piece, codes in found:
                if codes:
                    step = MissingCodes((), tuple((piece.heading.names[at], own) for at, own in codes.items()))
                    yield from step.apply(chain([piece], (later for later, _codes in found)))
                else:
                    yield piece

        return Repeated(recoded)


@frozen
class MissingCodes(StreamingStep[RawTable, RawTable]):
    codes: tuple[float, ...]
    found: tuple[tuple[str, tuple[float, ...]], ...] = ()  # those of single columns, where none were given

    @staticmethod
    def parsed(given: Sequence[str]) -> tuple[float, ...]:
        if [text.lower() for text in given] == ["none"]:
            return ()
        for text in given:
            if meaning(text)[0] != NUMBER:
                message = _("'{text}' is not a number. Give {--missing-codes} as 99,-9 or as none.", text=text)
                raise StatreportError(message, "missing_codes")
        return tuple(float(np.nanmin(meaning(text)[1:3])) for text in given)

    def apply(self, pieces: Iterable[RawTable]) -> Iterator[RawTable]:
        tally, found = Tally(), dict(self.found)
        codes = [shown(code) for code in self.codes or sorted({code for _name, own in self.found for code in own})]
        for piece in pieces:
            coded = np.isin(piece.numbers, self.codes)
            # A column that counts the rows reaches 99 too.
            coded[:, [at for at in np.flatnonzero(coded.sum(axis=0) == 1).tolist() if _counts_rows(piece, at)]] = False
            for column, name in enumerate(piece.heading.names):
                if own := found.get(name):
                    coded[:, column] = np.isin(piece.numbers[:, column], own)
            texts = dict(piece.texts)
            for column in (at for at in texts if at >= 0):
                coded[:, column] |= np.isin(texts[column], codes if self.codes else [])
                texts[column] = np.where(coded[:, column], "", texts[column])
            tally.add(coded, piece.heading.names)
            note = ngettext(
                "The codes for missing data ({codes}) were read as missing values in {n} case: {columns}.",
                "The codes for missing data ({codes}) were read as missing values in {n} cases: {columns}.",
                tally.cases,
                codes=codes,
                columns=tally.columns,
            )
            if not tally.cases:
                note = _("The codes for missing data ({codes}) occur nowhere in the table.", codes=codes)
            if self.found:
                note = joined([note, _("If they are true values, give {--missing-codes none}.")])
            yield replace(piece, numbers=np.where(coded, np.nan, piece.numbers), texts=texts).after(self, note)


def _counts_rows(table: RawTable, column: int) -> bool:
    return len(table) > 5 and bool((np.diff(table.numbers[:, column]) == 1).all())
