"""The description's formulas, each with one value worked out."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.describe.compute import Description
from statreport.core.chart import Formula
from statreport.core.language import Message, _
from statreport.core.presentation import Explanation, Explanations, named
from statreport.core.table import row_values
from statreport.numerics.sampling import sampled_rows
from statreport.numerics.significance import critical_t
from statreport.numerics.univariate import ranked


def variables(result: Description) -> Iterator[Explanation]:
    if not result.dataset.p:
        return
    first, n = row_values(result.statistics), result.dataset.n
    name, value = result.dataset.variables[0], result.dataset.matrix[0, 0]
    yield Explanation(
        _("The mean is the sum of the values over their number. The variance divides the squared deviations by n − 1."),
        Formula(r"\bar{x} = \frac{1}{n} \sum_i x_i \qquad s = \sqrt{\frac{1}{n - 1} \sum_i (x_i - \bar{x})^2}"),
        _(
            "For the variable {name}, the mean is {total:.6g} / {cases} = {mean:.6g} and the standard deviation is "
            "√({squares:.6g} / {freedom}) = {sd:.6g}.",
            name=name,
            total=first["mean"] * n,
            cases=n,
            mean=first["mean"],
            squares=first["variance"] * (n - 1),
            freedom=n - 1,
            sd=first["sd"],
        ),
    )
    yield Explanation(
        _("The mean's 95% interval reaches t standard errors to each side. CV is s in percent of the mean."),
        Formula(r"\bar{x} \pm t_{0.975}(n - 1) \, \frac{s}{\sqrt{n}} \qquad CV = 100 \, \frac{s}{\bar{x}}"),
        _(
            "For the variable {name}: {worked}.",
            name=name,
            worked=Message("{mean:.6g} ± {t:.4g} · {sd:.6g} / √{n:.0f}", first | {"t": critical_t(n - 1)}),
        ),
    )
    yield Explanation(
        _("A standardized value says how many standard deviations a value lies from its variable's mean."),
        Formula(r"z_i = \frac{x_i - \bar{x}}{s}"),
        _(
            "For the case {case} and the variable {name}: ({value:.6g} − {mean:.6g}) / {sd:.6g} = {z:.5f}.",
            case=str(result.dataset.cases[0]),
            name=name,
            value=value,
            mean=first["mean"],
            sd=first["sd"],
            z=(value - first["mean"]) / first["sd"],
        ),
    )


def correlations(result: Description) -> Iterator[Explanation]:
    if not result.pairs:
        return
    first, second = result.pairs.strongest
    if result.options.correlation != "pearson":
        yield _of_ranks(result, first, second)
        return
    sd = result.statistics["sd"]
    yield Explanation(
        _("The correlation is the covariance of two variables over the product of their standard deviations."),
        Formula(r"s_{xy} = \frac{1}{n - 1} \sum_i (x_i - \bar{x})(y_i - \bar{y}) \qquad r = \frac{s_{xy}}{s_x s_y}"),
        _(
            "For the variables {first} and {second}: {covariance:.6g} / ({first_sd:.6g} · {second_sd:.6g}) = {r:.4f}.",
            first=sd.index[first],
            second=sd.index[second],
            covariance=result.covariance.iloc[first, second],
            first_sd=sd.iloc[first],
            second_sd=sd.iloc[second],
            r=result.correlation.iloc[first, second],
        ),
    )


def _of_ranks(result: Description, first: int, second: int) -> Explanation:
    pair = result.dataset.matrix[:, [first, second]][
        sampled_rows(result.dataset.n, result.correlations.n, result.options.seed)
    ]
    n, r = float(len(pair)), result.correlations.matrix[first, second]
    if result.options.correlation == "spearman":
        step = _("Spearman's ρ is Pearson's correlation of the ranks R and S.")
        formula = r"\rho = \frac{\sum_i (R_i - \bar{R})(S_i - \bar{S})}{\sqrt{SS_R \, SS_S}}"
        x, y = ((n**3 - n - ranked(values)[1]) / 12 for values in pair.T)
    else:
        step = _(
            "Of all pairs of cases, C are in the same order in both variables and D in opposite orders. The divisor "
            "counts the pairs that are not tied in each variable."
        )
        formula = r"\tau = \frac{C - D}{\sqrt{m_x \, m_y}}"
        x, y = ((n**2 - (np.unique(values, return_counts=True)[1] ** 2).sum()) / 2 for values in pair.T)
    worked = Message("{top:.6g} / √({x:.6g} · {y:.6g}) = {r:.4f}", {"top": r * np.sqrt(x * y), "x": x, "y": y, "r": r})
    names = result.dataset.variables
    said = _(
        "For the variables {first} and {second}: {worked}.", first=names[first], second=names[second], worked=worked
    )
    return Explanation(step, Formula(formula), said)


def pair(result: Description) -> Iterator[Explanation]:
    if result.line is not None and result.plotted:
        x, y = result.statistics["sd"].iloc[list(result.plotted)]
        yield Explanation(
            _("The least-squares line goes through the two means, and its slope follows from Pearson's correlation."),
            Formula(r"b = r \, \frac{s_y}{s_x} \qquad a = \bar{y} - b \, \bar{x}"),
            Message("b = {r:.4f} · {y:.6g} / {x:.6g} = {slope:.5g}", row_values(result.line) | {"x": x, "y": y}),
        )


EXPLANATIONS: Explanations[Description] = named(variables, correlations, pair)
