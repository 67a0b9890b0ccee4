"""Each root's scores in one set against the other, and the variables on the roots."""

import numpy as np

from statreport.analyses.canonical.compute import Canonical
from statreport.core.chart import BLUE, RED, Axis, Boxes, Chart, Layer, Line, Panel, Rule
from statreport.core.language import _, joined
from statreport.core.presentation import Figures, named
from statreport.ordination.loadings import strongest_rows
from statreport.ordination.planes import plane_name
from statreport.plots.plane import Groups, circle_chart, cloud, rays
from statreport.plots.scales import height_for_names

_MOST_DRAWN, _MOST_BARS = 4, 8  # roots; variables of each set
_FIRST, _SECOND = _("First set"), _("Second set")


def scores(result: Canonical) -> list[Chart]:
    charts = []
    for index, name in enumerate(result.axes[:_MOST_DRAWN]):
        points = result.variates(index)
        r, ends = result.roots["canonical_r"].iloc[index], np.array([points[:, 0].min(), points[:, 0].max()])
        marks = cloud(points, result.dataset.cases, Groups.of(result.dataset.groups))
        panel = Panel([Line(ends, r * ends, RED, width=0.8), *marks.layers], Axis(_FIRST), Axis(_SECOND))
        caption = _("The closer the cases lie to the regression line, the more closely the root ties the two sets.")
        title = [_("Canonical scores"), _("{root}: R = {r:.3f}", root=name, r=r)]
        charts.append(Chart(title, [panel], marks.caption(caption), height=230))
    return charts


def loadings(result: Canonical) -> list[Chart]:
    """Both sets on the first set's roots, where a second-set variable has its loading times the correlation."""
    first, second = result.first_loadings, result.second_loadings * result.roots["canonical_r"]
    caption = _(
        "Each ray shows a variable's correlations with the first set's roots. Long rays of the two sets that point "
        "the same way belong to variables that rise together."
    )
    return [
        circle_chart(
            [joined([_("Variables on the canonical roots"), plane_name((x, y))])],
            rays(first.to_numpy()[:, [x, y]], first.index, BLUE, legend=_FIRST)
            + rays(second.to_numpy()[:, [x, y]], second.index, RED, legend=_SECOND, dashed=True),
            result.axes[x],
            result.axes[y],
            caption,
        )
        for x, y in result.options.drawn_planes(result.count)
    ]


def first_root(result: Canonical) -> Chart | None:
    if not result.interpreted:
        return None
    layers: list[Layer] = [Rule(x=0)]
    names: list[str] = []
    for frame, legend, look in zip(result.loadings, (_FIRST, _SECOND), ({}, {"fill": None, "edge": RED}), strict=True):
        shown = frame["R1"].iloc[strongest_rows(frame[["R1"]].to_numpy(), _MOST_BARS)].sort_values(ascending=False)
        rows = len(names) + np.arange(len(shown), dtype=float)
        layers.append(Boxes(0 * rows, shown.to_numpy(), rows - 0.3, rows + 0.3, legend=legend, **look))
        names += list(shown.index)
    caption = [_("Each bar is a variable's correlation with its own set's first root.")]
    if len(names) < len(result.names):
        caption.append(_("Only the variables with the most extreme loadings are drawn."))
    y = Axis(names=names, limits=(len(names) - 0.4, -0.6), grid=False)
    panel = Panel(layers, Axis(_("Canonical loading"), limits=(-1, 1)), y)
    return Chart([_("Loadings of the first root")], [panel], joined(caption), height=height_for_names(len(names), 110))


FIGURES: Figures[Canonical] = named(scores, loadings, first_root)
KEY_FIGURES = ("first_root",)
