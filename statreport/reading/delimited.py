"""A text file -> the pieces of its table. The start settles the layout; clean runs after it go to polars."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.data_options import DataOptions
from statreport.core.dataset import Origin
from statreport.reading import limits
from statreport.reading.cells import Area, Cells, Objects
from statreport.reading.conversion import Converter
from statreport.reading.file import File, empty
from statreport.reading.layout import Layout, check_fields, find_layout, without_remarks
from statreport.reading.spelling import NUMBER, WORD, tidy
from statreport.reading.table import Table, joined_pieces
from statreport.reading.text import (
    Dialect,
    chunks,
    decoded,
    encoding_note,
    find_dialect,
    find_encoding,
    split_cells,
    unknown_separator,
)

if TYPE_CHECKING:
    import polars as pl

_COMMA_TO_POINT = bytes.maketrans(b",", b".")
_UNSPLIT = re.compile(r"[;\t|] ?-?\d|\d ?[;\t|]")
_UNSPLIT_BY_SPACES = re.compile(r"^-?[\d.,]+ -?[\d.,]+$|\D -?\d+$")


def text_cells(file: File, options: DataOptions) -> tuple[Cells, Origin]:
    """All the cells at once, for a matrix, whose rows may differ in length."""
    encoding = find_encoding(file, options)
    text = "".join(decoded(run, file) for run, _done in chunks(file, encoding))
    dialect, text = find_dialect(file, text, encoding, options)
    cells = Area.parse(options.range).crop(split_cells(text, dialect))
    return cells, Origin(encoding=encoding, separator=dialect.separator)


def text_pieces(file: File, options: DataOptions) -> Iterator[Table]:
    area, encoding = Area.parse(options.range), find_encoding(file, options)
    runs = chunks(file, encoding, area.top)
    run, done = next(runs)
    head = decoded(run, file)
    if not head.strip():
        raise empty(file.name)
    dialect, head = find_dialect(file, head, encoding, options)
    cells = split_cells(head, dialect)
    next_row = len(cells.rows) + 1
    cells = area.crop(cells).without_blank_rows()
    if not len(cells.rows):
        raise empty(file.name)
    layout = find_layout(cells, options, dialect.separator, ends=done == 1)
    if options.separator is None:
        _check_separator(layout, dialect)
    if layout.last_row < cells.rows[-1] or area.bottom < next_row:
        done = 1.0
    layout = replace(layout, notes=(*encoding_note(encoding, options), *layout.notes))
    reader = _Reader(file, dialect, layout, area, Converter(layout.heading, options, dialect.separator), next_row)
    yield reader.finished(reader.converter.convert(layout.body), done)
    while done < 1:
        run, done = next(runs)
        piece = reader.piece(run) if done < 1 else reader.last_piece(run)
        done = 1.0 if area.bottom < reader.next_row else done
        yield reader.finished(piece, done)


def _check_separator(layout: Layout, dialect: Dialect) -> None:
    """A wrong separator leaves several values in a field. That must end in a message, never in a wrong table."""
    body, names = layout.body.take(slice(50)), layout.heading.names
    if (body.values % 1 > 0).any():  # numbers that were cut at their decimal commas are all whole
        return
    # "Sample 1" is a good name, unless the header doesn't fit the fields either.
    is_doubtful = dialect.separator == "," and (names[0] == "V1" or 0 in layout.heading.unnamed)
    for column in np.flatnonzero(2 * (body.kinds == WORD).sum(axis=0) > len(body.rows))[:20]:
        raw = [str(cell) for cell in body.spellings.cells[body.codes[:, column]]]
        by_spaces = is_doubtful and (len(names) < 3 or not raw[0][:1].isalpha())
        unsplit = [_UNSPLIT.search(cell) or (by_spaces and _UNSPLIT_BY_SPACES.search(cell)) for cell in raw]
        if sum(map(bool, unsplit)) >= 0.8 * len(raw):
            raise unknown_separator()


def _tidied(series: "pl.Series") -> Objects:
    series = series.fill_null("")
    texts: Objects = series.to_numpy(writable=True)
    untidy = series.str.contains(r"[^ -~\u00c0-\u017f]|^ | $|  ").to_numpy()
    texts[untidy] = [tidy(text) for text in texts[untidy]]
    return texts


class _Reader:
    """Reads the runs that follow a file's start."""

    def __init__(
        self, file: File, dialect: Dialect, layout: Layout, area: Area, converter: Converter, next_row: int
    ) -> None:
        self.file, self.dialect, self.layout, self.area = file, dialect, layout, area
        self.converter = converter
        self.next_row = next_row
        self.notes = layout.notes
        self.width = max(layout.fields or 0, int(layout.columns.max()) + 1)

    def finished(self, piece: Table, done: float) -> Table:
        origin = Origin(
            encoding=self.dialect.encoding, separator=self.dialect.separator, decimal=self.converter.decimal
        )
        limits.check_shape(self.next_row, 1)
        return replace(piece, origin=origin, notes=(*self.notes, *self.converter.notes()), done=done)

    def piece(self, run: bytes) -> Table:
        clean = self._clean(run)
        return self._careful(run, ends=False) if clean is None else clean

    def last_piece(self, run: bytes) -> Table:
        cut = run.rfind(b"\n", 0, max(len(run) - limits.HEAD_BYTES // 8, 0)) + 1
        if not cut or run.count(b'"', cut) % 2:
            return self._careful(run, ends=True)
        return joined_pieces([self.piece(run[:cut]), self._careful(run[cut:], ends=True)])

    def _careful(self, run: bytes, *, ends: bool) -> Table:
        layout = self.layout
        cells = split_cells(decoded(run, self.file), self.dialect, self.next_row, self.width)
        self.next_row += len(cells.rows)
        cells = self.area.crop(cells).without_blank_rows()
        in_table = np.isin(cells.columns, layout.columns)
        if ends:
            numeric = np.isin(cells.columns, layout.columns[layout.numeric])
            cells, remarks = without_remarks(cells, numeric)
            self.notes += tuple(remarks)
        if layout.fields is not None:
            # A column that had neither a name nor a value at the start was dropped; it may not fill up now.
            is_spilled = (cells.kinds[:, cells.columns > layout.columns[-1]] == NUMBER).any()
            fields = int(layout.columns[-1]) + 1 if is_spilled else layout.fields
            check_fields(cells, fields, self.dialect.separator)
        return self.converter.convert(cells.take(columns=in_table))

    def _clean(self, run: bytes) -> Table | None:
        """The same table as `_careful` gives, or None if the run holds anything that needs care."""
        import polars as pl

        converter, separator, columns = self.converter, self.dialect.separator, self.layout.columns
        if self.area != Area() or not separator.isascii():
            return None
        if separator == " " and (b"  " in run or b" \n" in run or b"\n " in run):
            run = b"\n".join(map(b" ".join, map(bytes.split, run.splitlines()))) + b"\n"
        is_text = np.ones(self.width, dtype=bool)
        is_text[columns] = False
        is_text[columns[converter.spelled]] = True
        text_names = [str(column) for column in np.flatnonzero(is_text)]

        has_commas = converter.decimal == ","
        # Polars reads points much faster, but a comma in a text must stay.
        swapped = has_commas and not text_names and separator != ","

        def parse(marks: list[str] | None, only: list[str] | None = None) -> pl.DataFrame:
            return pl.read_csv(
                run.translate(_COMMA_TO_POINT) if swapped else run,
                has_header=False,
                schema={str(at): pl.String if text else pl.Float64 for at, text in enumerate(is_text.tolist())},
                columns=only and [int(name) for name in only],
                separator=separator,
                quote_char=self.dialect.quote,
                decimal_comma=has_commas and not swapped,
                null_values=marks,
            )

        try:
            frame = parse(sorted(converter.marks) or None)
            words = frame.select(text_names) if text_names else pl.DataFrame()
            if converter.marks and any(series.has_nulls() for series in words):
                words = parse(None, text_names)  # a case named NA is a name
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
            return None
        plain = frame.drop(text_names) if text_names else frame
        numbers = plain.to_numpy(writable=True) if plain.width else np.empty((len(frame), 0))
        if converter.decimal != "." and b"." in run:
            # Polars takes a point for a decimal mark even where it was told of a comma.
            in_words = sum(int(series.str.count_matches(".", literal=True).sum()) for series in words)
            if run.count(b".") != in_words:
                return None
        if np.isinf(numbers).any():
            return None
        if any(series.null_count() < len(series) for series in words if int(series.name) not in columns):
            return None
        texts = {column: _tidied(words[str(columns[column])]) for column in converter.spelled}
        if texts:
            numbers, parsed = np.full((len(frame), len(columns)), np.nan, order="F"), numbers
            numbers[:, ~is_text[columns]] = parsed
            for column in (column for column in texts if converter.heading.kinds[column] == "number"):
                if not all(text.isascii() and text.isdigit() for text in texts[column]):
                    return None
                numbers[:, column] = texts[column].astype(np.float64)
        rows = np.arange(len(frame)) + self.next_row
        if self._has_bare_rows(numbers, texts):
            return None
        self.next_row += len(frame)
        return Table(converter.heading, numbers, texts, {}, rows)

    def _has_bare_rows(self, numbers: Floats, texts: dict[int, Objects]) -> bool:
        """Blank rows, which are no cases, and in spaced text rows that may be short."""
        last = len(self.layout.columns) - 1
        gaps = texts[last] == "" if last in texts else np.isnan(numbers[:, last])
        if self.dialect.separator == " ":
            return bool(gaps.any())
        blank = np.isnan(numbers[gaps]).all(axis=1)
        return any(not any(column[row] for column in texts.values()) for row in np.flatnonzero(gaps)[blank])
