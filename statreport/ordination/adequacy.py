"""Whether the correlations justify components or factors: the numbers, their tables and their words."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats
from statreport.core.chart import Formula
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _, listed
from statreport.core.measures import measures
from statreport.core.presentation import Explanation, Prose
from statreport.core.table import Table, format_p, one_row
from statreport.numerics import correlations

SIGNIFICANT = 0.05
KMO_GOOD, KMO_FAIR, KMO_POOR = 0.8, 0.6, 0.5


@dataclass(frozen=True)
class AdequacyFrames:
    overall: pd.DataFrame  # kmo chi2 df p determinant
    by_variable: pd.DataFrame  # kmo


def require_more_cases(n: int, p: int) -> None:
    if n <= p:
        raise NotComputableError(
            _(
                "With no more cases ({cases}) than variables ({variables}) the correlation matrix is singular, so KMO "
                "and Bartlett's test don't exist.",
                cases=n,
                variables=p,
            )
        )


def assess(correlation: Floats, n: int, variables: pd.Index) -> AdequacyFrames:
    require_more_cases(n, len(variables))
    if len(dependent := correlations.dependent_variables(correlation)):
        raise NotComputableError(singular_message(variables[dependent]))
    found = correlations.adequacy(correlation, n)
    overall = one_row(kmo=found.kmo, chi2=found.chi2, df=found.df, p=found.p, determinant=np.exp(found.log_determinant))
    return AdequacyFrames(overall, pd.DataFrame({"kmo": found.variable_kmo}, index=variables))


def singular_message(dependent: pd.Index) -> Message:
    return _(
        "The correlation matrix is singular, because each of these variables follows exactly from the others: {names}. "
        "KMO and Bartlett's test don't exist for it; to get them, leave one such variable out.",
        names=listed(dependent),
    )


def overall_table(overall: pd.DataFrame) -> Table:
    title = _("Sampling adequacy and Bartlett's test of sphericity")
    return measures(title, overall, own={"determinant": _("Determinant")})


def variable_table(by_variable: pd.DataFrame) -> Table:
    title, remark = _("Sampling adequacy of each variable"), _("Marked values are below {limit:.2f}", limit=KMO_POOR)
    return measures(title, by_variable, _("Variable"), remark=remark, marked=lambda part: part < KMO_POOR)


def findings(frames: AdequacyFrames) -> Prose:
    kmo, chi2, df, p = (frames.overall[name].iloc[0] for name in ("kmo", "chi2", "df", "p"))
    test = _("χ² = {chi2:.2f}, df = {df}, {p}", chi2=chi2, df=df, p=p_phrase(p))
    if p >= SIGNIFICANT:
        yield _(
            "Bartlett's test ({test}) can't tell these correlations from chance, so there is little for factors to "
            "summarize.",
            test=test,
        )
        return
    yield _("Bartlett's test ({test}) shows that the variables are correlated beyond chance.", test=test)
    if len(frames.by_variable) > 2:  # for two variables KMO is always one half
        yield _kmo_verdict(kmo)
        weak = frames.by_variable.index[frames.by_variable["kmo"] < KMO_POOR]
        if len(weak) and kmo >= KMO_POOR:
            yield _("These variables share little with the rest: {names}.", names=listed(weak))


def _kmo_verdict(kmo: float) -> Message:
    if kmo >= KMO_GOOD:
        return _("The Kaiser–Meyer–Olkin measure (KMO) is {kmo:.3f}, so the data suit the method well.", kmo=kmo)
    if kmo >= KMO_FAIR:
        return _("The Kaiser–Meyer–Olkin measure (KMO) is {kmo:.3f}, which is adequate.", kmo=kmo)
    if kmo >= KMO_POOR:
        return _("The Kaiser–Meyer–Olkin measure (KMO) is {kmo:.3f}, which is weak but acceptable.", kmo=kmo)
    return _(
        "The Kaiser–Meyer–Olkin measure (KMO) is only {kmo:.3f}: the variables are related in pairs more than through "
        "common factors, so read the factors with care.",
        kmo=kmo,
    )


def p_phrase(p: float) -> Message:
    """ "p = 0.0123" or "p < 0.0001"."""
    return _("p < {limit:.4f}", limit=0.0001) if format_p(p).startswith("<") else _("p = {p:.4f}", p=p)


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
