"""The scree plot, and the variables and cases on the components."""

import numpy as np

from statreport.analyses.pca import comparing, phrases
from statreport.analyses.pca.compute import Pca
from statreport.analyses.pca.maps import axis_titles, case_cloud, variable_cloud, with_rays
from statreport.core.chart import GREEN, GREY, RED, Axis, Chart, Layer, Line, Panel, Rule
from statreport.core.language import _, ngettext
from statreport.core.presentation import Figures, named
from statreport.ordination.planes import plane_name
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
    guides: list[Layer] = [
        Rule(y=spectrum.total / result.active.p, colour=RED, dashed=True, legend=_("Kaiser criterion"))
    ]
    if result.chance_eigenvalues is not None:
        chance = result.chance_eigenvalues[: min(spectrum.rank, MOST_POINTS)]
        guides.append(Line(np.arange(1.0, len(chance) + 1), chance, GREEN, width=0.8, legend=_("Parallel analysis")))
    caption = _("Scree plot. A criterion retains the factors whose eigenvalues lie above its line.")
    title = [phrases.eigenvalues_of(result), phrases.active_only(result)]
    return scree_chart(title, spectrum.eigenvalues, spectrum.percent, caption, guides)


def variables(result: Pca) -> list[Chart]:
    caption = _(
        "The loadings of the variables. A variable near the unit circle is well represented in this plane. Between "
        "two such variables, a small angle means a positive correlation and an angle near 180° a negative one."
    )
    return [
        plane.circle_chart(
            [
                _("Projection of the variables on the factor-plane {plane}", plane=plane_name(pair)),
                phrases.basis(result),
            ],
            variable_cloud(result, pair),
            *axis_titles(result, pair),
            caption,
        )
        for pair in result.planes
    ]


def cases(result: Pca) -> list[Chart]:
    return [
        plane.map_chart(
            [_("Projection of the cases on the factor-plane {plane}", plane=plane_name(pair)), phrases.basis(result)],
            case_cloud(result, pair),
            *axis_titles(result, pair),
            _("The factor coordinates of the cases. Cases that lie close together are similar in these two factors."),
        )
        for pair in result.planes
    ] or [along(result)]


def biplot(result: Pca) -> list[Chart]:
    return [
        plane.map_chart(
            [_("Biplot {plane}", plane=plane_name(pair)), phrases.basis(result)],
            with_rays(result, pair),
            *axis_titles(result, pair),
            _(
                "Biplot of the cases and the variables, whose vectors are enlarged. Cases that lie far in the "
                "direction of a vector tend to have high values of that variable."
            ),
        )
        for pair in result.planes
    ]


def along(result: Pca) -> Chart:
    index, shown = (result.options.along or 1) - 1, result.shown
    return plane.strip_chart(
        [_("The cases along one factor"), phrases.basis(result)],
        shown.coordinates[:, index],
        shown.names,
        Groups.of(shown.groups),
        plane.axis_title(result.names[index], result.spectrum.percent[index]),
        _("The coordinates of the cases on a single factor."),
    )


def components_3d(result: Pca) -> Chart | None:
    if result.spectrum.rank < 3:
        return None
    shown = result.shown
    titles = [plane.axis_title(result.names[index], result.spectrum.percent[index]) for index in range(3)]
    title = [_("The cases on three factors"), phrases.basis(result)]
    return space_chart(title, shown.coordinates[:, :3], shown.names, Groups.of(shown.groups), titles)


def variables_3d(result: Pca) -> Chart | None:
    if not result.options.view_3d:
        return None
    data = result.dataset
    names = list(dict.fromkeys(data.variable_names(result.options.view_3d, "view_3d")))
    values = data.values.join(data.block("supplementary").numbers)
    title = [_("The cases on three variables")]
    return space_chart(title, values[names].to_numpy(), data.cases, Groups.of(data.groups), names)


def outlier_map(result: Pca) -> Chart | None:
    robust = result.solution.robust
    if robust is None:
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
    caption = cloud.caption(
        _(
            "The distance of each case from the centre within the space of the components (score distance), and from "
            "that space (orthogonal distance). Outliers lie beyond a critical value."
        )
    )
    panel = Panel([*cuts, *cloud.layers], Axis(_("Score distance")), Axis(_("Orthogonal distance")))
    return Chart([_("Outlier map"), phrases.basis(result)], [panel], caption)


FIGURES: Figures[Pca] = named(
    heat_map,
    scree,
    variables,
    cases,
    biplot,
    along,
    components_3d,
    variables_3d,
    outlier_map,
    comparing.baseline,
    comparing.preparations,
)
KEY_FIGURES = ("biplot", "cases")
