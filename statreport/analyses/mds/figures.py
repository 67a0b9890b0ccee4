"""The map, the stress by number of dimensions and the Shepard diagram."""

import numpy as np

from statreport.analyses.mds.compute import PERFECT_STRESS, Configuration
from statreport.analyses.mds.tables import method_name, source_name
from statreport.core.chart import RED, Axis, Chart, Dots, Labels, Layer, Line, Panel
from statreport.core.language import Text, _, joined
from statreport.core.presentation import Figures, named
from statreport.core.typeface import TEXT_WIDTH
from statreport.ordination.maps import maps
from statreport.plots import shapes
from statreport.plots.plane import DENSITY_FROM, TALL_MAP, Groups

_LINE_POINTS = 400


def _method(result: Configuration) -> list[Text]:
    return [_("{method}; stress = {stress:.3f}", method=method_name(result), stress=result.stress), source_name(result)]


def configuration(result: Configuration) -> list[Chart]:
    points = result.points, result.dataset.cases, Groups.of(result.dataset.groups)
    caption = _(
        "Objects that lie close together are similar. Only the distances matter, so the map may be rotated or mirrored."
    )
    title = [_("Map of the objects"), *_method(result)]
    return maps(title, caption, result.planes, result.names, points, height=TALL_MAP)


def stress(result: Configuration) -> Chart | None:
    values = result.stresses["stress"].to_numpy()
    if len(values) < 2:
        return None
    counts = np.arange(1.0, len(values) + 1)
    labels = Labels(counts, values, [_("{value:.3f}", value=value) for value in values])
    x = Axis(_("Number of dimensions"), limits=(0.6, len(values) + 0.5), integer=True)
    y = Axis(_("Stress"), limits=(0, 1.15 * max(values.max(), 0.01)))
    panel = Panel([Line(counts, values, marker="o"), labels], x, y)
    caption = _("Past the elbow of the curve, further dimensions improve the fit little.")
    if not result.is_nonmetric and np.diff(values).max() > PERFECT_STRESS:
        rising = _(
            "The stress rises again because the distances are not Euclidean, and added dimensions make them too long."
        )
        caption = joined([caption, rising])
    return Chart([_("Stress by number of dimensions")], [panel], caption, height=120, width=0.7 * TEXT_WIDTH)


def shepard(result: Configuration) -> Chart:
    given, mapped = result.objects.given, result.mapped
    sentences = [_("Each point is a pair of objects. The closer the points lie to the line, the better the fit.")]
    layers: list[Layer] = []
    if len(given) > DENSITY_FROM:
        layers.append(shapes.density(given, mapped))
        sentences.append(_("Darker shades mean more points; there are {count} in all.", count=len(given)))
    else:
        layers.append(Dots(given, mapped, size=3.2 if len(given) < 500 else 2))
    if result.is_nonmetric:
        x, y = np.sort(given), np.sort(result.targets)
        if len(x) > _LINE_POINTS:
            chosen = np.searchsorted(x, np.linspace(x[0], x[-1], _LINE_POINTS))
            x, y = x[chosen], y[chosen]
        layers.append(Line(np.repeat(x, 2)[1:], np.repeat(y, 2)[:-1], RED, legend=_("Disparities")))
    else:
        ends = [float(given.min()), float(given.max())]
        layers.append(Line(ends, ends, RED, legend=_("Exact fit")))
    panel = Panel(layers, Axis(_("Given distance")), Axis(_("Distance in the map")))
    return Chart([_("Shepard diagram"), _method(result)[0]], [panel], joined(sentences), height=200)


FIGURES: Figures[Configuration] = named(stress, shepard, map=configuration)
KEY_FIGURES = ("map",)
