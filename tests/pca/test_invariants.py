"""What mathematics says of any PCA."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import correlated, with_signs_of

import statreport as sr

seeds = pytest.mark.parametrize("seed", range(5))
shapes = pytest.mark.parametrize("shape", [(40, 5), (6, 11)], ids=["tall", "wide"])
matrices = pytest.mark.parametrize("matrix", ["correlation", "covariance", "uncentered", "within"])


def grouped(seed, cases=40, variables=5):
    return correlated(seed, cases, variables).assign(kind=np.resize(["a", "b"], cases))


def whole(frame, **options):
    return sr.pca(frame, components=len(sr.pca(frame, **options).eigenvalues), **options)


@seeds
@shapes
def test_eigenvalues_sum_to_the_trace(seed, shape):
    frame = correlated(seed, *shape)
    traces = {"correlation": shape[1], "covariance": frame.var().sum(), "uncentered": (frame**2).mean().sum()}
    for matrix, trace in traces.items():
        assert sr.pca(frame, matrix=matrix).eigenvalues["eigenvalue"].sum() == pytest.approx(trace)


@seeds
@matrices
def test_order_of_rows_and_columns_does_not_matter(seed, matrix):
    frame = grouped(seed)
    shuffled = frame.sample(frac=1, random_state=seed).sample(frac=1, axis=1, random_state=seed)
    first, second = (sr.pca(table, matrix=matrix, signs="largest", components=3) for table in (frame, shuffled))
    assert_allclose(second.loadings.loc[first.loadings.index], first.loadings, atol=1e-10)
    assert_allclose(second.coordinates.loc[frame.index], first.coordinates, atol=1e-10)


@seeds
def test_units_and_offsets_do_not_change_a_pca_of_correlations(seed):
    frame = (correlated(seed) * 64).round() / 64  # exact in binary, also after the offset
    changed = frame * [2.0**-30, 1, 2.0**30, 4, 1] + [0, 2.0**40, 0, -7, 1e9]
    first, second = (sr.pca(table, signs="largest") for table in (frame, changed))
    assert_allclose(second.coordinates, first.coordinates, atol=1e-11)


@seeds
@shapes
@matrices
def test_all_components_give_the_data_back(seed, shape, matrix):
    frame = grouped(seed, *shape)
    fit = whole(frame, matrix=matrix, groups="kind")
    assert_allclose(fit.reconstruct(), frame.drop(columns="kind"), atol=1e-9)
    assert_allclose(fit.case_cos2.sum(axis=1), 1)
    assert_allclose(fit.communalities.iloc[:, -1], 1)
    assert_allclose(fit.residual, 0, atol=1e-12)


@seeds
@pytest.mark.parametrize("matrix", ["covariance", "uncentered", "within"])
def test_reconstruction_error_is_the_mean_squared_distance(seed, matrix):
    frame = grouped(seed)
    fit = sr.pca(frame, matrix=matrix)
    for count in (1, 3):
        distances = ((fit.reconstruct(count) - frame.drop(columns="kind")) ** 2).sum(axis=1)
        assert fit.reconstruction.loc[count, "mean_squared_error"] == pytest.approx(distances.mean())


@seeds
@pytest.mark.parametrize("transform", ["none", "log", "rank"])
def test_projecting_the_same_cases_gives_their_coordinates(seed, transform):
    frame = np.exp(correlated(seed)).round(1) + 0.1
    fit = sr.pca(frame, transform=transform, weights={"v1": 0.5})
    assert_allclose(fit.project(frame.iloc[:7, ::-1]), fit.coordinates.iloc[:7], atol=1e-10)
    assert_allclose(fit.project(frame.to_numpy()[0]), fit.coordinates.iloc[:1], atol=1e-10)


@seeds
def test_loadings_are_correlations_with_the_coordinates(seed):
    frame = correlated(seed) * [1, 10, 100, 1, 1]
    fit = sr.pca(frame, matrix="covariance", weights={"v2": 0.1}, supplementary="v4", components=2)
    expected = np.corrcoef(frame.T, fit.coordinates.T)[:5, 5:]
    assert_allclose(pd.concat([fit.loadings, fit.supplementary_loadings]), expected, atol=1e-12)


def test_priors_weigh_the_groups_covariances():
    frame = correlated(3, 30).assign(kind=["a"] * 10 + ["b"] * 20)
    first, second = (part.drop(columns="kind").cov() for _name, part in frame.groupby("kind"))
    fit = sr.pca(frame, matrix="within", priors={"a": 3, "b": 1})
    assert_allclose(fit.eigenvalues["eigenvalue"], np.linalg.eigvalsh(0.75 * first + 0.25 * second)[::-1])


def test_flip_reverses_one_component_in_every_table():
    frame = grouped(1)
    options = {"components": 3, "supplementary": "v4,kind", "supplementary_cases": "1-2", "bootstrap": 20}
    plain, flipped = sr.pca(frame, **options), sr.pca(frame, flip=2, **options)
    signed = ["eigenvectors", "loadings", "coordinates", "scores", "score_coefficients"]
    for name in [*signed, "supplementary_loadings", "supplementary_coordinates", "supplementary_categories"]:
        assert_allclose(getattr(flipped, name), getattr(plain, name) * [1, -1, 1], err_msg=name)
    assert_allclose(flipped.loading_intervals["F2_low"], -plain.loading_intervals["F2_high"])
    assert_allclose(flipped.space.coordinates, plain.space.coordinates * [1, -1, 1])


def test_rank_keeps_a_tiny_real_eigenvalue_and_drops_rounding_noise():
    left = np.linalg.qr(np.column_stack([np.ones(50), np.random.default_rng(0).normal(size=(50, 3))]))[0][:, 1:]
    right = np.linalg.qr(np.random.default_rng(1).normal(size=(4, 3)))[0]
    eigenvalues = np.array([1, 1e-4, 1e-11])
    fit = sr.pca(left * np.sqrt(49 * eigenvalues) @ right.T + 100, matrix="covariance", components=3)
    assert_allclose(fit.eigenvalues["eigenvalue"], eigenvalues, rtol=1e-5)
    assert_allclose(with_signs_of(right, fit.eigenvectors), right, atol=1e-6)


def test_a_total_that_varies_only_by_rounding_leaves_the_components():
    table = correlated(2).assign(total=1 + np.arange(40) % 2 * 2.0**-52)
    assert len(sr.pca(table).eigenvalues) >= 5
