"""Kruskal's nonmetric scaling: the map whose distances come nearest to the order of the given ones."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import isotonic_regression, minimize
from scipy.spatial.distance import pdist, squareform

from statreport.core.arrays import Floats
from statreport.core.frozen import frozen
from statreport.core.language import _
from statreport.core.progress import advance

MOST_ITERATIONS = 1000
_TIED = 1e-12  # distances this close, relative to their size, differ only by rounding
_PERFECT = 1e-10  # a squared stress that counts as zero
_SETTLED = 1e-8
_START_SIZE = 20.0  # the optimizer's first step has length 1, and so moves the map by a twentieth
_USUAL_CALLS = 60
_RELOCATIONS, _RELOCATED_POINTS = 10, 1500  # the most rounds, and the most moves in all of them
_BETTER = 1e-5  # the share of the stress that another map must save


@frozen
class Fitted:
    points: Floats
    stress: float
    converged: bool = True


class Ranking:
    """The order of the given distances. Tied pairs may stand in any order (Kruskal's primary approach)."""

    def __init__(self, given: Floats) -> None:
        self.order = np.argsort(given)
        rising = given[self.order]
        steps = np.diff(rising) > _TIED * rising[1:]
        ranks = np.r_[0, steps.cumsum()]
        self.levels = int(ranks[-1]) + 1
        self._tied = np.flatnonzero(np.r_[~steps, False] | np.r_[False, ~steps])
        self._tied_ranks, self._tied_pairs = ranks[self._tied].astype(float), self.order[self._tied]

    def disparities(self, distances: Floats) -> Floats:
        """The values nearest to the map's distances that never fall as the given ones rise."""
        if len(self._tied):
            within = distances[self._tied_pairs]
            within *= 0.5 / (within.max() or 1.0)
            within += self._tied_ranks
            self.order[self._tied] = self._tied_pairs[np.argsort(within)]
        fitted = np.empty_like(distances)
        fitted[self.order] = isotonic_regression(distances[self.order]).x
        return fitted

    def stress(self, points: Floats) -> float:
        distances = pdist(points)
        return float(np.linalg.norm(distances - self.disparities(distances)) / np.linalg.norm(distances))

    def squared_stress(self, points: Floats) -> tuple[float, Floats]:
        """With its gradient. The disparities are at their best, so their own change adds nothing to it."""
        distances = pdist(points)
        gaps = distances - self.disparities(distances)
        size = float(distances @ distances)
        value = float(gaps @ gaps) / size
        gaps -= value * distances
        # Points that coincide have no direction to move apart in.
        distances[distances < 1e-12 * np.sqrt(size)] = np.inf
        pulls = squareform(np.divide(gaps, distances, out=gaps), checks=False)
        return value, 2 / size * (pulls.sum(axis=1)[:, None] * points - pulls @ points)


def _descend(ranking: Ranking, start: Floats, report: Callable[[float], None]) -> Fitted:
    calls = 0

    def objective(flat: Floats) -> tuple[float, Floats]:
        nonlocal calls
        calls += 1
        report(calls / (calls + _USUAL_CALLS))
        value, gradient = ranking.squared_stress(flat.reshape(start.shape))
        # On a logarithmic scale, one tolerance suits good and poor fits alike.
        return float(np.log(value + _PERFECT)), gradient.ravel() / (value + _PERFECT)

    found = minimize(
        objective,
        start.ravel() * (_START_SIZE / np.linalg.norm(start)),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": MOST_ITERATIONS, "ftol": _SETTLED, "gtol": 1e-9},
    )
    points = found.x.reshape(start.shape)
    return Fitted(points, ranking.stress(points), found.status != 1)


def _relocated(line: Floats, targets: Floats) -> Floats:
    """Each point of a line in turn at its best place among the others, past which no gradient would carry it."""
    line, wanted = line.copy(), squareform(targets)
    for point in range(len(line)):
        others = np.argsort(line)
        others = others[others != point]
        places, reach = line[others], wanted[point, others]
        # In each gap the point should be `reach` above those before it, and `reach` below the rest.
        sums = (places - reach).sum() + 2 * np.cumulative_sum(reach, include_initial=True)
        squares = 4 * np.cumulative_sum(places * reach, include_initial=True)
        line[point] = sums[(squares - sums**2 / len(others)).argmin()] / len(others)
    return line


def _search(ranking: Ranking, start: Floats, report: Callable[[float], None]) -> Fitted:
    best = _descend(ranking, start, report)
    rounds = max(min(_RELOCATED_POINTS // len(start), _RELOCATIONS), 1)
    for _round in range(rounds if start.shape[1] == 1 else 0):
        moved = _relocated(best.points[:, 0], ranking.disparities(pdist(best.points)))
        found = _descend(ranking, moved[:, None], lambda _done: None)
        if found.stress >= best.stress * (1 - _BETTER):
            break
        best = found
    return best


def fit(ranking: Ranking, start: Floats, random_starts: int, seed: int) -> Fitted:
    random, task = np.random.default_rng(seed), _("Fitting the map")
    best = _search(ranking, start, lambda done: advance(task, done / (random_starts + 1)))
    for number in range(1, random_starts + 1):
        advance(task, number / (random_starts + 1))
        found = _search(ranking, random.normal(size=start.shape), lambda _done: None)
        best = found if found.stress < best.stress * (1 - _BETTER) else best
    advance(task, 1)
    return best
