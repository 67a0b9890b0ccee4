"""The maps of categories, variables and cases."""

import numpy as np

from statreport.analyses.mca.compute import MultipleCorrespondence
from statreport.core.chart import GREY, Chart, Rule, Style
from statreport.core.language import _
from statreport.core.presentation import Figures, named
from statreport.ordination.correspondence import axis_titles, category_groups, most_telling, ratio_charts
from statreport.ordination.dimensions import MAP_HEIGHT
from statreport.ordination.maps import maps
from statreport.ordination.planes import plane_name
from statreport.plots.plane import ALL_NAMED, TELLING_NAMES, Cloud, Groups, cloud, map_chart, strip_chart
from statreport.plots.scree import scree_chart


def categories(result: MultipleCorrespondence) -> list[Chart]:
    points, extras, axes = result.category_points, result.extra_points, axis_titles(result.names, result.eigenvalues)
    labels, groups = category_groups(result.active)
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
        drawn = cloud(points.principal[:, [x, y]], labels, groups, named=named)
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
    caption = _("The farther a variable lies along an axis, the better that dimension separates its categories.")
    planes = result.options.drawn_planes(result.count)
    return ratio_charts(_("Correlation ratios η²"), caption, result.correlation_ratios, planes, result.names)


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
