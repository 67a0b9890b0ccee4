"""What a tree shows, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.cluster.compute import Clustering
from statreport.analyses.cluster.options import LINKAGE_NAMES
from statreport.clustering import findings as shared
from statreport.clustering.validation import choice, spoken
from statreport.core.language import Message, _, joined, listed, ngettext
from statreport.core.result import Finder, Finding

FAITHFUL, ROUGH = 0.8, 0.6
_NAMED_GROUPS = 4


def tree(result: Clustering) -> Iterator[Finding]:
    sentences = [_("Joining starts with every object on its own, and at each step merges the two nearest clusters.")]
    if result.joining.of_centres:
        sentences = [_("Joining starts here from k-means centres, and at each step merges the two nearest clusters.")]
    elif result.tree.heights[0] > 0:
        first = result.schedule.iloc[0]
        pair = _(
            "The most alike are {first} and {second}, at a distance of {height:.4g}.",
            first=spoken(result, first["first"]),
            second=spoken(result, first["second"]),
            height=first["height"],
        )
        sentences.append(pair)
    if result.objects.kind == "variables" and result.objects.metric.name != "disagreement":
        sentences.append(_("In this tree, variables that move in opposite directions count as far apart."))
    sentences += _faithfulness(result)
    if (np.diff(result.tree.heights) < -1e-12 * result.tree.heights.max()).any():
        sentences.append(_("Some merges lie below earlier ones; such inversions are normal for this linkage."))
    yield joined(sentences)

    if result.options.height is None:
        yield joined([*shared.outline(result), choice(result)])
    else:
        cut = _("The tree was cut at the linkage distance {limit:g}.", limit=result.options.height)
        yield joined([cut, *shared.outline(result)])


def _faithfulness(result: Clustering) -> list[Message]:
    r = result.fit["cophenetic"].iloc[0]
    if round(r, 2) >= FAITHFUL:
        return [_("The tree reflects the distances well (cophenetic correlation {r:.2f}).", r=r)]
    if round(r, 2) >= ROUGH:
        return [_("The tree reflects the distances roughly (cophenetic correlation {r:.2f}).", r=r)]
    return [] if np.isnan(r) else [_("The tree reflects the distances poorly (cophenetic correlation {r:.2f}).", r=r)]


def linkages(result: Clustering) -> Iterator[Finding]:
    table, own = result.linkages, result.options.linkage
    sentences = []
    if table["cophenetic"].notna().any():
        best = str(table["cophenetic"].idxmax())
        message = _(
            "The tree most faithful to the distances: {name} (cophenetic correlation {r:.2f}).",
            name=LINKAGE_NAMES[best],
            r=table["cophenetic"].max(),
        )
        sentences.append(message)
    if result.count > 1:
        agreement = table[own].drop(own)
        alike = [LINKAGE_NAMES[name] for name in agreement.index[agreement >= shared.CLOSE_AGREEMENT]]
        if len(alike) == len(agreement):
            sentences.append(_("All linkages find the same or nearly the same clusters, which speaks for them."))
        elif alike:
            sentences.append(
                _("The same or nearly the same clusters as in this report come from: {names}.", names=alike)
            )
        else:
            sentences.append(_("No other linkage finds nearly the same clusters, so they depend on the method."))
    if len(result.compared) < len(result.objects):
        message = _(
            "The linkages are compared on a random sample of {shown} of the {count} objects.",
            shown=len(result.compared),
            count=len(result.objects),
        )
        sentences.append(message)
    yield joined(sentences)


def variables(result: Clustering) -> Iterator[Finding]:
    if not result.compares_variables:
        return
    kinship = result.kinship
    if kinship.groups.empty:
        sentences = [
            _(
                "No two variables are so alike that one could stand for the other: that would take a correlation of "
                "{limit:.2f}, of either sign.",
                limit=kinship.limit,
            )
        ]
        if result.has_variable_tree:
            first, second = kinship.names[[kinship.tree.kept[0], kinship.tree.absorbed[0]]]
            sentences.append(_("The first to join are {first} and {second}.", first=first, second=second))
        yield joined(sentences)
        return
    sentences = [_("Some variables are so alike that one could stand for the others.")]
    for _number, group in kinship.groups.head(_NAMED_GROUPS).iterrows():
        message = _(
            "The variable {name} could replace: {others} (|r| at least {r:.2f}).",
            name=group["representative"],
            others=listed(group["others"], 5),
            r=group["weakest"],
        )
        sentences.append(message)
    if (more := len(kinship.groups) - _NAMED_GROUPS) > 0:
        sentences.append(ngettext("There is {n} more such group.", "There are {n} more such groups.", more))
    yield joined(sentences)


FINDINGS: dict[str, Finder] = {
    **shared.FINDINGS,
    "tree": tree,
    "linkages": linkages,
    "variables": variables,
}
