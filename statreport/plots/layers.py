"""Draws a panel's layers in its plotting area."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import ScaledTranslation

from statreport.core.arrays import Floats
from statreport.core.chart import BLUE, GREY, RED, WHITE, Boxes, Dots, Image, Labels, Layer, Line, Points, Rule, Texts
from statreport.core.typeface import fitted, text_width
from statreport.plots.canvas import Area, write
from statreport.plots.placement import LABEL_SIZE, LONGEST_LABEL, place

_DASHES = (0, (4, 2.5))
_CENTRE_ABOVE_BASELINE = 0.33  # of the type size; aligning by baseline keeps names with and without descenders level
# A legend's marker, and half of each of its strokes, in sizes of the dot.
_DOT_SHAPES = (
    ("o", [(0.03, 0.0)]),
    ("+", [(0.6, 0.0), (0.0, 0.6)]),
    ("x", [(0.45, 0.45), (0.45, -0.45)]),
    ("_", [(0.7, 0.0)]),
    ("|", [(0.0, 0.7)]),
)
_SCALES = {
    "density": ["#dbe4fa", "#7f9ce8", BLUE, "#071545"],
    "diverging": [BLUE, "#8fa8ec", WHITE, "#ee9a92", RED],
}


def draw_layer(area: Area, layer: Layer) -> Artist | None:
    """Draw anything but labels, and return what a legend would show for it."""
    match layer:
        case Points(style=style):
            face = style.colour if style.filled else "none"
            marks: dict[str, Any] = {"marker": style.marker, "ms": layer.size, "mfc": face, "mew": 0.8}
            return area.add(Line2D(layer.x, layer.y, ls="none", color=style.colour, zorder=3, **marks))
        case Dots():
            return _dots(area, layer)
        case Line():
            marks = {"marker": layer.marker or "none", "ms": 4.5, "mfc": WHITE, "mew": 0.9}
            dashes = _DASHES if layer.dashed else "-"
            return area.add(Line2D(layer.x, layer.y, color=layer.colour, lw=layer.width, ls=dashes, **marks))
        case Rule():
            line = draw_layer(area, _across(area, layer))
            assert line
            line.set_zorder(1.8)
            return line
        case Boxes():
            x = np.column_stack([layer.left, layer.right, layer.right, layer.left])
            y = np.column_stack([layer.bottom, layer.bottom, layer.top, layer.top])
            shape = Path.make_compound_path_from_polys(np.stack([x, y], axis=2))
            return area.add(PathPatch(shape, fc=layer.fill or "none", ec=layer.edge or "none", lw=0.6, zorder=1.6))
        case Image():
            assert isinstance(area.parent, Axes)
            colours = LinearSegmentedColormap.from_list(layer.scale, _SCALES[layer.scale]).with_extremes(bad=WHITE)
            image = AxesImage(area.parent, cmap=colours, origin="lower", extent=layer.extent)
            image.set(clim=layer.limits, data=_enlarged(layer.values), interpolation="none", zorder=0.4)
            return area.add(image)
        case Texts():
            # The baseline lies below the place, or to its right if the text is upright.
            drop = _CENTRE_ABOVE_BASELINE * layer.size / 72
            across, up = (drop, 0.0) if layer.upright else (0.0, -drop)
            shift = ScaledTranslation(across, up, area.parent.figure.dpi_scale_trans)
            how: dict[str, Any] = {"align": layer.align, "upright": layer.upright, "colour": layer.colour}
            centred = area.in_data + shift
            for at_x, at_y, text in zip(layer.x, layer.y, layer.texts, strict=True):
                write(area.parent, centred, (at_x, at_y), str(text), layer.size, **how)
    return None


def _across(area: Area, rule: Rule) -> Line:
    x = area.x if rule.x is None else (rule.x, rule.x)
    y = area.y if rule.y is None else (rule.y, rule.y)
    return Line(x, y, rule.colour, width=0.8, dashed=rule.dashed)


def _enlarged(values: Floats) -> Floats:
    """Repeat cells, because PDF viewers blur an image that they must stretch."""
    rows, columns = (max(600 // size, 1) for size in values.shape)
    return np.repeat(np.repeat(values, rows, axis=0), columns, axis=1)


def _dots(area: Area, layer: Dots) -> Artist:
    """Short strokes with round ends: a PDF engine draws one path far sooner than many markers."""
    marker, strokes = _DOT_SHAPES[layer.group % len(_DOT_SHAPES)]
    halves = np.array(strokes) * layer.size / np.abs(area.scale)
    centres = np.column_stack([layer.x, layer.y])[:, None]
    ends = np.stack([centres - halves, centres + halves], axis=2).reshape(-1, 2)
    shape = Path(ends, np.tile([Path.MOVETO, Path.LINETO], len(ends) // 2))
    shape.should_simplify = False
    width = layer.size * (1 if marker == "o" else 0.35)
    # Snapped to pixels, a stroke would lose its length and vanish.
    area.add(PathPatch(shape, fill=False, ec=layer.colour, lw=width, capstyle="round", snap=False, zorder=3))
    return Line2D([], [], ls="none", marker=marker, ms=3.5 if marker == "o" else 5, mew=0.9, color=layer.colour)


def draw_labels(area: Area, layers: Sequence[Layer]) -> None:
    """Place all of a panel's labels together, clear of its points and lines."""
    labelled = [layer for layer in layers if isinstance(layer, Labels) and len(layer.texts)]
    if not labelled:
        return
    corner, scale = np.array([area.x[0], area.y[0]]), area.scale

    def on_page(chosen: Sequence[Labels | Points | Line]) -> Floats:
        places = [np.column_stack([layer.x, layer.y]) for layer in chosen]
        shifted: Floats = (np.vstack([np.empty((0, 2)), *places]) - corner) * scale
        return shifted

    anchors = on_page(labelled)
    longest = min(LONGEST_LABEL, 0.7 * area.size[0])
    texts = [fitted(str(text), longest, LABEL_SIZE) for layer in labelled for text in layer.texts]
    colours = [layer.colour for layer in labelled for _text in layer.texts]
    sizes = np.array([[text_width(text, LABEL_SIZE) + 1, LABEL_SIZE] for text in texts])
    rays = anchors + corner * scale
    rays *= np.array([[layer.outward] for layer in labelled for _text in layer.texts])
    rays /= np.maximum(np.linalg.norm(rays, axis=1, keepdims=True), 1e-9)
    points = np.vstack([anchors, on_page([layer for layer in layers if isinstance(layer, Points)])])
    strokes = [_across(area, layer) if isinstance(layer, Rule) and layer.dashed else layer for layer in layers]
    strokes += [  # a name should keep off a filled box too
        Line(*np.array([[left, right, right, left], [low, high, low, high]]))
        for box in layers
        if isinstance(box, Boxes) and box.fill
        for left, right, low, high in np.column_stack([box.left, box.right, box.bottom, box.top])
    ]
    lines = [_along(on_page([layer])) for layer in strokes if isinstance(layer, Line)]
    found = place(anchors, sizes, area.size, _thinned(points, 1.5), _thinned(np.vstack([points[:0], *lines]), 3), rays)

    baselines = (found[:, :2] - [0, _CENTRE_ABOVE_BASELINE * LABEL_SIZE]) / scale + corner
    for (x, y), text, colour in zip(baselines, texts, colours, strict=True):
        if np.isfinite(x):
            write(area.parent, area.in_data, (x, y), text, LABEL_SIZE, align="center", colour=colour)
    leaders = np.stack([anchors, found[:, 2:], np.full_like(anchors, np.nan)], axis=1)[np.isfinite(found[:, 2])]
    x, y = (leaders.reshape(-1, 2) / scale + corner).T
    area.add(Line2D(x, y, color=GREY, lw=0.4, zorder=2.5))


def _along(corners: Floats, pitch: float = 4.0) -> Floats:
    """Points every few page points along a broken line."""
    starts, steps = corners[:-1], np.diff(corners, axis=0)
    whole = np.isfinite(steps).all(axis=1)
    starts, steps = starts[whole], steps[whole]
    counts = np.clip(np.linalg.norm(steps, axis=1) / pitch, 1, 200).astype(int)
    shares = (np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)) / np.repeat(counts, counts)
    along: Floats = np.repeat(starts, counts, axis=0) + np.repeat(steps, counts, axis=0) * shares[:, None]
    return along


def _thinned(points: Floats, pitch: float) -> Floats:
    cells = np.round(points / pitch) @ np.array([1, 1j])
    return points[np.unique(cells, return_index=True)[1]]
