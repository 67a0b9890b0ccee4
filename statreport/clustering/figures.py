"""The figures of any set of clusters."""

from dataclasses import replace

import numpy as np

from statreport.clustering.partition import Partition
from statreport.core.chart import GREY, RED, Axis, Boxes, Chart, Layer, Line, Panel, Rule, group_style
from statreport.core.language import Text, _, joined
from statreport.core.presentation import Figures, named
from statreport.numerics.partitions import principal_coordinates
from statreport.plots.plane import Groups, axis_title, cloud, map_chart, strip_chart

MOST_COLOURED = 20
_MOST_PROFILED, _MOST_LINES, _MOST_BOXES = 30, 10, 12
_NAMED_BARS, _MOST_BARS = 45, 400
_CRITERIA = {
    "silhouette": _("Silhouette"),
    "calinski_harabasz": _("Calinski–Harabasz index"),
    "gap": _("Gap in linkage distances"),
    "mean_distance": _("Mean distance from the medoid"),
    "within_ss": _("Sum of squares within clusters"),
}


def _rest_remarks(result: Partition) -> list[Text]:
    return [_("The remote objects are left out.")] if result.second_pass is not None else []


def plane(result: Partition) -> Chart:
    result = result.described
    if not result.of_cases or result.options.distance in ("gower", "braycurtis"):
        return _map(result)
    space, groups = result.components, Groups(result.labels, result.titles)
    axes = [axis_title(name, share) for name, share in zip(space.names[:2], space.percent, strict=False)]
    caption = joined([_("Cases that lie close together are alike."), *_rest_remarks(result)])
    if len(axes) < 2:
        title = [_("Clusters along the only component"), result.method]
        return strip_chart(title, space.coordinates[:, 0], result.objects.names, groups, axes[0], caption)
    hidden = _("The plane shows {share:.0f}% of the variance.", share=space.percent[:2].sum())
    return map_chart(
        [_("Clusters on the factor plane ( 1 x 2 )"), result.method],
        cloud(space.coordinates[:, :2], result.objects.names, groups),
        axes[0],
        axes[1],
        caption,
        *([hidden] if space.percent[:2].sum() < 99 else []),
    )


def _map(result: Partition) -> Chart:
    """Where there is no factor plane, or it would show other distances, those used are drawn as a map."""
    groups = Groups(result.labels[result.judged], result.titles)
    return map_chart(
        [_("Clusters on a map of the distances"), result.method],
        cloud(principal_coordinates(result.judged_squares, 2), result.objects.names[result.judged], groups),
        _("Dimension {number}", number=1),
        _("Dimension {number}", number=2),
        _("The map comes from classical scaling; only the distances on it have a meaning, not its directions."),
        *_rest_remarks(result),
        *_sample_remarks(result),
    )


def _sample_remarks(result: Partition) -> list[Text]:
    remark = _("A random sample of {shown} of the {count} objects is drawn.")
    return [remark.filled(shown=len(result.judged), count=len(result.objects))] if result.sampled else []


def means(result: Partition) -> Chart | None:
    if not result.has_means or result.count < 2:
        return None
    result = result.described
    chosen = np.sort(np.argsort(-result.separation.to_numpy(), kind="stable")[:_MOST_PROFILED])
    profiles = result.standardized_means.iloc[chosen, :_MOST_LINES]
    caption: list[Text] = [
        _("Zero is the mean of all cases, and the unit is one standard deviation."),
        *_rest_remarks(result),
    ]
    if len(chosen) < result.dataset.p:
        remark = _("Of the {count} variables, the {shown} in which the clusters differ most are drawn.")
        caption.append(remark.filled(shown=len(chosen), count=result.dataset.p))
    if result.count > _MOST_LINES:
        caption.append(_("The {shown} largest clusters are drawn.", shown=_MOST_LINES))
    x = np.arange(len(chosen), dtype=float)
    layers: list[Layer] = [Rule(y=0)]
    for cluster, profile in enumerate(profiles.to_numpy().T):
        style = group_style(cluster)
        layers.append(Line(x, profile, style.colour, marker=style.marker, legend=result.titles[cluster]))
    panel = Panel(layers, Axis(names=list(profiles.index), grid=False), Axis(_("Standardized mean")))
    return Chart([_("Plot of means for each cluster"), result.method], [panel], joined(caption), height=160)


def box_plots(result: Partition) -> Chart | None:
    """Of the variables in which the clusters differ most, and of the supplementary ones."""
    result = result.described
    if result.sds is None or not 1 < result.count <= _MOST_LINES:
        return None
    p, count = result.dataset.p, len(result.sds)
    outside = np.arange(p, count)[: _MOST_BOXES // 2]
    inside = np.argsort(-result.separation.to_numpy(), kind="stable") if p else outside[:0]
    chosen = np.r_[np.sort(inside[: _MOST_BOXES - len(outside)]), outside]
    shortened = _("Of the {count} variables, {shown} are drawn.", shown=len(chosen), count=count)
    chart = result.by_cluster.box_plots(chosen, *_rest_remarks(result), *([shortened] if len(chosen) < count else []))
    return replace(chart, title=[_("Box plots by cluster")])


def silhouettes(result: Partition) -> Chart | None:
    widths, labels = result.silhouettes.widths, result.labels[result.judged]
    if np.isnan(result.silhouettes.mean):
        return None
    order = np.lexsort((-widths, labels))
    named = len(order) <= _NAMED_BARS
    # Neighbouring bars are nearly equal, so a few hundred draw the same shape as all of them.
    order = order[:: -(-len(order) // _MOST_BARS)]
    places = np.arange(len(order), dtype=float)
    half = 0.38 if named else 0.5
    layers: list[Layer] = [Rule(x=0)]
    for cluster in np.unique(labels[order]):
        own = labels[order] == cluster
        colour = group_style(cluster).colour
        legend = result.titles[cluster] if result.count <= MOST_COLOURED else None
        bars = widths[order[own]]
        top, bottom = places[own] - half, places[own] + half
        layers.append(Boxes(bars * 0, bars, bottom, top, fill=colour, edge=colour, legend=legend))
    layers.append(Rule(x=result.silhouettes.mean, colour=GREY, dashed=True, legend=_("Mean")))
    names = result.objects.named(result.judged[order]) if named else []
    panel = Panel(
        layers,
        Axis(_("Silhouette"), limits=(min(float(widths.min()), 0) - 0.05, 1)),
        Axis(names=names, limits=(len(order) - 0.2, -0.8), grid=False),
    )
    caption = _(
        "Each bar is one object: near 1 it lies deep inside its cluster, near 0 on a border, and below 0 it is "
        "nearer to another cluster."
    )
    height = max(8.0 * len(order), 70) if named else 190
    title = [_("Silhouette plot"), result.method]
    return Chart(title, [panel], joined([caption, *_sample_remarks(result)]), height=height)


def count_chart(result: Partition, title: Text, criteria: list[str], caption: Text) -> Chart | None:
    """A panel for each criterion, against the number of clusters."""
    if len(result.counts) < 2:
        return None
    x = result.counts.index.to_numpy(dtype=float)
    used = [Rule(x=result.count, colour=RED, dashed=True, legend=_("Number used"))] if result.count <= x[-1] else []
    panels = [
        Panel(
            [*used, Line(x, result.counts[key].replace(np.inf, np.nan).to_numpy(), marker="o")],
            Axis(_("Clusters"), names=[str(count) for count in result.counts.index], positions=x),
            title=_CRITERIA[key],
        )
        for key in criteria
    ]
    if np.isinf(result.counts[criteria]).any(axis=None):
        caption = joined([caption, _("The infinite index of a perfect fit is not drawn.")])
    return Chart([title, result.method], panels, caption, height=105, columns=len(panels))


FIGURES: Figures[Partition] = named(plane, means, box_plots, silhouettes)
