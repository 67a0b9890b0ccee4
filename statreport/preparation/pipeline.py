"""The one way from a source to a Dataset, for small files, large files and frames."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any, Self

from statreport.core.data_options import DataOptions, Needs, ReadingOptions
from statreport.core.dataset import Dataset
from statreport.core.frozen import frozen
from statreport.preparation.casting import Cast
from statreport.preparation.missing_codes import FindMissingCodes, MissingCodes
from statreport.preparation.reshaping import Pivot, Transpose, TransposeSpectra
from statreport.preparation.step import Step
from statreport.preparation.table_steps import DropTotals, FillLabels, ScoreAnswers
from statreport.preparation.value_steps import DropConstants, Fill, SetApart, Transform, Winsorize
from statreport.reading import Source, large_file_pieces, read_matrix, read_table
from statreport.reading.answers import is_off
from statreport.reading.table import RawTable


@frozen
class Preparation:
    reading: DataOptions  # only those on reading the source, and for a matrix those on its objects
    steps: tuple[Step[Any, Any], ...]  # they make a dataset, and may overwrite the table to do so
    finishing: tuple[Step[Dataset, Dataset], ...]  # each makes a new dataset, and leaves the one before as it was

    @classmethod
    def of(cls, options: DataOptions) -> Self:
        if options.input != "data":
            return cls(DataOptions.part_of(options), (), ())
        steps = [*_reshaping(options), *_recoding(options), Cast.of(options)]
        if options.missing == "zero":  # before constants go: a column of ones and blanks is none
            steps.append(Fill("zero"))
        if options.needs != "counts":
            steps.append(DropConstants())
        return cls(DataOptions.part_of(ReadingOptions.part_of(options)), tuple(steps), tuple(_finishing(options)))

    @property
    def streams(self) -> bool:
        return self.reading.input == "data" and all(step.streams for step in (*self.steps, *self.finishing))

    def needing(self, needs: Needs) -> Self:
        return replace(self, steps=tuple(replace(s, needs=needs) if isinstance(s, Cast) else s for s in self.steps))

    def earlier(self) -> Self:
        """Without the last finishing step."""
        return replace(self, finishing=self.finishing[:-1])

    @property
    def table_steps(self) -> tuple[Step[RawTable, RawTable], ...]:
        """Those that change the table's cells, before its columns have roles."""
        return tuple(takewhile(lambda step: not isinstance(step, Cast), self.steps))

    def whole(self, source: Source) -> Dataset:
        """The prepared data, with a note on everything that was dropped, filled or guessed."""
        if self.reading.input != "data":
            return read_matrix(source, self.reading)
        pieces: list[Any] = [read_table(source, self.reading)]
        for step in (*self.steps, *self.finishing):
            pieces = list(step.over(pieces))
        dataset: Dataset = pieces[0]
        return dataset

    def streamed(self, source: Source) -> Iterable[Dataset] | None:
        """A large file in pieces, to be looped over as often as needed. None if it is small, or a step needs it whole.

        The pieces have the same variables. The notes and origin of the last one speak for the whole file.
        """
        pieces: Iterable[Any] | None = large_file_pieces(source, self.reading) if self.streams else None
        if pieces is not None:
            for step in (*self.steps, *self.finishing):
                pieces = step.over(pieces)
        return pieces


def prepare(source: Source, options: DataOptions) -> Dataset:
    return source if isinstance(source, Dataset) else Preparation.of(options).whole(source)


def _reshaping(options: DataOptions) -> Iterator[Step[Any, Any]]:
    if options.merged_cells == "fill":
        yield FillLabels()
    if options.transpose:
        yield Transpose()
    if options.pivot is not None:
        yield Pivot(options.pivot, options.pivot_values)
    elif options.transpose is None:
        named = (*options.variables, *options.exclude, *options.rename, options.labels, options.groups)
        in_blocks = (name for _block, names in options.blocks().values() for name in names)
        in_formulas = re.findall(r"\w+|(?<=`)[^`]+", " ".join([*options.compute, options.where or ""]))
        yield TransposeSpectra(frozenset(map(str, (*named, *in_blocks, *in_formulas))))


def _recoding(options: DataOptions) -> Iterator[Step[Any, Any]]:
    if not is_off(options.answers):
        yield ScoreAnswers(tuple(options.answers))
    if options.totals == "drop":
        yield DropTotals()
    if not options.missing_codes:
        yield FindMissingCodes()
    elif codes := MissingCodes.parsed(options.missing_codes):
        yield MissingCodes(codes)
    if options.compute or options.where:
        from statreport.preparation.formula_steps import Compute, Where

        renamed = tuple(options.rename.items())
        yield from (Compute(text, renamed) for text in options.compute)
        if options.where:
            yield Where(options.where, renamed)


def _finishing(options: DataOptions) -> Iterator[Step[Dataset, Dataset]]:
    if options.missing in ("mean", "pca"):
        yield Fill(options.missing, on_logarithms=options.transform == "log")
    if options.winsorize:
        yield Winsorize()
    if options.transform != "none":
        yield Transform(options.transform)
    if options.blocks():
        yield SetApart()
