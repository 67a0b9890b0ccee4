"""What a linear ordering shows, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.rank.compute import ENDS, OPPOSED, Ranking
from statreport.analyses.rank.options import METHOD_NAMES
from statreport.analyses.rank.screening import HIGH_CORRELATION, LOW_VARIATION
from statreport.core.language import Message, Text, _, about, advice, cite, joined, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named

_NOTABLE = 0.5  # standard deviations
_NAMED_VARIABLES, _NAMED_PAIRS, _NAMED_CASES = 3, 3, 5


def _case(result: Ranking, place: int) -> Text:
    """The case in this row of the ranking, counted from 0."""
    name = result.dataset.cases[result.order[place]]
    return _("case {number}", number=str(name)) if result.dataset.cases.dtype.kind == "i" else str(name)


def _cases(result: Ranking, rows: range | list[int]) -> Text:
    return listed((_case(result, row) for row in rows), _NAMED_CASES, len(rows))


def key(result: Ranking) -> Prose:
    yield Finding("ranking", *_ends(result))
    if "agreement" in result.verdicts:
        yield Finding("agreement", _agreement(result), vital=result.verdicts["agreement"] == "low")
    yield Finding("sensitivity", _leader(result))
    if result.candidates.failing:
        yield Finding("variables", *(result.notes or _faults(result)))


def variables(result: Ranking) -> Prose:
    yield Finding("screening", *_screening(result))
    yield Finding("characters", *_characters(result))


def _characters(result: Ranking) -> Iterator[Message]:
    characters, weights = result.variables["character"], result.variables["weight"]
    rising, falling = (list(characters.index[characters == kind]) for kind in ("stimulant", "destimulant"))
    if len(rising) == len(characters):
        yield _("All the variables are stimulants: a higher value is better.")
    elif rising:
        yield about(
            "The variable {names} is a stimulant: a higher value is better.",
            "The variables {names} are stimulants: a higher value is better.",
            rising,
        )
    if falling:
        yield about(
            "The variable {names} is a destimulant: a lower value is better.",
            "The variables {names} are destimulants: a lower value is better.",
            falling,
        )
    for name, best in result.variables.get("best", weights[:0]).dropna().items():
        yield _("The variable {name} is a nominant, whose best value is {best:g}.", name=name, best=best)
    equal = np.ptp(weights) < 1e-12
    weighing = (
        _("All have the same weight.")
        if equal
        else _("The greatest weight is that of {names}.", names=list(weights.index[weights == weights.max()]))
    )
    yield cite(weighing, table="variables")


def _screening(result: Ranking) -> Iterator[Message]:
    yield from (cite(fault, table="screening") for fault in _faults(result))
    if not result.candidates.nearly_constant and result.screening["cv"].notna().any():
        yield cite(_("No coefficient of variation is under {limit:g}%.", limit=LOW_VARIATION), table="screening")
    if not result.candidates.redundant_pairs:
        yield _("No two variables correlate beyond ±{limit:g}, so none repeats another.", limit=HIGH_CORRELATION)
    if unsigned := list(result.screening.index[result.screening["cv"].isna()]):
        yield _("The coefficient of variation is not defined for values of both signs ({names}).", names=unsigned)
    yield from result.notes
    if result.candidates.failing and not result.screened_out:
        yield _("All the variables were nevertheless kept in this ranking.")
        yield advice(_("To rank without the variables that fail the screening, give {--screen}."))


def _faults(result: Ranking) -> Iterator[Message]:
    if flat := result.candidates.nearly_constant:
        yield about(
            "The variable {names} varies little: its coefficient of variation is under {limit:g}%.",
            "The variables {names} vary little: their coefficients of variation are under {limit:g}%.",
            flat,
            limit=LOW_VARIATION,
        )
    for first, second, r in result.candidates.redundant_pairs[:_NAMED_PAIRS]:
        yield _("The variables {a} and {b} carry nearly the same information (r = {r:.2f}).", a=first, b=second, r=r)
    if (more := len(result.candidates.redundant_pairs) - _NAMED_PAIRS) > 0:
        yield ngettext("So does {n} more pair.", "So do {n} more pairs.", more)


def _ends(result: Ranking) -> Iterator[Message]:
    places, method = result.ranking[f"{result.main}_place"].to_numpy(), METHOD_NAMES[result.main]
    tied, score = len(result.first_cases), result.ranking[result.main].iloc[0]
    if tied > 1:
        first = _("The first place is shared by {cases} ({method}: {score:.3f}).", cases=_cases(result, range(tied)))
    else:
        first = _("The first place goes to {case} ({method}: {score:.3f}).", case=_case(result, 0))
    yield first.filled(method=method, score=score)
    last = np.flatnonzero(places == places[-1]).tolist()
    if following := [row for row in np.flatnonzero(places <= ENDS).tolist() if tied <= row < last[0]]:
        yield ngettext("Next comes {cases}.", "Next come {cases}.", len(following), cases=_cases(result, following))
    yield ngettext(
        "The last place goes to {cases} ({score:.3f}).",
        "The last place is shared by {cases} ({score:.3f}).",
        len(last),
        cases=_cases(result, last),
        score=result.ranking[result.main].iloc[-1],
    )


def ranking(result: Ranking) -> Prose:
    *opening, last = _ends(result)
    yield from (*opening, cite(last, table="ranking", figure="scores"))
    if result.main == "hellwig" and (result.ranking["hellwig"] < 0).any():
        yield _("A negative measure marks a case that lies unusually far from the pattern.")
    high, above, below, low = result.members["size"].tolist()
    sizes = _(
        "The four classes, from the highest to the lowest, hold {high}, {above}, {below} and {low} of the cases.",
        high=high,
        above=above,
        below=below,
        low=low,
    )
    yield Finding("classes", cite(sizes, table="members"))


def _agreement(result: Ranking) -> Message:
    return {
        "high": _("The methods give very similar rankings (Kendall's τ is at least {tau:.2f})."),
        "fair": _("The methods give broadly similar rankings (Kendall's τ is at least {tau:.2f})."),
        "low": _("The ranking depends markedly on the method (Kendall's τ falls to {tau:.2f})."),
    }[result.verdicts["agreement"]].filled(tau=result.least_agreement)


def agreement(result: Ranking) -> Prose:
    if "agreement" not in result.verdicts:
        return
    yield cite(_agreement(result), table="agreement")
    spans = np.ptp(result.places.to_numpy()[result.order], axis=1)
    if not spans.any():
        yield _("Every case has the same place under all of them.")
        return
    mean = result.agreement.mean()
    if len(result.methods) > 2 and np.sort(mean)[1] - mean.min() > 0.01:
        yield _("The method that departs most from the others is {method}.", method=METHOD_NAMES[str(mean.idxmin())])
    row = int(spans.argmax())
    places = result.places.iloc[result.order[row]]
    moved = _(
        "The largest difference is for {case}, whose place ranges from {best} to {worst}.",
        case=_case(result, row),
        best=int(places.min()),
        worst=int(places.max()),
    )
    yield cite(moved, figure="places")


def _strengths(result: Ranking, row: int) -> tuple[list[str], list[str]]:
    """The variables that raise and that lower a case's score most, by weight and standardized value."""
    z = result.standardized.iloc[result.order[row]]
    pull = (z * result.variables["weight"]).sort_values(key=np.abs, ascending=False, kind="stable").index
    return list(pull[z[pull] >= _NOTABLE][:_NAMED_VARIABLES]), list(pull[z[pull] <= -_NOTABLE][:_NAMED_VARIABLES])


def _profile(result: Ranking, row: int) -> Message:
    (strong, weak), place = _strengths(result, row), int(result.ranking[f"{result.main}_place"].iloc[row])
    values = {"case": _case(result, row), "place": place, "strong": strong, "weak": weak}
    if strong and weak:
        return _("In place {place}, {case} does best in {strong}, but is worse than average in {weak}.", **values)
    if strong:
        return _("In place {place}, {case} does best in {strong}, and has no marked weakness.", **values)
    if weak:
        return _("In place {place}, {case} does worst in {weak}, and has no marked strength.", **values)
    return _("In place {place}, {case} is near the average in every variable.", **values)


def leaders(result: Ranking) -> Prose:
    for row in range(min(ENDS, result.dataset.n - 1)):
        yield _profile(result, row)
    yield cite(_profile(result, -1), table="leaders")
    r = result.influence["r"]
    if opposed := list(r.index[r < OPPOSED]):
        against = about(
            "The variable {names} runs against the ranking: the cases that are better in it tend to rank lower.",
            "The variables {names} run against the ranking: the cases that are better in them tend to rank lower.",
            opposed,
        )
        check = advice(_("Check that {--destimulants} gives the right direction for {names}.", names=opposed))
        yield Finding("opposed", cite(against, table="influence"), check)


def _leader(result: Ranking) -> Message:
    case, verdict = _case(result, 0), result.verdicts["leader"]
    if verdict == "shared":
        return _("The measure singles out no one best case.")
    if verdict == "method":
        rivals = np.flatnonzero((result.places.to_numpy()[result.order] == 1).any(axis=1)).tolist()[1:]
        return _(
            "The first place depends on the method: other methods give it to {cases}.", cases=_cases(result, rivals)
        )
    if verdict == "variable":
        needed = list(result.variables.index[result.shifts[result.order[0]] > 0])
        return about(
            "The first place of {case} is lost if the variable {names} is left out.",
            "The first place of {case} is lost if any one of the variables {names} is left out.",
            needed,
            case=case,
        )
    return _("The first place of {case} holds whichever variable is left out.", case=case)


def sensitivity(result: Ranking) -> Prose:
    moves = result.influence["mean_shift"]
    if not moves.any():
        yield _("No case changes its place when any one variable is left out.")
        return
    if result.verdicts["stability"] == "stable":
        yield _("The ranking as a whole does not rest on any single variable.")
    else:
        yield _("The ranking is sensitive to the choice of variables.")
    most = _(
        "Leaving out {name} changes it most: a case's place then changes by {mean:.1f} on average.",
        name=moves.idxmax(),
        mean=moves.max(),
    )
    yield cite(most, table="influence")
    shifts = np.abs(result.shifts[result.order])
    row, column = divmod(int(shifts.argmax()), shifts.shape[1])
    largest = _(
        "The largest single change is for {case}, from place {place} to place {other} without {name}.",
        case=_case(result, row),
        place=int(result.sensitivity["place"].iloc[row]),
        other=int(result.without.to_numpy()[result.order[row], column]),
        name=result.variables.index[column],
    )
    yield joined([cite(largest, figure="ranges"), _leader(result)])


def conclusion(result: Ranking) -> Prose:
    tied, (strong, _weak) = len(result.first_cases), _strengths(result, 0)
    worst = _cases(result, np.flatnonzero(result.sensitivity["place"] == result.sensitivity["place"].max()).tolist())
    sentences = [
        _(
            "By these variables, the best result is that of {best} and the worst that of {worst}.",
            best=_cases(result, range(tied)),
            worst=worst,
        )
    ]
    if strong and tied == 1:
        sentences.append(_("The leader owes its place mainly to {names}.", names=strong))
    yield Finding("ranking", *sentences)
    is_firm = result.verdicts["stability"] == "stable" and result.verdicts.get("agreement", "high") == "high"
    firm = _("The order as a whole is firm, though neighbouring cases may change places.")
    loose = _("Single places depend on the methods and variables chosen, so small differences mean little.")
    yield Finding("sensitivity", firm if is_firm else loose)


FINDINGS: Findings[Ranking] = named(key, variables, ranking, agreement, leaders, sensitivity, conclusion)
