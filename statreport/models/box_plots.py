"""Box plots, with their outliers named."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats
from statreport.core.chart import INK, RED, Axis, Boxes, Labels, Layer, Points, Style
from statreport.core.frozen import frozen
from statreport.core.language import Message, _
from statreport.numerics.quartiles import EXTREME_BOXES
from statreport.plots import shapes

MARKS = ["low", "q1", "median", "q3", "high"]
ASIDE = Axis(names=(), limits=(-0.18, 0.62), grid=False)  # for a single box, which leaves room for names
_OUTLIER_STEPS = 60
_NAMED_IN_A_BOX, _NAMED_IN_ALL = 4, 30


@frozen
class Box:
    marks: Floats
    outliers: Floats  # those that are drawn, the farthest first
    reaches: Floats  # their distances from the box, in box lengths
    cases: list[str]
    count: int  # of all outliers
    named: int = 0

    @classmethod
    def of(cls, values: Floats, cases: pd.Index, marks: Floats) -> "Box":
        """Of values that would be drawn on top of each other, one is enough unless they are few."""
        low, q1, _median, q3, high = marks
        rows = beyond = np.flatnonzero((values < low) | (values > high))
        if len(rows) > _NAMED_IN_A_BOX:
            rows = rows[np.unique(np.round(values[rows] / np.ptp(values) * _OUTLIER_STEPS), return_index=True)[1]]
        distances = np.maximum(q1 - values[rows], values[rows] - q3)
        order = np.argsort(-distances, kind="stable")
        reaches = distances[order] / (q3 - q1) if q3 > q1 else np.full(len(rows), np.inf)
        return cls(marks, values[rows[order]], reaches, list(map(str, cases[rows[order]])), len(beyond))

    def standardized(self, mean: float, sd: float) -> "Box":
        return replace(self, marks=(self.marks - mean) / sd, outliers=(self.outliers - mean) / sd)


def with_names(boxes: Sequence[Box]) -> tuple[list[Box], list[Message]]:
    """The boxes of one chart, with as many outliers named as it has room for, and the start of its caption."""
    offers = sorted((-reach, place) for place, box in enumerate(boxes) for reach in box.reaches[:_NAMED_IN_A_BOX])
    places = [place for _reach, place in offers[:_NAMED_IN_ALL]]
    caption = [_("Each box holds the middle half of the cases; marks beyond the whiskers are unusual values.")]
    if len(places) < sum(box.count for box in boxes):
        caption.append(_("The farthest of them are named."))
    return [replace(box, named=places.count(place)) for place, box in enumerate(boxes)], caption


def box_layers(boxes: Sequence[Box]) -> list[Layer]:
    """Side by side, at 0, 1, 2, ..."""
    x = np.arange(len(boxes), dtype=float)
    low, q1, median, q3, high = np.transpose([box.marks for box in boxes])
    ends = np.r_[low, high]
    half = float(np.clip(0.06 * len(boxes), 0.1, 0.28))
    layers: list[Layer] = [
        Points(x, median, Style(INK, "s", filled=True), size=3, legend=_("Median")),
        Boxes(x - half, x + half, q1, q3, legend="25%–75%"),
        shapes.segments(np.r_[x, x], np.r_[q1, q3], np.r_[x, x], ends, width=0.8, legend=_("Non-outlier range")),
        shapes.segments(np.r_[x, x] - half / 2, ends, np.r_[x, x] + half / 2, ends, width=0.8),
    ]
    across = np.repeat(x, [len(box.outliers) for box in boxes])
    up, cases = np.concatenate([box.outliers for box in boxes]), np.array([c for b in boxes for c in b.cases], object)
    is_extreme = np.concatenate([box.reaches for box in boxes]) > EXTREME_BOXES * (1 + 1e-12)
    for far, marker, size, legend in ((~is_extreme, "o", 4.0, _("Outliers")), (is_extreme, "*", 5.5, _("Extremes"))):
        if far.any():
            layers.append(
                Points(across[far], up[far], Style(RED, marker), size=size, names=[*cases[far]], legend=legend)
            )
    named = np.concatenate([np.arange(len(box.outliers)) < box.named for box in boxes])
    return [*layers, Labels(across[named], up[named], [*cases[named]])]
