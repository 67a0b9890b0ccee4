"""How the two sets are related, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.canonical.compute import Canonical
from statreport.core.language import Message, _, cite, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.models.roots import CASES_PER_VARIABLE, MOST_READ, NAMED, how_many, overlapping, profile
from statreport.numerics.correlations import critical_correlation
from statreport.numerics.normality import sampling_notes
from statreport.numerics.significance import ALPHA
from statreport.ordination.loadings import sides

_RELATIONS = {
    "strong": _("The two sets of variables are strongly related (canonical R = {r:.2f}, {p:p})."),
    "moderate": _("The two sets of variables are moderately related (canonical R = {r:.2f}, {p:p})."),
    "weak": _("The two sets of variables are related, but weakly (canonical R = {r:.2f}, {p:p})."),
    "none": _("The two sets of variables show no significant relation (canonical R = {r:.2f}, {p:p})."),
    "one_case": _("The two sets of variables seem related (canonical R = {r:.2f}, {p:p})."),
    "exact": _(
        "A combination of one set equals a combination of the other exactly (canonical R = 1), as happens when shares "
        "add up to a whole or one variable was computed from others."
    ),
}


def headline(result: Canonical) -> Iterator[Finding]:
    if result.no_model:
        yield Finding("correlations", result.no_model)
        return
    r, p = result.roots.iloc[0][["canonical_r", "p"]]
    verdict = cite(_RELATIONS[result.relation].filled(r=r, p=p), table="roots")
    yield Finding("roots", verdict, *_doubts(result))


def _doubts(result: Canonical) -> Iterator[Message]:
    if result.relation == "one_case":
        case, r, p = result.influence.iloc[0]
        sentence = _(
            "However, this rests on the case {case}, without which the relation is not significant (R = {r:.2f}, "
            "{p:p})."
        )
        yield cite(sentence.filled(case=case, r=r, p=p), table="influence")
    elif result.relation == "exact":
        yield _("An exact tie says nothing new: leave one of its variables out with {--exclude}.")
    elif result.interpreted and result.is_small:
        yield _("With so few cases for the variables, this overstates the correlation that new data would show.")


def key(result: Canonical) -> Prose:
    yield from headline(result)
    if result.interpreted and result.relation != "exact":
        yield Finding("meaning.R1", _meaning(result, 0), *_dominated(result, 0))
        yield Finding("redundancy", _explained(result))


def assumptions(result: Canonical) -> Prose:
    first, second = (listed(names) for names in result.correlation.axes)
    yield Finding("sets", _("The first set holds {first}, and the second {second}.", first=first, second=second))
    if result.no_model:
        return
    yield _("The method finds linear relations, and its tests assume normally distributed variables.")
    if names := result.not_normal:
        sentence = _(
            "The Shapiro–Wilk test rejects normality for {names}, so the p values are approximate.",
            names=listed(names, NAMED),
        )
    else:
        sentence = _("The Shapiro–Wilk tests find no significant departure from that.")
    yield cite(sentence, table="assumptions")
    yield from sampling_notes(result.dataset.n)
    yield from overlapping(result.assumptions["tolerance"].iloc[np.concatenate(result.kept)])
    if result.is_small:
        yield _(
            "There are fewer than {count} cases for each variable, so the weights and loadings may change much in "
            "another sample.",
            count=CASES_PER_VARIABLE,
        )


def correlations(result: Canonical) -> Prose:
    frame = result.correlation
    row, column = divmod(int(frame.abs().to_numpy().argmax()), frame.shape[1])
    r = frame.to_numpy()[row, column]
    if abs(r) > critical_correlation(result.dataset.n, ALPHA / frame.size):
        names = {"first": frame.index[row], "second": frame.columns[column]}
        sentence = _("Between the sets, the closest single pair is {first} and {second} (r = {r:.2f}).", r=r, **names)
    else:
        sentence = _("No single correlation between the sets is significant once their number is allowed for.")
    yield cite(sentence, table="correlation")
    if result.no_model:
        yield Finding("model", result.no_model)


def roots(result: Canonical) -> Prose:
    chi2, df, p = result.roots.iloc[0][["chi2", "df", "p"]]
    values = {"chi2": chi2, "df": int(df), "p": p}
    if result.relation == "none":
        yield _(
            "The hypothesis that the sets are uncorrelated is not rejected at the 5% level (χ² = {chi2:.2f}, df = "
            "{df}, {p:p}).",
            **values,
        )
        sentence = _(
            "Chance alone could give a canonical correlation of {r:.2f}, so the roots are not interpreted.",
            r=result.roots["canonical_r"].iloc[0],
        )
        yield cite(sentence, table="roots")
        yield _("Roots that aren't significant are not interpreted; {--detail full} prints their tables all the same.")
        return
    if result.relation != "exact":
        yield _(
            "The hypothesis that the sets are uncorrelated is rejected at the 5% level (χ² = {chi2:.2f}, df = {df}, "
            "{p:p}).",
            **values,
        )
    yield next(headline(result)).text
    if result.interpreted:
        yield from how_many(result.roots)


def meaning(result: Canonical) -> Prose:
    if not result.interpreted:
        yield _("No relation of the sets has been shown, so the roots are not interpreted.")
    for index, root in enumerate(result.roots.index[: min(result.interpreted, MOST_READ)]):
        name, r = result.axes[index], result.roots["canonical_r"].iloc[index]
        opening = _("{root} has a canonical correlation of {r:.2f}.", root=name, r=r)
        yield Finding(
            root, cite(opening, figure=None if index else "scores"), _meaning(result, index), *_dominated(result, index)
        )


def _dominated(result: Canonical, index: int) -> Iterator[Message]:
    if case := result.dominant_case(index):
        yield _("The case {case} alone gives over a third of this correlation.", case=case)


def _meaning(result: Canonical, index: int) -> Message:
    """By the loadings, which unlike the weights don't depend on how the variables of a set overlap."""
    first, second = (sides(frame.iloc[:, index]) for frame in result.loadings)
    if not any(first) or not any(second):
        return _("The root has no clear meaning, because in one of the sets no variable follows it closely.")
    values = {"first": profile(*first), "second": profile(*second)}
    if index:
        return _("Apart from the earlier roots, cases with {first} tend to have {second}.", **values)
    return _("Cases with {first} tend to have {second}.", **values)


def _explained(result: Canonical) -> Message:
    first, second = result.sets["redundancy"]
    sentence = _(
        "The first set accounts for {second:.1f}% of the variance of the second, and the second for {first:.1f}% of "
        "that of the first.",
        first=first,
        second=second,
    )
    return cite(sentence, table="redundancy")


def redundancy(result: Canonical) -> Prose:
    yield _explained(result)
    if result.interpreted and result.shares_little:
        yield _("The relation is significant, but leaves nearly all the variation of both sets unexplained.")
    elif result.interpreted and result.count > 1:
        row = result.redundancy.iloc[0]
        yield _(
            "The first root alone gives {second:.1f}% and {first:.1f}%.",
            first=row["first_redundancy"],
            second=row["second_redundancy"],
        )


def conclusion(result: Canonical) -> Prose:
    if result.relation == "none":
        yield Finding("roots", _("The data give no evidence of a linear relation between the two sets."))
    elif result.relation == "one_case":
        case = result.influence["case"].item()
        sentence = _("The correlations should not be interpreted until the case {case} has been checked.", case=case)
        yield Finding("roots", sentence)
    elif result.relation == "exact":
        yield Finding("roots", _("An identity ties the two sets, so their first root is no statistical finding."))
    elif result.interpreted and result.shares_little:
        yield Finding("roots", _("The two sets are associated, but knowing one tells little about the other."))
    elif result.interpreted:
        sentence = ngettext(
            "The two sets are associated along {n} dimension. The analysis does not show whether either influences "
            "the other.",
            "The two sets are associated along {n} independent dimensions. The analysis does not show whether either "
            "influences the other.",
            result.interpreted,
        )
        yield Finding("roots", sentence)


FINDINGS: Findings[Canonical] = named(key, assumptions, correlations, roots, meaning, redundancy, conclusion)
