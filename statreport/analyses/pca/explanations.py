"""The PCA's formulas, each with one value worked out."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.pca.compute import Pca
from statreport.core import worked
from statreport.core.chart import Formula
from statreport.core.language import _
from statreport.core.presentation import Explanation, Explanations, named
from statreport.ordination import adequacy

_DIVISORS = {"correlation": "n - 1", "covariance": "n - 1", "uncentered": "n", "within": "n - g"}


def count(result: Pca) -> Iterator[Explanation]:
    spectrum = result.spectrum
    plain = result.options.robust == "none" and not result.options.priors
    matrix = rf"C = \frac{{1}}{{{_DIVISORS[result.options.matrix]}}} Z^{{\mathrm{{T}}}} Z \qquad " if plain else ""
    yield Explanation(
        _(
            "The factors are given by the eigenvectors v of the matrix C, computed from the prepared data Z. Each "
            "eigenvalue λ is its factor's variance, and together they make up the total variance."
        ),
        Formula(matrix + r"C v_k = \lambda_k v_k \qquad 100 \cdot \frac{\lambda_k}{\sum_j \lambda_j}"),
        _(
            "The first factor explains 100 · {eigenvalue:.7g} / {total:.7g} = {percent:.2f}%.",
            eigenvalue=spectrum.eigenvalues[0],
            total=spectrum.total,
            percent=spectrum.percent[0],
        ),
    )


def meaning(result: Pca) -> Iterator[Explanation]:
    row = int(result.loadings.iloc[:, 0].abs().argmax())
    name = result.active.variables[row]
    yield Explanation(
        _("A loading is the eigenvector's entry times the factor's standard deviation, over the variable's."),
        Formula(r"l_{jk} = \frac{v_{jk} \sqrt{\lambda_k}}{s_j}"),
        _(
            "For the variable {name} and the first factor: {entry:.6f} · √{eigenvalue:.7g} / {sd:.6g} = {loading:.6f}.",
            name=name,
            entry=result.spectrum.vectors[row, 0],
            eigenvalue=result.spectrum.eigenvalues[0],
            sd=np.sqrt(result.solution.variances[row]),
            loading=result.loadings.iloc[row, 0],
        ),
    )
    yield Explanation(
        _("A communality is the share of a variable's variance that the retained factors explain."),
        Formula(r"h_j^2 = \sum_k l_{jk}^2"),
        _(
            "For the variable {name}: {terms} = {value:.4g}.",
            name=name,
            terms=worked.squares(result.loadings.iloc[row].to_numpy()),
            value=result.communalities.iloc[row, -1],
        ),
    )


def cases(result: Pca) -> Iterator[Explanation]:
    first = result.active.take(np.arange(1))
    prepared, vector = result.solution.scaling.apply(result.solution.levelled(first))[0], result.spectrum.vectors[:, 0]
    yield Explanation(
        _("A coordinate is the sum of the case's prepared values, each times its variable's entry in the eigenvector."),
        Formula(r"y_{ik} = \sum_j z_{ij} v_{jk}"),
        _(
            "For the case {case} and the first factor: {terms} = {value:.4g}.",
            case=str(first.cases[0]),
            terms=worked.products(prepared, vector),
            value=prepared @ vector,
        ),
    )


EXPLANATIONS: Explanations[Pca] = named(count, meaning, cases, suitability=adequacy.explanations)
