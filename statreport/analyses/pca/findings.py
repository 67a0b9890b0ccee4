"""What the components show, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.pca import phrases, verdicts
from statreport.analyses.pca.compute import Pca
from statreport.analyses.pca.suitability import noise, structure_sentence, suitability
from statreport.core.language import Message, Text, _, about, cite, joined, listed_cases, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.ordination import loadings
from statreport.plots.plane import ALL_NAMED, largest

POOR_COMMUNALITY = 0.5
WELL_SHOWN = 0.5  # cos²
TURNED_DEGREES = 15.0
SUMMARIZING_PERCENT = 60.0
_KEY_FACTORS, _READ_FACTORS = 3, 6
_EQUATION_TERMS, _NAMED_VARIABLES = 12, 8


def key(result: Pca) -> Prose:
    if not result.interpreted:
        yield Finding("count", structure_sentence(result), *_dominant_variable(result), vital=True)
        return
    yield Finding("count", phrases.explained(result, result.interpreted), *_dominant_variable(result))
    for index in range(min(result.interpreted, _KEY_FACTORS)):
        made = [*_dominant_case(result, index)]
        detail = made or [*_separation(result, index)] or _named_ends(result, index)
        yield Finding(f"meaning.F{index + 1}", _contrast(result, index), *detail, vital=bool(made))
    # Not called outliers here, since the search for outliers may name others on the same page.
    count, names = phrases.off_the_map(result)
    if count:
        sentence = ngettext(
            "One case does not fit the robust components: {names}.",
            "There are {n} cases that do not fit the robust components: {names}.",
            count,
            names=names,
        )
        yield Finding("beside", sentence)


def _contrast(result: Pca, index: int) -> Message:
    return loadings.contrast(result.names[index], result.loadings.iloc[:, index])


def _named_ends(result: Pca, index: int) -> list[Message]:
    """Among many cases, mere row numbers say little; and long names would fill the first page."""
    names = result.shown.names
    if len(names) > ALL_NAMED if names.dtype.kind == "i" else len(str(names[0])) > loadings.LONG_CASE_NAME:
        return []
    return loadings.ends_sentences(result.shown.coordinates[:, index], names)


def _dominant_case(result: Pca, index: int) -> Iterator[Message]:
    if case := verdicts.dominant_case(result, index):
        yield _(
            "However, {share:.0f}% of its variance comes from a single case: {name}.",
            share=100 * case.share,
            name=listed_cases([case.name]),
        )


def _dominant_variable(result: Pca) -> Iterator[Message]:
    if variable := verdicts.dominant_variable(result):
        yield _(
            "The variables were not standardized, and {name} alone has {share:.1f}% of their total variance, so it "
            "dominates the first factor. If the unit of {name} is arbitrary, use {--matrix correlation}.",
            name=variable.name,
            share=100 * variable.share,
        )


def _separation(result: Pca, index: int) -> Iterator[Message]:
    if index < len(result.group_tests) and (test := result.group_tests[index]).verdict == "apart":
        yield _(
            "It distinguishes the groups: the mean score is lowest in {low} and highest in {high}.",
            low=test.lowest,
            high=test.highest,
        )


def count(result: Pca) -> Prose:
    if not result.interpreted:
        yield cite(phrases.explained(result, 1), table="eigenvalues")
        yield from _dominant_variable(result)
        yield cite(_uninterpreted(result), figure="scree")
        return
    yield from _criteria(result)
    if result.options.components:
        yield _("The number of factors was set in advance at {count}.", count=result.retained)
    yield cite(phrases.explained(result, result.interpreted), table="eigenvalues")
    yield from _dominant_variable(result)
    yield from _others(result)


def _uninterpreted(result: Pca) -> Message:
    if result.structure.verdict == "outliers":
        return _("It only sets the outliers apart from the rest, so no factor is interpreted.")
    if result.structure.flagged:
        return _("It is distorted by the outliers, so no factor is interpreted.")
    if result.criteria["components"]["parallel"] != 0:
        return _("Since the variables were not shown to be correlated, no factor is interpreted.")
    return _("Uncorrelated variables could give as much by chance, so no factor is interpreted.")


def _criteria(result: Pca) -> Iterator[Message]:
    counts = result.criteria["components"][["kaiser", "elbow", "parallel"]].dropna().astype(int)
    if len(counts) == 3 and counts.nunique() == 1:
        sentence = ngettext(
            "The Kaiser criterion, the scree plot and parallel analysis all suggest one factor.",
            "The Kaiser criterion, the scree plot and parallel analysis all suggest {n} factors.",
            int(counts.iloc[0]),
        )
    elif len(counts):
        answers = {
            "kaiser": _("{count} by the Kaiser criterion", count=counts.get("kaiser")),
            "elbow": _("{count} by the scree plot", count=counts.get("elbow")),
            "parallel": _("{count} by parallel analysis", count=counts.get("parallel")),
        }
        sentence = _("The number of factors is {answers}.", answers=[answers[name] for name in counts.index])
    else:
        return
    yield cite(sentence, table="criteria", figure="scree")


def _others(result: Pca) -> Iterator[Message]:
    """What the reader should know of the retained factors that parallel analysis doesn't support."""
    kaiser, supported = result.criteria["components"][["kaiser", "parallel"]]
    if supported == 0 and result.options.matrix == "correlation":
        yield _("The factors are weak, since parallel analysis supports none of them.")
    elif result.options.components and 0 < supported < result.retained:
        yield _("Parallel analysis supports fewer, so the later factors must be interpreted with caution.")
    elif supported > result.retained:
        yield _("Parallel analysis would support more factors than were retained.")
    if (others := result.retained - result.interpreted) and kaiser <= result.interpreted:
        yield _("A second factor is kept only so that a plane can be drawn.")
    elif others:
        yield ngettext(
            "Following the Kaiser criterion, the tables keep one more factor, which brings the total to "
            "{percent:.2f}%; it may be due to chance and is not interpreted.",
            "Following the Kaiser criterion, the tables keep {n} more factors, which bring the total to "
            "{percent:.2f}%; they may be due to chance and are not interpreted.",
            others,
            percent=result.eigenvalues["cumulative_percent"].iloc[result.retained - 1],
        )


def meaning(result: Pca) -> Prose:
    if not result.interpreted:
        yield cite(_("The loadings are given only for completeness."), table="loadings")
        return
    for index in range(min(result.interpreted, _READ_FACTORS)):
        column = result.loadings.iloc[:, index]
        strongest = int(column.abs().argmax())
        detail = _(
            "It explains {percent:.2f}% of the variance, and {name} has the strongest loading on it ({loading:.2f}).",
            percent=result.spectrum.percent[index],
            loading=column.iloc[strongest],
            name=column.index[strongest],
        )
        detail = detail if index else cite(detail, table="loadings", figure="variables")
        yield Finding(f"F{index + 1}", _contrast(result, index), detail, *_dominant_case(result, index))
    shares = result.communalities.iloc[:, result.interpreted - 1]
    if len(poor := shares[shares < POOR_COMMUNALITY].sort_values().index):
        sentence = about(
            "The interpretation covers less than half of the variance of {names}.",
            "The interpretation covers less than half of the variance of each of {names}.",
            poor,
            _NAMED_VARIABLES,
        )
        yield Finding("communalities", cite(sentence, table="communalities"))


def equations(result: Pca) -> Prose:
    for index in range(min(result.retained, _READ_FACTORS)):
        column = result.eigenvectors.iloc[:, index]
        kept = column.iloc[np.sort(largest(column.abs().to_numpy(), _EQUATION_TERMS))]
        terms: list[Text] = [result.names[index], "="]
        for place, (name, value) in enumerate(kept.items()):
            sign = "−\u00a0" if value < 0 else "+\u00a0" if place else ""
            terms.append(Message(sign + "{value:.4f}\u00a0·\u00a0{name}", {"value": abs(value), "name": name}))
        if rest := len(column) - len(kept):
            terms.append(ngettext("+ {n} smaller term", "+ {n} smaller terms", rest))
        yield Finding(f"F{index + 1}", *terms)


def cases(result: Pca) -> Prose:
    shown = result.shown
    for index in range(min(result.interpreted, _KEY_FACTORS)):
        values = shown.coordinates[:, index]
        span = _("{factor} ranges from {least:.3g} to {most:.3g}.", least=values.min(), most=values.max())
        span = span.filled(factor=result.names[index])
        yield Finding(
            f"F{index + 1}",
            span if index else cite(span, table="coordinates", figure="cases"),
            *loadings.ends_sentences(values, shown.names),
            *(_group_test(test) for test in result.group_tests[index : index + 1]),
        )
    if result.interpreted and result.spectrum.rank > 2 and not result.dataset.sample_of:
        quality = _(
            "The plane of the first two factors represents {count} of the {cases} cases well (cos² ≥ {limit:g}).",
            count=np.count_nonzero(shown.cos2[:, :2].sum(axis=1) >= WELL_SHOWN),
            cases=len(shown.names),
            limit=WELL_SHOWN,
        )
        yield Finding("quality", cite(quality, table="case_cos2"))


def _group_test(found: verdicts.GroupTest) -> Message:
    test = _("F({df1}, {df2}) = {f:.2f}, {p:p}", df1=found.df1, df2=found.df2, f=found.f, p=found.p)
    if found.verdict == "alike":
        return _(
            "At α = {alpha:.2g}, the hypothesis that the groups have equal mean scores is not rejected ({test}).",
            alpha=found.level,
            test=test,
        )
    rejected = _(
        "At α = {alpha:.2g}, the hypothesis that the groups have equal mean scores is rejected ({test}); the mean is "
        "lowest in {low} and highest in {high}.",
        alpha=found.level,
        test=test,
        low=found.lowest,
        high=found.highest,
    )
    if found.verdict == "apart":
        size = _("The groups account for {share:.0f}% of the factor's variance.", share=100 * found.share)
    else:
        size = _(
            "The groups overlap widely, and account for only {share:.1f}% of the factor's variance.",
            share=100 * found.share,
        )
    return joined([rejected, cite(size, table="group_differences")])


def beside(result: Pca) -> Prose:
    if result.comparison is None:
        return
    angle = result.comparison["angle"].iloc[0]
    if result.solution.robust:
        yield cite(phrases.robust_outliers(result), table="robust_distances", figure="outlier_map")
    if not result.interpreted:  # the direction of a factor that is due to chance means nothing
        return
    if not result.solution.robust:
        sentence = _(
            "The first factor within the groups lies at an angle of {angle:.1f}° to that of all cases together, which "
            "also reflects the differences between the groups.",
            angle=angle,
        )
    elif angle > TURNED_DEGREES:
        sentence = _(
            "The first robust factor lies at an angle of {angle:.1f}° to the classical one, so the choice of method "
            "matters.",
            angle=angle,
        )
    else:
        sentence = _("The first robust factor is close to the classical one, at an angle of {angle:.1f}°.", angle=angle)
    yield cite(sentence, table="comparison", figure="baseline")


def conclusion(result: Pca) -> Prose:
    if result.structure.flagged and not result.interpreted:
        yield Finding("count", _("The principal components are determined by outliers and were not interpreted."))
    elif not result.interpreted:
        yield Finding("count", _("The variables are too weakly correlated for principal components to be useful."))
    else:
        yield Finding("meaning", _reduction(result), _first_factor(result))


def _first_factor(result: Pca) -> Message:
    if case := verdicts.dominant_case(result, 0):
        return _("The first component depends mainly on a single case: {name}.", name=listed_cases([case.name]))
    name = result.loadings["F1"].abs().idxmax()
    if result.group_tests and result.group_tests[0].verdict == "apart":
        return _("The first component, which is most closely related to {name}, distinguishes the groups.", name=name)
    return _("Of the original variables, {name} best reflects the main differences between the cases.", name=name)


def _reduction(result: Pca) -> Message:
    percent = result.eigenvalues["cumulative_percent"].iloc[result.interpreted - 1]
    if percent >= SUMMARIZING_PERCENT:
        return ngettext(
            "The variables can be summarized by one principal component, which retains {percent:.1f}% of the variance.",
            "The variables can be summarized by {n} principal components, which retain {percent:.1f}% of the variance.",
            result.interpreted,
            percent=percent,
        )
    return _(
        "The interpreted components summarize the variables only in part, leaving {percent:.1f}% of the variance "
        "unexplained.",
        percent=100 - percent,
    )


FINDINGS: Findings[Pca] = named(key, noise, suitability, count, meaning, equations, cases, beside, conclusion)
