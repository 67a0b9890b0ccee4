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
_TRUTH = '"TRUE";"TRUE";"FALSE"'  # without it LibreOffice may show 1 and 0
_EXCELS_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def letters(column: int) -> str:
    """A for 0, AA for 26."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def cell(value: Any, look: Look, looks: Looks) -> str:
    """Without its address, which follows from its place in the row."""
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or value is pd.NA or (isinstance(value, float) and isnan(value)):
        return f'<c s="{looks.number(look)}"/>'
    if isinstance(value, bool):
        return f'<c s="{looks.number(look._replace(number_format=_TRUTH))}" t="b"><v>{value:d}</v></c>'
    if isinstance(value, int | float):
        if isfinite(value):
            return f'<c s="{looks.number(look)}"><v>{value!r}</v></c>'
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
    return f'<c s="{style}" t="inlineStr"><is><t xml:space="preserve">{content}</t></is></c>'


def column(values: Any, marks: Any, look: Look, looks: Looks) -> list[str]:
    marked = look._replace(font=Font.MARKED)
    if values.dtype.kind in "fiu":
        cells = numbers(values[:, None], look, looks)
        for index in np.flatnonzero(marks | ~np.isfinite(values)).tolist():
            cells[index] = cell(values[index], marked if marks[index] else look, looks)
        return cells
    # A category's cells hold one object. Equal values won't do as keys, since True equals 1.
    items = values.tolist()
    keys = list(zip(map(id, items), marks.tolist(), strict=True))
    distinct = dict(zip(keys, items, strict=True))
    made = {key: cell(value, marked if key[1] else look, looks) for key, value in distinct.items()}
    return [made[key] for key in keys]


def numbers(block: Any, look: Look, looks: Looks) -> list[str]:
    """The cells of each row, joined. JSON has the shortest digits that give a number back, and is quicker than repr."""
    before, after = f'<c s="{looks.number(look)}"><v>', "</v></c>"
    between = after + before
    rows = to_json(block.tolist()).decode().split("[")[2:]  # each ends with "]," or "]]"
    return [f"{before}{row[:-2].replace(',', between)}{after}" for row in rows]


def addressed(cells: Sequence[str], column: int, first_row: int) -> list[str]:
    """One column's cells with their addresses, which the standard doesn't ask for but simple viewers may."""
    letter = letters(column)
    return [f'<c r="{letter}{row}"{cell[2:]}' for row, cell in enumerate(cells, first_row)]


def row(number: int, values: Sequence[tuple[Any, Look]], looks: Looks, height: float | None = None) -> str:
    cells = (addressed([cell(*value, looks)], index, number)[0] for index, value in enumerate(values))
    size = f' ht="{height}" customHeight="1"' if height else ""
    return f'<row r="{number}"{size}>{"".join(cells)}</row>'
