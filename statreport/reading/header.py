"""Which rows above a table's numbers name its columns, and which gives their units."""

import re
from dataclasses import dataclass, field

import numpy as np

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.language import Message, _, advice
from statreport.reading.cells import Cells
from statreport.reading.regions import YEARS_APART, are_years, heading_rows, number_cells, skipped_note, word_cells
from statreport.reading.spelling import DATE, EMPTY, NUMBER, WORD
from statreport.reading.words import folded, is_called, pattern, plain_words

_ALMOST_NUMBER = re.compile(r"[<>≤≥~≈]? ?-?\d+[.,]?\w{0,3}[.,]?\d*|-?inf\w*|\d ?[-–=] ?\D+", re.IGNORECASE)


@dataclass
class Header:
    start: int  # the rows before it are titles
    body: int  # the first row after it
    names: list[str] | None = None
    row: int = 0  # the one that gave the names
    units: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # longer descriptions of the columns
    notes: list[Message] = field(default_factory=list)


def find_header(cells: Cells, numeric: Booleans, wanted: str) -> Header:
    """`cells` has no blank rows; `numeric` marks its columns of numbers; `wanted` is `--header`."""
    if wanted != "no" and (header := _of_qualtrics(cells)):
        return header
    filled = (cells.kinds != EMPTY).sum(axis=1)
    data = np.flatnonzero((number_cells(cells) & numeric).any(axis=1) & ~heading_rows(cells))
    if not len(data):  # a table of words: its first full row is the header
        first = int(np.argmax(filled >= max(np.median(filled) - 1, min(np.median(filled), 2))))
        return Header(first, first) if wanted == "no" else Header(first, first + 1, cells.texts(first), first)
    first = int(data[0])
    header = _worded(cells, numeric, first)
    if header.names is None:
        first = int(data[np.argmax(2 * filled[data] >= np.median(filled[data]))])
        header = Header(first, first)
    if wanted == "no":
        return Header(header.start, header.start)
    later = data[data > first]
    if header.names is not None and header.body == first and len(later) and _numbers_columns(cells, numeric, first):
        header.notes += skipped_note(cells.take([first]))
        header.body += 1
        return header
    forced = wanted == "yes" and header.names is None
    if forced or (len(later) and _numbers_are_names(cells, numeric, first, later[:200], header.names)):
        if not forced and len(later) > 2 and _is_second_axis(cells, numeric, first, later[:200]):
            first, later = int(later[0]), later[1:]
        header = _worded(cells, numeric, int(later[0]) if len(later) else first + 1, lowest=first)
        if not forced:
            said = _(
                "The numbers in row {row} were taken as the names of the columns. "
                "If they are data, give {--header no}.",
                row=int(cells.rows[first]),
            )
            header.notes.append(advice(said))
    return header


def _of_qualtrics(cells: Cells) -> Header | None:
    """Under the names stand the questions, and in a text file a third row for the program's own use."""
    if len(cells.rows) < 3:
        return None
    has_third = cells.texts(2, slice(1))[0].startswith('{"ImportId"')
    bookkeeping = sum(is_called(name, "bookkeeping") for name in cells.texts(0, slice(20)))
    if not (has_third or (bookkeeping > 2 and (cells.kinds[1] == WORD).all())):
        return None
    note = advice(_("The table is an export from Qualtrics. Its second row gives the wording of the questions."))
    return Header(0, 2 + has_third, cells.texts(0), labels=cells.texts(1), notes=[note])


def _worded(cells: Cells, numeric: Booleans, first: int, lowest: int | None = None) -> Header:
    """The header above the row `first`. If `lowest` is given, that row is known to be part of it."""
    over = cells.kinds[:first, numeric]
    rows = np.flatnonzero((word_cells(cells)[:first, numeric] | (over == NUMBER)).any(axis=1)).tolist()
    if lowest is not None and lowest not in rows:
        rows.append(lowest)
    if not rows:
        return Header(first, first)
    row, units = rows.pop(), []
    body = row + 1
    above = rows[-1] if rows else row - 1
    if row != lowest and above >= 0 and 2 * (over[above] != EMPTY).sum() > numeric.sum():
        if _are_units(cells, numeric, row, above):
            units, row = cells.texts(row), above
        elif _is_case(cells, numeric, row, above):
            body, row = row, above
    start, names = _with_upper_rows(cells, numeric, row)
    if lowest is None and 2 * sum(bool(names[column]) for column in np.flatnonzero(numeric)) < numeric.sum():
        return Header(first, first)
    bare_units = [unit[1:-1].strip() if unit[:1] + unit[-1:] in ("[]", "()") else unit for unit in units]
    said = _("Row {row} was taken as the units of the columns.", row=int(cells.rows[body - 1]))
    return Header(start, body, names, row, bare_units, notes=[advice(said)] if units else [])


def _are_units(cells: Cells, numeric: Booleans, row: int, above: int) -> bool:
    texts = [text for text in cells.texts(row, numeric) if text]
    upper = cells.texts(above, numeric)
    if 2 * sum(bool(pattern("unit").fullmatch(text)) for text in texts) > len(texts):
        return True
    if not _tell_apart(upper) or (cells.lengths is not None and cells.lengths[row] != cells.lengths[above]):
        return False
    if pattern("units_label").fullmatch(folded(cells.texts(row)[0])):
        return True
    # Unknown words under a complete header: units repeat, or leave the column of names empty.
    under_names = (cells.kinds[above] != EMPTY) & ~numeric
    leaves_names = under_names.any() and (cells.kinds[row, under_names] == EMPTY).all()
    return bool(leaves_names) or not _tell_apart(cells.texts(row, numeric))


def _is_case(cells: Cells, numeric: Booleans, row: int, above: int) -> bool:
    """A first case whose numbers are mistyped must not pass for a header."""
    if cells.rows[row] - cells.rows[above] > 1 or not _tell_apart(cells.texts(above, numeric)):
        return False
    words = cells.texts(row, numeric & (cells.kinds[row] >= DATE))
    same_cells = ((cells.kinds[row] == EMPTY) == (cells.kinds[above] == EMPTY)).all()
    has_numbers = bool((cells.kinds[row, numeric] == NUMBER).any())
    lone_word = len(words) == 1 and (cells.kinds[row] != EMPTY).sum() > 1
    return bool(same_cells and (has_numbers or lone_word or all(map(_ALMOST_NUMBER.fullmatch, words))))


def _tell_apart(names: list[str]) -> bool:
    return all(names) and len(set(names)) == len(names)


def _with_upper_rows(cells: Cells, numeric: Booleans, row: int) -> tuple[int, list[str]]:
    """Rows above belong to the header as long as they add names. A merged cell fills only its first column."""
    names = cells.texts(row)
    columns = np.flatnonzero(numeric).tolist()
    start = row
    for upper_row in range(row - 1, max(row - 4, -1), -1):
        if cells.rows[upper_row + 1] - cells.rows[upper_row] > 1 or (cells.kinds[upper_row, 1:] == EMPTY).all():
            break
        upper = cells.texts(upper_row)
        spread = [upper[at] for at in np.maximum.accumulate([at if text else 0 for at, text in enumerate(upper)])]
        longer = [
            f"{spread[at]} {name}".strip() if name and numeric[at] else name or upper[at]
            for at, name in enumerate(names)
        ]
        if len({longer[at] for at in columns} - {""}) > len({names[at] for at in columns} - {""}):
            start, names = upper_row, longer
        elif any(text and not (names[at] or numeric[at]) for at, text in enumerate(upper)) and upper[columns[0]]:
            start, names = upper_row, [name or upper[at] for at, name in enumerate(names)]
    return start, names


def _numbers_columns(cells: Cells, numeric: Booleans, row: int) -> bool:
    """Yearbooks put "a 1 2 3" or "1 2 3 4" under the header. Where the cases too have such names, it is one of them."""
    values, names = cells.values[row, numeric], cells.texts(slice(row, row + 2), 0)
    counts = len(values) > 2 and values[0] in (1, 2) and bool((np.diff(values) == 1).all())
    return counts and not numeric[0] and names[0] in ("", "a", "0", "1") and len(names[-1]) > 2


def _numbers_are_names(cells: Cells, numeric: Booleans, row: int, later: Integers, names: list[str] | None) -> bool:
    """Years, wavelengths and other numbers that head the columns."""
    columns = numeric & (cells.kinds[row] == NUMBER)
    values, below = cells.values[row, columns], cells.values[later][:, columns]
    labels = (cells.kinds[later] == WORD).all(axis=0)
    blank_corner = bool(labels.any() and (cells.kinds[row, labels] == EMPTY).all())
    even = _evenly_spaced(values) and not _evenly_spaced(below[0])
    close = bool((np.abs(np.diff(values)) <= YEARS_APART).all())
    years = bool(are_years(values).all() and (even or are_years(below).mean() < (0.6 if close else 0.2)))
    if names is not None:
        complete = _tell_apart([names[column] for column in np.flatnonzero(numeric)])
        in_years = blank_corner or (even and abs(values[1] - values[0]) <= YEARS_APART) or not complete
        return (years and in_years) or _is_second_axis(cells, numeric, row - 1, np.append(row, later))
    whole = not (values % 1).any()
    rising = whole and len(values) > 1 and bool((np.diff(values) > 0).all())
    among_fractions = rising and (below % 1 > 0).mean() > 0.5 and (len(values) > 2 or values[0] in (0, 1))
    corner = cells.kinds[row, 0]
    after_word = numeric[0] and corner == WORD and (rising or (whole and len(values) == 1) or _in_order(values, 3))
    after_gap = even and corner == EMPTY and (cells.kinds[later, 0] == NUMBER).all()
    in_steps = even and (len(values) > 3 or labels.any() or values[0] == 0)
    called_axis = _in_order(values, 3) and is_called(cells.line(row), "axis")
    as_spectra = called_axis or _is_axis(values, below)
    return bool(years or blank_corner or among_fractions or after_word or after_gap or in_steps or as_spectra)


def _in_order(values: Floats, least: int) -> Booleans:
    """Whether each row rises or falls all the way."""
    steps = np.diff(values)
    found: Booleans = ((steps > 0).all(axis=-1) | (steps < 0).all(axis=-1)) & (values.shape[-1] >= least)
    return found


def _is_axis(values: Floats, below: Floats) -> bool:
    """Wavelengths, however they are spaced: in order, and of another size or another shape than the rows below."""
    if not _in_order(values, 4) or values.min() <= 0:
        return False
    usual = np.median(np.abs(np.nan_to_num(below)), axis=0)
    is_alone = len(below) > 3 and _in_order(below, 4).mean() < 0.2
    is_apart = (values > 3 * np.sort(np.abs(np.nan_to_num(below)), axis=0)[-min(2, len(below))]).all()
    over_fractions = is_apart and (values > 50 * usual).all() and usual.max() < 20
    return bool(over_fractions or (is_alone and len(values) >= (6 if is_apart else 30)))


def _is_second_axis(cells: Cells, numeric: Booleans, above: int, rows: Integers) -> bool:
    """Whether the first of `rows` gives wavelengths under another row of the header, and is no case and no total."""
    columns = numeric & (cells.kinds[rows[0]] == NUMBER)
    values, below = cells.values[rows[0], columns], cells.values[rows[1:]][:, columns]
    name = plain_words(" ".join(cells.texts(rows[0], ~columns)))
    if is_called(name, "axis"):
        return bool(_in_order(values, 3))
    is_named = (cells.kinds[rows[0], ~numeric] == WORD).any() and not columns.all() and name not in ("id", "sample")
    # Under a header, a nameless first case may be an outlier, so its order must be past all chance.
    if is_named or len(values) < (10 if columns.all() else 4) or are_years(cells.values[above, columns]).all():
        return False
    return _is_axis(values, below) and not np.allclose(values, np.nansum(below, axis=0), rtol=0.05)


def _evenly_spaced(values: Floats) -> bool:
    steps = np.diff(np.clip(values, -1e300, 1e300))
    slack = 0.05 if len(steps) > 2 else 1e-9  # wavelengths are rounded, but three numbers come that near by chance
    return len(steps) > 1 and bool(steps[0] != 0 and np.allclose(steps, steps[0], rtol=slack, atol=0))
