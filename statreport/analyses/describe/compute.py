"""The numbers of the description."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.describe.correlations import MOST_TESTED_VARIABLES, Correlations, correlate, kendall_cases
from statreport.analyses.describe.options import DescribeOptions
from statreport.analyses.describe.pairs import Pairs, judge
from statreport.core.arrays import Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import StatreportError
from statreport.core.language import Message, _
from statreport.core.result import Result
from statreport.core.table import LARGEST_SQUARE, one_row, require_printable_square
from statreport.models.categories import categories_of, counted, stacked
from statreport.numerics.least_squares import Scatter
from statreport.numerics.moments import moments_of, row_blocks, standardized
from statreport.numerics.multiple_tests import holm
from statreport.numerics.normality import lilliefors, sampling_notes, shapiro_wilk, tested_sample
from statreport.numerics.significance import ALPHA, critical_t, t_p
from statreport.numerics.univariate import over_variables, summarize

UNEQUAL_SPREADS, SKEWED = 3.0, 1.0
STATISTICS = ["n", "mean", "sd", "variance", "min", "q1", "median", "q3", "max", "skewness", "kurtosis"]


def fit(data: Dataset, options: DescribeOptions) -> "Description":
    if options.correlation == "kendall" and data.p > MOST_TESTED_VARIABLES:
        message = _(
            "Kendall's correlation takes at most {limit} variables, and there are {count}. Choose fewer in "
            "{--variables}, or use {--correlation spearman}.",
            limit=MOST_TESTED_VARIABLES,
            count=data.p,
        )
        raise StatreportError(message, "correlation")
    names = [name for item in options.scatter for name in data.select_columns([item], "scatter")]
    pair = data.variables.get_indexer(pd.Index(names)).tolist()
    if names and (len(pair) != 2 or pair[0] == pair[1] or -1 in pair):
        message = _("{--scatter} needs two of the numeric variables, the one on the x axis first.")
        raise StatreportError(message, "scatter")
    if options.stars and data.p < 3:
        raise StatreportError(_("A star needs three numeric variables. Leave {--stars} out."), "stars")
    starred = data.select_cases(options.stars, "stars") if options.stars else np.arange(0)
    if options.stars and not len(starred):
        raise StatreportError(_("The cases in {--stars} were all left out of the analysis. Name others."), "stars")
    return Description(data, options, (pair[0], pair[1]) if pair else None, starred)


@dataclass(frozen=True, eq=False, repr=False)
class Description(Result):
    analysis = "describe"
    options: DescribeOptions
    chosen_pair: tuple[int, int] | None
    starred: Integers

    @property
    def data(self) -> pd.DataFrame:
        return self.dataset.values

    @cached_property
    def statistics(self) -> pd.DataFrame:
        found = self._columns[STATISTICS]
        mean, sd, se = found["mean"], found["sd"], found["sd"] / np.sqrt(self.dataset.n)
        reach = critical_t(self.dataset.n - 1) * se
        cv = 100 * sd / mean.where(mean.abs() > 1e-9 * sd)  # centred values have none
        return found.assign(cv=cv, se=se, mean_low=mean - reach, mean_high=mean + reach)

    @property
    def intervals(self) -> pd.DataFrame:
        return self.statistics[["mean", "se", "mean_low", "mean_high", "cv"]]

    @cached_property
    def boxes(self) -> pd.DataFrame:
        """Where the box plots' whiskers end, and how many values lie beyond them."""
        return self._columns[["low", "q1", "median", "q3", "high", "outliers", "extremes"]]

    @cached_property
    def normality(self) -> pd.DataFrame:
        values = tested_sample(self.dataset.matrix, self.options.seed)
        tests = np.transpose([*shapiro_wilk(values), *lilliefors(values)])
        return pd.DataFrame(tests, self.dataset.variables, ["shapiro_w", "shapiro_p", "ks_d", "ks_p"])

    @cached_property
    def standardized(self) -> pd.DataFrame:
        return pd.DataFrame(standardized(self.dataset.matrix), self.dataset.cases, self.dataset.variables, copy=False)

    @cached_property
    def correlation(self) -> pd.DataFrame:
        return pd.DataFrame(self.correlations.matrix, self.dataset.variables, self.dataset.variables)

    @cached_property
    def correlation_p(self) -> pd.DataFrame | None:
        if not 1 < self.dataset.p <= MOST_TESTED_VARIABLES:
            return None
        return pd.DataFrame(self.correlations.p, self.dataset.variables, self.dataset.variables)

    @cached_property
    def covariance(self) -> pd.DataFrame:
        require_printable_square(self.dataset.p)
        names = self.dataset.variables
        return pd.DataFrame(moments_of(self.dataset, cross=True).covariance, names, names)

    @property
    def plotted(self) -> tuple[int, int] | None:
        return self.chosen_pair or (self.pairs.strongest if self.pairs else None)

    @cached_property
    def line(self) -> pd.DataFrame | None:
        """Of the second plotted variable on the first."""
        if not self.plotted or self.dataset.n < 3:
            return None
        fitted = Scatter.of(self.dataset.matrix[:, self.plotted]).fit([0], [1])
        (mean_x, mean_y), (sd_x, sd_y) = self.statistics[["mean", "sd"]].iloc[list(self.plotted)].to_numpy().T
        slope, error = fitted.coefficients[0, 0], fitted.errors[0, 0]
        r, p = np.clip(slope * sd_x / sd_y, -1, 1), t_p(slope / error, fitted.df) if error else 0.0
        se = np.sqrt(fitted.residual[0, 0] / fitted.df)
        return one_row(intercept=mean_y - slope * mean_x, slope=slope, r=r, r2=r * r, se=se, p=p)

    @cached_property
    def counted(self) -> dict[str, "pd.Series[int]"]:
        data = self.dataset
        names = [*categories_of(data), data.grouping]
        return {name: counts for name in data.categories if name in names and len(counts := counted(data, name)[0])}

    @cached_property
    def frequencies(self) -> pd.DataFrame | None:
        tables = {
            name: pd.DataFrame({"count": each, "percent": 100 * each / each.sum()}).assign(
                cumulative_count=each.cumsum(), cumulative_percent=100 * each.cumsum() / each.sum()
            )
            for name, each in self.counted.items()
        }
        return stacked(tables) if tables else None

    @property
    def verdicts(self) -> dict[str, str]:
        if not self.dataset.p:
            return {}
        shape = "skewed" if any(self.skewed) else "symmetric"
        each = {"spreads": self.spreads, "shape": shape, "normality": self.normal_look}
        return each | ({"correlations": self.pairs.verdict} if self.pairs else {})

    @property
    def normal_look(self) -> str:
        """ "chance" where no rejection survives Holm's correction."""
        p = self.normality["shapiro_p"].dropna().to_numpy()
        if not len(p):
            return "untested"
        return "rejected" if holm(p).min() < ALPHA else "chance" if p.min() < ALPHA else "not_rejected"

    @property
    def spreads(self) -> str:
        sd = self.statistics["sd"]
        return "unequal" if sd.max() >= UNEQUAL_SPREADS * sd.min() else "similar"

    @cached_property
    def skewed(self) -> tuple[list[str], list[str]]:
        """The variables that are skewed to the right, and to the left."""
        limit = max(SKEWED, 2 * np.sqrt(6 / self.dataset.n))  # in a small sample, a skewness of 1 is often chance
        skewness = self.statistics["skewness"]
        return self._with_tails(skewness > limit), self._with_tails(skewness < -limit)

    @cached_property
    def with_outlying_values(self) -> list[str]:
        return self._with_tails(self.boxes["outliers"] + self.boxes["extremes"] > 0)

    def _with_tails(self, chosen: "pd.Series[bool]") -> list[str]:
        """Of the chosen variables, those with more than two values."""
        ends, blocks = self.statistics[["min", "max"]].to_numpy(), list(row_blocks(self.dataset.matrix))
        columns = np.flatnonzero(chosen).tolist()
        return [chosen.index[j] for j in columns if not all(np.isin(block[:, j], ends[j]).all() for block in blocks)]

    @cached_property
    def pairs(self) -> Pairs | None:
        if not 1 < self.dataset.p <= LARGEST_SQUARE:
            return None
        return judge(self.correlations, self.dataset.matrix if self.options.correlation == "pearson" else None)

    @cached_property
    def correlations(self) -> Correlations:
        require_printable_square(self.dataset.p)
        return correlate(self.dataset, self.options.correlation, self.options.seed)

    def _notes(self) -> Iterator[Message]:
        if not self.dataset.p:
            return
        yield from sampling_notes(self.dataset.n)
        if self.options.correlation == "kendall" and (count := kendall_cases(self.dataset)) < self.dataset.n:
            yield _("Kendall's correlations come from {count} cases drawn at random.", count=count)

    @cached_property
    def _columns(self) -> pd.DataFrame:
        parts = over_variables(summarize, self.dataset.matrix, _("Describing the variables"))
        return pd.concat(map(pd.DataFrame, parts)).set_axis(self.dataset.variables)
