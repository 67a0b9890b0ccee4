"""The step that makes a Dataset: columns get their roles, and cases their names, under one casewise deletion."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Self

import numpy as np
import pandas as pd

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.data_options import DataOptions, Needs, RoleOptions
from statreport.core.dataset import Column, ColumnSet, Dataset, excluded_note, select
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, _, joined, ngettext
from statreport.core.options import Block
from statreport.preparation.reshaping import refuse_stacked
from statreport.preparation.step import Repeated, Step, Tally
from statreport.reading import column_notes, limits
from statreport.reading.flaws import barren_columns, gap_shares
from statreport.reading.matrices import matrix_hint
from statreport.reading.roles import MOST_GROUPS, Request, RoleFinder, Roles
from statreport.reading.spelling import meaning
from statreport.reading.table import GAPS, RawTable, by_column, joined_pieces, numbered, refuse_strays, repeats_note

_LARGEST = 1e150  # its square must be a number too
_COPIED_CELLS = 1 << 18


@frozen
class Cast(Step[RawTable, Dataset]):
    """Its numbers may still have gaps, and hold those of the blocks that are prepared with the variables."""

    options: RoleOptions
    needs: Needs
    blocks: Mapping[str, tuple[Block, Sequence[str | int]]]
    counts: str | int | None
    gaps: str  # "casewise", or how they will be filled

    @classmethod
    def of(cls, options: DataOptions) -> Self:
        return cls(RoleOptions.part_of(options), options.needs, options.blocks(), options.counts, options.missing)

    @property
    def streams(self) -> bool:
        return not self.options.exclude_cases  # a name may mean a case in any piece

    def over(self, pieces: Iterable[RawTable]) -> Iterable[Dataset]:
        first = next(iter(pieces))
        hint = matrix_hint(first) if first.done == 1 else []
        try:
            roles = self.roles(pieces)
        except StatreportError as error:
            raise _hinted(error, hint) from None
        return Repeated(lambda: _Pass(self, roles, hint).datasets(pieces))

    def roles(self, pieces: Iterable[RawTable]) -> Roles:
        """Judged on the first cases that are kept, however many pieces it takes to find them."""
        kept = Repeated(lambda: map(_meeting_condition, pieces))
        start: list[RawTable] = []
        for piece in kept:
            start.append(piece.head(limits.EVIDENCE_ROWS))
            if sum(map(len, start)) >= limits.EVIDENCE_ROWS:
                break
        unfiltered = next(iter(pieces)).head(limits.EVIDENCE_ROWS)
        sample = (
            joined_pieces(filter(len, start)).head(limits.EVIDENCE_ROWS) if sum(map(len, start)) > 1 else unfiltered
        )
        barren = barren_columns(sample, kept)
        if self.gaps == "zero":
            barren = {column: has_numbers for column, has_numbers in barren.items() if not has_numbers}
        request = Request(self.options, self.needs, self.blocks, self.counts, self.gaps == "casewise")
        roles = RoleFinder(sample, unfiltered, gap_shares(sample, kept), request).roles(barren)
        if self.needs not in ("counts", "categories") and self.options.groups is None:
            apart = {at for columns in roles.blocks.values() for at in columns}
            words = [at for at, kind in enumerate(sample.heading.kinds) if kind == "text" and at not in apart]
            refuse_stacked(sample, kept, roles.variables, words)
        return roles


def _meeting_condition(table: RawTable) -> RawTable:
    return table if table.condition is None else table.take(np.flatnonzero(table.condition == 1))


def _hinted(error: StatreportError, hint: list[Message]) -> StatreportError:
    return StatreportError(joined([*hint, error.message]), "input") if hint else error


class _Pass:
    """Casts the pieces of one table in turn, and keeps count of the cases that are lost."""

    def __init__(self, step: Cast, roles: Roles, hint: list[Message]) -> None:
        self._step, self._roles, self._hint = step, roles, hint
        self._names = [column.name for column in roles.columns]
        self._rows = self._kept = self._empty = 0
        self._counted = 0.0
        self._lost = Tally()
        self._groups: set[str] = set()
        self._repeated: list[str] = []
        self._last_repeats: list[str] = []  # among the names that were made last
        self._notes: dict[object, Message] = {}

    def datasets(self, pieces: Iterable[RawTable]) -> Iterator[Dataset]:
        for piece in pieces:
            try:
                data = self._dataset(piece)
            except StatreportError as error:
                raise _hinted(error, self._hint) from None
            _check_magnitude(data)
            if data.n or piece.done == 1:
                yield data

    def _dataset(self, table: RawTable) -> Dataset:
        roles = self._roles
        positions = np.arange(len(table)) + self._rows + 1
        self._rows += len(table)
        cases = self._case_names(table, slice(None), positions)
        keep = self._wanted(table, cases)
        refuse_strays(table, roles.numeric, keep, cases)
        self._number_dates(table)
        categories = {at: categorical(table, at) for at in roles.categories}
        offered = (
            () if roles.groups is None else table.heading.levels.get(roles.groups, categories[roles.groups].categories)
        )
        keep &= self._complete(table, categories, cases, keep)
        counts = None if roles.counts is None else self._counts(table, roles.counts, keep)
        rows = np.flatnonzero(keep)
        self._kept += len(rows)
        if table.done == 1 and self._kept < 2:
            few = _("At least two cases are needed, and the number of usable cases is {count}.", count=self._kept)
            causes = table.notes[-1:] if table.condition is not None else ()
            raise StatreportError(joined([few, *causes, *self._loss_notes()]))
        if len(rows) < len(keep):
            cases = cases[rows] if not roles.labels else self._case_names(table, rows, positions)
            categories = {at: values[rows].remove_unused_categories() for at, values in categories.items()}
        self._repeated += self._last_repeats
        texts = pd.DataFrame({self._names[at]: values for at, values in categories.items()}, index=cases)
        blocks = {name: self._block(name, table, rows, texts) for name in roles.blocks}
        positions = positions[rows] if len(rows) < len(keep) else positions
        values = compacted(table.numbers, rows, roles.variables)  # last, since it overwrites the table
        notes = (*table.notes, *self._hint, *roles.notes, *self._notes.values(), *self._loss_notes())
        data = Dataset(
            pd.DataFrame(values, index=cases, columns=[self._names[at] for at in roles.variables], copy=False),
            texts,
            positions,
            self._columns(table),
            None if roles.groups is None else texts[self._names[roles.groups]],
            origin=replace(table.origin, rows=self._rows, empty_rows=self._empty),
            notes=(*notes, *repeats_note(self._repeated)),
            factors=tuple(self._names[at] for at in roles.factors),
            empty_groups=() if roles.groups is None else _unused(offered, categories[roles.groups]),
            blocks=blocks,
            counts=None if counts is None else pd.Series(counts[rows], cases, name=self._names[roles.counts or 0]),
            history=(*table.history, zlib.crc32(positions.data)),
        )
        return self._without_idle_groups(data, table.done == 1) if self._step.options.groups is None else data

    def _columns(self, table: RawTable) -> tuple[Column, ...]:
        """A detection limit may first show in any piece."""
        columns, found = self._roles.columns, table.heading.limits
        return tuple(replace(it, detection_limit=found.get(at)) for at, it in enumerate(columns)) if found else columns

    def _case_names(self, table: RawTable, rows: Integers | slice, positions: Integers) -> pd.Index:
        if not self._roles.labels:
            return pd.RangeIndex(self._rows - len(table) + 1, self._rows + 1)
        first, *others = (table.text(at)[rows] for at in self._roles.labels)
        given = first + " " + others[0] if others else first.copy()
        blank = ~given.astype(bool)
        given[blank] = positions[rows][blank].astype(str).tolist()
        name = " ".join(self._names[at] if at >= 0 else table.heading.index_name for at in self._roles.labels)
        are_distinct = pd.Index(given, dtype=object, copy=False).is_unique  # known sooner than by a set of the names
        distinct, self._last_repeats = (given, []) if are_distinct else numbered(given.tolist())
        return pd.Index(distinct, dtype=str, name=name or None, copy=False)

    def _wanted(self, table: RawTable, cases: pd.Index) -> Booleans:
        """The cases that meet the condition and aren't excluded. The formulas must work for all that might."""
        possible = np.ones(len(table), dtype=bool) if table.condition is None else table.condition != 0
        if given := self._step.options.exclude_cases:
            excluded = np.array(self._selected(given, table, cases, possible), dtype=np.intp)
            if possible[excluded].any():
                self._notes["excluded"] = excluded_note(cases[excluded[possible[excluded]]])
            possible[excluded] = False
        for check in table.checks:
            check(possible, cases)
        return possible if table.condition is None else possible & (table.condition == 1)

    def _selected(self, given: Sequence[str | int], table: RawTable, cases: pd.Index, met: Booleans) -> list[int]:
        """A case answers first to the name that it has among those that meet the condition."""
        namings = [[""] * len(cases)]
        if self._roles.labels:
            among = np.full(len(cases), "", dtype=object)
            among[met] = self._case_names(table, np.flatnonzero(met), np.arange(len(cases)) + 1).tolist()
            namings = [among.tolist(), cases.tolist()]
        return select(given, namings, "exclude_cases", cases=True)

    def _number_dates(self, table: RawTable) -> None:
        for column in (at for at in self._roles.numeric if table.heading.kinds[at] == "date"):
            table.numbers[:, column] = _days(table, column, self._names[column])
            self._notes[column] = _(
                "The dates in the column '{name}' are analysed as days since 1970.", name=self._names[column]
            )

    def _complete(
        self, table: RawTable, categories: "dict[int, pd.Categorical[str]]", cases: pd.Index, keep: Booleans
    ) -> Booleans:
        roles, has_gaps = self._roles, np.isnan(by_column(np.maximum, table.numbers, 0))
        has_gaps[list(categories)] = [values.isna().any() for values in categories.values()]
        if not has_gaps[[*roles.variables, *roles.required]].any():
            return keep
        gaps = np.isnan(table.numbers)
        for column, values in categories.items():
            gaps[:, column] = values.isna()
        gaps &= np.isin(np.arange(gaps.shape[1]), [*roles.variables, *roles.required])  # quicker than copying out
        lost = gaps[:, roles.required].any(axis=1)
        if self._step.gaps == "casewise":
            lost = gaps.any(axis=1)
        elif self._step.gaps != "zero" and roles.variables:  # with nothing known of a case, nothing can be estimated
            lost |= gaps[:, roles.variables].all(axis=1)
        lost &= keep
        self._lost.add(gaps[lost], self._names, cases[lost])
        return ~lost

    def _counts(self, table: RawTable, column: int, keep: Booleans) -> Floats:
        """Takes the rows that stand for no case out of `keep`."""
        counts, name = table.numbers[:, column].copy(), self._names[column]
        wrong = keep & ((counts < 0) | ((counts % 1 > 0) & (self._step.needs != "counts")))
        if wrong.any():
            message = _(
                "The column '{name}' can't count cases: it has {value:g} in row {row}. Correct that, or choose "
                "another column in {--counts}.",
                name=name,
                value=counts[wrong.argmax()],
                row=int(table.rows[wrong.argmax()]),
            )
            raise StatreportError(message, "counts")
        self._empty += int((keep & (counts == 0)).sum())
        keep &= counts > 0
        self._counted += counts[keep].sum()
        self._notes["counts"] = _(
            "Each row stands for as many cases as the column {name} says, {total} in all.",
            name=name,
            total=int(self._counted) if self._counted % 1 == 0 else self._counted,
        )
        return counts

    def _block(self, name: str, table: RawTable, rows: Integers, texts: pd.DataFrame) -> ColumnSet:
        columns, roles = self._roles.blocks[name], self._roles
        apart = [at for at in columns if at in roles.numeric and at not in roles.variables]
        numbers = pd.DataFrame(table.numbers[:, apart][rows], texts.index, [self._names[at] for at in apart])
        categories = texts[[self._names[at] for at in columns if at not in roles.numeric]]
        return ColumnSet(tuple(self._names[at] for at in columns), numbers, categories)

    def _without_idle_groups(self, data: Dataset, is_last: bool) -> Dataset:
        """A column that looked like groups in the first rows may end with one value, or with too many."""
        if data.groups is None:
            return data
        if len(self._groups) <= MOST_GROUPS:
            self._groups.update(data.groups.cat.categories)
        if len(self._groups) <= MOST_GROUPS and (len(self._groups) > 1 or not is_last):
            return data
        columns = tuple(replace(each, role="category") if each.role == "groups" else each for each in data.columns)
        return replace(
            data,
            groups=None,
            columns=columns,
            notes=(*data.notes, *column_notes.about([str(data.groups.name)], column_notes.TEXT)),
        )

    def _loss_notes(self) -> list[Message]:
        if not self._lost.cases:
            return []
        notes = [
            ngettext(
                "{n} case with missing values was left out: {cases}. Values were missing in {columns}.",
                "{n} cases with missing values were left out: {cases}. Values were missing in {columns}.",
                self._lost.cases,
                cases=self._lost.names,
                columns=self._lost.columns,
            )
        ]
        if self._lost.cases > self._kept:
            notes.append(
                _(
                    "Warning: most cases were lost to missing values, and only {kept} of {total} remain. "
                    "Leave out the columns with the most gaps with {--exclude}, or fill the gaps with {--missing pca}.",
                    kept=self._kept,
                    total=self._kept + self._lost.cases,
                )
            )
        return notes


def _unused(levels: Iterable[str], values: "pd.Categorical[str]") -> tuple[str, ...]:
    return tuple(level for level in dict.fromkeys(levels) if level and level not in values.categories)


def categorical(table: RawTable, column: int) -> "pd.Categorical[str]":
    codes, found = pd.factorize(table.text(column))
    words = [word for word in found if word not in GAPS]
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
    texts = texts.where(~texts.isin(GAPS))
    for form in ("ISO8601", "%d.%m.%Y", "%d.%m.%Y %H:%M", "%d.%m.%Y %H:%M:%S", "%d-%m-%Y", "%d-%b-%Y"):
        dates = pd.to_datetime(texts, format=form, errors="coerce", utc=True)
        if dates.count() == texts.count():
            days: Floats = ((dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)).to_numpy(np.float64)
            return days
    message = _("The dates in the column '{name}' can't be read with certainty. Write them as 2024-01-31.", name=name)
    raise StatreportError(message, "variables")


def compacted(numbers: Floats, rows: Integers, columns: Sequence[int] | Integers) -> Floats:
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


def _check_magnitude(data: Dataset) -> None:
    matrix = data.matrix
    if np.vdot(flat := matrix.ravel("K"), flat) < _LARGEST**2:  # one quick pass clears a table without gaps
        return
    if max(np.fmax.reduce(matrix, axis=None), -np.fmin.reduce(matrix, axis=None)) > _LARGEST:
        row, column = np.argwhere(np.abs(matrix) > _LARGEST)[0]
        message = _(
            "The column '{name}' has the value {value:.3g} (case {case}), which is too large to compute with. "
            "Correct it, or give the column in larger units.",
            name=data.variables[column],
            value=matrix[row, column],
            case=str(data.cases[row]),
        )
        raise StatreportError(message)
