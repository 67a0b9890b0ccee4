"""The tables without clusters that clusters are compared with."""

import numpy as np
import pytest
from known_clusters import normal
from scipy.cluster import hierarchy

from statreport.numerics import partitions, shapeless


@pytest.mark.parametrize("shape", [(3, 2), (25, 1), (40, 5), (30, 60)])
def test_ward_shares_are_those_of_scipys_trees(shape):
    tables = np.random.default_rng(0).lognormal(size=(6, *shape))
    within = np.array([np.cumsum(hierarchy.linkage(table, "ward")[:, 2] ** 2)[::-1] for table in tables])
    found = shapeless.ward_shares(shapeless.squared_distances(tables))
    np.testing.assert_allclose(found, within / within[:, :1], atol=1e-4)


def test_ward_shares_of_equal_and_of_equidistant_objects():
    repeated = np.repeat([[0.0], [1], [10]], 20, axis=0)
    (shares,) = shapeless.ward_shares(shapeless.squared_distances(repeated[None]))
    np.testing.assert_allclose(shares[:3], [1, 10 / (60 * repeated.var()), 0], atol=1e-4)
    (shares,) = shapeless.ward_shares(1 - np.eye(9)[None])
    np.testing.assert_allclose(shares, np.arange(8, 0, -1) / 8, atol=1e-4)


def test_tables_have_the_datas_own_covariances():
    random = np.random.default_rng(1)
    table = random.uniform(size=(50, 3)) @ random.normal(size=(3, 3)) + 7
    for simulated in shapeless.normal_tables(table, 3, random):
        np.testing.assert_allclose(np.cov(simulated.T), np.cov(table.T))
        np.testing.assert_allclose(simulated.mean(axis=0), table.mean(axis=0))
        assert abs(np.corrcoef(simulated[:, 0], table[:, 0])[0, 1]) < 0.5


@pytest.mark.parametrize("side", [1, -1])
def test_a_skewed_variable_stays_skewed(side):
    random = np.random.default_rng(2)
    tables = shapeless.normal_tables(side * random.lognormal(size=(200, 2)) - 3, 10, random)
    assert (side * (tables.mean(axis=1) - np.median(tables, axis=1)) > 0.2).all()


def test_ratings_keep_their_values_and_their_correlations():
    random = np.random.default_rng(3)
    table = 1.0 * (normal(random, 200, 4, r=0.6) > 0.3)
    tables = shapeless.normal_tables(table, 10, random)
    np.testing.assert_allclose(
        np.sort(tables, axis=1), np.broadcast_to(np.sort(table, axis=0), tables.shape), atol=1e-9
    )
    np.testing.assert_allclose(np.mean([np.corrcoef(one.T) for one in tables], axis=0), np.corrcoef(table.T), atol=0.04)


@pytest.mark.parametrize(
    ("levels", "counts", "expected"),
    [
        ([0, 1], [20, 20], True),
        ([1, 2, 3, 4, 5], [2, 8, 20, 30, 10], True),
        ([1, 2, 3, 4, 5], [30, 10, 1, 10, 30], False),
        ([1, 2, 8, 9], [10, 10, 10, 10], False),
        ([1, 2, 3, 4], [1, 2, 2, 1], False),
    ],
)
def test_two_humps_are_no_rating(levels, counts, expected):
    assert shapeless.is_rating(np.repeat(levels, counts).astype(float)) is expected


def test_uniform_tables_are_flat_with_the_given_variances():
    random = np.random.default_rng(4)
    scores = random.normal(size=(500, 2)) * [3, 1]
    scores -= scores.mean(axis=0)
    (table,) = shapeless.uniform_tables(scores, 1, random)
    np.testing.assert_allclose(table.std(axis=0), scores.std(axis=0))
    np.testing.assert_allclose(table.max(axis=0) / table.std(axis=0), np.sqrt(3), atol=0.15)


def test_a_perfect_fit_has_the_best_calinski_harabasz_index():
    points = np.repeat([0.0, 1, 5], 3)
    assert partitions.calinski_harabasz(np.subtract.outer(points, points) ** 2, np.repeat([0, 1, 2], 3)) == np.inf
