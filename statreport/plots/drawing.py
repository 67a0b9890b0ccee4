"""Lays a chart out as a STATISTICA graph on a matplotlib Figure. Margins are computed, never searched for."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from statreport.core.chart import INK, WHITE, Axis, Chart, Formula, Image, Panel, Picture
from statreport.core.typeface import fitted, text_width
from statreport.plots import scales
from statreport.plots.layers import draw_labels, draw_layer, font
from statreport.plots.scales import TICK_SIZE, Ticks

_CREAM, _BORDER, _FRAME, _GRID = "#fffdf2", "#b9b6a6", "#333333", "#b4b4b4"
_TITLE_SIZE, _TEXT_SIZE = 9.5, 8.5
_LINE, _PAD, _TICK, _TICK_GAP = 12.0, 8.0, 2.5, 5.0
_COLOUR_BAR = 58.0
_LEGEND_KEY, _LONGEST_LEGEND = 34.0, 190.0
_SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,  # a dollar sign in a name is text
    "text.hinting": "no_hinting",
    "svg.fonttype": "none",
    "svg.hashsalt": "statreport",
    "pdf.fonttype": 42,
    "path.snap": False,
    "image.composite_image": False,
}
_settings_lock = threading.RLock()


@contextmanager
def report_style() -> Iterator[None]:
    """matplotlib's defaults and ours, whatever the caller has set, and only for as long as we draw."""
    defaults = {key: value for key, value in matplotlib.rcParamsDefault.items() if not key.startswith("backend")}
    with _settings_lock, matplotlib.rc_context(), warnings.catch_warnings():
        # The values are known to be valid, and checking 300 of them for each figure shows in a profile.
        dict.update(matplotlib.rcParams, defaults | _SETTINGS)
        warnings.filterwarnings("ignore", "Glyph .* missing")  # SVG keeps the letter, and its viewer finds a font
        yield


@dataclass(frozen=True)
class _Margins:
    left: float
    right: float
    below: float
    above: float


def draw(picture: Picture) -> Figure:
    with report_style():
        return _draw_formula(picture) if isinstance(picture, Formula) else _draw_chart(picture)


def _draw_formula(formula: Formula) -> Figure:
    from matplotlib.font_manager import FontProperties
    from matplotlib.patches import PathPatch
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    with matplotlib.rc_context({"text.parse_math": True}):
        shape = TextPath((0, 0), f"${formula.tex}$", prop=FontProperties(size=12, math_fontfamily="stix"))
    corners = np.asarray(shape.vertices)[shape.codes != shape.CLOSEPOLY]
    low, high = corners.min(axis=0) - 2, corners.max(axis=0) + 2
    figure = Figure(figsize=tuple((high - low) / 72), dpi=72, frameon=False)
    to_figure = Affine2D().translate(*-low).scale(1 / 72) + figure.dpi_scale_trans
    figure.add_artist(PathPatch(shape, fc=INK, lw=0, transform=to_figure))
    return figure


def _draw_chart(chart: Chart) -> Figure:
    cell_width = (chart.width - 2 * _PAD) / chart.columns
    margins = _margins(chart, cell_width)
    cell_height = margins.above + chart.height + margins.below
    title = [str(line) for line in chart.title if str(line)]
    legend = {str(text): None for panel in chart.panels for text in _legend_texts(panel)}
    legend_columns = _legend_columns(list(legend), chart.width)
    head, foot = _PAD + _LINE * len(title) + 3, _PAD / 2 + _LINE * ceil(len(legend) / legend_columns)
    height = head + cell_height * ceil(len(chart.panels) / chart.columns) + foot

    figure = Figure(figsize=(chart.width / 72, height / 72), dpi=72, facecolor=_CREAM, edgecolor=_BORDER, linewidth=1)
    for index, line in enumerate(title):
        size, bold = (_TEXT_SIZE, False) if index else (_TITLE_SIZE, True)
        size = max(min(size, size * (chart.width - 2 * _PAD) / text_width(line, size, bold)), 7.0)
        line = fitted(line, chart.width - _PAD, size, bold)
        figure.text(0.5, 1 - (_PAD + _LINE * (index + 0.7)) / height, line, ha="center", font=font(size, bold))

    keys: dict[str, Artist] = {}
    area = np.array([cell_width - margins.left - margins.right, chart.height])
    for index, panel in enumerate(chart.panels):
        row, column = divmod(index, chart.columns)
        corner = [_PAD + column * cell_width + margins.left, height - head - (row + 1) * cell_height + margins.below]
        left, bottom, wide, tall = np.append(corner, area) / np.tile([chart.width, height], 2)
        keys |= _draw_panel(figure.add_axes((left, bottom, wide, tall)), panel, area[0], area[1], margins)
    if keys:
        texts = [fitted(text, _LONGEST_LEGEND, TICK_SIZE) for text in keys]
        spacing: dict[str, Any] = {
            "borderaxespad": 0.3,
            "labelspacing": 0.45,
            "columnspacing": 1.4,
            "handletextpad": 0.4,
        }
        shown = figure.legend(
            keys.values(), ["-"] * len(keys), loc="lower center", ncols=legend_columns, frameon=False,
            prop=font(TICK_SIZE), **spacing,
        )  # fmt: skip
        for entry, text in zip(shown.get_texts(), texts, strict=True):
            entry.set_text(text)  # given directly, a name that starts with "_" would be dropped
    return figure


def _legend_texts(panel: Panel) -> list[object]:
    return [text for layer in panel.layers if not isinstance(layer, Image) and (text := getattr(layer, "legend", None))]


def _legend_columns(texts: list[str], width: float) -> int:
    widths = [min(text_width(text, TICK_SIZE), _LONGEST_LEGEND) + _LEGEND_KEY for text in texts]
    if sum(widths) <= width:
        return max(len(texts), 1)
    rows = ceil(len(texts) / max((width - _PAD) // max(widths), 1))
    return ceil(len(texts) / rows)


def _margins(chart: Chart, cell_width: float) -> _Margins:
    """One set of margins for all panels, so that they line up."""
    spans = [scales.limits(panel) for panel in chart.panels]
    pairs = list(zip(chart.panels, spans, strict=True))
    # Equal scales may widen the limits later, and so lengthen a number by a digit.
    left = max(
        scales.ticks(panel.y, y, chart.height, False).widest + 4 * panel.equal + _LINE * bool(str(panel.y.label))
        for panel, (_x, y) in pairs
    )
    has_bar = any(isinstance(layer, Image) and layer.legend for panel in chart.panels for layer in panel.layers)
    left, right = left + _TICK_GAP + 2, _COLOUR_BAR if has_bar else _PAD
    below = max(
        scales.ticks(panel.x, x, cell_width - left - right, True).depth + _LINE * bool(str(panel.x.label))
        for panel, (x, _y) in pairs
    )
    above = _LINE + 2 if any(str(panel.title) for panel in chart.panels) else 2
    return _Margins(left, right, below + _TICK_GAP + 4, above)


def _draw_panel(axes: Axes, panel: Panel, width: float, height: float, margins: _Margins) -> dict[str, Artist]:
    x, y = scales.limits(panel)
    if panel.equal:
        unit = max(abs(x[1] - x[0]) / width, abs(y[1] - y[0]) / height)
        x, y = scales.widened(x, unit * width), scales.widened(y, unit * height)
    axes.set(xlim=x, ylim=y)
    # Each of matplotlib's own ticks is five artists, which would take most of the drawing time.
    axes.set_axis_off()
    ruler = _Ruler(axes, width, height)
    if panel.framed:
        ruler.frame()
    ruler.level_axis(panel.x, scales.ticks(panel.x, x, width, True), margins.below)
    ruler.upright_axis(panel.y, scales.ticks(panel.y, y, height, False), margins.left)
    ruler.write(width / 2, height + 4, fitted(str(panel.title), width + _PAD, _TEXT_SIZE), _TEXT_SIZE, ha="center")

    keys = {}
    for layer in panel.layers:
        artist = draw_layer(axes, layer)
        if artist and (text := getattr(layer, "legend", None)):
            if isinstance(artist, AxesImage):
                ruler.colour_bar(artist, str(text))
            else:
                keys[str(text)] = artist
    draw_labels(axes, panel.layers, np.array([width, height]))
    return keys


@dataclass(frozen=True)
class _Ruler:
    """Draws around a panel, in points from its bottom left corner."""

    axes: Axes
    width: float
    height: float

    def write(self, x: float, y: float, text: str, size: float, **how: Any) -> None:
        if text:
            where: dict[str, Any] = {"transform": self.axes.transAxes, "clip_on": False, "rotation_mode": "anchor"}
            self.axes.add_artist(Text(x / self.width, y / self.height, text, font=font(size), **where, **how))

    def strokes(self, x0: Any, y0: Any, x1: Any, y1: Any, grid: bool = False) -> None:
        x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
        if gap.size:
            x, y = np.column_stack([x0, x1, gap]).ravel(), np.column_stack([y0, y1, gap]).ravel()
            look: dict[str, Any] = {"color": _GRID, "ls": (0, (1.5, 3)), "zorder": 1} if grid else {"color": _FRAME}
            line = Line2D(x / self.width, y / self.height, lw=0.5, transform=self.axes.transAxes, clip_on=False, **look)
            self.axes.add_artist(line)

    def frame(self) -> None:
        for fill, edge, order in ((WHITE, "none", 0), ("none", _FRAME, 3.5)):
            box = Rectangle((0, 0), 1, 1, fc=fill, ec=edge, lw=0.7, zorder=order, clip_on=False)
            box.set_transform(self.axes.transAxes)
            self.axes.add_artist(box)

    def level_axis(self, axis: Axis, ticks: Ticks, room: float) -> None:
        low, high = self.axes.get_xlim()
        places = (ticks.positions - low) / (high - low) * self.width
        self.strokes(places, 0, places, -_TICK)
        if axis.grid:
            self.strokes(places, 0, places, self.height, grid=True)
        for place, text in zip(places, ticks.texts, strict=True):
            if ticks.upright:
                self.write(place + ticks.size / 3, -_TICK_GAP, text, ticks.size, ha="right", rotation=90)
            elif place + text_width(text, TICK_SIZE) / 2 < self.width + 2 * _PAD - 1:
                self.write(place, -_TICK_GAP - 0.8 * ticks.size, text, ticks.size, ha="center")
        self.write(self.width / 2, 6 - room, fitted(str(axis.label), self.width, _TEXT_SIZE), _TEXT_SIZE, ha="center")

    def upright_axis(self, axis: Axis, ticks: Ticks, room: float) -> None:
        low, high = self.axes.get_ylim()
        places = (ticks.positions - low) / (high - low) * self.height
        self.strokes(0, places, -_TICK, places)
        if axis.grid:
            self.strokes(0, places, self.width, places, grid=True)
        for place, text in zip(places, ticks.texts, strict=True):
            self.write(-_TICK_GAP, place - ticks.size / 3, text, ticks.size, ha="right")
        label = fitted(str(axis.label), self.height + 2 * _LINE, _TEXT_SIZE)
        self.write(_TEXT_SIZE - room, self.height / 2, label, _TEXT_SIZE, ha="center", rotation=90)

    def colour_bar(self, image: AxesImage, label: str) -> None:
        left, right, tall = self.width + 8, self.width + 17, min(self.height, 150.0)
        bottom = (self.height - tall) / 2
        low, high = image.get_clim()
        extent = (left / self.width, right / self.width, bottom / self.height, (bottom + tall) / self.height)
        bar = AxesImage(self.axes, cmap=image.cmap, origin="lower", extent=extent)
        bar.set(data=np.linspace(low, high, 128)[:, None], transform=self.axes.transAxes, interpolation="none")
        self.axes.add_image(bar).set_clip_on(False)
        ticks = scales.ticks(Axis(), (low, high), tall, False)
        places = bottom + (ticks.positions - low) / (high - low) * tall
        self.strokes(right, places, right + _TICK, places)
        for place, text in zip(places, ticks.texts, strict=True):
            self.write(right + 4, place - TICK_SIZE / 3, text, TICK_SIZE)
        label = fitted(label, self.height, TICK_SIZE)
        self.write(self.width + _COLOUR_BAR - 2, self.height / 2, label, TICK_SIZE, ha="center", rotation=90)
