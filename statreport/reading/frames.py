"""Sources whose columns are already named and typed -> a table of its own, sharing no memory with them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from statreport.core.data_options import DataOptions
from statreport.reading import limits
from statreport.reading.cells import Cells, Later, Objects, as_texts
from statreport.reading.conversion import Converter
from statreport.reading.spelling import shown
from statreport.reading.table import INDEX, Heading, Kind, RawTable, heading_of

_STORAGES: dict[object, str] = {pd.CategoricalDtype: "factor", pd.PeriodDtype: "date"}  # by a dtype's class or kind
_STORAGES |= {"f": "number", "i": "number", "u": "number", "b": "truth", "M": "date", "m": "date"}


class FrameReader:
    """Converts a frame, or the pieces of one in turn. Text columns are read as cells: they may hold numbers."""

    def __init__(self, options: DataOptions, later: Later | None = None) -> None:
        self._options, self._later = options, later
        self._converter: Converter | None = None
        self._next_row = 1

    def table(self, frame: pd.DataFrame) -> RawTable:
        limits.check_shape(*frame.shape)
        heading, notes = heading_of(_column_names(frame.columns))
        storage = np.array([_storage(dtype) for dtype in frame.dtypes], dtype=object)
        plain = np.flatnonzero(storage == "number")
        if len(plain) == len(storage):
            numbers = frame.to_numpy(np.float64, copy=True, na_value=np.nan)
        else:
            numbers = np.full(frame.shape, np.nan)
            numbers[:, plain] = frame.iloc[:, plain].to_numpy(np.float64, na_value=np.nan)
        kinds: list[Kind] = ["number"] * len(storage)
        texts: dict[int, Objects] = {}
        strays: dict[int, dict[int, str]] = {}
        levels: dict[int, list[str]] = {}
        if (odd := ~np.isfinite(numbers)).any():
            for row, column in np.argwhere(np.isinf(numbers)).tolist():
                strays.setdefault(column, {})[row] = shown(numbers[row, column])
            numbers[odd] = np.nan  # also for R's NA, a NaN that raises a warning wherever it is used
        for column in np.flatnonzero((storage != "number") & (storage != "cells")).tolist():
            series = frame.iloc[:, column]
            texts[column] = as_texts(series)
            kinds[column] = "coded" if storage[column] == "truth" else "date" if storage[column] == "date" else "text"
            if storage[column] == "truth":
                numbers[:, column] = series.to_numpy(np.float64, na_value=np.nan)
            elif storage[column] == "factor":
                levels[column] = [shown(level) for level in series.cat.categories]
        units: dict[int, str] = {}
        if loose := np.flatnonzero(storage == "cells").tolist():
            part = self._converted(frame.iloc[:, loose], [heading.names[column] for column in loose], loose)
            numbers[:, loose] = part.numbers
            for column, kind in zip(loose, part.heading.kinds, strict=True):
                kinds[column] = kind
            texts |= {loose[at]: found for at, found in part.texts.items()}
            strays |= {loose[at]: dict(found) for at, found in part.strays.items()}
            units = {loose[at]: unit for at, unit in part.heading.units.items()}
            heading = replace(heading, limits={loose[at]: limit for at, limit in part.heading.limits.items()})
            notes += part.notes
        if _names_cases(frame.index):
            texts[INDEX] = as_texts(frame.index.map(_flat) if frame.index.nlevels > 1 else frame.index)
        rows = np.arange(len(frame)) + self._next_row
        self._next_row += len(frame)
        heading = replace(heading, kinds=kinds, levels=levels, units=units, index_name=shown(frame.index.name))
        return RawTable(heading, numbers, texts, strays, rows, notes=tuple(notes))

    def _converted(self, frame: pd.DataFrame, names: list[str], places: list[int]) -> RawTable:
        self._converter = self._converter or Converter(Heading(names), self._options, later=self._later)
        try:
            cells = Cells.of_array(frame.to_numpy(dtype=object))
        except TypeError:  # lists and the like in cells
            cells = Cells.of_array(frame.map(lambda cell: cell if np.isscalar(cell) else shown(cell)).to_numpy(object))
        return self._converter.convert(replace(cells, columns=np.array(places)))


def _storage(dtype: Any) -> str:
    return _STORAGES.get(type(dtype)) or _STORAGES.get(dtype.kind, "cells")


def _flat(name: object) -> str:
    return " ".join(filter(None, map(shown, name))) if isinstance(name, tuple) else shown(name)


def _column_names(columns: pd.Index) -> list[str]:
    if isinstance(columns, pd.RangeIndex) and columns.start == 0:
        return [f"V{at + 1}" for at in range(len(columns))]
    return [_flat(name) for name in columns]


def _names_cases(index: pd.Index) -> bool:
    """Nameless integers are what filtering and sorting leave of row numbers, unless they are years."""
    if index.name is None and pd.api.types.is_integer_dtype(index):
        return not isinstance(index, pd.RangeIndex) and len(index) > 0 and 1800 <= index.min() <= index.max() <= 2100
    return True


def from_polars(frame: Any) -> pd.DataFrame:
    """Without `to_pandas`, which needs pyarrow."""
    import polars as pl

    if isinstance(frame, pl.LazyFrame):
        frame = frame.collect()
    elif isinstance(frame, pl.Series):
        frame = frame.to_frame()
    if frame.width and all(dtype.is_float() or dtype.is_integer() for dtype in frame.dtypes):
        return pd.DataFrame(frame.cast(pl.Float64).to_numpy(), columns=frame.columns, copy=False)

    def column(series: pl.Series) -> Any:
        if series.dtype.is_numeric():
            return series.cast(pl.Float64).to_numpy()
        if isinstance(series.dtype, pl.Enum):
            return pd.Categorical(series.to_list(), series.dtype.categories.to_list())
        if isinstance(series.dtype, pl.Categorical):
            return pd.Categorical(series.to_list())
        if series.dtype in (pl.Date, pl.Datetime):
            return series.to_numpy()
        return pd.Series(series.to_list(), dtype="boolean" if series.dtype == pl.Boolean else object)

    return pd.DataFrame({series.name: column(series) for series in frame})


def frame_or_cells(source: Any) -> pd.DataFrame | Cells:
    """Rows that start with words become cells, since their layout is yet to be found."""
    if type(source).__module__.startswith("polars."):
        return from_polars(source)
    if isinstance(source, pd.DataFrame | pd.Series) or (
        isinstance(source, np.ndarray) and source.dtype.kind not in "OUS"
    ):
        return pd.DataFrame(source)
    if isinstance(source, Mapping):
        return pd.DataFrame(dict(source))
    if not isinstance(source, list | tuple | np.ndarray):
        raise TypeError
    rows = source.tolist() if isinstance(source, np.ndarray) else list(source)
    is_grid = all(isinstance(row, list | tuple | np.ndarray) for row in rows)
    if not (is_grid and any(isinstance(cell, str) for row in rows[:1] for cell in row)):
        return pd.DataFrame(rows)
    if not len((cells := Cells.of_rows(rows)).without_blank_rows().rows):
        raise ValueError
    return replace(cells, lengths=None)
