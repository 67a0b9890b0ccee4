"""The author's own Markdown. It brings in no raw HTML and no picture, which would be fetched from elsewhere."""

from itertools import pairwise
from typing import Any

from markupsafe import Markup, escape

from statreport.core.comment import Comment
from statreport.formats.composer import Book


def render(comment: Comment, book: Book) -> Markup:
    """A top-level heading begins a numbered section, like an analysis's own; deeper ones are subheadings."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.add_render_rule("image", _description)
    tokens = parser.parse(comment.markdown)
    starts = [index for index, token in enumerate(tokens) if token.type == "heading_open" and token.tag == "h1"]
    starts = [index for index in starts if tokens[index].level == 0]
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = "h3"

    def html(part: list[Any]) -> Markup:
        return Markup(parser.renderer.render(part, parser.options, {}))

    sections = [html(tokens[: starts[0] if starts else None])]
    for number, (start, end) in enumerate(pairwise([*starts, len(tokens)]), 1):
        title = "".join(
            child.content or " " * child.type.endswith("break") for child in tokens[start + 1].children or []
        )
        heading = book.heading(f"{comment.id}.{number}", title)
        body = tokens[start + 3 : end]
        first = 3 if body and body[0].type == "paragraph_open" else 0
        sections.append(book.macros.comment_section(heading, html(body[:first]), html(body[first:])))
    return Markup('<div class="comment" data-key="{}">{}</div>').format(comment.id, Markup().join(sections))


def _description(_renderer: Any, tokens: Any, index: int, *_rest: Any) -> str:
    return str(escape(tokens[index].content))
