"""The numbers of a factor analysis of mixed data. Variances divide by n, as the method's authors have them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.famd.options import FamdOptions
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset, FactorSpace
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, Text, _
from statreport.core.result import Result
from statreport.core.table import LARGEST_SQUARE, component_keys, eigenvalue_frame, one_row
from statreport.numerics.correspondence import oriented, principal_inertias
from statreport.numerics.moments import standardized
from statreport.ordination import chance, patterns
from statreport.ordination.adequacy import SIGNIFICANT
from statreport.ordination.indicators import Indicators
from statreport.ordination.supplementary import Supplementary

_ROUNDING = 1e-12
_ONE_CASE = 0.5  # of a dimension's variance


@dataclass(frozen=True, eq=False, repr=False)
class MixedFactors(Result):
    analysis = "famd"
    has_space = True
    options: FamdOptions
    categories: Indicators
    spectrum: Floats  # every non-zero eigenvalue
    vectors: Floats  # of the kept dimensions: a row for each number, then for each category
    points: Floats  # the cases' coordinates

    @property
    def count(self) -> int:
        return len(self.vectors.T)

    @property
    def names(self) -> list[Text]:
        return self.options.dimension_names(self.count)

    @property
    def notes(self) -> tuple[Message, ...]:
        return tuple(self.options.shortfall(self.count))

    @property
    def space(self) -> FactorSpace:
        return FactorSpace(self.points, self.eigenvalues["percent"].to_numpy()[: self.count], self.count, self.names)

    @cached_property
    def freedoms(self) -> Integers:
        return np.append(np.ones(self.dataset.p, dtype=np.intp), self.categories.sizes - 1)

    @cached_property
    def eigenvalues(self) -> pd.DataFrame:
        return eigenvalue_frame(self.spectrum, self.spectrum.sum())

    @cached_property
    def test(self) -> pd.DataFrame:
        """n times the sum over all pairs of variables of r², η² or φ², which the squared eigenvalues hold."""
        n, pairs = self.dataset.n, max(float(self.spectrum @ self.spectrum - self.freedoms.sum()) / 2, 0.0)
        return one_row(**chance.pairs_test(n * pairs, self.freedoms, n))

    @cached_property
    def coordinates(self) -> pd.DataFrame:
        return self._by_dimension(self.points, self.dataset.cases)

    @cached_property
    def correlations(self) -> pd.DataFrame:
        return self._by_dimension(self.vectors[: self.dataset.p] * self._deviations, self.dataset.variables)

    @cached_property
    def category_coordinates(self) -> pd.DataFrame:
        """A category lies at the mean of its cases."""
        roots = np.sqrt(self.categories.counts / self.dataset.n)[:, None]
        return self._by_dimension(self.vectors[self.dataset.p :] * self._deviations**2 / roots, self.categories.names)

    @cached_property
    def contributions(self) -> pd.DataFrame:
        """Of each variable, in per cent."""
        starts = np.append(np.arange(self.dataset.p), self.dataset.p + self.categories.starts)
        names = [*self.dataset.variables, *self.dataset.factors]
        return self._by_dimension(100 * np.add.reduceat(self.vectors**2, starts), pd.Index(names))

    @cached_property
    def squared_loadings(self) -> pd.DataFrame:
        """r² for a number, and the correlation ratio η² for categories."""
        return self.contributions * self._deviations**2 / 100

    @cached_property
    def extra(self) -> Supplementary:
        block = self.dataset.block("supplementary")
        categories = Indicators.of(block.categories, self.categories.weights)
        return Supplementary(categories, block.numbers, self.points / self._deviations)

    @property
    def supplementary_categories(self) -> pd.DataFrame:
        return self._by_dimension(self.extra.means * self._deviations, self.extra.categories.names)

    @property
    def supplementary_correlations(self) -> pd.DataFrame:
        return self.extra.correlations

    @property
    def is_associated(self) -> bool:
        return bool(self.test["p"].iloc[0] < SIGNIFICANT)

    def beyond_chance(self, index: int) -> bool:
        limit = chance.largest_eigenvalue(self.freedoms, self.dataset.n, index) if index else 0.0
        return self.is_associated and bool(self.spectrum[index] > limit)

    def decisive_case(self, index: int) -> int | None:
        squares = self.points[:, index] ** 2
        return int(squares.argmax()) if squares.max() > _ONE_CASE * squares.sum() else None

    def rare_makers(self, index: int) -> Integers:
        return patterns.rare_makers(100 * self.vectors[self.dataset.p :, index] ** 2, self.categories.counts)

    @cached_property
    def readings(self) -> list[patterns.Reading]:
        return [self._reading(index) for index in range(min(self.count, patterns.READ_DIMENSIONS))]

    def _reading(self, index: int) -> patterns.Reading:
        if not self.beyond_chance(index):
            return "chance"
        return "rare" if self.decisive_case(index) is not None or len(self.rare_makers(index)) else "pattern"

    @property
    def map_verdict(self) -> patterns.Coverage:
        if self.count == len(self.spectrum):
            return "complete"
        return "incomplete" if self.beyond_chance(self.count) else "sufficient"

    @property
    def verdicts(self) -> dict[str, str]:
        readings = dict(zip(component_keys(self.count), self.readings, strict=False))
        return {"association": "present" if self.is_associated else "none", "map": self.map_verdict, **readings}

    @property
    def _deviations(self) -> Floats:
        return np.sqrt(self.spectrum[: self.count])

    def _by_dimension(self, values: Floats, names: pd.Index) -> pd.DataFrame:
        return pd.DataFrame(values, names, component_keys(self.count), copy=False)


def fit(data: Dataset, options: FamdOptions) -> MixedFactors:
    """Principal components of the standardized numbers, and of each category's indicator over the root of its share.

    Those columns are never built: their cross-products come from the Burt table and the categories' sums.
    """
    categories = Indicators.of(data.categories[list(data.factors)], np.ones(data.n))
    _require_mixed(data, categories)
    numbers = standardized(data.matrix) * np.sqrt(data.n / (data.n - 1))
    roots = np.sqrt(categories.counts / data.n)
    mixed = categories.sums(numbers) / data.n / roots[:, None]
    burt = categories.burt() / data.n / np.outer(roots, roots) - np.outer(roots, roots)
    products = np.block([[numbers.T @ numbers / data.n, mixed.T], [mixed, burt]])
    spectrum, vectors = principal_inertias(products, _ROUNDING)
    count = options.kept(len(spectrum))
    vectors = oriented(vectors[:, :count], options.flips(count))
    by_category = len(data.factors) * categories.averages(vectors[data.p :] / roots[:, None])
    return MixedFactors(data, options, categories, spectrum, vectors, numbers @ vectors[: data.p] + by_category)


def _require_mixed(data: Dataset, categories: Indicators) -> None:
    if not data.p or not data.factors:
        message = _(
            "This analysis needs both a column of numbers and a column of categories. Use principal components (pca) "
            "for numbers alone, and multiple correspondence analysis (mca) for categories alone."
        )
        raise NotComputableError(message, "variables")
    if (size := data.p + len(categories.counts)) > LARGEST_SQUARE:
        message = _(
            "The numbers and categories ({count}) are past the limit of {limit}. Leave some out with {--exclude}.",
            count=size,
            limit=LARGEST_SQUARE,
        )
        raise NotComputableError(message, "exclude")
