"""R's data files -> tables."""

import bz2
import gzip
import lzma
import warnings
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import rdata

from statreport.core.data_options import DataOptions
from statreport.core.dataset import Origin
from statreport.reading import limits
from statreport.reading.file import File, empty, read_within, refusing_damage
from statreport.reading.frames import FrameReader
from statreport.reading.table import RawTable
from statreport.reading.text import checked_encoding
from statreport.reading.workbook import choice_note, sheet_index

_R_TABLE_ATTRIBUTES = ("row.names", "dim", "Size")  # of a data frame, a matrix and a dist
_UNPACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}


def r_table(file: File, options: DataOptions) -> RawTable:
    encoding = options.encoding and checked_encoding(options.encoding)
    with refusing_damage(file), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of classes that it converts as their base, such as tibbles
        with file.open() as stream, _UNPACKERS.get(file.read(2), nullcontext)(stream) as unpacking:
            content = read_within(unpacking, limits.UNPACKED_BYTES)
        is_workspace = content.startswith(b"RD")
        parsed = rdata.parser.parse_data(content, extension=".rda" if is_workspace else ".rds")
        classes = {**rdata.conversion.DEFAULT_CLASS_MAP, "dist": _r_distances}
        classes |= {"Date": partial(_r_dates, "D"), "POSIXct": partial(_r_dates, "s")}
        classes["data.frame"] = partial(_r_data_frame, classes["data.frame"])
        del classes["ts"]  # a time series is then a plain vector or matrix
        decoding: dict[str, Any] = {"default_encoding": encoding or "utf-8", "force_default_encoding": bool(encoding)}
        convert: Any = partial(rdata.conversion.convert, constructor_dict=classes, **decoding)

        def converted(item: Any) -> Any:
            for key, names in _r_pairs(item.attributes):
                # The library needs distinct names for the dimensions, and `table()` may leave them all empty.
                if convert(key) == "dimnames" and len(convert(names) or ()) < len(names.value):
                    names.attributes = None
            return convert(item)

        if is_workspace:  # its functions and fitted models are of no use, and not all of them convert
            found = {
                convert(name): converted(item)
                for name, item in _r_pairs(parsed.object)
                if any(convert(key) in _R_TABLE_ATTRIBUTES for key, _value in _r_pairs(item.attributes))
            }
        else:
            found = converted(parsed.object)
        objects = found if isinstance(found, dict) else {file.name: found}
        frames = {str(name): frame for name, item in objects.items() if (frame := _r_frame(item)) is not None}
    if not frames:
        raise empty(file.name)
    names = list(frames)
    name = names[0 if options.sheet is None else sheet_index(options.sheet, names)]
    table = FrameReader(options).table(frames[name])
    notes = choice_note(name, names[1:] if options.sheet is None else [])
    return replace(table, notes=(*notes, *table.notes), origin=Origin(sheet=name if objects is found else None))


def _r_pairs(pairs: Any) -> Iterator[tuple[Any, Any]]:
    """The names and values in one of R's linked lists, as they were parsed."""
    while pairs is not None and pairs.tag is not None:
        value, rest = pairs.value
        yield pairs.tag, value
        pairs = rest


def _r_data_frame(construct: Any, columns: Any, attributes: Any) -> Any:
    """A column may be a matrix, as `scale()` leaves it. Each of its columns becomes one of the frame."""
    flat: dict[str, Any] = {}
    for name, column in columns.items():
        if getattr(column, "ndim", 1) == 2 and (inner := _r_frame(column)) is not None:
            flat |= {f"{name}.{part}" if inner.shape[1] > 1 else name: inner[part].to_numpy() for part in inner}
        else:
            flat[name] = column
    return construct(flat, attributes)


def _r_dates(unit: Any, counts: Any, _attributes: Any) -> Any:
    return pd.to_datetime(np.ma.filled(counts.astype(float), np.nan), unit=unit)


def _r_distances(values: Any, attributes: Any) -> pd.DataFrame:
    count = int(attributes["Size"][0])
    limits.check_shape(count, count)
    square = np.zeros((count, count))
    square[np.triu_indices(count, 1)] = values
    names = attributes.get("Labels")
    return pd.DataFrame(square + square.T, index=names, columns=names)


def _r_frame(item: Any) -> pd.DataFrame | None:
    if isinstance(item, pd.DataFrame):
        is_counted = all(str(name).isdigit() for name in item.index[:100]) and str(item.index[:1].tolist()) == "['1']"
        return item.reset_index(drop=True) if is_counted else item
    if getattr(item, "ndim", 0) > 2 and hasattr(item, "to_series"):  # a table of three or more categories
        long: pd.DataFrame = item.to_series().reset_index(name="Freq")
        return long.astype({name: pd.CategoricalDtype(long[name].unique()) for name in long.columns[:-1]})
    if getattr(item, "ndim", 0) != 2:
        return None
    if isinstance(item, np.ndarray):
        return pd.DataFrame(item)
    frame: pd.DataFrame = item.to_pandas()  # a matrix with names arrives as an xarray
    return frame.rename_axis(index=None, columns=None)
