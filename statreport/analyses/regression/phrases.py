"""Names, the equation and the notes, which several parts of the report print."""

from collections.abc import Iterable, Iterator

import numpy as np

from statreport.analyses.regression.design import Predictor, Sample
from statreport.analyses.regression.model import Model
from statreport.core.language import Message, Text, _, joined, listed_cases, ngettext

_LONGEST_EQUATION = 25  # coefficients
_MOST_DECIMALS = 6
FLATTERED = _("The predictors were selected on these same data, which flatters the fit and the p values.")


def interval(value: float, low: float, high: float) -> dict[str, Message]:
    """With the same decimals, as many as its lower half needs."""
    needed = 1 - np.floor(np.log10(max(min(value - low, abs(value) or np.inf), 1e-12)))
    spec = f".{needed:.0f}f" if 0 < needed <= _MOST_DECIMALS else ".0f" if needed <= 0 and high < 1e13 else ".4g"
    numbers = {"value": value, "low": low, "high": high}
    return {key: Message(f"{{number:{spec}}}", {"number": number}) for key, number in numbers.items()}


def term_name(sample: Sample, name: str) -> Text:
    """A transformed variable is named as such, since its coefficient isn't in its own units."""
    transform = sample.data.transform if name in sample.data.variables else "none"
    forms: dict[str, Text] = {"log": Message("ln {name}", {"name": name}), "rank": _("rank of {name}", name=name)}
    return forms.get(transform, name)


def label(sample: Sample, predictor: Predictor) -> Text:
    if predictor.level is None:
        return term_name(sample, predictor.name)
    return joined([predictor.name, predictor.level], ": ")


def event(sample: Sample) -> Message:
    return joined([sample.response, sample.outcomes[1]], " = ")


def equation(model: Model) -> Message | None:
    if model.size > _LONGEST_EQUATION:
        return None
    sample = model.sample
    left = Message("logit P({event})", {"event": event(sample)}) if sample.outcomes else sample.response
    parts = [Message("{left} = {b:.6g}", {"left": left, "b": model.b[0]})]
    for each, b in zip(model.predictors, model.b[1:], strict=True):
        name = label(sample, each) if each.level is None else joined(["[", label(sample, each), "]"], "")
        parts.append(
            Message("{sign} {b:.6g}\u00a0·\u00a0{name}", {"sign": "−+"[int(b >= 0)], "b": abs(b), "name": name})
        )
    return joined(parts)


def left_out(sample: Sample) -> Iterator[Message]:
    """The predictors that can have no coefficient, and why."""
    labels, scatter = [label(sample, each) for each in sample.predictors], sample.scatter
    varies = scatter.lengths[:-1] > 0
    if constant := [sample.predictors[at].name for at in np.flatnonzero(~varies)]:
        yield _("Left out as constant among the cases that have a response: {names}.", names=constant)
    if not sample.is_crowded:
        for at in np.setdiff1d(np.flatnonzero(varies), sample.usable):
            yield _(
                "The predictor {name} is left out, because it follows exactly from {sources}.",
                name=labels[at],
                sources=[labels[source] for source in scatter.sources(at)],
            )


def decision(hypothesis: Message, test: Message, is_rejected: bool) -> Message:
    rejected = _("The hypothesis {hypothesis} is rejected ({test}).")
    kept = _("The hypothesis {hypothesis} is not rejected ({test}).")
    return (rejected if is_rejected else kept).filled(hypothesis=hypothesis, test=test)


def unknown_levels(cases: Iterable[object]) -> Message:
    names = list(cases)
    return ngettext(
        "No prediction is possible for {n} case, whose category never occurs with a known response: {names}.",
        "No prediction is possible for {n} cases, whose category never occurs with a known response: {names}.",
        len(names),
        names=listed_cases(names),
    )
