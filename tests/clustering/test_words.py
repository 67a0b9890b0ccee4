"""What the reports say of clusters, on data whose truth is known."""

import json
import re
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from known_clusters import frame, normal, round_groups, with_remote
from support import paragraphs, said, sample, text_only, written

import statreport as sr
from statreport.clustering import structure

BOTH = pytest.mark.parametrize("fit", [sr.cluster, sr.kmeans])


def two_stripes(gap, cases=60):
    """Two even stretches of length 1 on a line. A case's mean distance within its own is about 1/3."""
    stretch = np.linspace(0, 1, cases // 2)
    return frame(np.r_[stretch, stretch + 1 + gap][:, None])


def three_levels(seed=0):
    """a and b rise from cluster to cluster, c falls, and d is noise. The sizes are 20, 14 and 10."""
    level = np.repeat([0, 1, 2], [20, 14, 10])
    noise = normal(np.random.default_rng(seed), 44, 4)
    return frame(np.column_stack([20 * level, 15 * level, -30 * level, 3 * (np.arange(44) % 2)]) + noise)


def keys(*results, **options):
    return set(re.findall(r'data-key="([^"]+)"', text_only(sr.Report(*results, **options))))


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (two_stripes(2), "sharply separated"),
        (frame(round_groups(np.random.default_rng(0), 60, 3, 3, 6)[0]), "well separated"),
        (frame(round_groups(np.random.default_rng(0), 90, 12, 3, 7)[0]), "distinct, though not far apart"),
        (two_stripes(0.01, 200), "natural groups is weak"),
    ],
)
def test_the_first_page_and_the_text_give_one_verdict(table, words):
    result = sr.kmeans(table, cluster_on="raw", clusters=2 if table.shape[1] == 1 else None)
    assert words in said(result, "key")
    assert words in said(result, "centres")
    weak = "weak" in words
    assert ("boundaries are uncertain" if weak else "a clear cluster structure") in said(result, "conclusion")
    assert ("but not clearly above" if weak else "and also clearly above") in said(result, "centres")


def test_the_shares_of_variance_are_the_datas_and_those_of_chance():
    """Halving normal data explains 2/π, and halving uniform data 3/4. Ward's halves are a little worse."""
    table = two_stripes(2, 200)
    text = said(sr.cluster(table, clusters=2), "tree")
    own, of_normal, of_uniform = map(int, re.findall(r"(\d+)%", text))
    assert own == round(100 * 1.5**2 / table["a"].var(ddof=0))
    assert 57 <= of_normal <= 65
    assert 68 <= of_uniform <= 76


@BOTH
def test_noise_is_not_interpreted(fit):
    result = fit(frame(normal(np.random.default_rng(1), 50, 4, 0.5)))
    assert re.fullmatch(r"[\w -]+ gives no evidence of natural groups\.", said(result, "key"))
    assert said(result, "conclusion") == "No natural groups were demonstrated in the data."
    assert not re.search("high values|typical", " ".join(paragraphs(text_only(sr.Report(result))).values()))
    assert not {key for key in keys(result) if "stability" in key or "silhouettes" in key}


def test_the_exploration_of_noise_stops_at_the_tree():
    page = text_only(sr.explore(frame(normal(np.random.default_rng(1), 28, 4))))
    assert set(re.findall(r'data-key="cluster\.(\w+)\.(?:table|figure)', page)) == {"tree", "variable_tree"}


@BOTH
def test_a_count_that_was_asked_for_is_described_without_a_claim(fit):
    result = fit(frame(normal(np.random.default_rng(1), 50, 4, 0.5)), clusters=3)
    assert "only a convenient division" in said(result, "key")
    assert "high values of" in said(result, "profiles")
    assert "No natural groups" in said(result, "conclusion")


def test_few_cases_prove_nothing_either_way():
    few, more = (sr.cluster(normal(np.random.default_rng(2), cases, 3)) for cases in (19, 20))
    assert ["With so few objects" in said(result, "tree") for result in (few, more)] == [True, False]


@BOTH
def test_each_cluster_is_set_against_the_others(fit):
    table = three_levels()
    result = fit(table, clusters=3, cluster_on="raw")
    text = paragraphs(text_only(sr.Report(result)))
    first, _middle, last = (text[f"{result.analysis}.profiles.C{number}"] for number in (1, 2, 3))
    assert re.search(r"has 20 members.* high values of c, and low values of [ab] and [ab]\.", first)
    assert re.search(r"has 10 members.* high values of [ab] and [ab], and low values of c\.", last)
    name, own, others = re.search(r"differs most in (\w), with a mean of (\S+) against (\S+)\.$", first).groups()
    stated = [float(number.replace("−", "-")) for number in (own, others)]
    assert stated == pytest.approx([table[name][:20].mean(), table[name][20:].mean()], abs=0.05)
    assert sorted(re.findall(r"\b[a-d]\b", said(result, "conclusion").split("rests")[1])) == ["a", "b", "c"]
    assert re.search(r"Cluster 1 has high values of c, and low values of [ab] and [ab]\.", said(result, "key"))


def test_a_middle_cluster_lies_between():
    level = np.repeat([1, 0, 2], [20, 10, 10])
    result = sr.kmeans(frame(20 * level[:, None] + normal(np.random.default_rng(3), 40, 2)), clusters=3)
    assert re.search(r"Cluster 1 has 20[^.]+\. It lies between the other clusters", said(result, "profiles"))


@pytest.mark.parametrize(("shift", "is_high"), [(0.55, False), (0.65, True)])
def test_a_mean_is_high_from_six_tenths_of_a_deviation(shift, is_high):
    side, within = np.repeat([0.5, -0.5], 40), np.tile([1, -1], 40)
    b = shift * side + np.sqrt(79 / 80 - shift**2 / 4) * within  # has a standard deviation of 1
    result = sr.kmeans(pd.DataFrame({"a": 1000 * side + within, "b": b}), clusters=2, cluster_on="raw")
    assert ("high values of a and b" in said(result, "key")) is is_high


def test_a_variable_of_zeros_and_ones_is_given_in_percent():
    table = pd.DataFrame({"owner": np.repeat([1, 0], [12, 8]), "age": np.r_[np.arange(12), np.arange(8)] / 100})
    assert "is 1 in 100% of its members and in 0% of the others. Cluster 2" in said(
        sr.kmeans(table, clusters=2, cluster_on="raw"), "profiles"
    )


def test_typical_members_and_nearest_pairs():
    table = frame(np.array([0, 1, 2.4, 3, 4, 5, 9, 50, 50.1, 52, 60, 61, 62.5])[:, None])
    tree, means = sr.cluster(table, clusters=3), sr.kmeans(table, clusters=3)
    assert "The first to join are k8 and k9" in said(tree, "tree")
    assert "the most typical are k4, k5 and k3." in said(means, "profiles")
    assert "Cluster 2 consists of k8, k9 and k10." in said(means, "profiles")
    assert "nearest centres are those of clusters 2 and 3" in said(means, "differences")


@BOTH
def test_remote_cases_that_wreck_the_scaling(fit):
    table, _labels = round_groups(np.random.default_rng(4), 45, 3, 3, 12)
    table = frame(np.vstack([table, [[900, 900, 0]]]))
    result = fit(table, clusters=2)
    assert result.verdicts["remote"] == "distorting"
    assert "k46 lies far from all the others" in said(result, "key")
    assert "k46 stands apart" in said(result, "conclusion")
    assert "Cluster 1′ has" in said(result, "profiles")
    assert {f"{result.analysis}.rest_{name}.table" for name in ("members", "means")} <= keys(result)
    assert np.allclose(result.rest_means["all"], table[:45].mean())
    found = json.loads(written(sr.Report(result), "json"))
    assert found["verdicts"][f"{result.analysis}.structure"] == result.structure
    assert re.search(r"k46 .* –", str(sr.summary(fit(table[10:], clusters=2))))
    sheet = pd.read_excel(BytesIO(written(sr.Report(result), "xlsx")), "Data", engine="calamine", header=None)
    assert sheet.iloc[-2:, -1].isna().tolist() == [False, True]
    assert found["tables"][f"{result.analysis}.membership"]["values"][-1][-1] is None


def test_clusters_that_were_asked_for_stay_the_subject_if_no_remote_case_took_one():
    table = frame(normal(np.random.default_rng(4), 200, 3))
    table.iloc[0, 0] = 8.5
    result = sr.kmeans(table, clusters=4)
    assert (result.verdicts["remote"], len(result.remote_clusters)) == ("distorting", 0)
    assert "Cluster 1 has" in said(result, "profiles")
    assert "kmeans.rest_members.table" in keys(result)


def test_remote_cases_that_do_no_harm():
    random = np.random.default_rng(5)
    result = sr.cluster(with_remote(random, round_groups(random, 45, 3, 3, 14)[0], 2, 60), cluster_on="raw")
    assert (result.verdicts["remote"], result.rest_members) == ("harmless", None)
    assert "Cases 46 and 47 lie far from all the others" in said(result, "key")
    assert "the same or nearly the same clusters when" in said(result, "tree")
    assert "sharply separated" in said(result, "key")


def test_a_linkage_that_misses_the_groups_does_not_deny_them():
    table = round_groups(np.random.default_rng(6), 90, 4, 3, 5)[0]
    result = sr.cluster(frame(table), linkage="single", clusters=2)
    assert re.search(r"only k\d+ is split off.* Ward's method, however, finds 3 distinct", said(result, "key"))
    assert "does not capture them" in said(result, "conclusion")


@pytest.mark.parametrize(("wrong", "words"), [(0, "closely"), (8, "partly"), (18, "only slightly"), (30, "do not")])
def test_agreement_with_known_groups(wrong, words):
    kinds = np.repeat([0, 1], 30) ^ np.isin(np.arange(60) % 30, range(wrong // 2))
    result = sr.kmeans(two_stripes(2).assign(kind=np.array(["x", "y"])[kinds]), groups="kind", clusters=2)
    assert f"The clusters {words} match" in said(result, "key")


def test_stable_and_unstable_clusters():
    random = np.random.default_rng(7)
    table = np.vstack([normal(random, 30, 8) + 40, normal(random, 60, 8)])
    assert said(sr.cluster(table, clusters=2), "stability").startswith("All clusters are stable")
    text = said(
        sr.cluster(table * np.repeat([0.01, 1], [30, 60])[:, None] + np.repeat([40, 0], [30, 60])[:, None], clusters=6),
        "stability",
    )
    assert "Cluster 1 is stable." in text
    assert re.search(r"Clusters [2-6], [2-6].* are unstable\.", text)


def test_a_cluster_of_one_is_never_called_stable():
    text = said(sr.cluster(frame(np.r_[two_stripes(2)["a"], 9][:, None]), clusters=3), "stability")
    assert "Clusters 1 and 2 are stable. A cluster with a single member cannot be assessed." in text


def test_negative_silhouettes_are_named():
    chain = frame(np.r_[np.linspace(0, 10, 21), 11, 11.2][:, None])
    text = said(sr.cluster(chain, linkage="single", clusters=2), "quality")
    assert text.split(". ")[1].startswith("k21, k20, k19")
    assert "No object has a negative" in said(sr.cluster(two_stripes(2), clusters=2), "quality")


def test_how_the_count_was_chosen():
    assert "this number has the highest" in said(sr.cluster(sample("ruspini.csv")), "tree")
    assert "highest for 4" in said(sr.cluster(sample("ruspini.csv"), clusters=3), "tree")
    assert "it also has the highest" in said(sr.cluster(sample("ruspini.csv"), clusters=4), "tree")
    assert "only split off a few" in said(sr.cluster(sample("countries1979.csv")), "tree")
    assert "many small or indistinct" in said(sr.cluster(sample("mtcars.csv")), "tree")
    repeated = np.repeat(normal(np.random.default_rng(8), 4, 4), 8, axis=0)
    assert said(sr.kmeans(repeated), "counts") == "All criteria are highest for 4 clusters."


def test_fidelity_of_the_tree_and_agreement_of_the_linkages():
    sharp, noise = (
        sr.cluster(two_stripes(5), clusters=2),
        sr.cluster(normal(np.random.default_rng(9), 80, 8), clusters=4),
    )
    assert "reflects the distances well" in said(sharp, "tree")
    assert "reflects the distances poorly" in said(noise, "tree")
    assert "All linkages give the same" in said(sharp, "linkages")
    assert re.search("best by average linkage.* No other linkage", said(noise, "linkages"))


def test_redundant_variables_keep_their_sign():
    base = normal(np.random.default_rng(10), 60, 3)
    table = frame(np.column_stack([base[:, 0], 0.2 * base[:, 1] - base[:, 0], base[:, 2]]))
    assert "a and b are nearly redundant (r = -0.9" in said(sr.cluster(table, of="both"), "variables")
    assert said(sr.cluster(frame(base), of="both"), "variables").startswith("No two variables")


def test_kmeans_keeps_its_elbow_plot_beside_a_tree():
    tree, means = sr.cluster(three_levels()), sr.kmeans(three_levels())
    assert "kmeans.elbow.figure.1" in keys(tree, means)


@pytest.mark.parametrize(
    ("lead", "words"),
    [
        (-1, None),
        (1, "vary enough for this to be chance"),
        (2.7, "only a little beyond chance"),
        (4, "is beyond chance"),
    ],
)
def test_the_sentence_on_chance_follows_the_lead(lead, words, monkeypatch):
    compared = structure.Comparison(np.exp(-1 - 0.1 * lead), np.exp([-1.1, -1, -0.9]))
    monkeypatch.setattr(structure._Reference, "compared", lambda _self, _labels: compared)
    text = said(sr.cluster(normal(np.random.default_rng(0), 30, 3), clusters=2), "tree")
    assert re.findall("vary enough for this to be chance|only a little beyond chance|is beyond chance", text) == (
        [words] if words else []
    )


def test_stability_is_not_taken_for_gaps():
    line, apart = (said(sr.kmeans(two_stripes(gap), clusters=2, starts=5), "stability") for gap in (0.03, 2))
    assert ["All clusters are stable" in text for text in (line, apart)] == [True, True]
    assert ["not that there are gaps" in text for text in (line, apart)] == [True, False]


@pytest.mark.parametrize(("shift", "is_high"), [(1.0, False), (1.25, True)])
def test_a_small_clusters_mean_must_lie_two_standard_errors_out(shift, is_high):
    """Two standard errors of the difference between 4 and 16 cases are 1.12 standard deviations."""
    small, within = np.repeat([0, 1], [16, 4]), np.tile([1, -1], 10)
    b = shift * small + np.sqrt(19 / 20 - 0.16 * shift**2) * within  # has a standard deviation of 1
    result = sr.kmeans(pd.DataFrame({"a": 1000 * small + within, "b": b}), clusters=2, cluster_on="raw")
    assert ("high values of a and b" in said(result, "profiles")) is is_high


def test_a_remote_case_is_no_standard_for_the_clusters():
    result = sr.cluster(frame(np.r_[two_stripes(4)["a"], 900][:, None]), cluster_on="raw")
    assert "high values of a. It differs most in a, with a mean of 5.50 against 0.50." in said(result, "profiles")


@pytest.mark.parametrize(
    ("loading", "verdict", "concluded"),
    [
        (0.9, "are distinct", "fall into distinct groups"),
        (0.62, "only weakly separated", "only weakly separated"),
        (0, "are not distinct", "form no distinct groups"),
    ],
)
def test_words_for_clusters_of_variables(loading, verdict, concluded):
    random = np.random.default_rng(11)
    values = loading * np.repeat(normal(random, 500, 2), 3, axis=1) + np.sqrt(1 - loading**2) * normal(random, 500, 6)
    result = sr.cluster(frame(values), of="variables", clusters=2)
    assert verdict in said(result, "key")
    assert concluded in said(result, "conclusion")
    stated = re.search(r"correlation is (\S+) within the clusters and (\S+) between", said(result, "tree")).groups()
    assert list(map(float, stated)) == pytest.approx([loading**2, 0], abs=0.08)


def test_the_first_page_says_whose_clusters_it_describes():
    table = three_levels()
    tree, means = sr.cluster(table, clusters=3), sr.kmeans(table, clusters=2)
    page = paragraphs(text_only(sr.Report(tree, means, detail="brief")))
    assert page["cluster.key.profiles"].startswith("Hierarchical clustering: Cluster 1 has")
    assert page["kmeans.key.profiles"].startswith("The k-means method: Cluster 1 has")
    assert paragraphs(text_only(sr.Report(tree, detail="brief")))["cluster.key.profiles"].startswith("Cluster 1 has")


def first_page_of_clusters(table):
    outliers, clusters = sr.outliers(table), sr.cluster(table)
    placed = sr.Report(outliers, clusters).document.chapters[1]
    return list(outliers.outlier_names), list(table.index[clusters.remote]), str(placed.findings("key")[0])


def test_remote_cases_are_told_from_outliers():
    values = normal(np.random.default_rng(0), 60, 3, 0.95)
    values[0] = 30
    assert first_page_of_clusters(frame(values))[2].count("outlier") == 0
    values[1] = 1.5, -1.5, 0  # among the others in each variable, but against their correlation
    outliers, remote, words = first_page_of_clusters(frame(values))
    assert (sorted(outliers), remote) == (["k1", "k2"], ["k1"])
    assert "None of the other outliers is that far" in words
    outliers, remote, words = first_page_of_clusters(frame(np.exp(1.5 * normal(np.random.default_rng(0), 60, 3))))
    assert set(remote) - set(outliers)
    assert "whereas outliers are judged" in words
