"""PDF by WeasyPrint."""

from typing import Any, BinaryIO

import weasyprint
from weasyprint.text.fonts import FontConfiguration

from statreport.core.report_options import ReportOptions
from statreport.core.typeface import FAMILY
from statreport.formats.html import Page

FIGURES_RUN_RIGHT_TO_LEFT = False  # it draws an SVG's text letter by letter

_SLOT = "page-of-"


def write(page: Page, options: ReportOptions, file: BinaryIO, count: int | None = None) -> bool:
    """Writes nothing, and returns False, if a count of pages is given and the layout comes to another."""
    fonts = FontConfiguration()
    settings = {"pdf_variant": "pdf/a-3b" if options.pdf_a else None}

    def laid_out(html: str) -> Any:
        source = weasyprint.HTML(string=html, url_fetcher=weasyprint.URLFetcher(allowed_protocols={"data"}))
        return source.render(font_config=fonts, **settings)

    document = laid_out(page.html)
    if count not in (None, len(document.pages)):
        return False
    numbers = {name: number for number, sheet in reversed(list(enumerate(document.pages, 1))) for name in sheet.anchors}
    for index, sheet in enumerate(document.pages):
        if slots := {name.removeprefix(_SLOT): box for name, box in sheet.anchors.items() if name.startswith(_SLOT)}:
            marks = "".join(_number_at(box, numbers[name]) for name, box in slots.items())
            style = f"@page {{ size: {sheet.width}px {sheet.height}px; margin: 0 }}"
            document.pages[index] = _Overprinted(sheet, laid_out(f"<style>{style}</style>{marks}").pages[0])
    document.write_pdf(file, **settings)
    return True


def _number_at(box: tuple[float, float, float, float], number: int) -> str:
    left, top, right, bottom = box
    place = f"position: absolute; left: {left}px; top: {top}px; width: {right - left}px"
    return f'<div style="{place}; text-align: right; font: 10pt/{bottom - top}px {FAMILY}">{number}</div>'


class _Overprinted:
    """A page with the contents' page numbers printed over it. CSS's target-counter would lay the report out twice."""

    def __init__(self, sheet: Any, overlay: Any) -> None:
        self._sheet, self._overlay = sheet, overlay

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sheet, name)

    def paint(self, stream: Any, scale: float = 1) -> None:
        self._sheet.paint(stream, scale)
        self._overlay.paint(stream, scale)
