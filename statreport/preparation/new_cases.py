"""Cases to be projected or predicted go through the steps that the analysed ones went through."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from statreport.core.data_options import DataOptions
from statreport.core.dataset import Dataset
from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.preparation.casting import categorical
from statreport.preparation.formula_steps import Compute
from statreport.preparation.missing_codes import MissingCodes
from statreport.preparation.value_steps import Winsorize, logarithms
from statreport.reading.frames import FrameReader, from_polars


def new_cases(cases: Any, model: Dataset) -> Dataset:
    """`cases` is a frame with the columns of the data, or an array with the analysed variables in their order."""
    cases = from_polars(cases) if type(cases).__module__.startswith("polars.") else cases
    is_frame = isinstance(cases, pd.DataFrame)
    frame = cases if is_frame else pd.DataFrame(np.atleast_2d(np.asarray(cases)))
    if not is_frame:
        frame = frame.set_axis(pd.RangeIndex(1, len(frame) + 1))
        frame = frame.set_axis(model.variables, axis=1) if frame.shape[1] == model.p else frame
    originals = {column.name: column.original for column in model.columns}
    table = FrameReader(DataOptions()).table(frame.rename(columns=lambda name: originals.get(str(name), name)))
    known = {originals[str(name)]: list(column.cat.categories) for name, column in model.categories.items()}
    levels = {at: [*known[name], *table.text(at)] for at, name in enumerate(table.heading.names) if name in known}
    table = replace(table, heading=replace(table.heading, levels=levels))
    for step in model.history if is_frame else ():
        # They may lack a column that made the response, or hold a computed variable in place of its parts.
        has_parts = isinstance(step, Compute) and {
            originals.get(name, name) for name in step.assignment[1].columns
        } <= {*table.heading.names}
        if has_parts or isinstance(step, MissingCodes):
            table = next(step.apply([table]))  # type: ignore[attr-defined]
    found = {name: at for at, name in enumerate(table.heading.names)}
    places = {
        name: found[originals.get(name, name)]
        for name in (*model.variables, *model.categories)
        if originals.get(name, name) in found
    }
    if lacking := [name for name in (*model.variables, *model.factors) if name not in places]:
        raise StatreportError(_("The new cases lack these variables: {names}.", names=lacking))
    values = pd.DataFrame(table.numbers[:, [places[name] for name in model.variables]], frame.index, model.variables)
    texts = pd.DataFrame({name: categorical(table, places[name]) for name in model.categories if name in places})
    texts = texts.set_axis(frame.index) if texts.shape[1] else frame[[]]
    if values.isna().any(axis=None) or texts[list(model.factors)].isna().any(axis=None):
        raise StatreportError(_("The new cases need a value in every cell, and a number where the data have one."))
    groups = None if model.groups is None else texts.get(model.groups.name)
    positions = np.arange(1, len(frame) + 1)
    return Dataset(_prepared(values, model), texts, positions, groups=groups, factors=model.factors)


def _prepared(values: pd.DataFrame, model: Dataset) -> pd.DataFrame:
    for step in model.history:
        for name, low, high in step.limits if isinstance(step, Winsorize) else ():
            if name in values:
                values[name] = values[name].clip(low, high)
    if model.transform == "log":
        return pd.DataFrame(logarithms(values), values.index, values.columns)
    if model.transform == "rank":
        for name in model.variables:  # a new value takes its rank from its place among the old ones
            known, first = np.unique(model.measured[name], return_index=True)
            values[name] = np.interp(values[name], known, model.values[name].to_numpy()[first])
    return values
