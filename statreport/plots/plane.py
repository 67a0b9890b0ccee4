"""Points on a plane: the maps of cases and of variables that every ordination draws."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.core.chart import (
    BLUE,
    GREY,
    INK,
    Axis,
    Chart,
    Dots,
    Labels,
    Layer,
    Line,
    Panel,
    Points,
    Rule,
    Style,
    group_style,
)
from statreport.core.frozen import frozen
from statreport.core.language import Message, Text, _, joined, ngettext
from statreport.core.typeface import TEXT_WIDTH
from statreport.plots import crowding, scales, shapes

ALL_NAMED = 60
TELLING_NAMES = 15
DENSITY_FROM = 3000
_MARKERS_UP_TO = 1000
_DOTS_OVER_DENSITY = 2500
_MOST_GROUPS = 20
_ELLIPSE_FROM = 6
_ZERO_LINE = "#a3a3a3"  # pale enough to read a name across
_CIRCLE_SIZE, TALL_MAP = 232.0, 240.0  # two such figures fit on a page


@frozen
class Groups:
    codes: Integers  # for each point, its index in `names`, or -1 for none
    names: Sequence[Text]

    @classmethod
    def of(cls, column: Any) -> "Groups | None":
        """From a categorical Series, such as `Dataset.groups`."""
        if column is None:
            return None
        return cls(column.cat.codes.to_numpy(dtype=np.intp), [str(name) for name in column.cat.categories])


@frozen
class Cloud:
    """Layers, and the sentences that a caption must add about what they leave out."""

    layers: list[Layer]
    remarks: list[Message]

    def __add__(self, other: "Cloud") -> "Cloud":
        return Cloud(self.layers + other.layers, self.remarks + other.remarks)

    def caption(self, *sentences: Text) -> Message:
        return joined([*sentences, *self.remarks])


def largest(values: Floats, count: int) -> Integers:
    """The indices of the largest values, largest first, without sorting them all."""
    top = np.arange(len(values)) if len(values) <= count else np.sort(np.argpartition(-values, count)[:count])
    return top[np.argsort(-values[top], kind="stable")]


def _names_at(names: Any, rows: Integers) -> list[str]:
    return [str(name) for name in (names.take(rows) if hasattr(names, "take") else [names[row] for row in rows])]


def cloud(
    points: Floats,
    names: Any,
    groups: Groups | None = None,
    *,
    style: Style = Style(),  # noqa: B008 (frozen)
    legend: Text | None = None,
    named: Integers | None = None,
    all_named: int = ALL_NAMED,
    label_colour: str = INK,
    ellipses: bool = False,
) -> Cloud:
    """Points with their names, as suits their number. `named` picks the rows to name; the caller then says which."""
    count = len(points)
    remarks = []
    if groups and len(groups.names) > _MOST_GROUPS:
        remarks.append(_("There are too many groups to tell apart by colour."))
        groups = None
    layers: list[Layer] = []
    drawn = np.arange(count)
    if count > DENSITY_FROM:
        layers.append(shapes.density(points[:, 0], points[:, 1]) if not groups else _extent(points))
        drawn = np.linspace(0, count - 1, _DOTS_OVER_DENSITY if groups else 0).astype(np.intp)
        remarks.append(
            _("An evenly spaced sample of {shown} of the {count} points is drawn.", shown=len(drawn), count=count)
            if groups
            else _("Darker shades mean more points; there are {count} in all.", count=count)
        )
    for index, (rows, look, text) in enumerate(_series(drawn, groups, style, legend)):
        x, y = points[rows].T
        if count > _MARKERS_UP_TO:
            layers.append(Dots(x, y, look.colour, group=index, legend=text))
        else:
            size = 4.5 if count <= 200 else 3.3
            layers.append(Points(x, y, look, size=size, names=_names_at(names, rows), legend=text))
    if ellipses and groups:
        outlines = _ellipses(points, groups)
        layers, remarks = layers + outlines.layers, remarks + outlines.remarks
    if named is None:
        named = np.arange(count) if count <= all_named else _outermost(points, min(TELLING_NAMES, all_named))
        if 0 < len(named) < count:
            remarks.append(_only_named(len(named)))
    x, y = points[named].T
    if count > DENSITY_FROM:
        layers.append(Dots(x, y, INK, size=2.5))
    return Cloud([*layers, Labels(x, y, _names_at(names, named), label_colour)], remarks)


def _ellipses(points: Floats, groups: Groups) -> Cloud:
    """A few cases say little of their group's spread, and their ellipse can be far larger than the map."""
    sizes = np.bincount(groups.codes[groups.codes >= 0])
    layers: list[Layer] = [
        shapes.ellipse(points[groups.codes == index], group_style(index).colour)
        for index in np.flatnonzero(sizes >= _ELLIPSE_FROM).tolist()
    ]
    remarks = [_("An ellipse would hold 95% of a normally distributed group.")] if layers else []
    if layers and ((sizes > 0) & (sizes < _ELLIPSE_FROM)).any():
        remarks.append(_("A group of fewer than {count} cases has none.", count=_ELLIPSE_FROM))
    return Cloud(layers, remarks)


def _extent(points: Floats) -> Line:
    """Nothing to see: it only keeps the axes as wide as all the points."""
    low, high = points.min(axis=0), points.max(axis=0)
    return Line([low[0], np.nan, high[0]], [low[1], np.nan, high[1]], width=0)


def _series(
    rows: Integers, groups: Groups | None, style: Style, legend: Text | None
) -> list[tuple[Integers, Style, Text | None]]:
    if groups is None:
        return [(rows, style, legend)] if len(rows) else []
    codes = groups.codes[rows]
    series: list[tuple[Integers, Style, Text | None]] = [
        (rows[codes == index], group_style(index), name) for index, name in enumerate(groups.names)
    ]
    series.append((rows[codes < 0], Style(GREY, "x"), _("No group")))
    return [entry for entry in series if len(entry[0])]


def _outermost(points: Floats, count: int, centred: bool = True) -> Integers:
    """Far points from all round the cloud, so that the names don't crowd into one corner."""
    spread = points.std(axis=0)
    offsets = (points - points.mean(axis=0)) / np.where(spread > 0, spread, 1) if centred else points
    reach = np.einsum("ij,ij->i", offsets, offsets)
    rim = [(offsets @ direction).argmax() for direction in shapes.unit_circle()[::10]]
    candidates = np.union1d(largest(reach, 20 * count), rim)
    candidates = candidates[largest(reach[candidates], len(candidates))]
    sectors = np.floor(np.arctan2(offsets[candidates, 1], offsets[candidates, 0]) / (np.pi / 4))
    rank_in_sector = np.tril(sectors[:, None] == sectors, -1).sum(axis=1)
    return candidates[largest(reach[candidates] * np.maximum(0.65**rank_in_sector, 0.3), count)]


def _only_named(count: int) -> Message:
    return ngettext("Only {n} outermost point is named.", "Only {n} outermost points are named.", count)


def rays(
    ends: Floats,
    names: Any,
    colour: str = BLUE,
    *,
    legend: Text | None = None,
    dashed: bool = False,
    all_named: int = 40,
    label_colour: str = INK,
    only_named: bool = False,
) -> Cloud:
    """Variables as rays from the origin. Of too many, the rest are points or, with `only_named`, not drawn."""
    everyone = len(ends) <= all_named
    named = np.arange(len(ends)) if everyone else _outermost(ends, min(TELLING_NAMES, all_named), centred=False)
    x, y = ends[named].T
    layers: list[Layer] = [
        shapes.segments(0, 0, x, y, colour, width=0.7, dashed=dashed),
        Labels(x, y, _names_at(names, named), label_colour, outward=True),
    ]
    if only_named:
        remark = _(
            "Variables drawn: {shown} of {count}, those with the longest rays.", shown=len(named), count=len(ends)
        )
        return Cloud(layers, [] if everyone else [remark])
    points = cloud(ends, names, style=Style(colour, "s" if dashed else "o"), named=np.arange(0), legend=legend)
    return points + Cloud(layers, [] if everyone else [_only_named(len(named))])


def axis_title(name: Text, percent: float | None = None) -> Text:
    return name if percent is None else _("{name}: {percent:.2f}%", name=name, percent=percent)


def plane(layers: Sequence[Layer], x: Text, y: Text, title: Text = "") -> Panel:
    """Equal scales, and lines through zero."""
    return Panel(
        [Rule(x=0, colour=_ZERO_LINE), Rule(y=0, colour=_ZERO_LINE), *layers], Axis(x), Axis(y), title=title, equal=True
    )


def map_chart(
    title: Sequence[Text], points: Cloud, x: Text, y: Text, *caption: Text, height: float = TALL_MAP
) -> Chart:
    """A flat cloud gets a lower chart, and crowded names a taller one or a second panel with their part enlarged."""
    panel = plane(points.layers, x, y)
    height = crowding.map_height(panel, height)
    if panels := crowding.with_enlargement(panel, height):
        remark = _("The lower panel enlarges the framed part of the upper one.")
        return Chart(title, panels, points.caption(*caption, remark), height=crowding.TWO_PANELS_HEIGHT)
    return Chart(title, [panel], points.caption(*caption), height=height)


def circle_chart(title: Sequence[Text], variables: Cloud, x: Text, y: Text, *caption: Text) -> Chart:
    """Loadings inside the unit circle."""
    outline = shapes.unit_circle()
    layers = plane([Line(outline[:, 0], outline[:, 1], GREY, width=0.7), *variables.layers], x, y).layers
    panel = Panel(layers, Axis(x, limits=(-1.1, 1.1)), Axis(y, limits=(-1.1, 1.1)), equal=True)
    return Chart(title, [panel], variables.caption(*caption), height=_CIRCLE_SIZE, width=0.8 * TEXT_WIDTH)


def strip_chart(
    title: Sequence[Text], values: Floats, names: Any, groups: Groups | None, x: Text, caption: Text
) -> Chart:
    """Points along one dimension: a row for each when they are few, and a histogram when they are many."""
    count = len(values)
    if count > ALL_NAMED:
        remark = _("There are too many points to name, so their distribution is drawn.")
        panel = Panel([Rule(x=0), *histograms(values, groups)], Axis(x), Axis(_("Count"), integer=True))
        return Chart(title, [panel], joined([caption, remark]), height=150)
    order = np.argsort(values, kind="stable")
    rows = np.arange(count, dtype=float)
    ordered = Groups(groups.codes[order], groups.names) if groups else None
    marks = cloud(np.column_stack([values[order], rows]), _names_at(names, order), ordered, named=np.arange(0))
    layers = [Rule(x=0), shapes.segments(0, rows, values[order], rows, GREY, width=0.5), *marks.layers]
    panel = Panel(layers, Axis(x), Axis(names=_names_at(names, order), grid=False))
    return Chart(title, [panel], marks.caption(caption), height=scales.height_for_names(count, 60))


def histograms(values: Floats, groups: Groups | None) -> list[Layer]:
    edges = np.histogram_bin_edges(values, min(int(np.sqrt(len(values))) + 5, 60))
    groups = groups if groups and len(groups.names) <= _MOST_GROUPS else None
    return [
        Line(np.repeat(edges, 2), np.r_[0, np.histogram(values[rows], edges)[0].repeat(2), 0], look.colour, legend=text)
        for rows, look, text in _series(np.arange(len(values)), groups, Style(), None)
    ]
