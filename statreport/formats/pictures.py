"""Pictures in a page. Each is ordered as soon as a template names it, and put in place when the page is complete."""

import re
from typing import Any, Literal, TypeAlias

from markupsafe import Markup, escape

from statreport.core.chart import Chart, Picture
from statreport.core.language import Text, _
from statreport.core.progress import track
from statreport.formats.environment import data_url
from statreport.plots.painter import Promise, paint

# "screen" and "inline" put the SVG in the page, the first with names on hovering; "image" and "bitmap" use <img>.
Embedding: TypeAlias = Literal["screen", "inline", "image", "bitmap"]

_SLOT = re.compile(r"<picture-slot (\d+)>")
_REFERENCE = re.compile(r'(id="|href="#|url\(#)(?=[^<>]*>)')
_WIDTH = re.compile(r'width="([\d.]+)pt"')


class Pictures:
    def __init__(self, embedding: Embedding) -> None:
        self.embedding = embedding
        self.charts: dict[Any, Chart] = {}
        self._orders: dict[object, Promise] = {}
        self._slots: list[tuple[Promise, Text]] = []

    def slot(self, key: object, picture: Picture, description: Text) -> Markup:
        """A mark for `fill`. Escaped text can't imitate it. A key that comes twice is drawn once."""
        if isinstance(picture, Chart):
            self.charts.setdefault(key, picture)
        return self._mark(key, picture, description)

    def _mark(self, key: object, picture: Picture, description: Text) -> Markup:
        if key not in self._orders:
            embedding = self.embedding
            form = "svg-with-names" if embedding == "screen" else "png" if embedding == "bitmap" else "svg"
            self._orders[key] = paint(picture, form)  # type: ignore[arg-type]
        self._slots.append((self._orders[key], description))
        return Markup(f"<picture-slot {len(self._slots) - 1}>")

    def fill(self, page: str) -> str:
        slots = track(self._slots, _("Drawing figures"), len(self._slots))
        filled = [self._embedded(promise(), escape(text), index) for index, (promise, text) in enumerate(slots)]
        return _SLOT.sub(lambda slot: filled[int(slot[1])], page)

    def _embedded(self, content: bytes, description: str, index: int) -> str:
        if self.embedding == "bitmap":
            return f'<img src="{data_url(content, "image/png")}" alt="{description}">'
        if self.embedding == "image":
            return f'<img src="{data_url(content, "image/svg+xml")}" alt="{description}">'
        svg = _REFERENCE.sub(rf"\1f{index}", content.decode())
        width = _WIDTH.search(svg)
        assert width
        return f'<svg role="img" aria-label="{description}" style="--points:{width[1]}"{svg.removeprefix("<svg")}'
