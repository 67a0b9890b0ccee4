"""Objects so far from all others that they decide the scaling, and with it the clusters."""

from dataclasses import replace

import numpy as np

from statreport.clustering.objects import Objects
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.numerics.distances import distance_matrix
from statreport.numerics.kmeans import Rows
from statreport.numerics.moments import Scaling
from statreport.numerics.sampling import sampled_rows

NEIGHBOUR = 3  # so that up to three remote objects can't vouch for each other
TIMES_USUAL, TIMES_ACROSS = 4.0, 2.0  # of the median distance to that neighbour, and of that between any two objects
MOST_SHARE = 0.1  # more such objects are a part of the structure
_SAMPLED, _SUSPECTS = 300, 100
_NORMAL_DECILES = 2.563  # the distance between the first and the last decile, in standard deviations


def remote_cases(cases: Rows, rescale: bool, seed: int) -> Integers:
    """With `rescale` each variable is measured by a spread that the remote cases themselves can't inflate."""
    sample = sampled_rows(len(cases.matrix), _SAMPLED, seed)
    low, middle, high = np.quantile(cases.matrix[sample], [0.1, 0.5, 0.9], axis=0)
    factor = cases.scaling.factor
    if rescale:
        factor = np.divide(_NORMAL_DECILES, high - low, out=factor.copy(), where=high > low)
    robust = Rows(cases.matrix, Scaling(middle, np.zeros_like(middle), factor))
    rows = sample
    if len(sample) < len(cases.matrix):
        squares = robust.each(lambda _part, block: np.einsum("ij,ij->i", block, block))
        rows = _with_suspects(sample, np.concatenate(list(squares)))
    return _far_from_all(distance_matrix(robust.take(rows)), rows, sample, len(cases.matrix))


def remote_objects(objects: Objects, seed: int) -> Integers:
    """Of a given matrix of distances."""
    assert not isinstance(objects.source, Rows)
    sample = sampled_rows(len(objects), _SAMPLED, seed)
    rows = _with_suspects(sample, objects.source[sample].mean(axis=0))
    return _far_from_all(objects.distances(rows), rows, sample, len(objects))


def without_remote(data: Dataset, regular: Integers) -> Dataset:
    """Also without the variables in which only the remote cases differed."""
    if data.kind != "data":
        return replace(data, values=data.values.iloc[regular, regular])
    data = data.take(regular)
    return replace(data, values=data.values.loc[:, np.ptp(data.matrix, axis=0) > 0])


def _with_suspects(sample: Integers, outlying: Floats) -> Integers:
    """A sample would miss one wild row in a million."""
    most = min(_SUSPECTS, len(outlying))
    return np.union1d(sample, np.argpartition(outlying, -most)[-most:])


def _far_from_all(distances: Floats, rows: Integers, sample: Integers, count: int) -> Integers:
    usual = np.isin(rows, sample)
    pairs = distances[np.ix_(usual, usual)]
    if count * MOST_SHARE < 1 or not pairs.any():
        return rows[:0]
    reach = np.partition(distances, NEIGHBOUR, axis=1)[:, NEIGHBOUR]
    # The edge of any cloud is sparse. To matter, an object must also be far for the size of the whole cloud, and
    # the more objects there are, the farther: its share of the variance is its squared distance over their number.
    across = np.median(pairs[pairs > 0]) * max(np.sqrt(count) / 10, TIMES_ACROSS)
    remote = rows[reach > max(TIMES_USUAL * np.median(reach[usual]), across)]
    return remote if len(remote) <= count * MOST_SHARE else rows[:0]
