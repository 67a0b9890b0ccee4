"""The numbers of a canonical correlation analysis."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.canonical.options import CanonicalOptions
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import Message, Text, _
from statreport.core.result import Result
from statreport.core.table import component_keys, one_row
from statreport.models.roots import (
    CASES_PER_VARIABLE,
    by_root,
    require_few_variables,
    root_names,
    significant_count,
    tested_roots,
)
from statreport.numerics.decomposition import largest_signs
from statreport.numerics.least_squares import Scatter, canonical_roots
from statreport.numerics.moments import Moments, Scaling, correlation_of, row_blocks
from statreport.numerics.multiple_tests import holm
from statreport.numerics.normality import shapiro_wilk, tested_sample
from statreport.numerics.significance import ALPHA

SIDES = ("first", "second")
LITTLE_REDUNDANCY = 10  # percent
_STRONG, _MODERATE = 0.7, 0.4
_EXACT = 1 - 1e-12
_ONE_CASES_WORK = 0.2  # of the first correlation


@dataclass(frozen=True, eq=False, repr=False)
class Canonical(Result):
    analysis = "canonical"
    options: CanonicalOptions
    names: pd.Index  # of the first set's variables, and then the second's
    matrix: Floats
    moments: Moments

    @cached_property
    def scatter(self) -> Scatter:
        return Scatter.of(self.matrix, self.moments)

    @property
    def _sets(self) -> list[Integers]:
        return np.split(np.arange(len(self.names)), [self.dataset.p])

    @cached_property
    def kept(self) -> list[Integers]:
        """Each set's variables that don't follow from its earlier ones."""
        return _independent(self.scatter, self._sets)

    @property
    def size(self) -> int:
        return sum(map(len, self.kept))

    @property
    def no_model(self) -> Message | None:
        if self.dataset.n > self.size + 1:
            return None
        return _(
            "There are too few cases for canonical correlations: they would be perfect or nearly so whatever the data "
            "(cases: {cases}, variables: {variables}). Choose fewer variables with {--variables} and {--second}.",
            cases=self.dataset.n,
            variables=len(self.names),
        )

    @property
    def count(self) -> int:
        return min(map(len, self.kept))

    @property
    def axes(self) -> list[Text]:
        return root_names(self.count, self.options.component_names)

    @cached_property
    def _correlation(self) -> pd.DataFrame:
        return pd.DataFrame(correlation_of(self.scatter.squares), self.names, self.names)

    @property
    def correlation(self) -> pd.DataFrame:
        """Of the first set's variables with the second's."""
        return self._correlation.iloc[self._sets[0], self._sets[1]]

    @property
    def first_correlation(self) -> pd.DataFrame:
        return self._correlation.iloc[self._sets[0], self._sets[0]]

    @property
    def second_correlation(self) -> pd.DataFrame:
        return self._correlation.iloc[self._sets[1], self._sets[1]]

    @cached_property
    def _solution(self) -> tuple[Floats, Floats]:
        """The correlations, and the raw weights of all variables; a dependent one has none."""
        if self.no_model:
            raise NotComputableError(self.no_model)
        r, *own = canonical_roots(self.scatter, *self.kept)
        weights = np.zeros((len(self.names), self.count))
        weights[np.concatenate(self.kept)] = np.vstack(own)
        signs = largest_signs(self._loadings(weights, 0)) * self.options.flips(self.count)
        return np.where(r > _EXACT, 1, r), weights * signs

    def _loadings(self, weights: Floats, side: int) -> Floats:
        own = self.scatter.take(self._sets[side])
        return np.asarray(own.squares @ weights[self._sets[side]] / own.lengths[:, None] / np.sqrt(own.df))

    @cached_property
    def roots(self) -> pd.DataFrame:
        r = self._solution[0]
        return tested_roots(r, self.dataset.n, *map(len, self.kept), eigenvalue=r**2)

    @cached_property
    def weights(self) -> list[pd.DataFrame]:
        """Of each set, for standardized variables."""
        weights = self._solution[1] * self.moments.deviations[:, None]
        return [by_root(weights[rows], self.names[rows]) for rows in self.kept]

    @cached_property
    def loadings(self) -> list[pd.DataFrame]:
        return [
            by_root(self._loadings(self._solution[1], side), self.names[rows]) for side, rows in enumerate(self._sets)
        ]

    @property
    def first_weights(self) -> pd.DataFrame:
        return self.weights[0]

    @property
    def second_weights(self) -> pd.DataFrame:
        return self.weights[1]

    @property
    def first_loadings(self) -> pd.DataFrame:
        return self.loadings[0]

    @property
    def second_loadings(self) -> pd.DataFrame:
        return self.loadings[1]

    @cached_property
    def redundancy(self) -> pd.DataFrame:
        """In percent of a set's standardized variance: what its own root holds, and what the other set's explains."""
        columns = {}
        for side, loadings in zip(SIDES, self.loadings, strict=True):
            columns[f"{side}_extracted"] = 100 * (loadings**2).mean()
            columns[f"{side}_redundancy"] = columns[f"{side}_extracted"] * self.roots["eigenvalue"]
        return pd.DataFrame(columns)

    @cached_property
    def sets(self) -> pd.DataFrame:
        totals = self.redundancy.sum().to_numpy().reshape(2, 2)
        columns = {"variables": list(map(len, self._sets)), "extracted": totals[:, 0], "redundancy": totals[:, 1]}
        return pd.DataFrame(columns, list(SIDES))

    def variates(self, *roots: int) -> Floats:
        """The first set's scores on these roots, and then the second's."""
        weights, in_first = self._solution[1][:, roots], (np.arange(len(self.names)) < self.dataset.p)[:, None]
        return Scaling.centring(self.moments).project(self.matrix, np.hstack([weights * in_first, weights * ~in_first]))

    @cached_property
    def scores(self) -> pd.DataFrame:
        keys = [*component_keys(self.count, "U"), *component_keys(self.count, "V")]
        return pd.DataFrame(self.variates(*range(self.count)), self.dataset.cases, keys, copy=False)

    @cached_property
    def assumptions(self) -> pd.DataFrame:
        """Each variable's normality, and its tolerance within its set."""
        w, p = shapiro_wilk(tested_sample(self.matrix, self.options.seed))
        tolerance = np.zeros(len(self.names))
        for rows in self.kept:
            tolerance[rows] = self.scatter.take(rows).tolerances
        return pd.DataFrame({"shapiro_w": w, "shapiro_p": p, "tolerance": tolerance}, self.names)

    @property
    def not_normal(self) -> list[str]:
        return list(self.names[holm(self.assumptions["shapiro_p"].to_numpy()) < ALPHA])

    @cached_property
    def influence(self) -> pd.DataFrame:
        """The first root again, without the case that adds most to its correlation."""
        row = int(self.variates(0).prod(axis=1).argmax())
        blocks = [*row_blocks(self.matrix[:row]), *row_blocks(self.matrix[row + 1 :])]
        rest = Scatter.of_blocks(Moments.of_blocks(blocks, cross=True), lambda: blocks)
        kept = _independent(rest, self.kept)
        r, p = 0.0, 1.0  # where that case is all that makes a set vary
        if all(map(len, kept)):
            roots = tested_roots(canonical_roots(rest, *kept)[0], self.dataset.n - 1, *map(len, kept))
            r, p = roots.iloc[0][["canonical_r", "p"]]
        return one_row(case=str(self.dataset.cases[row]), canonical_r=r, p=p)

    def dominant_case(self, root: int) -> str | None:
        """One that gives over a third of the products that make up the root's correlation."""
        products = self.variates(root).prod(axis=1)
        return str(self.dataset.cases[products.argmax()]) if 3 * products.max() > products.sum() else None

    @cached_property
    def relation(self) -> str:
        if self.no_model:
            return "untested"
        r, p = self.roots.iloc[0][["canonical_r", "p"]]
        if p >= ALPHA:
            return "none"
        if r == 1:
            return "exact"
        if self.influence["p"].item() >= ALPHA and r - self.influence["canonical_r"].item() > _ONE_CASES_WORK:
            return "one_case"
        return "strong" if r >= _STRONG else "moderate" if r >= _MODERATE else "weak"

    @property
    def interpreted(self) -> int:
        """How many roots mean something."""
        return 0 if self.relation in ("untested", "none", "one_case") else significant_count(self.roots)

    @property
    def shares_little(self) -> bool:
        return bool(self.sets["redundancy"].max() < LITTLE_REDUNDANCY)

    @property
    def is_small(self) -> bool:
        return self.dataset.n < CASES_PER_VARIABLE * self.size

    @property
    def verdicts(self) -> dict[str, str]:
        found = {"relation": self.relation, "sample": "small" if self.is_small else "adequate"}
        return found | ({"redundancy": "little" if self.shares_little else "notable"} if self.interpreted else {})

    def _notes(self) -> Iterator[Message]:
        if not self.no_model and (names := list(self.names.delete(np.concatenate(self.kept)))):
            yield _("Left out of the model as exact combinations of earlier variables: {names}.", names=names)


def _independent(scatter: Scatter, sets: list[Integers]) -> list[Integers]:
    return [columns[scatter.take(columns).independent] for columns in sets]


def fit(data: Dataset, options: CanonicalOptions) -> Canonical:
    second = data.block("second").numbers
    if not data.p or not second.shape[1]:
        message = _(
            "Canonical analysis needs two sets of variables. Name the second set with {--second}, and leave at least "
            "one variable for the first."
        )
        raise StatreportError(message, "second")
    require_few_variables(data.p + second.shape[1])
    matrix = np.hstack([data.matrix, second.to_numpy(np.float64)])
    result = Canonical(data, options, data.variables.append(second.columns), matrix, Moments.of(matrix, cross=True))
    options.check_axes(result.count)
    return result
