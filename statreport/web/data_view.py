"""The table as it was read, reshaped and added to: its first rows, each column's role, and what was done to it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from math import isnan
from pathlib import Path

import numpy as np

from statreport.core.data_options import DataOptions, ReadingOptions
from statreport.core.dataset import Dataset, Role
from statreport.core.errors import StatreportError
from statreport.core.language import _, format_number, joined
from statreport.formats.environment import built_in_pages
from statreport.preparation.casting import Cast
from statreport.preparation.pipeline import Preparation
from statreport.preparation.reshaping import Transpose
from statreport.preparation.step import Step
from statreport.reading import limits, read_table
from statreport.reading.file import File, open_file
from statreport.reading.sources import check_options, file_pieces
from statreport.reading.table import INDEX, RawTable, numbered
from statreport.web.job import Event
from statreport.web.wording import for_page

_SHOWN_ROWS, _SHOWN_COLUMNS, _SHOWN_CELLS = 200, 100, 5000
_OFFERED_CASES = 10_000


@dataclass(frozen=True)
class ShownColumn:
    name: str
    cells: Sequence[str]
    role: Role | None = None  # None where there is nothing to choose
    is_text: bool = False
    used: bool = True
    strays: Sequence[int] = ()


@dataclass(frozen=True)
class _Start:
    """The first rows of a table, and what else there is to pick from."""

    table: RawTable | None = None
    rows: int | None = None  # of the whole table, if it was read to its end
    unpivoted: Sequence[str] = ()
    sheets: Sequence[str] = ()


def table_event(path: Path, options: DataOptions, data: Dataset | None) -> Event:
    """`data` is None where the table was refused. It is then shown as far as it can be, for the user to see why."""
    start = _start_of(path, ReadingOptions.picked_from(dict(options)), _sound_steps(options))
    table = start.table
    event: Event = {"kind": "table", "unpivoted": start.unpivoted} | ({"sheets": start.sheets} if start.sheets else {})
    if data is not None and (data.kind != "data" or table is None):
        names = [str(name) for name in data.variables]
        return event | {"columns": names, "cases": names} | _shown(_matrix_columns(data), data, data.n, data.p)
    if table is None:
        return event
    names = list(table.heading.names)
    roles = [column.role for column in data.columns] if data else _guessed_roles(table, options)
    event |= {"columns": names, "cases": _case_names(table, roles), "roles": dict(zip(names, roles, strict=True))}
    wanted = "category" if data and not data.p else "variable"
    event["analysed"] = [name for name, role in zip(names, roles, strict=True) if role == wanted]
    origin = (data or table).origin
    event["found"] = {
        name: str(option.help.choices.get({"\t": "tab", " ": "space"}.get(value, value), value))
        for name, option in ReadingOptions.declared().items()
        if (value := getattr(origin, name, None))
    }
    rows = data.origin.rows if data else start.rows
    return event | _shown(_table_columns(table, roles, data), data, rows, len(names))


def _sound_steps(options: DataOptions) -> tuple[Step[RawTable, RawTable], ...]:
    """Without a formula that is only half typed. The condition changes no cell."""
    for count in range(len(options.compute), -1, -1):
        with suppress(StatreportError):
            sound = options.model_copy(update={"compute": options.compute[:count], "where": None})
            return Preparation.of(sound).table_steps
    return ()


@lru_cache(maxsize=1)
def _start_of(path: Path, reading: ReadingOptions, steps: tuple[Step[RawTable, RawTable], ...]) -> _Start:
    """As far as the steps succeed."""
    options, table = DataOptions(**reading.changed()), None
    sheets: list[str] = []
    unpivoted: Sequence[str] = ()
    with suppress(StatreportError):
        file = open_file(path)
        sheets = _sheets(file)
        check_options(file, options)
        table = next(file_pieces(file, options)) if all(step.streams for step in steps) else read_table(path, options)
        if file.format == "r":  # only a note names the file's other tables
            others = [name for note in table.notes for name in note.values.get("others", ())]
            sheets = [str(table.origin.sheet), *others] if others else []
        unpivoted = table.heading.names
        for step in steps:
            (table,) = step.over([table])
            unpivoted = table.heading.names if isinstance(step, Transpose) else unpivoted
    if table is None:
        return _Start(sheets=sheets)
    first = table.take(np.arange(min(len(table), _OFFERED_CASES)))  # a copy, so that the rest isn't kept
    return _Start(first, len(table) if table.done == 1 else None, list(unpivoted), sheets)


def _sheets(file: File) -> list[str]:
    from python_calamine import CalamineError, CalamineWorkbook

    if file.format == "workbook":
        with suppress(CalamineError), file.open() as stream:
            return CalamineWorkbook.from_filelike(stream).sheet_names
    return []


def _guessed_roles(table: RawTable, options: DataOptions) -> list[Role]:
    head = table.head(limits.EVIDENCE_ROWS)
    for tried in (options, DataOptions()):
        with suppress(StatreportError):
            return [column.role for column in Cast.of(tried).roles([head]).columns]
    return ["variable" if kind == "number" else "category" for kind in table.heading.kinds]


def _case_names(table: RawTable, roles: list[Role]) -> list[str]:
    given = table.text(INDEX) if INDEX in table.texts else [""] * len(table)
    given = table.text(roles.index("labels")) if "labels" in roles else given
    return numbered([name or str(position) for position, name in enumerate(given, 1)])[0]


def _rows_shown(columns: int) -> int:
    return min(_SHOWN_ROWS, _SHOWN_CELLS // min(max(columns, 1), _SHOWN_COLUMNS))


def _number(value: float, computed: bool = False) -> str:
    return "" if isnan(value) else format_number(value, ".6g" if computed else ".12g")


def _table_columns(table: RawTable, roles: list[Role], data: Dataset | None) -> list[ShownColumn]:
    head, columns = table.head(_rows_shown(len(roles))), []
    if INDEX in head.texts:  # the cases' names, where no column holds them
        columns.append(ShownColumn(head.heading.index_name, head.text(INDEX).tolist(), is_text=True))
    for at, role in enumerate(roles[:_SHOWN_COLUMNS]):
        kind, strays = head.heading.kinds[at], head.strays.get(at, {})
        if kind == "number":
            computed = at in head.heading.computed
            cells = [strays.get(row) or _number(value, computed) for row, value in enumerate(head.numbers[:, at])]
        else:
            cells = head.text(at).tolist()
        used = role != "left out" and (
            role != "category" or (data is not None and data.columns[at].name in data.factors)
        )
        marked = list(strays) if role == "variable" else []
        columns.append(ShownColumn(head.heading.names[at], cells, role, kind == "text", used, marked))
    return columns


def _matrix_columns(data: Dataset) -> list[ShownColumn]:
    corner = data.values.iloc[: _rows_shown(data.p), :_SHOWN_COLUMNS]
    names = ShownColumn("", [str(name) for name in corner.index], is_text=True)
    return [names, *(ShownColumn(str(name), [_number(value) for value in cells]) for name, cells in corner.items())]


def _shown(columns: list[ShownColumn], data: Dataset | None, rows: int | None, width: int) -> Event:
    height = len(columns[0].cells) if columns else 0
    analysed = set(data.positions[:height].tolist() if data else range(1, height + 1))
    remarks = []
    if not (analysed.issuperset(range(1, height + 1)) and all(column.used for column in columns)):
        remarks.append(_("Grey cells are not analysed."))
    if rows is None:
        remarks.append(_("Only the start of the table is shown."))
    elif height < rows:
        remarks.append(_("The first {shown} of the {count} rows are shown.", shown=height, count=rows))
    if width > _SHOWN_COLUMNS:
        remarks.append(_("The first {shown} of the {count} columns are shown.", shown=_SHOWN_COLUMNS, count=width))
    notes = [for_page(note) for note in data.notes] if data else []
    template = built_in_pages().get_template("web/table.html")
    html = template.render(
        columns=columns,
        height=height,
        analysed=analysed,
        remark=joined(remarks) if remarks else None,
        notes=notes,
        was_read=data is not None,
    )
    size = f"{format_number(data.n)} × {format_number(data.p or data.categories.shape[1])}" if data else ""
    return {"html": html, "notes": len(notes), "size": size}
