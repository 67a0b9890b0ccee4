"""The page as PDF, by WeasyPrint or, where that can't load, by PlutoPrint. Neither may fetch a file or URL."""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from io import StringIO
from typing import Any, BinaryIO

from statreport.core.document import Document
from statreport.core.errors import StatreportError
from statreport.core.language import _, joined
from statreport.core.progress import advance
from statreport.core.report_options import ReportOptions
from statreport.formats import html, lettering
from statreport.formats.paging import paged
from statreport.formats.pictures import Pictures

_GETTING_PANGO = {"darwin": "brew install pango", "linux": "sudo apt install libpangoft2-1.0-0 libharfbuzz-subset0"}
_STAND_INS = {
    "weasyprint": _("WeasyPrint can't load the Pango library, so PlutoPrint made the PDF."),
    "plutoprint": _("PlutoPrint is not installed, so WeasyPrint made the PDF."),
}
_TASK = _("Laying out the pages")
# Where it may break words at all, PlutoPrint also breaks a short one that follows italics at the end of a line.
_WHOLE_WORDS, _LONGEST_WORD = "<style>p, li, figcaption { overflow-wrap: normal }</style>", 64


def write(document: Document, file: BinaryIO) -> None:
    options = document.options
    pictures = Pictures("inline")

    def load_engine() -> None:
        # WeasyPrint is quicker with <img>, in which PlutoPrint wouldn't find the page's font.
        if _engine(options.pdf_engine) and options.pdf_engine == "weasyprint":
            pictures.embedding = "image"

    page = html.render(document, pictures, meanwhile=load_engine)
    engine = _chosen_engine(options)
    if engine is not _engine(options.pdf_engine) and sys.platform != "win32":  # there it is the usual engine
        document.remarks.append(_STAND_INS[options.pdf_engine])
    words = lettering.words_of(page.html)
    if max(map(len, words), default=0) <= _LONGEST_WORD:
        page = replace(page, html=page.html.replace("</head>", f"{_WHOLE_WORDS}</head>", 1))
    document.remarks.extend(lettering.remarks(pictures.charts.values(), words, engine.FIGURES_RUN_RIGHT_TO_LEFT))
    advance(_TASK, 0)
    # PlutoPrint measures for both engines, as it takes a tenth of WeasyPrint's time.
    ruler = _engine("plutoprint")
    planned = ruler and paged(page.html, options.paper, ruler.measure)
    if not (planned and engine.write(replace(page, html=planned.html), options, file, planned.count)):
        engine.write(page, options, file)
    advance(_TASK, 1)


def require_engine(options: ReportOptions) -> None:
    """Refuse before any work is done. Loading an engine is slow, so none is loaded where PlutoPrint will do."""
    if options.pdf_a or not find_spec("plutoprint"):
        _chosen_engine(options)


def _chosen_engine(options: ReportOptions) -> Any:
    if options.pdf_a and options.pdf_engine == "plutoprint":
        message = _("Only WeasyPrint writes PDF/A. Leave out {--pdf-engine} or {--pdf-a}.")
        raise StatreportError(message, "pdf_a")
    if engine := _engine(options.pdf_engine) or (
        not options.pdf_a and (_engine("plutoprint") or _engine("weasyprint"))
    ):
        return engine
    if options.pdf_a:
        said = [_("PDF/A needs the Pango library, which this computer lacks. Leave out {--pdf-a}.")]
    else:
        said = [
            _("A PDF needs the Pango library, which this computer lacks. Write .html or .docx, and print that to PDF.")
        ]
    if command := _GETTING_PANGO.get(sys.platform):
        said.append(_("Or install the library with: {command}", command=command))
    raise StatreportError(joined(said), "pdf_a" if options.pdf_a else "output")


@cache
def _engine(name: str) -> Any:
    """None where its system libraries, or its wheel, are missing."""
    try:
        with redirect_stdout(StringIO()):  # without Pango, WeasyPrint prints a banner before it fails
            return import_module(f"{__name__}_{name}")
    except (OSError, ImportError):
        return None
