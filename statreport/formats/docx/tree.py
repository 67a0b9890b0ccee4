"""The page as a tree of elements. It forgives the end tags that HTML lets a template's author leave out."""

from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

_BLOCK_TAGS = (
    "address article aside blockquote dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header hr li "
    "main nav ol p pre section summary table ul"
)
BLOCKS = frozenset(_BLOCK_TAGS.split())
_EMPTY = frozenset({"br", "col", "hr", "img", "input", "link", "meta", "wbr"})
_UNSEEN = frozenset({"head", "script", "style", "svg", "template", "title"})
_ENDED_BY = {
    "p": BLOCKS | {"td", "th", "tr"},
    "li": {"li"},
    "dt": {"dt", "dd"},
    "dd": {"dt", "dd"},
    "td": {"td", "th", "tr", "tbody"},
    "th": {"td", "th", "tr", "tbody"},
    "tr": {"tr", "tbody"},
    "thead": {"tbody"},
    "head": {"body"},
}


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("div")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while tag in _ENDED_BY.get(self.open[-1].tag, ()):
            self.open.pop()
        if tag in ("html", "body"):
            return
        element = Element(tag, {name: value or "" for name, value in attrs})
        if tag not in _UNSEEN:
            self.open[-1].append(element)
        if tag not in _EMPTY:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self.open) - 1, 0, -1):
            if self.open[depth].tag == tag:
                del self.open[depth:]
                return

    def handle_data(self, data: str) -> None:
        parent = self.open[-1]
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + data
        else:
            parent.text = (parent.text or "") + data


def parsed(page: str) -> Element:
    builder = _Builder()
    builder.feed(page)
    builder.close()
    return builder.open[0]


def classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def text_of(element: Element) -> str:
    return "".join(element.itertext())


def number(element: Element, attribute: str, default: int) -> int:
    value = element.get(attribute, "")
    return int(value) if value.isdecimal() else default


def blocks(parent: Element) -> list[Element]:
    """The children, with each stretch of bare text and inline elements wrapped in a paragraph."""
    found = Element("div")
    loose = SubElement(found, "p", loose="")
    loose.text = parent.text
    for child in parent:
        if child.tag in BLOCKS:
            found.append(child)
            loose = SubElement(found, "p", loose="")
            loose.text = child.tail
        else:
            loose.append(child)
    return [block for block in found if "loose" not in block.attrib or len(block) or (block.text or "").strip()]
