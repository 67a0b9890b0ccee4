"""An axis's limits and ticks, and the room that its text needs. Lengths are in points."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil, floor, log10

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.chart import Axis, Boxes, Image, Labels, Layer, Panel, Rule
from statreport.core.frozen import frozen
from statreport.core.language import format_number
from statreport.core.typeface import fitted, text_width

TICK_SIZE = 7.5
_SMALLEST_NAME = 6.4
_NAME_PITCH, _CLOSE_PITCH, _USUAL_HEIGHT = 9.0, 6.8, 300.0
_LINE = 1.15 * TICK_SIZE
_LONGEST_NAME = 130.0


@frozen
class Ticks:
    positions: Floats
    texts: list[str]
    upright: bool = False
    size: float = TICK_SIZE

    @property
    def widest(self) -> float:
        return max((text_width(text, self.size) for text in self.texts), default=0.0)

    @property
    def depth(self) -> float:
        """The room that the texts take below a level axis."""
        return self.widest if self.upright else _LINE if self.texts else 0.0


def _spans(layer: Layer) -> tuple[Floats, Floats]:
    if isinstance(layer, Boxes):
        return np.append(layer.left, layer.right), np.append(layer.bottom, layer.top)
    if isinstance(layer, Image):
        return np.array(layer.extent[:2]), np.array(layer.extent[2:])
    if isinstance(layer, Rule):
        return np.array([layer.x], dtype=float), np.array([layer.y], dtype=float)
    return np.asarray(layer.x, dtype=float), np.asarray(layer.y, dtype=float)


def _limits(axis: Axis, spans: Iterable[Floats], margin: float) -> tuple[float, float]:
    if axis.limits and axis.limits[0] != axis.limits[1]:
        return axis.limits
    if axis.names and axis.positions is None:
        return -0.6, len(axis.names) - 0.4
    values = np.concatenate(list(spans))
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
    room = (high - low) * margin or abs(high) * margin or 1.0
    return low - room, high + room


def limits(panel: Panel) -> tuple[tuple[float, float], tuple[float, float]]:
    spans = [_spans(layer) for layer in panel.layers]
    margin = 0.09 if any(isinstance(layer, Labels) for layer in panel.layers) else 0.05
    return _limits(panel.x, (x for x, _y in spans), margin), _limits(panel.y, (y for _x, y in spans), margin)


def height_for_names(count: int, least: float) -> float:
    """Of a panel with a row for each name. Many rows stand closer, but never so close that names are skipped."""
    return max(min(_NAME_PITCH * (count + 1), _USUAL_HEIGHT), _CLOSE_PITCH * (count + 1), least)


def widened(span: tuple[float, float], size: float) -> tuple[float, float]:
    middle = (span[0] + span[1]) / 2
    half = size / 2 if span[1] > span[0] else -size / 2
    return middle - half, middle + half


def ticks(axis: Axis, span: tuple[float, float], length: float, level: bool) -> Ticks:
    if axis.names is not None:
        return _named_ticks(axis, abs(length / (span[1] - span[0])), level)
    count = max(length / (48 if level else 30), 3)
    found = _round_ticks(min(span), max(span), count, axis.integer)
    if level and (found.widest + 6) * len(found.texts) > length:
        return _round_ticks(min(span), max(span), max(length / (found.widest + 12), 1.5), axis.integer)
    return found


def round_step(rough: float, least_share: float) -> float:
    """1, 2 or 5 times a power of ten: the smallest that is at least that share of the rough step."""
    power = 10.0 ** floor(log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least_share * rough)


def _round_ticks(low: float, high: float, count: float, integer: bool) -> Ticks:
    step = max(round_step((high - low) / count, 0.8), 1.0 * integer)
    positions = np.arange(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1) * step
    last_digit = floor(log10(step) + 1e-9)
    first_digit = floor(log10(max(abs(low), abs(high))))
    if -6 <= last_digit < 0:
        texts = [format_number(value, f".{-last_digit}f") for value in positions]
    elif 0 <= last_digit < 8:
        texts = [format_number(round(value)) for value in positions]
    else:
        texts = [format_number(value, f".{max(first_digit - last_digit + 1, 1)}g") for value in positions]
    return Ticks(positions, texts)


def _named_ticks(axis: Axis, scale: float, level: bool) -> Ticks:
    names = list(axis.names or ())
    positions = np.arange(len(names), dtype=float) if axis.positions is None else np.asarray(axis.positions, float)
    pitch = float(np.abs(np.diff(positions)).min()) * scale if len(names) > 1 else np.inf
    every = max(ceil(_SMALLEST_NAME / pitch - 1e-9), 1) if pitch else len(names)
    size = min(pitch * every, TICK_SIZE) or TICK_SIZE
    found = Ticks(positions[::every], [fitted(str(name), _LONGEST_NAME, size) for name in names[::every]], size=size)
    return replace(found, upright=level and found.widest + 4 > pitch * every)
