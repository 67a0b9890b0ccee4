"""The symmetric FastICA iteration with the log cosh contrast (Hyvärinen 1999). Sources are in rows."""

from collections.abc import Iterator

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.frozen import frozen
from statreport.core.language import _
from statreport.core.progress import advance

# The largest turn of any direction in one step, in radians.
TOLERANCE, LARGE_TOLERANCE = 1e-6, 1e-4
MOST_STEPS, _FEWEST_STEPS = 500, 30
LARGE_CELLS = 50_000  # from here on, single precision is far finer than the sampling error and twice as quick
_WORK = 2e10  # multiplications to spend on data that don't converge
_UNDAMPED_STEPS = 40
_RESTARTS, _NUDGE = 2, 0.005
_BLOCK_CELLS = 50_000
# For a standard normal u: the mean of log cosh u, and its standard deviation once the variance of u is fixed.
NORMAL_CONTRAST, CONTRAST_DEVIATION = 0.3745672075, 0.0795479


@frozen
class Rotation:
    matrix: Floats  # orthogonal; a row for each source
    steps: int
    turns: Floats  # of each row, in the last step
    tolerance: float

    @property
    def converged(self) -> bool:
        return bool(self.turns.max() < self.tolerance)


def _blocks(white: Floats) -> Iterator[Floats]:
    step = max(_BLOCK_CELLS // len(white), 1000)
    return (white[:, start : start + step] for start in range(0, white.shape[1], step))


def _orthogonal(matrix: Floats) -> Floats:
    left, _singular, right = np.linalg.svd(matrix)
    nearest: Floats = left @ right
    return nearest


def _step(white: Floats, matrix: Floats) -> Floats:
    products, squares, working = np.zeros_like(matrix), np.zeros(len(matrix)), matrix.astype(white.dtype)
    for block in _blocks(white):
        squashed = working @ block
        np.tanh(squashed, out=squashed)
        products += squashed @ block.T
        squares += np.einsum("ij,ij->i", squashed, squashed)
    return _orthogonal(products - (white.shape[1] - squares)[:, None] * matrix)


def _iterate(white: Floats, matrix: Floats, tolerance: float, most: int) -> Rotation:
    for step in range(1, most + 1):
        advance(_("Separating the sources"), step / most)
        stepped = _step(white, matrix)
        stepped *= np.where(np.einsum("ij,ij->i", stepped, matrix) < 0, -1.0, 1.0)[:, None]
        turns = np.linalg.norm(stepped - matrix, axis=1)
        if turns.max() < tolerance:
            return Rotation(stepped, step, turns, tolerance)
        # Half steps end the swinging between two states that small samples often fall into.
        matrix = stepped if step <= _UNDAMPED_STEPS else _orthogonal(stepped + matrix)
    return Rotation(matrix, most, turns, tolerance)


def _fourth_moment_axes(white: Floats) -> Floats:
    """Cardoso's FOBI: a start near the solution that doesn't depend on the order of the cases."""
    weighted = white * np.einsum("ij,ij->j", white, white)
    return np.linalg.eigh((weighted @ white.T).astype(np.float64))[1].T


def separate(white: Floats, seed: int) -> Rotation:
    """The rotation that makes uncorrelated rows of variance 1 as far from normal as they can be."""
    count, n = white.shape
    random = np.random.default_rng(seed)
    allowed = _WORK / (n * count * (count + 30))
    most = int(np.clip(allowed, _FEWEST_STEPS, MOST_STEPS))
    tolerance = TOLERANCE if white.size <= LARGE_CELLS else LARGE_TOLERANCE
    start = _fourth_moment_axes(white)
    # The iteration would rest on a saddle if exactly symmetric data put the start there.
    found = _iterate(white, _orthogonal(start + _NUDGE * random.normal(size=start.shape)), tolerance, most)
    for _restart in range(_RESTARTS if white.size <= LARGE_CELLS else 0):
        if found.converged:
            break
        again = _iterate(white, _orthogonal(random.normal(size=(count, count))), tolerance, most)
        found = again if again.converged else found
    return found


def log_cosh_means(white: Floats, matrix: Floats) -> Floats:
    sums, working = np.zeros(len(matrix)), matrix.astype(white.dtype)
    for block in _blocks(white):
        sizes = np.abs(working @ block)
        sums += (sizes + np.log(1 + np.exp(-2 * sizes))).sum(axis=1)
    means: Floats = sums / white.shape[1] - np.log(2)
    return means


def departures(contrasts: Floats, n: int) -> Floats:
    """How many standard errors each mean of log cosh is from that of a normal variable."""
    scores: Floats = np.abs(contrasts - NORMAL_CONTRAST) * np.sqrt(n) / CONTRAST_DEVIATION
    return scores
