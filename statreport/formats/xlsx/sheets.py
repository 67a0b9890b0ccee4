"""A table on as many sheets as Excel's limits ask for."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, product
from math import ceil, inf
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from statreport.core.frozen import frozen
from statreport.core.table import Format, Table
from statreport.core.typeface import text_width
from statreport.formats.office import PROLOGUE
from statreport.formats.xlsx import cells
from statreport.formats.xlsx.looks import HEADER, ROW_NAME, SMALL, TITLE, Fill, Look, Looks, number_format

MOST_ROWS, MOST_COLUMNS = 1_048_576, 16_384
_MOST_CELLS = 20_000_000  # keeps a sheet's XML under the 2 GB that a plain ZIP entry may hold
_MOST_ADDRESSED = 100_000  # addresses double the time and the size
_CELLS_AT_ONCE, _FEWEST_ROWS_AT_ONCE = 30_000, 50
_MEASURED_ROWS = 50
_DIGIT = text_width("0", 1)  # Excel's unit of width
_NARROWEST, _WIDEST_HEADER, _WIDEST = 10.0, 18.0, 60.0
_LINE_HEIGHT, _TALLEST_ROW, _WRAPPING_LOSS = 13.0, 409.0, 1.15


class _Column(NamedTuple):
    values: Any
    look: Look
    kind: tuple[Look, Any] | None  # what columns of plain numbers must share to be written together

    @classmethod
    def of(cls, column: "pd.Series[Any]", form: Format, *, alone: bool) -> "_Column":
        # Pandas' own types would turn whole numbers with gaps into floats.
        values = column.to_numpy(None if isinstance(column.dtype, np.dtype) else object)
        look = Look(number_format=number_format(values, form))
        is_plain = not alone and values.dtype.kind in "fiu" and np.isfinite(values).all()
        return cls(values, look, (look, values.dtype) if is_plain else None)


@frozen
class Sheet:
    table: Table
    rows: range
    columns: range
    titled: bool  # without a title the header is the first row, as programs that read data expect

    def xml(self, looks: Looks, on_written: Callable[[int], None]) -> Iterator[str]:
        table = self.table
        frame = table.frame.iloc[self.rows.start : self.rows.stop, self.columns.start : self.columns.stop]
        is_addressed = frame.size <= _MOST_ADDRESSED
        columns = [_Column.of(column, table.format_of(key), alone=is_addressed) for key, column in frame.items()]
        top: list[list[tuple[Any, Look]]] = [[(table.title, TITLE)], [(table.remark or None, SMALL)]] * self.titled
        headers = list(map(table.header, frame))
        header_row = len(top) + 1
        yield opening(_widths(table, frame, columns), frozen_rows=header_row)
        yield "".join(cells.row(number, row, looks) for number, row in enumerate(top, 1))
        header = [(table.corner or None, ROW_NAME), *((text, HEADER) for text in headers)]
        yield cells.row(header_row, header, looks, height_of(headers, _WIDEST_HEADER))

        step = max(_CELLS_AT_ONCE // max(len(columns), 1), _FEWEST_ROWS_AT_ONCE)
        for start in range(0, len(frame), step):
            part = frame.iloc[start : start + step]
            first = header_row + start + 1
            names = cells.column(_row_names(table, part.index), np.zeros(len(part), bool), ROW_NAME, looks)
            strips = [names, *_strips(columns, slice(start, start + step), table.marks(part), looks)]
            if is_addressed:
                strips = [cells.addressed(strip, index, first) for index, strip in enumerate(strips)]
            starts = [f'<row r="{number}">' for number in range(first, first + len(part))]
            yield "</row>".join(map("".join, zip(starts, *strips, strict=True))) + "</row>"
            on_written(part.size)

        if table.footer is not None and self.rows.stop == len(table.frame):
            footer = table.footer.reindex(columns=frame.columns)
            for number, (key, *totals) in enumerate(footer.itertuples(name=None), header_row + len(frame) + 1):
                shaded = zip(totals, (column.look._replace(fill=Fill.TOTAL) for column in columns), strict=True)
                yield cells.row(number, [(table.row_name(key), ROW_NAME), *shaded], looks)
        yield "</sheetData></worksheet>"


def _strips(columns: list[_Column], rows: slice, marks: Any, looks: Looks) -> Iterator[list[str]]:
    """For each column, or run of unmarked columns of one kind, the XML of its rows."""
    is_marked = marks.any(axis=0)
    for kind, run in groupby(enumerate(columns), lambda placed: None if is_marked[placed[0]] else placed[1].kind):
        if kind:
            yield cells.numbers(np.array([column.values[rows] for _at, column in run]).T, kind[0], looks)
        else:
            yield from (cells.column(column.values[rows], marks[:, at], column.look, looks) for at, column in run)


def sheets_for(table: Table, *, titled: bool) -> list[Sheet]:
    rows, columns = table.frame.shape
    width = max(min(columns, MOST_COLUMNS - 1), 1)
    spare = 1 + 2 * titled + (0 if table.footer is None else len(table.footer))
    height = min(MOST_ROWS - spare, _MOST_CELLS // (width + 1))
    return [Sheet(table, *tile, titled) for tile in product(_cut(rows, height), _cut(columns, width))]


def opening(widths: Iterable[float], frozen_rows: int = 0) -> str:
    """A sheet up to its first row. The frozen rows, and then the first column too, stay in sight."""
    split = f'xSplit="1" ySplit="{frozen_rows}" topLeftCell="B{frozen_rows + 1}"'
    pane = f'<pane {split} activePane="bottomRight" state="frozen"/>'
    columns = (
        f'<col min="{at}" max="{at}" width="{width:.1f}" customWidth="1"/>' for at, width in enumerate(widths, 1)
    )
    return (
        f'{PROLOGUE}<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetViews>'
        f'<sheetView workbookViewId="0">{pane if frozen_rows else ""}</sheetView></sheetViews>'
        f"<cols>{''.join(columns)}</cols><sheetData>"
    )


def width_of(texts: Iterable[object], most: float = _WIDEST) -> float:
    return min(max((text_width(str(text), 1) for text in texts), default=0) / _DIGIT + 2, most)


def height_of(texts: Iterable[object], width: float) -> float:
    """Of a row in which these texts wrap. Not every program fits a row to its text."""
    needed = width_of(texts, inf)
    lines = 1 if needed <= width else ceil(_WRAPPING_LOSS * needed / width)
    return min(lines * _LINE_HEIGHT + 2, _TALLEST_ROW)


def _cut(count: int, most: int) -> list[range]:
    return [range(start, min(start + most, count)) for start in range(0, max(count, 1), most)]


def _row_names(table: Table, keys: pd.Index) -> Any:
    if not table.row_names and keys.dtype.kind in "iu":
        return keys.to_numpy()
    return np.array([table.row_name(key) for key in keys.tolist()], dtype=object)


def _widths(table: Table, frame: pd.DataFrame, columns: list[_Column]) -> Iterator[float]:
    names = map(table.row_name, [*frame.index[:_MEASURED_ROWS], *frame.index[-1:]])
    yield max(width_of([table.corner, *names]), _NARROWEST)
    for key, (column, look, _kind) in zip(frame, columns, strict=True):
        code = look.number_format
        if column.dtype.kind in "fiu":  # a number that doesn't fit would be shown as ####
            largest = np.abs(column[np.isfinite(column)]).max(initial=0)
            needed = 13.0 if "E" in code else len(f"{largest:.0f}") + len(code) + 2.0
        else:
            needed = width_of(column[:_MEASURED_ROWS])
        yield max(needed, width_of([table.header(key)], _WIDEST_HEADER), _NARROWEST)
