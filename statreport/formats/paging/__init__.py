"""Decides what stands on each page of a PDF.

Left to itself, an engine leaves a hole wherever a figure doesn't fit, because CSS can't let later text fill it.
So the report is first measured as one long column (`galley`), then shared out among pages (`plan`), and the
engine is given those pages.
"""

import re
from collections.abc import Callable, Mapping
from itertools import accumulate

from statreport.core.frozen import frozen
from statreport.core.typeface import PAPERS, TOP_AND_BOTTOM
from statreport.formats.paging import galley, plan

_LONG_PAPER = 1_000_000
# Measuring is three times as quick when nothing is painted. A hidden element's own place would be lost.
_UNPAINTED = "a, svg, img { visibility: hidden } * { color: #0000 !important; border-color: #0000 !important }"
_TARGET = re.compile(r'<(?:h2|div|figure|nav|section)\b[^<>]* id="([^"]+)"')
_LETTERS_PER_TAG = 200  # so many take as long to print as one tag
_SPARE = 6.0  # points, as the engines' heights differ a little


@frozen
class Paged:
    head: str
    pages: list[str]  # an engine that comes to another number of them didn't follow the plan

    @property
    def html(self) -> str:
        first, *rest = self.pages
        later = "".join(f'<div class="new-page">{page}</div>' for page in rest)
        return f"{self.head}<div>{first}</div>{later}</body></html>"

    def halves(self) -> tuple["Paged", "Paged"]:
        """Two runs of pages that take as long to print.

        In place of the other's pages each has a single one, which holds their links' targets and the page counter.
        """
        work = list(accumulate(page.count("<") + len(page) // _LETTERS_PER_TAG for page in self.pages))
        split = min(range(1, len(work)), key=lambda split: abs(2 * work[split - 1] - work[-1]))
        front, back = self.pages[:split], self.pages[split:]
        counter = f"<style>@page :first {{ counter-reset: page {split} }}</style>"
        return Paged(self.head, [*front, _targets(back)]), Paged(self.head + counter, [_targets(front), *back])


def _targets(pages: list[str]) -> str:
    return "".join(f'<div id="{name}"></div>' for page in pages for name in _TARGET.findall(page))


def paged(html: str, paper: str, measure: Callable[[str], Mapping[str, galley.Place]]) -> Paged | None:
    """`measure` lays HTML out and says where each link's target begins. None if the report can't be planned."""
    width, height = PAPERS[paper]
    column = galley.Galley(html)
    style = f"<style>@page {{ size: {width}pt {_LONG_PAPER}pt }} {_UNPAINTED}</style>"
    pieces = column.pieces(measure(column.with_ids(style)))
    pages = pieces and plan.pages(pieces, height - TOP_AND_BOTTOM - _SPARE)
    return Paged(*column.on_pages(pages)) if pages else None
