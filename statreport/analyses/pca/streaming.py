"""PCA of a file that is read in blocks: memory holds the merged sums and a sample, however many rows there are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.pca import selection
from statreport.analyses.pca.cases import Projected, sample_size
from statreport.analyses.pca.compute import Pca
from statreport.analyses.pca.options import PcaOptions
from statreport.analyses.pca.solution import Solution, classical_scaling, oriented, retained_count
from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset
from statreport.core.language import Message, _
from statreport.numerics.decomposition import WHOLE_SPECTRUM_SIDE, rounding_noise, tall_spectrum
from statreport.numerics.moments import Moments, row_blocks
from statreport.ordination.dimensions import AxisOptions
from statreport.ordination.loadings import strongest_rows

# The options that need nothing but the merged sums and a sample of cases. Any other has the file read whole.
_FROM_SUMS = (
    *AxisOptions.model_fields,
    *("matrix", "components", "weights", "variance_share", "signs", "min_cos2", "ellipses", "biplot", "along"),
)
_SAMPLE_CASES = 20_000
_EXTREME_CASES = 60
_PRINTED_CASES = 20


@dataclass(frozen=True, eq=False, repr=False)
class StreamedPca(Pca):
    """`dataset` holds only the first cases. Whatever concerns single cases reads the file once more."""

    blocks: Iterable[Dataset]
    moments: Moments

    def value_blocks(self) -> Iterator[pd.DataFrame]:
        return (block.values for block in self.blocks)

    @cached_property
    def cases(self) -> Projected:
        return Projected.joined(Projected.of(block, self.solution, self.drawn) for block in self.blocks)

    @property
    def shown(self) -> Projected:
        return self._samples[0]

    @property
    def sample(self) -> pd.DataFrame:
        return self._samples[1]

    @cached_property
    def _samples(self) -> tuple[Projected, pd.DataFrame]:
        """The cases to draw and the fewer ones to judge by, from one reading of the file."""
        random = np.random.default_rng(self.options.seed)
        sample: list[Projected] = []
        extremes: list[Projected] = []
        judged: list[pd.DataFrame] = []
        for block in self.blocks:
            projected = Projected.of(block, self.solution, self.drawn)
            lots = random.random(block.n) * self.moments.count  # each case's place in a random order
            sample.append(projected.take(np.flatnonzero(lots < _SAMPLE_CASES)))
            others = _outermost(projected.take(np.flatnonzero(lots >= _SAMPLE_CASES)), _EXTREME_CASES)
            extremes = [_outermost(Projected.joined([*extremes, others]), _EXTREME_CASES)]
            judged.append(block.values[lots < sample_size(block.p)])
        return Projected.joined([*extremes, *sample]), pd.concat(judged)

    @property
    def extreme_coordinates(self) -> pd.DataFrame:
        cases = _outermost(self.shown, _PRINTED_CASES)
        return self.by_component(cases.coordinates, cases.names).sort_values("F1")

    @cached_property
    def correlation(self) -> Floats:
        return self.moments.correlation

    @property
    def notes(self) -> tuple[Message, ...]:
        note = _(
            "The file was read in blocks. The numbers come from all {count} cases; figures draw a random sample of "
            "{shown} and the most extreme ones.",
            count=self.moments.count,
            shown=_("about {count}", count=_SAMPLE_CASES),
        )
        return (note,) if self.moments.count > _SAMPLE_CASES else ()


def _outermost(cases: Projected, count: int) -> Projected:
    return cases.take(np.sort(strongest_rows(cases.coordinates, count))) if len(cases.names) > count else cases


def fit_blocks(blocks: Iterable[Dataset], options: PcaOptions) -> StreamedPca | None:
    """None where the options or the table's shape need all of it at once."""
    if options.changed().keys() - {*_FROM_SUMS} or options.matrix == "within":
        return None
    if (summed := _first_pass(blocks)) is None:
        return None
    moments, head = summed
    selection.split(head, options)
    scaling, variances, divisor = classical_scaling(moments, options.matrix, selection.weights(head, options))

    def prepared() -> Iterator[Floats]:
        return (scaling.apply(rows) for block in blocks for rows in row_blocks(block.matrix))

    noise = rounding_noise(scaling, moments.count)
    spectrum = tall_spectrum(moments.products(scaling), prepared, moments.count, divisor, noise)
    solution = oriented(Solution(scaling, spectrum, variances, divisor), options)
    return StreamedPca(head, options, head, None, solution, retained_count(solution, options), blocks, moments)


def _first_pass(blocks: Iterable[Dataset]) -> tuple[Moments, Dataset] | None:
    """The sums, and a dataset of the first cases with the notes on the whole file."""
    moments: Moments | None = None
    for block in blocks:
        if block.p > WHOLE_SPECTRUM_SIDE:
            return None
        if block.n and moments:
            moments += Moments.of(block.matrix, cross=True)
        elif block.n:
            moments, first = Moments.of(block.matrix, cross=True), block.take(np.arange(min(block.n, 100)))
    if moments is None or moments.count <= first.p or first.n < 2:
        return None
    groups = None if block.groups is None else first.groups
    return moments, replace(first, origin=block.origin, notes=block.notes, groups=groups, sample_of=moments.count)
