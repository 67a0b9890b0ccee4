"""The formulas of a correspondence analysis, each with one value worked out."""

from collections.abc import Iterator

from statreport.analyses.ca.compute import Correspondence
from statreport.core.chart import Formula
from statreport.core.language import _
from statreport.core.presentation import Explanation, Explanations, named
from statreport.core.worked import products, total
from statreport.ordination.correspondence import explain_point, most_telling


def counts(result: Correspondence) -> Iterator[Explanation]:
    margins, expected = result.margins.to_numpy(), result.expected.iloc[0, 0]
    yield Explanation(
        _("If rows and columns were independent, a cell would hold its row's total times its column's, over N."),
        Formula(r"e_{ij} = \frac{n_{i+}\, n_{+j}}{N}"),
        _(
            "For the first cell: {row:.8g} · {column:.8g} / {total:.8g} = {expected:.6g}.",
            row=margins[0, -1],
            column=margins[-1, 0],
            total=margins[-1, -1],
            expected=expected,
        ),
    )
    yield Explanation(
        _("Each cell contributes its squared difference from the expected count, over that count."),
        Formula(r"\chi^2 = \sum_i \sum_j \frac{(n_{ij} - e_{ij})^2}{e_{ij}}"),
        _(
            "The first cell gives ({observed:.8g} − {expected:.6g})² / {expected:.6g} = {part:.3f}, and all together "
            "{chi2:.3f}.",
            observed=margins[0, 0],
            expected=expected,
            part=result.chi2_contributions.iloc[0, 0],
            chi2=result.test["chi2"].iloc[0],
        ),
    )


def inertia(result: Correspondence) -> Iterator[Explanation]:
    test = result.test.iloc[0]
    yield Explanation(
        _("The eigenvalues are the squared singular values of the standardized residuals S. They add up to χ² over N."),
        Formula(r"s_{ij} = \frac{n_{ij} - e_{ij}}{\sqrt{N\, e_{ij}}} \qquad \sum_k \lambda_k = \frac{\chi^2}{N}"),
        _(
            "Here {terms} = {chi2:.3f} / {total:.8g} = {inertia:.6f}.",
            terms=total(result.spectrum),
            chi2=test["chi2"],
            total=test["n"],
            inertia=test["inertia"],
        ),
    )


def meaning(result: Correspondence) -> Iterator[Explanation]:
    rows = result.row_points
    row = int(most_telling(rows, [0], 1)[0])
    yield Explanation(
        _("A row's coordinate is the average of the columns' coordinates, weighted by its profile, over √λ."),
        Formula(r"f_{ik} = \frac{1}{\sqrt{\lambda_k}} \sum_j \frac{n_{ij}}{n_{i+}}\, g_{jk}"),
        _(
            "For the point {name} and the first dimension: ({terms}) / √{eigenvalue:.4g} = {value:.5f}.",
            name=str(rows.names[row]),
            terms=products(result.row_profiles.to_numpy()[row] / 100, result.column_points.principal[:, 0]),
            eigenvalue=result.spectrum[0],
            value=rows.principal[row, 0],
        ),
    )
    yield from explain_point(rows)


EXPLANATIONS: Explanations[Correspondence] = named(counts, inertia, meaning)
