"""The dendrogram."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.core.chart import BLUE, GREY, INK, Axis, Chart, Layer, Line, Panel, Points, Rule, group_style
from statreport.core.language import Text, _
from statreport.plots.scales import height_for_names

MOST_LEAVES = 60  # that can be named side by side
MOST_STACKED_LEAVES = 85  # that can be named one below another, on a whole page
_MOST_IN_LEGEND = 12


@dataclass(frozen=True)
class Dendrogram:
    """Leaves stand at 0, 1, 2, ..., and a branch goes by the place of its first leaf."""

    kept: Integers
    absorbed: Integers
    heights: Floats
    names: Sequence[Text] = ()
    clusters: Integers | None = None  # of each leaf; -1 for none

    def brackets(self) -> tuple[Floats, Floats, Integers]:
        """Each merge as four corners and a gap: their places and heights, and the merge's cluster or -1."""
        count = len(self.heights) + 1
        middles, tops = list(map(float, range(count))), [0.0] * count
        owners = [-1] * count if self.clusters is None else self.clusters.tolist()
        places, levels, clusters = [], [], []
        for kept, absorbed, height in zip(self.kept, self.absorbed, self.heights, strict=True):
            places.append([middles[kept], middles[kept], middles[absorbed], middles[absorbed], np.nan])
            levels.append([tops[kept], height, height, tops[absorbed], np.nan])
            middles[kept], tops[kept] = (middles[kept] + middles[absorbed]) / 2, height
            owners[kept] = owners[kept] if owners[kept] == owners[absorbed] else -1
            clusters.append(owners[kept])
        return np.array(places), np.array(levels), np.array(clusters)


def tree_panel(
    tree: Dendrogram, titles: Sequence[Text] = (), cut: float | None = None, vertical: bool = False, title: Text = ""
) -> Panel:
    def turned(places: Floats, levels: Floats) -> tuple[Floats, Floats]:
        return (places.ravel(), levels.ravel()) if vertical else (levels.ravel(), places.ravel())

    places, levels, owners = tree.brackets()
    layers: list[Layer] = []
    for owner in np.unique(owners):
        colour = group_style(owner).colour if owner >= 0 else BLUE if tree.clusters is None else INK
        layers.append(Line(*turned(places[owners == owner], levels[owners == owner]), colour, width=0.9))
    if tree.names and tree.clusters is not None:
        # The marks tell clusters apart on a grey printer, and show a cluster of one, which has no merge to colour.
        for cluster in np.unique(tree.clusters[tree.clusters >= 0]):
            leaves = np.flatnonzero(tree.clusters == cluster).astype(float)
            legend = titles[cluster] if cluster < len(titles) <= _MOST_IN_LEGEND else None
            layers.append(Points(*turned(leaves, leaves * 0), group_style(cluster), size=3.6, legend=legend))
    if cut is not None:
        where = {"y" if vertical else "x": cut}
        layers.append(Rule(**where, colour=GREY, dashed=True, legend=_("Cut")))

    top = float(tree.heights.max()) or 1.0
    span = (-0.8, len(tree.heights) + 0.8)
    leaves_axis = Axis(names=tree.names, limits=span if vertical else span[::-1], grid=False)
    heights_axis = Axis(_("Linkage distance"), limits=(-0.02 * top, 1.04 * top))
    axes = (leaves_axis, heights_axis) if vertical else (heights_axis, leaves_axis)
    return Panel(layers, *axes, title=title)


def tree_chart(
    title: Sequence[Text],
    tree: Dendrogram,
    caption: Text,
    titles: Sequence[Text] = (),
    cut: float | None = None,
    vertical: bool = False,
) -> Chart:
    height = 200.0 if vertical else height_for_names(len(tree.heights) + 1, 75)
    return Chart(title, [tree_panel(tree, titles, cut, vertical)], caption, height=height)
