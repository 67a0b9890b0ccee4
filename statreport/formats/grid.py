"""Measures things for the page. A table that is too wide is cut into even blocks of columns."""

from dataclasses import dataclass
from itertools import count
from math import ceil

import numpy as np

from statreport.core.language import Text
from statreport.core.typeface import TEXT_WIDTH, text_width
from statreport.formats.excerpt import Excerpt

# In ems of the table's type, as report.css sets it.
_PAGE = TEXT_WIDTH / 9 - 0.2
_PADDING = 0.92
_SMALL_TYPE = 8 / 9
_WIDEST_NAME, _WIDEST_WORD, _WIDEST_TEXT, _NARROWEST_TEXT = 21.0, 9.5, 30.0, 11.0
_WIDEST_BAND, _BAND_PER_COLUMN = 29.0, 8.0
_SHORT_HEADER = 6.5
# In points: the page less its title and the caption, and the least height at which a figure stays legible.
_FIRST_PAGE, _LOWEST_FIGURE = 595, 262


@dataclass(frozen=True)
class Block:
    columns: range
    widths: list[float]  # the row names first
    small: bool = False


def blocks(shown: Excerpt, corner: str, band: list[str]) -> list[Block]:
    names = min(_widest([corner, *shown.row_names]), _WIDEST_NAME) + _PADDING
    columns = zip(shown.headers, shown.columns, shown.marks, shown.wordy, strict=True)
    widths = np.array([_column_width(*column) for column in columns])
    wordy = np.array(shown.wordy, dtype=bool)
    if (excess := names + widths.sum() - _PAGE) > 0 and (slack := (widths - _NARROWEST_TEXT).clip(0) * wordy).any():
        widths -= slack * min(excess / slack.sum(), 1)
    everything = np.arange(len(widths))
    if _PAGE + 1e-6 < names + widths.sum() <= _PAGE / _SMALL_TYPE:
        return [Block(range(len(widths)), [names, *widths], small=True)]
    splits = (np.array_split(everything, parts) for parts in count(1))
    split = next(
        split for split in splits if all(names + widths[part].sum() <= _PAGE + 1e-6 or len(part) < 2 for part in split)
    )
    title = min(max(_widest(band[:1], bold=True), _widest(band[1:]) / 1.8) + _PADDING, _WIDEST_BAND, _PAGE - names)
    title = min(title, _BAND_PER_COLUMN * (len(widths) + 1))
    return [
        Block(range(part[0], part[-1] + 1), [names, *_evened(widths[part], wordy[part], title, _PAGE - names)])
        for part in split
    ]


def _widest(texts: list[str], bold: bool = False) -> float:
    return max((text_width(text, 1, bold) for text in texts), default=0.0)


def _column_width(header: str, texts: list[str], marks: list[bool], wordy: bool) -> float:
    whole = text_width(header, 1)
    # A long header wraps to two or three lines.
    heading = whole if whole <= _SHORT_HEADER and len(header) < 10 else max(_widest(header.split()), whole / 2.2)
    return max(min(heading, _WIDEST_WORD), min(_widest(texts, any(marks)), _WIDEST_TEXT), 1.6) + _PADDING


def _evened(widths: np.ndarray, wordy: np.ndarray, least: float, most: float) -> list[float]:
    """Number columns of one width where there is room, and together wide enough for the title band."""
    even = np.where(wordy, widths, np.maximum(widths, min(widths[~wordy].max(initial=0), _SHORT_HEADER)))
    widths = even if even.sum() <= most else widths
    return [float(width) for width in widths + max(least - widths.sum(), 0) / len(widths)]


def room_below_findings(findings: list[Text]) -> int:
    """How tall, in points, the first page's figure may be if it is to stay on that page."""
    lines = sum(ceil(text_width(str(finding), 10) / (0.94 * TEXT_WIDTH)) for finding in findings)
    return max(round(_FIRST_PAGE - 14 * lines - 2.5 * len(findings)), _LOWEST_FIGURE)
