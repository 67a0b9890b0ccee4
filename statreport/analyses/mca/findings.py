"""What a multiple correspondence analysis shows, in words."""

from collections.abc import Iterator, Sequence

import numpy as np

from statreport.analyses.mca.compute import MultipleCorrespondence
from statreport.core.arrays import Integers
from statreport.core.language import Message, Name, _, about, advice, cite, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.numerics.correspondence import Profiles
from statreport.ordination import patterns, phrases
from statreport.ordination.case_map import supplementary
from statreport.ordination.correspondence import leading_variables
from statreport.ordination.patterns import NOTABLE_RESIDUAL, RARE_PERCENT, UNREAD

_KEY_DIMENSIONS, _NAMED_VARIABLES, _NAMED_RARE, _LONGEST_COMBINATION = 2, 4, 8, 6


def _categories(points: Profiles, chosen: Sequence[int] | Integers) -> Message:
    return phrases.categories_phrase(points.names[np.asarray(chosen)])


def _pair(result: MultipleCorrespondence, first: int, second: int) -> dict[str, object]:
    names = result.associations.index
    return {"first": names[first], "second": names[second], "v": result.associations.iloc[first, second]}


def _association(result: MultipleCorrespondence) -> Iterator[Message]:
    test = result.test.iloc[0]
    yield cite(phrases.pairs_decision(test, result.is_associated), table="test")
    if result.association == "one_pair":
        yield _(
            "Only the variables {first} and {second}, tested by themselves, are clearly associated "
            "(Cramér's V = {v:.2f}).",
            **_pair(result, *result.surest_pair[:2]),
        )
    elif result.is_associated:
        pair = _pair(result, *divmod(int(np.triu(result.associations, 1).argmax()), result.q))
        strongest = _("The strongest association is between {first} and {second} (Cramér's V = {v:.2f}).", **pair)
        yield cite(strongest if result.q > 2 else _("Cramér's V is {v:.2f}.", v=pair["v"]), table="associations")
    if result.test_used == "approximate":
        yield phrases.approximate_test(test["small_percent"])


def _reading(result: MultipleCorrespondence, index: int, most: int) -> Iterator[Message]:
    verdict, points, name = result.readings[index], result.category_points, result.names[index]
    values = {"factor": name, "percent": result.inertias["adjusted_percent"].iloc[index]}
    if verdict == "chance":
        yield _("{factor} is no stronger than chance would make it and is not interpreted.", factor=name)
        return
    if verdict == "minor":
        yield _("{factor} explains only {percent:.2f}% of the adjusted inertia and is not interpreted.", **values)
        return
    high, low = (_categories(points, side[:most]) for side in patterns.poles(points, index))
    yield _(
        "{factor} ({percent:.2f}% of the adjusted inertia) has {high} on its positive side, "
        "and {low} on its negative side.",
        high=high,
        low=low,
        **values,
    )
    if verdict == "arch":
        yield phrases.ARCH
    elif verdict == "rare":
        makers = result.rare_makers(index)
        yield phrases.due_to_rare(_categories(points, makers), len(makers))


def key(result: MultipleCorrespondence) -> Prose:
    yield Finding("variables", *_association(result))
    for index, verdict in enumerate(result.readings[:_KEY_DIMENSIONS]):
        if verdict not in UNREAD:
            yield Finding(f"meaning.F{index + 1}", *_reading(result, index, 3), vital=not index)


def variables(result: MultipleCorrespondence) -> Prose:
    yield from _association(result)
    if len(rare := np.flatnonzero(result.frequencies["percent"] < RARE_PERCENT)):
        sentence = about(
            "The category {names} has under {limit:.0f}% of the cases, and so may lie far out in the map.",
            "The categories {names} have under {limit:.0f}% of the cases each, and so may lie far out in the map.",
            [*map(Name, result.active.names[rare])],
            _NAMED_RARE,
            limit=RARE_PERCENT,
        )
        merging = advice(_("Rare categories can make a dimension by themselves. Consider merging them with others."))
        yield Finding("rare", cite(sentence, table="frequencies"), *[merging] * ("rare" in result.readings))


def inertia(result: MultipleCorrespondence) -> Prose:
    yield cite(phrases.explained(result.count, result.shown_percent), table="inertias")
    if not result.is_associated:
        return
    yield _(
        "Of the adjusted inertia, which counts only the association between different variables, the map shows "
        "{percent:.2f}%.",
        percent=result.inertias["adjusted_cumulative"].iloc[: result.count].max(),
    )
    if result.map_verdict == "incomplete":
        yield from phrases.next_dimension(result.inertias["adjusted_percent"].iloc[result.count], result.count)


def meaning(result: MultipleCorrespondence) -> Prose:
    if result.association == "none":
        yield phrases.NOT_INTERPRETED
    elif result.association == "one_pair":
        yield _("As the variables are not associated as a whole, the dimensions are not interpreted.")
    for index, verdict in enumerate(result.readings if result.is_associated else ()):
        first, *others = _reading(result, index, 4)
        if verdict not in UNREAD:
            leading = leading_variables(result.correlation_ratios.iloc[:, index])
            sentence = about(
                "It is most closely related to the variable {names} (η² = {ratio:.2f}).",
                "It is most closely related to the variables {names} (η² up to {ratio:.2f}).",
                leading.index,
                _NAMED_VARIABLES,
                ratio=leading.iloc[0],
            )
            others.append(sentence if index else cite(sentence, table="correlation_ratios"))
        yield Finding(f"F{index + 1}", first if index else cite(first, figure="map"), *others)


def cases(result: MultipleCorrespondence) -> Prose:
    sizes, rows = result.active.combinations()
    sentence = ngettext(
        "The cases show {n} combination of categories.",
        "The cases show {n} different combinations of categories.",
        len(sizes),
    )
    yield cite(sentence, figure="cases")
    if result.q <= _LONGEST_COMBINATION and (sizes == sizes.max()).sum() == 1:
        own = result.active.of_row(rows[sizes.argmax()])
        yield _(
            "The most frequent is {names} ({cases}).",
            names=[Name(name) for name in result.active.names[own]],
            cases=ngettext("{n} case", "{n} cases", int(sizes.max())),
        )


def conclusion(result: MultipleCorrespondence) -> Prose:
    points = result.category_points
    if result.association == "none":
        yield Finding("variables", _("The data give no evidence that the variables are related."))
    elif result.association == "one_pair":
        pair = _pair(result, *result.surest_pair[:2])
        yield Finding("variables", _("The only relation found is between the variables {first} and {second}.", **pair))
    else:
        weak = result.strength == "weak"
        related = _("The variables are related, but only weakly.") if weak else _("The variables are related.")
        typical = patterns.typical_pairs(result.pair_residuals, points, points, NOTABLE_RESIDUAL)
        pairs = [(_categories(points, [first]), _categories(points, [second])) for first, second in typical]
        pattern = [phrases.RESTING_ON_FEW] if result.readings[0] == "rare" else phrases.main_pattern(pairs)
        yield Finding("meaning", related, *pattern)


FINDINGS: Findings[MultipleCorrespondence] = named(key, variables, inertia, meaning, cases, supplementary, conclusion)
