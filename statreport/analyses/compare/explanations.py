"""The comparison's formulas, each with one value worked out."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.compare.compute import Comparison
from statreport.core.chart import Formula
from statreport.core.language import Message, _
from statreport.core.presentation import Explanation, Explanations, named
from statreport.core.table import row_values
from statreport.core.worked import total
from statreport.numerics.contingency import expected_counts


def _for(name: str, sums: str, /, **values: object) -> Message:
    return _("For the variable {name}: {worked}.", name=name, worked=Message(sums, values))


def differences(result: Comparison) -> Iterator[Explanation]:
    if result.dataset.p and (finite := np.flatnonzero(np.isfinite(result.variables.tests["f"]))).size:
        yield from _tests(result, int(finite[0]))
    if (count := int(result.decisions["p"].count())) > 1:
        name = str(result.decisions["p"].idxmin())
        p, adjusted = result.decisions["p"][name], result.decisions["holm_p"][name]
        yield Explanation(
            _("Holm's method multiplies the smallest of m p values by m, the next by m − 1, and so on."),
            Formula(r"\tilde{p}_{(i)} = \max_{j \leq i} \; \min(1, (m - j + 1) \, p_{(j)})"),
            _for(name, "min(1; {count} · {p:.3g}) = {adjusted:.3g}", count=count, p=p, adjusted=adjusted),
        )


def _tests(result: Comparison, column: int) -> Iterator[Explanation]:
    name, row, sizes = result.dataset.variables[column], row_values(result.variables.tests, column), result.groups.sizes
    if result.group_count == 2:
        yield Explanation(
            _("Student's t is the difference of the means over its standard error; s is the pooled deviation."),
            Formula(
                r"t = \frac{\bar{x}_1 - \bar{x}_2}{s \sqrt{1/n_1 + 1/n_2}} \qquad d = \frac{\bar{x}_1 - \bar{x}_2}{s}"
            ),
            _for(
                name,
                "t = {difference:.5g} / ({s:.5g} · √(1/{m} + 1/{n})) = {t:.2f}",
                s=np.sqrt(row["within_ms"]),
                m=sizes[0],
                n=sizes[1],
                **row,
            ),
        )
    else:
        yield Explanation(
            _("F compares the variance between the g groups with that within them; η² is the share between them."),
            Formula(
                r"F = \frac{\sum_k n_k (\bar{x}_k - \bar{x})^2 / (g - 1)}{\sum_k (n_k - 1) s_k^2 / (n - g)} \qquad "
                r"\eta^2 = \frac{SS_B}{SS_B + SS_W}"
            ),
            _for(name, "F = ({between_ss:.5g} / {df1:.0f}) / ({within_ss:.5g} / {df2:.0f}) = {f:.2f}", **row),
        )
    parts = sizes * (result.variables.ranks.means[:, column] - (sizes.sum() + 1) / 2) ** 2
    n, ties = float(sizes.sum()), result.variables.ranks.ties[column]
    yield Explanation(
        _("A rank test puts ranks in place of the values, and compares each group's mean rank with the overall one."),
        Formula(r"H = \frac{\sum_k n_k (\bar{R}_k - (n + 1)/2)^2}{s_R^2}"),
        _for(
            name,
            "H = ({parts}) / {variance:.5g} = {h:.2f}",
            parts=total(parts),
            variance=(n**3 - n - ties) / (12 * (n - 1)),
            h=row["kruskal_h"],
        ),
    )


def together(result: Comparison) -> Iterator[Explanation]:
    if result.manova is not None:
        yield Explanation(
            _(
                "Wilks' lambda compares the matrix W of sums of squares within the groups with that of all cases, "
                "W + B. It is 1 when the means are equal."
            ),
            Formula(r"\Lambda = \frac{\det W}{\det (W + B)}"),
            _("Here Λ = {value:.4f}, which gives F = {f:.2f}.", **row_values(result.manova)),
        )


def categories(result: Comparison) -> Iterator[Explanation]:
    if (tests := result.independence) is None or not len(tested := tests["chi2"].dropna()):
        return
    name = tested.index[0]
    counts = result.crossed[name].to_numpy(float)
    expected = expected_counts(counts)
    parts = (counts - expected)[expected > 0] ** 2 / expected[expected > 0]
    yield Explanation(
        _("A cell's expected count is its row's total times its column's, over n. χ² adds up the departures from it."),
        Formula(r"\chi^2 = \sum \frac{(O - E)^2}{E} \qquad V = \sqrt{\frac{\chi^2}{n \, (\min(r, c) - 1)}}"),
        _for(name, "χ² = {parts} = {chi2:.2f}", parts=total(parts), chi2=tested.iloc[0]),
    )


EXPLANATIONS: Explanations[Comparison] = named(differences, together, categories)
