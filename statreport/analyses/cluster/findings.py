"""What a tree shows, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.cluster.compute import Clustering
from statreport.analyses.cluster.options import LINKAGES_IN_SENTENCE
from statreport.clustering import findings as shared
from statreport.clustering.grades import AGREEMENT, FIDELITY, graded
from statreport.clustering.phrases import called
from statreport.core.language import Message, _, about, cite, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named

_NAMED_GROUPS, _NAMED_IN_GROUP = 4, 6
_FIDELITY = {
    "good": _("The dendrogram reflects the distances well (cophenetic correlation {r:.2f})."),
    "rough": _("The dendrogram reflects the distances roughly (cophenetic correlation {r:.2f})."),
    "poor": _("The dendrogram reflects the distances poorly (cophenetic correlation {r:.2f})."),
}


def tree(result: Clustering) -> Prose:
    opening = {
        "cases": _("The cases were joined into a dendrogram ({method})."),
        "variables": _("The variables were joined into a dendrogram ({method})."),
        "objects": _("The objects were joined into a dendrogram ({method})."),
    }
    yield cite(opening[result.objects.kind].filled(method=result.method_in_sentence), figure="tree")
    if not result.joining.of_centres and result.tree.heights[0] > 0:
        first = _(
            "The first to join are {names}, at a distance of {height:.4g}.",
            names=called(result, np.array([result.tree.kept[0], result.tree.absorbed[0]])),
            height=result.tree.heights[0],
        )
        yield cite(first, table="schedule")
    if fidelity := _FIDELITY.get(graded(result.cophenetic, FIDELITY)):
        yield fidelity.filled(r=result.cophenetic)
    if (np.diff(result.tree.heights) < -1e-12 * result.tree.heights.max()).any():
        yield _("Some merges lie below earlier ones; such inversions are normal for this linkage.")
    if result.options.height is not None:
        yield _("The cut was made at the linkage distance {limit:g}.", limit=result.options.height)
    yield from shared.division(result)
    if result.by_correlation and 1 < result.count < len(result.objects):
        yield Finding("correlations", *_correlations(result))


def _correlations(result: Clustering) -> Iterator[Message]:
    correlation, same = result.kinship.correlation, result.labels[:, None] == result.labels
    yield _(
        "The mean correlation is {within:.2f} within the clusters and {between:.2f} between them.",
        within=correlation[same & ~np.eye(len(same), dtype=bool)].mean(),
        between=correlation[~same].mean(),
    )
    if correlation.min() <= -max(result.kinship.significant, 0.3):
        yield _("In this dendrogram, negatively correlated variables count as far apart.")


def linkages(result: Clustering) -> Prose:
    table, own = result.linkages, result.options.linkage
    if table["cophenetic"].notna().any():
        best = _(
            "The distances are reflected best by {name} (cophenetic correlation {r:.2f}).",
            name=LINKAGES_IN_SENTENCE[str(table["cophenetic"].idxmax())],
            r=table["cophenetic"].max(),
        )
        yield cite(best, table="linkages")
    if result.count > 1:
        others = table[own].drop(own)
        alike = [LINKAGES_IN_SENTENCE[str(name)] for name, rand in others.items() if graded(rand, AGREEMENT) == "close"]
        if len(alike) == len(others):
            agreement = _("All linkages give the same or nearly the same clusters.")
        elif alike:
            agreement = about(
                "Of the other linkages, {names} gives the same or nearly the same clusters.",
                "Of the other linkages, {names} give the same or nearly the same clusters.",
                alike,
            )
        else:
            agreement = _("No other linkage gives nearly the same clusters, so they depend on the method.")
        yield cite(agreement, figure="linkages")
    if len(result.remote):
        yield _("These values include the remote objects.")
    if len(result.compared) < len(result.objects):
        yield _("The linkages were compared on a random sample of {count} objects.", count=len(result.compared))


def variables(result: Clustering) -> Prose:
    if not result.compares_variables:
        return
    kinship = result.kinship
    if kinship.groups.empty:
        none = _(
            "No two variables are nearly redundant, which would take |r| of at least {limit:.2f}.", limit=kinship.limit
        )
        yield cite(none, figure="variable_tree")
    for number, group in kinship.groups.head(_NAMED_GROUPS).iterrows():
        name, others = group["representative"], group["others"]
        if len(others) == 1:
            r = kinship.correlation[kinship.names.get_loc(name), kinship.names.get_loc(others[0])]
            sentence = _(
                "The variables {first} and {second} are nearly redundant (r = {r:.2f}).",
                first=name,
                second=others[0],
                r=r,
            )
        else:
            sentence = _(
                "The variable {name} could represent the closely correlated variables {others} (|r| at least {r:.2f}).",
                name=name,
                others=listed(others, _NAMED_IN_GROUP),
                r=np.floor(100 * group["weakest"] + 1e-9) / 100,
            )
        yield cite(sentence, table="alike_variables", figure="variable_tree") if number == 1 else sentence
    if (more := len(kinship.groups) - _NAMED_GROUPS) > 0:
        yield ngettext("There is {n} more such group.", "There are {n} more such groups.", more)


FINDINGS: Findings[Clustering] = named(tree, linkages, variables, **shared.FINDINGS)
