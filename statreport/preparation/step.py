"""What a step of the preparation is. A table held whole is the one piece of itself."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import numpy as np
import pandas as pd

from statreport.core.arrays import Booleans
from statreport.core.language import LISTED_NAMES, Text, listed
from statreport.reading.table import counted

Given = TypeVar("Given")
Made = TypeVar("Made")


@dataclass(frozen=True)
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
