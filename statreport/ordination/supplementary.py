"""Columns that are related to the dimensions of `mca` or `famd`, but had no part in making them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import special

from statreport.core.arrays import Floats
from statreport.core.language import Message, Text, _, cite
from statreport.numerics.decomposition import by_axis
from statreport.numerics.significance import t_p
from statreport.ordination.adequacy import SIGNIFICANT
from statreport.ordination.indicators import Indicators
from statreport.ordination.patterns import UNREAD, Reading
from statreport.ordination.phrases import SUPPLEMENTARY_UNREAD, categories_phrase

_NAMED_NUMBERS = 6


@dataclass(frozen=True, eq=False)
class Supplementary:
    categories: Indicators
    numbers: pd.DataFrame
    scores: Floats  # of the cases, with mean 0 and variance 1

    @cached_property
    def means(self) -> Floats:
        """Of each category's scores."""
        return self.categories.sums(self.scores) / self.categories.counts[:, None]

    @cached_property
    def correlations(self) -> pd.DataFrame:
        shares = self.categories.weights / self.categories.weights.sum()
        centred = self.numbers.to_numpy(dtype=float) - shares @ self.numbers.to_numpy(dtype=float)
        spreads = np.sqrt(shares @ centred**2)
        values = (centred.T * shares) @ self.scores / np.where(spreads > 0, spreads, np.nan)[:, None]
        return by_axis(values, self.numbers.columns)

    def sentences(self, readings: Sequence[Reading], names: Sequence[Text]) -> Iterator[Message]:
        """What is significant on the interpreted dimensions, with the Bonferroni correction."""
        read = [index for index, reading in enumerate(readings) if reading not in UNREAD]
        if not read:
            yield SUPPLEMENTARY_UNREAD
            return
        level = SIGNIFICANT / max(len(read) * (len(self.categories.counts) + self.numbers.shape[1]), 1)
        found = [
            sentence
            for index in read
            for sentences in (self._of_categories, self._of_numbers)
            for sentence in sentences(index, names[index], level)
        ]
        yield from found or [_("No supplementary variable is significantly related to an interpreted dimension.")]

    def _of_categories(self, index: int, name: Text, level: float) -> Iterator[Message]:
        counts, n = self.categories.counts, self.categories.weights.sum()
        # Lebart's test value: how far the mean of so many cases drawn at random would stray.
        values = self.means[:, index] * np.sqrt(counts * (n - 1) / np.maximum(n - counts, 1))
        far = {"high": values > -special.ndtri(level / 2), "low": values < special.ndtri(level / 2)}
        sides = {side: categories_phrase(self.categories.names[rows]) for side, rows in far.items() if rows.any()}
        if len(sides) == 2:
            yield _(
                "{factor} has {high} significantly on its positive side, and {low} on its negative side.",
                factor=name,
                **sides,
            )
        elif "high" in sides:
            yield _("{factor} has {high} significantly on its positive side.", factor=name, **sides)
        elif sides:
            yield _("{factor} has {low} significantly on its negative side.", factor=name, **sides)

    def _of_numbers(self, index: int, name: Text, level: float) -> Iterator[Message]:
        freedom = self.categories.weights.sum() - 2
        strongest = self.correlations.iloc[:, index].dropna().sort_values(key=np.abs, ascending=False, kind="stable")
        for variable, r in strongest.iloc[:_NAMED_NUMBERS].items():
            if t_p(r * np.sqrt(freedom / max(1 - r**2, 1e-300)), freedom) < level:
                sentence = _(
                    "{factor} correlates significantly with the variable {name} (r = {r:.2f}).",
                    factor=name,
                    name=variable,
                    r=r,
                )
                yield cite(sentence, table="supplementary_correlations")
