"""What a factor analysis shows, in words."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.fa.compute import LARGE_RESIDUAL, FactorAnalysis
from statreport.analyses.fa.tables import LOW_COMMUNALITY
from statreport.analyses.fa.verdicts import MANY_RESIDUALS
from statreport.core.language import Message, _, about, cite, listed, ngettext
from statreport.core.presentation import Finding, Findings, Prose, named
from statreport.numerics.alpha import ACCEPTABLE_ALPHA
from statreport.ordination import adequacy
from statreport.ordination.loadings import ends_sentences, sides
from statreport.plots.plane import ALL_NAMED

SALIENT = 0.4
FEWEST_SALIENT = 3
FEW_CASES, CASES_PER_VARIABLE = 100, 5
_DESCRIBED_FACTORS, _NAMED_VARIABLES, _NAMES_ON_FIRST_PAGE = 12, 8, 20


def key(result: FactorAnalysis) -> Prose:
    verdicts = result.verdicts
    if verdicts["structure"] != "clear":
        yield Finding("number", _no_structure(result))
        return
    explained = ngettext(
        "A single factor explains {percent:.2f}% of the variance.",
        "Together, {n} factors explain {percent:.2f}% of the variance.",
        result.count,
        percent=result.variance["cumulative_percent"].iloc[-1],
    )
    yield Finding("number", explained, *_unsupported(result))
    most = int(np.clip(_NAMES_ON_FIRST_PAGE // result.count, 2, 5))
    readings = [_reading(result, index, most) for index in range(min(result.count, _DESCRIBED_FACTORS))]
    yield Finding("meaning", *readings, *_undescribed(result), vital=True)
    if result.doubts:
        yield Finding("doubts", *result.doubts, vital=True)
    if grade := _grade(result):
        yield Finding("fit", *grade, vital=verdicts["fit"] == "poor")


def _no_structure(result: FactorAnalysis) -> Message:
    if result.verdicts["structure"] == "none":
        return _("No factor is stronger than in uncorrelated random data, so the variables have no factor structure.")
    names = result.dataset.cases[result.decisive_cases]
    return about(
        "The factors are an artefact of the outlying case {names}: without it, none exceeds chance.",
        "The factors are an artefact of the outlying cases {names}: without them, none exceeds chance.",
        names,
        5,
    )


def _unsupported(result: FactorAnalysis) -> Iterator[Message]:
    if result.count > result.advised > 0:
        yield _(
            "Parallel analysis supports only {count} of them, so the weakest may not recur in another sample.",
            count=result.advised,
        )


def suitability(result: FactorAnalysis) -> Prose:
    if result.verdicts["structure"] == "outliers":
        yield _("The correlations are made by outlying cases, so the usual measures of their suitability mislead.")
        return
    yield from adequacy.findings(result.suitability)
    if result.advised and (cases := result.source.cases) < max(FEW_CASES, CASES_PER_VARIABLE * result.dataset.p):
        small = _("The sample (N = {cases}) is small for factor analysis, so another one may give other loadings.")
        yield Finding("sample", small.filled(cases=cases))


def number(result: FactorAnalysis) -> Prose:
    advised, count = result.advised, result.count
    if passed := result.source.beyond_chance:
        found = ngettext(
            "Parallel analysis finds {n} factor stronger than in random data.",
            "Parallel analysis finds {n} factors stronger than in random data.",
            passed,
        )
    else:
        found = _("Parallel analysis finds no factor stronger than in random data.")
    yield cite(found, table="parallel", figure="scree")
    if passed > advised:
        yield ngettext(
            "The last of them explains too little to be worth keeping.",
            "The last {n} of them explain too little to be worth keeping.",
            passed - advised,
        )
    if (kaiser := result.above_one) == advised:
        yield _("Kaiser's rule, which counts the eigenvalues above 1, also gives {count}.", count=kaiser)
    elif kaiser > advised:
        yield _("Kaiser's rule would keep {count}, but chance alone lifts some eigenvalues above 1.", count=kaiser)
    else:
        yield _("Kaiser's rule would keep only {count}, as it can miss weak or correlated factors.", count=kaiser)
    if result.options.factors:
        yield ngettext(
            "The analysis was set to extract {n} factor.", "The analysis was set to extract {n} factors.", count
        )
        yield from _unsupported(result)
    elif count < advised:
        yield _("These variables allow no more than {count} to be extracted.", count=count)
    if result.verdicts["structure"] == "outliers":
        yield _no_structure(result)


def meaning(result: FactorAnalysis) -> Prose:
    if result.verdicts["structure"] != "clear":
        yield _("Since the data have no factor structure, the loadings are not interpreted.")
        return
    for index, (name, share) in enumerate(result.variance["percent"].iloc[:_DESCRIBED_FACTORS].items()):
        reading = _reading(result, index, _NAMED_VARIABLES)
        sentences = [reading if index else cite(reading, table="loadings")]
        sentences.append(_("It explains {percent:.2f}% of the variance.", percent=share))
        # Among many cases, the row numbers of a few tell the reader nothing.
        if result.dataset.kind == "data" and (result.dataset.cases.dtype.kind != "i" or result.dataset.n <= ALL_NAMED):
            sentences += ends_sentences(result.scores.to_numpy()[:, index], result.dataset.cases)
        yield Finding(str(name), *sentences)
    yield from _undescribed(result)
    if result.count > 1:
        yield Finding("simplicity", *_simplicity(result))


def _reading(result: FactorAnalysis, index: int, most: int) -> Message:
    factor, (positive, negative) = result.names[index], sides(result.loadings.iloc[:, index])
    high, low = (
        ngettext("on {variables}", "on {variables}", len(names), variables=listed(names, most))
        for names in (positive, negative)
    )
    if positive and negative:
        return _("{factor} loads positively {high} and negatively {low}.", factor=factor, high=high, low=low)
    if positive:
        return _("{factor} loads positively {high}.", factor=factor, high=high)
    if negative:
        return _("{factor} loads negatively {low}.", factor=factor, low=low)
    return _("{factor} has no substantial loading, and so no clear meaning.", factor=factor)


def _undescribed(result: FactorAnalysis) -> Iterator[Message]:
    if (rest := result.count - _DESCRIBED_FACTORS) > 0:
        yield ngettext(
            "The weakest factor is not described in words.", "The {n} weakest factors are not described in words.", rest
        )


def _simplicity(result: FactorAnalysis) -> Iterator[Message]:
    salient = result.loadings.abs() >= SALIENT
    if len(shared := salient.index[salient.sum(axis=1) > 1]):
        yield about(
            "The variable {names} has loadings beyond ±{limit:.2f} on more than one factor.",
            "The variables {names} have loadings beyond ±{limit:.2f} on more than one factor.",
            shared,
            _NAMED_VARIABLES,
            limit=SALIENT,
        )
    else:
        yield _("No variable has loadings beyond ±{limit:.2f} on more than one factor.", limit=SALIENT)
    if len(thin := np.flatnonzero(salient.sum() < FEWEST_SALIENT) + 1):
        yield ngettext(
            "Factor {numbers} has fewer than three loadings of that size, and so is weakly determined.",
            "Factors {numbers} have fewer than three loadings of that size, and so are weakly determined.",
            len(thin),
            numbers=listed(thin),
        )


def relations(result: FactorAnalysis) -> Prose:
    if not result.is_oblique:
        return
    pairs = np.triu_indices(result.count, 1)
    first, second = (int(side[np.abs(result.phi[pairs]).argmax()]) for side in pairs)
    values = {"first": first + 1, "second": second + 1, "r": result.phi[first, second]}
    if result.count == 2:
        closest = _("The correlation of the two factors is {r:.2f}.", **values)
    else:
        closest = _("The strongest correlation is between factors {first} and {second} (r = {r:.2f}).", **values)
    yield cite(closest, table="factor_correlations")
    if result.verdicts["relations"] == "correlated":
        yield _("This is enough to prefer the oblique rotation to an orthogonal one.")
    else:
        yield _("This is weak, so an orthogonal rotation would lead to much the same interpretation.")


def communalities(result: FactorAnalysis) -> Prose:
    shared = result.communalities["communality"]
    if np.ptp(shared) < 0.005:
        extent = _("The factors explain the same share of each variable's variance, {share:.2f}.", share=shared.max())
    else:
        extent = _(
            "The share of a variable's variance that the factors explain ranges from {least:.2f} for {worst} to "
            "{most:.2f} for {best}.",
            least=shared.min(),
            worst=shared.idxmin(),
            most=shared.max(),
            best=shared.idxmax(),
        )
    yield cite(extent, table="communalities")
    if poor := _poorly_explained(result):
        yield about(
            "The variable {names} has a communality below {limit:.2f}.",
            "The variables {names} have communalities below {limit:.2f}.",
            poor,
            _NAMED_VARIABLES,
            limit=LOW_COMMUNALITY,
        )


def _poorly_explained(result: FactorAnalysis) -> list[str]:
    shared = result.communalities["communality"]
    return list(shared[shared < LOW_COMMUNALITY].sort_values().index)


def _grade(result: FactorAnalysis) -> list[Message]:
    rmsea = result.fit["rmsea"].iloc[0]
    grades = {
        "sufficient": _("The test of fit gives no sign that more factors are needed."),
        "close": _("The model fits closely, though not exactly (RMSEA = {rmsea:.3f}).", rmsea=rmsea),
        "acceptable": _("The model fits acceptably, though not exactly (RMSEA = {rmsea:.3f}).", rmsea=rmsea),
        "poor": _("The model fits poorly (RMSEA = {rmsea:.3f}).", rmsea=rmsea),
    }
    return [grades[verdict]] if (verdict := result.verdicts["fit"]) in grades else []


def _test(result: FactorAnalysis) -> Iterator[Message]:
    chi2, df, p = result.fit[["chi2", "df", "p"]].iloc[0]
    if np.isnan(p):
        if df == 0:
            yield _("The model has as many unknowns as there are correlations, so its fit cannot be tested.")
        else:
            yield _("The fit cannot be tested, because the matrix is singular or the solution improper.")
        return
    kept = _("At the 5% level, the hypothesis that this number of factors is sufficient is not rejected ({test}).")
    rejected = _("At the 5% level, the hypothesis that this number of factors is sufficient is rejected ({test}).")
    is_rejected = result.verdicts["fit"] != "sufficient"
    yield cite((rejected if is_rejected else kept).filled(test=adequacy.chi2_figures(chi2, df, p)), table="fit")
    if is_rejected:
        yield from _grade(result)
    if result.options.extraction != "ml":
        yield _("The test is made for maximum likelihood, and is only approximate for this extraction.")


def fit(result: FactorAnalysis) -> Prose:
    if result.is_common:
        yield Finding("test", *_test(result))
    rmsr, large = result.fit[["rmsr", "large_percent"]].iloc[0]
    residuals = _(
        "The residual correlations have a root mean square of {rmsr:.3f}, and {percent:.1f}% of them are beyond "
        "±{limit:.2f}.",
        rmsr=rmsr,
        percent=large,
        limit=LARGE_RESIDUAL,
    )
    yield cite(residuals, table="residual")
    if large > MANY_RESIDUALS:
        yield _("That is more than half, so the correlations are reproduced only roughly.")
    if large:
        first, second = divmod(int(np.triu(result.residual.abs(), 1).argmax()), result.dataset.p)
        yield _(
            "The largest residual, {residual:.2f}, is between {first} and {second}.",
            first=result.dataset.variables[first],
            second=result.dataset.variables[second],
            residual=result.residual.iloc[first, second],
        )


def reliability(result: FactorAnalysis) -> Prose:
    alphas = result.reliability["alpha" if result.has_ratings else "standardized_alpha"].reset_index(drop=True)
    if (known := alphas.dropna()).empty:
        yield _("No factor has two items of its own, so none can be summed to a scale.")
        return
    if len(known) == 1:
        extent = _(
            "Summed to a scale, the items of factor {number} have α = {value:.2f}.",
            number=int(known.index[0]) + 1,
            value=known.iloc[0],
        )
    else:
        extent = _(
            "Summed to scales, the factors' items have α from {least:.2f} to {most:.2f}.",
            least=known.min(),
            most=known.max(),
        )
    yield cite(extent, table="reliability")
    if len(low := np.flatnonzero(alphas.round(2) < ACCEPTABLE_ALPHA) + 1):
        yield ngettext(
            "For factor {numbers} it is below the usual minimum of {limit:.2f}.",
            "For factors {numbers} it is below the usual minimum of {limit:.2f}.",
            len(low),
            numbers=listed(low),
            limit=ACCEPTABLE_ALPHA,
        )


def scores(result: FactorAnalysis) -> Prose:
    if result.dataset.kind != "data":
        yield _("Factor scores need the cases' values, which a correlation matrix lacks.")
        return
    first, cases = result.scores.to_numpy()[:, 0], result.dataset.cases
    extent = _(
        "On the first factor, the scores range from {least:.2f} (case {low}) to {most:.2f} (case {high}).",
        least=first.min(),
        low=str(cases[int(first.argmin())]),
        most=first.max(),
        high=str(cases[int(first.argmax())]),
    )
    yield cite(extent, table="scores", figure="scores")


def conclusion(result: FactorAnalysis) -> Prose:
    if result.verdicts["structure"] != "clear":
        yield Finding("number", _("Factor analysis gives no grounds for replacing the variables by fewer factors."))
        return
    markers = list(dict.fromkeys(result.loadings.abs().idxmax()))
    summed = ngettext(
        "The variables can be summarized by one factor, which {names} represents best.",
        "The variables can be summarized by {n} factors, which {names} represent best.",
        result.count,
        names=listed(markers),
    )
    sentences = [summed]
    if poor := _poorly_explained(result):
        apart = about(
            "The variable {names} is captured poorly, and has to be considered on its own.",
            "The variables {names} are captured poorly, and have to be considered on their own.",
            poor,
            _NAMED_VARIABLES,
        )
        sentences.append(apart)
    if result.verdicts["fit"] in ("poor", "rough"):
        sentences.append(_("A notable part of the correlations remains unexplained."))
    if result.verdicts["solution"] != "proper" or result.count > result.advised:
        sentences.append(_("This solution is only tentative."))
    yield Finding("meaning", *sentences)


FINDINGS: Findings[FactorAnalysis] = named(
    key, number, meaning, relations, communalities, reliability, fit, scores, conclusion, adequacy=suitability
)
