"""The numbers of a multiple correspondence analysis."""

from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import Literal

import numpy as np
import pandas as pd

from statreport.analyses.mca.options import McaOptions
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import _
from statreport.core.table import LARGEST_SQUARE
from statreport.numerics.correspondence import Profiles, principal_inertias, standardized_residuals
from statreport.numerics.decomposition import by_axis, oriented
from statreport.numerics.significance import chi2_p
from statreport.ordination import patterns
from statreport.ordination.case_map import CaseMap
from statreport.ordination.indicators import Indicators

MOST_CATEGORIES = LARGEST_SQUARE
LONE_PAIR = 0.01  # the corrected p that one pair needs when the overall test finds nothing
NOTABLE_DIMENSION = 10.0  # per cent of the adjusted inertia
_ROUNDING = 1e-13


@dataclass(frozen=True, eq=False, repr=False)
class MultipleCorrespondence(CaseMap):
    analysis = "mca"
    crossings: Floats
    category_points: Profiles

    @property
    def q(self) -> int:
        return len(self.active.variables)

    @cached_property
    def frequencies(self) -> pd.DataFrame:
        counts = self.active.counts
        return pd.DataFrame({"count": counts.astype(int), "percent": 100 * counts / self.n}, self.active.names)

    @cached_property
    def burt(self) -> pd.DataFrame:
        return pd.DataFrame(self.crossings.astype(int), self.active.names, self.active.names)

    @cached_property
    def inertias(self) -> pd.DataFrame:
        """The plain inertias beside Greenacre's, which exist for eigenvalues above the average."""
        excess = self.spectrum - 1 / self.q
        adjusted = (self.q / (self.q - 1) * np.where(excess > 1e-7, excess, np.nan)) ** 2
        total = self.test["chi2"].iloc[0] / self.n / comb(self.q, 2)  # the average inertia of the pairs of variables
        percent = 100 * adjusted / (total or np.nan)
        plain = self.eigenvalues.drop(columns="cumulative")
        return plain.assign(adjusted=adjusted, adjusted_percent=percent, adjusted_cumulative=percent.cumsum())

    @cached_property
    def associations(self) -> pd.DataFrame:
        """Cramér's V of each pair of variables."""
        squares = (self.q * standardized_residuals(self.crossings)) ** 2
        inertias = np.add.reduceat(np.add.reduceat(squares, self.active.starts), self.active.starts, axis=1)
        most = np.minimum.outer(self.active.sizes, self.active.sizes) - 1
        return pd.DataFrame(np.sqrt(inertias / most), [*self.dataset.factors], [*self.dataset.factors])

    @cached_property
    def test(self) -> pd.DataFrame:
        counts, owners = self.active.counts, self.active.owners
        expected = np.outer(counts, counts / self.n)[np.less.outer(owners, owners)]
        return super().test.assign(small_percent=patterns.small_share(expected))

    @cached_property
    def surest_pair(self) -> tuple[int, int, float]:
        """The two variables whose own test has the smallest p, and that p times the number of pairs."""
        first, second = np.triu_indices(self.q, 1)
        freedom, rarest = self.active.sizes - 1, np.minimum.reduceat(self.active.counts, self.active.starts)
        chi2 = self.n * self.associations.to_numpy()[first, second] ** 2 * np.minimum(freedom[first], freedom[second])
        # The far tail of χ² is no guide where a cell expects less than one case.
        p = np.where(rarest[first] * rarest[second] >= self.n, chi2_p(chi2, freedom[first] * freedom[second]), 1)
        return int(first[p.argmin()]), int(second[p.argmin()]), float(p.min()) * len(p)

    @cached_property
    def pair_residuals(self) -> Floats:
        """The Burt table's adjusted residuals; 0 within a variable."""
        counts, owners = self.active.counts, self.active.owners
        residuals = patterns.adjusted_residuals(self.crossings, counts, counts, self.n)
        return np.where(np.equal.outer(owners, owners), 0.0, residuals)

    @property
    def test_used(self) -> Literal["chi2", "approximate"]:
        return "approximate" if self.test["small_percent"].iloc[0] > patterns.SMALL_SHARE else "chi2"

    @cached_property
    def association(self) -> Literal["none", "one_pair", "present"]:
        if self.is_associated:
            return "present"
        return "one_pair" if self.surest_pair[2] < LONE_PAIR else "none"

    @property
    def strength(self) -> str:
        """Of the most closely associated pair."""
        return patterns.strength(np.triu(self.associations, 1).max())

    def needs_more_dimensions(self) -> bool:
        return (
            self.beyond_chance(self.count) and self.inertias["adjusted_percent"].iloc[self.count] >= NOTABLE_DIMENSION
        )

    def reading(self, index: int) -> patterns.Reading:
        if not self.beyond_chance(index):
            return "chance"
        if index and self.inertias["adjusted_percent"].iloc[index] < patterns.MINOR_DIMENSION:
            return "minor"
        if len(self.rare_makers(index)):
            return "rare"
        return "arch" if index == 1 and patterns.is_arch(self.category_points) else "pattern"

    def rare_makers(self, index: int) -> Integers:
        return patterns.rare_makers(self.category_points.contributions.to_numpy()[:, index], self.active.counts)

    @property
    def verdicts(self) -> dict[str, str]:
        strength = self.strength if self.is_associated else "none"
        return {"association": self.association, "strength": strength, "test": self.test_used, **super().verdicts}

    @property
    def categories(self) -> pd.DataFrame:
        return self.category_points.overview

    @property
    def category_coordinates(self) -> pd.DataFrame:
        return self.category_points.coordinates

    @cached_property
    def correlation_ratios(self) -> pd.DataFrame:
        """η²: the share of the cases' variance on a dimension that lies between a variable's categories."""
        between = self.active.counts[:, None] / self.n * self.category_points.principal**2
        return by_axis(np.add.reduceat(between, self.active.starts), [*self.dataset.factors])

    @cached_property
    def case_points(self) -> Profiles:
        categories = self.category_points
        means = self.active.averages(np.column_stack([categories.standard, categories.squared_distances]))
        masses = self.active.weights / self.n
        return Profiles(self.dataset.cases, means[:, :-1], means[:, -1], categories.eigenvalues, masses)

    @property
    def coordinates(self) -> pd.DataFrame:
        return self.case_points.coordinates

    @property
    def cases(self) -> pd.DataFrame:
        return self.case_points.overview

    @cached_property
    def extra_points(self) -> Profiles:
        """A supplementary category lies, like an active one, at the mean of its cases' standard coordinates."""
        extra = self.related.categories
        return Profiles(extra.names, self.related.means, self.n / extra.counts - 1, self.category_points.eigenvalues)

    @property
    def supplementary_categories(self) -> pd.DataFrame:
        return self.extra_points.overview


def fit(data: Dataset, options: McaOptions) -> MultipleCorrespondence:
    weights = np.ones(data.n) if data.counts is None else data.counts.to_numpy()
    active = Indicators.of(data.categories[list(data.factors)], weights)
    _require_size(active, Indicators.of(data.block("supplementary").categories, weights))

    crossings, cases = active.burt(), weights.sum()
    # The Burt table's standardized residuals are the cross-products of the indicator matrix's.
    spectrum, vectors = principal_inertias(standardized_residuals(crossings), _ROUNDING)
    count = options.kept(len(spectrum))
    masses = active.counts / active.counts.sum()
    standard = oriented(vectors[:, :count] / np.sqrt(masses)[:, None], options.flips(count))
    kept = spectrum[:count]
    points = Profiles(active.names, standard * np.sqrt(kept), cases / active.counts - 1, kept, masses)
    return MultipleCorrespondence(data, options, spectrum, count, active, crossings, points)


def _require_size(active: Indicators, extra: Indicators) -> None:
    if len(active.variables) < 2:
        message = _(
            "Multiple correspondence analysis needs at least two columns that have different categories, and this "
            "table has {count}. Choose them with {--variables}.",
            count=len(active.variables),
        )
        raise NotComputableError(message, "variables")
    for variables in (active, extra):
        if variables.sizes.sum() > MOST_CATEGORIES:
            message = _(
                "The number of categories ({count}) is past the limit of {limit}. The column '{name}' has the most: "
                "leave it out with {--exclude}, or merge its categories.",
                count=int(variables.sizes.sum()),
                limit=MOST_CATEGORIES,
                name=variables.variables[int(variables.sizes.argmax())].name,
            )
            raise NotComputableError(message, "exclude")
