"""The maps of categories, variables and cases."""

import numpy as np

from statreport.analyses.mca.compute import MultipleCorrespondence
from statreport.core.chart import GREY, Chart, Style
from statreport.core.language import _
from statreport.core.presentation import Figures, named
from statreport.ordination.case_map import scree
from statreport.ordination.correspondence import ONLY_TELLING_NAMED, category_groups, most_telling, ratio_charts
from statreport.ordination.maps import maps
from statreport.plots.plane import ALL_NAMED, TELLING_NAMES, Cloud, Groups, cloud


def categories(result: MultipleCorrespondence) -> list[Chart]:
    points, extras, legend = result.category_points, result.extra_points, _("Supplementary categories")
    labels, groups = category_groups(result.active)

    def drawn(plane: list[int]) -> Cloud:
        named = most_telling(points, plane, 2 * TELLING_NAMES) if len(labels) > ALL_NAMED else None
        marks = cloud(points.principal[:, plane], labels, groups, named=named)
        if named is not None:
            marks.remarks.append(ONLY_TELLING_NAMED)
        if len(extras.names):
            places, star = extras.principal[:, plane], Style(GREY, "*", filled=True)
            marks += cloud(places, extras.names, style=star, legend=legend, label_colour=GREY, all_named=TELLING_NAMES)
        return marks

    caption = _(
        "Categories that lie in the same direction from the centre tend to occur in the same cases. "
        "Common categories lie near the centre, and rare ones far out."
    )
    kinds = Groups(np.repeat([0, 1], [len(labels), len(extras.names)]), [_("Active categories"), legend])
    places, names = np.vstack([points.principal, extras.principal]), [*points.names, *extras.names]
    on_a_line = places, names, kinds if len(extras.names) else groups
    return maps([_("Map of the categories")], caption, result.planes, result.axes, on_a_line, drawn)


def variables(result: MultipleCorrespondence) -> list[Chart]:
    caption = _("The farther a variable lies along an axis, the better that dimension separates its categories.")
    return ratio_charts(result, _("Correlation ratios η²"), caption, result.correlation_ratios)


def cases(result: MultipleCorrespondence) -> list[Chart]:
    points = result.case_points.principal, result.case_points.names, Groups.of(result.dataset.groups)
    caption = _("Cases that lie close together share most of their categories; cases that share all of them coincide.")
    if result.dataset.counts is not None:
        caption = _("Each point is a row of the data, with all its cases. Nearby rows share most of their categories.")
    return maps([_("Map of the cases")], caption, result.planes, result.axes, points)


FIGURES: Figures[MultipleCorrespondence] = named(variables, cases, scree, map=categories)
KEY_FIGURES = ("map",)
