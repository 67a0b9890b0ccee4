"""What a set of clusters shows, in words."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from statreport.clustering import validation
from statreport.clustering.partition import Partition
from statreport.clustering.validation import assessment, has_structure, is_graded, only_strays, spoken
from statreport.core.language import Message, _, joined, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named

SEPARATING = 0.25
CLOSE_AGREEMENT, PARTIAL_AGREEMENT, SLIGHT_AGREEMENT = 0.8, 0.4, 0.1
MOST_SKETCHED, MOST_DESCRIBED = 4, 10
_GROUPED_DIGITS = 10_000  # a list of such numbers would drown in commas
_NAMED_VARIABLES, _NAMED_TRAITS = 3, 5


def outline(result: Partition) -> list[Message]:
    """How many clusters there are, how large, and who stands alone."""
    if result.count == 1:
        return [_("All objects are in one cluster.")]
    values = {"sizes": listed(result.cluster_sizes.tolist())}
    largest, smallest = result.cluster_sizes[[0, -1]].tolist()
    if result.count > MOST_DESCRIBED or largest >= _GROUPED_DIGITS:
        values = {"sizes": _("from {smallest} to {largest}", smallest=smallest, largest=largest)}
    sentences = {
        "cases": ngettext(
            "The cases are divided into {n} cluster, of size {sizes}.",
            "The cases are divided into {n} clusters, of sizes {sizes}.",
            result.count,
            **values,
        ),
        "variables": ngettext(
            "The variables are divided into {n} cluster, of size {sizes}.",
            "The variables are divided into {n} clusters, of sizes {sizes}.",
            result.count,
            **values,
        ),
        "objects": ngettext(
            "The objects are divided into {n} cluster, of size {sizes}.",
            "The objects are divided into {n} clusters, of sizes {sizes}.",
            result.count,
            **values,
        ),
    }
    return [sentences[result.objects.kind]]


def _loners(result: Partition) -> list[Message]:
    names = result.objects.named(np.flatnonzero(result.cluster_sizes[result.labels] == 1))
    if not names and only_strays(result):
        strays = [spoken(result, name) for name in result.objects.named(np.flatnonzero(result.labels))]
        return [_("These stand apart: {names}.", names=listed(strays, 6))]
    if len(names) > 1:
        return [_("Each of these stands alone: {names}.", names=listed([spoken(result, name) for name in names], 6))]
    if names and result.objects.names.dtype.kind == "i":
        return [_("Case {name} stands alone.", name=names[0])]
    return [_("{name} stands alone.", name=name) for name in names]


def _separating(result: Partition) -> list[Message]:
    if result.dataset.p <= _NAMED_VARIABLES:
        return []
    best = result.separation.nlargest(_NAMED_VARIABLES)
    names = list(best.index[best >= SEPARATING])
    return [_("What sets the clusters apart most: {names}.", names=names)] if names else []


def _extremes(result: Partition, cluster: int) -> tuple[pd.Index, pd.Index]:
    """The variables in which a cluster is high, and those in which it is low, the farthest first."""
    means = result.standardized_means.iloc[:, cluster][result.notable.iloc[:, cluster]]
    return means[means > 0].sort_values(ascending=False).index, means[means < 0].sort_values().index


def _sketch(result: Partition, cluster: int) -> list[Message]:
    high, low = (list(names[:2]) for names in _extremes(result, cluster))
    title = result.titles[cluster]
    if high and low:
        return [_("{cluster} is high in {high}, and low in {low}.", cluster=title, high=high, low=low)]
    if high:
        return [_("{cluster} is high in {high}.", cluster=title, high=high)]
    return [_("{cluster} is low in {low}.", cluster=title, low=low)] if low else []


def headline(result: Partition) -> Message:
    return joined([*outline(result), *_loners(result), *assessment(result)])


def key(result: Partition) -> Prose:
    yield headline(result)
    sentences = []
    if result.of_cases and result.count > 1 and (has_structure(result) or is_graded(result)):
        sketched = range(result.count if result.count <= MOST_SKETCHED else 0)
        sentences = [sentence for cluster in sketched for sentence in _sketch(result, cluster)] or _separating(result)
    elif not result.of_cases and 1 < result.count <= MOST_SKETCHED:
        sentences = [_who(result, cluster) for cluster in range(result.count) if result.cluster_sizes[cluster] > 1]
    if sentences := [*sentences, *groups(result)]:
        yield Finding("profiles", *sentences)


def profiles(result: Partition) -> Prose:
    if result.count < 2:
        return
    if result.of_cases and not (has_structure(result) or is_graded(result) or only_strays(result)):
        yield from assessment(result)  # before the profiles, which look convincing even in random numbers
    for cluster in range(min(result.count, MOST_DESCRIBED)):
        yield Finding(f"C{cluster + 1}", _who(result, cluster), *(_traits(result, cluster) if result.of_cases else []))
    if result.count > MOST_DESCRIBED:
        yield _("Only the {shown} largest clusters are described in words.", shown=MOST_DESCRIBED)


def _who(result: Partition, cluster: int) -> Message:
    title, size = result.titles[cluster], int(result.cluster_sizes[cluster])
    names = [spoken(result, name) for name in result.objects.named(result.typical[cluster])]
    if size == 1:
        return _("{cluster} has a single member, {name}.", cluster=title, name=names[0])
    if size == len(names):
        return _("{cluster} has these members: {names}.", cluster=title, names=names)
    return ngettext(
        "{cluster} has {n} member; the most typical: {names}.",
        "{cluster} has {n} members; the most typical: {names}.",
        size,
        cluster=title,
        names=names,
    )


def _traits(result: Partition, cluster: int) -> list[Message]:
    high, low = _extremes(result, cluster)
    sentences = []
    if len(high):
        sentences.append(_("High values: {names}.", names=listed(high, _NAMED_TRAITS, len(high))))
    if len(low):
        sentences.append(_("Low values: {names}.", names=listed(low, _NAMED_TRAITS, len(low))))
    if not sentences:
        return [_("None of its means is far from that of all cases.")]
    column = int(result.standardized_means.iloc[:, cluster].abs().argmax())
    own, overall = result.means.to_numpy()[column, [cluster, -1]]
    # Four digits would print such means with an exponent, or wouldn't tell them apart; the table has them.
    if not 1e-3 < max(abs(own), abs(overall)) < min(9999, 100 * abs(own - overall)):
        return sentences
    contrast = _(
        "It stands out most in {name}, with {own:.4g} against {overall:.4g} for all cases.",
        name=result.dataset.variables[column],
        own=own,
        overall=overall,
    )
    return [*sentences, contrast]


def groups(result: Partition) -> Iterator[Message]:
    if "adjusted_rand" not in result.fit or result.dataset.groups is None or result.count < 2:
        return
    rand = result.fit["adjusted_rand"].iloc[0]
    values = {"name": result.dataset.groups.name, "rand": rand}
    if rand >= CLOSE_AGREEMENT:
        yield _("The clusters closely match the groups in '{name}' (adjusted Rand index {rand:.2f}).", **values)
    elif rand >= PARTIAL_AGREEMENT:
        yield _("The clusters partly match the groups in '{name}' (adjusted Rand index {rand:.2f}).", **values)
    elif rand >= SLIGHT_AGREEMENT:
        yield _("The clusters match the groups in '{name}' only slightly (adjusted Rand index {rand:.2f}).", **values)
    else:
        yield _("The clusters don't follow the groups in '{name}' (adjusted Rand index {rand:.2f}).", **values)


FINDINGS: Findings[Partition] = named(
    key, profiles, groups, validation.quality, validation.counts, validation.stability
)
