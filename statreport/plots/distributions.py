"""One variable beside the normal distribution."""

from math import floor
from statistics import NormalDist

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.chart import RED, Axis, Boxes, Line, Panel, Points
from statreport.core.language import Text, _
from statreport.plots.scales import round_step

_MOST_SCORES, _MOST_POINTS = 15, 250


def histogram_panel(values: Floats, title: Text = "") -> Panel:
    """With the normal curve of the same mean and deviation. The values must vary."""
    edges = _edges(values)
    counts, grid = np.histogram(values, edges)[0], np.linspace(edges[0], edges[-1], 120)
    sd = values.std(ddof=1)
    peak = len(values) * (edges[1] - edges[0]) / (sd * np.sqrt(2 * np.pi))
    normal = peak * np.exp(-(((grid - values.mean()) / sd) ** 2) / 2)
    layers = Boxes(edges[:-1], edges[1:], 0.0 * counts, 1.0 * counts), Line(grid, normal, RED, width=0.9)
    top = 1.06 * max(counts.max(), normal.max())
    return Panel(layers, Axis(), Axis(_("Count"), limits=(0, top), integer=True), title=title)


def _edges(values: Floats) -> Floats:
    """Round numbers, about as many as Sturges' rule gives. Scores on a short scale get a bar each."""
    low, high = values.min(), values.max()
    if high - low < _MOST_SCORES and not (values % 1).any():
        return np.arange(low - 0.5, high + 1)
    rough = max((high - low) / (np.log2(len(values)) + 2), 4 * np.spacing(max(abs(low), abs(high))))
    step = round_step(rough, 0.65)
    edges: Floats = np.arange(floor(low / step + 1e-9), floor(high / step + 1e-9) + 2) * step
    return edges - 1e-8 * step  # a value on an edge belongs to the bar on its right, whatever binary rounding did


def quantile_panel(values: Floats, title: Text = "") -> Panel:
    """A Q–Q plot. Of many points, those are left out that would lie on top of others in the middle."""
    n, normal = len(values), NormalDist()
    ranks = np.arange(n)
    if n > _MOST_POINTS:
        reach = normal.inv_cdf(0.5 / n)
        ranks = np.unique([int(n * normal.cdf(z)) for z in np.linspace(reach, -reach, _MOST_POINTS)])
    scores = np.array([normal.inv_cdf((rank + 0.625) / (n + 0.25)) for rank in ranks])
    ends = scores[[0, -1]]
    line = Line(ends, values.mean() + values.std(ddof=1) * ends, RED, width=0.9)
    points = Points(scores, np.sort(values)[ranks], size=3.3 if n <= 60 else 2.4)
    return Panel([line, points], Axis(_("Normal quantile")), Axis(_("Value")), title=title)
