"""The first sheet: links to the others, the notes, and the record of how the numbers came about."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from statreport import __version__
from statreport.core.document import Document
from statreport.core.language import Message, _
from statreport.formats import record
from statreport.formats.office import escaped
from statreport.formats.xlsx import cells
from statreport.formats.xlsx.looks import LINK, PLAIN, ROW_NAME, SMALL, TITLE, Look, Looks
from statreport.formats.xlsx.sheets import Sheet, height_of, opening

_WIDTHS = (32.0, 72.0, 18.0, 14.0)
_NOTE = Look(wrapped=True)
_COUNT = Look(align="left")


def contents(document: Document, sheets: Mapping[str, Sheet], notes: Sequence[Message], looks: Looks) -> Iterator[str]:
    rows = list(_rows(document, sheets, notes))
    yield opening(_WIDTHS)
    merged, links = [], []
    for number, row in enumerate(rows, 1):
        text, look = row[0] if row else ("", PLAIN)
        height = None
        if look == _NOTE:
            height = height_of([text], sum(_WIDTHS))
            merged.append(f'<mergeCell ref="A{number}:D{number}"/>')
        elif look == LINK:
            target = "'{}'!A1".format(text.replace("'", "''"))
            links.append(f'<hyperlink ref="A{number}" location="{escaped(target)}"/>')
        yield cells.row(number, row, looks, height)
    yield "</sheetData>" + (f"<mergeCells>{''.join(merged)}</mergeCells>" if merged else "")
    yield f"<hyperlinks>{''.join(links)}</hyperlinks></worksheet>"


def _rows(
    document: Document, sheets: Mapping[str, Sheet], notes: Sequence[Message]
) -> Iterator[list[tuple[Any, Look]]]:
    yield [(document.title, TITLE)]
    if document.options.author:
        yield [(document.options.author, PLAIN)]
    yield [(_("Cells show rounded numbers and hold them at full precision."), SMALL)]
    yield []
    yield [(text, ROW_NAME) for text in (_("Sheet"), _("Title"), _("Rows"), _("Columns"))]
    for name, sheet in sheets.items():
        extent = map(_extent, (sheet.rows, sheet.columns), sheet.table.frame.shape)
        yield [(name, LINK), (sheet.table.title, PLAIN), *((value, _COUNT) for value in extent)]
    if notes:
        yield from ([], [(_("Notes"), TITLE)], *([(note, _NOTE)] for note in notes))
    yield from ([], [(_("To repeat this report"), TITLE)])
    origins = (data.origin for data in document.datasets if data.origin.checksum)
    facts = [
        (_("Program"), f"statreport {__version__}"),
        *{origin.name: f"SHA-256 {origin.checksum}" for origin in origins}.items(),
        *((c.id, " ".join(record.typed_options(c.result.options)) or _("default options")) for c in document.chapters),
    ]
    yield from ([(term, PLAIN), (value, PLAIN)] for term, value in facts)


def _extent(part: range, count: int) -> int | str:
    return count if len(part) == count else f"{part.start + 1}–{part.stop}"
