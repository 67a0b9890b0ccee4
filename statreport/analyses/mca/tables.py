"""The tables of a multiple correspondence analysis."""

from statreport.analyses.mca.compute import MultipleCorrespondence
from statreport.core.language import _
from statreport.core.measures import Measure, measures
from statreport.core.presentation import Summary, Tables, per_case
from statreport.core.table import Table
from statreport.ordination.correspondence import inertia_table, overview_table, ratio_table, test_table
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


def categories(result: MultipleCorrespondence) -> Table:
    return overview_table(_("Category coordinates and contributions to inertia"), result.category_points, _("Category"))


def correlation_ratios(result: MultipleCorrespondence) -> Table:
    return ratio_table(_("Correlation ratios η²"), result.correlation_ratios, result.names)


def supplementary_categories(result: MultipleCorrespondence) -> Table | None:
    if not len(result.extra.names):
        return None
    return overview_table(_("Supplementary categories"), result.extra_points, _("Category"))


TABLES: Tables[MultipleCorrespondence] = {
    "frequencies": frequencies,
    "burt": lambda result: Table(_("Burt table"), result.burt, _("Category")),
    "associations": lambda result: Table(_("Cramér's V"), result.associations, _("Variable"), decimals=2),
    "test": lambda result: test_table(_("Test of independence of all pairs of variables"), result.test),
    "eigenvalues": lambda result: inertia_table(result.eigenvalues),
    "inertias": inertias,
    "correlation_ratios": correlation_ratios,
    "categories": categories,
    "category_coordinates": lambda result: axes_table(
        _("Category coordinates"), result.category_coordinates, _("Category"), result.names
    ),
    "supplementary_categories": supplementary_categories,
    "supplementary_correlations": lambda result: result.related.correlation_table(result.names),
    "coordinates": per_case(
        lambda result: axes_table(_("Case coordinates"), result.coordinates, _("Case"), result.names)
    ),
    "cases": lambda result: overview_table(
        _("Case coordinates and contributions to inertia"), result.case_points, _("Case")
    ),
}


def summary(result: MultipleCorrespondence) -> Summary:
    yield _("Cases: {cases}. Variables: {variables}.", cases=result.n, variables=result.q)
    yield inertias(result)
    yield correlation_ratios(result)
    yield categories(result)
    yield from filter(None, [supplementary_categories(result), result.related.correlation_table(result.names)])
