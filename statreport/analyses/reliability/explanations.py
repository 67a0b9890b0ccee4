"""The formulas of a reliability analysis, each with one value worked out."""

from collections.abc import Iterator

from statreport.analyses.reliability.compute import Reliability
from statreport.core.chart import Formula
from statreport.core.language import _
from statreport.core.presentation import Explanation, Explanations, named


def scale(result: Reliability) -> Iterator[Explanation]:
    yield Explanation(
        _("Cronbach's α compares the variances of the k items with the variance of their sum T."),
        Formula(r"\alpha = \frac{k}{k - 1} \left(1 - \frac{\sum_j s_j^2}{s_T^2}\right)"),
        _(
            "Here α = {items} / {fewer} · (1 − {own:.5g} / {whole:.5g}) = {value:.4f}.",
            items=result.dataset.p,
            fewer=result.dataset.p - 1,
            own=result.covariance.trace(),
            whole=result.covariance.sum(),
            value=result.fit["alpha"].iloc[0],
        ),
    )


def items(result: Reliability) -> Iterator[Explanation]:
    first = result.items.iloc[0]
    yield Explanation(
        _("An item is correlated with the sum of the others, since it would inflate a sum that holds it."),
        Formula(r"r_j = \frac{\mathrm{cov}(x_j,\, T - x_j)}{s_j\, s_{T - x_j}}"),
        _(
            "For the item {name}: {covariance:.5g} / ({sd:.5g} · {rest:.5g}) = {r:.4f}.",
            name=result.dataset.variables[0],
            covariance=result.covariance[0, 1:].sum(),
            sd=first["sd"],
            rest=first["variance_without"] ** 0.5,
            r=first["item_total"],
        ),
    )


EXPLANATIONS: Explanations[Reliability] = named(scale, items)
