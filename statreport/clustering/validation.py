"""How far a set of clusters can be trusted, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.clustering.grades import SEPARATION, STABILITY, graded
from statreport.clustering.judgement import ISOLATING_NEIGHBOURS
from statreport.clustering.partition import Partition
from statreport.clustering.phrases import called
from statreport.clustering.structure import CLEAR_LEAD
from statreport.core.language import Message, _, about, cite, ngettext, pgettext

FEW_OBJECTS = 20


def assessment(result: Partition) -> Iterator[Message]:
    """The verdict, in the same words on the first page and in the text."""
    core = result.core
    if np.isnan(core.silhouettes.mean) or core.count == len(core.objects):
        return
    yield _lopsided(core) if core.is_lopsided else _verdict(core)
    if result.clearer_count:
        yield ngettext(
            "Ward's method, however, finds {n} distinct cluster in the same data.",
            "Ward's method, however, finds {n} distinct clusters in the same data.",
            result.clearer_count,
        )


def _lopsided(result: Partition) -> Message:
    strays = np.flatnonzero(result.labels)
    return ngettext(
        "This is no real grouping: only {names} is split off from the rest.",
        "This is no real grouping: only {names} are split off from the rest.",
        len(strays),
        names=called(result, strays),
    )


def _verdict(result: Partition) -> Message:
    separation = graded(s := result.silhouettes.mean, SEPARATION)
    if result.objects.kind == "variables":
        return {
            "clear": _("The clusters of variables are distinct."),
            "weak": _("The clusters of variables are only weakly separated."),
            "none": _("The clusters of variables are not distinct, so they are only a convenient division."),
        }[result.structure]
    if result.structure == "none":
        return _("There is no evidence that the clusters are natural groups, so they are only a convenient division.")
    if result.structure == "weak":
        return _("The evidence that the clusters are natural groups is weak (mean silhouette {s:.2f}).", s=s)
    if separation == "sharp":
        return _("The clusters are sharply separated (mean silhouette {s:.2f}).", s=s)
    if separation == "good":
        return _("The clusters are well separated (mean silhouette {s:.2f}).", s=s)
    return _("The clusters are distinct, though not far apart for their spread (mean silhouette {s:.2f}).", s=s)


def evidence(result: Partition) -> Iterator[Message]:
    """The numbers behind the verdict."""
    core = result.core
    labels, chance = core.tested, core.chance
    if core.objects.kind == "variables" or core.is_lopsided:
        return
    if core.structure == "clear" and chance.structure(labels) != "clear":
        yield _(
            "The clusters are divided by empty space: the {count} nearest neighbours of every object belong to its own "
            "cluster.",
            count=ISOLATING_NEIGHBOURS,
        )
        return
    if not chance.can_judge(labels):
        return
    if chance.is_core_and_tail(labels):
        yield _("The division only parts a dense core from more scattered objects, as happens in any skewed data.")
        return
    normal = chance.normal.compared(labels)
    shares = {"own": 100 * (1 - normal.own), "simulated": 100 * (1 - normal.simulated.mean())}
    if len(chance.rows) < len(core.objects):
        yield _("The clusters were tested on a random sample of {count} objects.", count=len(chance.rows))
    if normal.by_ward:
        explained = _(
            "For a comparison with chance, Ward's method was used: with the same number of clusters it explains "
            "{own:.0f}% of the variance of the data, and on average {simulated:.0f}% in simulated normal data without "
            "clusters.",
            **shares,
        )
    else:
        explained = _(
            "The division explains {own:.0f}% of the variance, against {simulated:.0f}% on average in simulated normal "
            "data without clusters.",
            **shares,
        )
    yield cite(explained, table="against_chance")
    if core.structure == "none":
        if normal.own < normal.simulated.mean():
            sd = 100 * normal.simulated.std(ddof=1)
            yield _("The simulated results vary enough for this to be chance (standard deviation {sd:.1f}).", sd=sd)
        if len(core.objects) < FEW_OBJECTS:
            yield _("With so few objects, only very distinct groups could be demonstrated.")
    elif normal.lead < CLEAR_LEAD:
        yield _("The difference is only a little beyond chance.")
    else:
        share = 100 * (1 - chance.uniform.compared(labels).simulated.mean())
        if core.structure == "clear":
            yield _("This is beyond chance, and also clearly above the {share:.0f}% of uniform data.", share=share)
        else:
            yield _("This is beyond chance, but not clearly above the {share:.0f}% of uniform data.", share=share)


def choice(result: Partition) -> Iterator[Message]:
    """Where the number of clusters came from."""
    basis, last = result.count_basis, result.candidates.stop - 1
    if basis == "given":
        if result.options.clusters and not len(result.remote) and len(result.candidates) > 1:
            highest = result.highest_count
            same = _("This number was set in advance, and it also has the highest mean silhouette.")
            other = _("This number was set in advance; the mean silhouette is highest for {count}.", count=highest)
            yield cite(same if highest == result.count else other, table="counts")
        return
    sentence = {
        "only": _("So few distinct objects allow no other number."),
        "best": _("Of 2 to {last} clusters, this number has the highest mean silhouette.", last=last),
        "simplest": _("This is the smallest number whose mean silhouette is within 0.01 of the highest."),
        "balanced": _(
            "The number was chosen by the mean silhouette, leaving aside divisions that only split off a few objects."
        ),
        "modest": _(
            "The number was chosen by the mean silhouette, leaving aside divisions into many small or indistinct "
            "clusters."
        ),
        "remote": _("The number was chosen to suit the objects that are not remote."),
    }[basis]
    yield cite(sentence, table="counts")


def counts(result: Partition) -> Iterator[Message]:
    criteria = {
        "silhouette": pgettext("after 'by'", "the mean silhouette"),
        "calinski_harabasz": pgettext("after 'by'", "the Calinski–Harabasz index"),
        "gap": pgettext("after 'by'", "the gap in linkage distances"),
    }
    table = result.counts
    best = {
        name: int(table.index[int(table[column].argmax())])
        for column, name in criteria.items()
        if column in table and table[column].notna().any()
    }
    figure = "counts" if "gap" in table else "elbow"
    if len(set(best.values())) == 1:
        (count,) = set(best.values())
        agreed = ngettext(
            "All criteria are highest for {n} cluster.", "All criteria are highest for {n} clusters.", count
        )
        yield cite(agreed, table="counts", figure=figure)
    elif best:
        votes = [_("{count} by {criterion}", criterion=name, count=count) for name, count in best.items()]
        sentence = _("The criteria disagree: the best number of clusters is {votes}.", votes=votes)
        yield cite(sentence, table="counts", figure=figure)
    if len(result.remote):
        yield _("These values include the remote objects.")


def quality(result: Partition) -> Iterator[Message]:
    silhouettes = result.silhouettes
    if np.isnan(silhouettes.mean):
        return
    if len(result.remote):
        overall = _(
            "The mean silhouette is {whole:.2f} for the clusters of all objects, to which this section refers, and "
            "{rest:.2f} without the remote ones.",
            whole=silhouettes.mean,
            rest=result.core.silhouettes.mean,
        )
    else:
        overall = _("The mean silhouette is {s:.2f}, where 1 would mean perfect separation.", s=silhouettes.mean)
    yield cite(overall, table="fit")
    astray = np.flatnonzero(silhouettes.widths < 0)
    if not len(astray):
        none = _("No object has a negative silhouette, so none is nearer to another cluster than to its own.")
        yield cite(none, figure="silhouettes")
    elif result.sampled:
        share = 100 * len(astray) / len(result.judged)
        sentence = _(
            "The silhouette is negative for {share:.1f}% of the objects, which fit another cluster better.", share=share
        )
        yield cite(sentence, figure="silhouettes")
    else:
        sentence = ngettext(
            "{names} has a negative silhouette, being nearer to another cluster.",
            "{names} have negative silhouettes, being nearer to another cluster.",
            len(astray),
            names=called(result, astray[np.argsort(silhouettes.widths[astray])], opening=True),
        )
        yield cite(sentence, figure="silhouettes")


def stability(result: Partition) -> Iterator[Message]:
    if result.stability is None:
        return
    words = np.array(result.stabilities)
    stable, doubtful, unstable = ((np.flatnonzero(words == word) + 1).tolist() for word in STABILITY)
    if len(stable) == result.count:
        sentence = _(
            "All clusters are stable: in bootstrap samples, the lowest mean Jaccard overlap is {overlap:.2f}.",
            overlap=result.stability["jaccard"].min(),
        )
        yield cite(sentence, table="stability")
    else:
        yield cite(_("The clusters were sought again in bootstrap samples."), table="stability")
        sentences = (
            about("Cluster {names} is stable.", "Clusters {names} are stable.", stable),
            about(
                "Cluster {names} recurs, but with uncertain members.",
                "Clusters {names} recur, but with uncertain members.",
                doubtful,
            ),
            about("Cluster {names} is unstable.", "Clusters {names} are unstable.", unstable),
        )
        yield from (sentence for sentence in sentences if sentence.values["n"])
        if result.cluster_sizes[-1] == 1:
            yield _("A cluster with a single member cannot be assessed.")
    if stable and result.structure != "clear":
        yield _("Stability shows that a division can be repeated, not that there are gaps between its parts.")
