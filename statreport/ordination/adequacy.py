"""Whether the correlations justify components or factors: the numbers, their tables and their words."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats
from statreport.core.chart import Formula
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.core.language import Message, _, about, cite, joined, listed, ngettext
from statreport.core.measures import measures
from statreport.core.presentation import Explanation
from statreport.core.result import Result
from statreport.core.table import Table, one_row
from statreport.numerics import correlations
from statreport.numerics.dependence import Dependence, exact_dependences, near_dependences

SIGNIFICANT = 0.05
KMO_GOOD, KMO_FAIR, KMO_POOR = 0.8, 0.6, 0.5
KMO_GAIN = 0.05
_DESCRIBED_DEPENDENCES, _NAMED_VARIABLES = 3, 8


@frozen
class Suitability:
    test: correlations.Adequacy
    correlation: Floats
    cases: int
    variables: pd.Index

    @property
    def verdict(self) -> Literal["good", "fair", "weak", "poor"]:
        kmo = self.test.kmo
        return "good" if kmo >= KMO_GOOD else "fair" if kmo >= KMO_FAIR else "weak" if kmo >= KMO_POOR else "poor"


class Factoring(Result):
    """A result that rests on the variables' correlations."""

    @property
    def suitability(self) -> Suitability:
        raise NotImplementedError

    @property
    def adequacy(self) -> pd.DataFrame:
        test = self.suitability.test
        return one_row(kmo=test.kmo, chi2=test.chi2, df=test.df, p=test.p, determinant=np.exp(test.log_determinant))

    @property
    def variable_adequacy(self) -> pd.DataFrame:
        return pd.DataFrame({"kmo": self.suitability.test.variable_kmo}, self.suitability.variables)


def require_more_cases(n: int, p: int) -> None:
    if n <= p:
        message = _(
            "There are no more cases ({cases}) than variables ({variables}), so the correlation matrix is singular "
            "and neither Bartlett's test nor the KMO measure can be computed."
        )
        raise NotComputableError(message.filled(cases=n, variables=p))


def assess(correlation: Floats, n: int, variables: pd.Index) -> Suitability:
    require_more_cases(n, len(variables))
    if len(correlations.dependent_variables(correlation)):
        lacking = _("Neither Bartlett's test nor the KMO measure can be computed for all the variables.")
        raise NotComputableError(joined([singular_message(correlation, variables), lacking]))
    return Suitability(correlations.adequacy(correlation, n), correlation, n, variables)


def singular_message(correlation: Floats, variables: pd.Index) -> Message:
    """Which variables follow from which, and all that must go to make the matrix regular."""
    found = exact_dependences(correlation)
    redundant = [variables[each.variable] for each in found]
    if len(found) > _DESCRIBED_DEPENDENCES:
        causes = [_("The variables {names} are linear combinations of the others.", names=listed(redundant))]
    else:
        causes = [_exact(each, variables) for each in found]
    cure = _("To make the correlation matrix regular, leave out {names} with {--exclude}.")
    return joined([_("The correlation matrix is singular."), *causes, cure.filled(names=listed(redundant, len(found)))])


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


def overall_table(result: Factoring) -> Table:
    title = _("Sampling adequacy and Bartlett's test of sphericity")
    return measures(title, result.adequacy, own={"determinant": _("Determinant")})


def variable_table(result: Factoring) -> Table:
    title, remark = _("Sampling adequacy of each variable"), _("Marked values are below {limit:.2f}", limit=KMO_POOR)
    return measures(title, result.variable_adequacy, _("Variable"), remark=remark, marked=lambda part: part < KMO_POOR)


def findings(found: Suitability) -> Iterator[Message]:
    yield sphericity(found)
    if found.test.p < SIGNIFICANT:
        yield from sampling_adequacy(found)


def chi2_figures(chi2: float, df: float, p: float) -> Message:
    return _("χ² = {chi2:.2f}, df = {df}, {p:p}", chi2=chi2, df=int(df), p=p)


def sphericity(found: Suitability) -> Message:
    if found.test.p < SIGNIFICANT:
        sentence = _(
            "At the 5% level, Bartlett's test rejects the hypothesis that the variables are uncorrelated ({test})."
        )
    else:
        sentence = _(
            "At the 5% level, Bartlett's test does not reject the hypothesis that the variables are uncorrelated "
            "({test})."
        )
    return cite(sentence.filled(test=chi2_figures(found.test.chi2, found.test.df, found.test.p)), table="adequacy")


def sampling_adequacy(found: Suitability) -> Iterator[Message]:
    each = pd.Series(found.test.variable_kmo, found.variables)
    if len(each) <= 2:  # KMO is then always one half
        return
    yield {
        "good": _("The Kaiser–Meyer–Olkin measure of sampling adequacy is high (KMO = {kmo:.3f})."),
        "fair": _("The Kaiser–Meyer–Olkin measure of sampling adequacy is satisfactory (KMO = {kmo:.3f})."),
        "weak": _("The Kaiser–Meyer–Olkin measure of sampling adequacy is low, but acceptable (KMO = {kmo:.3f})."),
        "poor": _(
            "The Kaiser–Meyer–Olkin measure of sampling adequacy is below 0.5 (KMO = {kmo:.3f}): the partial "
            "correlations outweigh the simple ones, so the factors must be interpreted with caution."
        ),
    }[found.verdict].filled(kmo=found.test.kmo)
    if found.verdict != "poor" and len(low := each[each < KMO_POOR].sort_values()):
        sentence = about(
            "It is below 0.5 for the variable {names}, whose partial correlations outweigh its simple ones.",
            "It is below 0.5 for the variables {names}, whose partial correlations outweigh their simple ones.",
            low.index,
            _NAMED_VARIABLES,
        )
        yield cite(sentence, table="variable_adequacy")
    yield from _near_dependences(found)


def _near_dependences(found: Suitability) -> Iterator[Message]:
    variables, near = found.variables, near_dependences(found.correlation, found.cases)
    for each in near:
        yield ngettext(
            "The variable {name} is almost a linear function of {sources} (R² = {r2:.4f}).",
            "The variable {name} is almost a linear combination of {sources} (R² = {r2:.4f}).",
            len(each.sources),
            name=variables[each.variable],
            sources=listed(variables[each.sources], _NAMED_VARIABLES),
            r2=min(each.r2, 0.9999),  # it must not be rounded to 1
        )
    gone = [each.variable for each in near]
    if gone and found.verdict in ("weak", "poor") and len(variables) - len(gone) > 2:
        kmo = without(found.correlation, found.cases, variables, gone).test.kmo
        if kmo >= found.test.kmo + KMO_GAIN:
            yield about(
                "This lowers the KMO measure, which is {kmo:.3f} without {names}.",
                "This lowers the KMO measure, which is {kmo:.3f} without {names}.",
                variables[gone],
                kmo=kmo,
            )


def without(correlation: Floats, n: int, variables: pd.Index, gone: Sequence[int]) -> Suitability:
    kept = np.delete(np.arange(len(variables)), gone)
    return assess(correlation[np.ix_(kept, kept)], n, variables[kept])


def explanations(result: Factoring) -> Iterator[Explanation]:
    found = result.suitability
    yield Explanation(
        _("Bartlett's test compares the determinant of the correlation matrix with 1, its value without correlations."),
        Formula(r"\chi^2 = -\left(n - 1 - \frac{2p + 5}{6}\right) \ln \det R"),
        _(
            "Here n = {cases}, p = {variables} and det R = {determinant:.4g}, so χ² = {chi2:.2f}.",
            cases=found.cases,
            variables=len(found.variables),
            determinant=np.exp(found.test.log_determinant),
            chi2=found.test.chi2,
        ),
    )
