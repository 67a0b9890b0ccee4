"""File, frame or array -> cells -> table -> Dataset."""

import hashlib
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from statreport.core.data_options import DataOptions
from statreport.core.dataset import Blocks, Column, Dataset, Origin, select

Needs: TypeAlias = Literal["numbers", "counts", "categories"]


def read(source: Any, options: DataOptions, needs: Needs = "numbers") -> Dataset:
    name = checksum = path = None
    if isinstance(source, str | Path):
        path = Path(source)
        frame, name, checksum = pd.read_csv(path), path.name, hashlib.sha256(path.read_bytes()).hexdigest()
    else:
        frame = pd.DataFrame(source).rename(columns=str)
    names = list(frame.columns)
    text = [c for c in names if not pd.api.types.is_numeric_dtype(frame[c])]
    labels = next((c for c in text if frame[c].is_unique), None)
    frame = frame.set_index(labels) if labels else frame.set_axis(pd.RangeIndex(1, len(frame) + 1))
    text = [c for c in text if c != labels]
    chosen = [names[i] for i in select(options.variables, [names], "variables")] or names
    numeric = [c for c in chosen if c not in text and c != labels]
    complete = frame[numeric].notna().all(axis=1).to_numpy()
    categories = frame.loc[complete, text].astype("category")
    groups = options.groups or (text[0] if len(text) == 1 else None)
    return Dataset(
        frame.loc[complete, numeric].astype(float),
        categories,
        np.flatnonzero(complete) + 1,
        tuple(Column(c, c, "labels" if c == labels else "category" if c in text else "variable") for c in names),
        categories[groups] if groups else None,
        options.input,
        origin=Origin(name, path, checksum, rows=len(frame)),
    )


def read_blocks(source: Any, options: DataOptions) -> Blocks | None:
    return None
