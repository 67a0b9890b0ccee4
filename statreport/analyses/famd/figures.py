"""The maps of variables, categories and cases."""

from statreport.analyses.famd.compute import MixedFactors
from statreport.core.chart import Chart
from statreport.core.language import _, joined
from statreport.core.presentation import Figures, named
from statreport.ordination.case_map import scree
from statreport.ordination.correspondence import MOST_COLOURS, category_groups, ratio_charts
from statreport.ordination.maps import each_plane, maps
from statreport.plots.plane import Cloud, Groups, circle_chart, rays


def variables(result: MixedFactors) -> list[Chart]:
    caption = _("The farther a variable lies along an axis, the more closely it is related to that dimension.")
    return ratio_charts(result, _("Squared loadings, r² and η²"), caption, result.squared_loadings)


def circle(result: MixedFactors) -> list[Chart]:
    def drawn(plane: list[int]) -> Cloud:
        return rays(result.correlations.to_numpy()[:, plane], result.dataset.variables)

    title = [_("Correlations of variables and dimensions")]
    caption = _("A ray's coordinates are its variable's correlations with the two dimensions.")
    return each_plane(title, caption, result.planes, result.axes, drawn, circle_chart)


def categories(result: MixedFactors) -> list[Chart]:
    points = result.category_coordinates.to_numpy(), *category_groups(result.active)
    caption = _("Each category lies at the mean of its cases.")
    return maps([_("Map of the categories")], caption, result.planes, result.axes, points)


def cases(result: MixedFactors) -> list[Chart]:
    """Coloured by the groups or, without any, by the categories that the first dimension separates best."""
    data, caption = result.dataset, [_("Cases that lie close together are similar in both numbers and categories.")]
    column = data.groups
    if column is None and result.is_associated:
        column = data.categories[result.squared_loadings["F1"].iloc[data.p :].idxmax()]
        column = column if len(column.cat.categories) <= MOST_COLOURS else None
    if column is not None:
        caption.append(_("The marks show the variable {name}.", name=column.name))
    points = result.points, data.cases, Groups.of(column)
    return maps([_("Map of the cases")], joined(caption), result.planes, result.axes, points)


FIGURES: Figures[MixedFactors] = named(scree, variables, circle, categories, cases)
KEY_FIGURES = ("cases",)
