"""The judgements on single components, from which their sentences are chosen.

SciPy is imported late, because the summary in the terminal needs none of this and starts sooner without it.
"""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from statreport.core.frozen import frozen
from statreport.ordination.adequacy import SIGNIFICANT

if TYPE_CHECKING:
    from statreport.analyses.pca.compute import Pca

SEPARATING_SHARE = 0.25
DOMINANT_SHARE = 0.5
TESTED_COMPONENTS = 3


@frozen
class GroupTest:
    """The one-way analysis of variance of one component's coordinates."""

    verdict: str  # "apart", "differ" or "alike"
    f: float
    df1: int
    df2: int
    p: float
    level: float  # α over the number of components tested
    share: float  # of the component's variance, less what chance gives to groups (ε²)
    lowest: str
    highest: str


@frozen
class Dominant:
    """One case that makes a component, or one variable that has most of the variance."""

    name: str
    share: float


def interpreted_count(result: "Pca") -> int:
    """The retained components that parallel analysis supports; all of them where the author chose the number."""
    if result.structure.verdict != "clear":
        return 0
    supported = result.criteria["components"]["parallel"]
    if result.options.components or np.isnan(supported):
        return result.retained
    return int(np.clip(supported, 1, result.retained))


def group_tests(result: "Pca") -> list[GroupTest]:
    """For the first interpreted components."""
    if result.active.groups is None or result.options.matrix == "within" or not result.interpreted:
        return []
    from statreport.numerics.one_way import Means

    count = min(result.interpreted, TESTED_COMPONENTS)
    assert result.shown.groups is not None
    grouped = pd.DataFrame(result.shown.coordinates[:, :count]).groupby(result.shown.groups.array, observed=True)
    means = grouped.mean()
    groups = Means(np.asarray(grouped.size()), means.to_numpy(), grouped.var().to_numpy())
    (df1, df2), level, tests = groups.df, SIGNIFICANT / count, []
    if df1 < 1 or df2 < 1:
        return []
    anova = groups.anova()
    for (_index, column), f, p in zip(means.items(), anova["f"], anova["p"], strict=True):
        if np.isnan(f):  # only cases without a group vary
            break
        share = 1 - (df1 + df2) / (df1 * f + df2)
        verdict = "alike" if p >= level else "apart" if share >= SEPARATING_SHARE else "differ"
        tests.append(GroupTest(verdict, f, df1, df2, p, level, share, str(column.idxmin()), str(column.idxmax())))
    return tests


def dominant_case(result: "Pca", index: int) -> Dominant | None:
    """It gives over half of the component's variance, which among a handful of cases may still be chance."""
    from statreport.numerics.robust_scatter import member_cut

    n = result.active.analysed
    if result.solution.robust or result.options.matrix == "uncentered" or result.options.priors or n < 4:
        return None
    squares = result.shown.coordinates[:, index] ** 2
    share = float(squares.max() / (result.solution.divisor * result.spectrum.eigenvalues[index]))
    if share <= max(DOMINANT_SHARE, member_cut(n, 1, SIGNIFICANT / n) / (n - 1)):
        return None
    return Dominant(str(result.shown.names[int(squares.argmax())]), share)


def dominant_variable(result: "Pca") -> Dominant | None:
    """Of two or three variables one often has half of the variance, so more is asked of it."""
    shares = result.solution.variances / result.solution.variances.sum()
    if result.options.matrix not in ("covariance", "within") or shares.max() <= max(DOMINANT_SHARE, 1.8 / len(shares)):
        return None
    return Dominant(result.active.variables[int(shares.argmax())], float(shares.max()))
