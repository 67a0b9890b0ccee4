"""The routes for large tables give what the plain SVD gives."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import correlated, text_only, with_correlations

import statreport as sr
from statreport.analyses.pca.options import PcaOptions
from statreport.analyses.pca.streaming import fit_blocks
from statreport.numerics import decomposition, moments
from statreport.numerics.moments import Moments

TROUBLES = {
    "plain": lambda table: table,
    "offset": lambda table: table + 1e9,
    "singular": lambda table: np.column_stack([table, table[:, 0] - table[:, 1]]),
    "ill-conditioned": lambda table: np.column_stack([table, table[:, 0] + 1e-5 * table[::-1, 1]]),
    "duplicates": lambda table: np.vstack([table, table[:5]]),
    "ties": np.round,
}
troubles = pytest.mark.parametrize("trouble", TROUBLES)


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(moments, "_BLOCK_CELLS", 1)
    monkeypatch.setattr(moments, "_LEAST_BLOCK_ROWS", 37)


def assert_same(fast, plain, count=None):
    assert_allclose(fast.eigenvalues.iloc[:count], plain.eigenvalues.iloc[:count], rtol=1e-7)
    assert_allclose(fast.loadings, plain.loadings, atol=1e-8)
    assert_allclose(fast.coordinates, plain.coordinates, atol=1e-7)


@troubles
@pytest.mark.parametrize("shape", [(300, 6), (20, 90)], ids=["tall", "wide"])
def test_products_agree_with_svd(trouble, shape, monkeypatch):
    table = TROUBLES[trouble](correlated(1, *shape).to_numpy())
    plain = sr.pca(table, signs="largest")
    monkeypatch.setattr(decomposition, "SVD_CELLS", 0)
    fast = sr.pca(table)
    assert fast.spectrum.route != "svd"
    assert_same(fast, plain)


@pytest.mark.parametrize("shape", [(300, 60), (60, 300)], ids=["tall", "wide"])
def test_leading_components_agree_with_svd_and_say_so(shape, monkeypatch):
    table = correlated(2, *shape)
    plain = sr.pca(table, signs="largest", components=3)
    monkeypatch.setattr(decomposition, "SVD_CELLS", 0)
    monkeypatch.setattr(decomposition, "WHOLE_SPECTRUM_SIDE", 50)
    fast = sr.pca(table, components=3)
    assert len(fast.eigenvalues) == 10
    assert_same(fast, plain, 10)
    assert "only its leading components" in text_only(sr.Report(fast))


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize(
    "eigenvalues",
    [1 / np.arange(1, 301), np.r_[1e5, np.linspace(2, 1, 299)], np.repeat([3, 1], [12, 288]), [5, 2, 1]],
    ids=["falling", "one_and_noise", "repeated", "three"],
)
def test_the_iteration_finds_a_known_spectrum(eigenvalues, wide, monkeypatch):
    monkeypatch.setattr(decomposition, "SVD_CELLS", 0)
    monkeypatch.setattr(decomposition, "WHOLE_SPECTRUM_SIDE", 50)
    random = np.random.default_rng(0)
    left, right = (np.linalg.qr(random.normal(size=(side, len(eigenvalues))))[0] for side in (400, 300))
    table = left * np.sqrt(eigenvalues) @ right.T
    table = table.T if wide else table
    zeros = np.zeros(table.shape[1])
    found = decomposition.decompose(table, moments.Scaling(zeros, zeros, zeros + 1), 1)
    assert not found.complete
    assert found.total == pytest.approx(sum(eigenvalues))
    assert_allclose(found.eigenvalues, eigenvalues[:10], rtol=1e-9)
    assert_allclose(found.vectors.T @ found.vectors, np.eye(found.rank), atol=1e-9)
    assert_allclose(table.T @ table @ found.vectors / found.eigenvalues, found.vectors, atol=1e-6)


def in_blocks(frame, **options):
    whole = sr.describe(frame).dataset
    pieces = [whole.take(rows) for rows in np.array_split(np.arange(whole.n), 7)]
    return fit_blocks(pieces, PcaOptions(**options))


@troubles
@pytest.mark.parametrize("matrix", ["correlation", "covariance", "uncentered"])
def test_blocks_agree_with_the_whole_table(trouble, matrix):
    table = TROUBLES[trouble](correlated(3, 300, 6).to_numpy())
    count = 1 if (trouble, matrix) == ("offset", "uncentered") else 2
    options = {"matrix": matrix, "components": count, "weights": {"V2": 0.5}}
    streamed, plain = in_blocks(table, **options), sr.pca(table, signs="largest", **options)
    assert_allclose(streamed.eigenvalues[:count], plain.eigenvalues[:count], rtol=1e-8)
    assert_allclose(streamed.loadings, plain.loadings, atol=1e-8)
    assert_allclose(streamed.coordinates, plain.coordinates, rtol=1e-9, atol=1e-7)


def test_blocks_keep_only_a_sample_but_find_the_extreme_cases(monkeypatch):
    monkeypatch.setattr("statreport.analyses.pca.streaming._SAMPLE_CASES", 50)
    frame = correlated(4, 2000).assign(kind=np.repeat(["a", "b"], 1000))
    streamed, plain = in_blocks(frame), sr.pca(frame, signs="largest")
    assert 50 < len(streamed.shown.names) < 150
    assert {*plain.coordinates.idxmax(), *plain.coordinates.idxmin()} <= set(streamed.extreme_coordinates.index)
    pd.testing.assert_frame_equal(streamed.adequacy, plain.adequacy)
    assert "all 2000 cases" in sr.Report(streamed, detail="full").html()


@pytest.mark.parametrize("seed", range(3))
def test_moments_merge_in_any_order(seed):
    table = correlated(seed, 90).to_numpy()
    first, second, third = (Moments.of_block(part, cross=True) for part in np.split(table, [1, 60]))
    for merged in ((first + second) + third, third + (second + first)):
        assert_allclose(merged.mean, table.mean(axis=0))
        assert_allclose(merged.covariance, np.cov(table.T))


@pytest.mark.parametrize(("r", "row", "verdict"), [(0, 0, "none"), (0.3, 0, "clear"), (0, 999, "outliers")])
def test_blocks_get_the_verdict_of_the_whole_table(r, row, verdict, monkeypatch):
    monkeypatch.setattr("statreport.analyses.pca.cases.SAMPLED_CASES", 200)
    table = np.vstack([with_correlations(r + (1 - r) * np.eye(4), 3000), np.full(4, row)])
    streamed = in_blocks(table)
    assert streamed.verdicts["structure"] == sr.pca(table).verdicts["structure"] == verdict
    assert streamed.structure.sampled < 300
