"""Means and cross-products, taken block by block so that neither a large table nor a large offset costs anything."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset
from statreport.core.frozen import frozen
from statreport.core.handoff import shared_in_rounds, shared_out
from statreport.core.language import Text

_BLOCK_CELLS = 250_000  # stays in the processor's cache
_LEAST_BLOCK_ROWS = 2000  # fewer would make the matrix product slow
_CHEAP_CROSS = 200  # variables


def row_blocks(matrix: Floats) -> Iterator[Floats]:
    rows = max(_BLOCK_CELLS // max(matrix.shape[1], 1), _LEAST_BLOCK_ROWS)
    return (matrix[start : start + rows] for start in range(0, len(matrix), rows))


def over_blocks(function: Callable[[Floats], Floats], matrix: Floats, task: Text = "") -> Floats:
    """The function's rows for each block in turn, so that nothing it makes on the way is as large as the table."""
    if len(blocks := list(row_blocks(matrix))) < 2:
        return function(matrix)
    return np.concatenate(list(shared_in_rounds(function, blocks, task) if task else shared_out(function, blocks)))


@frozen
class Moments:
    """The mean is `origin + offset`, kept in two parts so that centring loses no digits."""

    count: int
    origin: Floats
    offset: Floats
    squares: Floats  # centred: the p x p cross-products, or only their diagonal

    @classmethod
    def of_block(cls, block: Floats, cross: bool) -> "Moments":
        ones = np.ones(len(block))  # a product sums short rows several times faster than `mean` does
        origin = ones @ block / len(block)
        centred = block - origin
        offset = ones @ centred / len(block)
        centred -= offset
        return cls(
            len(block), origin, offset, centred.T @ centred if cross else np.einsum("ij,ij->j", centred, centred)
        )

    @classmethod
    def of_blocks(cls, blocks: Iterable[Floats], cross: bool) -> "Moments":
        return reduce(cls.__add__, (cls.of_block(block, cross) for block in blocks if len(block)))

    @classmethod
    def of(cls, matrix: Floats, cross: bool = False) -> "Moments":
        return cls.of_blocks(row_blocks(matrix), cross)

    def __add__(self, other: "Moments") -> "Moments":
        """The moments of both blocks together (Chan, Golub and LeVeque), in any order and grouping."""
        count = self.count + other.count
        step = (other.origin - self.origin) + (other.offset - self.offset)
        between = np.outer(step, step) if self.squares.ndim == 2 else step**2
        squares = self.squares + other.squares + between * (self.count * other.count / count)
        return Moments(count, self.origin, self.offset + step * (other.count / count), squares)

    @property
    def mean(self) -> Floats:
        return self.origin + self.offset

    @property
    def variances(self) -> Floats:
        return (np.diag(self.squares) if self.squares.ndim == 2 else self.squares) / (self.count - 1)

    @property
    def deviations(self) -> Floats:
        return np.sqrt(self.variances)

    def products(self, scaling: "Scaling") -> Floats:
        """Z'Z of the table as that scaling prepares it."""
        step = (self.origin - scaling.origin) + (self.offset - scaling.offset)
        return (self.squares + self.count * np.outer(step, step)) * np.outer(scaling.factor, scaling.factor)

    @property
    def covariance(self) -> Floats:
        return self.squares / (self.count - 1)

    @property
    def correlation(self) -> Floats:
        return correlation_of(self.squares)


def moments_of(dataset: Dataset, cross: bool = False) -> Moments:
    """Taken once for a dataset, however many analyses ask. Cross-products come unasked where they cost little."""
    cross = cross or dataset.p <= min(dataset.n, _CHEAP_CROSS)
    known: Moments | None = dataset.derived.get("moments")
    if known is None or known.squares.ndim < 1 + cross:
        known = dataset.derived["moments"] = Moments.of(dataset.matrix, cross)
    return known


def correlation_of(covariance: Floats) -> Floats:
    scale = np.sqrt(np.diag(covariance))
    correlation = np.clip(covariance / scale / scale[:, None], -1, 1)
    np.fill_diagonal(correlation, 1)
    return correlation


@frozen
class Scaling:
    """How raw values become the prepared table: centred twice, then multiplied."""

    origin: Floats
    offset: Floats
    factor: Floats

    @classmethod
    def centring(cls, moments: Moments) -> "Scaling":
        return cls(moments.origin, moments.offset, np.ones_like(moments.origin))

    @classmethod
    def standardizing(cls, moments: Moments) -> "Scaling":
        return cls(moments.origin, moments.offset, 1 / moments.deviations)

    def apply(self, rows: Floats) -> Floats:
        prepared = rows - self.origin
        prepared -= self.offset
        prepared *= self.factor
        return prepared

    def undo(self, prepared: Floats) -> Floats:
        return prepared / self.factor + self.offset + self.origin

    def project(self, rows: Floats, vectors: Floats) -> Floats:
        """The prepared rows times the vectors, without ever holding the whole prepared table."""
        return over_blocks(lambda block: self.apply(block) @ vectors, rows)


def standardized(matrix: Floats) -> Floats:
    return Scaling.standardizing(Moments.of(matrix)).apply(matrix)
