"""Cells -> columns of numbers or text, with one decimal mark for the whole table."""

from collections import Counter
from dataclasses import replace

import numpy as np

from statreport.core.arrays import Booleans, Floats
from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.core.language import Message, _
from statreport.reading.cells import Cells, Objects
from statreport.reading.spelling import DATE, FLAG, MARK, NUMBER, WORD, shown
from statreport.reading.table import Heading, Kind, RawTable

_DECIMAL_MARKS = {",": ",", "comma": ",", ".": ".", "point": ".", "dot": ".", "period": "."}


class Converter:
    """Converts the pieces of one table in turn. The first piece settles which columns hold numbers."""

    def __init__(self, heading: Heading, options: DataOptions, separator: str | None = None) -> None:
        self.heading = heading
        self.decimal = _decimal_option(options.decimal)  # None until some number has a decimal mark
        self.spelled: list[int] = []  # the columns whose text is kept
        self.marks: set[str] = set()  # what stood for a missing number
        self._separator = separator
        self._guess: list[Message] = []
        self._signs: dict[int, str] = {}
        self._flagged: dict[int, str] = {}

    def convert(self, cells: Cells) -> RawTable:
        if not self.heading.kinds:
            self._settle_kinds(cells)
        numeric = np.array([kind == "number" for kind in self.heading.kinds], dtype=bool)
        is_number = (cells.kinds == NUMBER) & numeric
        self.decimal = self.decimal or self._settle_decimal(cells, is_number)
        spellings = cells.spellings
        numbers = (spellings.comma if self.decimal == "," else spellings.point)[cells.codes]
        numbers[~is_number] = np.nan
        self._take_signs(cells, is_number, numbers)
        self.marks.update(map(str, spellings.cells[np.unique(cells.codes[(cells.kinds == MARK) & numeric])]))
        strays: dict[int, dict[int, str]] = {}
        for row, column in np.argwhere((cells.kinds >= NUMBER) & numeric & np.isnan(numbers)).tolist():
            strays.setdefault(column, {})[row] = shown(spellings.cells[cells.codes[row, column]])
        texts = {column: _texts(cells, column) for column in self.spelled}
        self.heading = replace(self.heading, units={**self._signs, **self.heading.units})
        return RawTable(self.heading, numbers, texts, strays, cells.rows, notes=self.notes())

    def notes(self) -> tuple[Message, ...]:
        notes = list(self._guess)
        if self._flagged:
            notes.append(
                _(
                    "Flags beside numbers, as in '{text}', were ignored in these columns: {names}.",
                    text=next(iter(self._flagged.values())),
                    names=[self.heading.names[column] for column in sorted(self._flagged)],
                )
            )
        if self._signs:
            notes.append(
                _(
                    "Numbers were read as they stand, without the signs {signs}, in these columns: {names}.",
                    signs=sorted(set(self._signs.values())),
                    names=[self.heading.names[column] for column in sorted(self._signs)],
                )
            )
        return tuple(notes)

    def _settle_kinds(self, cells: Cells) -> None:
        numbers, dates, words = ((cells.kinds == kind).sum(axis=0) for kind in (NUMBER, DATE, WORD))
        # Excel turns 3.5 into the third of May, so even many dates among numbers are strays and not a date column.
        fractions = (cells.values % 1 > 0).sum(axis=0)
        # Measurements of which most are "not detected" are still measurements.
        is_numeric = ((numbers >= words) | ((fractions > 1) & (4 * fractions >= words))) & (4 * numbers >= dates)
        kinds: list[Kind] = np.where(is_numeric, "number", np.where(dates > 2 * words, "date", "text")).tolist()
        self.heading = replace(self.heading, kinds=kinds)
        whole = np.flatnonzero(is_numeric & (fractions == 0))
        codes = np.unique(cells.codes[:, whole])
        zeros = [code for code in codes.tolist() if _has_leading_zero(cells.spellings.cells[code])]
        padded = whole[np.isin(cells.codes[:, whole], zeros).any(axis=0)]
        self.spelled = sorted([*np.flatnonzero(~is_numeric).tolist(), *padded.tolist()])

    def _settle_decimal(self, cells: Cells, is_number: Booleans) -> str | None:
        point, comma = cells.spellings.point[cells.codes], cells.spellings.comma[cells.codes]
        only_point, only_comma = (is_number & np.isnan(comma)).sum(), (is_number & np.isnan(point)).sum()
        if only_point or only_comma:
            return "." if only_point >= only_comma else ","
        either = is_number & (point != comma)
        if not either.any():
            return None
        row, column = np.argwhere(either)[0]
        text = shown(cells.spellings.cells[cells.codes[row, column]])
        # With three decimals throughout, a whole number would have them too; between thousands, 950 has no comma.
        bare = (either.any(axis=0) & (is_number & ~either & (point != 0)).any(axis=0)).any()
        is_comma = "," in text and (self._separator == ";" or not (bare or self._separator == ","))
        self._guess = [
            _(
                "Numbers such as '{text}' can be read in two ways. That one was read as {taken:.15g}. "
                "If it means {other:.15g}, give {--decimal} {mark}.",
                text=text,
                taken=(comma if is_comma else point)[row, column],
                other=(point if is_comma else comma)[row, column],
                mark="point" if is_comma else "comma",
            )
        ]
        return "," if is_comma else "."

    def _take_signs(self, cells: Cells, is_number: Booleans, numbers: Floats) -> None:
        """Record flags and units. A number in another unit than the rest of its column becomes a stray."""
        dressed = (cells.spellings.signs != "")[cells.codes] & is_number
        for column in np.flatnonzero(dressed.any(axis=0)).tolist():
            signs = cells.spellings.signs[cells.codes[:, column]]
            if (flagged := signs == FLAG).any():
                self._flagged.setdefault(column, cells.texts(flagged, column)[0])
            has_unit = dressed[:, column] & ~flagged
            if has_unit.any():
                unit = self._signs.setdefault(column, Counter(signs[has_unit]).most_common(1)[0][0])
                bare = np.abs(numbers[is_number[:, column] & ~has_unit, column])
                beside_fractions = unit == "%" and np.nansum(bare) > 0 and not (bare > 1).any()
                numbers[has_unit & (beside_fractions | (signs != unit)), column] = np.nan


def _has_leading_zero(cell: object) -> bool:
    return isinstance(cell, str) and len(cell) > 1 and cell[0] == "0" and cell.isdigit()


def _texts(cells: Cells, column: int) -> Objects:
    distinct, codes = np.unique(cells.codes[:, column], return_inverse=True)
    return np.array([shown(cell) for cell in cells.spellings.cells[distinct]], dtype=object)[codes]


def _decimal_option(given: str | None) -> str | None:
    if given is not None and given.lower() not in _DECIMAL_MARKS:
        raise StatreportError(_("'{text}' is not a decimal mark. Give comma or point.", text=given), "decimal")
    return given and _DECIMAL_MARKS[given.lower()]
