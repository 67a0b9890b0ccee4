"""Runs several analyses on one table, reading it once."""

from dataclasses import dataclass, field
from typing import Any

from statreport.analysis import Analysis
from statreport.core.data_options import DataOptions
from statreport.core.dataset import Dataset
from statreport.core.result import Result
from statreport.preparation.pipeline import Preparation
from statreport.reading import Source


@dataclass
class Runner:
    """A PCA passes its components on, so that later analyses of the same values draw the same plane."""

    source: Source
    _datasets: dict[str, Dataset] = field(default_factory=dict)
    _factored: list[Result] = field(default_factory=list)
    _used: set[str] = field(default_factory=set)

    def restart(self) -> None:
        """Begin another report, keeping only the readings that the last one used."""
        self._datasets = {key: dataset for key, dataset in self._datasets.items() if key in self._used}
        self._factored, self._used = [], set()

    def run(self, analysis: Analysis[..., Any, Any], options: DataOptions) -> Result:
        analysis.check_input(options)
        dataset = self.dataset(Preparation.of(options))
        earlier = next((each for each in reversed(self._factored) if each.dataset.is_like(dataset)), None)
        if earlier and earlier.dataset.variables.isin(dataset.variables).all():
            dataset = dataset.with_space(earlier.space)
        result: Result = analysis.fit(dataset, options)
        if result.has_space:
            self._factored.append(result)
        return result

    def dataset(self, preparation: Preparation) -> Dataset:
        if isinstance(self.source, Dataset):
            return self.source
        key = repr(preparation)
        self._used.add(key)
        if key not in self._datasets and preparation.finishing:
            (self._datasets[key],) = preparation.finishing[-1].over([self.dataset(preparation.earlier())])
        elif key not in self._datasets:
            self._datasets[key] = preparation.whole(self.source)
        return self._datasets[key]
