"""The correlation matrix that is factored, and what it allows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.fa import ordinal
from statreport.analyses.fa.options import FactorOptions
from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _
from statreport.core.table import LARGEST_SQUARE
from statreport.numerics.decomposition import symmetric_spectrum
from statreport.numerics.moments import Moments, moments_of
from statreport.numerics.parallel_analysis import leading_above, random_eigenvalues
from statreport.numerics.univariate import column_ranks
from statreport.ordination.adequacy import singular_message

_ZERO_RATIO = 1e-13
_NEGATIVE = -1e-8
_TRIFLING = 0.03  # a common factor with a smaller share of the variance is not worth keeping


@dataclass(frozen=True, eq=False)
class Correlations:
    matrix: Floats
    variables: pd.Index
    cases: int
    seed: int
    common: bool  # whether the factors are to explain only the variance that variables share
    values: Floats  # the data or their ranks
    moments: Moments | None  # of those, where there are cases
    eigenvalues: Floats  # the positive ones, falling
    vectors: Floats
    smallest: float
    efficiency: float = 1.0  # the share of the cases in which Pearson's r would be as precise
    notes: tuple[Message, ...] = ()

    @classmethod
    def of(cls, data: Dataset, options: FactorOptions) -> "Correlations":
        if not 2 <= data.p <= LARGEST_SQUARE:
            message = _(
                "Factor analysis needs from 2 to {limit} variables, and this table has {count}. "
                "Choose them with {--variables}."
            )
            raise NotComputableError(message.filled(limit=LARGEST_SQUARE, count=data.p))
        cells, moments = data.matrix, None
        if options.correlation == "spearman":
            moments = Moments.of(cells := column_ranks(cells), cross=True)
        elif data.kind == "data":
            moments = moments_of(data, cross=True)
        matrix, efficiency, notes = moments.correlation if moments else cells, 1.0, tuple[Message, ...]()
        if options.correlation == "polychoric":
            matrix, efficiency, notes = ordinal.correlations(data)
        values, vectors = symmetric_spectrum(matrix)
        real = values > _ZERO_RATIO * values[0]
        facts = data.variables, options.cases or data.n, options.seed, options.extraction != "pc"
        return cls(matrix, *facts, cells, moments, values[real], vectors[:, real], values[-1], efficiency, notes)

    @property
    def rank(self) -> int:
        return len(self.eigenvalues)

    @property
    def regular(self) -> bool:
        return self.rank == len(self.matrix) < self.cases

    @property
    def indefinite(self) -> bool:
        return self.smallest < _NEGATIVE

    def defect(self) -> Message:
        """Why the matrix has no inverse."""
        if self.indefinite:
            return _(
                "The matrix has a negative eigenvalue ({value:.3g}), which no complete data can give. It may hold a "
                "typing error, or come from rounding or from pairwise deletion.",
                value=self.smallest,
            )
        if self.cases <= len(self.matrix):
            return _(
                "The correlation matrix is singular, because there are no more cases ({cases}) than variables "
                "({variables}).",
                cases=self.cases,
                variables=len(self.matrix),
            )
        return singular_message(self.matrix, self.variables)

    def solve(self, right: Floats) -> Floats:
        """The inverse times `right`; for a singular matrix, the pseudoinverse."""
        return (self.vectors / self.eigenvalues) @ (self.vectors.T @ right)

    @cached_property
    def first_communalities(self) -> Floats:
        """Squared multiple correlations or, where those would be 1, each variable's largest correlation."""
        if self.regular:
            multiple: Floats = (1 - 1 / (self.vectors**2 / self.eigenvalues).sum(axis=1)).clip(0)
            return multiple
        largest: Floats = np.abs(self.matrix - np.eye(len(self.matrix))).max(axis=0)
        return largest

    @property
    def is_reduced(self) -> bool:
        """Whether parallel analysis puts squared multiple correlations on the diagonal; a singular matrix has none."""
        return self.common and self.regular

    @cached_property
    def compared(self) -> Floats:
        """The eigenvalues that parallel analysis judges."""
        return np.linalg.eigvalsh(_reduced(self.matrix))[::-1] if self.is_reduced else self.eigenvalues

    @cached_property
    def chance(self) -> Floats:
        """What random data give for each of them."""
        reduce = _reduced if self.is_reduced else None
        cases = max(round(self.cases * self.efficiency), min(self.cases, len(self.matrix) + 1))
        return random_eigenvalues(cases, np.ones(len(self.matrix)), self.seed, reduce=reduce)[: self.rank]

    @property
    def beyond_chance(self) -> int:
        return leading_above(self.compared, self.chance.clip(0))

    @property
    def advised(self) -> int:
        """The reduced matrix of a large sample shows even trifling factors, such as that of two items worded alike."""
        passed = self.compared[: self.beyond_chance]
        floor = min(_TRIFLING * len(self.matrix), 1) if self.is_reduced else 0
        return min(len(passed), 1) + int((passed[1:] > floor).sum())


def _reduced(correlation: Floats) -> Floats:
    reduced: Floats = correlation - np.diag(1 / np.linalg.inv(correlation).diagonal())
    return reduced
