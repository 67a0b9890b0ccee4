"""The formulas of a canonical correlation analysis, each with one value worked out."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.canonical.compute import Canonical
from statreport.core import worked
from statreport.core.chart import Formula
from statreport.core.language import _
from statreport.core.presentation import Explanation, Explanations, named


def roots(result: Canonical) -> Iterator[Explanation]:
    first = result.roots.iloc[0]
    yield Explanation(
        _(
            "The squared canonical correlations are the eigenvalues of a product of the correlation matrices within "
            "and between the sets. Its eigenvectors a are the first set's weights."
        ),
        Formula(r"R_{11}^{-1} R_{12} R_{22}^{-1} R_{21}\, a = \lambda a \qquad R = \sqrt{\lambda}"),
        _("For the first root, R = √{value:.4f} = {r:.4f}.", value=first["eigenvalue"], r=first["canonical_r"]),
    )
    yield Explanation(
        _("Bartlett's χ² tests the roots that remain, for n cases and sets of p and q variables."),
        Formula(r"\Lambda = \prod_j (1 - R_j^2) \qquad \chi^2 = -\left(n - 1 - \frac{p + q + 1}{2}\right) \ln \Lambda"),
        _(
            "For all roots together, χ² = −{factor:.7g} · ln {wilks:.5g} = {chi2:.2f}.",
            factor=result.dataset.n - 1 - (result.size + 1) / 2,
            wilks=first["wilks"],
            chi2=first["chi2"],
        ),
    )


def meaning(result: Canonical) -> Iterator[Explanation]:
    z = (result.matrix[0] - result.moments.mean) / result.moments.deviations
    yield Explanation(
        _(
            "A case's score on a root is its standardized values times the weights. A loading is a variable's "
            "correlation with these scores."
        ),
        Formula(r"u = \sum_j a_j z_j \qquad l_j = r(x_j, u)"),
        _(
            "For the case {case}, the first set and the first root: {terms} = {score:.4f}.",
            case=str(result.dataset.cases[0]),
            terms=worked.products(result.first_weights["R1"].to_numpy(), z[result.kept[0]]),
            score=result.variates(0)[0, 0],
        ),
    )


def redundancy(result: Canonical) -> Iterator[Explanation]:
    loadings, r = result.first_loadings["R1"].to_numpy(), result.roots["canonical_r"].iloc[0]
    yield Explanation(
        _(
            "The variance that a root extracts is the mean of its squared loadings. Times the squared canonical "
            "correlation it gives the redundancy, the share that the other set accounts for."
        ),
        Formula(r"Rd = R^2 \cdot \frac{1}{p} \sum_j l_j^2"),
        _(
            "For the first set and the first root: {r:.4f}² · ({terms}) / {count} = {share:.4f}.",
            r=r,
            terms=worked.squares(loadings),
            count=len(loadings),
            share=r**2 * np.mean(loadings**2),
        ),
    )


EXPLANATIONS: Explanations[Canonical] = named(roots, meaning, redundancy)
