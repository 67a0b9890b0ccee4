"""Polychoric correlations: those of the normal variables that ordered answers are taken to be cut from.

Two steps: each item's thresholds come from its own frequencies, and then each pair's correlation maximizes the
likelihood of its cross table. All pairs are solved together.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import special

from statreport.core.arrays import Floats
from statreport.core.frozen import frozen

LARGEST = 0.999  # where the search ends for a table whose empty cells push it to ±1
_BEYOND = 8.0  # stands for an infinite threshold
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(24)
_MOST_STEPS, _SETTLED = 60, 1e-8
_CELLS_AT_ONCE = 2_000_000


@frozen
class Polychoric:
    matrix: Floats
    thresholds: Floats  # a row for each item, from -_BEYOND to _BEYOND

    @property
    def efficiency(self) -> float:
        """Between unrelated items, the estimates vary as Pearson's r would in this share of the cases."""
        shares = np.diff(special.ndtr(self.thresholds)).clip(1e-300)
        kept = (np.diff(np.exp(-(self.thresholds**2) / 2)) ** 2 / shares).sum(axis=1) / (2 * np.pi)
        return float(np.mean(1 / kept) ** -2)


def polychoric(codes: NDArray[np.integer]) -> Polychoric:
    """Each column numbers its answers 0, 1, 2, ... without a gap."""
    (n, p), levels = codes.shape, int(codes.max()) + 1
    crossed = np.zeros((p * levels, p * levels))
    for start in range(0, n, step := _CELLS_AT_ONCE // (p * levels) + 1):
        chosen = (codes[start : start + step, :, None] == np.arange(levels)).reshape(-1, p * levels).astype(np.float32)
        crossed += chosen.T @ chosen
    shares = crossed.diagonal().reshape(p, levels).cumsum(axis=1) / n
    thresholds = special.ndtri(np.column_stack([np.zeros(p), shares])).clip(-_BEYOND, _BEYOND)
    matrix, pairs = np.eye(p), np.triu_indices(p, 1)
    for start in range(0, len(pairs[0]), step := _CELLS_AT_ONCE // (len(_NODES) * (levels + 1) ** 2)):
        first, second = (side[start : start + step] for side in pairs)
        counts = crossed.reshape(p, levels, p, levels)[first, :, second]
        found = _most_likely(counts, thresholds[first, :, None], thresholds[second, None, :])
        matrix[first, second] = matrix[second, first] = found
    return Polychoric(matrix, thresholds)


def _most_likely(counts: Floats, h: Floats, k: Floats) -> Floats:
    """Fisher scoring, which halves the interval that holds the maximum wherever a step would leave it."""
    r, low, high = np.zeros(len(counts)), np.full(len(counts), -LARGEST), np.full(len(counts), LARGEST)
    moving = np.arange(len(counts))
    for _step in range(_MOST_STEPS):
        now, table = r[moving], counts[moving]
        corners, density = _bivariate_normal(h[moving], k[moving], now[:, None, None])
        cells, slopes = (np.diff(np.diff(each, axis=1), axis=2) for each in (corners, density))
        ratios = slopes / cells.clip(1e-14)
        score = (table * ratios).sum(axis=(1, 2))
        information = table.sum(axis=(1, 2)) * (slopes * ratios).sum(axis=(1, 2))
        low[moving], high[moving] = np.where(score > 0, now, low[moving]), np.where(score < 0, now, high[moving])
        step = now + score / information.clip(1e-300)
        is_safe = (low[moving] <= step) & (step <= high[moving]) & (_step < _MOST_STEPS // 2)
        r[moving] = np.where(is_safe, step, (low[moving] + high[moving]) / 2)
        if not len(moving := moving[np.abs(r[moving] - now) > _SETTLED]):
            break
    return r


def _bivariate_normal(h: Floats, k: Floats, r: Floats) -> tuple[Floats, Floats]:
    """The distribution function, by Plackett's integral over arcsin r, and the density."""

    def kernel(sine: Floats) -> Floats:
        return np.exp((sine * h * k - (h * h + k * k) / 2) / (1 - sine * sine)) / (2 * np.pi)

    half = np.arcsin(r) / 2
    integral = half * sum(
        weight * kernel(np.sin(half * (node + 1))) for node, weight in zip(_NODES, _WEIGHTS, strict=True)
    )
    return special.ndtr(h) * special.ndtr(k) + integral, kernel(r) / np.sqrt(1 - r * r)
