"""The clusters set against what had no part in forming them, in words: other variables, and other clusters."""

from collections.abc import Iterator

import numpy as np

from statreport.clustering.partition import Partition
from statreport.clustering.phrases import TEST_NAMES, called, contrasted
from statreport.core.language import Message, _, about, cite, ngettext
from statreport.core.presentation import Finding, Prose
from statreport.numerics.partitions import adjusted_rand

_DESCRIBED, _NAMED, _MOST_MOVED = 6, 4, 6


def supplementary_headline(result: Partition) -> Iterator[Message]:
    if result.supplement is None:
        return
    if names := result.supplement.differing:
        yield about(
            "The clusters also differ significantly in the variable {names}, which was not used to form them.",
            "The clusters also differ significantly in the variables {names}, which were not used to form them.",
            names,
            _NAMED,
        )
    else:
        yield _("The clusters do not differ significantly in any supplementary variable.")


def supplementary(result: Partition) -> Prose:
    if result.supplement is None:
        return
    tests, differing = result.supplement.tests, result.supplement.differing
    yield _("The hypothesis that a supplementary variable has the same distribution in all clusters was tested.")
    yield from (cite(sentence, table="supplementary_tests") for sentence in supplementary_headline(result))
    if differing and (alike := [name for name in tests.index if name not in differing]):
        yield about(
            "No significant difference was found in the variable {names}.",
            "No significant difference was found in the variables {names}.",
            alike,
        )
    for name in differing[:_DESCRIBED]:
        place = list(tests.index).index(name)
        test, p = tests["test"].iloc[place], tests["holm_p"].iloc[place]
        opening = _("{test}, {p:p}", test=TEST_NAMES[test], p=p)
        tell = _extreme_means if test == "kruskal_wallis" else _commonest
        yield Finding(f"S{place + 1}", tell(result, name, opening))


def _extreme_means(result: Partition, name: str, test: Message) -> Message:
    assert result.supplementary_means is not None
    means = result.supplementary_means.loc[[name]].to_numpy()[0, :-1]
    # The mean of a single case says nothing of a cluster.
    sizes = result.described.cluster_sizes
    means = means[: max(np.count_nonzero(sizes > 1), 2)]
    high, low = contrasted(means.max(), means.min())
    return _(
        "The mean of {name} is highest in cluster {top}, at {high}, and lowest in cluster {bottom}, at {low} ({test}).",
        name=name,
        top=_number(result, int(means.argmax())),
        bottom=_number(result, int(means.argmin())),
        high=high,
        low=low,
        test=test,
    )


def _commonest(result: Partition, name: str, test: Message) -> Message:
    shown = result.described
    assert shown.category_counts is not None
    counts = shown.category_counts.loc[[name]]
    shares = counts.to_numpy().sum(axis=1) / shown.dataset.n
    expected = np.outer(shares, shown.cluster_sizes)
    residuals = (counts.to_numpy() - expected) / np.sqrt(expected.clip(1))
    row, cluster = np.unravel_index(residuals.argmax(), residuals.shape)
    return _(
        "The category {name} makes up {own:.0f}% of cluster {number}, against {overall:.0f}% of all cases ({test}).",
        name=" = ".join(counts.index[row]),
        own=100 * counts.to_numpy()[row, cluster] / shown.cluster_sizes[cluster],
        number=_number(result, int(cluster)),
        overall=100 * shares[row],
        test=test,
    )


def _number(result: Partition, cluster: int) -> str:
    return f"{cluster + 1}{'′' * result.describes_rest}"


def agreement_headline(result: Partition) -> Iterator[Message]:
    if result.rival is None:
        return
    yield {
        "close": _("The two divisions into clusters agree closely (adjusted Rand index {rand:.2f})."),
        "partial": _("The two divisions into clusters agree in part (adjusted Rand index {rand:.2f})."),
        "slight": _("The two divisions into clusters agree only slightly (adjusted Rand index {rand:.2f})."),
        "none": _("The two divisions into clusters do not agree (adjusted Rand index {rand:.2f})."),
    }[result.verdicts["agreement"]].filled(rand=adjusted_rand(*result.paired_labels))


def agreement(result: Partition) -> Prose:
    if result.rival is None or result.agreement is None:
        return
    yield cite(_("These clusters were compared with the previous ones, object by object."), table="agreement")
    yield from agreement_headline(result)
    theirs, own = result.paired_labels
    if len(own) < len(result.objects):
        yield _("Only the objects that both analyses include are counted ({count}).", count=len(own))
        return
    matches = result.agreement.to_numpy().argmax(axis=0)
    if not len(set(matches)) == result.count == result.rival.count:
        return
    moved = np.flatnonzero(matches[own] != theirs)
    if not len(moved):
        yield _("They differ at most in the numbering of the clusters.")
    elif len(moved) <= _MOST_MOVED:
        yield ngettext(
            "Only {names} is placed differently.",
            "Only {names} are placed differently.",
            len(moved),
            names=called(result, moved),
        )
    else:
        yield ngettext(
            "In all, {n} object is placed differently.", "In all, {n} objects are placed differently.", len(moved)
        )


def conclusion(result: Partition) -> Message:
    return {
        "close": _("A second analysis gives much the same clusters, so they depend little on the choices made."),
        "partial": _("A second analysis gives partly different clusters, so their exact membership is uncertain."),
    }.get(
        result.verdicts["agreement"], _("A second analysis gives other clusters, so they depend on the choices made.")
    )
