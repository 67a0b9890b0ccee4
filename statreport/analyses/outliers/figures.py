"""The outlier plot, the distances in the file's order and the χ² quantile plot."""

import numpy as np
from scipy import special

from statreport.analyses.outliers.compute import Outliers
from statreport.analyses.outliers.tables import method_line
from statreport.core.arrays import Floats
from statreport.core.chart import GREY, RED, Axis, Chart, Dots, Layer, Line, Panel, Points, Style
from statreport.core.language import _, format_number, ngettext
from statreport.core.presentation import Figures, named
from statreport.plots.plane import DENSITY_FROM, Cloud, cloud, largest

_MOST_NAMED, _FEWEST_NAMED, _NAMED_OF_MANY = 15, 3, 5
_MOST_MARKED = 300
_QUANTILES, _WHOLE_TAIL = 800, 200
_HEIGHT = 190.0
_LINEAR_REACH = 8  # a case so many critical distances away makes the axis logarithmic
_LOWEST = 0.1  # distance on a logarithmic axis


def _cases(result: Outliers, points: Floats) -> Cloud:
    """The flagged cases in red over the others, with the farthest named."""
    flagged, names = result.flagged_rows, result.dataset.cases
    count = max(len(flagged), _FEWEST_NAMED) if len(flagged) <= _MOST_NAMED else _NAMED_OF_MANY
    named = largest(result.measured.sharpest, count)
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
    square = _critical(result)
    legend = _("Critical value: √{square:.2f} = {root:.2f}", square=square, root=square**0.5)
    return Line(x.limits or (0, 1), _heights(result, np.full(2, square)), RED, width=0.8, dashed=True, legend=legend)


def _critical(result: Outliers) -> float:
    screening = result.screening
    return screening.sharpest.cut if result.distances_differ else min(screening.classical.cut, screening.sharpest.cut)


def _is_logarithmic(result: Outliers) -> bool:
    """A gross error would press all other cases onto the axis."""
    return bool(result.measured.sharpest.max() > _LINEAR_REACH**2 * _critical(result))


def _heights(result: Outliers, squares: Floats) -> Floats:
    return np.log10(np.maximum(squares, _LOWEST**2)) / 2 if _is_logarithmic(result) else np.sqrt(squares)


def _distance_axis(result: Outliers) -> Axis:
    low, top = _heights(
        result, np.array([result.measured.sharpest.min(), max(result.measured.sharpest.max(), _critical(result))])
    )
    title = _("Robust distance D") if result.distances_differ else _("Mahalanobis distance D")
    if not _is_logarithmic(result):
        return Axis(title, limits=(-0.035 * top, 1.15 * top))
    powers = np.arange(0, top + 0.1, np.ceil(top / 6))
    names = [format_number(10.0**power, "g") for power in powers]
    title = _("{quantity} (logarithmic scale)", quantity=title)
    return Axis(title, limits=(min(low, 0) - 0.1, 1.1 * top), names=names, positions=powers)


def outlier_plot(result: Outliers) -> Chart:
    """Robust against classical distances; where the two are one, the distances in order show more."""
    if not result.distances_differ:
        return _in_order(result)
    points = np.column_stack([np.sqrt(result.measured.classical), _heights(result, result.measured.sharpest)])
    cases, ends = _cases(result, points), np.linspace(points[:, 0].min(), points[:, 0].max(), 40)
    classical_cut, y = float(np.sqrt(result.screening.classical.cut)), _distance_axis(result)
    x = Axis(_("Classical distance D"), limits=(0, 1.1 * max(ends[-1], classical_cut)))
    legend = _("Classical critical value")
    layers: list[Layer] = [
        Line(ends, _heights(result, ends**2), GREY, width=0.6, legend=_("Equal distances")),
        Line([classical_cut] * 2, y.limits or (0, 1), GREY, width=0.8, dashed=True, legend=legend),
        _cut(result, x),
        *cases.layers,
    ]
    caption = _(
        "The robust and the classical distance of each case from the centre. A case is flagged if it lies above the "
        "horizontal line or to the right of the vertical one."
    )
    title = [_("Robust against classical Mahalanobis distances"), method_line(result)]
    return Chart(title, [Panel(layers, x, y)], cases.caption(caption), height=_HEIGHT)


def _in_order(result: Outliers) -> Chart:
    cases = _cases(result, np.column_stack([result.dataset.positions, _heights(result, result.measured.sharpest)]))
    first, last = result.dataset.positions.min(), result.dataset.positions.max()
    margin = 0.5 + 0.04 * (last - first)
    x = Axis(_("Position of the case in the table"), limits=(first - margin, last + margin), integer=True)
    panel = Panel([_cut(result, x), *cases.layers], x, _distance_axis(result))
    caption = cases.caption(_("The distance of each case from the centre, in the order of the data."))
    return Chart([_("Mahalanobis distances of the cases"), method_line(result)], [panel], caption, height=_HEIGHT)


def index_plot(result: Outliers) -> Chart | None:
    """Only where the outlier plot is another figure."""
    return _in_order(result) if result.distances_differ else None


def quantile_plot(result: Outliers) -> Chart:
    n, order = result.dataset.n, np.argsort(result.measured.classical, kind="stable")
    ranks = np.union1d(np.linspace(0, n - 1, min(n, _QUANTILES)).round(), np.arange(max(n - _WHOLE_TAIL, 0), n))
    ranks = ranks.astype(np.intp)
    expected = special.chdtri(result.screening.rank, 1 - (ranks + 0.5) / n)
    points = np.column_stack([expected, result.measured.classical[order[ranks]]])
    cases = cloud(points, result.dataset.cases[order[ranks]], named=np.arange(len(ranks))[-_FEWEST_NAMED:])
    if len(ranks) < n:
        cases.remarks.append(_("All of the farthest cases are drawn, and an even selection of the others."))
    line = Line(expected[[0, -1]], expected[[0, -1]], RED, width=0.8, legend=_("Normal distribution"))
    x = Axis(_("Quantile of χ² (df = {df})", df=result.screening.rank))
    caption = _(
        "The ordered squared distances against the quantiles of χ². For multivariate normal data the points follow "
        "the line."
    )
    panel = Panel([line, *cases.layers], x, Axis(_("Classical D²")))
    return Chart([_("χ² quantile plot of the squared distances")], [panel], cases.caption(caption), height=_HEIGHT)


FIGURES: Figures[Outliers] = named(outlier_plot, index_plot, quantile_plot)
KEY_FIGURES = ("outlier_plot",)
