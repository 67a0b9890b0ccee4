"""What the description shows, in words."""

import numpy as np

from statreport.analyses.describe.compute import Description
from statreport.core.language import Message, _, joined, listed, ngettext
from statreport.core.presentation import Findings, Prose, named
from statreport.core.table import LARGEST_SQUARE
from statreport.numerics.correlations import critical_correlation

UNEQUAL_SPREADS = 3.0
SKEWED = 1.0
ALPHA = 0.05


def key(result: Description) -> Prose:
    size = _(
        "The analysis covers {cases} and {variables}.",
        cases=ngettext("{n} case", "{n} cases", result.dataset.n),
        variables=ngettext("{n} variable", "{n} variables", result.dataset.p),
    )
    lost = result.dataset.origin.rows - result.dataset.n
    yield size
    if lost > 0:
        yield ngettext("{n} row of the table was left out.", "{n} rows of the table were left out.", lost)
    if 1 < result.dataset.p <= LARGEST_SQUARE and not _only_chance(result):
        yield _strongest(result)


def variables(result: Description) -> Prose:
    statistics, boxes = result.statistics, result.boxes
    sd = statistics["sd"]
    if sd.max() >= UNEQUAL_SPREADS * sd.min():
        yield _(
            "The variables differ widely in spread: the standard deviation runs from {least:.4g} ({narrowest}) to "
            "{most:.4g} ({widest}), so they need standardizing to have an equal say.",
            least=sd.min(),
            narrowest=sd.idxmin(),
            most=sd.max(),
            widest=sd.idxmax(),
        )
    elif len(sd) > 1:
        yield _("The variables have broadly similar spreads.")
    # In a small sample, a skewness of 1 is often chance.
    limit = max(SKEWED, 2 * np.sqrt(6 / result.dataset.n))
    if len(right := statistics.index[statistics["skewness"] > limit]):
        yield _("These have a long tail of high values: {names}.", names=listed(right, 8))
    if len(left := statistics.index[statistics["skewness"] < -limit]):
        yield _("These have a long tail of low values: {names}.", names=listed(left, 8))
    if len(outlying := boxes.index[boxes["outliers"] + boxes["extremes"] > 0]):
        yield _("Values beyond the box plots' whiskers occur in: {names}.", names=listed(outlying, 8))
    else:
        yield _("No value lies beyond the box plots' whiskers.")


def correlations(result: Description) -> Prose:
    if result.dataset.p > LARGEST_SQUARE:
        yield _("There are too many variables to list their correlations, so only a selection is drawn.")
        return
    significant, pairs = _count_significant(result)
    count = _("Pairs of variables with a significant correlation: {count} of {pairs}.", count=significant, pairs=pairs)
    if _only_chance(result):
        yield joined([count, _("Chance alone could give that many.")]) if significant else count
    else:
        yield joined([_strongest(result), count])


def _pairs(result: Description) -> np.ndarray:
    return np.triu(np.abs(np.asarray(result.correlation, dtype=np.float64)), 1)


def _count_significant(result: Description) -> tuple[int, int]:
    p = result.dataset.p
    return int((_pairs(result) > critical_correlation(result.dataset.n, ALPHA)).sum()), p * (p - 1) // 2


def _only_chance(result: Description) -> bool:
    """Neither the strongest pair nor the number of significant ones goes beyond what testing so many would give."""
    significant, pairs = _count_significant(result)
    many = significant > ALPHA * pairs + 2.5 * np.sqrt(ALPHA * (1 - ALPHA) * pairs)
    return not many and _pairs(result).max() <= critical_correlation(result.dataset.n, ALPHA / pairs)


def strongest_pair(result: Description) -> tuple[int, int]:
    first, second = divmod(int(_pairs(result).argmax()), result.dataset.p)
    return (first, second) if first != second else (0, 1)


def _strongest(result: Description) -> Message:
    first, second = strongest_pair(result)
    r = result.correlation.iloc[first, second]
    values = {"first": result.dataset.variables[first], "second": result.dataset.variables[second], "r": r}
    if float(r) < 0:  # type: ignore[arg-type]
        return _("The closest pair is {first} and {second}, which move in opposite directions (r = {r:.3f}).", **values)
    return _("The closest pair is {first} and {second}, which rise together (r = {r:.3f}).", **values)


FINDINGS: Findings[Description] = named(key, variables, correlations)
