"""Whether the variables are correlated beyond chance, and whether outliers alone make them so."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal

import numpy as np
import pandas as pd

from statreport.core.arrays import Booleans, Floats
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.core.language import Text, listed_cases
from statreport.core.table import LARGEST_SQUARE
from statreport.numerics import correlations
from statreport.numerics.decomposition import decompose
from statreport.numerics.moments import Moments, Scaling, correlation_of
from statreport.numerics.outlier_pattern import second_look
from statreport.numerics.parallel_analysis import noise_bound, random_eigenvalues
from statreport.numerics.screening import Rules, screen
from statreport.ordination.adequacy import SIGNIFICANT

if TYPE_CHECKING:
    from statreport.analyses.pca.compute import Pca

CERTAIN = 0.001
_NAMED_CASES = 5
_MOST_SCREENED_VARIABLES, _SCREENED_COMPONENTS = 100, 3


@frozen
class Evidence:
    related: bool
    test: correlations.Adequacy | None = None  # Bartlett's, where it exists

    @property
    def certain(self) -> bool:
        return self.related and (self.test is None or self.test.p < CERTAIN)


@frozen
class Flagged:
    """The outlying cases, and the evidence of the others."""

    count: int
    names: Text  # of the farthest
    rest: Evidence


@frozen
class Structure:
    """`flagged` is given where it changes the evidence: outliers make the correlations, or hide them."""

    verdict: Literal["clear", "none", "outliers"]
    flagged: Flagged | None = None
    sampled: int = 0  # the size of the sample that outliers were sought in, if not all cases


def judge(result: "Pca") -> Structure:
    if result.options.matrix == "uncentered":  # the mean is its first component, and no test of correlations applies
        return Structure("clear")
    sample, robust, whole = result.sample.to_numpy(float), result.solution.robust, _of_all_cases(result)
    sampled = len(sample) if len(sample) < result.active.analysed else 0
    plain = Structure("clear" if whole.related else "none", None, sampled)
    try:
        detector = _Detector(sample, result)
    except NotComputableError:
        return plain
    flags = detector.screening.measure(detector.seen(sample)).flags
    if not (flags.any() or sampled) or (whole.related and _spread_beyond_chance(sample[~flags], result)):
        return plain
    # A sample may miss the one case that makes the correlations, so the verdict against them rests on all cases.
    flagged = _without_flagged(result.value_blocks() if whole.related else [result.sample], detector, result)
    if not flagged.count:
        return plain
    if not whole.related:
        are_hidden = flagged.rest.related if robust else flagged.rest.certain
        return Structure("clear" if robust else "none", flagged, sampled) if are_hidden else plain
    if flagged.rest.related or detector.related_once_reshaped(sample, flags):
        return plain
    return Structure("outliers", flagged, sampled)


class _Detector:
    """The default search for outliers. Where it can't cope with the variables, it looks at the first components."""

    def __init__(self, sample: Floats, result: "Pca") -> None:
        (n, p), self.result = sample.shape, result
        self.projects = n < 2 * p or p > _MOST_SCREENED_VARIABLES or not np.ptp(sample, axis=0).all()
        seen, rules = self.seen(sample), Rules(result.active.analysed, seed=result.options.seed)
        self.names = list(result.active.variables[: seen.shape[1]])
        self.screening = screen(seen, self.names, rules)

    def seen(self, rows: Floats) -> Floats:
        vectors = self.result.spectrum.vectors[:, :_SCREENED_COMPONENTS]
        return self.result.solution.scaling.project(rows, vectors) if self.projects else rows

    def related_once_reshaped(self, sample: Floats, flags: Booleans) -> bool:
        """Dropping the tails of skewed variables weakens true correlations, which their logarithms still show."""
        if self.projects:
            return False
        look = second_look(sample, self.names, self.screening, np.flatnonzero(flags))
        if len(look.outliers) == np.count_nonzero(flags):
            return False
        return _of_rows(np.delete(look.reshaping.apply(sample), look.outliers, axis=0), self.result).related


def _without_flagged(blocks: Iterable[pd.DataFrame], detector: _Detector, result: "Pca") -> Flagged:
    count, farthest = 0, list[tuple[float, str]]()

    def regular() -> Iterator[Floats]:
        nonlocal count, farthest
        for block in blocks:
            values = block.to_numpy(float)
            _classical, distances, flags = detector.screening.measure(detector.seen(values))
            count += int(np.count_nonzero(flags))
            found = zip(distances[flags], map(str, block.index[flags]), strict=True)
            farthest = sorted([*farthest, *found], key=lambda pair: -pair[0])[: _NAMED_CASES + 1]
            yield values[~flags]

    if len(result.sample) < result.active.analysed:
        rest = _of_moments(Moments.of_blocks(regular(), cross=True), result)
    else:
        rest = _of_rows(np.concatenate(list(regular())), result)
    return Flagged(count, listed_cases((name for _distance, name in farthest), _NAMED_CASES, count), rest)


def _spread_beyond_chance(regular: Floats, result: "Pca") -> bool:
    """A quick proof of correlation: the variance along any one direction is at most the first eigenvalue."""
    direction = result.spectrum.vectors[:, 0] * result.solution.scaling.factor
    uncorrelated = direction**2 @ regular.var(axis=0)
    return bool(np.var(regular @ direction) > uncorrelated * noise_bound(len(regular), len(direction), strict=True))


def _of_all_cases(result: "Pca") -> Evidence:
    n, p, options = result.effective_cases, result.active.p, result.options
    # Only then are the report's own eigenvalues those of plain correlations.
    own = options.matrix == "correlation" and options.robust == "none" and not options.weights
    if p < n and p <= LARGEST_SQUARE:
        return _of_correlations(result.correlation, n, options.seed)
    if not own:
        return _of_rows(result.sample.to_numpy(float), result)
    chance = noise_bound(n, p) if result.chance_eigenvalues is None else result.chance_eigenvalues[0]
    return Evidence(bool(result.spectrum.eigenvalues[0] > chance))


def _of_rows(values: Floats, result: "Pca") -> Evidence:
    values = values[:, np.ptp(values, axis=0) > 0]
    n, p = values.shape
    if p < 2:
        return Evidence(False)
    if p < _effective(n, result) and p <= LARGEST_SQUARE:
        return _of_moments(Moments.of(values, cross=True), result)
    first = decompose(values, Scaling.standardizing(Moments.of(values)), n - 1).eigenvalues[0]
    return Evidence(bool(first > noise_bound(_effective(n, result), p)))


def _of_moments(moments: Moments, result: "Pca") -> Evidence:
    varying = np.flatnonzero(moments.variances > 1e-24 * moments.mean**2)
    if len(varying) < 2:
        return Evidence(False)
    correlation = correlation_of(moments.squares[np.ix_(varying, varying)])
    return _of_correlations(correlation, _effective(moments.count, result), result.options.seed)


def _effective(cases: int, result: "Pca") -> int:
    return max(cases - (result.active.analysed - result.effective_cases), 2)


def _of_correlations(correlation: Floats, n: int, seed: int) -> Evidence:
    """A test that is only just significant needs the support of parallel analysis."""
    if len(correlations.dependent_variables(correlation)):
        return Evidence(True)  # an exact dependence is no accident
    test = correlations.adequacy(correlation, n)
    if not CERTAIN <= test.p < SIGNIFICANT:
        return Evidence(test.p < CERTAIN, test)
    chance = random_eigenvalues(n, np.ones(len(correlation)), seed)[0]
    return Evidence(bool(np.linalg.eigvalsh(correlation)[-1] > chance), test)
