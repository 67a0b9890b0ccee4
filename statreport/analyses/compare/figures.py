"""The groups side by side."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from statreport.analyses.compare.compute import Comparison
from statreport.core.arrays import Integers
from statreport.core.chart import Chart
from statreport.core.language import Message, _
from statreport.core.presentation import Figures, named
from statreport.plots.bars import MOST_BARS, bar_charts, bar_panel
from statreport.plots.series import series


def _series(result: Comparison) -> Iterator[tuple[Integers, list[Message]]]:
    if result.dataset.p:
        order = _("The variables are in order of how much the groups differ in them.")
        yield from series(result.variables.chosen["effect"].to_numpy(), 2 * result.groups.panels_across, order)


def box_plots(result: Comparison) -> list[Chart]:
    return [result.groups.box_plots(columns, *remarks) for columns, remarks in _series(result)]


def mean_plots(result: Comparison) -> list[Chart]:
    return [result.groups.mean_plots(columns, *remarks) for columns, remarks in _series(result)]


def bars(result: Comparison) -> list[Chart]:
    return _bars(result, list(result.crossed))


def overview(result: Comparison) -> list[Chart]:
    """Of the largest difference."""
    name = result.differing[0] if result.differing else result.decisions["effect"].fillna(0).idxmax()
    column = np.flatnonzero(result.dataset.variables == name)
    charts = [result.groups.box_plots(column)] if len(column) else _bars(result, [name])
    if result.differing and len(result.decisions) > 1:
        return [replace(chart, title=[_("The largest difference between the groups")]) for chart in charts]
    return charts


def _bars(result: Comparison, names: list[Any]) -> list[Chart]:
    if 2 * result.group_count > MOST_BARS:
        return []
    tables = ((name, result.crossed[name]) for name in names)
    percents = {name: (100 * counts / counts.sum()).fillna(0) for name, counts in tables if len(counts)}
    panels = [
        bar_panel(name, list(each.index), each.to_numpy(), _("Percent of each group"), result.groups.titles)
        for name, each in percents.items()
    ]
    caption = _("Where the groups are alike, the bars of each category are equally long.")
    return bar_charts(_("Categories by group"), panels, caption)


FIGURES: Figures[Comparison] = named(box_plots, mean_plots, bars, overview)
KEY_FIGURES = ("overview",)
