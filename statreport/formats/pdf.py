"""The page as PDF, by WeasyPrint or, where that can't load, by PlutoPrint. Neither may fetch a file or URL."""

from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache
from importlib import import_module
from io import StringIO
from typing import Any, BinaryIO

from statreport.core.document import Document
from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.core.progress import advance
from statreport.formats import html, lettering
from statreport.formats.paging import paged
from statreport.formats.pictures import Pictures

_TASK = _("Laying out the pages")


def write(document: Document, file: BinaryIO) -> None:
    options = document.options
    pictures = Pictures("inline")

    def load_engine() -> None:
        # WeasyPrint is quicker with <img>, in which PlutoPrint wouldn't find the page's font.
        if _engine(options.pdf_engine) and options.pdf_engine == "weasyprint":
            pictures.embedding = "image"

    page = html.render(document, pictures, meanwhile=load_engine)
    engine = _engine(options.pdf_engine)
    if options.pdf_a and (options.pdf_engine == "plutoprint" or not engine):
        message = _("Only WeasyPrint writes PDF/A, and it needs the Pango library. Use it, or leave out {--pdf-a}.")
        raise StatreportError(message, "pdf_a")
    if not engine and options.pdf_engine == "weasyprint" and (engine := _engine("plutoprint")):
        document.remarks.append(_("WeasyPrint can't load the Pango library, so PlutoPrint made the PDF."))
    if not engine:
        message = _("The PDF engine can't be loaded on this computer. Write HTML or Word, and print that to PDF.")
        raise StatreportError(message, "pdf_engine")
    document.remarks.extend(lettering.remarks(pictures.charts.values(), page.html, engine.FIGURES_RUN_RIGHT_TO_LEFT))
    advance(_TASK, 0)
    # PlutoPrint measures for both engines, as it takes a tenth of WeasyPrint's time.
    ruler = _engine("plutoprint")
    planned = ruler and paged(page.html, options.paper, ruler.measure)
    if not (planned and engine.write(replace(page, html=planned.html), options, file, planned.count)):
        engine.write(page, options, file)
    advance(_TASK, 1)


@cache
def _engine(name: str) -> Any:
    """None where its system libraries, or its wheel, are missing."""
    try:
        with redirect_stdout(StringIO()):  # without Pango, WeasyPrint prints a banner before it fails
            return import_module(f"{__name__}_{name}")
    except (OSError, ImportError):
        return None
