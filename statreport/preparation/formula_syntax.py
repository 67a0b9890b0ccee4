"""The text of a formula as a small tree. A formula is data: nothing here or later runs it as code."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Literal

from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, Setting, _, joined
from statreport.core.options import nearest

MAX_LENGTH = 10_000
MAX_DEPTH = 30
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_QUOTED_LENGTH = 100  # of a formula in a message

# Each function with the fewest and most values that it takes, and an example.
_FUNCTIONS = {
    **{name: (1, 1, f"{name}(x)") for name in ("log", "log10", "sqrt", "exp", "abs", "missing")},
    "ifelse": (3, 3, "ifelse(x > 0, 'yes', 'no')"),
    "cut": (2, MAX_LENGTH, "cut(x, 18, 65)"),
}
_KEYWORDS = ("and", "or", "not", "in", "NA")

# What people bring from Excel, R, SPSS and Word, by what a formula has in its place.
_HABITS = {
    "==": "= ===",
    "!=": "<> ≠ ~=",
    "<=": "=< ≤",
    ">=": "=> ≥",
    "and": "& && AND And",
    "or": "| || OR Or",
    "not": "! NOT Not",
    "in": "%in% IN In",
    "^": "**",
    "^2": "²",
    "^3": "³",
    "*": "× ·",
    "/": "÷",
    "-": "− – —",
    ",": ";",
    "(": "[ {",
    ")": "] }",
    "log": "ln LN",
    "log10": "lg LG10 LOG",
    "ifelse": "if IF if_else KDYŽ JEŻELI",
    "missing": "is.na isna ISBLANK",
}
_INSTEAD = {habit: ours for ours, habits in _HABITS.items() for habit in habits.split()}
_CURLY_QUOTES = "‘’‚“”„´«»"

_WORD = r"[^\W\d²³](?:[^\W²³]|\.)*"
_TOKEN = re.compile(
    rf"""(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<word>{_WORD})
    |(?P<column>`(?:[^`]|``)*`)
    |(?P<text>'(?:[^']|'')*'|"(?:[^"]|"")*")
    |(?P<sign>===|%in%|[=!<>~]=|<>|=[<>]|&&|\|\||\*\*|\S)""",
    re.VERBOSE,
)
_ASSIGNMENT = re.compile(r"(`(?:[^`]|``)+`\s*|[^=`]+)(?<![<>!])=(?!=)(.*)", re.DOTALL)


@frozen
class Node:
    """A piece of a formula, which stands in its text from `start` to `end`."""

    kind: Literal["number", "text", "gap", "column", "call", "arithmetic", "minus", "compare", "in", "and", "or", "not"]
    start: int
    end: int
    value: str = ""  # the digits, the text, the name of the column or function, or the sign of comparison
    parts: tuple["Node", ...] = ()
    signs: tuple[str, ...] = ()  # between the parts. A long sum is one node, so that the tree stays shallow.

    def columns(self) -> Iterator["Node"]:
        if self.kind == "column":
            yield self
        for part in self.parts:
            yield from part.columns()


@frozen
class Formula:
    text: str
    tree: Node

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(node.value for node in self.tree.columns()))


def parse(text: str, option: str) -> Formula:
    if len(text) > MAX_LENGTH:
        problem = _("A formula can have at most {limit} characters. Compute it in several steps.", limit=MAX_LENGTH)
        raise StatreportError(problem, option)
    text = unicodedata.normalize("NFC", text).strip()
    return Formula(text, _Parser(text, option).whole())


def parse_assignment(text: str, option: str) -> tuple[str, Formula]:
    """The name and the formula of "NAME = FORMULA"."""
    found = _ASSIGNMENT.fullmatch(text.strip())
    name = unicodedata.normalize("NFC", found[1]).strip() if found else ""
    if name[:1] in ("`", "'", '"') and name.endswith(name[0]):
        name = _unquoted(name).strip()
    if not found or not name:
        raise mistake(text, 0, option, _("Begin with the new column's name and one =, as in: density = people / area"))
    return name, parse(found[2], option)


def written(name: str) -> str:
    """A column's name as a formula must have it."""
    return name if re.fullmatch(_WORD, name) and name not in _KEYWORDS else quoted(name, "`")


def quoted(text: str, mark: str = "'") -> str:
    return mark + text.replace(mark, mark * 2) + mark


def _unquoted(text: str) -> str:
    return text[1:-1].replace(text[0] * 2, text[0])


def shortened(text: str, around: int = 0) -> str:
    start = max(0, min(around - _QUOTED_LENGTH // 2, len(text) - _QUOTED_LENGTH))
    end = start + _QUOTED_LENGTH
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def mistake(text: str, place: int, option: str, *sentences: Message | None) -> StatreportError:
    where = _(
        "{option} has a mistake at character {place} of “{formula}”.",
        option=Setting(option),
        place=place + 1,
        formula=shortened(text, place),
    )
    return StatreportError(joined([where, *filter(None, sentences)]), option)


def _write_instead(habit: str) -> Message:
    return _("Write {ours} instead of {habit} here.", ours=_INSTEAD[habit], habit=habit)


_DECIMAL_POINT = _("Write a number with a decimal point and no other separator, as 1234.5.")
_BACKTICKS = _("A column's name goes in backticks unless it is a plain word, as `GDP (USD)`.")


@frozen
class _Token:
    kind: str  # a group of _TOKEN, or "end"
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class _Parser:
    """Recursive descent, with a method for each level of precedence from the loosest to the tightest."""

    def __init__(self, text: str, option: str) -> None:
        self.text, self.option = text, option
        self.tokens = [
            _Token("sign" if found[0] in _KEYWORDS else str(found.lastgroup), found[0], found.start())
            for found in _TOKEN.finditer(text)
        ] + [_Token("end", "", len(text))]
        self.index = self.depth = 0

    @property
    def next(self) -> _Token:
        return self.tokens[self.index]

    @property
    def last(self) -> _Token:
        return self.tokens[self.index - 1]

    def take(self, *signs: str) -> bool:
        found = self.next.text in signs
        self.index += found
        return found

    def refuse(self, place: int, *sentences: Message | None) -> StatreportError:
        return mistake(self.text, place, self.option, *sentences)

    def whole(self) -> Node:
        tree = self.either()
        if self.next.kind != "end":
            raise self.no_operator()
        return tree

    def nested(self, level: Callable[[], Node]) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            problem = _("A formula can be nested at most {limit} deep. Compute it in several steps.", limit=MAX_DEPTH)
            raise self.refuse(self.next.start, problem)
        node = level()
        self.depth -= 1
        return node

    def chain(self, kind: Literal["or", "and", "arithmetic"], level: Callable[[], Node], *allowed: str) -> Node:
        start, parts, signs = self.next.start, [level()], []
        while self.take(*allowed):
            signs.append(self.last.text)
            parts.append(level())
        return Node(kind, start, self.last.end, "", tuple(parts), tuple(signs)) if signs else parts[0]

    def either(self) -> Node:
        return self.chain("or", self.both, "or")

    def both(self) -> Node:
        return self.chain("and", self.negation, "and")

    def negation(self) -> Node:
        start = self.next.start
        if not self.take("not"):
            return self.comparison()
        part = self.nested(self.negation)
        return Node("not", start, self.last.end, parts=(part,))

    def comparison(self) -> Node:
        start, left = self.next.start, self.sum()
        if self.take(*COMPARISONS):
            sign, right = self.last.text, self.sum()
            if self.next.text in COMPARISONS:
                raise self.refuse(self.next.start, _("Compare two things at a time, as in: x > 18 and x < 65"))
            return Node("compare", start, self.last.end, sign, (left, right))
        negated = self.next.text == "not" and self.tokens[self.index + 1].text == "in"
        self.index += negated
        if not self.take("in"):
            return left
        if self.next.text != "(":
            raise self.refuse(self.next.start, _("Put the values in round brackets, as in: x in (1, 2)"))
        values = self.bracketed()
        self.refuse_decimal_commas(values)
        node = Node("in", start, self.last.end, parts=(left, *values))
        return Node("not", start, node.end, parts=(node,)) if negated else node

    def sum(self) -> Node:
        return self.chain("arithmetic", self.product, "+", "-")

    def product(self) -> Node:
        return self.chain("arithmetic", self.power, "*", "/")

    def power(self) -> Node:
        start = self.next.start
        if self.take("-", "+"):
            sign, part = self.last.text, self.nested(self.power)
            if part.kind == "number" and not part.value.startswith("-"):
                return Node("number", start, part.end, sign.strip("+") + part.value)
            return Node("minus", start, self.last.end, parts=(part,)) if sign == "-" else part
        base = self.operand()
        if not self.take("^"):
            return base
        exponent = self.nested(self.power)
        return Node("arithmetic", start, self.last.end, "", (base, exponent), ("^",))

    def operand(self) -> Node:
        token = self.next
        if token.text == "(":
            first, *others = self.bracketed()
            if others:
                raise self.refuse(first.end, _DECIMAL_POINT)
            return first
        if self.take("NA"):
            return Node("gap", token.start, token.end)
        if token.kind in ("sign", "end"):
            lacking = _("A number, a column or a text is missing here.")
            raise self.refuse(token.start, self.foreign(token) or lacking)
        self.index += 1
        if token.kind == "number":
            if math.isinf(float(token.text)):
                raise self.refuse(token.start, _("This number is too large."))
            return Node("number", token.start, token.end, token.text)
        if token.kind == "word":
            return self.call(token) if self.next.text == "(" else Node("column", token.start, token.end, token.text)
        return Node("text" if token.kind == "text" else "column", token.start, token.end, _unquoted(token.text))

    def bracketed(self) -> list[Node]:
        opening = self.next
        self.take("(")
        parts = [self.nested(self.either)]
        while self.take(","):
            parts.append(self.nested(self.either))
        if self.next.kind == "end":
            raise self.refuse(opening.start, _("This bracket is never closed."))
        if not self.take(")"):
            raise self.no_operator()
        return parts

    def call(self, name: _Token) -> Node:
        if name.text not in _FUNCTIONS:
            unknown = _("There is no function '{name}'.", name=shortened(name.text))
            habit = next((each for each in (name.text, name.text.upper()) if each in _INSTEAD), None)
            known = joined([_("The functions are {names}.", names=list(_FUNCTIONS)), _BACKTICKS])
            hint = _write_instead(habit) if habit else nearest(name.text, _FUNCTIONS)
            if name.text in ("LOG", "Log"):  # decimal in Excel, but natural in most other programs
                hint = _("Write log for the natural logarithm, or log10 for the decimal one.")
            raise self.refuse(name.start, unknown, hint or known)
        parts = self.bracketed()
        fewest, most, example = _FUNCTIONS[name.text]
        breaks = parts[1:] if name.text == "cut" else []
        if not fewest <= len(parts) <= most or any(part.kind != "number" for part in breaks):
            form = _("Use this function as in: {example}", example=example)
            comma = len(parts) > most and any(self.digits_around_comma(*pair) for pair in pairwise(parts))
            raise self.refuse(name.start, _DECIMAL_POINT if comma else None, form)
        self.refuse_decimal_commas(breaks)
        for low, high in pairwise(breaks):
            if float(low.value) >= float(high.value):
                rising = _("Each limit must be higher than the one before.")
                raise self.refuse(high.start, rising, _DECIMAL_POINT if self.digits_around_comma(low, high) else None)
        return Node("call", name.start, self.last.end, name.text, tuple(parts))

    def digits_around_comma(self, left: Node, right: Node) -> bool:
        return re.fullmatch("[0-9],[0-9]", self.text[left.end - 1 : right.start + 1]) is not None

    def refuse_decimal_commas(self, values: list[Node]) -> None:
        """(1,5, 2,5) would pass for four numbers, but its spaces show that two were meant."""
        tight = [left for left, right in pairwise(values) if self.digits_around_comma(left, right)]
        spaced = any(self.text[left.end : right.start] != "," for left, right in pairwise(values))
        if tight and spaced:
            raise self.refuse(tight[0].end, _DECIMAL_POINT, _("Put a space after each comma between values."))

    def foreign(self, token: _Token) -> Message | None:
        """What is wrong with a token that the language doesn't have, wherever it stands."""
        if token.text in _INSTEAD:
            return _write_instead(token.text)
        if token.kind != "sign" or token.text in (*COMPARISONS, *_KEYWORDS, *"+-*/^(),"):
            return None
        if token.text in _CURLY_QUOTES:
            return _("Use straight quotes: 'text' for a text, and `name` for a column.")
        if token.text in "'\"`":
            return _("This quote is never closed.")
        sign = token.text if token.text.isprintable() else f"U+{ord(token.text):04X}"
        return joined([_("A formula can't have the sign {sign} here.", sign=sign), _BACKTICKS])

    def no_operator(self) -> StatreportError:
        """A value has ended, and what follows doesn't continue it."""
        last, token = self.last, self.next
        if hint := self.foreign(token):
            return self.refuse(token.start, hint)
        if _INSTEAD.get(last.text) == "not":
            return self.refuse(last.start, _write_instead(last.text))
        if token.text == ")":
            return self.refuse(token.start, _("This bracket was never opened."))
        after = self.tokens[self.index + (token.text == ",")]
        if last.kind == after.kind == "number":
            return self.refuse(token.start, _DECIMAL_POINT)
        if token.text == ",":
            return self.refuse(token.start, _("Join conditions with 'and' or 'or', not with a comma."))
        lacking = _("An operator, such as * or ==, is missing here.")
        if {last.kind, token.kind} - {"word", "number"}:
            return self.refuse(token.start, lacking)
        while self.next.kind in ("word", "number"):
            self.index += 1
        name = shortened(self.text[last.start : self.last.end])
        hint = _("For a column write {column}, and for a text {text}.", column=quoted(name, "`"), text=quoted(name))
        return self.refuse(token.start, lacking, hint)
