"""The report's typeface and the size of its page. Lengths are in points."""

import json
from functools import cache
from pathlib import Path
from unicodedata import category

from statreport.core.resources import TEMPLATES

FAMILY = "Arimo"
TEXT_WIDTH = 493.0  # A4 less its margins; Letter is wider
PAPERS = {"a4": (595.3, 841.9), "letter": (612.0, 792.0)}
TOP_AND_BOTTOM = 105.0  # the margins of report.css
_UNKNOWN_LETTER = 1.0  # as wide as an ideograph, so that a guess never clips


def font_file(bold: bool = False, italic: bool = False) -> Path:
    return TEMPLATES / "fonts" / f"{FAMILY}-{'Bold' if bold else 'Italic' if italic else 'Regular'}.ttf"


@cache
def _widths(bold: bool) -> dict[str, float]:
    weights: dict[str, dict[str, float]] = json.loads((TEMPLATES / "fonts" / "widths.json").read_bytes())
    return weights["Bold" if bold else "Regular"]


def text_width(text: str, size: float, bold: bool = False) -> float:
    widths = _widths(bold)
    return size * sum([widths.get(letter, _UNKNOWN_LETTER) for letter in text])


def foreign_letters(text: str) -> set[str]:
    """The visible letters that the typeface lacks."""
    return {letter for letter in set(text) - _widths(False).keys() if category(letter)[0] not in "CZM"}


def fitted(text: str, width: float, size: float, bold: bool = False) -> str:
    """The text, with its middle replaced by an ellipsis if it is too wide. Similar names differ at their ends."""
    if text_width(text, size, bold) <= width:
        return text
    kept = min(len(text) - 1, int(width / size * 5))
    while True:
        tail = kept // 3
        short = text[: kept - tail].rstrip() + "…" + text[len(text) - tail :].lstrip()
        if kept <= 1 or text_width(short, size, bold) <= width:
            return short
        kept -= 1
