"""How the groups differ, in words."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from statreport.analyses.compare.assumptions import NAMED, assumptions
from statreport.analyses.compare.compute import Comparison
from statreport.analyses.compare.variables import RANKS, WELCH
from statreport.core.arrays import Integers
from statreport.core.language import Message, Text, _, about, cite, joined, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.core.table import row_values
from statreport.models.covariances import BOX_ALPHA
from statreport.numerics.contingency import SIMULATED_TABLES, expected_counts
from statreport.numerics.significance import ALPHA

_DESCRIBED = 6
_MEDIUM_AND_LARGE = {"d": (0.5, 0.8), "eta2": (0.06, 0.14)}  # Cohen's conventions
_SIZES = (
    _("The effect is small for {names}."),
    _("The effect is of medium size for {names}."),
    _("The effect is large for {names}."),
)
# By whether the groups are two, and whether ranks are compared. The test and the full stop follow.
_CONTRASTS = {
    (True, False): _("The mean of {name} is {most} in the group {top}, higher by {gap:.3g} than in the group {bottom}"),
    (False, False): _(
        "The mean of {name} is highest in the group {top}, at {most}, and lowest in the group {bottom}, at {least}"
    ),
    (True, True): _(
        "The values of {name} tend to be higher in the group {top} than in the group {bottom}, with medians of {most} "
        "and {least}"
    ),
    (False, True): _(
        "The values of {name} tend to be highest in the group {top}, with a median of {most}, and lowest in the group "
        "{bottom}, with {least}"
    ),
}
_TIED = _(
    "The values of {name} tend to be higher in the group {top} than in the group {bottom}, with mean ranks of {most} "
    "and {least}"
)


def key(result: Comparison) -> Iterator[Finding]:
    largest = [_contrast(result, name) for name in result.differing[:1]]
    yield Finding("differences", *_outcome(result), *largest)
    if result.ungrouped:
        yield Finding("groups", result.ungrouped, vital=True)


def groups(result: Comparison) -> Prose:
    sizes = result.sizes["size"].rename(result.groups.names)
    if sizes.min() == sizes.max():
        sentence = ngettext("Each group by {name} has {n} case.", "Each group by {name} has {n} cases.", sizes.min())
    else:
        sentence = _("The sizes of the groups by {name} range from {least} ({smallest}) to {most} ({largest}).")
    ends = {"least": sizes.min(), "smallest": sizes.idxmin(), "most": sizes.max(), "largest": sizes.idxmax()}
    yield cite(sentence.filled(name=result.dataset.grouping, **ends), table="sizes")
    if result.dataset.p and len(single := sizes.index[sizes == 1]):
        yield about(
            "The group {names} has only one case, and so no variance, which Welch's tests need.",
            "The groups {names} have only one case each, and so no variance, which Welch's tests need.",
            single,
            NAMED,
        )


def _outcome(result: Comparison) -> Iterator[Message]:
    tested, found = int(result.decisions["p"].count()), result.differing
    values: dict[str, Any] = {"name": result.dataset.grouping, "count": tested, "names": listed(found, 4)}
    if not tested:
        yield _("No variable varies among the cases that have a group, so there is nothing to test.")
    elif not found and tested == 1:
        only = {"variable": result.decisions["p"].idxmin(), "p": result.decisions["p"].min()}
        yield _("The groups by {name} do not differ significantly in {variable} ({p:p}).", **values, **only)
    elif not found:
        yield _("The groups by {name} do not differ significantly in any single variable.", **values)
        if result.difference == "joint":
            yield _("They do differ when the variables are tested together.")
    elif len(found) == tested > 2:
        yield _("The groups by {name} differ significantly in all {count} variables.", **values)
    elif len(found) == tested:
        yield _("The groups by {name} differ significantly in {names}.", **values)
    else:
        yield _(
            "The groups by {name} differ significantly in {found} of the {count} variables: {names}.",
            found=len(found),
            **values,
        )


def differences(result: Comparison) -> Prose:
    decisions = result.decisions
    if result.dataset.p:
        yield _("The null hypothesis, tested at the 5% level, is that a variable has the same level in every group.")
    if (tested := int(decisions["p"].count())) > 1:
        yield _("As there are {count} tests, the p values in the text are corrected by Holm's method.", count=tested)
    first, *rest = _outcome(result)
    yield from (cite(first, table="decisions"), *rest)
    yield from _doubtful(result, list(result.dataset.variables))
    if tested and len(untested := decisions.index[decisions["p"].isna()]):
        yield _("For {names} there is too little variation to make a test.", names=listed(untested, NAMED))
    if names := result.differing_variables:
        yield from _contrasts(result, names)
        sizes = _sizes(result, names)
        by_size = {
            size: listed(np.array(names, object)[sizes == size], NAMED) for size in sorted({*sizes}, reverse=True)
        }
        yield Finding("sizes", *(_SIZES[size].filled(names=own) for size, own in by_size.items()))


def _doubtful(result: Comparison, names: list[str]) -> Iterator[Message]:
    tests = result.decisions.loc[names]
    if len(doubtful := tests.index[(tests["p"] < ALPHA) & (tests["holm_p"] >= ALPHA)]):
        yield _(
            "For {names}, a difference is significant only before the correction, and may be chance.",
            names=listed(doubtful, NAMED),
        )


def _sizes(result: Comparison, names: list[str]) -> Integers:
    """Which of `_SIZES` each variable's effect has: by d after a t-test, and otherwise by η²."""
    chosen = result.variables.chosen.loc[names]
    sizes = np.searchsorted(_MEDIUM_AND_LARGE["eta2"], chosen["effect"], side="right")
    if result.group_count > 2:
        return sizes
    by_d = np.searchsorted(_MEDIUM_AND_LARGE["d"], result.variables.tests["d"][names].abs(), side="right")
    return np.where(chosen["test"] == "mann_whitney", sizes, by_d)


def _contrasts(result: Comparison, names: list[str]) -> Iterator[Finding]:
    """A paragraph each, named after the variable's place."""
    for name in names[:_DESCRIBED]:
        yield Finding(f"V{list(result.decisions.index).index(name) + 1}", _contrast(result, name, tested=True))


def _contrast(result: Comparison, name: str, tested: bool = False) -> Message:
    """Which group is above which, and by how much. `tested` adds the test's numbers."""
    sentence, test = _of_category(result, name) if name in result.crossed else _of_variable(result, name)
    evidence = Message("{test}; {p:p}", {"test": test, "p": result.decisions["holm_p"][name]})
    return Message(
        "{sentence} ({evidence})." if tested else "{sentence}.", {"sentence": sentence, "evidence": evidence}
    )


def _of_variable(result: Comparison, name: str) -> tuple[Message, Message]:
    each, column = result.variables, list(result.dataset.variables).index(name)
    kind, row = each.kinds[column], row_values(each.tests, column)
    levels = (each.ranks if kind == RANKS else each.means).means[:, column]
    centres = result.groups.statistics["median" if kind == RANKS else "mean"][:, column]
    top, bottom, keys = int(levels.argmax()), int(levels.argmin()), result.groups.titles
    is_tied = centres[top] <= centres[bottom]  # the medians don't show what the ranks do
    most, least = (levels if is_tied else centres)[[top, bottom]]
    values: dict[str, Any] = {"name": name, "top": keys[top], "bottom": keys[bottom], "gap": most - least}
    values |= {"most": _centre(most, least), "least": _centre(least, most)}
    sentence = _TIED if is_tied else _CONTRASTS[result.group_count == 2, kind == RANKS]
    return sentence.filled(**values), _evidence(result, row | {"effect": result.decisions["effect"][name]}, kind)


def _evidence(result: Comparison, row: dict[str, Any], kind: int) -> Message:
    prefix = "welch_" if kind == WELCH else ""
    if kind == RANKS:
        statistic = "U = {u:.1f}" if result.group_count == 2 else "H({df1}) = {kruskal_h:.2f}"
        return Message(statistic + "; η² = {effect:.2f}", row)
    if result.group_count > 2:
        test = _f(row["df1"], row[f"{prefix}df2"], row[f"{prefix}f"])
        return Message("{test}; η² = {effect:.2f}", {"test": test, "effect": row["effect"]})
    low, high = sorted(np.sign(row["difference"]) * row[prefix + end] for end in ("low", "high"))
    return _(
        "95% confidence interval {low:.3g} to {high:.3g}; t({df}) = {t:.2f}; d = {d:.2f}",
        low=low,
        high=high,
        df=_freedom(row[f"{prefix}df"]),
        t=abs(row[f"{prefix}t"]),
        d=abs(row["d"]),
    )


def _freedom(df: float) -> Message:
    return Message("{df:.1f}" if df % 1 else "{df:.0f}", {"df": df})


def _f(df1: float, df2: float, f: float) -> Message:
    return _("F({df1}, {df2}) = {f:.2f}", df1=_freedom(df1), df2=_freedom(df2), f=f)


def _centre(value: float, other: float) -> Message:
    """With enough digits to tell it from the other."""
    shared = np.log10(max(abs(value), abs(other)) / abs(value - other)) if value != other else 0
    return Message(f"{{value:.{min(max(4, int(shared) + 3), 15)}g}}", {"value": value})


def _of_category(result: Comparison, name: str) -> tuple[Message, Message]:
    """Of the level that adds the most to χ²."""
    counts = result.crossed[name].loc[:, result.crossed[name].any()]
    expected = expected_counts(counts.to_numpy(float))
    parts = ((counts - expected) ** 2 / expected).sum(axis=1)
    level = parts.idxmax() if len(counts) > 2 else counts.index[-1]  # of two, the second is usually "yes" or 1
    percent = (100 * counts.T[level] / counts.sum()).rename(result.groups.names)
    sentence = _(
        "In {name}, the category {level} makes up {most:.1f}% of the group {top}, but {least:.1f}% of the "
        "group {bottom}",
        name=name,
        level=level,
        most=percent.max(),
        top=percent.idxmax(),
        least=percent.min(),
        bottom=percent.idxmin(),
    )
    assert result.independence is not None
    test = row_values(result.independence.loc[[name]])
    is_exact = result.decisions["test"][name] == "fisher"
    return sentence, Message("V = {cramer_v:.2f}" if is_exact else "χ²({df}) = {chi2:.2f}; V = {cramer_v:.2f}", test)


def pairs(result: Comparison) -> Prose:
    if result.group_count == 2:
        return
    texts: list[Text] = [joined(map(result.groups.names.__getitem__, pair), " – ") for pair in result.pair_names]
    yield cite(
        _("Pairs are judged by Tukey's test after ANOVA, Games–Howell's after Welch's, and Dunn's after a rank test."),
        table="pairs",
    )
    patterns: dict[tuple[bool, ...], list[str]] = {}
    differing = result.differing_variables
    columns = result.dataset.variables.get_indexer(pd.Index(differing))
    for name, differs in zip(differing, result.variables.chosen_pair_p.T[columns] < ALPHA, strict=True):
        patterns.setdefault(tuple(differs.tolist()), []).append(name)
    for pattern, variables in list(patterns.items())[:_DESCRIBED]:
        names = listed(variables, NAMED)
        apart, alike = ([t for t, found in zip(texts, pattern, strict=True) if found == side] for side in (True, False))
        if not alike:
            yield _("In {names}, every group differs from every other.", names=names)
        elif not apart:
            yield _("In {names}, no single pair differs significantly.", names=names)
        elif len(alike) < len(apart):
            yield _("In {names}, all pairs differ except {pairs}.", names=names, pairs=listed(alike, NAMED))
        else:
            yield ngettext(
                "In {names}, only the pair {pairs} differs.",
                "In {names}, the pairs {pairs} differ.",
                len(apart),
                names=names,
                pairs=listed(apart, NAMED),
            )


def together(result: Comparison) -> Prose:
    if result.manova is None:
        return
    if len(out := result.dataset.variables.delete(result.independent)):
        yield about(
            "Within the groups, {names} is constant or follows from others, and is left out of the joint test.",
            "Within the groups, {names} are constant or follow from others, and are left out of the joint test.",
            out,
            NAMED,
        )
    if result.covariances != "untested" and result.box is not None:
        equal = _("Box's test does not reject equal covariance matrices at the level {alpha:g} (M = {m:.2f}; {p:p}).")
        other = _(
            "Box's test rejects equal covariance matrices (M = {m:.2f}; {p:p}), so the joint test is approximate."
        )
        sentence = equal if result.covariances == "equal" else other
        yield cite(sentence.filled(alpha=BOX_ALPHA, **row_values(result.box)), table="box")
    row = result.manova.loc[result.criterion].to_dict()
    if result.hotelling is not None:
        name = _("Hotelling's T² = {value:.2f}", value=result.hotelling["t2"].item())
    elif result.criterion == "wilks":
        name = _("Wilks' Λ = {value:.3f}", value=row["value"])
    else:
        name = _("Pillai's trace = {value:.3f}", value=row["value"])
    values = {"statistic": name, "f": _f(row["df1"], row["df2"], row["f"]), "p": row["p"]}
    if result.together == "different":
        sentence = _("Taken together, the means differ between the groups ({statistic}; {f}; {p:p}).", **values)
    else:
        sentence = _("Taken together, the means do not differ significantly ({statistic}; {f}; {p:p}).", **values)
    yield cite(sentence, table="manova" if result.hotelling is None else "hotelling")


def categories(result: Comparison) -> Prose:
    if (tests := result.independence) is None:
        return
    hypothesis = _("The null hypothesis is that a category is equally frequent in every group.")
    yield cite(hypothesis, table="cross_table")
    if len(sparse := tests.index[tests["exact_p"].notna()]):
        yield _(
            "For {names}, the expected counts are too small for the χ² test, and Fisher's exact test is used.",
            names=listed(sparse, NAMED),
        )
    if len(simulated := tests.index[tests["is_simulated"]]):
        yield _(
            "For {names}, its p value is estimated from up to {count} random tables.",
            names=listed(simulated, NAMED),
            count=SIMULATED_TABLES,
        )
    if len(gaps := tests.index[tests["n"] < result.sizes["size"].sum()]):
        yield _("For {names}, the cases with no value are not counted.", names=listed(gaps, NAMED))
    found = [name for name in result.differing if name in result.crossed]
    if found:
        yield cite(_("The hypothesis is rejected for {names}.", names=listed(found, NAMED)), table="independence")
        yield from _contrasts(result, found)
    else:
        yield cite(_("The hypothesis is not rejected."), table="independence")
    yield from _doubtful(result, list(result.crossed))


def conclusion(result: Comparison) -> Prose:
    name = result.dataset.grouping
    if result.difference == "clear":
        sentences = [
            _("The variable {name} is associated with {names}.", name=name, names=listed(result.differing, 4)),
            _("The comparison alone does not show what causes the differences."),
        ]
    elif result.difference == "joint":
        sentences = [_("The groups by {name} differ only in a combination of the variables.", name=name)]
    else:
        sentences = [
            _("The data give no evidence that the groups by {name} differ, which does not prove them alike.", name=name)
        ]
    yield Finding("differences", *sentences)


FINDINGS: Findings[Comparison] = named(key, groups, assumptions, differences, pairs, together, categories, conclusion)
