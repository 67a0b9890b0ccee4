"""The tables of a canonical correlation analysis."""

import pandas as pd

from statreport.analyses.canonical import findings
from statreport.analyses.canonical.compute import Canonical
from statreport.core.language import Text, _, joined, pgettext
from statreport.core.measures import Measure, measures
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Table, off_diagonal
from statreport.models.roots import MARKED_BY_HOLM, MEASURES, roots_table
from statreport.numerics.correlations import critical_correlation
from statreport.numerics.normality import sampling_notes
from statreport.numerics.significance import ALPHA
from statreport.ordination.loadings import axes_table, loadings_table

_SETS = {"first": _("First set"), "second": _("Second set")}
_MEASURES: dict[str, Measure] = {
    **MEASURES,
    "case": _("Case"),
    "shapiro_w": ("W (Shapiro–Wilk)", 4),
    "shapiro_p": ("p", "p"),
    "variables": _("Variables"),
    "extracted": (_("Variance extracted (%)"), 2),
    "redundancy": (_("Total redundancy (%)"), 2),
    "first_extracted": (_("First set: variance extracted"), 2),
    "first_redundancy": (_("First set: redundancy"), 2),
    "second_extracted": (_("Second set: variance extracted"), 2),
    "second_redundancy": (_("Second set: redundancy"), 2),
}


def assumptions(result: Canonical) -> Table:
    return measures(
        _("Normality, and tolerance within the sets"),
        result.assumptions,
        _("Variable"),
        _MEASURES,
        remark=joined([MARKED_BY_HOLM, *sampling_notes(result.dataset.n)], ". "),
        marked=lambda part: part.index.isin(result.not_normal)[:, None] & (part.columns != "tolerance"),
    )


def _correlations(result: Canonical, title: Text, frame: pd.DataFrame) -> Table:
    n, critical = result.dataset.n, critical_correlation(result.dataset.n)
    return Table(
        title,
        frame,
        _("Variable"),
        remark=_("Marked correlations are significant at p < {alpha:.2f}; N = {cases}", alpha=ALPHA, cases=n),
        decimals=3,
        marked=lambda part: (part.abs() > critical) & off_diagonal(part),
    )


def correlation(result: Canonical) -> Table:
    return _correlations(result, _("Correlations between the sets"), result.correlation)


def first_correlation(result: Canonical) -> Table:
    return _correlations(result, _("Correlations within the first set"), result.first_correlation)


def second_correlation(result: Canonical) -> Table:
    return _correlations(result, _("Correlations within the second set"), result.second_correlation)


def roots(result: Canonical) -> Table:
    return roots_table(result.roots, result.axes, {"eigenvalue": (_("Eigenvalue (R²)"), 4)})


def influence(result: Canonical) -> Table:
    return measures(_("The first root without its most influential case"), result.influence, own=_MEASURES)


def first_weights(result: Canonical) -> Table:
    return axes_table(_("Canonical weights, first set"), result.first_weights, _("Variable"), result.axes)


def second_weights(result: Canonical) -> Table:
    return axes_table(_("Canonical weights, second set"), result.second_weights, _("Variable"), result.axes)


def first_loadings(result: Canonical) -> Table:
    return loadings_table(_("Canonical loadings, first set"), result.first_loadings, result.axes, decimals=5)


def second_loadings(result: Canonical) -> Table:
    return loadings_table(_("Canonical loadings, second set"), result.second_loadings, result.axes, decimals=5)


def redundancy(result: Canonical) -> Table:
    return measures(
        _("Variance extracted and redundancy"),
        result.redundancy,
        pgettext("canonical", "Root"),
        _MEASURES,
        remark=_("In percent of each set's standardized variance"),
        row_names=dict(zip(result.redundancy.index, result.axes, strict=True)) | {"total": _("Total")},
        footer=result.redundancy.sum().to_frame("total").T,
    )


def sets(result: Canonical) -> Table:
    return measures(_("Canonical analysis summary"), result.sets, _("Set"), _MEASURES, row_names=_SETS)


def scores(result: Canonical) -> Table:
    remark = _("U are the first set's roots, and V the second set's")
    return axes_table(_("Canonical scores"), result.scores, _("Case"), (), remark=remark, per_case=True)


TABLES: Tables[Canonical] = {
    **named(assumptions, correlation, first_correlation, second_correlation, sets, roots, influence),
    **named(first_weights, second_weights, first_loadings, second_loadings, redundancy, scores),
}


def summary(result: Canonical) -> Summary:
    yield _("Cases: {cases}. Variables: {variables}.", cases=result.dataset.n, variables=len(result.names))
    yield joined(finding.text for finding in findings.headline(result))
    makers = [correlation] if result.no_model else [roots, first_loadings, second_loadings, redundancy]
    yield from (maker(result) for maker in makers)
