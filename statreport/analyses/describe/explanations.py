"""The description's formulas, each with one value worked out."""

from collections.abc import Iterator

from statreport.analyses.describe.compute import Description
from statreport.core.chart import Formula
from statreport.core.language import _
from statreport.core.presentation import Explanation, Explanations, named


def variables(result: Description) -> Iterator[Explanation]:
    first, n = result.statistics.iloc[0], result.dataset.n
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


EXPLANATIONS: Explanations[Description] = named(variables, correlations)
