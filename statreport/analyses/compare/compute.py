"""The numbers of the comparison. A table that these data have no use for is None."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from statreport.analyses.compare.options import CompareOptions
from statreport.analyses.compare.variables import Variables
from statreport.core.arrays import Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import Message, _, about, joined, ngettext
from statreport.core.naming import level_titles
from statreport.core.result import Result
from statreport.core.table import LARGEST_SQUARE, one_row
from statreport.models.by_group import ByGroup
from statreport.models.categories import categories_of, counted, group_codes, stacked
from statreport.models.covariances import box_test, box_verdict
from statreport.numerics.contingency import expected_counts, independence
from statreport.numerics.least_squares import Grouped
from statreport.numerics.manova import manova
from statreport.numerics.multiple_tests import holm
from statreport.numerics.normality import sampling_notes
from statreport.numerics.significance import ALPHA

MOST_GROUPS, MOST_LEVELS, MOST_PAIRS = 50, 200, 50_000

_ANOVA = ["between_ss", "df1", "between_ms", "within_ss", "df2", "within_ms", "f", "p", "eta2"]
_TESTS = ["f", "df1", "df2", "p", "eta2", "welch_f", "welch_df2", "welch_p"]
_TESTS += ["levene_f", "levene_p", "kruskal_h", "kruskal_p"]
_TWO_GROUPS = ["difference", "low", "high", "t", "df", "p", "d"]
_TWO_GROUPS += ["welch_low", "welch_high", "welch_t", "welch_df", "welch_p", "u", "u_p"]


def fit(data: Dataset, options: CompareOptions) -> "Comparison":
    if data.groups is None:
        none = _("There are no groups to compare. Name the column that holds them in {--groups}.")
        offer = _("These columns hold categories: {names}.", names=list(data.categories))
        raise StatreportError(joined([none, offer]) if data.categories.shape[1] else none, "groups")
    name, (keys, codes) = data.grouping, group_codes(data.groups)
    if len(keys) < 2:
        message = _("A comparison needs two groups, and the column '{name}' has {count}.", name=name, count=len(keys))
        raise NotComputableError(message, "groups")
    if len(keys) > MOST_GROUPS or (len(keys) == data.groups.count() and data.counts is None):
        message = _(
            "The column '{name}' has {count} different values among {cases} cases, too many to be groups. Name another "
            "in {--groups}, or make classes of it with {--compute}.",
            name=name,
            count=len(keys),
            cases=data.groups.count(),
        )
        raise NotComputableError(message, "groups")
    result = Comparison(data, options, ByGroup(data.values, codes, keys, level_titles(name, keys)))
    if not data.p and not result.crossed:
        message = _("Beside the groups in '{name}', the table has nothing to compare.", name=name)
        raise NotComputableError(joined([message, *result.notes]), "variables")
    return result


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Result):
    analysis = "compare"
    options: CompareOptions
    groups: ByGroup

    @property
    def group_count(self) -> int:
        return len(self.groups.keys)

    @cached_property
    def sizes(self) -> pd.DataFrame:
        sizes = counted(self.dataset, self.dataset.grouping)[0].to_numpy()
        return pd.DataFrame({"size": sizes, "percent": 100 * sizes / sizes.sum()}, list(self.groups.keys))

    # Each variable by itself.

    @cached_property
    def variables(self) -> Variables:
        return Variables(self.groups, self.options.seed)

    def _by_group(self, statistic: str) -> pd.DataFrame | None:
        return self.groups.frame(self.groups.statistics[statistic]) if self.dataset.p else None

    @property
    def means(self) -> pd.DataFrame | None:
        return self._by_group("mean")

    @property
    def sds(self) -> pd.DataFrame | None:
        return self._by_group("sd")

    @property
    def medians(self) -> pd.DataFrame | None:
        return self._by_group("median")

    @property
    def normality(self) -> pd.DataFrame | None:
        return self.groups.frame(self.variables.shapiro_p) if self.dataset.p else None

    def _tested(self, columns: list[str]) -> pd.DataFrame | None:
        return self.variables.tests[columns] if self.dataset.p else None

    @property
    def levene(self) -> pd.DataFrame | None:
        return self._tested(["levene_f", "df1", "df2", "levene_p"])

    @property
    def anova(self) -> pd.DataFrame | None:
        return self._tested(_ANOVA)

    @property
    def tests(self) -> pd.DataFrame | None:
        return self._tested(_TESTS)

    @property
    def two_groups(self) -> pd.DataFrame | None:
        return self._tested(_TWO_GROUPS) if self.group_count == 2 else None

    @cached_property
    def pair_names(self) -> list[tuple[str, str]]:
        keys, count = self.groups.keys, self.dataset.p * self.group_count * (self.group_count - 1) // 2
        if count > MOST_PAIRS:
            message = _("There are {count} pairs to test, and the limit is {limit}.", count=count, limit=MOST_PAIRS)
            raise NotComputableError(message)
        return list(combinations(keys, 2))

    @cached_property
    def pairs(self) -> pd.DataFrame | None:
        if not self.dataset.p:
            return None
        rows = [f"{name}: {first} - {second}" for name in self.dataset.variables for first, second in self.pair_names]
        return pd.DataFrame({key: values.T.ravel() for key, values in self.variables.pairs.items()}, rows)

    # All variables together.

    @cached_property
    def _scatter(self) -> Grouped:
        p, df = self.dataset.p, self.variables.means.df[1]
        if p > min(df, LARGEST_SQUARE):
            message = _(
                "The {count} variables can't be tested together: with these cases and groups, {limit} at most can.",
                count=p,
                limit=min(df, LARGEST_SQUARE),
            )
            raise NotComputableError(message)
        return Grouped.of(self.dataset.matrix, self.groups.codes)

    @cached_property
    def independent(self) -> Integers:
        """The variables of the joint tests. The others are constant within the groups or follow from these."""
        varying = np.flatnonzero(self.variables.means.within > 0)
        kept = varying[self._scatter.within.take(varying).independent]
        if len(kept) < 2:
            message = _("Fewer than two variables vary independently within the groups, so there is no joint test.")
            raise NotComputableError(message)
        return kept

    @cached_property
    def manova(self) -> pd.DataFrame | None:
        if self.dataset.p < 2:
            return None
        tests = manova(self._scatter.between.take(self.independent), self._scatter.within.take(self.independent))
        return pd.DataFrame.from_dict(tests, "index", columns=["value", "f", "df1", "df2", "p"])

    @property
    def hotelling(self) -> pd.DataFrame | None:
        if self.group_count != 2 or self.manova is None:
            return None
        trace, f, df1, df2, p = self.manova.loc["hotelling"].to_numpy()
        t2 = trace * self.variables.means.df[1]
        return one_row(
            t2=t2, f=f, df1=int(df1), df2=int(df2), p=p, distance=np.sqrt(t2 * (1 / self.groups.sizes).sum())
        )

    @cached_property
    def box(self) -> pd.DataFrame | None:
        if self.dataset.p < 2:
            return None
        return box_test([scatter.take(self.independent) for scatter in self._scatter.each], self.groups.titles)

    @cached_property
    def covariances(self) -> str:
        return box_verdict(lambda: self.box)

    @property
    def criterion(self) -> str:
        """Pillai's trace suffers the least from unequal covariances."""
        return "wilks" if self.covariances == "equal" else "pillai"

    @cached_property
    def together(self) -> str:
        try:
            p = np.nan if self.manova is None else self.manova["p"][self.criterion]
        except NotComputableError:
            p = np.nan
        return "untested" if np.isnan(p) else "different" if p < ALPHA else "alike"

    # The categories.

    @cached_property
    def crossed(self) -> dict[str, pd.DataFrame]:
        names = [name for name in categories_of(self.dataset) if name not in self._too_many_levels]
        return {name: counted(self.dataset, name, self.groups.codes, self.groups.keys) for name in names}

    @cached_property
    def _too_many_levels(self) -> list[str]:
        columns = self.dataset.categories
        return [name for name in categories_of(self.dataset) if len(columns[name].cat.categories) > MOST_LEVELS]

    @property
    def cross_table(self) -> pd.DataFrame | None:
        return stacked(self.crossed) if self.crossed else None

    @property
    def cross_percent(self) -> pd.DataFrame | None:
        return stacked({name: 100 * each / each.sum() for name, each in self.crossed.items()}) if self.crossed else None

    @property
    def expected(self) -> pd.DataFrame | None:
        tables = {name: 0 * each + expected_counts(each.to_numpy(float)) for name, each in self.crossed.items()}
        return stacked(tables) if tables else None

    @cached_property
    def independence(self) -> pd.DataFrame | None:
        tests = [asdict(independence(counts.to_numpy(float), self.options.seed)) for counts in self.crossed.values()]
        return pd.DataFrame(tests, list(self.crossed)) if tests else None

    # The verdicts.

    @cached_property
    def decisions(self) -> pd.DataFrame:
        """For each variable and category, the test that applies. All of them are one family for Holm's correction."""
        parts = [self.variables.chosen] if self.dataset.p else []
        if (tests := self.independence) is not None:
            is_exact = tests["exact_p"].notna()
            chosen = {
                "test": is_exact.map({True: "fisher", False: "chi2"}),
                "statistic": tests["chi2"].mask(is_exact),
                "p": tests["exact_p"].fillna(tests["p"]),
                "effect": tests["cramer_v"] ** 2,
            }
            parts.append(pd.DataFrame(chosen))
        decisions = pd.concat(parts)
        decisions.insert(3, "holm_p", holm(decisions["p"].to_numpy()))
        return decisions

    @cached_property
    def differing(self) -> list[str]:
        """The largest effect first."""
        effects = self.decisions["effect"][self.decisions["holm_p"] < ALPHA]
        return list(effects.sort_values(ascending=False, kind="stable").index)

    @property
    def differing_variables(self) -> list[str]:
        return [name for name in self.differing if name not in self.crossed]

    @property
    def difference(self) -> str:
        return "clear" if self.differing else "joint" if self.together == "different" else "none"

    @property
    def verdicts(self) -> dict[str, str]:
        return {"difference": self.difference, "together": self.together, "covariances": self.covariances}

    def _notes(self) -> Iterator[Message]:
        if self.ungrouped:
            yield self.ungrouped
        if empty := self.dataset.empty_groups:
            yield about(
                "The group {names} has no case to compare.", "The groups {names} have no case to compare.", empty
            )
        if names := self._too_many_levels:
            yield _("Left out as columns with too many values to be categories: {names}.", names=names)
        if self.dataset.p:
            yield from sampling_notes(self.groups.sizes.max(), in_groups=True)

    @cached_property
    def ungrouped(self) -> Message | None:
        total = self.dataset.n if self.dataset.counts is None else round(self.dataset.counts.sum())
        if count := total - int(self.sizes["size"].sum()):
            return ngettext(
                "{n} case has no group, and was left out of the comparison.",
                "{n} cases have no group, and were left out of the comparison.",
                count,
            )
        return None
