"""Figures that set several solutions side by side."""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from statreport.analyses.pca import phrases
from statreport.analyses.pca.cases import Projected
from statreport.analyses.pca.compute import Pca
from statreport.analyses.pca.maps import stretched_rays
from statreport.analyses.pca.options import PcaOptions
from statreport.analyses.pca.solution import Solution, oriented, solve
from statreport.core.chart import GREY, NO_AXIS, Axis, Chart, Dots, Panel, Points, Texts
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, Text, _, joined
from statreport.ordination.maps import axis_titles
from statreport.plots import plane
from statreport.plots.plane import Groups
from statreport.preparation.value_steps import transformed

_SMALL_PANEL_CASES, _SMALL_PANEL_RAYS = 1000, 6
_NAMED_BESIDE = 8


def baseline(result: Pca) -> Chart | None:
    """The cases on a robust or within-group solution, beside the classical solution of all cases."""
    if result.baseline is None or min(result.spectrum.rank, result.baseline.spectrum.rank) < 2:
        return None
    panels, remarks = [], []
    for title, solution in zip(phrases.compared(result), (result.solution, result.baseline), strict=True):
        cases = Projected.of(result.active, solution, 2)
        cloud = plane.cloud(cases.coordinates, cases.names, Groups.of(cases.groups), all_named=_NAMED_BESIDE)
        x, y = axis_titles(result.names[:2], solution.spectrum.percent)
        panels.append(plane.plane(cloud.layers, x, y, title))
        remarks = cloud.remarks
    caption = (
        _("The cases in the plane of the first two factors, by the robust and by the classical method.")
        if result.solution.robust
        else _("The cases in the plane of the first two factors, with and without centring each group on its mean.")
    )
    return Chart([_("Two solutions compared")], panels, joined([caption, *remarks]), columns=2, height=170)


def preparations(result: Pca) -> list[Chart]:
    """Twelve biplots: three transforms by two scalings, classical and robust."""
    active, options = result.active, result.options
    remarks: dict[str, Message] = {}
    if active.n > _SMALL_PANEL_CASES:
        rows = np.random.default_rng(options.seed).choice(active.n, _SMALL_PANEL_CASES, replace=False)
        remarks[""] = _(
            "A random sample of {shown} of the {count} cases is used.", shown=len(rows), count=active.analysed
        )
        active = active.take(np.sort(rows))
    transforms: dict[Any, Message] = {"none": _("Raw values"), "log": _("Logarithms"), "rank": _("Ranks")}
    matrices = {"covariance": _("Covariances"), "correlation": _("Correlations")}
    robust = "robpca" if options.robust == "none" else options.robust
    panels = []
    for method, matrix, transform in product(("none", robust), matrices, transforms):
        side = Axis(matrices[matrix] if transform == "none" else "", names=(), grid=False)
        variant = PcaOptions.picked_from(
            {"matrix": matrix, "robust": method, "components": 2, "seed": options.seed, "signs": "largest"}
        )
        try:
            table = transformed(active, transform)
            panel = _small_biplot(table, _two_components(table, variant), transforms[transform])
        except NotComputableError as error:
            remarks.setdefault(str(error), joined([error.message]))
            panel = Panel([Texts([0], [0], [_("not available")], GREY)], title=transforms[transform])
        panels.append(replace(panel, x=NO_AXIS, y=side))
    caption = _(
        "Biplots of the first two factors, with their share of the variance and the longest vectors. A pattern that "
        "appears in every panel does not depend on how the data were prepared."
    )
    title = [_("Biplots by transformation and scaling")]
    captions = (
        joined([caption, *list(remarks.values())[:3]]),
        _("The same biplots by the robust method {method}.", method=robust.upper()),
    )
    halves = zip((_("Classical"), _("Robust")), (panels[:6], panels[6:]), captions, strict=True)
    return [Chart([*title, kind], half, text, columns=3, height=90) for kind, half, text in halves]


def _two_components(table: Dataset, options: PcaOptions) -> Solution:
    if not np.ptp(table.matrix, axis=0).all() or (solution := solve(table, options)).spectrum.rank < 2:
        raise NotComputableError(_("A plane needs two components."))
    return oriented(solution, options)


def _small_biplot(table: Dataset, solution: Solution, title: Text) -> Panel:
    cases = Projected.of(table, solution, 2)
    marks = plane.cloud(cases.coordinates, cases.names, Groups.of(cases.groups), named=np.arange(0)).layers
    dots = [Dots(m.x, m.y, m.style.colour, size=1.8, legend=m.legend) for m in marks if isinstance(m, Points)]
    rays = stretched_rays(solution.spectrum.vectors[:, :2], cases.coordinates, table.variables, _SMALL_PANEL_RAYS)
    heading = plane.axis_title(title, solution.spectrum.percent[:2].sum())
    return plane.plane([*dots, *rays.layers], "", "", heading)
