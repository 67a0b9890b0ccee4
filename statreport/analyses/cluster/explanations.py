"""The formulas of joining, each with one value worked out."""

from collections.abc import Iterator

import numpy as np

from statreport.analyses.cluster.compute import Clustering
from statreport.clustering import explanations as shared
from statreport.core.chart import Formula
from statreport.core.language import Text, _, joined
from statreport.core.presentation import Explanation, Explanations, named
from statreport.numerics.kmeans import Rows
from statreport.numerics.linkage import join_matrix

_DISTANCES = {
    "euclidean": r"d(x, y) = \sqrt{\sum_j (x_j - y_j)^2}",
    "sqeuclidean": r"d(x, y) = \sum_j (x_j - y_j)^2",
    "manhattan": r"d(x, y) = \sum_j |x_j - y_j|",
    "chebyshev": r"d(x, y) = \max_j |x_j - y_j|",
    "correlation": r"d(x, y) = 1 - r_{xy}",
    "power": r"d(x, y) = \left(\sum_j |x_j - y_j|^a\right)^{1/b}",
    "disagreement": r"d(x, y) = \frac{1}{p} \sum_j [x_j \neq y_j]",
    "gower": r"d(x, y) = \frac{1}{p} \left(\sum_j \frac{|x_j - y_j|}{\max_j - \min_j} + \sum_c [x_c \neq y_c]\right)",
    "braycurtis": r"d(x, y) = \frac{\sum_j |x_j - y_j|}{\sum_j (x_j + y_j)}",
}
_WARD = r"d^2_{AB,C} = \frac{(n_A + n_C)\, d^2_{AC} + (n_B + n_C)\, d^2_{BC} - n_C\, d^2_{AB}}{n_A + n_B + n_C}"
_UPDATES = {
    "ward": _WARD,
    "ward-d": _WARD.replace("^2", ""),
    "single": r"d_{AB,C} = \min(d_{AC},\ d_{BC})",
    "complete": r"d_{AB,C} = \max(d_{AC},\ d_{BC})",
    "average": r"d_{AB,C} = \frac{n_A\, d_{AC} + n_B\, d_{BC}}{n_A + n_B}",
    "weighted": r"d_{AB,C} = \frac{d_{AC} + d_{BC}}{2}",
    "centroid": r"d^2_{AB,C} = \frac{n_A\, d^2_{AC} + n_B\, d^2_{BC}}{n_A + n_B}"
    r" - \frac{n_A n_B\, d^2_{AB}}{(n_A + n_B)^2}",
    "median": r"d^2_{AB,C} = \frac{d^2_{AC} + d^2_{BC}}{2} - \frac{d^2_{AB}}{4}",
}
_SHOWN_DIFFERENCES = 12


def tree(result: Clustering) -> Iterator[Explanation]:
    distances = result.judged_distances
    pair = np.array(divmod(int(np.where(distances > 0, distances, np.inf).argmin()), len(distances)))
    if isinstance(result.objects.source, Rows):
        yield _distance(result, result.objects.source, result.judged[pair], distances[pair[0], pair[1]])
    # With the nearest pair joined first, the second step of these three objects is one use of the rule.
    reach = np.minimum(*distances[pair])
    if not (reach > 0).any():
        return
    trio = np.append(pair, np.where(reach > 0, reach, np.inf).argmin())
    among = distances[np.ix_(trio, trio)]
    first, second, third = result.objects.named(result.judged[trio])
    yield Explanation(
        _(
            "When the clusters A and B are joined, the amalgamation rule gives their distance from every other "
            "cluster C. The letter n is a cluster's size."
        ),
        Formula(_UPDATES[result.options.linkage]),
        _(
            "Take A = {first} and B = {second}, which are {between:.5g} apart, and C = {third}, which is {near:.5g} "
            "from A and {far:.5g} from B. Each has the size 1, and the rule gives the distance {merged:.5g}.",
            first=first,
            second=second,
            third=third,
            between=among[0, 1],
            near=among[0, 2],
            far=among[1, 2],
            merged=join_matrix(among, result.options.linkage).heights[1],
        ),
    )


def _distance(result: Clustering, rows: Rows, pair: np.ndarray, distance: float) -> Explanation:
    first, second = result.objects.named(pair)
    values = {"first": first, "second": second, "distance": distance}
    if result.objects.metric.name == "correlation":
        worked = _(
            "The values of {first} and {second} correlate with r = {r:.5f}, so their distance is {distance:.5g}.",
            r=1 - distance,
            **values,
        )
    else:
        gaps = np.subtract(*rows.take(pair))
        if result.objects.metric.name == "gower":
            gaps = np.abs(gaps).clip(max=1)
        shown: list[Text] = [_("{value:.4g}", value=gap) for gap in gaps[:_SHOWN_DIFFERENCES]]
        worked = _(
            "The values of {first} and {second} differ by ({differences}), so their distance is {distance:.5g}.",
            differences=joined(shown + ["…"] * (len(gaps) > len(shown)), "; "),
            **values,
        )
    step = _("The distance between two objects x and y sums up how their values differ.")
    return Explanation(step, Formula(_DISTANCES[result.objects.metric.name]), worked)


def variables(result: Clustering) -> Iterator[Explanation]:
    if not result.has_variable_tree:
        return
    kinship = result.kinship
    first, second = kinship.tree.kept[0], kinship.tree.absorbed[0]
    yield Explanation(
        _("Two variables are near when they are strongly correlated, whatever the sign."),
        Formula(r"d(x, y) = 1 - |r_{xy}|"),
        _(
            "For the variables {first} and {second}: 1 − |{r:.4f}| = {distance:.4f}.",
            first=kinship.names[first],
            second=kinship.names[second],
            r=kinship.correlation[first, second],
            distance=kinship.distances[first, second],
        ),
    )


EXPLANATIONS: Explanations[Clustering] = named(tree, variables, **shared.EXPLANATIONS)
