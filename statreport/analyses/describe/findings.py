"""What the description shows, in words."""

from collections.abc import Iterator

import pandas as pd

from statreport.analyses.describe.compute import Description
from statreport.analyses.describe.pairs import Pairs
from statreport.core.language import Message, _, about, cite, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.core.table import row_values
from statreport.numerics.significance import ALPHA

_NAMED, _DESCRIBED = 8, 6
_SYMBOLS = {"pearson": "r", "spearman": "ρ", "kendall": "τ"}
_SLIGHT = 0.99  # of Shapiro and Wilk's W


def key(result: Description) -> Prose:
    if pairs := result.pairs:
        sentences = [_uncorrelated(result, pairs)] if pairs.verdict == "none" else _strongest(result, pairs)
        yield Finding("correlations", *sentences)
    if result.dataset.p == 1:
        yield Finding("variables", _mean(result))
    if result.dataset.p and result.normal_look != "untested":
        yield Finding("normality", *_normality(result))
    if not result.dataset.p:
        yield Finding("frequencies", *map(_commonest, list(result.counted.items())[:3]))


def _mean(result: Description) -> Message:
    return _(
        "The mean of {name} is {mean:.5g}, with a 95% confidence interval from {mean_low:.5g} to {mean_high:.5g}, and "
        "the median is {median:.5g}.",
        name=result.dataset.variables[0],
        **row_values(result.statistics[["mean", "mean_low", "mean_high", "median"]]),
    )


def variables(result: Description) -> Prose:
    if not result.dataset.p:
        return
    sd, cv = result.statistics["sd"], result.statistics["cv"][result.statistics["min"] >= 0]
    if len(sd) == 1:
        yield cite(_mean(result), table="intervals")
    if result.spreads == "unequal":
        values = {"least": sd.min(), "narrowest": sd.idxmin(), "most": sd.max(), "widest": sd.idxmax()}
        unequal = _(
            "The standard deviations differ widely, from {least:.4g} for {narrowest} to {most:.4g} for {widest}.",
            **values,
        )
        yield cite(unequal, table="statistics")
    elif len(sd) > 1:
        yield cite(_("The variables have broadly similar standard deviations."), table="statistics")
    if len(cv) == len(sd) and cv.max() - cv.min() > 1:
        relative = _(
            "Relative to the mean, {widest} varies the most and {narrowest} the least, with coefficients of variation "
            "of {most:.1f}% and {least:.1f}%.",
            least=cv.min(),
            narrowest=cv.idxmin(),
            most=cv.max(),
            widest=cv.idxmax(),
        )
        yield cite(relative, table="intervals")
    right, left = result.skewed
    if right:
        yield about(
            "The variable {names} is skewed to the right.",
            "The variables {names} are skewed to the right.",
            right,
            _NAMED,
        )
    if left:
        yield about(
            "The variable {names} is skewed to the left.", "The variables {names} are skewed to the left.", left, _NAMED
        )
    yield cite(_outlying(result), figure="box_plots")


def _outlying(result: Description) -> Message:
    if names := result.with_outlying_values:
        return about(
            "The variable {names} has outlying values.", "The variables {names} have outlying values.", names, _NAMED
        )
    if result.boxes[["outliers", "extremes"]].any(axis=None):
        return _("No variable with more than two different values has outlying ones.")
    return _("No variable has outlying values.")


def normality(result: Description) -> Prose:
    if not result.dataset.p:
        return
    first, *rest = _normality(result)
    yield from (cite(first, table="normality", figure="distributions"), *rest)
    if result.normal_look == "rejected" and result.dataset.groups is not None:
        yield _("The test pools the groups, whose differences alone can make a variable depart from normality.")
    tests = result.normality
    slight = tests.index[(tests["shapiro_p"] < ALPHA) & (tests["shapiro_w"] >= _SLIGHT)]
    if result.normal_look == "rejected" and len(slight):
        yield _(
            "For {names} the departure is slight (W ≥ {limit:g}), and significant because there are many cases.",
            names=listed(slight, _NAMED),
            limit=_SLIGHT,
        )


def _normality(result: Description) -> Iterator[Message]:
    tests = result.normality.dropna(subset="shapiro_p").sort_values("shapiro_w", kind="stable")
    rejected = list(tests.index[tests["shapiro_p"] < ALPHA])
    if result.normal_look == "untested":
        yield _("There are too few cases, or different values, to test normality.")
    elif result.dataset.p == 1:
        if rejected:
            sentence = _("The Shapiro–Wilk test rejects the hypothesis that {name} is normal (W = {w:.3f}; {p:p}).")
        else:
            sentence = _(
                "The Shapiro–Wilk test does not reject the hypothesis that {name} is normal (W = {w:.3f}; {p:p})."
            )
        yield sentence.filled(name=tests.index[0], w=tests["shapiro_w"].item(), p=tests["shapiro_p"].item())
    elif not rejected:
        yield _("At the 5% level, the Shapiro–Wilk test does not reject normality for any variable.")
    elif len(rejected) == result.dataset.p > 2:
        yield _("At the 5% level, the Shapiro–Wilk test rejects normality for every variable.")
    else:
        yield _("At the 5% level, the Shapiro–Wilk test rejects normality for {names}.", names=listed(rejected, _NAMED))
    if result.normal_look == "chance":
        yield _("With {count} variables tested, that may be chance.", count=len(tests))


def frequencies(result: Description) -> Prose:
    sentences = [*map(_commonest, list(result.counted.items())[:_DESCRIBED])]
    yield from (cite(sentence, table="frequencies") for sentence in sentences[:1])
    yield from sentences[1:]
    if gaps := [name for name in result.counted if result.dataset.categories[name].hasnans]:
        yield _("For {names}, the cases with no value are not counted.", names=listed(gaps, _NAMED))


def _commonest(counted: tuple[str, "pd.Series[int]"]) -> Message:
    name, counts = counted
    levels = counts.index[counts == counts.max()]
    if len(levels) == len(counts) > 1:
        return _("In {name}, all categories are equally frequent.", name=name)
    return ngettext(
        "In {name}, the most frequent category is {levels}, with {percent:.1f}% of the cases.",
        "In {name}, the most frequent categories are {levels}, with {percent:.1f}% of the cases each.",
        len(levels),
        name=name,
        levels=listed(levels, 4),
        percent=100 * counts.max() / counts.sum(),
    )


def pair(result: Description) -> Prose:
    if result.line is None or result.plotted is None:
        return
    x, y = result.dataset.variables[list(result.plotted)]
    line = result.line.iloc[0]
    if line["p"] >= ALPHA:
        sentence = _("The slope of {y} on {x} does not differ significantly from zero ({p:p}).")
    elif line["slope"] > 0:
        sentence = _("Where {x} is higher by one, {y} is on average higher by {slope:.4g} (r² = {r2:.2f}; {p:p}).")
    else:
        sentence = _("Where {x} is higher by one, {y} is on average lower by {slope:.4g} (r² = {r2:.2f}; {p:p}).")
    sentence = sentence.filled(x=x, y=y, slope=abs(line["slope"]), r2=line["r2"], p=line["p"])
    yield cite(sentence, table="line", figure="scatter")


def correlations(result: Description) -> Prose:
    if result.dataset.p < 2:
        return
    if not (pairs := result.pairs):
        yield _("There are too many variables to list their correlations, so only a selection is drawn.")
        return
    if pairs.count > 1:
        yield cite(_count(pairs), table="correlation")
    if pairs.verdict != "none":
        yield from _strongest(result, pairs)
    elif pairs.count == 1:
        yield cite(_uncorrelated(result, pairs), table="correlation")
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
        sentence = _("The correlations should not be interpreted until the case {case} has been checked.")
    elif pairs.r > 0:
        sentence = _(
            "The clearest relation in the data is that cases with higher values of {first} tend to have "
            "higher values of {second}."
        )
    else:
        sentence = _(
            "The clearest relation in the data is that cases with higher values of {first} tend to have "
            "lower values of {second}."
        )
    yield Finding("correlations", sentence.filled(first=first, second=second, case=_decisive(result, pairs)))


def _coefficient(result: Description, pairs: Pairs) -> Message:
    return Message(_SYMBOLS[result.options.correlation] + " = {r:.2f}", {"r": pairs.r})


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


def _uncorrelated(result: Description, pairs: Pairs) -> Message:
    if pairs.count == 1:
        return _(
            "The correlation of the two variables is not significant at the 5% level ({r}).",
            r=_coefficient(result, pairs),
        )
    return _("The variables are no more correlated than chance would make them.")


def _strongest(result: Description, pairs: Pairs) -> Iterator[Message]:
    first, second = result.dataset.variables[list(pairs.strongest)]
    values = {"first": first, "second": second, "r": _coefficient(result, pairs)}
    if pairs.count == 1 and pairs.r > 0:
        sentence = _("The variables {first} and {second} are positively correlated ({r}).", **values)
    elif pairs.count == 1:
        sentence = _("The variables {first} and {second} are negatively correlated ({r}).", **values)
    elif pairs.r > 0:
        sentence = _("The strongest correlation is a positive one, between {first} and {second} ({r}).", **values)
    else:
        sentence = _("The strongest correlation is a negative one, between {first} and {second} ({r}).", **values)
    yield cite(sentence, table="correlation")
    if pairs.verdict == "one_case":
        yield _(
            "However, it rests on the case {case}, without which it is {without:.2f}.",
            case=_decisive(result, pairs),
            without=pairs.r_without,
        )


def _decisive(result: Description, pairs: Pairs) -> str:
    return str(result.dataset.cases[pairs.decisive_case])


FINDINGS: Findings[Description] = named(key, variables, normality, frequencies, correlations, pair, conclusion)
