"""The author's edits, applied to a report as it is composed.

Sections, tables and figures are edited before they get their numbers. Paragraphs are edited in the finished page, where
their citations are known, and so in whichever template prints one with a `data-key`.
"""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import unescape
from typing import Literal, TypeAlias

from markupsafe import Markup

from statreport.core.comment import Comment
from statreport.core.edit import Edit
from statreport.core.language import Message, Text, _
from statreport.formats import markdown
from statreport.formats.book import Book, Heading

Kind: TypeAlias = Literal["paragraph", "heading", "section", "table", "figure", "box"]

_UNCHANGED = Edit()
_QUOTED = 70  # letters
_NUMBERED = (_("Factor {number}"), _("Dimension {number}"), _("Root {number}"), _("Cluster {number}"))
# Users' text is escaped, so whatever looks like a tag is one.
_PARAGRAPH = re.compile(r'(<(p|li|ul|h2|h3)\b[^<>]* data-key="([^"]+)"[^<>]*>)(.*?)</\2>', re.DOTALL)
_LINK = re.compile(r'<a href="#([\w-]+)">[^<>]*</a>')
_REFERENCE = r"\{([\w.-]+\.(?:table|figure(?:\.\d+)?))\}"  # in an author's text: {pca.loadings.table}


@dataclass
class Piece:
    """Something in the report that can be edited."""

    kind: Kind
    wording: str = ""  # the program's, as an author would type it; empty where there is nothing to reword
    label: str = ""  # what it is called, such as "Table 3"
    is_stale: bool = False  # the wording is no longer the one that the author replaced


@dataclass
class Editor:
    book: Book
    marks_gaps: bool = False  # where something is hidden, so that the page can offer it back
    pieces: dict[str, Piece] = field(default_factory=dict)
    _closings: dict[str, Markup] = field(default_factory=dict)
    _dangling: dict[str, None] = field(default_factory=dict)

    def of(self, key: str) -> Edit:
        return self.book.document.edits.get(key, _UNCHANGED)

    def heading(self, key: str, title: Text) -> Heading | None:
        """Of the section with that name, unless it is hidden."""
        own = self.title(f"{key}.section", "section", str(title))
        return None if self.of(f"{key}.section").hidden else self.book.heading(key, own)

    def title(self, key: str, kind: Kind, wording: str, label: Text = "") -> str:
        """A plain line, such as a table's title."""
        self.pieces[key] = Piece(kind, wording, str(label))
        return " ".join(self.of(key).text.split()) or wording

    def caption(self, key: str, wording: Markup, label: Text = "") -> Markup:
        piece = self.pieces[key] = Piece("figure", label=str(label))
        self.release(key, wording)

        def text() -> str:
            html, own = self.book.with_citations(wording), self.of(key).text.strip()
            piece.wording = self._typed(html)
            return self._referring(markdown.inline(own)) if own else html

        return self.book.later(text)

    def closing(self, key: str, kind: Kind, label: Text = "") -> Markup:
        """The author's text after a piece, and in the preview the mark of a hidden one."""
        if key not in self._closings:
            self.pieces.setdefault(key, Piece(kind, label=str(label)))
            # Anywhere but after a numbered section, a new one would take in the rest of the old.
            added = self._added(key, numbered=kind == "section" and key != "findings.section")
            self._closings[key] = self._gap(key, "p") + (added and self.book.later(lambda: self._referring(added)))
        return self._closings[key]

    def release(self, key: str, wording: Markup) -> None:
        """A work that only the replaced wording cited leaves the list of references."""
        edit = self.of(key)
        if edit.hidden or edit.text.strip():
            self.book.uncite(wording, unless_in="" if edit.hidden else edit.text)

    def finished(self, page: str) -> str:
        """The page with its citations and edited paragraphs."""
        page = self.book.with_citations(page)
        if not (self.book.document.edits or self.marks_gaps):
            return page
        page = _PARAGRAPH.sub(self._paragraph, page)
        for key, piece in self.pieces.items():
            edit = self.of(key)
            is_reworded = bool(edit.text.strip() and edit.original and piece.wording) and not edit.hidden
            piece.is_stale = is_reworded and _gist(edit.original) != _gist(piece.wording)
        return page

    def _paragraph(self, found: re.Match[str]) -> str:
        whole, opening, tag, key, content = found[0], found[1], found[2], unescape(found[3]), found[4]
        if key in self.pieces:  # the reason why a table or figure is absent
            return whole
        self.pieces[key] = Piece("heading" if tag[0] == "h" else "paragraph", self._typed(content))
        edit = self.of(key)
        if edit.hidden:
            whole = self._gap(key, "li" if tag == "li" else "p")
        elif edit.text.strip():
            whole = self._referring(self._reworded(opening, tag, key, edit.text.strip()))
        added = self._referring(self._added(key, numbered=False))
        return f"{whole}<li>{added}</li>" if added and tag == "li" else f"{whole}{added}"

    def _reworded(self, opening: str, tag: str, key: str, text: str) -> str:
        if tag == "ul":
            items = (f"<li>{markdown.inline(line)}</li>" for line in text.splitlines() if line.strip())
            return "\n".join([opening, *items, "</ul>"])
        if tag[0] == "h" or markdown.is_one_paragraph(text):
            return f"{opening}{markdown.inline(text)}</{tag}>"
        blocks = markdown.render(Comment(text, key, as_typed=True), self.book, numbered=False)
        return f"<li>{blocks}</li>" if tag == "li" else blocks

    def _gap(self, key: str, tag: str) -> Markup:
        is_marked = self.marks_gaps and self.of(key).hidden
        return Markup('<{0} data-hidden="{1}"></{0}>').format(tag, key) if is_marked else Markup()

    def _added(self, key: str, numbered: bool) -> Markup:
        text = self.of(key).after.strip()
        return markdown.render(Comment(text, f"{key}.after", as_typed=True), self.book, numbered) if text else Markup()

    def _typed(self, html: str) -> str:
        """The text that an author would type to get this."""
        html = _LINK.sub(lambda link: f"{{{self._anchored[link[1]]}}}" if link[1] in self._anchored else link[0], html)
        lines = (re.sub("<[^<>]*>", "", line) for line in re.sub("</?i>", "*", html).split("</li>"))
        return "\n".join(unescape(re.sub("[ \n]+", " ", line)).strip() for line in lines).strip()

    @cached_property
    def _anchored(self) -> dict[str, str]:
        """The keys of the tables and figures, by their anchors. A figure's own key comes after that of its series."""
        return {found[1]: key for key, link in self.book.links.items() if (found := _LINK.match(link))}

    def _referring(self, html: str) -> str:
        """With links in place of keys. As in the program's own sentences, what isn't printed isn't cited."""
        links = self.book.links

        def citation(brackets: re.Match[str]) -> str:
            items = [(item, re.fullmatch(_REFERENCE, item)) for item in brackets[1].split("; ")]
            kept = "; ".join(item for item, named in items if not named or named[1] in links)
            return kept and f" ({kept})"

        def link(named: re.Match[str]) -> str:
            if not named[1]:  # a tag, in whose attributes no link can stand
                return named[0]
            if named[1] not in links:
                self._dangling[named[1]] = None
            return links.get(named[1], "[?]")

        return re.sub(f"<[^<>]*>|{_REFERENCE}", link, re.sub(r" \(([^()]+)\)", citation, str(html)))

    def unprinted(self) -> Iterator[tuple[str, str, str]]:
        """The author's texts that found no place: the key, the edit's field, and the text."""
        for key, edit in self.book.document.edits.items():
            piece = self.pieces.get(key)
            if edit.text.strip() and not edit.hidden and not (piece and piece.wording):
                yield key, "text", edit.text
            if edit.after.strip() and not piece:
                yield key, "after", edit.after

    def remarks(self) -> Iterator[Message]:
        """For the terminal. The page shows the same in its own way."""
        for key, piece in self.pieces.items():
            if piece.is_stale:
                yield _(
                    "What you reworded in {key} has changed since. Check your text: “{text}” The new wording: “{new}”",
                    key=key,
                    text=self.plain(self.of(key).text),
                    new=self.plain(piece.wording),
                )
        for key, _field, text in self.unprinted():
            yield _(
                "The report has no part {key} now, so your text for it is not printed: “{text}”",
                key=key,
                text=excerpt_of(self.plain(text)),
            )
        edits = self.book.document.edits
        hiding = tuple(key.partition(".")[0] for key in self.pieces if key.endswith(".section") and self.of(key).hidden)
        for key in edits:
            if edits[key].hidden and key not in self.pieces and not key.startswith(hiding):
                yield _("The report has no part {key} to hide.", key=key)

    def dangling(self) -> Iterator[Message]:
        for key in self._dangling:
            yield _("Your text refers to {key}, which is not printed, so it has [?] in that place.", key=key)

    def plain(self, text: str) -> str:
        """With "Table 3" in place of its key."""
        return re.sub(_REFERENCE, lambda named: self.book.links.get(named[1], Markup("[?]")).striptags(), text)


def excerpt_of(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _QUOTED else textwrap.wrap(line[: 2 * _QUOTED], _QUOTED)[0] + "…"


def _gist(wording: str) -> str:
    """Whether a table is cited, how names are set, and what the author calls a factor is no change in the results."""
    numbered = "|".join(str(replace(title, values={"number": r"\d+"})) for title in _NUMBERED)
    wording = re.sub(rf"({numbered}) \([^()\d]*\)", r"\1", wording)
    return re.sub(r"[\s*();]", "", re.sub(_REFERENCE, "", wording))
