"""A grid of cells, before anything is known about where the table lies in it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from statreport.core.arrays import Floats, Integers
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import _
from statreport.reading import limits
from statreport.reading.spelling import EMPTY, meaning, shown

Objects: TypeAlias = NDArray[np.object_]


@frozen
class Spellings:
    """Each distinct cell once, with its meaning. The last is the empty cell."""

    cells: Objects
    kinds: NDArray[np.int8]
    point: Floats
    comma: Floats
    signs: Objects


@frozen
class Cells:
    codes: Integers  # into `spellings`
    spellings: Spellings
    rows: Integers  # as a spreadsheet numbers them, from 1
    columns: Integers  # in the file, from 0
    lengths: Integers | None = None  # how many fields each row of a text file has

    @classmethod
    def of_array(cls, grid: Objects, first_row: int = 1, first_column: int = 0) -> Self:
        flat = grid.ravel()
        if {bool, np.bool_} & set(map(type, flat)):  # True would pass for 1
            flat = np.array([str(cell) if isinstance(cell, bool | np.bool_) else cell for cell in flat], dtype=object)
        codes, distinct = pd.factorize(flat)
        cells = np.append(np.asarray(distinct, dtype=object), np.array([""], dtype=object))
        meanings = np.fromiter(map(meaning, cells), "i1,f8,f8,O", len(cells))
        spellings = Spellings(cells, *(meanings[f"f{field}"].copy() for field in range(4)))
        height, width = grid.shape
        rows, columns = np.arange(height) + first_row, np.arange(width) + first_column
        return cls(codes.reshape(grid.shape), spellings, rows, columns)

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[Any]], first_row: int = 1, first_column: int = 0, width: int = 0) -> Self:
        lengths = np.fromiter(map(len, rows), np.intp, len(rows))
        width = int(lengths.max(initial=width))
        limits.check_shape(len(rows), width, limits.SHEET_CELLS)
        grid = np.full((len(rows), width), "", dtype=object)
        for index, row in enumerate(rows):
            grid[index, : len(row)] = row
        return replace(cls.of_array(grid, first_row, first_column), lengths=lengths)

    @cached_property
    def kinds(self) -> NDArray[np.int8]:
        return self.spellings.kinds[self.codes]

    @cached_property
    def values(self) -> Floats:
        """The numbers under whichever decimal mark fits: good enough to find a layout, and for nothing else."""
        return np.fmin(self.spellings.point, self.spellings.comma)[self.codes]

    def take(self, rows: Any = slice(None), columns: Any = slice(None)) -> "Cells":
        lengths = None if self.lengths is None else self.lengths[rows]
        return Cells(self.codes[rows][:, columns], self.spellings, self.rows[rows], self.columns[columns], lengths)

    def without_blank_rows(self) -> "Cells":
        return self.take((self.kinds != EMPTY).any(axis=1))

    def texts(self, rows: Any, columns: Any = slice(None)) -> list[str]:
        """One row or one column."""
        return [shown(cell) for cell in self.spellings.cells[self.codes[rows, columns]]]

    def line(self, row: int) -> str:
        return " ".join(self.texts(row, np.flatnonzero(self.kinds[row] != EMPTY)[:20]))

    def address(self, *, is_open: bool = False) -> str:
        """The filled part, as `--range` takes it. An open one has no last row."""
        filled = self.kinds != EMPTY
        rows, columns = self.rows[filled.any(axis=1)], self.columns[filled.any(axis=0)]
        return f"{column_letters(columns[0])}{rows[0]}:{column_letters(columns[-1])}{'' if is_open else rows[-1]}"


# Looks through the rest of a large file: for these columns, some of the distinct cells that match a regular expression.
Later: TypeAlias = Callable[[Integers, str], Iterator[Cells]]
ANYTHING = r"\S"


@frozen
class Area:
    """The cells that `--range` gives, ends included."""

    top: int = 1
    bottom: int = limits.ROWS * 2
    left: int = 0
    right: int = limits.COLUMNS

    @classmethod
    def parse(cls, text: str | None) -> Self:
        if text is None:
            return cls()
        corner = r"([A-Z]{1,4})(\d{1,9})?"
        if found := re.fullmatch(f"{corner}(?::{corner})?", re.sub(r"[$\s]", "", text.upper()), re.ASCII):
            top, bottom = int(found[2] or 1), int(found[4] or cls.bottom)
            left, right = column_index(found[1]), column_index(found[3]) if found[3] else cls.right
            if 1 <= top <= bottom and left <= right and (found[2] or found[3]):
                return cls(top, bottom, left, right)
        message = _(
            "'{text}' is not a range of cells. Give the top left and bottom right cell, as in B4:M20.", text=text
        )
        raise StatreportError(message, "range")

    def crop(self, cells: Cells) -> Cells:
        if self == Area():
            return cells
        rows = (cells.rows >= self.top) & (cells.rows <= self.bottom)
        return replace(cells.take(rows, (cells.columns >= self.left) & (cells.columns <= self.right)), lengths=None)


def as_texts(values: "pd.Series[Any] | pd.Index | Objects") -> Objects:
    codes, distinct = pd.factorize(values)
    return np.array([*map(shown, distinct), ""], dtype=object)[codes]


def column_index(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)
