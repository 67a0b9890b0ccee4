"""What a set of clusters shows, in words."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from statreport.common.clusters.partition import Partition
from statreport.common.clusters.tables import STABLE, UNSTABLE
from statreport.core.language import Message, Text, _, joined, listed, ngettext
from statreport.core.result import Finder, Finding

STRONG, REASONABLE, WEAK = 0.7, 0.5, 0.25  # Kaufman and Rousseeuw's scale of silhouettes
ABOVE_SHAPELESS, SMALL_SAMPLE_MARGIN = 0.05, 0.35
ABOVE_NOISE = 1.1
LOPSIDED, SMALLEST_MINORITY = 0.9, 5
SEPARATING = 0.25
CLOSE_AGREEMENT, PARTIAL_AGREEMENT, SLIGHT_AGREEMENT = 0.8, 0.4, 0.1
MOST_SKETCHED, MOST_DESCRIBED = 4, 10
_NAMED_VARIABLES, _NAMED_TRAITS = 3, 5


def _only_strays(result: Partition) -> bool:
    """Cutting a few far objects off any cloud gives a good silhouette, and says nothing about the cloud."""
    largest, count = result.cluster_sizes[0], len(result.objects)
    real_minority = count - largest >= SMALLEST_MINORITY and result.fit["silhouette"].iloc[0] > REASONABLE
    return bool(LOPSIDED * count <= largest < count and not real_minority)


def has_structure(result: Partition) -> bool:
    silhouette, shapeless = result.fit.iloc[0][["silhouette", "shapeless_silhouette"]]
    if _only_strays(result):
        return False
    if np.isnan(shapeless):
        return bool(silhouette > WEAK)
    # A few objects fall into groups by chance far more readily than many.
    return bool(silhouette > shapeless + max(ABOVE_SHAPELESS, SMALL_SAMPLE_MARGIN / np.sqrt(len(result.objects))))


def _is_graded(result: Partition) -> bool:
    """Whether the cases spread along their first component farther than uncorrelated variables would make them."""
    n, p = result.dataset.n, result.dataset.p
    return result.of_cases and bool(result.components.percent[0] / 100 * p > ABOVE_NOISE * (1 + np.sqrt(p / n)) ** 2)


def spoken(result: Partition, name: str) -> Text:
    """A bare row number would read as a count."""
    return _("case {name}", name=name) if result.objects.names.dtype.kind == "i" else name


def outline(result: Partition) -> list[Message]:
    """How many clusters there are, how large, and who stands alone."""
    if result.count == 1:
        return [_("All objects are in one cluster.")]
    values = {"sizes": listed([_("{size}", size=size) for size in result.cluster_sizes.tolist()], MOST_DESCRIBED)}
    if result.count > MOST_DESCRIBED:
        values = {"sizes": f"{result.cluster_sizes[-1]}–{result.cluster_sizes[0]}"}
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
    if not names and _only_strays(result):
        strays = [spoken(result, name) for name in result.objects.named(np.flatnonzero(result.labels))]
        return [_("These stand apart: {names}.", names=listed(strays, 6))]
    if len(names) > 1:
        return [_("Each of these stands alone: {names}.", names=listed([spoken(result, name) for name in names], 6))]
    if names and result.objects.names.dtype.kind == "i":
        return [_("Case {name} stands alone.", name=names[0])]
    return [_("{name} stands alone.", name=name) for name in names]


def _verdict(result: Partition) -> list[Message]:
    silhouette = result.fit["silhouette"].iloc[0]
    if np.isnan(silhouette) or result.count == len(result.objects):
        return []
    if _only_strays(result):
        verdict = _("This only splits off a few remote objects, and shows no cluster structure among the rest.")
    elif not has_structure(result) and _is_graded(result):
        verdict = _(
            "The clusters shade into each other (mean silhouette {silhouette:.2f}): they are parts of one continuous "
            "range more than separate groups.",
            silhouette=silhouette,
        )
    elif not has_structure(result):
        verdict = _(
            "There is no clear cluster structure (mean silhouette {silhouette:.2f}): take the clusters as a "
            "convenient division, not as natural groups.",
            silhouette=silhouette,
        )
    elif silhouette > STRONG:
        verdict = _("The clusters are sharply separated (mean silhouette {silhouette:.2f}).", silhouette=silhouette)
    elif silhouette > REASONABLE:
        verdict = _("The clusters are well separated (mean silhouette {silhouette:.2f}).", silhouette=silhouette)
    else:
        verdict = _(
            "The clusters are clearer than chance would make them, but they touch or overlap (mean silhouette "
            "{silhouette:.2f}).",
            silhouette=silhouette,
        )
    return [verdict]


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


def headline(result: Partition) -> Finding:
    return joined([*outline(result), *_loners(result), *_verdict(result)])


def key(result: Partition) -> Iterator[Finding]:
    yield headline(result)
    sentences = []
    if result.of_cases and result.count > 1 and (has_structure(result) or _is_graded(result)):
        sketched = range(result.count if result.count <= MOST_SKETCHED else 0)
        sentences = [sentence for cluster in sketched for sentence in _sketch(result, cluster)] or _separating(result)
    elif not result.of_cases and 1 < result.count <= MOST_SKETCHED:
        sentences = [_who(result, cluster) for cluster in range(result.count) if result.cluster_sizes[cluster] > 1]
    if sentences := [*sentences, *groups(result)]:
        yield joined(sentences)


def choice(result: Partition) -> Message:
    """Where the number of clusters came from."""
    last, best = result.candidates[-1], result.best_count
    if result.count_is_chosen:
        if last == 2:
            return _("So few distinct objects allow no other number.")
        return _("Of the numbers from 2 to {last}, this one has the best mean silhouette.", last=last)
    if best == result.count:
        return _("This number was asked for, and it also has the best mean silhouette.")
    return _("This number was asked for; the mean silhouette would favour {best}.", best=best)


def profiles(result: Partition) -> Iterator[Finding]:
    if result.count < 2:
        return
    for cluster in range(min(result.count, MOST_DESCRIBED)):
        yield joined([_who(result, cluster), *(_traits(result, cluster) if result.of_cases else [])])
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


def groups(result: Partition) -> Iterator[Finding]:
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


def quality(result: Partition) -> Iterator[Finding]:
    silhouette, shapeless = result.fit.iloc[0][["silhouette", "shapeless_silhouette"]]
    if np.isnan(shapeless) or np.isnan(silhouette):
        yield from _verdict(result)
        return
    values = {"silhouette": silhouette, "shapeless": shapeless}
    sentences = [
        _(
            "The mean silhouette, which is 1 for perfectly separate clusters, is {silhouette:.2f}. An even cloud of "
            "the same proportions, with no clusters in it, reaches about {shapeless:.2f}.",
            **values,
        ),
    ]
    if _only_strays(result):
        sentences.append(_("But nearly all objects are in one cluster; to see how they divide, raise --clusters."))
    elif has_structure(result):
        sentences.append(_("So the grouping is more than chance."))
    else:
        sentences.append(_("These clusters do not clearly beat that, so they may be slices of one cloud."))
    if not result.sampled and len(astray := np.flatnonzero(result.silhouettes.widths < 0)):
        astray = astray[np.argsort(result.silhouettes.widths[astray])]
        names = listed([spoken(result, name) for name in result.objects.named(astray)], 5)
        sentences.append(_("Nearer to another cluster than to their own: {names}.", names=names))
    yield joined(sentences)


def counts(result: Partition) -> Iterator[Finding]:
    if len(result.candidates) < 2:
        return
    criteria = {
        "silhouette": _("the silhouette"),
        "calinski_harabasz": _("the Calinski–Harabasz index"),
        "gap": _("the largest gap in heights"),
    }
    best = {
        name: int(result.counts.index[result.counts[column].argmax()])
        for column, name in criteria.items()
        if column in result.counts and result.counts[column].notna().any()
    }
    if len(set(best.values())) == 1:
        (agreed,) = set(best.values())
        verdict = _("All criteria agree on the number of clusters: {count}.", count=agreed)
        other = _("This report shows {count}, as was asked for.", count=result.count)
        yield verdict if agreed == result.count else joined([verdict, other])
    elif best:
        votes = [_("{criterion} favours {count}", criterion=name, count=count) for name, count in best.items()]
        yield _(
            "The criteria disagree on the number of clusters: {votes}. Choose the number whose clusters make most "
            "sense for the subject.",
            votes=votes,
        )


def stability(result: Partition) -> Iterator[Finding]:
    if result.stability is None:
        return
    overlaps = result.stability["jaccard"].dropna()
    if (overlaps >= STABLE).all() and len(overlaps) == result.count:
        verdict = _(
            "Every cluster comes back when the objects are resampled: the lowest mean overlap is {overlap:.2f}.",
            overlap=overlaps.min(),
        )
        caution = _("That makes the division repeatable, but doesn't show that there are gaps between its parts.")
        yield verdict if has_structure(result) else joined([verdict, caution])
        return

    def named(chosen: object) -> Text:
        return listed([result.titles[number - 1] for number in overlaps.index[np.asarray(chosen)]])

    stable, unstable = overlaps >= STABLE, overlaps < UNSTABLE
    doubtful = ~stable & ~unstable
    sentences = [_("Resampling the objects tests whether the clusters would come back in other data.")]
    if stable.any():
        sentences.append(_("Stable: {names}.", names=named(stable)))
    if doubtful.any():
        sentences.append(_("A pattern, but with uncertain members: {names}.", names=named(doubtful)))
    if unstable.any():
        sentences.append(_("Not to be trusted: {names}.", names=named(unstable)))
    yield joined(sentences)


FINDINGS: dict[str, Finder] = {
    "key": key,
    "profiles": profiles,
    "groups": groups,
    "quality": quality,
    "counts": counts,
    "stability": stability,
}
