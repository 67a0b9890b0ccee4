"""Normality, frequencies, rank correlations and their figures."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import said, sample, text_only, with_correlations

import statreport as sr
from statreport.analyses.describe import correlations
from statreport.core.chart import Boxes, Line
from statreport.plots.distributions import histogram_panel, quantile_panel

STEPS = (np.arange(40) + 0.5) / 40
NORMAL = stats.norm.ppf(STEPS)


def charts(result, name):
    return sr.Report(result).document.chapters[0].charts(name)


def with_shapiro_p(p):
    from scipy.optimize import brentq

    return NORMAL + brentq(lambda bend: stats.shapiro(NORMAL + bend * NORMAL**2).pvalue - p, 0, 1) * NORMAL**2


@pytest.mark.parametrize(
    ("p", "verdict", "words"),
    [
        (0.052, "not_rejected", "does not reject normality for any variable."),
        (0.048, "chance", "rejects normality for x. With 2 variables tested, that may be chance."),
        (0.026, "chance", "may be chance."),
        (0.024, "rejected", "rejects normality for x."),
    ],
)
def test_normality_at_its_levels(p, verdict, words):
    result = sr.describe(pd.DataFrame({"x": with_shapiro_p(p), "y": NORMAL}))
    assert result.verdicts["normality"] == verdict
    assert said(result, "normality").endswith(words)


@pytest.mark.parametrize(("bend", "is_slight"), [(0.04, True), (0.1, False)])
def test_a_slight_departure_among_many_cases_is_called_so(bend, is_slight):
    z = stats.norm.ppf((np.arange(3000) + 0.5) / 3000)  # W is near 1 − 2 · bend²
    assert ("departure is slight" in said(sr.describe(pd.DataFrame({"x": z + bend * z**2})), "normality")) == is_slight


def test_normal_noise_is_seldom_called_otherwise():
    tables = (np.random.default_rng(seed).normal(size=(30, 10)) for seed in range(40))
    assert sum(sr.describe(table).verdicts["normality"] == "rejected" for table in tables) <= 5


@pytest.mark.parametrize(("p", "words"), [(0.04, "test rejects the"), (0.06, "test does not reject the")])
def test_one_variable(p, words):
    values = stats.zscore(with_shapiro_p(p), ddof=1) * np.sqrt(40) + 100
    result = sr.describe(pd.DataFrame({"x": values}))
    assert "The mean of x is 100, with a 95% confidence interval from 97.977 to 102.02" in said(result, "key")
    assert words in said(result, "key")
    assert "describe.distributions.figure.1" in text_only(sr.Report(result))


def test_the_exploration_says_whether_the_variables_look_normal():
    assert 'data-key="describe.normality.main"' in text_only(sr.explore(sample("usarrests.csv")))


def test_variation_is_compared_only_where_it_has_a_meaning():
    frame = with_correlations(np.eye(2), 40)
    assert "v1 varies the most and v0 the least" in said(sr.describe(frame.add([100, 10])), "variables")
    assert "Relative to the mean" not in said(sr.describe(frame.add([100, 1])), "variables")
    assert sr.describe(frame).statistics["cv"].isna().all()


def test_a_long_table_is_sampled_with_a_note(monkeypatch):
    monkeypatch.setattr(correlations, "_KENDALL_BUDGET", 3000)
    report = sr.Report(result := sr.describe(with_correlations([[1, 0.5], [0.5, 1]], 6000), correlation="kendall"))
    assert result.correlation.iloc[0, 1] == pytest.approx(1 / 3, abs=0.03)  # 2/π · arcsin r
    assert result.normality["shapiro_w"].min() > 0.998
    assert [note for note in report.notes if "at random" in note] == [
        "Normality was tested on 5000 cases drawn at random.",
        "Kendall's correlations come from 3000 cases drawn at random.",
    ]


@pytest.mark.parametrize(("method", "peer"), [("pearson", stats.pearsonr), ("spearman", stats.spearmanr)])
def test_p_values_with_ties(method, peer):
    frame = with_correlations([[1, 0.4], [0.4, 1]], 30).round()
    result = sr.describe(frame, correlation=method)
    assert (result.correlation.iloc[0, 1], result.correlation_p.iloc[0, 1]) == pytest.approx(peer(frame.v0, frame.v1))


@pytest.mark.parametrize(("method", "symbol"), [("spearman", "ρ"), ("kendall", "τ")])
@pytest.mark.parametrize(("n", "words"), [(4, "not significant at the 5% level"), (5, "negatively correlated")])
def test_ranks_that_agree_perfectly_need_five_cases(method, symbol, n, words):
    """2 of the 24 orders of four cases do so by chance."""
    frame = pd.DataFrame({"x": 1.5 ** np.arange(n), "y": -(7.5 ** np.arange(n))})
    assert f"{words} ({symbol} = -1.00)" in said(sr.describe(frame, correlation=method), "key")


@pytest.mark.parametrize(
    ("r", "words", "equation"),
    [(0.8, "higher by 2.4", "v0 = 5 + 2.4 · v1"), (-0.8, "lower by 2.4", "v0 = 5 − 2.4 · v1"), (0.1, "not differ", "")],
)
def test_the_line_of_a_chosen_pair(r, words, equation):
    result = sr.describe(with_correlations([[1, r], [r, 1]], 30) * [3, 1] + [5, 0], scatter="v1,v0")
    assert words in said(result, "pair")
    assert str(charts(result, "scatter")[0].title[1]).startswith(equation)


@pytest.mark.parametrize("pair", ["FL", "FL,FL", "FL,sex", "FL,RW,CL"])
def test_a_scatter_plot_needs_two_variables(pair):
    with pytest.raises(sr.StatreportError, match="two of the numeric variables"):
        sr.describe(sample("crabs.csv"), scatter=pair)


def test_the_heat_maps_caption_agrees_with_its_colours():
    (chart,) = charts(
        sr.describe(with_correlations([[1, 0.95, -0.9], [0.95, 1, -0.9], [-0.9, -0.9, 1]], 20)), "heat_map"
    )
    assert "Red pairs rise together, blue pairs move in opposite directions" in str(chart.caption)
    image = sr.plot(sr.describe(with_correlations(np.eye(2), 20)), "heat_map").axes[0].images[0]
    (red, _, blue, _), (other_red, _, other_blue, _) = image.to_rgba(np.array([0.9, -0.9]))
    assert red > blue
    assert other_red < other_blue


def test_frequencies_with_counts_gaps_and_codes():
    frame = pd.DataFrame({"eye": ["blue", "brown", "brown", None], "dose": [1, 1, 2, 2], "w": [3, 4, 5, 8]})
    result = sr.describe(frame, counts="w")
    assert result.frequencies["count"].to_dict() == {"eye = blue": 3, "eye = brown": 9, "dose = 1": 7, "dose = 2": 13}
    text = said(result, "frequencies")
    assert "In eye, the most frequent category is brown, with 75.0% of the cases." in text
    assert "For eye, the cases with no value are not counted." in text
    mixed = sr.describe(frame, categories="dose", labels="none")
    assert list(mixed.statistics.index) == ["w"]
    assert mixed.frequencies["percent"]["dose = 2"] == 50
    bars = charts(result, "bars")[0].panels[0].layers[0]
    assert list(bars.right) == [3, 9]


@pytest.mark.parametrize(
    "values", [NORMAL, NORMAL * 1e-9 + 1, np.arange(40) % 5 + 1.0, np.arange(11) / 10, STEPS * 1e12]
)
def test_a_histogram_holds_every_case(values):
    bars = next(layer for layer in histogram_panel(values).layers if isinstance(layer, Boxes))
    assert bars.top.sum() == len(values)
    assert 4 <= len(bars.top) <= 15


def test_a_thinned_quantile_plot_keeps_its_ends_and_normal_values_lie_on_its_line():
    values = 7 + 2 * stats.norm.ppf((np.arange(9000) + 0.625) / 9000.25)
    points = quantile_panel(values[::-1]).layers[1]
    assert len(points.x) <= 250
    assert points.y[[0, -1]].tolist() == values[[0, -1]].tolist()
    assert points.y == pytest.approx(7 + 2 * points.x)


def test_of_many_variables_the_least_normal_are_drawn_first():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 14))).add_prefix("v").assign(v9=np.exp(2 * NORMAL))
    first = charts(sr.describe(frame), "distributions")[0]
    assert first.panels[0].title == "v9"
    assert "numbers 1 to 4 of 14" in str(first.caption)


def test_a_stars_rays_follow_its_case():
    frame = pd.DataFrame({"a": [9, 1, 5], "b": [0.1, 0.5, 0.9], "c": [3, 2, 8]}, ["p", "q", "r"])
    layers = charts(sr.describe(frame, stars="p"), "stars")[0].panels[0].layers
    outline = [layer for layer in layers if isinstance(layer, Line)][1]
    rays = np.hypot(outline.x, outline.y)[:3]
    assert (rays - rays[1]) / (rays[0] - rays[1]) == pytest.approx([1, 0, 1 / 6])
