"""Layers built from simple geometry."""

from typing import Any

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.chart import BLUE, Image, Line

_DENSITY_CELLS = 110
_CHI2_2DF_95 = -2 * np.log(0.05)


def segments(x0: Any, y0: Any, x1: Any, y1: Any, colour: str = BLUE, **look: Any) -> Line:
    """Separate straight strokes. Each argument is an array or one number for all."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
    return Line(np.column_stack([x0, x1, gap]).ravel(), np.column_stack([y0, y1, gap]).ravel(), colour, **look)


def unit_circle() -> Floats:
    angles = np.linspace(0, 2 * np.pi, 121)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def ellipse(points: Floats, colour: str) -> Line:
    """The ellipse that holds 95 % of a normal distribution with the points' mean and covariance."""
    variances, axes = np.linalg.eigh(np.cov(points.T))
    outline = points.mean(axis=0) + unit_circle() * np.sqrt(_CHI2_2DF_95 * variances.clip(0)) @ axes.T
    return Line(outline[:, 0], outline[:, 1], colour, width=0.7)


def cell_indices(values: Floats, low: Any, high: Any, cells: int) -> Any:
    """Which of `cells` equal steps from low to high each value falls in."""
    span = np.where(high > low, high - low, 1.0)
    return np.clip(((values - low) * (cells / span)).astype(np.intp), 0, cells - 1)


def shades(counts: Any) -> Floats:
    """Counts as shades from 0 to 1, by their logarithm so that single cases stay visible; empty cells are clear."""
    return np.where(counts > 0, np.log(np.maximum(counts, 1)) / np.log(max(counts.max(), 2)), np.nan)


def density(x: Floats, y: Floats) -> Image:
    extent = (float(x.min()), float(x.max()), float(y.min()), float(y.max()))
    cells = cell_indices(y, *extent[2:], _DENSITY_CELLS) * _DENSITY_CELLS + cell_indices(x, *extent[:2], _DENSITY_CELLS)
    counts = np.bincount(cells, minlength=_DENSITY_CELLS**2).reshape(_DENSITY_CELLS, _DENSITY_CELLS)
    return Image(shades(counts), extent, "density", (0, 1))
