"""Canonical correlation on data whose answer is known. R's numbers are in the reference cases."""

import numpy as np
import pandas as pd
import pytest
from support import correlated, said, text_only, with_correlations

import statreport as sr


def paired(correlations, cases, size=2):
    """Two uncorrelated sets whose variables correlate in pairs, which makes those the canonical correlations."""
    between = np.diag([*correlations, *[0] * (size - len(correlations))])
    table = with_correlations(np.block([[np.eye(size), between], [between, np.eye(size)]]), cases)
    return sr.canonical(table, second=list(table.columns[size:]))


def test_scores_loadings_and_redundancy_meet_their_definitions():
    table = correlated(1, 60, 5) * [1, 1e-6, 1e5, 3, 1] + [0, 0, 0, 1e6, 0]
    result = sr.canonical(table, second="v1,v3")
    first, second = table[["v0", "v2", "v4"]], table[["v1", "v3"]]
    r = np.diag(result.roots["canonical_r"])
    np.testing.assert_allclose(result.scores.cov(), np.block([[np.eye(2), r], [r, np.eye(2)]]), atol=1e-8)
    for own, other, side, letter in ((first, second, "first", "U"), (second, first, "second", "V")):
        z, scores = (own - own.mean()) / own.std(), result.scores.filter(like=letter)
        np.testing.assert_allclose(z @ getattr(result, f"{side}_weights"), scores, atol=1e-8)
        np.testing.assert_allclose(z.T @ scores / 59, getattr(result, f"{side}_loadings"), atol=1e-8)
        # The total redundancy is the mean R² of the set's variables on the other set.
        residual = np.linalg.lstsq((other - other.mean()) / other.std(), z, rcond=None)[1]
        np.testing.assert_allclose(result.sets.loc[side, "redundancy"], 100 * (1 - residual / 59).mean())


@pytest.mark.parametrize(
    ("r", "verdict", "words"),
    [
        (0.30, "none", "no significant relation"),
        (0.315, "weak", "but weakly"),
        (0.39, "weak", "but weakly"),
        (0.41, "moderate", "moderately"),
        (0.69, "moderate", "moderately"),
        (0.71, "strong", "strongly"),
    ],
)
def test_the_relation_on_both_sides_of_each_threshold(r, verdict, words):
    """χ² with 4 degrees of freedom is significant from 9.488, which 100 cases reach at R = 0.306."""
    result = paired([r], 100)
    assert result.verdicts["relation"] == verdict
    assert words in said(result, "key")
    assert ("is not rejected" in said(result, "roots")) == ("no evidence" in said(result, "conclusion")) == (r == 0.3)
    assert ("canonical.meaning.section" in text_only(sr.Report(result))) == (verdict != "none")


@pytest.mark.parametrize(("r", "tendency"), [(0.8, "higher"), (-0.8, "lower")])
def test_only_significant_roots_are_read_and_in_the_right_direction(r, tendency):
    result = paired([r, 0.5, 0.1], 100, 3)
    assert f"Cases with higher values of v0 tend to have {tendency} values of v3." in said(result, "key")
    assert "cases with higher values of v1 tend to have higher values of v4." in said(result, "meaning")
    assert "Root 3" not in said(result, "meaning")
    assert "Roots 1 to 2 are significant" in said(result, "roots")
    assert "along 2 independent dimensions" in said(result, "conclusion")
    assert "The first root alone gives 21.3% and 21.3%" in said(result, "redundancy")  # 0.8² of one variable in three
    assert f"pair is v0 and v3 (r = {r:.2f})" in said(result, "correlations")


def test_redundancy_is_told_for_the_right_set():
    matrix = np.eye(5)
    matrix[0, 4] = matrix[4, 0] = 0.8
    result = sr.canonical(with_correlations(matrix, 100), second="v4")
    assert "first set accounts for 64.0% of the variance of the second, and the second for 16.0%" in said(result, "key")
    matrix[0, 4] = matrix[4, 0] = 0.5  # 25 % of the second set is notable, though it is 6 % of the first
    assert sr.canonical(with_correlations(matrix, 100), second="v4").verdicts["redundancy"] == "notable"


@pytest.mark.parametrize(("r", "verdict"), [(0.44, "little"), (0.46, "notable")])
def test_little_is_shared_under_a_tenth_of_the_variance(r, verdict):
    result = paired([r], 200)
    assert result.verdicts["redundancy"] == verdict
    assert ("tells little" in said(result, "conclusion")) == (verdict == "little")


@pytest.mark.parametrize(("cases", "verdict"), [(39, "small"), (40, "adequate")])
def test_ten_cases_for_each_variable(cases, verdict):
    result = paired([0.8], cases)
    assert result.verdicts["sample"] == verdict
    assert ("overstates" in said(result, "key")) == (verdict == "small")


def test_noise_is_seldom_called_related():
    tables = (pd.DataFrame(np.random.default_rng(seed).normal(size=(30, 8))).add_prefix("v") for seed in range(60))
    assert sum(bool(sr.canonical(table, second="1-4").interpreted) for table in tables) <= 7


def test_a_relation_made_by_one_case_is_not_interpreted():
    table = with_correlations(np.eye(4), 50)
    table.loc[6] = 15
    result = sr.canonical(table, second="v2,v3")
    assert result.verdicts["relation"] == "one_case"
    assert "rests on the case 7" in said(result, "key")
    assert "tend to have" not in said(result, "key")
    assert "rejects normality for v0, v1, v2 and v3" in said(result, "assumptions")


@pytest.mark.parametrize(("value", "is_named"), [(4, False), (5, True)])
def test_a_case_that_gives_a_third_of_a_real_correlation_is_named(value, is_named):
    """The others' products add up to 49 · 0.8, so the limit is near √19.6."""
    table = with_correlations([[1, 0.8], [0.8, 1]], 50)
    table.loc[50] = value
    assert ("The case 51 alone" in said(sr.canonical(table, second="v1"), "key")) == is_named


def test_a_sum_within_a_set_changes_nothing_and_one_across_the_sets_is_called_exact():
    table = correlated(2, 50, 4)
    extended = table.assign(both=2 * table["v0"] - 3 * table["v1"])
    within = sr.canonical(extended, second="v2,v3")
    pd.testing.assert_frame_equal(within.roots, sr.canonical(table, second="v2,v3").roots)
    assert "both" in str(within.notes[0])
    assert "both" in within.first_loadings.index
    across = sr.canonical(extended, second="v2,both")
    assert across.verdicts["relation"] == "exact"
    assert "canonical R = 1" in said(across, "key")


def test_too_few_cases_leave_the_correlations():
    result = sr.canonical(correlated(3, 6, 5), second="v0,v1")
    assert "too few cases" in said(result, "key")
    assert "canonical.correlation.table" in text_only(sr.Report(result))
    assert sr.canonical(correlated(3, 7, 5), second="v0,v1").verdicts["relation"] != "untested"


@pytest.mark.parametrize(("second", "words"), [((), "two sets"), ("1-5", "leaves no other")])
def test_both_sets_are_needed(second, words):
    with pytest.raises(sr.StatreportError, match=words) as error:
        sr.canonical(correlated(0), second=second)
    assert error.value.option == "second"
