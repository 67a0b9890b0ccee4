"""The tables of a correspondence analysis."""

from dataclasses import replace

from statreport.analyses.ca.compute import Correspondence
from statreport.core.language import Text, _
from statreport.core.presentation import Summary, TableMaker, Tables, named
from statreport.core.table import Format, Table, suitable_decimals
from statreport.ordination.correspondence import inertia_table, overview_table, test_table
from statreport.ordination.loadings import axes_table
from statreport.ordination.patterns import NOTABLE_RESIDUAL


def _row(result: Correspondence) -> Text:
    return result.counts.crossed[0] if result.counts.crossed else _("Row")


def _column(result: Correspondence) -> Text:
    return result.counts.crossed[1] if result.counts.crossed else _("Column")


def _cells(name: str, title: Text, decimals: Format, remark: Text = "") -> TableMaker[Correspondence]:
    return lambda result: Table(title, getattr(result, name), _row(result), remark=remark, decimals=decimals)


def expected(result: Correspondence) -> Table:
    remark = _("If rows and columns were independent")
    decimals: Format = 2 if result.whole_numbers else "alike"
    return Table(_("Expected counts"), result.expected, _row(result), remark=remark, decimals=decimals)


def margins(result: Correspondence) -> Table:
    frame = result.margins
    total = {frame.index[-1]: _("Total")}
    decimals = 0 if result.whole_numbers else suitable_decimals(result.observed)
    title = _("Observed counts with totals") if result.whole_numbers else _("Observed values with totals")
    return Table(title, frame, _row(result), headers=total, row_names=total, decimals=decimals)


def residuals(result: Correspondence) -> Table | None:
    if not result.whole_numbers:
        return None
    title, remark = _("Adjusted residuals"), _("Marked residuals are beyond ±{limit:.2f}", limit=NOTABLE_RESIDUAL)
    table = Table(title, result.residuals, _row(result), remark=remark, decimals=2)
    return replace(table, marked=lambda part: part.abs() > NOTABLE_RESIDUAL)


def rows(result: Correspondence) -> Table | None:
    return overview_table(_("Row coordinates and contributions to inertia"), result.row_points, _row(result))


def columns(result: Correspondence) -> Table | None:
    return overview_table(_("Column coordinates and contributions to inertia"), result.column_points, _column(result))


def row_coordinates(result: Correspondence) -> Table:
    per_case = not result.counts.crossed
    return axes_table(_("Row coordinates"), result.row_coordinates, _row(result), result.names, per_case=per_case)


def column_coordinates(result: Correspondence) -> Table:
    return axes_table(_("Column coordinates"), result.column_coordinates, _column(result), result.names)


TABLES: Tables[Correspondence] = {
    "observed": _cells("observed", _("Observed counts"), "alike"),
    "margins": margins,
    "expected": expected,
    "ratios": _cells(
        "ratios", _("Observed over expected"), 2, _("Above 1, a combination is more common than under independence")
    ),
    "chi2_contributions": _cells("chi2_contributions", _("Contributions to χ²"), 3),
    "residuals": residuals,
    "test": lambda result: test_table(_("Test of independence"), result.test),
    "row_profiles": _cells("row_profiles", _("Row profiles (%)"), 2, _("Each row adds up to 100")),
    "column_profiles": _cells("column_profiles", _("Column profiles (%)"), 2, _("Each column adds up to 100")),
    "eigenvalues": inertia_table,
    **named(rows, columns, row_coordinates, column_coordinates),
    "supplementary_rows": lambda result: overview_table(_("Supplementary rows"), result.extra_row_points, _row(result)),
    "supplementary_columns": lambda result: overview_table(
        _("Supplementary columns"), result.extra_column_points, _("Column")
    ),
}


def summary(result: Correspondence) -> Summary:
    yield _("Rows: {rows}. Columns: {columns}.", rows=len(result.observed), columns=result.observed.shape[1])
    shown = "test", "eigenvalues", "rows", "columns", "supplementary_rows", "supplementary_columns"
    yield from filter(None, (TABLES[name](result) for name in shown))
