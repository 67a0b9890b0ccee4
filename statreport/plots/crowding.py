"""Makes room on a map whose names would crowd each other. Lengths are in points."""

from dataclasses import replace

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.chart import INK, Boxes, Labels, Layer, Panel
from statreport.core.typeface import TEXT_WIDTH, text_width
from statreport.plots import scales
from statreport.plots.placement import LABEL_SIZE, LONGEST_LABEL

TWO_PANELS_HEIGHT = 215.0
_WIDTH = TEXT_WIDTH - 55  # of the plotting area
_TALLEST = 380.0
_NEAR = 35.0
_REACHES = (50.0, 35.0, 24.0, 16.0, 10.0, 5.0)  # round the most crowded name, tried for the enlarged part
# Loads: the area of the names near a point, as a multiple of the room there.
_COMFORTABLE, _TOO_CROWDED = 0.9, 2.2
_LEAST_ENLARGEMENT, _MOST_ENLARGEMENT = 1.8, 30.0


def _names(panel: Panel) -> tuple[Floats, Floats]:
    """The places of the names, and their areas."""
    layers = [layer for layer in panel.layers if isinstance(layer, Labels)]
    places = np.vstack([np.empty((0, 2)), *(np.column_stack([layer.x, layer.y]) for layer in layers)])
    widths = [min(text_width(str(text), LABEL_SIZE), LONGEST_LABEL) for layer in layers for text in layer.texts]
    return places, (np.array(widths) + 8) * (LABEL_SIZE + 1)


def _loads(places: Floats, areas: Floats) -> Floats:
    loads: Floats = (np.linalg.norm(places[:, None] - places, axis=2) < _NEAR) @ areas / (np.pi * _NEAR**2)
    return loads


def _scale(spans: Floats, height: float) -> float:
    """Points on the page for a unit of the data."""
    return float(1 / max(spans[0] / _WIDTH, spans[1] / height, 1e-300))


def map_height(panel: Panel, usual: float) -> float:
    """Equal scales would leave a flat cloud's chart mostly empty, unless its names need the room."""
    spans = np.ptp(scales.limits(panel), axis=1)
    needed = 1.4 * spans[1] / spans[0] * _WIDTH
    places, areas = _names(panel)
    crowded = _loads(places * _scale(spans, usual), areas).max(initial=0) / _COMFORTABLE
    if crowded <= 1:
        return float(np.clip(needed, 0.65 * usual, usual))
    return max(float(min(usual * np.sqrt(crowded), needed, _TALLEST)), usual)


def _window(places: Floats, areas: Floats, crowd: Floats, whole: float) -> tuple[float, float, Floats, Floats]:
    """If the crowd fills the second panel: the greatest load left in either panel, its scale, and its corners."""
    scale = min(_scale(1.25 * np.ptp(crowd, axis=0), TWO_PANELS_HEIGHT), _MOST_ENLARGEMENT * whole)
    middle, half = (crowd.min(axis=0) + crowd.max(axis=0)) / 2, np.array([_WIDTH, TWO_PANELS_HEIGHT]) / scale / 2
    inside = (np.abs(places - middle) < half).all(axis=1)
    loads = np.append(_loads(places[inside] * scale, areas[inside]), _loads(places[~inside] * whole, areas[~inside]))
    return float(loads.max()), scale, middle - half, middle + half


def with_enlargement(panel: Panel, height: float) -> list[Panel]:
    """The whole map above its most crowded part, whose names stand only there. Empty if there is no need or no gain."""
    spans = np.ptp(scales.limits(panel), axis=1)
    places, areas = _names(panel)
    loads = _loads(places * _scale(spans, height), areas)
    if loads.max(initial=0) < _TOO_CROWDED:
        return []
    whole = _scale(spans, TWO_PANELS_HEIGHT)
    distances = np.linalg.norm(places - places[loads.argmax()], axis=1) * whole
    load, scale, low, high = min(
        (_window(places, areas, places[distances < reach], whole) for reach in _REACHES), key=lambda found: found[0]
    )
    if scale < _LEAST_ENLARGEMENT * whole or load > 0.8 * loads.max():
        return []
    (left, bottom), (right, top) = low, high

    def named(layer: Layer, inside: bool) -> Layer:
        if not isinstance(layer, Labels):
            return layer
        x, y = np.asarray(layer.x), np.asarray(layer.y)
        kept = np.flatnonzero(((left < x) & (x < right) & (bottom < y) & (y < top)) == inside)
        return replace(layer, x=x[kept], y=y[kept], texts=[layer.texts[index] for index in kept.tolist()])

    frame = Boxes([left], [right], [bottom], [top], fill=None, edge=INK)
    return [
        replace(panel, layers=[*(named(layer, False) for layer in panel.layers), frame]),
        replace(
            panel,
            layers=[named(layer, True) for layer in panel.layers],
            x=replace(panel.x, limits=(left, right)),
            y=replace(panel.y, limits=(bottom, top)),
        ),
    ]
