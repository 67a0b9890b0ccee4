"""The tables of a factor analysis of mixed data."""

from statreport.analyses.famd.compute import MixedFactors
from statreport.core.language import _
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Table
from statreport.ordination.case_map import coordinates, supplementary_correlations, test
from statreport.ordination.correspondence import inertia_table, ratio_table
from statreport.ordination.loadings import TELLING_LOADING, axes_table


def squared_loadings(result: MixedFactors) -> Table:
    return ratio_table(_("Squared loadings, r² and η²"), result.squared_loadings, result.names)


def contributions(result: MixedFactors) -> Table:
    average = 100 / len(result.contributions) * (1 + 1e-9)
    look = {"remark": _("Marked contributions are above the average"), "marked": lambda part: part > average}
    title = _("Contributions of the variables (%)")
    return axes_table(title, result.contributions, _("Variable"), result.names, decimals=2, **look)


def correlations(result: MixedFactors) -> Table:
    title, marks_any = _("Correlations of variables and dimensions"), result.correlations.abs().ge(TELLING_LOADING)
    remark = _("Marked correlations are beyond ±{limit:.2f}", limit=TELLING_LOADING) if marks_any.any(axis=None) else ""
    look = {"remark": remark, "marked": lambda part: part.abs() >= TELLING_LOADING, "decimals": 3}
    return axes_table(title, result.correlations, _("Variable"), result.names, **look)


def category_coordinates(result: MixedFactors) -> Table:
    title, remark = _("Category coordinates"), _("The mean of each category's cases")
    return axes_table(title, result.category_coordinates, _("Category"), result.names, remark=remark)


def supplementary_categories(result: MixedFactors) -> Table | None:
    frame = result.supplementary_categories
    return axes_table(_("Supplementary categories"), frame, _("Category"), result.names) if len(frame) else None


TABLES: Tables[MixedFactors] = {
    "test": test,
    "eigenvalues": inertia_table,
    **named(squared_loadings, contributions, correlations, category_coordinates, coordinates),
    **named(supplementary_categories, supplementary_correlations),
}


def summary(result: MixedFactors) -> Summary:
    yield _("Cases: {cases}. Variables: {variables}.", cases=result.dataset.n, variables=len(result.freedoms))
    makers = inertia_table, squared_loadings, correlations, category_coordinates
    yield from filter(None, (make(result) for make in (*makers, supplementary_categories, supplementary_correlations)))
