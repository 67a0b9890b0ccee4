"""The variables and the sources as signals, the sources' histograms and their planes."""

from collections.abc import Sequence

import numpy as np

from statreport.analyses.ica.compute import IndependentComponents
from statreport.core.arrays import Floats
from statreport.core.chart import BLUE, GREY, RED, Axis, Boxes, Chart, Line, Panel
from statreport.core.language import Message, Text, _, joined
from statreport.core.presentation import Figures, named
from statreport.ordination.planes import chosen_planes, plane_name
from statreport.plots.plane import Groups, cloud, map_chart

_MOST_TRACES, _MOST_HISTOGRAMS, _TRACED_CASES = 6, 9, 1000


def _traces(
    result: IndependentComponents, values: Floats, names: Sequence[Text], title: Message, caption: Message, colour: str
) -> Chart:
    """One above the other on one panel, each filling its own lane."""
    remarks, shown = [], values[:_TRACED_CASES, :_MOST_TRACES]
    count = shown.shape[1]
    if count < len(names):
        remarks.append(_("The first {shown} of the {count} are drawn.", shown=count, count=len(names)))
    if len(shown) < len(values):
        remarks.append(_("The first {shown} of the {count} cases are drawn.", shown=len(shown), count=len(values)))
    spans, lanes = np.ptp(shown, axis=0), np.arange(count, dtype=float)[::-1]
    heights = 0.84 * ((shown - shown.min(axis=0)) / np.where(spans > 0, spans, 1) - 0.5) + lanes
    x = result.dataset.positions[: len(shown)].astype(float)
    y = Axis(names=names[:count], positions=lanes, limits=(-0.55, count - 0.45), grid=False)
    lines = [Line(x, column, colour, width=0.6) for column in heights.T]
    panel = Panel(lines, Axis(_("Position of the case in the table"), integer=True), y)
    scale = _("Each line is scaled from its minimum to its maximum.")
    return Chart([title], [panel], joined([caption, scale, *remarks]), height=min(52.0 * count, 250))


def variables(result: IndependentComponents) -> Chart:
    caption = _("ICA takes each variable to be a weighted sum of the sources.")
    names = list(result.dataset.variables)
    return _traces(result, result.dataset.matrix, names, _("The observed variables"), caption, GREY)


def sources(result: IndependentComponents) -> Chart:
    caption = _("A source's sign and size can't be known, only its shape.")
    return _traces(result, result.sources.to_numpy(), result.names, _("The separated sources"), caption, BLUE)


def histograms(result: IndependentComponents) -> Chart:
    count, n = min(result.count, _MOST_HISTOGRAMS), result.dataset.n
    columns = min(count, 3) if count != 4 else 2
    panels = []
    for index in range(count):
        values = result.sources.iloc[:, index].to_numpy()
        counts, edges = np.histogram(values, min(int(np.sqrt(n) / 2) + 3, 40))
        grid = np.linspace(min(edges[0], -3), max(edges[-1], 3), 120)
        normal = n * (edges[1] - edges[0]) * np.exp(-(grid**2) / 2) / np.sqrt(2 * np.pi)
        bars = Boxes(edges[:-1], edges[1:], np.zeros(len(counts)), counts.astype(float))
        y = Axis(
            "" if index % columns else _("Count"), limits=(0, 1.06 * max(counts.max(), normal.max())), integer=True
        )
        panels.append(Panel([bars, Line(grid, normal, RED, width=0.9)], Axis(), y, title=result.names[index]))
    caption = [
        _("The red curve is the normal distribution. The less a source follows it, the better it is determined.")
    ]
    if count < result.count:
        caption.append(_("The first {shown} of the {count} are drawn.", shown=count, count=result.count))
    height = 110 if count <= columns else 80
    return Chart([_("Histograms of the sources")], panels, joined(caption), height=height, columns=columns)


def planes(result: IndependentComponents) -> list[Chart]:
    charts = []
    caption = _("When two sources are independent, the spread of one is the same at every value of the other.")
    for pair in chosen_planes(result.options.planes, result.count, result.count):
        points = result.sources.iloc[:, list(pair)].to_numpy()
        unnamed = result.ordered and result.dataset.cases.dtype.kind == "i"  # the numbers of moments tell nothing
        groups = Groups.of(result.dataset.groups)
        cases = cloud(points, result.dataset.cases, groups, named=np.arange(0) if unnamed else None)
        title = _("The cases on the plane of the sources {plane}", plane=plane_name(pair))
        charts.append(map_chart([title], cases, result.names[pair[0]], result.names[pair[1]], caption, height=230))
    return charts


def overview(result: IndependentComponents) -> Chart:
    """For the first page: signals where the order of the cases means something, and otherwise distributions."""
    return sources(result) if result.ordered else histograms(result)


FIGURES: Figures[IndependentComponents] = named(overview, variables, sources, histograms, planes)
KEY_FIGURES = ("overview",)
