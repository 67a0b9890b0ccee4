"""Which cases are unusual, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.outliers import verdicts
from statreport.analyses.outliers.compute import Outliers
from statreport.core.arrays import Integers
from statreport.core.language import Message, Text, _, about, advice, cite, listed_cases, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.ordination.adequacy import chi2_figures

_NAMED, _NAMED_OF_MANY = 5, 3
_FEW_TO_TEST = 20


def _names(result: Outliers, rows: Integers, most: int = _NAMED) -> Text:
    return listed_cases(result.dataset.cases[rows[: most + 1]], most, len(rows))


def key(result: Outliers) -> Iterator[Finding]:
    sentences = [*_verdict(result)]
    if len(result.look.outliers) == 1 and not verdicts.is_borderline(result):
        case = verdicts.standout(result)
        sentences += [_in_brief(case), *_other_extremes(case)]
    yield Finding("cases", *sentences)


def _verdict(result: Outliers) -> Iterator[Message]:
    look, n = result.look, result.dataset.n
    count, farthest = len(look.outliers), _names(result, look.outliers[:_NAMED_OF_MANY])
    if look.pattern == "none":
        yield _("No multivariate outlier was found.")
    elif verdicts.is_borderline(result):
        yield ngettext(
            "One case is on the verge of being an outlier: {names}.",
            "There are {n} cases on the verge of being outliers: {names}.",
            len(result.flagged_rows),
            names=_names(result, result.flagged_rows),
        )
    elif look.pattern == "skew":
        yield ngettext(
            "One case lies far from the rest ({names}), but it is not an outlier after allowing for {cause}.",
            "There are {n} cases far from the rest ({names}), but none is an outlier after allowing for {cause}.",
            len(result.flagged_rows),
            names=_names(result, result.flagged_rows),
            cause=_cause(result),
        )
    elif look.pattern == "group":
        yield ngettext(
            "Of the {cases} cases, {n} forms a separate group, away from the rest; the farthest are {names}.",
            "Of the {cases} cases, {n} form a separate group, away from the rest; the farthest are {names}.",
            count,
            cases=n,
            names=farthest,
        )
    elif look.heavy_tails:
        yield ngettext(
            "Of the {cases} cases, {n} is an outlier, which points to heavy tails rather than to isolated errors; the "
            "farthest are {names}.",
            "Of the {cases} cases, {n} are outliers, which points to heavy tails rather than to isolated errors; the "
            "farthest are {names}.",
            count,
            cases=n,
            names=farthest,
        )
    else:
        yield ngettext(
            "There is one multivariate outlier: {names}.",
            "There are {n} multivariate outliers: {names}.",
            count,
            names=_names(result, look.outliers),
        )


def _cause(result: Outliers) -> Message:
    blamed = verdicts.blamed_variables(result)
    if skewed := [name for name, shape in blamed.items() if shape not in ("rating", "rare")]:
        return about("the skewness of {names}", "the skewness of {names}", skewed, _NAMED)
    return about("rare values of {names}", "rare values of {names}", blamed, _NAMED)


def _in_brief(case: verdicts.Standout) -> Message:
    values = {"name": case.variable, "value": case.value}
    return {
        "high": _("It has an unusually high value of {name} ({value:.6g}).", **values),
        "low": _("It has an unusually low value of {name} ({value:.6g}).", **values),
        "combination": _("None of its values is extreme, but their combination is unusual."),
    }[case.kind]


def cases(result: Outliers) -> Prose:
    yield _(
        "The squared Mahalanobis distances D² were used to test, at α = {alpha}, the hypothesis that all cases come "
        "from one multivariate normal distribution.",
        alpha=result.options.alpha,
    )
    if not len(result.flagged_rows):
        yield from _not_rejected(result)
        return
    yield from _rejected(result)
    yield Finding("pattern", *_second_look(result), *_in_common(result), *_farthest(result))
    yield Finding("treatment", *_treatment(result))


def _not_rejected(result: Outliers) -> Iterator[Message]:
    classical, robust = verdicts.shares_of_cut(result)
    shares, cut = classical, result.screening.classical.cut
    if robust.max() > classical.max():
        shares, cut = robust, result.screening.sharpest.cut
    sentence = _(
        "It is not rejected: the largest distance, D² = {distance:.2f} for {case}, is below the critical value of "
        "{cut:.2f}.",
        case=_names(result, np.array([shares.argmax()])),
        distance=shares.max() * cut,
        cut=cut,
    )
    yield cite(sentence, figure="outlier_plot")
    if verdicts.has_few_cases(result):
        yield _("With so few cases per variable, only a very distant case could be detected.")


def _rejected(result: Outliers) -> Iterator[Message]:
    count, screening = len(result.flagged_rows), result.screening
    if screening.robust:
        sentence = ngettext(
            "It is rejected: one case exceeds the critical value, which is {cut:.2f} for the classical distance and "
            "{robust:.2f} for the robust one.",
            "It is rejected: {n} cases exceed the critical value, which is {cut:.2f} for the classical distance and "
            "{robust:.2f} for the robust one.",
            count,
            cut=screening.classical.cut,
            robust=screening.robust.cut,
        )
    else:
        sentence = ngettext(
            "It is rejected: one case exceeds the critical value of {cut:.2f}.",
            "It is rejected: {n} cases exceed the critical value of {cut:.2f}.",
            count,
            cut=screening.classical.cut,
        )
    yield cite(sentence, table="flagged", figure="outlier_plot")
    if not verdicts.is_borderline(result) and (masked := verdicts.masked_count(result)):
        yield ngettext(
            "One case is masked in the classical distance and revealed only by the robust one.",
            "The classical distance masks {n} cases, which only the robust one reveals.",
            masked,
        )


def _second_look(result: Outliers) -> Iterator[Message]:
    yield from _verdict(result)
    if len(near := verdicts.near_misses(result)):
        yield ngettext(
            "Just below the critical value is {names}.",
            "Just below the critical value are {names}.",
            len(near),
            names=_names(result, near),
        )
    explained = len(result.flagged_rows) - len(result.look.outliers)
    if explained and verdicts.is_borderline(result):
        yield ngettext(
            "One case is no longer flagged after allowing for {cause}.",
            "After allowing for {cause}, {n} cases are no longer flagged.",
            explained,
            cause=_cause(result),
        )
    elif explained and result.look.pattern != "skew":
        yield ngettext(
            "The other flagged case is not an outlier after allowing for {cause}.",
            "The other {n} flagged cases are not outliers after allowing for {cause}.",
            explained,
            cause=_cause(result),
        )


def _in_common(result: Outliers) -> Iterator[Message]:
    if group := verdicts.common_group(result):
        sentence = _("The outliers come mainly from the group {name} ({count}/{total}).", name=group[0], count=group[1])
        yield sentence.filled(total=len(result.look.outliers))
    if (variable := verdicts.common_variable(result)) and variable[1]:
        yield _("Most of the outliers have an unusually high value of {name}.", name=variable[0])
    elif variable:
        yield _("Most of the outliers have an unusually low value of {name}.", name=variable[0])


def _farthest(result: Outliers) -> Iterator[Message]:
    found = verdicts.standout(result)
    values = {"case": listed_cases([found.case]), "name": found.variable, "value": found.value}
    score = _("robust z-score {z:.2f}", z=found.z) if result.distances_differ else _("z-score {z:.2f}", z=found.z)
    yield {
        "high": _("For {case}, the value of {name} is unusually high ({value:.6g}; {score}).", score=score, **values),
        "low": _("For {case}, the value of {name} is unusually low ({value:.6g}; {score}).", score=score, **values),
        "combination": _("For {case}, no single value is extreme, but their combination is unusual.", **values),
    }[found.kind]
    yield from _other_extremes(found)


def _other_extremes(case: verdicts.Standout) -> Iterator[Message]:
    if case.others:
        yield ngettext("One more of its values is extreme.", "Another {n} of its values are extreme.", case.others)


def _treatment(result: Outliers) -> Iterator[Message]:
    yield _("No case was removed.")
    if result.look.pattern == "group":
        yield _("The two groups would be better analysed separately.")
    elif result.look.pattern == "stray" and not result.look.heavy_tails:
        yield _(
            "Check the outliers against their source, and leave a case out with {--exclude-cases} only if it is an "
            "error or doesn't belong to the population studied."
        )
    yield from _logarithms(result)


def _logarithms(result: Outliers) -> Iterator[Message]:
    if logged := verdicts.worth_logging(result):
        yield about(
            "A logarithmic transformation is advisable for {names}.",
            "A logarithmic transformation is advisable for {names}.",
            logged,
            _NAMED,
        )
        yield advice(_("To remove the skewness, take logarithms with {--transform log} or {--compute}."))


def estimates(result: Outliers) -> Prose:
    if not result.is_robust:
        return
    if name := verdicts.inflated_variable(result):
        sentence = _(
            "The distant cases inflate the standard deviation of {name} most, to {sd:.4g} against a robust estimate of "
            "{robust:.4g}.",
            name=name,
            sd=result.estimates["sd"][name],
            robust=result.estimates["robust_sd"][name],
        )
    else:
        sentence = _("No standard deviation is much larger than its robust estimate.")
    yield cite(sentence, table="estimates")


def correlations(result: Outliers) -> Prose:
    if (frame := result.robust_correlation) is None or len(frame) < 2:
        return
    if pair := verdicts.changed_correlation(result):
        sentence = _(
            "The robust correlation differs most from the usual one for {first} and {second} (robust r = {r:.2f}).",
            first=frame.index[pair[0]],
            second=frame.index[pair[1]],
            r=frame.iloc[pair],
        )
    else:
        limit = verdicts.CHANGED_CORRELATION
        sentence = _("Every robust correlation is within {limit:g} of the usual one.", limit=limit)
    yield cite(sentence, table="robust_correlation")


def normality(result: Outliers) -> Prose:
    tests, (skewed, tailed), alpha = result.normality.iloc[0], result.departures, result.options.alpha
    rejected = _("At α = {alpha}, Mardia's tests reject the hypothesis of multivariate normality.", alpha=alpha)
    kept = _("At α = {alpha}, Mardia's tests do not reject the hypothesis of multivariate normality.", alpha=alpha)
    yield cite(rejected if skewed or tailed else kept, table="normality", figure="quantile_plot")
    skewness = _("The skewness is significant ({test}).") if skewed else _("The skewness is not significant ({test}).")
    yield skewness.filled(test=chi2_figures(tests["skewness_chi2"], tests["skewness_df"], tests["skewness_p"]))
    test = _("z = {z:.2f}, {p:p}", z=tests["kurtosis_z"], p=tests["kurtosis_p"])
    if tailed and tests["kurtosis_z"] > 0:
        yield _("The kurtosis shows heavier tails than those of a normal distribution ({test}).", test=test)
    elif tailed:
        yield _("The kurtosis shows lighter tails than those of a normal distribution ({test}).", test=test)
    elif np.isfinite(tests["kurtosis_z"]):
        yield _("The kurtosis does not differ significantly from that of a normal distribution ({test}).", test=test)
    if (skewed or tailed) and len(result.look.outliers):
        yield _("The tests include the outliers, which may be the cause.")
    elif skewed or tailed:
        yield _("The critical values of the distances are therefore only approximate.")
    if verdicts.has_few_cases(result) or result.dataset.n < _FEW_TO_TEST:
        yield _("With so few cases, the tests are only approximate.")


def conclusion(result: Outliers) -> Prose:
    look, advised = result.look, list[Message]()
    if look.pattern == "none":
        sentence = _("No case had to be treated as a multivariate outlier.")
    elif verdicts.is_borderline(result):
        sentence = _("No case is a clear outlier, and all were kept in the data.")
    elif look.pattern == "skew":
        sentence = _("The distant cases come from the shape of the distributions and are no sign of errors.")
        advised += _logarithms(result)
    elif look.pattern == "group":
        sentence = _("The cases are not homogeneous: some of them form a separate group.")
    elif look.heavy_tails:
        sentence = _("The data have heavy tails, so methods that assume normality are only approximate.")
    else:
        sentence = ngettext(
            "The outlier ({names}) was kept in the data and should be checked.",
            "The outliers ({names}) were kept in the data and should be checked.",
            len(look.outliers),
            names=_names(result, look.outliers, _NAMED_OF_MANY),
        )
    yield Finding("cases", sentence, *advised)


FINDINGS: Findings[Outliers] = named(key, cases, estimates, correlations, normality, conclusion)
