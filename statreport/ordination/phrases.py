"""The sentences that `ca`, `mca` and `famd` share."""

from collections.abc import Iterator
from itertools import chain

import pandas as pd

from statreport.core.language import Message, Name, _, about, ngettext
from statreport.ordination.adequacy import chi2_figures
from statreport.ordination.patterns import SMALL_EXPECTED

MOST_NAMED = 6
ARCH = _("The points form an arch (the Guttman effect), which sets the middle of dimension 1 against its ends.")
RESTING_ON_FEW = _("The main pattern rests on few observations, so it should not be generalized.")
NOT_INTERPRETED = _("As no association was shown, the dimensions are not interpreted.")
SUPPLEMENTARY_UNREAD = _("As no association was shown, the supplementary points are not interpreted.")


def categories_phrase(names: "pd.Index[str]") -> Message:
    return about("the category {names}", "the categories {names}", [*map(Name, names)], MOST_NAMED)


def pairs_decision(test: "pd.Series[float]", rejects: bool) -> Message:
    figures = chi2_figures(test["chi2"], test["df"], test["p"])
    if rejects:
        return _(
            "The χ² test rejects the hypothesis that the variables are independent at the 5% level ({figures}).",
            figures=figures,
        )
    return _(
        "The χ² test does not reject the hypothesis that the variables are independent at the 5% level ({figures}).",
        figures=figures,
    )


def next_dimension(percent: float, count: int) -> Iterator[Message]:
    yield _("The next dimension is also stronger than chance, and explains a further {percent:.2f}%.", percent=percent)
    yield _("To see the next dimension, give {--dimensions} {count}.", count=count + 1)


def approximate_test(percent: float) -> Message:
    return _(
        "The χ² test is only approximate, because {percent:.1f}% of the expected counts are below {limit}.",
        percent=percent,
        limit=SMALL_EXPECTED,
    )


def explained(count: int, percent: float) -> Message:
    if count == 1:
        return _("The first dimension explains {percent:.2f}% of the total inertia.", percent=percent)
    if count == 2:
        return _("The first two dimensions explain {percent:.2f}% of the total inertia.", percent=percent)
    return ngettext(
        "The first {n} dimension explains {percent:.2f}% of the total inertia.",
        "The first {n} dimensions explain {percent:.2f}% of the total inertia.",
        count,
        percent=percent,
    )


def due_to_rare(points: Message, count: int) -> Message:
    return ngettext(
        "It reflects few observations, since {points} gives it over half of its inertia.",
        "It reflects few observations, since {points} give it over half of its inertia.",
        count,
        points=points,
    )


def main_pattern(pairs: list[tuple[Message, Message]]) -> list[Message]:
    """A sentence on one or two typical pairs; none if there is none."""
    values = dict(zip("abcd", chain(*pairs), strict=False))
    if len(pairs) == 2:
        return [_("Above all, {a} and {b} occur together more often than expected, as do {c} and {d}.", **values)]
    return [_("Above all, {a} and {b} occur together more often than expected.", **values)] if pairs else []
