"""The estimators of `robust_scatter`'s kind that search for the tightest subset: trimming, the MCD and the MVE."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.core.language import _
from statreport.core.progress import track
from statreport.numerics.decomposition import squared_lengths
from statreport.numerics.robust_scale import consistency
from statreport.numerics.robust_scatter import (
    MOST_STEPS,
    REWEIGHTING_TAIL,
    FlatSubsetError,
    Scatter,
    nearest_cases,
    reweighted_consistency,
    stranger_cut,
    subset_size,
)
from statreport.numerics.sampling import sampled_rows

TRIMMED = 0.3
_SETTLED = 1e-6  # a step that lowers the log determinant by less ends the search
_MOST_STARTS, _FEWEST_STARTS, _FINALISTS = 500, 10, 10
_SEARCH_ROWS, _SEARCH_WORK, _STARTS_AT_ONCE = 600, 1e8, 25
_FINAL_WORK = 5e7


def _concentrated(table: Floats, distances: Floats, size: int) -> Scatter:
    """Re-estimate from the nearest cases until the determinant stops falling."""
    scatter = Scatter.of(table, nearest_cases(distances, size))
    settled = _SETTLED if len(table) <= _SEARCH_ROWS else 1e-4 * table.shape[1]
    for _step in range(MOST_STEPS):
        previous, scatter = scatter, Scatter.of(table, nearest_cases(scatter.squared_distances(table), size))
        if previous.log_determinant - scatter.log_determinant < settled:
            break
    return scatter


def _reweighted(table: Floats, raw: Scatter) -> Scatter:
    n, p = table.shape
    distances = raw.widened(consistency(raw.count / n, p)).squared_distances(table)
    kept = distances <= stranger_cut(raw.count, p, REWEIGHTING_TAIL)
    return Scatter.of(table, kept).widened(reweighted_consistency(p))


def _tightest(table: Floats, starts: list[Floats], size: int) -> Scatter:
    return min((_concentrated(table, start, size) for start in starts), key=lambda found: found.log_determinant)


def trim(table: Floats) -> Scatter:
    """Starts from the medians and, unless gross errors swamp them, from the classical distances."""
    starts = [squared_lengths(table)]
    with suppress(FlatSubsetError):
        starts.append(Scatter.of(table).squared_distances(table))
    return _reweighted(table, _tightest(table, starts, len(table) - int(TRIMMED * len(table))))


def _random_starts(table: Floats, size: int, seed: int) -> tuple[Floats, int, Iterable[Integers]]:
    """The rows to search, the size of a subset among them, and batches of random subsets of p + 1 of them."""
    n, p = table.shape
    searched = table[sampled_rows(n, max(_SEARCH_ROWS, 5 * p), seed)]
    count = int(np.clip(_SEARCH_WORK / (len(searched) * p * p), _FEWEST_STARTS, _MOST_STARTS))
    starts = np.random.default_rng(seed).random((count, len(searched))).argsort(axis=1)[:, : p + 1]
    batches = np.array_split(starts, -(-count // _STARTS_AT_ONCE))
    task = _("Searching for the tightest half of the cases")
    return searched, -(-size * len(searched) // n), track(batches, task, len(batches))


def _ellipsoids(table: Floats, subsets: Integers) -> tuple[Floats, Floats]:
    """Of many subsets at once: their centres, and the Cholesky roots of their cross-products."""
    members, p = table[subsets], table.shape[1]
    centres = np.full((1, subsets.shape[1]), 1 / subsets.shape[1]) @ members
    members -= centres
    products = members.transpose(0, 2, 1) @ members
    # A start may lie flat by chance; the ridge lets it take its first step all the same.
    products[:, range(p), range(p)] = products[:, range(p), range(p)] * (1 + 1e-11) + 1e-20
    return centres, np.linalg.cholesky(products)


def _covered(table: Floats, centres: Floats, roots: Floats, size: int) -> tuple[Integers, Floats]:
    """The cases nearest each centre, and the logarithm of the volume of the ellipsoid that just covers them."""
    whitening = np.linalg.inv(roots).transpose(0, 2, 1)
    whitened = table @ whitening
    whitened -= centres @ whitening
    distances = squared_lengths(whitened)
    nearest = distances.argpartition(size - 1, axis=1)[:, :size]
    reach = np.maximum(distances[np.arange(len(nearest)), nearest[:, -1]], 1e-300)
    return nearest, _log_volumes(roots) + table.shape[1] / 2 * np.log(reach)


def _log_volumes(roots: Floats) -> Floats:
    volumes: Floats = np.log(np.einsum("ijj->ij", roots)).sum(axis=1)
    return volumes


def _of_rows(table: Floats, rows: Integers) -> Scatter:
    return Scatter.of(table, np.isin(np.arange(len(table)), rows))


def raw_mcd(table: Floats, size: int, seed: int) -> Scatter:
    """FAST-MCD (Rousseeuw and Van Driessen 1999): two steps from many random starts, then the best to the end."""
    n, p = table.shape
    searched, searched_size, batches = _random_starts(table, size, seed)
    steps = []
    for subsets in batches:
        for _step in range(2):
            subsets = _covered(searched, *_ellipsoids(searched, subsets), searched_size)[0]
        steps.append((subsets, _log_volumes(_ellipsoids(searched, subsets)[1])))
    subsets, volumes = (np.concatenate(parts) for parts in zip(*steps, strict=True))
    best = np.argsort(volumes, kind="stable")[: int(np.clip(_FINAL_WORK / (n * p * p), 1, _FINALISTS))]
    finalists = [_of_rows(searched, rows).squared_distances(table) for rows in subsets[best]]
    return _tightest(table, [*finalists, squared_lengths(table)], size)


def raw_mve(table: Floats, size: int, seed: int) -> tuple[Scatter, float]:
    """The cases in the smallest ellipsoid found that covers so many (Rousseeuw 1985), and its log volume.

    Random subsets give the candidates. With many variables hardly one is free of outliers, so each also gives the
    ellipsoid of the cases that it covers, and the cases nearest the medians give one more.
    """
    searched, searched_size, batches = _random_starts(table, size, seed)
    central = squared_lengths(searched).argsort(kind="stable")[None, :searched_size]
    steps = []
    for subsets in chain(batches, [central]):
        for _step in range(2):
            subsets, volumes = _covered(searched, *_ellipsoids(searched, subsets), searched_size)
            steps.append((float(volumes.min()), subsets[volumes.argmin()]))
    volume, rows = min(steps, key=lambda step: step[0])
    found = _of_rows(searched, rows)
    if len(searched) < len(table):
        found = Scatter.of(table, nearest_cases(found.squared_distances(table), size))
    return found, volume


def mve(table: Floats, seed: int) -> Scatter:
    return _reweighted(table, raw_mve(table, subset_size(*table.shape), seed)[0])


def mcd(table: Floats, seed: int, share: float = 0.5) -> Scatter:
    return _reweighted(table, raw_mcd(table, subset_size(len(table), table.shape[1], share), seed))
