"""What multidimensional scaling shows, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.mds.compute import PERFECT_STRESS, Configuration
from statreport.analyses.mds.tables import HEAVY_MISFIT
from statreport.core.language import Message, _, joined, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.ordination.loadings import contrast, ends, ends_sentences
from statreport.plots.plane import largest

EXCELLENT, GOOD, ROUGH = 0.05, 0.1, 0.2
WORTH_A_DIMENSION = 0.025  # of stress
NOTABLE_NEGATIVE = 5.0  # per cent
DOMINANT_VARIANCE = 0.5
_KEY_DIMENSIONS, _READ_DIMENSIONS, _NAMED = 2, 6, 5


def _verdict(result: Configuration) -> Message:
    stated = ngettext(
        "In {n} dimension, the stress (how much the map distorts the distances) is {stress:.3f}.",
        "In {n} dimensions, the stress (how much the map distorts the distances) is {stress:.3f}.",
        result.count,
        stress=result.stress,
    )
    verdicts = (
        (PERFECT_STRESS, _("The fit is practically exact.")),
        (EXCELLENT, _("That is an excellent fit, so even details of the map can be trusted.")),
        (GOOD, _("That is a good fit, with little risk of a false picture.")),
        (ROUGH, _("That is a rough fit: trust the broad layout of the map, but not its details.")),
        (np.inf, _("That is a poor fit, so the map may mislead.")),
    )
    return joined([stated, next(verdict for limit, verdict in verdicts if result.stress < limit)])


def _shapeless(result: Configuration) -> list[Message]:
    message = _(
        "The data show no structure of correlations: the variables are no more related than random ones, so no "
        "direction in the map is special."
    )
    return [message] if result.is_shapeless else []


def _reading(result: Configuration, index: int) -> Message:
    name, (high, low) = result.names[index], ends(result.points[:, index], result.dataset.cases)
    if result.dataset.kind != "data":
        order = np.argsort(result.points[:, index], kind="stable")
        high, low = high or [str(result.dataset.cases[order[-1]])], low or [str(result.dataset.cases[order[0]])]
        return _("{factor} sets {high} (positive side) against {low} (negative side).", factor=name, high=high, low=low)
    meaning = contrast(name, result.variable_correlations.iloc[:, index])
    return joined([meaning, *ends_sentences(result.points[:, index], result.dataset.cases)])


def _readings(result: Configuration, most: int, prefix: str = "") -> list[Finding]:
    return [Finding(f"{prefix}F{index + 1}", _reading(result, index)) for index in range(min(result.count, most))]


def key(result: Configuration) -> Prose:
    yield Finding("fit", _verdict(result), *result.doubts)
    yield from _shapeless(result) or _readings(result, _KEY_DIMENSIONS, "map.")


def configuration(result: Configuration) -> Prose:
    given = result.objects.given
    closest, farthest = result.pair(int(given.argmin())), result.pair(int(given.argmax()))
    if np.ptp(given) > 1e-9 * given.max():
        yield _(
            "No two objects are more alike than {first} and {second}, and none differ more than {third} and {fourth}.",
            first=closest[0],
            second=closest[1],
            third=farthest[0],
            fourth=farthest[1],
        )
    yield from _shapeless(result) or _readings(result, _READ_DIMENSIONS)
    if result.dataset.kind == "data" and not result.options.standardize and result.dataset.p > 2:
        variances = result.dataset.values.var()
        if variances.max() > DOMINANT_VARIANCE * variances.sum() and result.options.distance != "disagreement":
            yield _(
                "The variable {name} has more variance than all the others together, so it dominates these distances.",
                name=variances.idxmax(),
            )


def dimensions(result: Configuration) -> Prose:
    stresses, count = result.stresses["stress"], result.count
    yield _("A map with more dimensions has more room to fit the distances, but is harder to read.")
    if count > 1 and stresses[count - 1] < min(GOOD, result.stress + WORTH_A_DIMENSION):
        yield _("One dimension fewer would do nearly as well (stress {stress:.3f}).", stress=stresses[count - 1])
    elif count < len(stresses) and stresses[count + 1] <= result.stress - WORTH_A_DIMENSION:
        yield _(
            "One more dimension would lower the stress from {stress:.3f} to {lower:.3f}, so "
            "{--dimensions} {count} is worth a look.",
            stress=result.stress,
            lower=stresses[count + 1],
            count=count + 1,
        )
    elif count < len(stresses):
        yield _("One more dimension would gain little or nothing (stress {stress:.3f}).", stress=stresses[count + 1])
    if not result.is_nonmetric:
        yield Finding("eigenvalues", *_eigenvalues(result))


def _eigenvalues(result: Configuration) -> Iterator[Message]:
    fit = result.fit.iloc[0]
    yield _("The kept dimensions hold {percent:.2f}% of the eigenvalues' total size.", percent=fit["percent"])
    if negative := len(result.classical.eigenvalues) - result.classical.rank:
        yield ngettext(
            "{n} eigenvalue is negative ({percent:.2f}% of that total), so no map has exactly these distances.",
            "{n} eigenvalues are negative ({percent:.2f}% of that total), so no map has exactly these distances.",
            negative,
            percent=fit["negative_percent"],
        )
        if fit["negative_percent"] >= NOTABLE_NEGATIVE:
            yield _("That is enough to make {--method nonmetric} worth trying.")


def fit(result: Configuration) -> Prose:
    yield _verdict(result)
    if result.stress < PERFECT_STRESS:
        return
    worst = int(np.abs(result.mapped - result.targets).argmax())
    first, second = result.pair(worst)
    if result.mapped[worst] < result.targets[worst]:
        yield _("The worst error: the map puts {first} and {second} too close.", first=first, second=second)
    else:
        yield _("The worst error: the map puts {first} and {second} too far apart.", first=first, second=second)
    shares = result.misfit["percent"].to_numpy()
    heavy = [row for row in largest(shares, _NAMED) if shares[row] > HEAVY_MISFIT * 100 / len(shares)]
    if heavy:
        yield _("The hardest to place: {names}.", names=[str(result.dataset.cases[row]) for row in heavy])
    else:
        yield _("The errors are spread evenly over the objects.")


FINDINGS: Findings[Configuration] = named(key, dimensions, fit, map=configuration)
