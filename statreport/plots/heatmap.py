"""A square matrix of correlations as colours."""

from collections.abc import Sequence

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.chart import INK, WHITE, Axis, Chart, Image, Layer, Panel, Texts
from statreport.core.language import Text, _, format_number, joined
from statreport.core.typeface import TEXT_WIDTH

_NUMBERS_UP_TO = 14


def correlation_chart(matrix: Floats, names: Sequence[str], remarks: Sequence[Text] = ()) -> Chart:
    size = len(names)
    span = (-0.5, size - 0.5)
    layers: list[Layer] = [Image(matrix, (*span, *span), "diverging", (-1, 1), legend=_("Correlation"))]
    if size <= _NUMBERS_UP_TO:
        for colour, cells in ((INK, np.abs(matrix) < 0.75), (WHITE, np.abs(matrix) >= 0.75)):
            rows, columns = np.nonzero(cells)
            texts = [format_number(value, ".2f") for value in matrix[cells]]
            layers.append(Texts(columns.astype(float), rows.astype(float), texts, colour, size=7))
    panel = Panel(layers, Axis(names=names, limits=span, grid=False), Axis(names=names, limits=span[::-1], grid=False))
    caption = _("Red pairs rise together, blue pairs move in opposite directions, and pale pairs are unrelated.")
    return Chart(
        [_("Correlations")],
        [panel],
        joined([caption, *remarks]),
        height=min(60 + 18 * size, 330),
        width=min(270 + 25 * size, TEXT_WIDTH),
    )
