"""The maps of categories, variables and cases."""

import numpy as np

from statreport.analyses.mca.compute import MultipleCorrespondence
from statreport.core.chart import GREY, Axis, Chart, Panel, Rule, Style
from statreport.core.language import _
from statreport.core.presentation import Figures, named
from statreport.core.typeface import TEXT_WIDTH
from statreport.ordination.correspondence import axis_titles, most_telling
from statreport.ordination.dimensions import MAP_HEIGHT
from statreport.ordination.maps import maps
from statreport.ordination.planes import plane_name
from statreport.plots.plane import ALL_NAMED, TELLING_NAMES, Cloud, Groups, cloud, map_chart, strip_chart
from statreport.plots.scree import scree_chart

_MOST_COLOURS = 10


def _labels(result: MultipleCorrespondence) -> list[str]:
    """A category's own name, where that and its colour are enough to tell it."""
    levels = [level for variable in result.active.variables for level in variable.levels]
    plain = len(set(levels)) == len(levels) and result.q <= _MOST_COLOURS
    return levels if plain else list(result.active.names)


def categories(result: MultipleCorrespondence) -> list[Chart]:
    points, extras, axes = result.category_points, result.extra_points, axis_titles(result.names, result.eigenvalues)
    variables = [variable.name for variable in result.active.variables]
    groups = Groups(result.active.owners, variables) if result.q <= _MOST_COLOURS else None
    caption = _(
        "Categories that lie in the same direction from the centre tend to occur in the same cases. "
        "Common categories lie near the centre, and rare ones far out."
    )
    if result.count == 1:
        values, names = np.r_[points.principal[:, 0], extras.principal[:, 0]], [*points.names, *extras.names]
        kinds = np.repeat([0, 1], [len(points.names), len(extras.names)])
        groups = Groups(kinds, [_("Active categories"), _("Supplementary categories")]) if kinds.any() else groups
        return [strip_chart([_("Map of the categories")], values, names, groups, axes[0], caption)]
    charts = []
    for x, y in result.options.drawn_planes(result.count):
        crowded = len(points.names) > ALL_NAMED
        named = most_telling(points, [x, y], 2 * TELLING_NAMES) if crowded else None
        drawn = cloud(points.principal[:, [x, y]], _labels(result), groups, named=named)
        if crowded:
            drawn += Cloud([], [_("Only the points that contribute most to this plane are named.")])
        if len(extras.names):
            style, legend = Style(GREY, "*", filled=True), _("Supplementary categories")
            places = extras.principal[:, [x, y]]
            drawn += cloud(places, extras.names, style=style, legend=legend, label_colour=GREY, all_named=TELLING_NAMES)
        title = [_("Map of the categories {plane}", plane=plane_name((x, y)))]
        charts.append(map_chart(title, drawn, axes[x], axes[y], caption, height=MAP_HEIGHT))
    return charts


def variables(result: MultipleCorrespondence) -> list[Chart]:
    ratios, names = result.correlation_ratios.to_numpy(), result.correlation_ratios.index
    caption = _("The farther a variable lies along an axis, the better that dimension separates its categories.")
    if result.count == 1:
        return [strip_chart([_("Correlation ratios η²")], ratios[:, 0], names, None, result.names[0], caption)]
    charts = []
    for x, y in result.options.drawn_planes(result.count):
        drawn = cloud(ratios[:, [x, y]], names)
        limits = (0.0, min(1.15 * float(ratios[:, [x, y]].max()), 1.05))
        panel = Panel(drawn.layers, Axis(result.names[x], limits=limits), Axis(result.names[y], limits=limits))
        title = [_("Correlation ratios η² {plane}", plane=plane_name((x, y)))]
        charts.append(Chart(title, [panel], drawn.caption(caption), height=190, width=0.62 * TEXT_WIDTH))
    return charts


def cases(result: MultipleCorrespondence) -> list[Chart]:
    points = result.case_points.principal, result.case_points.names, Groups.of(result.dataset.groups)
    caption = _("Cases that lie close together share most of their categories; cases that share all of them coincide.")
    if result.dataset.counts is not None:
        caption = _("Each point is a row of the data, with all its cases. Nearby rows share most of their categories.")
    planes, axes = result.options.drawn_planes(result.count), axis_titles(result.names, result.eigenvalues)
    return maps([_("Map of the cases")], caption, planes, axes, points)


def scree(result: MultipleCorrespondence) -> Chart:
    guide = Rule(y=1 / result.q, dashed=True, legend=_("Average eigenvalue, 1/{count}", count=result.q))
    caption = _("Only a dimension above the dashed line can show association between the variables.")
    return scree_chart([_("Scree plot")], result.spectrum, result.eigenvalues["percent"].to_numpy(), caption, [guide])


FIGURES: Figures[MultipleCorrespondence] = named(variables, cases, scree, map=categories)
KEY_FIGURES = ("map",)
