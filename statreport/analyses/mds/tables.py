"""The tables of multidimensional scaling."""

from dataclasses import replace

import numpy as np
import pandas as pd

from statreport.analyses.mds.compute import PERFECT_STRESS, Configuration
from statreport.clustering.distance_options import metric_name
from statreport.core.language import Message, Text, _, capitalized, joined
from statreport.core.measures import Measure, keeping_largest, measures
from statreport.core.presentation import Summary, Tables
from statreport.core.table import Table, suitable_decimals
from statreport.ordination.eigenvalues import eigenvalue_table
from statreport.ordination.loadings import STRONG_LOADING, axes_table, loadings_table

HEAVY_MISFIT = 2.0  # times the average share


def method_name(result: Configuration) -> Message:
    return _("Nonmetric scaling") if result.is_nonmetric else _("Classical scaling")


def source_name(result: Configuration) -> Message:
    if result.dataset.kind == "distances":
        return _("Distances as given")
    if result.dataset.kind == "correlations":
        return _("Distances √(2 − 2r) from the correlations")
    title = capitalized(metric_name(result.options.metric))
    if result.options.scale == "range":
        return title if result.options.distance == "gower" else joined([title, _("values scaled from 0 to 1")], ", ")
    if result.options.scale == "standardized":
        return _("{distances}, standardized variables", distances=title)
    return _("{distances}, raw values", distances=title)


def _decimals(largest_value: float, digits: int) -> int | None:
    """One number of decimals for a whole table. The nudge keeps a round largest value from taking them all away."""
    return suitable_decimals(largest_value * (1 + 1e-9), digits)


def _corner(result: Configuration) -> Message:
    return _("Case") if result.dataset.kind == "data" else _("Object")


def coordinates(result: Configuration) -> Table:
    look = {"remark": method_name(result), "decimals": _decimals(np.abs(result.points).max(), 6), "per_case": True}
    return axes_table(_("Final configuration"), result.coordinates, _corner(result), result.names, **look)


def eigenvalues(result: Configuration) -> Table:
    values, title = result.spectrum, _("Eigenvalues of classical scaling")
    table = eigenvalue_table(title, result.eigenvalues, {"percent": _("% of absolute sum")})
    digits = _decimals(values[0], 8)
    table = replace(table, decimals={"eigenvalue": digits, "percent": 2, "cumulative": digits, "cumulative_percent": 2})
    if values[-1] > 0:
        return table
    return replace(
        table,
        remark=_("Marked eigenvalues are negative"),
        marked=lambda part: (part < 0) & (part.columns == "eigenvalue"),
        telling=lambda count: np.r_[: count - count // 4, len(values) - count // 4 : len(values)],
        telling_remark=_("They are the first ones and the last."),
    )


def fit(result: Configuration) -> Table:
    own: dict[str, Measure] = {
        "stress": (_("Stress"), 5),
        "r2": ("R²", 4),
        "percent": (_("% kept eigenvalues"), 2),
        "negative_percent": (_("% negative eigenvalues"), 2),
    }
    return measures(_("Goodness of fit"), result.fit, own=own)


def stresses(result: Configuration) -> Table:
    title, remark = _("Stress by number of dimensions"), _("The chosen number of dimensions is marked")
    table = measures(title, result.stresses, _("Dimensions"), {"stress": (_("Stress"), 5)}, remark=remark)
    return replace(table, marked=lambda part: (part.index == result.count)[:, None])


def misfit(result: Configuration) -> Table | None:
    if result.stress < PERFECT_STRESS:
        return None
    shares, limit = result.misfit["percent"], HEAVY_MISFIT * 100 / result.dataset.n
    look = keeping_largest(shares, _("They are the ones with the most extreme values."))
    if shares.max() > limit:
        look |= {"remark": _("Marked shares are over twice the average"), "marked": lambda part: part > limit}
    title = _("Each object's share of the stress")
    return measures(title, result.misfit, _corner(result), {"percent": (_("Share (%)"), 2)}, **look)


def _square(result: Configuration, title: Text, frame: pd.DataFrame, remark: Text = "") -> Table:
    decimals = _decimals(result.objects.given.max(), 4)
    return Table(title, frame, _corner(result), remark=remark, decimals=decimals)


def disparities(result: Configuration) -> Table | None:
    return _square(result, _("Disparities"), result.disparities) if result.is_nonmetric else None


def variable_correlations(result: Configuration) -> Table | None:
    if result.dataset.kind != "data":
        return None
    table = loadings_table(_("Correlations of variables and dimensions"), result.variable_correlations, result.names)
    return replace(table, decimals=3, remark=_("Marked correlations are beyond ±{limit:.2f}", limit=STRONG_LOADING))


TABLES: Tables[Configuration] = {
    "coordinates": coordinates,
    "fit": fit,
    "stresses": stresses,
    "eigenvalues": eigenvalues,
    "misfit": misfit,
    "variable_correlations": variable_correlations,
    "distances": lambda result: _square(result, _("Distance matrix"), result.distances, source_name(result)),
    "reproduced": lambda result: _square(result, _("Reproduced distances"), result.reproduced),
    "disparities": disparities,
}


def summary(result: Configuration) -> Summary:
    names = {"method": method_name(result), "distances": source_name(result)}
    yield _("{method}. Objects: {count}. {distances}.", count=result.dataset.n, **names)
    yield fit(result)
    yield coordinates(result)
