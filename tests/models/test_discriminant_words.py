"""What a discriminant analysis says, on data whose answer is known."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import said, sample, text_only, with_correlations

import statreport as sr


def built(means, sizes, spreads=None, correlation=None):
    """Groups a, b, ... with exactly these means, and exactly these spreads in every variable."""
    correlation = np.eye(len(means[0])) if correlation is None else correlation
    parts = [
        (with_correlations(correlation, size, seed) * spread + mean).assign(g="abcd"[seed])
        for seed, (mean, size, spread) in enumerate(zip(means, sizes, spreads or [1] * len(sizes), strict=True))
    ]
    return pd.concat(parts, ignore_index=True)


def on_a_line(gap, sizes=(200, 200), shape=stats.norm):
    """One variable with a distribution's own quantiles in each group, so that the error rate is Φ(−gap/2)."""
    values = [shape.ppf((np.arange(size) + 0.5) / size) + gap * at for at, size in enumerate(sizes)]
    return pd.DataFrame({"x": np.concatenate(values), "g": np.repeat(["a", "b"], sizes)})


@pytest.mark.parametrize(
    ("t", "verdict", "words", "test"),
    [
        (1.97, "none", "no significant difference", "is not rejected"),
        (2.03, "significant", "differ sig", "is rejected"),
    ],
)
def test_separation_at_the_tabled_t(t, verdict, words, test):
    """With 60 degrees of freedom it is 2.000."""
    result = sr.discriminant(built([[0], [t * np.sqrt(2 / 31)]], [31, 31]))
    assert result.verdicts["separation"] == verdict
    assert words in said(result, "key")
    assert test in said(result, "variables")
    assert ("discriminant.roots.section" in text_only(sr.Report(result))) == (verdict != "none")


@pytest.mark.parametrize(
    ("gap", "verdict", "words"),
    [
        (0.0, "chance", "no evidence"),
        (0.3, "moderate", "overlap"),
        (2.2, "moderate", "overlap"),
        (2.4, "high", "reliably"),
    ],
)
def test_accuracy_is_high_when_a_quarter_of_the_errors_of_guessing_remain(gap, verdict, words):
    """That is 12.5 % of two equal groups, at a gap of 2.30."""
    result = sr.discriminant(on_a_line(gap))
    assert result.verdicts["accuracy"] == verdict
    assert words in said(result, "conclusion")
    assert ("not reliably better" in said(result, "key")) == (verdict == "chance")


def test_a_high_percentage_that_guessing_gives_too_is_no_success():
    table = on_a_line(0.8, (380, 20))
    result = sr.discriminant(table)
    assert (result.separation, result.success) == ("significant", "chance")
    assert "not reliably better than the 95.0% of always guessing" in said(result, "key")
    assert "Most cases of the group b are misclassified" in said(result, "key")
    assert "differ on average" in said(result, "conclusion")
    equal = sr.discriminant(table, priors="equal")
    assert equal.success == "balanced"
    assert "Most cases" not in said(equal, "key")
    assert sr.discriminant(on_a_line(0.1, (380, 20)), priors="equal").success == "chance"


def test_the_headline_is_the_cross_validated_accuracy():
    """MASS's lda gets 154 of these women right, and 151 with CV = TRUE; 132 are healthy, of whom 114 are recognized."""
    result = sr.discriminant(sample("pima.csv"))
    assert "In cross-validation 75.5% of the cases are classified correctly, against 66.0%" in said(result, "key")
    assert "77.0" not in said(result, "key")
    assert "gets 77.0% right" in said(result, "classification")
    assert "86.4% of the group No and 54.4% of the group Yes" in said(result, "classification")
    assert "misclassifies 46 cases, and cross-validation 49" in said(result, "cases")
    assert len(result.misclassified) == 49
    assert "The gap is wide" not in said(result, "classification")


def test_a_rule_that_has_learned_its_cases_by_heart_is_called_flattered():
    result = sr.discriminant(built([[0] * 14, [2.4] + [0] * 13], [16, 16]))
    assert "The gap is wide" in said(result, "classification")


@pytest.mark.parametrize("options", [{}, {"method": "quadratic"}, {"priors": "equal"}])
def test_noise_is_seldom_called_a_difference_or_a_success(options):
    tables = (pd.DataFrame(np.random.default_rng(seed).normal(size=(45, 4))) for seed in range(40))
    results = [sr.discriminant(table.add_prefix("v").assign(g=list("aabbc") * 9), **options) for table in tables]
    assert sum(result.separation != "none" for result in results) <= 5
    assert sum(result.classifies for result in results) <= 3


def test_groups_that_differ_only_in_spread_are_found_by_the_quadratic_rule():
    table = built([[0, 0], [0, 0]], [60, 60], [1, 4])
    linear, quadratic = sr.discriminant(table), sr.discriminant(table, method="quadratic")
    assert (linear.separation, linear.success, quadratic.success) == ("none", "chance", "moderate")
    assert "try --method quadratic" in said(linear, "assumptions")
    assert "help to tell the groups" in said(quadratic, "conclusion")


@pytest.mark.parametrize(
    ("spread", "verdict", "words"), [(1.58, "equal", "does not reject"), (1.64, "unequal", "test rejects")]
)
def test_covariances_at_the_level_of_boxs_test(spread, verdict, words):
    """For one variable it is Bartlett's test, which at 0.001 and 2 x 51 cases rejects from a ratio of 1.605."""
    result = sr.discriminant(built([[0], [3]], [51, 51], [1, spread]))
    assert result.verdicts["covariances"] == verdict
    assert words in str(sr.Report(result).document.chapters[0].findings("assumptions")[1])


@pytest.mark.parametrize(("shape", "verdict"), [(stats.norm, "normal"), (stats.expon, "not_normal")])
def test_normality_is_judged_within_the_groups(shape, verdict):
    result = sr.discriminant(on_a_line(8, (50, 50), shape))
    assert result.verdicts["normality"] == verdict
    assert ("rejects normality in at least one group for x" in said(result, "assumptions")) == (verdict != "normal")


@pytest.mark.parametrize("flip", [[], [1]])
def test_a_root_names_its_groups_and_variables_the_right_way_round(flip):
    result = sr.discriminant(built([[-4, 3, 0], [0, 0, 0], [4, -3, 0]], [20, 20, 20]), flip=flip)
    high, low, up, down = ("a", "c", "v1", "v0") if flip else ("c", "a", "v0", "v1")
    assert f"Root 1 separates {high} (higher scores) from {low} (lower scores)" in said(result, "roots")
    assert f"higher values of {up} and lower values of {down}." in said(result, "roots")
    assert "Only the first root is significant" in said(result, "roots")
    assert "Root 2" not in said(result, "roots")
    assert "in telling the groups apart is v0" in said(result, "key")
    assert "The variable v2 adds nothing significant" in said(result, "variables")
    assert "is v0: its mean is lowest in the group a (-4) and highest in the group c (4)" in said(result, "groups")


def test_groups_that_are_bare_numbers_get_their_columns_name():
    table = on_a_line(4, (20, 20)).assign(g=[1] * 20 + [2] * 19 + [None])
    result = sr.discriminant(table, groups="g")
    assert "separates g = 2 (higher scores) from g = 1" in said(result, "roots")
    assert "chooses g = 2." in said(result, "predictions")


def test_a_contrast_of_correlated_variables_is_read_from_the_weights():
    result = sr.discriminant(built([[0, 0], [0.5, -0.4]], [40, 40], correlation=[[1, 0.97], [0.97, 1]]))
    assert "takes higher values of v0 and lower values of v1 than the other" in said(result, "roots")
    assert "v0 and v1 nearly follow from the others" in said(result, "variables")


def test_the_groups_that_are_alike_are_named():
    result = sr.discriminant(built([[0, 0], [6, 0], [6, 0.2], [0, 6]], [20] * 4))
    assert "most alike groups are b and c (D² = 0.04)" in said(result, "roots")
    assert "Of the 6 pairs of groups, 1 does not differ" in said(result, "roots")
    assert "Every root is significant" in said(result, "roots")
    assert "confused more often than b and c" in said(result, "classification")


def test_new_cases_that_are_doubtful_or_strange_and_old_ones_that_stray_are_named():
    table = on_a_line(4, (30, 30))
    new = pd.DataFrame({"x": [-0.5, 2.1, 20], "g": None})
    text = said(sr.discriminant(pd.concat([table, new], ignore_index=True)), "predictions")
    assert "chooses a (1) and b (2)" in text
    assert "0.8 or more: 62." in text
    assert "may belong to none: 63." in text
    assert "unusually far" not in said(sr.discriminant(table), "assumptions")
    table.loc[4, "x"] = -6
    assert "The case 5 lies unusually far" in said(sr.discriminant(table), "assumptions")


@pytest.mark.parametrize(("gap", "f_enter", "verdict"), [(0, 3.84, "none"), (1, 1000, "untested")])
def test_a_search_that_ends_empty_claims_no_more_than_it_knows(gap, f_enter, verdict):
    result = sr.discriminant(on_a_line(gap), stepwise=True, f_enter=f_enter)
    assert result.separation == verdict
    assert "No variable tells the groups apart well enough" in said(result, "key")
    assert ("no evidence" in said(result, "conclusion")) == (verdict == "none")
