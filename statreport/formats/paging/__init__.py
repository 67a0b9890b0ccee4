"""Decides what stands on each page of a PDF.

Left to itself, an engine leaves a hole wherever a figure doesn't fit, because CSS can't let later text fill it.
So the report is first measured as one long column (`galley`), then shared out among pages (`plan`), and the
engine is given those pages.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from statreport.core.typeface import PAPERS, TOP_AND_BOTTOM
from statreport.formats.paging import galley, plan

_LONG_PAPER = 1_000_000
_SPARE = 6.0  # points, as the engines' heights differ a little


@dataclass(frozen=True)
class Paged:
    html: str
    count: int  # of pages; an engine that comes to another number didn't follow the plan


def paged(html: str, paper: str, measure: Callable[[str], Mapping[str, galley.Place]]) -> Paged | None:
    """`measure` lays HTML out and says where each link's target begins. None if the report can't be planned."""
    width, height = PAPERS[paper]
    column = galley.Galley(html)
    style = f"<style>@page {{ size: {width}pt {_LONG_PAPER}pt }} svg, img {{ visibility: hidden }}</style>"
    pieces = column.pieces(measure(column.with_ids(style)))
    pages = pieces and plan.pages(pieces, height - TOP_AND_BOTTOM - _SPARE)
    return Paged(column.on_pages(pages), len(pages)) if pages else None
