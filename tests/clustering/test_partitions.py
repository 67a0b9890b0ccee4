"""Measures of partitions, and k-means."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist, pdist, squareform
from support import sample

import statreport as sr
from statreport.analyses.kmeans import compute
from statreport.numerics import kmeans, partitions


def test_silhouettes_by_hand():
    found = partitions.silhouettes(squareform(pdist([[0], [2], [6], [10], [30]])), np.array([0, 0, 1, 1, 2]))
    np.testing.assert_allclose(found.widths, [(8 - 2) / 8, (6 - 2) / 6, (5 - 4) / 5, (9 - 4) / 9, 0])
    assert list(found.neighbours) == [1, 1, 0, 0, 1]


@pytest.mark.parametrize("count", [3, 50])
def test_calinski_harabasz_is_the_ratio_of_variances(count):
    points, labels = np.random.default_rng(0).normal(size=(150, 3)), np.arange(150) % count
    within = sum(((points[labels == c] - points[labels == c].mean(axis=0)) ** 2).sum() for c in range(count))
    between = ((points - points.mean(axis=0)) ** 2).sum() - within
    found = partitions.calinski_harabasz(squareform(pdist(points, "sqeuclidean")), labels)
    assert found == pytest.approx(between / (count - 1) / (within / (150 - count)))


def test_adjusted_rand_by_hand():
    # Of 6 pairs, 2 and 1 lie within clusters and 1 in both: (1 - 1/3) / (3/2 - 1/3).
    assert partitions.adjusted_rand(np.array([0, 0, 1, 1]), np.array([0, 0, 1, 2])) == pytest.approx(4 / 7)
    assert partitions.adjusted_rand(np.array([0, 0, 1]), np.array([1, 1, 0])) == 1


def test_clusters_are_numbered_by_size_then_by_first_member():
    assert list(partitions.numbered_by_size(np.array([3, 2, 1, 0, 0, 0, 1, 2]))) == [3, 1, 2, 0, 0, 0, 2, 1]


def test_overlap_of_a_cluster_that_is_always_merged():
    labels = np.repeat([0, 1], [30, 10])
    overlaps = partitions.bootstrap_overlaps(labels, np.zeros_like, 200, 40, seed=0)
    np.testing.assert_allclose(np.nanmean(overlaps, axis=0), [0.75, 0.25], atol=0.02)


@pytest.mark.parametrize("seed", range(4))
def test_kmeans_finds_the_best_of_all_partitions(seed):
    points = np.random.default_rng(seed).normal(size=(8, 2))
    members = np.array(list(product(range(3), repeat=8)))[:, None] == np.arange(3)[:, None]
    between = (((members @ points) ** 2).sum(axis=2) / np.maximum(members.sum(axis=2), 1)).sum(axis=1)
    result = sr.kmeans(points + 1e7, clusters=3, cluster_on="raw")
    assert result.fit["within_ss"].item() == pytest.approx((points**2).sum() - between.max(), rel=1e-6)


def test_kmeans_on_iris_as_in_r():
    """R: kmeans(iris[1:4], 3, nstart = 100), and anova(lm(Petal.Length ~ cluster))."""
    result = sr.kmeans(sample("iris.csv"), clusters=3, cluster_on="raw")
    assert list(result.sizes["size"]) == [62, 50, 38]
    assert result.fit["within_ss"].item() == pytest.approx(78.85144, abs=1e-5)
    np.testing.assert_allclose(result.centres["C1"], [5.901613, 2.748387, 4.393548, 1.433871], atol=1e-6)
    assert result.anova["f"].iloc[2] == pytest.approx(1233.69, abs=0.01)
    assert result.counts["within_ss"].is_monotonic_decreasing


def test_transfers_fill_an_empty_cluster():
    points = np.array([[0.0], [1], [10], [11]])
    assert partitions.adjusted_rand(kmeans.polished(points, np.zeros(4, dtype=int), 2), np.array([0, 0, 1, 1])) == 1


def test_wide_table_keeps_its_distances_in_fewer_dimensions():
    points = np.random.default_rng(1).normal(size=(6, 300))
    assert kmeans.compact(points).shape == (6, 6)
    np.testing.assert_allclose(pdist(kmeans.compact(points)), pdist(points))


def test_long_table_ends_with_each_case_at_its_nearest_centre(monkeypatch):
    monkeypatch.setattr(compute, "STARTED_UP_TO", 100)
    points = np.random.default_rng(2).normal(size=(900, 3)) + 1e8
    result = sr.kmeans(points, clusters=4, cluster_on="raw")
    apart = cdist(points, result.centres.T)
    np.testing.assert_array_equal(result.membership["cluster"], apart.argmin(axis=1) + 1)
    np.testing.assert_allclose(result.membership["distance"], apart.min(axis=1))
    assert "sample of 100 cases" in str(result.notes[0])


def test_rare_cases_that_the_sample_misses_get_their_clusters(monkeypatch):
    monkeypatch.setattr(compute, "STARTED_UP_TO", 20)
    values = np.zeros(800)
    values[[333, 777]] = 1, 5
    assert list(sr.kmeans(pd.DataFrame({"x": values}), clusters=3).sizes["size"]) == [798, 1, 1]
