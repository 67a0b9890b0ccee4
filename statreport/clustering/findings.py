"""What a set of clusters shows, in words: the first page, the division itself, and the conclusion."""

from collections.abc import Iterator

from statreport.clustering import comparisons, validation
from statreport.clustering.partition import Partition
from statreport.clustering.phrases import called
from statreport.clustering.profiles import MOST_DESCRIBED, groups, profiles, separating_names, sketches
from statreport.core.language import Message, Text, _, about, advice, cite, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named

_GROUPED_DIGITS = 10_000  # a list of such numbers would drown in commas


def _sizes(result: Partition) -> Text:
    largest, smallest = result.cluster_sizes[[0, -1]].tolist()
    if result.count > MOST_DESCRIBED or largest >= _GROUPED_DIGITS:
        return _("from {smallest} to {largest}", smallest=smallest, largest=largest)
    return listed(result.cluster_sizes.tolist())


def outline(result: Partition) -> Message:
    if result.count == 1:
        return _("All objects are in one cluster.")
    return ngettext(
        "{method} gives {n} cluster, of size {sizes}.",
        "{method} gives {n} clusters, of sizes {sizes}.",
        result.count,
        method=result.subject,
        sizes=_sizes(result),
    )


def _remote(result: Partition, *of_the_rest: Message) -> Iterator[Message]:
    """With how they differ from the outliers, if the same report names other cases as such."""
    if not len(result.remote):
        return
    yield ngettext(
        "{names} lies far from all the others, so the clusters were judged without it.",
        "{names} lie far from all the others, so the clusters were judged without them.",
        len(result.remote),
        names=called(result, result.remote, opening=True),
    )
    yield from of_the_rest
    outliers = result.known_outliers
    if outliers is not None and not result.objects.names[result.remote].isin(outliers).all():
        yield _("Remoteness goes by plain distances, whereas outliers are judged allowing for skew and correlations.")
    elif outliers is not None and len(outliers) > len(result.remote):
        yield _("None of the other outliers is that far from its nearest neighbours.")


def _rest(result: Partition) -> Message:
    return ngettext(
        "Clustered on their own, the others form {n} cluster, of size {sizes}.",
        "Clustered on their own, the others form {n} clusters, of sizes {sizes}.",
        result.core.count,
        sizes=_sizes(result.core),
    )


def headline(result: Partition) -> Iterator[Message]:
    """The division and the verdict on it."""
    if result.count > 1 and not result.is_interpreted and not result.clearer_count and not result.core.is_lopsided:
        yield _("{method} gives no evidence of natural groups.", method=result.subject)
        yield from _remote(result)
        return
    yield outline(result)
    yield from _remote(result, _rest(result)) if result.is_distorted else _remote(result)
    yield from validation.assessment(result)


def key(result: Partition) -> Prose:
    yield Finding(result.opening, *headline(result))
    if result.is_interpreted and result.verdicts.get("agreement") != "close":
        yield Finding("profiles", *sketches(result.described), owner="" if result.is_only_division else result.subject)
        if result.dataset.grouping not in result.dataset.block("supplementary").names:
            yield Finding("profiles.groups", *groups(result))
    yield Finding("supplementary", *comparisons.supplementary_headline(result))
    yield Finding("agreement", *comparisons.agreement_headline(result))


def division(result: Partition) -> Iterator[Finding]:
    """The paragraphs that follow the method's own: how many clusters, the remote objects, and the verdict."""
    yield Finding("division", outline(result), *validation.choice(result))
    if len(result.remote):
        harmless = _("The others fall into the same or nearly the same clusters when they are clustered on their own.")
        check = advice(_("Check the remote cases against their source; {--exclude-cases} leaves them out."))
        others = cite(_rest(result), table="rest_members") if result.is_distorted else harmless
        yield Finding("remote", *_remote(result, others), *([check] if result.of_cases else []))
    yield Finding("structure", *validation.evidence(result), *validation.assessment(result))


def conclusion(result: Partition) -> Prose:
    if result.count < 2:
        return
    if result.rival is not None and result.rival.structure == result.structure:
        if result.is_interpreted:
            yield Finding("agreement", comparisons.conclusion(result))
        return
    if result.objects.kind == "variables":
        verdict = {
            "clear": _("The variables fall into distinct groups."),
            "weak": _("The variables fall into groups that are only weakly separated."),
            "none": _("The variables form no distinct groups."),
        }[result.structure]
    elif result.clearer_count:
        verdict = _("The data hold distinct groups, but the division presented here does not capture them well.")
    else:
        verdict = {
            "clear": _("The data have a clear cluster structure."),
            "weak": _("The clusters are a useful summary of the data, but their boundaries are uncertain."),
            "none": _("No natural groups were demonstrated in the data."),
        }[result.structure]
    yield Finding(result.opening, verdict, *_particulars(result))


def _particulars(result: Partition) -> Iterator[Message]:
    if result.is_interpreted and result.of_cases and (names := separating_names(result)):
        yield about(
            "The division rests above all on the variable {names}.",
            "The division rests above all on the variables {names}.",
            names,
        )
    if len(result.remote):
        yield ngettext(
            "{names} stands apart from the rest and should be considered separately.",
            "{names} stand apart from the rest and should be considered separately.",
            len(result.remote),
            names=called(result, result.remote, opening=True),
        )


FINDINGS: Findings[Partition] = {
    **named(key, profiles, groups, conclusion, comparisons.supplementary, comparisons.agreement),
    **named(validation.quality, validation.counts, validation.stability),
}
