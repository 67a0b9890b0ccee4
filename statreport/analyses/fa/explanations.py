"""The formulas of a factor analysis, each with one value worked out."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.fa.compute import FactorAnalysis
from statreport.analyses.fa.rotation import orthomax_weight
from statreport.core.chart import Formula
from statreport.core.language import _, joined
from statreport.core.presentation import Explanation, Explanations, named
from statreport.core.worked import products, squares
from statreport.numerics.moments import Scaling
from statreport.ordination import adequacy


def number(result: FactorAnalysis) -> Iterator[Explanation]:
    rule = _("A factor is kept while its eigenvalue passes the 95th percentile of that eigenvalue in random data.")
    reduction = _("Here R is the reduced matrix, with squared multiple correlations on its diagonal.")
    yield Explanation(
        joined([rule, reduction]) if result.source.is_reduced else rule,
        Formula(r"R\,v_k = \lambda_k v_k \qquad \lambda_k > \lambda_k^{0.95}"),
        _(
            "The first eigenvalue is {eigenvalue:.4f}, against {random:.4f} for random data of the same size.",
            eigenvalue=result.source.compared[0],
            random=result.source.chance[0],
        ),
    )


def _extraction(result: FactorAnalysis, row: int) -> Explanation:
    loadings, name = result.extracted.loadings[:, 0], result.dataset.variables[row]
    if result.options.extraction == "ml":
        return Explanation(
            _("Maximum likelihood seeks the loadings A and the uniquenesses Ψ that bring the model closest to R."),
            Formula(r"\Sigma = AA' + \Psi \qquad F = \ln\det\Sigma - \ln\det R + \mathrm{tr}(R\,\Sigma^{-1}) - p"),
            _("The smallest value found is F = {value:.5f}.", value=result.discrepancy),
        )
    eigenvalue = loadings @ loadings
    return Explanation(
        _("An unrotated loading comes from the correlation matrix with the fitted communalities on its diagonal.")
        if result.is_common
        else _("An unrotated loading is an entry of an eigenvector times the root of its eigenvalue."),
        Formula(r"a_{jk} = v_{jk} \sqrt{\lambda_k}"),
        _(
            "For the variable {name} and the first unrotated factor: {entry:.4f} · √{eigenvalue:.4f} = {loading:.4f}.",
            name=name,
            entry=loadings[row] / np.sqrt(eigenvalue),
            eigenvalue=eigenvalue,
            loading=loadings[row],
        ),
    )


def _criterion(result: FactorAnalysis) -> str:
    if result.options.rotation == "oblimin":
        return r"\sum_j \sum_{k < m} l_{jk}^2\, l_{jm}^2 \rightarrow \min"
    if result.options.rotation == "promax":
        return r"L \approx \mathrm{sign}(L_{varimax})\, |L_{varimax}|^4"
    weight = orthomax_weight(result.options.rotation, result.count)
    spread = rf" - \frac{{{weight:g}}}{{p}} \left(\sum_j l_{{jk}}^2\right)^2" if weight else ""
    return rf"\sum_k \left[\sum_j l_{{jk}}^4{spread}\right] \rightarrow \max"


def meaning(result: FactorAnalysis) -> Iterator[Explanation]:
    row = int(np.abs(result.pattern[:, 0]).argmax())
    yield _extraction(result, row)
    if result.is_rotated:
        yield Explanation(
            _("The rotation matrix T is chosen so that each loading is either large or near zero."),
            Formula(r"L = A\,T \qquad " + _criterion(result)),
            _(
                "For the variable {name} and the first factor: {terms} = {value:.4f}.",
                name=result.dataset.variables[row],
                terms=products(result.extracted.loadings[row], result.rotated.matrix[:, 0]),
                value=result.pattern[row, 0],
            ),
        )


def communalities(result: FactorAnalysis) -> Iterator[Explanation]:
    yield Explanation(
        _("A communality is the sum of a variable's squared unrotated loadings. No rotation changes it."),
        Formula(r"h_j^2 = \sum_k a_{jk}^2"),
        _(
            "For the variable {name}: {terms} = {value:.4f}.",
            name=result.dataset.variables[0],
            terms=squares(result.extracted.loadings[0]),
            value=result.communalities["communality"].iloc[0],
        ),
    )


def fit(result: FactorAnalysis) -> Iterator[Explanation]:
    yield Explanation(
        _("A residual is a correlation less the part that the factors reproduce."),
        Formula(r"e_{jm} = r_{jm} - \sum_k a_{jk}\, a_{mk}"),
        _(
            "For the variables {first} and {second}: {r:.4f} − ({terms}) = {value:.4f}.",
            first=result.dataset.variables[0],
            second=result.dataset.variables[1],
            r=result.source.matrix[0, 1],
            terms=products(*result.extracted.loadings[:2]),
            value=result.residual.iloc[0, 1],
        ),
    )
    if np.isfinite(result.fit["p"].iloc[0]):
        yield Explanation(
            _("The test multiplies the discrepancy F between the model and R by nearly the number of cases."),
            Formula(
                r"\chi^2 = \left(n - 1 - \frac{2p + 5}{6} - \frac{2k}{3}\right) F \qquad "
                r"df = \frac{(p - k)^2 - p - k}{2}"
            ),
            _(
                "Here χ² = {cases:.2f} · {discrepancy:.5f} = {chi2:.2f}.",
                cases=result.effective_cases,
                discrepancy=result.discrepancy,
                chi2=result.fit["chi2"].iloc[0],
            ),
        )


def scores(result: FactorAnalysis) -> Iterator[Explanation]:
    if result.source.moments:
        standardized = Scaling.standardizing(result.source.moments).apply(result.source.values[0])
        yield Explanation(
            _("The coefficients W regress each factor on the variables. A score weights a case's standardized values."),
            Formula(
                (r"W = R^{-1} L\,\Phi" if result.is_oblique else r"W = R^{-1} L")
                + r" \qquad f_{ik} = \sum_j z_{ij}\, w_{jk}"
            ),
            _(
                "For the case {name} and the first factor: {terms} = {value:.4f}.",
                name=str(result.dataset.cases[0]),
                terms=products(standardized, result.weights[:, 0]),
                value=result.scores.iloc[0, 0],
            ),
        )


EXPLANATIONS: Explanations[FactorAnalysis] = named(
    number, meaning, communalities, fit, scores, adequacy=adequacy.explanations
)
