"""The formulas of k-means clustering, each with one value worked out."""

from collections.abc import Iterator

from statreport.analyses.kmeans.compute import KMeans
from statreport.clustering import explanations as shared
from statreport.core.chart import Formula
from statreport.core.language import _
from statreport.core.presentation import Explanation, Explanations, named


def centres(result: KMeans) -> Iterator[Explanation]:
    distance = result.membership["distance"].iloc[0]
    if result.anova is None:
        yield _mean_distance(result, distance)
        return
    yield Explanation(
        _(
            "Each case goes to its nearest centre and each centre moves to the mean of its cases, until nothing "
            "changes. This lowers W, the sum of the cases' squared distances from their centres."
        ),
        Formula(r"W = \sum_i \sum_j (x_{ij} - \bar{x}_{c(i)j})^2"),
        _(
            "The case {name} is {distance:.5g} from its centre, so it adds {square:.5g} to the total of {total:.6g}.",
            name=str(result.dataset.cases[0]),
            distance=distance,
            square=distance**2,
            total=result.fit["within_ss"].iloc[0],
        ),
    )
    if not 1 < result.count < result.dataset.n:
        return
    first = result.anova.iloc[0]
    yield Explanation(
        _("F sets a variable's sum of squares between the k clusters against that within them."),
        Formula(r"F = \frac{B\, /\, (k - 1)}{W\, /\, (n - k)}"),
        _(
            "For the variable {name}: ({between:.6g} / {above}) / ({within:.6g} / {below}) = {f:.2f}.",
            name=result.dimensions[0],
            between=first["between_ss"],
            above=result.count - 1,
            within=first["within_ss"],
            below=result.dataset.n - result.count,
            f=first["f"],
        ),
    )


def _mean_distance(result: KMeans, distance: float) -> Explanation:
    return Explanation(
        _("A medoid is exchanged for another case as long as that lowers the mean distance from the nearest medoid."),
        Formula(r"\bar{d} = \frac{1}{n} \sum_i \min_c\, d(x_i, m_c)"),
        _(
            "The case {name} is {distance:.5g} from its medoid, and the mean of all such distances is {mean:.5g}.",
            name=str(result.dataset.cases[0]),
            distance=distance,
            mean=result.fit["mean_distance"].iloc[0],
        ),
    )


EXPLANATIONS: Explanations[KMeans] = named(centres, **shared.EXPLANATIONS)
