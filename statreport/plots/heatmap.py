"""A square matrix of correlations as colours."""

from collections.abc import Sequence

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.chart import INK, WHITE, Axis, Chart, Image, Layer, Panel, Texts
from statreport.core.language import Text, _, format_number, joined
from statreport.core.typeface import TEXT_WIDTH

_NUMBERS_UP_TO = 14


def colour_panel(
    values: Floats, rows: Sequence[Text], columns: Sequence[Text], legend: Text, written_from: float = 0.0
) -> Panel:
    """Values from −1 to 1, the first row on top. Those of at least the given size are also written out."""
    across, down, sizes = (-0.5, len(columns) - 0.5), (-0.5, len(rows) - 0.5), np.abs(values)
    layers: list[Layer] = [Image(values.clip(-1, 1), (*across, *down), "diverging", (-1, 1), legend=legend)]
    for colour, shade in ((INK, sizes < 0.75), (WHITE, sizes >= 0.75)):
        y, x = np.nonzero(shade & (sizes >= written_from))
        texts = [format_number(value, ".2f") for value in values[y, x]]
        layers.append(Texts(x.astype(float), y.astype(float), texts, colour, size=7))
    x_axis, y_axis = Axis(names=columns, limits=across, grid=False), Axis(names=rows, limits=down[::-1], grid=False)
    return Panel(layers, x_axis, y_axis)


def correlation_chart(matrix: Floats, names: Sequence[str], remarks: Sequence[Text] = ()) -> Chart:
    size = len(names)
    panel = colour_panel(matrix, names, names, _("Correlation"), 0 if size <= _NUMBERS_UP_TO else np.inf)
    caption = _("Red pairs rise together, blue pairs move in opposite directions, and pale pairs are unrelated.")
    height, width = min(60 + 18 * size, 330), min(270 + 25 * size, TEXT_WIDTH)
    return Chart([_("Correlations")], [panel], joined([caption, *remarks]), height=height, width=width)
