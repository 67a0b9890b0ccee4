"""The formulas of a discriminant analysis, each with one value worked out."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.discriminant.compute import Discriminant
from statreport.core import worked
from statreport.core.chart import Formula
from statreport.core.language import _
from statreport.core.presentation import Explanation, Explanations, named


def variables(result: Discriminant) -> Iterator[Explanation]:
    whole, row = result.fit["wilks"].item(), result.variables.iloc[0]
    yield Explanation(
        _(
            "Wilks' lambda compares the sums of squares and products within the groups, W, with the total ones, T. "
            "It falls from 1 to 0 as the groups move apart, and follows from the roots' eigenvalues."
        ),
        Formula(r"\Lambda = \frac{|W|}{|T|} = \prod_j \frac{1}{1 + \lambda_j}"),
        _("Here the product of 1 + λ is {product:.6g}, so Λ = {wilks:.5f}.", product=1 / whole, wilks=whole),
    )
    yield Explanation(
        _(
            "A variable's partial lambda is the model's lambda over the lambda without that variable. It gives the "
            "F to remove, for n cases, g groups and p variables."
        ),
        Formula(
            r"\Lambda_j = \frac{\Lambda}{\Lambda_{-j}} \qquad F = \frac{n - g - p + 1}{g - 1} \cdot \frac{1 - "
            r"\Lambda_j}{\Lambda_j}"
        ),
        _(
            "For the variable {name}: {whole:.5f} / {without:.5f} = {partial:.5f}, and "
            "F = {df2} / {df1} · {rest:.5f} / {partial:.5f} = {f:.2f}.",
            name=result.used[0],
            whole=whole,
            without=row["wilks"],
            partial=row["partial"],
            rest=1 - row["partial"],
            f=row["f"],
            df1=len(result.names) - 1,
            df2=result.within.df - len(result.used) + 1,
        ),
    )


def roots(result: Discriminant) -> Iterator[Explanation]:
    first, size = result.roots.iloc[0], len(result.used) + len(result.names)
    yield Explanation(
        _(
            "The roots are the eigenvectors a of W⁻¹B, where B = T − W. Each eigenvalue gives a canonical "
            "correlation, and Bartlett's χ² tests the lambda of the roots that remain."
        ),
        Formula(
            r"W^{-1} B a = \lambda a \qquad R = \sqrt{\frac{\lambda}{1 + \lambda}} \qquad "
            r"\chi^2 = -\left(n - 1 - \frac{p + g}{2}\right) \ln \Lambda"
        ),
        _(
            "For the first root, R = √({value:.4f} / {more:.4f}) = {r:.4f} and χ² = −{factor:.7g} · ln {wilks:.5g} = "
            "{chi2:.2f}.",
            value=first["eigenvalue"],
            more=1 + first["eigenvalue"],
            r=first["canonical_r"],
            factor=result.grouped.overall.count - 1 - size / 2,
            wilks=first["wilks"],
            chi2=first["chi2"],
        ),
    )
    yield Explanation(
        _("A case's score on a root is the constant plus its values times the raw coefficients."),
        Formula(r"y = a_0 + \sum_j a_j x_j"),
        _(
            "For the case {case} and the first root: {constant:.4g} + {terms} = {score:.4f}.",
            case=str(result.dataset.cases[0]),
            constant=result.constants[0],
            terms=worked.products(result.coefficients["R1"].to_numpy(), result.dataset.matrix[0, result.columns]),
            score=result.scores.iloc[0, 0],
        ),
    )


def classification(result: Discriminant) -> Iterator[Explanation]:
    case, posteriors = str(result.dataset.cases[0]), result.posteriors.iloc[0].to_numpy()
    best = int(posteriors.argmax())
    values = {"case": case, "group": result.names[best]}
    if result.functions is not None:
        function, own = result.functions.iloc[:, best].to_numpy(), result.dataset.matrix[0, result.columns]
        yield Explanation(
            _(
                "A group's classification function comes from its means m, the pooled covariance matrix S and its "
                "prior π."
            ),
            Formula(r"c_k(x) = m_k^{T} S^{-1} x - \frac{1}{2} m_k^{T} S^{-1} m_k + \ln \pi_k"),
            _(
                "For the case {case} and the group {group}: {constant:.4g} + {terms} = {total:.4g}.",
                constant=function[-1],
                terms=worked.products(function[:-1], own),
                total=function @ np.append(own, 1),
                **values,
            ),
        )
    spread = r"|S_k|^{-1/2} " if result.functions is None else ""
    yield Explanation(
        _(
            "A group's posterior probability grows with its prior π, and falls with the case's squared Mahalanobis "
            "distance D² from its centroid."
        ),
        Formula(rf"w_k = \pi_k {spread} e^{{-D_k^2 / 2}} \qquad P(k \mid x) = \frac{{w_k}}{{\sum_l w_l}}"),
        _(
            "For the case {case} and the group {group}, D² = {distance:.3f} and π = {prior:.4f}, which beside the "
            "other groups gives {posterior:.4f}.",
            distance=result.distances.iloc[0, best],
            prior=result.priors[best],
            posterior=posteriors[best],
            **values,
        ),
    )


EXPLANATIONS: Explanations[Discriminant] = named(variables, roots, classification)
