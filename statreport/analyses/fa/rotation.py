"""Rotations of loadings towards simple structure."""

import numpy as np

from statreport.analyses.fa.options import Rotation
from statreport.core.arrays import Floats, Integers
from statreport.core.frozen import frozen
from statreport.core.language import _
from statreport.core.progress import advance

OBLIQUE = ("oblimin", "promax")
PROMAX_POWER = 4
_STILL = 1e-9  # the rotation ends when no pair turns by so many radians
# Without a simple structure the pairs creep. Turning them too far, by less than twice, still gains and ends sooner.
_PLAIN_SWEEPS, _OVERSHOOT = 30, 1.6
_FLAT = 1e-6
_WORK = 2e9  # multiplications to spend on one rotation


@frozen
class Rotated:
    matrix: Floats  # the unrotated loadings times this are the rotated ones
    converged: bool = True


def orthomax_weight(rotation: Rotation, factors: int) -> float:
    return {"quartimax": 0.0, "equamax": factors / 2}.get(rotation, 1.0)


def rotate(loadings: Floats, rotation: Rotation, normalize: bool) -> Rotated:
    count = loadings.shape[1]
    if rotation == "none" or count == 1:
        return Rotated(np.eye(count))
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True)
    # A variable outside every factor has no direction, and its rounding noise must not be blown up into one.
    weighted = loadings / np.where(lengths > 1e-8, lengths, np.inf) if normalize else loadings
    upright = orthomax(weighted, orthomax_weight(rotation, count))
    if rotation == "promax":
        return Rotated(upright.matrix @ _promax(loadings @ upright.matrix), upright.converged)
    if rotation == "oblimin":
        # From symmetric unrotated loadings the search may not move at all, so it also starts from varimax.
        plain, turned = _quartimin(weighted, np.eye(count)), _quartimin(weighted, upright.matrix)
        return min(plain, turned, key=lambda found: _complexity(weighted @ found.matrix)[0])
    return upright


def _most_iterations(loadings: Floats) -> int:
    return int(np.clip(_WORK / (loadings.size * loadings.shape[1]), 100, 5000))


def _rounds(count: int) -> list[tuple[Integers, Integers]]:
    """Every pair of factors once, in rounds where none stands twice, so that a round can be turned at once."""
    first, second = np.triu_indices(count, 1)
    rounds = (first + second) % count
    return [(first[rounds == number], second[rounds == number]) for number in np.unique(rounds)]


def orthomax(loadings: Floats, weight: float) -> Rotated:
    """Kaiser's method: turn each pair of factors by its best angle, until none moves."""
    variables, count = loadings.shape
    factors = np.hstack([loadings.T, np.eye(count)])  # the rotation matrix is turned along with the loadings
    rounds, most = _rounds(count), _most_iterations(loadings)
    indifferent = 1e-12 * float(np.square(np.square(loadings).sum(axis=1)).sum())
    for sweep in range(most):
        advance(_("Rotating the factors"), sweep / most)
        widest = 0.0
        for first, second in rounds:
            # With two factors as one complex number, a turn is a product, and the best angle has a closed form.
            pairs = factors[first] + 1j * factors[second]
            squares = np.square(pairs[:, :variables])
            pull = np.square(squares).sum(axis=1) - weight / variables * np.square(squares.sum(axis=1))
            angles = np.angle(pull) / 4 * (np.abs(pull) > indifferent)
            pairs *= np.exp(-1j * angles * (_OVERSHOOT if sweep >= _PLAIN_SWEEPS else 1))[:, None]
            factors[first], factors[second] = pairs.real, pairs.imag
            widest = max(widest, np.abs(angles).max())
        if widest < _STILL:
            break
    advance(_("Rotating the factors"), 1)
    return Rotated(factors[:, variables:].T, bool(widest < _STILL))


def _promax(varimax: Floats) -> Floats:
    """Hendrickson and White's least-squares fit to the loadings' powers, as R's promax makes it."""
    target = varimax / np.abs(varimax).max(axis=0)
    fitted = np.linalg.lstsq(varimax, target * np.abs(target) ** (PROMAX_POWER - 1))[0]
    scaled: Floats = fitted * np.linalg.norm(np.linalg.inv(fitted), axis=1)
    return scaled


def _complexity(pattern: Floats) -> tuple[float, Floats]:
    """The direct oblimin criterion with δ = 0, and its gradient."""
    squares = pattern * pattern
    others = squares.sum(axis=1, keepdims=True) - squares
    return float(np.vdot(squares, others)) / 4, pattern * others


def _quartimin(loadings: Floats, axes: Floats) -> Rotated:
    """Jennrich's gradient projection. The columns of `axes` are the factors' directions, of unit length."""
    matrix = np.linalg.inv(axes).T
    value, slope = _complexity(loadings @ matrix)
    step, most, flat = 1.0, _most_iterations(loadings), _FLAT * max(np.sqrt(value), 1.0)
    for iteration in range(most):
        advance(_("Rotating the factors"), iteration / most)
        gradient = -matrix @ slope.T @ loadings @ matrix
        gradient -= axes * (axes * gradient).sum(axis=0)
        if (steepness := float(np.linalg.norm(gradient))) < flat:
            break
        step *= 2
        for _halving in range(40):
            tried = axes - step * gradient
            tried /= np.linalg.norm(tried, axis=0)
            matrix = np.linalg.inv(tried).T
            lower, slope = _complexity(loadings @ matrix)
            if value - lower > step * steepness**2 / 2:
                break
            step /= 2
        axes, value = tried, lower
    advance(_("Rotating the factors"), 1)
    return Rotated(matrix, steepness < 100 * flat)
