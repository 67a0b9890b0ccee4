"""File, frame or array -> cells -> table -> roles -> Dataset.

`file` opens a source and `sources` picks its reader: `delimited`, `workbook`, `packages` or `frames`.
Text and sheets become `cells`, in which `spaced`, `regions`, `header` and `layout` find the table, and `conversion`
its numbers.
`totals` and `roles` say what its rows and columns are, and `prepare` or `matrices` makes the Dataset.
A large file passes through the same steps in pieces, with `bulk` as a short cut for clean text.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
import pandas as pd

from statreport.core.data_options import DataOptions
from statreport.core.dataset import Blocks, Dataset, Origin
from statreport.core.errors import StatreportError
from statreport.core.language import _, joined
from statreport.reading import limits
from statreport.reading.delimited import text_cells
from statreport.reading.file import File, open_file
from statreport.reading.matrices import Sketch, matrix_dataset, matrix_hint, sketch_of_cells, sketch_of_table
from statreport.reading.prepare import (
    Preparer,
    check_magnitude,
    filled,
    transformed,
    without_constants,
    without_idle_groups,
)
from statreport.reading.roles import Needs, assign_roles, barren_columns
from statreport.reading.sources import check_options, file_pieces, memory_table
from statreport.reading.table import RawTable, joined_pieces
from statreport.reading.totals import TotalRows

if TYPE_CHECKING:
    import polars as pl

__all__ = ["Needs", "Source", "read", "read_blocks", "transformed"]

Source: TypeAlias = Union[
    str,
    os.PathLike[str],
    pd.DataFrame,
    "pl.DataFrame",
    np.ndarray,
    Sequence[Sequence[Any]],
    Mapping[str, Sequence[Any]],
    Dataset,
]


def read(source: Source, options: DataOptions, needs: Needs = "numbers") -> Dataset:
    """The prepared data, with a note on everything that was dropped, filled or guessed."""
    if isinstance(source, Dataset):
        return source
    file = open_file(source) if isinstance(source, str | os.PathLike) else None
    check_options(file, options)
    if file is None:
        return _from_table(memory_table(source, options), options, needs)
    try:
        data = _from_file(file, options, needs)
    except MemoryError:
        raise StatreportError(
            _(
                "The file '{name}' doesn't fit in memory. "
                "Take a part of it, or use principal component analysis (pca).",
                name=file.name,
            )
        ) from None
    return replace(data, origin=file.stamped(data.origin))


def read_blocks(source: Source, options: DataOptions) -> Blocks | None:
    """A large text or Parquet file in pieces. None where the source is small, or the options need it whole."""
    needs_whole = options.missing != "casewise" or options.transform == "rank" or options.input != "data"
    if needs_whole or options.exclude_cases or not isinstance(source, str | os.PathLike):
        return None
    if source == "-" or not os.path.isfile(source):  # noqa: PTH113 - a pipe must not be opened twice
        return None
    file = open_file(source)
    if _streamed_size(file) <= limits.BLOCKS_FROM_BYTES:
        return None
    check_options(file, options)
    return Blocks(lambda: _blocks(file, options))


def _streamed_size(file: File) -> int:
    """Parquet is packed, so it counts by its numbers. A format that can't be read in pieces counts as nothing."""
    if file.format == "parquet":
        from statreport.reading.packages import scanned_parquet

        _scan, rows, columns = scanned_parquet(file)
        return 8 * rows * columns
    return file.size if file.format == "text" else 0


def _from_file(file: File, options: DataOptions, needs: Needs) -> Dataset:
    if options.input != "data" and (sketch := _sketch(file, options)):
        return transformed(matrix_dataset(sketch, options), options.transform)
    return _from_table(joined_pieces(file_pieces(file, options), whole_file=True), options, needs)


def _sketch(file: File, options: DataOptions) -> Sketch | None:
    """Typed matrices have layouts of their own. Any other is a plain table."""
    if file.format == "workbook":
        from statreport.reading.workbook import workbook_cells

        cells, sheet, notes = workbook_cells(file, options)
        sketch = sketch_of_cells(cells, Origin(sheet=sheet), options)
        return replace(sketch, notes=(*notes, *sketch.notes))
    if file.format == "text" and file.size <= limits.MATRIX_TEXT_BYTES:
        return sketch_of_cells(*text_cells(file, options), options)
    return None


def _from_table(table: RawTable, options: DataOptions, needs: Needs) -> Dataset:
    if options.input != "data":
        return transformed(matrix_dataset(sketch_of_table(table), options), options.transform)
    hint = matrix_hint(table)
    totals = TotalRows()
    table = totals.removed(table)
    try:
        roles = assign_roles(table, barren_columns(table), options, needs)
        data = Preparer(roles, options).prepared(table, [*totals.notes, *hint])
    except StatreportError as error:
        raise (StatreportError(joined([*hint, error.message]), "input") if hint else error) from None
    check_magnitude(data)
    if options.groups is None:
        data = without_idle_groups(data)
    if needs != "counts":
        data = without_constants(data)
    if options.transform == "log" and options.missing != "casewise":
        # Estimated on the logarithms, a filled value can't come out negative.
        data = filled(transformed(data, "log"), options.missing)
        plain = data.untransformed
        return data if plain is None else replace(data, untransformed=plain.fillna(data.values.transform(np.exp)))
    return transformed(filled(data, options.missing), options.transform)


def _blocks(file: File, options: DataOptions) -> Iterator[Dataset]:
    totals = TotalRows()
    pieces = map(totals.removed, file_pieces(file, options))
    start = [next(pieces)]
    while start[-1].done < 1 and sum(map(len, start)) < limits.EVIDENCE_ROWS:
        start.append(next(pieces))
    first = joined_pieces(start)
    start.clear()

    def again() -> Iterator[RawTable]:
        yield from map(TotalRows().removed, file_pieces(file, options))

    roles = assign_roles(first, barren_columns(first, again()), options, "numbers")
    preparer = Preparer(roles, options)
    for piece in chain([first], pieces):
        data = preparer.prepared(piece, totals.notes)
        check_magnitude(data)
        if data.n or piece.done == 1:
            yield transformed(data, options.transform)
