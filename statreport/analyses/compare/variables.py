"""Each numeric variable by itself: the assumptions, every test, and the one that applies."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from statreport.core.arrays import Booleans, Floats
from statreport.models.by_group import ByGroup
from statreport.numerics.normality import shapiro_wilk, tested_sample
from statreport.numerics.one_way import Means, Ranks
from statreport.numerics.significance import ALPHA
from statreport.numerics.univariate import ranked

LARGE_GROUP, CASES_PER_SKEWNESS = 30, 25  # Cochran: a mean is nearly normal from 25 · skewness² cases on

# For the textbook's test, Welch's and the rank test: its name, and the columns of its statistic and p.
_OF_TWO = (("t_test", "t", "p"), ("welch_t", "welch_t", "welch_p"), ("mann_whitney", "u", "u_p"))
_OF_MORE = (("anova", "f", "p"), ("welch_anova", "welch_f", "welch_p"), ("kruskal_wallis", "kruskal_h", "kruskal_p"))
POOLED, WELCH, RANKS = range(3)


@dataclass(frozen=True, eq=False)
class Variables:
    """Arrays are by variable, or groups x variables."""

    groups: ByGroup
    seed: int

    @cached_property
    def means(self) -> Means:
        return Means(self.groups.sizes, self.groups.statistics["mean"], self.groups.statistics["variance"])

    @cached_property
    def ranks(self) -> Ranks:
        return Ranks(self.groups.sizes, self._measured["rank"], self._measured["ties"])

    @property
    def shapiro_p(self) -> Floats:
        return self._measured["shapiro_p"]

    @cached_property
    def _measured(self) -> dict[str, Floats]:
        return self.groups.measured(lambda samples: _measure(samples, self.seed))

    @cached_property
    def tests(self) -> pd.DataFrame:
        """Every statistic. For two groups also those of the t-tests and of Mann and Whitney."""
        distances = Means(self.groups.sizes, self._measured["distance"], self._measured["distance_variance"])
        # In groups of two, both cases are equally far from the mean, and there is nothing to compare that with.
        is_testable = distances.within > 1e-18 * self.means.within
        levene = {f"levene_{key}": np.where(is_testable, distances.anova()[key], np.nan) for key in ("f", "p")}
        found = self.means.anova() | self.means.welch() | levene | self.ranks.kruskal_wallis()
        if len(self.groups.keys) == 2:
            found |= self.means.t_tests() | self.ranks.mann_whitney()
        return pd.DataFrame(found, self.groups.values.columns)

    @property
    def not_normal(self) -> Booleans:
        return np.asarray((self.shapiro_p < ALPHA).any(axis=0))

    @property
    def means_not_normal(self) -> Booleans:
        enough = np.maximum(LARGE_GROUP, CASES_PER_SKEWNESS * self.groups.statistics["skewness"] ** 2)
        return np.asarray(((self.shapiro_p < ALPHA) & (self.groups.sizes[:, None] < enough)).any(axis=0))

    @property
    def without_spread(self) -> Booleans:
        return np.asarray((self.means.variances == 0).any(axis=0))

    @property
    def unequal_variances(self) -> Booleans:
        return np.asarray(self.tests["levene_p"] < ALPHA)

    @cached_property
    def kinds(self) -> Any:
        """POOLED, WELCH or RANKS: the test that the assumptions allow."""
        no_welch = self.unequal_variances & self.tests["welch_p"].isna().to_numpy()
        by_ranks = self.means_not_normal | self.without_spread | no_welch
        return np.select([by_ranks, self.unequal_variances], [RANKS, WELCH], POOLED)

    @cached_property
    def chosen(self) -> pd.DataFrame:
        names, statistics, ps = zip(*(_OF_TWO if len(self.groups.keys) == 2 else _OF_MORE), strict=True)
        tests = self.tests
        of_ranks = tests["kruskal_h"] / (self.groups.sizes.sum() - 1)
        columns = {
            "test": np.array(names)[self.kinds],
            "statistic": np.choose(self.kinds, tests[list(statistics)].to_numpy().T),
            "p": np.choose(self.kinds, tests[list(ps)].to_numpy().T),
            "effect": np.where(self.kinds == RANKS, of_ranks, tests["eta2"]),
        }
        return pd.DataFrame(columns, tests.index)

    @cached_property
    def pairs(self) -> dict[str, Floats]:
        """Pairs x variables."""
        return self.means.pair_tests() | {"dunn_p": self.ranks.dunn_p()}

    @property
    def chosen_pair_p(self) -> Floats:
        return np.asarray(np.choose(self.kinds, [self.pairs[key] for key in ("p", "games_howell_p", "dunn_p")]))


def _measure(samples: list[Floats], seed: int) -> dict[str, Any]:
    """What takes more than the groups' means and variances. The samples are overwritten."""
    sizes = np.array([sample.shape[1] for sample in samples])
    found: dict[str, Any] = {"shapiro_p": [], "distance": [], "distance_variance": []}
    for sample, size in zip(samples, sizes, strict=True):
        found["shapiro_p"].append(shapiro_wilk(tested_sample(sample.T, seed))[1])
        sample.sort()
        distances = sample - sample[:, [size // 2]]
        distances -= distances.mean(axis=1, keepdims=True)
        found["distance"].append(np.abs(distances, out=distances).mean(axis=1))
        found["distance_variance"].append(distances.var(axis=1, ddof=min(size - 1, 1)))
    ranks = (ranked(values, presorted=True) for values in np.hstack(samples))
    means, ties = zip(*((np.add.reduceat(each, sizes.cumsum() - sizes) / sizes, t) for each, t in ranks), strict=True)
    return found | {"rank": np.transpose(means), "ties": ties}
