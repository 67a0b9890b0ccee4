"""PCA of a file that is read in blocks: memory holds the merged sums and a sample, however many rows there are."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.pca import selection
from statreport.analyses.pca.cases import Projected
from statreport.analyses.pca.compute import Pca
from statreport.analyses.pca.options import PcaOptions
from statreport.analyses.pca.solution import Solution, classical_scaling, oriented, retained_count
from statreport.common.loadings import strongest_rows
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Blocks, Dataset
from statreport.core.language import Message, _
from statreport.numerics.decomposition import WHOLE_SPECTRUM_SIDE, rounding_noise, tall_spectrum
from statreport.numerics.moments import Moments, row_blocks
from statreport.reading.roles import constant_note

_SAMPLE_CASES, _SAMPLE_CELLS = 20_000, 2_000_000
_EXTREME_CASES = 60
_PRINTED_CASES = 20


@dataclass(frozen=True, eq=False, repr=False)
class StreamedPca(Pca):
    """`dataset` is only the sample. Whatever concerns single cases reads the file once more."""

    blocks: Blocks
    moments: Moments

    def _projected_blocks(self) -> Iterator[Projected]:
        for block in self.blocks.read():
            yield Projected.of(_only(block, self.active.variables), self.solution, self.drawn)

    @cached_property
    def cases(self) -> Projected:
        return Projected.joined(self._projected_blocks())

    @cached_property
    def _extremes(self) -> Projected:
        kept: list[Projected] = []
        for block in self._projected_blocks():
            kept = [_outermost(Projected.joined([*kept, _outermost(block, _EXTREME_CASES)]), _EXTREME_CASES)]
        return kept[0]

    @cached_property
    def shown(self) -> Projected:
        sample = Projected.of(self.active, self.solution, self.drawn)
        return Projected.joined([self._extremes, sample.take(np.flatnonzero(~sample.names.isin(self._extremes.names)))])

    @property
    def extreme_coordinates(self) -> pd.DataFrame:
        cases = _outermost(self._extremes, _PRINTED_CASES)
        return self.by_component(cases.coordinates, cases.names)

    @cached_property
    def correlation(self) -> Floats:
        return self.moments.correlation

    @property
    def notes(self) -> tuple[Message, ...]:
        return (
            _(
                "The file was read in blocks. The numbers come from all {count} cases; figures draw a random sample of "
                "{shown} and the most extreme ones.",
                count=self.dataset.analysed,
                shown=self.dataset.n,
            ),
        )


def _outermost(cases: Projected, count: int) -> Projected:
    return cases.take(np.sort(strongest_rows(cases.coordinates, count))) if len(cases.names) > count else cases


def _only(block: Dataset, variables: pd.Index) -> Dataset:
    return block if len(variables) == block.p else replace(block, values=block.values[variables])


def fit_blocks(blocks: Blocks, options: PcaOptions) -> StreamedPca | None:
    """None where the options or the table's shape need all of it at once."""
    whole = (options.supplementary, options.supplementary_cases, options.detection_limits, options.bootstrap)
    if any(whole) or options.compare or options.robust != "none" or options.matrix == "within":
        return None
    summed = _first_pass(blocks, options.seed)
    if summed is None:
        return None
    moments, sample = summed
    varying = np.flatnonzero(np.diag(moments.squares) > 0)
    if len(varying) < sample.p:
        moments, sample = _without_constants(moments, sample, varying)
    selected = selection.select(sample, options)
    scaling, variances, divisor = classical_scaling(moments, options.matrix, selection.weights(sample, options))

    def prepared() -> Iterator[Floats]:
        return (
            scaling.apply(rows) for block in blocks.read() for rows in row_blocks(_only(block, sample.variables).matrix)
        )

    spectrum = tall_spectrum(
        moments.products(scaling), prepared, moments.count, divisor, rounding_noise(scaling, moments.count)
    )
    solution = oriented(Solution(scaling, spectrum, variances, divisor), options)
    return StreamedPca(sample, options, selected, solution, retained_count(solution, options), blocks, moments)


def _first_pass(blocks: Blocks, seed: int) -> tuple[Moments, Dataset] | None:
    """The sample is the cases with the smallest random keys, which no block needs the others to choose."""
    random = np.random.default_rng(seed)
    moments: Moments | None = None
    pieces: list[Dataset] = []
    keys: Floats = np.empty(0)
    bar = 1.0
    for block in blocks.read():
        if block.p > WHOLE_SPECTRUM_SIDE:
            return None
        size = min(_SAMPLE_CASES, _SAMPLE_CELLS // block.p)
        if block.n:
            part = Moments.of(block.matrix, cross=True)
            moments = moments + part if moments else part
        fresh = random.random(block.n)
        rows = np.flatnonzero(fresh < bar)
        pieces.append(selection.rows_of(block, rows))
        keys = np.append(keys, fresh[rows])
        if len(keys) > 2 * size:
            pieces, keys, bar = _smallest(pieces, keys, size)
    if moments is None or moments.count <= len(moments.origin):
        return None
    return moments, replace(_smallest(pieces, keys, size)[0][0], sample_of=moments.count)


def _smallest(pieces: list[Dataset], keys: Floats, size: int) -> tuple[list[Dataset], Floats, float]:
    groups = [piece.groups for piece in pieces if piece.groups is not None]
    values = pd.concat([piece.values for piece in pieces])
    together = replace(
        pieces[-1],
        values=values,
        categories=values[[]],
        positions=np.concatenate([piece.positions for piece in pieces]),
        groups=pd.concat(groups).astype("category") if groups else None,
        untransformed=None,
    )
    rows = np.sort(np.argsort(keys)[:size])
    return [selection.rows_of(together, rows)], keys[rows], float(keys[rows].max())


def _without_constants(moments: Moments, sample: Dataset, varying: Integers) -> tuple[Moments, Dataset]:
    constant = sample.variables.delete(varying.tolist())
    squares = moments.squares[np.ix_(varying, varying)]
    return (
        Moments(moments.count, moments.origin[varying], moments.offset[varying], squares),
        replace(sample, values=sample.values.iloc[:, varying], notes=(*sample.notes, *constant_note(list(constant)))),
    )
