"""The tables of the search for outliers."""

from typing import Any

import pandas as pd

from statreport.analyses.outliers import findings
from statreport.analyses.outliers.compute import Outliers
from statreport.core.language import Message, _, pgettext
from statreport.core.measures import Measure, keeping_largest, measures
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Table
from statreport.numerics.robust_names import ROBUST_NAMES

_HEADERS = {
    "mahalanobis2": _("Classical D²"),
    "robust2": _("Robust D²"),
    "outlier": _("Above the critical value"),
    "variable": _("Most extreme variable"),
    "value": _("Its value"),
    "confirmed": _("Outlier"),
}


def method_line(result: Outliers) -> Message:
    if not result.is_robust:
        return _("Classical distances; α = {alpha}", alpha=result.options.alpha)
    method = (ROBUST_NAMES | {"trim": _("multivariate trimming")})[result.options.robust]
    return _("Robust method: {method}; α = {alpha}", method=method, alpha=result.options.alpha)


def _by_case(result: Outliers, title: Message, frame: pd.DataFrame, **more: Any) -> Table:
    cuts = {"mahalanobis2": result.screening.classical.cut, "robust2": result.screening.sharpest.cut}

    def beyond(part: pd.DataFrame) -> pd.DataFrame:
        return pd.DataFrame({key: part[key] > cuts[key] if key in cuts else False for key in part}, part.index)

    return Table(
        title,
        frame,
        _("Case"),
        remark=_("Marked distances exceed their critical value"),
        headers=_HEADERS | {"deviation": _("Robust z-score") if result.distances_differ else _("z-score")},
        decimals={"mahalanobis2": 2, "robust2": 2, "deviation": 2},
        marked=beyond,
        **more,
    )


def distances(result: Outliers) -> Table:
    farthest = keeping_largest(result.measured.sharpest, _("They are the farthest cases."))
    return _by_case(result, _("Squared Mahalanobis distances"), result.distances, per_case=["outlier"], **farthest)


def flagged(result: Outliers) -> Table | None:
    title = _("Cases beyond the critical distance")
    return _by_case(result, title, result.flagged) if len(result.flagged_rows) else None


def cuts(result: Outliers) -> Table:
    own: dict[str, Measure] = {
        "n": _("Cases used"),
        "cut": (_("Critical value"), 2),
        "largest": (_("Largest D²"), 2),
        "beyond": _("Cases above it"),
    }
    title = _("Critical values of the squared distances")
    names = {"classical": pgettext("distance", "Classical"), "robust": pgettext("distance", "Robust")}
    return measures(title, result.cuts, _("Distance"), own, remark=method_line(result), row_names=names)


def estimates(result: Outliers) -> Table | None:
    if not result.is_robust:
        return None
    own: dict[str, Measure] = {
        "robust_mean": (_("Robust mean"), "alike"),
        "robust_sd": (_("Robust std. dev."), "alike"),
    }
    title = _("Classical and robust estimates")
    return measures(title, result.estimates, _("Variable"), own, remark=method_line(result))


def robust_covariance(result: Outliers) -> Table | None:
    frame, title = result.robust_covariance, _("Robust covariance matrix")
    return None if frame is None else Table(title, frame, _("Variable"), remark=method_line(result))


def robust_correlation(result: Outliers) -> Table | None:
    frame, title = result.robust_correlation, _("Robust correlation matrix")
    return None if frame is None else Table(title, frame, _("Variable"), remark=method_line(result), decimals=3)


def normality(result: Outliers) -> Table:
    own: dict[str, Measure] = {
        "skewness_chi2": ("χ²", 2),
        "skewness_df": _("df"),
        "skewness_p": ("p", "p"),
        "kurtosis_expected": (_("Expected kurtosis"), 3),
        "kurtosis_z": ("z", 2),
        "kurtosis_p": ("p", "p"),
    }
    tested, n = int(result.normality["n"].iloc[0]), result.dataset.n
    remark = _("A random sample of {sampled} of the {cases} cases", sampled=tested, cases=n) if tested < n else ""
    return measures(_("Mardia's tests of multivariate normality"), result.normality, own=own, remark=remark)


TABLES: Tables[Outliers] = named(distances, flagged, cuts, estimates, robust_covariance, robust_correlation, normality)


def summary(result: Outliers) -> Summary:
    yield from (finding.text for finding in findings.key(result))
    yield cuts(result)
    if table := flagged(result):
        yield table
