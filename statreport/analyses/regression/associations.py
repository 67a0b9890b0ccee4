"""What each predictor says about the response, in words. They claim association, never cause."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.regression import phrases
from statreport.analyses.regression.compute import Regression
from statreport.core.language import Message, Text, _, about, joined, listed
from statreport.core.presentation import Finding
from statreport.numerics.significance import ALPHA

_DESCRIBED, _KEY_NAMES, _DESCRIBED_LEVELS = 8, 4, 4
_UNIT_SUITS = (0.2, 200)  # standard deviations for which a difference of 1 is a natural one


def significant_terms(result: Regression) -> list[str]:
    """From the best supported down."""
    tests = result.terms.iloc[np.lexsort([-result.terms.iloc[:, 0], result.terms["p"]])]
    return list(tests.index[tests["p"] < ALPHA])


def _step(result: Regression, column: int) -> float:
    """The difference in a variable that a sentence speaks of."""
    deviation = result.sample.scatter.lengths[column] / np.sqrt(result.sample.n - 1)
    if _UNIT_SUITS[0] <= deviation <= _UNIT_SUITS[1] or np.isin(result.sample.column(column), (0, 1)).all():
        return 1
    return float(10 ** np.floor(np.log10(deviation)))


def _sentence(result: Regression, column: int) -> Message:
    sample, predictor = result.sample, result.sample.predictors[column]
    row, step = result.coefficients.loc[predictor.key], 1.0
    if predictor.level is None:
        step = _step(result, column)
        where = _("Where {name} is higher by {step:g}", name=phrases.label(sample, predictor), step=step)
    else:
        where = _("Where {name} is {level} rather than {baseline}", **vars(predictor))
    reach = np.array([0, -1, 1]) * result.model.quantile * row["se"]
    if result.is_logistic:
        with np.errstate(over="ignore"):
            ratio = phrases.interval(*np.exp(step * (row["b"] + reach)))
        return _(
            "{where}, the odds of {event} are {value} times as high (95% interval {low} to {high}; {p:p}).",
            where=where,
            event=phrases.event(sample),
            p=row["p"],
            **ratio,
        )
    fields = {"where": where, "name": sample.response, "p": row["p"]} | phrases.interval(
        *step * (abs(row["b"]) + reach)
    )
    if row["b"] > 0:
        return _("{where}, {name} is on average higher by {value} (95% interval {low} to {high}; {p:p}).", **fields)
    return _("{where}, {name} is on average lower by {value} (95% interval {low} to {high}; {p:p}).", **fields)


def _term(result: Regression, name: str, columns: list[int]) -> Iterator[Message]:
    tests = result.coefficients.loc[[result.sample.predictors[at].key for at in columns]]
    if len(columns) > 1:
        yield _("The response differs between the categories of {name} ({p:p}).", name=name, p=result.terms["p"][name])
        if not (tests["p"] < ALPHA).any():
            yield _("None of them differs significantly from the baseline itself.")
    order = np.argsort(tests["p"].to_numpy(), kind="stable")[:_DESCRIBED_LEVELS]
    yield from (_sentence(result, columns[at]) for at in sorted(order) if tests["p"].iloc[at] < ALPHA)
    if len(columns) == 1:
        r, p = result.correlations.loc[tests.index[0], ["r", "p"]]
        if p < ALPHA and r * tests["b"].iloc[0] < 0:
            yield _("Taken alone, it is related the other way (r = {r:.2f}).", r=r)


def described(result: Regression) -> Iterator[Message | Finding]:
    terms, significant = result.sample.terms(result.model.columns), significant_terms(result)
    if len(terms) > 1:
        yield _("Each coefficient compares cases that are equal in all the other predictors.")
    yield _("The model describes an association, and does not show a cause.")
    for name in significant[:_DESCRIBED]:
        yield Finding(f"term{terms[name][0] + 1}", *_term(result, name, terms[name]))
    said = []
    if further := significant[_DESCRIBED:]:
        said.append(_("The association is also significant for {names}.", names=further))
    if others := [name for name in terms if name not in significant]:
        said.append(_("Once the others are taken into account, no association is shown for {names}.", names=others))
    alone = result.correlations["p"] < ALPHA
    if shared := [name for name in others if alone.get(name, False)]:
        said.append(
            about(
                "On its own {names} is correlated with the response, but adds little to the other predictors.",
                "On their own {names} are correlated with the response, but each adds little to the other predictors.",
                shared,
            )
        )
    yield Finding("others", *said)


def overview(result: Regression) -> Message:
    """The directions alone, for the first page and the conclusion."""
    sample, terms, names = result.sample, result.sample.terms(result.model.columns), significant_terms(result)
    if not names:
        return _("No single predictor is significant once the others are taken into account.")
    variables = [name for name in names if sample.predictors[terms[name][0]].level is None]
    subject: Text = sample.response
    if result.is_logistic:
        subject = _("the probability of {event}", event=phrases.event(sample))
    rising, falling = ([name for name in variables if sign * result.coefficients["b"][name] > 0] for sign in (1, -1))
    parts = [
        *([_("rises with {names}", names=listed(rising, _KEY_NAMES))] if rising else []),
        *([_("falls with rising {names}", names=listed(falling, _KEY_NAMES))] if falling else []),
    ]
    if categories := [name for name in names if name not in variables]:
        parts.append(_("differs between the categories of {names}", names=listed(categories, _KEY_NAMES)))
    fields = {"subject": subject, "directions": joined(parts, "; ") if len(parts) > 2 else listed(parts)}
    if len(terms) == 1:
        return _("In these data, {subject} {directions}.", **fields)
    return _("With the other predictors equal, {subject} {directions}.", **fields)
