"""The tables of a factor analysis."""

from dataclasses import replace

import numpy as np
import pandas as pd

from statreport.analyses.fa.compute import LARGE_RESIDUAL, FactorAnalysis
from statreport.core.language import Message, Text, _, joined, pgettext
from statreport.core.presentation import Summary, Tables
from statreport.core.table import Table, factor_names, off_diagonal
from statreport.ordination import adequacy
from statreport.ordination.eigenvalues import eigenvalue_table
from statreport.ordination.loadings import loadings_table, named_columns, strongest_rows

LOW_COMMUNALITY = 0.3
NOTABLE_CORRELATION = 0.3


def extraction_name(result: FactorAnalysis) -> Message:
    names = {
        "pc": _("Extraction: principal components"),
        "paf": _("Extraction: principal axes"),
        "minres": _("Extraction: minimum residuals"),
        "ml": _("Extraction: maximum likelihood"),
    }
    return names[result.options.extraction]


def rotation_name(result: FactorAnalysis) -> Message:
    if not result.is_rotated:
        return _("Rotation: none")
    name = result.options.rotation
    if result.options.normalize:
        return _("Rotation: {name} normalized", name=name)
    return _("Rotation: {name} raw", name=name)


def _with_variance(title: Text, frame: pd.DataFrame, names: list[Text], explained: "pd.Series[float]") -> Table:
    footer = pd.DataFrame({"variance": explained, "share": explained / len(frame)}).T
    return loadings_table(title, frame, names, footer)


def loadings(result: FactorAnalysis) -> Table:
    title = _("Factor pattern") if result.is_oblique else _("Factor loadings")
    table = _with_variance(title, result.loadings, result.names, result.variance["variance"])
    return replace(table, remark=joined([extraction_name(result), rotation_name(result), table.remark], "; "))


def unrotated(result: FactorAnalysis) -> Table:
    frame = result.unrotated
    return _with_variance(_("Unrotated factor loadings"), frame, factor_names(result.count), (frame**2).sum())


def structure(result: FactorAnalysis) -> Table | None:
    return loadings_table(_("Factor structure"), result.structure, result.names) if result.is_oblique else None


def factor_correlations(result: FactorAnalysis) -> Table | None:
    if not result.is_oblique:
        return None
    names = named_columns(result.factor_correlations, result.names)
    return Table(_("Factor correlations"), result.factor_correlations, headers=names, row_names=names, decimals=3)


def rotation_matrix(result: FactorAnalysis) -> Table | None:
    if not result.is_rotated:
        return None
    frame = result.rotation_matrix
    before, after = named_columns(frame, factor_names(result.count)), named_columns(frame, result.names)
    return Table(_("Rotation matrix"), frame, _("Unrotated"), headers=after, row_names=before, decimals=6)


def variance(result: FactorAnalysis) -> Table:
    return Table(
        _("Explained variance"),
        result.variance,
        headers={"variance": _("Variance"), "percent": _("% total variance"), "cumulative_percent": _("Cumulative %")},
        row_names=named_columns(result.loadings, result.names),
        decimals={"variance": 6, "percent": 2, "cumulative_percent": 2},
    )


def eigenvalues(result: FactorAnalysis) -> Table:
    return eigenvalue_table(_("Eigenvalues of correlation matrix"), result.eigenvalues)


def parallel(result: FactorAnalysis) -> Table:
    table = eigenvalue_table(_("Leading eigenvalues and parallel analysis"), result.parallel)
    passed = result.source.beyond_chance
    return replace(
        table,
        remark=_("Marked eigenvalues are above those of random data"),
        headers={**table.headers, "random": _("Random data")},
        decimals={**{key: table.format_of(key) for key in table.frame}, "random": 3},
        marked=lambda part: np.outer(part.index <= passed, part.columns == "eigenvalue"),
    )


def communalities(result: FactorAnalysis) -> Table:
    return Table(
        _("Communalities"),
        result.communalities,
        _("Variable"),
        remark=_("Marked values are below {limit:.2f}", limit=LOW_COMMUNALITY),
        headers={
            "communality": _("Communality"),
            "uniqueness": _("Uniqueness"),
            "multiple_r2": _("R² from the others"),
        },
        decimals=6,
        marked=lambda part: (part < LOW_COMMUNALITY) & (part.columns == "communality"),
    )


def score_coefficients(result: FactorAnalysis) -> Table:
    frame = result.score_coefficients
    headers = named_columns(frame, result.names)
    return Table(_("Factor score coefficients"), frame, _("Variable"), headers=headers, decimals=6)


def scores(result: FactorAnalysis) -> Table | None:
    if result.dataset.kind != "data":
        return None
    return Table(
        _("Factor scores"),
        result.scores,
        _("Case"),
        headers=named_columns(result.scores, result.names),
        decimals=5,
        per_case=True,
        telling=lambda count: strongest_rows(result.scores.to_numpy(), count),
        telling_remark=_("They are the ones at the ends of the factors."),
    )


def residual(result: FactorAnalysis) -> Table:
    def large(part: pd.DataFrame) -> object:
        return (part.abs() > LARGE_RESIDUAL) & off_diagonal(part)

    remark = _("Marked residuals are beyond ±{limit:.2f}", limit=LARGE_RESIDUAL)
    return Table(_("Residual correlations"), result.residual, _("Variable"), remark=remark, decimals=2, marked=large)


def fit(result: FactorAnalysis) -> Table:
    return Table(
        _("Goodness of fit"),
        result.fit,
        headers={
            "chi2": "χ²",
            "df": _("df"),
            "rmsea": "RMSEA",
            "rmsr": _("RMS residual"),
            "large_percent": _("% large residuals"),
        },
        row_names={"value": pgettext("table row", "Value")},
        decimals={"chi2": 2, "df": 0, "p": "p", "rmsea": 3, "rmsr": 3, "large_percent": 1},
    )


TABLES: Tables[FactorAnalysis] = {
    "correlation": lambda result: Table(_("Correlations"), result.correlation, _("Variable"), decimals=2),
    "adequacy": lambda result: adequacy.overall_table(result.adequacy),
    "variable_adequacy": lambda result: adequacy.variable_table(result.variable_adequacy),
    "eigenvalues": eigenvalues,
    "parallel": parallel,
    "unrotated": unrotated,
    "rotation_matrix": rotation_matrix,
    "loadings": loadings,
    "structure": structure,
    "factor_correlations": factor_correlations,
    "variance": variance,
    "communalities": communalities,
    "reproduced": lambda result: Table(_("Reproduced correlations"), result.reproduced, _("Variable"), decimals=2),
    "residual": residual,
    "fit": fit,
    "score_coefficients": score_coefficients,
    "scores": scores,
}


def summary(result: FactorAnalysis) -> Summary:
    yield _("Cases: {cases}. Variables: {variables}.", cases=result.source.cases, variables=result.dataset.p)
    if result.options.factors is None:
        yield _("Factors that parallel analysis finds beyond chance: {count}.", count=result.source.beyond_chance)
    yield joined([extraction_name(result), rotation_name(result)], "; ")
    yield replace(loadings(result), remark=loadings_table("", result.loadings, result.names).remark)
    if correlated := factor_correlations(result):
        yield correlated
    yield communalities(result)
    if result.is_common:
        yield fit(result)
