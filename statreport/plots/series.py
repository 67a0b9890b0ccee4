"""Variables that are too many for one chart."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.core.language import Message, _, joined

_MOST_CHARTS = 12


def series(telling: Floats, each: int, order: Message, printed: int = 1) -> Iterator[tuple[Integers, list[Message]]]:
    """The columns of each chart, and what its caption must add.

    If the charts are more than are always `printed`, the most telling variables come first, as `order` says.
    """
    count, done = len(telling), 0
    if count <= each * printed:
        yield from ((columns, []) for columns in np.array_split(np.arange(count), ceil(count / each)))
        return
    for columns in np.array_split(np.argsort(-telling, kind="stable"), ceil(count / each))[:_MOST_CHARTS]:
        first, done = done + 1, done + len(columns)
        place = _("These are numbers {first} to {last} of {count}.", first=first, last=done, count=count)
        yield columns, [joined([order, place])]
