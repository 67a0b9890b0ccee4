"""Whether the correlations justify components or factors: the numbers, their tables and their words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats
from statreport.core.chart import Formula
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _, about, cite, joined, listed, ngettext
from statreport.core.measures import measures
from statreport.core.presentation import Explanation
from statreport.core.table import Table, one_row
from statreport.numerics import correlations
from statreport.numerics.dependence import Dependence, exact_dependences, near_dependences

SIGNIFICANT = 0.05
KMO_GOOD, KMO_FAIR, KMO_POOR = 0.8, 0.6, 0.5
KMO_GAIN = 0.05
_DESCRIBED_DEPENDENCES, _NAMED_VARIABLES = 3, 8


@dataclass(frozen=True)
class AdequacyFrames:
    overall: pd.DataFrame  # kmo chi2 df p determinant
    by_variable: pd.DataFrame  # kmo
    correlation: Floats
    cases: int

    @property
    def verdict(self) -> Literal["good", "fair", "weak", "poor"]:
        kmo = self.overall["kmo"].iloc[0]
        return "good" if kmo >= KMO_GOOD else "fair" if kmo >= KMO_FAIR else "weak" if kmo >= KMO_POOR else "poor"


def require_more_cases(n: int, p: int) -> None:
    if n <= p:
        raise NotComputableError(
            _(
                "There are no more cases ({cases}) than variables ({variables}), so the correlation matrix is singular "
                "and neither Bartlett's test nor the KMO measure can be computed.",
                cases=n,
                variables=p,
            )
        )


def assess(correlation: Floats, n: int, variables: pd.Index) -> AdequacyFrames:
    require_more_cases(n, len(variables))
    if len(correlations.dependent_variables(correlation)):
        lacking = _("Neither Bartlett's test nor the KMO measure can be computed for all the variables.")
        raise NotComputableError(joined([singular_message(correlation, variables), lacking]))
    found = correlations.adequacy(correlation, n)
    overall = one_row(kmo=found.kmo, chi2=found.chi2, df=found.df, p=found.p, determinant=np.exp(found.log_determinant))
    return AdequacyFrames(overall, pd.DataFrame({"kmo": found.variable_kmo}, index=variables), correlation, n)


def singular_message(correlation: Floats, variables: pd.Index) -> Message:
    """Which variables follow from which, and all that must go to make the matrix regular."""
    found = exact_dependences(correlation)
    redundant = [variables[each.variable] for each in found]
    if len(found) > _DESCRIBED_DEPENDENCES:
        causes = [_("The variables {names} are linear combinations of the others.", names=listed(redundant))]
    else:
        causes = [_exact(each, variables) for each in found]
    cure = _(
        "To make the correlation matrix regular, leave out {names} with {--exclude}.",
        names=listed(redundant, len(redundant)),
    )
    return joined([_("The correlation matrix is singular."), *causes, cure])


def _exact(dependence: Dependence, variables: pd.Index) -> Message:
    name, sources = variables[dependence.variable], list(variables[dependence.sources])
    if len(sources) == len(variables) - 1 > _DESCRIBED_DEPENDENCES:
        return _("The variable {name} is a linear combination of all the others.", name=name)
    return ngettext(
        "The variable {name} is a linear function of {sources}.",
        "The variable {name} is a linear combination of {sources}.",
        len(sources),
        name=name,
        sources=sources,
    )


def overall_table(overall: pd.DataFrame) -> Table:
    title = _("Sampling adequacy and Bartlett's test of sphericity")
    return measures(title, overall, own={"determinant": _("Determinant")})


def variable_table(by_variable: pd.DataFrame) -> Table:
    title, remark = _("Sampling adequacy of each variable"), _("Marked values are below {limit:.2f}", limit=KMO_POOR)
    return measures(title, by_variable, _("Variable"), remark=remark, marked=lambda part: part < KMO_POOR)


def findings(frames: AdequacyFrames) -> Iterator[Message]:
    yield sphericity(frames)
    if frames.overall["p"].iloc[0] < SIGNIFICANT:
        yield from sampling_adequacy(frames)


def chi2_figures(chi2: float, df: float, p: float) -> Message:
    return _("χ² = {chi2:.2f}, df = {df}, {p:p}", chi2=chi2, df=int(df), p=p)


def sphericity(frames: AdequacyFrames) -> Message:
    chi2, df, p = (frames.overall[name].iloc[0] for name in ("chi2", "df", "p"))
    test = chi2_figures(chi2, df, p)
    if p < SIGNIFICANT:
        sentence = _(
            "At the 5% level, Bartlett's test rejects the hypothesis that the variables are uncorrelated ({test}).",
            test=test,
        )
    else:
        sentence = _(
            "At the 5% level, Bartlett's test does not reject the hypothesis that the variables are uncorrelated "
            "({test}).",
            test=test,
        )
    return cite(sentence, table="adequacy")


def sampling_adequacy(frames: AdequacyFrames) -> Iterator[Message]:
    each, kmo = frames.by_variable["kmo"], frames.overall["kmo"].iloc[0]
    if len(each) <= 2:  # KMO is then always one half
        return
    yield {
        "good": _("The Kaiser–Meyer–Olkin measure of sampling adequacy is high (KMO = {kmo:.3f}).", kmo=kmo),
        "fair": _("The Kaiser–Meyer–Olkin measure of sampling adequacy is satisfactory (KMO = {kmo:.3f}).", kmo=kmo),
        "weak": _(
            "The Kaiser–Meyer–Olkin measure of sampling adequacy is low, but acceptable (KMO = {kmo:.3f}).", kmo=kmo
        ),
        "poor": _(
            "The Kaiser–Meyer–Olkin measure of sampling adequacy is below 0.5 (KMO = {kmo:.3f}): the partial "
            "correlations outweigh the simple ones, so the factors must be interpreted with caution.",
            kmo=kmo,
        ),
    }[frames.verdict]
    if frames.verdict != "poor" and len(low := each[each < KMO_POOR].sort_values()):
        sentence = about(
            "It is below 0.5 for the variable {names}, whose partial correlations outweigh its simple ones.",
            "It is below 0.5 for the variables {names}, whose partial correlations outweigh their simple ones.",
            low.index,
            _NAMED_VARIABLES,
        )
        yield cite(sentence, table="variable_adequacy")
    yield from _near_dependences(frames)


def _near_dependences(frames: AdequacyFrames) -> Iterator[Message]:
    variables, found = frames.by_variable.index, near_dependences(frames.correlation, frames.cases)
    for each in found:
        yield ngettext(
            "The variable {name} is almost a linear function of {sources} (R² = {r2:.4f}).",
            "The variable {name} is almost a linear combination of {sources} (R² = {r2:.4f}).",
            len(each.sources),
            name=variables[each.variable],
            sources=listed(variables[each.sources], _NAMED_VARIABLES),
            r2=min(each.r2, 0.9999),  # it must not be rounded to 1
        )
    gone = [each.variable for each in found]
    if gone and frames.verdict in ("weak", "poor") and len(variables) - len(gone) > 2:
        kmo = without(frames.correlation, frames.cases, variables, gone).overall["kmo"].iloc[0]
        if kmo >= frames.overall["kmo"].iloc[0] + KMO_GAIN:
            yield about(
                "This lowers the KMO measure, which is {kmo:.3f} without {names}.",
                "This lowers the KMO measure, which is {kmo:.3f} without {names}.",
                variables[gone],
                kmo=kmo,
            )


def without(correlation: Floats, n: int, variables: pd.Index, gone: Sequence[int]) -> AdequacyFrames:
    kept = np.delete(np.arange(len(variables)), gone)
    return assess(correlation[np.ix_(kept, kept)], n, variables[kept])


def explanations(frames: AdequacyFrames, n: int) -> Iterator[Explanation]:
    overall = frames.overall.iloc[0]
    yield Explanation(
        _("Bartlett's test compares the determinant of the correlation matrix with 1, its value without correlations."),
        Formula(r"\chi^2 = -\left(n - 1 - \frac{2p + 5}{6}\right) \ln \det R"),
        _(
            "Here n = {cases}, p = {variables} and det R = {determinant:.4g}, so χ² = {chi2:.2f}.",
            cases=n,
            variables=len(frames.by_variable),
            determinant=overall["determinant"],
            chi2=overall["chi2"],
        ),
    )
