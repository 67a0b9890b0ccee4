"""The numbers of a correspondence analysis."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import special

from statreport.analyses.ca.counts import Counts, counts_of
from statreport.analyses.ca.options import CaOptions
from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, Text, _, ngettext
from statreport.core.result import Result
from statreport.core.table import eigenvalue_frame, one_row
from statreport.numerics.correspondence import (
    Profiles,
    oriented,
    principal_inertias,
    projected,
    standardized_residuals,
)
from statreport.ordination.correspondence import small_share


@dataclass(frozen=True, eq=False, repr=False)
class Correspondence(Result):
    analysis = "ca"
    options: CaOptions
    counts: Counts
    inertias: Floats  # of every non-zero dimension
    row_points: Profiles
    column_points: Profiles

    @property
    def count(self) -> int:
        return len(self.row_points.eigenvalues)

    @property
    def names(self) -> list[Text]:
        return self.options.dimension_names(self.count)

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
        fractions = _("The table holds fractions, so it isn't counts: the map holds, but the χ² test doesn't apply.")
        return (*self.counts.notes, *self.options.shortfall(self.count), *([] if self.whole_numbers else [fractions]))

    @property
    def observed(self) -> pd.DataFrame:
        return self.counts.active

    @cached_property
    def margins(self) -> pd.DataFrame:
        """The observed counts with a last row and a last column of totals."""
        rows, columns = self.observed.axes
        key = "total"
        while key in rows or key in columns:
            key += "_"
        cells = np.column_stack([self._cells, self._cells.sum(axis=1)])
        return pd.DataFrame(np.vstack([cells, cells.sum(axis=0)]), [*rows, key], [*columns, key])

    @cached_property
    def expected(self) -> pd.DataFrame:
        return self._like(np.outer(self._cells.sum(axis=1), self._cells.sum(axis=0) / self._cells.sum()))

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
        total = self._cells.sum()
        spread = np.outer(1 - self._cells.sum(axis=1) / total, 1 - self._cells.sum(axis=0) / total)
        return self._like(standardized_residuals(self._cells) * np.sqrt(total / np.where(spread > 0, spread, np.inf)))

    @cached_property
    def test(self) -> pd.DataFrame:
        (rows, columns), total, inertia = self._cells.shape, self._cells.sum(), self.inertias.sum()
        df = (rows - 1) * (columns - 1)
        return one_row(
            chi2=total * inertia,
            df=df,
            p=special.chdtrc(df, total * inertia) if self.whole_numbers else np.nan,
            n=total,
            inertia=inertia,
            cramer_v=np.sqrt(inertia / (min(rows, columns) - 1)),
            small_percent=small_share(self.expected.to_numpy()),
        )

    @cached_property
    def eigenvalues(self) -> pd.DataFrame:
        return eigenvalue_frame(self.inertias, self.inertias.sum())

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
    return Correspondence(data, options, counts, inertias, rows, columns)
