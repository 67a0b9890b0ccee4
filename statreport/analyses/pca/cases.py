"""Cases on the components."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from statreport.analyses.pca.solution import Solution
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.frozen import frozen
from statreport.numerics.decomposition import squared_lengths
from statreport.numerics.moments import over_blocks

SAMPLED_CASES, SAMPLED_PER_VARIABLE = 5000, 5


def sample_size(p: int) -> int:
    return max(SAMPLED_CASES, SAMPLED_PER_VARIABLE * p)


@frozen
class Projected:
    names: pd.Index
    coordinates: Floats
    squared_distances: Floats  # from the centre, in all dimensions
    groups: "pd.Series[Any] | None"

    @classmethod
    def of(cls, dataset: Dataset, solution: Solution, count: int) -> "Projected":
        def placed(block: Floats) -> Floats:
            prepared = solution.scaling.apply(block)
            # Transposed, so that each component lies together in memory.
            return np.vstack([solution.spectrum.vectors[:, :count].T @ prepared.T, squared_lengths(prepared)]).T

        found = over_blocks(placed, solution.levelled(dataset))
        return cls(dataset.cases, found[:, :-1], found[:, -1], dataset.groups)

    @classmethod
    def joined(cls, pieces: Iterable["Projected"]) -> "Projected":
        parts = list(pieces)
        groups = [part.groups for part in parts if part.groups is not None]
        return cls(
            parts[0].names.append([part.names for part in parts[1:]]),
            np.concatenate([part.coordinates for part in parts]),
            np.concatenate([part.squared_distances for part in parts]),
            pd.concat(groups).astype("category") if len(groups) == len(parts) else None,
        )

    def take(self, rows: Integers) -> "Projected":
        groups = None if self.groups is None else self.groups.iloc[rows]
        return Projected(self.names[rows], self.coordinates[rows], self.squared_distances[rows], groups)

    @property
    def cos2(self) -> Floats:
        """NaN for a case at the very centre, which has no direction."""
        distances = self.squared_distances
        shares: Floats = self.coordinates**2 / np.where(distances > 1e-28 * distances.max(), distances, np.nan)[:, None]
        return shares
