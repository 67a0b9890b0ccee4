"""The names of the distances and of the amalgamation rules. The options need them, so this imports nothing heavy."""

from typing import Literal, TypeAlias

from statreport.core.frozen import frozen

Distance: TypeAlias = Literal[
    "euclidean", "sqeuclidean", "manhattan", "chebyshev", "correlation", "power", "disagreement", "gower", "braycurtis"
]
Linkage: TypeAlias = Literal["ward", "single", "complete", "average", "weighted", "centroid", "median", "ward-d"]

EUCLIDEAN_LINKAGES = ("ward", "centroid", "median")  # these update squared Euclidean distances
BY_SQUARES = ("euclidean", "sqeuclidean", "correlation")  # these follow from sums of squared differences


@frozen
class Metric:
    name: Distance = "euclidean"
    power: float = 2.0  # these two belong to the power distance, (Σ|d|^power)^(1/root)
    root: float = 2.0


EUCLIDEAN = Metric()
