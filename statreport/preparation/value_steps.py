"""Steps that work on a dataset's numbers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, _, joined, ngettext
from statreport.numerics.quartiles import OUTLIER_BOXES, fences, quartiles
from statreport.preparation.casting import compacted
from statreport.preparation.step import Repeated, Step, StreamingStep, Tally
from statreport.reading import column_notes
from statreport.reading.roles import no_variables

_FIRST_LOOK = 100  # rows, after which few columns are still in doubt


def _changed(data: Dataset, step: object, values: Floats, *notes: Message) -> Dataset:
    frame = pd.DataFrame(values, index=data.cases, columns=data.variables, copy=False)
    history = (*data.history, step, tuple(data.variables))
    return replace(data, values=frame, history=history, notes=(*data.notes, *notes))


@frozen
class DropConstants(StreamingStep[Dataset, Dataset]):
    """After the incomplete cases have gone, since their going may leave a column constant."""

    def over(self, pieces: Iterable[Dataset]) -> Iterable[Dataset]:
        names = _constant(pieces)
        return Repeated(lambda: (_without(data, names) for data in pieces)) if names else pieces


def _constant(pieces: Iterable[Dataset]) -> list[str]:
    """Reads only as far as it takes to know."""
    first = next(iter(pieces))
    flat, bounds = np.arange(first.p), np.full((2, first.p), np.nan)
    words: dict[str, set[str]] = {name: set() for name in first.factors}
    for data in pieces:
        for rows in (slice(_FIRST_LOOK), slice(None)):
            part = np.vstack([bounds, data.matrix[rows][:, flat]])
            bounds = np.array([np.fmin.reduce(part), np.fmax.reduce(part)])
            # By more than binary rounding, which is all that a computed total of shares does.
            varies = bounds[1] - bounds[0] > 4 * np.finfo(float).eps * np.abs(bounds[1])
            flat, bounds = flat[~varies], bounds[:, ~varies]
        seen = {name: {*levels, *data.categories[name].cat.categories} for name, levels in words.items()}
        words = {name: levels for name, levels in seen.items() if len(levels) < 2}
        if not len(flat) and not words:
            break
    names = [*first.variables[flat], *words]
    if len(names) == first.p + len(first.factors) > 0:
        raise no_variables(column_notes.about(names, column_notes.CONSTANT), [])
    return names


def _without(data: Dataset, names: list[str]) -> Dataset:
    kept = np.flatnonzero(~data.variables.isin(names))
    own = data.matrix.view()
    own.flags.writeable = True  # nobody else has seen these numbers yet
    gone = set(names)
    return replace(
        data,
        values=pd.DataFrame(compacted(own, np.arange(data.n), kept), data.cases, data.variables[kept], copy=False),
        categories=data.categories.drop(columns=names, errors="ignore"),
        factors=tuple(name for name in data.factors if name not in gone),
        columns=tuple(replace(column, role="left out") if column.name in gone else column for column in data.columns),
        notes=(*data.notes, *column_notes.about(names, column_notes.CONSTANT)),
    )


@frozen
class Fill(Step[Dataset, Dataset]):
    method: str
    on_logarithms: bool = False  # estimated on them, a filled value can't come out negative

    @property
    def streams(self) -> bool:
        return self.method == "zero"

    def apply(self, pieces: Iterable[Dataset]) -> Iterator[Dataset]:
        tally = Tally()
        for data in pieces:
            gaps = np.isnan(data.matrix)
            tally.add(gaps, data.variables, data.cases)
            if not tally.cells:
                yield data
                continue
            estimates, how = self._estimates(logarithms(data.values) if self.on_logarithms else data.matrix)
            values = np.where(gaps, np.exp(estimates) if self.on_logarithms else estimates, data.matrix)
            where = ngettext(
                "The gaps were in {columns}, and concerned {n} case: {cases}.",
                "The gaps were in {columns}, and concerned {n} cases: {cases}.",
                tally.cases,
                columns=tally.columns,
                cases=tally.names,
            )
            yield _changed(data, self, values, joined([*how, where]))

    def _estimates(self, matrix: Floats) -> tuple[Floats, list[Message]]:
        from statreport.numerics.imputation import impute_by_means, impute_by_pca

        if self.method == "zero":
            return np.zeros(1), [_("Missing values were replaced by zeros.")]
        if self.method == "mean":
            return impute_by_means(matrix), [_("Missing values were replaced by their variables' means.")]
        imputation = impute_by_pca(matrix)
        how = ngettext(
            "Missing values were estimated by regularized iterative PCA with {n} component.",
            "Missing values were estimated by regularized iterative PCA with {n} components.",
            imputation.components,
        )
        doubt = [] if imputation.converged else [_("The estimates were still changing when the iterations ended.")]
        return imputation.values, [how, *doubt]


@frozen
class Winsorize(Step[Dataset, Dataset]):
    limits: tuple[tuple[str, float, float], ...] = ()  # in a dataset's history, each variable's fences

    def apply(self, pieces: Iterable[Dataset]) -> Iterator[Dataset]:
        (data,) = pieces
        q1, _median, q3 = quartiles(data.matrix)
        # Where the box has no length, as for a rare 1 among zeros, the fences would leave a constant.
        reach = np.where(q3 > q1, OUTLIER_BOXES * (q3 - q1), np.inf)
        low, high = fences(q1, q3)
        beyond = ((data.matrix < low) | (data.matrix > high)) & (q3 > q1)
        tally = Tally()
        tally.add(beyond, data.variables, data.cases)
        said = ngettext(
            "The data were winsorized: values more than 1.5 interquartile ranges beyond the quartiles were replaced "
            "by those limits in {columns}. This changed {n} case: {cases}.",
            "The data were winsorized: values more than 1.5 interquartile ranges beyond the quartiles were replaced "
            "by those limits in {columns}. This changed {n} cases: {cases}.",
            tally.cases,
            columns=tally.columns,
            cases=tally.names,
        )
        notes = [said if tally.cases else _("Winsorizing changed no value.")]
        if spared := list(data.variables[q3 == q1]):
            notes.append(_("Variables whose quartiles are equal were not winsorized: {names}.", names=spared))
        values = np.where(beyond, data.matrix.clip(q1 - reach, q3 + reach), data.matrix)
        done = Winsorize(tuple(zip(data.variables, (q1 - reach).tolist(), (q3 + reach).tolist(), strict=True)))
        yield _changed(data, done, values, joined(notes))


@frozen
class Transform(Step[Dataset, Dataset]):
    kind: Literal["log", "rank"]

    @property
    def streams(self) -> bool:
        return self.kind == "log"

    def apply(self, pieces: Iterable[Dataset]) -> Iterator[Dataset]:
        for data in pieces:
            if not data.p:
                yield data
                continue
            if self.kind == "log":
                values, note = logarithms(data.values), _("The values were replaced by their natural logarithms.")
            else:
                values = data.values.rank().to_numpy(np.float64)
                note = _("The values were replaced by their ranks, with ties averaged.")
            yield replace(_changed(data, self, values, note), untransformed=data.values, transform=self.kind)


def transformed(data: Dataset, kind: Literal["none", "log", "rank"]) -> Dataset:
    """The same variables under another transform than their own, for comparison."""
    plain = replace(data, values=data.measured, untransformed=None, transform="none", space=None, notes=())
    return plain if kind == "none" else next(Transform(kind).apply([plain]))


def logarithms(values: pd.DataFrame) -> Floats:
    matrix: Floats = values.to_numpy(np.float64)
    if (matrix <= 0).any():
        row, column = np.argwhere(matrix <= 0)[0]
        message = _(
            "Only positive numbers have a logarithm, and the column '{name}' has the value {value:.6g} "
            "(case {case}). Leave the column or the case out, or use {--transform rank}.",
            name=values.columns[column],
            value=matrix[row, column],
            case=str(values.index[row]),
        )
        raise NotComputableError(message, "transform")
    return np.log(matrix)


@frozen
class SetApart(StreamingStep[Dataset, Dataset]):
    """Moves the numbers that were prepared with the variables to their blocks."""

    def apply(self, pieces: Iterable[Dataset]) -> Iterator[Dataset]:
        for data in pieces:
            blocks, moved = dict(data.blocks), list[str]()
            for option, block in data.blocks.items():
                names = [name for name in block.names if name not in block.categories and name not in block.numbers]
                if lacking := [name for name in names if name not in data.variables]:
                    message = _("These columns are empty or constant: {names}. Choose others.", names=lacking)
                    raise StatreportError(message, option)
                if names:
                    before = None if data.untransformed is None else data.untransformed[names]
                    blocks[option] = replace(block, numbers=data.values[names], untransformed=before)
                    moved += names
            plain = None if data.untransformed is None else data.untransformed.drop(columns=moved)
            yield replace(data, values=data.values.drop(columns=moved), untransformed=plain, blocks=blocks)
