"""The numbers of a regression, linear or logistic."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from statreport.analyses.regression import phrases, verdicts
from statreport.analyses.regression.design import Predictor, Sample, sample_of
from statreport.analyses.regression.diagnostics import Check, calibration_groups, linear_checks, logistic_checks
from statreport.analyses.regression.linear import Linear
from statreport.analyses.regression.logistic import Logistic, rates
from statreport.analyses.regression.model import Model
from statreport.analyses.regression.options import RegressionOptions
from statreport.analyses.regression.selection import Solution, solve
from statreport.analyses.regression.validation import Trial
from statreport.core.arrays import Booleans
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import Message, _, joined, ngettext
from statreport.core.result import Result
from statreport.core.table import one_row, unused
from statreport.models.classification import Classification
from statreport.numerics.correlations import correlation_p
from statreport.numerics.significance import ALPHA

Kind = TypeVar("Kind", bound=Model)

TEST_KEYS = {
    "linearity": ("reset", "reset_p"),
    "variance": ("breusch_pagan", "breusch_pagan_p"),
    "normality": ("shapiro_w", "shapiro_p"),
    "independence": ("durbin_watson", "durbin_watson_p"),
    "calibration": ("hosmer_lemeshow", "hosmer_lemeshow_p"),
}
_NOTED = 5


@dataclass(frozen=True, eq=False, repr=False)
class Regression(Result):
    """With more predictors than cases there is no model, and every table but `correlations` says so."""

    analysis = "regression"

    options: RegressionOptions
    sample: Sample  # the cases that have a response

    @cached_property
    def solution(self) -> Solution:
        return solve(self.sample, self.options.stepwise)

    @property
    def has_model(self) -> bool:
        return not self.sample.is_crowded or self.options.stepwise == "forward"

    @property
    def model(self) -> Model:
        return self.solution.model

    @property
    def is_logistic(self) -> bool:
        return bool(self.sample.outcomes)

    def model_as(self, kind: type[Kind]) -> Kind:
        if not isinstance(self.model, kind):
            raise NotComputableError(_("This kind of regression has no such table or figure."))
        return self.model

    @property
    def offered(self) -> list[Predictor]:
        """One for each term that can take part."""
        sample = self.sample
        columns = np.flatnonzero(sample.scatter.lengths[:-1]) if sample.is_crowded else sample.usable
        return [sample.predictors[own[0]] for own in sample.terms(columns).values()]

    @cached_property
    def constant(self) -> str:
        return unused("constant", [each.key for each in self.sample.predictors])

    def _by_coefficient(self, frame: pd.DataFrame) -> pd.DataFrame:
        return frame.set_axis([self.constant, *(each.key for each in self.model.predictors)])

    @cached_property
    def correlations(self) -> pd.DataFrame:
        """Each predictor on offer with the response."""
        r = self.sample.correlations
        frame = pd.DataFrame({"r": r, "p": correlation_p(r, self.sample.n)})
        if self.has_model and isinstance(self.model, Linear):
            frame = frame.join(pd.DataFrame(self.model.partial_correlations(), self.model.columns))
        return frame.set_axis([each.key for each in self.sample.predictors]).dropna(subset="r")

    @cached_property
    def steps(self) -> pd.DataFrame:
        path = self.solution.path
        fits = {"deviance": [m.deviance for m in path]} if self.is_logistic else {"r2": [m.r2 for m in path]}
        sizes, aics = [model.size for model in path], [np.nan if model.is_exact else model.aic for model in path]
        return pd.DataFrame({"predictor": [None, *self.solution.moved], "df": sizes, **fits, "aic": aics})

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        return self._by_coefficient(self.model.coefficients())

    @cached_property
    def robust(self) -> pd.DataFrame:
        return self._by_coefficient(self.model_as(Linear).robust())

    @cached_property
    def fit(self) -> pd.DataFrame:
        return self.model.fit()

    @cached_property
    def anova(self) -> pd.DataFrame:
        return self.model_as(Linear).anova()

    @cached_property
    def terms(self) -> pd.DataFrame:
        """Each predictor's test given the others, with a category's levels taken together."""
        return self.model.terms()

    @cached_property
    def checks(self) -> dict[str, Check]:
        if isinstance(self.model, Logistic):
            return logistic_checks(self.model)
        return linear_checks(self.model_as(Linear), self.options.seed)

    @cached_property
    def diagnostics(self) -> pd.DataFrame:
        pairs = (zip(TEST_KEYS[name], (each.statistic, each.p), strict=True) for name, each in self.checks.items())
        return one_row(**{key: value for pair in pairs for key, value in pair})

    @cached_property
    def calibration(self) -> pd.DataFrame:
        return calibration_groups(self.model_as(Logistic))

    @cached_property
    def cases(self) -> pd.DataFrame:
        return self.model.cases()

    @cached_property
    def is_outlier(self) -> Booleans:
        """By the studentized residual, with Bonferroni's correction."""
        studentized = self.cases["studentized"].to_numpy()
        found = np.abs(studentized) > 2  # no smaller one can be significant, and p values take time
        found[found] = self.model.outlier_p(studentized[found]) * self.sample.n < ALPHA
        return found

    @cached_property
    def is_influential(self) -> Booleans:
        cook = self.cases["cook"].to_numpy()
        return np.asarray(((cook > verdicts.INFLUENTIAL) | np.isnan(cook)) & (not self.model.is_exact))

    @property
    def is_unusual(self) -> Booleans:
        return self.is_outlier | self.is_influential

    @cached_property
    def influential(self) -> pd.DataFrame:
        """The unusual cases and those with the largest Cook's distances, from the largest down."""
        if isinstance(self.model, Linear):
            self.model.require_residuals()
        cook = np.nan_to_num(self.cases["cook"].to_numpy(), nan=np.inf)
        rows = np.union1d(np.flatnonzero(self.is_unusual), np.argsort(-cook, kind="stable")[:_NOTED])
        return self.cases.iloc[rows[np.argsort(-cook[rows], kind="stable")]]

    @cached_property
    def others(self) -> Sample:
        return self.sample.take(~self.is_unusual)

    @cached_property
    def without(self) -> Solution | None:
        """The whole analysis once more, without the unusual cases, if there are any and it can be done."""
        with suppress(NotComputableError):
            return solve(self.others, self.options.stepwise) if self.is_unusual.any() else None
        return None

    @cached_property
    def sensitivity(self) -> pd.DataFrame:
        both = {"all": self.solution} | ({"without": self.without} if self.without else {})
        return pd.DataFrame([{"n": s.model.sample.n, "r2": s.model.r2, "p": s.p} for s in both.values()], [*both])

    @cached_property
    def matrix(self) -> Classification:
        return self.model_as(Logistic).classification(self.sample, self.options.cutoff)

    @property
    def classification(self) -> pd.DataFrame:
        return self.matrix.frame

    @cached_property
    def cutoffs(self) -> pd.DataFrame:
        """The error rates at the chosen cutoff and at each tenth."""
        tried = sorted({self.options.cutoff, *(tenth / 10 for tenth in range(1, 10))})
        rows = [rates(self.model_as(Logistic).classification(self.sample, cutoff)) for cutoff in tried]
        frame = pd.DataFrame(rows, list(map(str, tried)))
        return frame.assign(sensitivity=100 - frame["false_negative"], specificity=100 - frame["false_positive"])

    @cached_property
    def trial(self) -> Trial:
        if self.options.test_share is None:
            raise NotComputableError(_("No cases were held out. Give {--test-share}."), "test_share")
        return Trial.of(self.sample, self.options.test_share, self.options)

    @cached_property
    def validation(self) -> pd.DataFrame:
        return self.trial.performance(self.options.cutoff)

    @cached_property
    def test_matrix(self) -> Classification:
        model = self.trial.model if isinstance(self.trial.model, Logistic) else self.model_as(Logistic)
        return model.classification(self.trial.tested, self.options.cutoff)

    @property
    def test_classification(self) -> pd.DataFrame:
        return self.test_matrix.frame

    @cached_property
    def unanswered(self) -> Sample:
        is_open = np.ones(self.dataset.n, dtype=bool)
        is_open[self.sample.rows] = False
        return self.sample.unanswered(self.dataset, np.flatnonzero(is_open))

    @cached_property
    def is_predictable(self) -> Booleans:
        """For each case without a response, whether the model knows all its levels."""
        return self.sample.has_levels_of(self.unanswered, self.model.columns)

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """For the cases that have no response."""
        return self._predicted(self.unanswered.take(self.is_predictable))

    def predict(self, cases: Any) -> pd.DataFrame:
        """Like `predictions`, for a frame of new cases with the model's predictors as the data have them."""
        from statreport.preparation.new_cases import new_cases

        used, data = list(self.sample.terms(self.model.columns)), self.dataset
        factors = tuple(name for name in used if name not in data.variables)
        needed = replace(data, values=data.values[[name for name in used if name not in factors]], factors=factors)
        given = new_cases(cases, needed)
        new = self.sample.unanswered(given, np.arange(given.n))
        if not (known := self.sample.has_levels_of(new, self.model.columns)).all():
            raise StatreportError(phrases.unknown_levels(new.cases[~known]))
        return self._predicted(new)

    def _predicted(self, new: Sample) -> pd.DataFrame:
        frame = self.model.predictions(new, self.options.cutoff)
        return frame.assign(extrapolated=self.model.is_beyond(new))

    @property
    def coverage(self) -> Message:
        lacking = ngettext(
            "The response is missing in {n} case, which takes no part in the fit.",
            "The response is missing in {n} cases, which take no part in the fit.",
            self.unanswered.n,
        )
        return joined([super().coverage, lacking]) if self.unanswered.n else super().coverage

    def _notes(self) -> Iterator[Message]:
        yield from phrases.left_out(self.sample)
        if self.has_model and self.unanswered.n and not self.is_predictable.all():
            yield phrases.unknown_levels(self.unanswered.cases[~self.is_predictable])

    @cached_property
    def assumptions(self) -> dict[str, str]:
        with suppress(NotComputableError):
            return {name: verdicts.assumption(name, check) for name, check in self.checks.items()}
        return {}

    @cached_property
    def relation(self) -> str:
        return verdicts.relation(self.solution) if self.has_model else "unknown"

    @cached_property
    def influence(self) -> str:
        return verdicts.influence(self.solution, self.others, self.without) if self.is_unusual.any() else "none"

    @cached_property
    def generalization(self) -> str | None:
        with suppress(NotComputableError):
            return verdicts.validation(self.validation, int(self.trial.tested.y.sum()))
        return None

    @property
    def verdicts(self) -> dict[str, str]:
        if not self.has_model:
            return {"relation": self.relation}
        return {
            "relation": self.relation,
            "size": verdicts.size(self.model),
            "collinearity": "high" if verdicts.collinear(self.model) else "low",
            **self.assumptions,
            "influence": self.influence,
            **({"validation": self.generalization} if self.generalization else {}),
        }


def fit(data: Dataset, options: RegressionOptions) -> Regression:
    result = Regression(data, options, sample_of(data, options))
    if result.has_model:
        result.solution  # noqa: B018 (separation refuses the whole analysis, and must do so here)
    return result
