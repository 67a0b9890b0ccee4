"""The description's tables."""

import pandas as pd

from statreport.analyses.describe.compute import Description
from statreport.core.language import _
from statreport.core.measures import Measure, measures
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Table, off_diagonal
from statreport.numerics.correlations import critical_correlation

_SUMMARY_CORRELATIONS = 15


def data(result: Description) -> Table:
    titles = {"none": _("Data"), "log": _("Natural logarithms of the data"), "rank": _("Ranks of the data")}
    return Table(titles[result.dataset.transform], result.dataset.values, _("Case"))


def standardized(result: Description) -> Table:
    return Table(_("Standardized values"), result.standardized, _("Case"), decimals=5)


def statistics(result: Description) -> Table:
    own: dict[str, Measure] = {"min": (_("Minimum"), "alike"), "max": (_("Maximum"), "alike")}
    return measures(_("Descriptive statistics"), result.statistics, _("Variable"), own)


def boxes(result: Description) -> Table:
    own: dict[str, Measure] = {
        "low": (_("Lower whisker"), "alike"),
        "high": (_("Upper whisker"), "alike"),
        "outliers": _("Outliers"),
        "extremes": _("Extremes"),
    }
    return measures(_("Values of the box plots"), result.boxes, _("Variable"), own)


def correlation(result: Description) -> Table:
    critical = critical_correlation(result.dataset.n)

    def significant(part: pd.DataFrame) -> object:
        return (part.abs() > critical) & off_diagonal(part)

    return Table(
        _("Correlations"),
        result.correlation,
        _("Variable"),
        remark=_(
            "Marked correlations are significant at p < {alpha:.2f}; N = {cases}", alpha=0.05, cases=result.dataset.n
        ),
        decimals=3 if result.dataset.p <= 8 else 2,
        marked=significant,
    )


def covariance(result: Description) -> Table:
    return Table(_("Covariances"), result.covariance, _("Variable"))


TABLES: Tables[Description] = named(data, standardized, statistics, boxes, correlation, covariance)


def summary(result: Description) -> Summary:
    yield _("Cases: {cases}. Variables: {variables}.", cases=result.dataset.n, variables=result.dataset.p)
    yield statistics(result)
    if 1 < result.dataset.p <= _SUMMARY_CORRELATIONS:
        yield correlation(result)
