"""Computed columns and the condition on cases.

A formula may fail for a case that is left out anyway, so its faults wait in `RawTable.checks` until those are known.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.core.arrays import Booleans
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, _, joined, ngettext
from statreport.preparation.formula_syntax import Formula, parse, parse_assignment
from statreport.preparation.formula_values import Column, evaluate
from statreport.preparation.step import Step
from statreport.reading.table import GAPS, INDEX, Heading, RawTable, refuse_strays


@frozen
class _FormulaStep(Step[RawTable, RawTable]):
    text: str
    renamed: tuple[tuple[str, str], ...] = ()  # a formula may use a column's printed name

    @property
    def streams(self) -> bool:
        """A text in quotes is checked against all of its column's values, to catch a typing error."""
        return not any(quote in self.text for quote in "'\"‘’“”„")

    def _places(self, table: RawTable) -> dict[str, int]:
        places = {name: at for at, name in enumerate(table.heading.names)}
        by_position = {str(at + 1): at for at in places.values()} | places
        index = {table.heading.index_name: INDEX} if INDEX in table.texts and table.heading.index_name else {}
        return index | places | {new: by_position[old] for old, new in self.renamed if old in by_position}

    def _evaluated(self, formula: Formula, table: RawTable, option: str) -> tuple[Column, RawTable]:
        """The values, and the table with the check that this formula adds."""
        places = self._places(table)

        def values(needed: Booleans, cases: pd.Index) -> Column:
            return evaluate(
                formula,
                list(places),
                lambda name: _column(table, places[name]),
                len(table),
                lambda rows: [str(case) for case in cases[rows]],
                option,
                needed,
                condition=option == "where",
            )

        def check(needed: Booleans, cases: pd.Index) -> None:
            refuse_strays(table, used, needed, cases)
            values(needed, cases)

        result = values(np.zeros(len(table), dtype=bool), pd.RangeIndex(len(table)))
        used = [places[name] for name in formula.columns if name in places]
        is_sound = not result.gaps.any() and not table.strays.keys() & used
        return result, replace(table, checks=table.checks if is_sound else (*table.checks, check))


@frozen
class Compute(_FormulaStep):
    def __post_init__(self) -> None:
        self.assignment  # noqa: B018 - a mistake is refused before the data are read

    @cached_property
    def assignment(self) -> tuple[str, Formula]:
        return parse_assignment(self.text, "compute")

    def apply(self, pieces: Iterable[RawTable]) -> Iterator[RawTable]:
        (name, formula), count, gaps = self.assignment, 0, 0
        for piece in pieces:
            result, piece = self._evaluated(formula, piece, "compute")
            gaps_of_cases = result.gaps if piece.condition is None else result.gaps[piece.condition == 1]
            count, gaps = count + len(gaps_of_cases), gaps + int(gaps_of_cases.sum())
            place = self._places(piece).get(name, INDEX)
            told = {"name": name, "formula": formula.text.strip()}
            if place == INDEX:
                said = ngettext(
                    "The variable {name} was computed as {formula} for {n} case.",
                    "The variable {name} was computed as {formula} for {n} cases.",
                    count - gaps,
                    **told,
                )
            else:
                said = ngettext(
                    "The values of {name} were replaced by {formula} for {n} case.",
                    "The values of {name} were replaced by {formula} for {n} cases.",
                    count - gaps,
                    **told,
                )
            if gaps:
                said = joined([said, ngettext("It is missing for {n} case.", "It is missing for {n} cases.", gaps)])
            yield _with_column(piece, place, name, result).after(self, said)


@frozen
class Where(_FormulaStep):
    def __post_init__(self) -> None:
        self.formula  # noqa: B018 - a mistake is refused before the data are read

    @cached_property
    def formula(self) -> Formula:
        return parse(self.text, "where")

    def apply(self, pieces: Iterable[RawTable]) -> Iterator[RawTable]:
        count = kept = undecided = 0
        for piece in pieces:
            result, piece = self._evaluated(self.formula, piece, "where")
            is_case = np.ones(len(piece), dtype=bool) if piece.condition is None else piece.condition == 1
            condition = np.where(is_case, result.values, 0)
            count, kept = count + int(is_case.sum()), kept + int((condition == 1).sum())
            undecided += int((result.gaps & is_case).sum())
            if piece.done == 1 and not kept and not piece.checks:
                message = _("No case meets the condition {formula}. Check it against the data.", formula=self.text)
                raise StatreportError(message, "where")
            yield replace(piece, condition=condition).after(self, self._note(count, kept, undecided))

    def _note(self, count: int, kept: int, undecided: int) -> Message:
        said = _(
            "Only the cases that meet the condition {formula} were kept: {kept} of {count}.",
            formula=self.text.strip(),
            kept=kept,
            count=count,
        )
        unknown = ngettext(
            "Those left out include {n} case for which a missing value leaves the condition undecided.",
            "Those left out include {n} cases for which a missing value leaves the condition undecided.",
            undecided,
        )
        return joined([said, unknown]) if undecided else said


def _column(table: RawTable, place: int) -> Column:
    kind = "text" if place == INDEX else table.heading.kinds[place]
    levels = tuple(table.heading.levels.get(place, ()))
    if kind == "number":
        return Column(table.numbers[:, place])
    if kind == "coded":
        return Column(table.numbers[:, place], levels, table.texts[place])
    texts = table.texts[place]
    return Column(np.where(pd.Series(texts, dtype=object).isin(GAPS), "", texts), levels)


def _with_column(table: RawTable, place: int, name: str, column: Column) -> RawTable:
    """With the column in that place, or last if it has none."""
    numbers = column.as_numbers
    made = RawTable(
        Heading([name], kinds=["text" if numbers is None else "number"], computed=frozenset([0])),
        np.full((len(table), 1), np.nan) if numbers is None else numbers[:, None],
        {0: column.values} if numbers is None else {},
        {},
        table.rows,
    )
    if column.levels and numbers is None:
        made = replace(made, heading=replace(made.heading, levels={0: column.levels}))
    width = len(table.heading.names)
    if place == INDEX:
        return table.beside(made)
    made = replace(made, heading=replace(made.heading, names=[table.heading.names[place]]))
    return table.beside(made).columns([width if at == place else at for at in range(width)])
