"""Steps that take rows or values out of the table, before its columns have roles."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from statreport.core.errors import StatreportError
from statreport.core.language import _, ngettext
from statreport.preparation.step import StreamingStep, Tally
from statreport.reading.spelling import NUMBER, meaning, shown
from statreport.reading.table import RawTable
from statreport.reading.totals import TotalRows


@dataclass(frozen=True)
class DropTotals(StreamingStep[RawTable, RawTable]):
    def apply(self, pieces: Iterable[RawTable]) -> Iterator[RawTable]:
        totals = TotalRows()
        for piece in pieces:
            yield totals.removed(piece).after(self, *totals.notes)


@dataclass(frozen=True)
class MissingCodes(StreamingStep[RawTable, RawTable]):
    codes: tuple[float, ...]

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
        tally, codes = Tally(), [shown(code) for code in self.codes]
        for piece in pieces:
            coded = np.isin(piece.numbers, self.codes)
            # A column that counts the rows reaches 99 too.
            coded[:, [at for at in np.flatnonzero(coded.sum(axis=0) == 1).tolist() if _counts_rows(piece, at)]] = False
            texts = dict(piece.texts)
            for column in (at for at in texts if at >= 0):
                coded[:, column] |= np.isin(texts[column], codes)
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
            yield replace(piece, numbers=np.where(coded, np.nan, piece.numbers), texts=texts).after(self, note)


def _counts_rows(table: RawTable, column: int) -> bool:
    return len(table) > 5 and bool((np.diff(table.numbers[:, column]) == 1).all())
