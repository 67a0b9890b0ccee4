"""The tables of a multiple correspondence analysis."""

from statreport.analyses.mca.compute import MultipleCorrespondence
from statreport.core.language import _
from statreport.core.measures import Measure, measures
from statreport.core.presentation import Summary, Tables, named
from statreport.core.table import Table
from statreport.ordination.case_map import coordinates, supplementary_correlations, test
from statreport.ordination.correspondence import inertia_table, overview_table, ratio_table
from statreport.ordination.loadings import axes_table
from statreport.ordination.patterns import RARE_PERCENT


def frequencies(result: MultipleCorrespondence) -> Table:
    remark = _("Marked categories hold under {limit:.0f}% of the cases", limit=RARE_PERCENT)
    return Table(
        _("Frequencies of the categories"),
        result.frequencies,
        _("Category"),
        remark=remark if (result.frequencies["percent"] < RARE_PERCENT).any() else "",
        headers={"count": _("Count"), "percent": _("% of cases")},
        decimals={"percent": 2},
        marked=lambda part: (part < RARE_PERCENT) & (part.columns == "percent"),
    )


def inertias(result: MultipleCorrespondence) -> Table:
    own: dict[str, Measure] = {
        "eigenvalue": (_("Eigenvalue"), 6),
        "percent": (_("% of inertia"), 2),
        "adjusted": (_("Adjusted inertia"), 6),
        "adjusted_percent": (_("Adjusted %"), 2),
        "adjusted_cumulative": (_("Adjusted cumulative %"), 2),
    }
    remark = _("Greenacre's adjustment applies to eigenvalues above 1/{count}", count=result.q)
    return measures(_("Plain and adjusted inertias"), result.inertias, _("Number"), own, remark=remark)


def categories(result: MultipleCorrespondence) -> Table | None:
    return overview_table(_("Category coordinates and contributions to inertia"), result.category_points, _("Category"))


def correlation_ratios(result: MultipleCorrespondence) -> Table:
    return ratio_table(_("Correlation ratios η²"), result.correlation_ratios, result.names)


def supplementary_categories(result: MultipleCorrespondence) -> Table | None:
    return overview_table(_("Supplementary categories"), result.extra_points, _("Category"))


def category_coordinates(result: MultipleCorrespondence) -> Table:
    return axes_table(_("Category coordinates"), result.category_coordinates, _("Category"), result.names)


def cases(result: MultipleCorrespondence) -> Table | None:
    return overview_table(_("Case coordinates and contributions to inertia"), result.case_points, _("Case"))


TABLES: Tables[MultipleCorrespondence] = {
    "frequencies": frequencies,
    "burt": lambda result: Table(_("Burt table"), result.burt, _("Category")),
    "associations": lambda result: Table(_("Cramér's V"), result.associations, _("Variable"), decimals=2),
    "test": test,
    "eigenvalues": inertia_table,
    **named(inertias, correlation_ratios, categories, category_coordinates),
    **named(supplementary_categories, supplementary_correlations, coordinates, cases),
}


def summary(result: MultipleCorrespondence) -> Summary:
    yield _("Cases: {cases}. Variables: {variables}.", cases=result.n, variables=result.q)
    shown = inertias, correlation_ratios, categories, supplementary_categories, supplementary_correlations
    yield from filter(None, (make(result) for make in shown))
