"""The report as one HTML file. PDF and Word are made from the same page."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from markupsafe import Markup

from statreport.core.document import Chapter, Comment, Document, Part, Skipped
from statreport.core.errors import StatreportError
from statreport.core.ids import FRAME_PARTS
from statreport.core.language import _, current_code
from statreport.core.options import with_hint
from statreport.formats import markdown, record
from statreport.formats.composer import Book, Composer, Heading
from statreport.formats.environment import data_url, own_mistakes, pages
from statreport.formats.pictures import Embedding, Pictures

_LARGEST_LOGO = 10 * 2**20


@dataclass(frozen=True)
class Page:
    html: str
    outline: list[Heading]  # the numbered sections


def write(document: Document, file: BinaryIO) -> None:
    file.write(render(document, "screen").html.encode())


def render(document: Document, pictures: Embedding | Pictures, meanwhile: Callable[[], object] | None = None) -> Page:
    """The page. `meanwhile` is called while the pictures are being drawn."""
    options = document.options
    book = Book(document, pages(options.templates), Pictures(pictures) if isinstance(pictures, str) else pictures)
    kept = [part for part in document.parts if not document.omits(part.id)]
    alone = len(document.chapters) == 1
    composers = {part: Composer(book, part, alone) for part in kept if isinstance(part, Chapter)}

    def chapter_body(part: Part) -> Markup:
        if isinstance(part, Chapter):
            return composers[part].block("body")
        if isinstance(part, Comment):
            return markdown.render(part, book)
        reason = _("This part is left out. {reason}", reason=part.reason)
        return Markup(book.macros.section(book.heading(part.id, part.title), [(f"{part.id}.main", reason)], ""))

    with own_mistakes(options.templates):
        _check_omissions(document)
        opening = list(takewhile(lambda part: isinstance(part, Comment), kept))
        introduction = Markup().join(map(chapter_body, opening))
        data_heading = None if "data" in options.omit else book.heading("data", _("The data"))
        body = Markup().join(map(chapter_body, kept[len(opening) :]))
        methods_heading = None if "methods" in options.omit else book.heading("methods", _("Methods and conventions"))
        wanted = [] if "findings" in options.omit else list(composers.values())
        page = book.environment.get_template("base.html").render(
            document=document,
            options=options,
            language=current_code(),
            on_screen=pictures == "screen",
            logo=options.logo and _logo(options.logo),
            key_findings=[finding for composer in wanted for finding in composer.findings("key")],
            key_figure=next(filter(None, (composer.key_figure() for composer in reversed(wanted))), ""),
            contents=book.outline,
            data_heading=data_heading,
            introduction=introduction,
            body=body,
            methods_heading=methods_heading,
            methods=[(composer.chapter.title, composer.block("methods")) for composer in composers.values()],
            reading_facts=record.reading_facts,
            options_by_analysis=record.options_by_analysis,
        )
    if meanwhile:
        meanwhile()
    return Page(book.pictures.fill(page), book.outline)


def _logo(path: Path) -> Markup:
    from PIL import Image

    try:
        with Image.open(path, formats=("PNG", "JPEG")) as image:
            if path.stat().st_size <= _LARGEST_LOGO:
                return data_url(path.read_bytes(), Image.MIME[str(image.format)])
    except (OSError, Image.DecompressionBombError):
        pass
    message = _("The logo '{path}' can't be read. Give a PNG or JPEG file of at most 10 MB.", path=path)
    raise StatreportError(message, "logo")


def _check_omissions(document: Document) -> None:
    """Only a key's step and topic are checked, since the paragraphs under a topic come and go with the data."""
    known = {*FRAME_PARTS, *(name for part in document.parts for name in (part.id, part.kind))}
    for chapter in document.chapters:
        shown = chapter.presentation
        topics = [*shown.findings.FINDINGS, *shown.tables.TABLES, *shown.figures.FIGURES, "methods"]
        known |= {f"{start}.{topic}" for start in (chapter.id, chapter.kind) for topic in topics}
    skipped = [part.id for part in document.parts if isinstance(part, Skipped)]
    for name in document.options.omit:
        if ".".join(name.split(".")[:2]) not in known and name.partition(".")[0] not in skipped:
            raise StatreportError(with_hint(_("The report has no part '{name}'.", name=name), name, known), "omit")
