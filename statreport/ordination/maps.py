"""A map for each plane of an ordination, or one strip where it has a single axis."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from statreport.core.arrays import Floats
from statreport.core.chart import Chart
from statreport.core.language import Text, joined
from statreport.ordination.dimensions import MAP_HEIGHT
from statreport.ordination.planes import plane_name
from statreport.plots.plane import Cloud, Groups, axis_title, cloud, map_chart, strip_chart


def axis_titles(names: Sequence[Text], percent: Iterable[float]) -> list[Text]:
    return [axis_title(name, share) for name, share in zip(names, percent, strict=False)]


def each_plane(
    title: Sequence[Text],
    caption: Text,
    planes: Sequence[tuple[int, int]],
    axes: Sequence[Text],
    drawn: Callable[[list[int]], Cloud],
    chart: Callable[..., Chart] = map_chart,
) -> list[Chart]:
    """`drawn` makes the cloud for two axes, and `chart` frames it as `map_chart` or `circle_chart` does."""
    return [
        chart([joined([title[0], plane_name((x, y))]), *title[1:]], drawn([x, y]), axes[x], axes[y], caption)
        for x, y in planes
    ]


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
    drawn = drawn or (lambda pair: cloud(places[:, pair], names, groups))
    charts = each_plane(title, caption, planes, axes, drawn, partial(map_chart, height=height))
    return charts or [strip_chart(title, places[:, 0], names, groups, axes[0], caption)]
