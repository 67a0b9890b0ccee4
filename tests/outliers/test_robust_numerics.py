"""The robust estimators and components, against R's robustbase, rrcov and pcaPP and against their definitions."""

import numpy as np
import pandas as pd
import pytest
from support import sample

from statreport.core.errors import NotComputableError
from statreport.numerics import projection_pursuit as pursuit
from statreport.numerics.robust_pca import robust_components
from statreport.numerics.robust_scale import median_scaling, univariate_mcd, widest_by_qn
from statreport.numerics.robust_scatter import subset_size
from statreport.numerics.robust_subsets import raw_mcd

every_method = pytest.mark.parametrize("method", ["robpca", "rapca", "mcd", "bacon", "trim", "mve", "s"])


def table_of(name):
    return pd.read_csv(sample(name)).select_dtypes("number").to_numpy(float)


def fitted(table, method, components=2, standardize=False, weights=None):
    names = [f"v{index}" for index in range(table.shape[1])]
    return robust_components(
        table, names, method, components=components, standardize=standardize, weights=weights, seed=0
    )


def flagged(found):
    return (found.score_distances > found.score_cut) | (found.orthogonal_distances > found.orthogonal_cut)


def planted(cases, variables, share=0.1):
    """Two strong axes, the first two variables, and a cluster off their plane in the first rows."""
    table = np.random.default_rng(0).normal(size=(cases, variables)) * np.r_[10, 5, np.ones(variables - 2)]
    table[: int(share * cases), 2] += 80
    return table


@pytest.mark.parametrize("n", [4, 5, 11, 300])
@pytest.mark.parametrize("decimals", [1, 12])
def test_widest_row_is_that_of_all_pairs(n, decimals):
    rows = np.random.default_rng(n).standard_t(3, size=(30, n)).round(decimals)
    first, second = np.triu_indices(n, 1)
    half = n // 2 + 1
    gaps = np.sort(np.abs(rows[:, first] - rows[:, second]))[:, half * (half - 1) // 2 - 1]
    best, scale = widest_by_qn(rows)
    assert gaps[best] == pytest.approx(gaps.max())
    assert scale == pytest.approx(2.21914 * gaps.max() * n / (n + (1.4 if n % 2 else 3.8)))


def test_univariate_mcd_is_rrcovs():
    rape = pd.read_csv(sample("usarrests.csv"))["Rape"].to_numpy()
    np.testing.assert_allclose(np.ravel(univariate_mcd(rape[None], 38)), [19.386956522, 7.160124415], rtol=1e-8)


def test_mcd_finds_robustbases_determinant():
    table = table_of("hbk.csv")
    scaling = median_scaling(table, "abc")
    raw = raw_mcd(scaling.apply(table), subset_size(75, 3, 0.5), 0)
    assert raw.count == 39
    assert np.linalg.slogdet(np.cov(table[raw.kept].T))[1] <= -1.047858489 + 1e-8  # covMcd(hbk[, 1:3])$crit


def test_pursued_axes_are_pcapps():
    axes = pursuit.pursued_axes(table_of("contaminated.csv"), 2, 0)
    # PCAproj(x, 2, method = "qn", update = FALSE) and l1median(x)
    np.testing.assert_allclose(axes.variances, [100.148624, 33.013692], rtol=1e-5)
    np.testing.assert_allclose(axes.centre[:3], [0.2296465, -0.0562884, -0.8398426], atol=1e-5)


def test_spatial_median_may_be_a_case():
    star = np.array([[0.0, 0], [1, 0], [-1, 0.1], [0, 5], [0.1, -2]])
    np.testing.assert_allclose(pursuit.spatial_median(star), 0, atol=1e-8)


@pytest.mark.parametrize("method", ["robpca", "rapca"])
def test_octane_samples_with_alcohol_are_flagged(method):
    found = fitted(table_of("octane.csv"), method)
    assert list(np.flatnonzero(flagged(found)) + 1) == [25, 26, 36, 37, 38, 39]


def test_robpca_has_the_orthogonal_distances_of_pcahubert():
    found = fitted(table_of("octane.csv"), "robpca")
    np.testing.assert_allclose(found.orthogonal_distances[[2, 24, 36]], [0.03472765, 0.64713008, 0.78132493], rtol=1e-6)
    assert found.orthogonal_cut == pytest.approx(0.04331233, rel=1e-5)


@every_method
@pytest.mark.parametrize("shape", [(600, 5), (600, 15), (60_000, 4)])
def test_planted_cluster_does_not_turn_the_axes(method, shape):
    found = fitted(planted(*shape), method)
    assert np.abs(np.diag(found.spectrum.vectors))[:2].min() > 0.98
    # The outliers count in the S-estimator's scale, which widens every axis.
    np.testing.assert_allclose(found.spectrum.eigenvalues[:2], [100, 25], rtol=0.4 if method == "s" else 0.2)
    assert flagged(found)[: shape[0] // 10].all()
    assert flagged(found)[shape[0] // 10 :].mean() < 0.1
    assert any("random sample" in str(note) for note in found.notes) == (shape[0] > 50_000)


@every_method
def test_standardized_components_ignore_units_and_keep_their_promises(method):
    table, weights = table_of("pima.csv"), np.array([1, 1, 0.25, 1, 1, 1, 1])
    found = fitted(table, method, None, True, weights)
    moved = fitted(table * np.logspace(-3, 3, 7) + 1000, method, None, True, weights)
    np.testing.assert_allclose(moved.spectrum.eigenvalues, found.spectrum.eigenvalues, rtol=1e-5)
    vectors, eigenvalues = found.spectrum.vectors, found.spectrum.eigenvalues
    np.testing.assert_allclose(vectors.T @ vectors, np.eye(7), atol=1e-10)
    assert (np.diff(eigenvalues) <= 0).all()
    np.testing.assert_allclose(found.variances, weights**2, rtol=0.5 if method in ("robpca", "rapca") else 1e-9)
    assert np.abs(vectors * np.sqrt(eigenvalues / found.variances[:, None])).max() <= 1
    prepared = found.scaling.apply(table)
    inside = (prepared @ vectors[:, : found.retained]) ** 2
    np.testing.assert_allclose(inside.sum(axis=1) + found.orthogonal_distances**2, (prepared**2).sum(axis=1))
    np.testing.assert_allclose(found.score_distances**2, inside @ (1 / eigenvalues[: found.retained]))


@every_method
@pytest.mark.parametrize("offset", [0, 1e9])
def test_singular_data_have_no_distance_from_their_span(method, offset):
    table = planted(200, 3, 0)
    found = fitted(np.column_stack([table, table.sum(axis=1) + 5]) + offset, method, components=4)
    assert found.retained == found.spectrum.rank == 3
    assert not found.orthogonal_distances.any()


@every_method
def test_refusals_name_their_cause(method):
    with pytest.raises(NotComputableError, match="too few cases"):
        fitted(planted(5, 3), method)
    tied = planted(50, 3)
    tied[:26, 1] = 4
    with pytest.raises(NotComputableError, match=r"Over half of the values of v1 are"):
        fitted(tied, method)


@pytest.mark.parametrize("method", ["mcd", "bacon", "trim"])
def test_wide_tables_are_sent_to_the_projection_methods(method):
    with pytest.raises(NotComputableError, match="Choose robpca or rapca"):
        fitted(table_of("octane.csv"), method)
