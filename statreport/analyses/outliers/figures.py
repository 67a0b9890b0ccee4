"""The outlier plot, the distances in the file's order and the χ² quantile plot."""

import numpy as np
from scipy import special

from statreport.analyses.outliers.compute import Outliers
from statreport.analyses.outliers.tables import method_line
from statreport.core.arrays import Floats
from statreport.core.chart import GREY, RED, Axis, Chart, Dots, Layer, Line, Panel, Points, Style
from statreport.core.language import _, ngettext
from statreport.core.presentation import Figures, named
from statreport.plots.plane import DENSITY_FROM, Cloud, cloud, largest

_MOST_NAMED, _FEWEST_NAMED, _NAMED_OF_MANY = 15, 3, 5
_MOST_MARKED = 300
_QUANTILES, _WHOLE_TAIL = 800, 200
_HEIGHT = 190.0


def _cases(result: Outliers, points: Floats) -> Cloud:
    """The flagged cases in red over the others, with the farthest named."""
    flagged, names = result.flagged_rows, result.dataset.cases
    named = largest(
        result.deciding2, max(len(flagged), _FEWEST_NAMED) if len(flagged) <= _MOST_NAMED else _NAMED_OF_MANY
    )
    drawn = cloud(points, names, named=named)
    layers = drawn.layers
    if len(points) <= DENSITY_FROM:
        regular = np.setdiff1d(np.arange(len(points)), flagged)
        layers = [*cloud(points[regular], names[regular], named=np.arange(0)).layers, layers[-1]]
    if len(flagged) > _MOST_MARKED:
        if len(points) <= DENSITY_FROM:
            layers.append(Dots(points[flagged, 0], points[flagged, 1], RED, legend=_("Flagged cases")))
    elif len(flagged):
        x, y = points[flagged].T
        shown = [str(name) for name in names[flagged]]
        layers.append(Points(x, y, Style(RED, "s"), size=4.2, names=shown, legend=_("Flagged cases")))
    if len(named) != len(flagged):
        drawn.remarks.append(
            ngettext("The {n} farthest case is named.", "The {n} farthest cases are named.", len(named))
        )
    return Cloud(layers, drawn.remarks)


def _cut(result: Outliers, x: Axis) -> Line:
    """A line and not a rule, because names keep clear of lines."""
    square = result.screening.deciding.cut
    legend = _("Cut-off: √{square:.2f} = {root:.2f}", square=square, root=square**0.5)
    return Line(x.limits or (0, 1), [square**0.5] * 2, RED, width=0.8, dashed=True, legend=legend)


def _distance_axis(result: Outliers) -> Axis:
    top = 1.15 * float(np.sqrt(max(result.deciding2.max(), result.screening.deciding.cut)))
    return Axis(_("Robust distance D") if result.is_robust else _("Classical distance D"), limits=(-0.03 * top, top))


def _distances_differ(result: Outliers) -> bool:
    return result.screening.deciding.cases < result.screening.deciding.sampled


def outlier_plot(result: Outliers) -> Chart:
    """Robust against classical distances; where the two are one, the distances in order show more."""
    if not _distances_differ(result):
        return _in_order(result)
    points = np.sqrt(np.column_stack([result.classical2, result.deciding2]))
    cases, ends = _cases(result, points), [points[:, 0].min(), points[:, 0].max()]
    classical_cut, y = float(np.sqrt(result.screening.classical.cut)), _distance_axis(result)
    x = Axis(_("Classical distance D"), limits=(0, 1.1 * max(ends[1], classical_cut)))
    layers: list[Layer] = [
        Line(ends, ends, GREY, width=0.6, legend=_("Equal distances")),
        Line([classical_cut] * 2, y.limits or (0, 1), GREY, width=0.8, dashed=True, legend=_("Classical cut-off")),
        _cut(result, x),
        *cases.layers,
    ]
    caption = _(
        "Cases above the red line are flagged; the classical distance finds only those to the right of the grey "
        "dashed line."
    )
    return Chart(
        [_("Robust against classical Mahalanobis distances"), method_line(result)],
        [Panel(layers, x, y)],
        cases.caption(caption),
        height=_HEIGHT,
    )


def _in_order(result: Outliers) -> Chart:
    cases = _cases(result, np.column_stack([result.dataset.positions, np.sqrt(result.deciding2)]))
    first, last = result.dataset.positions.min(), result.dataset.positions.max()
    margin = 0.5 + 0.04 * (last - first)
    x = Axis(_("Position of the case in the table"), limits=(first - margin, last + margin), integer=True)
    return Chart(
        [_("Mahalanobis distances of the cases"), method_line(result)],
        [Panel([_cut(result, x), *cases.layers], x, _distance_axis(result))],
        cases.caption(_("The higher a case, the farther it is from the centre. Cases above the red line are flagged.")),
        height=_HEIGHT,
    )


def index_plot(result: Outliers) -> Chart | None:
    """Only where the outlier plot is another figure."""
    return _in_order(result) if _distances_differ(result) else None


def quantile_plot(result: Outliers) -> Chart:
    n, order = result.dataset.n, np.argsort(result.classical2, kind="stable")
    ranks = np.union1d(np.linspace(0, n - 1, min(n, _QUANTILES)).round(), np.arange(max(n - _WHOLE_TAIL, 0), n))
    ranks = ranks.astype(np.intp)
    expected = special.chdtri(result.screening.rank, 1 - (ranks + 0.5) / n)
    points = np.column_stack([expected, result.classical2[order[ranks]]])
    cases = cloud(points, result.dataset.cases[order[ranks]], named=np.arange(len(ranks))[-_FEWEST_NAMED:])
    if len(ranks) < n:
        cases.remarks.append(_("The farthest cases are all drawn, and the others at even steps."))
    line = Line(expected[[0, -1]], expected[[0, -1]], RED, width=0.8, legend=_("Normal distribution"))
    x = Axis(_("Quantile of χ² (df = {df})", df=result.screening.rank))
    caption = _(
        "Normal data follow the line. Points that rise above it on the right are farther out than a normal "
        "distribution would put them."
    )
    return Chart(
        [_("χ² quantile plot of the squared distances")],
        [Panel([line, *cases.layers], x, Axis(_("Classical D²")))],
        cases.caption(caption),
        height=_HEIGHT,
    )


FIGURES: Figures[Outliers] = named(outlier_plot, index_plot, quantile_plot)
KEY_FIGURES = ("outlier_plot",)
