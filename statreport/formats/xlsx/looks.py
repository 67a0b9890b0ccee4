"""How cells look. A workbook lists each look once, and its cells give the number."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from statreport.core.table import Format, suitable_decimals
from statreport.formats.office import rendered

_FIRST_OWN_FORMAT = 164


class Font(IntEnum):
    PLAIN, MARKED, TITLE, SMALL, LINK = range(5)


class Fill(IntEnum):
    NONE, HEADER, TOTAL = 0, 2, 3


class Look(NamedTuple):
    font: Font = Font.PLAIN
    fill: Fill = Fill.NONE
    align: str = "general"
    wrapped: bool = False
    number_format: str = ""
    literal: bool = False  # stays text even after it is edited


PLAIN, TITLE, SMALL, LINK = Look(), Look(Font.TITLE), Look(Font.SMALL), Look(Font.LINK)
HEADER = Look(fill=Fill.HEADER, align="center", wrapped=True)
ROW_NAME = Look(fill=Fill.HEADER, align="left")


@dataclass
class Looks:
    _numbers: dict[Look, int] = field(default_factory=lambda: {PLAIN: 0})

    def number(self, look: Look) -> int:
        return self._numbers.setdefault(look, len(self._numbers))

    def xml(self) -> str:
        codes = dict.fromkeys(look.number_format for look in self._numbers if look.number_format)
        formats = {code: number for number, code in enumerate(codes, _FIRST_OWN_FORMAT)}
        return rendered("xl/styles.xml", looks=list(self._numbers), number_formats=formats)


def number_format(values: Any, form: Format) -> str:
    """Shows the digits that the report prints. The cell holds them all."""
    if form == "p":
        return "[<0.0001]0.00E+00;0.0000"
    if form is None and values.dtype.kind != "f":
        return ""
    decimals = form if isinstance(form, int) else suitable_decimals(values)
    return "0.0000E+00" if decimals is None else f"0.{'0' * decimals}".rstrip(".")
