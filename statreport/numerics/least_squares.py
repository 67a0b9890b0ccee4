"""Least squares for regression, ANOVA, discriminant and canonical analysis.

Everything is computed from a square root of the centred cross-products, which is as small as they are and as accurate
as the QR decomposition of the table. After one pass over the cases, no fit depends on their number.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from typing import TypeAlias

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.core.frozen import frozen
from statreport.core.handoff import shared_out
from statreport.numerics.moments import Moments, Scaling, correlation_of, row_blocks

Columns: TypeAlias = Sequence[int] | Integers

DEPENDENT = 1e-7  # a column depends on others if they leave less than this share of its length, as in R
_WELL_CONDITIONED = 1e-5  # with no smaller eigenvalue, the correlations alone give ten correct digits


@frozen
class Fit:
    """Some columns fitted on others. The intercept is implied, since all are centred."""

    kept: Integers
    dependent: Integers  # predictors that follow from those before them, and have no coefficient
    coefficients: Floats  # kept x responses
    whitening: Floats  # W, with WW' the inverse of the kept predictors' cross-products
    explained: Floats  # sums of squares and cross-products, responses x responses
    residual: Floats
    df: int  # of the residuals

    @property
    def errors(self) -> Floats:
        """The coefficients' standard errors; not numbers where no degree of freedom is left."""
        variances = np.diag(self.residual) / (self.df or np.nan)
        return np.sqrt(np.outer((self.whitening**2).sum(axis=1), variances))


@dataclass(frozen=True, eq=False)
class Scatter:
    """Centred sums of squares and cross-products, as any matrix `root` with root'root equal to them."""

    root: Floats
    df: int

    @classmethod
    def of(cls, matrix: Floats, moments: Moments | None = None) -> "Scatter":
        """`moments` are the matrix's, with cross-products, if they are at hand."""
        return cls.of_blocks(moments or Moments.of(matrix, cross=True), partial(row_blocks, matrix))

    @classmethod
    def of_blocks(cls, moments: Moments, blocks: Callable[[], Iterable[Floats]]) -> "Scatter":
        centring = Scaling.centring(moments)
        return cls.of_centred(moments.squares, moments.count - 1, lambda: map(centring.apply, blocks()))

    @classmethod
    def of_centred(cls, squares: Floats, df: int, blocks: Callable[[], Iterable[Floats]]) -> "Scatter":
        """The centred `blocks` are read only if their cross-products, `squares`, have lost digits."""
        lengths = np.sqrt(np.diag(squares))
        if lengths.all() and df >= len(squares):
            correlation = correlation_of(squares)
            if np.linalg.eigvalsh(correlation).min(initial=1) > _WELL_CONDITIONED:
                return cls(np.linalg.cholesky(correlation).T * lengths, df)
        empty: Floats = np.zeros((0, len(squares)))
        return cls(reduce(lambda root, block: _triangle(np.vstack([root, block])), blocks(), empty), df)

    def __add__(self, other: "Scatter") -> "Scatter":
        return Scatter(_triangle(np.vstack([self.root, other.root])), self.df + other.df)

    def take(self, columns: Columns) -> "Scatter":
        return Scatter(self.root[:, np.asarray(columns, dtype=np.intp)], self.df)

    @cached_property
    def squares(self) -> Floats:
        return self.root.T @ self.root

    @cached_property
    def lengths(self) -> Floats:
        """The square roots of the columns' sums of squares."""
        return np.asarray(np.linalg.norm(self.root, axis=0))

    @property
    def covariance(self) -> Floats:
        return self.squares / self.df

    @cached_property
    def _triangle(self) -> Floats:
        return _triangle(self.root)

    @cached_property
    def independent(self) -> Integers:
        """The columns that aren't constant and don't follow from those before them."""
        count = self.root.shape[1]
        if count <= min(self.df, len(self.root)) and (np.abs(np.diag(self._triangle)) > DEPENDENT * self.lengths).all():
            return np.arange(count)
        basis: Floats = np.empty((len(self.root), 0))
        kept: list[int] = []
        for index, column in enumerate(self.root.T):
            rest = column - basis @ (column @ basis)
            rest -= basis @ (rest @ basis)  # a second pass removes what rounding left of the first
            length = np.linalg.norm(rest)
            if length > DEPENDENT * self.lengths[index] and len(kept) < self.df:
                basis = np.column_stack([basis, rest / length])
                kept.append(index)
        return np.array(kept, dtype=np.intp)

    @property
    def dependent(self) -> Integers:
        return np.setdiff1d(np.arange(self.root.shape[1]), self.independent)

    def sources(self, column: int) -> Integers:
        """The earlier columns that a dependent one follows from; none if it is constant."""
        fit = self.fit(self.independent[self.independent < column], [column])
        parts = np.abs(fit.coefficients[:, 0]) * self.lengths[fit.kept]
        return fit.kept[np.flatnonzero(parts > 100 * DEPENDENT * self.lengths[column])]

    def fit(self, predictors: Columns, responses: Columns) -> Fit:
        offered = np.asarray(predictors, dtype=np.intp)
        kept = offered[self.take(offered).independent]
        size = len(kept)
        triangle = _triangle(self.take([*kept, *responses]).root)
        whitening = np.linalg.inv(triangle[:size, :size])
        along, across = triangle[:size, size:], triangle[size:, size:]
        dependent = offered[~np.isin(offered, kept)]
        return Fit(kept, dependent, whitening @ along, whitening, along.T @ along, across.T @ across, self.df - size)

    # The rest is for independent columns: `scatter.take(scatter.independent)`.

    @cached_property
    def whitening(self) -> Floats:
        """W, with WW' the inverse of `squares`. A centred row x has the Mahalanobis distance |xW| √df."""
        return np.linalg.inv(self._triangle)

    @property
    def log_determinant(self) -> float:
        """Of `squares`."""
        return float(2 * np.log(np.abs(np.diag(self._triangle))).sum())

    @property
    def tolerances(self) -> Floats:
        """1 − R² of each column on the others, the reciprocal of its VIF."""
        return np.asarray(1 / ((self.whitening * self.lengths[:, None]) ** 2).sum(axis=1))


def _triangle(matrix: Floats) -> Floats:
    return np.asarray(np.linalg.qr(matrix, mode="r")) if matrix.size else np.zeros((0, matrix.shape[1]))


def _taken(matrix: Floats, rows: Integers) -> Iterator[Floats]:
    """These rows, a block at a time, so that a large group is never copied whole."""
    step = len(next(row_blocks(matrix)))
    return (matrix[rows[start : start + step]] for start in range(0, len(rows), step))


@dataclass(frozen=True, eq=False)
class Grouped:
    """A table's scatter, split into that within groups and that between them."""

    counts: Integers
    overall: Moments  # of the cases that have a group
    shifts: Floats  # groups x variables: each group's mean less the overall one
    each: tuple[Scatter, ...]

    @classmethod
    def of(cls, matrix: Floats, codes: Integers) -> "Grouped":
        """`codes` number the groups from 0, and none of them is empty. A case with a negative code takes no part."""

        def summed(group: int) -> tuple[Moments, Scatter]:
            blocks = partial(_taken, matrix, np.flatnonzero(codes == group))
            own = Moments.of_blocks(blocks(), cross=True)
            return own, Scatter.of_blocks(own, blocks)

        moments, each = zip(*shared_out(summed, range(int(codes.max()) + 1)), strict=True)
        overall = reduce(Moments.__add__, moments)
        shifts = np.array([(part.origin - overall.origin) + (part.offset - overall.offset) for part in moments])
        return cls(np.array([part.count for part in moments]), overall, shifts, each)

    @property
    def means(self) -> Floats:
        return self.overall.mean + self.shifts

    @cached_property
    def within(self) -> Scatter:
        return reduce(Scatter.__add__, self.each)

    @cached_property
    def between(self) -> Scatter:
        return Scatter(self.shifts * np.sqrt(self.counts)[:, None], len(self.counts) - 1)

    @cached_property
    def total(self) -> Scatter:
        return self.within + self.between


def relative_roots(effect: Scatter, error: Scatter) -> tuple[Floats, Floats]:
    """The eigenvalues of E⁻¹H, falling, and their vectors, whose scores have variance 1 by `error`.

    The columns of `error` must be independent. The vectors' signs are arbitrary.
    """
    _left, singular, right = np.linalg.svd(effect.root @ error.whitening, full_matrices=False)
    count = min(effect.df, len(singular))
    return singular[:count] ** 2, error.whitening @ right[:count].T * np.sqrt(error.df)


def canonical_roots(scatter: Scatter, first: Columns, second: Columns) -> tuple[Floats, Floats, Floats]:
    """The canonical correlations, falling, and each set's raw weights, whose scores have variance 1.

    The columns within each set must be independent. A pair of roots may have both its signs turned.
    """
    one, other = scatter.take(first), scatter.take(second)
    cosines = (one.root @ one.whitening).T @ (other.root @ other.whitening)
    left, singular, right = np.linalg.svd(cosines, full_matrices=False)
    scale = np.sqrt(scatter.df)
    return np.minimum(singular, 1), one.whitening @ left * scale, other.whitening @ right.T * scale
