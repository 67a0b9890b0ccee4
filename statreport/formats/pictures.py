"""Pictures in a page. Each is ordered as soon as a template names it, and put in place when the page is complete."""

import re
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from statreport.core.chart import Chart, Picture
from statreport.core.handoff import Promise
from statreport.core.language import Text, _
from statreport.core.progress import track
from statreport.plots.painter import paint

if TYPE_CHECKING:
    from statreport.plots.export import PictureFormat

DRAWING = _("Drawing figures")

_SLOT = re.compile(r'<img data-picture="(\d+)" alt="([^"]*)">')
_REFERENCE = re.compile(r'(id="|href="#|url\(#)(?=[^<>]*>)')
_WIDTH = re.compile(r'width="([\d.]+)pt"')


@dataclass
class Pictures:
    form: "PictureFormat | None"  # None only notes which charts the templates ask for
    charts: dict[Any, Chart] = field(default_factory=dict)
    orders: list[Promise[bytes]] = field(default_factory=list)
    _numbers: dict[object, int] = field(default_factory=dict)

    @property
    def on_screen(self) -> bool:
        return self.form == "svg-with-names"

    def slot(self, key: object, picture: Picture, description: Text) -> Markup:
        """An image that names one of the `orders`. Escaped text can't imitate it. A key that comes twice has one."""
        if isinstance(picture, Chart):
            self.charts.setdefault(key, picture)
        number = self._numbers.setdefault(key, len(self._numbers))
        if self.form and number == len(self.orders):
            self.orders.append(paint(picture, self.form))
        return Markup('<img data-picture="{}" alt="{}">').format(number, str(description))

    def fill(self, page: str) -> str:
        """The page with SVG in its slots."""
        drawn = [order().decode() for order in track(self.orders, DRAWING, len(self.orders))]
        places = count()

        def embedded(slot: re.Match[str]) -> str:
            svg = _REFERENCE.sub(rf"\1f{next(places)}", drawn[int(slot[1])])  # no two pictures may share an id
            width = _WIDTH.search(svg)
            assert width
            return f'<svg role="img" aria-label="{slot[2]}" style="--points:{width[1]}"{svg.removeprefix("<svg")}'

        return _SLOT.sub(embedded, page)
