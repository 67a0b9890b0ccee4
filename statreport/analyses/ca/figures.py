"""The symmetric and asymmetric maps of rows and columns."""

import numpy as np

from statreport.analyses.ca.compute import Correspondence
from statreport.core.chart import BLUE, GREEN, RED, Chart, Style, group_style
from statreport.core.language import Text, _
from statreport.core.presentation import Figures, named
from statreport.ordination.correspondence import ONLY_TELLING_NAMED, inertia_chart, most_telling
from statreport.ordination.maps import maps
from statreport.plots.plane import ALL_NAMED, TELLING_NAMES, Cloud, Groups, cloud

_NAMED = TELLING_NAMES + 5  # of each kind of point, in a crowded map


def _maps(result: Correspondence, method: Text, caption: Text, standard: str = "") -> list[Chart]:
    """`standard` names the side that is drawn in standard coordinates."""
    rows, columns = result.counts.crossed or (_("Rows"), _("Columns"))
    sides = [
        ("rows", result.row_points, rows, Style(BLUE, "o")),
        ("columns", result.column_points, columns, Style(RED, "s")),
        ("rows", result.extra_row_points, _("Supplementary rows"), Style(GREEN, "D")),
        ("columns", result.extra_column_points, _("Supplementary columns"), group_style(3)),
    ]
    kinds, series, legends, styles = zip(*(side for side in sides if len(side[1].names)), strict=True)
    places = [one.standard if kind == standard else one.principal for kind, one in zip(kinds, series, strict=True)]
    sizes = [len(one) for one in places]
    crowded = sum(sizes) > ALL_NAMED

    def drawn(plane: list[int]) -> Cloud:
        marks = Cloud([], [])
        for one, at, legend, style in zip(series, places, legends, styles, strict=True):
            named = most_telling(one, plane, _NAMED) if crowded else np.arange(len(at))
            marks += cloud(at[:, plane], one.names, named=named, style=style, legend=legend, label_colour=style.colour)
        return marks + Cloud([], [ONLY_TELLING_NAMED] if crowded and max(sizes) > _NAMED else [])

    names, codes = [name for one in series for name in one.names], np.repeat(np.arange(len(sizes)), sizes)
    points = np.concatenate(places), names, Groups(codes, legends)
    return maps([_("Map of rows and columns"), method], caption, result.planes, result.axes, points, drawn)


def symmetric_map(result: Correspondence) -> list[Chart]:
    caption = _(
        "Rows that lie close together have similar profiles, as do columns. A row and a column are associated if they "
        "lie in the same direction from the centre; the distance between them is not interpreted."
    )
    return _maps(result, _("Symmetric: both in principal coordinates"), caption)


def row_map(result: Correspondence) -> list[Chart]:
    caption = _("Each row lies at the weighted average of the columns, and so nearer to those that are typical of it.")
    method = _("Asymmetric: rows in principal, columns in standard coordinates")
    return _maps(result, method, caption, "columns")


def column_map(result: Correspondence) -> list[Chart]:
    caption = _("Each column lies at the weighted average of the rows, and so nearer to those that are typical of it.")
    method = _("Asymmetric: columns in principal, rows in standard coordinates")
    return _maps(result, method, caption, "rows")


def scree(result: Correspondence) -> Chart:
    return inertia_chart(result, _("Each point is a dimension's inertia, with its share of the total."))


FIGURES: Figures[Correspondence] = named(row_map, column_map, scree, map=symmetric_map)
KEY_FIGURES = ("map",)
