"""The result of a PCA."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from statreport.analyses.pca import bootstrap, criteria, optional_tables, verdicts
from statreport.analyses.pca.cases import Projected, sample_size
from statreport.analyses.pca.options import PcaOptions
from statreport.analyses.pca.selection import split, weights
from statreport.analyses.pca.solution import Solution, oriented, retained_count, solve
from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset, FactorSpace
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import Message, Text, _
from statreport.core.table import component_keys, eigenvalue_frame, factor_names, require_printable_square
from statreport.numerics.decomposition import Spectrum, largest_signs
from statreport.numerics.moments import Moments, moments_of, row_blocks
from statreport.numerics.sampling import sampled_rows
from statreport.ordination import adequacy
from statreport.ordination.maps import axis_titles
from statreport.ordination.planes import chosen_planes

if TYPE_CHECKING:
    from statreport.analyses.pca.structure import Structure


@dataclass(frozen=True, eq=False, repr=False)
class Pca(adequacy.Factoring):
    """A table "by component" has a column for each retained component. One that doesn't apply is None."""

    analysis = "pca"
    has_space = True
    options: PcaOptions
    active: Dataset
    supplementary_data: Dataset | None  # the cases that were set aside
    solution: Solution
    retained: int

    # These are computed in other modules, from the result itself.
    chance_eigenvalues = cached_property(criteria.chance_eigenvalues)
    criteria = cached_property(criteria.side_by_side)
    interpreted = cached_property(verdicts.interpreted_count)
    group_tests = cached_property(verdicts.group_tests)
    intervals = cached_property(bootstrap.intervals)
    reconstruction = cached_property(optional_tables.reconstruction)
    signal_to_noise = cached_property(optional_tables.signal_to_noise)
    supplementary_rays = cached_property(optional_tables.supplementary_rays)
    centroids = cached_property(optional_tables.centroids)
    baseline = cached_property(optional_tables.baseline)
    comparison = cached_property(optional_tables.comparison)
    robust_distances = cached_property(optional_tables.robust_distances)

    def __post_init__(self) -> None:
        """Refuse impossible options now, not when a figure is drawn."""
        self.dataset.by_variable(self.options.detection_limits, "detection_limits")
        if self.options.view_3d and len(set(self.dataset.variable_names(self.options.view_3d, "view_3d"))) != 3:
            raise StatreportError(_("A 3D view needs three different variables."), "view_3d")

    @property
    def spectrum(self) -> Spectrum:
        return self.solution.spectrum

    @property
    def planes(self) -> list[tuple[int, int]]:
        return chosen_planes(self.options.planes, self.retained, self.spectrum.rank)

    @property
    def axes(self) -> list[Text]:
        return axis_titles(self.names, self.spectrum.percent)

    @property
    def drawn(self) -> int:
        """How many components the tables and figures need."""
        wanted = max(self.retained, 3, self.options.along or 0, *(max(pair) + 1 for pair in self.planes))
        return min(wanted, self.spectrum.rank)

    @property
    def names(self) -> list[Text]:
        return factor_names(self.drawn, self.options.component_names)

    @property
    def weights(self) -> Floats:
        return weights(self.active, self.options)

    @property
    def largest_entry_signs(self) -> Floats:
        return largest_signs(self.eigenvectors.to_numpy())

    @cached_property
    def cases(self) -> Projected:
        return Projected.of(self.active, self.solution, self.drawn)

    @property
    def shown(self) -> Projected:
        """The cases that figures and findings work from."""
        return self.cases

    @cached_property
    def aside(self) -> Projected | None:
        """The supplementary cases."""
        return Projected.of(self.supplementary_data, self.solution, self.drawn) if self.supplementary_data else None

    @cached_property
    def sample(self) -> pd.DataFrame:
        """All the active cases, or a random sample of a long table."""
        rows = sampled_rows(self.active.n, sample_size(self.active.p), self.options.seed)
        return self._values if len(rows) == self.active.n else self._values.iloc[rows]

    def value_blocks(self) -> Iterator[pd.DataFrame]:
        values, start = self._values, 0
        return (values.iloc[start : (start := start + len(block))] for block in row_blocks(self.active.matrix))

    @property
    def _values(self) -> pd.DataFrame:
        return pd.DataFrame(self.solution.levelled(self.active), self.active.cases, copy=False)

    @cached_property
    def structure(self) -> "Structure":
        from statreport.analyses.pca.structure import judge  # loads SciPy, which the summary does without

        return judge(self)

    @property
    def group_differences(self) -> pd.DataFrame | None:
        rows = [(test.f, test.df1, test.df2, test.p, 100 * test.share) for test in self.group_tests]
        return pd.DataFrame(rows, component_keys(len(rows)), ["f", "df1", "df2", "p", "percent"]) if rows else None

    @property
    def verdicts(self) -> dict[str, str]:
        found: dict[str, str] = {"structure": self.structure.verdict}
        with suppress(NotComputableError):
            if self.interpreted and self.active.p > 2:
                found["adequacy"] = self.suitability.verdict
        if self.group_tests:
            found["groups"] = min((test.verdict for test in self.group_tests), key=("apart", "differ", "alike").index)
        return found

    @property
    def notes(self) -> tuple[Message, ...]:
        notes = list(self.solution.robust.notes) if self.solution.robust else []
        if not self.spectrum.complete and not self.solution.robust:
            notes.append(_("The table is so large that only its leading components were found, by iteration."))
        if self.options.supplementary_cases and not self.supplementary_data:
            notes.append(_("All the supplementary cases were left out of the data, so none is shown."))
        return tuple(notes)

    @property
    def space(self) -> FactorSpace | None:
        if self.options.matrix == "within":
            return None  # its coordinates have lost the differences between the groups
        count = min(max(self.retained, 2), self.spectrum.rank)
        cases = self.cases if self.active is self.dataset else Projected.of(self.dataset, self.solution, count)
        percent, names = self.spectrum.percent[:count], self.names[:count]
        return FactorSpace(cases.coordinates[:, :count], percent, self.retained, names)

    def by_component(self, values: Floats, rows: pd.Index) -> pd.DataFrame:
        return pd.DataFrame(values[:, : self.retained], rows, component_keys(self.retained))

    @cached_property
    def eigenvalues(self) -> pd.DataFrame:
        return eigenvalue_frame(self.spectrum.eigenvalues, self.spectrum.total)

    @cached_property
    def eigenvectors(self) -> pd.DataFrame:
        return self.by_component(self.spectrum.vectors, self.active.variables)

    @cached_property
    def loadings(self) -> pd.DataFrame:
        return self.by_component(self.solution.loadings(self.retained), self.active.variables)

    @cached_property
    def score_coefficients(self) -> pd.DataFrame:
        return self.eigenvectors.div(self._deviations)

    @cached_property
    def variable_contributions(self) -> pd.DataFrame:
        return self.eigenvectors**2

    @cached_property
    def communalities(self) -> pd.DataFrame:
        return (self.loadings**2).cumsum(axis=1)

    @cached_property
    def coordinates(self) -> pd.DataFrame:
        return self.by_component(self.cases.coordinates, self.cases.names)

    @cached_property
    def scores(self) -> pd.DataFrame:
        return self.coordinates.div(self._deviations)

    @cached_property
    def case_contributions(self) -> pd.DataFrame:
        squares = self.coordinates**2
        return 100 * squares / squares.sum()

    @cached_property
    def case_cos2(self) -> pd.DataFrame:
        return self.by_component(self.cases.cos2, self.cases.names)

    @property
    def extreme_coordinates(self) -> pd.DataFrame | None:
        """Stands in for `coordinates` in the pages of a file that was read in blocks."""
        return None

    @cached_property
    def reproduced(self) -> pd.DataFrame:
        return self._square(slice(None, self.retained))

    @cached_property
    def residual(self) -> pd.DataFrame | None:
        return self._square(slice(self.retained, None)) if self.spectrum.complete else None

    @cached_property
    def correlation(self) -> Floats:
        """Of the active variables; within the groups for `within`."""
        if self.options.matrix != "within":
            return moments_of(self.active, cross=True).correlation
        return Moments.of(self.solution.levelled(self.active), cross=True).correlation

    @property
    def effective_cases(self) -> int:
        """Each group's mean costs a case."""
        return int(self.solution.divisor) + 1 if self.options.matrix == "within" else self.active.analysed

    @cached_property
    def suitability(self) -> adequacy.Suitability:
        adequacy.require_more_cases(self.effective_cases, self.active.p)
        require_printable_square(self.active.p)
        return adequacy.assess(self.correlation, self.effective_cases, self.active.variables)

    @property
    def eigenvalue_intervals(self) -> pd.DataFrame:
        return self.intervals.eigenvalues

    @property
    def loading_intervals(self) -> pd.DataFrame:
        return self.intervals.loadings

    @cached_property
    def supplementary_loadings(self) -> pd.DataFrame | None:
        rays = self.supplementary_rays
        return None if rays is None else self.by_component(rays, self.active.block("supplementary").numbers.columns)

    @cached_property
    def supplementary_coordinates(self) -> pd.DataFrame | None:
        return self.by_component(self.aside.coordinates, self.aside.names) if self.aside else None

    @cached_property
    def supplementary_categories(self) -> pd.DataFrame | None:
        return None if self.centroids is None else self.by_component(self.centroids.to_numpy(), self.centroids.index)

    def project(self, cases: Any) -> pd.DataFrame:
        """The coordinates of new cases: a DataFrame with the active variables, or an array with them in order."""
        from statreport.preparation.new_cases import new_cases

        dataset = new_cases(cases, self.active)
        return self.by_component(Projected.of(dataset, self.solution, self.retained).coordinates, dataset.cases)

    def reconstruct(self, components: int | None = None) -> pd.DataFrame:
        """The active table as so many components give it back, in its own units (ranks stay ranks)."""
        asked = PcaOptions(components=self.retained if components is None else components)
        levelled, scaling = self.solution.levelled(self.active), self.solution.scaling
        vectors = self.spectrum.vectors[:, : retained_count(self.solution, asked)]
        values = scaling.undo(scaling.project(levelled, vectors) @ vectors.T) + (self.active.matrix - levelled)
        values = np.exp(values) if self.dataset.transform == "log" else values
        return pd.DataFrame(values, self.active.cases, self.active.variables)

    @property
    def _deviations(self) -> Floats:
        return np.sqrt(self.spectrum.eigenvalues[: self.retained])

    def _square(self, components: slice) -> pd.DataFrame:
        require_printable_square(self.active.p)
        vectors, variables = self.spectrum.vectors[:, components], self.active.variables
        return pd.DataFrame(vectors * self.spectrum.eigenvalues[components] @ vectors.T, variables, variables)


def fit(dataset: Dataset, options: PcaOptions) -> Pca:
    active, aside = split(dataset, options)
    solution = oriented(solve(active, options), options)
    return Pca(dataset, options, active, aside, solution, retained_count(solution, options))
