"""What a tree shows, in words."""

import numpy as np

from statreport.analyses.cluster.compute import Clustering
from statreport.analyses.cluster.options import LINKAGE_NAMES
from statreport.clustering import findings as shared
from statreport.clustering.validation import choice, spoken
from statreport.core.language import Message, _, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named

FAITHFUL, ROUGH = 0.8, 0.6
_NAMED_GROUPS = 4


def tree(result: Clustering) -> Prose:
    if result.joining.of_centres:
        yield _("Joining starts here from k-means centres, and at each step merges the two nearest clusters.")
    else:
        yield _("Joining starts with every object on its own, and at each step merges the two nearest clusters.")
    if not result.joining.of_centres and result.tree.heights[0] > 0:
        first = result.schedule.iloc[0]
        yield _(
            "The most alike are {first} and {second}, at a distance of {height:.4g}.",
            first=spoken(result, first["first"]),
            second=spoken(result, first["second"]),
            height=first["height"],
        )
    if result.objects.kind == "variables" and result.objects.metric.name != "disagreement":
        yield _("In this tree, variables that move in opposite directions count as far apart.")
    yield from _faithfulness(result)
    if (np.diff(result.tree.heights) < -1e-12 * result.tree.heights.max()).any():
        yield _("Some merges lie below earlier ones; such inversions are normal for this linkage.")

    if result.options.height is None:
        yield Finding("cut", *shared.outline(result), choice(result))
    else:
        cut = _("The tree was cut at the linkage distance {limit:g}.", limit=result.options.height)
        yield Finding("cut", cut, *shared.outline(result))


def _faithfulness(result: Clustering) -> list[Message]:
    r = result.fit["cophenetic"].iloc[0]
    if round(r, 2) >= FAITHFUL:
        return [_("The tree reflects the distances well (cophenetic correlation {r:.2f}).", r=r)]
    if round(r, 2) >= ROUGH:
        return [_("The tree reflects the distances roughly (cophenetic correlation {r:.2f}).", r=r)]
    return [] if np.isnan(r) else [_("The tree reflects the distances poorly (cophenetic correlation {r:.2f}).", r=r)]


def linkages(result: Clustering) -> Prose:
    table, own = result.linkages, result.options.linkage
    if table["cophenetic"].notna().any():
        best = str(table["cophenetic"].idxmax())
        yield _(
            "The tree most faithful to the distances: {name} (cophenetic correlation {r:.2f}).",
            name=LINKAGE_NAMES[best],
            r=table["cophenetic"].max(),
        )
    if result.count > 1:
        agreement = table[own].drop(own)
        alike = [LINKAGE_NAMES[name] for name in agreement.index[agreement >= shared.CLOSE_AGREEMENT]]
        if len(alike) == len(agreement):
            yield _("All linkages find the same or nearly the same clusters, which speaks for them.")
        elif alike:
            yield _("The same or nearly the same clusters as in this report come from: {names}.", names=alike)
        else:
            yield _("No other linkage finds nearly the same clusters, so they depend on the method.")
    if len(result.compared) < len(result.objects):
        yield _(
            "The linkages are compared on a random sample of {shown} of the {count} objects.",
            shown=len(result.compared),
            count=len(result.objects),
        )


def variables(result: Clustering) -> Prose:
    if not result.compares_variables:
        return
    kinship = result.kinship
    if kinship.groups.empty:
        yield _(
            "No two variables are so alike that one could stand for the other: that would take a correlation of "
            "{limit:.2f}, of either sign.",
            limit=kinship.limit,
        )
        if result.has_variable_tree:
            first, second = kinship.names[[kinship.tree.kept[0], kinship.tree.absorbed[0]]]
            yield _("The first to join are {first} and {second}.", first=first, second=second)
        return
    yield _("Some variables are so alike that one could stand for the others.")
    for _number, group in kinship.groups.head(_NAMED_GROUPS).iterrows():
        yield _(
            "The variable {name} could replace: {others} (|r| at least {r:.2f}).",
            name=group["representative"],
            others=listed(group["others"], 5),
            r=group["weakest"],
        )
    if (more := len(kinship.groups) - _NAMED_GROUPS) > 0:
        yield ngettext("There is {n} more such group.", "There are {n} more such groups.", more)


FINDINGS: Findings[Clustering] = named(tree, linkages, variables, **shared.FINDINGS)
