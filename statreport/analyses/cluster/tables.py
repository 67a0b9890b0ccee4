"""The tables of a tree."""

import numpy as np
import pandas as pd

from statreport.analyses.cluster.compute import Clustering
from statreport.analyses.cluster.options import LINKAGE_NAMES
from statreport.clustering import tables as shared
from statreport.core.language import Text, _, joined
from statreport.core.measures import measures
from statreport.core.presentation import Tables, named
from statreport.core.table import Table, suitable_decimals


def distances(result: Clustering) -> Table:
    decimals = suitable_decimals(result.distances.to_numpy()[:20, :100], digits=3)
    return Table(
        _("Distance matrix"), result.distances, shared.corner(result), remark=result.measure, decimals=decimals
    )


def _schedule(title: Text, frame: pd.DataFrame, method: Text) -> Table:
    return measures(
        title,
        frame,
        _("Step"),
        {"height": _("Linkage distance"), "first": _("First cluster"), "second": _("Second cluster")},
        remark=method,
        telling=lambda count: np.arange(len(frame) - count, len(frame)),
        telling_remark=_("They are the last steps."),
    )


def schedule(result: Clustering) -> Table:
    return _schedule(_("Amalgamation schedule"), result.schedule, result.method)


def variable_method(result: Clustering) -> Text:
    return joined([LINKAGE_NAMES[result.kinship.linkage], _("distances 1 − |r|")], ", ")


def variable_schedule(result: Clustering) -> Table | None:
    if result.variable_schedule is None:
        return None
    return _schedule(_("Amalgamation schedule of the variables"), result.variable_schedule, variable_method(result))


def alike_variables(result: Clustering) -> Table | None:
    if result.alike_variables is None:
        return None
    return measures(
        _("Groups of nearly redundant variables"),
        result.alike_variables,
        _("Group"),
        remark=_("Within a group, every pair has |r| of at least {limit:.2f}", limit=result.kinship.limit),
        own={"representative": _("Variable"), "others": _("Could represent"), "weakest": (_("Weakest |r|"), 3)},
    )


def linkages(result: Clustering) -> Table:
    agreement = {linkage: (name, 3) for linkage, name in LINKAGE_NAMES.items()}
    return measures(
        _("Comparison of the linkages"),
        result.linkages,
        _("Amalgamation rule"),
        remark=_("The columns of the linkages give the adjusted Rand index, which is 1 for identical clusters"),
        own={**shared.MEASURES, **agreement, "largest": _("Largest cluster")},
        row_names=LINKAGE_NAMES,
    )


TABLES: Tables[Clustering] = {
    **named(distances, schedule, **shared.TABLES),
    **named(linkages, variable_schedule, alike_variables),
}
summary = shared.summary
