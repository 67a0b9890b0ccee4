"""What stands around a panel: its frame, grid, ticks, axis titles and colour bar."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from statreport.core.chart import WHITE, Axis, Panel
from statreport.core.frozen import frozen
from statreport.core.language import current_code, format_number, speaking
from statreport.core.typeface import fitted, text_width
from statreport.plots import scales
from statreport.plots.canvas import Area, font, write
from statreport.plots.scales import TICK_SIZE, Ticks
from statreport.plots.shapes import segments

TEXT_SIZE = 8.5
LINE, PAD, TICK_GAP = 12.0, 8.0, 5.0
COLOUR_BAR = 58.0
_TICK = 2.5
_FRAME, _GRID = "#333333", "#b4b4b4"
_DOTTED = (0, (1.5, 3))


def native_axes(axes: Axes, panel: Panel, across: Ticks, up: Ticks) -> None:
    """Ticks that follow when the user changes the limits."""
    language = current_code()

    def number(value: float, _place: float) -> str:
        with speaking(language):
            return format_number(value, ".10g")

    for native, axis, ticks in ((axes.xaxis, panel.x, across), (axes.yaxis, panel.y, up)):
        native.set_label_text(str(axis.label), font=font(TEXT_SIZE))
        native.labelpad = 2
        if axis.names is None:
            native.set_major_locator(MaxNLocator(len(ticks.texts) + 1, steps=[1, 2, 5, 10], integer=axis.integer))
            native.set_major_formatter(number)
        else:
            native.set_ticks(ticks.positions, ticks.texts, rotation=90 * ticks.upright)
        native.set_tick_params(length=_TICK, width=0.5, pad=TICK_GAP - _TICK)
        for label in native.get_ticklabels():
            label.set_fontproperties(font(ticks.size))
        if axis.grid:
            native.grid(color=_GRID, ls=_DOTTED, lw=0.5)
    axes.set_axisbelow(True)


@frozen
class Ruler:
    """Draws around a panel, in points from its bottom left corner."""

    area: Area
    width: float
    height: float

    def write(self, x: float, y: float, text: str, size: float, **how: Any) -> None:
        write(self.area.parent, self.area.in_points, (x, y), text, size, **how)

    def strokes(self, x0: Any, y0: Any, x1: Any, y1: Any, grid: bool = False) -> None:
        line = segments(x0, y0, x1, y1)
        if len(line.x):
            look: dict[str, Any] = {"color": _GRID, "ls": _DOTTED, "zorder": 1} if grid else {"color": _FRAME}
            self._add(Line2D(line.x, line.y, lw=0.5, **look))

    def frame(self) -> None:
        for fill, edge, order in ((WHITE, "none", 0), ("none", _FRAME, 3.5)):
            self._add(Rectangle((0, 0), self.width, self.height, fc=fill, ec=edge, lw=0.7, zorder=order))

    def _add(self, artist: Artist) -> None:
        artist.set_transform(self.area.in_points)
        self.area.parent.add_artist(artist).set_clip_on(False)

    def level_axis(self, axis: Axis, ticks: Ticks, room: float) -> None:
        low, high = self.area.x
        places = (ticks.positions - low) / (high - low) * self.width
        self.strokes(places, 0, places, -_TICK)
        if axis.grid:
            self.strokes(places, 0, places, self.height, grid=True)
        for place, text in zip(places, ticks.texts, strict=True):
            if ticks.upright:
                self.write(place + ticks.size / 3, -TICK_GAP, text, ticks.size, align="right", upright=True)
            elif place + text_width(text, TICK_SIZE) / 2 < self.width + 2 * PAD - 1:
                self.write(place, -TICK_GAP - 0.8 * ticks.size, text, ticks.size, align="center")
        self.write(self.width / 2, 6 - room, fitted(str(axis.label), self.width, TEXT_SIZE), TEXT_SIZE, align="center")

    def upright_axis(self, axis: Axis, ticks: Ticks, room: float) -> None:
        low, high = self.area.y
        places = (ticks.positions - low) / (high - low) * self.height
        self.strokes(0, places, -_TICK, places)
        if axis.grid:
            self.strokes(0, places, self.width, places, grid=True)
        for place, text in zip(places, ticks.texts, strict=True):
            self.write(-TICK_GAP, place - ticks.size / 3, text, ticks.size, align="right")
        label = fitted(str(axis.label), self.height + 2 * LINE, TEXT_SIZE)
        self.write(TEXT_SIZE - room, self.height / 2, label, TEXT_SIZE, align="center", upright=True)

    def colour_bar(self, image: AxesImage, label: str) -> None:
        left, right, tall = self.width + 8, self.width + 17, min(self.height, 150.0)
        bottom = (self.height - tall) / 2
        low, high = image.get_clim()
        bar = AxesImage(image.axes, cmap=image.cmap, origin="lower", extent=(left, right, bottom, bottom + tall))
        bar.set(data=np.linspace(low, high, 128)[:, None], interpolation="none")
        self._add(bar)
        ticks = scales.ticks(Axis(), (low, high), tall, False)
        places = bottom + (ticks.positions - low) / (high - low) * tall
        self.strokes(right, places, right + _TICK, places)
        for place, text in zip(places, ticks.texts, strict=True):
            self.write(right + 4, place - TICK_SIZE / 3, text, TICK_SIZE)
        label = fitted(label, self.height, TICK_SIZE)
        self.write(self.width + COLOUR_BAR - 2, self.height / 2, label, TICK_SIZE, align="center", upright=True)
