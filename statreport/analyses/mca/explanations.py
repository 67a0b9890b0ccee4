"""The formulas of a multiple correspondence analysis, each with one value worked out."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.mca.compute import MultipleCorrespondence
from statreport.core.chart import Formula
from statreport.core.language import _
from statreport.core.presentation import Explanation, Explanations, named
from statreport.core.worked import products, total
from statreport.ordination.correspondence import explain_point


def inertia(result: MultipleCorrespondence) -> Iterator[Explanation]:
    yield Explanation(
        _(
            "The analysis decomposes a table of zeros and ones with a column for each category. Its total inertia "
            "depends only on the numbers of categories (J) and of variables (Q)."
        ),
        Formula(r"\sum_k \lambda_k = \frac{J - Q}{Q}"),
        _(
            "Here ({categories} − {variables}) / {variables} = {inertia:.6f}.",
            categories=len(result.active.counts),
            variables=result.q,
            inertia=result.spectrum.sum(),
        ),
    )
    if np.isfinite(adjusted := result.inertias["adjusted"].iloc[0]):
        yield Explanation(
            _("Greenacre's adjustment takes away the inertia that comes from crossing each variable with itself."),
            Formula(r"\lambda_k^{adj} = \left(\frac{Q}{Q - 1}\right)^2 \left(\lambda_k - \frac{1}{Q}\right)^2"),
            _(
                "For the first dimension: ({variables} / {fewer})² · ({eigenvalue:.6f} − 1/{variables})² = "
                "{value:.6f}.",
                variables=result.q,
                fewer=result.q - 1,
                eigenvalue=result.spectrum[0],
                value=adjusted,
            ),
        )


def meaning(result: MultipleCorrespondence) -> Iterator[Explanation]:
    yield from explain_point(result.category_points)
    first = result.active.variables[0]
    yield Explanation(
        _("A correlation ratio adds up a variable's squared category coordinates, weighted by their shares of cases."),
        Formula(r"\eta^2_{qk} = \sum_{j \in q} \frac{n_j}{n}\, f_{jk}^2"),
        _(
            "For the variable {name} and the first dimension: {terms} = {value:.3f}.",
            name=first.name,
            terms=products(first.counts / result.n, result.category_points.principal[:, 0] ** 2),
            value=result.correlation_ratios.iloc[0, 0],
        ),
    )


def cases(result: MultipleCorrespondence) -> Iterator[Explanation]:
    yield Explanation(
        _("A case's coordinate is the average of its categories' coordinates, over √λ."),
        Formula(r"y_{ik} = \frac{1}{Q \sqrt{\lambda_k}} \sum_{j \in i} f_{jk}"),
        _(
            "For the case {name} and the first dimension: ({terms}) / ({variables} · √{eigenvalue:.4g}) = {value:.5f}.",
            name=str(result.case_points.names[0]),
            terms=total(result.category_points.principal[result.active.of_row(0), 0]),
            variables=result.q,
            eigenvalue=result.spectrum[0],
            value=result.case_points.principal[0, 0],
        ),
    )


EXPLANATIONS: Explanations[MultipleCorrespondence] = named(inertia, meaning, cases)
