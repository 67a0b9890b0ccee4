"""The value of a formula for every case of a table."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.errors import StatreportError
from statreport.core.language import LISTED_NAMES, Message, Setting, _, joined, listed, ngettext
from statreport.core.options import nearest
from statreport.preparation.formula_syntax import Formula, Node, mistake, quoted, shortened, written

_ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}
_FUNCTIONS = {"log": np.log, "log10": np.log10, "sqrt": np.sqrt, "exp": np.exp, "abs": np.abs}
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_DATE = re.compile(r"\d{4}-\d\d-\d\d")  # the one kind of text whose alphabetical order means something
_SEARCHED_TEXTS = 2000  # for the nearest one

_DIVISION = _("It divides by zero.")
_LOG_OF_ZERO = _("Zero has no logarithm; for counts, log(x + 1) is usual.")
_LOG_OF_NEGATIVE = _("A negative number has no logarithm.")
_ROOT = _("It takes a root of a negative number.")
_OVERFLOW = _("The result is too large.")


@dataclass(frozen=True, eq=False)
class Column:
    """Floats with NaN for a gap, or strings in an array of objects with "" for a gap."""

    values: NDArray[Any]
    levels: tuple[str, ...] = ()  # the texts in their own order, where they have one
    texts: NDArray[Any] | None = None  # the labels of numbers that are codes
    is_condition: bool = False  # the values are 1 for true and 0 for false

    @property
    def as_numbers(self) -> Floats | None:
        return None if self.values.dtype == object else self.values

    @property
    def as_texts(self) -> NDArray[Any] | None:
        return self.values if self.values.dtype == object else self.texts

    @cached_property
    def distinct_texts(self) -> dict[str, None]:
        return dict.fromkeys(filter(None, (*self.levels, *(() if self.as_texts is None else self.as_texts))))

    @cached_property
    def gaps(self) -> Booleans:
        gaps: Booleans = self.values == "" if self.as_numbers is None else np.isnan(self.values)
        return gaps


def evaluate(
    formula: Formula,
    names: Sequence[str],
    column: Callable[[str], Column],
    rows: int,
    case_names: Callable[[Integers], list[str]],
    option: str,
    needed: Booleans | None = None,
    *,
    condition: bool = False,
) -> Column:
    """A case for which there is no value, as after a division by zero, is refused if it is `needed`, or else a gap.

    With `condition`, a formula that is neither true nor false is refused.
    """
    evaluation = _Evaluation(formula, names, cache(column), rows, option)
    with np.errstate(all="ignore"):
        result = _condition(evaluation.truth(formula.tree)) if condition else evaluation.value(formula.tree)
    for fault in evaluation.faults:
        failed = np.flatnonzero(fault.cases if needed is None else fault.cases & needed)
        if not failed.size:
            continue
        if not any(fault.node.columns()):
            raise evaluation.refuse(fault.node, fault.cause)
        problem = ngettext(
            "{option} can't work out “{formula}” for {n} case: {names}.",
            "{option} can't work out “{formula}” for {n} cases: {names}.",
            failed.size,
            option=Setting(option),
            formula=evaluation.source(fault.node),
            names=listed(case_names(failed[: LISTED_NAMES + 1]), total=failed.size),
        )
        cure = _("Leave such cases out with {--where}, or give them another value with ifelse; NA makes a gap.")
        raise StatreportError(joined([problem, fault.cause, cure]), option)
    return result


def _condition(truth: Floats) -> Column:
    return Column(truth, is_condition=True)


def _class_names(limits: list[float]) -> tuple[str, ...]:
    texts = [repr(limit + 0.0).removesuffix(".0") for limit in limits]
    dash = " – " if limits[0] < 0 else "–"
    return (f"≤ {texts[0]}", *(low + dash + high for low, high in pairwise(texts)), f"> {texts[-1]}")


@dataclass(frozen=True, eq=False)
class _Fault:
    node: Node
    cause: Message
    cases: Booleans


class _Evaluation:
    """A value that doesn't exist goes on as a gap, and as a fault until `ifelse`, `and` or `or` does without it."""

    def __init__(
        self, formula: Formula, names: Sequence[str], column: Callable[[str], Column], rows: int, option: str
    ) -> None:
        self.formula, self.column, self.rows, self.option = formula, column, rows, option
        self.names = dict.fromkeys(names)
        self.faults: list[_Fault] = []

    def refuse(self, node: Node, *sentences: Message | None) -> StatreportError:
        return mistake(self.formula.text, node.start, self.option, *sentences)

    def source(self, node: Node) -> str:
        return shortened(self.formula.text[node.start : node.end])

    def value(self, node: Node) -> Column:
        match node.kind:
            case "number":
                return Column(np.full(self.rows, float(node.value)))
            case "text":
                return Column(np.full(self.rows, node.value, dtype=object), (node.value,) if node.value else ())
            case "gap":
                if "NA" in self.names:
                    raise self.refuse(node, _("Write the column's name in backticks: {name}", name=written("NA")))
                return Column(np.full(self.rows, np.nan), texts=np.full(self.rows, "", dtype=object))
            case "column":
                if node.value not in self.names:
                    raise self.unknown(node)
                return self.column(node.value)
            case "minus":
                return Column(0.0 - self.numbers(node.parts[0]))
            case "arithmetic":
                return Column(self.arithmetic(node))
            case "compare":
                return _condition(self.compare(node.value, node.parts[0], node.parts[1:]))
            case "in":
                return _condition(self.compare("==", node.parts[0], node.parts[1:]))
            case "not":
                return _condition(1 - self.truth(node.parts[0]))
            case "and" | "or":
                return _condition(self.connect(node))
            case "call":
                return self.call(node)

    def unknown(self, node: Node, may_be_text: bool = False) -> StatreportError:
        problem = _("There is no column '{name}'.", name=shortened(node.value))
        text = self.formula.text
        # A name such as GDP-2020, typed bare, was read as several pieces of which this is one.
        around = [
            name
            for name in self.names
            if written(name) != name and name in text[max(0, node.end - len(name)) : node.start + len(name)]
        ]
        if around:
            hint = _("Write the column's name in backticks: {name}", name=written(max(around, key=len)))
            return self.refuse(node, problem, hint)
        quotes = _("A text goes in quotes: {text}", text=quoted(shortened(node.value))) if may_be_text else None
        near = nearest(node.value, self.names)
        known = _("The columns are {names}.", names=list(self.names))
        return self.refuse(node, problem, near if near or quotes else known, quotes)

    def value_or_unquoted(self, node: Node) -> Column:
        if node.kind == "column" and node.value not in self.names:
            raise self.unknown(node, may_be_text=True)
        return self.value(node)

    def not_numbers(self, node: Node, found: Column) -> StatreportError:
        if node.kind == "text":
            problem = _("{text} is a text, but a number is needed here.", text=self.source(node))
            return self.refuse(node, problem, self.quoted_column(node) or _("Write numbers without quotes."))
        # In a column of numbers that was read as text, the cell to show is the one that isn't a number.
        cells = (text for text in found.values if re.search(r"[^-+\d.,\s]", text))
        example = shortened(next(cells, None) or next(filter(None, found.values), ""))
        problem = _(
            "“{formula}” holds text, such as {text}, but a number is needed here.",
            formula=self.source(node),
            text=quoted(example),
        )
        return self.refuse(node, problem)

    def quoted_column(self, node: Node) -> Message | None:
        if node.kind == "text" and node.value in self.names:
            return _("Write the column's name in backticks: {name}", name=quoted(node.value, "`"))
        return None

    def numbers(self, node: Node) -> Floats:
        found = self.value(node)
        if found.as_numbers is None:
            raise self.not_numbers(node, found)
        return found.as_numbers

    def truth(self, node: Node) -> Floats:
        """A column of zeros and ones will do, but not a bare number: `x == 0 or 1` would always be true."""
        found = self.value(node)
        if found.is_condition:
            return found.values
        if node.kind == "column" and found.as_numbers is not None and np.isin(found.values[~found.gaps], (0, 1)).all():
            return found.values
        problem = _(
            "“{formula}” is neither true nor false. Write a condition, as in: x > 0, or x in (1, 2)",
            formula=self.source(node),
        )
        raise self.refuse(node, problem)

    def checked(self, node: Node, result: Floats, gaps: Booleans, *causes: tuple[Message, Booleans]) -> Floats:
        failed = ~np.isfinite(result) & ~gaps
        result[failed | gaps] = np.nan
        for cause, cases in (*causes, (_OVERFLOW, failed)):
            if (failed & cases).any():
                self.faults.append(_Fault(node, cause, failed & cases))
                failed = failed & ~cases
        return result

    def forgive(self, since: int, cases: Booleans) -> None:
        self.faults[since:] = [replace(fault, cases=fault.cases & ~cases) for fault in self.faults[since:]]

    def arithmetic(self, node: Node) -> Floats:
        left = self.numbers(node.parts[0])
        for sign, part in zip(node.signs, node.parts[1:], strict=True):
            right = self.numbers(part)
            causes = [(_DIVISION, right == 0)] if sign == "/" else []
            if sign == "^":
                causes = [(_DIVISION, left == 0), (_ROOT, (left < 0) & (right % 1 != 0))]
            left = self.checked(node, _ARITHMETIC[sign](left, right), np.isnan(left) | np.isnan(right), *causes)
        return left

    def connect(self, node: Node) -> Floats:
        """One false part decides `and`, and one true part `or`, whatever the other parts are."""
        deciding, since = float(node.kind == "or"), len(self.faults)
        result = np.full(self.rows, 1 - deciding)
        for part in node.parts:
            truth = self.truth(part)
            result[np.isnan(truth) & (result != deciding)] = np.nan
            result[truth == deciding] = deciding
        self.forgive(since, result == deciding)
        return result

    def compare(self, sign: str, subject: Node, others: Sequence[Node]) -> Floats:
        """Whether the subject stands in this relation to any of the others."""
        left = self.value(subject)
        met, unknown = np.zeros(self.rows, dtype=bool), left.gaps
        for other in others:
            right = self.value(other) if left.as_texts is None else self.value_or_unquoted(other)
            for node in (subject, other):
                if node.kind == "gap" or (node.kind == "text" and not node.value):
                    raise self.refuse(node, _("Nothing equals a gap. Test for one with missing(x)."))
            if left.as_numbers is not None and right.as_numbers is not None:
                holds = _COMPARISONS[sign](left.values, right.values)
            elif left.as_texts is not None and right.as_texts is not None:
                self.check_texts(sign, subject, left, other)
                self.check_texts(sign, other, right, subject)
                holds = _COMPARISONS[sign](left.as_texts, right.as_texts)
            else:
                raise self.not_numbers(subject, left) if left.as_numbers is None else self.not_numbers(other, right)
            gaps = left.gaps | right.gaps
            met |= holds & ~gaps
            unknown = unknown | gaps
        return np.where(unknown & ~met, np.nan, met)

    def check_texts(self, sign: str, node: Node, found: Column, other: Node) -> None:
        """A mistyped text would match no case, and the report would be wrong without a word."""
        texts = found.distinct_texts
        if sign not in ("==", "!="):
            if not all(map(_DATE.match, texts)):
                raise self.refuse(
                    node, _("Compare texts with ==, != or in. Only dates such as 2024-12-31 have an order.")
                )
        elif node.kind == other.kind == "text":
            raise self.refuse(node, _("This compares two fixed texts."), self.quoted_column(node))
        elif other.kind == "text" and other.value not in texts:
            problem = _("“{formula}” is never {text}.", formula=self.source(node), text=self.source(other))
            near = nearest(other.value, list(texts)[:_SEARCHED_TEXTS])
            known = _("Its values are {names}.", names=list(texts)) if texts else None
            raise self.refuse(other, problem, self.quoted_column(other) or near or known)

    def call(self, node: Node) -> Column:
        if node.value == "ifelse":
            return self.ifelse(*node.parts)
        if node.value == "missing":
            return _condition(self.value(node.parts[0]).gaps.astype(float))
        x = self.numbers(node.parts[0])
        if node.value == "cut":
            limits = [float(part.value) for part in node.parts[1:]]
            levels = _class_names(limits)
            classes = np.array(levels, dtype=object)[np.searchsorted(limits, x)]
            return Column(np.where(np.isnan(x), "", classes), levels)
        logarithm = [(_LOG_OF_ZERO, x == 0), (_LOG_OF_NEGATIVE, x < 0)]
        causes = {"log": logarithm, "log10": logarithm, "sqrt": [(_ROOT, x < 0)]}.get(node.value, [])
        return Column(self.checked(node, _FUNCTIONS[node.value](x), np.isnan(x), *causes))

    def ifelse(self, test: Node, first: Node, second: Node) -> Column:
        truth = self.truth(test)
        yes, no = self.branch(first, truth == 1), self.branch(second, truth == 0)

        def chosen(a: NDArray[Any] | None, b: NDArray[Any] | None, gap: float | str) -> NDArray[Any] | None:
            return None if a is None or b is None else np.where(np.isnan(truth), gap, np.where(truth == 1, a, b))

        numbers, texts = chosen(yes.as_numbers, no.as_numbers, np.nan), chosen(yes.as_texts, no.as_texts, "")
        ordered = all(part.levels or part.gaps.all() for part in (yes, no))
        levels = tuple(dict.fromkeys(yes.levels + no.levels)) if ordered and texts is not None else ()
        if numbers is not None:
            is_condition = all(part.is_condition or node.kind == "gap" for part, node in ((yes, first), (no, second)))
            return Column(numbers, levels, texts, is_condition)
        if texts is None:
            raise self.refuse(second, _("The two results of ifelse must both be numbers, or both be texts."))
        return Column(texts, levels)

    def branch(self, node: Node, taken: Booleans) -> Column:
        since = len(self.faults)
        found = self.value_or_unquoted(node)
        self.forgive(since, ~taken)
        return found
