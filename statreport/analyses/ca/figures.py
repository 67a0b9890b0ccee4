"""The symmetric and asymmetric maps of rows and columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from statreport.analyses.ca.compute import Correspondence
from statreport.core.arrays import Floats
from statreport.core.chart import BLUE, GREEN, RED, Chart, Style, group_style
from statreport.core.language import Text, _
from statreport.core.presentation import Figures, named
from statreport.numerics.correspondence import Profiles
from statreport.ordination.correspondence import axis_titles, most_telling
from statreport.ordination.maps import maps
from statreport.plots.plane import ALL_NAMED, TELLING_NAMES, Cloud, Groups, cloud
from statreport.plots.scree import scree_chart


@dataclass(frozen=True)
class _Series:
    points: Profiles
    places: Floats
    legend: Text
    style: Style


def _series(result: Correspondence, standard: str = "") -> list[_Series]:
    """`standard` names the side that is drawn in standard coordinates."""
    rows, columns = result.counts.crossed or (_("Rows"), _("Columns"))
    sides = [
        ("rows", result.row_points, rows, Style(BLUE, "o")),
        ("columns", result.column_points, columns, Style(RED, "s")),
        ("rows", result.extra_row_points, _("Supplementary rows"), Style(GREEN, "D")),
        ("columns", result.extra_column_points, _("Supplementary columns"), group_style(3)),
    ]
    return [
        _Series(points, points.standard if side == standard else points.principal, legend, style)
        for side, points, legend, style in sides
        if len(points.names)
    ]


def _cloud(series: Sequence[_Series], plane: list[int]) -> Cloud:
    crowded = sum(len(one.places) for one in series) > ALL_NAMED
    clouds, shortened = [], False
    for one in series:
        named = most_telling(one.points, plane, TELLING_NAMES + 5) if crowded else np.arange(len(one.places))
        shortened |= len(named) < len(one.places)
        look = {"style": one.style, "legend": one.legend, "label_colour": one.style.colour}
        clouds.append(cloud(one.places[:, plane], one.points.names, named=named, **look))  # type: ignore[arg-type]
    remarks = [_("Only the points that contribute most to this plane are named.")] if shortened else []
    return reduce(Cloud.__add__, clouds) + Cloud([], remarks)


def _maps(result: Correspondence, series: list[_Series], method: Text, caption: Text) -> list[Chart]:
    names = [name for one in series for name in one.points.names]
    codes = np.repeat(np.arange(len(series)), [len(one.places) for one in series])
    points = np.concatenate([one.places for one in series]), names, Groups(codes, [one.legend for one in series])
    planes, axes = result.options.drawn_planes(result.count), axis_titles(result.names, result.eigenvalues)
    return maps([_("Map of rows and columns"), method], caption, planes, axes, points, partial(_cloud, series))


def symmetric_map(result: Correspondence) -> list[Chart]:
    caption = _(
        "Rows that lie close together have similar profiles, as do columns. A row and a column are associated if they "
        "lie in the same direction from the centre; the distance between them is not interpreted."
    )
    return _maps(result, _series(result), _("Symmetric: both in principal coordinates"), caption)


def row_map(result: Correspondence) -> list[Chart]:
    caption = _("Each row lies at the weighted average of the columns, and so nearer to those that are typical of it.")
    method = _("Asymmetric: rows in principal, columns in standard coordinates")
    return _maps(result, _series(result, "columns"), method, caption)


def column_map(result: Correspondence) -> list[Chart]:
    caption = _("Each column lies at the weighted average of the rows, and so nearer to those that are typical of it.")
    method = _("Asymmetric: columns in principal, rows in standard coordinates")
    return _maps(result, _series(result, "rows"), method, caption)


def scree(result: Correspondence) -> Chart:
    caption = _("Each point is a dimension's inertia, with its share of the total.")
    return scree_chart([_("Scree plot")], result.inertias, result.eigenvalues["percent"].to_numpy(), caption)


FIGURES: Figures[Correspondence] = named(row_map, column_map, scree, map=symmetric_map)
KEY_FIGURES = ("map",)
