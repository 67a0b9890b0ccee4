"""What each cluster is like, set against the others."""

from collections.abc import Iterator

import numpy as np

from statreport.clustering.grades import AGREEMENT, graded
from statreport.clustering.partition import Partition
from statreport.clustering.phrases import called, contrasted
from statreport.core.language import Message, Text, _, about, advice, cite, listed, ngettext
from statreport.core.presentation import Finding, Prose

SEPARATING = 0.25  # the share of a variable's variance that lies between the clusters
MOST_SKETCHED, MOST_DESCRIBED = 4, 10
_IN_SKETCH, _IN_DESCRIPTION, _SEPARATING_NAMED = 2, 4, 3


def profiles(result: Partition) -> Prose:
    if result.count < 2:
        return
    if not result.is_interpreted:
        listing = "sizes" if result.members is None else "members"
        yield cite(_("The division is given for completeness only, and is not interpreted."), table=listing)
        yield advice(_("To have the clusters described all the same, give their number with {--clusters}."))
        return
    shown = result.described
    if result.describes_rest:
        yield _("The clusters described here were found without the remote objects, and are marked with a prime.")
    if shown.of_cases:
        for sentence in _separating(shown):
            yield cite(sentence, table="rest_means" if result.describes_rest else "means", figure="means")
    for cluster in range(min(shown.count, MOST_DESCRIBED)):
        # Remote cases share a cluster because they are far from the others, not because they are alike.
        scattered = cluster in shown.remote_clusters and shown.cluster_sizes[cluster] > 1
        traits = _traits(shown, cluster) if shown.of_cases and not scattered else []
        yield Finding(shown.keys[cluster], _members(shown, cluster), *traits)
    if shown.count > MOST_DESCRIBED:
        yield Finding("limit", _("Only the {shown} largest clusters are described in words.", shown=MOST_DESCRIBED))


def separating_names(result: Partition) -> list[str]:
    """The variables that set the clusters apart, where they are only some of all."""
    separation = result.core.all_separation
    best = separation.nlargest(min(_SEPARATING_NAMED, len(separation) - 1))
    return list(best.index[best >= SEPARATING])


def _separating(result: Partition) -> Iterator[Message]:
    if names := separating_names(result):
        yield about(
            "The clusters differ most in the variable {names}.",
            "The clusters differ most in the variables {names}.",
            names,
        )


def sketches(result: Partition) -> list[Message]:
    """For the first page: a sentence for each of a few clusters, and one for two."""
    clusters = np.setdiff1d(range(result.count), result.remote_clusters).tolist()
    if len(clusters) > MOST_SKETCHED:
        return list(_separating(result)) if result.of_cases else []
    if not result.dataset.factors and len(clusters) == 2 and (levels := _levels(result, 0, _IN_SKETCH + 1)):
        return [_("{cluster} has {levels}, compared with the other cases.", cluster=result.titles[0], levels=levels)]
    return [sentence for cluster in clusters for sentence in _sketch(result, cluster)]


def _sketch(result: Partition, cluster: int) -> Iterator[Message]:
    if not result.of_cases or result.cluster_sizes[cluster] == 1:
        yield _members(result, cluster)
        return
    title, common = result.titles[cluster], _common_categories(result, cluster)[:_IN_SKETCH]
    levels = _levels(result, cluster, 1 if common else _IN_SKETCH)
    shares = about("a high share of {names}", "high shares of {names}", common) if common else ""
    if shares or levels:
        yield _("{cluster} has {levels}.", cluster=title, levels=listed(filter(None, [shares, levels])))


def _members(result: Partition, cluster: int) -> Message:
    title, size = result.titles[cluster], int(result.cluster_sizes[cluster])
    if size == 1:
        return _("{cluster} has a single member, {name}.", cluster=title, name=called(result, result.typical[cluster]))
    if size <= _IN_DESCRIPTION + 1:
        names = called(result, np.flatnonzero(result.labels == cluster))
        return _("{cluster} consists of {names}.", cluster=title, names=names)
    return ngettext(
        "{cluster} has {n} member; the most typical are {names}.",
        "{cluster} has {n} members; the most typical are {names}.",
        size,
        cluster=title,
        names=called(result, result.typical[cluster]),
    )


def _levels(result: Partition, cluster: int, most: int) -> Text:
    """ "high values of a and b, and low values of c", the largest differences first; empty if nothing stands out."""
    if not result.has_means:
        return ""
    contrasts = np.where(result.notable, result.contrasts, 0)[:, cluster]
    order = np.argsort(-np.abs(contrasts), kind="stable")
    above, below = (result.dataset.variables[order[sign * contrasts[order] > 0][:most]] for sign in (1, -1))
    high = about("high values of {names}", "high values of {names}", above)
    low = about("low values of {names}", "low values of {names}", below)
    if len(above) and len(below):
        return _("{high}, and {low}", high=high, low=low)
    return high if len(above) else low if len(below) else ""


def _common_categories(result: Partition, cluster: int) -> list[str]:
    """Of the clustered variables, the most overrepresented first."""
    if not result.dataset.factors:
        return []
    excess = result.category_excess.iloc[:, cluster].loc[list(result.dataset.factors)]
    return [" = ".join(category) for category in excess[excess > 0].sort_values(ascending=False).index]


def _traits(result: Partition, cluster: int) -> Iterator[Message]:
    if levels := _levels(result, cluster, _IN_DESCRIPTION):
        yield _("Compared with the other cases, it has {levels}.", levels=levels)
        yield _largest_difference(result, cluster)
    if common := _common_categories(result, cluster)[:_IN_DESCRIPTION]:
        yield about(
            "The category {names} is much commoner in it than elsewhere.",
            "The categories {names} are much commoner in it than elsewhere.",
            common,
        )
    if levels or common or not result.has_means:
        return
    means = result.means[result.keys].drop(columns=[result.keys[other] for other in result.remote_clusters])
    own = result.means.iloc[:, cluster]
    between = result.separation[(own > means.min(axis=1)) & (own < means.max(axis=1))].nlargest(_SEPARATING_NAMED)
    if names := list(between.index[between >= SEPARATING]):
        yield about(
            "It lies between the other clusters in the variable {names}.",
            "It lies between the other clusters in the variables {names}.",
            names,
        )
    else:
        yield _("None of its means differs much from that of the other cases.")


def _largest_difference(result: Partition, cluster: int) -> Message:
    column = int(np.abs(result.contrasts[:, cluster]).argmax())
    own, others = result.means.to_numpy()[column, cluster], result.other_means[column, cluster]
    name, values = result.dataset.variables[column], result.dataset.matrix[:, column]
    if values[0] in (0, 1) and ((values == 0) | (values == 1)).all():
        return _(
            "It differs most in {name}, which is 1 in {own:.0f}% of its members and in {others:.0f}% of the others.",
            name=name,
            own=100 * own,
            others=100 * others,
        )
    first, second = contrasted(own, others)
    return _("It differs most in {name}, with a mean of {own} against {others}.", name=name, own=first, others=second)


def groups(result: Partition) -> Iterator[Message]:
    rand, known = result.described.adjusted_rand, result.dataset.groups
    if rand is None or known is None or result.count < 2:
        return
    sentence = {
        "close": _("The clusters closely match the groups of {name} (adjusted Rand index {rand:.2f})."),
        "partial": _("The clusters partly match the groups of {name} (adjusted Rand index {rand:.2f})."),
        "slight": _("The clusters only slightly match the groups of {name} (adjusted Rand index {rand:.2f})."),
        "none": _("The clusters do not match the groups of {name} (adjusted Rand index {rand:.2f})."),
    }[graded(rand, AGREEMENT)].filled(name=known.name, rand=rand)
    yield sentence if result.describes_rest else cite(sentence, table="cross_table")
