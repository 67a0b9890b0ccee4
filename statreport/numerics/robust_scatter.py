"""Robust centres and covariance matrices: their common form, the cuts for their distances, and BACON.

Every estimator takes a table of full rank whose columns are centred on their medians and have robust scales near 1.
"""

from dataclasses import replace

import numpy as np
from scipy import special

from statreport.core.arrays import Booleans, Floats
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.core.language import Message, _
from statreport.numerics.decomposition import squared_lengths
from statreport.numerics.robust_scale import consistency

LARGEST_BACON_FACTOR = 2.0
REWEIGHTING_TAIL = 0.025
MOST_VARIABLES = 500
_CHANCE_LOSS = 3.0  # of n normal cases, the MCD drops at most 2.5 % and this many times √n more
_BACON_START = 4  # cases for each dimension
_SAMPLE_CELLS, _MOST_SAMPLED, _SAMPLED_PER_VARIABLE = 2_000_000, 50_000, 20
MOST_STEPS = 100
_SINGULAR_RATIO = 1e-14

FLAT = _(
    "Most cases share a value or obey an exact linear relation that the others break, so their covariance matrix "
    "is singular and gives no robust distances. With {--exclude}, leave out a variable that is computed from "
    "others or has few different values."
)


class FlatSubsetError(NotComputableError):
    """The cases that a method trusts span fewer dimensions than the table."""


@frozen
class Scatter:
    centre: Floats
    covariance: Floats
    whitening: Floats  # turns centred cases into uncorrelated ones with variance 1
    log_determinant: float
    kept: Booleans  # the cases that it was estimated from
    widening: float = 1.0  # of their covariances
    weights: Floats | None = None  # of all cases, where the kept ones don't count alike

    @classmethod
    def of(cls, table: Floats, kept: Booleans | None = None) -> "Scatter":
        kept = np.ones(len(table), dtype=bool) if kept is None else kept
        subset = table[kept]
        if len(subset) <= table.shape[1]:
            raise FlatSubsetError(FLAT)
        centre = subset.mean(axis=0)
        subset -= centre
        return cls._decomposed(centre, subset.T @ subset / (len(subset) - 1), kept)

    @classmethod
    def weighted(cls, table: Floats, weights: Floats) -> "Scatter":
        shares = weights / weights.sum()
        deviations = table - (centre := shares @ table)
        deviations *= np.sqrt(shares)[:, None]
        return replace(cls._decomposed(centre, deviations.T @ deviations, weights > 0), weights=weights)

    @classmethod
    def _decomposed(cls, centre: Floats, covariance: Floats, kept: Booleans) -> "Scatter":
        scales = np.sqrt(np.diag(covariance))
        if not scales.all():
            raise FlatSubsetError(FLAT)
        eigenvalues, vectors = np.linalg.eigh(covariance / scales / scales[:, None])
        if eigenvalues[0] <= _SINGULAR_RATIO * eigenvalues[-1]:
            raise FlatSubsetError(FLAT)
        log_determinant = float(np.log(eigenvalues).sum() + 2 * np.log(scales).sum())
        return cls(centre, covariance, vectors / np.sqrt(eigenvalues) / scales[:, None], log_determinant, kept)

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.kept))

    def squared_distances(self, table: Floats) -> Floats:
        return squared_lengths((table - self.centre) @ self.whitening)

    def widened(self, factor: float) -> "Scatter":
        return replace(
            self,
            covariance=self.covariance * factor,
            whitening=self.whitening / np.sqrt(factor),
            log_determinant=self.log_determinant + len(self.centre) * np.log(factor),
            widening=self.widening * factor,
        )

    def within(self, table: Floats, allowed: Booleans) -> "Scatter":
        """The same estimate from the allowed cases only."""
        return self if allowed[self.kept].all() else Scatter.of(table, self.kept & allowed).widened(self.widening)


def sample_size(p: int) -> int:
    """The most cases that a robust estimate is made from."""
    return max(min(_SAMPLE_CELLS // p, _MOST_SAMPLED), _SAMPLED_PER_VARIABLE * min(p, MOST_VARIABLES))


def sampling_note(sampled: int, cases: int) -> Message:
    return _(
        "The robust estimates come from a random sample of {sampled} of the {cases} cases; every case is measured "
        "against them.",
        sampled=sampled,
        cases=cases,
    )


def span_basis(vectors: Floats, stretch: Floats) -> Floats:
    """Orthonormal axes of the space that the vectors span, once each variable is stretched."""
    return np.eye(len(vectors)) if len(vectors) == vectors.shape[1] else np.linalg.qr(vectors * stretch[:, None])[0]


def reweighted_consistency(dimensions: int) -> float:
    return consistency(1 - REWEIGHTING_TAIL, dimensions)


def member_cut(n: int, p: int, tail: float) -> float:
    """The squared distance that one of n normal cases passes with this probability, from their own mean."""
    return (n - 1) ** 2 / n * (1 - float(special.betaincinv((n - p - 1) / 2, p / 2, tail)))


def stranger_cut(n: int, p: int, tail: float) -> float:
    """The same for a case that is not among the n. Both tend to the quantile of χ²."""
    return (n * n - 1) / n * (1 / max(float(special.betaincinv((n - p) / 2, p / 2, tail)), 1e-300) - 1)


def bacon_factor(n: int, p: int, kept: int | None = None) -> float:
    """By how much BACON widens the cut of χ for a small sample, and for a subset of under half the cases."""
    if n <= 3 * p + 1:
        return np.inf
    half = (n + p + 1) / 2
    return 1 + (p + 1) / (n - p) + 2 / (n - 1 - 3 * p) + (max(0, (half - kept) / (half + kept)) if kept else 0)


def bacon_cut(n: int, p: int, kept: int, tail: float) -> float:
    """Never under the exact cut for a case outside the subset, which matters with a handful of cases."""
    return max(bacon_factor(n, p, kept) ** 2 * float(special.chdtri(p, tail)), stranger_cut(kept, p, tail))


def require_cases(n: int, dimensions: int, method: str) -> None:
    fewest = (3 if method == "bacon" else 2) * dimensions + 2
    if n < fewest:
        message = _(
            "There are too few cases for {--robust} {method}: it needs at least {fewest} for these variables, and "
            "there are {cases}. Analyse fewer variables, or choose another method."
        )
        raise NotComputableError(message.filled(method=method, fewest=fewest, cases=n), "robust")


def nearest_cases(distances: Floats, size: int) -> Booleans:
    """Cases tied for the last place all count, so that the order of the rows doesn't matter."""
    near: Booleans = distances <= np.partition(distances, size - 1)[size - 1] * (1 + 1e-12)
    return near


def _around_median(table: Floats, size: int) -> Scatter:
    """The cases nearest the medians, and more of them for as long as they lie flat."""
    reach = squared_lengths(table)
    while size < len(table):
        try:
            return Scatter.of(table, nearest_cases(reach, size))
        except FlatSubsetError:
            size += max(size // 2, 1)
    return Scatter.of(table)


def bacon(table: Floats, tail: float) -> Scatter:
    """Billor, Hadi and Velleman (2000). `tail` is the chance that a regular case falls outside, such as α / n."""
    half = subset_size(*table.shape)
    try:
        return _grown(table, min(_BACON_START * table.shape[1], half), tail)
    except FlatSubsetError:  # with tied values a small subset can lie flat by chance
        return _grown(table, half, tail)


def _grown(table: Floats, start: int, tail: float) -> Scatter:
    (n, p), half = table.shape, subset_size(*table.shape)
    scatter = _around_median(table, start)
    for _step in range(MOST_STEPS):
        distances = scatter.squared_distances(table)
        kept = distances < bacon_cut(n, p, scatter.count, tail)
        if np.count_nonzero(kept) <= scatter.count < half:  # a tight minority must not make outliers of the majority
            kept = nearest_cases(distances, half)
        if np.array_equal(kept, scatter.kept):
            break
        scatter = Scatter.of(table, kept)
    return scatter


def subset_size(n: int, p: int, share: float = 0.5) -> int:
    """Runs from (n + p + 1) / 2 at a share of one half to n at a share of 1."""
    half = (n + p + 1) // 2
    return min(int(2 * half - n + 2 * (n - half) * share), n)


def regrown_cut(n: int, p: int, kept: int, tail: float) -> float:
    """The kept cases were picked for being close. Simulation shows that n / kept makes up for it."""
    return n / kept * stranger_cut(kept, p, tail)


def regrown(table: Floats, scatter: Scatter, tail: float) -> Scatter:
    """Take back every case within the cut, and estimate again, until no more come.

    Among the many subsets of a small sample a search finds one that is tight by chance, from which ordinary cases look
    remote. They return one after another, while true outliers stay out. An estimate that has dropped more cases than
    chance could is left alone, because a neighbouring group would return in the same way.
    """
    n, p = table.shape
    if n - scatter.count > REWEIGHTING_TAIL * n + _CHANCE_LOSS * np.sqrt(n):
        return scatter
    scatter = Scatter.of(table, scatter.kept)
    while True:
        kept = scatter.kept | (scatter.squared_distances(table) <= regrown_cut(n, p, scatter.count, tail))
        if np.array_equal(kept, scatter.kept):
            return scatter
        scatter = Scatter.of(table, kept)
