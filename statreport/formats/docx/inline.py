"""What stands inside a paragraph: text, links, numbered labels and pictures."""

import re
from base64 import b64decode
from dataclasses import dataclass, field
from io import BytesIO
from itertools import count
from xml.etree.ElementTree import Element

from statreport.core.progress import advance
from statreport.formats.docx import markup, tree
from statreport.formats.office import Package, escaped
from statreport.formats.pictures import DRAWING, Pictures

# In the order that Word demands.
_LOOKS = {
    "<w:b/>": ("b", "strong"),
    "<w:i/>": ("i", "em"),
    "<w:strike/>": ("s", "del"),
    '<w:u w:val="single"/>': ("u",),
    '<w:vertAlign w:val="superscript"/>': ("sup",),
    '<w:vertAlign w:val="subscript"/>': ("sub",),
}
_STYLES = {"link": "Hyperlink", "marked": "Marked", "code": "Code", "small": "Small", "dt": "Faint"}
_SPACES = re.compile(r"[ \t\r\n]+")
_LABEL = re.compile(r"(\D*)(\d+)(.*)", re.DOTALL)
_DATA_URL = re.compile(r"data:image/(?:png|jpeg);base64,")
_EMU = 12_700  # in a point
_TALLEST = 620.0
_LOGO = (180.0, 90.0)


@dataclass
class Inliner:
    package: Package
    bitmaps: Pictures
    width: float  # of the text, in points
    _ids: "count[int]" = field(default_factory=lambda: count(1))
    _pictures: dict[str, tuple[str, float, float]] = field(default_factory=dict)
    _anchors: dict[str, str] = field(default_factory=dict)

    def content(self, element: Element, *within: str, anchor: str = "") -> str:
        """An element's runs. With `anchor`, its bold opening such as "Table 3." is that anchor's label."""
        if not len(element):  # most cells of a table
            return markup.run(_SPACES.sub(" ", element.text or "").strip(" "), _look(within))
        element.text = (element.text or "").lstrip(" \t\r\n")
        element[-1].tail = (element[-1].tail or "").rstrip(" \t\r\n")
        return self._runs(element, within, anchor if element[0].tag == "b" and not element.text else "")

    def bookmark_name(self, anchor: str) -> str:
        """Names of this form are hidden from the user."""
        return self._anchors.setdefault(anchor, f"_Ref{100_000_000 + len(self._anchors)}")

    def bookmarked(self, anchor: str, content: str) -> str:
        mark = f'w:id="{next(self._ids)}"'
        return f'<w:bookmarkStart {mark} w:name="{self.bookmark_name(anchor)}"/>{content}<w:bookmarkEnd {mark}/>'

    def _runs(self, element: Element, within: tuple[str, ...], anchor: str = "") -> str:
        look = _look(within)
        pieces = [markup.run(_SPACES.sub(" ", element.text or ""), look)]
        for index, child in enumerate(element):
            tail = _SPACES.sub(" ", child.tail or "")
            pieces.append(self._label(child, anchor) if anchor and not index else self._child(child, within))
            pieces.append(markup.run(tail.lstrip(" ") if child.tag == "br" else tail, look))
        return "".join(pieces)

    def _child(self, element: Element, within: tuple[str, ...]) -> str:
        if element.tag == "br":
            return markup.LINE_BREAK
        if element.tag == "img":
            return self._picture(element)
        target = element.get("href", "")
        if re.fullmatch(r"#(table|figure)-\d+", target) and _LABEL.fullmatch(tree.text_of(element)):
            return self._reference(target[1:], tree.text_of(element), _look(within))
        if link := self.package.add_link(target):
            runs = self._runs(element, (*within, "link"))
            return f'<w:hyperlink r:id="{link}">{runs}</w:hyperlink>'
        return self._runs(element, (*within, element.tag))

    def _reference(self, anchor: str, shown: str, look: str) -> str:
        return markup.field(rf"REF {self.bookmark_name(anchor)} \h \* MERGEFORMAT", shown, look)

    def _label(self, element: Element, anchor: str) -> str:
        """A number that Word keeps in sequence when the author adds a table or a figure."""
        bold = markup.character_style("Strong")
        if not (found := _LABEL.fullmatch(tree.text_of(element))):
            return self._child(element, ())
        word, digits, rest = found.groups()
        if len(rest) > 1:  # "Table 3 (continued)."
            return self._reference(anchor, word + digits, bold) + markup.run(rest, bold)
        sequence = re.sub(r"\W", "", word)
        label = markup.run(word, bold) + markup.field(rf"SEQ {sequence} \* ARABIC", digits, bold)
        return self.bookmarked(anchor, label) + markup.run(rest, bold)

    def _picture(self, element: Element) -> str:
        source, description = element.get("data-picture") or element.get("src", ""), element.get("alt", "")
        if not (stored := self._stored(source)):
            return markup.run(description)
        relation, width, height = stored
        widest, tallest = _LOGO if "logo" in tree.classes(element) else (self.width, _TALLEST)
        scale = min(1.0, widest / width, tallest / height) * _EMU
        size, number = f'cx="{round(width * scale)}" cy="{round(height * scale)}"', next(self._ids)
        name = f'id="{number}" name="Picture {number}" descr="{escaped(description)}"'
        return (
            f'<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent {size}/><wp:docPr {name}/>'
            '<wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect="1"/></wp:cNvGraphicFramePr>'
            '<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture">'
            f"<pic:pic><pic:nvPicPr><pic:cNvPr {name}/><pic:cNvPicPr/></pic:nvPicPr>"
            f'<pic:blipFill><a:blip r:embed="{relation}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
            f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm>'
            '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>'
            "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
        )

    def _stored(self, source: str) -> tuple[str, float, float] | None:
        """A picture's relation and its size in points. One that is shown twice is stored once."""
        from PIL import Image

        if source not in self._pictures:
            content = self._content(source)
            try:
                image = Image.open(BytesIO(content), formats=("PNG", "JPEG"))
            except OSError:
                return None
            points = 72 / (float(image.info.get("dpi", (0,))[0]) or 96)
            kind = "png" if image.format == "PNG" else "jpeg"
            name = f"word/media/picture{len(self._pictures) + 1}.{kind}"
            relation = self.package.add_picture(name, f"image/{kind}", content)
            self._pictures[source] = relation, image.width * points, image.height * points
        return self._pictures[source]

    def _content(self, source: str) -> bytes:
        """A figure is waited for only now, so that drawing and writing overlap. A file or a URL is never fetched."""
        orders = self.bitmaps.orders
        if source.isdecimal() and int(source) < len(orders):
            advance(DRAWING, (int(source) + 1) / len(orders))
            return orders[int(source)]()
        try:
            return b64decode(source[found.end() :]) if (found := _DATA_URL.match(source)) else b""
        except ValueError:
            return b""


def _look(within: tuple[str, ...]) -> str:
    if not within:
        return ""
    styles = [markup.character_style(style) for tag, style in _STYLES.items() if tag in within]
    return "".join([*styles[:1], *(look for look, tags in _LOOKS.items() if any(tag in within for tag in tags))])
