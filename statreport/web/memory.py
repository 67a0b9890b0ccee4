"""A runner that serves one report after another on the same file."""

from dataclasses import dataclass, field
from typing import Any

from statreport.analysis import Analysis
from statreport.core.data_options import DataOptions
from statreport.core.dataset import Dataset
from statreport.core.errors import StatreportError
from statreport.core.language import Text, _
from statreport.core.progress import advance
from statreport.core.result import Result
from statreport.preparation.pipeline import Preparation
from statreport.recipe import Recipe
from statreport.report import Report
from statreport.runner import Runner

_WRITING = _("Making the report")


@dataclass
class RememberingRunner(Runner):
    """A new title, comment or format needs no new computing."""

    refusals: list[StatreportError] = field(default_factory=list)  # also of skipped analyses
    stage: Text = _WRITING  # what the progress bar says while no task reports
    _computed_for: object = None
    _outcomes: list[Result | StatreportError] = field(default_factory=list)
    _turn: int = 0

    def report(self, recipe: Recipe) -> Report:
        # All or nothing, because an analysis may depend on an earlier one.
        wanted = recipe.shared, recipe.analyses, recipe.report.language
        if wanted != self._computed_for:
            self.restart()
            self._outcomes = []
        self._computed_for, self._turn, self.refusals = None, 0, []
        try:
            report = recipe.run(self)
        finally:
            self._enter(_WRITING)
        self._computed_for = wanted
        return report

    def _enter(self, stage: Text) -> None:
        self.stage = stage
        advance(stage, 0)

    def dataset(self, preparation: Preparation) -> Dataset:
        data = super().dataset(preparation)
        advance(self.stage, 0)
        return data

    def run(self, analysis: Analysis[..., Any, Any], options: DataOptions, *, numbers_only: bool = False) -> Result:
        if self._turn == len(self._outcomes):
            self._enter(analysis.title)
            try:
                self._outcomes.append(super().run(analysis, options, numbers_only=numbers_only))
            except StatreportError as error:
                self._outcomes.append(error)
        outcome = self._outcomes[self._turn]
        self._turn += 1
        if isinstance(outcome, StatreportError):
            self.refusals.append(outcome)
            raise outcome
        return outcome
