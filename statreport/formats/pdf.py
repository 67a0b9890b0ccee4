"""The page as PDF, by WeasyPrint or, where that can't load, by PlutoPrint."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import BinaryIO, TypeVar

from statreport.core.document import Document
from statreport.core.errors import StatreportError
from statreport.core.handoff import current_helpers, hand_off
from statreport.core.language import _, joined
from statreport.core.progress import advance
from statreport.core.report_options import ReportOptions
from statreport.formats import engines, html, lettering
from statreport.formats.engines import Copy
from statreport.formats.paging import Paged, paged
from statreport.formats.pictures import Pictures

Answer = TypeVar("Answer")

_GETTING_PANGO = {"darwin": "brew install pango", "linux": "sudo apt install libpangoft2-1.0-0 libharfbuzz-subset0"}
_STAND_INS = {
    "weasyprint": _("WeasyPrint can't load the Pango library, so PlutoPrint made the PDF."),
    "plutoprint": _("PlutoPrint is not installed, so WeasyPrint made the PDF."),
}
_TASK = _("Laying out the pages")
# Where it may break words at all, PlutoPrint also breaks a short one that follows italics at the end of a line.
_WHOLE_WORDS, _LONGEST_WORD = "<style>p, li, figcaption { overflow-wrap: normal }</style>", 64
# WeasyPrint paints a border at one go only if it has all four sides.
_QUICK_BORDERS = "<style>.sheet th, .sheet td { border-top-width: .001pt; border-left-width: .001pt }</style>"


def write(document: Document, file: BinaryIO) -> None:
    options, pictures = document.options, Pictures("svg")
    hand_off("typesetting", engines.loads, options.pdf_engine)  # ahead of the pictures
    page = html.composed(document, pictures)
    if _may_halve(options):
        hand_off("background", engines.loads, "weasyprint")  # here too, while the helper draws and measures
    text = pictures.fill(page.html)
    engine = _chosen_engine(options)
    if engine != options.pdf_engine and sys.platform != "win32":  # there it is the usual engine
        document.remarks.append(_STAND_INS[options.pdf_engine])
    words = lettering.words_of(text)
    document.remarks.extend(lettering.remarks(pictures.charts.values(), words))
    if max(map(len, words), default=0) <= _LONGEST_WORD:
        text = text.replace("</head>", f"{_WHOLE_WORDS}</head>", 1)
    bookmarks = {heading.anchor: f"{heading.number} {heading.text}" for heading in page.outline}
    copy, content = Copy(text, bookmarks, options.author, options.pdf_a), b""
    advance(_TASK, 0)
    plan = paged(text, options.paper, partial(_helper, engines.measured)) if _loads("plutoprint") else None
    if plan and _may_halve(options) and engine == "weasyprint" and len(plan.pages) > 1:
        content = _in_halves(copy, plan)
    elif plan:
        content = _helper(engines.printed, engine, _planned(copy, plan))
    file.write(content or _helper(engines.printed, engine, copy))
    advance(_TASK, 1)


def _may_halve(options: ReportOptions) -> bool:
    """Two PDF/A files don't join into one, and a user's style may carry something on from page to page."""
    is_plain = options.pdf_engine == "weasyprint" and not (options.pdf_a or options.templates)
    return is_plain and "typesetting" in current_helpers()


def _in_halves(copy: Copy, plan: Paged) -> bytes:
    """WeasyPrint takes most of a report's time, and planned pages don't depend on each other."""
    first, second = replace(plan, head=plan.head + _QUICK_BORDERS).halves()
    promise = hand_off("typesetting", engines.printed, "weasyprint", _planned(copy, second))
    front, back = engines.printed("weasyprint", _planned(copy, first)), promise()
    return front and back and _helper(engines.bound, front, back)


def _planned(copy: Copy, plan: Paged) -> Copy:
    return replace(copy, html=plan.html, count=len(plan.pages))


def _helper(function: Callable[..., Answer], *arguments: object) -> Answer:
    """Done by the helper if there is one, since it has loaded the engines."""
    return hand_off("typesetting", function, *arguments)()


def _loads(engine: str) -> bool:
    return _helper(engines.loads, engine)


def require_engine(options: ReportOptions) -> None:
    """Refuse before any work is done. Loading an engine is slow, so none is waited for where PlutoPrint will do."""
    if options.pdf_a or not find_spec("plutoprint"):
        _chosen_engine(options)
    hand_off("typesetting", engines.loads, options.pdf_engine)


def _chosen_engine(options: ReportOptions) -> str:
    if options.pdf_a and options.pdf_engine == "plutoprint":
        message = _("Only WeasyPrint writes PDF/A. Leave out {--pdf-engine} or {--pdf-a}.")
        raise StatreportError(message, "pdf_a")
    candidates = [options.pdf_engine] if options.pdf_a else [options.pdf_engine, "plutoprint", "weasyprint"]
    if engine := next(filter(_loads, candidates), None):
        return engine
    said = [
        _("PDF/A needs the Pango library, which this computer lacks. Leave out {--pdf-a}.")
        if options.pdf_a
        else _("A PDF needs the Pango library, which this computer lacks. Write .html or .docx, and print that to PDF.")
    ]
    if command := _GETTING_PANGO.get(sys.platform):
        said.append(_("Or install the library with: {command}", command=command))
    raise StatreportError(joined(said), "pdf_a" if options.pdf_a else "output")
