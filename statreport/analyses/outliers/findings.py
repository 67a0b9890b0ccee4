"""Which cases are unusual, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.outliers.compute import Outliers
from statreport.analyses.outliers.pattern import MANY_CASES
from statreport.core.language import Message, _, joined, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.ordination.adequacy import p_phrase

ONE_GROUP, SMALLER_GROUP = 0.9, 0.7  # its share of the flagged cases, and of all
ONE_VARIABLE = 0.5
EXTREME_VALUE = 3.0
BORDERLINE = 0.1  # of the cut, on either side
SHIFTED_SPREAD = 1.25
FEW_CASES_PER_DIMENSION, FEW_TO_TEST = 5, 20
_NAMED = 5


def key(result: Outliers) -> Prose:
    rows, n = result.flagged_rows, result.dataset.n
    names = listed(result.dataset.cases[rows[:_NAMED]], _NAMED, len(rows))
    match result.pattern:
        case "none":
            yield _("No case lies so far from the rest that it counts as an outlier.")
        case "stray":
            yield ngettext(
                "{n} case lies unusually far from the rest and is worth checking: {names}.",
                "{n} cases lie unusually far from the rest and are worth checking: {names}.",
                len(rows),
                names=names,
            )
        case "group":
            yield _(
                "Some cases ({count} of {cases}) lie together, apart from the rest, so they are a second group "
                "rather than stray outliers. Farthest first, they are: {names}.",
                count=len(rows),
                cases=n,
                names=names,
            )
        case "tails":
            yield _(
                "Some cases ({count} of {cases}) lie farther out than a normal distribution allows, which points to "
                "long tails or groups more than to single errors. The farthest are: {names}.",
                count=len(rows),
                cases=n,
                names=listed(result.dataset.cases[rows[:3]]),
            )


def cases(result: Outliers) -> Prose:
    opening = _(
        "The Mahalanobis distance D says how far a case is from the centre, allowing for the variables' spreads and "
        "correlations."
    )
    if len(result.flagged_rows):
        yield joined([opening, *_flagged(result), *_borderline(result), *_farthest(result)])
        yield Finding("pattern", *_shared(result), *_advice(result))
    else:
        yield joined([opening, *_unflagged(result)])


def _unflagged(result: Outliers) -> Iterator[Message]:
    row = int(result.deciding2.argmax())
    yield _(
        "No case is flagged: even the farthest ({case}, D² = {distance:.2f}) is within the cut-off of {cut:.2f}.",
        case=str(result.dataset.cases[row]),
        distance=result.deciding2[row],
        cut=result.screening.deciding.cut,
    )
    if result.classical2[row] > result.screening.classical.cut:
        yield _("It does pass the exact cut-off of the classical distance, which is lower, so it is worth a look.")
    elif result.dataset.n < FEW_CASES_PER_DIMENSION * result.screening.rank:
        yield _("With so few cases for each variable, only a very distant case could be flagged.")


def _flagged(result: Outliers) -> Iterator[Message]:
    rows = result.flagged_rows
    yield ngettext(
        "{n} case is flagged, because its D² passes the cut-off of {cut:.2f}.",
        "{n} cases are flagged, because their D² passes the cut-off of {cut:.2f}.",
        len(rows),
        cut=result.screening.deciding.cut,
    )
    if hidden := int(np.count_nonzero(result.classical2[rows] <= result.screening.classical.cut)):
        yield ngettext(
            "The classical distance would miss {n} case, because far cases inflate the spread that it is measured by; "
            "the robust distance uses only the regular cases.",
            "The classical distance would miss {n} cases, because far cases inflate the spread that it is measured by; "
            "the robust distance uses only the regular cases.",
            hidden,
        )


def _borderline(result: Outliers) -> Iterator[Message]:
    """Where the verdict hangs on little, a reader should know."""
    shares = result.deciding2 / result.screening.deciding.cut
    if shares.max() > 1 + BORDERLINE:
        return
    yield _("The cut-off is passed only narrowly.")
    if len(near := np.flatnonzero((shares <= 1) & (shares > 1 - BORDERLINE))):
        names = result.dataset.cases[near[np.argsort(-shares[near], kind="stable")]]
        yield _("Just short of it: {names}.", names=listed(names, _NAMED))


def _farthest(result: Outliers) -> Iterator[Message]:
    first = result.flagged.iloc[0]
    values = {"case": str(result.flagged.index[0]), "distance": result.deciding2[result.flagged_rows[0]]}
    if abs(first["deviation"]) < EXTREME_VALUE:
        yield _(
            "The farthest case ({case}, D² = {distance:.2f}) has no extreme value: it is the combination of its "
            "values that is unusual.",
            **values,
        )
        return
    values |= {"name": first["variable"], "z": first["deviation"]}
    if first["deviation"] > 0:
        yield _(
            "The farthest case ({case}, D² = {distance:.2f}) stands out most by a high value of the variable {name} "
            "(standardized value {z:.2f}).",
            **values,
        )
    else:
        yield _(
            "The farthest case ({case}, D² = {distance:.2f}) stands out most by a low value of the variable {name} "
            "(standardized value {z:.2f}).",
            **values,
        )


def _shared(result: Outliers) -> Iterator[Message]:
    """What the flagged cases have in common."""
    rows, groups = result.flagged_rows, result.dataset.groups
    if len(rows) < MANY_CASES:
        return
    if groups is not None:
        counts = groups.iloc[rows].value_counts()
        if counts.iloc[0] >= ONE_GROUP * len(rows) and (groups == counts.index[0]).mean() < SMALLER_GROUP:
            yield _(
                "The flagged cases come mainly from one group: {name} ({count} of {flagged}).",
                name=str(counts.index[0]),
                count=int(counts.iloc[0]),
                flagged=len(rows),
            )
    extreme = result.flagged.loc[result.flagged["deviation"].abs() >= EXTREME_VALUE, "variable"].value_counts()
    if result.dataset.p > 1 and len(extreme) and extreme.iloc[0] > ONE_VARIABLE * len(rows):
        yield _(
            "One variable is the most extreme in {count} of the {flagged} flagged cases: {name}.",
            name=extreme.index[0],
            count=int(extreme.iloc[0]),
            flagged=len(rows),
        )


def _advice(result: Outliers) -> Iterator[Message]:
    if result.pattern == "group":
        yield _(
            "So many cases on one side are a group of their own. Nothing was removed: find out what they have in "
            "common, and consider analysing the two groups separately."
        )
    elif result.pattern == "tails":
        yield _(
            "The cut-off assumes one normal distribution, and skewed variables, rating scales or groups put more "
            "cases past it. Nothing was removed: read the flags as a list of cases to look at, not as errors."
        )
    else:
        yield _(
            "Nothing was removed. Check the flagged values against their source, and leave a case out (with "
            "{--exclude-cases}) only if it is an error or doesn't belong to the population studied."
        )


def estimates(result: Outliers) -> Prose:
    if not result.is_robust or not len(result.flagged_rows):
        return
    frame = result.estimates
    ratios = frame["sd"] / frame["robust_sd"]
    if ratios.max() < SHIFTED_SPREAD:
        yield _("The far cases change no variable's standard deviation by much.")
        return
    most = int(ratios.argmax())
    yield _(
        "The far cases inflate the variable {name} most: its standard deviation is {sd:.4g}, against a robust "
        "estimate of {robust:.4g}.",
        name=frame.index[most],
        sd=frame["sd"].iloc[most],
        robust=frame["robust_sd"].iloc[most],
    )


def normality(result: Outliers) -> Prose:
    tests, alpha = result.normality.iloc[0], result.options.alpha
    skewed, tailed = tests["skewness_p"] < alpha, tests["kurtosis_p"] < alpha
    if skewed:
        yield _("By Mardia's test the data are skewed ({p}).", p=p_phrase(tests["skewness_p"]))
    if tailed:
        p = p_phrase(tests["kurtosis_p"])
        yield (
            _("The tails are longer than those of a normal distribution ({p}).", p=p)
            if tests["kurtosis_z"] > 0
            else _("The tails are shorter than those of a normal distribution ({p}), as groups can make them.", p=p)
        )
    if not skewed and not tailed:
        yield _("Mardia's tests find no departure from a multivariate normal distribution.")
    elif result.pattern in ("stray", "group"):
        yield _("The tests include the flagged cases, which may be the cause.")
    else:
        yield _("The cut-offs assume a normal distribution, so here they are only a guide.")
    if result.dataset.n < FEW_CASES_PER_DIMENSION * result.screening.rank or result.dataset.n < FEW_TO_TEST:
        yield _("With so few cases the tests are only rough.")


FINDINGS: Findings[Outliers] = named(key, cases, estimates, normality)
