"""Steps that mend the table or take rows and values out of it, before its columns have roles."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Generic, Protocol, TypeVar

import numpy as np

from statreport.core.errors import StatreportError
from statreport.core.language import _, joined, ngettext
from statreport.preparation.step import Repeated, StreamingStep, Tally
from statreport.reading import limits
from statreport.reading.answers import Scoring
from statreport.reading.shapes import CodeSearch
from statreport.reading.spelling import NUMBER, meaning, shown
from statreport.reading.table import RawTable, merged_note
from statreport.reading.totals import Totals, TotalSearch
from statreport.reading.words import is_called

_Found = TypeVar("_Found", covariant=True)


class _Search(Protocol[_Found]):
    def add(self, piece: RawTable) -> bool: ...
    def result(self) -> _Found: ...


class _Searched(Generic[_Found]):
    """Each piece with what a search of the whole table finds, or with None while no piece has given a sign.

    So a clean file is read once, and any other twice.
    """

    def __init__(self, pieces: Iterable[RawTable], search: _Search[_Found]) -> None:
        self._pieces, self._search, self._seen = pieces, search, 0
        self._found: _Found | None = None

    def __iter__(self) -> Iterator[tuple[RawTable, _Found | None]]:
        for index, piece in enumerate(self._pieces):
            if index == self._seen and self._found is None:
                self._seen += 1
                if self._search.add(piece) or piece.done == 1:
                    for later in islice(self._pieces, self._seen, None) if piece.done < 1 else ():
                        self._search.add(later)
                    self._found = self._search.result()
            yield piece, self._found


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class ScoreAnswers(StreamingStep[RawTable, RawTable]):
    given: tuple[str, ...]

    def apply(self, pieces: Iterable[RawTable]) -> Iterator[RawTable]:
        scoring = None
        for piece in pieces:
            scoring = scoring or Scoring.learn(piece, self.given)
            yield scoring.applied(piece).after(self) if scoring.scores else piece


@dataclass(frozen=True)
class DropTotals(StreamingStep[RawTable, RawTable]):
    """They only fail the table's condition, so that the other rows keep their positions."""

    def over(self, pieces: Iterable[RawTable]) -> Iterable[RawTable]:
        searched = _Searched(pieces, TotalSearch())
        return Repeated(lambda: (self._without(piece, totals or Totals()) for piece, totals in searched))

    def _without(self, piece: RawTable, totals: Totals) -> RawTable:
        if totals.proven:
            piece = replace(piece, condition=1.0 * ~np.isin(piece.rows, list(totals.proven)))
        return piece.after(self, *totals.notes())


@dataclass(frozen=True)
class FindMissingCodes(StreamingStep[RawTable, RawTable]):
    def over(self, pieces: Iterable[RawTable]) -> Iterable[RawTable]:
        searched = _Searched(pieces, CodeSearch())

        def recoded() -> Iterator[RawTable]:
            found = iter(searched)
            for piece, codes in found:
                if codes:
                    step = MissingCodes((), tuple((piece.heading.names[at], own) for at, own in codes.items()))
                    yield from step.apply(chain([piece], (later for later, _codes in found)))
                else:
                    yield piece

        return Repeated(recoded)


@dataclass(frozen=True)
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
