"""The description's sentences, on data whose answer is known."""

import numpy as np
import pandas as pd
import pytest
from support import said, with_correlations

import statreport as sr


@pytest.mark.parametrize(("r", "sign", "tendency"), [(0.7, "positive", "higher"), (-0.7, "negative", "lower")])
def test_the_strongest_pair_and_its_direction(r, sign, tendency):
    result = sr.describe(with_correlations([[1, 0.1, 0], [0.1, 1, r], [0, r, 1]], 50))
    assert f"a {sign} one, between v1 and v2 (r = {r:.2f})" in said(result, "key")
    assert "Of the 3 correlations, 1 is significant" in said(result, "correlations")
    assert said(result, "conclusion").endswith(f"higher values of v1 tend to have {tendency} values of v2.")


@pytest.mark.parametrize(("r", "verdict", "words"), [(0.35, "none", "not significant"), (0.37, "clear", "positively")])
def test_two_variables_at_the_tabled_critical_value(r, verdict, words):
    """For 30 cases it is 0.361."""
    result = sr.describe(with_correlations([[1, r], [r, 1]], 30))
    assert result.verdicts["correlations"] == verdict
    assert words in said(result, "key")


def test_noise_is_seldom_called_correlated():
    tables = (np.random.default_rng(seed).normal(size=(30, 6)) for seed in range(60))
    assert sum(sr.describe(table).verdicts["correlations"] != "none" for table in tables) <= 8


def test_a_correlation_that_one_case_makes_is_said_to_be_so():
    frame = with_correlations(np.eye(3), 40)
    frame.loc[40] = [20, 20, 0]
    result = sr.describe(frame)
    assert result.verdicts["correlations"] == "one_case"
    assert "rests on the case 41, without which it is 0.00" in said(result, "key")


@pytest.mark.parametrize(
    ("ratio", "verdict", "words"), [(2.9, "similar", "similar"), (3.1, "unequal", "for v0 to 3.1")]
)
def test_spreads(ratio, verdict, words):
    result = sr.describe(with_correlations(np.eye(2), 40) * [1, ratio])
    assert result.verdicts["spreads"] == verdict
    assert words in said(result, "variables")


def test_skewness_has_a_side_and_a_binary_variable_has_no_tail():
    steps = (np.arange(200) + 0.5) / 200
    frame = pd.DataFrame({"up": -np.log(steps), "down": np.log(1 - steps), "even": steps, "rare": 1.0 * (steps < 0.05)})
    text = said(sr.describe(frame), "variables")
    assert "The variable up is skewed to the right. The variable down is skewed to the left." in text
    assert text.endswith("The variables up and down have outlying values.")
    assert sr.describe(frame[["even", "rare"]]).verdicts["shape"] == "symmetric"
