"""Cells -> a header and a body, without the titles, remarks and spacing around them."""

import re
from dataclasses import replace

import numpy as np

from statreport.core.arrays import Booleans, Integers
from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, _, advice
from statreport.reading.cells import ANYTHING, Area, Cells, Later
from statreport.reading.header import Header, find_header
from statreport.reading.regions import heading_rows, main_region, number_cells, skipped_note
from statreport.reading.spaced import rejoined
from statreport.reading.spelling import DATE, EMPTY, NUMBER, WORD, brief
from statreport.reading.table import Heading, heading_of
from statreport.reading.words import folded, is_called, pattern


@frozen
class Layout:
    heading: Heading
    columns: Integers  # of the table, in the file
    numeric: Booleans  # which of them hold numbers
    body: Cells
    fields: int | None  # how many a row of a text file may have
    last_row: int  # of the region, remarks included
    notes: tuple[Message, ...]
    area: Area  # narrower than the file's, where another table stands beside it


def find_layout(cells: Cells, options: DataOptions, separator: str | None = None, later: Later | None = None) -> Layout:
    """`cells` must not be blank. If more comes `later`, it is only the start of a file."""
    notes: list[Message] = []
    ends, width = later is None, len(cells.columns)
    if options.range is None:
        cells, notes = main_region(rejoined(cells) if separator == " " else cells, ends=ends)
    cells = cells.without_blank_rows()
    if options.range is None and options.input == "data":
        _refuse_triangle(cells)
    numeric = _numeric_columns(cells)
    header = find_header(cells, numeric, options.header)
    body = cells.take(slice(header.body, None))
    # "Of which:" often stands under a first row of totals.
    wordy = np.flatnonzero(~(body.kinds[:3] == NUMBER).any(axis=1)).tolist()
    captions = [row for row in wordy if pattern("caption").fullmatch(body.line(row))]
    notes += skipped_note(cells.take([*range(header.start), *(header.body + row for row in captions)]))
    body = body.take(np.delete(np.arange(len(body.rows)), captions)) if captions else body
    if ends:
        body, remarks = without_remarks(body, numeric)
        notes += remarks
    used = (body.kinds != EMPTY).any(axis=0)
    fields = None
    if cells.lengths is not None and separator is not None and len(body.rows):
        fields = _fields(cells, header, body, separator)
        check_fields(body, fields, separator)
    names = header.names or [""] * len(used)
    used |= np.array([bool(name) for name in names])
    if later and not used.all():
        unused = np.flatnonzero(~used)
        # A few numbers in the last column are fields too many, for `check_fields` to refuse.
        least = np.where((unused < len(used) - 1) | (header.names is None), 1, 20)
        for more in later(body.columns[unused], ANYTHING):
            used[unused] |= (more.kinds >= DATE).any(axis=0) | ((more.kinds == NUMBER).sum(axis=0) >= least)
    kept = np.flatnonzero(used)
    heading, repeats = heading_of([names[column] for column in kept])
    if header.names is None:
        heading = replace(heading, unnamed=frozenset())
        said = _(
            "The table has no header, so its columns are called V1, V2 and so on. "
            "If its first row holds names, give {--header yes}."
        )
        notes.append(said)
    if header.units:
        units = {at: header.units[column] for at, column in enumerate(kept) if numeric[column]}
        heading = replace(heading, units={at: unit for at, unit in units.items() if unit.strip("-–")})
    if header.labels:
        heading = replace(heading, labels={at: header.labels[column] for at, column in enumerate(kept)})
    notes += [*header.notes, *repeats]
    body = body.take(columns=kept)
    is_beside = len(cells.columns) < width and separator != " "
    area = Area(left=int(cells.columns[0]), right=int(cells.columns[-1])) if is_beside else Area.parse(options.range)
    return Layout(heading, body.columns, numeric[kept], body, fields, int(cells.rows[-1]), tuple(notes), area)


def _refuse_triangle(cells: Cells) -> None:
    """Each row has one number more than the last, or one fewer. The first may be a header of numbers."""
    counts = (cells.kinds == NUMBER).sum(axis=1)
    steps = np.diff(counts[counts > 0])
    if len(steps) > 2 and set(steps[int(len(steps) > 3) :]) in ({1}, {-1}) and counts[counts > 0].min() <= 2:
        message = _(
            "The numbers form a triangle, as distances or correlations do. Give {--input distances} or "
            "{--input correlations}. To read the rows as cases all the same, give their cells in {--range}."
        )
        raise StatreportError(message, "input")


def _numeric_columns(cells: Cells) -> Booleans:
    numbers = number_cells(cells)
    data = numbers.any(axis=1) & ~heading_rows(cells)
    counts = numbers[data].sum(axis=0)
    found: Booleans = (counts > 0) & (counts >= (cells.kinds[data] >= DATE).sum(axis=0))
    return found


def without_remarks(body: Cells, numeric: Booleans) -> tuple[Cells, list[Message]]:
    """Take the footnotes off the end of a table."""
    if not len(body.rows):
        return body, []
    filled = body.kinds != EMPTY
    usual = np.median(filled[: max(len(filled) // 2, 1)].sum(axis=1))
    blanks = np.flatnonzero(np.diff(body.rows) > 1)
    # Where most rows stand apart, a blank row says nothing.
    apart = blanks[0] + 1 if 0 < 2 * len(blanks) < len(filled) + 2 else len(filled)
    end = len(filled)
    while end > 1:
        row = end - 1
        count, first = filled[row].sum(), int(filled[row].argmax())
        has_numbers = (body.kinds[row, numeric] == NUMBER).any()
        is_sparse = 2 * count <= usual
        is_short = body.lengths is not None and body.lengths[row] < body.lengths[0]
        is_lone = count == 1 < usual and not filled[row, :first].any() and body.kinds[row, first] >= DATE
        # "Site 12" under "Site 11" is a case with no values.
        is_lone &= len({re.sub(r"\d+", "0", name) for name in body.texts(slice(row - 1, row + 1), first)}) > 1
        line = folded(body.line(row))
        is_case = has_numbers and count >= usual and (usual > 2 or ":" not in line)  # "Source: GUS, 2020" is none
        is_marked = bool(pattern("remark").match(line)) and not is_case and body.kinds[row, first] == WORD
        is_wordy = numeric.any() and not has_numbers and (body.kinds[row, numeric] >= DATE).any()
        is_apart = row >= apart and (is_wordy or is_short or (is_sparse and not has_numbers))
        starts_with_text = body.kinds[row, first] != NUMBER
        marks = body.texts(row, numeric & filled[row])
        is_lettered = is_wordy and len(marks) > 1 and all(is_called(mark, "variable_mark") for mark in marks)
        if not (starts_with_text and (is_apart or is_lone or is_lettered or is_marked)):
            break
        end = row
    return body.take(slice(end)), skipped_note(body.take(slice(end, None)))


def _fields(cells: Cells, header: Header, body: Cells, separator: str) -> int:
    """How many fields a row has. R's header, one field short, is moved over the columns that it names."""
    assert cells.lengths is not None and body.lengths is not None
    usual = int(np.bincount(body.lengths).argmax())
    if header.names is None:
        return usual
    fields = int(cells.lengths[header.start : header.row + 1].max())
    filled = body.kinds != EMPTY
    if usual == fields + 1 and not cells.columns[0] and usual <= filled.shape[1] and filled[:, fields].any():
        names = body.take(columns=slice(1))
        are_distinct = len(np.unique(names.codes)) == len(names.codes) and not (names.values % 1 > 0).any()
        # One column of decimal commas looks the same as numbered rows.
        if are_distinct and (separator != "," or fields > 1 or not (names.kinds == NUMBER).any()):
            header.names = ["", *header.names[:-1]]
            said = _("The header is one field short, so the first column was taken as the rows' names.")
            header.notes.append(advice(said))
            return usual
    last = max(at for at, name in enumerate(header.names) if name) + 1 if any(header.names) else fields
    # Where every line ends with a separator, a field too many hides in the nameless last column.
    if last == fields - 1 < filled.shape[1] and 0 < 2 * (body.kinds[:, last] == NUMBER).sum() < len(filled):
        return last
    return fields


def check_fields(body: Cells, fields: int, separator: str) -> None:
    """Refuse a row whose values may have slipped into other columns."""
    assert body.lengths is not None
    wrong = (body.kinds[:, body.columns >= fields] != EMPTY).any(axis=1)
    if separator == " ":  # here a gap leaves no trace of its place
        wrong |= body.lengths < fields
    if wrong.any():
        row = int(wrong.argmax())
        message = _(
            "Row {row} ('{text}') doesn't have as many fields as the table has columns: {found} against {wanted}. "
            "Put quotes around values that contain the separator, or give the right one with {--separator}.",
            row=int(body.rows[row]),
            text=brief(body.line(row)),
            found=int(body.lengths[row]),
            wanted=fields,
        )
        raise StatreportError(message, "separator")
