"""Cells -> columns of numbers or text, with one decimal mark for the whole table."""

from collections import Counter
from dataclasses import replace

import numpy as np

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.core.language import Message, _, joined
from statreport.reading.cells import ANYTHING, Cells, Later, as_texts
from statreport.reading.spelling import BELOW, DATE, FLAG, MARK, NUMBER, WORD, shown
from statreport.reading.table import Heading, Kind, RawTable, counted

_DECIMAL_MARKS = {",": ",", "comma": ",", ".": ".", "point": ".", "dot": ".", "period": "."}
_TELLS_THE_MARK = r"[.,](?:\d\d?|\d{4,})\b|\d[., ']\d{3}[.,]\d|(?:\b0|\d{4})[.,]\d"  # unlike 1.250
_SHARES_OF_LIMIT = {"half": 0.5, "limit": 1.0, "zero": 0.0, "gap": np.nan}


class Converter:
    """Converts the pieces of one table in turn. The first piece settles which columns hold numbers."""

    def __init__(
        self, heading: Heading, options: DataOptions, separator: str | None = None, later: Later | None = None
    ) -> None:
        self.heading = heading
        self.decimal = _decimal_option(options.decimal)  # None until some number has a decimal mark
        self.spelled: list[int] = []  # the columns whose text is kept
        self.marks: set[str] = set()  # what stood for a missing number
        self._separator, self._later = separator, later
        self._guess: list[Message] = []
        self.signs: dict[int, str] = {}  # by column, the unit beside its numbers
        self._flagged: dict[int, str] = {}
        self._share_of_limit = _SHARES_OF_LIMIT[options.below_limit]
        self._below: Counter[int] = Counter()  # by column, the values under a stated limit
        self._undetected: Counter[int] = Counter()  # and those that became gaps

    def convert(self, cells: Cells) -> RawTable:
        if not self.heading.kinds:
            self._settle_kinds(cells)
        numeric = np.array([kind == "number" for kind in self.heading.kinds], dtype=bool)
        is_below = (cells.spellings.signs == BELOW)[cells.codes] & numeric
        is_number = ((cells.kinds == NUMBER) | (is_below & ~np.isnan(cells.values))) & numeric
        self.decimal = self.decimal or self._settle_decimal(cells, is_number)
        spellings = cells.spellings
        numbers = (spellings.comma if self.decimal == "," else spellings.point)[cells.codes]
        numbers[~is_number] = np.nan
        self._take_signs(cells, is_number & ~is_below, numbers)
        is_stray = (cells.kinds >= NUMBER) & numeric & np.isnan(numbers) & (is_number | ~is_below)
        self._take_limits(is_below & ~is_stray, numbers)
        self.marks.update(map(str, spellings.cells[np.unique(cells.codes[(cells.kinds == MARK) & numeric])]))
        strays: dict[int, dict[int, str]] = {}
        for row, column in np.argwhere(is_stray).tolist():
            strays.setdefault(column, {})[row] = shown(spellings.cells[cells.codes[row, column]])
        texts = {column: as_texts(spellings.cells[cells.codes[:, column]]) for column in self.spelled}
        self.heading = replace(self.heading, units={**self.signs, **self.heading.units})
        return RawTable(self.heading, numbers, texts, strays, cells.rows, notes=self.notes())

    def notes(self) -> tuple[Message, ...]:
        notes, names = list(self._guess), self.heading.names
        flagged, signed = ([names[at] for at in sorted(columns)] for columns in (self._flagged, self.signs))
        if flagged:
            said = _("Flags beside the values of {names}, as in '{text}', were ignored.", names=flagged)
            notes.append(said.filled(text=next(iter(self._flagged.values()))))
        if signs := sorted(set(self.signs.values())):
            notes.append(_("The values of {names} were read without their units ({signs}).", signs=signs, names=signed))
        below, undetected = (counted((names[at], n[at]) for at in sorted(n)) for n in (self._below, self._undetected))
        if self._below:
            said = _(
                "Values below the detection limit were replaced by {percent:g}% of that limit: {columns}.",
                percent=100 * self._share_of_limit,
                columns=below,
            )
            notes.append(joined([said, _("Another rule can be chosen with {--below-limit}.")]))
        if self._undetected and not np.isnan(self._share_of_limit):
            notes.append(_("Values below an unstated limit were taken as missing: {columns}.", columns=undetected))
        elif self._undetected:
            notes.append(_("Values below the detection limit were taken as missing: {columns}.", columns=undetected))
        return tuple(notes)

    def _take_limits(self, is_below: Booleans, numbers: Floats) -> None:
        """Record each column's highest detection limit, and put a share of the limit in place of "<0.5"."""
        limits = dict(self.heading.limits)
        for column in np.flatnonzero(is_below.any(axis=0)).tolist():
            given = numbers[is_below[:, column], column]
            if (highest := np.fmax.reduce(given)) > limits.get(column, 0):
                limits[column] = float(highest)
            numbers[is_below[:, column], column] = values = given * self._share_of_limit
            self._undetected += {column: int(np.isnan(values).sum())}
            self._below += {column: int((~np.isnan(values)).sum())}
        self.heading = replace(self.heading, limits=limits)

    def _settle_kinds(self, cells: Cells) -> None:
        census = _census(cells)
        if self._later and len(blank := np.flatnonzero(~census.any(axis=0))):
            census[:, blank] = sum(map(_census, self._later(cells.columns[blank], ANYTHING)))
        numbers, dates, words, fractions = census
        # Excel turns 3.5 into the third of May, so even many dates among numbers are strays and not a date column.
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
        either = is_number & (point != comma)
        if (mark := _only_mark(cells, is_number)) or not either.any():
            return mark
        numeric = cells.columns[np.array(self.heading.kinds) == "number"]
        for more in self._later(numeric, _TELLS_THE_MARK) if self._later else ():
            if mark := _only_mark(more, more.kinds == NUMBER):
                return mark
        row, column = np.argwhere(either)[0]
        text = shown(cells.spellings.cells[cells.codes[row, column]])
        # With three decimals throughout, a whole number would have them too; between thousands, 950 has no comma.
        bare = (either.any(axis=0) & (is_number & ~either & (point != 0)).any(axis=0)).any()
        is_comma = "," in text and (self._separator == ";" or not (bare or self._separator == ","))
        taken, other, mark = (comma, point, "point") if is_comma else (point, comma, "comma")
        said = _(
            "Numbers such as '{text}' can be read in two ways. That one was read as {taken:.15g}. "
            "If it means {other:.15g}, give {--decimal} {mark}."
        )
        self._guess = [said.filled(text=text, taken=taken[row, column], other=other[row, column], mark=mark)]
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
                unit = self.signs.setdefault(column, Counter(signs[has_unit]).most_common(1)[0][0])
                bare = np.abs(numbers[is_number[:, column] & ~has_unit, column])
                beside_fractions = unit == "%" and np.nansum(bare) > 0 and not (bare > 1).any()
                numbers[has_unit & (beside_fractions | (signs != unit)), column] = np.nan


def _census(cells: Cells) -> Integers:
    """For each column, how many numbers, dates, words and fractions it has."""
    return np.sum([*(cells.kinds == kind for kind in (NUMBER, DATE, WORD)), cells.values % 1 > 0], axis=1)  # type: ignore[no-any-return]


def _only_mark(cells: Cells, is_number: Booleans) -> str | None:
    """The decimal mark, if some numbers fit only one."""
    codes = cells.codes[is_number]
    only_point, only_comma = (np.isnan(other[codes]).sum() for other in (cells.spellings.comma, cells.spellings.point))
    return None if not only_point + only_comma else "." if only_point >= only_comma else ","


def _has_leading_zero(cell: object) -> bool:
    return isinstance(cell, str) and len(cell) > 1 and cell[0] == "0" and cell.isdigit()


def _decimal_option(given: str | None) -> str | None:
    if given is not None and given.lower() not in _DECIMAL_MARKS:
        raise StatreportError(_("'{text}' is not a decimal mark. Give comma or point.", text=given), "decimal")
    return given and _DECIMAL_MARKS[given.lower()]
