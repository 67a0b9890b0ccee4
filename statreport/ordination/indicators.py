"""The indicator matrix, held as each case's category numbers and never as zeros and ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats, Integers
from statreport.core.language import _
from statreport.core.progress import track
from statreport.numerics.correspondence import cross_counts


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    levels: list[str]  # those that occur
    codes: Integers
    counts: Floats


@dataclass(frozen=True, eq=False)
class Indicators:
    variables: Sequence[Variable]
    weights: Floats  # how many cases each row stands for

    @classmethod
    def of(cls, categories: pd.DataFrame, weights: Floats) -> "Indicators":
        variables = []
        for name, column in categories.items():
            codes = np.asarray(column.cat.codes, dtype=np.intp)
            counts = np.bincount(codes, weights).astype(float)
            variables.append(Variable(str(name), list(column.cat.categories), codes, counts))
        return cls(variables, weights)

    @cached_property
    def sizes(self) -> Integers:
        return np.array([len(variable.levels) for variable in self.variables], dtype=np.intp)

    @cached_property
    def starts(self) -> Integers:
        return np.cumulative_sum(self.sizes, include_initial=True)[:-1]

    @cached_property
    def owners(self) -> Integers:
        """For each category, the index of its variable."""
        return np.repeat(np.arange(len(self.variables)), self.sizes)

    @cached_property
    def counts(self) -> Floats:
        return np.concatenate([np.empty(0), *(variable.counts for variable in self.variables)])

    @cached_property
    def names(self) -> pd.Index:
        return pd.Index([f"{variable.name} = {level}" for variable in self.variables for level in variable.levels])

    def of_row(self, row: int) -> Integers:
        """The categories that one case has."""
        return self.starts + np.array([variable.codes[row] for variable in self.variables], dtype=np.intp)

    def burt(self) -> Floats:
        """Every variable crossed with every other."""
        table, count = np.diag(self.counts), len(self.variables)
        weights = None if (self.weights == 1).all() else self.weights  # plain counting is quicker
        spans = [slice(start, start + size) for start, size in zip(self.starts, self.sizes, strict=True)]
        for first in track(range(count), _("Counting the categories"), count):
            for second in range(first):
                shape = int(self.sizes[first]), int(self.sizes[second])
                cells = cross_counts(self.variables[first].codes, self.variables[second].codes, shape, weights)
                table[spans[first], spans[second]], table[spans[second], spans[first]] = cells, cells.T
        return table

    def combinations(self) -> tuple[Floats, Integers]:
        """For each different row of the indicator matrix, how many cases have it, and one row that does."""
        keys = np.zeros_like(self.variables[0].codes)
        for size, variable in zip(self.sizes, self.variables, strict=True):
            keys = pd.factorize(keys * size + variable.codes)[0]
        rows = np.empty(keys.max() + 1, dtype=np.intp)
        rows[keys] = np.arange(len(keys))
        return np.bincount(keys, self.weights).astype(float), rows

    def sums(self, by_case: Floats) -> Floats:
        """For each category, the sum of its cases' rows."""
        columns = np.ascontiguousarray(by_case.T) * self.weights
        parts = [np.column_stack([np.bincount(each.codes, column) for column in columns]) for each in self.variables]
        return np.concatenate([np.empty((0, len(columns))), *parts])

    def averages(self, by_category: Floats) -> Floats:
        """For each case, the mean of its categories' rows."""
        sums = np.zeros((len(self.variables[0].codes), by_category.shape[1]))
        for start, variable in zip(self.starts, self.variables, strict=True):
            sums += by_category[start:].take(variable.codes, axis=0)
        return sums / len(self.variables)
