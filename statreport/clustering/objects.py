"""The things that are clustered, whether they come as points or as distances."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats, Integers
from statreport.numerics.distances import distance_matrix, require_defined
from statreport.numerics.kmeans import Rows
from statreport.numerics.metrics import Metric


@dataclass(frozen=True, eq=False)
class Objects:
    kind: Literal["cases", "variables", "objects"]
    names: pd.Index
    metric: Metric
    source: Rows | Floats  # their coordinates, or the square matrix of their distances

    def __len__(self) -> int:
        return len(self.names)

    def distances(self, rows: Integers) -> Floats:
        if isinstance(self.source, Rows):
            return distance_matrix(self.source.take(rows), self.metric)
        return self.source[np.ix_(rows, rows)]

    def require_defined(self) -> None:
        if isinstance(self.source, Rows) and self.metric.name in ("correlation", "braycurtis"):
            for part in self.source.parts:
                require_defined(self.source.take(part), self.metric, self.names[part])

    @property
    def squared(self) -> bool:
        """Whether the distances are already the squares of Euclidean ones."""
        return self.metric.name in ("sqeuclidean", "correlation")

    def named(self, rows: Integers) -> list[str]:
        return [str(name) for name in self.names.take(rows)]
