"""The tables of a correspondence analysis."""

from typing import Any

import numpy as np
import pandas as pd

from statreport.analyses.ca.compute import Correspondence
from statreport.core.language import Text, _
from statreport.core.presentation import Summary, Tables
from statreport.core.table import Table, suitable_decimals
from statreport.numerics.correspondence import Profiles
from statreport.ordination.correspondence import inertia_table, overview_table, test_table
from statreport.ordination.loadings import axes_table
from statreport.ordination.patterns import NOTABLE_RESIDUAL


def row_title(result: Correspondence) -> Text:
    return result.counts.crossed[0] if result.counts.crossed else _("Row")


def column_title(result: Correspondence) -> Text:
    return result.counts.crossed[1] if result.counts.crossed else _("Column")


def _cells(result: Correspondence, title: Text, frame: pd.DataFrame, **look: Any) -> Table:
    return Table(title, frame, row_title(result), **look)


def margins(result: Correspondence) -> Table:
    frame = result.margins
    total = {frame.index[-1]: _("Total")}
    decimals = 0 if result.whole_numbers else suitable_decimals(result.observed)
    title = _("Observed counts with totals") if result.whole_numbers else _("Observed values with totals")
    return _cells(result, title, frame, headers=total, row_names=total, decimals=decimals)


def expected(result: Correspondence) -> Table:
    remark = _("If rows and columns were independent")
    return _cells(
        result, _("Expected counts"), result.expected, remark=remark, decimals=2 if result.whole_numbers else "alike"
    )


def ratios(result: Correspondence) -> Table:
    remark = _("Above 1, a combination is more common than under independence")
    return _cells(result, _("Observed over expected"), result.ratios, remark=remark, decimals=2)


def chi2_contributions(result: Correspondence) -> Table:
    return _cells(result, _("Contributions to χ²"), result.chi2_contributions, decimals=3)


def residuals(result: Correspondence) -> Table | None:
    if not result.whole_numbers:
        return None
    return _cells(
        result,
        _("Adjusted residuals"),
        result.residuals,
        remark=_("Marked residuals are beyond ±{limit:.2f}", limit=NOTABLE_RESIDUAL),
        decimals=2,
        marked=lambda part: np.abs(part) > NOTABLE_RESIDUAL,
    )


def test(result: Correspondence) -> Table:
    return test_table(_("Test of independence"), result.test)


def rows(result: Correspondence) -> Table:
    return overview_table(_("Row coordinates and contributions to inertia"), result.row_points, row_title(result))


def columns(result: Correspondence) -> Table:
    title = _("Column coordinates and contributions to inertia")
    return overview_table(title, result.column_points, column_title(result))


def _supplementary(title: Text, points: Profiles, corner: Text) -> Table | None:
    return overview_table(title, points, corner) if len(points.names) else None


def supplementary_rows(result: Correspondence) -> Table | None:
    return _supplementary(_("Supplementary rows"), result.extra_row_points, row_title(result))


def supplementary_columns(result: Correspondence) -> Table | None:
    return _supplementary(_("Supplementary columns"), result.extra_column_points, _("Column"))


def row_coordinates(result: Correspondence) -> Table:
    per_case = not result.counts.crossed
    return axes_table(_("Row coordinates"), result.row_coordinates, row_title(result), result.names, per_case=per_case)


def column_coordinates(result: Correspondence) -> Table:
    return axes_table(_("Column coordinates"), result.column_coordinates, column_title(result), result.names)


TABLES: Tables[Correspondence] = {
    "observed": lambda result: _cells(result, _("Observed counts"), result.observed, decimals="alike"),
    "margins": margins,
    "expected": expected,
    "ratios": ratios,
    "chi2_contributions": chi2_contributions,
    "residuals": residuals,
    "test": test,
    "row_profiles": lambda result: _cells(
        result, _("Row profiles (%)"), result.row_profiles, remark=_("Each row adds up to 100"), decimals=2
    ),
    "column_profiles": lambda result: _cells(
        result, _("Column profiles (%)"), result.column_profiles, remark=_("Each column adds up to 100"), decimals=2
    ),
    "eigenvalues": lambda result: inertia_table(result.eigenvalues),
    "rows": rows,
    "columns": columns,
    "row_coordinates": row_coordinates,
    "column_coordinates": column_coordinates,
    "supplementary_rows": supplementary_rows,
    "supplementary_columns": supplementary_columns,
}


def summary(result: Correspondence) -> Summary:
    yield _("Rows: {rows}. Columns: {columns}.", rows=len(result.observed), columns=result.observed.shape[1])
    yield test(result)
    yield inertia_table(result.eigenvalues)
    yield from filter(None, (maker(result) for maker in (rows, columns, supplementary_rows, supplementary_columns)))
