"""The part of a table that is printed, and the sentences that say what isn't."""

from dataclasses import replace

import numpy as np
import pandas as pd

from statreport.core.frozen import frozen
from statreport.core.language import Text, _, advice
from statreport.core.table import Table


@frozen
class Limits:
    """A table within `rows`, `columns` and `cells` is printed whole; a larger one is cut to the kept size."""

    rows: int
    columns: int
    cells: int
    kept_rows: int
    kept_columns: int


@frozen
class Excerpt:
    row_names: list[str]
    headers: list[str]
    columns: list[list[str]]
    wordy: list[bool]  # for each column, whether it holds text and not numbers
    marks: list[list[bool]]  # by column
    footer_rows: int
    remarks: list[Text]


def excerpt(table: Table, limits: Limits) -> Excerpt:
    if table.unprinted:
        table = replace(table, frame=table.frame.drop(columns=list(table.unprinted)))
    rows, columns = table.frame.shape
    kept_columns = columns if columns <= limits.columns else limits.kept_columns
    whole = (rows <= limits.rows and rows * kept_columns <= limits.cells) or rows <= table.whole_up_to
    kept_rows = kept_columns if table.is_square else rows if whole else min(limits.kept_rows, rows)
    remarks: list[Text] = []
    chosen = np.arange(kept_rows)
    if kept_rows < rows and table.telling:
        chosen = np.sort(table.telling(kept_rows))
        remarks += [_("{shown} of the {count} rows are shown.", shown=len(chosen), count=rows), table.telling_remark]
    elif kept_rows < rows:
        remarks.append(_("The first {shown} of the {count} rows are shown.", shown=kept_rows, count=rows))
    if kept_columns < columns:
        remarks.append(_("The first {shown} of the {count} columns are shown.", shown=kept_columns, count=columns))
    if remarks:
        remarks.append(advice(_("Shortened tables are whole in the XLSX and JSON outputs.")))

    part = table.frame.iloc[chosen, :kept_columns]
    marks, names = table.marks(part).T.tolist(), list(part.index)
    footer = pd.DataFrame() if table.footer is None else table.footer.reindex(columns=part.columns)
    if len(footer):  # formatted with the rows above, so that it has their digits
        part = pd.concat([part, footer])
        marks = [column + [False] * len(footer) for column in marks]
    return Excerpt(
        [table.row_name(key) for key in [*names, *footer.index]],
        [table.header(key) for key in part.columns],
        table.texts(part),
        [_is_wordy(column) for _key, column in part.items()],
        marks,
        len(footer),
        remarks,
    )


def _is_wordy(column: "pd.Series[float]") -> bool:
    numbers = (int, float, np.number, type(None))
    return not pd.api.types.is_numeric_dtype(column) and not all(isinstance(value, numbers) for value in column)
