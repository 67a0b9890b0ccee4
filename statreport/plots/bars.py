"""Bar charts of categories."""

from collections.abc import Sequence

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.chart import Axis, Boxes, Chart, Layer, Panel, Texts, group_style
from statreport.core.language import Text, _, format_number
from statreport.core.typeface import TEXT_WIDTH
from statreport.plots.plane import largest

MOST_BARS = 24  # in a panel
_PITCH = 12.5


def bar_panel(title: str, levels: Sequence[str], lengths: Floats, label: Text, groups: Sequence[Text] = ()) -> Panel:
    """Level bars with their values. `lengths` is levels x groups, and of too many levels the largest are drawn."""
    count = lengths.shape[1]
    drawn = np.sort(largest(lengths.sum(axis=1), max(MOST_BARS // count, 2)))
    layers: list[Layer] = []
    half = 0.38 / count
    for group, ends in enumerate(lengths[drawn].T):
        y = np.arange(len(drawn)) + (2 * group + 1 - count) * half
        bars = (0 * ends, ends, y - half, y + half)
        colour = group_style(group).colour
        layers.append(Boxes(*bars, fill=colour, edge=colour, legend=groups[group]) if groups else Boxes(*bars))
        texts = [format_number(round(end)) for end in ends]
        layers.append(Texts(ends + 0.015 * lengths.max(), y, texts, size=7, align="left"))
    x = Axis(label, limits=(0, lengths.max() * (1.1 + 0.04 * len(str(round(lengths.max()))))), integer=True)
    names = Axis(names=[levels[row] for row in drawn], limits=(len(drawn) - 0.4, -0.6), grid=False)
    part = _("{name} ({shown} most frequent of {count})", name=title, shown=len(drawn), count=len(levels))
    return Panel(layers, x, names, title=title if len(drawn) == len(levels) else part)


def bar_charts(title: Text, panels: Sequence[Panel], caption: Text) -> list[Chart]:
    """As many panels in each as fill about half a page."""
    bars = [sum(len(layer.left) for layer in panel.layers if isinstance(layer, Boxes)) for panel in panels]
    each = 2 * max(int(330 // (_PITCH * max(bars, default=0) + 55)), 1)
    charts = []
    for start in range(0, len(panels), each):
        some, height = panels[start : start + each], max(_PITCH * max(bars[start : start + each]), 45)
        width = TEXT_WIDTH if len(some) > 1 else 340
        charts.append(Chart([title], some, caption, height=height, width=width, columns=min(len(some), 2)))
    return charts
