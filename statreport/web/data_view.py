"""The table as it was read, reshaped and added to: a page of its rows, each column's role, and what was done to it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import isnan
from pathlib import Path

import numpy as np

from statreport.core.data_options import DataOptions, ReadingOptions, RoleOptions
from statreport.core.dataset import Dataset, Role
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import _, format_number, joined
from statreport.formats.environment import built_in_pages
from statreport.reading import limits
from statreport.reading.table import INDEX, RawTable
from statreport.web.doubts import doubts_in
from statreport.web.job import Event
from statreport.web.raw_table import Reading, Steps, case_names, guessed_roles, read, sound_steps
from statreport.web.wording import for_page, sentences

OFFERED_CASES = 10_000
_SHOWN_ROWS, _SHOWN_COLUMNS, _SHOWN_CELLS = 200, 100, 5000
_ROWS_IN_SIGHT, _ROWS_ABOVE_FAULT = 12, 3
_FAULTY_COLUMNS = 10  # shown beyond the first columns
_MOST_CODES = 20  # of a column of numbers that is offered as categories


@frozen
class ShownColumn:
    name: str
    cells: Sequence[str]
    role: Role | None = None  # None where there is nothing to choose
    is_text: bool = False
    used: bool = True
    strays: Sequence[int] = ()
    letter: str = ""


@frozen
class _Page:
    """The rows on show. They are asked for by their numbers in the file, as messages name them."""

    numbers: Sequence[int]
    start: int = 0  # among the table's rows, from 0
    earlier: int | None = None  # the numbers at which the neighbouring pages begin
    later: int | None = None


@frozen
class _Extract:
    reading: Reading  # with only the first rows of its table
    rows: int | None = None  # of the whole table, if it was read to its end
    shown: RawTable | None = None
    page: _Page = _Page(())


def table_event(path: Path, options: DataOptions, read_as: Dataset | StatreportError, first_row: int | None) -> Event:
    """A refused table is shown as far as it can be, for the user to see why."""
    data = read_as if isinstance(read_as, Dataset) else None
    faulty = _faulty_row(read_as) if isinstance(read_as, StatreportError) and not first_row else None
    wanted_row = faulty - _ROWS_ABOVE_FAULT if faulty and faulty > _ROWS_IN_SIGHT else first_row or 0
    extract = _extract(path, ReadingOptions.picked_from(dict(options)), sound_steps(options), wanted_row)
    table, sheets = extract.reading.table, extract.reading.sheets
    event: Event = {"kind": "table", "unread": data is None, "unpivoted": extract.reading.unpivoted}
    event["doubts"] = doubts_in(data.notes if data else table.notes if table else (), options)
    event |= {"sheets": sheets} if sheets else {}
    if data is not None and (data.kind != "data" or table is None):
        names, columns = [str(name) for name in data.variables], _matrix_columns(data)
        page = _Page(range(1, len(columns[0].cells) + 1))
        return event | {"columns": names, "cases": names} | _shown(columns, page, data, data.n, data.p)
    if table is None or extract.shown is None:
        return event
    names = list(table.heading.names)
    roles = [column.role for column in data.columns] if data else guessed_roles(table, options)
    event |= {"columns": names, "cases": case_names(table, roles), "roles": dict(zip(names, roles, strict=True))}
    unasked = {name: DataOptions.declared()[name].default for name in (*RoleOptions.model_fields, "counts")}
    is_unasked = unasked.keys().isdisjoint(options.changed())
    automatic = roles if is_unasked else guessed_roles(table, options.model_copy(update=unasked))
    event["automatic"] = dict(zip(names, automatic, strict=True))
    wanted = "category" if data and not data.p else "variable"
    event["analysed"] = [name for name, role in zip(names, roles, strict=True) if role == wanted]
    event["fitting"] = _fitting(table, roles)
    origin = (data or table).origin
    event["found"] = {
        name: str(option.help.label_of({"\t": "tab", " ": "space"}.get(value, value)))
        for name, option in ReadingOptions.declared().items()
        if (value := getattr(origin, name, None))
    }
    rows = data.origin.rows if data else extract.rows
    return event | _shown(_table_columns(extract.shown, roles, data), extract.page, data, rows, len(names))


def _faulty_row(refusal: StatreportError) -> int | None:
    for sentence in sentences(refusal.message):
        if found := re.match(r"[A-Z]*(\d+)", str(sentence.values.get("row") or sentence.values.get("cell") or "")):
            return int(found[1])
    return None


@lru_cache(maxsize=1)
def _extract(path: Path, options: ReadingOptions, steps: Steps, wanted_row: int) -> _Extract:
    reading = read(path, options, steps, whole=wanted_row > 1)
    if (table := reading.table) is None:
        return _Extract(reading)
    numbers = table.rows if (np.diff(table.rows) > 0).all() else np.arange(1, len(table) + 1)
    height, count = _rows_shown(len(table.heading.names)), len(table)
    start = min(int(np.searchsorted(numbers, wanted_row)), max(count - _ROWS_ABOVE_FAULT, 0))
    end = min(start + height, count)
    earlier = int(numbers[max(start - height, 0)]) if start else None
    later = int(numbers[end]) if end < count else int(numbers[-1]) + 1 if table.done < 1 else None
    first, shown = (table.take(np.arange(*span)) for span in ((0, min(count, OFFERED_CASES)), (start, end)))  # copies
    page = _Page(numbers[start:end].tolist(), start, earlier, later)
    return _Extract(replace(reading, table=first), count if table.done == 1 else None, shown, page)


def _fitting(table: RawTable, roles: list[Role]) -> dict[str, list[str]]:
    """The columns that each kind of option can take, by the kinds of `Picks.fits`."""
    head = table.head(limits.EVIDENCE_ROWS)
    found: dict[str, list[str]] = {"variables": [], "numbers": [], "categories": [], "responses": []}
    for at, (name, kind, role) in enumerate(zip(head.heading.names, head.heading.kinds, roles, strict=True)):
        if kind == "text":
            distinct = len(set(head.text(at)) - {""})
        else:
            values = head.numbers[:, at][~np.isnan(head.numbers[:, at])]
            distinct = len(head) if (values % 1).any() else len(np.unique(values))
        repeats = distinct < len(head) and (kind != "number" or distinct <= _MOST_CODES)
        fits = {
            "variables": role == "variable",
            "numbers": kind != "text",
            "categories": repeats or role == "groups",
            "responses": role != "labels" and (kind != "text" or distinct == 2),
        }
        for wanted in filter(fits.get, fits):
            found[wanted].append(name)
    variables = found["variables"] or found["numbers"]  # the first analysis may take only categories
    return found | {"variables": variables, "directions": variables}


def _rows_shown(columns: int) -> int:
    return min(_SHOWN_ROWS, _SHOWN_CELLS // min(max(columns, 1), _SHOWN_COLUMNS))


def _number(value: float, computed: bool = False) -> str:
    return "" if isnan(value) else format_number(value, ".6g" if computed else ".12g")


def _places_shown(table: RawTable, roles: list[Role]) -> list[int]:
    """The first columns, and of the others those whose faulty cells come first."""
    faulty = sorted(
        (min(rows), at)
        for at, rows in table.strays.items()
        if rows and at >= _SHOWN_COLUMNS and roles[at] == "variable"
    )
    return [*range(min(len(roles), _SHOWN_COLUMNS)), *sorted(at for _row, at in faulty[:_FAULTY_COLUMNS])]


def _table_columns(table: RawTable, roles: list[Role], data: Dataset | None) -> list[ShownColumn]:
    heading, columns = table.heading, []
    if INDEX in table.texts:  # the cases' names, where no column holds them
        columns.append(ShownColumn(heading.index_name, table.text(INDEX).tolist(), is_text=True))
    for at in _places_shown(table, roles):
        role, kind, strays = roles[at], heading.kinds[at], table.strays.get(at, {})
        if kind == "number":
            computed = at in heading.computed
            cells = [strays.get(row) or _number(value, computed) for row, value in enumerate(table.numbers[:, at])]
        else:
            cells = table.text(at).tolist()
        used = role != "left out" and (
            role != "category" or (data is not None and data.columns[at].name in data.factors)
        )
        marked, letter = list(strays) if role == "variable" else [], heading.letters.get(at, "")
        columns.append(ShownColumn(heading.names[at], cells, role, kind == "text", used, marked, letter))
    return columns


def _matrix_columns(data: Dataset) -> list[ShownColumn]:
    corner = data.values.iloc[: _rows_shown(data.p), :_SHOWN_COLUMNS]
    names = ShownColumn("", [str(name) for name in corner.index], is_text=True)
    return [names, *(ShownColumn(str(name), [_number(value) for value in cells]) for name, cells in corner.items())]


def _shown(columns: list[ShownColumn], page: _Page, data: Dataset | None, rows: int | None, width: int) -> Event:
    positions = list(range(page.start + 1, page.start + len(page.numbers) + 1))
    analysed = set(np.intersect1d(data.positions, positions).tolist() if data else positions)
    remarks = []
    if len(analysed) < len(positions) or not all(column.used for column in columns):
        remarks.append(_("Grey cells are not analysed."))
    if rows is None:
        remarks.append(_("Only the start of the table is shown."))
    elif len(positions) < rows:
        said = _("Cases {first} to {last} of {count} are shown.", first=positions[0], last=positions[-1], count=rows)
        remarks.append(said)
    if width > _SHOWN_COLUMNS:
        remarks.append(_("The first {shown} of the {count} columns are shown.", shown=_SHOWN_COLUMNS, count=width))
    if further := [column.name for column in columns if column.role][_SHOWN_COLUMNS:]:
        remarks.append(_("Columns with a faulty cell are added after them: {names}.", names=further))
    notes = [for_page(note) for note in data.notes] if data else []
    template = built_in_pages().get_template("web/table.html")
    html = template.render(
        columns=columns,
        page=page,
        positions=positions,
        has_rows=list(page.numbers) != positions,
        analysed=analysed,
        remark=joined(remarks) if remarks else None,
        notes=notes,
        was_read=data is not None,
    )
    return {"html": html, "notes": len(notes), "size": _size(data) if data else ""}


def _size(data: Dataset) -> str:
    """With the numbers that an option sets apart, such as a response."""
    numbers = {*data.variables, *(name for block in data.blocks.values() for name in block.numbers)}
    return f"{format_number(data.n)} × {format_number(len(numbers) or data.categories.shape[1])}"
