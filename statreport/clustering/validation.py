"""How far a set of clusters can be trusted, in words."""

import numpy as np

from statreport.clustering.partition import Partition
from statreport.clustering.tables import STABLE, UNSTABLE
from statreport.core.language import Message, Text, _, joined, listed
from statreport.core.presentation import Prose

STRONG, REASONABLE, WEAK = 0.7, 0.5, 0.25  # Kaufman and Rousseeuw's scale of silhouettes
ABOVE_SHAPELESS, SMALL_SAMPLE_MARGIN = 0.05, 0.35
ABOVE_NOISE = 1.1
LOPSIDED, SMALLEST_MINORITY = 0.9, 5


def spoken(result: Partition, name: str) -> Text:
    """A bare row number would read as a count."""
    return _("case {name}", name=name) if result.objects.names.dtype.kind == "i" else name


def only_strays(result: Partition) -> bool:
    """Cutting a few far objects off any cloud gives a good silhouette, and says nothing about the cloud."""
    largest, count = result.cluster_sizes[0], len(result.objects)
    real_minority = count - largest >= SMALLEST_MINORITY and result.fit["silhouette"].iloc[0] > REASONABLE
    return bool(LOPSIDED * count <= largest < count and not real_minority)


def has_structure(result: Partition) -> bool:
    silhouette, shapeless = result.fit.iloc[0][["silhouette", "shapeless_silhouette"]]
    if only_strays(result):
        return False
    if np.isnan(shapeless):
        return bool(silhouette > WEAK)
    # A few objects fall into groups by chance far more readily than many.
    return bool(silhouette > shapeless + max(ABOVE_SHAPELESS, SMALL_SAMPLE_MARGIN / np.sqrt(len(result.objects))))


def is_graded(result: Partition) -> bool:
    """Whether the cases spread along their first component farther than uncorrelated variables would make them."""
    if result.dataset.kind != "data":
        return result.dataset.kind == "correlations"  # without the number of cases, they are taken as real
    n, p = result.dataset.n, result.dataset.p
    return bool(result.components.percent[0] / 100 * p > ABOVE_NOISE * (1 + np.sqrt(p / n)) ** 2)


def _only_weak(result: Partition) -> bool:
    """Variables have no simulated chance to be compared with, so the usual scale of silhouettes judges them."""
    if not has_structure(result):
        return is_graded(result) and not result.of_cases
    silhouette, shapeless = result.fit.iloc[0][["silhouette", "shapeless_silhouette"]]
    return bool(np.isnan(shapeless) and silhouette <= REASONABLE)


def assessment(result: Partition) -> list[Message]:
    silhouette = result.fit["silhouette"].iloc[0]
    if np.isnan(silhouette) or result.count == len(result.objects):
        return []
    if only_strays(result):
        verdict = _("This only splits off a few remote objects, and shows no cluster structure among the rest.")
    elif _only_weak(result):
        verdict = _("The clusters are only weakly separated (mean silhouette {silhouette:.2f}).", silhouette=silhouette)
    elif not has_structure(result) and is_graded(result):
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


def choice(result: Partition) -> Message:
    """Where the number of clusters came from."""
    last, best = result.candidates[-1], result.favoured_count
    if result.count_is_chosen:
        if last == 2:
            return _("So few distinct objects allow no other number.")
        return _("Of the numbers from 2 to {last}, this one has the best mean silhouette.", last=last)
    if best == result.count:
        return _("This number was asked for, and it also has the best mean silhouette.")
    return _("This number was asked for; the mean silhouette would favour {best}.", best=best)


def _finer_count(result: Partition) -> list[Message]:
    for count in range(result.count + 1, result.candidates.stop):
        if np.bincount(result.judged_labels(count)).max() < LOPSIDED * len(result.judged):
            return [_("To see how they divide, try {--clusters} {count}.", count=count)]
    return []


def quality(result: Partition) -> Prose:
    silhouette, shapeless = result.fit.iloc[0][["silhouette", "shapeless_silhouette"]]
    if np.isnan(shapeless) or np.isnan(silhouette):
        yield from assessment(result)
        return
    values = {"silhouette": silhouette, "shapeless": shapeless}
    yield _(
        "The mean silhouette, which is 1 for perfectly separate clusters, is {silhouette:.2f}. An even cloud of "
        "the same proportions, with no clusters in it, reaches about {shapeless:.2f}.",
        **values,
    )
    if only_strays(result):
        yield _("But nearly all objects are in one cluster.")
        yield from _finer_count(result)
    elif has_structure(result):
        yield _("So the grouping is more than chance.")
    else:
        yield _("These clusters do not clearly beat that, so they may be slices of one cloud.")
    if not result.sampled and len(astray := np.flatnonzero(result.silhouettes.widths < 0)):
        astray = astray[np.argsort(result.silhouettes.widths[astray])]
        names = listed([spoken(result, name) for name in result.objects.named(astray)], 5)
        yield _("Nearer to another cluster than to their own: {names}.", names=names)


def counts(result: Partition) -> Prose:
    if len(result.candidates) < 2:
        return
    criteria = {
        "silhouette": _("the silhouette"),
        "calinski_harabasz": _("the Calinski–Harabasz index"),
        "gap": _("the largest gap in heights"),
    }
    best = {
        name: int(result.counts.index[int(result.counts[column].argmax())])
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


def stability(result: Partition) -> Prose:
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
    yield _("Resampling the objects tests whether the clusters would come back in other data.")
    if stable.any():
        yield _("Stable: {names}.", names=named(stable))
    if doubtful.any():
        yield _("A pattern, but with uncertain members: {names}.", names=named(doubtful))
    if unstable.any():
        yield _("Not to be trusted: {names}.", names=named(unstable))
