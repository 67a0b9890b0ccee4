"""The dendrogram."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.core.chart import BLUE, GREY, INK, Axis, Chart, Layer, Line, Panel, Points, Rule, group_style
from statreport.core.frozen import frozen
from statreport.core.language import Text, _, joined
from statreport.plots.scales import height_for_names

MOST_LEAVES = 60  # that can be named side by side
MOST_STACKED_LEAVES = 85  # that can be named one below another, on a whole page
_MOST_IN_LEGEND = 12


@frozen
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
    tree: Dendrogram,
    titles: Sequence[Text] = (),
    cut: float | None = None,
    vertical: bool = False,
    title: Text = "",
    part: range | None = None,
) -> Panel:
    """`part` is a run of the leaves, where the tree takes several panels."""

    def turned(places: Floats, levels: Floats) -> tuple[Floats, Floats]:
        return (places.ravel(), levels.ravel()) if vertical else (levels.ravel(), places.ravel())

    part = part or range(len(tree.heights) + 1)
    places, levels, owners = tree.brackets()
    reaching = (places[:, 2] >= part.start) & (places[:, 0] <= part[-1])
    places, levels, owners = places[reaching], levels[reaching], owners[reaching]
    layers: list[Layer] = []
    for owner in np.unique(owners):
        colour = group_style(owner).colour if owner >= 0 else BLUE if tree.clusters is None else INK
        layers.append(Line(*turned(places[owners == owner], levels[owners == owner]), colour, width=0.9))
    if tree.names and tree.clusters is not None:
        # The marks tell clusters apart on a grey printer, and show a cluster of one, which has no merge to colour.
        own = tree.clusters[part]
        for cluster in np.unique(own[own >= 0]):
            leaves = np.flatnonzero(own == cluster).astype(float) + part.start
            legend = titles[cluster] if cluster < len(titles) <= _MOST_IN_LEGEND else None
            layers.append(Points(*turned(leaves, leaves * 0), group_style(cluster), size=3.6, legend=legend))
    if cut is not None:
        where = {"y" if vertical else "x": cut}
        layers.append(Rule(**where, colour=GREY, dashed=True, legend=_("Cut")))

    top = float(tree.heights.max()) or 1.0
    span, names = (part.start - 0.8, part[-1] + 0.8), tree.names[part.start : part.stop]
    positions = np.array(part, dtype=float) if names else None
    leaves_axis = Axis(names=names, positions=positions, limits=span if vertical else span[::-1], grid=False)
    heights_axis = Axis(_("Linkage distance"), limits=(-0.02 * top, 1.04 * top))
    axes = (leaves_axis, heights_axis) if vertical else (heights_axis, leaves_axis)
    return Panel(layers, *axes, title=title)


def tree_charts(
    title: Sequence[Text],
    tree: Dendrogram,
    caption: Text,
    titles: Sequence[Text] = (),
    cut: float | None = None,
    vertical: bool = False,
) -> list[Chart]:
    """A tree with too many names for one panel is continued in the next, and then on further pages."""
    count, on_page = len(tree.heights) + 1, 3 if vertical else 2
    panels = ceil(count / (MOST_LEAVES if vertical else MOST_STACKED_LEAVES))
    size = ceil(count / panels)
    parts = [range(start, min(start + size, count)) for start in range(0, count, size)]
    if panels > 1:
        caption = joined(
            [caption, _("The tree is divided into {count} panels, each continuing the last.", count=panels)]
        )
    height = (200.0 if panels == 1 else 150.0) if vertical else height_for_names(size, 75)
    pages = [parts[first : first + on_page] for first in range(0, panels, on_page)]
    drawn = ([tree_panel(tree, titles, cut, vertical, part=part) for part in page] for page in pages)
    return [Chart(title, each, caption, height=height, columns=1 if vertical else len(each)) for each in drawn]
