"""The report as a Word document, made by walking its HTML."""

from typing import BinaryIO

from statreport.core.document import Document
from statreport.core.typeface import fitted
from statreport.formats import html
from statreport.formats.docx import markup, tree
from statreport.formats.docx.body import LIST_INDENT, TERM_WIDTH, Body
from statreport.formats.docx.inline import Inliner
from statreport.formats.docx.pictures import Bitmaps
from statreport.formats.office import PROLOGUE, Package, package, rendered

_PAPERS = {"a4": (11906, 16838), "letter": (12240, 15840)}
_SIDE, _TOP, _BOTTOM = 1020, 1140, 1080  # the side margins are those of report.css
_HEADER_SIZE, _WIDEST_TITLE, _WIDEST_AUTHOR = 8, 310, 165


def write(document: Document, file: BinaryIO) -> None:
    bitmaps = Bitmaps()
    page = tree.parsed(html.render(document, bitmaps).html)
    width = _PAPERS[document.options.paper][0] - 2 * _SIDE
    with package(file, document, "word/document.xml", "wordprocessingml") as parts:
        body = Body(Inliner(parts, bitmaps, width / markup.TWIPS))
        content = f"<w:body>{body.xml(page)}{_section(document, parts)}</w:body>"
        parts.add(parts.main, "document.main", [_part("document", content)])
        values: dict[str, dict[str, object]] = {
            "styles": {"width": width, "term": TERM_WIDTH},
            "numbering": {"indent": LIST_INDENT, "numbered_lists": body.numbered_lists},
            "settings": {"has_contents": body.has_contents},
        }
        for kind, own in values.items():
            parts.add(f"word/{kind}.xml", kind, [rendered(f"word/{kind}.xml", **own)])


def _section(document: Document, parts: Package) -> str:
    """The paper, and on every page but the first the running title and the page's number."""
    files = dict.fromkeys(data.origin.name for data in document.datasets if data.origin.name)
    title = fitted(str(document.title), _WIDEST_TITLE, _HEADER_SIZE)
    author = fitted(document.options.author or ", ".join(files), _WIDEST_AUTHOR, _HEADER_SIZE)
    above = markup.paragraph("Header", markup.run(title) + markup.TAB + markup.run(author))
    header = parts.add("word/header1.xml", "header", [_part("hdr", above)])
    footer = parts.add(
        "word/footer1.xml", "footer", [_part("ftr", markup.paragraph("Footer", markup.field("PAGE", "")))]
    )
    width, height = _PAPERS[document.options.paper]
    return (
        f'<w:sectPr><w:headerReference w:type="default" r:id="{header}"/>'
        f'<w:footerReference w:type="default" r:id="{footer}"/><w:pgSz w:w="{width}" w:h="{height}"/>'
        f'<w:pgMar w:top="{_TOP}" w:right="{_SIDE}" w:bottom="{_BOTTOM}" w:left="{_SIDE}" '
        'w:header="560" w:footer="540" w:gutter="0"/><w:titlePg/></w:sectPr>'
    )


def _part(root: str, content: str) -> str:
    return f"{PROLOGUE}<w:{root} {markup.NAMESPACES}>{content}</w:{root}>"
