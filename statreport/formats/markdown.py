"""The author's own words, in Markdown or as typed. They bring in no raw HTML, and no picture to be fetched."""

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise
from typing import Any

from markupsafe import Markup, escape

from statreport.core.comment import Comment
from statreport.formats.book import Book

_BULLET = re.compile(r"[-*] +[^\d\s]")  # "- 0,5" is a number, and "2. shluk" an ordinal
_QUOTATION = re.compile(r">(?!=| ?-?\d+[.,]\d)")
# Stars between two factors multiply. Markdown lets them mark part of a word, but none begins after a digit.
_PRODUCT = {True: re.compile(r"(?<=[\w)\]])\*+(?=[\w(])"), False: re.compile(r"(?<=[\d)])\*+(?=[\w(])")}
_ONLY_IN_MARKDOWN = ["blockquote", "code", "entity", "escape", "hr", "lheading", "reference"]


@cache
def _parser(as_typed: bool) -> Any:
    """Text as typed keeps its lines, numbers and signs. Headings, emphasis, bullets, links and tables still work."""
    from markdown_it import MarkdownIt, rules_block

    parser = MarkdownIt("commonmark", {"html": False, "breaks": as_typed}).enable("table")
    parser.add_render_rule("image", _description)
    parser.add_render_rule("ordered_list_open", _numbered_list)
    parser.inline.ruler.before("emphasis", "product", partial(_literal, _PRODUCT[as_typed]))
    ends = ["paragraph", "reference", "blockquote"]
    if as_typed:
        parser.block.ruler.at("list", partial(_only_at, _BULLET, rules_block.list_block), {"alt": ends})
        return parser.disable(_ONLY_IN_MARKDOWN)
    parser.block.ruler.at("blockquote", partial(_only_at, _QUOTATION, rules_block.blockquote), {"alt": [*ends, "list"]})
    return parser


def _only_at(start: re.Pattern[str], rule: Callable[..., bool], state: Any, line: int, *rest: Any) -> bool:
    return bool(start.match(state.src, state.bMarks[line] + state.tShift[line])) and rule(state, line, *rest)


def _literal(pattern: re.Pattern[str], state: Any, silent: bool) -> bool:
    if found := pattern.match(state.src, state.pos):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


def _numbered_list(_renderer: Any, tokens: Any, index: int, *_rest: Any) -> str:
    """WeasyPrint ignores `start`, and counts by the style."""
    start = int(tokens[index].attrGet("start") or (tokens[index].attrGet("start") is None))
    return "<ol>\n" if start == 1 else f'<ol start="{start}" style="counter-reset:list-item {start - 1}">\n'


def is_one_paragraph(text: str) -> bool:
    return [token.type for token in _parser(True).parse(text) if token.nesting > 0] == ["paragraph_open"]


def inline(text: str) -> Markup:
    """Text as typed, for a place that takes no blocks."""
    return Markup(_parser(True).renderInline(text))


def render(comment: Comment, book: Book, numbered: bool = True) -> Markup:
    """If `numbered`, a top-level heading begins a section, like an analysis's own. Other headings are subheadings."""
    parser = _parser(comment.as_typed)
    tokens = parser.parse(comment.markdown)
    starts = [index for index, token in enumerate(tokens) if token.type == "heading_open" and token.tag == "h1"]
    starts = [index for index in starts if tokens[index].level == 0 and numbered]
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
