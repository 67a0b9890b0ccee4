"""The tables of a factor analysis."""

from dataclasses import replace

import numpy as np
import pandas as pd

from statreport.analyses.fa.compute import LARGE_RESIDUAL, FactorAnalysis
from statreport.core.language import Message, Text, _, joined
from statreport.core.measures import Measure, measures
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Table, factor_names, off_diagonal
from statreport.ordination import adequacy
from statreport.ordination.eigenvalues import eigenvalue_table
from statreport.ordination.loadings import axes_table, loadings_table, named_columns, telling_limit

LOW_COMMUNALITY = 0.3


def method_name(result: FactorAnalysis) -> Message:
    extraction = {
        "pc": _("Extraction: principal components"),
        "paf": _("Extraction: principal axes"),
        "minres": _("Extraction: minimum residuals"),
        "ml": _("Extraction: maximum likelihood"),
    }[result.options.extraction]
    rotation = _("Rotation: {name} normalized") if result.options.normalize else _("Rotation: {name} raw")
    rotation = rotation.filled(name=result.options.rotation) if result.is_rotated else _("Rotation: none")
    return joined([extraction, rotation], "; ")


def _with_variance(title: Text, frame: pd.DataFrame, names: list[Text], explained: "pd.Series[float]") -> Table:
    labels = {"\0variance": _("Explained variance"), "\0share": _("Share of total")}  # no variable can have these keys
    footer = pd.DataFrame([explained, explained / len(frame)], list(labels))
    return loadings_table(title, frame, names, telling_limit(frame), footer=footer, row_names=labels)


def _pattern(result: FactorAnalysis) -> Table:
    title = _("Factor pattern") if result.is_oblique else _("Factor loadings")
    return _with_variance(title, result.loadings, result.names, result.variance["variance"])


def loadings(result: FactorAnalysis) -> Table:
    table = _pattern(result)
    return replace(table, remark=joined([method_name(result), table.remark], "; "))


def unrotated(result: FactorAnalysis) -> Table:
    frame = result.unrotated
    return _with_variance(_("Unrotated factor loadings"), frame, factor_names(result.count), (frame**2).sum())


def structure(result: FactorAnalysis) -> Table | None:
    if not result.is_oblique:
        return None
    title = _("Factor structure (factor-variable correlations)")
    return loadings_table(title, result.structure, result.names, telling_limit(result.structure))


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
    names = named_columns(result.loadings, result.names)
    return measures(_("Explained variance"), result.variance, own={"variance": (_("Variance"), 6)}, row_names=names)


def eigenvalues(result: FactorAnalysis) -> Table:
    return eigenvalue_table(_("Eigenvalues of correlation matrix"), result.eigenvalues)


def parallel(result: FactorAnalysis) -> Table:
    compared, remark = "eigenvalue", _("Marked eigenvalues are above those of random data")
    if result.source.is_reduced:
        compared = "reduced"
        remark = joined([remark, _("the reduced matrix has squared multiple correlations on its diagonal")], "; ")
    return eigenvalue_table(
        _("Leading eigenvalues and parallel analysis"),
        result.parallel,
        {"reduced": (_("Reduced matrix"), 3), "random": (_("Random data"), 3)},
        remark=remark,
        marked=lambda part: np.outer(part.index <= result.source.beyond_chance, part.columns == compared),
    )


def communalities(result: FactorAnalysis) -> Table:
    headers = {"communality": _("Communality"), "uniqueness": _("Uniqueness"), "multiple_r2": _("R² from the others")}
    remark = _("Marked values are below {limit:.2f}", limit=LOW_COMMUNALITY)
    table = Table(_("Communalities"), result.communalities, _("Variable"), remark=remark, headers=headers, decimals=6)
    return replace(table, marked=lambda part: (part < LOW_COMMUNALITY) & (part.columns == "communality"))


def correlation(result: FactorAnalysis) -> Table:
    kind = result.options.correlation
    title = _("Correlations") if kind == "pearson" else result.options.declared()["correlation"].help.choices[kind]
    return Table(title, result.correlation, _("Variable"), decimals=2)


def reliability(result: FactorAnalysis) -> Table:
    is_ordinal = result.options.correlation == "polychoric"
    own: dict[str, Measure] = {
        "items": _("Items"),
        "reversed": _("Reversed items"),
        "alpha": (_("Cronbach's α"), 3),
        "standardized_alpha": (_("Ordinal α") if is_ordinal else _("Standardized α"), 3),
    }
    remark = _("An item belongs to the factor on which it loads most, if that is beyond ±0.30")
    names = named_columns(result.loadings, result.names)
    return measures(_("Reliability of the factors' items"), result.reliability, own=own, remark=remark, row_names=names)


def score_coefficients(result: FactorAnalysis) -> Table:
    title = _("Factor score coefficients")
    return axes_table(title, result.score_coefficients, _("Variable"), result.names, decimals=6)


def scores(result: FactorAnalysis) -> Table | None:
    if result.dataset.kind != "data":
        return None
    return axes_table(_("Factor scores"), result.scores, _("Case"), result.names, per_case=True)


def residual(result: FactorAnalysis) -> Table:
    def large(part: pd.DataFrame) -> object:
        return (part.abs() > LARGE_RESIDUAL) & off_diagonal(part)

    remark = _("Marked residuals are beyond ±{limit:.2f}", limit=LARGE_RESIDUAL)
    return Table(_("Residual correlations"), result.residual, _("Variable"), remark=remark, decimals=2, marked=large)


def fit(result: FactorAnalysis) -> Table:
    own: dict[str, Measure] = {
        "df": (_("df"), 0),
        "rmsea": ("RMSEA", 3),
        "rmsr": (_("RMS residual"), 3),
        "large_percent": (_("% large residuals"), 1),
    }
    return measures(_("Goodness of fit"), result.fit, own=own)


def reproduced(result: FactorAnalysis) -> Table:
    return Table(_("Reproduced correlations"), result.reproduced, _("Variable"), decimals=2)


TABLES: Tables[FactorAnalysis] = {
    **named(correlation, adequacy=adequacy.overall_table, variable_adequacy=adequacy.variable_table),
    **named(eigenvalues, parallel, unrotated, rotation_matrix, loadings, structure, factor_correlations, variance),
    **named(communalities, reliability, reproduced, residual, fit, score_coefficients, scores),
}


def summary(result: FactorAnalysis) -> Summary:
    yield _("Cases: {cases}. Variables: {variables}.", cases=result.source.cases, variables=result.dataset.p)
    if result.options.factors is None:
        yield _("Factors that parallel analysis supports: {count}.", count=result.advised)
    yield method_name(result)
    yield _pattern(result)
    if correlated := factor_correlations(result):
        yield correlated
    yield communalities(result)
    if result.is_common:
        yield fit(result)
