"""A figure as plain data: layers on panels. `plots.drawing` turns it into a matplotlib Figure.

Charts hold only arrays, lists and text, so another process can draw them without pandas. Lengths are in points.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, field
from typing import Literal, TypeAlias

from statreport.core.arrays import Floats
from statreport.core.frozen import frozen
from statreport.core.language import Text
from statreport.core.typeface import TEXT_WIDTH

Numbers: TypeAlias = Floats | Sequence[float]
Box: TypeAlias = tuple[float, float, float, float]  # left, right, bottom, top

BLUE, RED, GREEN = "#1440c8", "#d01c1c", "#12853a"
INK, GREY, PALE_GREY, PALE_BLUE, WHITE = "#111111", "#6f6f6f", "#c4c4c4", "#c9d7f7", "#ffffff"
_COLOURS = (BLUE, RED, GREEN, "#b01fb0", "#d97600", "#008c9e", "#7a4a1e", "#444444", "#e0559a", "#7d8c00")
_MARKERS = ("o", "s", "D", "^", "v", "P", "X", "<", ">", "*", "h")


@frozen
class Style:
    colour: str = BLUE
    marker: str = "o"
    filled: bool = False


def group_style(index: int) -> Style:
    """The one palette for groups and clusters, counted from 0. Shapes differ too, for grey printers."""
    return Style(_COLOURS[index % len(_COLOURS)], _MARKERS[index % len(_MARKERS)])


@frozen
class Points:
    x: Numbers
    y: Numbers
    style: Style = Style()
    _: KW_ONLY
    size: float = 4.5
    names: Sequence[Text] | None = None  # shown on hovering
    legend: Text | None = None


@frozen
class Dots:
    """Thousands of small plain points, as one shape."""

    x: Numbers
    y: Numbers
    colour: str = BLUE
    _: KW_ONLY
    size: float = 2.0
    group: int = 0  # groups after the first get crosses and dashes, for grey printers
    legend: Text | None = None


@frozen
class Line:
    """A line through the points; NaN breaks it."""

    x: Numbers
    y: Numbers
    colour: str = BLUE
    _: KW_ONLY
    width: float = 1.0
    dashed: bool = False
    marker: str | None = None
    legend: Text | None = None


@frozen
class Rule:
    """A level or upright line across the whole panel."""

    _: KW_ONLY
    x: float | None = None
    y: float | None = None
    colour: str = GREY
    dashed: bool = False
    legend: Text | None = None


@frozen
class Boxes:
    left: Numbers
    right: Numbers
    bottom: Numbers
    top: Numbers
    _: KW_ONLY
    fill: str | None = PALE_BLUE
    edge: str | None = BLUE
    legend: Text | None = None


@frozen
class Image:
    """A grid of values whose first row is at the bottom; NaN is white."""

    values: Floats
    extent: Box
    scale: Literal["density", "diverging"]
    limits: tuple[float, float]
    _: KW_ONLY
    legend: Text | None = None  # asks for a colour bar with this label


@frozen
class Texts:
    """Text at exact places."""

    x: Numbers
    y: Numbers
    texts: Sequence[Text]
    colour: str = INK
    _: KW_ONLY
    size: float = 7.5
    align: Literal["left", "center", "right"] = "center"
    upright: bool = False  # runs upward, starting or ending at its place as `align` says


@frozen
class Labels:
    """Names beside points, moved so that none touches another."""

    x: Numbers
    y: Numbers
    texts: Sequence[Text]
    colour: str = INK
    _: KW_ONLY
    outward: bool = False  # prefer the side away from the origin, as for rays


Layer: TypeAlias = Points | Dots | Line | Rule | Boxes | Image | Texts | Labels


@frozen
class Axis:
    label: Text = ""
    _: KW_ONLY
    limits: tuple[float, float] | None = None  # high before low turns the axis over
    names: Sequence[Text] | None = None  # in place of numbers, at 0, 1, 2, ... or at `positions`
    positions: Numbers | None = None
    integer: bool = False
    grid: bool = True


NO_AXIS = Axis(names=(), grid=False)


@frozen
class Panel:
    layers: Sequence[Layer]
    x: Axis = field(default_factory=Axis)
    y: Axis = field(default_factory=Axis)
    _: KW_ONLY
    title: Text = ""
    equal: bool = False  # the same scale on both axes
    framed: bool = True


@frozen
class Chart:
    title: Sequence[Text]  # up to three lines: what, method, distance
    panels: Sequence[Panel]
    caption: Text  # how to read it, and anything left out; also its text alternative
    _: KW_ONLY
    height: float = 210.0  # of each panel's plotting area
    width: float = TEXT_WIDTH  # of the whole chart
    columns: int = 1


@frozen
class Formula:
    """A formula in matplotlib's mathtext, without dollar signs. Never users' text."""

    tex: str


Picture: TypeAlias = Chart | Formula
