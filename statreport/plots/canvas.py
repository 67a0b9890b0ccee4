"""What every picture is drawn on: matplotlib's settings, the figure, its plotting areas, and text."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from io import BytesIO
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Affine2D, Bbox, BboxBase, BboxTransform, BboxTransformTo, Transform

from statreport.core.arrays import Floats
from statreport.core.chart import INK
from statreport.core.frozen import frozen
from statreport.core.typeface import FAMILY, font_file, foreign_letters, text_width

_SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,  # a dollar sign in a name is text
    "text.hinting": "no_hinting",
    "svg.fonttype": "none",
    "svg.hashsalt": "statreport",
    "pdf.fonttype": 42,
    "path.snap": False,
    "image.composite_image": False,
}
_SHARE_BEFORE_ANCHOR = {"left": 0.0, "center": 0.5, "right": 1.0}
_settings_lock = threading.RLock()


@contextmanager
def report_style() -> Iterator[None]:
    """matplotlib's defaults and ours, whatever the caller has set, and only for as long as we draw."""
    defaults = {key: value for key, value in dict.items(matplotlib.rcParamsDefault) if not key.startswith("backend")}
    with _settings_lock, matplotlib.rc_context(), warnings.catch_warnings():
        # The values are known to be valid, and checking 300 of them for each figure shows in a profile.
        dict.update(matplotlib.rcParams, defaults | _SETTINGS)
        warnings.filterwarnings("ignore", "Glyph .* missing")  # SVG keeps the letter, and its viewer finds a font
        yield


class LiveFigure(Figure):
    """A figure for the user to keep and change: its axes and texts are matplotlib's own. It shows in a notebook."""

    def _repr_png_(self) -> bytes:
        file = BytesIO()
        with report_style():
            self.savefig(file, format="png", dpi=110)
        return file.getvalue()


@frozen
class Area:
    """A panel's plotting area. Axes take as long to make as all that is drawn on them, so they may be left out."""

    parent: Axes | Figure
    box: BboxBase  # on the figure
    size: Floats  # in points
    x: tuple[float, float]
    y: tuple[float, float]

    @cached_property
    def in_points(self) -> Transform:
        """For places given from its bottom left corner."""
        return Affine2D().scale(*(1 / self.size)) + BboxTransformTo(self.box)

    @cached_property
    def in_data(self) -> Transform:
        if isinstance(self.parent, Axes):
            return self.parent.transData
        return BboxTransform(Bbox(np.column_stack([self.x, self.y])), self.box)

    @property
    def scale(self) -> Floats:
        """Points for a unit of the data, across and up."""
        scale: Floats = self.size / np.array([self.x[1] - self.x[0], self.y[1] - self.y[0]])
        return scale

    def add(self, artist: Artist) -> Artist:
        """What is placed by the data, and cut off at the edge."""
        artist.set_transform(self.in_data)
        artist.set_clip_box(self.box)
        return self.parent.add_artist(artist)


@cache
def font(size: float, bold: bool = False) -> FontProperties:
    """Naming the file keeps the font out of matplotlib's global list; the families are for SVG viewers."""
    weight = "bold" if bold else "normal"
    return FontProperties(family=[FAMILY, "Arial"], size=size, weight=weight, fname=font_file(bold))


def write(
    parent: Axes | Figure,
    transform: Transform,
    place: tuple[float, float],
    text: str,
    size: float,
    *,
    align: str = "left",
    upright: bool = False,
    bold: bool = False,
    colour: str = INK,
) -> None:
    """A line of text whose baseline passes through the place. An upright one runs upward."""
    if not text:
        return
    if isinstance(parent.figure, LiveFigure) or "\n" in text or foreign_letters(text):
        turn: dict[str, Any] = {"rotation": 90 * upright, "rotation_mode": "anchor"}
        parent.text(*place, text, transform=transform, font=font(size, bold), color=colour, ha=align, zorder=4, **turn)
    else:
        lead = _SHARE_BEFORE_ANCHOR[align] * text_width(text, size, bold)
        parent.add_artist(_Inscription(transform, place, text, font(size, bold), colour, lead, upright))


@dataclass(eq=False)
class _Inscription(Artist):
    """Text whose width we know. matplotlib's own would spend a third of the drawing time on measuring it."""

    transform: Transform
    place: tuple[float, float]
    text: str
    font: FontProperties
    colour: str
    lead: float  # it begins so many points before its place
    upright: bool
    zorder = 4

    def __post_init__(self) -> None:
        super().__init__()

    def draw(self, renderer: RendererBase) -> None:
        x, y = self.transform.transform(self.place)
        lead = renderer.points_to_pixels(self.lead)
        x, y = (x, y - lead) if self.upright else (x - lead, y)
        if renderer.flipy():
            y = renderer.get_canvas_width_height()[1] - y
        pen = renderer.new_gc()
        pen.set_foreground(self.colour)
        renderer.draw_text(pen, x, y, self.text, self.font, 90 * self.upright)
        pen.restore()
