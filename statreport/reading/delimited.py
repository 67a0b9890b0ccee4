"""A text file -> the pieces of its table. The start settles the layout; clean runs after it go to polars."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import TYPE_CHECKING

import numpy as np

from statreport.core import memory
from statreport.core.arrays import Integers
from statreport.core.data_options import DataOptions
from statreport.core.dataset import Origin
from statreport.core.handoff import hand_off
from statreport.reading import limits, text
from statreport.reading.cells import Area, Cells
from statreport.reading.conversion import Converter
from statreport.reading.file import File, empty
from statreport.reading.layout import Layout, check_fields, find_layout, without_remarks
from statreport.reading.regions import are_years, stacked, unread_notes
from statreport.reading.spelling import NUMBER, WORD
from statreport.reading.table import RawTable, joined_pieces
from statreport.reading.text import Dialect, chunks, decoded, split_cells

if TYPE_CHECKING:
    from statreport.reading.bulk import Parsed

_UNSPLIT = re.compile(r"[;\t|] ?-?\d|\d ?[;\t|]")
_UNSPLIT_BY_SPACES = re.compile(r"^-?[\d.,]+ -?[\d.,]+$|\D -?\d+$")


def text_cells(file: File, options: DataOptions) -> tuple[Cells, Origin]:
    """All the cells at once, for a matrix, whose rows may differ in length."""
    encoding = text.find_encoding(file, options)
    whole = "".join(decoded(run, file) for run, _done in chunks(file, encoding))
    dialect, whole = text.find_dialect(file, whole, encoding, options)
    return Area.parse(options.range).crop(split_cells(whole, dialect)), dialect.origin


def text_pieces(file: File, options: DataOptions) -> Iterator[RawTable]:
    area, encoding = Area.parse(options.range), text.find_encoding(file, options)
    runs = chunks(file, encoding, area.top)
    run, done = next(runs)
    head = decoded(run, file)
    if not head.strip():
        raise empty(file.name)
    dialect, head = text.find_dialect(file, head, encoding, options)
    cells = split_cells(head, dialect)
    next_row, width = len(cells.rows) + 1, len(cells.columns)

    def look_ahead(columns: Integers, pattern: str) -> Iterator[Cells]:
        from statreport.reading.bulk import matching_cells

        rest = islice(chunks(file, encoding, area.top), 1, None)
        started = (hand_off("background", matching_cells, more, dialect, width, columns, pattern) for more, _ in rest)
        return (found() for found, _following in pairwise(chain(started, [None])) if found)

    later = look_ahead if done < 1 and area.bottom >= next_row else None
    cells = area.crop(cells).without_blank_rows()
    if not len(cells.rows):
        raise empty(file.name)
    layout = find_layout(cells, options, dialect.separator, later)
    if options.separator is None:
        _check_separator(layout, dialect)
    if layout.last_row < cells.rows[-1] or area.bottom < next_row:
        done = 1.0
    layout = replace(layout, notes=(*text.encoding_note(encoding, options), *layout.notes))
    converter = Converter(layout.heading, options, dialect.separator, later if done < 1 else None)
    layout = replace(layout, fields=layout.fields or width) if options.range else layout
    reader = _Reader(file, dialect, layout, converter, next_row, is_alone=options.range is not None)
    yield reader.finished(reader.converter.convert(layout.body), done)
    if done < 1:
        yield from reader.later_pieces(runs)


def _check_separator(layout: Layout, dialect: Dialect) -> None:
    """A wrong separator leaves several values in a field. That must end in a message, never in a wrong table."""
    body, names = layout.body.take(slice(50)), layout.heading.names
    if (body.values % 1 > 0).any():  # numbers that were cut at their decimal commas are all whole
        return
    if dialect.separator == "," and names[0] == "V1" and not layout.heading.unnamed and len(names) > 2:
        # Cut at its commas, "123,4 567,8" leaves "4 567", which passes for thousands.
        inner, last = (body.texts(slice(None), column) for column in (-2, -1))
        if 2 * sum(" " in cell for cell in inner) > len(inner) > 2 * sum(" " in cell for cell in last):
            raise text.unknown_separator()
    # "Sample 1" is a good name, unless the header doesn't fit the fields either.
    is_doubtful = dialect.separator == "," and (names[0] == "V1" or 0 in layout.heading.unnamed)
    for column in np.flatnonzero(2 * (body.kinds == WORD).sum(axis=0) > len(body.rows))[:20]:
        raw = [str(cell) for cell in body.spellings.cells[body.codes[:, column]]]
        by_spaces = is_doubtful and (len(names) < 3 or not raw[0][:1].isalpha())
        unsplit = [_UNSPLIT.search(cell) or (by_spaces and _UNSPLIT_BY_SPACES.search(cell)) for cell in raw]
        if sum(map(bool, unsplit)) >= 0.8 * len(raw):
            raise text.unknown_separator()


class _Reader:
    """Reads the runs that follow a file's start."""

    def __init__(
        self, file: File, dialect: Dialect, layout: Layout, converter: Converter, next_row: int, *, is_alone: bool
    ) -> None:
        self.file, self.dialect, self.layout, self.area = file, dialect, layout, layout.area
        self.is_alone = is_alone  # `--range` has given its cells, so those around it are of no account
        self.converter, self.notes = converter, layout.notes
        self.last_row, self.next_row = layout.last_row, next_row
        self.width = max(layout.fields or 0, int(layout.columns.max()) + 1)

    def finished(self, piece: RawTable, done: float) -> RawTable:
        origin = replace(self.dialect.origin, decimal=self.converter.decimal)
        limits.check_shape(self.next_row, 1)
        return replace(piece, origin=origin, notes=(*self.notes, *self.converter.notes()), done=done)

    def later_pieces(self, runs: Iterator[tuple[bytes, float]]) -> Iterator[RawTable]:
        """Helpers may parse two runs at once, since part of each parse keeps only one core busy.

        The converter only ever learns more, so a run that is clean by what it knew earlier stays clean.
        """
        started = ((run, done, hand_off("background", self._clean, run) if done < 1 else None) for run, done in runs)
        for (run, done, early), _following in pairwise(chain(started, [(b"", 1.0, None)])):
            piece = self.piece(run, early()) if early else self.last_piece(run)
            yield self.finished(piece, 1.0 if self.area.bottom < self.next_row else done)
            if self.area.bottom < self.next_row:
                return

    def _clean(self, run: bytes) -> "Parsed | None":
        if ((is_cropped := self.area != Area()) and not self.is_alone) or memory.is_scarce():
            return None
        from statreport.reading.bulk import parse_clean

        return parse_clean(run, self.dialect, self.converter, self.layout.columns, self.width, is_cropped)

    def piece(self, run: bytes, early: "Parsed | None" = None) -> RawTable:
        if (clean := early or self._clean(run)) is None or self.next_row + len(clean[0]) > self.area.bottom:
            return self._careful(run, ends=False)
        numbers, texts = clean
        rows = np.arange(len(numbers)) + self.next_row
        self.next_row += len(rows)
        self.last_row = self.next_row - 1
        return RawTable(self.converter.heading, numbers, texts, {}, rows)

    def last_piece(self, run: bytes) -> RawTable:
        cut = run.rfind(b"\n", 0, max(len(run) - limits.HEAD_BYTES // 8, 0)) + 1
        if not cut or run.count(b'"', cut) % 2 or (clean := self._clean(start := run[:cut])) is None:
            return self._careful(run, ends=True)
        return joined_pieces([self.piece(start, clean), self._careful(run[cut:], ends=True)])

    def _careful(self, run: bytes, *, ends: bool) -> RawTable:
        layout = self.layout
        cells = split_cells(decoded(run, self.file), self.dialect, self.next_row, self.width)
        self.next_row += len(cells.rows)
        cells = self.area.crop(cells).without_blank_rows()
        if not self.is_alone and len(cells.rows):
            cells, ends = self._first_table(cells, ends=ends)
        in_table = np.isin(cells.columns, layout.columns)
        if ends:
            numeric = np.isin(cells.columns, layout.columns[layout.numeric])
            cells, remarks = without_remarks(cells, numeric)
            self.notes += tuple(remarks)
        if layout.fields is not None and cells.lengths is not None:
            # A column that had neither a name nor a value at the start was dropped; it may not fill up now.
            is_spilled = (cells.kinds[:, cells.columns > layout.columns[-1]] == NUMBER).any()
            fields = int(layout.columns[-1]) + 1 if is_spilled else layout.fields
            check_fields(cells, fields, self.dialect.separator)
        return self.converter.convert(cells.take(columns=in_table))

    def _first_table(self, cells: Cells, *, ends: bool) -> tuple[Cells, bool]:
        """The rows that go on with the table, and whether it ends with them."""
        # Three rows stand in for those before, so that a header at the very start has a table to end.
        sample = np.full((3, len(cells.columns)), -1)
        sample[:, np.isin(cells.columns, self.layout.columns[self.layout.numeric])] = cells.codes.flat[
            np.argmax((cells.kinds == NUMBER) & ~are_years(cells.values))
        ]
        joint = replace(cells, codes=np.vstack([sample, cells.codes]), lengths=None)
        own, *others = stacked(replace(joint, rows=np.append(self.last_row - np.arange(3)[::-1], cells.rows)))
        self.last_row = int(own.rows[-1])
        if others:
            self.notes += tuple(unread_notes(others, int(cells.rows[-1]), ends=ends))
            self.area = replace(self.area, bottom=self.last_row)
        return cells.take(slice(len(own.rows) - 3)), ends or bool(others)
