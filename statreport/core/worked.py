"""Sums written out term by term, for the values that `--explain` works through."""

from statreport.core.arrays import Floats
from statreport.core.language import Message, Text, joined

_SHOWN_TERMS = 5


def _number(value: float) -> Message:
    return Message("({value:.4g})" if value < 0 else "{value:.4g}", {"value": value})


def _added(terms: list[Text], count: int) -> Message:
    return joined([*terms, "…"] if count > len(terms) else terms, " + ")


def products(left: Floats, right: Floats) -> Message:
    """ "a · b + c · d + …"."""
    pairs = zip(left[:_SHOWN_TERMS], right, strict=False)
    return _added([joined([_number(first), _number(second)], " · ") for first, second in pairs], len(left))


def squares(values: Floats) -> Message:
    return _added([joined([_number(value), "²"], "") for value in values[:_SHOWN_TERMS]], len(values))


def total(values: Floats) -> Message:
    return _added([_number(value) for value in values[:_SHOWN_TERMS]], len(values))
