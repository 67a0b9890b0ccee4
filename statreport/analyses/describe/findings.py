"""What the description shows, in words."""

from collections.abc import Iterator

from statreport.analyses.describe.compute import Description
from statreport.analyses.describe.pairs import Pairs
from statreport.core.language import Message, _, cite, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named

_NAMED = 8


def key(result: Description) -> Prose:
    if pairs := result.pairs:
        sentences = [_uncorrelated(pairs)] if pairs.verdict == "none" else _strongest(result, pairs)
        yield Finding("correlations", *sentences)


def variables(result: Description) -> Prose:
    sd = result.statistics["sd"]
    if result.spreads == "unequal":
        values = {"least": sd.min(), "narrowest": sd.idxmin(), "most": sd.max(), "widest": sd.idxmax()}
        unequal = _(
            "The standard deviations differ widely, from {least:.4g} for {narrowest} to {most:.4g} for {widest}.",
            **values,
        )
        yield cite(unequal, table="statistics")
    elif len(sd) > 1:
        yield cite(_("The variables have broadly similar standard deviations."), table="statistics")
    right, left = result.skewed
    if right:
        yield ngettext(
            "The variable {names} is skewed to the right.",
            "The variables {names} are skewed to the right.",
            len(right),
            names=listed(right, _NAMED),
        )
    if left:
        yield ngettext(
            "The variable {names} is skewed to the left.",
            "The variables {names} are skewed to the left.",
            len(left),
            names=listed(left, _NAMED),
        )
    yield cite(_outlying(result), figure="box_plots")


def _outlying(result: Description) -> Message:
    if names := result.with_outlying_values:
        return ngettext(
            "The variable {names} has outlying values.",
            "The variables {names} have outlying values.",
            len(names),
            names=listed(names, _NAMED),
        )
    if result.boxes[["outliers", "extremes"]].any(axis=None):
        return _("No variable with more than two different values has outlying ones.")
    return _("No variable has outlying values.")


def correlations(result: Description) -> Prose:
    if not (pairs := result.pairs):
        yield _("There are too many variables to list their correlations, so only a selection is drawn.")
        return
    if pairs.count > 1:
        yield cite(_count(pairs), table="correlation")
    if pairs.verdict != "none":
        yield from _strongest(result, pairs)
    elif pairs.count == 1:
        yield cite(_uncorrelated(pairs), table="correlation")
    elif pairs.significant:
        yield _("With so many tests, chance alone could give that many.")


def conclusion(result: Description) -> Prose:
    pairs = result.pairs
    if not pairs:
        return
    first, second = result.dataset.variables[list(pairs.strongest)]
    if pairs.verdict == "none":
        sentence = _("The data give no evidence of a linear relation between the variables.")
    elif pairs.verdict == "one_case":
        sentence = _(
            "The correlations should not be interpreted until the case {case} has been checked.",
            case=_decisive(result, pairs),
        )
    elif pairs.r > 0:
        sentence = _(
            "The clearest relation in the data is that cases with higher values of {first} tend to have "
            "higher values of {second}.",
            first=first,
            second=second,
        )
    else:
        sentence = _(
            "The clearest relation in the data is that cases with higher values of {first} tend to have "
            "lower values of {second}.",
            first=first,
            second=second,
        )
    yield Finding("correlations", sentence)


def _count(pairs: Pairs) -> Message:
    if not pairs.significant:
        return _("None of the {count} correlations is significant at the 5% level.", count=pairs.count)
    if pairs.significant == pairs.count:
        return _("All {count} correlations are significant at the 5% level.", count=pairs.count)
    return ngettext(
        "Of the {count} correlations, {n} is significant at the 5% level.",
        "Of the {count} correlations, {n} are significant at the 5% level.",
        pairs.significant,
        count=pairs.count,
    )


def _uncorrelated(pairs: Pairs) -> Message:
    if pairs.count == 1:
        return _("The correlation of the two variables is not significant at the 5% level (r = {r:.2f}).", r=pairs.r)
    return _("The variables are no more correlated than chance would make them.")


def _strongest(result: Description, pairs: Pairs) -> Iterator[Message]:
    first, second = result.dataset.variables[list(pairs.strongest)]
    values = {"first": first, "second": second, "r": pairs.r}
    if pairs.count == 1 and pairs.r > 0:
        sentence = _("The variables {first} and {second} are positively correlated (r = {r:.2f}).", **values)
    elif pairs.count == 1:
        sentence = _("The variables {first} and {second} are negatively correlated (r = {r:.2f}).", **values)
    elif pairs.r > 0:
        sentence = _(
            "The strongest correlation is a positive one, between {first} and {second} (r = {r:.2f}).", **values
        )
    else:
        sentence = _(
            "The strongest correlation is a negative one, between {first} and {second} (r = {r:.2f}).", **values
        )
    yield cite(sentence, table="correlation")
    if pairs.verdict == "one_case":
        yield _(
            "However, it rests on the case {case}, without which it is {without:.2f}.",
            case=_decisive(result, pairs),
            without=pairs.r_without,
        )


def _decisive(result: Description, pairs: Pairs) -> str:
    return str(result.dataset.cases[pairs.decisive_case])


FINDINGS: Findings[Description] = named(key, variables, correlations, conclusion)
