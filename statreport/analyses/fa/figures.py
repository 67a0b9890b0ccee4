"""The scree plot with parallel analysis, the loadings and the scores."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from statreport.analyses.fa.compute import FactorAnalysis, sorted_rows
from statreport.analyses.fa.tables import method_name
from statreport.core.arrays import Floats
from statreport.core.chart import GREEN, GREY, RED, Chart, Layer, Line, Rule, Style
from statreport.core.language import _, joined, ngettext
from statreport.core.presentation import Figures, named
from statreport.core.typeface import TEXT_WIDTH
from statreport.ordination.loadings import strongest_rows
from statreport.ordination.maps import each_plane, maps
from statreport.plots.heatmap import colour_panel
from statreport.plots.plane import Cloud, Groups, circle_chart, cloud, rays, strip_chart
from statreport.plots.scree import MOST_POINTS, scree_chart

_MOST_ROWS, _MOST_COLUMNS = 36, 12
_WRITTEN_FROM = 0.3
_ALL_NAMED = 12


def scree(result: FactorAnalysis) -> Chart:
    chance = result.source.chance[:MOST_POINTS]
    numbers = np.arange(1.0, len(chance) + 1)
    guides: list[Layer] = [
        Line(numbers, chance, RED, dashed=True, legend=_("Random data")),
        Rule(y=1, dashed=True, legend=_("Kaiser criterion")),
    ]
    caption = _("A factor is worth keeping while its eigenvalue stays above the line of random data.")
    if result.source.is_reduced:
        reduced = result.source.compared[:MOST_POINTS]
        guides.append(Line(numbers, reduced, GREEN, marker="s", legend=_("Reduced matrix")))
        caption = _(
            "The blue line gives the eigenvalues of the correlation matrix. A common factor is worth keeping "
            "while the eigenvalue of the reduced matrix stays above the line of random data."
        )
    percent = result.eigenvalues["percent"].to_numpy()[: max(result.count, result.source.beyond_chance) + 1]
    return scree_chart([_("Scree plot")], result.source.eigenvalues, percent, caption, guides)


def loading_map(result: FactorAnalysis) -> Chart | None:
    """Every factor at once, which no plane can show."""
    if result.verdicts["structure"] != "clear":
        return None
    pattern = result.pattern[:, :_MOST_COLUMNS]
    rows = np.arange(len(pattern)) if len(pattern) <= _MOST_ROWS else strongest_rows(pattern, _MOST_ROWS)
    rows = rows[sorted_rows(pattern[rows])]
    shown, (height, width) = pattern[rows], pattern[rows].shape
    names = list(result.dataset.variables[rows])
    panel = colour_panel(shown, names, result.names[:width], _("Loading"), _WRITTEN_FROM)
    order = _(
        "Variables are sorted by the factor that they load on most. Loadings beyond ±{limit:.2f} are written out."
    )
    caption = [order.filled(limit=_WRITTEN_FROM)]
    if shown.shape != result.pattern.shape:
        variables = ngettext("{n} variable", "{n} variables", height)
        factors = ngettext("{n} factor", "{n} factors", width)
        caption.append(_("Only {variables} and {factors} are drawn.", variables=variables, factors=factors))
    tall, wide = min(30 + 14 * height, max(215, 9 * height)), min(290 + 35 * width, TEXT_WIDTH)
    return Chart([_("Factor loadings"), method_name(result)], [panel], joined(caption), height=tall, width=wide)


def _rays(pattern: Floats, names: pd.Index, plane: list[int]) -> Cloud:
    """The other factors' variables crowd at the centre of a plane, where their names would only get in the way."""
    ends = pattern[:, plane]
    far = np.abs(ends).max(axis=1) >= _WRITTEN_FROM
    if len(ends) <= _ALL_NAMED or far.all() or not far.any():
        return rays(ends, names)
    near = cloud(ends[~far], names[~far], style=Style(GREY), named=np.arange(0))
    remark = _("Variables within ±{limit:.2f} on both factors are grey and unnamed.", limit=_WRITTEN_FROM)
    return near + rays(ends[far], names[far]) + Cloud([], [remark])


def loadings(result: FactorAnalysis) -> list[Chart]:
    title, names = [_("Factor loadings"), method_name(result)], result.dataset.variables
    if result.count == 1:
        caption = _("The longer a variable's line, the more closely it follows the factor.")
        return [strip_chart(title, result.pattern[:, 0], names, None, result.axes[0], caption)]
    caption = _("A variable near the end of an axis belongs to that factor; one near the centre, to neither.")
    if result.is_oblique:
        caption = joined([caption, _("The axes are drawn at right angles, although the factors correlate.")])
    drawn = partial(_rays, result.pattern, names)
    charts = each_plane(title, caption, result.planes, result.axes, drawn, circle_chart)
    return [_reaching(chart, result.pattern[:, pair]) for chart, pair in zip(charts, result.planes, strict=True)]


def _reaching(chart: Chart, ends: Floats) -> Chart:
    """A pattern's loadings may lie outside the unit circle."""
    (panel,), reach = chart.panels, max(1.05 * np.abs(ends).max(), 1.1)
    x, y = (replace(axis, limits=(-reach, reach)) for axis in (panel.x, panel.y))
    return replace(chart, panels=[replace(panel, x=x, y=y)])


def scores(result: FactorAnalysis) -> list[Chart]:
    if result.dataset.kind != "data":
        return []
    points = result.scores.to_numpy(), result.dataset.cases, Groups.of(result.dataset.groups)
    caption = _("Cases that lie close together score alike; the average case is at zero.")
    return maps([_("Factor scores"), method_name(result)], caption, result.planes, result.axes, points)


FIGURES: Figures[FactorAnalysis] = named(scree, loading_map, loadings, scores)
KEY_FIGURES = ("loading_map", "scree")
