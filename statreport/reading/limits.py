"""Sizes past which a source is refused, and those at which the way of reading changes."""

from statreport.core.errors import StatreportError
from statreport.core.language import _

MEGABYTE = 1 << 20

STREAMED_BYTES = 64_000 * MEGABYTE  # text and Parquet, which are read in pieces
LOADED_BYTES = 2_000 * MEGABYTE  # every other format, and standard input
UNPACKED_BYTES = 1_000 * MEGABYTE  # a workbook or an R file
LINE_BYTES = 16 * MEGABYTE
ROWS = 200_000_000
COLUMNS = 200_000
CELLS = 1_000_000_000  # of a table that is held whole
SHEET_CELLS = 30_000_000  # each is a Python object for a moment

WHOLE_TEXT_BYTES = 2 * MEGABYTE  # up to here, looking at every cell costs less than importing polars
MATRIX_TEXT_BYTES = 32 * MEGABYTE  # a larger matrix is read as a table, so its rows must be of one length
HEAD_BYTES = 64 * 1024  # of a larger text, to find the layout in
ENCODING_BYTES = 64 * MEGABYTE  # a text that is plain ASCII this far is taken as UTF-8
PIECE_BYTES = 8 * MEGABYTE
PARQUET_PIECE_CELLS = 2_000_000
HASHED_AT_ONCE_BYTES = 8 * MEGABYTE
BLOCKS_FROM_BYTES = 64 * MEGABYTE

# Roles are judged on the first rows, so that they come out the same whether a file is read whole or in blocks.
EVIDENCE_ROWS = 2_000


def check_bytes(size: float, limit: int) -> None:
    if size > limit:
        message = _(
            "The data take more than {limit} MB, which is the limit for this kind of file. "
            "Save the table alone as CSV or Parquet, or take a part of it.",
            limit=limit // MEGABYTE,
        )
        raise StatreportError(message)


def check_shape(rows: int, columns: int, cells: int | None = None) -> None:
    cells = cells or CELLS
    if rows > ROWS or columns > COLUMNS or rows * columns > cells:
        message = _(
            "The table spans at least {rows} × {columns} cells, and the limits are {most_rows} rows, "
            "{most_columns} columns and {most_cells} cells. Delete what lies outside the table, or take a part.",
            rows=rows,
            columns=columns,
            most_rows=ROWS,
            most_columns=COLUMNS,
            most_cells=cells,
        )
        raise StatreportError(message)
