"""The sorted scores, the places under each method and without each variable, and the cases' profiles."""

import numpy as np

from statreport.analyses.rank.compute import Ranking
from statreport.analyses.rank.options import METHOD_NAMES
from statreport.analyses.rank.tables import CLASS_NAMES, both_ends
from statreport.core.arrays import Integers
from statreport.core.chart import (
    BLUE,
    GREY,
    PALE_BLUE,
    RED,
    WHITE,
    Axis,
    Boxes,
    Chart,
    Image,
    Layer,
    Line,
    Panel,
    Points,
    Style,
)
from statreport.core.language import Message, Text, _, joined
from statreport.core.presentation import Figures, named
from statreport.plots import scales, shapes

_MOST_NAMED, _MOST_PROFILES, _MOST_VARIABLES = 60, 24, 20
_FILLS = {1: BLUE, 2: "#7d9be8", 3: PALE_BLUE, 4: WHITE}
_FAR_MOVE = 0.15  # of the number of cases
_PROFILE_REACH = 2.5  # standard deviations


def _shown(result: Ranking, most: int) -> tuple[Integers, Axis, list[Message]]:
    """The cases that fit, best first, an axis with their names, and what the caption must add."""
    n = result.dataset.n
    rows = result.order if n <= most else result.order[both_ends(n, most)]
    remark = _("Only the first and the last {count} cases are drawn.", count=most // 2)
    names = [str(name) for name in result.dataset.cases[rows]]
    return rows, Axis(names=names, limits=(len(rows) - 0.5, -0.5), grid=False), [remark] if n > most else []


def _chart(title: list[Text], panel: Panel, count: int, *caption: Text) -> Chart:
    return Chart(title, [panel], joined(caption), height=scales.height_for_names(count, 110))


def scores(result: Ranking) -> Chart:
    rows, names, remarks = _shown(result, _MOST_NAMED)
    values, classes = (frame[result.main].to_numpy()[rows] for frame in (result.scores, result.classes))
    layers: list[Layer] = []
    for number in np.unique(classes).tolist():
        y = np.flatnonzero(classes == number).astype(float)
        ends = values[classes == number]
        look = {"fill": _FILLS[number], "edge": GREY, "legend": CLASS_NAMES[number]}
        layers.append(Boxes(np.minimum(ends, 0), np.maximum(ends, 0), y - 0.36, y + 0.36, **look))  # type: ignore[arg-type]
    x = Axis(_("Synthetic measure"), limits=(min(1.1 * values.min(), 0), 1.05 * values.max()))
    title = [_("Ranking of the cases"), METHOD_NAMES[result.main]]
    caption = _("The cases from the best to the worst, shaded by their class.")
    return _chart(title, Panel(layers, x, names), len(rows), caption, *remarks)


def places(result: Ranking) -> Chart | None:
    if len(result.methods) < 2:
        return None
    rows = result.order[:_MOST_NAMED]
    paths = result.places.to_numpy(dtype=float)[rows]
    # Tied cases start on lines of their own, where their names stand.
    paths[:, 0] = np.arange(1, len(rows) + 1)
    moved = np.ptp(result.places.to_numpy()[rows], axis=1) > (limit := max(int(_FAR_MOVE * len(rows)), 2))
    across = np.append(np.arange(len(result.methods), dtype=float), np.nan)
    layers = [
        Line(
            np.tile(across, len(part)), np.pad(part, ((0, 0), (0, 1)), constant_values=np.nan).ravel(), colour, width=w
        )
        for part, colour, w in ((paths[~moved], BLUE, 0.6), (paths[moved], RED, 1.1))
        if len(part)
    ]
    names = [f"{result.places[result.main].iloc[row]}. {result.dataset.cases[row]}" for row in rows]
    bottom = len(rows) + 0.5
    y = Axis(names=names, positions=np.arange(1.0, len(rows) + 1), limits=(bottom, 0.5))
    x = Axis(names=[METHOD_NAMES[method] for method in result.methods], limits=(0, len(result.methods) - 0.65))
    caption = [_("Each line follows one case through the methods; a level line means an unchanged place.")]
    if moved.any():
        caption.append(_("Cases that move by more than {count} places are drawn in bold red.", count=limit))
    if len(rows) < result.dataset.n:
        caption.append(_("Only the first {count} places are drawn.", count=len(rows)))
    return _chart([_("Places under each method")], Panel(layers, x, y), len(rows), *caption)


def ranges(result: Ranking) -> Chart:
    rows, names, remarks = _shown(result, _MOST_NAMED)
    frame, y = result.sensitivity.loc[result.dataset.cases[rows]], np.arange(len(rows), dtype=float)
    layers: list[Layer] = [
        shapes.segments(frame["best"].to_numpy(float), y, frame["worst"].to_numpy(float), y, GREY, width=1.6),
        Points(frame["place"].to_numpy(float), y, Style(BLUE, "o", filled=True), size=3.5),
    ]
    title = [_("Range of places when one variable is left out"), METHOD_NAMES[result.main]]
    caption = _("A point is a case's place, and its line spans the places that it takes with one variable left out.")
    return _chart(title, Panel(layers, Axis(_("Place"), integer=True), names), len(rows), caption, *remarks)


def profiles(result: Ranking) -> Chart:
    rows, names, remarks = _shown(result, _MOST_PROFILES)
    values = result.standardized.iloc[rows, :_MOST_VARIABLES]
    if values.shape[1] < len(result.variables):
        remarks.append(
            _("The first {shown} of the {count} columns are shown.", shown=values.shape[1], count=len(result.variables))
        )
    across, reach = (-0.5, values.shape[1] - 0.5), (-_PROFILE_REACH, _PROFILE_REACH)
    extent = (*across, -0.5, len(rows) - 0.5)
    image = Image(values.to_numpy().clip(*reach), extent, "diverging", reach, legend=_("Standardized value"))
    panel = Panel([image], Axis(names=list(values.columns), limits=across, grid=False), names)
    caption = _("The cases in the order of the ranking. Red is better than the average, and blue is worse.")
    return _chart([_("Strong and weak points of the cases")], panel, len(rows), caption, *remarks)


FIGURES: Figures[Ranking] = named(scores, places, ranges, profiles)
KEY_FIGURES = ("profiles", "scores")
