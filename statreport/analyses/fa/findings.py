"""What a factor analysis shows, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.fa.compute import LARGE_RESIDUAL, FactorAnalysis
from statreport.analyses.fa.tables import LOW_COMMUNALITY, NOTABLE_CORRELATION
from statreport.core.language import Message, _, joined, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.ordination import adequacy
from statreport.ordination.loadings import contrast, ends_sentences

SALIENT = 0.4
FEWEST_SALIENT = 3
FEW_CASES, CASES_PER_VARIABLE = 100, 5
RMSEA_CLOSE, RMSEA_FAIR = 0.05, 0.08
MANY_RESIDUALS = 50  # per cent
_KEY_FACTORS, _READ_FACTORS = 5, 12


def _carried(result: FactorAnalysis) -> Message:
    return ngettext(
        "{n} factor accounts for {percent:.2f}% of the variance.",
        "{n} factors account for {percent:.2f}% of the variance.",
        result.count,
        percent=result.variance["cumulative_percent"].iloc[-1],
    )


def _contrasts(result: FactorAnalysis, most: int) -> dict[str, Message]:
    pairs = zip(result.names[:most], result.loadings.items(), strict=False)
    return {str(key): contrast(name, column) for name, (key, column) in pairs}


def key(result: FactorAnalysis) -> Prose:
    if not result.source.beyond_chance:
        yield _(
            "The data show no factor structure: not even the first eigenvalue is larger than random data would give. "
            "The loadings may be mere chance, and should not be interpreted."
        )
    else:
        yield joined([_carried(result), *_verdict(result)])
        yield from (Finding(f"meaning.{name}", text) for name, text in _contrasts(result, _KEY_FACTORS).items())
    if result.doubts:
        yield Finding("doubts", *result.doubts)


def suitability(result: FactorAnalysis) -> Prose:
    yield from adequacy.findings(result.suitability)
    cases = result.source.cases
    if cases < max(FEW_CASES, CASES_PER_VARIABLE * result.dataset.p):
        yield _(
            "The sample (N = {cases}) is small for factor analysis, so another one may give other loadings.",
            cases=cases,
        )


def number(result: FactorAnalysis) -> Prose:
    advised, count = result.source.beyond_chance, result.count
    yield (
        ngettext(
            "Parallel analysis finds {n} factor stronger than random data would give.",
            "Parallel analysis finds {n} factors stronger than random data would give.",
            advised,
        )
        if advised
        else _("Parallel analysis finds no factor stronger than random data would give.")
    )
    if result.above_one == advised:
        yield _("The Kaiser criterion (eigenvalues above 1) agrees.")
    elif result.above_one > advised:
        yield _(
            "The Kaiser criterion (eigenvalues above 1) would keep {count}, but chance alone lifts some "
            "eigenvalues above 1.",
            count=result.above_one,
        )
    if result.options.factors is not None:
        yield ngettext("{n} factor was asked for.", "{n} factors were asked for.", count)
        if count > advised > 0:
            yield _("That is more than parallel analysis supports, so the weakest may not replicate.")
    elif not advised:
        yield _("One factor is extracted all the same, so that the tables can be shown.")
    elif count < advised:
        yield _("With these variables, the method can extract no more than {count}.", count=count)


def meaning(result: FactorAnalysis) -> Prose:
    if not result.source.beyond_chance:
        yield _("No factor is stronger than chance, so the loadings are given without an interpretation.")
        return
    shares = result.variance["percent"]
    for index, (name, sentence) in enumerate(_contrasts(result, _READ_FACTORS).items()):
        sentences = [sentence, _("It carries {percent:.2f}% of the variance.", percent=shares.iloc[index])]
        if result.dataset.kind == "data":
            sentences += ends_sentences(result.scores.to_numpy()[:, index], result.dataset.cases)
        yield Finding(name, *sentences)
    if result.count > _READ_FACTORS:
        yield _("The remaining factors are left to the table.")
    if result.count > 1:
        yield Finding("simplicity", *_simplicity(result))


def _simplicity(result: FactorAnalysis) -> Iterator[Message]:
    salient = result.loadings.abs() >= SALIENT
    if len(shared := salient.index[salient.sum(axis=1) > 1]):
        yield _("These variables load beyond ±{limit:.2f} on several factors: {names}.", limit=SALIENT, names=[*shared])
    else:
        yield _("No variable loads beyond ±{limit:.2f} on more than one factor.", limit=SALIENT)
    if thin := [name for name, count in zip(result.names, salient.sum(), strict=True) if count < FEWEST_SALIENT]:
        yield _(
            "These factors rest on fewer than {limit} variables, and so are weakly determined: {names}.",
            limit=FEWEST_SALIENT,
            names=thin,
        )


def relations(result: FactorAnalysis) -> Prose:
    if not result.is_oblique:
        return
    pairs = np.triu_indices(result.count, 1)
    first, second = (side[np.abs(result.phi[pairs]).argmax()] for side in pairs)
    r = result.phi[first, second]
    closest = _(
        "The most closely related factors are {first} and {second} (r = {r:.2f}).",
        first=result.names[first],
        second=result.names[second],
        r=r,
    )
    if abs(r) >= NOTABLE_CORRELATION:
        yield joined([closest, _("That is enough to prefer this oblique rotation to an orthogonal one.")])
    else:
        yield joined([closest, _("That is weak, so an orthogonal rotation such as varimax would tell the same story.")])


def communalities(result: FactorAnalysis) -> Prose:
    shared = result.communalities["communality"]
    if np.ptp(shared) < 0.005:
        yield _("The factors explain the same share of every variable ({share:.2f}).", share=shared.max())
    else:
        yield _(
            "The share of a variable's variance that the factors explain runs from {least:.2f} ({worst}) to "
            "{most:.2f} ({best}).",
            least=shared.min(),
            worst=shared.idxmin(),
            most=shared.max(),
            best=shared.idxmax(),
        )
    if len(poor := shared.index[shared < LOW_COMMUNALITY]):
        yield _("These variables lie mostly outside the factors: {names}.", names=listed(poor))


def _verdict(result: FactorAnalysis) -> list[Message]:
    fit = result.fit.iloc[0]
    if np.isnan(fit["p"]):
        return []
    if fit["p"] >= adequacy.SIGNIFICANT:
        return [_("The test of fit finds no sign that more factors are needed.")]
    if fit["rmsea"] <= RMSEA_CLOSE:
        return [_("The model fits closely, though not exactly (RMSEA = {rmsea:.3f}).", rmsea=fit["rmsea"])]
    if fit["rmsea"] <= RMSEA_FAIR:
        return [_("The model fits acceptably, though not exactly (RMSEA = {rmsea:.3f}).", rmsea=fit["rmsea"])]
    return [_("The model fits poorly (RMSEA = {rmsea:.3f}).", rmsea=fit["rmsea"])]


def _test(result: FactorAnalysis) -> Iterator[Message]:
    fit = result.fit.iloc[0]
    if not result.is_common:
        yield _("Principal components have no test of fit; {--extraction ml} gives one.")
    elif fit["df"] == 0:
        yield _("The model has as many unknowns as there are correlations, so its fit can't be tested.")
    elif np.isnan(fit["p"]):
        yield _("The fit can't be tested, because the matrix is singular or the solution improper.")
    else:
        yield _(
            "The hypothesis that these factors are enough gives χ² = {chi2:.2f}, df = {df}, {p}.",
            chi2=fit["chi2"],
            df=int(fit["df"]),
            p=adequacy.p_phrase(fit["p"]),
        )
        yield from _verdict(result)
        if result.options.extraction != "ml":
            yield _("The test is made for maximum likelihood, and is only approximate for this extraction.")


def fit(result: FactorAnalysis) -> Prose:
    rmsr, large = result.fit[["rmsr", "large_percent"]].iloc[0]
    yield _(
        "The factors reproduce the correlations with a typical error of {rmsr:.3f}, and {percent:.1f}% of the "
        "residuals are beyond ±{limit:.2f}.",
        rmsr=rmsr,
        percent=large,
        limit=LARGE_RESIDUAL,
    )
    if large > MANY_RESIDUALS:
        yield _("That is more than half, so the correlations are reproduced only roughly.")
    if large:
        first, second = divmod(int(np.triu(result.residual.abs(), 1).argmax()), result.dataset.p)
        yield _(
            "The pair reproduced worst is {first} and {second} (residual {residual:.2f}).",
            first=result.dataset.variables[first],
            second=result.dataset.variables[second],
            residual=result.residual.iloc[first, second],
        )
    yield Finding("test", *_test(result))


def scores(result: FactorAnalysis) -> Prose:
    if result.dataset.kind != "data":
        yield _("Factor scores need the cases' values, which a correlation matrix lacks.")
    elif result.is_common:
        yield _("A score estimates where a case stands on a factor. Estimates are drawn in a little towards zero.")
    else:
        yield _("A score says how many standard deviations a case lies above or below the average on a factor.")


FINDINGS: Findings[FactorAnalysis] = named(
    key, number, meaning, relations, communalities, fit, scores, adequacy=suitability
)
