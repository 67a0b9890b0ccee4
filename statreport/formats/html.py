"""The report as one HTML file. PDF and Word are made from the same page."""

from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from markupsafe import Markup

from statreport.core.document import Chapter, Comment, Document, Part, Skipped
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.ids import FRAME_PARTS
from statreport.core.language import Text, _, current_code, joined, or_in_form
from statreport.core.options import with_hint
from statreport.formats import frame, markdown, record
from statreport.formats.book import Book, Heading
from statreport.formats.composer import Composer
from statreport.formats.editing import Editor
from statreport.formats.environment import data_url, own_mistakes, pages
from statreport.formats.pictures import Pictures
from statreport.formats.voice import Voice, voiced

_LARGEST_LOGO = 10 * 2**20


@frozen
class Page:
    html: str
    outline: list[Heading]  # the numbered sections
    editor: Editor


def write(document: Document, file: BinaryIO) -> None:
    file.write(render(document).html.encode())


def render(document: Document, *, to_edit: bool = False) -> Page:
    """For the screen. A page `to_edit` marks what is hidden."""
    pictures = Pictures("svg-with-names")
    page = composed(document, pictures, to_edit=to_edit)
    return replace(page, html=pictures.fill(page.html))


def composed(document: Document, pictures: Pictures, *, to_edit: bool = False) -> Page:
    """With slots for the pictures, which are still being drawn."""
    options = document.options
    book = Book(document, pages(options.templates), pictures)
    editor = Editor(book, marks_gaps=to_edit)
    closings: dict[str, Markup] = {}  # what follows each section of the frame
    kept = [part for part in document.parts if not document.omits(part.id)]
    chapters = [part for part in kept if isinstance(part, Chapter)]
    composers = {chapter: Composer(editor, chapter, frame.difference(chapter, chapters)) for chapter in chapters}
    shown = list(composers.values())

    def heading(key: str, text: Text, is_needed: object = True) -> Heading | None:
        if not is_needed or document.omits(key):
            book.unprinted[key] = text
            return None
        made = editor.heading(key, text)
        closings[key] = editor.closing(f"{key}.section", "section")
        return made

    def is_wanted(key: str) -> bool:
        return not document.omits(key) and not editor.of(f"{key}.section").hidden

    def chapter_body(part: Part) -> Markup:
        if isinstance(part, Chapter):
            return composers[part].block("body")
        if isinstance(part, Comment):
            return markdown.render(part, book)
        reason = _("This part is left out. {reason}", reason=part.reason)
        made = heading(part.id, part.title)
        return Markup(book.macros.section(made, [(f"{part.id}.main", reason)], "") if made else "") + closings[part.id]

    with own_mistakes(options.templates), voiced(Voice(document.chapters[0].naming, book.advise)):
        _check_omissions(document)
        aim_heading = heading("aim", _("Aim"), options.aim)
        opening = list(takewhile(lambda part: isinstance(part, Comment), kept))
        introduction = Markup().join(map(chapter_body, opening))
        data_heading = heading("data", _("The data"), shown)
        body = Markup().join(map(chapter_body, kept[len(opening) :]))
        wanted = shown if is_wanted("findings") else []
        key_figures = (composer.key_figure() for composer in reversed(wanted))  # drawn while the rest is worded
        key_figure = next((figure for figure in key_figures if figure is not None), "")
        concludes = is_wanted("conclusion") and not _has_own_conclusion(book.outline)
        conclusion = [paragraph for composer in shown if concludes for paragraph in composer.findings("conclusion")]
        conclusion_heading = heading("conclusion", _("Conclusion"), conclusion or not is_wanted("conclusion"))
        blocks = ((each, each.block("methods")) for each in shown if is_wanted("methods"))
        methods = [(each, text) for each, text in blocks if text.strip()]
        methods_heading = heading("methods", _("Methods"), methods or not is_wanted("methods"))
        key_findings = wanted and frame.key_findings(wanted)
        findings_title = editor.title("findings.section", "section", str(_("Key findings")))
        closings["findings"] = editor.closing("findings.section", "section")
        has_record = not {"methods", "methods.record"} & {*options.omit}
        record_title = _("To repeat this report")
        closings["record"] = editor.closing("methods.record", "box", record_title) if has_record else Markup()
        accounts = frame.data_accounts(shown)
        # What was done to the data is told somewhere, whatever is left out.
        untold = [each for each in accounts if not data_heading or editor.of(f"data.{each.id}.notes").hidden]
        page = book.environment.get_template("base.html").render(
            document=document,
            options=options,
            language=current_code(),
            on_screen=pictures.on_screen,
            logo=options.logo and _logo(options.logo),
            key_findings=key_findings,
            findings_title=findings_title,
            key_figure=key_figure,
            contents=book.outline,
            aim_heading=aim_heading,
            introduction=introduction,
            data_heading=data_heading,
            data_accounts=accounts,
            body=body,
            conclusion_heading=conclusion_heading,
            conclusion=conclusion,
            methods_heading=methods_heading,
            methods=[(each.title, text) for each, text in methods],
            method_ids=[each.chapter.id for each, _text in methods],
            closings=closings,
            has_record=has_record,
            record_is_hidden=editor.of("methods.record").hidden,
            untold_notes=list(dict.fromkeys(note for account in untold for note in account.notes)),
            references_heading=heading("references", _("References"), book.cited),
            references=sorted(book.cited),
            reading_facts=record.reading_facts,
            options_by_analysis=record.options_by_analysis,
        )
    page = editor.finished(page)
    for remark in [*editor.dangling(), *([] if to_edit else editor.remarks())]:
        book.advise(remark)
    return Page(page, book.outline, editor)


def _has_own_conclusion(outline: list[Heading]) -> bool:
    return any(str(heading.text).casefold().startswith(str(_("Conclusion")).casefold()) for heading in outline)


def _logo(path: Path) -> Markup:
    from PIL import Image

    with suppress(OSError, Image.DecompressionBombError), Image.open(path, formats=("PNG", "JPEG")) as image:
        if path.stat().st_size <= _LARGEST_LOGO:
            if image.mode != "CMYK":
                return data_url(path.read_bytes(), Image.MIME[str(image.format)])
            image.convert("RGB").save(converted := BytesIO(), "JPEG", quality=95)  # PDF/A allows one colour space
            return data_url(converted.getvalue(), "image/jpeg")
    message = _("The logo '{path}' can't be read. Give a PNG or JPEG file of at most 10 MB.", path=path)
    raise StatreportError(message, "logo")


def _check_omissions(document: Document) -> None:
    """Only a key's step and topic are checked, since the paragraphs under a topic come and go with the data."""
    known = {*FRAME_PARTS, *(name for part in document.parts for name in (part.id, part.kind))}
    for chapter in document.chapters:
        shown = chapter.presentation
        topics = [*shown.findings.FINDINGS, *shown.tables.TABLES, *shown.figures.FIGURES, "methods", "conclusion"]
        topics += shown.explanations.EXPLANATIONS
        known |= {f"{start}.{topic}" for start in (chapter.id, chapter.kind) for topic in topics}
    unchecked = [*FRAME_PARTS, *(part.id for part in document.parts if isinstance(part, Skipped))]
    for name in document.options.omit:
        if ".".join(name.split(".")[:2]) not in known and name.partition(".")[0] not in unchecked:
            refusal = _("The report has no part '{name}'.", name=name)
            in_form = joined([refusal, _("Press 'Select…' and tick the sections to leave out.")])
            raise StatreportError(or_in_form(with_hint(refusal, name, known), in_form), "omit")
