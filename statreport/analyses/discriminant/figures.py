"""The cases on the roots, and how well each group is recognized."""

from dataclasses import replace

import numpy as np

from statreport.analyses.discriminant.compute import Discriminant
from statreport.core.chart import INK, RED, Axis, Boxes, Chart, Layer, Panel, Rule, Texts
from statreport.core.language import _
from statreport.core.presentation import Figures, named
from statreport.ordination.maps import maps
from statreport.plots.plane import ALL_NAMED, TELLING_NAMES, Cloud, Groups, axis_title, cloud, largest
from statreport.plots.scales import height_for_names


def scores(result: Discriminant) -> list[Chart]:
    places, cases, groups = result.scores.to_numpy(), result.dataset.cases, Groups(result.codes, result.titles)
    shares = result.roots["percent"].fillna(0)
    axes = [
        axis_title(name, share if result.count > 1 else None) for name, share in zip(result.axes, shares, strict=True)
    ]

    def drawn(plane: list[int]) -> Cloud:
        if len(cases) <= ALL_NAMED or result.no_rule or not result.is_wrong.any():
            return cloud(places[:, plane], cases, groups, ellipses=True)
        wrong = np.flatnonzero(result.is_wrong)
        rows = wrong[largest(result.cases["posterior"].to_numpy()[wrong], TELLING_NAMES)]
        are_all = len(rows) == len(wrong)
        remark = (
            _("The misclassified cases are named.") if are_all else _("The most clearly misclassified cases are named.")
        )
        return cloud(places[:, plane], cases, groups, named=rows, ellipses=True) + Cloud([], [remark])

    caption = _("The less the groups overlap, the better the variables tell them apart.")
    planes = result.options.drawn_planes(result.count)
    charts = maps([_("Cases on the canonical roots")], caption, planes, axes, (places, cases, groups), drawn)
    if (boundary := result.boundary) is None or not places.min() < boundary < places.max():
        return charts
    line = Rule(x=boundary, colour=INK, dashed=True, legend=_("Cutting score: {value:.3f}", value=boundary))
    (panel,) = charts[0].panels
    return [replace(charts[0], panels=[replace(panel, layers=[*panel.layers, line])])]


def recognition(result: Discriminant) -> Chart:
    matrix = result.validated
    percent = 100 * np.append(1 - matrix.error_rates, matrix.accuracy)
    rows = np.arange(len(percent), dtype=float)
    layers: list[Layer] = [
        Boxes(0 * rows, percent, rows - 0.3, rows + 0.3),
        Texts(0 * rows + 1.5, rows, [_("{percent:.1f}%", percent=share) for share in percent], align="left"),
        Rule(x=100 * matrix.guessing, colour=RED, dashed=True, legend=_("Guessing")),
    ]
    y = Axis(names=[*result.titles, _("All cases")], limits=(len(rows) - 0.4, -0.6), grid=False)
    caption = _(
        "The share of cases that cross-validation puts in their own group. "
        "The line is the share of all cases that guessing the largest group would get right."
    )
    panel = Panel(layers, Axis(_("Percent correct"), limits=(0, 100)), y)
    return Chart([_("Correctly classified cases")], [panel], caption, height=height_for_names(len(rows), 90))


FIGURES: Figures[Discriminant] = named(scores, recognition)
KEY_FIGURES = ("recognition",)
