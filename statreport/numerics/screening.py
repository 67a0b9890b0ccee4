"""Every case's classical and robust distance, and the cuts for them. The table is read in blocks, never copied."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.core.language import Text, _
from statreport.numerics import robust_scatter as robust
from statreport.numerics.decomposition import Spectrum, decompose, squared_lengths
from statreport.numerics.moments import Moments, Scaling, over_blocks
from statreport.numerics.robust_scale import median_scaling
from statreport.numerics.robust_weights import estimate, m_shrinkage
from statreport.numerics.sampling import sampled_rows

_TOO_FEW = _(
    "Mahalanobis distances need at least two more cases than variables (cases: {cases}, variables: {variables}). "
    "Choose fewer variables, or look for outliers with 'pca {--robust robpca}'."
)
_TOO_MANY = _(
    "The number of variables ({variables}) is past the limit of {limit} for Mahalanobis distances. Choose fewer "
    "variables, or look for outliers with 'pca {--robust robpca}'.",
    limit=robust.MOST_VARIABLES,
)


@frozen
class Yardstick:
    """A centre and a shape to measure distances by, and the squared distance past which a case is flagged."""

    scaling: Scaling
    whitening: Floats  # of scaled cases; a column for each dimension
    deviations: Floats  # of the variables, in their own units
    cut: float
    sampled: int  # how many cases were looked at
    rows: Integers | range  # those of them that it was estimated from
    widening: float = 1.0  # of their covariances, which trimming has shrunk
    covariance: Floats | None = None  # of a robust estimate, in the variables' units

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

        def distances(block: Floats) -> Floats:
            whitened = (block - self.scaling.origin) @ whitening
            whitened -= shift
            return squared_lengths(whitened)

        return over_blocks(distances, matrix, _("Measuring the distances"))


@frozen
class Rules:
    """How to screen. `alpha` is the chance of any flag among `cases` normal cases."""

    cases: int
    method: str = "bacon"
    alpha: float = 0.05
    seed: int = 0

    @property
    def tail(self) -> float:
        return self.alpha / self.cases


class Measured(NamedTuple):
    classical: Floats  # squared distances
    sharpest: Floats  # those that cases are ranked by: the robust ones, where the sample allows them
    flags: Booleans


@frozen
class Screening:
    """A case is flagged past either cut.

    Several outliers hide each other from the classical distance. The robust one sees them, but in a small sample its
    cut is so high that it misses a single gross error. Each therefore gets half of α.
    """

    rules: Rules
    classical: Yardstick
    robust: Yardstick | None
    obstacle: Text = ""  # why there is no robust yardstick

    @property
    def rank(self) -> int:
        return len(self.classical.whitening.T)

    @property
    def sharpest(self) -> Yardstick:
        return self.robust or self.classical

    @property
    def tail(self) -> float:
        """The chance that a normal case passes one cut."""
        return self.rules.tail / 2 if self.robust else self.rules.tail

    def measure(self, matrix: Floats) -> Measured:
        classical = self.classical.measure(matrix)
        sharpest = self.robust.measure(matrix) if self.robust else classical
        return Measured(classical, sharpest, (classical > self.classical.cut) | (sharpest > self.sharpest.cut))


def screen(matrix: Floats, names: Sequence[str], rules: Rules, moments: Moments | None = None) -> Screening:
    """`matrix` holds the cases to be tested, or a random sample of them."""
    n, p = matrix.shape
    if p > robust.MOST_VARIABLES:
        raise NotComputableError((_TOO_FEW if n <= p + 1 else _TOO_MANY).filled(cases=n, variables=p))
    moments = moments or Moments.of(matrix)
    scaling = Scaling.standardizing(moments)
    spectrum = decompose(matrix, scaling, n - 1, moments=moments, any_signs=True)
    if n <= spectrum.rank + 1:
        raise NotComputableError(_TOO_FEW.filled(cases=n, variables=p))
    exact_cut = robust.member_cut if n == rules.cases else robust.stranger_cut
    whitening = spectrum.vectors / np.sqrt(spectrum.eigenvalues)
    cut = exact_cut(n, spectrum.rank, rules.tail / 2)
    classical = Yardstick(scaling, whitening, moments.deviations, cut, n, range(n))
    try:
        return Screening(rules, classical, _robust_yardstick(matrix, names, rules, classical, spectrum))
    except NotComputableError as error:
        if rules.method != "bacon":
            raise
        return Screening(rules, replace(classical, cut=exact_cut(n, spectrum.rank, rules.tail)), None, error.message)


def _robust_yardstick(
    matrix: Floats, names: Sequence[str], rules: Rules, classical: Yardstick, spectrum: Spectrum
) -> Yardstick:
    (cases, p), rank, tail = matrix.shape, spectrum.rank, rules.tail / 2
    if rules.method != "bacon":
        robust.require_cases(cases, rank, rules.method)
    elif robust.bacon_factor(cases, rank) > robust.LARGEST_BACON_FACTOR:
        raise NotComputableError(_("There are too few cases per variable for robust distances."))
    rows = sampled_rows(cases, robust.sample_size(p), rules.seed)
    table = matrix[rows]
    scaling, unflagged = median_scaling(table, names), classical.measure(table) <= classical.cut
    scaled, basis = scaling.apply(table), robust.span_basis(spectrum.vectors, classical.deviations * scaling.factor)
    table, n = scaled @ basis if rank < p else scaled, len(rows)

    if rules.method == "bacon":
        scatter = robust.bacon(table, rules.tail).within(table, unflagged)
        cut = robust.bacon_cut(n, rank, scatter.count, tail)
    else:
        scatter = estimate(table, rules.method, rules.seed)
        if scatter.weights is None:
            scatter = robust.regrown(table, scatter, tail).within(table, unflagged)
        cut = _chosen_cut(rules.method, scatter, tail)

    weights = scatter.kept if scatter.weights is None else scatter.weights
    centred = replace(scaling, offset=weights @ scaled / weights.sum() / scaling.factor)
    covariance = basis @ scatter.covariance @ basis.T / np.outer(scaling.factor, scaling.factor)
    whitening, deviations = basis @ scatter.whitening, np.sqrt(np.diag(covariance))
    return Yardstick(centred, whitening, deviations, cut, n, rows[scatter.kept], scatter.widening, covariance)


def _chosen_cut(method: str, scatter: robust.Scatter, tail: float) -> float:
    """Simulation shows that each of these keeps the level, also in small samples."""
    n, p, kept = len(scatter.kept), len(scatter.centre), scatter.count
    if method == "m":
        return robust.stranger_cut(n, p, tail) / m_shrinkage(p)
    if method == "s":
        return (1 + (p + 1) / (n - p)) * robust.regrown_cut(n, p, kept, tail)
    is_regrown = scatter.widening == 1
    return robust.regrown_cut(n, p, kept, tail) if is_regrown else robust.stranger_cut(kept, p, tail)
