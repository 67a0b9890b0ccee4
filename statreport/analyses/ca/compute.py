"""The numbers of a correspondence analysis."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from scipy import special

from statreport.analyses.ca.counts import Counts, counts_of
from statreport.analyses.ca.options import CaOptions
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, _, ngettext
from statreport.core.table import one_row, unused
from statreport.numerics.contingency import MOST_DRAWN, fisher_exact
from statreport.numerics.correspondence import Profiles, principal_inertias, projected, standardized_residuals
from statreport.numerics.decomposition import oriented
from statreport.ordination import patterns
from statreport.ordination.adequacy import SIGNIFICANT
from statreport.ordination.results import InterpretedMap

MOST_EXACT_CELLS = 400
_SEPARATE = 1 - 1e-9  # an eigenvalue of 1 means that the table falls into separate blocks


@dataclass(frozen=True, eq=False, repr=False)
class Correspondence(InterpretedMap):
    analysis = "ca"
    options: CaOptions
    counts: Counts
    row_points: Profiles
    column_points: Profiles

    @cached_property
    def whole_numbers(self) -> bool:
        return bool((self._cells == np.rint(self._cells)).all())

    @property
    def coverage(self) -> Message:
        rows, columns = self.observed.shape
        return _(
            "The table has {rows} and {columns}, with a total of {total:.10g}.",
            rows=ngettext("{n} row", "{n} rows", rows),
            columns=ngettext("{n} column", "{n} columns", columns),
            total=self._cells.sum(),
        )

    @property
    def notes(self) -> tuple[Message, ...]:
        fractions = _("The table holds fractions and not counts, so independence cannot be tested.")
        return (*self.counts.notes, *super().notes, *([] if self.whole_numbers else [fractions]))

    @property
    def observed(self) -> pd.DataFrame:
        return self.counts.active

    @cached_property
    def margins(self) -> pd.DataFrame:
        """The observed counts with a last row and a last column of totals."""
        rows, columns = self.observed.axes
        key = unused("total", {*rows, *columns})
        cells = np.column_stack([self._cells, self._cells.sum(axis=1)])
        return pd.DataFrame(np.vstack([cells, cells.sum(axis=0)]), [*rows, key], [*columns, key])

    @cached_property
    def expected(self) -> pd.DataFrame:
        return self._like(np.outer(self._cells.sum(axis=1), self._cells.sum(axis=0) / self._cells.sum()))

    @cached_property
    def ratios(self) -> pd.DataFrame:
        return self._like(self._cells / self.expected.to_numpy())

    @cached_property
    def row_profiles(self) -> pd.DataFrame:
        return self._like(100 * self._cells / self._cells.sum(axis=1, keepdims=True))

    @cached_property
    def column_profiles(self) -> pd.DataFrame:
        return self._like(100 * self._cells / self._cells.sum(axis=0))

    @cached_property
    def chi2_contributions(self) -> pd.DataFrame:
        return self._like(self._cells.sum() * standardized_residuals(self._cells) ** 2)

    @cached_property
    def residuals(self) -> pd.DataFrame:
        """Haberman's adjusted residuals, each standard normal if rows and columns are independent."""
        cells = self._cells
        return self._like(patterns.adjusted_residuals(cells, cells.sum(axis=1), cells.sum(axis=0), cells.sum()))

    @cached_property
    def test(self) -> pd.DataFrame:
        (rows, columns), total, inertia = self._cells.shape, self._cells.sum(), self.spectrum.sum()
        df = (rows - 1) * (columns - 1)
        test = one_row(
            chi2=total * inertia,
            df=df,
            p=special.chdtrc(df, total * inertia) if self.whole_numbers else np.nan,
            n=total,
            inertia=inertia,
            cramer_v=np.sqrt(inertia / (min(rows, columns) - 1)),
            small_percent=patterns.small_share(self.expected.to_numpy()),
        )
        if self.test_used == "exact":
            test["exact_p"] = fisher_exact(self._cells.astype(np.intp), self.options.seed)[0]
        return test

    @cached_property
    def test_used(self) -> Literal["chi2", "exact", "approximate", "none"]:
        """With small expected counts, χ² finds associations that aren't there."""
        if not self.whole_numbers:
            return "none"
        if patterns.small_share(self.expected.to_numpy()) <= patterns.SMALL_SHARE:
            return "chi2"
        return "exact" if self._cells.size <= MOST_EXACT_CELLS and self._cells.sum() < MOST_DRAWN else "approximate"

    @cached_property
    def association(self) -> Literal["none", "weak", "moderate", "strong"]:
        test = self.test.iloc[0]
        if test.get("exact_p", test["p"]) >= SIGNIFICANT:
            return "none"
        return patterns.strength(test["cramer_v"])

    def needs_more_dimensions(self) -> bool:
        return self.shown_percent < patterns.ENOUGH_INERTIA

    def reading(self, index: int) -> patterns.Reading:
        if self.association == "none":
            return "chance"
        if self.spectrum[index] > _SEPARATE:
            return "blocks"
        if index and self.eigenvalues["percent"].iloc[index] < patterns.MINOR_DIMENSION:
            return "minor"
        # Malinvaud's test: without the earlier dimensions, is any association left?
        rest, df = self._cells.sum() * self.spectrum[index:].sum(), np.prod(np.array(self._cells.shape) - index - 1)
        if index and self.whole_numbers and special.chdtrc(df, rest) >= SIGNIFICANT:
            return "chance"
        if self.whole_numbers and len(self.rare_makers(index)[1]):
            return "rare"
        return "arch" if index == 1 and patterns.is_arch(self.row_points, self.column_points) else "pattern"

    def rare_makers(self, index: int) -> tuple[Profiles, Integers]:
        """The rare rows that make a dimension or, if there are none, the rare columns."""
        for points in (self.row_points, self.column_points):
            shares = points.contributions.to_numpy()[:, index]
            if len(makers := patterns.rare_makers(shares, self._cells.sum() * np.asarray(points.masses))):
                break
        return points, makers

    @property
    def verdicts(self) -> dict[str, str]:
        return {"association": self.association, "test": self.test_used, **super().verdicts}

    @property
    def rows(self) -> pd.DataFrame:
        return self.row_points.overview

    @property
    def columns(self) -> pd.DataFrame:
        return self.column_points.overview

    @property
    def row_coordinates(self) -> pd.DataFrame:
        return self.row_points.coordinates

    @property
    def column_coordinates(self) -> pd.DataFrame:
        return self.column_points.coordinates

    @cached_property
    def extra_row_points(self) -> Profiles:
        return projected(self.counts.extra_rows.to_numpy(), self.counts.extra_rows.index, self.column_points)

    @cached_property
    def extra_column_points(self) -> Profiles:
        return projected(self.counts.extra_columns.to_numpy().T, self.counts.extra_columns.columns, self.row_points)

    @property
    def supplementary_rows(self) -> pd.DataFrame:
        return self.extra_row_points.overview

    @property
    def supplementary_columns(self) -> pd.DataFrame:
        return self.extra_column_points.overview

    @cached_property
    def _cells(self) -> Floats:
        return self.observed.to_numpy(dtype=float)

    def _like(self, values: Floats) -> pd.DataFrame:
        return pd.DataFrame(values, self.observed.index, self.observed.columns, copy=False)


def fit(data: Dataset, options: CaOptions) -> Correspondence:
    counts = counts_of(data, options)
    cells = counts.active.to_numpy(dtype=float)
    residuals = standardized_residuals(cells)
    wide = len(cells) < cells.shape[1]
    inertias, vectors = principal_inertias(residuals @ residuals.T if wide else residuals.T @ residuals)
    if not len(inertias):
        raise NotComputableError(_("All rows have the same profile, so there is no association to map."))
    count = options.kept(len(inertias))
    kept, vectors = inertias[:count], vectors[:, :count]
    if wide:
        vectors = residuals.T @ vectors / np.sqrt(kept)
    row_masses, column_masses = cells.sum(axis=1) / cells.sum(), cells.sum(axis=0) / cells.sum()
    standard = oriented(vectors / np.sqrt(column_masses)[:, None], options.flips(count))
    distances = np.einsum("ij,ij->j", residuals, residuals) / column_masses
    columns = Profiles(counts.active.columns, standard * np.sqrt(kept), distances, kept, column_masses)
    rows = projected(cells, counts.active.index, columns, masses=row_masses)
    return Correspondence(data, options, inertias, count, counts, rows, columns)
