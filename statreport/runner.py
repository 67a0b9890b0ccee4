"""Runs several analyses on one table, reading it once."""

from dataclasses import dataclass, field
from typing import Any, cast

from statreport.analysis import Analysis
from statreport.core.data_options import DataOptions
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import _
from statreport.core.result import Result
from statreport.preparation.pipeline import Preparation
from statreport.reading import Source


@dataclass
class Runner:
    """A PCA, MCA or FAMD passes its axes on, so that later analyses of the same values draw the same plane."""

    source: Source
    _datasets: dict[str, Dataset] = field(default_factory=dict)
    _factored: list[Result] = field(default_factory=list)
    _used: set[str] = field(default_factory=set)

    def restart(self) -> None:
        """Begin another report, keeping only the readings that the last one used."""
        self._datasets = {key: dataset for key, dataset in self._datasets.items() if key in self._used}
        self._factored, self._used = [], set()

    def run(self, analysis: Analysis[..., Any, Any], options: DataOptions, *, numbers_only: bool = False) -> Result:
        """`numbers_only` gives an analysis that also takes categories the dataset of those that don't."""
        prepared = DataOptions.part_of(options) if numbers_only and options.needs == "any" else options
        analysis.check_input(prepared)
        if mapped := self._mapped_with_categories(options):
            return cast(Result, analysis.fit(mapped.dataset.with_space(mapped.space), options))
        dataset = self.dataset(Preparation.of(prepared))
        earlier = next((each for each in reversed(self._factored) if each.dataset.is_like(dataset)), None)
        if earlier and earlier.dataset.variables.isin(dataset.variables).all():
            dataset = dataset.with_space(earlier.space)
        result: Result = analysis.fit(dataset, options)
        if result.has_space:
            self._factored.append(result)
        return result

    def _mapped_with_categories(self, options: DataOptions) -> Result | None:
        """The mca or famd of the same data on whose dimensions these options ask to work."""
        if not options.uses_components or not self._factored:
            return None
        last = self._factored[-1]
        if not last.dataset.factors or DataOptions.part_of(last.options) != DataOptions.part_of(options):
            return None
        if last.dataset.counts is not None or options.blocks() not in ({}, last.options.blocks()):
            message = _(
                "Clusters on the dimensions of mca or famd need one row for each case, and take that analysis's "
                "supplementary columns. Leave out {--counts} there, and {--supplementary} here."
            )
            raise NotComputableError(message, "cluster_on")
        return last

    def dataset(self, preparation: Preparation) -> Dataset:
        if isinstance(self.source, Dataset):
            return self.source
        key = repr(preparation)
        self._used.add(key)
        if key not in self._datasets and preparation.finishing:
            (self._datasets[key],) = preparation.finishing[-1].over([self.dataset(preparation.earlier())])
        elif key not in self._datasets:
            self._datasets[key] = self._known_numbers(preparation) or preparation.whole(self.source)
        return self._datasets[key]

    def _known_numbers(self, preparation: Preparation) -> Dataset | None:
        """A table of only numbers and groups is the same dataset, whether categories are wanted or not."""
        twins = [preparation.needing("numbers"), preparation.needing("any")]
        for data in filter(None, map(self._datasets.get, map(repr, twins))) if preparation in twins else ():
            if data.p > 1 and data.categories.shape[1] == (data.groups is not None):
                return data
        return None
