"""What a factor analysis of mixed data shows, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.famd.compute import MixedFactors
from statreport.core.arrays import Floats
from statreport.core.language import Message, _, about, cite, listed_cases, pgettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.ordination import phrases
from statreport.ordination.case_map import supplementary
from statreport.ordination.correspondence import leading_variables
from statreport.ordination.loadings import TELLING_LOADING, contrast, ends_sentences

_KEY_DIMENSIONS, _NAMED = 2, 4


def _decision(result: MixedFactors) -> Message:
    return cite(phrases.pairs_decision(result.test.iloc[0], result.is_associated), table="test")


def _leading(result: MixedFactors, index: int) -> list[str]:
    return list(leading_variables(result.squared_loadings.iloc[:, index]).index)


def _overview(result: MixedFactors, index: int) -> Iterator[Message]:
    name, leading = result.names[index], _leading(result, index)
    if result.readings[index] == "chance":
        yield _("{factor} is no stronger than chance would make it and is not interpreted.", factor=name)
        return
    sentence = about(
        "{factor} ({percent:.2f}% of the inertia) is most closely related to the variable {names}.",
        "{factor} ({percent:.2f}% of the inertia) is most closely related to the variables {names}.",
        leading,
        _NAMED,
        factor=name,
        percent=result.eigenvalues["percent"].iloc[index],
    )
    yield sentence if index else cite(sentence, table="squared_loadings")
    if (case := result.decisive_case(index)) is not None:
        subject = pgettext("a case, as a subject", "{name}", name=listed_cases([result.dataset.cases[case]]))
        yield phrases.due_to_rare(subject, 1)
    elif len(makers := result.rare_makers(index)):
        yield phrases.due_to_rare(phrases.categories_phrase(result.active.names[makers]), len(makers))


def _sides(result: MixedFactors, index: int) -> Iterator[Message]:
    """By the variables that explain a quarter of the dimension, or that lead it."""
    name, ratios, leading = result.names[index], result.squared_loadings.iloc[:, index], _leading(result, index)
    telling = (ratios.to_numpy() >= TELLING_LOADING**2) | ratios.index.isin(leading)
    if telling[: result.dataset.p].any():
        yield cite(contrast(name, result.correlations.iloc[:, index]), table=None if index else "correlations")
    places = result.category_coordinates.iloc[:, index].to_numpy()
    shares = result.active.counts * places**2 * telling[result.dataset.p :][result.active.owners]
    if shares.any():
        high, low = (
            phrases.categories_phrase(result.active.names[_weightiest(shares * (sign * places > 0))])
            for sign in (1, -1)
        )
        sentence = _("Its positive side holds {high}, and its negative side {low}.", high=high, low=low)
        yield cite(sentence, table=None if index else "category_coordinates")


def _weightiest(shares: Floats) -> list[int]:
    order = np.argsort(-shares, kind="stable")[:_NAMED]
    return [int(row) for row in order if shares[row] >= shares[order[0]] / 4]


def key(result: MixedFactors) -> Prose:
    explained = [phrases.explained(result.count, result.shown_percent)] if result.is_associated else []
    yield Finding("inertia", _decision(result), *explained)
    for index, verdict in enumerate(result.readings[:_KEY_DIMENSIONS]):
        if verdict != "chance":
            yield Finding(f"meaning.F{index + 1}", *_overview(result, index), vital=not index)


def inertia(result: MixedFactors) -> Prose:
    yield _decision(result)
    yield cite(phrases.explained(result.count, result.shown_percent), table="eigenvalues")
    if result.map_verdict == "incomplete":
        yield from phrases.next_dimension(result.eigenvalues["percent"].iloc[result.count], result.count)


def meaning(result: MixedFactors) -> Prose:
    if not result.is_associated:
        yield phrases.NOT_INTERPRETED
        return
    for index, verdict in enumerate(result.readings):
        sides = () if verdict == "chance" else _sides(result, index)
        yield Finding(f"F{index + 1}", *_overview(result, index), *sides)


def cases(result: MixedFactors) -> Prose:
    for index, verdict in enumerate(result.readings[:_KEY_DIMENSIONS]):
        places = result.points[:, index]
        if verdict != "chance":
            extent = _("{factor} ranges from {low:.2f} to {high:.2f}.", low=places.min(), high=places.max())
            extent = extent.filled(factor=result.names[index])
            yield extent if index else cite(extent, figure="cases")
            yield from ends_sentences(places, result.dataset.cases)


def conclusion(result: MixedFactors) -> Prose:
    if not result.is_associated:
        yield Finding("inertia", _("The data give no evidence that the variables are related."))
        return
    leading = _leading(result, 0)
    pattern = about(
        "The main difference between the cases is in the variable {names}.",
        "The main difference between the cases is in the variables {names}.",
        leading,
        _NAMED,
    )
    rare = result.readings[0] == "rare"
    yield Finding("meaning", _("The variables are related."), phrases.RESTING_ON_FEW if rare else pattern)


FINDINGS: Findings[MixedFactors] = named(key, inertia, meaning, cases, supplementary, conclusion)
