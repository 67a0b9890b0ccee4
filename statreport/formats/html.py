"""The report as one HTML file. PDF and Word are made from the same page."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from markupsafe import Markup

from statreport.core.document import Chapter, Comment, Document, Part, Skipped
from statreport.core.errors import StatreportError
from statreport.core.ids import FRAME_PARTS
from statreport.core.language import Message, _, current_code
from statreport.core.options import with_hint
from statreport.formats import frame, markdown, record
from statreport.formats.composer import Book, Composer, Heading
from statreport.formats.environment import data_url, own_mistakes, pages
from statreport.formats.pictures import Embedding, Pictures
from statreport.formats.voice import Voice, voiced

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
    chapters = [part for part in kept if isinstance(part, Chapter)]
    composers = {chapter: Composer(book, chapter, frame.difference(chapter, chapters)) for chapter in chapters}
    shown = list(composers.values())

    def heading(key: str, text: Message, is_needed: object = True) -> Heading | None:
        return book.heading(key, text) if is_needed and not document.omits(key) else None

    def chapter_body(part: Part) -> Markup:
        if isinstance(part, Chapter):
            return composers[part].block("body")
        if isinstance(part, Comment):
            return markdown.render(part, book)
        reason = _("This part is left out. {reason}", reason=part.reason)
        return Markup(book.macros.section(book.heading(part.id, part.title), [(f"{part.id}.main", reason)], ""))

    with own_mistakes(options.templates), voiced(Voice(document.chapters[0].naming, book.advise)):
        _check_omissions(document)
        aim_heading = heading("aim", _("Aim"), options.aim)
        opening = list(takewhile(lambda part: isinstance(part, Comment), kept))
        introduction = Markup().join(map(chapter_body, opening))
        data_heading = heading("data", _("The data"), shown)
        body = Markup().join(map(chapter_body, kept[len(opening) :]))
        concludes = not document.omits("conclusion") and not _has_own_conclusion(book.outline)
        conclusion = [paragraph for composer in shown if concludes for paragraph in composer.findings("conclusion")]
        conclusion_heading = heading("conclusion", _("Conclusion"), conclusion)
        blocks = ((each.title, each.block("methods")) for each in shown if not document.omits("methods"))
        methods = [(title, text) for title, text in blocks if text.strip()]
        methods_heading = heading("methods", _("Methods"), methods)
        wanted = [] if document.omits("findings") else shown
        key_findings = wanted and frame.key_findings(wanted)
        page = book.environment.get_template("base.html").render(
            document=document,
            options=options,
            language=current_code(),
            on_screen=pictures == "screen",
            logo=options.logo and _logo(options.logo),
            key_findings=key_findings,
            key_figure=next(filter(None, (composer.key_figure() for composer in reversed(wanted))), ""),
            contents=book.outline,
            aim_heading=aim_heading,
            introduction=introduction,
            data_heading=data_heading,
            data_accounts=frame.data_accounts(shown),
            body=body,
            conclusion_heading=conclusion_heading,
            conclusion=conclusion,
            methods_heading=methods_heading,
            methods=methods,
            references_heading=heading("references", _("References"), book.cited),
            references=sorted(book.cited),
            reading_facts=record.reading_facts,
            options_by_analysis=record.options_by_analysis,
        )
    if meanwhile:
        meanwhile()
    return Page(book.pictures.fill(book.with_citations(page)), book.outline)


def _has_own_conclusion(outline: list[Heading]) -> bool:
    return any(str(heading.text).casefold().startswith(str(_("Conclusion")).casefold()) for heading in outline)


def _logo(path: Path) -> Markup:
    from PIL import Image

    try:
        with Image.open(path, formats=("PNG", "JPEG")) as image:
            if path.stat().st_size <= _LARGEST_LOGO and image.mode == "CMYK":  # PDF/A allows one colour space
                image.convert("RGB").save(converted := BytesIO(), "JPEG", quality=95)
                return data_url(converted.getvalue(), "image/jpeg")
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
        topics = [*shown.findings.FINDINGS, *shown.tables.TABLES, *shown.figures.FIGURES, "methods", "conclusion"]
        known |= {f"{start}.{topic}" for start in (chapter.id, chapter.kind) for topic in topics}
    unchecked = [*FRAME_PARTS, *(part.id for part in document.parts if isinstance(part, Skipped))]
    for name in document.options.omit:
        if ".".join(name.split(".")[:2]) not in known and name.partition(".")[0] not in unchecked:
            raise StatreportError(with_hint(_("The report has no part '{name}'.", name=name), name, known), "omit")
