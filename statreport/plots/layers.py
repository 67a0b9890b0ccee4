"""Draws a panel's layers on matplotlib Axes."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.font_manager import FontProperties
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text

from statreport.core.arrays import Floats
from statreport.core.chart import BLUE, GREY, RED, WHITE, Boxes, Dots, Image, Labels, Layer, Line, Points, Rule, Texts
from statreport.core.typeface import FAMILY, fitted, font_file, text_width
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


@cache
def font(size: float, bold: bool = False) -> FontProperties:
    """Naming the file keeps the font out of matplotlib's global list; the families are for SVG viewers."""
    weight = "bold" if bold else "normal"
    return FontProperties(family=[FAMILY, "Arial"], size=size, weight=weight, fname=font_file(bold))


def draw_layer(axes: Axes, layer: Layer) -> Artist | None:
    """Draw anything but labels, and return what a legend would show for it."""
    match layer:
        case Points(style=style):
            face = style.colour if style.filled else "none"
            marks: dict[str, Any] = {"marker": style.marker, "ms": layer.size, "mfc": face, "mew": 0.8}
            return axes.add_artist(Line2D(layer.x, layer.y, ls="none", color=style.colour, zorder=3, **marks))
        case Dots():
            return _dots(axes, layer)
        case Line():
            marks = {"marker": layer.marker or "none", "ms": 4.5, "mfc": WHITE, "mew": 0.9}
            dashes = _DASHES if layer.dashed else "-"
            return axes.add_artist(Line2D(layer.x, layer.y, color=layer.colour, lw=layer.width, ls=dashes, **marks))
        case Rule():
            line = draw_layer(axes, _across(axes, layer))
            assert line
            line.set_zorder(1.8)
            return line
        case Boxes():
            x = np.column_stack([layer.left, layer.right, layer.right, layer.left])
            y = np.column_stack([layer.bottom, layer.bottom, layer.top, layer.top])
            shape = Path.make_compound_path_from_polys(np.stack([x, y], axis=2))
            return axes.add_artist(
                PathPatch(shape, fc=layer.fill or "none", ec=layer.edge or "none", lw=0.6, zorder=1.6)
            )
        case Image():
            colours = LinearSegmentedColormap.from_list(layer.scale, _SCALES[layer.scale]).with_extremes(bad=WHITE)
            image = AxesImage(axes, cmap=colours, norm=Normalize(*layer.limits), origin="lower", extent=layer.extent)
            image.set(data=_enlarged(layer.values), interpolation="none", zorder=0.4)
            return axes.add_image(image)
        case Texts():
            for at_x, at_y, text in zip(layer.x, layer.y, layer.texts, strict=True):
                turn: dict[str, Any] = {"rotation": 90, "rotation_mode": "anchor"} if layer.upright else {}
                _write(
                    axes, at_x, at_y, str(text), layer.colour, layer.size, ha=layer.align, va="center_baseline", **turn
                )
    return None


def _across(axes: Axes, rule: Rule) -> Line:
    x = axes.get_xlim() if rule.x is None else (rule.x, rule.x)
    y = axes.get_ylim() if rule.y is None else (rule.y, rule.y)
    return Line(x, y, rule.colour, width=0.8, dashed=rule.dashed)


def _enlarged(values: Floats) -> Floats:
    """Repeat cells, because PDF viewers blur an image that they must stretch."""
    rows, columns = (max(600 // size, 1) for size in values.shape)
    return np.repeat(np.repeat(values, rows, axis=0), columns, axis=1)


def _dots(axes: Axes, layer: Dots) -> Artist:
    """Short strokes with round ends: a PDF engine draws one path far sooner than many markers."""
    marker, strokes = _DOT_SHAPES[layer.group % len(_DOT_SHAPES)]
    point = np.ptp([axes.get_xlim(), axes.get_ylim()], axis=1) / axes.bbox.size
    halves = np.array(strokes) * point * layer.size
    centres = np.column_stack([layer.x, layer.y])[:, None]
    ends = np.stack([centres - halves, centres + halves], axis=2).reshape(-1, 2)
    shape = Path(ends, np.tile([Path.MOVETO, Path.LINETO], len(ends) // 2))
    shape.should_simplify = False
    width = layer.size * (1 if marker == "o" else 0.35)
    # Snapped to pixels, a stroke would lose its length and vanish.
    axes.add_artist(PathPatch(shape, fill=False, ec=layer.colour, lw=width, capstyle="round", snap=False, zorder=3))
    return Line2D([], [], ls="none", marker=marker, ms=3.5 if marker == "o" else 5, mew=0.9, color=layer.colour)


def _write(axes: Axes, x: float, y: float, text: str, colour: str, size: float, **how: Any) -> None:
    axes.add_artist(Text(x, y, text, color=colour, fontproperties=font(size), clip_on=False, zorder=4, **how))


def draw_labels(axes: Axes, layers: Sequence[Layer], area: Floats) -> None:
    """Place all of a panel's labels together, clear of its points and lines. `area` is its size in points."""
    labelled = [layer for layer in layers if isinstance(layer, Labels) and len(layer.texts)]
    if not labelled:
        return
    corner, far = np.array([axes.get_xlim(), axes.get_ylim()]).T
    scale = area / (far - corner)

    def on_page(chosen: Sequence[Labels | Points | Line]) -> Floats:
        places = [np.column_stack([layer.x, layer.y]) for layer in chosen]
        shifted: Floats = (np.vstack([np.empty((0, 2)), *places]) - corner) * scale
        return shifted

    anchors = on_page(labelled)
    longest = min(LONGEST_LABEL, 0.7 * area[0])
    texts = [fitted(str(text), longest, LABEL_SIZE) for layer in labelled for text in layer.texts]
    colours = [layer.colour for layer in labelled for _text in layer.texts]
    sizes = np.array([[text_width(text, LABEL_SIZE) + 1, LABEL_SIZE] for text in texts])
    rays = anchors + corner * scale
    rays *= np.array([[layer.outward] for layer in labelled for _text in layer.texts])
    rays /= np.maximum(np.linalg.norm(rays, axis=1, keepdims=True), 1e-9)
    points = np.vstack([anchors, on_page([layer for layer in layers if isinstance(layer, Points)])])
    strokes = [_across(axes, layer) if isinstance(layer, Rule) and layer.dashed else layer for layer in layers]
    strokes += [  # a name should keep off a filled box too
        Line(*np.array([[left, right, right, left], [low, high, low, high]]))
        for box in layers
        if isinstance(box, Boxes) and box.fill
        for left, right, low, high in np.column_stack([box.left, box.right, box.bottom, box.top])
    ]
    lines = [_along(on_page([layer])) for layer in strokes if isinstance(layer, Line)]
    found = place(anchors, sizes, area, _thinned(points, 1.5), _thinned(np.vstack([points[:0], *lines]), 3), rays)

    baselines = (found[:, :2] - [0, _CENTRE_ABOVE_BASELINE * LABEL_SIZE]) / scale + corner
    for (x, y), text, colour in zip(baselines, texts, colours, strict=True):
        if np.isfinite(x):
            _write(axes, x, y, text, colour, LABEL_SIZE, ha="center", va="baseline")
    leaders = np.stack([anchors, found[:, 2:], np.full_like(anchors, np.nan)], axis=1)[np.isfinite(found[:, 2])]
    x, y = (leaders.reshape(-1, 2) / scale + corner).T
    axes.add_artist(Line2D(x, y, color=GREY, lw=0.4, zorder=2.5))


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
