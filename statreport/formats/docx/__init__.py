"""The report as a Word document, made by walking its HTML."""

from typing import BinaryIO

from statreport.core.document import Document
from statreport.core.typeface import fitted
from statreport.formats import html, lettering
from statreport.formats.docx import markup, tree
from statreport.formats.docx.body import LIST_INDENT, TERM_WIDTH, Body
from statreport.formats.docx.inline import Inliner
from statreport.formats.docx.sections import Sections
from statreport.formats.office import PROLOGUE, Package, package, rendered
from statreport.formats.pictures import Pictures

_HEADER_SIZE, _WIDEST_TITLE, _WIDEST_AUTHOR = 8, 310, 165


def write(document: Document, file: BinaryIO) -> None:
    bitmaps = Pictures("png")
    page = tree.parsed(html.composed(document, bitmaps).html)
    document.remarks.extend(lettering.remarks(bitmaps.charts.values()))
    with package(file, document, "word/document.xml", "wordprocessingml") as parts:
        sections = _sections(document, parts)
        width = sections.text_width()
        body = Body(Inliner(parts, bitmaps, width / markup.TWIPS), sections)
        content = f"<w:body>{body.xml(page)}</w:body>"
        parts.add(parts.main, "document.main", [_part("document", content)])
        values: dict[str, dict[str, object]] = {
            "styles": {"width": width, "term": TERM_WIDTH},
            "numbering": {"indent": LIST_INDENT, "numbered_lists": body.numbered_lists},
            "settings": {},
        }
        for kind, own in values.items():
            parts.add(f"word/{kind}.xml", kind, [rendered(f"word/{kind}.xml", **own)])


def _sections(document: Document, parts: Package) -> Sections:
    """The paper, and on every page but the first the running title and the page's number."""
    files = dict.fromkeys(data.origin.name for data in document.datasets if data.origin.name)
    title = fitted(str(document.title), _WIDEST_TITLE, _HEADER_SIZE)
    author = fitted(document.options.author or ", ".join(files), _WIDEST_AUTHOR, _HEADER_SIZE)
    above = markup.paragraph("Header", markup.run(title) + markup.TAB + markup.run(author))
    below = markup.paragraph("Footer", markup.field("PAGE", ""))
    header = parts.add("word/header1.xml", "header", [_part("hdr", above)])
    footer = parts.add("word/footer1.xml", "footer", [_part("ftr", below)])
    return Sections(document.options.paper, header, footer)


def _part(root: str, content: str) -> str:
    return f"{PROLOGUE}<w:{root} {markup.NAMESPACES}>{content}</w:{root}>"
