"""A table and its roles -> a Dataset: cases named, gaps dealt with, constants gone, values transformed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.data_options import DataOptions
from statreport.core.dataset import Dataset, select
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import LISTED_NAMES, Message, _, joined, listed, ngettext
from statreport.reading.roles import MOST_GROUPS, Roles, constant_note, no_variables, text_note
from statreport.reading.spelling import NUMBER, brief, meaning
from statreport.reading.table import RawTable, numbered, repeats_note

_GAPS = frozenset(["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "-", "–", ".", ":", "?"])
_LARGEST = 1e150  # its square must be a number too
_COPIED_CELLS = 1 << 18


class Preparer:
    """Prepares the pieces of one table in turn, and keeps count of the cases that are lost."""

    def __init__(self, roles: Roles, options: DataOptions) -> None:
        self._roles, self._options = roles, options
        self._names = [column.name for column in roles.columns]
        self._rows = self._kept = self._lost = 0
        self._lost_names: list[str] = []
        self._costs = np.zeros(len(self._names), dtype=np.intp)
        self._repeated: list[str] = []
        self._notes: list[Message] = []
        self._date_notes: dict[int, Message] = {}

    def prepared(self, table: RawTable, earlier_notes: Sequence[Message]) -> Dataset:
        """Takes over the table's numbers. The values may still have gaps, if those are to be filled."""
        roles = self._roles
        positions = np.arange(len(table)) + self._rows + 1
        self._rows += len(table)
        cases = self._case_names(table, positions)
        keep = self._not_excluded(cases)
        self._refuse_strays(table, cases, keep)
        self._number_dates(table)
        categorical = {*roles.categories, roles.groups}
        categories = {column: _categorical(table, column) for column in categorical if column is not None}
        keep &= self._complete(table, categories, cases, keep)
        rows = np.flatnonzero(keep)
        self._kept += len(rows)
        if len(rows) < len(keep):
            cases = cases[rows]
            categories = {at: values[rows].remove_unused_categories() for at, values in categories.items()}
        values = _compacted(table.numbers, rows, roles.variables)
        notes = (
            *table.notes,
            *earlier_notes,
            *roles.notes,
            *self._notes,
            *self._date_notes.values(),
            *self._loss_notes(),
        )
        if table.done == 1 and self._kept < 2:
            few = _("At least two cases are needed, and the number of usable cases is {count}.", count=self._kept)
            raise StatreportError(joined([few, *self._loss_notes()]))
        groups = None
        if roles.groups is not None:
            groups = pd.Series(categories[roles.groups], index=cases, name=self._names[roles.groups])
        return Dataset(
            pd.DataFrame(values, index=cases, columns=[self._names[at] for at in roles.variables], copy=False),
            pd.DataFrame({self._names[at]: categories[at] for at in roles.categories}, index=cases),
            positions[rows],
            roles.columns,
            groups,
            origin=replace(table.origin, rows=self._rows),
            notes=(*notes, *repeats_note(self._repeated)),
        )

    def _case_names(self, table: RawTable, positions: Integers) -> pd.Index:
        column = self._roles.labels
        if column is None:
            return pd.RangeIndex(self._rows - len(table) + 1, self._rows + 1)
        given = table.text(column).copy()
        blank = given == ""
        given[blank] = positions[blank].astype(str).tolist()
        names, repeated = numbered(given.tolist())
        self._repeated += repeated
        return pd.Index(names, dtype=str, name=self._names[column] if column >= 0 else table.heading.index_name or None)

    def _not_excluded(self, cases: pd.Index) -> Booleans:
        keep = np.ones(len(cases), dtype=bool)
        if self._options.exclude_cases:
            names = [""] * len(cases) if self._roles.labels is None else cases.tolist()
            excluded = select(self._options.exclude_cases, [names], "exclude_cases", cases=True)
            keep[excluded] = False
            self._notes.append(excluded_note(cases[excluded]))
        return keep

    def _refuse_strays(self, table: RawTable, cases: pd.Index, keep: Booleans) -> None:
        used = sorted(table.strays.keys() & {*self._roles.variables})
        strays = [(row, column) for column in used for row in table.strays[column] if keep[row]]
        if not strays:
            return
        row, column = min(strays)
        text = table.strays[column][row]
        place = {"name": self._names[column], "text": brief(text), "row": int(table.rows[row])}
        if self._roles.labels is None:
            said = [_("Row {row} has '{text}' in the column '{name}', where a number belongs.", **place)]
        else:
            said = [
                _(
                    "Row {row} ({case}) has '{text}' in the column '{name}', where a number belongs.",
                    case=brief(cases[row]),
                    **place,
                )
            ]
        if meaning(text)[0] == NUMBER:
            said.append(_("It has another decimal mark or unit than the other numbers."))
        if len(strays) > 1:
            said.append(ngettext("There is {n} more such cell.", "There are {n} more such cells.", len(strays) - 1))
        said.append(_("Correct the cell, empty it if the value is unknown, or leave the column out with {--exclude}."))
        if column == 0 and self._roles.labels is None:
            said.append(_("If the column names the cases, give it in {--labels}."))
        raise StatreportError(joined(said))

    def _number_dates(self, table: RawTable) -> None:
        for column in (at for at in table.texts if at >= 0 and table.heading.kinds[at] == "date"):
            if column in self._roles.variables:
                table.numbers[:, column] = _days(table, column, self._names[column])
                self._date_notes[column] = _(
                    "The dates in the column '{name}' are analysed as days since 1970.", name=self._names[column]
                )

    def _complete(
        self, table: RawTable, categories: "dict[int, pd.Categorical[str]]", cases: pd.Index, keep: Booleans
    ) -> Booleans:
        columns = self._roles.required or self._roles.variables
        gaps = np.isnan(table.numbers)
        gaps &= np.isin(np.arange(gaps.shape[1]), columns)  # much quicker than copying the columns out
        for column in self._roles.required:
            gaps[:, column] = categories[column].isna()
        if not gaps.any():
            return keep
        # With nothing known of a case, there is nothing to fill its gaps from.
        is_casewise = self._options.missing == "casewise" or self._roles.required
        lost = (gaps.any(axis=1) if is_casewise else gaps.sum(axis=1) == len(columns)) & keep
        self._lost += int(lost.sum())
        self._lost_names += map(str, cases[np.flatnonzero(lost)[: LISTED_NAMES - len(self._lost_names)]])
        self._costs += gaps[lost].sum(axis=0)
        return ~lost

    def _loss_notes(self) -> list[Message]:
        if not self._lost:
            return []
        costly = np.argsort(-self._costs, kind="stable")[: np.count_nonzero(self._costs)]
        costs = [f"{self._names[column]} ({self._costs[column]})" for column in costly[:LISTED_NAMES]]
        notes = [
            ngettext(
                "{n} case with missing values was left out: {cases}. The gaps are in these columns: {columns}.",
                "{n} cases with missing values were left out: {cases}. The gaps are in these columns: {columns}.",
                self._lost,
                cases=listed(self._lost_names, total=self._lost),
                columns=listed(costs, total=len(costly)),
            )
        ]
        if self._lost > self._kept:
            notes.append(
                _(
                    "Warning: most cases were lost to missing values, and only {kept} of {total} remain. "
                    "Leave out the columns with the most gaps with {--exclude}, or fill the gaps with {--missing pca}.",
                    kept=self._kept,
                    total=self._kept + self._lost,
                )
            )
        return notes


def excluded_note(cases: pd.Index) -> Message:
    return _("These cases were left out as asked: {names}.", names=listed(cases, total=len(cases)))


def _categorical(table: RawTable, column: int) -> "pd.Categorical[str]":
    codes, found = pd.factorize(table.text(column))
    words = [word for word in found if word not in _GAPS]
    if "NA" in found and len(words) > 1 and all(len(word) == 2 and word.isalpha() and word.isupper() for word in words):
        words.append("NA")  # North America or Namibia, among other such codes
    if "+" in found:
        words += [word for word in found if word in ("-", "–")]
    if column in table.heading.levels:
        present = set(found)
        levels = [level for level in dict.fromkeys(table.heading.levels[column]) if level and level in present]
    elif table.heading.kinds[column] == "number":
        levels = sorted(words, key=lambda word: (np.nan_to_num(meaning(word)[1], nan=np.inf), word))
    else:
        levels = sorted(words)
    index = pd.Index(levels, dtype=str)
    return pd.Categorical.from_codes(index.get_indexer(pd.Index(found, dtype=str))[codes], index)


def _days(table: RawTable, column: int, name: str) -> Floats:
    texts = pd.Series(table.text(column), dtype=str).str.replace(". ", ".")
    texts = texts.where(~texts.isin(_GAPS))
    for form in ("ISO8601", "%d.%m.%Y", "%d.%m.%Y %H:%M", "%d.%m.%Y %H:%M:%S", "%d-%m-%Y", "%d-%b-%Y"):
        dates = pd.to_datetime(texts, format=form, errors="coerce", utc=True)
        if dates.count() == texts.count():
            days: Floats = ((dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)).to_numpy(np.float64)
            return days
    raise StatreportError(
        _("The dates in the column '{name}' can't be read with certainty. Write them as 2024-01-31.", name=name),
        "variables",
    )


def _compacted(numbers: Floats, rows: Integers, columns: Sequence[int] | Integers) -> Floats:
    """The chosen cells as one block. A large table is moved up in its own memory, which is never read again."""
    if (len(rows), len(columns)) == numbers.shape:
        return numbers
    if numbers.size <= 4 * _COPIED_CELLS or not (numbers.flags.c_contiguous and numbers.flags.writeable):
        return numbers[:, columns] if len(rows) == len(numbers) else numbers[rows[:, None], columns]
    block = numbers.reshape(-1)[: len(rows) * len(columns)].reshape(len(rows), len(columns))
    step = max(_COPIED_CELLS // numbers.shape[1], 1)
    for start in range(0, len(rows), step):
        block[start : start + step] = numbers[rows[start : start + step]].take(columns, axis=1)
    return block


def check_magnitude(data: Dataset) -> None:
    matrix = data.matrix
    if matrix.size and max(np.fmax.reduce(matrix, axis=None), -np.fmin.reduce(matrix, axis=None)) > _LARGEST:
        row, column = np.argwhere(np.abs(matrix) > _LARGEST)[0]
        raise StatreportError(
            _(
                "The column '{name}' has the value {value:.3g} (case {case}), which is too large to compute with. "
                "Correct it, or give the column in larger units.",
                name=data.variables[column],
                value=matrix[row, column],
                case=str(data.cases[row]),
            )
        )


def varies(spread: Floats, level: Floats) -> Booleans:
    """By more than binary rounding, which is all that a computed total of shares does."""
    return spread > 4 * np.finfo(float).eps * np.abs(level)


def without_constants(data: Dataset) -> Dataset:
    """After the incomplete cases have gone, since their going may leave a column constant."""
    matrix = data.matrix
    flat = np.arange(data.p)
    for rows in (slice(100), slice(None)):
        part = matrix[rows][:, flat]
        low, high = np.fmin.reduce(part, axis=0), np.fmax.reduce(part, axis=0)
        flat = flat[~varies(high - low, high)]
    words = [name for name in data.categories.columns if not data.p and data.categories[name].nunique() < 2]
    names = [*data.variables[flat], *words]
    if not names:
        return data
    if len(names) == (data.p or data.categories.shape[1]):
        raise no_variables(constant_note(names), [])
    kept = np.setdiff1d(np.arange(data.p), flat)
    own = matrix.view()
    own.flags.writeable = True  # nobody else has seen these numbers yet
    values = _compacted(own, np.arange(data.n), kept)
    gone = set(names)
    return replace(
        data,
        values=pd.DataFrame(values, index=data.cases, columns=data.variables[kept], copy=False),
        categories=data.categories.drop(columns=words),
        columns=tuple(replace(column, role="left out") if column.name in gone else column for column in data.columns),
        notes=(*data.notes, *constant_note(names)),
    )


def without_idle_groups(data: Dataset) -> Dataset:
    """A column that looked like groups in the first rows may end with one value, or with too many."""
    if data.groups is None or 2 <= len(data.groups.cat.categories) <= MOST_GROUPS:
        return data
    columns = tuple(replace(column, role="category") if column.role == "groups" else column for column in data.columns)
    return replace(data, groups=None, columns=columns, notes=(*data.notes, *text_note([str(data.groups.name)])))


def filled(data: Dataset, method: str) -> Dataset:
    if method == "casewise" or not (gaps := np.isnan(data.matrix)).any():
        return data
    from statreport.numerics.imputation import impute_by_means, impute_by_pca

    counts = gaps.sum(axis=0)
    columns = listed([f"{data.variables[at]} ({counts[at]})" for at in np.flatnonzero(counts).tolist()])
    rows = np.flatnonzero(gaps.any(axis=1))
    where = _(
        "The gaps were in the columns {columns}, and in these cases: {cases}.",
        columns=columns,
        cases=listed(data.cases[rows[:LISTED_NAMES]], total=len(rows)),
    )
    if method == "mean":
        values = impute_by_means(data.matrix)
        how = [_("Missing values were replaced by their variables' means.")]
    else:
        imputation = impute_by_pca(data.matrix)
        values = imputation.values
        how = [
            ngettext(
                "Missing values were estimated by regularized iterative PCA with {n} component.",
                "Missing values were estimated by regularized iterative PCA with {n} components.",
                imputation.components,
            )
        ]
        if not imputation.converged:
            how.append(_("The estimates were still changing when the iterations ended."))
    frame = pd.DataFrame(values, index=data.cases, columns=data.variables, copy=False)
    return replace(data, values=frame, notes=(*data.notes, joined([*how, where])))


def transformed(dataset: Dataset, transform: Literal["none", "log", "rank"]) -> Dataset:
    """The dataset with this transform in place of the one it has."""
    if transform == dataset.transform:
        return dataset
    if dataset.kind != "data":
        raise StatreportError(
            _("Distances and correlations can't be transformed. Leave out {--transform}."), "transform"
        )
    said = {
        "log": _("The values were replaced by their natural logarithms."),
        "rank": _("The values were replaced by their ranks, with ties averaged."),
    }
    notes = tuple(note for note in dataset.notes if note.text not in (known.text for known in said.values()))
    plain = dataset.values if dataset.untransformed is None else dataset.untransformed
    if transform == "none" or not dataset.p:
        return replace(dataset, values=plain, untransformed=None, transform="none", notes=notes, space=None)
    matrix = plain.to_numpy(np.float64)
    if transform == "log" and (matrix <= 0).any():
        row, column = np.argwhere(matrix <= 0)[0]
        raise NotComputableError(
            _(
                "Only positive numbers have a logarithm, and the column '{name}' has the value {value:.6g} "
                "(case {case}). Leave the column or the case out, or use {--transform rank}.",
                name=plain.columns[column],
                value=matrix[row, column],
                case=str(plain.index[row]),
            ),
            "transform",
        )
    values = np.log(matrix) if transform == "log" else plain.rank().to_numpy(np.float64)
    frame = pd.DataFrame(values, index=plain.index, columns=plain.columns, copy=False)
    notes = (*notes, said[transform])
    return replace(dataset, values=frame, untransformed=plain, transform=transform, notes=notes, space=None)
