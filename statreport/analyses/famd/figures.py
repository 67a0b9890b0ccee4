"""The maps of variables, categories and cases."""

from statreport.analyses.famd.compute import MixedFactors
from statreport.core.chart import Chart, Rule
from statreport.core.language import Text, _, joined
from statreport.core.presentation import Figures, named
from statreport.ordination.correspondence import axis_titles, category_groups, ratio_charts
from statreport.ordination.maps import maps
from statreport.ordination.planes import plane_name
from statreport.plots.plane import Groups, circle_chart, rays
from statreport.plots.scree import scree_chart

_MOST_COLOURS = 10


def _planes(result: MixedFactors) -> tuple[list[tuple[int, int]], list[Text]]:
    return result.options.drawn_planes(result.count), axis_titles(result.names, result.eigenvalues)


def scree(result: MixedFactors) -> Chart:
    guide = Rule(y=1, dashed=True, legend=_("Average eigenvalue"))
    caption = _("Only a dimension above the dashed line can show association between the variables.")
    return scree_chart([_("Scree plot")], result.spectrum, result.eigenvalues["percent"].to_numpy(), caption, [guide])


def variables(result: MixedFactors) -> list[Chart]:
    caption = _("The farther a variable lies along an axis, the more closely it is related to that dimension.")
    title = _("Squared loadings, r² and η²")
    return ratio_charts(title, caption, result.squared_loadings, _planes(result)[0], result.names)


def circle(result: MixedFactors) -> list[Chart]:
    values, (planes, axes) = result.correlations.to_numpy(), _planes(result)
    caption = _("A ray's coordinates are its variable's correlations with the two dimensions.")
    return [
        circle_chart(
            [joined([_("Correlations of variables and dimensions"), plane_name((x, y))])],
            rays(values[:, [x, y]], result.dataset.variables),
            axes[x],
            axes[y],
            caption,
        )
        for x, y in planes
    ]


def categories(result: MixedFactors) -> list[Chart]:
    points = result.category_coordinates.to_numpy(), *category_groups(result.categories)
    return maps(
        [_("Map of the categories")], _("Each category lies at the mean of its cases."), *_planes(result), points
    )


def cases(result: MixedFactors) -> list[Chart]:
    """Coloured by the groups or, without any, by the categories that the first dimension separates best."""
    data, caption = result.dataset, [_("Cases that lie close together are similar in both numbers and categories.")]
    column = data.groups
    if column is None and result.is_associated:
        column = data.categories[result.squared_loadings["F1"].iloc[data.p :].idxmax()]
        column = column if len(column.cat.categories) <= _MOST_COLOURS else None
    if column is not None:
        caption.append(_("The marks show the variable {name}.", name=column.name))
    return maps(
        [_("Map of the cases")], joined(caption), *_planes(result), (result.points, data.cases, Groups.of(column))
    )


FIGURES: Figures[MixedFactors] = named(scree, variables, circle, categories, cases)
KEY_FIGURES = ("cases",)
