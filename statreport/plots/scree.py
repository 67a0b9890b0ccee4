"""The scree plot of any decomposition."""

from collections.abc import Sequence

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.chart import Axis, Chart, Labels, Layer, Line, Panel
from statreport.core.language import Text, _, joined

MOST_POINTS = 30
_ALL_LABELLED, _FIRST_LABELLED = 14, 8  # more would crowd each other


def scree_chart(
    title: Sequence[Text], eigenvalues: Floats, percent: Floats, caption: Text, guides: Sequence[Layer] = ()
) -> Chart:
    shown = eigenvalues[:MOST_POINTS]
    numbers = np.arange(1.0, len(shown) + 1)
    shares = [
        _("{percent:.2f}%", percent=share)
        for share in percent[: _ALL_LABELLED if len(shown) <= _ALL_LABELLED else _FIRST_LABELLED]
    ]
    layers = [*guides, Line(numbers, shown, marker="o"), Labels(numbers[: len(shares)], shown[: len(shares)], shares)]
    x = Axis(_("Eigenvalue number"), limits=(0.4, len(shown) + 0.6 + 0.03 * len(shown)), integer=True)
    if len(shown) < len(eigenvalues):
        remark = _("The first {shown} of {count} eigenvalues are drawn.", shown=len(shown), count=len(eigenvalues))
        caption = joined([caption, remark])
    return Chart(title, [Panel(layers, x, Axis(_("Eigenvalue")))], caption, height=165)
