"""Columns of categories that are counted one at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.numerics.correspondence import cross_counts

WHOLE_ROWS = 200  # of a questionnaire's tables, whose first rows alone would be of no use


def categories_of(data: Dataset) -> list[str]:
    """The analysed ones, without the groups."""
    return [name for name in data.factors if name != data.grouping]


def group_codes(groups: "pd.Series[Any]") -> tuple[list[str], Integers]:
    """The groups that have cases, and each case's group or -1."""
    codes = np.asarray(groups.cat.codes, np.intp)
    is_used = np.bincount(codes + 1, minlength=len(groups.cat.categories) + 1)[1:] > 0
    return list(map(str, groups.cat.categories[is_used])), np.append(np.cumsum(is_used) - 1, -1)[codes]


def crossed(rows: Integers, columns: Integers, index: Any, header: Any, weights: Floats | None = None) -> pd.DataFrame:
    """The cases with each two codes, which `index` and `header` name. A negative code leaves a case uncounted."""
    cells = cross_counts(rows + 1, columns + 1, (len(index) + 1, len(header) + 1), weights)
    return pd.DataFrame(cells[1:, 1:].astype(np.int64), index, header)


def counted(data: Dataset, name: str, codes: Integers | None = None, keys: Sequence[Any] = (0,)) -> pd.DataFrame:
    """The cases at each level that occurs, with a column for each group's code."""
    column, weights = data.categories[name].cat, None if data.counts is None else data.counts.to_numpy()
    levels = np.asarray(column.codes, np.intp)
    counts = crossed(levels, 0 * levels if codes is None else codes, column.categories, list(keys), weights)
    return counts[counts.any(axis=1)]


def stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Below one another, with rows such as "colour = red"."""
    return pd.concat([table.add_prefix(f"{name} = ", axis=0) for name, table in tables.items()])
