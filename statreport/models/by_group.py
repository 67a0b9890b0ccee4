"""The variables described group by group. The groups may be the file's or clusters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats, Integers
from statreport.core.chart import Axis, Chart, Panel, Points, Style
from statreport.core.language import Text, _, joined
from statreport.core.typeface import TEXT_WIDTH
from statreport.models.box_plots import MARKS, Box, box_layers, with_names
from statreport.numerics.significance import critical_t
from statreport.numerics.univariate import over_variables, summarize
from statreport.plots import shapes

_MOST_ACROSS = {3: 4, 6: 3, 14: 2}  # panels in a row, for up to so many groups


def _summaries(samples: list[Floats]) -> dict[str, Any]:
    each = list(map(summarize, samples))
    return {name: [group[name] for group in each] for name in each[0]}


@dataclass(frozen=True, eq=False)
class ByGroup:
    values: pd.DataFrame
    codes: Integers  # each case's group, from 0; a case with a negative code takes no part, and no group is empty
    keys: Sequence[str]
    titles: Sequence[Text] = ()  # to print in place of the keys

    @cached_property
    def rows(self) -> list[Integers]:
        return [np.flatnonzero(self.codes == code) for code in range(len(self.keys))]

    @cached_property
    def sizes(self) -> Integers:
        return np.array([len(rows) for rows in self.rows])

    @property
    def names(self) -> dict[Any, Text]:
        """What is printed for each key."""
        return dict(zip(self.keys, self.titles or self.keys, strict=True))

    def measured(self, measure: Callable[[list[Floats]], dict[str, Any]]) -> dict[str, Floats]:
        """`measure` gets each group's copy of a few variables, in rows. Its arrays are joined along their last axis."""

        def of_groups(variables: Floats) -> dict[str, Any]:
            return measure([variables.take(rows, axis=1) for rows in self.rows])

        parts = list(over_variables(of_groups, self.values.to_numpy(np.float64), _("Comparing the groups")))
        return {name: np.hstack([part[name] for part in parts]) for name in parts[0]}

    @cached_property
    def statistics(self) -> dict[str, Floats]:
        """Each of those that `summarize` gives, as groups x variables."""
        return self.measured(_summaries)

    def frame(self, numbers: Floats) -> pd.DataFrame:
        """Variables by group, from groups x variables."""
        return pd.DataFrame(numbers.T, self.values.columns, list(self.keys))

    @property
    def panels_across(self) -> int:
        return next((across for most, across in _MOST_ACROSS.items() if len(self.keys) <= most), 1)

    def box_plots(self, columns: Integers, *remarks: Text) -> Chart:
        """A panel for each of these variables."""
        marks, matrix = np.stack([self.statistics[mark] for mark in MARKS], axis=-1), self.values.to_numpy(np.float64)
        cases = [self.values.index[rows] for rows in self.rows]
        boxes, caption = with_names(
            [
                Box.of(matrix[rows, column], cases[group], marks[group, column])
                for column in columns
                for group, rows in enumerate(self.rows)
            ]
        )
        count = len(self.keys)
        layers = [box_layers(boxes[start : start + count]) for start in range(0, len(boxes), count)]
        return self._chart(_("Box plots by group"), columns, layers, [*caption, *remarks])

    def mean_plots(self, columns: Integers, *remarks: Text) -> Chart:
        x, layers = np.arange(len(self.keys), dtype=float), []
        for column in columns:
            means = self.statistics["mean"][:, column]
            reach = critical_t(self.sizes - 1) * self.statistics["sd"][:, column] / np.sqrt(self.sizes)
            ends, twice = np.r_[means - reach, means + reach], np.r_[x, x]
            layers.append(
                [
                    Points(x, means, Style(filled=True), legend=_("Mean")),
                    shapes.segments(x, means - reach, x, means + reach, legend=_("95% confidence interval")),
                    shapes.segments(twice - 0.08, ends, twice + 0.08, ends),
                ]
            )
        caption = _("Each group's mean, with the confidence interval that follows from its own standard deviation.")
        return self._chart(_("Plots of means"), columns, layers, [caption, *remarks])

    def _chart(self, title: Text, columns: Integers, layers: Sequence[Any], caption: list[Text]) -> Chart:
        x = Axis(names=list(self.titles or self.keys), grid=False)
        panels = [Panel(own, x, title=name) for own, name in zip(layers, self.values.columns[columns], strict=True)]
        rows = ceil(len(panels) / self.panels_across)
        across = 2 if len(panels) == 4 and self.panels_across > 1 else ceil(len(panels) / rows)
        width = TEXT_WIDTH if across > 1 else min(260 + 25 * len(self.keys), TEXT_WIDTH)
        height = 140 if len(panels) == across else 95
        return Chart([title], panels, joined(caption), height=height, width=width, columns=across)
