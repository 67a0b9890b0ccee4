"""The items' correlations with the scale and with each other, and the distribution of the scores."""

import numpy as np

from statreport.analyses.reliability.compute import Reliability
from statreport.core.chart import Axis, Boxes, Chart, Panel
from statreport.core.language import _
from statreport.core.presentation import Figures, named
from statreport.plots.heatmap import correlation_chart
from statreport.plots.plane import strip_chart

_MOST_IN_HEAT_MAP, _MOST_BARS = 50, 50


def item_totals(result: Reliability) -> Chart:
    totals = result.items["item_total"].dropna()
    caption = _("The longer an item's line to the right, the more closely the item follows the sum of the others.")
    axis = _("Item-total correlation")
    return strip_chart([_("Items and the scale")], totals.to_numpy(), totals.index, None, axis, caption)


def heat_map(result: Reliability) -> Chart | None:
    if result.dataset.p > _MOST_IN_HEAT_MAP:
        return None
    return correlation_chart(result.correlation.to_numpy(), list(result.dataset.variables))


def histogram(result: Reliability) -> Chart:
    sums = result.scores["sum"].to_numpy()
    bars = min(int(np.sqrt(len(sums))) + 2, _MOST_BARS)
    edges = np.histogram_bin_edges(sums, bars)
    if result.ends:  # each bar takes the same number of whole sums
        width = np.ceil((np.ptp(sums) + 1) / bars)
        edges = np.arange(sums.min() - 0.5, sums.max() + width, width)
    counts = np.histogram(sums, edges)[0].astype(float)
    y = Axis(_("Count"), limits=(0, 1.06 * counts.max()), integer=True)
    panel = Panel([Boxes(edges[:-1], edges[1:], 0 * counts, counts)], Axis(_("Sum")), y)
    caption = _("Where cases pile up at one end, the scale cannot tell them apart.")
    return Chart([_("Scores on the scale")], [panel], caption, height=140)


FIGURES: Figures[Reliability] = named(item_totals, heat_map, histogram)
KEY_FIGURES = ("item_totals",)
