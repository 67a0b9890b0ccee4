"""The scree plot, and the variables and cases on the components."""

import numpy as np

from statreport.analyses.pca import comparing, phrases
from statreport.analyses.pca.compute import Pca
from statreport.analyses.pca.maps import axis_titles, case_cloud, variable_cloud, with_rays
from statreport.core.chart import GREEN, RED, Axis, Chart, Layer, Line, Panel, Rule
from statreport.core.language import _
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
    caption = _("Factors are worth keeping while the curve is steep and above the lines.")
    title = [phrases.eigenvalues_of(result), phrases.active_only(result)]
    return scree_chart(title, spectrum.eigenvalues, spectrum.percent, caption, guides)


def variables(result: Pca) -> list[Chart]:
    caption = _(
        "A ray that nearly reaches the circle is well shown in this plane. Such rays point together for correlated "
        "variables, and apart for opposed ones."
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
            _("Cases that lie close together are alike in these two factors."),
        )
        for pair in result.planes
    ] or [along(result)]


def biplot(result: Pca) -> list[Chart]:
    return [
        plane.map_chart(
            [_("Biplot {plane}", plane=plane_name(pair)), phrases.basis(result)],
            with_rays(result, pair),
            *axis_titles(result, pair),
            _("A case that lies far along a ray has a high value of that variable. The rays are enlarged to fit."),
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
        _("Cases on opposite sides of zero differ in what this factor measures."),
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
    far = phrases.outlyingness(robust)
    flagged = int((far > 1).sum())
    points = np.column_stack([robust.score_distances, robust.orthogonal_distances])
    named = largest(far, min(flagged, _NAMED_OUTLIERS))
    cloud = plane.cloud(points, result.active.cases, Groups.of(result.active.groups), named=named)
    cuts = [
        Rule(x=robust.score_cut, colour=RED, dashed=True, legend=_("Cut-off")),
        Rule(y=robust.orthogonal_cut, colour=RED, dashed=True),
    ]
    caption = cloud.caption(
        _("Cases to the right lie far out along the components; cases above lie far from the space that they span."),
        _("Outliers named: {shown} of {count}.", shown=len(named), count=flagged),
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
