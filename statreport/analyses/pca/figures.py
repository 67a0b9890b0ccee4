"""The scree plot, and the variables and cases on the components."""

from functools import partial

import numpy as np

from statreport.analyses.pca import phrases
from statreport.analyses.pca.comparing import baseline, preparations
from statreport.analyses.pca.compute import Pca
from statreport.analyses.pca.maps import case_cloud, variable_cloud, with_rays
from statreport.core.chart import GREEN, GREY, RED, Axis, Chart, Layer, Line, Panel, Rule
from statreport.core.language import _, ngettext
from statreport.core.presentation import Figures, named
from statreport.ordination.maps import each_plane
from statreport.plots import plane
from statreport.plots.heatmap import correlation_chart
from statreport.plots.plane import Groups, largest
from statreport.plots.scree import MOST_POINTS, scree_chart
from statreport.plots.space import space_chart

_MOST_IN_HEAT_MAP = 50
_NAMED_OUTLIERS = 25


def heat_map(result: Pca) -> Chart | None:
    if result.active.p > _MOST_IN_HEAT_MAP:
        return None
    return correlation_chart(result.correlation, list(result.active.variables))


def scree(result: Pca) -> Chart:
    spectrum = result.spectrum
    mean = spectrum.total / result.active.p
    guides: list[Layer] = [Rule(y=mean, colour=RED, dashed=True, legend=_("Kaiser criterion"))]
    if result.chance_eigenvalues is not None:
        chance = result.chance_eigenvalues[: min(spectrum.rank, MOST_POINTS)]
        guides.append(Line(np.arange(1.0, len(chance) + 1), chance, GREEN, width=0.8, legend=_("Parallel analysis")))
    caption = _("Scree plot. A criterion retains the factors whose eigenvalues lie above its line.")
    title = [phrases.eigenvalues_of(result), phrases.active_only(result)]
    return scree_chart(title, spectrum.eigenvalues, spectrum.percent, caption, guides)


def variables(result: Pca) -> list[Chart]:
    title = [_("Projection of the variables on the factor-plane"), phrases.basis(result)]
    caption = _(
        "The loadings of the variables. A variable near the unit circle is well represented in this plane. Between "
        "two such variables, a small angle means a positive correlation and an angle near 180° a negative one."
    )
    return each_plane(title, caption, result.planes, result.axes, partial(variable_cloud, result), plane.circle_chart)


def cases(result: Pca) -> list[Chart]:
    title = [_("Projection of the cases on the factor-plane"), phrases.basis(result)]
    caption = _("The factor coordinates of the cases. Cases that lie close together are similar in these two factors.")
    return each_plane(title, caption, result.planes, result.axes, partial(case_cloud, result)) or [along(result)]


def biplot(result: Pca) -> list[Chart]:
    title = [_("Biplot"), phrases.basis(result)]
    caption = _(
        "Biplot of the cases and the variables, whose vectors are enlarged. Cases that lie far in the direction of a "
        "vector tend to have high values of that variable."
    )
    return each_plane(title, caption, result.planes, result.axes, partial(with_rays, result))


def along(result: Pca) -> Chart:
    index, shown = (result.options.along or 1) - 1, result.shown
    title = [_("The cases along one factor"), phrases.basis(result)]
    caption, groups = _("The coordinates of the cases on a single factor."), Groups.of(shown.groups)
    return plane.strip_chart(title, shown.coordinates[:, index], shown.names, groups, result.axes[index], caption)


def components_3d(result: Pca) -> Chart | None:
    if result.spectrum.rank < 3:
        return None
    shown, title = result.shown, [_("The cases on three factors"), phrases.basis(result)]
    return space_chart(title, shown.coordinates[:, :3], shown.names, Groups.of(shown.groups), result.axes[:3])


def variables_3d(result: Pca) -> Chart | None:
    if not result.options.view_3d:
        return None
    data = result.dataset
    names = list(dict.fromkeys(data.variable_names(result.options.view_3d, "view_3d")))
    values = data.values.join(data.block("supplementary").numbers)
    title = [_("The cases on three variables")]
    return space_chart(title, values[names].to_numpy(), data.cases, Groups.of(data.groups), names)


def outlier_map(result: Pca) -> Chart | None:
    if (robust := result.solution.robust) is None:
        return None
    far = robust.outlyingness
    flagged = int((far > 1).sum())
    points = np.column_stack([robust.score_distances, robust.orthogonal_distances])
    named = largest(far, min(flagged, _NAMED_OUTLIERS))
    cloud = plane.cloud(points, result.active.cases, Groups.of(result.active.groups), named=named)
    cuts = [
        Rule(x=robust.score_cut, colour=GREY, dashed=True, legend=_("97.5% quantile")),
        Rule(y=robust.orthogonal_cut, colour=GREY, dashed=True),
        Rule(x=robust.score_limit, colour=RED, dashed=True, legend=_("Critical value")),
        Rule(y=robust.orthogonal_limit, colour=RED, dashed=True),
    ]
    if len(named) < flagged:
        cloud.remarks.append(
            ngettext("The {n} farthest case is named.", "The {n} farthest cases are named.", len(named))
        )
    caption = _(
        "The distance of each case from the centre within the space of the components (score distance), and from "
        "that space (orthogonal distance). Outliers lie beyond a critical value."
    )
    panel = Panel([*cuts, *cloud.layers], Axis(_("Score distance")), Axis(_("Orthogonal distance")))
    return Chart([_("Outlier map"), phrases.basis(result)], [panel], cloud.caption(caption))


FIGURES: Figures[Pca] = named(
    heat_map, scree, variables, cases, biplot, along, components_3d, variables_3d, outlier_map, baseline, preparations
)
KEY_FIGURES = ("biplot", "cases")
