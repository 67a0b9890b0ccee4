"""Shares measured pieces out among pages, so that every page is at least half full. Lengths are in points."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import pairwise, takewhile
from typing import Literal, TypeAlias

from statreport.core.frozen import frozen

SMALLEST_SCALE = 0.87  # of a figure; its smallest type then still has 5.6 pt
_SMALLEST_ALONE = 0.5  # of a figure that is taller than the page
_HOLE_WORTH_FILLING = 0.17  # of the page
_HALF = 0.53  # a piece's height includes the margin below it, which doesn't look filled
_CHANGED_MARGINS = 10.0  # a block that moves gets new neighbours, and with them other margins


class Bond(IntEnum):
    """How firmly a piece holds on to the next."""

    NEW_PAGE = 0
    NONE = 1
    LOOSE = 2  # parted only to keep a page half full
    FIRM = 3


@frozen
class Piece:
    """What is never cut: a heading, a paragraph, an item of a list, a row or a figure."""

    index: int
    height: float
    bond: Bond = Bond.NONE
    kind: Literal["heading", "figure", "table", "text"] = "text"
    continues: bool = False  # a table, list or box that an earlier piece began
    repeated: float = 0.0  # the height of the table's head, which is printed again if the table was cut before this row
    picture: float = 0.0  # the part of the height that can shrink
    scale: float = 1.0


Block: TypeAlias = list[Piece]  # pieces that hold together


def pages(pieces: Sequence[Piece], height: float) -> list[Block] | None:
    """None if something that can't be cut is taller than a page."""
    book = _Book(height, deque(_blocks(pieces, Bond.LOOSE)))
    while book.coming or book.waiting:
        if not (book.coming and book.take()):
            if not book.pages[-1]:
                return None
            book.turn()
    filled = [page for page in book.pages if page]
    for before, page in pairwise(filled[:-1]):
        _even_out(before, page, height)
    return filled


def _even_out(before: Block, page: Block, height: float) -> None:
    """A page that nothing later could fill takes the end of the page before it."""
    for block in reversed(list(_blocks(before, Bond.FIRM))):
        rest = before[: -len(block)]
        if _height(page) >= _HALF * height or block[-1].bond == Bond.NEW_PAGE:
            return
        if _height(rest) < _HALF * height or _height(block + page) > height:
            return
        before[:], page[:] = rest, block + page


def _blocks(pieces: Sequence[Piece], holding: Bond) -> Iterator[Block]:
    start = 0
    for end, piece in enumerate(pieces, 1):
        if piece.bond < holding or end == len(pieces):
            yield list(pieces[start:end])
            start = end


def _kinds(block: Block) -> set[str]:
    return {piece.kind for piece in block if piece.kind != "text"}


def _height(page: Block) -> float:
    resumed = [*page[:1], *(piece for before, piece in pairwise(page) if piece.index != before.index + 1)]
    return sum(piece.height - piece.picture * (1 - piece.scale) for piece in page) + sum(p.repeated for p in resumed)


def _fitted(page: Block, room: float, smallest: float) -> Block | None:
    """The page, with all its pictures made smaller if need be."""
    excess, pictures = _height(page) - room, sum(piece.picture * piece.scale for piece in page)
    if excess <= 0:
        return page
    if excess > pictures * (1 - smallest):
        return None
    return [replace(piece, scale=piece.scale * (1 - excess / pictures)) if piece.picture else piece for piece in page]


@dataclass
class _Book:
    height: float
    coming: deque[Block]
    pages: list[Block] = field(default_factory=lambda: [[]])
    waiting: list[Block] = field(default_factory=list)  # figures and tables that later blocks may pass

    def take(self) -> bool:
        """Deal with the next block, or say that it needs a new page."""
        block, page = self.coming[0], self.pages[-1]
        filled = _height(page) / self.height
        overtakes = any(_kinds(block) & _kinds(waiting) for waiting in self.waiting)
        if self.waiting and filled >= _HALF and (overtakes or "heading" in _kinds(block)):
            return False
        has_hole = filled < 1 - _HOLE_WORTH_FILLING
        smallest = (SMALLEST_SCALE if has_hole or len(self.coming) == 1 else 1.0) if page else _SMALLEST_ALONE
        room = self.height - _CHANGED_MARGINS * len(self.waiting)
        if not overtakes and (fitting := _fitted(page + block, room, smallest)):
            self.coming.popleft()
            self.pages[-1] = fitting
            if block[-1].bond == Bond.NEW_PAGE:
                self.turn()
        elif not overtakes and filled < _HALF and len(parts := list(_blocks(block, Bond.FIRM))) > 1:
            self.coming.popleft()
            self.coming.extendleft(reversed(parts))
        elif page and has_hole and self._can_wait(block):
            self.waiting.append(self.coming.popleft())
        else:
            return False
        return True

    def turn(self) -> None:
        """Begin a page: with what has waited, though the rest of a table or list goes first if it is short."""
        self.pages.append([])
        rest = list(takewhile(lambda block: block[0].continues, self.coming))
        place = len(rest) if sum(piece.height for block in rest for piece in block) < self.height / 2 else 0
        for block in reversed(self.waiting):
            self.coming.insert(place, block)
        self.waiting = []

    def _can_wait(self, block: Block) -> bool:
        """Only a whole figure or table may wait for the next page: not with a heading, and not as the report's end."""
        whole = not block[0].continues and len(self.coming) > 2 and not self.coming[1][0].continues
        return whole and _kinds(block) in ({"figure"}, {"table"})
