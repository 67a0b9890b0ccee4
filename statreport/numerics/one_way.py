"""Tests of whether groups differ in each variable by itself. Arrays are groups x variables, and results by variable."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.numerics.multiple_tests import critical_range, holm, range_p
from statreport.numerics.significance import chi2_p, critical_t, f_p, t_p, z_p

EXACT_BELOW = 50  # cases in each group, as in R

_quietly = np.errstate(divide="ignore", invalid="ignore")  # no spread within the groups gives ∞, and none at all NaN


@dataclass(frozen=True, eq=False)
class Means:
    """What the tests of means need of the groups. A group of one has a NaN variance."""

    sizes: Integers
    means: Floats
    variances: Floats

    @property
    def df(self) -> tuple[int, int]:
        return len(self.sizes) - 1, int(self.sizes.sum()) - len(self.sizes)

    @cached_property
    def within(self) -> Floats:
        return np.asarray((self.sizes - 1) @ np.nan_to_num(self.variances))

    @_quietly
    def anova(self) -> dict[str, Any]:
        shifts = self.means - self.means[0]
        between = self.sizes @ (shifts - self.sizes @ shifts / self.sizes.sum()) ** 2
        df1, df2 = self.df
        f = between / df1 / (self.within / df2)
        effect = {"between_ss": between, "df1": df1, "between_ms": between / df1}
        error = {"within_ss": self.within, "df2": df2, "within_ms": self.within / df2}
        return {**effect, **error, "f": f, "p": f_p(f, df1, df2), "eta2": between / (between + self.within)}

    @_quietly
    def welch(self) -> dict[str, Any]:
        """NaN where a group has no variance, unless it is one of only two."""
        count, sizes, shifts = len(self.sizes), self.sizes[:, None], self.means - self.means[0]
        if count == 2:
            t, df2 = (each[0] for each in self._welch_pairs())
            f = t**2
        else:
            weights = sizes / self.variances
            shares = weights / weights.sum(axis=0)
            doubt = ((1 - shares) ** 2 / (sizes - 1)).sum(axis=0) / (count**2 - 1)
            between = (weights * (shifts - (shares * shifts).sum(axis=0)) ** 2).sum(axis=0)
            f, df2 = between / (count - 1) / (1 + 2 * (count - 2) * doubt), 1 / (3 * doubt)
        return {"welch_f": f, "welch_df2": df2, "welch_p": f_p(f, count - 1, df2)}

    @property
    def pairs(self) -> tuple[Integers, ...]:
        return np.triu_indices(len(self.sizes), 1)

    def _differences(self) -> tuple[Floats, Floats]:
        """The first group of each pair less the second, and the error by the pooled variance."""
        first, second = self.pairs
        errors = np.sqrt(np.outer(1 / self.sizes[first] + 1 / self.sizes[second], self.within / self.df[1]))
        return self.means[first] - self.means[second], errors

    def _welch_pairs(self) -> tuple[Floats, Floats]:
        """t and its degrees of freedom."""
        first, second = self.pairs
        squares = self.variances / self.sizes[:, None]
        both = squares[first] + squares[second]
        df = 1 / sum((squares[group] / both) ** 2 / (self.sizes[group, None] - 1) for group in (first, second))
        return (self.means[first] - self.means[second]) / np.sqrt(both), np.asarray(df)

    @_quietly
    def t_tests(self) -> dict[str, Any]:
        """For two groups."""
        (difference,), (error,) = self._differences()
        (welch_t,), (welch_df,) = self._welch_pairs()
        df, t = self.df[1], difference / error
        reach = critical_t(df) * error
        welch_reach = critical_t(welch_df) * np.sqrt((self.variances / self.sizes[:, None]).sum(axis=0))
        pooled = {"difference": difference, "low": difference - reach, "high": difference + reach, "t": t, "df": df}
        pooled |= {"p": t_p(t, df), "d": difference / np.sqrt(self.within / df)}
        welch = {"low": difference - welch_reach, "high": difference + welch_reach, "t": welch_t, "df": welch_df}
        return pooled | {f"welch_{key}": value for key, value in welch.items()}

    @_quietly
    def pair_tests(self) -> dict[str, Floats]:
        """Pairs x variables: Tukey and Kramer's test with its interval, and Games and Howell's for unequal spreads."""
        count, df = len(self.sizes), self.df[1]
        differences, errors = self._differences()
        welch_t, welch_df = self._welch_pairs()
        reach = critical_range(count, df) * errors / np.sqrt(2)
        return {
            "difference": differences,
            "low": differences - reach,
            "high": differences + reach,
            "p": range_p(np.sqrt(2) * differences / errors, count, df),
            "games_howell_p": range_p(np.sqrt(2) * welch_t, count, welch_df),
        }


@dataclass(frozen=True, eq=False)
class Ranks:
    """What the rank tests need of the groups."""

    sizes: Integers
    means: Floats  # of the ranks among all cases
    ties: Floats  # Σ(t³ − t)

    @cached_property
    def _variance(self) -> Floats:
        """Of all the ranks."""
        n = float(self.sizes.sum())
        return (n**3 - n - self.ties) / (12 * (n - 1))

    @_quietly
    def kruskal_wallis(self) -> dict[str, Any]:
        h = self.sizes @ (self.means - (self.sizes.sum() + 1) / 2) ** 2 / self._variance
        return {"kruskal_h": h, "kruskal_p": chi2_p(h, len(self.sizes) - 1)}

    @_quietly
    def dunn_p(self) -> Floats:
        """Pairs x variables, with Holm's correction over the pairs."""
        first, second = np.triu_indices(len(self.sizes), 1)
        errors = np.sqrt(np.outer(1 / self.sizes[first] + 1 / self.sizes[second], self._variance))
        return holm(z_p((self.means[first] - self.means[second]) / errors))

    @_quietly
    def mann_whitney(self) -> dict[str, Any]:
        """For two groups. p is exact for small ones without ties, and otherwise normal, corrected for continuity."""
        m, n = self.sizes.tolist()
        excess = np.abs(np.round(m * (2 * self.means[0] - (m + n + 1))) / 2)
        u = m * n / 2 - excess
        p = z_p(np.maximum(excess - 0.5, 0) / np.sqrt(self._variance * m * n / (m + n)))
        if max(m, n) < EXACT_BELOW:
            p = np.where(self.ties == 0, np.minimum(2 * _u_distribution(m, n)[u.astype(int)], 1), p)
        return {"u": u, "u_p": p}


def _u_distribution(m: int, n: int) -> Floats:
    """The cumulative one. ways[k, s] counts the choices of k of the ranks 0, 1, ... whose sum is s."""
    least = m * (m - 1) // 2
    ways = np.zeros((m + 1, least + m * n + 1))
    ways[0, 0] = 1
    for rank in range(m + n):
        ways[1:, rank:] += ways[:-1, : ways.shape[1] - rank].copy()
    return np.asarray(np.cumsum(ways[m, least:]) / ways[m].sum())
