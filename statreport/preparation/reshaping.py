"""Steps that turn a table round, or from long to wide, and the signs that a table needs them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
import pandas as pd

from statreport.core.arrays import Integers
from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, _, joined, listed, ngettext
from statreport.preparation.step import Step
from statreport.reading import limits
from statreport.reading.cells import Objects
from statreport.reading.frames import FrameReader
from statreport.reading.roles import ColumnNames
from statreport.reading.spelling import brief
from statreport.reading.table import INDEX, RawTable, heading_of, joined_pieces
from statreport.reading.words import is_called

_NAMING_ROWS = 5  # fewer numbers may rise or fall by chance
_ROWS_ARE_CASES = 0.9


@frozen
class Transpose(Step[RawTable, RawTable]):
    def apply(self, pieces: Iterable[RawTable]) -> Iterator[RawTable]:
        (table,) = pieces
        kinds, headers = table.heading.kinds, table.heading.names
        naming = INDEX if INDEX in table.texts else 0 if _names_rows(table) else None
        columns = [at for at in range(len(kinds)) if at != naming]
        # Further texts before the numbers, such as units, describe the variables.
        first_number = next((at for at in columns if kinds[at] == "number"), 0)
        remarks = [at for at in columns if at < first_number and 2 * kinds.count("number") > len(kinds)]
        columns = columns[len(remarks) :]
        limits.check_shape(len(columns), len(table))
        frame = pd.DataFrame(table.numbers[:, columns].T)
        worded = [at for at in columns if kinds[at] != "number" or at in table.strays]
        if worded:
            frame = pd.DataFrame(np.array([_cells(table, at) for at in columns])).infer_objects()
        if any(name != f"V{at + 1}" for at, name in enumerate(headers)):
            frame.index = pd.Index([headers[at] for at in columns])
        turned = _read(frame, [""] * len(table) if naming is None else table.text(naming).tolist(), table)
        note = _(
            "The table was transposed: its columns became {cases}, and its rows {variables}.",
            **_size(len(columns), len(table)),
        )
        yield turned.after(self, note, *_dropped([headers[at] for at in remarks]))


@frozen
class TransposeSpectra(Transpose):
    """Unless an option names one of the columns as they are, which shows that the user wants them so."""

    named: frozenset[str]

    @property
    def streams(self) -> bool:
        return True

    def apply(self, pieces: Iterable[RawTable]) -> Iterator[RawTable]:
        pieces = iter(pieces)
        first = next(pieces)
        if self.named.intersection(first.heading.names) or not _has_spectra_in_columns(first):
            yield from chain([first], pieces)
            return
        (turned,) = Transpose().apply([joined_pieces(chain([first], pieces))])
        undo = _("To take the rows as the cases, give {--no-transpose}.")
        yield replace(turned, notes=(*turned.notes[:-1], joined([turned.notes[-1], undo])))


def _has_spectra_in_columns(table: RawTable) -> bool:
    kinds = table.heading.kinds
    if INDEX in table.texts or len(kinds) < 3 or set(kinds) != {"number"} or len(table) < 10:
        return False
    start = table.numbers[: limits.EVIDENCE_ROWS]
    steps = np.diff(start[:, 0])
    if not ((steps > 0).all() or (steps < 0).all()):
        return False
    if is_called(table.heading.names[0], "axis"):  # but not beside, say, a refractive index and a temperature
        return len(kinds) > 3 or len(table) >= 50
    # Without a name, wavelengths are told from years, row numbers and times by their size and by smooth columns.
    is_light = 150 <= start[:, 0].min() < 1500 and len(start) >= 50 and np.ptp(start[:, 0]) > 100
    is_smooth = (np.diff(start[:, 1:], axis=0).std(axis=0) < 0.2 * start[:, 1:].std(axis=0)).all()
    return bool(table.heading.names[0] == "V1" and is_light and is_smooth)


def _names_rows(table: RawTable) -> bool:
    """A first column of texts does, and so does a scale of wavelengths or years."""
    if table.heading.kinds[0] != "number":
        return True
    steps = np.diff(table.numbers[:, 0])
    is_scale = bool((steps > 0).all() or (steps < 0).all())
    return is_scale and (len(table) >= _NAMING_ROWS or 0 in table.heading.unnamed)


@frozen
class Pivot(Step[RawTable, RawTable]):
    column: str | int
    values: str | int | None

    def apply(self, pieces: Iterable[RawTable]) -> Iterator[RawTable]:
        (table,) = pieces
        names, naming = table.heading.names, ColumnNames(table.heading.names, DataOptions())
        pivot = naming.one(self.column, "pivot")
        values = _only_numbers(table, pivot) if self.values is None else naming.one(self.values, "pivot_values")
        if values == pivot:
            raise StatreportError(_("{--pivot} and {--pivot-values} must name different columns."), "pivot_values")
        given = len(table)
        table = table.take(np.flatnonzero(table.text(pivot) != ""))
        levels, variables = pd.factorize(table.text(pivot))
        others = [at for at in (*table.texts.keys() & {INDEX}, *range(len(names))) if at not in (pivot, values)]
        cases = _cases(table, levels, [at for at in others if at < pivot or not (table.numbers[:, at] % 1 > 0).any()])
        _refuse_repeats(table, cases * len(variables) + levels, pivot)
        first = np.unique(cases, return_index=True)[1]
        limits.check_shape(len(first), len(variables))
        cells = _cells(table, values) if values in table.texts or values in table.strays else table.numbers[:, values]
        wide = np.full((len(first), len(variables)), np.nan, dtype=cells.dtype)
        wide[cases, levels] = cells
        kept = [at for at in others if at != INDEX and (table.text(at) == table.text(at)[first][cases]).all()]
        spread = _read(pd.DataFrame(wide).infer_objects(), variables.tolist(), table)
        whole = table.take(first).columns(kept).beside(spread)
        heading, repeats = heading_of(whole.heading.names)
        notes = [
            _(
                "The long table was made wide: each value of {column} became a variable, with its values from "
                "{values}. This gave {cases} and {variables}.",
                column=names[pivot],
                values=names[values],
                **_size(len(first), len(variables)),
            ),
            *repeats,
            *_dropped([names[at] for at in others if at not in (*kept, INDEX)]),
        ]
        if blank := given - len(table):
            notes.append(
                ngettext(
                    "{n} row with no value of {column} was left out.",
                    "{n} rows with no value of {column} were left out.",
                    blank,
                    column=names[pivot],
                )
            )
        whole = replace(whole, heading=replace(whole.heading, names=heading.names), notes=spread.notes)
        yield whole.after(self, *notes)


def refuse_stacked(sample: RawTable, pieces: Iterable[RawTable], variables: list[int], words: list[int]) -> None:
    """Rows that are different indicators of each country would be averaged together."""
    table = _with_second_indicator(sample, pieces)
    names, variables = table.heading.names, variables if len(words) > 1 else []
    values = [at for at in variables if is_called(names[at], "value")] or variables[: len(variables) == 1]
    if not values or len(variables) - len(values) > 2:
        return
    codes = {at: pd.factorize(table.text(at))[0] for at in words[:12]}
    sizes = pd.DataFrame(np.abs(table.numbers[:, values])).median(axis=1).replace(0, np.nan)
    logs, found = np.log10(sizes), []
    for column, own in codes.items():
        count = own.max() + 1
        # Some other column, such as the country, must come again under each indicator.
        pairs = {other.max() + 1: len({*zip(own, other, strict=True)}) for other in codes.values() if other is not own}
        crossed = max((size for size, both in pairs.items() if both >= 1.8 * max(count, size)), default=0)
        usual = logs.groupby(own).median()
        is_apart = usual.max() - usual.min() > max(3, 6 * (logs - usual[own].to_numpy()).abs().median())
        if crossed and (is_called(names[column], "indicator") or (is_apart and count <= min(crossed, 30))):
            found.append(column)
    if found:
        message = _(
            "The rows hold different indicators, such as {examples}, which can't be analysed as one variable. Give "
            "each a column of its own with {--pivot} {name} and {--pivot-values} {values}. To analyse the rows as they "
            "are, give {--groups} {name}.",
            examples=listed(list(dict.fromkeys(table.text(found[0])))[:2]),
            name=names[found[0]],
            values=names[values[-1]],
        )
        raise StatreportError(message, "pivot")


def _with_second_indicator(sample: RawTable, pieces: Iterable[RawTable]) -> RawTable:
    """A long table that is sorted by indicator shows only one at its start. This adds some rows of the next."""
    for at, texts in sample.texts.items() if len(sample) == limits.EVIDENCE_ROWS else ():
        if at >= 0 and is_called(sample.heading.names[at], "indicator"):
            is_first = texts == texts[0]
            for piece in pieces if is_first.mean() > 0.5 else ():
                if (rows := np.flatnonzero(piece.texts[at] != texts[0])).size > len(sample) // 10:
                    return joined_pieces([sample.head(len(sample) // 10), piece.take(rows[: len(sample) // 10])])
    return sample


def _only_numbers(table: RawTable, pivot: int) -> int:
    numeric = [at for at, kind in enumerate(table.heading.kinds) if kind == "number" and at != pivot]
    if len(numeric) != 1:
        names = [name for at, name in enumerate(table.heading.names) if at in numeric or (not numeric and at != pivot)]
        message = _("Say in {--pivot-values} which column holds the values. It may be one of: {names}.", names=names)
        raise StatreportError(message, "pivot_values")
    return numeric[0]


def _cases(table: RawTable, levels: Integers, candidates: Sequence[int]) -> Integers:
    """Each row's case. Columns join in telling cases apart, from the left, until no case has a variable twice."""
    cases = np.zeros_like(levels)

    def distinct(first: Integers, second: Integers) -> Integers:
        codes: Integers = pd.factorize(first * (second.max(initial=0) + 1) + second)[0]
        return codes

    for column in candidates:
        if distinct(cases, levels).max(initial=0) + 1 >= len(table):
            break
        codes = pd.factorize(table.text(column))[0]
        finer = distinct(cases, codes)
        follows_variable = distinct(levels, codes).max() == levels.max() and codes.max() == levels.max()
        if not follows_variable and (finer.max() + 1 < _ROWS_ARE_CASES * len(table) or not levels.any()):
            cases = finer
    return cases


def _refuse_repeats(table: RawTable, cells: Integers, pivot: int) -> None:
    if len(again := np.flatnonzero(pd.Index(cells).duplicated())):
        earlier = int(np.argmax(cells == cells[again[0]]))
        message = _(
            "Rows {first} and {second} both give '{name}' for the same case. Remove one of them, or add a column "
            "that tells the cases apart.",
            first=int(table.rows[earlier]),
            second=int(table.rows[again[0]]),
            name=brief(table.text(pivot)[earlier]),
        )
        raise StatreportError(message, "pivot")


def _cells(table: RawTable, column: int) -> Objects:
    if table.heading.kinds[column] != "number":
        return table.text(column)
    cells = table.numbers[:, column].astype(object)
    for row, word in table.strays.get(column, {}).items():
        cells[row] = word
    return cells


def _read(frame: pd.DataFrame, names: list[str], source: RawTable) -> RawTable:
    """The cells are read again, since a new column may be of another kind than those that it was cut from."""
    table = FrameReader(DataOptions(decimal=source.origin.decimal)).table(frame.set_axis(names, axis=1))
    return replace(table, origin=source.origin, notes=(*source.notes, *table.notes), history=source.history)


def _size(cases: int, variables: int) -> dict[str, Message]:
    return {
        "cases": ngettext("{n} case", "{n} cases", cases),
        "variables": ngettext("{n} variable", "{n} variables", variables),
    }


def _dropped(names: list[str]) -> list[Message]:
    return [_("These columns don't describe the cases, and were left out: {names}.", names=names)] if names else []
