"""The formulas of a factor analysis of mixed data, each with one value worked out."""

from collections.abc import Iterator

from statreport.analyses.famd.compute import MixedFactors
from statreport.core.chart import Formula
from statreport.core.language import _
from statreport.core.presentation import Explanation, Explanations, named
from statreport.core.worked import total


def inertia(result: MixedFactors) -> Iterator[Explanation]:
    yield Explanation(
        _(
            "Each of the p numeric variables adds 1 to the total inertia. Each of the Q categorical ones adds one less "
            "than its number of categories, of which there are J in all."
        ),
        Formula(r"\sum_k \lambda_k = p + J - Q"),
        _(
            "Here {numbers} + {categories} − {variables} = {inertia:.0f}.",
            numbers=result.dataset.p,
            categories=len(result.active.counts),
            variables=len(result.dataset.factors),
            inertia=result.spectrum.sum(),
        ),
    )


def meaning(result: MixedFactors) -> Iterator[Explanation]:
    yield Explanation(
        _(
            "A dimension makes the sum of its squared correlations with the numeric variables and its correlation "
            "ratios with the categorical ones as large as possible. That sum is its eigenvalue."
        ),
        Formula(r"\lambda_k = \sum_j r^2(x_j, F_k) + \sum_q \eta^2(q, F_k)"),
        _(
            "For the first dimension: {terms} = {value:.4f}.",
            terms=total(result.squared_loadings["F1"].to_numpy()),
            value=result.spectrum[0],
        ),
    )


EXPLANATIONS: Explanations[MixedFactors] = named(inertia, meaning)
