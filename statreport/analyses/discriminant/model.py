"""How the groups differ: the model's variables, its canonical roots and its assumptions."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
import pandas as pd

from statreport.analyses.discriminant import selection
from statreport.analyses.discriminant.options import DiscriminantOptions
from statreport.core.arrays import Floats, Integers
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, Text, _, joined
from statreport.core.naming import level_titles
from statreport.core.result import Result
from statreport.core.table import one_row
from statreport.models.covariances import box_test, box_verdict
from statreport.models.roots import by_root, root_names, significant_count, tested_roots
from statreport.models.stepwise import Move, toggled
from statreport.numerics.decomposition import largest_signs
from statreport.numerics.least_squares import Grouped, Scatter, relative_roots
from statreport.numerics.moments import Scaling
from statreport.numerics.multiple_tests import holm
from statreport.numerics.normality import shapiro_wilk, tested_sample
from statreport.numerics.significance import ALPHA, f_p, wilks_f


@dataclass(frozen=True, eq=False, repr=False)
class Model(Result):
    options: DiscriminantOptions
    names: list[str]  # of the groups
    codes: Integers  # each case's group, or -1
    grouped: Grouped
    chosen: Integers  # the model's variables
    moves: list[Move]
    no_model: Message | None  # why there is none

    @property
    def columns(self) -> Integers:
        if self.no_model:
            raise NotComputableError(self.no_model)
        return self.chosen

    @property
    def titles(self) -> list[str]:
        """For the groups, where no word says that they are groups."""
        return level_titles(self.dataset.grouping, self.names)

    @property
    def used(self) -> pd.Index:
        return self.dataset.variables[self.columns]

    @cached_property
    def within(self) -> Scatter:
        return self.grouped.within.take(self.columns)

    @property
    def means(self) -> pd.DataFrame:
        return pd.DataFrame(self.grouped.means.T, self.dataset.variables, self.names)

    @cached_property
    def univariate(self) -> pd.DataFrame:
        """Each variable's ANOVA by itself."""
        within, between = self.grouped.within, self.grouped.between
        with np.errstate(divide="ignore", invalid="ignore"):
            ratios = (between.lengths / within.lengths) ** 2
            f = ratios * within.df / between.df
        tests = {"f": f, "df1": between.df, "df2": within.df, "p": f_p(f, between.df, within.df)}
        return pd.DataFrame({"wilks": 1 / (1 + ratios), **tests}, self.dataset.variables)

    @cached_property
    def unusable(self) -> tuple[list[str], list[str], list[str]]:
        """Variables that are constant, that follow from others, and that do either only within the groups."""
        total, names = self.grouped.total, self.dataset.variables
        varying = selection.varying(self.grouped)
        kept = varying if self.options.selects or self.no_model else self.chosen
        constant, dependent, separating = [], [], []
        for at in np.setdiff1d(np.arange(self.dataset.p), kept).tolist():
            if not total.lengths[at]:
                constant.append(names[at])
            elif at in varying and len(total.take([*kept, at]).dependent):
                dependent.append(names[at])
            else:
                separating.append(names[at])
        return constant, dependent, separating

    def _test(self, columns: Integers) -> dict[str, float]:
        wilks = min(selection.wilks(self.grouped, columns), 1)
        test = wilks_f(wilks, len(columns), self.grouped.between.df, self.grouped.within.df)
        return dict(zip(("wilks", "f", "df1", "df2", "p"), (wilks, *test), strict=True))

    @cached_property
    def fit(self) -> pd.DataFrame:
        test = self._test(self.columns) | ({"selection_p": self._selection_p} if self.options.selects else {})
        return one_row(n=self.grouped.overall.count, variables=len(self.columns), **test)

    @property
    def _selection_p(self) -> float:
        """Tests that no choice of variables can flatter: of the best one, and of all together, by Bonferroni's rule."""
        alone = self.univariate["p"].iloc[selection.varying(self.grouped)]
        best = len(alone) * alone.min()
        try:
            return float(min(2 * best, 2 * self._test(selection.independent(self.grouped))["p"], 1))
        except NotComputableError:
            return float(min(best, 1))

    @property
    def p_value(self) -> float:
        """Of the hypothesis that all groups have the same means."""
        return float(self.fit["selection_p" if self.options.selects else "p"].item())

    @property
    def separation(self) -> str:
        if self.no_model:
            was_searched = self.options.selects and self.grouped.within.df > 1 and len(selection.varying(self.grouped))
            return "none" if was_searched and self._selection_p >= ALPHA else "untested"
        return "significant" if self.p_value < ALPHA else "none"

    @cached_property
    def variables(self) -> pd.DataFrame:
        partial = selection.to_remove(self.grouped, self.columns)
        return _summary(self.fit["wilks"].item() / partial.wilks, partial, self.used)

    @cached_property
    def not_in_model(self) -> pd.DataFrame | None:
        others = np.setdiff1d(selection.varying(self.grouped), self.chosen)
        if not self.options.selects or not len(others):
            return None
        partial = selection.to_enter(self.grouped, self.columns, others)
        return _summary(self.fit["wilks"].item() * partial.wilks, partial, self.dataset.variables[others])

    @cached_property
    def steps(self) -> pd.DataFrame | None:
        if not self.moves:
            return None
        backwards = (move.term for move in reversed(self.moves[1:]))
        models = list(accumulate(backwards, toggled, initial=tuple(self.chosen.tolist())))[::-1]
        f, enters = np.array([move.value for move in self.moves]), np.array([move.enters for move in self.moves])
        sizes = np.array([len(terms) for terms in models])
        df1, df2 = self.grouped.between.df, self.grouped.within.df - sizes + enters
        columns = {
            "variable": self.dataset.variables[[move.term for move in self.moves]],
            "entered": enters,
            "f": f,
            "df1": df1,
            "df2": df2,
            "p": f_p(f, df1, df2),
            "variables": sizes,
            "wilks": [selection.wilks(self.grouped, terms) for terms in models],
        }
        return pd.DataFrame(columns, pd.RangeIndex(1, len(models) + 1))

    @property
    def count(self) -> int:
        return min(len(self.columns), self.grouped.between.df)

    @property
    def axes(self) -> list[Text]:
        return root_names(self.count, self.options.component_names)

    @cached_property
    def _solution(self) -> tuple[Floats, Floats, Floats]:
        """The eigenvalues, the raw coefficients and the structure."""
        eigenvalues, raw = relative_roots(self.grouped.between.take(self.columns), self.within)
        structure = self.within.squares @ raw / self.within.lengths[:, None] / np.sqrt(self.within.df)
        signs = largest_signs(structure) * self.options.flips(self.count)
        return eigenvalues, raw * signs, structure * signs

    @cached_property
    def roots(self) -> pd.DataFrame:
        values = self._solution[0]
        sizes = self.grouped.overall.count, len(self.columns), self.grouped.between.df
        percent = 100 * values / (values.sum() or np.nan)
        return tested_roots(np.sqrt(values / (1 + values)), *sizes, eigenvalue=values, percent=percent)

    @property
    def interpreted(self) -> int:
        """How many roots mean something."""
        return max(significant_count(self.roots), 1) if self.separation == "significant" else 0

    @property
    def coefficients(self) -> pd.DataFrame:
        return by_root(self._solution[1], self.used)

    @property
    def constants(self) -> Floats:
        """What centres the scores."""
        return np.asarray(-self.grouped.overall.mean[self.columns] @ self._solution[1])

    @property
    def standardized(self) -> pd.DataFrame:
        return self.coefficients.mul(self.within.lengths / np.sqrt(self.within.df), axis=0)

    @property
    def structure(self) -> pd.DataFrame:
        return by_root(self._solution[2], self.used)

    @property
    def centroids(self) -> pd.DataFrame:
        return by_root(self.grouped.shifts[:, self.columns] @ self._solution[1], self.names)

    @cached_property
    def scores(self) -> pd.DataFrame:
        weights = self.coefficients.reindex(self.dataset.variables, fill_value=0.0).to_numpy()
        return by_root(Scaling.centring(self.grouped.overall).project(self.dataset.matrix, weights), self.dataset.cases)

    @cached_property
    def box(self) -> pd.DataFrame:
        return box_test([scatter.take(self.columns) for scatter in self.grouped.each], self.names)

    @property
    def covariances(self) -> str:
        return box_verdict(lambda: self.box)

    @cached_property
    def normality(self) -> pd.DataFrame:
        """The Shapiro–Wilk p of each variable in each group."""
        groups = (np.flatnonzero(self.codes == code) for code in range(len(self.names)))
        samples = (tested_sample(rows, self.options.seed) for rows in groups)
        found = [shapiro_wilk(self.dataset.matrix[rows][:, self.columns])[1] for rows in samples]
        return pd.DataFrame(np.transpose(found), self.used, self.names)

    @cached_property
    def not_normal(self) -> pd.DataFrame:
        """Which of those tests reject, by Holm's correction over them all."""
        tests = self.normality
        return pd.DataFrame(holm(tests.to_numpy().ravel()).reshape(tests.shape) < ALPHA, tests.index, tests.columns)

    @property
    def shape(self) -> str:
        if self.no_model or self.normality.isna().all(axis=None):
            return "untested"
        return "not_normal" if self.not_normal.any(axis=None) else "normal"


def _summary(wilks: Floats, partial: selection.Partial, names: pd.Index) -> pd.DataFrame:
    columns = {"wilks": wilks, "partial": partial.wilks, "f": partial.f, "p": f_p(partial.f, *partial.df)}
    return pd.DataFrame(columns | {"tolerance": partial.tolerance, "r2": 1 - partial.tolerance}, names)


def chosen_model(grouped: Grouped, options: DiscriminantOptions) -> tuple[Integers, list[Move], Message | None]:
    """The variables, the steps that led to them, and the reason if there are none."""
    try:
        if grouped.within.df < 2:  # too few even for a search
            selection.independent(grouped)
        columns, moves = selection.select(grouped, options)
    except NotComputableError as error:
        return np.arange(0), [], joined([error.message])
    if len(columns):
        return columns, moves, None
    if len(selection.varying(grouped)):
        return columns, moves, _("No variable tells the groups apart well enough to be chosen for the model.")
    return columns, moves, _("No variable varies within the groups, so there is no model to fit.")
