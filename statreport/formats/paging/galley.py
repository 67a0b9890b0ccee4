"""The report's HTML as a column of pieces, and those pieces as HTML again, page by page."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import Literal, TypeAlias

from statreport.core.frozen import frozen
from statreport.core.language import _
from statreport.formats.paging.plan import Bond, Piece

Place: TypeAlias = tuple[int, float]  # the page, and the points down it

# Users' text is escaped, so whatever looks like a tag is one.
_TAG = re.compile(
    r"<(/?)(main|section|nav|header|div|p|h[1-6]|ul|ol|li|dl|dd|table|tbody|tr|figure|figcaption|pre|blockquote)"
    r"(?=[\s>])[^>]*>"
)
_PAGE_SLOT = re.compile(r'(?<=<span class="page") id="page-of-([^"]*)">')
_DIVISIBLE = {"body", "main", "section", "nav", "div", "ul", "dl", "table", "tbody"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_END = "end-of-report"
_WITH_CLOSING_BOX = 2  # so many pieces go with it to the last page
_BELOW_PICTURE = 4.0  # as report.css has it
_CONTINUED = 14.0  # the word may take the title of a table to another line


@dataclass(eq=False)
class _Element:
    name: str
    tag: str
    start: int
    end: int = 0
    children: list["_Element"] = field(default_factory=list)

    def attribute(self, name: str) -> str:
        found = re.search(rf'\s{name}="([^"]*)"', self.tag)
        return found[1] if found else ""

    @property
    def id(self) -> str:
        return self.attribute("id") or f"at-{self.start}"

    def has(self, kind: str) -> bool:
        return kind in self.attribute("class").split()


@frozen
class _Leaf:
    element: _Element
    around: tuple[_Element, ...]  # outermost first
    html: str

    def within(self, kind: str) -> _Element | None:
        return next((element for element in self.around if element.has(kind)), None)

    def shared(self, other: "_Leaf | None") -> list[_Element]:
        pairs = zip(self.around, other.around if other else (), strict=False)
        return [own for own, _same in takewhile(lambda pair: pair[0] is pair[1], pairs)]


class Galley:
    def __init__(self, html: str) -> None:
        self._html = html
        self._body = _Element("body", "", html.find("<body>") + len("<body>"), html.rfind("</body>"))
        self._openings: dict[_Element, str] = {}
        self._leaves = list(self._leaves_of(self._body, ())) if self._parse() else []

    def _parse(self) -> bool:
        """False for a template of the user's own whose tags aren't all closed."""
        open_now = [self._body]
        for tag in _TAG.finditer(self._html, self._body.start, self._body.end):
            if not tag[1]:
                open_now[-1].children.append(_Element(tag[2], tag[0], tag.start()))
                open_now.append(open_now[-1].children[-1])
            elif open_now[-1].name == tag[2]:
                open_now.pop().end = tag.end()
            else:
                return False
        return len(open_now) == 1 and "<body>" in self._html

    def _leaves_of(self, parent: _Element, around: tuple[_Element, ...]) -> Iterator[_Leaf]:
        """What stands between two elements, such as the term of a definition, goes with the second."""
        children, start = parent.children, parent.start + len(parent.tag)
        if parent.name == "table":
            children = children[-1:]  # the body; the head is printed on each page that the table reaches
            start = children[0].start
        self._openings[parent] = self._html[parent.start : start]
        for child in children:
            end = child.end if child is not children[-1] else parent.end - len(f"</{parent.name}>") * bool(parent.tag)
            # WeasyPrint would begin each part of a numbered list at 1; the contents hold their own numbers.
            divisible = child.name in _DIVISIBLE or (child.name == "ol" and parent.name == "nav")
            bare = not (self._html[start : child.start] + self._html[child.end : end]).strip()
            if divisible and bare and child.children and not child.has("uncut"):
                yield from self._leaves_of(child, (*around, child))
            else:
                yield _Leaf(child, around, self._html[start:end])
            start = end

    def with_ids(self, style: str) -> str:
        """The report, with an id, and a link to it, wherever a place must be measured."""
        measured = {element for leaf in self._leaves for element in (*leaf.around, leaf.element, *_captions(leaf))}
        parts, done = [], 0
        for element in sorted(measured, key=lambda element: element.start):
            if not element.attribute("id"):
                cut = element.start + len(element.tag) - 1
                parts += [self._html[done:cut], f' id="{element.id}"']
                done = cut
        links = "".join(f'<a href="#{name}">.</a> ' for name in (_END, *(element.id for element in measured)))
        return "".join([*parts, self._html[done : self._body.end], f'<p id="{_END}">{links}</p>{style}</body></html>'])

    def pieces(self, places: Mapping[str, Place]) -> list[Piece]:
        """Empty if something wasn't laid out, as when the user's own style hides it."""
        leaves = self._leaves
        firsts = [
            (*leaf.around, leaf.element)[len(leaf.shared(before))]
            for before, leaf in zip([None, *leaves], leaves, strict=False)
        ]
        try:
            tops = [*(places[element.id] for element in firsts), places[_END]]
            bonds = _bonds(leaves)
            return [
                Piece(
                    index,
                    below - top if page == next_page else 0.0,
                    bonds[index] if page == next_page else Bond.NEW_PAGE,
                    _kind(leaf),
                    continues=index > 0 and any(map(_is_unit, leaf.shared(leaves[index - 1]))),
                    repeated=_head_height(leaf, places) if firsts[index] is leaf.element else 0.0,
                    picture=sum(places[caption.id][1] - top - _BELOW_PICTURE for caption in _captions(leaf)),
                )
                for index, (leaf, ((page, top), (next_page, below))) in enumerate(
                    zip(leaves, pairwise(tops), strict=True)
                )
            ]
        except KeyError:
            return []

    def on_pages(self, pages: Sequence[Sequence[Piece]]) -> tuple[str, list[str]]:
        """The report's head, and the HTML of each page with the page numbers of the contents filled in."""
        numbers, sizes = {}, ""
        for number, page in enumerate(pages, 1):
            for piece in page:
                name = self._leaves[piece.index].element.id
                numbers[name] = number
                if piece.scale < 1:
                    height = piece.picture * piece.scale
                    sizes += f"#{name} > svg, #{name} > img {{ width: auto; height: {height:.1f}pt }}"
        begun: set[_Element] = set()
        bodies = [self._page(page, begun) for page in pages]
        numbered = [_PAGE_SLOT.sub(lambda slot: f">{numbers.get(slot[1], '')}", body) for body in bodies]
        return f"{self._html[: self._body.start]}<style>{sizes}</style>", numbered

    def _page(self, page: Sequence[Piece], begun: set[_Element]) -> str:
        """`begun` collects the boxes that this page and those before it have opened."""
        parts: list[str] = []
        before: _Leaf | None = None
        for piece in page:
            leaf = self._leaves[piece.index]
            depth = len(leaf.shared(before))
            parts += _closings(before, depth)
            parts += [self._opening(element, element in begun) for element in leaf.around[depth:]]
            is_at_top = before is None and piece.kind == "heading"
            parts.append(leaf.html.replace("<h2", '<h2 style="margin-top:0"', 1) if is_at_top else leaf.html)
            begun.update(leaf.around)
            before = leaf
        return "".join([*parts, *_closings(before, 0)])

    def _opening(self, element: _Element, again: bool) -> str:
        """A table that goes on says so after its number."""
        opening, mark = self._openings[element], f" ({_('continued')}).</b>"
        return opening.replace(".</b>", mark, 1) if again and mark not in opening else opening


def _closings(leaf: _Leaf | None, depth: int) -> list[str]:
    return [f"</{element.name}>" for element in reversed(leaf.around[depth:])] if leaf else []


def _captions(leaf: _Leaf) -> list[_Element]:
    return [child for child in leaf.element.children if child.name == "figcaption"]


def _is_unit(element: _Element) -> bool:
    """Whether nothing may come between its parts. It may between a wide table's blocks, and a comment's paragraphs."""
    return element.name not in ("main", "section") and not element.has("table") and not element.has("comment")


def _kind(leaf: _Leaf) -> Literal["heading", "figure", "table", "text"]:
    if leaf.element.name == "h2":
        return "heading"
    return "figure" if leaf.element.name == "figure" else "table" if leaf.within("table") else "text"


def _head_height(leaf: _Leaf, places: Mapping[str, Place]) -> float:
    if leaf.element.name != "tr" or len(leaf.around) < 2:
        return 0.0
    table, body = leaf.around[-2:]
    return places[body.children[0].id][1] - places[table.id][1] + _CONTINUED


def _bonds(leaves: Sequence[_Leaf]) -> list[Bond]:
    bonds = [*(_bond(leaf, following) for leaf, following in pairwise(leaves)), Bond.NONE]
    closing = leaves[-1].within("keep") if leaves else None
    if closing and not any(leaf.element.name == "figure" for leaf in leaves if closing in leaf.around):
        first = next(index for index, leaf in enumerate(leaves) if closing in leaf.around)
        for index in range(max(first - _WITH_CLOSING_BOX, 0), len(leaves) - 1):
            bonds[index] = Bond.FIRM
    return bonds


def _bond(leaf: _Leaf, following: _Leaf) -> Bond:
    element = leaf.element
    holds = element.name in _HEADINGS or element.has("lead") or element.has("tied")
    if holds or following.element.has("remark") or following.element.has("total"):
        return Bond.FIRM
    if any(shared.has("keep") or shared.name == "nav" for shared in leaf.shared(following)):
        return Bond.LOOSE
    return Bond.NONE
