"""XLSX, XLS, XLSB and ODS -> the cells of the sheet that holds the table."""

import re
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, _, joined
from statreport.core.options import nearest
from statreport.reading import limits
from statreport.reading.cells import Area, Cells, column_index
from statreport.reading.file import ZIP, File, archive, empty, refusing_damage
from statreport.reading.regions import are_years, number_cells, size
from statreport.reading.spelling import EMPTY, tidy

_ROW = re.compile(rb'row r="(\d+)"')
_FAR_CELL = re.compile(rb' r="([A-Z]{2,})(\d+)"[^>/]*>')

Span: TypeAlias = tuple[int, int, int]  # of cells merged down a column: the first row, the last row and the column


@frozen
class Sheet:
    cells: Cells
    name: str
    notes: list[Message]  # if there was a choice
    merged: Callable[[], list[Span]]  # asked only when needed, since it reads the sheet again


def workbook_sheet(file: File, options: DataOptions) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    area = Area.parse(options.range)
    with refusing_damage(file), file.open() as stream:
        parts = _checked_parts(file) if file.read(len(ZIP)) == ZIP else []
        # Only by its path does Calamine say why it refuses an ODS file, which can repeat one cell without end.
        is_ods = "content.xml" in parts and file.name.endswith(".ods") and file.content is None
        try:
            book = CalamineWorkbook.from_object(file.path if is_ods and file.path else stream)
        except CalamineError as error:
            if "limit exceeded" in str(error):
                limits.check_bytes(np.inf, limits.UNPACKED_BYTES)
            raise
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if options.sheet is not None:
        candidates = [names[sheet_index(options.sheet, names)]]
    else:
        candidates = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
    found: list[tuple[tuple[int, int], str, Cells]] = []
    blank = set()
    for name in candidates:
        with refusing_damage(file):
            cells = area.crop(_sheet_cells(book, name)).without_blank_rows()
        if not len(cells.rows):
            blank.add(name)
            continue
        full_rows, numbers = size(cells) if _has_measurements(cells) else (0, 0)
        # Numbers down one side of a description must not outweigh the data, even if those are words.
        found.append(((full_rows > 1, numbers + cells.codes.size // 4), name, cells))
        if full_rows > 1 and 4 * numbers > cells.codes.size:
            break
    if not found:
        raise empty(file.name)
    _score, name, cells = found[-1] if found[-1][0][0] else max(found, key=lambda item: item[0])
    others = [other for other in names if other != name and other not in blank]

    def merged() -> list[Span]:
        try:
            with refusing_damage(file), file.open() as stream:
                sheet = CalamineWorkbook.from_object(stream).get_sheet_by_name(name, load_merged_cells=True)
                ranges = sheet.merged_cell_ranges
        except StatreportError:  # the library reads no merged cells of ODS
            return []
        return [(top + 1, bottom + 1, left) for (top, left), (bottom, _right) in ranges if bottom > top]

    return Sheet(cells, name, choice_note(name, others if options.sheet is None else []), merged)


def unmerged(body: Cells, sheet: Sheet) -> tuple[Cells, list[int]]:
    """The body with a merged cell's value in each of its rows, and the columns where that filled a gap."""
    codes, changed = body.codes.copy(), set()
    columns = {column: at for at, column in enumerate(body.columns.tolist())}
    for top, bottom, column in sheet.merged() if (body.kinds == EMPTY).any() else ():
        first, end = np.searchsorted(body.rows, [top, bottom + 1])
        if column in columns and end > first + 1 and body.rows[first] == top and body.kinds[first, columns[column]]:
            codes[first:end, columns[column]] = codes[first, columns[column]]
            changed.add(columns[column])
    return replace(body, codes=codes), sorted(changed)


def _has_measurements(cells: Cells) -> bool:
    """A list of the variables has numbers too, but they only count its rows or give years."""
    start = cells.take(slice(limits.EVIDENCE_ROWS))
    numbers = number_cells(start)
    return bool((numbers & ~are_years(start.values) & (start.values != numbers.cumsum(axis=0))).any())


def choice_note(taken: str, others: list[str]) -> list[Message]:
    said = _("The sheet '{name}' was read. Choose another with {--sheet}: {others}.", name=taken, others=others)
    return [said] if others else []


def sheet_index(wanted: str | int, names: Sequence[str]) -> int:
    """By name, or else by position from 1."""
    text = tidy(str(wanted))
    for spell in (tidy, lambda name: tidy(name).casefold()):
        if spell(text) in (spelled := [spell(name) for name in names]):
            return spelled.index(spell(text))
    if text.isdecimal() and len(text) < 9 and 1 <= int(text) <= len(names):
        return int(text) - 1
    hint = nearest(text, names) or _("The sheets are {names}.", names=list(names))
    raise StatreportError(joined([_("There is no sheet '{name}'.", name=text), hint]), "sheet")


def _sheet_cells(book: Any, name: str) -> Cells:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    limits.check_shape(sheet.height, sheet.width, limits.SHEET_CELLS)
    if sheet.start is None:
        return Cells.of_rows([])
    # One forgotten cell far below the table must not cost an object for every cell between them.
    rows = {number: row for number, row in enumerate(sheet.iter_rows(), 1) if row.count("") < len(row)}
    cells = Cells.of_rows(list(rows.values()), first_column=sheet.end[1] + 1 - max(map(len, rows.values()), default=0))
    return replace(cells, rows=np.array(list(rows), dtype=np.intp), lengths=None)


def _checked_parts(file: File) -> list[str]:
    """Calamine fills the whole rectangle between a sheet's corners, and ends the process if memory runs out."""
    with file.open() as stream, zipfile.ZipFile(stream) as package:
        members = package.infolist()
        limits.check_bytes(sum(member.file_size for member in members), limits.UNPACKED_BYTES)
        if not any(member.filename in ("[Content_Types].xml", "content.xml") for member in members):
            raise archive(file.name)
        for member in members:
            if "worksheets/" in member.filename and member.filename.endswith(".xml"):
                rows, columns, rest = 1, 26, b""
                with package.open(member) as sheet:
                    while piece := sheet.read(limits.PIECE_BYTES):
                        piece, rest = rest + piece, piece[-200:]
                        far = _FAR_CELL.findall(piece)
                        last = _ROW.match(piece, max(piece.rfind(b'row r="', 0, max(piece.rfind(b"</c>"), 0)), 0))
                        rows = max(rows, int(last[1]) if last else 0, *(int(row) for _letters, row in far))
                        columns = max(columns, 0, *(column_index(name.decode()) + 1 for name in dict(far)))
                        limits.check_shape(rows, columns, limits.SHEET_CELLS)
        return package.namelist()
