"""The numbers of a factor analysis of mixed data. Variances divide by n, as the method's authors have them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.famd.options import FamdOptions
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import _
from statreport.core.table import LARGEST_SQUARE
from statreport.numerics.correspondence import principal_inertias
from statreport.numerics.decomposition import by_axis, oriented
from statreport.numerics.moments import standardized
from statreport.ordination import patterns
from statreport.ordination.case_map import CaseMap
from statreport.ordination.indicators import Indicators

_ROUNDING = 1e-12
_ONE_CASE = 0.5  # of a dimension's variance


@dataclass(frozen=True, eq=False, repr=False)
class MixedFactors(CaseMap):
    analysis = "famd"
    vectors: Floats  # of the kept dimensions: a row for each number, then for each category
    points: Floats  # the cases' coordinates

    @cached_property
    def coordinates(self) -> pd.DataFrame:
        return by_axis(self.points, self.dataset.cases)

    @cached_property
    def correlations(self) -> pd.DataFrame:
        return by_axis(self.vectors[: self.dataset.p] * self.deviations, self.dataset.variables)

    @cached_property
    def category_coordinates(self) -> pd.DataFrame:
        """A category lies at the mean of its cases."""
        roots = np.sqrt(self.active.counts / self.dataset.n)[:, None]
        return by_axis(self.vectors[self.dataset.p :] * self.deviations**2 / roots, self.active.names)

    @cached_property
    def contributions(self) -> pd.DataFrame:
        """Of each variable, in per cent."""
        starts = np.append(np.arange(self.dataset.p), self.dataset.p + self.active.starts)
        names = [*self.dataset.variables, *self.dataset.factors]
        return by_axis(100 * np.add.reduceat(self.vectors**2, starts), names)

    @cached_property
    def squared_loadings(self) -> pd.DataFrame:
        """r² for a number, and the correlation ratio η² for categories."""
        return self.contributions * self.deviations**2 / 100

    @property
    def supplementary_categories(self) -> pd.DataFrame:
        return by_axis(self.related.means * self.deviations, self.related.categories.names)

    def decisive_case(self, index: int) -> int | None:
        squares = self.points[:, index] ** 2
        return int(squares.argmax()) if squares.max() > _ONE_CASE * squares.sum() else None

    def rare_makers(self, index: int) -> Integers:
        return patterns.rare_makers(100 * self.vectors[self.dataset.p :, index] ** 2, self.active.counts)

    def reading(self, index: int) -> patterns.Reading:
        if not self.beyond_chance(index):
            return "chance"
        return "rare" if self.decisive_case(index) is not None or len(self.rare_makers(index)) else "pattern"

    def needs_more_dimensions(self) -> bool:
        return self.beyond_chance(self.count)

    @property
    def verdicts(self) -> dict[str, str]:
        return {"association": "present" if self.is_associated else "none", **super().verdicts}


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
    return MixedFactors(data, options, spectrum, count, categories, vectors, numbers @ vectors[: data.p] + by_category)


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
