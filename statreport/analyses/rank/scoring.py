"""The five synthetic measures. Each adds up terms over the variables, so leaving one out is a subtraction."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.numerics.moments import standardized
from statreport.numerics.univariate import column_ranks

_TIED = 1e-11  # of the scores' range: closer scores differ by binary rounding alone


@dataclass(frozen=True, eq=False)
class Measure:
    normalized: Floats  # cases by variables
    terms: tuple[Floats, ...]  # likewise
    finish: Callable[..., Floats]  # from the sums of the terms to the scores

    @cached_property
    def sums(self) -> list[Floats]:
        return [term.sum(axis=1) for term in self.terms]

    @cached_property
    def scores(self) -> Floats:
        return self.finish(*self.sums)

    def without(self, variable: int) -> Floats:
        """Scores that order the cases as the method does when this variable is left out."""
        return self.finish(*(whole - term[:, variable] for whole, term in zip(self.sums, self.terms, strict=True)))


def _root(squares: Floats) -> Floats:
    """Subtracting a variable's term can leave rounding error in place of zero, which a root would magnify."""
    return np.sqrt(np.where(squares > _TIED**1.3 * squares.max(), squares, 0.0))


def critical_distance(distances: Floats) -> float:
    return float(distances.mean() + 2 * distances.std(ddof=1))


def _unit_range(values: Floats) -> Floats:
    """Values that are all equal lie in the middle."""
    low, span = values.min(axis=0), np.ptp(values, axis=0)
    return np.asarray(np.divide(values - low, span, out=np.full(values.shape, 0.5), where=span > _TIED))


def _hellwig(values: Floats, weights: Floats) -> Measure:
    z = standardized(values)

    def finish(squares: Floats) -> Floats:
        distances = _root(squares)
        return 1 - distances / critical_distance(distances)

    return Measure(z, (weights * (z - z.max(axis=0)) ** 2,), finish)


def _sums(values: Floats, weights: Floats) -> Measure:
    z = standardized(values)
    return Measure(z, (weights * z,), _unit_range)


def _ranks(values: Floats, weights: Floats) -> Measure:
    ranks = column_ranks(values)
    return Measure(ranks, (weights * ranks,), np.asarray)


def _unitarized(values: Floats, weights: Floats) -> Measure:
    shares = (values - values.min(axis=0)) / np.ptp(values, axis=0)
    return Measure(shares, (weights * shares,), np.asarray)


def _topsis(values: Floats, weights: Floats) -> Measure:
    weighted = weights * values / np.linalg.norm(values, axis=0)

    def finish(from_best: Floats, from_worst: Floats) -> Floats:
        return np.asarray(_root(from_worst) / (_root(from_best) + _root(from_worst)))

    return Measure(weighted, ((weighted - weighted.max(axis=0)) ** 2, (weighted - weighted.min(axis=0)) ** 2), finish)


METHODS = {"hellwig": _hellwig, "sums": _sums, "ranks": _ranks, "unitarized": _unitarized, "topsis": _topsis}


def places_of(scores: Floats) -> Integers:
    """1 for the highest score. Ties share the better place."""
    order = np.argsort(-scores)
    falls = np.diff(scores[order], prepend=np.inf) < -_TIED * max(np.ptp(scores), np.abs(scores).max())
    places = np.empty(len(scores), dtype=np.intp)
    places[order] = np.maximum.accumulate(np.where(falls, np.arange(1, len(scores) + 1), 0))
    return places


def class_limits(scores: Floats) -> Floats:
    """The least score of classes 1, 2 and 3."""
    return np.asarray(scores.mean() + scores.std(ddof=1) * np.array([1.0, 0.0, -1.0]))


def classes_of(scores: Floats) -> Integers:
    return np.asarray(1 + (scores[:, None] < class_limits(scores) - _TIED * np.abs(scores).max()).sum(axis=1))
