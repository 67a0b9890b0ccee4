"""Columns of categories that are counted one at a time."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.numerics.correspondence import cross_counts

WHOLE_ROWS = 200  # of a questionnaire's tables, whose first rows alone would be of no use


def categories_of(data: Dataset) -> list[str]:
    """The analysed ones, without the groups."""
    return [name for name in data.factors if name != getattr(data.groups, "name", None)]


def counted(data: Dataset, name: str, codes: Integers | None = None) -> pd.DataFrame:
    """The cases at each level, with a column for each group's code. A gap in either leaves a case uncounted."""
    column = data.categories[name]
    levels = np.asarray(column.cat.codes, np.intp)
    groups = np.zeros_like(levels) if codes is None else codes
    known = (levels >= 0) & (groups >= 0)
    weights: Floats | None = None if data.counts is None else data.counts.to_numpy()[known]
    cells = cross_counts(levels[known], groups[known], (len(column.cat.categories), groups.max() + 1), weights)
    return pd.DataFrame(cells.astype(np.int64), column.cat.categories).iloc[np.flatnonzero(cells.any(axis=1))]


def stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Below one another, with rows such as "colour = red"."""
    return pd.concat([table.add_prefix(f"{name} = ", axis=0) for name, table in tables.items()])
