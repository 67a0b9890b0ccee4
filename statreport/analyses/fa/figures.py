"""The scree plot with parallel analysis, the loadings and the scores."""

from dataclasses import replace

import numpy as np
import pandas as pd

from statreport.analyses.fa.compute import FactorAnalysis
from statreport.analyses.fa.tables import extraction_name, rotation_name
from statreport.core.arrays import Floats
from statreport.core.chart import (
    GREEN,
    GREY,
    INK,
    RED,
    WHITE,
    Axis,
    Chart,
    Image,
    Layer,
    Line,
    Panel,
    Rule,
    Style,
    Texts,
)
from statreport.core.language import Text, _, format_number, joined, ngettext
from statreport.core.presentation import Figures, named
from statreport.core.typeface import TEXT_WIDTH
from statreport.ordination.loadings import strongest_rows
from statreport.ordination.maps import maps
from statreport.ordination.planes import plane_name
from statreport.plots.plane import Cloud, Groups, axis_title, circle_chart, cloud, rays, strip_chart
from statreport.plots.scree import MOST_POINTS, scree_chart

_MOST_ROWS, _MOST_COLUMNS = 36, 12
_WRITTEN_FROM = 0.3
_ALL_NAMED = 12


def _method(result: FactorAnalysis) -> Text:
    return joined([extraction_name(result), rotation_name(result)], "; ")


def _axes(result: FactorAnalysis) -> list[Text]:
    return [axis_title(name, share) for name, share in zip(result.names, result.variance["percent"], strict=True)]


def scree(result: FactorAnalysis) -> Chart:
    chance = result.source.chance[:MOST_POINTS]
    numbers = np.arange(1.0, len(chance) + 1)
    guides: list[Layer] = [
        Line(numbers, chance, RED, dashed=True, legend=_("Random data")),
        Rule(y=1, dashed=True, legend=_("Kaiser criterion")),
    ]
    caption = _("A factor is worth keeping while its eigenvalue stays above the line of random data.")
    if result.source.is_reduced:
        guides.append(
            Line(numbers, result.source.compared[:MOST_POINTS], GREEN, marker="s", legend=_("Reduced matrix"))
        )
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
    sizes = np.abs(pattern[rows])
    rows = rows[np.lexsort((-sizes.max(axis=1), sizes.argmax(axis=1)))]
    shown, (height, width) = pattern[rows], sizes.shape
    across, down = (-0.5, width - 0.5), (-0.5, height - 0.5)
    layers: list[Layer] = [Image(shown.clip(-1, 1), (*across, *down), "diverging", (-1, 1), legend=_("Loading"))]
    dark = np.abs(shown) >= 0.75
    for colour, cells in ((INK, (np.abs(shown) >= _WRITTEN_FROM) & ~dark), (WHITE, dark)):
        y, x = np.nonzero(cells)
        texts = [format_number(value, ".2f") for value in shown[cells]]
        layers.append(Texts(x.astype(float), y.astype(float), texts, colour, size=7))
    caption = [
        _(
            "Variables are sorted by the factor that they load on most. Loadings beyond ±{limit:.2f} are written out.",
            limit=_WRITTEN_FROM,
        )
    ]
    if shown.shape != result.pattern.shape:
        caption.append(
            _(
                "Only {variables} and {factors} are drawn.",
                variables=ngettext("{n} variable", "{n} variables", height),
                factors=ngettext("{n} factor", "{n} factors", width),
            )
        )
    panel = Panel(
        layers,
        Axis(names=result.names[:width], limits=across, grid=False),
        Axis(names=list(result.dataset.variables[rows]), limits=down[::-1], grid=False),
    )
    return Chart(
        [_("Factor loadings"), _method(result)],
        [panel],
        joined(caption),
        height=min(30 + 14 * height, max(215, 9 * height)),
        width=min(290 + 35 * width, TEXT_WIDTH),
    )


def _rays(ends: Floats, names: pd.Index) -> Cloud:
    """The other factors' variables crowd at the centre of a plane, where their names would only get in the way."""
    far = np.abs(ends).max(axis=1) >= _WRITTEN_FROM
    if len(ends) <= _ALL_NAMED or far.all() or not far.any():
        return rays(ends, names)
    near = cloud(ends[~far], names[~far], style=Style(GREY), named=np.arange(0))
    remark = _("Variables within ±{limit:.2f} on both factors are grey and unnamed.", limit=_WRITTEN_FROM)
    return near + rays(ends[far], names[far]) + Cloud([], [remark])


def loadings(result: FactorAnalysis) -> list[Chart]:
    axes, names = _axes(result), result.dataset.variables
    if result.count == 1:
        caption = _("The longer a variable's line, the more closely it follows the factor.")
        title = [_("Factor loadings"), _method(result)]
        return [strip_chart(title, result.pattern[:, 0], names, None, axes[0], caption)]
    sentences = [_("A variable near the end of an axis belongs to that factor; one near the centre, to neither.")]
    if result.is_oblique:
        sentences.append(_("The axes are drawn at right angles, although the factors correlate."))
    charts = []
    for x, y in result.options.drawn_planes(result.count):
        title = [_("Factor loadings {plane}", plane=plane_name((x, y))), _method(result)]
        ends = result.pattern[:, [x, y]]
        chart = circle_chart(title, _rays(ends, names), axes[x], axes[y], *sentences)
        if (reach := 1.05 * np.abs(ends).max()) > 1.1:  # a pattern's loadings may pass 1
            (panel,) = chart.panels
            wider = (-reach, reach)
            panel = replace(panel, x=replace(panel.x, limits=wider), y=replace(panel.y, limits=wider))
            chart = replace(chart, panels=[panel])
        charts.append(chart)
    return charts


def scores(result: FactorAnalysis) -> list[Chart]:
    if result.dataset.kind != "data":
        return []
    points = result.scores.to_numpy(), result.dataset.cases, Groups.of(result.dataset.groups)
    caption = _("Cases that lie close together score alike; the average case is at zero.")
    planes = result.options.drawn_planes(result.count)
    return maps([_("Factor scores"), _method(result)], caption, planes, _axes(result), points)


FIGURES: Figures[FactorAnalysis] = named(scree, loading_map, loadings, scores)
KEY_FIGURES = ("loading_map", "scree")
