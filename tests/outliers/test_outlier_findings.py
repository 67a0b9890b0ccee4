"""What is said about outliers, on tables built to lie on either side of each threshold."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import paragraphs, said, sample, text_only, with_correlations

import statreport as sr


def normal(seed, cases, variables):
    return np.random.default_rng(seed).normal(size=(cases, variables))


def with_case(values, cases=100, r=0.0):
    """Cases with means 0, variances 1 and the correlation r, and last of all a case with these values."""
    frame = with_correlations(r + (1 - r) * np.eye(len(values)), cases)
    frame.loc[cases] = values
    return frame.set_axis([*(f"c{number}" for number in range(cases)), "odd"])


def critical_value(others, variables, level):
    """The value at which one more case reaches the classical cut, by Hotelling's prediction region."""
    f = stats.f.isf(level / (others + 1), variables, others - variables)
    return np.sqrt((others**2 - 1) * variables / (others * (others - variables)) * f)


@pytest.mark.parametrize(
    ("times", "pattern", "words"),
    [
        (0.99, "none", "No multivariate outlier"),
        (1.01, "stray", "on the verge of being an outlier: odd."),
        (1.5, "stray", "There is one multivariate outlier: odd."),
    ],
)
def test_a_case_is_flagged_at_the_exact_cut_for_half_of_alpha(times, pattern, words):
    result = sr.outliers(with_case([times * critical_value(30, 3, 0.025), 0, 0], 30))
    assert result.verdicts["pattern"] == pattern
    assert words in said(result, "key")
    assert ("It is not rejected" if pattern == "none" else "It is rejected") in said(result, "cases")
    assert ("should be checked" in said(result, "conclusion")) == (times > 1.1)


@pytest.mark.parametrize(("value", "side"), [(9, "high"), (-9, "low")])
def test_an_extreme_value_is_named_with_its_side_and_robust_score(value, side):
    result = sr.outliers(with_case([0, value, 0]))
    assert f"It has an unusually {side} value of v1 ({value})." in said(result, "key")
    assert f"value of v1 is unusually {side} ({value}; robust z-score {value:.2f})" in said(result, "cases")
    assert "more of its values" not in said(result, "key")
    assert "masks" not in said(result, "cases")
    assert list(result.flagged["confirmed"]) == [True]


def test_a_score_from_all_cases_is_not_called_robust():
    result = sr.outliers(with_case([0, 30, 0, 0], 11))
    values = result.dataset.values["v1"]
    assert f"(30; z-score {(30 - values.mean()) / values.std():.2f})" in said(result, "cases")
    assert "Robust z-score" not in text_only(sr.Report(result))


@pytest.mark.parametrize(("value", "words"), [(2.9, "their combination is unusual"), (3.1, "high value of v0")])
def test_a_combination_is_unusual_while_no_value_reaches_three(value, words):
    result = sr.outliers(with_case([value, -2], r=0.9))
    assert words in said(result, "key")


def test_a_case_just_short_of_borderline_flags_is_named():
    """By R's mahalanobis, Turecko is within 2 % of the cut, which Jugoslávie and Lucembursko pass by under 3 %."""
    assert "Just below the critical value is Turecko." in said(sr.outliers(sample("countries1979.csv")), "cases")


def test_further_extreme_values_are_counted():
    assert "Another 2 of its values" in said(sr.outliers(with_case([9, -8, 7, 1])), "key")


@pytest.mark.parametrize(
    ("table", "pattern", "words"),
    [
        (np.r_[normal(0, 300, 3), normal(1, 150, 3) + 8], "group", "Of the 450 cases, 150 form a separate group"),
        (np.r_[normal(0, 950, 3), normal(1, 50, 3) + 6], "group", "50 form a separate group"),
        (np.r_[normal(0, 480, 5), normal(1, 20, 5) * 40], "stray", "There are 20 multivariate outliers: cases "),
        (np.random.default_rng(0).standard_t(3, size=(1000, 4)), "stray", "points to heavy tails"),
        (np.exp(normal(0, 3000, 1)), "skew", "none is an outlier after allowing for the skewness of V1"),
        (np.c_[normal(0, 200, 2), np.arange(200) < 3], "skew", "after allowing for rare values of V3"),
    ],
)
def test_groups_and_tails_are_not_called_errors(table, pattern, words):
    result = sr.outliers(table)
    assert result.verdicts["pattern"] == pattern
    assert words in said(result, "key")
    assert ("should be checked" in said(result, "conclusion")) == ("outliers: cases" in words)


@pytest.mark.parametrize(("shift", "side"), [(9, "high"), (-9, "low")])
def test_what_a_group_has_in_common(shift, side):
    frame = pd.DataFrame(normal(0, 120, 3), columns=["a", "b", "c"]).assign(kind=np.repeat(["x", "y", "z"], 40))
    frame.iloc[:20, 1] += shift
    text = said(sr.outliers(frame), "cases")
    assert f"Most of the outliers have an unusually {side} value of b." in text
    assert "mainly from the group x (20/20)" in text
    assert "mainly from" not in said(sr.outliers(frame.assign(kind=["x", "y", "z"] * 40)), "cases")


def test_the_mcd_finds_setosa():
    result = sr.outliers(sample("iris.csv"), robust="mcd")
    assert result.verdicts["pattern"] == "group"
    assert "group setosa" in said(result, "cases")


def test_logarithms_are_advised_only_where_they_can_help():
    frame = pd.DataFrame(np.exp(normal(0, 200, 2)), columns=["income", "size"])
    advice = "logarithmic transformation is advisable"
    assert advice in said(sr.outliers(frame), "conclusion")
    assert advice not in said(sr.outliers(-frame), "cases")
    assert advice not in said(sr.outliers(np.exp(frame), transform="log"), "cases")
    assert advice not in said(sr.outliers(with_case([0, 9, 0]) + 20), "cases")


def test_an_error_among_skewed_values_is_told_from_their_tail():
    table = np.exp(normal(1, 200, 3))
    table[6, 0] = 5000
    result = sr.outliers(table)
    assert "There is one multivariate outlier: case 7." in said(result, "key")
    assert list(result.flagged.index[result.flagged["confirmed"]]) == [7]
    assert f"The other {len(result.flagged) - 1} flagged cases are not outliers" in said(result, "cases")


@pytest.mark.parametrize(("value", "words"), [(6, "No standard deviation is much larger"), (9, "deviation of v1 most")])
def test_a_spread_is_inflated_from_a_quarter_more(value, words):
    """One more value x among 100 of variance 1 makes the deviation √(0.99 + x² / 101): 1.16 and 1.34."""
    assert words in said(sr.outliers(with_case([0, value, 0])), "estimates")


@pytest.mark.parametrize(
    ("draw", "verdict", "words"),
    [
        ("normal", "plausible", ["do not reject", "skewness is not significant", "does not differ"]),
        ("exponential", "rejected", ["tests reject", "skewness is significant", "heavier tails"]),
        ("uniform", "rejected", ["tests reject", "skewness is not significant", "lighter tails"]),
    ],
)
def test_mardias_decisions(draw, verdict, words):
    result = sr.outliers(getattr(np.random.default_rng(1), draw)(size=(300, 3)))
    assert result.verdicts["normality"] == verdict
    assert all(word in said(result, "normality") for word in words)


def test_mardias_tests_decide_at_alpha():
    table = normal(1, 300, 3)
    p = sr.outliers(table).normality[["skewness_p", "kurtosis_p"]].iloc[0].min()
    found = [sr.outliers(table, alpha=times * p).verdicts["normality"] for times in (0.99, 1.01)]
    assert found == ["plausible", "rejected"]


def test_a_clean_table_gets_one_paragraph_in_the_exploration():
    page = text_only(sr.explore(with_case([0, 0, 0], r=0.5)))
    assert [key for key in paragraphs(page) if key.startswith("outliers.cases")] == ["outliers.cases.main"]
    assert 'data-key="outliers.outlier_plot' not in page


def test_borderline_ends_a_tenth_past_the_cut():
    """A case at the distance t from 100 others has the classical D² = 100² t / (101² (99 / 100 + t / 101))."""
    cut = sr.outliers(with_case([0, 0, 0])).cuts.loc["classical", "cut"]
    for times in 1.05, 1.15:
        square = 0.99 * times * cut / ((100 / 101) ** 2 - times * cut / 101)
        result = sr.outliers(with_case([np.sqrt(square), 0, 0]))
        assert result.cuts.loc["classical", "largest"] == pytest.approx(times * cut, rel=0.02)
        assert ("on the verge" in said(result, "key")) == (times < 1.1)


def test_a_case_that_only_the_classical_distance_flags_is_out_of_the_robust_estimate():
    result = sr.outliers(with_case([0, 8.3, 0, 0, 0, 0, 0], 25))
    assert list(result.flagged.index) == ["odd"]
    np.testing.assert_allclose(result.estimates["robust_sd"], 1)


@pytest.mark.parametrize(("members", "named"), [(18, True), (17, False)])
def test_a_known_group_is_named_from_nine_tenths_of_the_outliers(members, named):
    frame = pd.DataFrame(normal(0, 120, 3)).assign(kind=["x"] * members + ["y"] * (120 - members))
    frame.iloc[:20, 1] += 9
    assert ("mainly from the group x" in said(sr.outliers(frame, groups="kind"), "cases")) == named


@pytest.mark.parametrize(("cases", "warned"), [(19, True), (20, False)])
def test_few_cases_are_under_five_for_each_variable(cases, warned):
    assert ("only a very distant case" in said(sr.outliers(with_case([0] * 4, cases - 1)), "cases")) == warned


def test_a_slight_skew_needs_no_logarithms():
    result = sr.outliers(np.exp(0.25 * normal(0, 5000, 2)))  # its skewness is 0.78
    assert result.verdicts["pattern"] == "skew"
    assert "advisable" not in said(result, "cases")


def test_a_one_sided_tail_with_no_valley_is_no_group():
    table = np.random.default_rng(0).normal(size=(1000, 3))
    table[:30, 0] = 2 + np.random.default_rng(1).exponential(6, 30)
    result = sr.outliers(table)
    assert len(result.look.outliers) >= 10
    assert result.verdicts["pattern"] == "stray"
