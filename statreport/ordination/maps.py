"""A map for each plane of an ordination, or one strip where it has a single axis."""

from collections.abc import Callable, Sequence
from typing import Any

from statreport.core.arrays import Floats
from statreport.core.chart import Chart
from statreport.core.language import Text, joined
from statreport.ordination.dimensions import MAP_HEIGHT
from statreport.ordination.planes import plane_name
from statreport.plots.plane import Cloud, Groups, cloud, map_chart, strip_chart


def maps(
    title: Sequence[Text],
    caption: Text,
    planes: Sequence[tuple[int, int]],
    axes: Sequence[Text],
    points: tuple[Floats, Any, Groups | None],
    drawn: Callable[[list[int]], Cloud] | None = None,
    height: float = MAP_HEIGHT,
) -> list[Chart]:
    """`points` are coordinates with their names and groups. `drawn` makes a plane's cloud, if not simply of those."""
    places, names, groups = points
    charts = []
    for x, y in planes:
        marks = drawn([x, y]) if drawn else cloud(places[:, [x, y]], names, groups)
        heading = [joined([title[0], plane_name((x, y))]), *title[1:]]
        charts.append(map_chart(heading, marks, axes[x], axes[y], caption, height=height))
    return charts or [strip_chart(title, places[:, 0], names, groups, axes[0], caption)]
