"""The scatter matrix, the heat map of correlations, and the list of all the description's figures."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from statreport.analyses.describe.box_plots import box_plots
from statreport.analyses.describe.compute import Description
from statreport.analyses.describe.correlations import correlate
from statreport.analyses.describe.portraits import bars, distributions, scatter, stars
from statreport.core.arrays import Floats, Integers
from statreport.core.chart import BLUE, GREY, Axis, Boxes, Chart, Dots, Image, Layer, Panel, group_style
from statreport.core.language import Message, _, joined
from statreport.core.presentation import Figures, named
from statreport.core.typeface import TEXT_WIDTH
from statreport.numerics.moments import Moments
from statreport.plots import shapes
from statreport.plots.heatmap import correlation_chart
from statreport.plots.plane import Groups, largest

_MOST_IN_MATRIX, _MOST_IN_HEAT_MAP, _MOST_CONSIDERED = 10, 50, 300
_MOST_DOTS, _MOST_GROUPS = 12_000, 8
_DENSITY_CELLS, _DENSITY_ROWS = 40, 100_000
_SCALE_LEVELS, _MOST_STACKED = 11, 10_000
_INSET = 0.08


def _most_correlated(result: Description, most: int) -> tuple[Integers, list[Message]]:
    """In the file's order. Of very many variables, an evenly spaced part is considered."""
    p, values = result.dataset.p, result.dataset.matrix
    if p <= most:
        return np.arange(p), []
    columns = np.linspace(0, p - 1, min(p, _MOST_CONSIDERED)).round().astype(np.intp)
    strengths = np.abs(Moments.of(values[:: -(-len(values) // _DENSITY_ROWS), columns], cross=True).correlation)
    np.fill_diagonal(strengths, 0)
    remark = _("{shown} of the {count} variables are drawn, chosen for their strong correlations.", shown=most, count=p)
    return columns[np.sort(largest(np.nan_to_num(strengths).max(axis=0), most))], [remark]


def scatter_matrix(result: Description) -> Chart | None:
    """All cells on one pair of axes, a unit square each: 81 separate Axes would take seconds."""
    if result.dataset.p < 2:
        return None
    chosen, remarks = _most_correlated(result, _MOST_IN_MATRIX)
    size, n = len(chosen), result.dataset.n
    rows = slice(None, None, -(-n // _DENSITY_ROWS))
    low, high = result.statistics[["min", "max"]].iloc[chosen].to_numpy().T
    shares = (result.dataset.matrix[rows][:, chosen] - low) / (high - low)
    places = _INSET + shares * (1 - 2 * _INSET)
    groups, stacked = Groups.of(result.dataset.groups), _are_stacked(places)
    is_coloured = groups and len(groups.names) <= _MOST_GROUPS and not stacked
    layers = list(_dots(places, groups if is_coloured else None, stacked))
    if layers and stacked:
        remarks.append(_("Larger dots mean more cases."))
    if not layers:
        layers = [_densities(places)]
        remarks.append(_("Darker shades mean more cases."))
    if len(shares) < n:
        remarks.append(
            _("An evenly spaced sample of {shown} of the {count} points is drawn.", shown=len(shares), count=n)
        )
    lines = np.arange(1.0, size)
    layers += [
        _histograms(shares),
        shapes.segments(lines, 0, lines, size, GREY, width=0.5),
        shapes.segments(0, lines, size, lines, GREY, width=0.5),
    ]
    names, middles = list(result.dataset.variables[chosen]), np.arange(size) + 0.5
    x = Axis(names=names, positions=middles, limits=(0, size), grid=False)
    y = Axis(names=names, positions=size - middles, limits=(0, size), grid=False)
    caption = _(
        "Each cell plots its row's variable against its column's, each from its minimum to its maximum. "
        "The diagonal holds the histograms."
    )
    width, height = min(170 + 75 * size, TEXT_WIDTH), min(60 + 55 * size, 335)
    return Chart([_("Matrix plot")], [Panel(layers, x, y)], joined([caption, *remarks]), width=width, height=height)


def _dots(places: Floats, groups: Groups | None, stacked: bool) -> Iterator[Layer]:
    """Nothing, when there would be too many."""
    n, size = places.shape
    if n > (_MOST_STACKED if stacked else 10 * _MOST_DOTS // size**2):
        return
    down, across = np.nonzero(~np.eye(size, dtype=bool))
    points = np.round(places[:, across] + across + 1j * (places[:, down] + size - 1 - down), 3)
    if len(np.unique(points)) > _MOST_DOTS:
        return
    codes = groups.codes if groups else np.zeros(n, dtype=np.intp)
    for code in np.unique(codes):
        distinct, counts = np.unique(points[codes == code], return_counts=True)
        legend = None if not groups else groups.names[code] if code >= 0 else _("No group")
        colour = group_style(code).colour if code >= 0 else GREY
        sizes = np.full(len(counts), 2.4 if n * size < 700 else 1.7)
        if stacked:  # answers on a scale fall on a few places, and only the number of cases at each shows the relation
            sizes = np.round(2 * np.sqrt(counts / counts.max()) * min(42 / size, 9)) / 2
        for place, dot in enumerate(np.unique(sizes)):
            here = distinct[sizes == dot]
            yield Dots(
                here.real, here.imag, colour, size=max(dot, 0.6), group=int(code), legend=None if place else legend
            )


def _are_stacked(places: Floats) -> bool:
    levels = max(len(np.unique(column)) for column in places[:1000].T)
    return levels <= _SCALE_LEVELS and len(places) >= 2 * levels**2


def _densities(places: Floats) -> Image:
    size = places.shape[1]
    cells = shapes.cell_indices(places, 0.0, 1.0, _DENSITY_CELLS).T.copy()
    image = np.full((size, _DENSITY_CELLS, size, _DENSITY_CELLS), np.nan)
    for first, second in combinations(range(size), 2):
        counts = np.bincount(cells[first] * _DENSITY_CELLS + cells[second], minlength=_DENSITY_CELLS**2)
        shades = shapes.shades(counts.reshape(_DENSITY_CELLS, _DENSITY_CELLS))
        image[size - 1 - first, :, second], image[size - 1 - second, :, first] = shades, shades.T
    return Image(image.reshape(size * _DENSITY_CELLS, -1), (0, size, 0, size), "density", (-0.25, 1))


def _histograms(shares: Floats) -> Boxes:
    n, size = shares.shape
    bins = int(np.ceil(np.log2(n))) + 1
    counts = np.array([np.bincount(shapes.cell_indices(column, 0.0, 1.0, bins), minlength=bins) for column in shares.T])
    variable, step = np.nonzero(counts)
    width = (1 - 2 * _INSET) / bins
    left, bottom = variable + _INSET + step * width, size - 1.0 - variable
    heights = 0.88 * counts[variable, step] / counts.max(axis=1)[variable]
    return Boxes(left, left + width, bottom, bottom + heights, edge=BLUE)


def heat_map(result: Description) -> Chart | None:
    if result.dataset.p < 2:
        return None
    chosen, remarks = _most_correlated(result, _MOST_IN_HEAT_MAP)
    if result.pairs:
        matrix = result.correlations.matrix[np.ix_(chosen, chosen)]
    else:  # too many variables for the whole matrix
        drawn = replace(result.dataset, values=result.dataset.values.iloc[:, chosen])
        matrix = correlate(drawn, result.options.correlation, result.options.seed).matrix
    return correlation_chart(matrix, list(result.dataset.variables[chosen]), remarks)


FIGURES: Figures[Description] = named(box_plots, distributions, bars, scatter_matrix, heat_map, scatter, stars)
KEY_FIGURES = ("box_plots", "bars")
