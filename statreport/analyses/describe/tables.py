"""The description's tables."""

from typing import Any

import pandas as pd

from statreport.analyses.describe.compute import STATISTICS, Description
from statreport.core.language import _
from statreport.core.measures import Measure, marking_p, measures
from statreport.core.presentation import Summary, Tables, named, only_if
from statreport.core.table import Table, off_diagonal
from statreport.models.categories import WHOLE_ROWS
from statreport.numerics.significance import ALPHA

_SUMMARY_CORRELATIONS = 15
_CORRELATIONS = {
    "pearson": _("Correlations"),
    "spearman": _("Spearman's rank correlations"),
    "kendall": _("Kendall's rank correlations"),
}
_PRECISION: dict[str, Measure] = {
    "cv": (_("Coefficient of variation (%)"), 2),
    "se": (_("Std. error"), "alike"),
    "mean_low": (_("Lower 95% limit"), "alike"),
    "mean_high": (_("Upper 95% limit"), "alike"),
}


def data(result: Description) -> Table:
    titles = {"none": _("Data"), "log": _("Natural logarithms of the data"), "rank": _("Ranks of the data")}
    return Table(titles[result.dataset.transform], result.dataset.values, _("Case"))


def standardized(result: Description) -> Table:
    return Table(_("Standardized values"), result.standardized, _("Case"), decimals=5)


def statistics(result: Description) -> Table:
    own: dict[str, Measure] = {"min": (_("Minimum"), "alike"), "max": (_("Maximum"), "alike")}
    unprinted = result.statistics.columns.difference(STATISTICS).tolist()
    return measures(
        _("Descriptive statistics"), result.statistics, _("Variable"), own | _PRECISION, unprinted=unprinted
    )


def intervals(result: Description) -> Table:
    title = _("Confidence intervals of the means, and variation")
    return measures(title, result.intervals, _("Variable"), _PRECISION)


def normality(result: Description) -> Table:
    own: dict[str, Measure] = {
        "shapiro_w": ("Shapiro–Wilk W", 4),
        "shapiro_p": ("p", "p"),
        "ks_d": (_("Kolmogorov D"), 4),
        "ks_p": ("p (Lilliefors)", "p"),
    }
    return measures(_("Tests of normality"), result.normality, _("Variable"), own, **marking_p(ALPHA))


def frequencies(result: Description) -> Table | None:
    own: dict[str, Measure] = {"count": _("Count"), "percent": ("%", 2), "cumulative_count": _("Cumulative count")}
    frame = result.frequencies
    return None if frame is None else measures(_("Frequency table"), frame, _("Category"), own, whole_up_to=WHOLE_ROWS)


def boxes(result: Description) -> Table:
    own: dict[str, Measure] = {
        "low": (_("Lower whisker"), "alike"),
        "high": (_("Upper whisker"), "alike"),
        "outliers": _("Outliers"),
        "extremes": _("Extremes"),
    }
    return measures(_("Values of the box plots"), result.boxes, _("Variable"), own)


def _marking(result: Description) -> dict[str, Any]:
    names = result.dataset.variables
    significant = pd.DataFrame(result.correlations.significant(ALPHA), names, names)
    remark = _("Marked correlations are significant at p < {alpha:.2f}; N = {cases}")
    return {
        "remark": remark.filled(alpha=ALPHA, cases=result.correlations.n),
        "marked": lambda part: significant.loc[part.index, part.columns] & off_diagonal(part),
    }


def correlation(result: Description) -> Table:
    title, decimals = _CORRELATIONS[result.options.correlation], 3 if result.dataset.p <= 8 else 2
    return Table(title, result.correlation, _("Variable"), decimals=decimals, **_marking(result))


def correlation_p(result: Description) -> Table | None:
    if result.correlation_p is None:
        return None
    return Table(
        _("p values of the correlations"), result.correlation_p, _("Variable"), decimals="p", **_marking(result)
    )


def line(result: Description) -> Table | None:
    if result.line is None or result.plotted is None:
        return None
    x, y = result.dataset.variables[list(result.plotted)]
    own: dict[str, Measure] = {
        "intercept": _("Intercept"),
        "slope": _("Slope"),
        "r": ("r", 3),
        "r2": ("r²", 3),
        "se": _("Std. error of estimate"),
    }
    return measures(_("Line of {y} on {x}", x=x, y=y), result.line, own=own)


def covariance(result: Description) -> Table:
    return Table(_("Covariances"), result.covariance, _("Variable"))


_OF_NUMBERS: Tables[Description] = named(
    data, standardized, statistics, intervals, boxes, normality, correlation, correlation_p, covariance, line
)
TABLES: Tables[Description] = {**only_if(lambda result: result.dataset.p, _OF_NUMBERS), **named(frequencies)}


def summary(result: Description) -> Summary:
    if result.dataset.p:
        yield _("Cases: {cases}. Variables: {variables}.", cases=result.dataset.n, variables=result.dataset.p)
        yield statistics(result)
    if 1 < result.dataset.p <= _SUMMARY_CORRELATIONS:
        yield correlation(result)
    if result.chosen_pair and (fitted := line(result)):
        yield fitted
    if result.dataset.factors and (counts := frequencies(result)):
        yield counts
