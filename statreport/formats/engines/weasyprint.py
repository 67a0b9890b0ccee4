"""PDF by WeasyPrint."""

import re
from base64 import b64decode
from collections.abc import Iterator
from typing import Any

import weasyprint.svg
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcherResponse

from statreport.core.typeface import FAMILY
from statreport.formats.engines import Copy

_SLOT = "page-of-"
_PICTURE = re.compile(r'<svg role="img" aria-label="([^"]*)" style="--points:[\d.]+"(.*?</svg>)', re.DOTALL)
_FONT = re.compile(r"url\(data:font/ttf;base64,([A-Za-z0-9+/=]{10000,})\)")


class _Word(str):
    """WeasyPrint sets a picture's text letter by letter, which is slow and reverses Arabic. This is one piece to it."""

    def __iter__(self) -> Iterator[str]:
        yield str(self)


def _text_of(node: Any, given: Any = weasyprint.svg.Node.text) -> Any:
    """Texts in other fonts aren't ours, and may give each letter its own place."""
    text = given.__get__(node)
    return _Word(text) if text and FAMILY in node.get("font-family", "") else text


weasyprint.svg.Node.text = property(_text_of)


class _Enclosures(weasyprint.URLFetcher):  # type: ignore[misc]
    """The page's pictures and fonts, which WeasyPrint reads far sooner as files than as part of the page."""

    def __init__(self) -> None:
        super().__init__(allowed_protocols={"data"})
        self._files: dict[str, tuple[bytes, dict[str, str]]] = {}

    def taken_from(self, html: str) -> str:
        def picture(found: re.Match[str]) -> str:
            url = self._url(f"<svg{found[2]}".encode(), "image/svg+xml")
            return f'<img src="{url}" alt="{found[1]}">'

        return _FONT.sub(lambda font: f"url({self._url(b64decode(font[1]), 'font/ttf')})", _PICTURE.sub(picture, html))

    def _url(self, content: bytes, media_type: str) -> str:
        url = f"enclosure:{len(self._files)}"
        self._files[url] = content, {"Content-Type": media_type}
        return url

    def fetch(self, url: str, headers: Any = None) -> Any:
        return URLFetcherResponse(url, *self._files[url]) if url in self._files else super().fetch(url, headers)


def printed(copy: Copy) -> bytes:
    fonts, enclosures = FontConfiguration(), _Enclosures()
    settings = {"pdf_variant": "pdf/a-3b" if copy.pdf_a else None}

    def laid_out(html: str) -> Any:
        return weasyprint.HTML(string=html, url_fetcher=enclosures).render(font_config=fonts, **settings)

    document = laid_out(enclosures.taken_from(copy.html))
    if copy.count not in (None, len(document.pages)):
        return b""
    numbers = {name: number for number, sheet in reversed(list(enumerate(document.pages, 1))) for name in sheet.anchors}
    for index, sheet in enumerate(document.pages):
        if slots := {name.removeprefix(_SLOT): box for name, box in sheet.anchors.items() if name.startswith(_SLOT)}:
            marks = "".join(_number_at(box, numbers[name]) for name, box in slots.items())
            style = f"@page {{ size: {sheet.width}px {sheet.height}px; margin: 0 }}"
            document.pages[index] = _Overprinted(sheet, laid_out(f"<style>{style}</style>{marks}").pages[0])
    return bytes(document.write_pdf(**settings))


def _number_at(box: tuple[float, float, float, float], number: int) -> str:
    left, top, right, bottom = box
    place = f"position: absolute; left: {left}px; top: {top}px; width: {right - left}px"
    return f'<div style="{place}; text-align: right; font: 10pt/{bottom - top}px {FAMILY}">{number}</div>'


class _Overprinted:
    """A page with the contents' page numbers printed over it. CSS's target-counter would lay the report out twice."""

    def __init__(self, sheet: Any, overlay: Any) -> None:
        self._sheet, self._overlay = sheet, overlay

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sheet, name)

    def paint(self, stream: Any, scale: float = 1) -> None:
        self._sheet.paint(stream, scale)
        self._overlay.paint(stream, scale)
