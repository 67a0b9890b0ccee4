"""What every analysis returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, ClassVar, Self

import pandas as pd

from statreport.core.data_options import DataOptions
from statreport.core.dataset import Dataset, FactorSpace
from statreport.core.language import Message, _, ngettext


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """Labelled numbers, unrounded and unworded. Each table is an attribute, computed when first asked for."""

    analysis: ClassVar[str]  # the name of the command, its package, its template and its tables' prefix
    has_space: ClassVar[bool] = False
    method_title: ClassVar[Message | None] = None  # where an option makes it another method than the command's own

    dataset: Dataset
    options: DataOptions

    @property
    def notes(self) -> tuple[Message, ...]:
        """What this analysis dropped, sampled or doubts, beyond the dataset's own notes. Cheap to ask for."""
        return tuple(self._notes())

    def _notes(self) -> Iterable[Message]:
        return ()

    @property
    def coverage(self) -> Message:
        """What was analysed. The first page opens with it."""
        data = self.dataset
        if data.kind == "distances":
            return ngettext(
                "The data are the distances of {n} object.", "The data are the distances between {n} objects.", data.n
            )
        count = data.all_measured.shape[1] - (data.counts is not None) + len(data.all_factors)
        if data.kind == "correlations":
            return ngettext(
                "The data are the correlations of {n} variable.",
                "The data are the correlations of {n} variables.",
                count,
            )
        variables = ngettext("{n} variable", "{n} variables", count)
        cases = ngettext("{n} case", "{n} cases", data.analysed if data.counts is None else round(data.counts.sum()))
        return _("The analysis covers {cases} and {variables}.", cases=cases, variables=variables)

    @property
    def verdicts(self) -> dict[str, str]:
        """Each judgement as a short fixed word, such as {"structure": "weak"}. The sentences are chosen from these."""
        return {}

    @property
    def space(self) -> FactorSpace | None:
        """Components for later analyses in the same report to use."""
        return None

    @property
    def outlier_names(self) -> pd.Index | None:
        """The cases that a search for outliers has found, for other analyses in the same report to refer to."""
        return None

    def among(self, earlier: Sequence["Result"], later: Sequence["Result"]) -> Self:
        """This result as it stands in a report between those, with which it may compare itself."""
        return self

    def __repr__(self) -> str:
        return f"<statreport {self.analysis} of {self.dataset.n} x {self.dataset.p}; statreport.summary() shows it>"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """Notebooks show the summary. The report layer sits above this one, so it is found by name."""
        printer.text(import_module("statreport").summary(self))
