"""Fits a table to the page.

A wide one gets smaller type, is then turned on its side, and only then cut into blocks of columns. A long, narrow one
is folded, so that its rows stand in two or three columns.
"""

from dataclasses import replace
from itertools import count
from math import ceil

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.frozen import frozen
from statreport.core.typeface import TEXT_WIDTH, text_width
from statreport.formats.excerpt import Excerpt


@frozen
class Type:
    """A size of type in points and a cell's padding in ems, as report.css has them for the class of this name."""

    name: str
    size: float
    padding: float


USUAL, SMALL, TINY = Type("", 9, 0.92), Type("small", 8, 0.92), Type("tiny", 7, 0.66)

# In ems of the table's type.
_WIDEST_NAME, _WRAPPED_NAME, _WIDEST_WORD, _WIDEST_TEXT, _NARROWEST_TEXT = 21.0, 13.0, 9.5, 30.0, 11.0
_WIDEST_BAND, _BAND_PER_COLUMN = 29.0, 8.0
_UNWRAPPED_SHARE = 0.8  # of a folded table's names
_SHORT_HEADER = 6.5
_ROW, _HEAD = 1.55, 7.0  # heights
# In rows.
_TURNED_FROM, _FOLDED_FROM, _SHORTEST_FOLD, _LONGEST_FOLD, _MOST_FOLDS = 22, 18, 9, 30, 3
_KEPT_WHOLE = 22  # no more than half a page
# In points.
_TURNED_WIDTH = 660.0  # fits the height of Letter paper too


@frozen
class Block:
    columns: range
    folds: list[range]  # of rows, side by side
    widths: list[float]  # of one fold, the row names first
    type: Type = USUAL
    turned: bool = False
    wraps: bool = False  # some row may take several lines

    @property
    def width(self) -> float:
        return sum(self.widths) * len(self.folds)

    @property
    def uncut(self) -> bool:
        """Whether it is never cut, not even to keep a page half full."""
        return self.turned or len(self.folds) > 1 or (self.whole and not self.wraps)

    @property
    def whole(self) -> bool:
        """Whether it should stay on one page."""
        return self.turned or len(self.folds) > 1 or len(self.folds[0]) <= _KEPT_WHOLE


def blocks(shown: Excerpt, corner: str, band: list[str], on_paper: bool = True) -> list[Block]:
    """On a screen, where rows can be sorted, nothing is folded."""
    names = _widest([corner, *shown.row_names])
    fitted = _fitted(shown, names, band, on_paper)
    return [replace(block, wraps=any(shown.wordy) or names > block.widths[0]) for block in fitted]


def _fitted(shown: Excerpt, names: float, band: list[str], on_paper: bool) -> list[Block]:
    columns = zip(shown.headers, shown.columns, shown.marks, strict=True)
    bare = np.array([_column_width(*column) for column in columns])
    wordy = np.array(shown.wordy, dtype=bool)
    rows, everything = [range(len(shown.row_names))], range(len(bare))

    def widths_in(type: Type, room: float, widest_name: float) -> Floats | None:
        widths: Floats = np.append(min(names, widest_name), bare) + type.padding
        excess, slack = widths.sum() - _ems(room, type), (widths[1:] - _NARROWEST_TEXT).clip(0) * wordy
        if excess > slack.sum():
            return None
        widths[1:] -= slack * max(excess, 0) / (slack.sum() or 1)
        return widths

    if (widths := widths_in(USUAL, TEXT_WIDTH, _WIDEST_NAME)) is not None:
        folded = _folded(shown, widths) if on_paper and not wordy.any() else []
        spare = _ems(TEXT_WIDTH, USUAL) - max(widths[1:].sum(), _WIDEST_NAME)  # the band needs its room too
        widths[0] = max(min(names + USUAL.padding, spare), widths[0])
        return folded or [Block(everything, rows, _evened(widths, wordy, band, USUAL))]
    for type, widest_name in ((SMALL, _WIDEST_NAME), (TINY, _WIDEST_NAME), (TINY, _WRAPPED_NAME)):
        if (widths := widths_in(type, TEXT_WIDTH, widest_name)) is not None:
            return [Block(everything, rows, _evened(widths, wordy, band, type), type)]
    lines = sum(ceil(text_width(name, 1) / _WIDEST_NAME) for name in shown.row_names)
    lines += max(ceil(text_width(header, 1) / _WIDEST_WORD) for header in shown.headers)
    for type in (SMALL, TINY) if len(shown.row_names) >= _TURNED_FROM and not wordy.any() else ():
        widths = widths_in(type, _TURNED_WIDTH, _WIDEST_NAME)
        if widths is not None and lines * _ROW + _HEAD <= TEXT_WIDTH / type.size:
            return [Block(everything, rows, widths.tolist(), type, turned=True)]

    first, widths, room = min(names, _WIDEST_NAME) + SMALL.padding, bare + SMALL.padding, _ems(TEXT_WIDTH, SMALL)
    splits = (np.array_split(np.arange(len(widths)), parts) for parts in count(1))
    split = next(split for split in splits if all(first + widths[cut].sum() <= room or len(cut) < 2 for cut in split))
    return [
        Block(range(cut[0], cut[-1] + 1), rows, _evened(np.append(first, widths[cut]), wordy[cut], band, SMALL), SMALL)
        for cut in split
    ]


def _ems(points: float, type: Type) -> float:
    return points / type.size - 0.2


def _folded(shown: Excerpt, widths: Floats) -> list[Block]:
    """Blocks that each stay on a page, so that a reader goes down one fold and on to the next. None if too wide."""
    rows = len(shown.row_names)
    usual_name = np.quantile([text_width(name, 1) for name in shown.row_names], _UNWRAPPED_SHARE)
    widths = np.append(min(widths[0], max(usual_name, _WRAPPED_NAME) + USUAL.padding), widths[1:])
    for type in (USUAL, SMALL) if rows >= _FOLDED_FROM and not shown.footer_rows else ():
        room = _ems(TEXT_WIDTH, type)
        if (across := min(int(room // widths.sum()), rows // _SHORTEST_FOLD, _MOST_FOLDS)) > 1:
            length = ceil(rows / across / ceil(rows / across / _LONGEST_FOLD))
            folds = [range(start, min(start + length, rows)) for start in range(0, rows, length)]
            spare = min(room / across - widths.sum(), 1.5 * len(widths)) / len(widths)
            block = Block(range(len(widths) - 1), [], (widths + spare).tolist(), type)
            return [replace(block, folds=folds[start : start + across]) for start in range(0, len(folds), across)]
    return []


def _widest(texts: list[str], bold: bool = False) -> float:
    return max((text_width(text, 1, bold) for text in texts), default=0.0)


def _column_width(header: str, texts: list[str], marks: list[bool]) -> float:
    whole = text_width(header, 1)
    # A long header wraps to two or three lines.
    heading = whole if whole <= _SHORT_HEADER and len(header) < 10 else max(_widest(header.split()), whole / 2.2)
    return max(min(heading, _WIDEST_WORD), min(_widest(texts, any(marks)), _WIDEST_TEXT), 1.6)


def _evened(widths: Floats, wordy: np.ndarray, band: list[str], type: Type) -> list[float]:
    """Number columns of one width where there is room, and together wide enough for the title band."""
    names, widths, room = widths[0], widths[1:], _ems(TEXT_WIDTH, type) - widths[0]
    title = max(_widest(band[:1], bold=True), _widest(band[1:]) / 1.8) + type.padding
    title = min(title, _WIDEST_BAND, room, _BAND_PER_COLUMN * (len(widths) + 1))
    even = np.where(wordy, widths, np.maximum(widths, min(widths[~wordy].max(initial=0), _SHORT_HEADER)))
    widths = even if even.sum() <= room else widths
    return [float(width) for width in (names, *(widths + max(title - widths.sum(), 0) / len(widths)))]
