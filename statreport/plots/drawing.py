"""Lays a chart out as a STATISTICA graph on a matplotlib Figure. Margins are computed, never searched for."""

from math import ceil
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.image import AxesImage
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox

from statreport.core.arrays import Floats
from statreport.core.chart import INK, Chart, Formula, Image, Panel
from statreport.core.frozen import frozen
from statreport.core.typeface import fitted, text_width
from statreport.plots import scales
from statreport.plots.canvas import Area, LiveFigure, font, report_style, write
from statreport.plots.fonts import add_fallbacks
from statreport.plots.layers import draw_labels, draw_layer
from statreport.plots.ruler import COLOUR_BAR, LINE, PAD, TEXT_SIZE, TICK_GAP, Ruler, native_axes
from statreport.plots.scales import TICK_SIZE

_CREAM, _BORDER = "#fffdf2", "#b9b6a6"
_TITLE_SIZE = 9.5
_LEGEND_KEY, _LONGEST_LEGEND = 34.0, 190.0
_LEGEND_SPACING = {"borderaxespad": 0.3, "labelspacing": 0.45, "columnspacing": 1.4, "handletextpad": 0.4}


@frozen
class _Margins:
    left: float
    right: float
    below: float
    above: float


def draw(chart: Chart) -> Figure:
    """A figure for the user to keep."""
    with report_style():
        return draw_chart(chart, LiveFigure)[0]


def draw_formula(formula: Formula) -> Figure:
    tex = formula.tex.replace(r"\frac", r"\dfrac")  # at full size, as a displayed formula has them
    with matplotlib.rc_context({"text.parse_math": True}):
        shape = TextPath((0, 0), f"${tex}$", prop=FontProperties(size=11, math_fontfamily="stix"))
    corners = np.asarray(shape.vertices)[shape.codes != shape.CLOSEPOLY]
    low, high = corners.min(axis=0) - 2, corners.max(axis=0) + 2
    figure = Figure(figsize=tuple((high - low) / 72), dpi=72, frameon=False)
    to_figure = Affine2D().translate(*-low).scale(1 / 72) + figure.dpi_scale_trans
    figure.add_artist(PathPatch(shape, fc=INK, lw=0, transform=to_figure))
    return figure


def draw_chart(chart: Chart, kind: type[Figure] = Figure) -> tuple[Figure, list[Area]]:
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
        place = 0.5, 1 - (PAD + LINE * (index + 0.7)) / height
        write(figure, figure.transFigure, place, line, size, align="center", bold=bold)

    keys: dict[str, Artist] = {}
    areas = []
    inside = np.array([cell_width - margins.left - margins.right, chart.height])
    for index, panel in enumerate(chart.panels):
        row, column = divmod(index, chart.columns)
        corner = [PAD + column * cell_width + margins.left, height - head - (row + 1) * cell_height + margins.below]
        areas.append(_area(figure, panel, Bbox(np.array([corner, corner + inside]) / [chart.width, height]), inside))
        keys |= _draw_panel(areas[-1], panel, margins)
    if keys:
        _draw_legend(figure, keys, legend_columns)
    add_fallbacks(figure)
    return figure, areas


def _draw_legend(figure: Figure, keys: dict[str, Artist], columns: int) -> None:
    look: dict[str, Any] = {"loc": "lower center", "frameon": False, "prop": font(TICK_SIZE), **_LEGEND_SPACING}
    legend = figure.legend(keys.values(), ["-"] * len(keys), ncols=columns, **look)
    for entry, text in zip(legend.get_texts(), keys, strict=True):
        entry.set_text(fitted(text, _LONGEST_LEGEND, TICK_SIZE))  # given directly, "_name" would be dropped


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
    pairs = [(panel, scales.limits(panel)) for panel in chart.panels]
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


def _area(figure: Figure, panel: Panel, share: Bbox, size: Floats) -> Area:
    """`share` is the part of the figure that it takes."""
    x, y = scales.limits(panel)
    if panel.equal:
        unit = max(abs(x[1] - x[0]) / size[0], abs(y[1] - y[0]) / size[1])
        x, y = scales.widened(x, unit * size[0]), scales.widened(y, unit * size[1])
    is_live = isinstance(figure, LiveFigure)
    if not is_live and not any(isinstance(layer, Image) for layer in panel.layers):  # an image needs Axes
        return Area(figure, TransformedBbox(share, figure.transFigure), size, x, y)
    axes = figure.add_axes(share.bounds, xlim=x, ylim=y)
    axes.axison = is_live and panel.framed
    return Area(axes, axes.bbox, size, x, y)


def _draw_panel(area: Area, panel: Panel, margins: _Margins) -> dict[str, Artist]:
    """Returns what the legend should show for each text."""
    ruler = Ruler(area, *area.size)
    width, height = area.size
    across, up = scales.ticks(panel.x, area.x, width, True), scales.ticks(panel.y, area.y, height, False)
    if isinstance(area.parent, Axes) and area.parent.axison:
        native_axes(area.parent, panel, across, up)
    else:
        if panel.framed:
            ruler.frame()
        ruler.level_axis(panel.x, across, margins.below)
        ruler.upright_axis(panel.y, up, margins.left)
    ruler.write(width / 2, height + 4, fitted(str(panel.title), width + PAD, TEXT_SIZE), TEXT_SIZE, align="center")

    keys = {}
    for layer in panel.layers:
        artist = draw_layer(area, layer)
        if artist and (text := getattr(layer, "legend", None)):
            if isinstance(artist, AxesImage):
                ruler.colour_bar(artist, str(text))
            else:
                keys[str(text)] = artist
    draw_labels(area, panel.layers)
    return keys
