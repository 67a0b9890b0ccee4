"""Steps that mend the table or take rows out of it, before its columns have roles."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from statreport.core.frozen import frozen
from statreport.preparation.step import Repeated, Searched, StreamingStep
from statreport.reading import limits
from statreport.reading.answers import Scoring
from statreport.reading.table import RawTable, merged_note
from statreport.reading.totals import Totals, TotalSearch
from statreport.reading.words import is_called


@frozen
class FillLabels(StreamingStep[RawTable, RawTable]):
    """A first column that names each group once, as merged cells do when they are saved as text."""

    def apply(self, pieces: Iterable[RawTable]) -> Iterator[RawTable]:
        last: str | None = None
        for piece in pieces:
            if last is None:
                last = "" if not _names_groups_once(piece.head(limits.EVIDENCE_ROWS)) else piece.texts[0][0]
            if last:
                texts = np.append(np.array([last], dtype=object), piece.texts[0])
                texts = texts[np.maximum.accumulate(np.where(texts != "", np.arange(len(texts)), 0))]
                piece = replace(piece, texts={**piece.texts, 0: texts[1:]})
                piece, last = piece.after(self, *merged_note(piece.heading.names[:1])), texts[-1]
            yield piece


def _names_groups_once(table: RawTable) -> bool:
    if list(table.heading.kinds[:1]) != ["text"] or not len(table) or not table.texts[0][0]:
        return False
    rows = np.flatnonzero(table.texts[0] != "")
    if len(rows) == len(table):
        return False
    groups = [(table.texts[0][row], size) for row, size in zip(rows, np.diff(rows, append=len(table)), strict=True)]
    sizes = {name: size for name, size in groups if size > 1 or not is_called(name, "holds_total")}
    return (
        len(dict(groups)) == len(groups)
        and len(sizes) > 1
        and 3 * sum(size > 1 for size in sizes.values()) >= 2 * len(sizes)
    )


@frozen
class ScoreAnswers(StreamingStep[RawTable, RawTable]):
    given: tuple[str, ...]

    def apply(self, pieces: Iterable[RawTable]) -> Iterator[RawTable]:
        scoring = None
        for piece in pieces:
            scoring = scoring or Scoring.learn(piece, self.given)
            yield scoring.applied(piece).after(self) if scoring.scores else piece


@frozen
class DropTotals(StreamingStep[RawTable, RawTable]):
    """They only fail the table's condition, so that the other rows keep their positions."""

    def over(self, pieces: Iterable[RawTable]) -> Iterable[RawTable]:
        searched = Searched(pieces, TotalSearch())
        return Repeated(lambda: (self._without(piece, totals or Totals()) for piece, totals in searched))

    def _without(self, piece: RawTable, totals: Totals) -> RawTable:
        if totals.proven:
            piece = replace(piece, condition=1.0 * ~np.isin(piece.rows, list(totals.proven)))
        return piece.after(self, *totals.notes())
