"""File, frame or array -> cells -> table. `preparation` takes it from there.

`file` opens a source and `sources` picks the reader of its format.
Text and sheets become `cells`, in which `spaced`, `regions`, `header` and `layout` find the table, and `conversion`
its numbers. `totals` and `roles` say what its rows and columns are, and `matrices` reads distances and correlations.
A large file passes through the same steps in pieces, with `bulk` as a short cut for clean text.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
import pandas as pd

from statreport.core.data_options import DataOptions
from statreport.core.dataset import Dataset, Origin
from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.reading import limits
from statreport.reading.delimited import text_cells
from statreport.reading.file import File, open_file
from statreport.reading.matrices import Sketch, matrix_dataset, sketch_of_cells, sketch_of_table
from statreport.reading.sources import check_options, file_pieces, memory_table
from statreport.reading.table import RawTable, joined_pieces

if TYPE_CHECKING:
    import polars as pl

_InMemory: TypeAlias = pd.DataFrame | np.ndarray | Sequence[Sequence[Any]] | Mapping[str, Sequence[Any]] | Dataset
Source: TypeAlias = Union[str, os.PathLike[str], _InMemory, "pl.DataFrame"]


def read_table(source: Source, options: DataOptions) -> RawTable:
    file = _opened(source, options)
    return memory_table(source, options) if file is None else _whole(file, options)


def read_matrix(source: Source, options: DataOptions) -> Dataset:
    file = _opened(source, options)
    if file is None:
        return matrix_dataset(sketch_of_table(memory_table(source, options)), options)
    data = matrix_dataset(_sketch(file, options) or sketch_of_table(_whole(file, options)), options)
    return replace(data, origin=file.stamped(data.origin))


def large_file_pieces(source: Source, options: DataOptions) -> Iterable[RawTable] | None:
    """A large text or Parquet file, to be looped over as often as needed. None for any other source."""
    # A pipe must not be opened twice.
    if not isinstance(source, str | os.PathLike) or source == "-" or not os.path.isfile(source):  # noqa: PTH113
        return None
    file = _opened(source, options)
    return _Pieces(file, options) if file and _streamed_size(file) > limits.BLOCKS_FROM_BYTES else None


class _Pieces:
    """The first piece has the rows that decisions are made on, and is kept, so that looking at it reads nothing."""

    def __init__(self, file: File, options: DataOptions) -> None:
        self._file, self._options = file, options
        pieces = file_pieces(file, options)
        start = [next(pieces)]
        while start[-1].done < 1 and sum(map(len, start)) < limits.EVIDENCE_ROWS:
            start.append(next(pieces))
        self._first, self._count = joined_pieces(start), len(start)
        self._unread: Iterator[RawTable] | None = pieces

    def __iter__(self) -> Iterator[RawTable]:
        yield replace(self._first, numbers=self._first.numbers.copy())  # a step may overwrite them
        rest, self._unread = self._unread, None
        if self._first.done < 1:
            yield from rest or islice(file_pieces(self._file, self._options), self._count, None)


def _opened(source: Source, options: DataOptions) -> File | None:
    file = open_file(source) if isinstance(source, str | os.PathLike) else None
    check_options(file, options)
    return file


def _whole(file: File, options: DataOptions) -> RawTable:
    try:
        return joined_pieces(file_pieces(file, options), whole_file=True)
    except MemoryError:
        message = _(
            "The file '{name}' doesn't fit in memory. Take a part of it, or use principal component analysis (pca).",
            name=file.name,
        )
        raise StatreportError(message) from None


def _streamed_size(file: File) -> int:
    """Parquet is packed, so it counts by its numbers. A format that can't be read in pieces counts as nothing."""
    if file.format == "parquet":
        from statreport.reading.parquet import scanned_parquet

        _scan, rows, columns = scanned_parquet(file)
        return 8 * rows * columns
    return file.size if file.format == "text" else 0


def _sketch(file: File, options: DataOptions) -> Sketch | None:
    """Typed matrices have layouts of their own. Any other is a plain table."""
    if file.format == "workbook":
        from statreport.reading.workbook import workbook_sheet

        sheet = workbook_sheet(file, options)
        sketch = sketch_of_cells(sheet.cells, Origin(sheet=sheet.name), options)
        return replace(sketch, notes=(*sheet.notes, *sketch.notes))
    if file.format == "text" and file.size <= limits.MATRIX_TEXT_BYTES:
        return sketch_of_cells(*text_cells(file, options), options)
    return None
