"""Lays a chart out as a STATISTICA graph on a matplotlib Figure. Margins are computed, never searched for."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from math import ceil
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.patches import Rectangle

from statreport.core.chart import INK, Chart, Formula, Image, Panel, Picture
from statreport.core.typeface import fitted, text_width
from statreport.plots import scales
from statreport.plots.fonts import add_fallbacks
from statreport.plots.layers import draw_labels, draw_layer, font
from statreport.plots.ruler import COLOUR_BAR, LINE, PAD, TEXT_SIZE, TICK_GAP, Ruler
from statreport.plots.scales import TICK_SIZE

_CREAM, _BORDER = "#fffdf2", "#b9b6a6"
_TITLE_SIZE = 9.5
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


class LiveFigure(Figure):
    """A figure for the user to keep. It has matplotlib's own axes, and shows itself in a notebook without pyplot."""

    def _repr_png_(self) -> bytes:
        file = BytesIO()
        with report_style():
            self.savefig(file, format="png", dpi=110)
        return file.getvalue()


def draw(picture: Picture, live: bool = True) -> Figure:
    with report_style():
        if isinstance(picture, Formula):
            return _draw_formula(picture)
        return _draw_chart(picture, LiveFigure if live else Figure)


def _draw_formula(formula: Formula) -> Figure:
    from matplotlib.font_manager import FontProperties
    from matplotlib.patches import PathPatch
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    tex = formula.tex.replace(r"\frac", r"\dfrac")  # at full size, as a displayed formula has them
    with matplotlib.rc_context({"text.parse_math": True}):
        shape = TextPath((0, 0), f"${tex}$", prop=FontProperties(size=11, math_fontfamily="stix"))
    corners = np.asarray(shape.vertices)[shape.codes != shape.CLOSEPOLY]
    low, high = corners.min(axis=0) - 2, corners.max(axis=0) + 2
    figure = Figure(figsize=tuple((high - low) / 72), dpi=72, frameon=False)
    to_figure = Affine2D().translate(*-low).scale(1 / 72) + figure.dpi_scale_trans
    figure.add_artist(PathPatch(shape, fc=INK, lw=0, transform=to_figure))
    return figure


def _draw_chart(chart: Chart, kind: type[Figure]) -> Figure:
    cell_width = (chart.width - 2 * PAD) / chart.columns
    margins = _margins(chart, cell_width)
    cell_height = margins.above + chart.height + margins.below
    title = [str(line) for line in chart.title if str(line)]
    legend = {str(text): None for panel in chart.panels for text in _legend_texts(panel)}
    legend_columns = _legend_columns(list(legend), chart.width)
    head, foot = PAD + LINE * len(title) + 3, PAD / 2 + LINE * ceil(len(legend) / legend_columns)
    height = head + cell_height * ceil(len(chart.panels) / chart.columns) + foot

    figure = kind(figsize=(chart.width / 72, height / 72), dpi=72, facecolor=_CREAM)
    inset = np.array([0.5 / chart.width, 0.5 / height])
    figure.add_artist(Rectangle(tuple(inset), *(1 - 2 * inset), fill=False, ec=_BORDER, lw=0.5))
    for index, line in enumerate(title):
        size, bold = (TEXT_SIZE, False) if index else (_TITLE_SIZE, True)
        size = max(min(size, size * (chart.width - 2 * PAD) / text_width(line, size, bold)), 7.0)
        line = fitted(line, chart.width - PAD, size, bold)
        figure.text(0.5, 1 - (PAD + LINE * (index + 0.7)) / height, line, ha="center", font=font(size, bold))

    keys: dict[str, Artist] = {}
    area = np.array([cell_width - margins.left - margins.right, chart.height])
    for index, panel in enumerate(chart.panels):
        row, column = divmod(index, chart.columns)
        corner = [PAD + column * cell_width + margins.left, height - head - (row + 1) * cell_height + margins.below]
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
    add_fallbacks(figure)
    return figure


def _legend_texts(panel: Panel) -> list[object]:
    return [text for layer in panel.layers if not isinstance(layer, Image) and (text := getattr(layer, "legend", None))]


def _legend_columns(texts: list[str], width: float) -> int:
    widths = [min(text_width(text, TICK_SIZE), _LONGEST_LEGEND) + _LEGEND_KEY for text in texts]
    if sum(widths) <= width:
        return max(len(texts), 1)
    rows = ceil(len(texts) / max((width - PAD) // max(widths), 1))
    return ceil(len(texts) / rows)


def _margins(chart: Chart, cell_width: float) -> _Margins:
    """One set of margins for all panels, so that they line up."""
    spans = [scales.limits(panel) for panel in chart.panels]
    pairs = list(zip(chart.panels, spans, strict=True))
    # Equal scales may widen the limits later, and so lengthen a number by a digit.
    left = max(
        scales.ticks(panel.y, y, chart.height, False).widest + 4 * panel.equal + LINE * bool(str(panel.y.label))
        for panel, (_x, y) in pairs
    )
    has_bar = any(isinstance(layer, Image) and layer.legend for panel in chart.panels for layer in panel.layers)
    left, right = left + TICK_GAP + 2, COLOUR_BAR if has_bar else PAD
    below = max(
        scales.ticks(panel.x, x, cell_width - left - right, True).depth + LINE * bool(str(panel.x.label))
        for panel, (x, _y) in pairs
    )
    above = LINE + 2 if any(str(panel.title) for panel in chart.panels) else 2
    return _Margins(left, right, below + TICK_GAP + 4, above)


def _draw_panel(axes: Axes, panel: Panel, width: float, height: float, margins: _Margins) -> dict[str, Artist]:
    x, y = scales.limits(panel)
    if panel.equal:
        unit = max(abs(x[1] - x[0]) / width, abs(y[1] - y[0]) / height)
        x, y = scales.widened(x, unit * width), scales.widened(y, unit * height)
    axes.set(xlim=x, ylim=y)
    ruler = Ruler(axes, width, height)
    across, up = scales.ticks(panel.x, x, width, True), scales.ticks(panel.y, y, height, False)
    if isinstance(axes.figure, LiveFigure) and panel.framed:
        ruler.native_axes(panel, across, up)
    else:
        # Each of matplotlib's own ticks is five artists, which would take most of the drawing time.
        axes.set_axis_off()
        if panel.framed:
            ruler.frame()
        ruler.level_axis(panel.x, across, margins.below)
        ruler.upright_axis(panel.y, up, margins.left)
    ruler.write(width / 2, height + 4, fitted(str(panel.title), width + PAD, TEXT_SIZE), TEXT_SIZE, ha="center")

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
