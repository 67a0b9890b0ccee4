"""Every case's classical and robust distance, and the cuts for them. The table is read in blocks, never copied."""

from dataclasses import dataclass

import numpy as np

from statreport.analyses.outliers.options import OutlierOptions
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _, joined
from statreport.core.progress import advance
from statreport.numerics import robust_scatter as robust
from statreport.numerics.decomposition import Spectrum, decompose
from statreport.numerics.moments import Scaling, moments_of, row_blocks
from statreport.numerics.robust_scale import median_scaling
from statreport.numerics.sampling import sampled_rows


@dataclass(frozen=True)
class Yardstick:
    """A centre and a shape to measure distances by, and the squared distance past which a case is flagged."""

    scaling: Scaling
    whitening: Floats  # of scaled cases; a column for each dimension
    deviations: Floats  # of the variables, in their own units
    cut: float
    sampled: int  # how many cases were looked at
    rows: Integers | range  # those of them that it was estimated from

    @property
    def cases(self) -> int:
        return len(self.rows)

    def whitened(self, rows: Floats) -> Floats:
        return self.scaling.project(rows, self.whitening)

    def standardized(self, rows: Floats) -> Floats:
        return self.scaling.apply(rows) / (self.scaling.factor * self.deviations)

    def measure(self, matrix: Floats) -> Floats:
        """Squared distances. Folding the scaling into the whitening saves two passes over each block."""
        whitening = self.whitening * self.scaling.factor[:, None]
        shift = self.scaling.offset @ whitening
        distances, done = np.empty(len(matrix)), 0
        for block in row_blocks(matrix):
            whitened = (block - self.scaling.origin) @ whitening
            whitened -= shift
            distances[done : done + len(block)] = robust.squared_lengths(whitened)
            advance(_("Measuring the distances"), (done := done + len(block)) / len(matrix))
        return distances


@dataclass(frozen=True)
class Screening:
    classical: Yardstick
    robust: Yardstick | None  # None where the sample allows none; a note says why
    notes: tuple[Message, ...]

    @property
    def rank(self) -> int:
        return len(self.classical.whitening.T)

    @property
    def deciding(self) -> Yardstick:
        return self.robust or self.classical


def screen(data: Dataset, options: OutlierOptions) -> Screening:
    if data.p > robust.MOST_VARIABLES:
        raise NotComputableError(_too_few_cases(data) if data.n <= data.p + 1 else _too_many_variables(data))
    moments = moments_of(data)
    scaling = Scaling.standardizing(moments)
    spectrum = decompose(data.matrix, scaling, data.n - 1, moments=moments)
    if data.n <= spectrum.rank + 1:
        raise NotComputableError(_too_few_cases(data))
    cut = robust.member_cut(data.n, spectrum.rank, options.alpha / data.n)
    whitening = spectrum.vectors / np.sqrt(spectrum.eigenvalues)
    classical = Yardstick(scaling, whitening, moments.deviations, cut, data.n, range(data.n))
    try:
        return Screening(classical, *_robust_yardstick(data, options, spectrum, moments.deviations))
    except NotComputableError as error:
        if options.robust != "bacon":
            raise
        instead = _("Outliers are therefore flagged by the classical distance, in which several can hide each other.")
        return Screening(classical, None, (joined([error.message, instead]),))


def _robust_yardstick(
    data: Dataset, options: OutlierOptions, spectrum: Spectrum, deviations: Floats
) -> tuple[Yardstick, tuple[Message, ...]]:
    rank, tail = spectrum.rank, options.alpha / data.n
    if options.robust != "bacon":
        robust.require_cases(data.n, rank, options.robust)
    elif robust.bacon_factor(data.n, rank) > robust.LARGEST_BACON_FACTOR:
        raise NotComputableError(_("There are too few cases for BACON's robust distances with this many variables."))
    rows = sampled_rows(data.n, robust.sample_size(data.p), options.seed)
    table = data.matrix[rows]
    scaling = median_scaling(table, list(data.variables))
    scaled, basis = scaling.apply(table), robust.span_basis(spectrum.vectors, deviations * scaling.factor)
    table, n = scaled @ basis if rank < data.p else scaled, len(rows)

    if options.robust == "bacon":
        scatter = robust.bacon(table, tail)
        cut = robust.bacon_cut(n, rank, scatter.count, tail)
    else:
        scatter = robust.trim(table) if options.robust == "trim" else robust.mcd(table, options.seed)
        # The cases that an estimate keeps are picked for being close, so in a small sample it is too tight.
        cut = (1 + (rank + 1) / (n - rank)) * robust.stranger_cut(scatter.count, rank, tail)

    notes = [robust.sampling_note(n, data.n)] if n < data.n else []
    notes += robust.small_sample_notes(n, rank, options.robust)
    centred = Scaling(
        scaling.origin, np.mean(scaled, axis=0, where=scatter.kept[:, None]) / scaling.factor, scaling.factor
    )
    spreads = np.sqrt(np.einsum("ij,ij->i", basis @ scatter.covariance, basis)) / scaling.factor
    return Yardstick(centred, basis @ scatter.whitening, spreads, cut, n, rows[scatter.kept]), tuple(notes)


def _too_few_cases(data: Dataset) -> Message:
    return _(
        "Mahalanobis distances need at least two more cases than variables (cases: {cases}, variables: {variables}); "
        "with fewer, every case is equally far from the centre. Choose fewer variables, or look for outliers with "
        "'pca {--robust robpca}'.",
        cases=data.n,
        variables=data.p,
    )


def _too_many_variables(data: Dataset) -> Message:
    return _(
        "The number of variables ({variables}) is past the limit of {limit} for Mahalanobis distances. Choose fewer "
        "variables, or look for outliers with 'pca {--robust robpca}'.",
        variables=data.p,
        limit=robust.MOST_VARIABLES,
    )
