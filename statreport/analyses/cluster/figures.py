"""Dendrograms, the graph of the schedule, and two-way joining."""

from collections.abc import Sequence

import numpy as np

from statreport.analyses.cluster.compute import MOST_NAMED_LEAVES, Clustering
from statreport.analyses.cluster.options import LINKAGE_NAMES
from statreport.analyses.cluster.tables import variable_method
from statreport.clustering import figures as shared
from statreport.core.arrays import Integers
from statreport.core.chart import GREY, INK, Axis, Chart, Image, Layer, Line, Panel, Rule
from statreport.core.language import Text, _, joined, ngettext
from statreport.core.presentation import Figures, named
from statreport.numerics.partitions import first_members
from statreport.numerics.tree import Tree
from statreport.plots.tree import MOST_LEAVES, Dendrogram, tree_charts, tree_panel

TOP_BRANCHES, NAMED_LEAVES = 30, 150
_MOST_STEPS = 100
_MOST_ROWS, _NAMED_ROWS, _NAMED_COLUMNS = 300, 50, 50
_DEEPEST_COLOUR = 2.5


def _top(
    tree: Tree, shown: int, names: Sequence[Text], weights: Integers | None = None, clusters: Integers | None = None
) -> Dendrogram:
    """The tree down to so many branches. `names`, `weights` and `clusters` are those of its leaves."""
    branches, top = tree.cut(shown), tree.top(shown)
    firsts, sizes = first_members(branches), np.bincount(branches, weights).astype(int).tolist()
    labels = [
        names[first] if size == 1 else ngettext("{n} member", "{n} members", size)
        for first, size in zip(firsts, sizes, strict=True)
        if names
    ]
    return Dendrogram(top.kept, top.absorbed, top.heights, labels, None if clusters is None else clusters[firsts])


def _shown(tree: Tree, result: Clustering, clusters: int = 0) -> int:
    most = MOST_NAMED_LEAVES if result.options.all_leaves else NAMED_LEAVES
    return tree.leaves if tree.leaves <= most else min(max(TOP_BRANCHES, 2 * clusters), MOST_LEAVES)


def _top_remarks(shown: int, count: int) -> list[Text]:
    remark = _("Only the top of the tree is drawn: its {shown} last branches, with their sizes.", shown=shown)
    return [remark] if shown < count else []


def tree(result: Clustering) -> list[Chart]:
    count, shown = len(result.objects), _shown(result.tree, result, result.count)
    coloured = 1 < result.count <= shown
    clusters = result.labels[result.leaf_objects] if coloured else None
    names: Sequence[Text] = result.objects.named(result.leaf_objects)
    if shown < count and result.objects.names.dtype.kind == "i":
        names = [ngettext("case {names}", "cases {names}", 1, names=name) for name in names]
    titles = {
        "cases": ngettext("Tree diagram for {n} case", "Tree diagram for {n} cases", count),
        "variables": _variables_title(count),
        "objects": ngettext("Tree diagram for {n} object", "Tree diagram for {n} objects", count),
    }
    caption = [_("The smaller the distance at which two branches join, the more alike they are.")]
    if coloured:
        caption.append(
            _("The clusters are the coloured branches; no level cut gives them, because of ties or inversions.")
            if result.cut_height is None
            else _("The dashed line cuts the tree into the coloured clusters.")
        )
    return tree_charts(
        [titles[result.objects.kind], LINKAGE_NAMES[result.options.linkage], result.measure],
        _top(result.tree, shown, names, result.joining.weights, clusters),
        joined([*caption, *_top_remarks(shown, count)]),
        result.titles,
        result.cut_height if coloured else None,
        result.options.orientation == "vertical",
    )


def _variables_title(count: int) -> Text:
    return ngettext("Tree diagram for {n} variable", "Tree diagram for {n} variables", count)


def variable_tree(result: Clustering) -> list[Chart] | None:
    if not result.has_variable_tree:
        return None
    kinship, count = result.kinship, result.dataset.p
    shown = _shown(kinship.tree, result)
    caption = _(
        "Variables that join near 0 are closely correlated, positively or negatively; near 1 they are unrelated."
    )
    return tree_charts(
        [_variables_title(count), variable_method(result)],
        _top(kinship.tree, shown, list(kinship.names)),
        joined([caption, *_top_remarks(shown, count)]),
        vertical=result.options.orientation == "vertical",
    )


def schedule(result: Clustering) -> Chart:
    heights = result.tree.heights[-_MOST_STEPS:]
    steps = np.arange(result.tree.leaves - len(heights), result.tree.leaves, dtype=float)
    layers: list[Layer] = [Line(np.repeat(steps, 2) + np.tile([-0.5, 0.5], len(steps)), np.repeat(heights, 2))]
    if result.cut_height is not None:
        layers.append(Rule(y=result.cut_height, colour=GREY, dashed=True, legend=_("Cut")))
    caption = [_("A large jump marks the merging of dissimilar clusters, and suggests a cut just before it.")]
    if len(heights) < len(result.tree.heights):
        caption.append(_("The last {shown} steps are drawn.", shown=len(heights)))
    panel = Panel(layers, Axis(_("Step"), integer=True), Axis(_("Linkage distance")))
    return Chart([_("Plot of linkage distances across steps"), result.method], [panel], joined(caption), height=125)


def counts(result: Clustering) -> Chart | None:
    caption = _("Each criterion favours the number at which it is highest.")
    return shared.count_chart(
        result, _("Criteria for the number of clusters"), ["silhouette", "calinski_harabasz", "gap"], caption
    )


def linkages(result: Clustering) -> Chart:
    labels = result.labels[result.judged[result.compared]]
    shown = min(len(labels), MOST_LEAVES)
    panels = []
    for linkage, rival in list(result.rival_trees.items())[:4]:
        branches = rival.cut(shown)
        lowest, highest = np.full(shown, labels.max()), np.zeros(shown, dtype=np.intp)
        np.minimum.at(lowest, branches, labels)
        np.maximum.at(highest, branches, labels)
        clusters = np.where(lowest == highest, lowest, -1)[branches]
        drawn = _top(rival, shown, [], clusters=clusters if result.count > 1 else None)
        panels.append(tree_panel(drawn, vertical=True, title=LINKAGE_NAMES[linkage]))
    caption = [_("A branch has a cluster's colour as long as all its members belong to that cluster.")]
    if shown < len(labels):
        caption.append(_("Only the top of each tree is drawn."))
    return Chart([_("Trees by four linkages"), result.measure], panels, joined(caption), height=100, columns=2)


def two_way(result: Clustering) -> Chart | None:
    """The standardized table with its rows and columns in the order of the two trees."""
    if not result.has_variable_tree:
        return None
    columns, count = result.kinship.tree.order, result.dataset.n
    order = np.argsort(result.tree.places[result.joining.leaves], kind="stable")
    rows = order[np.linspace(0, count - 1, min(count, _MOST_ROWS)).round().astype(np.intp)]
    values = result.standardized_rows.take(rows)[:, columns]
    across, down = (-0.5, len(columns) - 0.5), (-0.5, len(rows) - 0.5)
    limits = (-_DEEPEST_COLOUR, _DEEPEST_COLOUR)
    borders = np.flatnonzero(np.diff(result.labels[rows])) + 0.5
    layers: list[Layer] = [Image(values, (*across, *down), "diverging", limits, legend=_("Standardized value"))]
    layers += [Rule(y=border, colour=INK) for border in borders[: shared.MOST_COLOURED]]

    y = Axis(names=result.objects.named(rows), limits=down[::-1], grid=False)
    if count > _NAMED_ROWS:
        edges = np.r_[down[0], borders, down[1]]
        roomy = np.flatnonzero(np.diff(edges) >= len(rows) / 30)
        middles = (edges[roomy] + edges[roomy + 1]) / 2
        titles = [result.titles[result.labels[rows[round(middle)]]] for middle in middles]
        y = Axis(names=titles, positions=middles, limits=down[::-1], grid=False)
    x = Axis(names=list(result.dataset.variables[columns]), limits=across, grid=False)
    caption = [
        _(
            "Cases and variables stand in the order of their trees, and lines divide the clusters. Red is high and "
            "blue is low."
        )
    ]
    if len(rows) < count:
        caption.append(
            _("An evenly spaced sample of {shown} of the {count} points is drawn.", shown=len(rows), count=count)
        )
    if len(columns) > _NAMED_COLUMNS:
        caption.append(_("Not every variable is named."))
    height = max(min(9.0 * count, 330), 80) if count <= _NAMED_ROWS else 240
    return Chart([_("Two-way joining")], [Panel(layers, x, y)], joined(caption), height=height)


FIGURES: Figures[Clustering] = named(tree, schedule, counts, linkages, variable_tree, two_way, **shared.FIGURES)
KEY_FIGURES = ("plane", "tree")
