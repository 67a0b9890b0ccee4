"""Parquet files -> the pieces of their table."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import polars as pl

from statreport.core.arrays import Integers
from statreport.core.data_options import DataOptions
from statreport.core.language import readable
from statreport.reading import limits
from statreport.reading.bulk import distinct_matches
from statreport.reading.cells import Cells
from statreport.reading.file import File, empty, refusing_damage
from statreport.reading.frames import FrameReader, from_polars
from statreport.reading.table import RawTable

_GROUP_ROWS, _MOST_PIECES = 200_000, 24


def scanned_parquet(file: File) -> tuple[pl.LazyFrame, int, int]:
    """A lazy frame, with its numbers of rows and columns."""
    with refusing_damage(file):
        by_path = file.content is None and readable(str(file.path)) == str(file.path)  # polars takes only UTF-8 names
        source: Any = file.path if by_path else file.read()
        scan = pl.scan_parquet(source, glob=False, hive_partitioning=False)
        total, width = scan.select(pl.len()).collect().item(), len(scan.collect_schema())
    limits.check_shape(total, width, limits.ROWS * limits.COLUMNS)
    if not total or not width:
        raise empty(file.name)
    return scan, total, width


def parquet_pieces(file: File, options: DataOptions) -> Iterator[RawTable]:
    scan, total, width = scanned_parquet(file)

    def later(columns: Integers, pattern: str) -> Iterator[Cells]:
        names = scan.collect_schema().names()
        with refusing_damage(file):
            found = distinct_matches(scan.select(names[at] for at in columns), pattern)
        yield found

    reader = FrameReader(options, later)
    step = max(limits.PARQUET_PIECE_CELLS // width, 100)
    at_once = min(_GROUP_ROWS // step + 1, _MOST_PIECES)  # polars unpacks a whole group of rows for any part of it
    # The last piece takes the remainder too, so that it holds every row of totals.
    for at, (start, stop) in enumerate(pairwise([*range(0, max(total - step, 0) + 1, step), total])):
        with refusing_damage(file):
            if not at % at_once:
                first, unpacked = start, scan.slice(start, step * (at_once + 1)).collect()
            frame = from_polars(unpacked[start - first : stop - first])
        yield replace(reader.table(frame), done=stop / total)
