"""The numbers of a multiple correspondence analysis."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from scipy import special

from statreport.analyses.mca.options import McaOptions
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset, FactorSpace
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, Text, _
from statreport.core.result import Result
from statreport.core.table import LARGEST_SQUARE, component_keys, eigenvalue_frame, one_row
from statreport.numerics.correspondence import Profiles, oriented, principal_inertias, standardized_residuals
from statreport.ordination import chance, patterns
from statreport.ordination.adequacy import SIGNIFICANT
from statreport.ordination.indicators import Indicators
from statreport.ordination.supplementary import Supplementary

MOST_CATEGORIES = LARGEST_SQUARE
LONE_PAIR = 0.01  # of one pair's p, times the number of pairs
NOTABLE_DIMENSION = 10.0  # per cent of the adjusted inertia
_ROUNDING = 1e-13


@dataclass(frozen=True, eq=False, repr=False)
class MultipleCorrespondence(Result):
    analysis = "mca"
    has_space = True
    options: McaOptions
    active: Indicators
    extra: Indicators
    crossings: Floats
    spectrum: Floats  # every non-zero eigenvalue
    category_points: Profiles

    @property
    def count(self) -> int:
        return len(self.category_points.eigenvalues)

    @property
    def names(self) -> list[Text]:
        return self.options.dimension_names(self.count)

    @property
    def n(self) -> int:
        return int(self.active.weights.sum())

    @property
    def q(self) -> int:
        return len(self.active.variables)

    @property
    def notes(self) -> tuple[Message, ...]:
        return tuple(self.options.shortfall(self.count))

    @cached_property
    def frequencies(self) -> pd.DataFrame:
        counts = self.active.counts
        return pd.DataFrame({"count": counts.astype(int), "percent": 100 * counts / self.n}, self.active.names)

    @cached_property
    def burt(self) -> pd.DataFrame:
        return pd.DataFrame(self.crossings.astype(int), self.active.names, self.active.names)

    @cached_property
    def eigenvalues(self) -> pd.DataFrame:
        return eigenvalue_frame(self.spectrum, self.spectrum.sum())

    @property
    def adjusted_total(self) -> float:
        """The average inertia of the tables that cross two different variables."""
        q, categories = self.q, len(self.active.counts)
        return max(q / (q - 1) * (float(self.spectrum @ self.spectrum) - (categories - q) / q**2), 0.0)

    @cached_property
    def inertias(self) -> pd.DataFrame:
        """The plain inertias beside Greenacre's, which exist for eigenvalues above the average."""
        excess = self.spectrum - 1 / self.q
        adjusted = (self.q / (self.q - 1) * np.where(excess > 1e-7, excess, np.nan)) ** 2
        percent = 100 * adjusted / (self.adjusted_total or np.nan)
        plain = self.eigenvalues.drop(columns="cumulative")
        return plain.assign(adjusted=adjusted, adjusted_percent=percent, adjusted_cumulative=percent.cumsum())

    @cached_property
    def associations(self) -> pd.DataFrame:
        """Cramér's V of each pair of variables."""
        squares = (self.q * standardized_residuals(self.crossings)) ** 2
        inertias = np.add.reduceat(np.add.reduceat(squares, self.active.starts), self.active.starts, axis=1)
        names = [variable.name for variable in self.active.variables]
        most = np.minimum.outer(self.active.sizes, self.active.sizes) - 1
        return pd.DataFrame(np.sqrt(inertias / most), names, names)

    @cached_property
    def test(self) -> pd.DataFrame:
        counts, owners = self.active.counts, self.active.owners
        chi2 = self.n * self.adjusted_total * self.q * (self.q - 1) / 2
        expected = np.outer(counts, counts / self.n)[np.less.outer(owners, owners)]
        test = chance.pairs_test(chi2, self.active.sizes - 1, self.n)
        return one_row(**test, small_percent=patterns.small_share(expected))

    @cached_property
    def surest_pair(self) -> tuple[int, int, float]:
        """The two variables whose own test has the smallest p, and that p times the number of pairs."""
        first, second = np.triu_indices(self.q, 1)
        freedom, rarest = self.active.sizes - 1, np.minimum.reduceat(self.active.counts, self.active.starts)
        chi2 = self.n * self.associations.to_numpy()[first, second] ** 2 * np.minimum(freedom[first], freedom[second])
        # The far tail of χ² is no guide where a cell expects less than one case.
        p = np.where(
            rarest[first] * rarest[second] >= self.n, special.chdtrc(freedom[first] * freedom[second], chi2), 1
        )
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
        if self.test["p"].iloc[0] < SIGNIFICANT:
            return "present"
        return "one_pair" if self.surest_pair[2] < LONE_PAIR else "none"

    @property
    def strength(self) -> str:
        """Of the most closely associated pair."""
        return patterns.strength(np.triu(self.associations, 1).max())

    @property
    def map_verdict(self) -> patterns.Coverage:
        if self.count == len(self.spectrum):
            return "complete"
        notable = self.inertias["adjusted_percent"].iloc[self.count] >= NOTABLE_DIMENSION
        return "incomplete" if notable and self._beyond_chance(self.count) else "sufficient"

    @cached_property
    def readings(self) -> list[patterns.Reading]:
        return [self._reading(index) for index in range(min(self.count, patterns.READ_DIMENSIONS))]

    def _reading(self, index: int) -> patterns.Reading:
        if not self._beyond_chance(index):
            return "chance"
        if index and self.inertias["adjusted_percent"].iloc[index] < patterns.MINOR_DIMENSION:
            return "minor"
        if len(self.rare_makers(index)):
            return "rare"
        return "arch" if index == 1 and patterns.is_arch(self.category_points) else "pattern"

    def _beyond_chance(self, index: int) -> bool:
        limit = chance.largest_eigenvalue(self.active.sizes - 1, self.n, index) / self.q if index else 0.0
        return self.association == "present" and bool(self.spectrum[index] > limit)

    def rare_makers(self, index: int) -> Integers:
        return patterns.rare_makers(self.category_points.contributions.to_numpy()[:, index], self.active.counts)

    @property
    def verdicts(self) -> dict[str, str]:
        readings = dict(zip(component_keys(self.count), self.readings, strict=False))
        strength = self.strength if self.association == "present" else "none"
        overall = {"association": self.association, "strength": strength, "test": self.test_used}
        return {**overall, "map": self.map_verdict, **readings}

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
        names = [variable.name for variable in self.active.variables]
        return pd.DataFrame(np.add.reduceat(between, self.active.starts), names, component_keys(self.count))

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

    @property
    def space(self) -> FactorSpace:
        percent = self.eigenvalues["percent"].to_numpy()[: self.count]
        return FactorSpace(self.case_points.principal, percent, self.count, self.names)

    @cached_property
    def related(self) -> Supplementary:
        return Supplementary(self.extra, self.dataset.block("supplementary").numbers, self.case_points.standard)

    @property
    def supplementary_correlations(self) -> pd.DataFrame:
        return self.related.correlations

    @cached_property
    def extra_points(self) -> Profiles:
        """A supplementary category lies, like an active one, at the mean of its cases' standard coordinates."""
        places, distances = self.related.means, self.n / self.extra.counts - 1
        return Profiles(self.extra.names, places, distances, self.category_points.eigenvalues)

    @property
    def supplementary_categories(self) -> pd.DataFrame:
        return self.extra_points.overview


def fit(data: Dataset, options: McaOptions) -> MultipleCorrespondence:
    extra = data.block("supplementary")
    weights = np.ones(data.n) if data.counts is None else data.counts.to_numpy()
    active = Indicators.of(data.categories[list(data.factors)], weights)
    extras = Indicators.of(extra.categories, weights)
    _require_size(active, extras)

    crossings, cases = active.burt(), weights.sum()
    # The Burt table's standardized residuals are the cross-products of the indicator matrix's.
    spectrum, vectors = principal_inertias(standardized_residuals(crossings), _ROUNDING)
    count = options.kept(len(spectrum))
    masses = active.counts / active.counts.sum()
    standard = oriented(vectors[:, :count] / np.sqrt(masses)[:, None], options.flips(count))
    kept = spectrum[:count]
    points = Profiles(active.names, standard * np.sqrt(kept), cases / active.counts - 1, kept, masses)
    return MultipleCorrespondence(data, options, active, extras, crossings, spectrum, points)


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
