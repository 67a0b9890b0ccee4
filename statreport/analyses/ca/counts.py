"""The table of counts: as it was read, or counted from two columns of categories."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from statreport.analyses.ca.options import CaOptions
from statreport.core.arrays import Booleans, Floats
from statreport.core.dataset import Dataset, select
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import Message, _, listed
from statreport.core.table import LARGEST_SQUARE
from statreport.numerics.correspondence import cross_counts

MOST_CELLS = 20_000_000
CODED_ROWS, MOST_CODES = 20, 10


@dataclass(frozen=True, eq=False)
class Counts:
    active: pd.DataFrame
    extra_rows: pd.DataFrame  # by the active columns
    extra_columns: pd.DataFrame  # by the active rows
    crossed: tuple[str, ...]  # the two variables, where the table was counted from categories
    notes: tuple[Message, ...]


def counts_of(data: Dataset, options: CaOptions) -> Counts:
    extra = data.block("supplementary")
    if not extra.names and _are_two_codes(data):
        names = [str(name) for name in data.variables]
        note = _(
            "The columns {names} were taken as codes of categories, and crossed. If they hold counts, add a column "
            "that names the rows.",
            names=names,
        )
        codes = data.values.astype(int).astype("category")
        counts = _counted(replace(data, categories=codes, factors=tuple(names)), options)
        return replace(counts, notes=(note, *counts.notes))
    if not data.factors:
        if stray := list(extra.categories):
            message = _("A supplementary column must hold counts, and these don't: {names}.", names=stray)
            raise StatreportError(message, "supplementary")
        table = pd.concat([data.values, extra.numbers], axis=1) if extra.names else data.values
        _require_counts(table)
        rows = data.select_cases(options.supplementary_cases, "supplementary_cases")
        return _split(table, np.isin(np.arange(data.n), rows), table.columns.isin(extra.names), ())
    if len(data.factors) != 2:
        message = _(
            "Correspondence analysis crosses two columns of categories, and this table has these: {names}. "
            "Choose two with {--variables}, or use multiple correspondence analysis (mca).",
            names=data.factors,
        )
        raise NotComputableError(message, "variables")
    return _counted(data, options)


def _are_two_codes(data: Dataset) -> bool:
    """Many nameless rows of a few whole numbers are cases with two coded answers, not a table of counts."""
    if data.p != 2 or data.n < CODED_ROWS or not pd.api.types.is_integer_dtype(data.cases):
        return False
    levels = [np.unique(column) for column in data.matrix.T]
    return all(len(codes) <= MOST_CODES and (codes == codes.round().clip(-1e9, 1e9)).all() for codes in levels)


def _counted(data: Dataset, options: CaOptions) -> Counts:
    factors, extra = data.factors, data.block("supplementary").names
    if stray := list(data.block("supplementary").numbers):
        message = _("A supplementary column must hold categories, and these don't: {names}.", names=stray)
        raise StatreportError(message, "supplementary")
    weights = None if data.counts is None else data.counts.to_numpy()
    first = data.categories[factors[0]]
    active = _crossed(first, data.categories[factors[1]], weights)
    added = [_crossed(first, data.categories[name], weights).add_prefix(f"{name} = ") for name in extra]
    table = pd.concat([active, *added], axis=1)
    rows = select(options.supplementary_cases, [list(table.index)], "supplementary_cases", cases=True)
    apart = np.isin(np.arange(len(table)), rows), np.arange(table.shape[1]) >= active.shape[1]
    return _split(table, *apart, factors)


def _crossed(first: "pd.Series[str]", second: "pd.Series[str]", weights: Floats | None) -> pd.DataFrame:
    names = first.cat.categories.astype(str), second.cat.categories.astype(str)
    _require_size(len(names[0]), len(names[1]))
    rows, columns = (np.asarray(side.cat.codes, dtype=np.intp) for side in (first, second))
    return pd.DataFrame(cross_counts(rows, columns, (len(names[0]), len(names[1])), weights), *names)


def _require_size(rows: int, columns: int) -> None:
    if min(rows, columns) > LARGEST_SQUARE or rows * columns > MOST_CELLS:
        message = _(
            "A table of {rows} x {columns} is past the limits of correspondence analysis: {side} on the shorter "
            "side and {cells} cells. Merge or leave out some categories.",
            rows=rows,
            columns=columns,
            side=LARGEST_SQUARE,
            cells=MOST_CELLS,
        )
        raise NotComputableError(message)


def _require_counts(table: pd.DataFrame) -> None:
    _require_size(*table.shape)
    values = table.to_numpy()
    if values.size and values.min() < 0:
        row, column = np.argwhere(values < 0)[0]
        message = _(
            "Counts can't be negative, but the column '{column}' has {value:g} in the row '{row}'. "
            "Mend it, or use principal components (pca) for measurements.",
            column=table.columns[column],
            value=values[row, column],
            row=str(table.index[row]),
        )
        raise NotComputableError(message)


def _split(table: pd.DataFrame, extra_rows: Booleans, extra_columns: Booleans, crossed: tuple[str, ...]) -> Counts:
    filled = table.to_numpy() > 0
    rows, columns = filled[:, ~extra_columns].any(axis=1), filled[~extra_rows].any(axis=0)
    active_rows, active_columns = rows & ~extra_rows, columns & ~extra_columns
    if min(active_rows.sum(), active_columns.sum()) < 2:
        message = _(
            "Correspondence analysis needs counts in at least two rows and two columns, and this table has "
            "{rows} x {columns}. Give a table of counts, or two columns of categories.",
            rows=int(active_rows.sum()),
            columns=int(active_columns.sum()),
        )
        raise NotComputableError(message)
    # A supplementary point whose counts all lie in dropped lines has no profile either.
    rows, columns = np.asarray(filled[:, active_columns].any(axis=1)), np.asarray(filled[active_rows].any(axis=0))
    notes = []
    if not rows.all():
        notes.append(_("These rows hold no counts and were left out: {names}.", names=listed(table.index[~rows])))
    if not columns.all():
        notes.append(_("These columns hold no counts and were left out: {names}.", names=[*table.columns[~columns]]))

    def part(down: Booleans, across: Booleans) -> pd.DataFrame:
        if down.all() and across.all():
            return table
        return pd.DataFrame(table.to_numpy()[np.ix_(down, across)], table.index[down], table.columns[across])

    extras = part(rows & extra_rows, active_columns), part(active_rows, columns & extra_columns)
    return Counts(part(active_rows, active_columns), *extras, crossed, tuple(notes))
