"""What simple and multiple correspondence analysis share: the decomposition, and points with masses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats, Integers
from statreport.numerics.decomposition import by_axis, symmetric_spectrum

_EPSILON = float(np.finfo(float).eps)
_AT_CENTRE = 1e-24  # a squared distance that is only rounding


def cross_counts(rows: Integers, columns: Integers, shape: tuple[int, int], weights: Floats | None = None) -> Floats:
    """The table of two columns of category codes."""
    cells = np.bincount(rows * shape[1] + columns, weights, minlength=shape[0] * shape[1])
    return cells.reshape(shape).astype(float, copy=False)


def standardized_residuals(counts: Floats) -> Floats:
    """(p − rc) / √(rc), whose squares add up to the total inertia."""
    residuals: Floats = counts / counts.sum()
    rows, columns = np.sqrt(residuals.sum(axis=1))[:, None], np.sqrt(residuals.sum(axis=0))
    residuals /= rows
    residuals /= columns
    residuals -= rows * columns
    return residuals


def principal_inertias(products: Floats, noise: float = _AT_CENTRE) -> tuple[Floats, Floats]:
    """The non-zero eigenvalues of the residuals' cross-products, falling, and their vectors."""
    eigenvalues, vectors = symmetric_spectrum(products)
    real = eigenvalues > max(8 * len(products) * _EPSILON * eigenvalues[0], noise)
    return eigenvalues[real], vectors[:, real]


@dataclass(frozen=True, eq=False)
class Profiles:
    """Rows, columns, categories or cases as points of a map. Supplementary points have no mass."""

    names: pd.Index
    principal: Floats
    squared_distances: Floats  # from the centre, in all dimensions
    eigenvalues: Floats  # of the kept dimensions
    masses: Floats | None = None

    @property
    def standard(self) -> Floats:
        return self.principal / np.sqrt(self.eigenvalues)

    @cached_property
    def coordinates(self) -> pd.DataFrame:
        return by_axis(self.principal, self.names)

    @cached_property
    def contributions(self) -> pd.DataFrame:
        """In per cent of each dimension's inertia."""
        assert self.masses is not None
        return by_axis(100 * self.masses[:, None] * self.standard**2, self.names)

    @cached_property
    def cos2(self) -> pd.DataFrame:
        """A point at the centre has no direction, and so no cos²."""
        reach = np.where(self.squared_distances > _AT_CENTRE, self.squared_distances, np.nan)
        return by_axis(self.principal**2 / reach[:, None], self.names)

    @cached_property
    def overview(self) -> pd.DataFrame:
        """Everything about each point in one row, as STATISTICA prints it."""
        quality, cos2 = self.cos2.sum(axis=1, skipna=False), self.cos2.add_prefix("cos2_")
        if self.masses is None:
            return pd.concat([self.coordinates.assign(quality=quality), cos2], axis=1)
        inertias = self.masses * self.squared_distances
        first = self.coordinates.assign(mass=self.masses, quality=quality, inertia=100 * inertias / inertias.sum())
        return pd.concat([first, self.contributions.add_prefix("contribution_"), cos2], axis=1)


def projected(counts: Floats, names: pd.Index, other: Profiles, *, masses: Floats | None = None) -> Profiles:
    """Rows of counts as points: each is the average of the other side's standard coordinates, by its profile."""
    assert other.masses is not None
    gaps = counts / counts.sum(axis=1, keepdims=True)
    gaps -= other.masses
    distances = np.einsum("ij,ij,j->i", gaps, gaps, 1 / other.masses)
    return Profiles(names, gaps @ other.standard, distances, other.eigenvalues, masses)
