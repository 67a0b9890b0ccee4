"""From a sample to a model: all predictors, or those that stepwise selection by AIC keeps."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from statreport.analyses.regression.design import Sample
from statreport.analyses.regression.linear import Linear
from statreport.analyses.regression.logistic import Logistic
from statreport.analyses.regression.model import Model
from statreport.core.arrays import Integers
from statreport.core.errors import NotComputableError
from statreport.core.language import _
from statreport.models.stepwise import Move, Terms, toggled, walk
from statreport.numerics.correlations import correlation_p
from statreport.numerics.least_squares import DEPENDENT, Scatter

CASES_PER_COEFFICIENT = 5
_REFITTED = 3  # the most promising moves of a logistic model; for a linear one the promise is exact


def _fitted(sample: Sample, columns: Integers) -> Model:
    return Logistic.of(sample, columns) if sample.outcomes else Linear.of(sample, columns)


def best_single_p(sample: Sample) -> float:
    """Of the predictor that is most correlated with the response, with Bonferroni's correction."""
    values = correlation_p(sample.correlations, sample.n)
    values = values[~np.isnan(values)]
    return min(float(values.min(initial=1)) * max(len(values), 1), 1)


@dataclass(frozen=True, eq=False)
class Solution:
    path: tuple[Model, ...]  # from the first model to the chosen one
    moved: tuple[str, ...] = ()  # the term that entered or left at each step
    is_forward: bool = False

    @property
    def model(self) -> Model:
        return self.path[-1]

    @cached_property
    def whole(self) -> Model | None:
        """The model with all predictors, if there is one."""
        if not self.is_forward:
            return self.path[0]
        sample = self.model.sample
        with suppress(NotComputableError):
            return None if sample.is_crowded else _fitted(sample, sample.usable)
        return None

    @property
    def p(self) -> float:
        """Of the test for any relation at all. It takes in every predictor on offer, so selection can't flatter it."""
        return self.whole.p if self.whole else best_single_p(self.model.sample)


def solve(sample: Sample, stepwise: str) -> Solution:
    if sample.is_flat:
        raise NotComputableError(_("The response or all the predictors are constant among the cases to be fitted."))
    if sample.is_crowded and (stepwise != "forward" or sample.n < 3):
        message = _(
            "There are too few cases ({cases}) for this many coefficients ({count}): any response would be fitted "
            "exactly, so no model is given. Choose fewer predictors with {--variables}, or use {--stepwise forward}.",
            cases=sample.n,
            count=len(sample.predictors) + 1,
        )
        raise NotComputableError(message, "variables")
    if stepwise == "none":
        return Solution((_fitted(sample, sample.usable),))
    return _Search(sample, stepwise == "forward").solution()


class _Search:
    def __init__(self, sample: Sample, is_forward: bool) -> None:
        self.sample, self.is_forward = sample, is_forward
        terms = sample.terms(range(len(sample.predictors)) if sample.is_crowded else sample.usable)
        self.names, self.columns = list(terms), list(terms.values())
        # Among more predictors than cases, the AIC would fall until the fit is exact.
        self.room = max(sample.informative // CASES_PER_COEFFICIENT, 1) if sample.is_crowded else len(sample.usable)
        self.path = [_fitted(sample, sample.usable[: 0 if is_forward else None])]

    def solution(self) -> Solution:
        _terms, moves = walk([] if self.is_forward else range(len(self.names)), self._move)
        return Solution(tuple(self.path), tuple(self.names[move.term] for move in moves), self.is_forward)

    def _move(self, terms: Terms) -> Move | None:
        model = self.path[-1]
        promising = sorted(self._entries(model, terms) if self.is_forward else self._removals(model, terms))
        tried = {
            term: _fitted(self.sample, np.array([at for t in toggled(terms, term) for at in self.columns[t]], np.intp))
            for _change, term in promising[: _REFITTED if self.sample.outcomes else 1]
        }
        best = min(tried, key=lambda term: tried[term].aic, default=None)
        if best is None or tried[best].aic >= model.aic:
            return None
        vars(model).pop("own", None)  # two numbers for each case, which every step would otherwise keep
        self.path.append(tried[best])
        return Move(best, self.is_forward, tried[best].aic)

    def _removals(self, model: Model, terms: Terms) -> Iterator[tuple[float, int]]:
        _names, squares, sizes = model.term_squares()
        return ((model.aic_change(-loss, -size), term) for term, loss, size in zip(terms, squares, sizes, strict=True))

    def _entries(self, model: Model, terms: Terms) -> Iterator[tuple[float, int]]:
        scatter = model.working_scatter()
        basis = np.linalg.qr(scatter.take(model.columns).root).Q
        rest = Scatter(scatter.root - basis @ (basis.T @ scatter.root), scatter.df - model.size)
        is_new, products = rest.lengths > DEPENDENT * scatter.lengths, rest.root[:, -1] @ rest.root
        for term in sorted(set(range(len(self.columns))) - set(terms)):
            new = [at for at in self.columns[term] if is_new[at]]
            if not new or model.size + len(new) > self.room:
                continue
            if len(new) == 1:
                yield model.aic_change((products[new[0]] / rest.lengths[new[0]]) ** 2, 1), term
            else:
                fit = rest.fit(new, [-1])
                yield model.aic_change(float(fit.explained[0, 0]), len(fit.kept)), term
