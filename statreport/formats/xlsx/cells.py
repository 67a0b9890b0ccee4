"""Cells as XML. A text is always stored as text, so none can become a formula."""

import re
from collections.abc import Sequence
from math import isfinite, isnan
from typing import Any

import numpy as np
import pandas as pd
from pydantic_core import to_json

from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.formats.office import escaped
from statreport.formats.xlsx.looks import Font, Look, Looks

LONGEST_TEXT = 32_767
_EXCELS_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def letters(column: int) -> str:
    """A for 0, AA for 26."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def cell(place: str, value: Any, look: Look, looks: Looks) -> str:
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or value is pd.NA or (isinstance(value, float) and isnan(value)):
        return f'<c r="{place}" s="{looks.number(look)}"/>'
    if isinstance(value, bool):
        return f'<c r="{place}" s="{looks.number(look._replace(number_format=""))}" t="b"><v>{value:d}</v></c>'
    if isinstance(value, int | float):
        if isfinite(value):
            return f'<c r="{place}" s="{looks.number(look)}"><v>{value!r}</v></c>'
        value, look = "∞" if value > 0 else "-∞", look._replace(align="right")
    text = str(value)
    if len(text) > LONGEST_TEXT:
        message = _(
            "A cell in Excel holds at most {limit} characters, and the text '{start}…' is longer. Write JSON instead.",
            limit=LONGEST_TEXT,
            start=text[:30],
        )
        raise StatreportError(message, "output")
    style = looks.number(look._replace(literal=True) if text.startswith(("=", "+", "-", "@")) else look)
    content = escaped(_EXCELS_ESCAPE.sub("_x005F_", text))
    return f'<c r="{place}" s="{style}" t="inlineStr"><is><t xml:space="preserve">{content}</t></is></c>'


def column(letter: str, rows: Sequence[str], values: Any, marks: Any, look: Look, looks: Looks) -> list[str]:
    marked = look._replace(font=Font.MARKED)
    if values.dtype.kind not in "fiu":
        each = zip(rows, values.tolist(), marks.tolist(), strict=True)
        return [cell(letter + row, value, marked if mark else look, looks) for row, value, mark in each]
    # The shortest digits that give each number back, ten times faster than by `repr`.
    digits = to_json(values.tolist()).decode()[1:-1].split(",")
    before, between = f'<c r="{letter}', f'" s="{looks.number(look)}"><v>'
    cells = [f"{before}{row}{between}{text}</v></c>" for row, text in zip(rows, digits, strict=True)]
    for index in np.flatnonzero(marks | ~np.isfinite(values)).tolist():
        cells[index] = cell(letter + rows[index], values[index], marked if marks[index] else look, looks)
    return cells


def row(number: int, values: Sequence[tuple[Any, Look]], looks: Looks, height: float | None = None) -> str:
    cells = "".join(cell(f"{letters(index)}{number}", *value, looks) for index, value in enumerate(values))
    size = f' ht="{height}" customHeight="1"' if height else ""
    return f'<row r="{number}"{size}>{cells}</row>'
