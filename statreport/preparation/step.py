"""What a step of the preparation is. A table held whole is the one piece of itself."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Generic, Protocol, TypeVar

import numpy as np
import pandas as pd

from statreport.core.arrays import Booleans
from statreport.core.frozen import frozen
from statreport.core.language import LISTED_NAMES, Text, listed
from statreport.reading.table import RawTable, counted

Given = TypeVar("Given")
Made = TypeVar("Made")
Found = TypeVar("Found", covariant=True)


@frozen
class Repeated(Generic[Made]):
    """Pieces that are made afresh each time that they are looped over."""

    make: Callable[[], Iterator[Made]]

    def __iter__(self) -> Iterator[Made]:
        return self.make()


class Step(Generic[Given, Made]):
    """Subclasses are frozen dataclasses. The notes on a piece speak of it and of all the pieces before it."""

    @property
    def streams(self) -> bool:
        """Whether it can work on a table that comes in several pieces."""
        return False

    def over(self, pieces: Iterable[Given]) -> Iterable[Made]:
        """A step that must look ahead in the pieces overrides this, and so looks only once."""
        return Repeated(lambda: self.apply(pieces))

    def apply(self, pieces: Iterable[Given]) -> Iterator[Made]:
        raise NotImplementedError


class StreamingStep(Step[Given, Made]):
    @property
    def streams(self) -> bool:
        return True


class _Search(Protocol[Found]):
    def add(self, piece: RawTable) -> bool: ...
    def result(self) -> Found: ...


class Searched(Generic[Found]):
    """Each piece with what a search of the whole table finds, or with None while no piece has given a sign.

    So a clean file is read once, and any other twice.
    """

    def __init__(self, pieces: Iterable[RawTable], search: _Search[Found]) -> None:
        self._pieces, self._search, self._seen = pieces, search, 0
        self._found: Found | None = None

    def __iter__(self) -> Iterator[tuple[RawTable, Found | None]]:
        for index, piece in enumerate(self._pieces):
            if index == self._seen and self._found is None:
                self._seen += 1
                if self._search.add(piece) or piece.done == 1:
                    for later in islice(self._pieces, self._seen, None) if piece.done < 1 else ():
                        self._search.add(later)
                    self._found = self._search.result()
            yield piece, self._found


@dataclass
class Tally:
    """The cells that a step has touched so far, for its note."""

    cases: int = 0
    _cells: Counter[str] = field(default_factory=Counter)
    _names: list[str] = field(default_factory=list)

    def add(self, cells: Booleans, columns: Sequence[str] | pd.Index, cases: pd.Index | None = None) -> None:
        rows, counts = np.flatnonzero(cells.any(axis=1)), cells.sum(axis=0)
        self.cases += len(rows)
        self._cells.update({columns[at]: int(counts[at]) for at in np.flatnonzero(counts).tolist()})
        if cases is not None:
            self._names += map(str, cases[rows[: LISTED_NAMES + 1 - len(self._names)]])

    @property
    def cells(self) -> int:
        return self._cells.total()

    @property
    def columns(self) -> Text:
        """As "a (3) and b (1)"."""
        ranked = sorted(self._cells.items(), key=lambda item: (-item[1], item[0]))
        return counted(ranked)

    @property
    def names(self) -> Text:
        return listed(self._names, total=self.cases)
