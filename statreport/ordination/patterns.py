"""What a dimension of `ca`, `mca` or `famd` shows."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.numerics.correspondence import Profiles

# "pattern" is an ordinary dimension; "rare" is made by rare points; "arch" only bends the first; "blocks" parts a table
# that has no counts between its parts; "minor" and "chance" aren't interpreted.
Reading: TypeAlias = Literal["pattern", "rare", "arch", "blocks", "minor", "chance"]

SMALL_EXPECTED, SMALL_SHARE = 5, 20  # Cochran's rule: at most 20 % of the expected counts below 5
MINOR_DIMENSION, ENOUGH_INERTIA, RARE_PERCENT = 5.0, 70.0, 5.0  # per cent
MODERATE, STRONG = 0.2, 0.5  # Cramér's V
POOR_QUALITY = 0.5
NOTABLE_RESIDUAL = 1.96
READ_DIMENSIONS = 6
UNREAD = ("minor", "chance")
_MOST_RARE_POINTS, _RARE_CONTRIBUTION, _FEW_OBSERVATIONS = 2, 50.0, 20
_ARCH_POINTS, _ARCH_FIT = 7, 0.85


def small_share(expected: Floats) -> float:
    return 100 * float(np.mean(expected < SMALL_EXPECTED))


def strength(cramer_v: float) -> Literal["weak", "moderate", "strong"]:
    return "strong" if cramer_v >= STRONG else "moderate" if cramer_v >= MODERATE else "weak"


def adjusted_residuals(counts: Floats, rows: Floats, columns: Floats, total: float) -> Floats:
    """Haberman's, from the cells and their margins. Each is standard normal under independence."""
    expected = np.outer(rows, columns / total)
    variances = expected * np.outer(1 - rows / total, 1 - columns / total)
    residuals: Floats = (counts - expected) / np.sqrt(np.where(variances > 0, variances, np.inf))
    return residuals


def poles(points: Profiles, index: int) -> tuple[Integers, Integers]:
    """The points that mark a dimension's positive and its negative side, the greatest contribution first.

    They are the side's greatest contributor, those above the average, and well shown points that lie as far out.
    """
    shares, values = points.contributions.to_numpy()[:, index], points.principal[:, index]
    well_shown = points.cos2.to_numpy()[:, index] >= POOR_QUALITY
    found = []
    for reach in (values, -values):
        rows = np.flatnonzero(reach > 0)[np.argsort(-shares[reach > 0], kind="stable")]
        makers = shares[rows] >= min(100 / len(shares), shares[rows[0]]) * (1 - 1e-9)
        found.append(rows[makers | (well_shown[rows] & (reach[rows] >= reach[rows[makers]].min()))])
    return found[0], found[1]


def rare_makers(shares: Floats, counts: Floats) -> Integers:
    """The one or two points of few observations that give a dimension over half of its inertia, if there are such."""
    rare = np.flatnonzero(counts < min(_FEW_OBSERVATIONS, counts.mean() / 2))
    rare = rare[np.argsort(-shares[rare], kind="stable")[:_MOST_RARE_POINTS]]
    enough = np.flatnonzero(shares[rare].cumsum() > _RARE_CONTRIBUTION)
    return rare[: enough[0] + 1 if len(enough) else 0]


def is_arch(*sides: Profiles) -> bool:
    """Whether the second coordinates are nearly a parabola of the first (the Guttman effect)."""
    x, y = np.vstack([side.standard[:, :2] for side in sides]).T
    weights = np.sqrt(np.concatenate([np.asarray(side.masses) for side in sides]))
    terms = np.vander(x, 3) * weights[:, None]
    errors = y * weights - terms @ np.linalg.lstsq(terms, y * weights)[0]
    return len(x) >= _ARCH_POINTS and bool(1 - errors @ errors / (y**2 @ weights**2) >= _ARCH_FIT)


def typical_pairs(residuals: Floats, rows: Profiles, columns: Profiles, limit: float) -> Iterator[tuple[int, int]]:
    """At each end of the first dimension, the row and column that go together most clearly, if any pass the limit."""
    for down, across in zip(poles(rows, 0), poles(columns, 0), strict=True):
        part = residuals[np.ix_(down, across)]
        row, column = np.unravel_index(part.argmax(), part.shape)
        if part[row, column] > limit:
            yield int(down[row]), int(across[column])
