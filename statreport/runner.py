"""Runs several analyses on one table, reading it once."""

from dataclasses import dataclass, field, replace
from typing import Any

from statreport.analysis import Analysis
from statreport.core.data_options import DataOptions
from statreport.core.dataset import Dataset
from statreport.core.result import Result
from statreport.reading import Needs, Source, read, transformed


@dataclass
class Runner:
    """A PCA passes its components on, so that later analyses of the same values draw the same plane."""

    source: Source
    _datasets: dict[str, Dataset] = field(default_factory=dict)
    _factored: dict[str, Result] = field(default_factory=dict)
    _used: set[str] = field(default_factory=set)

    def restart(self) -> None:
        """Begin another report, keeping only the readings that the last one used."""
        self._datasets = {key: dataset for key, dataset in self._datasets.items() if key in self._used}
        self._factored, self._used = {}, set()

    def run(self, analysis: Analysis[..., Any, Any], options: DataOptions) -> Result:
        analysis.check_input(options)
        dataset = self.dataset(options, analysis.needs)
        key = repr(DataOptions.picked_from(dict(options)))
        earlier = self._factored.get(key)
        if earlier and earlier.dataset.cases.equals(dataset.cases):
            dataset = replace(dataset, space=earlier.space)
        result: Result = analysis.fit(dataset, options)
        if result.has_space:
            self._factored[key] = result
        return result

    def dataset(self, options: DataOptions, needs: Needs) -> Dataset:
        key = repr((needs, DataOptions.picked_from(dict(options)), options.extra_columns()))
        self._used.add(key)
        if key not in self._datasets:
            if options.transform == "none" or options.missing != "casewise":  # filling depends on the transform
                self._datasets[key] = read(self.source, options, needs)
            else:
                plain = self.dataset(options.model_copy(update={"transform": "none"}), needs)
                self._datasets[key] = transformed(plain, options.transform)
        return self._datasets[key]
