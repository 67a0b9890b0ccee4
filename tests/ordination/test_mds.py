"""Multidimensional scaling against R, and against what the mathematics demands."""

import subprocess
from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime, isotonic_regression
from scipy.spatial import procrustes
from scipy.spatial.distance import pdist, squareform
from support import correlated, needs_r, said, sample

import statreport as sr
from statreport.analyses.mds import nonmetric

NONMETRIC = {"input": "distances", "method": "nonmetric"}


def matrix(pairs):
    square = squareform(np.asarray(pairs, dtype=float))
    names = [f"o{number}" for number in range(len(square))]
    return pd.DataFrame(square, names, names)


def cloud(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape)


def test_road_distances_agree_with_r():
    result = sr.mds(sample("eurodist.csv"), input="distances")
    # cmdscale(eurodist, eig = TRUE)$GOF: of the sizes of all eigenvalues, and of the positive ones
    kept, negative = result.fit[["percent", "negative_percent"]].iloc[0]
    assert_allclose([kept / 100, kept / (100 - negative)], [0.753754316, 0.867913430])
    assert "9 eigenvalues are negative" in said(result, "dimensions")
    assert "are Geneva and Lyons. The objects Athens and Lisbon differ most" in said(result, "map")


def test_stresses_are_no_worse_than_vegans():
    stresses = sr.mds(sample("eurodist.csv"), **NONMETRIC).stresses["stress"]
    # monoMDS(eurodist, cmdscale(eurodist, k), k, maxit = 2000, sratmax = 1 - 1e-9)
    theirs = np.array([0.233376029, 0.058006966, 0.045287658])
    assert (stresses.iloc[:3] <= theirs * 1.0001).all()
    assert (stresses.iloc[:3] >= theirs * 0.9).all()
    assert stresses.is_monotonic_decreasing


@pytest.mark.parametrize(
    "points", [cloud(0, 20, 1), cloud(1, 20, 7), cloud(2, 350, 3), np.array(list(product(range(18), repeat=2)))]
)
def test_euclidean_distances_are_reproduced(points):
    result = sr.mds(matrix(pdist(points)), input="distances", dimensions=points.shape[1])
    assert len(result.eigenvalues) == points.shape[1]
    assert_allclose(pdist(result.coordinates), pdist(points), atol=1e-8)
    assert_allclose(result.reproduced, result.distances, atol=1e-8)


@pytest.mark.parametrize("standardize", [True, False])
def test_data_give_the_map_of_their_distances(standardize):
    frame = correlated(0)
    prepared = (frame - frame.mean()) / frame.std() if standardize else frame
    result = sr.mds(frame + 1e8, standardize=standardize)
    ready = sr.mds(matrix(pdist(prepared)), input="distances")
    assert_allclose(result.coordinates, ready.coordinates, atol=1e-6)
    assert_allclose(result.stresses, ready.stresses, atol=1e-6)


def test_correlations_map_the_variables():
    frame = correlated(0)
    result = sr.mds(frame.corr(), input="correlations", dimensions=4)
    assert_allclose(result.reproduced, np.sqrt(2 - 2 * frame.corr()), atol=1e-7)


@pytest.mark.parametrize("dimensions", [1, 2, 6])
def test_only_the_order_counts(dimensions):
    points = cloud(dimensions, 40, dimensions)
    result = sr.mds(matrix(np.exp(pdist(points) / 2) * 1e-9), dimensions=dimensions, **NONMETRIC)
    assert result.stress < 2e-3
    assert procrustes(points, result.coordinates)[2] < 1e-3


@pytest.mark.parametrize("seed", range(3))
def test_the_stress_is_that_of_the_returned_map_with_ties_untied(seed):
    given = pdist(cloud(seed, 25, 5)).round()
    result = sr.mds(matrix(given), **NONMETRIC)
    distances = pdist(result.coordinates)
    ordered = distances[np.lexsort((distances, given))]
    assert result.stress == pytest.approx(
        np.linalg.norm(ordered - isotonic_regression(ordered).x) / np.linalg.norm(ordered)
    )
    assert np.linalg.norm(distances) == pytest.approx(np.linalg.norm(given))
    assert result.misfit["percent"].sum() == pytest.approx(100)


def test_the_gradient_is_the_slope_of_the_stress():
    ranking, points = nonmetric.Ranking(pdist(cloud(0, 12, 4)).round(1)), cloud(1, 12, 2)
    slope = approx_fprime(points.ravel(), lambda flat: ranking.stress(flat.reshape(12, 2)) ** 2)
    assert_allclose(ranking.squared_stress(points)[1].ravel(), slope, atol=1e-6)


def test_random_starts_escape_a_local_minimum_repeatably():
    frame = cloud(4, 14, 12)
    first, second = (sr.mds(frame, method="nonmetric", starts=15) for _repeat in range(2))
    assert first.stress < sr.mds(frame, method="nonmetric").stress - 1e-3
    assert first.coordinates.equals(second.coordinates)


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (matrix([1]), {"input": "distances"}, "from 3 to"),
        (cloud(0, 2001, 2), {"method": "nonmetric"}, "to 2000 objects.*sample"),
        (matrix([0] * 6), {"input": "distances"}, "zero"),
        (matrix([1] * 6), NONMETRIC, "no order"),
        (cloud(0, 9, 3), {"dimensions": 4}, "only 3 dimensions"),
        (cloud(0, 9, 3), {"starts": 4}, 'needs method="nonmetric"'),
        (matrix([3, 4, 5]), {"input": "distances", "distance": "manhattan"}, "not a ready matrix"),
    ],
)
def test_what_cannot_be_done_is_refused(data, options, words):
    with pytest.raises(sr.StatreportError, match=words):
        sr.mds(data, **options)


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (matrix([3, 4, 5]), NONMETRIC),
        (matrix([1, 1, 9]), {"input": "distances"}),
        (matrix([1] * 10), {"input": "distances"}),
        (cloud(0, 10, 1), {}),
        (np.repeat(cloud(0, 6, 4), 3, axis=0), {"method": "nonmetric"}),
        (cloud(0, 30, 9), {"dimensions": 7, "distance": "manhattan"}),
        (cloud(0, 30, 6).round(), {"method": "nonmetric", "distance": "disagreement", "dimensions": 1}),
        (sample("usarrests.csv"), {"standardize": False}),
        (sample("iris.csv"), {"distance": "correlation"}),
    ],
)
def test_awkward_solutions_are_presented(presentable, data, options):
    presentable(sr.mds(data, **options))


@needs_r
def test_r_script_repeats_every_distance(same_in_r):
    frame = correlated(0, 15, 6)
    names = ("sqeuclidean", "manhattan", "chebyshev", "correlation", "power")
    same_in_r(
        *(sr.mds(frame, distance=name, dimensions=3, flip="2") for name in names),
        sr.mds(frame.round(), distance="disagreement", standardize=False, dimensions=1),
        sr.mds(frame.corr(), input="correlations"),
        sr.mds(sample("eurodist.csv"), input="distances"),
        tolerance=1e-8,
    )


@needs_r
def test_r_script_repeats_nonmetric_scaling(same_in_r):
    if subprocess.run(["Rscript", "-e", "find.package('vegan')"], capture_output=True).returncode:
        pytest.skip("R has no vegan")
    roads = sample("eurodist.csv")
    same_in_r(sr.mds(roads, **NONMETRIC), sr.mds(roads, dimensions=1, **NONMETRIC), tolerance=1e-3)


def test_a_map_with_no_stress_in_any_dimension_is_drawn():
    three = pd.DataFrame([[11.835, 9.864, 9.534, 6.443], [7.497, 9.098, 8.648, 9.281], [8.459, 9.781, 11.274, 14.045]])
    result = sr.mds(three, method="nonmetric")
    assert result.stresses["stress"].max() < 1e-6  # any order of three distances fits in a line
    assert "Stress by number of dimensions" in sr.Report(result).html()
