"""The minimum volume ellipsoid and the S- and M-estimators, against R and against their definitions."""

from itertools import combinations

import numpy as np
import pytest
from support import equicorrelated, said, sample, with_correlations

import statreport as sr
from statreport.numerics.robust_subsets import raw_mve
from statreport.numerics.robust_weights import biweight_reach, m_shrinkage

# MASS::cov.trob(hbk, tol = 1e-12, maxit = 10000)
TROB_CENTRE = [2.274777880, 3.392591429, 4.057827536]
TROB_COVARIANCE = [
    [6.813363467, 13.04683727, 19.64455427],
    [13.04683727, 29.88358001, 43.35819401],
    [19.64455427, 43.35819401, 65.78442998],
]


def test_the_m_estimate_is_that_of_cov_trob():
    result = sr.outliers(sample("hbk.csv"), robust="m")
    np.testing.assert_allclose(result.estimates["robust_mean"], TROB_CENTRE, rtol=1e-6)
    np.testing.assert_allclose(result.robust_covariance, TROB_COVARIANCE, rtol=1e-6)
    assert result.robust_correlation.iloc[0, 1] == pytest.approx(13.04683727 / np.sqrt(6.813363467 * 29.88358001))


@pytest.mark.parametrize("method", ["s", "m"])
@pytest.mark.parametrize("matrix", ["covariance", "correlation"])
def test_components_are_those_of_the_robust_matrix(method, matrix):
    estimated = sr.outliers(sample("hbk.csv"), robust=method)
    fit = sr.pca(sample("hbk.csv"), robust=method, matrix=matrix)
    expected = np.linalg.eigvalsh(getattr(estimated, f"robust_{matrix}"))[::-1]
    np.testing.assert_allclose(fit.eigenvalues["eigenvalue"], expected, rtol=1e-6)
    np.testing.assert_allclose(fit.project(estimated.estimates["robust_mean"].to_numpy()), 0, atol=1e-6)


def test_the_biweight_has_the_published_constants():
    """1.547 is Rousseeuw and Yohai's (1984) constant for one variable."""
    assert np.sqrt(biweight_reach(1)) == pytest.approx(1.5476, abs=1e-4)
    distances = np.random.default_rng(0).chisquare(6, 400_000)
    assert np.mean(np.maximum(1 - distances / biweight_reach(6), 0) ** 3) == pytest.approx(0.5, abs=2e-3)


def test_the_s_estimate_solves_its_equations_and_finds_hbks_outliers():
    result = sr.outliers(sample("hbk.csv"), robust="s")
    left = np.maximum(1 - result.distances["robust2"] / biweight_reach(3), 0)
    assert np.mean(left**3) == pytest.approx(0.5)
    centre = np.average(result.dataset.matrix, axis=0, weights=left**2)
    np.testing.assert_allclose(result.estimates["robust_mean"], centre, rtol=1e-6)
    ratios = result.robust_covariance / np.cov(result.dataset.matrix.T, aweights=left**2)
    np.testing.assert_allclose(ratios, ratios.iloc[0, 0], rtol=1e-5)
    assert sorted(result.flagged.index) == list(range(1, 15))


def test_the_s_estimate_is_that_of_rrcov():
    """rrcov::CovSest(x, method = "sfast", nsamp = 2000, eps = 1e-12), version 1.7-2."""
    hbk, arrests, wood = (sr.outliers(sample(f"{name}.csv"), robust="s") for name in ("hbk", "usarrests", "wood"))
    np.testing.assert_allclose(hbk.estimates["robust_mean"], [1.534208797, 1.82865741, 1.65565147], rtol=1e-6)
    np.testing.assert_allclose(np.diag(hbk.robust_covariance), [1.809084605, 1.818988631, 1.728798315], rtol=1e-6)
    assert np.linalg.slogdet(arrests.robust_covariance)[1] == pytest.approx(19.29380486)
    # The estimate has the least determinant, and here rrcov stops in a local minimum.
    assert np.linalg.slogdet(wood.robust_covariance)[1] <= -32.02636


@pytest.mark.parametrize("method", ["mve", "s", "m"])
def test_normal_data_get_their_own_covariances(method):
    table = equicorrelated(np.random.default_rng(0), 20_000, 3, 0.5)
    expected = (0.5 + 0.5 * np.eye(3)) * (m_shrinkage(3) if method == "m" else 1)
    result = sr.outliers(table, robust=method, alpha=0.001)
    np.testing.assert_allclose(result.robust_covariance, expected, atol=0.04)
    assert result.verdicts["pattern"] == "none"


def test_the_ellipsoid_is_no_larger_than_the_best_through_any_three_cases():
    table, volumes = np.random.default_rng(0).standard_t(2, size=(9, 2)), []
    for rows in combinations(range(9), 3):
        members = table[list(rows)]
        centred, covariance = table - members.mean(axis=0), np.cov(members.T)
        reach = np.sort(np.einsum("ij,jk,ik->i", centred, np.linalg.inv(covariance), centred))[5]
        volumes.append(np.log(np.linalg.det(covariance)) / 2 + np.log(reach))
    scatter, volume = raw_mve(table, 6, 0)
    assert scatter.count == 6
    assert min(volumes) - 1 < volume <= min(volumes) + 1e-6


@pytest.mark.parametrize(("value", "words"), [(4.6, "is within 0.2"), (8, "for v0 and v1 (robust r = 0.00)")])
def test_a_correlation_that_outliers_change_is_named(value, words):
    """One more case (x, x, 0) among 100 uncorrelated ones makes r about x² / (100 + x²): 0.17 and 0.39."""
    table = with_correlations(np.eye(3), 100)
    table.loc[100] = [value, value, 0]
    assert words in said(sr.outliers(table), "correlations")
