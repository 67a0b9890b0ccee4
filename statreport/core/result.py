"""What every analysis returns, and how a report finds the pieces that present it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, ClassVar, TypeAlias

from statreport.core.chart import Chart, Formula
from statreport.core.data_options import DataOptions
from statreport.core.dataset import Dataset, FactorSpace
from statreport.core.language import Message, Text
from statreport.core.table import Table

# A fact with its numbers, worded when it is printed. One finding is one paragraph; `joined` makes one of several.
Finding: TypeAlias = Message


@dataclass(frozen=True)
class Explanation:
    """One step for `--explain`: what is done, its formula, and one value worked out from the user's data."""

    step: Text
    formula: Formula
    worked: Text


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """Labelled numbers, unrounded and unworded. Each table is an attribute, computed when first asked for."""

    analysis: ClassVar[str]  # the name of the command, its package, its template and its tables' prefix
    has_space: ClassVar[bool] = False

    dataset: Dataset
    options: DataOptions

    @property
    def notes(self) -> tuple[Message, ...]:
        """What this analysis dropped, sampled or doubts, beyond the dataset's own notes. Cheap to ask for."""
        return ()

    @property
    def space(self) -> FactorSpace | None:
        """Components for later analyses in the same report to use."""
        return None

    def __repr__(self) -> str:
        return f"<statreport {self.analysis} of {self.dataset.n} x {self.dataset.p}; statreport.summary() shows it>"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """Notebooks show the summary. The report layer sits above this one, so it is found by name."""
        printer.text(import_module("statreport").summary(self))


TableMaker: TypeAlias = Callable[[Any], Table | None]
ChartMaker: TypeAlias = Callable[[Any], Chart | Sequence[Chart] | None]
Finder: TypeAlias = Callable[[Any], Iterable[Finding]]
Explainer: TypeAlias = Callable[[Any], Iterable[Explanation]]
Summary: TypeAlias = Iterable[Text | Table]
Pieces: TypeAlias = Mapping[str, Callable[[Any], Any]]
