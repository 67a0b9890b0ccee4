"""What limits the trust in a model, in words: its assumptions and its unusual cases."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.regression import phrases, verdicts
from statreport.analyses.regression.compute import Regression
from statreport.analyses.regression.model import Model
from statreport.core.arrays import Booleans
from statreport.core.language import Message, Text, _, about, cite, joined, listed_cases, ngettext
from statreport.core.presentation import Finding, Prose
from statreport.numerics.normality import MOST_TESTED
from statreport.numerics.significance import ALPHA

_HYPOTHESES = {
    "linearity": _("that the relation is linear"),
    "variance": _("that the residuals have constant variance"),
    "normality": _("that the residuals are normally distributed"),
    "independence": _("that the residuals of successive cases are uncorrelated"),
    "calibration": _("that the predicted probabilities match the observed shares"),
}
_TESTS = {
    "linearity": "RESET, F = {value:.2f}",
    "variance": "Breusch–Pagan, χ² = {value:.2f}",
    "normality": "Shapiro–Wilk, W = {value:.3f}",
    "independence": "Durbin–Watson, d = {value:.2f}",
    "calibration": "Hosmer–Lemeshow, χ² = {value:.2f}",
}
_CONSEQUENCES = {
    "linearity": _("The residuals follow a curve, so a linear equation misses part of the relation."),
    "variance": _("The residuals' variance is not constant, so the usual p values and intervals may mislead."),
    "normality": _("The residuals are not normally distributed, so the p values and intervals are only approximate."),
    "independence": _(
        "The residuals of successive cases are correlated. If the cases follow in time or come in groups, the p values "
        "and intervals are not reliable."
    ),
    "calibration": _("The predicted probabilities don't match the observed shares, so they are only a rough guide."),
}
_CURES = {
    "linearity": _("A curved relation may need a square or a logarithm, which {--compute} can add."),
    "normality": _("A skewed response often fits better as its logarithm, which {--compute} can make."),
}


def violations(result: Regression) -> Iterator[Finding]:
    """Where nothing was found, only a curve can have hidden something."""
    for name, verdict in result.assumptions.items():
        if verdict == "violated" and (result.relation != "none" or name in ("linearity", "calibration")):
            yield Finding(f"assumptions.{name}", _CONSEQUENCES[name], vital=name != "normality")


def assumptions(result: Regression) -> Prose:
    judged = {name: result.assumptions[name] for name in result.checks}
    for name, check in result.checks.items():
        if judged[name] == "untested":
            continue
        test = joined([Message(_TESTS[name], {"value": check.statistic}), Message("{p:p}", {"p": check.p})], "; ")
        said = [phrases.decision(_HYPOTHESES[name], test, judged[name] != "met")]
        if judged[name] == "met":
            yield from said
            continue
        if judged[name] == "doubtful":
            said.append(_("The departure is small, or the evidence for it is weak."))
        else:
            said += [_CONSEQUENCES[name], *filter(None, [_CURES.get(name)])]
        yield Finding(name, *said, *(_robustly(result) if (name, judged[name]) == ("variance", "violated") else ()))
    if "normality" in judged and result.sample.n > MOST_TESTED:
        yield _("Normality was tested on a random sample of {count} residuals.", count=MOST_TESTED)


def _robustly(result: Regression) -> Iterator[Message]:
    differs = (result.robust["p"] < ALPHA) != (result.coefficients["p"] < ALPHA)
    names = [phrases.label(result.sample, result.model.predictors[at]) for at in np.flatnonzero(differs.iloc[1:])]
    if names:
        yield cite(_("Tests that allow for this decide otherwise about {names}.", names=names), table="robust")
    else:
        yield cite(_("Tests that allow for this find the same predictors significant."), table="robust")


def few_cases(result: Regression) -> Iterator[Message]:
    if verdicts.size(result.model) == "few":
        if result.is_logistic:
            yield _("The rarer outcome has few cases for this many predictors, so the estimates are unstable.")
        else:
            yield _("There are few cases for this many predictors, so the estimates are unstable.")


def collinearity(result: Regression) -> Iterator[Message]:
    if names := verdicts.collinear(result.model):
        yield about(
            "The predictor {names} largely repeats the others (VIF over {limit}), so its coefficient is unstable.",
            "The predictors {names} largely repeat the others (VIF over {limit}), so their separate coefficients are "
            "unstable.",
            names,
            limit=verdicts.HIGH_VIF,
        )


def _cases(result: Regression, chosen: Booleans) -> Text:
    return listed_cases(result.cases.index[chosen][:7], 6, int(chosen.sum()))


def _significant(model: Model) -> set[str]:
    return {*model.sample.terms(model.columns)} if model.is_exact else {*model.terms().query(f"p < {ALPHA}").index}


def decisive_cases(result: Regression) -> Iterator[Message]:
    """For a result that a few cases make, or hide."""
    count = int(result.is_unusual.sum())
    if result.influence == "decisive":
        said = ngettext(
            "The result rests on {n} unusual case ({names}).", "The result rests on {n} unusual cases ({names}).", count
        )
    elif result.influence == "hiding":
        said = ngettext(
            "A relation is hidden by {n} unusual case ({names}).",
            "A relation is hidden by {n} unusual cases ({names}).",
            count,
        )
    else:
        return
    yield said.filled(names=_cases(result, result.is_unusual))
    yield _others(result)


def _others(result: Regression) -> Message:
    if result.without is None:
        return _("No model can be fitted to the other cases alone.")
    before, after = result.sensitivity["r2"]
    said = _("In the other cases alone, R² is {after:.2f} instead of {before:.2f} ({p:p}).")
    return cite(said.filled(before=before, after=after, p=result.without.p), table="sensitivity")


def influence(result: Regression) -> Prose:
    if result.influence == "none":
        largest = result.influential["cook"].iloc[[0]]
        yield _(
            "No case is an outlier or has undue influence. The largest Cook's distance is {cook:.2f} (case {case}), "
            "under the limit of {limit:.1f}.",
            cook=largest.iloc[0],
            case=str(largest.index[0]),
            limit=verdicts.INFLUENTIAL,
        )
        return
    if count := int(result.is_outlier.sum()):
        yield ngettext(
            "The model misses {n} case by more than chance allows: {names}.",
            "The model misses {n} cases by more than chance allows: {names}.",
            count,
            names=_cases(result, result.is_outlier),
        )
    lone = result.cases["cook"].isna().to_numpy()
    if count := int((result.is_influential & ~lone).sum()):
        yield ngettext(
            "Cook's distance is over {limit:.1f} for {n} case, which has a strong influence on the coefficients: "
            "{names}.",
            "Cook's distance is over {limit:.1f} for {n} cases, which have a strong influence on the coefficients: "
            "{names}.",
            count,
            names=_cases(result, result.is_influential & ~lone),
            limit=verdicts.INFLUENTIAL,
        )
    if count := int(lone.sum()):
        yield ngettext(
            "A coefficient is decided by {n} case alone, as when a category has no other: {names}.",
            "Some coefficients are decided by {n} cases alone, as when a category has no others: {names}.",
            count,
            names=_cases(result, lone),
        )
    if result.influence != "some":
        yield from decisive_cases(result)
    elif result.without and result.relation != "none":
        yield _others(result)
        if changed := sorted(_significant(result.model) ^ _significant(result.without.model)):
            yield _("The significance then changes for {names}.", names=changed)
        else:
            yield _("The same predictors are then significant.")
    yield _("All cases are kept in the model. Unusual cases can be left out with {--exclude-cases}.")
