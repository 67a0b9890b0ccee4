"""What the model says, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.regression import associations, doubts, phrases, verdicts
from statreport.analyses.regression.compute import Regression
from statreport.analyses.regression.selection import CASES_PER_COEFFICIENT, best_single_p
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _, cite, joined, listed, listed_cases, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.core.table import row_values
from statreport.numerics.significance import ALPHA

# By whether the model is logistic, and by the relation.
_FOUND = {
    (True, "weak"): _(
        "The logistic model tells the outcomes of {name} apart better than chance ({p:p}), "
        "but poorly (AUC = {auc:.2f})."
    ),
    (True, "clear"): _(
        "The logistic model tells the outcomes of {name} apart clearly better than chance (AUC = {auc:.2f}; {p:p})."
    ),
    (False, "weak"): _(
        "The regression is significant ({p:p}), but explains only {percent:.1f}% of the variance of {name}."
    ),
    (False, "clear"): _(
        "The regression explains {percent:.1f}% of the variance of {name}, and is significant ({p:p})."
    ),
}


def _verdict(result: Regression) -> Message:
    try:
        p = result.solution.p
    except NotComputableError as error:
        return joined([error.message])
    if result.relation == "exact":
        said = _("The response {name} follows exactly from the predictors, and was probably computed from them.")
    elif result.relation != "none":
        size = {"auc": result.fit["auc"].item()} if result.is_logistic else {"percent": result.anova["percent"].iloc[0]}
        said = _FOUND[result.is_logistic, result.relation].filled(**size)
    elif p < ALPHA:
        said = _("The selection keeps no predictor, although together they are related to {name} ({p:p}).")
    elif any(_despite(result)):
        said = _("The model with all predictors of {name} together is not significant ({p:p}).")
    elif result.is_logistic:
        said = _("The data show no significant relation of {name} to the predictors ({p:p}).")
    else:
        said = _("The data show no significant linear relation of {name} to the predictors ({p:p}).")
    return said.filled(name=result.sample.response, p=p)


def _is_found(result: Regression) -> bool:
    return result.relation in ("weak", "clear")


def key(result: Regression) -> Prose:
    yield Finding("model.fit" if result.has_model else "predictors.doubts", _verdict(result))
    if not result.has_model:
        return
    if result.relation == "none":
        yield Finding("predictors.single", *doubts.few_cases(result), *_despite(result), vital=True)
    yield Finding("influence.cases", *doubts.decisive_cases(result), vital=True)
    if _is_found(result):
        yield Finding("model.directions", associations.overview(result))
        if result.is_logistic:
            yield Finding("classification.accuracy", *_accuracy(result))
        if result.generalization:
            yield Finding("validation.test", *_generalization(result), vital=result.generalization != "holds")
        if result.options.stepwise != "none":
            yield Finding("selection.doubt", phrases.FLATTERED, vital=True)
        yield Finding("predictors.doubts", *doubts.collinearity(result), *doubts.few_cases(result), vital=True)
    yield from doubts.violations(result)
    yield Finding("predictors.dropped", *phrases.left_out(result.sample))


def _outlook(result: Regression) -> Iterator[Message]:
    if not result.has_model:
        yield _("Predicting {name} would take more cases or fewer predictors.")
    elif result.relation == "exact":
        yield _("The equation for {name} is an identity, and no statistical finding.")
    elif result.influence in ("decisive", "hiding"):
        yield _("Whether {name} can be predicted depends on the unusual cases, which need checking first.")
    elif result.relation == "none" or result.generalization == "fails":
        yield _("These data don't show that this model can predict {name}.")
    else:
        terms = list(result.sample.terms(result.model.columns))
        names = associations.significant_terms(result) or terms
        if result.relation == "weak":
            loose = _("The response {name} is associated with {names}, but too loosely to predict single cases well.")
            yield loose.filled(names=listed(names, 4))
        elif len(names) == len(terms):
            yield _("The response {name} can be predicted in part from {names}.", names=names)
        else:
            partly = _("The response {name} can be predicted in part, with the clearest evidence for {names}.")
            yield partly.filled(names=names[:4])
        yield _("The model says nothing about causes.")


def conclusion(result: Regression) -> Prose:
    said = [sentence.filled(name=result.sample.response) for sentence in _outlook(result)]
    if result.has_model and any(doubts.violations(result)):
        said.append(_("Not all its assumptions hold, so it should be read with caution."))
    yield Finding("model.all" if result.has_model else "predictors.all", *said)


def predictors(result: Regression) -> Prose:
    sample = result.sample
    fields = {"name": sample.response, "names": listed(sample.terms(range(len(sample.predictors))))}
    if result.is_logistic:
        fields["event"] = phrases.event(sample)
        yield _("A logistic model estimates the probability of {event} from {names}.", **fields)
        yield _("The event occurs in {events} of the {count} cases.", events=int(sample.y.sum()), count=sample.n)
    else:
        yield _("A linear model predicts {name} from {names}.", **fields)
    if baselines := {f"{each.name} = {each.baseline}": 0 for each in sample.predictors if each.level != each.baseline}:
        yield _("The levels of a category are compared with its baseline: {levels}.", levels=listed(baselines))
    yield from phrases.left_out(sample)
    if not result.has_model:
        yield Finding("doubts", _verdict(result), _single(result))
    elif said := [*doubts.collinearity(result), *doubts.few_cases(result)]:
        yield Finding("doubts", *said)
    elif len(sample.terms(result.model.columns)) > 1 and (vif := result.coefficients["vif"].max()) <= verdicts.HIGH_VIF:
        said = [_("Multicollinearity is not serious: the largest VIF in the model is {vif:.2f}.", vif=vif)]
        yield Finding("doubts", cite(said[0], table="coefficients"))


def _single(result: Regression) -> Message:
    best = result.sample.predictors[int(np.nanargmax(np.abs(result.sample.correlations)))]
    fields = {"name": phrases.label(result.sample, best), "r": result.correlations["r"][best.key]}
    if best_single_p(result.sample) < ALPHA:
        said = _("Taken alone, {name} is correlated with the response beyond chance (r = {r:.2f}).", **fields)
    else:
        said = _(
            "Even the strongest correlation, that of {name} (r = {r:.2f}), could be chance among so many.", **fields
        )
    return cite(said, table="correlations")


def _despite(result: Regression) -> Iterator[Message]:
    """Many idle predictors can drown one that matters."""
    if len(result.sample.predictors) > 1 and best_single_p(result.sample) < ALPHA:
        yield _single(result)


def selection(result: Regression) -> Prose:
    solution, aic = result.solution, result.steps["aic"]
    fields = {"names": listed(solution.moved), "first": aic.iloc[0], "last": aic.iloc[-1]}
    if not solution.moved:
        yield _("No step lowers the AIC, so the starting model is kept.")
    elif solution.is_forward:
        yield cite(_("Forward selection added {names}.", **fields), table="steps")
    else:
        yield cite(_("Backward selection removed {names}.", **fields), table="steps")
    if solution.moved and not result.model.is_exact:
        yield _("This lowered the AIC from {first:.1f} to {last:.1f}.", **fields)
    if result.sample.is_crowded:
        yield _(
            "With too few cases for all predictors, the selection was held to one coefficient for every {count} cases.",
            count=CASES_PER_COEFFICIENT,
        )
    if result.model.size and not result.model.is_exact:
        yield phrases.FLATTERED
        yield _("Whether there is any relation at all is therefore judged by a test of all the predictors on offer.")


def _test(result: Regression) -> Message:
    fit = row_values(result.fit)
    if result.is_logistic:
        test = Message("χ²({df:.0f}) = {chi2:.2f}; {p:p}", fit)
    else:
        test = _("F({df1:.0f}, {df2:.0f}) = {f:.2f}; {p:p}", **fit)
    return phrases.decision(_("that all coefficients but the intercept are zero"), test, fit["p"] < ALPHA)


def model(result: Regression) -> Prose:
    said = [cite(_verdict(result), table="coefficients")]
    if result.options.stepwise == "none" and result.relation != "exact":
        said.append(cite(_test(result), table="fit" if result.is_logistic else "anova"))
    if _is_found(result) and not result.is_logistic:
        said.append(_("A typical case lies about {se:.3g} from its predicted value.", se=result.fit["se"].iloc[0]))
    if result.relation == "none" and (single := list(_despite(result))):
        said += single
    elif result.relation == "none" and (result.coefficients["p"].iloc[1:] < ALPHA).any():
        said.append(_("A coefficient that looks significant here may well be chance."))
    yield Finding("fit", *said)
    if result.relation != "none" and (equation := phrases.equation(result.model)):
        has_levels = any(each.level for each in result.model.predictors)
        brackets = [_("A term in square brackets is 1 for that level, and 0 otherwise.")] * has_levels
        yield Finding("equation", _("The fitted equation is {equation}.", equation=equation), *brackets)
    if _is_found(result):
        yield from associations.described(result)


def _accuracy(result: Regression) -> Iterator[Message]:
    matrix = result.matrix
    fields = {"correct": 100 * matrix.accuracy, "guessing": 100 * matrix.guessing}
    said = _(
        "The model classifies {correct:.1f}% of its own cases correctly; always guessing the commoner outcome would "
        "give {guessing:.1f}%.",
        **fields,
    )
    yield cite(said, table="classification")
    if matrix.p_beyond_guessing >= ALPHA:
        yield _("At this cutoff it does no better than such guessing, beyond chance.")


def classification(result: Regression) -> Prose:
    if not result.is_logistic:
        return
    yield _(
        "A case is classified as {event} when its probability is over {cutoff:g}.",
        event=phrases.event(result.sample),
        cutoff=result.options.cutoff,
    )
    yield from _accuracy(result)
    false_positive, false_negative = 100 * result.matrix.error_rates
    yield _(
        "It misses {false_negative:.1f}% of the events (false negatives), and takes {false_positive:.1f}% of the other "
        "cases for events (false positives).",
        false_negative=false_negative,
        false_positive=false_positive,
    )
    if _is_found(result):
        area = _(
            "The area under the ROC curve, {auc:.2f}, is the chance that a case with the event gets a higher "
            "probability than one without it.",
            auc=result.fit["auc"].iloc[0],
        )
        yield Finding("roc", cite(area, figure="roc"), _("On new cases, a model usually does somewhat worse."))


def _generalization(result: Regression) -> Iterator[Message]:
    measure = "auc" if result.is_logistic else "r2"
    training, test = result.validation[measure]
    said = ngettext(
        "On {n} test case, held out of a second fit, {measure} is {test:.2f}, against {training:.2f} on the others.",
        "On {n} test cases, held out of a second fit, {measure} is {test:.2f}, against {training:.2f} on the others.",
        result.trial.tested.n,
        measure={"auc": _("the AUC"), "r2": Message("R²")}[measure],
        test=test,
        training=training,
    )
    yield cite(said, table="validation")
    yield {
        "holds": _("The model therefore holds up on new cases."),
        "weaker": _("The model therefore predicts new cases markedly worse than its fit suggests."),
        "fails": _("The test therefore does not show that the model can predict new cases."),
    }[result.generalization or "fails"]


def validation(result: Regression) -> Prose:
    yield from _generalization(result)
    if result.options.stepwise != "none":
        kept = list(result.sample.terms(result.trial.model.columns))
        if kept == list(result.sample.terms(result.model.columns)):
            yield _("Repeated without the test cases, the selection ends with the same model.")
        elif kept:
            yield _("Repeated without the test cases, the selection ends with another model: {names}.", names=kept)
        else:
            yield _("Repeated without the test cases, the selection keeps no predictor.")


def predictions(result: Regression) -> Prose:
    frame = result.predictions
    if len(frame) and result.relation == "none":
        yield _("As no relation was shown, these predictions are no better than the overall average.")
    elif len(frame):
        case, first = str(frame.index[0]), frame.iloc[0]
        if result.is_logistic:
            said = _(
                "For the case {case}, the probability of {event} is {value} (95% interval {low} to {high}).",
                case=case,
                event=phrases.event(result.sample),
                **phrases.interval(*first[["fitted", "low", "high"]]),
            )
        else:
            said = _(
                "For the case {case}, the model predicts {name} at {value}, with a 95% prediction interval from {low} "
                "to {high}.",
                case=case,
                name=result.sample.response,
                **phrases.interval(*first[["fitted", "prediction_low", "prediction_high"]]),
            )
        yield cite(said, table="predictions")
    if count := int(frame["extrapolated"].sum()):
        yield ngettext(
            "The predictors of {n} case lie beyond those of the fitted cases, so its prediction is uncertain: {names}.",
            "The predictors of {n} cases lie beyond those of the fitted cases, so their predictions are "
            "uncertain: {names}.",
            count,
            names=listed_cases(frame.index[frame["extrapolated"]]),
        )
    if not result.is_predictable.all():
        yield phrases.unknown_levels(result.unanswered.cases[~result.is_predictable])


FINDINGS: Findings[Regression] = {
    **named(key, predictors, selection, doubts.assumptions, doubts.influence),
    **named(model, classification, validation, predictions, conclusion),
}
