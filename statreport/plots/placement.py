"""Finds room for names beside points. All lengths are in points on the page."""

import numpy as np

from statreport.core.arrays import Booleans, Floats

_ANGLES = np.radians([0, 180, 90, 270, 45, 135, 315, 225, 22, 158, 338, 202, 68, 112, 292, 248])
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_RADII = np.array([4.0, 9.0, 15.0, 23.0, 33.0, 46.0, 62.0, 82.0, 108.0, 140.0, 180.0])
_RAYS = np.tile(_DIRECTIONS, (len(_RADII), 1))
_REACH = np.repeat(_RADII, len(_DIRECTIONS))
_BASE_COST = _REACH + 0.15 * np.tile(np.arange(len(_DIRECTIONS)), len(_RADII))
# Where on a name's edge its leader ends, from (-1, -1) at the bottom left to (1, 1).
_HANDLES = -np.clip(_RAYS * 1.5, -1, 1)
_ALONG_LEADER = np.linspace(0.15, 1.0, 8)

_HIDES_POINT, _CROWDS_POINT, _CROSSES_LINE, _LEADER_CROSSES_NAME, _INWARD = 60.0, 5.0, 4.0, 14.0, 9.0
_MARKER_RADIUS = 2.6
_GAP = 0.8


def _holds(centres: Floats, half: Floats, points: Floats) -> Booleans:
    """Whether each box, in rows, holds each point, in columns."""
    half = np.broadcast_to(half, centres.shape)
    across = np.abs(centres[:, :1] - points[:, 0]) < half[:, :1]
    inside: Booleans = across & (np.abs(centres[:, 1:] - points[:, 1]) < half[:, 1:])
    return inside


def place(anchors: Floats, sizes: Floats, area: Floats, points: Floats, lines: Floats, outward: Floats) -> Floats:
    """For each anchor, the centre of its name and the end of its leader line: x, y, x, y.

    `area` is the panel's width and height; `points` and `lines` are places best left clear; `outward` holds a
    preferred direction for each name, or zeros. A name beside its point has NaN for a leader, and one that fits
    nowhere is all NaN.
    """
    result = np.full((len(anchors), 4), np.nan)
    halves = sizes / 2
    crowding = (np.linalg.norm(anchors[:, None] - anchors, axis=2) < 30).sum(axis=1)
    placed: list[int] = []
    for index in np.argsort(-crowding, kind="stable"):
        anchor, half = anchors[index], halves[index]
        ends = anchor + _RAYS * _REACH[:, None]
        centres = ends - _HANDLES * half
        free = ((centres >= half + 1) & (centres <= area - half - 1)).all(axis=1)
        gaps = np.abs(centres[:, None] - result[placed, :2]) - half - halves[placed]
        free &= (gaps.max(axis=2) > _GAP).all(axis=1)
        if not free.any():
            continue
        ends, centres, moved = ends[free], centres[free], _REACH[free] > _RADII[0]
        cost = _BASE_COST[free] + _INWARD * (1 - _RAYS[free] @ outward[index]) * outward[index].any()
        cost += _HIDES_POINT * np.sqrt(_holds(centres, half + _MARKER_RADIUS, points).sum(axis=1))
        others = points[np.abs(points - anchor).max(axis=1) > 0.01]
        cost += _CROWDS_POINT * _holds(centres, half + 2 * _MARKER_RADIUS, others).any(axis=1)
        cost += _CROSSES_LINE * np.minimum(_holds(centres, half + 0.5, lines).sum(axis=1), 5)
        leaders = anchor + (ends - anchor)[:, None] * _ALONG_LEADER[:, None]
        crossed = _holds(result[placed, :2], halves[placed], leaders.reshape(-1, 2))
        cost += _LEADER_CROSSES_NAME * moved * crossed.reshape(len(placed), *leaders.shape[:2]).any(axis=2).sum(axis=0)
        best = int(cost.argmin())
        result[index, :2] = centres[best]
        if moved[best]:
            result[index, 2:] = ends[best]
            lines = np.vstack([lines, leaders[best]])
        placed.append(int(index))
    return result
