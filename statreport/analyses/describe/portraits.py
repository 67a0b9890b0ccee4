"""Figures of single variables, of one pair, and of single cases."""

import numpy as np

from statreport.analyses.describe.box_plots import box_of
from statreport.analyses.describe.compute import Description
from statreport.core.arrays import Floats
from statreport.core.chart import BLUE, GREY, PALE_GREY, RED, Axis, Chart, Layer, Line, Panel, Texts
from statreport.core.language import Message, _, format_number, joined
from statreport.core.typeface import TEXT_WIDTH, fitted
from statreport.models.box_plots import ASIDE, box_layers, with_names
from statreport.numerics.sampling import sampled_rows
from statreport.numerics.significance import critical_t
from statreport.plots import shapes
from statreport.plots.bars import bar_charts, bar_panel
from statreport.plots.distributions import histogram_panel, quantile_panel
from statreport.plots.plane import Groups, cloud
from statreport.plots.series import series

_VARIABLES_IN_A_CHART = 4
_TALLEST = 590
_MOST_RAYS, _MOST_STARS, _STARS_ACROSS = 20, 60, 7
_SHORTEST_RAY, _STAR_RADIUS = 0.15, 0.38


def distributions(result: Description) -> list[Chart]:
    if not result.dataset.p:
        return []
    order = _("The variables are in order of how far they depart from normality.")
    charts = []
    for columns, remarks in series(-result.normality["shapiro_w"].to_numpy(), _VARIABLES_IN_A_CHART, order, printed=3):
        boxes, about_boxes = with_names([box_of(result, column) for column in columns])
        panels = []
        for column, box in zip(columns, boxes, strict=True):
            values, name = np.ascontiguousarray(result.dataset.matrix[:, column]), result.dataset.variables[column]
            panels += [histogram_panel(values, name), quantile_panel(values, name)]
            panels.append(Panel(box_layers([box]), ASIDE, title=name))
        caption = _("A normal variable follows the red curve in its histogram, and the red line in its Q–Q plot.")
        title, height = _("Histograms, Q–Q plots and box plots"), 74 if len(columns) > 1 else 115
        charts.append(Chart([title], panels, joined([caption, *about_boxes, *remarks]), height=height, columns=3))
    return charts


def bars(result: Description) -> list[Chart]:
    panels = [
        bar_panel(name, list(counts.index), np.asarray(counts, float)[:, None], _("Count"))
        for name, counts in result.counted.items()
    ]
    return bar_charts(_("Bar charts"), panels, _("The number of cases in each category."))


def scatter(result: Description) -> Chart | None:
    if result.line is None or result.plotted is None:
        return None
    data, line = result.dataset, result.line.iloc[0]
    points, (first, second) = data.matrix[:, result.plotted], data.variables[list(result.plotted)]
    mean, variance = result.statistics[["mean", "variance"]].to_numpy()[result.plotted[0]]
    x = np.linspace(points[:, 0].min(), points[:, 0].max(), 60)
    y = line["intercept"] + line["slope"] * x
    reach = critical_t(data.n - 2) * line["se"] * np.sqrt(1 / data.n + (x - mean) ** 2 / (variance * (data.n - 1)))
    band = np.r_[x, np.nan, x], np.r_[y - reach, np.nan, y + reach]
    cases = cloud(points, data.cases, Groups.of(data.groups))
    layers = [
        *cases.layers,
        Line(x, y, RED, legend=_("Least-squares line")),
        Line(*band, RED, width=0.7, dashed=True, legend=_("95% confidence band")),
    ]
    equation = "{y} = {intercept:.5g} " + "+−"[int(line["slope"] < 0)] + " {slope:.5g} · {x}; r = {r:.2f}"
    terms = {"y": second, "x": first, "intercept": line["intercept"], "slope": abs(line["slope"]), "r": line["r"]}
    caption = cases.caption(_("The line is fitted to all cases by least squares."))
    panel = Panel(layers, Axis(first), Axis(second))
    return Chart([_("Scatter plot"), Message(equation, terms)], [panel], caption, height=230)


def stars(result: Description) -> Chart | None:
    """All on one pair of axes, a unit square each, and the key last."""
    data, rows = result.dataset, result.starred
    if data.p < 3:
        return None
    if not len(rows):
        rows = np.arange(data.n)
    count, size = len(rows), min(data.p, _MOST_RAYS)
    rows = rows[sampled_rows(count, _MOST_STARS, result.options.seed)]
    low, high = result.statistics[["min", "max"]].to_numpy()[:size].T
    lengths = _SHORTEST_RAY + (1 - _SHORTEST_RAY) * (data.matrix[rows, :size] - low) / (high - low)
    down, across = np.divmod(np.arange(len(rows) + 1), _STARS_ACROSS)
    centres, rays = across - 1j * 1.15 * down, 1j * np.exp(-2j * np.pi * np.arange(size) / size)
    tips = centres[:, None] + _STAR_RADIUS * np.vstack([lengths, np.full(size, 0.8)]) * rays
    hubs, numbers = np.repeat(centres, size), centres[-1] + 1.08 * _STAR_RADIUS * rays
    depth = 1.15 * down[-1] + 0.65
    unit = min((TEXT_WIDTH - 30) / _STARS_ACROSS, _TALLEST / (depth + 0.5))
    names = [fitted(str(name), unit - 3, 7) for name in data.cases[rows]]
    layers: list[Layer] = [
        shapes.segments(hubs.real, hubs.imag, tips.real.ravel(), tips.imag.ravel(), PALE_GREY, width=0.5),
        _outlines(tips[:-1], BLUE),
        _outlines(tips[-1:], GREY),
        Texts(centres.real, centres.imag - 0.48, [*names, _("Key")], size=7),
        Texts(numbers.real, numbers.imag, [format_number(ray + 1) for ray in range(size)], size=6),
    ]
    key = joined((joined([str(ray), name]) for ray, name in enumerate(data.variables[:size], 1)), ", ")
    caption = [_("Each ray runs from its variable's minimum, near the centre, to its maximum: {rays}.", rays=key)]
    if size < data.p:
        caption.append(_("The first {shown} of the {count} variables are drawn.", shown=size, count=data.p))
    if len(rows) < count:
        caption.append(_("{shown} of the {count} cases were drawn at random.", shown=len(rows), count=count))
    x = Axis(names=(), grid=False, limits=(-0.5, _STARS_ACROSS - 0.5))
    panel = Panel(layers, x, Axis(names=(), grid=False, limits=(-depth, 0.5)), equal=True)
    return Chart([_("Star plots of the cases")], [panel], joined(caption), height=unit * (depth + 0.5))


def _outlines(corners: Floats, colour: str) -> Line:
    """Closed shapes from rows of complex numbers."""
    path = np.column_stack([corners, corners[:, 0], np.full(len(corners), np.nan)]).ravel()
    return Line(path.real, path.imag, colour, width=0.9)
