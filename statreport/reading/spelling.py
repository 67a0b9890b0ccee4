"""What one cell says: a number in any usual spelling, a mark for a missing value, a date or a word."""

import datetime
import re
import unicodedata
from decimal import Decimal
from math import isfinite, nan
from numbers import Real
from typing import TypeAlias

from statreport.reading.words import ENTRIES, pattern

# A BOUND, such as "<0.01" or ">2.5", is no number, but neither is it a word that could head a column.
EMPTY, MARK, NUMBER, BOUND, DATE, WORD = range(6)

# The kind; the value if the decimal mark is a point, and if it is a comma; a unit's sign or FLAG beside the number.
Meaning: TypeAlias = tuple[int, float, float, str]
FLAG = "*"
BELOW = "<"  # the sign of a BOUND that is a detection limit, whose values are the limit if it is stated

_MARKS = frozenset(re.split(r"[|\n]", ENTRIES["gap_marks"]))
_FLAGS = r"[bcdefinprsuz]{1,3}"  # Eurostat's
_DASHES = re.compile(rf"[-–—−.…·]{{1,5}}|: ?(?:{_FLAGS}|m|@\w+)?|\([-:.x ]?\)|\[[a-z]?\]")

_UNIT = ENTRIES["currency_or_share"]
_PLAIN = re.compile(r"-?(?:\d{1,15}|([1-9]\d{0,2}[.,]\d{3})|\d{1,15}([.,])\d+)", re.ASCII).fullmatch
_DRESSED = re.compile(
    rf"(?P<sign>[-+]?) ?(?:(?P<before>{_UNIT}) ?(?P<inner>-?))?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?:[.,]-?)?(?P<exponent>[eE][-+]?\d{1,3})?"
    rf"(?: ?(?P<after>{_UNIT}))?(?P<flag> {_FLAGS}| ?\({_FLAGS}\)| ?\*{{1,3}}| ?\[\w{{1,2}}\])?",
    re.ASCII,
).fullmatch
_WITH_POINT = re.compile(r"(?:\d*|[1-9]\d{0,2}([, '])\d{3}(?:\1\d{3})*)(?:\.\d+)?").fullmatch
_WITH_COMMA = re.compile(r"(?:\d*|[1-9]\d{0,2}([. '])\d{3}(?:\1\d{3})*)(?:,\d+)?").fullmatch
_SIGNS = str.maketrans("−–‐‑－’", "-----'")
_TO_POINT = str.maketrans("", "", ", '")
_FROM_COMMA = str.maketrans(",", ".", ". '")

_TIME = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AP]M| dop\.| odp\.)?(?:Z| [A-Z]{3,4})?(?: ?[-+]\d\d?(?::?\d\d)?)?"
_DAY = (
    r"\d{4}([-/.])\d\d?\1\d\d?|\d\d?(\. ?|[-/])\d\d?\2(?:\d{4}|\d\d)"
    r"|\d\d?[- ][^\W\d]{3}[- ](?:\d{4}|\d\d)|[A-Z][a-z]{2,8} \d\d?, \d{4}"
)
_DATE = re.compile(rf"(?:{_DAY})(?:,?[ T]{_TIME})?|{_TIME}").fullmatch
_ABOVE = re.compile(r"[>≥] ?\d*[.,]\d+").fullmatch
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]")

_NOTHING: Meaning = (EMPTY, nan, nan, "")
_A_WORD: Meaning = (WORD, nan, nan, "")


def tidy(text: str) -> str:
    """One spelling for texts that look the same: composed letters, single spaces, nothing invisible."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def shown(cell: object) -> str:
    """A cell as a name or in a message."""
    if isinstance(cell, str):
        return tidy(cell)
    if cell is None:
        return ""
    if isinstance(cell, float):
        return "" if cell != cell else f"{cell:.15g}"
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return tidy(cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell))


def brief(text: str) -> str:
    return text if len(text) <= 50 else text[:49] + "…"


def meaning(cell: object) -> Meaning:
    if isinstance(cell, str):
        if plain := _PLAIN(cell):
            if plain[1]:  # 1.250 fits both marks
                return NUMBER, float(cell.replace(",", "")), float(cell.replace(".", "").replace(",", ".")), ""
            if plain[2] == ",":
                return NUMBER, nan, float(cell.replace(",", ".")), ""
            value = float(cell)
            return NUMBER, value, nan if plain[2] else value, ""
        return _spelled(tidy(cell))
    if isinstance(cell, float | Decimal | Real) and not isinstance(cell, bool):
        value = float(cell) if not isinstance(cell, int) or cell.bit_length() < 1000 else float("inf")
        return (NUMBER, value, value, "") if isfinite(value) else _A_WORD if value == value else _NOTHING
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return DATE, nan, nan, ""
    return _spelled(shown(cell))


def _spelled(text: str) -> Meaning:
    if not text:
        return _NOTHING
    if text.lower() in _MARKS or _DASHES.fullmatch(text):
        return MARK, nan, nan, ""
    if len(text) > 400:
        return _A_WORD
    # Excel keeps a number as text behind an apostrophe, or as the formula ="1.5".
    bare = text[2:-1] if text.startswith('="') and text.endswith('"') else text.strip("'")
    if parts := _DRESSED(bare if bare.isascii() or bare[:4].isalpha() else bare.translate(_SIGNS)):
        digits, exponent, sign = parts["digits"], parts["exponent"] or "", parts["sign"] or parts["inner"] or ""
        point = float(sign + digits.translate(_TO_POINT) + exponent) if _WITH_POINT(digits) else nan
        comma = float(sign + digits.translate(_FROM_COMMA) + exponent) if _WITH_COMMA(digits) else nan
        if exponent and not digits.isdigit():  # 1.234e5 has no thousands
            point, comma = (nan, comma) if "," in digits else (point, nan)
        if isfinite(point) or isfinite(comma):
            return NUMBER, point, comma, parts["before"] or parts["after"] or (FLAG if parts["flag"] else "")
    if text[0] in "<≤" and "-" not in text[:3]:
        kind, point, comma, unit = _spelled(text.lstrip("<≤= "))
        if kind == NUMBER and not unit:
            return BOUND, point, comma, BELOW
    if pattern("undetected").fullmatch(text):
        return BOUND, nan, nan, BELOW
    return DATE if _DATE(text) else BOUND if _ABOVE(text) else WORD, nan, nan, ""
