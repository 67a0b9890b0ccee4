"""The report as the page shows it, with what is needed to write in it. The other end is static/editor.js."""

from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from markupsafe import Markup

from statreport.core.document import Chapter, Document
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _, speaking
from statreport.core.resources import TEMPLATES
from statreport.formats.editing import excerpt_of
from statreport.formats.environment import built_in_pages
from statreport.formats.html import Page, render
from statreport.formats.saving import save_all
from statreport.formats.voice import Voice
from statreport.recipe import Recipe
from statreport.web.job import Event
from statreport.web.wording import for_page

_SCRIPTS = ("frame.js", "frame-tools.js")
_NAMED = {"component_names": ("names", "axes"), "cluster_names": ("titles",)}  # where a result has those names


def write(document: Document, recipe: Recipe, target: Path) -> Event:
    """Returns what the page should know of it. The tools and the advice speak the page's language."""
    with speaking(document.options.language):
        page = render(document, to_edit=True)
        editing = _editable(page, document, recipe)
        sections = [*((heading.key, str(heading.text)) for heading in page.outline), *_omitted_parts(page, document)]
    content = _with_tools(page, editing)
    save_all({target: lambda file: file.write(content)})
    told = [*(note for chapter in document.chapters for note in chapter.result.notes), *document.remarks]
    parts = [("findings", str(_("Key findings"))), ("contents", str(_("Contents"))), *sections]
    return {"editing": editing, "advice": list(dict.fromkeys(map(for_page, told))), "parts": parts}


def _editable(page: Page, document: Document, recipe: Recipe) -> dict[str, Any]:
    editor = page.editor
    steps = {id: step.id for step in recipe.analyses for id in step.ids.values()}
    return {
        "pieces": {
            key: asdict(piece) | {"plain": editor.plain(piece.wording), "is_own": bool(editor.of(key).text)}
            for key, piece in editor.pieces.items()
        },
        "unprinted": [
            {"key": key, "field": field, "excerpt": excerpt_of(editor.plain(text))}
            for key, field, text in editor.unprinted()
        ],
        "namable": {
            chapter.id: {"step": steps[chapter.id], **named}
            for chapter in document.chapters
            if chapter.id in steps and (named := namable(chapter))
        },
    }


def _omitted_parts(page: Page, document: Document) -> list[tuple[str, str]]:
    """The keys and titles of the analyses, sections, tables and figures that the user has left out."""
    titles = {part.id: part.title for part in document.chapters} | page.editor.book.unprinted
    titled = ((key, titles.get(key) or _title_of(key, document)) for key in document.options.omit)
    return [(key, str(title)) for key, title in titled if title]


def _title_of(key: str, document: Document) -> str:
    """Of a table or figure, with that of its analysis."""
    step, name, kind, number, *_rest = *key.split("."), "", "", ""
    for chapter in (chapter for chapter in document.chapters if chapter.id == step):
        voice, shown = Voice(chapter.naming), chapter.presentation
        with suppress(NotComputableError, IndexError, ValueError):  # these data give no such piece
            if kind in ("", "table") and name in shown.tables.TABLES and (table := chapter.table(name)):
                return f"{voice.plain(table.title)} ({chapter.title})"
            if kind in ("", "figure") and name in shown.figures.FIGURES:
                return f"{voice.plain(chapter.charts(name)[int(number or 1) - 1].title[0])} ({chapter.title})"
    return ""


def namable(chapter: Chapter) -> dict[str, Any]:
    """The option that names its factors or clusters, and what each is called without a name."""
    result = chapter.result
    for option, attributes in _NAMED.items():
        if option in result.options.declared():
            lists = (found for name in attributes if isinstance(found := getattr(result, name, None), list))
            titles = next(filter(None, ([title for title in each if _is_numbered(title)] for each in lists)), [])
            return {"option": option, "labels": [str(title).partition(" (")[0] for title in titles]}
    return {}


def _is_numbered(title: object) -> bool:
    return isinstance(title, Message) and isinstance(title.values.get("number"), int)


def _with_tools(page: Page, editing: dict[str, Any]) -> bytes:
    script = "".join((TEMPLATES / "web" / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    tools = built_in_pages().get_template("web/frame.html").render(editing=editing, script=Markup(script))
    start, end, rest = page.html.rpartition("</body>")
    return f"{start}{tools}{end}{rest}".encode()
