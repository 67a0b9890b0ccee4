"""What multidimensional scaling shows, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.mds.compute import Configuration
from statreport.analyses.mds.tables import HEAVY_MISFIT
from statreport.core.language import Message, _, about, cite, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.ordination.loadings import contrast, ends, ends_sentences
from statreport.plots.plane import largest

_KEY_DIMENSIONS, _READ_DIMENSIONS, _NAMED = 2, 6, 5


def _fit(result: Configuration) -> Iterator[Message]:
    verdict = result.fit_verdict
    stated = {
        1: _("The one-dimensional map has a stress of {stress:.3f}."),
        2: _("The two-dimensional map has a stress of {stress:.3f}."),
        3: _("The three-dimensional map has a stress of {stress:.3f}."),
    }.get(result.count, _("The {count}-dimensional map has a stress of {stress:.3f}.", count=result.count))
    yield cite(stated.filled(stress=result.stress), table="fit")
    yield {
        "degenerate": _("The solution is degenerate: very different maps would keep the order of the distances too."),
        "exact": _("The fit is practically exact."),
        "excellent": _("The fit is excellent."),
        "good": _("The fit is good."),
        "fair": _("The fit is only fair: the broad layout of the map is reliable, but its details are not."),
        "poor": _("The fit is poor, so the distances in the map may mislead."),
    }[verdict]
    if result.has_few_objects and verdict in ("exact", "excellent", "good"):
        yield _("With so few objects, however, a low stress is easy to reach.")
    if not result.converged:
        yield _("The algorithm did not converge, so the map is provisional.")


def _ends(result: Configuration, index: int) -> dict[str, Message]:
    places, cases = result.points[:, index], result.dataset.cases
    high, low = ends(places, cases)
    sides = {"high": high or [str(cases[int(places.argmax())])], "low": low or [str(cases[int(places.argmin())])]}
    return {side: about("the object {names}", "the objects {names}", names) for side, names in sides.items()}


def _readings(result: Configuration, most: int, prefix: str = "") -> Iterator[Finding]:
    if result.fit_verdict == "degenerate":
        return
    if result.is_shapeless:
        sentence = _("The variables are not correlated beyond chance, so the dimensions are not interpreted.")
        yield Finding(f"{prefix}axes", sentence)
        return
    for index, name in enumerate(result.names[:most]):
        if result.dataset.kind == "data":
            meaning, table = contrast(name, result.variable_correlations.iloc[:, index]), "variable_correlations"
            cases = ends_sentences(result.points[:, index], result.dataset.cases)
        else:
            meaning = _("{factor} has {high} at its positive end, and {low} at its negative end.", factor=name)
            meaning, table, cases = meaning.filled(**_ends(result, index)), "coordinates", []
        yield Finding(f"{prefix}F{index + 1}", cite(meaning, table=None if index else table), *cases)


def _dominance(result: Configuration) -> list[Message]:
    sentence = _("The variable {name} has more variance than all the others together, so it dominates the distances.")
    return [] if result.dominant_variable is None else [sentence.filled(name=result.dominant_variable)]


def key(result: Configuration) -> Prose:
    yield Finding("fit", *_fit(result))
    if dominance := _dominance(result):
        yield Finding("map.scales", *dominance, vital=True)
    yield from _readings(result, _KEY_DIMENSIONS, "map.")


def configuration(result: Configuration) -> Prose:
    given = result.objects.given
    least, most = (np.flatnonzero(np.abs(given - end) <= 1e-9 * given.max()) for end in (given.min(), given.max()))
    if len(least) == 1:  # of tied pairs, any would be an arbitrary choice
        first, second = result.pair(int(least[0]))
        yield _("The most similar objects are {first} and {second}.", first=first, second=second)
    if len(most) == 1:
        first, second = result.pair(int(most[0]))
        yield _("The objects {first} and {second} differ most.", first=first, second=second)
    yield from _dominance(result)
    if result.fit_verdict == "degenerate":
        yield _("As the solution is degenerate, its dimensions are not interpreted.")
    yield from _readings(result, _READ_DIMENSIONS)


def dimensions(result: Configuration) -> Prose:
    stresses, count, verdict = result.stresses["stress"], result.count, result.verdicts["dimensions"]
    lower = stresses.get(count + 1)
    if verdict == "fewer":
        sentence = _("One dimension fewer would do nearly as well (stress {stress:.3f}).", stress=stresses[count - 1])
    elif verdict == "more":
        sentence = _("One more dimension would lower the stress markedly, from {stress:.3f} to {lower:.3f}.")
        sentence = sentence.filled(stress=result.stress, lower=lower)
    elif lower is not None:
        sentence = _("One more dimension would gain little or nothing (stress {stress:.3f}).", stress=lower)
    else:
        sentence = _("The distances have no further dimension.")
    yield cite(sentence, figure="stress")
    if verdict == "more":
        yield _("To see the next dimension, give {--dimensions} {count}.", count=count + 1)
    if not result.is_nonmetric:
        yield Finding("eigenvalues", *_eigenvalues(result))


def _eigenvalues(result: Configuration) -> Iterator[Message]:
    fit, negative = result.fit.iloc[0], len(result.spectrum) - result.classical.rank
    share = _("The map accounts for {percent:.2f}% of the sum of the absolute eigenvalues.", percent=fit["percent"])
    yield cite(share, table="eigenvalues")
    if negative:
        yield ngettext(
            "The distances are not exactly Euclidean, as {n} eigenvalue is negative ({percent:.2f}% of that sum).",
            "The distances are not exactly Euclidean, as {n} eigenvalues are negative ({percent:.2f}% of that sum).",
            negative,
            percent=fit["negative_percent"],
        )
    if result.verdicts["distances"] == "non_euclidean":
        yield _("The distances are far from Euclidean, so {--method nonmetric} is worth trying.")


def fit(result: Configuration) -> Prose:
    yield from _fit(result)
    if result.fit_verdict in ("exact", "degenerate"):
        return
    worst = int(np.abs(result.mapped - result.targets).argmax())
    pair = dict(zip(("first", "second"), result.pair(worst), strict=True))
    if result.mapped[worst] < result.targets[worst]:
        error = _("The largest error is that the objects {first} and {second} lie too close together.", **pair)
    else:
        error = _("The largest error is that the objects {first} and {second} lie too far apart.", **pair)
    yield cite(error, figure="shepard")
    shares = result.misfit["percent"].to_numpy()
    limit = HEAVY_MISFIT * 100 / len(shares)
    if heavy := [str(result.dataset.cases[row]) for row in largest(shares, _NAMED) if shares[row] > limit]:
        sentence = about(
            "The object {names} contributes most to the stress.",
            "The objects {names} contribute most to the stress.",
            heavy,
        )
        yield cite(sentence, table="misfit")


def conclusion(result: Configuration) -> Prose:
    verdict = result.fit_verdict
    if verdict == "degenerate" or not result.converged:
        sentence = _("The scaling gave no map that can be relied on.")
    elif verdict == "poor":
        sentence = _("The differences between the objects cannot be shown faithfully in so few dimensions.")
    elif verdict == "fair":
        sentence = _("The map shows which objects differ greatly, but small distances in it should not be compared.")
    else:
        sentence = _("The map shows faithfully which objects are similar.")
    sentences = [sentence]
    if verdict != "degenerate" and result.converged and not result.is_shapeless:
        sentences.append(_("The main contrast has {high} on one side, and {low} on the other.", **_ends(result, 0)))
    yield Finding("fit", *sentences)


FINDINGS: Findings[Configuration] = named(key, dimensions, fit, conclusion, map=configuration)
