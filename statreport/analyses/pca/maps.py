"""The layers of one factor-plane."""

import numpy as np

from statreport.analyses.pca.compute import Pca
from statreport.core.arrays import Floats
from statreport.core.chart import INK, RED, Style
from statreport.core.language import _
from statreport.plots import plane
from statreport.plots.plane import ALL_NAMED, Cloud, Groups

_SUPPLEMENTARY = Style(INK, "^", filled=True)
_CATEGORY = Style(INK, "P", filled=True)
_RAY_COLOUR, _RAY_NAME_COLOUR = "#c9964f", "#8a4a00"  # not in the groups' first colours
_NAMED_RAYS = 25


def _well_shown(result: Pca, cos2: Floats, pair: list[int]) -> tuple[slice | np.ndarray, Cloud]:
    """The rows that pass `--min-cos2`, and a cloud that holds only the sentence that says so."""
    limit = result.options.min_cos2
    if not limit:
        return slice(None), Cloud([], [])
    rows = np.flatnonzero(cos2[:, pair].sum(axis=1) >= limit)
    remark = _(
        "Points with cos² of at least {limit:g} are drawn: {shown} of {count}.",
        limit=limit,
        shown=len(rows),
        count=len(cos2),
    )
    return rows, Cloud([], [remark])


def variable_cloud(result: Pca, pair: list[int]) -> Cloud:
    loadings, extra = result.solution.loadings(result.drawn), result.supplementary_rays
    rows, filtered = _well_shown(result, loadings**2, pair)
    legend = None if extra is None else _("Active")
    cloud = plane.rays(loadings[rows][:, pair], result.active.variables[rows], legend=legend) + filtered
    if extra is None:
        return cloud
    known = np.flatnonzero(np.isfinite(extra).all(axis=1))
    names = [f"*{name}" for name in result.active.block("supplementary").numbers.columns[known]]
    return cloud + plane.rays(
        extra[known][:, pair], names, RED, legend=_("Supplementary (*)"), dashed=True, label_colour=RED
    )


def case_cloud(result: Pca, pair: list[int]) -> Cloud:
    shown, aside, centroids = result.shown, result.aside, result.centroids
    filtered = Cloud([], [])
    if result.options.min_cos2:
        rows, filtered = _well_shown(result, shown.cos2, pair)
        shown = shown.take(np.asarray(rows))
    groups = Groups.of(shown.groups)
    ellipses = bool(groups and result.options.ellipses)
    legend = _("Active") if aside or centroids is not None else None
    cloud = plane.cloud(shown.coordinates[:, pair], shown.names, groups, legend=legend, ellipses=ellipses) + filtered
    if aside:
        names = [f"*{name}" for name in aside.names]
        room = max(ALL_NAMED - min(len(shown.names), 40), 1)
        cloud += plane.cloud(
            aside.coordinates[:, pair], names, style=_SUPPLEMENTARY, legend=_("Supplementary (*)"), all_named=room
        )
    if centroids is not None:
        names = [f"*{name}" for name in centroids.index]
        cloud += plane.cloud(
            centroids.to_numpy()[:, pair], names, style=_CATEGORY, legend=_("Centres of categories (*)"), all_named=20
        )
    return cloud


def stretched_rays(vectors: Floats, coordinates: Floats, names: object, most: int = _NAMED_RAYS) -> Cloud:
    """Eigenvectors, all enlarged alike to reach about as far as the cases do."""
    reach = np.quantile(np.abs(coordinates), 0.99, axis=0)
    ends = vectors / (np.abs(vectors).max(axis=0) / np.maximum(reach, 0.5 * reach.max())).max()
    return plane.rays(ends, names, _RAY_COLOUR, all_named=most, label_colour=_RAY_NAME_COLOUR, only_named=True)


def with_rays(result: Pca, pair: list[int]) -> Cloud:
    rows, filtered = _well_shown(result, result.solution.loadings(result.drawn) ** 2, pair)
    vectors, names = result.spectrum.vectors[rows][:, pair], result.active.variables[rows]
    rays = stretched_rays(vectors, result.shown.coordinates[:, pair], names) if len(names) else Cloud([], [])
    return case_cloud(result, pair) + rays + filtered
