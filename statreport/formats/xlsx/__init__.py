"""Every table, whole and at full precision, as an Excel workbook."""

import re
from collections.abc import Container
from itertools import count
from typing import BinaryIO

from statreport.core.document import Document
from statreport.core.errors import StatreportError
from statreport.core.language import Message, Text, _
from statreport.core.progress import advance
from statreport.core.table import Table
from statreport.formats.office import package, rendered
from statreport.formats.xlsx.cases import extended_data
from statreport.formats.xlsx.contents import contents
from statreport.formats.xlsx.looks import Looks
from statreport.formats.xlsx.sheets import Sheet, sheets_for

MOST_CELLS = 100_000_000
_LONGEST_NAME = 31
_TASK = _("Writing the workbook")


def write(document: Document, file: BinaryIO) -> None:
    _require_room(sum(data.n * data.p for data in document.datasets))
    absent: list[Message] = []
    tables: list[tuple[Text, Table, bool]] = [(_("Data"), table, False) for table in extended_data(document)]
    tables += [(key, table, True) for key, table in document.tables(absent)]
    total = sum(table.frame.size for _key, table, _titled in tables)
    _require_room(total)
    sheets: dict[str, Sheet] = {}
    continued: list[Message] = []
    for key, table, titled in tables:
        parts = sheets_for(table, titled=titled)
        for sheet in parts:
            sheets[_free_name(str(key), sheets)] = sheet
        if len(parts) > 1:
            continued.append(_("The table {key} is too large for one sheet, and continues on further ones.", key=key))
    document.remarks.extend(continued)

    looks = Looks()
    done = 0

    def count_cells(cells: int) -> None:
        nonlocal done
        advance(_TASK, (done := done + cells) / max(total, 1))

    pages = [(str(_("Contents")), contents(document, sheets, [*document.notes, *absent, *continued], looks))]
    pages += [(name, sheet.xml(looks, count_cells)) for name, sheet in sheets.items()]
    with package(file, document, "xl/workbook.xml", "spreadsheetml") as book:
        relations = [
            (name, book.add(f"xl/worksheets/sheet{number}.xml", "worksheet", xml))
            for number, (name, xml) in enumerate(pages, 1)
        ]
        book.add("xl/styles.xml", "styles", map(Looks.xml, [looks]))  # only after the sheets, which add to them
        book.add(book.main, "sheet.main", [rendered("xl/workbook.xml", sheets=relations)])
    advance(_TASK, 1)


def _require_room(cells: int) -> None:
    if cells > MOST_CELLS:
        message = _(
            "The workbook would have more than {limit} cells. Write JSON instead, or choose fewer variables.",
            limit=MOST_CELLS,
        )
        raise StatreportError(message, "output")


def _free_name(wanted: str, taken: Container[str]) -> str:
    allowed = re.sub(r"[\[\]:*?/\\]", " ", wanted)
    endings = ("" if number == 1 else f" ({number})" for number in count(1))
    return next(name for end in endings if (name := allowed[: _LONGEST_NAME - len(end)] + end) not in taken)
