"""What a reliability analysis shows, in words."""

from collections.abc import Iterator

from statreport.analyses.reliability.compute import GRADES, Reliability
from statreport.analyses.reliability.tables import WEAK_ITEM
from statreport.core.language import Message, _, about, cite, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named

GAIN = 0.01  # of α, worth a mention
UNEQUAL = 0.1  # between the plain and the standardized α


def key(result: Reliability) -> Prose:
    yield Finding("scale", _grade(result), *_structure(result))
    if sentences := list(_opposed(result)) or list(_weak(result)):
        yield Finding("items", *sentences, vital=bool(result.opposed))


def _grade(result: Reliability) -> Message:
    fit = result.fit.iloc[0]
    figures = _(
        "Cronbach's α = {value:.2f}, 95% confidence interval {low:.2f} to {high:.2f}",
        value=fit["alpha"],
        low=fit["low"],
        high=fit["high"],
    )
    return {
        "excellent": _("The internal consistency of the scale is excellent ({figures}).", figures=figures),
        "good": _("The internal consistency of the scale is good ({figures}).", figures=figures),
        "acceptable": _("The internal consistency of the scale is acceptable ({figures}).", figures=figures),
        "questionable": _("The internal consistency of the scale is questionable ({figures}).", figures=figures),
        "poor": _("The internal consistency of the scale is poor ({figures}).", figures=figures),
    }[result.verdicts["consistency"]]


def _structure(result: Reliability) -> Iterator[Message]:
    if result.verdicts["dimensions"] == "none":
        yield _("The items are no more correlated than chance would make them.")
    elif result.verdicts["dimensions"] == "several":
        yield ngettext(
            "Parallel analysis finds {n} dimension, so the items do not measure one thing alone.",
            "Parallel analysis finds {n} dimensions, so the items do not measure one thing alone.",
            result.dimensions,
        )


def scale(result: Reliability) -> Prose:
    fit = result.fit.iloc[0]
    yield cite(_grade(result), table="fit")
    if result.dataset.p > 2:
        yield cite(_("The mean correlation between items is {r:.2f}.", r=fit["mean_r"]), table="correlation")
    yield from _structure(result)
    if result.verdicts["dimensions"] == "one" and result.dataset.p > 2:
        yield _("Parallel analysis finds a single dimension, as a summed scale requires.")
    if not result.opposed and result.dimensions and fit["standardized_alpha"] > fit["alpha"] + UNEQUAL:
        yield _(
            "The items differ in spread, so some dominate the sum; for standardized items, α is {value:.2f}.",
            value=fit["standardized_alpha"],
        )


def _opposed(result: Reliability) -> Iterator[Message]:
    if result.opposed:
        yield about(
            "The item {names} runs against the others and seems to need reversing, which would make α {value:.2f}.",
            "The items {names} run against the others and seem to need reversing, which would make α {value:.2f}.",
            result.opposed,
            value=result.fit["alpha_if_reversed"].iloc[0],
        )


def _weak(result: Reliability) -> Iterator[Message]:
    if not result.dimensions or result.dataset.p == 2:
        return
    totals, without = result.items["item_total"], result.items["alpha_without"].fillna(-float("inf"))
    if len(weak := totals[totals < WEAK_ITEM].sort_values().index):
        yield about(
            "The item {names} correlates with the sum of the others by less than {limit:.2f}.",
            "The items {names} correlate with the sum of the others by less than {limit:.2f}.",
            weak,
            8,
            limit=WEAK_ITEM,
        )
    if without.max() >= result.fit["alpha"].iloc[0] + GAIN:
        yield _("Without the item {name}, α would rise to {value:.2f}.", name=without.idxmax(), value=without.max())


def items(result: Reliability) -> Prose:
    totals = result.items["item_total"].dropna()
    if result.dataset.p > 2 and len(totals):
        extent = _(
            "The items' correlations with the sum of the others range from {least:.2f} for {worst} to {most:.2f} for "
            "{best}.",
            least=totals.min(),
            worst=totals.idxmin(),
            most=totals.max(),
            best=totals.idxmax(),
        )
        yield cite(extent, table="items", figure="item_totals")
    if result.opposed:
        yield from _opposed(result)
        variables = result.dataset.variables
        if len(turned := variables[variables.isin(result.opposed) != (result.signs < 0)]):
            yield _("If their wording bears it out, reverse {names} with {--reverse}.", names=listed(turned, 50))
    elif weaknesses := list(_weak(result)):
        yield from weaknesses
    elif result.dimensions and result.dataset.p > 2:
        yield _("Deleting an item would not raise α by {limit:.2f} or more.", limit=GAIN)


def scores(result: Reliability) -> Prose:
    sums, fit = result.scores["sum"], result.fit.iloc[0]
    extent = _(
        "The sums range from {least:.4g} to {most:.4g}, with a mean of {mean:.4g} and a standard deviation of "
        "{sd:.4g}.",
        least=sums.min(),
        most=sums.max(),
        mean=fit["mean"],
        sd=fit["sd"],
    )
    yield cite(extent, figure="histogram")


def conclusion(result: Reliability) -> Prose:
    verdicts = result.verdicts
    if verdicts["dimensions"] == "several":
        sentence = _("One total score would mix different things, so the items are better divided into subscales.")
    elif verdicts["direction"] == "opposed":
        sentence = _("The items should not be summed until they are all scored in the same direction.")
    elif verdicts["dimensions"] == "none" or GRADES[verdicts["consistency"]] < GRADES["acceptable"]:
        sentence = _("The sum of these items is not reliable enough to serve as a measure.")
    elif result.fit["low"].iloc[0] < GRADES["questionable"]:
        sentence = _("The items can probably be summed to one score, but the sample is too small to be sure.")
    else:
        sentence = _("The items can be summed to one score.")
    yield Finding("scale", sentence)


FINDINGS: Findings[Reliability] = named(key, scale, items, scores, conclusion)
