"""Box plots of the variables, with their outliers named."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from statreport.analyses.describe.compute import Description
from statreport.core.arrays import Floats, Integers
from statreport.core.chart import INK, RED, Axis, Boxes, Chart, Labels, Layer, Panel, Points, Style
from statreport.core.language import _, joined
from statreport.numerics.quartiles import EXTREME_BOXES
from statreport.plots import shapes
from statreport.plots.plane import largest

_MOST_BOXES, _MOST_PANELS, _PANELS_ACROSS = 40, 16, 4
_FLATTENED = 25  # a range this many times smaller than the axis can't be read
_OUTLIER_STEPS = 60
_NAMED_IN_A_BOX, _NAMED_IN_ALL = 4, 30


@dataclass(frozen=True)
class _Outlier:
    column: int
    value: float
    case: str
    reach: float  # from the box, in box lengths


def box_plots(result: Description) -> Chart:
    counts = (result.boxes["outliers"] + result.boxes["extremes"]).to_numpy()
    chosen = np.sort(np.argsort(-counts, kind="stable")[:_MOST_BOXES])
    statistics = result.statistics.iloc[chosen]
    outliers = [outlier for column in chosen[counts[chosen] > 0] for outlier in _outliers(result, column)]
    named = _farthest(outliers)
    sentences = [_("Each box holds the middle half of the cases; marks beyond the whiskers are unusual values.")]
    if len(named) < counts[chosen].sum():
        sentences.append(_("The farthest of them are named."))
    if len(chosen) < len(counts):
        sentences.append(
            _(
                "{shown} of the {count} variables are drawn, those with the most outliers.",
                shown=len(chosen),
                count=len(counts),
            )
        )

    ranges = statistics["max"] - statistics["min"]
    unlike = statistics["max"].max() - statistics["min"].min() > _FLATTENED * ranges.quantile(0.3)
    shift, scale, label = np.zeros(len(chosen)), np.ones(len(chosen)), _("Value")
    if unlike and len(chosen) <= _MOST_PANELS:
        across = Axis(names=(), limits=(-0.18, 0.62), grid=False)  # the box stands aside, to leave room for names
        panels = [
            Panel(_layers(result, chosen[[place]], shift[:1], scale[:1], outliers, named), across, title=name)
            for place, name in enumerate(statistics.index)
        ]
        sentences.append(_("Each variable has its own scale."))
        columns = ceil(len(chosen) / ceil(len(chosen) / _PANELS_ACROSS))
        return Chart([_("Box plots")], panels, joined(sentences), height=80, columns=columns)
    if unlike:
        shift, scale, label = statistics["mean"].to_numpy(), statistics["sd"].to_numpy(), _("Standardized value")
        sentences.append(_("The variables' sizes differ so much that they are drawn standardized."))
    layers = _layers(result, chosen, shift, scale, outliers, named)
    panel = Panel(layers, Axis(names=list(statistics.index), grid=False), Axis(label))
    return Chart([_("Box plots")], [panel], joined(sentences), height=185)


def _outliers(result: Description, column: int) -> list[_Outlier]:
    """The farthest first. Of values that would be drawn on top of each other, one is enough unless they are few."""
    low, q1, _median, q3, high = result.boxes.iloc[column, :5]
    values = np.ascontiguousarray(result.dataset.matrix[:, column])
    rows = np.flatnonzero((values < low) | (values > high))
    if len(rows) > _NAMED_IN_A_BOX:
        rows = rows[np.unique(np.round(values[rows] / np.ptp(values) * _OUTLIER_STEPS), return_index=True)[1]]
    distances = np.maximum(q1 - values[rows], values[rows] - q3)
    reaches = distances / (q3 - q1) if q3 > q1 else np.full(len(rows), np.inf)
    return [
        _Outlier(column, values[rows[index]], str(result.dataset.cases[int(rows[index])]), reaches[index])
        for index in largest(distances, len(rows))
    ]


def _farthest(outliers: list[_Outlier]) -> list[_Outlier]:
    columns = dict.fromkeys(outlier.column for outlier in outliers)
    firsts = [
        outlier
        for column in columns
        for outlier in [outlier for outlier in outliers if outlier.column == column][:_NAMED_IN_A_BOX]
    ]
    return sorted(firsts, key=lambda outlier: -outlier.reach)[:_NAMED_IN_ALL]


def _layers(
    result: Description, chosen: Integers, shift: Floats, scale: Floats, outliers: list[_Outlier], named: list[_Outlier]
) -> list[Layer]:
    x = np.arange(len(chosen), dtype=float)
    low, q1, median, q3, high = (result.boxes.iloc[chosen, :5].to_numpy().T - shift) / scale
    ends = np.r_[low, high]
    half = float(np.clip(0.06 * len(chosen), 0.1, 0.28))
    layers: list[Layer] = [
        Points(x, median, Style(INK, "s", filled=True), size=3, legend=_("Median")),
        Boxes(x - half, x + half, q1, q3, legend="25%–75%"),
        shapes.segments(np.r_[x, x], np.r_[q1, q3], np.r_[x, x], ends, width=0.8, legend=_("Non-outlier range")),
        shapes.segments(np.r_[x, x] - half / 2, ends, np.r_[x, x] + half / 2, ends, width=0.8),
    ]
    places = {column: place for place, column in enumerate(chosen)}

    def drawn(some: list[_Outlier]) -> tuple[list[float], list[float], list[str]]:
        here = [(places[outlier.column], outlier) for outlier in some if outlier.column in places]
        heights = [(outlier.value - shift[place]) / scale[place] for place, outlier in here]
        return [place for place, _outlier in here], heights, [outlier.case for _place, outlier in here]

    for extreme, style, legend in ((False, Style(RED), _("Outliers")), (True, Style(RED, "*"), _("Extremes"))):
        across, up, names = drawn([far for far in outliers if (far.reach > EXTREME_BOXES * (1 + 1e-12)) == extreme])
        if names:
            layers.append(Points(across, up, style, size=5.5 if extreme else 4, names=names, legend=legend))
    return [*layers, Labels(*drawn(named))]
