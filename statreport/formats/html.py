"""The report as one HTML file. PDF and Word are made from the same page."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from markupsafe import Markup

from statreport.core.document import Chapter, Comment, Document, Part
from statreport.core.errors import StatreportError
from statreport.core.language import _, current_code
from statreport.core.options import with_hint
from statreport.formats import grid, markdown, record
from statreport.formats.composer import Book, Composer
from statreport.formats.environment import data_url, own_mistakes, pages
from statreport.formats.pictures import Embedding, Pictures
from statreport.formats.sandbox import for_templates

_FRAME_PARTS = ("findings", "contents", "data", "methods")
_LARGEST_LOGO = 10 * 2**20


def write(document: Document, file: BinaryIO) -> None:
    file.write(render(document, "screen").encode())


def render(document: Document, pictures: Embedding | Pictures, meanwhile: Callable[[], object] | None = None) -> str:
    """The page. `meanwhile` is called while the pictures are being drawn."""
    options = document.options
    book = Book(options, pages(options.templates), Pictures(pictures) if isinstance(pictures, str) else pictures)
    composers = {chapter: Composer(book, chapter, len(document.chapters) == 1) for chapter in document.chapters}
    shown = [composer for composer in composers.values() if not composer.omits("")]

    def chapter_body(part: Part) -> Markup:
        if isinstance(part, Chapter):
            return composers[part].block("body") if composers[part] in shown else Markup()
        if isinstance(part, Comment):
            return markdown.render(part, book)
        heading = book.heading(f"skipped-{len(book.contents)}", part.title)
        return Markup(book.macros.section(heading, [_("This part is left out. {reason}", reason=part.reason)], ""))

    with own_mistakes(options.templates):
        _check_omissions(document)
        opening = list(takewhile(lambda part: isinstance(part, Comment), document.parts))
        introduction = Markup().join(map(chapter_body, opening))
        data_heading = None if "data" in options.omit else book.heading("data", _("The data"))
        body = Markup().join(map(chapter_body, document.parts[len(opening) :]))
        methods_heading = None if "methods" in options.omit else book.heading("methods", _("Methods and conventions"))
        wanted = [] if "findings" in options.omit else shown
        page = book.environment.get_template("base.html").render(
            document=document,
            options=options,
            language=current_code(),
            on_screen=pictures == "screen",
            logo=options.logo and _logo(options.logo),
            key_findings=[finding for composer in wanted for finding in composer.chapter.findings("key")],
            key_figure=next(filter(None, (composer.key_figure() for composer in reversed(wanted))), ""),
            contents=book.contents,
            data_heading=data_heading,
            introduction=introduction,
            body=body,
            methods_heading=methods_heading,
            methods=[(composer.chapter.title, composer.block("methods")) for composer in shown],
            reading_facts=record.reading_facts,
            options_by_analysis=record.options_by_analysis,
            room_below_findings=for_templates(partial(grid.room_below_findings)),
        )
    if meanwhile:
        meanwhile()
    return book.pictures.fill(page)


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
    if not document.options.omit:
        return
    known = set(_FRAME_PARTS)
    for chapter in document.chapters:
        names = [*chapter.finders, *chapter.table_makers, *chapter.chart_makers]
        for key in (chapter.key, chapter.result.analysis):
            known |= {key, *(f"{key}.{name}" for name in names)}
    for name in document.options.omit:
        if name not in known:
            raise StatreportError(with_hint(_("The report has no part '{name}'.", name=name), name, known), "omit")
