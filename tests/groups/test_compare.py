"""The comparison's choices and sentences, on data whose answer is known."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import json_tables, needs_r, paragraphs, r_tables, said, sample, text_only, written

import statreport as sr
from statreport.preparation.pipeline import Preparation


def normal(n, mean=0.0, sd=1.0):
    """As normal as n values can be, with exactly this mean and deviation."""
    return mean + sd * stats.zscore(stats.norm.ppf((np.arange(n) + 0.5) / n), ddof=1)


def skewed(n, shape):
    return stats.gamma.ppf((np.arange(n) + 0.5) / n, shape)


def table(**variables):
    """Each variable as its values in the groups a, b, ..."""
    sizes = [len(part) for part in next(iter(variables.values()))]
    random = np.random.default_rng(0)
    columns = {name: np.concatenate([*map(random.permutation, parts)]) for name, parts in variables.items()}
    return pd.DataFrame(columns).assign(g=np.repeat(list("abcd"[: len(sizes)]), sizes))


def compared(**variables):
    return sr.compare(table(**variables), groups="g")


def with_p(p, n=20):
    """Two groups whose t-test has this p."""
    return [normal(n), normal(n, stats.t.isf(p / 2, 2 * n - 2) * np.sqrt(2 / n))]


@pytest.mark.parametrize(
    ("parts", "test", "words"),
    [
        ([normal(20), normal(20, 1)], "t_test", "does not reject equal variances. Student's t-test is used for x."),
        ([normal(20), normal(20, 1, 3)], "welch_t", "rejects equal variances for x. Welch's t-test"),
        ([normal(20), skewed(20, 0.5)], "mann_whitney", "rejects normality in at least one group for x."),
        ([normal(20)] * 3, "anova", "does not reject normality in any group."),
        ([normal(20), normal(20), normal(20, 0, 4)], "welch_anova", "Welch's ANOVA"),
        ([normal(20), normal(20), skewed(20, 0.5)], "kruskal_wallis", "Kruskal–Wallis test"),
        ([np.arange(29) % 2] * 2, "mann_whitney", "Mann–Whitney"),
        ([np.arange(30) % 2] * 2, "t_test", "large enough"),
        ([skewed(50, 1)] * 2, "mann_whitney", "Mann–Whitney"),  # a skewness near 2 needs about 80 cases
        ([skewed(120, 1)] * 2, "t_test", "large enough"),
        ([np.r_[normal(500), 1e4], normal(500)], "mann_whitney", "Mann–Whitney"),
        ([normal(9), np.full(9, 0.1)], "mann_whitney", "all cases of some group have the same value"),
    ],
)
def test_the_assumptions_choose_the_test(parts, test, words):
    result = compared(x=parts)
    assert result.decisions["test"]["x"] == test
    assert words in said(result, "assumptions")
    peers = {
        "t_test": stats.ttest_ind,
        "welch_t": lambda *two: stats.ttest_ind(*two, equal_var=False),
        "mann_whitney": lambda *two: stats.mannwhitneyu(*two, method=_as_in_r(two)),
        "anova": stats.f_oneway,
        "kruskal_wallis": stats.kruskal,
    }
    if test in peers and np.ptp(parts[1]):
        assert result.decisions["p"]["x"] == pytest.approx(peers[test](*parts).pvalue)


def _as_in_r(parts):
    values = np.concatenate(parts)
    return "exact" if max(map(len, parts)) < 50 and len(set(values)) == len(values) else "asymptotic"


@pytest.mark.parametrize(
    ("p", "verdict", "words"), [(0.049, "clear", "by g differ significantly in x"), (0.051, "none", "do not differ")]
)
def test_one_variable_at_the_level(p, verdict, words):
    result = compared(x=with_p(p))
    assert result.verdicts["difference"] == verdict
    assert words in said(result, "key")
    assert ("no evidence" in said(result, "conclusion")) == (verdict == "none")


@pytest.mark.parametrize(("p", "differing"), [(0.016, ["x"]), (0.017, [])])
def test_holms_correction_decides(p, differing):
    result = compared(x=with_p(p), y=with_p(0.9), z=with_p(0.9))
    assert result.differing == differing
    assert ("For x, a difference is significant only before" in said(result, "differences")) == (not differing)


def test_noise_is_seldom_called_different_and_then_the_report_stops():
    random = np.random.default_rng(0)
    results = [compared(**{name: random.exponential(size=(3, 12)) for name in "uvwxyz"}) for _ in range(50)]
    quiet = [result for result in results if result.difference == "none"]
    assert len(quiet) >= 43
    page = text_only(sr.Report(quiet[0]))
    assert "compare.pairs" not in page
    assert "highest" not in page


def test_a_difference_that_only_the_variables_together_show():
    size, rest = np.tile(normal(20, 0, 10), 2), np.random.default_rng(0).normal(size=40)
    result = sr.compare(table(x=[normal(20)] * 2).assign(x=size, y=size + rest + np.repeat([0, 3], 20)))
    assert result.verdicts == {"difference": "joint", "together": "different", "covariances": "equal"}
    assert "They do differ when the variables are tested together" in said(result, "key")
    assert "the means differ between the groups (Hotelling's T²" in said(result, "together")


@pytest.mark.parametrize(("shift", "top", "bottom"), [(3, "b", "a"), (-3, "a", "b")])
def test_the_higher_group_is_named_first(shift, top, bottom):
    text = said(compared(x=[normal(20, 10), normal(20, 10 + shift)]), "differences")
    assert f"{10 + max(shift, 0)} in the group {top}, higher by 3 than in the group {bottom}" in text
    assert "interval 2.36 to 3.64; t(38) = 9.49; d = 3.00; p < 0.001" in text  # 3 ± 2.024 · √0.1
    ranks = said(compared(x=[skewed(21, 0.5), skewed(21, 0.5) + shift]), "key")
    assert f"higher in the group {top} than in the group {bottom}, with medians" in ranks


def test_equal_medians_give_way_to_mean_ranks():
    text = said(compared(x=[np.repeat([1, 2], [12, 13]), np.repeat([2, 3], [13, 12])]), "key")
    assert "higher in the group b than in the group a, with mean ranks of 34.62 and 16.38" in text


def test_the_ends_and_the_pairs_of_three_groups():
    result = compared(x=[normal(20, 5), normal(20, 9), normal(20, 5.1)], y=[normal(20, m) for m in (1, 3, 5)])
    assert "x is highest in the group b, at 9, and lowest in the group a, at 5 (F(2, 57)" in said(result, "differences")
    assert "In x, all pairs differ except a – c." in said(result, "pairs")
    assert "In y, every group differs from every other." in said(result, "pairs")


@pytest.mark.parametrize(("d", "size"), [(0.49, "small"), (0.51, "of medium"), (0.79, "of medium"), (0.81, "large")])
def test_cohens_words_for_d(d, size):
    assert f"The effect is {size}" in said(compared(x=[normal(200), normal(60, d)]), "differences")


@pytest.mark.parametrize(
    ("eta2", "size"), [(0.059, "small"), (0.061, "of medium"), (0.139, "of medium"), (0.141, "large")]
)
def test_cohens_words_for_eta_squared(eta2, size):
    step = np.sqrt(eta2 / (1 - eta2) * 297 / 200)
    assert f"The effect is {size}" in said(compared(x=[normal(100, m * step) for m in range(3)]), "differences")


@pytest.mark.parametrize(("sd", "verdict", "criterion"), [(1, "equal", "Wilks"), (4, "unequal", "Pillai")])
def test_boxs_test_chooses_the_criterion(sd, verdict, criterion):
    result = compared(x=[normal(30), normal(30), normal(30, 0, sd)], y=[normal(30)] * 3)
    assert result.verdicts["covariances"] == verdict
    assert f"do not differ significantly ({criterion}" in said(result, "together")


def test_the_largest_difference_leads():
    result = compared(x=[normal(20), normal(20, 1.5)], y=[normal(20), normal(20, 4)], z=[normal(20), normal(20, 2)])
    assert "The mean of y is 4" in said(result, "key")
    assert sr.Report(result).document.chapters[0].charts("overview")[0].panels[0].title == "y"


def test_pairs_are_judged_by_the_test_that_applies():
    """The wide third group swamps the pooled variance, so Tukey's test can't tell the two narrow ones apart."""
    result = compared(x=[normal(20), normal(20, 2), normal(20, 40, 20)])
    assert result.pairs["p"]["x: a - b"] > 0.5
    assert "In x, every group differs from every other." in said(result, "pairs")


def test_games_howell_and_dunn_from_their_definitions():
    parts = [normal(8, 0, 1).round(), normal(12, 2, 3).round(), normal(15, 4, 2).round()]
    pairs, (first, second) = compared(x=parts).pairs, parts[:2]
    welch = stats.ttest_ind(first, second, equal_var=False)
    expected = stats.studentized_range.sf(abs(welch.statistic) * np.sqrt(2), 3, welch.df)
    assert pairs["games_howell_p"]["x: a - b"] == pytest.approx(expected, abs=1e-5)
    ranks = stats.rankdata(np.concatenate(parts))
    z = (ranks[20:].mean() - ranks[:8].mean()) / np.sqrt(ranks.var(ddof=1) * (1 / 8 + 1 / 15))
    assert pairs["dunn_p"]["x: a - c"] == pytest.approx(3 * 2 * stats.norm.sf(z))


def test_the_scale_the_origin_and_the_order_change_no_test():
    frame = pd.read_csv(sample("iris.csv"))
    moved = frame.assign(**{name: 1e8 - 100 * frame[name] for name in frame.columns[:4]}).sample(frac=1, random_state=0)
    first, second = sr.compare(frame), sr.compare(moved)
    for name in ("tests", "manova", "box"):
        pd.testing.assert_frame_equal(getattr(first, name), getattr(second, name), rtol=1e-6)


COUNTS = pd.DataFrame({"g": list("aabb"), "smokes": ["no", "yes"] * 2, "Freq": [40, 10, 20, 30]})


def test_counts_weigh_the_cross_table():
    counted = sr.compare(COUNTS, groups="g", counts="Freq")
    listed = sr.compare(
        COUNTS.loc[COUNTS.index.repeat(COUNTS["Freq"]), ["g", "smokes"]].reset_index(drop=True), groups="g"
    )
    assert counted.independence["chi2"].item() == listed.independence["chi2"].item() == pytest.approx(50 / 3)
    assert counted.sizes["size"].tolist() == [50, 50]
    assert "yes makes up 60.0% of the group b, but 20.0% of the group a (χ²(1) = 16.67" in said(counted, "categories")


def test_small_counts_get_fishers_test():
    """The lady tasting tea: 2 of the 70 choices are as extreme."""
    tea = pd.DataFrame({"poured": [0] * 4 + [1] * 4, "said": [0] * 4 + [1] * 4})
    result = sr.compare(tea, groups="poured", categories="said")
    assert result.decisions.loc["said", ["test", "p"]].tolist() == ["fisher", pytest.approx(2 / 70)]
    assert "1 makes up 100.0% of the group poured = 1" in said(result, "key")
    assert str(result.coverage) == "The analysis covers 8 cases and 1 variable."
    assert "Fisher's exact test is used. The hypothesis is rejected for said." in said(result, "categories")


@pytest.mark.parametrize(
    ("change", "options", "reason"),
    [
        (lambda frame: frame.drop(columns="g"), {}, "no groups to compare"),
        (lambda frame: frame.assign(h=["p", "q"] * 6), {}, "hold categories: g and h"),
        (lambda frame: frame, {"groups": "g", "where": "g == 'a'"}, "needs two groups"),
        (lambda frame: frame, {"groups": "x"}, "too many to be groups"),
    ],
)
def test_refusals(change, options, reason):
    with pytest.raises(sr.StatreportError, match=reason):
        sr.compare(change(table(x=[normal(6), normal(6, 0.1)], y=[normal(6)] * 2)), **options)


def _awkward(kind):
    random = np.random.default_rng(1)
    frame = table(**{name: random.normal(size=(3, 5)) for name in ("abcdefhijklmnop" if kind == "wide" else "xyz")})
    return {
        "singular": lambda: frame.assign(z=2 * frame["x"] - frame["y"]),
        "wide": lambda: frame,
        "single": lambda: frame.iloc[:11],
        "empty": lambda: frame.assign(g=pd.Categorical(frame["g"], list("aebc"))),
        "emptied": lambda: frame.assign(x=frame["x"].where(frame["g"] != "b")),
        "ungrouped": lambda: frame.assign(g=frame["g"].where(frame.index > 0)),
    }[kind]()


@pytest.mark.parametrize(
    ("kind", "reasons", "has_manova"),
    [
        ("singular", ["z is constant or follows from others"], True),
        ("wide", ["15 variables can't be tested together", "12 at most"], False),
        ("single", ["The group c has only one case", "the group c has too few cases"], True),
        ("empty", ["The group e has no case"], True),
        ("emptied", ["The group b has no case"], True),
        ("ungrouped", ["1 case has no group"], True),
    ],
)
def test_what_cannot_be_computed_is_explained_and_the_rest_appears(kind, reasons, has_manova):
    report = sr.Report(sr.compare(_awkward(kind), groups="g"))
    text, tables = (
        " ".join([*paragraphs(text_only(report)).values(), *report.notes]),
        json_tables(written(report, "json")),
    )
    assert all(reason in text for reason in reasons)
    assert tables["compare.tests"]["p"].notna().all()
    assert ("compare.manova" in tables) == has_manova


def test_the_exploration_compares_groups_on_its_one_reading(monkeypatch):
    readings, whole = [], Preparation.whole
    monkeypatch.setattr(Preparation, "whole", lambda self, source: readings.append(source) or whole(self, source))
    results = sr.explore(sample("crabs.csv"), groups="sex").results
    assert len(readings) == 1
    assert results["compare"].dataset is results["describe"].dataset is results["pca"].dataset
    assert "compare" not in sr.explore(sample("usarrests.csv")).results


def test_a_recipe_reads_a_table_of_numbers_once(tmp_path):
    steps = "".join(f'[[step]]\nanalysis = "{name}"\n' for name in ("describe", "pca", "compare"))
    (tmp_path / "iris.csv").write_bytes(sample("iris.csv").read_bytes())
    (tmp_path / "r.toml").write_text(f'format = 1\n[data]\nfile = "iris.csv"\n{steps}')
    assert len({id(result.dataset.values) for result in sr.run(tmp_path / "r.toml").results.values()}) == 1


@needs_r
def test_r_agrees_on_two_groups_and_on_cross_tables(tmp_path):
    crabs = sr.compare(sample("crabs.csv"), groups="sex", exclude_cases="9-96")
    report = sr.Report(crabs, sr.compare(sample("farms.csv"), groups="Manag"), sr.describe(COUNTS, counts="Freq"))
    ours, theirs = json_tables(written(report, "json")), r_tables(report, tmp_path)
    assert {"two_groups", "independence", "frequencies"} <= {key.partition(".")[2] for key in theirs}
    for key, reference in theirs.items():
        np.testing.assert_allclose(ours[key][reference.columns].astype(float), reference, atol=1e-4, err_msg=key)
