"""Walks the page's blocks, and gives each the Word style that stands for its place."""

from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from statreport.core.frozen import frozen
from statreport.core.typeface import text_width
from statreport.formats.docx import markup, tables, tree
from statreport.formats.docx.inline import Inliner
from statreport.formats.docx.sections import Sections

LIST_INDENT, TERM_WIDTH = 340, 2400
_BULLETS, _FIRST_NUMBERED_LIST, _DEEPEST_LIST = 2, 3, 8  # as numbering.xml has them
_UNNUMBERED = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="0"/></w:numPr>'
_BOXES = {"methods": "Methods", "explanation": "Explanation"}
_WITHIN = {**_BOXES, "equations": "Equation"}
_PARAGRAPHS = {"remark": "Remark", "absent": "Quote", "formula": "Formula", "lead": "Normal"}
_ON_COVER = {"institution": "CoverInstitution", "course": "CoverCourse", "author": "CoverAuthor"}


@frozen
class _Place:
    style: str = "Normal"
    anchor: str = ""  # the nearest id around
    kept: bool = False  # on one page
    depth: int = 0  # of lists
    turned: bool = False


@dataclass
class Body:
    inliner: Inliner
    sections: Sections
    pieces: list[str] = field(default_factory=list)
    numbered_lists: list[tuple[int, int, int]] = field(default_factory=list)  # id, level, first number
    _page_break_due: bool = False
    _bullet_due: str = ""
    _space_due: bool = False

    def xml(self, page: Element) -> str:
        self._walk(page, _Place())
        self._end_table()
        return "".join([*self.pieces, self.sections.ended()])

    def _walk(self, parent: Element, place: _Place) -> None:
        kinds = tree.classes(parent)
        style = next((_WITHIN[kind] for kind in kinds if kind in _WITHIN), place.style)
        place = replace(place, style=style, anchor=parent.get("id", place.anchor), kept=place.kept or "keep" in kinds)
        children = tree.blocks(parent)
        for child, following in zip(children, [*children[1:], None], strict=False):
            self._block(child, place, following)

    def _block(self, element: Element, place: _Place, following: Element | None) -> None:
        kinds = tree.classes(element)
        remark_follows = following is not None and "remark" in tree.classes(following)
        match element.tag:
            case "header" if "cover" in kinds:
                self._cover(element)
            case "header" if "masthead" in kinds:
                self._masthead(element)
            case "nav" if element.get("id") == "contents":
                self._contents(element)
            case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
                self._heading(element, place)
            case "p" | "dt" | "summary":
                style = next((_PARAGRAPHS[kind] for kind in kinds if kind in _PARAGRAPHS), place.style)
                leads = "lead" in kinds or (following is not None and "formula" in tree.classes(following))
                self._add(style, self.inliner.content(element), keep=leads, depth=place.depth)
            case "figure":
                self._walk(element, replace(place, style="Figure"))
            case "figcaption":
                self._add("Caption", self.inliner.content(element, anchor=place.anchor))
            case "div" if any("turned" in tree.classes(child) for child in element):
                self._turned(element, place)
            case "div" if "record" in kinds:  # the closing box, which shouldn't have the last page to itself
                self.pieces[-1:] = map(markup.kept_with_next, self.pieces[-1:])
                self._walk(element, place)
            case "div" if "scroll" in kinds:
                for table in element.findall("table"):
                    self._table(table, place, remark_follows)
            case "table":
                self._table(element, place, remark_follows)
            case "ul" | "ol":
                self._list(element, place)
            case "dl" if "facts" in kinds:
                self._facts(element, place)
            case "blockquote":
                self._walk(element, replace(place, style="Quote"))
            case "pre":
                lines = tree.text_of(element).rstrip("\n").expandtabs(4).split("\n")
                code = markup.LINE_BREAK.join(markup.run(line, markup.character_style("Code")) for line in lines)
                self._add("CodeBlock", code, depth=place.depth)
            case "hr":
                self._add("Rule", "")
            case _:
                self._walk(element, place)

    def _add(self, style: str, content: str, *, keep: bool = False, numbering: str = "", depth: int = 0) -> None:
        self._space_due &= style not in ("Remark", "Heading1")  # these bring their own
        self._end_table()
        numbering = numbering or self._bullet_due
        indent = f'<w:ind w:left="{LIST_INDENT * depth}"/>' if depth and not numbering else ""
        properties = markup.KEEP_WITH_NEXT * keep + "<w:pageBreakBefore/>" * self._page_break_due + numbering + indent
        self._page_break_due, self._bullet_due = False, ""
        self.pieces.append(markup.paragraph(style, content, properties))

    def _table(self, element: Element, place: _Place, with_next: bool) -> None:
        self._end_table()
        if self._page_break_due:
            self._add("AfterTable", "")
        room = self.sections.text_width(place.turned) / markup.TWIPS
        table = tables.table(element, self.inliner, place.anchor, room, whole=place.kept, with_next=with_next)
        self.pieces.append(table)
        self._space_due = True

    def _turned(self, element: Element, place: _Place) -> None:
        """Word can't turn a table, so it gets a page that lies on its side."""
        self.pieces.append(markup.paragraph("AfterTable", properties=self.sections.ended()))
        self._space_due = False
        self._walk(element, replace(place, turned=True))
        self.pieces.append(markup.paragraph("AfterTable", properties=self.sections.ended(turned=True)))
        self._space_due = False

    def _end_table(self) -> None:
        """A table has no space after it, and two that touch become one."""
        if self._space_due:
            self.pieces.append(markup.paragraph("AfterTable"))
        self._space_due = False

    def _heading(self, element: Element, place: _Place) -> None:
        content = self.inliner.content
        if place.style in _BOXES.values():
            self._add(f"{place.style}Heading", content(element))
        elif element.tag != "h2":
            self._add({"h1": "Title", "h3": "Heading2"}.get(element.tag, "Heading3"), content(element))
        elif (number := element.find("span[@class='number']")) is not None:
            element.text = number.tail  # Word numbers the headings itself
            element.remove(number)
            self._add("Heading1", self.inliner.bookmarked(element.get("id", place.anchor), content(element)))
        elif place.anchor == "findings":
            self._add("TOCHeading", content(element))  # it stands before the contents, not in them
        else:
            self._add("Heading1", content(element), numbering=_UNNUMBERED)

    def _cover(self, header: Element) -> None:
        for element in tree.blocks(header):
            style = _ON_COVER.get(element.get("class", ""), "CoverText" if element.find("img") is None else "CoverLogo")
            self._add("CoverTitle" if element.tag == "h1" else style, self.inliner.content(element))
        self._page_break_due = True

    def _masthead(self, header: Element) -> None:
        children = tree.blocks(header)
        for title in (element for element in children if element.tag == "h1"):
            self._add("Title", self.inliner.content(title))
        lines = [self.inliner.content(element) for element in children if element.tag != "h1"]
        self._add("Subtitle", markup.run("\u2003\u2002").join(lines))

    def _contents(self, nav: Element) -> None:
        for title in nav.findall("h2"):
            self._add("TOCHeading", self.inliner.content(title))
        links = list(nav.iter("a"))
        # Only the word processor knows the pages, so the entries are links with their numbers left empty. Word fills
        # them in on F9 or before printing. LibreOffice does so by itself, but only outside a table of contents.
        start, end = markup.field_for_word_only(r'TOC \o "1-1" \h \z')
        for link in links:
            name = self.inliner.bookmark_name(link.get("href", "#")[1:])
            number, _space, text = tree.text_of(link).partition(" ")
            entry = markup.TAB.join([markup.run(number), markup.run(text), markup.field(rf"PAGEREF {name} \h", "")])
            line = f'{start * (link is links[0])}<w:hyperlink w:anchor="{name}">{entry}</w:hyperlink>'
            self._add("Toc1", line + end * (link is links[-1]), keep=link is not links[-1])

    def _list(self, element: Element, place: _Place) -> None:
        level, number = min(place.depth, _DEEPEST_LIST), _BULLETS
        if element.tag == "ol":
            number = _FIRST_NUMBERED_LIST + len(self.numbered_lists)
            self.numbered_lists.append((number, level, tree.number(element, "start", 1)))
        style = "ListParagraph" if place.style == "Normal" else place.style
        for item in element:
            self._bullet_due = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'
            self._walk(item, replace(place, style=style, depth=level + 1))
            if self._bullet_due:  # an empty item
                self._add(style, "")

    def _facts(self, element: Element, place: _Place) -> None:
        style = f"{place.style}Fact" if place.style in _BOXES.values() else "Fact"
        facts = list(zip(element.findall("dt"), element.findall("dd"), strict=False))
        for index, (term, value) in enumerate(facts, 1):
            fits = text_width(tree.text_of(term), 10) * markup.TWIPS < TERM_WIDTH - 100
            gap = markup.TAB if fits else markup.LINE_BREAK
            content = self.inliner.content(term, "dt") + gap + self.inliner.content(value)
            self._add(style, content, keep=place.kept and index < len(facts))
        self._space_due = style == "Fact"
