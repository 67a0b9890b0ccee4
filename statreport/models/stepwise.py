"""Stepwise selection: terms enter or leave one at a time for as long as a rule finds a move."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from statreport.core.frozen import frozen

Terms: TypeAlias = tuple[int, ...]  # in rising order


@frozen
class Move:
    term: int
    enters: bool
    value: float  # what the rule judged it by, such as the AIC after it or its F


def toggled(terms: Terms, term: int) -> Terms:
    return tuple(sorted({*terms} ^ {term}))


def walk(start: Iterable[int], rule: Callable[[Terms], Move | None]) -> tuple[Terms, list[Move]]:
    """The final terms and the moves that led to them. It stops rather than return to an earlier model."""
    terms = tuple(sorted(start))
    seen, moves = {terms}, []
    while (move := rule(terms)) and (following := toggled(terms, move.term)) not in seen:
        terms = following
        seen.add(terms)
        moves.append(move)
    return terms, moves
