"""The eigenvalues and eigenvectors of Z'Z / divisor, by the quickest route that keeps their digits."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset, FactorSpace
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.handoff import shared_out
from statreport.core.language import _
from statreport.core.progress import advance
from statreport.core.table import component_keys, factor_names
from statreport.numerics.moments import Moments, Scaling, moments_of, row_blocks

Route: TypeAlias = Literal["svd", "cross-products", "qr", "gram", "leading"]

SVD_CELLS = 1_000_000
WHOLE_SPECTRUM_SIDE = 2500  # past this on both sides, only the leading components are found
LEADING_COMPONENTS = 10
FEWEST_DEFAULT, MOST_DEFAULT = 2, 10
# Cross-products lose twice the digits that an SVD does. An eigenvalue above this share of the largest keeps nine.
_SAFE_RATIO = 1e-7
# A cap on what counts as rounding noise, or one nearly constant variable would put the real components under it.
_MOST_NOISE = 1e-3  # of the first singular value
_SETTLED = 1e-6  # the iteration ends when every |Av - λv| is under this share of λ
_SPARE_VECTORS = 6
_EPSILON = float(np.finfo(float).eps)


@frozen
class Spectrum:
    eigenvalues: Floats  # falling, up to the numerical rank
    vectors: Floats  # a column for each
    total: float  # the trace
    route: Route = "svd"

    @property
    def complete(self) -> bool:
        return self.route != "leading"

    @property
    def rank(self) -> int:
        return len(self.eigenvalues)

    @property
    def percent(self) -> Floats:
        return 100 * self.eigenvalues / self.total

    def signed(self, signs: Floats) -> "Spectrum":
        return self if (signs > 0).all() else replace(self, vectors=self.vectors * signs)

    def largest_positive(self) -> "Spectrum":
        return self.signed(largest_signs(self.vectors))


def largest_signs(vectors: Floats) -> Floats:
    """The sign of each column's largest entry. Of entries equal but for rounding, the first counts."""
    bar = np.maximum(vectors.max(axis=0), -vectors.min(axis=0)) * (1 - 1e-9)
    rows = ((vectors >= bar) | (vectors <= -bar)).argmax(axis=0)
    return np.where(vectors[rows, np.arange(vectors.shape[1])] < 0, -1.0, 1.0)


def oriented(vectors: Floats, flips: Sequence[float] | float = 1.0) -> Floats:
    """Each column with its largest entry positive, unless it is flipped."""
    return np.asarray(vectors * largest_signs(vectors) * flips)


def by_axis(values: Floats, rows: Any) -> pd.DataFrame:
    """With the columns F1, F2 and so on."""
    return pd.DataFrame(values, rows, component_keys(values.shape[1]), copy=False)


def squared_lengths(rows: Floats) -> Floats:
    lengths: Floats = np.einsum("...j,...j->...", rows, rows)
    return lengths


def rounding_noise(scaling: Scaling, rows: int) -> float:
    """How large a singular value that is really zero can come out, from the rounding of the raw numbers alone."""
    return 2 * _EPSILON * float(np.sqrt(rows) * np.linalg.norm(scaling.origin * scaling.factor))


def svd_spectrum(prepared: Floats, divisor: float = 1.0, noise: float = 0.0, rows: int | None = None) -> Spectrum:
    """By SVD, with LAPACK's signs. Give `rows` when `prepared` is the triangular factor of a longer table."""
    _left, singular, right = np.linalg.svd(prepared, full_matrices=False)
    real = singular > max(rows or 0, *prepared.shape) * _EPSILON * singular[0] + min(noise, _MOST_NOISE * singular[0])
    return Spectrum(singular[real] ** 2 / divisor, right[real].T, float(singular @ singular) / divisor)


def symmetric_spectrum(matrix: Floats) -> tuple[Floats, Floats]:
    """All eigenvalues of a symmetric matrix, falling, and their vectors."""
    eigenvalues, vectors = np.linalg.eigh(matrix)
    return eigenvalues[::-1], vectors[:, ::-1]


def leading_spectrum(matrix: Floats, count: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues of a big symmetric matrix, by Lanczos iteration."""
    from scipy.sparse.linalg import eigsh

    start = np.random.default_rng(0).normal(size=len(matrix))
    count = min(count, len(matrix) - 1)
    eigenvalues, vectors = eigsh(matrix, count, which="LA", v0=start, ncv=min(4 * count + 20, len(matrix)), tol=1e-10)
    order = np.argsort(-eigenvalues)
    return eigenvalues[order], vectors[:, order]


def tall_spectrum(
    cross: Floats, prepared_blocks: Callable[[], Iterable[Floats]], rows: int, divisor: float, noise: float
) -> Spectrum:
    """From the prepared table's cross-products; where they leave too few digits, from a second pass over its rows."""
    eigenvalues, vectors = symmetric_spectrum(cross)
    if eigenvalues[-1] > max(_SAFE_RATIO * eigenvalues[0], noise**2):
        spectrum = Spectrum(eigenvalues / divisor, vectors, float(np.trace(cross)) / divisor, "cross-products")
    else:
        triangle = np.empty((0, len(cross)))
        for block in prepared_blocks():
            triangle = np.asarray(np.linalg.qr(np.vstack([triangle, block]), mode="r"))
        spectrum = replace(svd_spectrum(triangle, divisor, noise, rows), route="qr")
    return spectrum.largest_positive()


def decompose(
    matrix: Floats,
    scaling: Scaling,
    divisor: float,
    wanted: int = 0,
    moments: Moments | None = None,
    any_signs: bool = False,
) -> Spectrum:
    """The spectrum of the scaled matrix. Only the SVD's signs are LAPACK's; other routes make the largest positive.

    They are quicker, so a caller that takes `any_signs` gets them from a smaller size on.
    """
    (n, p), noise = matrix.shape, rounding_noise(scaling, len(matrix))
    if n * p <= SVD_CELLS / (50 if any_signs else 1):
        return svd_spectrum(scaling.apply(matrix), divisor, noise)
    if min(n, p) > max(WHOLE_SPECTRUM_SIDE, 10 * wanted):
        return _leading_components(scaling.apply(matrix), divisor, max(wanted, LEADING_COMPONENTS))
    if n < p:
        return _wide_spectrum(scaling.apply(matrix), divisor, noise)

    def blocks(rows: Floats = matrix) -> Iterable[Floats]:
        return map(scaling.apply, row_blocks(rows))

    def products(rows: Floats) -> Any:
        return sum(block.T @ block for block in blocks(rows))

    if moments and moments.squares.ndim == 2:
        return tall_spectrum(moments.products(scaling), blocks, n, divisor, noise)
    return tall_spectrum(np.add(*shared_out(products, np.array_split(matrix, 2))), blocks, n, divisor, noise)


def _wide_spectrum(prepared: Floats, divisor: float, noise: float) -> Spectrum:
    """From the cases' products with each other, unless those leave too few digits."""
    products = prepared @ prepared.T
    eigenvalues, vectors = symmetric_spectrum(products)
    real = eigenvalues > max(_SAFE_RATIO * eigenvalues[0], noise**2)
    # Centring takes one dimension away, which is no sign of bad conditioning.
    centred = np.abs(prepared.sum(axis=0)).max() <= 1e-9 * np.sqrt(eigenvalues[0])
    if real.sum() < len(prepared) - centred:
        return replace(svd_spectrum(prepared, divisor, noise), route="qr").largest_positive()
    vectors = ((vectors[:, real] / np.sqrt(eigenvalues[real])).T @ prepared).T  # each vector lies together in memory
    vectors *= largest_signs(vectors)
    return Spectrum(eigenvalues[real] / divisor, vectors, float(np.trace(products)) / divisor, "gram")


def _leading_components(prepared: Floats, divisor: float, count: int) -> Spectrum:
    """By block Lanczos iteration. A step reads the table twice, and its cross-products are never formed."""
    is_wide, side, width = len(prepared) < prepared.shape[1], min(prepared.shape), count + _SPARE_VECTORS
    tall, task = prepared.T if is_wide else prepared, _("Searching for the leading components")
    basis = images = np.empty((0, side))
    new = np.random.default_rng(0).normal(size=(width, side))

    def image(rows: Floats) -> Floats:
        return new @ rows.T @ rows

    for step in range(steps := -(-side // width)):
        advance(task, step / (step + 10))
        new = new[: side - len(basis)]
        for _twice in range(2):  # once leaves rounding errors along the vectors that are already known
            new = np.linalg.qr((new - new @ basis.T @ basis).T)[0].T
        basis, new = np.vstack([basis, new]), np.add(*shared_out(image, np.array_split(tall, 2)))
        images = np.vstack([images, new])
        if step % (step // 8 + 1) and step < steps - 1:  # checks grow costly, so they come ever less often
            continue
        eigenvalues, turn = (part[..., :count] for part in symmetric_spectrum(basis @ images.T))
        errors = np.linalg.norm(images.T @ turn - basis.T @ turn * eigenvalues, axis=0)
        if (errors < _SETTLED * eigenvalues + 1e-13 * eigenvalues[0]).all():
            break
    advance(task, 1)
    real = eigenvalues > _SAFE_RATIO * eigenvalues[0]
    eigenvalues, vectors = eigenvalues[real], basis.T @ turn[:, real]
    vectors = tall @ vectors / np.sqrt(eigenvalues) if is_wide else vectors
    return Spectrum(eigenvalues / divisor, oriented(vectors), squared_lengths(tall).sum() / divisor, "leading")


def kaiser_count(spectrum: Spectrum) -> int:
    """How many eigenvalues are above the mean of all p."""
    return int((spectrum.eigenvalues > spectrum.total / len(spectrum.vectors) * (1 + 1e-12)).sum())


def default_count(spectrum: Spectrum) -> int:
    return min(max(kaiser_count(spectrum), FEWEST_DEFAULT), MOST_DEFAULT, spectrum.rank)


def require_components(asked: int | None, rank: int) -> None:
    if asked and asked > rank:
        message = _(
            "{asked} components were asked for, but these data have only {count}. Ask for at most that many.",
            asked=asked,
            count=rank,
        )
        raise StatreportError(message, "components")


def factor_space(data: Dataset, components: int | None = None) -> FactorSpace:
    """The components of the report's own PCA, or else of a default one. `retained` is held to the rank."""
    if data.space and components in (None, data.space.retained):
        return data.space
    if data.space and data.factors and components:  # of mca or famd, which can't be done again here
        return replace(data.space, retained=min(components, data.space.retained))
    scaling = Scaling.standardizing(moments := moments_of(data))
    spectrum = decompose(data.matrix, scaling, data.n - 1, components or 0, moments)
    retained = min(components or default_count(spectrum), spectrum.rank)
    kept = min(max(retained, 2), spectrum.rank)
    coordinates = scaling.project(data.matrix, spectrum.vectors[:, :kept])
    return FactorSpace(coordinates, spectrum.percent[:kept], retained, factor_names(kept))
