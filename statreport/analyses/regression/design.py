"""The response and the predictors of a dataset as numbers. The whole design matrix is never held."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from statreport.analyses.regression.options import RegressionOptions
from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import _, listed
from statreport.numerics.least_squares import Columns, Scatter
from statreport.numerics.moments import Moments

MOST_PREDICTORS = 1000
_BLOCK_ROWS = 8192


@frozen
class Predictor:
    """A variable, or the 0/1 indicator of one level of a category. Those of one name make a term."""

    name: str
    level: str | None = None
    baseline: str | None = None

    @property
    def key(self) -> str:
        return self.name if self.level is None else f"{self.name}: {self.level}"


@dataclass(frozen=True, eq=False)
class Sample:
    """Some cases of a dataset, with the predictors that are on offer."""

    data: Dataset
    rows: Integers  # rising
    predictors: tuple[Predictor, ...]
    response: str
    y: Floats  # for those rows; 1 for the event
    outcomes: tuple[str, ...] = ()  # of a logistic model, the event last

    @property
    def n(self) -> int:
        return len(self.rows)

    @property
    def cases(self) -> pd.Index:
        return self.data.cases.take(self.rows)

    @property
    def informative(self) -> int:
        """The number of cases, or of those with the rarer outcome, which limits how much a model can learn."""
        return int(min(self.y.sum(), self.n - self.y.sum())) if self.outcomes else self.n

    def take(self, kept: Booleans) -> "Sample":
        return replace(self, rows=self.rows[kept], y=self.y[kept])

    def unanswered(self, data: Dataset, rows: Integers) -> "Sample":
        """Other cases, whose response is to be predicted."""
        return replace(self, data=data, rows=rows, y=np.full(len(rows), np.nan))

    def terms(self, columns: Columns) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for column in columns:
            found.setdefault(self.predictors[column].name, []).append(int(column))
        return found

    @cached_property
    def _sources(self) -> dict[int, tuple[Any, int | None]]:
        """Each predictor's column in the dataset, and its level's code. New cases may lack those that aren't used."""
        places = {name: at for at, name in enumerate(self.data.variables)}
        categories = {name: column.array for name, column in self.data.categories.items()}
        found: dict[int, tuple[Any, int | None]] = {}
        for at, each in enumerate(self.predictors):
            if each.level is None and each.name in places:
                found[at] = self.data.matrix[:, places[each.name]], None
            elif each.name in categories:
                column: Any = categories[each.name]
                found[at] = column.codes, int(column.categories.get_indexer([each.level])[0])
        return found

    def _values(self, at: int, rows: Integers | slice) -> Any:
        values, code = self._sources[at]
        return values[rows] if code is None else values[rows] == code

    def column(self, at: int) -> Floats:
        return np.asarray(self._values(at, self.rows), dtype=float)

    def blocks(self, columns: Columns, *extra: Floats) -> Iterator[tuple[slice, Floats]]:
        """Consecutive parts of the sample, each with its values of those predictors and of any further columns."""
        for start in range(0, self.n, _BLOCK_ROWS):
            part = slice(start, start + _BLOCK_ROWS)
            rows = self.rows[part]
            place = slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] < len(rows) else rows  # a slice is quicker
            values = [*(self._values(at, place) for at in columns), *(each[part] for each in extra)]
            yield part, np.array(values, dtype=float).reshape(len(values), len(rows)).T

    def summarized(self, columns: Columns, *extra: Floats) -> tuple[Floats, Scatter]:
        """The means and the scatter of those columns."""

        def blocks() -> Iterator[Floats]:
            return (block for _part, block in self.blocks(columns, *extra))

        moments = Moments.of_blocks(blocks(), cross=True)
        return moments.mean, Scatter.of_blocks(moments, blocks)

    @cached_property
    def _summary(self) -> tuple[Floats, Scatter]:
        return self.summarized(range(len(self.predictors)), self.y)

    @property
    def means(self) -> Floats:
        """Of all predictors, and last of the response."""
        return self._summary[0]

    @property
    def scatter(self) -> Scatter:
        return self._summary[1]

    @cached_property
    def usable(self) -> Integers:
        """The predictors that are not constant and don't follow from earlier ones."""
        return self.scatter.take(range(len(self.predictors))).independent

    @property
    def is_flat(self) -> bool:
        """Whether the response, or every predictor, is constant."""
        return self.n < 2 or not len(self.usable) or not self.scatter.lengths[-1]

    @property
    def is_crowded(self) -> bool:
        """Whether the predictors together would fit any response exactly."""
        return len(self.usable) >= self.n - 1

    @cached_property
    def correlations(self) -> Floats:
        """Of each predictor with the response; not a number for a constant."""
        lengths = np.where(self.scatter.lengths > 0, self.scatter.lengths, np.nan)
        return np.asarray(self.scatter.squares[-1, :-1] / lengths[:-1] / lengths[-1]).clip(-1, 1)

    def has_levels_of(self, other: "Sample", columns: Columns) -> Booleans:
        """Which of another sample's cases belong only to levels that this one has, in those predictors."""
        known = np.ones(other.n, dtype=bool)
        for name in self.terms([at for at in columns if self.predictors[at].level is not None]):
            known &= other.data.categories[name].iloc[other.rows].isin(_levels(self.data, name, self.rows)).to_numpy()
        return known


def _levels(data: Dataset, name: str, rows: Integers) -> list[str]:
    """Those that occur in these rows."""
    column = data.categories[name].cat
    return list(column.categories[np.flatnonzero(np.bincount(column.codes.to_numpy()[rows]))])


def sample_of(data: Dataset, options: RegressionOptions) -> Sample:
    """The cases that have a response."""
    name, y, outcomes = _response(data, options)
    rows = np.flatnonzero(~np.isnan(y))
    if len(rows) < 3:
        message = _("Regression needs at least three cases with a response, and there are {count}.", count=len(rows))
        raise NotComputableError(message)
    return Sample(data, rows, tuple(_predictors(data, options, name, rows)), name, y[rows], outcomes)


def _response(data: Dataset, options: RegressionOptions) -> tuple[str, Floats, tuple[str, ...]]:
    block = data.block("response")
    if len(block.names) != 1:
        names = listed(column.name for column in data.columns if column.role not in ("labels", "left out"))
        raise StatreportError(_("Name one column to predict in {--response}: {names}.", names=names), "response")
    (name,) = block.names
    y, outcomes = _coded(block.numbers[name] if name in block.numbers else block.categories[name])
    if outcomes is not None and len(outcomes) < 2:
        message = _(
            "The response '{name}' is constant or empty, so there is nothing to explain. Choose another.", name=name
        )
        raise NotComputableError(message, "response")
    if outcomes is None:
        if unused := [option for option in ("event", "cutoff") if option in options.changed()]:
            message = _(
                "{--event} and {--cutoff} are for a response with two values, and '{name}' has more.", name=name
            )
            raise StatreportError(message, unused[0])
        return name, y, ()
    if len(outcomes) > 2:
        message = _(
            "The response '{name}' has more than two categories: {levels}. Use discriminant analysis (discriminant), "
            "keep two of them with {--where}, or make a response of two values with {--compute}.",
            name=name,
            levels=outcomes,
        )
        raise NotComputableError(message, "response")
    if options.event is not None and _level(options.event, outcomes, name, "event") == outcomes[0]:
        return name, 1 - y, outcomes[::-1]
    return name, y, outcomes


def _coded(column: "pd.Series[Any]") -> tuple[Floats, tuple[str, ...] | None]:
    """Categories, or up to two different numbers, become 0, 1, … and their names. Other numbers stay."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes = column.cat.codes.to_numpy()
        return np.where(codes < 0, np.nan, codes), tuple(column.cat.categories)
    y = column.to_numpy(np.float64)
    known = y[~np.isnan(y)]
    ends = np.unique([known.min(), known.max()]) if len(known) else known
    if not np.isin(known, ends).all():
        return y, None
    return np.where(np.isnan(y), np.nan, np.searchsorted(ends, y)), tuple(f"{end:.15g}" for end in ends)


def _level(given: str, levels: Sequence[str], name: str, option: str) -> str:
    if given not in levels:
        message = _("'{name}' has no value '{value}'. Its values are {levels}.", name=name, value=given, levels=levels)
        raise StatreportError(message, option)
    return given


def _predictors(data: Dataset, options: RegressionOptions, response: str, rows: Integers) -> list[Predictor]:
    """In the order of the file."""
    factors = {*data.factors, *data.block("categorical").names} - {response}
    baselines = {data.select_columns([given], "baselines")[0]: level for given, level in options.baselines.items()}
    if strays := sorted(baselines.keys() - factors):
        raise StatreportError(_("Only a categorical predictor has a baseline, not {names}.", names=strays), "baselines")
    found = []
    for name in (column.name for column in data.columns):
        if name in factors:
            levels = _levels(data, name, rows)
            baseline = _level(baselines.get(name, levels[0]), levels, name, "baselines")
            # A category with one level still gets a column, so that it is reported like any other constant.
            found += [Predictor(name, level, baseline) for level in levels if level != baseline or len(levels) == 1]
        elif name in data.variables:
            found.append(Predictor(name))
    if len(found) > MOST_PREDICTORS:
        message = _(
            "The model would have {count} coefficients, counting each level of a category, and the limit is {limit}. "
            "Choose fewer predictors with {--variables}.",
            count=len(found),
            limit=MOST_PREDICTORS,
        )
        raise NotComputableError(message, "variables")
    return found
