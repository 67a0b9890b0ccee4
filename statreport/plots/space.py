"""Points in three dimensions, seen from a fixed corner."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.chart import GREY, NO_AXIS, PALE_GREY, Axis, Chart, Layer, Panel, Texts
from statreport.core.language import Text, _
from statreport.core.typeface import fitted
from statreport.plots import plane, scales, shapes

# Where a step along each edge of the unit cube goes on the page: to the right, into the depth, up.
_VIEW = np.array([[1.0, -0.16], [0.52, 0.34], [0.0, 0.86]])
_DROP_LINES_UP_TO, _ALL_NAMED = 100, 30
_TICK_ROOM = 150.0
# For each axis: the corner that its ticks start from, and where its numbers and its name stand off.
_EDGES = (
    ((0, 0, 0), (-0.02, -0.045), (-0.1, -0.13), "center"),
    ((1, 0, 0), (0.035, -0.025), (0.17, -0.07), "left"),
    ((0, 0, 0), (-0.025, 0.0), (-0.19, 0.0), "right"),
)


def space_chart(
    title: Sequence[Text], points: Floats, names: Any, groups: plane.Groups | None, axes: Sequence[Text]
) -> Chart:
    margin = 0.05 * np.ptp(points, axis=0)
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    inside = (points - low) / (high - low)
    cloud = plane.cloud(inside @ _VIEW, names, groups, all_named=_ALL_NAMED)
    layers = [layer for axis in range(3) for layer in _axis(axis, low[axis], high[axis], axes[axis])]
    caption = [_("Each axis is stretched to fill the box.")]
    if len(points) <= _DROP_LINES_UP_TO:
        layers.append(_strokes(inside * [1, 1, 0], inside, GREY, 0.3))
        caption.append(_("A thin line drops from each case to the floor."))
    x, y = (Axis(names=NO_AXIS.names, limits=span, grid=False) for span in ((-0.3, 1.95), (-0.3, 1.22)))
    return Chart(
        title, [Panel([*layers, *cloud.layers], x, y, equal=True, framed=False)], cloud.caption(*caption), height=290
    )


def _strokes(starts: Floats, ends: Floats, colour: str, width: float) -> Layer:
    (x0, y0), (x1, y1) = (starts @ _VIEW).T, (ends @ _VIEW).T
    return shapes.segments(x0, y0, x1, y1, colour, width=width)


def _axis(axis: int, low: float, high: float, name: Text) -> list[Layer]:
    """Its grid lines on the floor and the two far walls, its numbers and its name."""
    ticks = scales.ticks(Axis(), (low, high), _TICK_ROOM, False)
    along = np.eye(3)[axis]
    steps = np.outer((ticks.positions - low) / (high - low), along)
    hidden_corner = np.array([0.0, 1.0, 0.0]) * (1 - along)
    layers: list[Layer] = []
    for other in np.flatnonzero(along == 0):
        across = np.eye(3)[other]
        for places, colour in ((steps, PALE_GREY), (np.outer([0, 1], along), GREY)):
            starts = places + hidden_corner * (1 - across)
            layers.append(_strokes(starts, starts + across, colour, 0.5))
    corner, number_gap, name_gap, align = _EDGES[axis]
    x, y = ((steps + corner) @ _VIEW + number_gap).T
    name_x, name_y = (along / 2 + corner) @ _VIEW + name_gap
    title = [fitted(str(name), 125, 8.5)]
    return [
        *layers,
        Texts(x, y, ticks.texts, align=align, size=7),  # type: ignore[arg-type]
        Texts([name_x], [name_y], title, size=8.5, align="left" if axis == 1 else "center", upright=axis == 2),
    ]
