"""Finds room for names beside points. All lengths are in points on the page."""

import numpy as np

from statreport.core.arrays import Booleans, Floats

LABEL_SIZE, LONGEST_LABEL = 7.5, 105.0

_ANGLES = np.radians([0, 180, 90, 270, 45, 135, 315, 225, 22, 158, 338, 202, 68, 112, 292, 248])
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_RADII = np.array([4.0, 9.0, 15.0, 23.0, 33.0, 46.0, 62.0, 82.0, 108.0, 140.0, 180.0])
_RAYS = np.tile(_DIRECTIONS, (len(_RADII), 1))
_REACH = np.repeat(_RADII, len(_DIRECTIONS))
_BASE_COST = _REACH + 0.15 * np.tile(np.arange(len(_DIRECTIONS)), len(_RADII))
# Where on a name's edge its leader ends, from (-1, -1) at the bottom left to (1, 1).
_HANDLES = -np.clip(_RAYS * 1.5, -1, 1)

_HIDES_POINT, _CROWDS_POINT, _CROSSES_LINE, _LEADER_CROSSES_NAME, _INWARD = 400.0, 5.0, 4.0, 30.0, 9.0
_WELL_PLACED = 24.0  # a name that costs more is placed again once all the others stand
_MARKER_RADIUS = 2.6
_GAP = 0.8


def _holds(centres: Floats, half: Floats, points: Floats) -> Booleans:
    """Whether each box, in rows, holds each point, in columns."""
    half = np.broadcast_to(half, centres.shape)
    across = np.abs(centres[:, :1] - points[:, 0]) < half[:, :1]
    inside: Booleans = across & (np.abs(centres[:, 1:] - points[:, 1]) < half[:, 1:])
    return inside


def _crosses(starts: Floats, ends: Floats, centres: Floats, halves: Floats) -> Booleans:
    """Whether each stroke, in rows, passes through each box, in columns."""
    x, y = (centres[:, axis] - (starts + ends)[:, axis, None] / 2 for axis in (0, 1))
    run, rise = ((ends - starts)[:, axis, None] / 2 for axis in (0, 1))
    wide, tall = halves.T
    near = (np.abs(x) < wide + np.abs(run)) & (np.abs(y) < tall + np.abs(rise))
    crossing: Booleans = near & (np.abs(x * rise - y * run) < wide * np.abs(rise) + tall * np.abs(run))
    return crossing


def place(anchors: Floats, sizes: Floats, area: Floats, points: Floats, lines: Floats, outward: Floats) -> Floats:
    """For each anchor, the centre of its name and the end of its leader line: x, y, x, y.

    `area` is the panel's width and height; `points` and `lines` are places best left clear; `outward` holds a
    preferred direction for each name, or zeros. A name beside its point has NaN for a leader, and one that fits
    nowhere is all NaN.
    """
    result = np.full((len(anchors), 4), np.nan)
    halves = sizes / 2

    def settle(index: int, tried: slice) -> float:
        """Give a name the cheapest free place among those tried, and return its cost."""
        result[index] = np.nan
        placed, led = np.isfinite(result[:, 0]), np.isfinite(result[:, 2])
        anchor, half, rays = anchors[index], halves[index], _RAYS[tried]
        ends = anchor + rays * _REACH[tried, None]
        centres = ends - _HANDLES[tried] * half
        free = ((centres >= half + 1) & (centres <= area - half - 1)).all(axis=1)
        free &= ~_holds(result[placed, :2], halves[placed] + half + _GAP, centres).any(axis=0)
        if not free.any():
            return np.inf
        ends, centres, moved = ends[free], centres[free], _REACH[tried][free] > _RADII[0]
        cost = _BASE_COST[tried][free] + _INWARD * (1 - rays[free] @ outward[index]) * outward[index].any()
        cost += _HIDES_POINT * np.sqrt(_holds(centres, half + _MARKER_RADIUS, points).sum(axis=1))
        others = points[np.abs(points - anchor).max(axis=1) > 0.01]
        cost += _CROWDS_POINT * _holds(centres, half + 2 * _MARKER_RADIUS, others).any(axis=1)
        cost += _CROSSES_LINE * np.minimum(_holds(centres, half + 0.5, lines).sum(axis=1), 5)
        crossings = moved * _crosses(anchor[None], ends, result[placed, :2], halves[placed]).sum(axis=1)
        crossings += _crosses(anchors[led], result[led, 2:], centres, half[None]).sum(axis=0)
        cost += _LEADER_CROSSES_NAME * crossings
        best = int(cost.argmin())
        result[index] = *centres[best], *(ends[best] if moved[best] else (np.nan, np.nan))
        return float(cost[best])

    crowding = (np.linalg.norm(anchors[:, None] - anchors, axis=2) < 30).sum(axis=1)
    near, anywhere = slice(3 * len(_DIRECTIONS)), slice(None)
    # Lone points go first, so that a crowd's names don't take the places beside them.
    order = np.argsort(np.where(crowding <= 2, -np.inf, -crowding), kind="stable").tolist()
    awkward = []
    for index in order:
        if settle(index, near) > _WELL_PLACED:
            settle(index, anywhere)
            awkward.append(index)
    for index in awkward:
        settle(index, anywhere)
    return result
