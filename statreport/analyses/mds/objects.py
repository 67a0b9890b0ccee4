"""The objects that are mapped, and their distances."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from statreport.analyses.mds.classical import Classical, of_distances, of_points
from statreport.analyses.mds.options import MdsOptions
from statreport.clustering.space import unit_ranges
from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import _
from statreport.numerics.decomposition import rounding_noise
from statreport.numerics.distances import condensed_distances, require_defined
from statreport.numerics.moments import Moments, Scaling

if TYPE_CHECKING:
    from statreport.analyses.mds.nonmetric import Ranking


@dataclass(frozen=True, eq=False)
class Objects:
    """What is mapped: prepared rows of data, or a ready matrix."""

    dataset: Dataset
    options: MdsOptions

    @cached_property
    def scaling(self) -> Scaling:
        moments = Moments.of(self.dataset.matrix)
        if self.options.scale == "range":
            return replace(Scaling.centring(moments), factor=unit_ranges(self.dataset).scaling.factor)
        return Scaling.standardizing(moments) if self.options.scale == "standardized" else Scaling.centring(moments)

    @cached_property
    def rows(self) -> Floats:
        if self.options.scale == "range":
            rows = unit_ranges(self.dataset).take()
        else:
            rows = self.dataset.matrix if self.options.scale == "raw" else self.scaling.apply(self.dataset.matrix)
        require_defined(rows, self.options.metric, self.dataset.cases)
        return rows

    @cached_property
    def given(self) -> Floats:
        """The distances of all pairs, in scipy's order."""
        if self.dataset.kind == "data":
            return condensed_distances(self.rows, self.options.metric)
        pairs: Floats = self.dataset.matrix[~np.tri(self.dataset.n, dtype=bool)]
        return pairs if self.dataset.kind == "distances" else np.sqrt((2 - 2 * pairs).clip(0))

    def square(self, pairs: Floats) -> Floats:
        square, upper = np.zeros((self.dataset.n,) * 2), ~np.tri(self.dataset.n, dtype=bool)
        square[upper] = square.T[upper] = pairs
        return square

    @cached_property
    def ranking(self) -> "Ranking":
        from statreport.analyses.mds.nonmetric import Ranking

        return Ranking(self.given)

    def classical(self, wanted: int) -> Classical:
        if self.dataset.kind == "data" and self.options.distance == "euclidean":
            noise = rounding_noise(self.scaling, self.dataset.n)
            return of_points(self.scaling.apply(self.dataset.matrix), wanted, noise)
        if not self.given.any():
            raise NotComputableError(_("All the distances are zero, so there is nothing to map."))
        return of_distances(self.square(self.given), wanted)


def recognized(data: Dataset, options: MdsOptions) -> Dataset:
    """A matrix of distances is this method's usual input, and the distances between its rows would mean nothing."""
    matrix = data.matrix
    if data.kind != "data" or data.n != data.p or {"input", "distance"} & options.model_fields_set:
        return data
    if np.diag(matrix).any() or (matrix < 0).any() or not np.allclose(matrix, matrix.T):
        return data
    note = _(
        "The table is symmetric with a zero diagonal, so it was taken as a matrix of distances. "
        "If it holds cases by variables, give {--input data}."
    )
    notes = [other for other in data.notes if "{--input distances}" not in other.text]
    values = data.values.set_axis(data.variables)
    categories = pd.DataFrame(index=data.variables)
    history = (*data.history, "distances")
    return replace(data, values=values, categories=categories, kind="distances", notes=(*notes, note), history=history)
