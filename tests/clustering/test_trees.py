"""Distances and trees against scipy, by every route."""

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from statreport.core.errors import NotComputableError
from statreport.numerics import distances, linkage
from statreport.numerics.distances import condensed_distances, distance_matrix
from statreport.numerics.linkage import join_matrix, join_points
from statreport.numerics.metrics import EUCLIDEAN, Metric
from statreport.numerics.partitions import adjusted_rand
from statreport.numerics.ward import ward_tree

LINKAGES = ["ward", "single", "complete", "average", "weighted", "centroid", "median", "ward-d"]
SCIPY_DISTANCES = {
    Metric("euclidean"): pdist,
    Metric("sqeuclidean"): lambda x: pdist(x, "sqeuclidean"),
    Metric("manhattan"): lambda x: pdist(x, "cityblock"),
    Metric("chebyshev"): lambda x: pdist(x, "chebyshev"),
    Metric("correlation"): lambda x: pdist(x, "correlation"),
    Metric("power", 3, 2): lambda x: pdist(x, "minkowski", p=3) ** 1.5,
    Metric("disagreement"): lambda x: pdist(x, "hamming"),
}


def normal(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape)


def scipy_tree(points, name):
    if name != "ward-d":
        return hierarchy.linkage(points, name)
    tree = hierarchy.linkage(np.sqrt(pdist(points)), "ward")
    tree[:, 2] **= 2
    return tree


@pytest.fixture(params=["few", "many"])
def route(request, monkeypatch):
    if request.param == "many":
        monkeypatch.setattr(distances, "_DIRECT_DIFFERENCES", 0)
        monkeypatch.setattr(distances, "_BLOCK_CELLS", 1)
        monkeypatch.setattr(linkage, "SQUARE_UP_TO", 2)
        monkeypatch.setattr(linkage, "_WARD_BY_TABLE_UP_TO", 2)


@pytest.mark.parametrize("metric", SCIPY_DISTANCES, ids=lambda metric: metric.name)
def test_distances_are_scipys(metric, route):
    points = normal(1, 90, 6).round(1)
    points[70] = points[3]
    square = distance_matrix(points, metric)
    np.testing.assert_allclose(squareform(square), SCIPY_DISTANCES[metric](points), rtol=1e-10, atol=1e-15)
    np.testing.assert_array_equal(condensed_distances(points, metric), squareform(square))
    assert square[3, 70] == 0


def test_distances_keep_their_digits_in_tight_far_groups(route):
    points = normal(2, 80, 4) * 1e-3 + 1e9 + 1e5 * (np.arange(80) % 2)[:, None]
    np.testing.assert_allclose(condensed_distances(points), pdist(points), rtol=1e-10)


def test_distances_that_overflow_are_refused():
    with pytest.raises(NotComputableError, match="too large"):
        distance_matrix(normal(0, 5, 3) * 1e30, Metric("power", 20, 1))


@pytest.mark.parametrize("name", LINKAGES)
def test_trees_are_scipys(name, route):
    points = normal(3, 120, 4)
    expected = scipy_tree(points, name)
    for tree in join_points(points, EUCLIDEAN, name), join_matrix(squareform(pdist(points)), name):
        np.testing.assert_allclose(tree.heights, expected[:, 2], rtol=1e-10)
        np.testing.assert_array_equal(tree.joined_sizes().sum(axis=1), expected[:, 3])
        cophenetic = tree.cophenetic(squareform(pdist(points)), np.arange(120))
        assert cophenetic == pytest.approx(hierarchy.cophenet(expected, pdist(points))[0])
        assert not tree.tied


def test_cophenetic_correlation_of_a_sample():
    points, rows = normal(4, 60, 3), np.arange(1, 60, 4)
    heights = squareform(hierarchy.cophenet(hierarchy.linkage(points, "centroid")))[np.ix_(rows, rows)]
    found = join_points(points, EUCLIDEAN, "centroid").cophenetic(squareform(pdist(points[rows])), rows)
    assert found == pytest.approx(np.corrcoef(squareform(heights), pdist(points[rows]))[0, 1])


@pytest.mark.parametrize("name", LINKAGES)
def test_cuts_give_the_count_despite_ties_and_inversions(name, route):
    lattice = np.array([(i, j) for i in range(5) for j in range(6)] * 2, dtype=float)
    tree = join_points(lattice, EUCLIDEAN, name)
    assert tree.tied == (name != "single")
    assert tree.count_at(0) == 30
    for count in range(2, 61):
        finer, coarser = tree.cut(count), tree.cut(count - 1)
        assert len(set(finer)) == len(set(zip(finer, coarser, strict=True))) == count


@pytest.mark.parametrize("name", ["ward", "average", "centroid", "complete"])
def test_weights_stand_for_equal_objects(name):
    points, weights = normal(5, 15, 3), np.random.default_rng(5).integers(1, 6, size=15)
    expected = hierarchy.linkage(np.repeat(points, weights, axis=0), name)[-14:, 2]
    np.testing.assert_allclose(join_matrix(distance_matrix(points), name, weights).heights, expected)


def test_matrix_that_is_symmetric_only_up_to_rounding(route):
    points = normal(6, 20, 3)
    square = squareform(pdist(points)) * (1 + 1e-15 * normal(7, 20, 20))
    np.testing.assert_allclose(join_matrix(square, "average").heights, hierarchy.linkage(points, "average")[:, 2])


AWKWARD = {
    "plain": lambda x: x,
    "offset": lambda x: x + 1e9,
    "tiny": lambda x: x * 1e-60,
    "huge": lambda x: x * 1e60,
    "unequal scales": lambda x: x * np.logspace(-6, 6, 5),
    "far outlier": lambda x: np.vstack([x, x[0] + 1e8]),
    "tight far groups": lambda x: x + 1e5 * (np.arange(len(x)) % 3)[:, None],
    "duplicates": lambda x: x[np.random.default_rng(0).integers(200, size=len(x))],
    "near duplicates": lambda x: np.vstack([x[:300], x[:300] + 1e-7 * x[300:600]]),
    "widening gaps": lambda x: np.cumsum(np.sort(np.abs(x[:300, :1]), axis=0), axis=0),
}


@pytest.mark.parametrize("kind", AWKWARD)
def test_fast_ward_is_scipys(kind):
    points = AWKWARD[kind](normal(8, 900, 5))
    tree, expected = ward_tree(points), hierarchy.linkage(points, "ward")
    np.testing.assert_allclose(tree.heights, expected[:, 2], rtol=1e-7)
    for count in 2, 7, 150:
        assert adjusted_rand(tree.cut(count), hierarchy.fcluster(expected, count, "maxclust")) == 1


@pytest.mark.parametrize("seed", range(8))
def test_fast_ward_joins_a_cheapest_pair_when_many_tie(seed):
    """With ties there is no one right tree, so each step is held against Ward's definition."""
    points = np.random.default_rng(seed).integers(4, size=(120, 1 + seed % 4)) + 1e8 * (seed % 2)
    tree = ward_tree(points)
    sums, sizes, left = points - points[0], np.ones(120), set(range(120))
    for kept, absorbed, height in zip(tree.kept, tree.absorbed, tree.heights, strict=True):
        costs = squareform(pdist(sums / sizes[:, None], "sqeuclidean")) / np.add.outer(1 / sizes, 1 / sizes)
        cheapest = squareform(costs[np.ix_(list(left), list(left))]).min()
        assert [costs[kept, absorbed], height**2 / 2] == pytest.approx([cheapest, cheapest])
        sums[kept] += sums[absorbed]
        sizes[kept] += sizes[absorbed]
        left.remove(absorbed)


def test_top_of_a_tree_has_its_last_merges():
    tree = join_points(normal(9, 50, 3), EUCLIDEAN, "average")
    top = tree.top(10)
    for count in range(1, 11):
        np.testing.assert_array_equal(top.cut(count)[tree.cut(10)], tree.cut(count))
