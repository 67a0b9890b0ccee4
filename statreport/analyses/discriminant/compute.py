"""The result: the model, and how well it classifies."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from statreport.analyses.discriminant.model import Model, chosen_model
from statreport.analyses.discriminant.options import DiscriminantOptions
from statreport.analyses.discriminant.priors import priors_of
from statreport.analyses.discriminant.rule import Rule, Trial, folds
from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _, about, joined
from statreport.core.table import unused
from statreport.models.categories import group_codes
from statreport.models.classification import Classification
from statreport.models.holdout import held_out
from statreport.models.roots import require_few_variables
from statreport.numerics.least_squares import Grouped
from statreport.numerics.significance import ALPHA, f_p, z_p

MOST_GROUPS = 50
STRICT_ALPHA = 0.001
SURE = 0.8  # the posterior probability under which an assignment is doubtful
_FEW_ERRORS = 0.25  # of those that guessing makes


@dataclass(frozen=True, eq=False, repr=False)
class Discriminant(Model):
    analysis = "discriminant"
    priors: Floats

    @cached_property
    def rule(self) -> Rule:
        return Rule(self.grouped, self.columns, self.priors, self.options.method == "quadratic").checked(self.names)

    @cached_property
    def no_rule(self) -> Message | None:
        """Why cases can't be classified. A rule that can't be validated is not offered."""
        try:
            self.validated  # noqa: B018
        except NotComputableError as error:
            return joined([error.message])
        return None

    @property
    def groups(self) -> pd.DataFrame:
        sizes = self.grouped.counts
        columns = {"size": sizes, "share": 100 * sizes / sizes.sum(), "prior": self.priors}
        return pd.DataFrame(columns, self.names)

    @property
    def has_own_priors(self) -> bool:
        return not np.allclose(self.priors, self.grouped.counts / self.grouped.overall.count)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        first, second = np.triu_indices(len(self.names), 1)
        distances = Rule(self.grouped, self.columns, self.priors, False).between[first, second]
        sizes, p, df = self.grouped.counts, len(self.columns), self.within.df
        f = distances / (1 / sizes[first] + 1 / sizes[second]) * (df - p + 1) / (df * p)
        columns = {"distance": distances, "f": f, "df1": p, "df2": df - p + 1, "p": f_p(f, p, df - p + 1)}
        return pd.DataFrame(columns, [f"{one} - {other}" for one, other in self.paired])

    @property
    def paired(self) -> list[tuple[str, str]]:
        return [(one, other) for at, one in enumerate(self.names) for other in self.names[at + 1 :]]

    @cached_property
    def functions(self) -> pd.DataFrame | None:
        if self.options.method == "quadratic":
            return None
        whitening = self.within.whitening * np.sqrt(self.within.df)
        means = self.grouped.means[:, self.columns] @ whitening
        constants = np.log(self.priors) - (means**2).sum(axis=1) / 2
        rows = [*self.used, unused("constant", self.used)]
        return pd.DataFrame(np.vstack([whitening @ means.T, constants]), rows, self.names)

    @property
    def boundary(self) -> float | None:
        """The score at which the linear rule passes from one of two groups to the other."""
        if len(self.names) > 2 or self.options.method == "quadratic":
            return None
        first, second = self.centroids["R1"]
        odds = np.log(self.priors[0] / self.priors[1])
        return None if first == second else float((first + second) / 2 + odds / (second - first))

    @cached_property
    def _assigned(self) -> tuple[Integers, Integers]:
        return self.rule.assign(self.dataset.matrix, self.codes)

    @cached_property
    def folds(self) -> Integers:
        return folds(self.codes, self.options.seed)

    @property
    def _trial(self) -> Trial:
        return Trial(self.dataset.matrix, self.codes, self.names, self.priors, self.options)

    @cached_property
    def _cross_validated(self) -> Integers:
        """The closed form keeps the variables, which would flatter a search that has seen every case."""
        left_out = self._assigned[1]
        return self._trial.cross_validated(self.folds) if self.options.selects else left_out

    @cached_property
    def fitted(self) -> Classification:
        return Classification.of(self.codes, self._assigned[0], self.names)

    @cached_property
    def validated(self) -> Classification:
        return Classification.of(self.codes, self._cross_validated, self.names)

    @cached_property
    def held(self) -> Booleans:
        return held_out(self.codes, self.options.test_share or 0, self.options.seed)

    @cached_property
    def tested(self) -> Classification | None:
        if self.options.test_share is None:
            return None
        try:
            if self.held.any():
                return Classification.of(self.codes[self.held], self._trial.predicted(self.held), self.names)
        except NotComputableError:
            pass
        message = _("The cases are too few to be split into a training and a test sample. Change {--test-share}.")
        raise NotComputableError(message, "test_share")

    @property
    def classification(self) -> pd.DataFrame:
        return self.fitted.frame

    @property
    def cross_validation(self) -> pd.DataFrame:
        return self.validated.frame

    @property
    def test_classification(self) -> pd.DataFrame | None:
        return None if self.tested is None else self.tested.frame

    @cached_property
    def accuracy(self) -> pd.DataFrame:
        matrices = {"cross_validation": self.validated, "fitted": self.fitted}
        with suppress(NotComputableError):
            matrices |= {"test": self.tested} if self.tested else {}
        rows = [
            (each.n, each.correct, 100 * each.accuracy, 100 * (1 - np.nanmean(each.error_rates)), 100 * each.guessing)
            for each in matrices.values()
        ]
        frame = pd.DataFrame(rows, list(matrices), ["n", "correct", "percent", "balanced", "guessing"])
        # The fitted cases flatter the rule, so their test would mean nothing.
        return frame.assign(p=[np.nan if key == "fitted" else each.p_beyond_guessing for key, each in matrices.items()])

    @cached_property
    def rules(self) -> pd.DataFrame:
        """The cross-validated accuracy of both methods."""
        found = {}
        for method in ("linear", "quadratic"):
            options = self.options.model_copy(update={"method": method})
            matrix = (self if method == self.options.method else replace(self, options=options)).validated
            found[method] = (matrix.correct, 100 * matrix.accuracy)
        return pd.DataFrame(found.values(), list(found), ["correct", "percent"])

    @cached_property
    def success(self) -> str:
        if self.no_rule:
            return "untested"
        matrix = self.validated
        by_spread = self.options.method == "quadratic" and self.covariances == "unequal"
        # Cross-validated cases aren't independent trials, so by themselves they must pass a stricter level.
        alpha = ALPHA if self.separation == "significant" or by_spread else STRICT_ALPHA
        if matrix.p_beyond_guessing < alpha:
            errors, guessed = matrix.n - matrix.correct, matrix.n - matrix.sizes.max()
            return "high" if errors <= _FEW_ERRORS * guessed else "moderate"
        count = len(self.names)
        error = np.sqrt((count - 1) * (1 / matrix.sizes).sum()) / count**2
        z = (1 - matrix.error_rates.mean() - 1 / count) / error
        return "balanced" if self.has_own_priors and z > 0 and z_p(z) / 2 < alpha else "chance"

    @property
    def classifies(self) -> bool:
        return self.success in ("high", "moderate", "balanced")

    @property
    def missed(self) -> list[str]:
        """The groups of which most cases are put elsewhere."""
        return [name for name, rate in zip(self.names, self.validated.error_rates, strict=True) if rate > 0.5]

    @property
    def verdicts(self) -> dict[str, str]:
        assumptions = {"covariances": self.covariances, "normality": self.shape}
        return {"separation": self.separation, "accuracy": self.success, **assumptions}

    @cached_property
    def _distances(self) -> Floats:
        return self.rule.distances(self.dataset.matrix)

    @property
    def distances(self) -> pd.DataFrame:
        return pd.DataFrame(self._distances.T, self.dataset.cases, self.names, copy=False)

    @cached_property
    def posteriors(self) -> pd.DataFrame:
        return pd.DataFrame(self.rule.posteriors(self._distances).T, self.dataset.cases, self.names, copy=False)

    def _named(self, codes: Integers) -> Any:
        return np.array([*self.names, None], dtype=object)[codes]

    @cached_property
    def cases(self) -> pd.DataFrame:
        columns = {
            "observed": self._named(self.codes),
            "predicted": self._named(self._assigned[0]),
            "posterior": self.posteriors.to_numpy().max(axis=1),
            "cross_validated": self._named(np.where(self.codes < 0, -1, self._cross_validated)),
        }
        return pd.DataFrame(columns, self.dataset.cases)

    @cached_property
    def is_wrong(self) -> Booleans:
        return np.asarray((self.codes >= 0) & (self._assigned[0] != self.codes))

    @cached_property
    def misclassified(self) -> pd.DataFrame:
        """By the rule, or in cross-validation."""
        is_missed = (self.codes >= 0) & (self._cross_validated != self.codes)
        return self.cases.iloc[np.flatnonzero(self.is_wrong | is_missed)]

    @cached_property
    def outlying(self) -> pd.Index:
        """Cases too far from their own group's mean, by Bonferroni's limit; the farthest first."""
        rows = np.flatnonzero(self.codes >= 0)
        p = self.rule.typicality(self._distances[:, rows], self.codes[rows], is_fitted=True)
        far = np.flatnonzero(p < ALPHA / len(rows))
        return self.dataset.cases[rows[far[np.argsort(p[far], kind="stable")]]]

    @property
    def ungrouped(self) -> int:
        return self.dataset.n - self.grouped.overall.count

    @cached_property
    def predictions(self) -> pd.DataFrame | None:
        """For the cases that have no group."""
        rows = np.flatnonzero(self.codes < 0)
        return self._predicted(self.dataset.matrix[rows], self.dataset.cases[rows]) if len(rows) else None

    def predict(self, cases: Any) -> pd.DataFrame:
        """Like `predictions`, for new cases: a frame with the model's variables as the data have them, or an array."""
        from statreport.preparation.new_cases import new_cases

        data = self.dataset
        is_whole = not hasattr(cases, "columns") and np.shape(cases)[-1] == data.p
        new = new_cases(cases, data if is_whole else replace(data, values=data.values[self.used])).values
        return self._predicted(new.reindex(columns=data.variables, fill_value=0.0).to_numpy(), new.index)

    def _predicted(self, rows: Floats, cases: pd.Index) -> pd.DataFrame:
        """The group, the typicality in it, and each group's posterior probability."""
        distances = self.rule.distances(rows)
        codes = self.rule.costs(distances).argmin(axis=0)
        frame = pd.DataFrame(self.rule.posteriors(distances).T, cases, self.names)
        frame.insert(0, unused("predicted", self.names), self._named(codes))
        frame[unused("typicality", self.names)] = self.rule.typicality(distances, codes, is_fitted=False)
        return frame

    def _notes(self) -> Iterator[Message]:
        constant, dependent, separating = self.unusable
        if empty := self.dataset.empty_groups:
            yield _("These groups have no usable case, so no case can be assigned to them: {names}.", names=list(empty))
        if single := [name for name, size in zip(self.names, self.grouped.counts, strict=True) if size == 1]:
            yield _(
                "A group of one case has no spread of its own, and cross-validation can never recognize it: {names}.",
                names=single,
            )
        if constant:
            yield _("Left out as constant among the cases that have a group: {names}.", names=constant)
        if dependent:
            yield _("Left out of the model as exact combinations of earlier variables: {names}.", names=dependent)
        if separating:
            yield self.separating_note

    @property
    def separating_note(self) -> Message:
        return about(
            "The variable {names} differs between the groups but has no variation of its own within them, like a "
            "code for the groups. It tells some of them apart without error, and the model can't hold it.",
            "The variables {names} differ between the groups but have no variation of their own within them, like "
            "codes for the groups. They tell some of them apart without error, and the model can't hold them.",
            self.unusable[2],
        )


def fit(data: Dataset, options: DiscriminantOptions) -> Discriminant:
    if data.groups is None:
        message = _("Discriminant analysis needs known groups. Name their column with {--groups}.")
        raise NotComputableError(message, "groups")
    names, codes = group_codes(data.groups)
    if not 2 <= len(names) <= MOST_GROUPS:
        message = _(
            "Discriminant analysis takes from 2 to {limit} groups, and the column '{name}' gives {count}. "
            "Name another with {--groups}.",
            limit=MOST_GROUPS,
            name=data.grouping,
            count=len(names),
        )
        raise NotComputableError(message, "groups")
    require_few_variables(data.p)
    grouped = Grouped.of(data.matrix, codes)
    priors = priors_of(options.priors, names, grouped.counts)
    result = Discriminant(data, options, names, codes, grouped, *chosen_model(grouped, options), priors)
    if not result.no_model:
        options.check_axes(result.count)
    return result
