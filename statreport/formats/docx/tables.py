"""An HTML table as a Word table of fixed widths: the report's own, and those in comments."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from statreport.core.frozen import frozen
from statreport.core.typeface import text_width
from statreport.formats.docx import markup, tree
from statreport.formats.docx.inline import Inliner
from statreport.formats.grid import SMALL, TINY, USUAL

_PADDING, _WIDEST_TEXT = 12.0, 260.0
_NARROW_CELLS = '<w:tblCellMar><w:left w:w="30" w:type="dxa"/><w:right w:w="30" w:type="dxa"/></w:tblCellMar>'
_MOST_COLUMNS, _IN_A_BLOCK = 63, 12  # Word opens no file with a wider table
_HEADER_FILL, _TOTAL_FILL = "ECECEC", "F6F6F6"
_ALIGNED = {"left": "TableText", "center": "TableHeading", "right": "TableNumber"}


@frozen
class _Cell:
    element: Element
    column: int
    span: int
    merge: str = ""  # "restart" at the top of a cell that spans rows, and "continue" under it


def table(element: Element, inliner: Inliner, anchor: str, room: float, *, whole: bool, with_next: bool) -> str:
    """`whole` keeps the table on one page, and `with_next` its last row with the paragraph after it."""
    rows = [row for part in (element, *element) for row in part.findall("tr")]
    grid = list(_laid_out(rows))
    if not any(grid):
        return ""
    count, headers = max(cells[-1].column + cells[-1].span for cells in grid if cells), len(element.findall("thead/tr"))
    if count > _MOST_COLUMNS:
        blocks = (_block(rows, grid, start, headers) for start in range(0, count, _IN_A_BLOCK))
        made = (table(block, inliner, anchor, room, whole=False, with_next=False) for block in blocks)
        return markup.paragraph("AfterTable").join(made)
    sheet = "sheet" in tree.classes(element)
    type = next((type for type in (SMALL, TINY) if type.name in tree.classes(element)), USUAL)
    widths = _widths(element, grid, count, type.size, room)
    pieces = [
        f'<w:tbl><w:tblPr><w:tblStyle w:val="Sheet"/><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        f'<w:tblLayout w:type="fixed"/>{_NARROW_CELLS * (type is TINY)}<w:tblLook w:val="04A0"/></w:tblPr><w:tblGrid>',
        *(f'<w:gridCol w:w="{width}"/>' for width in widths),
        "</w:tblGrid>",
    ]
    for index, (row, cells) in enumerate(zip(rows, grid, strict=True)):
        heading, kinds = index < headers, tree.classes(row)
        kept = with_next if index == len(rows) - 1 else whole or heading or "tied" in kinds
        pieces.append(f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * heading}</w:trPr>")
        for cell in cells:
            style = _style(cell.element, heading, sheet)
            within = ("marked",) if "marked" in tree.classes(cell.element) else ()
            label = anchor if style == "TableTitle" else ""
            content = "" if cell.merge == "continue" else inliner.content(cell.element, *within, anchor=label)
            shaded = cell.element.tag == "th" and style != "TableTitle"
            fill = _HEADER_FILL if shaded else _TOTAL_FILL if "total" in kinds else ""
            text = markup.paragraph(style + type.name.title(), content, markup.KEEP_WITH_NEXT * kept)
            pieces.append(f"<w:tc><w:tcPr>{_properties(cell, widths, fill)}</w:tcPr>{text}</w:tc>")
        pieces.append("</w:tr>" if cells else "<w:tc><w:p/></w:tc></w:tr>")
    return "".join([*pieces, "</w:tbl>"])


def _block(rows: list[Element], grid: list[list[_Cell]], start: int, headers: int) -> Element:
    """A table of the cells that begin in some of the columns, each as a single cell."""
    block = Element("table")
    head, body = SubElement(block, "thead"), SubElement(block, "tbody")
    for index, (row, cells) in enumerate(zip(rows, grid, strict=True)):
        own = {cell.column: cell.element for cell in cells if cell.merge != "continue"}
        line = SubElement(head if index < headers else body, "tr", row.attrib)
        for column in range(start, min(start + _IN_A_BLOCK, max(own, default=0) + 1)):
            line.append(cell := own.get(column, Element("td")))
            cell.attrib = {name: value for name, value in cell.items() if not name.endswith("span")}
    return block


def _laid_out(rows: list[Element]) -> Iterator[list[_Cell]]:
    """Word wants a cell also where one from a row above reaches down."""
    reaching: dict[tuple[int, int], _Cell] = {}
    for index, row in enumerate(rows):
        waiting = [cell for cell in reversed(row) if cell.tag in ("td", "th")]
        cells: list[_Cell] = []
        column = 0
        while waiting or (index, column) in reaching:
            if (index, column) in reaching:
                cells.append(reaching[index, column])
            else:
                element = waiting.pop()
                span, height = max(tree.number(element, "colspan", 1), 1), tree.number(element, "rowspan", 1)
                cells.append(_Cell(element, column, span, "restart" if height > 1 else ""))
                for below in range(index + 1, min(index + height, len(rows))):
                    reaching[below, column] = _Cell(element, column, span, "continue")
            column += cells[-1].span
        yield cells


def _widths(element: Element, grid: list[list[_Cell]], count: int, size: float, room: float) -> list[int]:
    given = [re.search(r"width:\s*(\d+\.?\d*)em", column.get("style", "")) for column in element.iter("col")]
    widths = [float(width[1]) * size for width in given if width]
    if len(widths) != count:
        widths = [2 * _PADDING] * count
        for cell in (cell for cells in grid for cell in cells if cell.span == 1):
            needed = min(text_width(tree.text_of(cell.element), size, bold=True), _WIDEST_TEXT) + _PADDING
            widths[cell.column] = max(widths[cell.column], needed)
    scale = room / max(sum(widths), room)
    return [round(width * scale * markup.TWIPS) for width in widths]


def _style(cell: Element, heading: bool, sheet: bool) -> str:
    kinds = tree.classes(cell)
    if "band" in kinds:
        return "TableTitle"
    if aligned := re.search(r"text-align:\s*(left|center|right)", cell.get("style", "")):
        return _ALIGNED[aligned[1]]
    if heading and "corner" not in kinds:
        return "TableHeading"
    return "TableText" if cell.tag == "th" or "words" in kinds or not sheet else "TableNumber"


def _properties(cell: _Cell, widths: list[int], fill: str) -> str:
    properties = f'<w:tcW w:w="{sum(widths[cell.column : cell.column + cell.span])}" w:type="dxa"/>'
    if cell.span > 1:
        properties += f'<w:gridSpan w:val="{cell.span}"/>'
    if cell.merge:
        properties += f'<w:vMerge w:val="{cell.merge}"/>'
    if fill:
        properties += f'<w:shd w:val="clear" w:color="auto" w:fill="{fill}"/>'
    return properties + f'<w:vAlign w:val="{"bottom" if cell.merge else "center"}"/>'
