"""Cronbach's α and polychoric correlations, against R's psych and against mathematics."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from support import needs_r, said, sample, with_correlations

import statreport as sr
from statreport.core.errors import NotComputableError
from statreport.numerics.polychoric import polychoric

AGREEABLENESS = ["A1", "A2", "A3", "A4", "A5"]


def parallel_items(alpha, count=4, cases=300):
    """Spearman and Brown's formula, solved for the items' correlation."""
    r = alpha / (count - (count - 1) * alpha)
    return with_correlations(r + (1 - r) * np.eye(count), cases)


def test_alpha_agrees_with_psych():
    """alpha(bfi[, 1:5], keys = c(-1, 1, 1, 1, 1))"""
    result = sr.reliability(sample("bfi.csv"), variables=AGREEABLENESS, reverse="A1")
    fit = result.fit[["alpha", "standardized_alpha", "mean_r", "low", "high"]].iloc[0]
    assert_allclose(fit, [0.707746951, 0.716875992, 0.336167562, 0.669073849, 0.743157287], atol=1e-8)
    assert_allclose(result.items["item_total"], [0.28873807, 0.58169134, 0.5671232, 0.39469861, 0.53804091], atol=1e-8)
    assert_allclose(result.items["alpha_without"], [0.7313359, 0.6198145, 0.6149057, 0.6914138, 0.6296878], atol=1e-7)
    assert_allclose(result.scores["mean"].agg(["mean", "std"]), [4.73433333, 0.887543865], atol=1e-8)
    assert "A1 was reversed on the scale from 1 to 6" in str(result.notes[0])
    assert "A1 correlates with the sum of the others by less than 0.30. Without the item A1" in said(result, "key")
    assert "from 0.29 for A1 to 0.58 for A2" in said(result, "items")


@pytest.mark.parametrize(
    ("alpha", "grade"),
    [(0.59, "poor"), (0.6, "questionable"), (0.69, "questionable"), (0.7, "acceptable"), (0.79, "acceptable"),
     (0.8, "good"), (0.89, "good"), (0.9, "excellent")],
)  # fmt: skip
def test_the_grade(alpha, grade):
    result = sr.reliability(parallel_items(alpha))
    assert result.verdicts == {"consistency": grade, "direction": "aligned", "dimensions": "one"}
    assert f"is {grade} (Cronbach's α = {alpha:.2f}" in said(result, "key")
    assert ("can be summed" in said(result, "conclusion")) == (alpha >= 0.7)


@pytest.mark.parametrize("turned", [["v0"], ["v4", "v5"], ["v1", "v3", "v5"]])
def test_items_that_need_reversing_are_named_even_when_they_are_half(turned):
    items = parallel_items(0.8, 6)
    items[turned] *= -1
    result = sr.reliability(items)
    assert result.opposed == turned
    assert "would make α 0.80" in said(result, "key")
    assert "should not be summed" in said(result, "conclusion")
    assert sr.reliability(items, reverse=turned).verdicts["direction"] == "aligned"


@pytest.mark.parametrize(("loading", "direction"), [(-0.2, "aligned"), (-0.24, "opposed")])
def test_a_slightly_negative_item_is_weak_and_not_reversed(loading, direction):
    """The sum of the others correlates with the factor by 0.936."""
    loadings = np.array([0.8, 0.8, 0.8, 0.8, loading])
    matrix = np.outer(loadings, loadings) + np.diag(1 - loadings**2)
    assert sr.reliability(with_correlations(matrix, 500)).verdicts["direction"] == direction


def test_a_high_alpha_of_two_traits_is_not_taken_for_one_scale():
    result = sr.reliability(with_correlations(np.kron(np.eye(2), 0.7 + 0.3 * np.eye(5)), 300))
    assert (result.verdicts["consistency"], result.verdicts["dimensions"]) == ("good", "several")
    assert "subscales" in said(result, "conclusion")


def test_noise_is_no_scale():
    results = [sr.reliability(np.random.default_rng(seed).integers(1, 6, (60, 6))) for seed in range(30)]
    assert sum(result.verdicts["dimensions"] == "none" and not result.opposed for result in results) >= 26


def test_a_small_sample_and_unequal_spreads_are_pointed_out():
    assert "too small to be sure" in said(sr.reliability(parallel_items(0.75, 3, 20)), "conclusion")
    assert "standardized items, α is 0.80" in said(sr.reliability(parallel_items(0.8) * [1, 1, 1, 20]), "scale")


def test_awkward_scales(presentable):
    items = parallel_items(0.8)
    presentable(sr.reliability(items[["v0", "v1"]]))
    presentable(sr.reliability(items.assign(v1=-items["v0"]).iloc[:, :3]))
    for frame, cause in ((items[["v0"]], "from 2 to"), (items.sub(items.mean(axis=1), axis=0), "same sum")):
        with pytest.raises(NotComputableError, match=cause):
            sr.reliability(frame)


def test_each_factors_items_have_the_alpha_of_their_scale():
    result = sr.fa(sample("bfi.csv"), variables=[*AGREEABLENESS, "N1", "N2", "N3", "N4", "N5"], factors=2)
    assert result.reliability[["items", "reversed"]].to_numpy().tolist() == [[5, 0], [5, 1]]
    assert_allclose(result.reliability["alpha"], [0.81685834, 0.70774695], atol=1e-8)  # psych::alpha
    assert said(result, "reliability").endswith("from 0.71 to 0.82.")
    assert "For factor 1 it is below" in said(sr.fa(parallel_items(0.69)), "reliability")


def test_polychoric_correlations_agree_with_psych():
    """polychoric(bfi[, c(1, 2, 16, 17)], correct = 0, global = FALSE), whose search is good to 1e-4."""
    result = sr.fa(sample("bfi.csv"), variables="A1,A2,N1,N2", correlation="polychoric")
    expected = [-0.4261804, 0.2429783, 0.1826928, -0.1259121, -0.105925, 0.7887995]
    assert_allclose(result.correlation.to_numpy()[np.triu_indices(4, 1)], expected, atol=1e-4)


@pytest.mark.parametrize("agreeing", [3, 25, 40, 49])
def test_two_median_splits_give_sheppards_cosine(agreeing):
    rows = np.repeat([[0, 0], [1, 1], [0, 1], [1, 0]], [agreeing] * 2 + [50 - agreeing] * 2, axis=0)
    found = polychoric(rows)
    assert found.matrix[0, 1] == pytest.approx(np.cos(np.pi * (1 - agreeing / 50)), abs=1e-6)
    assert found.efficiency == pytest.approx((2 / np.pi) ** 2)


def test_noisy_polychoric_correlations_seldom_make_a_factor():
    tables = (np.random.default_rng(seed).random((150, 6)) < 0.3 for seed in range(20))
    assert sum(sr.fa(1.0 * table, correlation="polychoric").verdicts["structure"] == "none" for table in tables) >= 17


def test_a_matrix_spoiled_by_empty_cells_is_smoothed_with_a_note():
    rows = np.repeat([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], 10, axis=0)
    result = sr.fa(rows, correlation="polychoric")
    assert np.linalg.eigvalsh(result.correlation)[0] > 0
    assert all(words in " ".join(map(str, result.notes)) for words in ("nearly ±1", "smoothed"))
    with pytest.raises(NotComputableError, match="Murder has 43"):
        sr.fa(sample("usarrests.csv"), correlation="polychoric")


def test_spearman_is_the_analysis_of_ranks():
    frame = pd.read_csv(sample("usarrests.csv"), index_col=0)
    result = sr.fa(frame, correlation="spearman")
    assert_allclose(result.correlation, stats.spearmanr(frame).statistic)
    assert_allclose(result.scores, sr.fa(frame.rank()).scores)


@needs_r
def test_r_script_repeats_the_other_correlations(same_in_r):
    frame = pd.read_csv(sample("bfi.csv"))[AGREEABLENESS]
    same_in_r(sr.fa(frame, correlation="polychoric"), sr.fa(frame, correlation="spearman", factors=2))
