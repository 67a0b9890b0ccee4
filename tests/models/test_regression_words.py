"""Verdicts and sentences, on data whose answer is known."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import paragraphs, said, text_only, with_correlations

import statreport as sr

N = 200


def model(y, **columns):
    options = {key: columns.pop(key) for key in ("stepwise", "test_share") if key in columns}
    return sr.regression(pd.DataFrame({**columns, "y": y}), response="y", **options)


def normals(seed, count=2, n=N):
    return np.random.default_rng(seed).normal(size=(count, n))


def correlated(r, n=N):
    """Two columns with exactly this correlation."""
    return np.asarray(with_correlations(np.array([[1, r], [r, 1]]), n)).T


@pytest.mark.parametrize(
    ("r", "verdict", "words"),
    [
        (0.135, "none", "no significant linear relation"),  # the critical r is 0.139
        (0.142, "weak", "explains only 2.0%"),
        (0.50, "weak", "explains only 25.0%"),
        (0.51, "clear", "explains 26.0%"),
        (1 - 1e-9, "clear", "explains 100.0%"),
    ],
)
def test_the_strength_of_a_relation(r, verdict, words):
    x, y = correlated(r)
    fit = model(y, x=x)
    assert fit.verdicts["relation"] == verdict
    assert words in said(fit, "key")
    assert ("zero is rejected" in said(fit, "model")) == (verdict != "none")


def test_an_identity_is_called_one():
    a, b = normals(0)
    fit = model(1e6 + 0.1 * a, a=a, b=b)
    assert fit.verdicts["relation"] == "exact"
    assert fit.coefficients["b"]["b"] == 0
    assert "identity" in said(fit, "conclusion")


@pytest.mark.parametrize(("auc", "verdict"), [(0.55, "none"), (0.68, "weak"), (0.72, "clear")])
def test_the_strength_of_a_logistic_model(auc, verdict):
    scores = stats.norm.ppf((np.arange(100) + 0.5) / 100)
    fit = model(np.repeat([0, 1], 100), x=np.r_[scores, scores + np.sqrt(2) * stats.norm.ppf(auc)])
    assert fit.verdicts["relation"] == verdict
    assert ("poorly" in said(fit, "key")) == (verdict == "weak")


@pytest.mark.parametrize("stepwise", ["none", "backward", "forward"])
@pytest.mark.parametrize("logistic", [False, True])
def test_noise_is_rarely_a_relation_even_after_selection(stepwise, logistic):
    found = 0
    for seed in range(12):
        y, *others = normals(seed, 11, 100)
        fit = model(y > 0 if logistic else y, stepwise=stepwise, **{f"x{at}": x for at, x in enumerate(others)})
        found += fit.relation != "none"
    assert found <= 2


def test_selection_among_more_predictors_than_cases_finds_only_what_is_there():
    y, *others = normals(1, 41, 25)
    columns = {f"x{at}": x for at, x in enumerate(others)}
    assert model(y, stepwise="forward", **columns).verdicts["relation"] == "none"
    assert model(y + 2 * others[7], stepwise="forward", **columns).verdicts["relation"] == "clear"


def test_a_predictor_that_idle_ones_drown_is_still_named():
    matrix = np.eye(11)
    matrix[0, 1] = matrix[1, 0] = 0.85
    fit = sr.regression(with_correlations(matrix, 13), response="v0")
    assert fit.verdicts["relation"] == "none"
    assert "v1 is correlated with the response beyond chance (r = 0.85)" in said(fit, "key")
    assert "no significant" not in said(fit, "key")


def test_where_nothing_is_found_the_report_stops():
    y, a, b = normals(2, 3)
    page = text_only(sr.Report(model(y, a=a, b=b)))
    assert "don't show that this model can predict" in " ".join(paragraphs(page).values())
    assert not [key for key in paragraphs(page) if "equation" in key or "influence" in key or ".term" in key]
    assert page.count("<figure") <= 1


def test_directions_sizes_and_baselines_are_told_as_they_are():
    up, down, idle, noise = normals(3, 4)
    g = np.tile(["a", "b"], N // 2)
    y = 2 * up - 3 * down + 5 * (g == "b") + noise / 1000
    fit = model(y, up=up, down=3000 * down, idle=idle, g=g)
    assert "y rises with up; falls with rising down; differs between the categories of g" in said(fit, "key")
    text = said(fit, "model")
    assert "Where up is higher by 1, y is on average higher by 2" in text
    assert "Where down is higher by 1000, y is on average lower by 1.000" in text
    assert re.search(r"Where g is b rather than a, y is on average higher by (5.00|4.99)", text)
    assert "no association is shown for idle." in text
    assert "other way" not in text
    assert re.search(r"− 0.00(1|0999)\d*\s·\sdown", text)


def test_an_odds_ratio_is_that_of_the_cross_table():
    fit = model(np.repeat(["no", "yes"] * 2, [60, 20, 30, 40]), g=np.repeat(["a", "b"], [80, 70]))
    assert "Where g is b rather than a, the odds of y = yes are 4.0 times as high" in said(fit, "model")


def test_a_reversed_sign_is_pointed_out():
    a, b, noise = normals(4, 3)
    assert said(model(2 * a + noise / 4 - (a + b / 2), a=a, b=a + b / 2), "model").count("the other way") == 1


@pytest.mark.parametrize(("vif", "verdict"), [(9.9, "low"), (10.1, "high")])
def test_collinearity(vif, verdict):
    a, b = correlated(np.sqrt(1 - 1 / vif))
    fit = model(a + normals(5)[0], a=a, b=b)
    assert fit.verdicts["collinearity"] == verdict
    assert ("largely repeat" in said(fit, "key")) == (verdict == "high")
    assert ("not serious" in said(fit, "predictors")) == (verdict == "low")


@pytest.mark.parametrize(("n", "verdict"), [(9, "few"), (10, "enough")])
def test_few_cases(n, verdict):
    y, a, b = normals(6, 3, n)
    assert model(y, a=a, b=b).verdicts["size"] == verdict
    assert model(np.arange(N) < n, a=normals(6)[0], b=normals(6)[1]).verdicts["size"] == verdict


FAULTS = {
    "linearity": (lambda x, e, k: x + k * x**2 / 2 + e, "follow a curve"),
    "variance": (lambda x, e, k: x + e * np.exp(k * x / 2), "variance is not constant"),
    "normality": (lambda x, e, k: x + e + k * e**2 / 2, "not normally distributed"),
    "independence": (lambda x, e, k: x + e + k * np.roll(e, 1), "successive cases are correlated"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_an_assumption_is_met_slightly_off_or_violated(name):
    make, words = FAULTS[name]
    for size, n, verdict in ((0, N, "met"), (0.1, 5000, "doubtful"), (1, N, "violated")):
        x, noise = normals(7, n=n)
        fit = model(make(x, noise, size), x=x)
        assert fit.verdicts[name] == verdict
        assert (words in said(fit, "key")) == (verdict == "violated")
        assert ("is rejected" in said(fit, "assumptions")) == (verdict != "met")


def test_unequal_variance_can_undo_a_significance():
    """The small group varies much more, so the pooled variance makes its mean look surer than it is."""
    spread = np.tile([-1.0, 1], 50) * np.repeat([1, 10], [90, 10])
    small = np.arange(100) >= 90
    assert "decide otherwise about x" in said(model(spread + 3 * small, x=small * 1), "assumptions")
    assert "the same predictors significant" in said(model(spread + 30 * small, x=small * 1), "assumptions")


def test_sound_models_are_seldom_faulted():
    verdicts = [model(a + b + e, a=a, b=b).verdicts for a, b, e in (normals(seed, 3, 50) for seed in range(40))]
    assert sum("violated" in each.values() for each in verdicts) <= 4
    assert sum(each["influence"] != "none" for each in verdicts) <= 6


def test_a_curve_is_reported_although_no_line_fits():
    x = np.random.default_rng(0).permutation(np.linspace(-1, 1, N))
    fit = model(x**2 + normals(8)[0] / 10, x=x)
    assert fit.verdicts["relation"] == "none"
    assert "follow a curve" in said(fit, "key")


def test_probabilities_of_the_wrong_shape_are_reported():
    x, chance = normals(9, n=1000)[0], np.random.default_rng(0).random(1000)
    assert model(chance < 1 / (1 + np.exp(-x)), x=x).verdicts["calibration"] == "met"
    assert model(chance < 1 / (1 + np.exp(1 - x - x**2)), x=x).verdicts["calibration"] == "violated"


@pytest.mark.parametrize(
    ("r", "last", "verdict", "words"),
    [
        (0.8, (0, 0), "none", "No case is an outlier"),
        (0.8, (0, 4), "some", "misses 1 case by more than chance allows: case 41"),
        (0.0, (20, 25), "decisive", "rests on 1 unusual case (case 41)"),
        (0.8, (-1, 99), "hiding", "A relation is hidden by 1 unusual case (case 41)"),
    ],
)
def test_one_case_can_make_or_hide_a_result(r, last, verdict, words):
    x, y = np.column_stack([correlated(r, 40), last])
    fit = model(y, x=x)
    assert fit.verdicts["influence"] == verdict
    assert words in said(fit, "influence")
    assert (f"R² is {r * r:.2f} instead of" in said(fit, "influence")) == (verdict != "none")
    assert ("unusual case" in said(fit, "key")) == (verdict in ("decisive", "hiding"))


def test_a_slope_from_one_case_is_reported():
    """Anscombe's fourth set."""
    y = [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89]
    fit = model(y, x=[8.0] * 7 + [19] + [8] * 3)
    assert fit.verdicts["influence"] == "decisive"
    assert "rests on 1 unusual case (case 8)" in said(fit, "key")


@pytest.mark.parametrize("logistic", [False, True])
@pytest.mark.parametrize(("slope", "verdict"), [(1, "holds"), (0.25, "weaker"), (-1, "fails")])
def test_validation_judges_the_test_cases(logistic, slope, verdict):
    x, noise = normals(10, n=600)
    y = x + noise / 2 > 0 if logistic else x + noise / 2
    held = model(y, x=x, test_share=0.3).trial.tested.rows
    x[held] = slope * x[held] + (1 - abs(slope)) * normals(11, n=len(held))[0] * logistic / 2
    fit = model(y, x=x, test_share=0.3)
    assert fit.verdicts["validation"] == verdict
    test, training = map(float, re.findall(r"is (\S+), against (\S+)", said(fit, "validation"))[0])
    assert (test < training - 0.1) == (verdict != "holds")
    assert ("holds up" in said(fit, "validation")) == (verdict == "holds")


def test_a_rare_event_is_not_praised_for_its_accuracy():
    x, noise = normals(12, n=1000)
    assert "no better than such guessing" in said(model(x + 2 * noise > 3.5, x=x), "key")
    assert "no better than such guessing" not in said(model(x + noise > 0, x=x), "key")
