"""The default number of clusters, the remote cases and the verdicts, on data whose truth is known."""

import numpy as np
import pandas as pd
import pytest
from known_clusters import distance_frame, frame, normal, round_groups, with_remote
from support import sample, text_only

import statreport as sr
from statreport.analyses.cluster.options import ClusterOptions
from statreport.clustering import counting, grades, structure
from statreport.numerics.partitions import adjusted_rand

BOTH = pytest.mark.parametrize("fit", [sr.cluster, sr.kmeans])
CHOICES = {name: option.choices for name, option in ClusterOptions.declared().items()}
SHAPELESS = {
    "normal": lambda random: normal(random, 60, 5),
    "correlated": lambda random: normal(random, 60, 5, 0.7),
    "small": lambda random: normal(random, 25, 6, 0.4),
    "wide": lambda random: normal(random, 20, 80),
    "uniform": lambda random: random.uniform(size=(60, 3)),
    "lognormal": lambda random: np.exp(normal(random, 60, 5)),
    "correlated lognormal": lambda random: np.exp(0.8 * normal(random, 60, 6, 0.4)),
    "ratings": lambda random: np.clip(np.round(4 + normal(random, 60, 5, 0.4)), 1, 5),
    "yes or no": lambda random: 1.0 * (normal(random, 60, 6, 0.4) > 0.3),
}


@pytest.mark.parametrize("as_matrix", [False, True])
def test_a_long_tail_is_no_cluster_where_the_variables_are_not_simulated(as_matrix):
    for seed in range(3):
        values = np.exp(normal(np.random.default_rng(seed), 150, 150, 0.4))
        result = sr.cluster(distance_frame(values), input="distances") if as_matrix else sr.cluster(values)
        assert result.verdicts["structure"] == "none"
    assert "dense core" in text_only(sr.Report(result))


def test_chance_clumps_in_a_very_long_tail_are_no_clusters():
    tables = (np.exp(1.5 * normal(np.random.default_rng(seed), 60, 6, 0.4)) for seed in range(6006, 6016))
    assert "clear" not in [sr.cluster(distance_frame(table), input="distances").structure for table in tables]


def test_small_looser_groups_beside_a_core_are_no_tail():
    groups = np.repeat([0, 1, 2], [44, 8, 8])
    values = np.random.default_rng(0).normal(size=(60, 4)) * np.where(groups, 1.6, 1)[:, None] + 10 * np.eye(4)[groups]
    assert sr.cluster(distance_frame(values), input="distances").structure == "clear"


def test_a_looser_group_that_stands_apart_is_no_tail():
    values = np.random.default_rng(0).normal(size=(60, 5))
    values[30:] = 2 * values[30:] + 3.5
    assert sr.cluster(distance_frame(values), input="distances").verdicts["structure"] == "clear"


def regular_clusters(result):
    return result.membership.get("without_remote", result.membership["cluster"]).dropna().to_numpy(int)


@pytest.mark.parametrize("kind", SHAPELESS)
def test_shapeless_data_get_few_clusters_and_no_clear_verdict(kind):
    random = np.random.default_rng(0)
    results = [sr.cluster(SHAPELESS[kind](random)) for _run in range(5)] + [sr.kmeans(SHAPELESS[kind](random))]
    verdicts = [result.verdicts["structure"] for result in results]
    assert "clear" not in verdicts
    assert verdicts.count("none") >= (3 if kind == "uniform" else 5)
    assert max(result.count for result in results) <= 4


@BOTH
@pytest.mark.parametrize("remote", [0, 1, 2])
def test_three_groups_are_found_whatever_remote_cases_come_with_them(fit, remote):
    random = np.random.default_rng(remote)
    for _run in range(2):
        table, labels = round_groups(random, 60, 5, 3, 7)
        result = fit(with_remote(random, table, remote))
        assert result.verdicts["structure"] == "clear"
        assert list(result.remote) == list(range(60, 60 + remote))
        assert ("without_remote" in result.membership) is bool(remote)
        assert adjusted_rand(regular_clusters(result), labels) > 0.9


@BOTH
@pytest.mark.parametrize(("cases", "variables", "count", "apart"), [(60, 2, 2, 8), (90, 8, 6, 9), (12, 4, 4, 30)])
def test_groups_are_counted(fit, cases, variables, count, apart):
    table, labels = round_groups(np.random.default_rng(1), cases, variables, count, apart)
    result = fit(table, cluster_on="raw")
    assert (result.verdicts["structure"], adjusted_rand(result.labels, labels)) == ("clear", 1)


def test_evenly_spread_cases_are_only_weak_evidence():
    """Halving a uniform line leaves 1/4 of the sum of squares, and halving a normal one 1 − 2/π."""
    result = sr.kmeans(np.linspace(0, 1, 200)[:, None], clusters=2)
    assert result.chance.normal.compared(result.tested).own == pytest.approx(0.25, abs=0.04)
    assert result.chance.normal.compared(result.tested).simulated.mean() == pytest.approx(1 - 2 / np.pi, abs=0.06)
    assert result.verdicts["structure"] == "weak"


@pytest.mark.parametrize(
    ("count", "normal_lead", "uniform_lead", "expected"),
    [
        (2, 2.4, 9, "none"),
        (2, 2.6, 9, "weak"),
        (2, 2.9, 9, "weak"),
        (2, 3.1, 1.9, "weak"),
        (2, 3.1, 2.1, "clear"),
        (3, 9, 2.9, "weak"),
        (3, 3.1, 3.1, "clear"),
    ],
)
def test_leads_that_make_a_verdict(count, normal_lead, uniform_lead, expected):
    def led_by(deviations):
        return structure.Comparison(np.exp(-2 - 0.1 * deviations), np.exp([-2.1, -2, -1.9]))

    assert structure.judged(count, led_by(normal_lead), lambda: led_by(uniform_lead)) == expected


@pytest.mark.parametrize(
    "options",
    [{"linkage": name} for name in CHOICES["linkage"]]
    + [{"linkage": "average", "distance": name} for name in CHOICES["distance"] if name != "disagreement"]
    + [{"cluster_on": name} for name in CHOICES["cluster_on"][1:]],
    ids=str,
)
def test_every_method_tells_groups_from_noise(options):
    random = np.random.default_rng(2)
    grouped = with_remote(random, round_groups(random, 45, 6, 3, 14)[0], 1, 90)
    assert sr.cluster(grouped + 100, **options).verdicts["structure"] == "clear"
    assert sr.cluster(normal(random, 45, 6, 0.3) + 100, **options).verdicts["structure"] == "none"


def test_codes_are_judged_by_their_disagreement():
    random = np.random.default_rng(3)
    noise = random.integers(4, size=(45, 8))
    grouped = np.where(random.random(noise.shape) < 0.85, random.integers(4, size=(3, 8))[np.arange(45) % 3], noise)
    found = [sr.cluster(table, linkage="average", distance="disagreement").structure for table in (grouped, noise)]
    assert found == ["clear", "none"]


def test_a_matrix_is_judged_like_its_table():
    random = np.random.default_rng(4)
    table, labels = round_groups(random, 45, 5, 3, 8)
    result = sr.cluster(distance_frame(with_remote(random, table, 2, 50)), input="distances")
    assert (result.structure, list(result.remote)) == ("clear", [45, 46])
    assert adjusted_rand(regular_clusters(result), labels) == 1
    for noise in normal(random, 50, 4), random.exponential(size=(80, 4)):
        assert sr.cluster(distance_frame(noise), input="distances").structure == "none"


@pytest.mark.parametrize(("loading", "expected"), [(0.85, "clear"), (0.6, "weak"), (0, "none")])
@pytest.mark.parametrize("given", ["data", "correlations"])
def test_clusters_of_variables(loading, expected, given):
    random = np.random.default_rng(5)
    table = frame(
        loading * np.repeat(normal(random, 400, 4), 3, axis=1) + np.sqrt(1 - loading**2) * normal(random, 400, 12)
    )
    result = sr.cluster(table, of="variables") if given == "data" else sr.cluster(table.corr(), input=given)
    assert result.structure == expected
    assert result.count == 4 or not loading


def test_chance_correlations_of_few_cases_make_no_clusters_of_variables():
    random = np.random.default_rng(6)
    verdicts = [sr.cluster(normal(random, 7, 6), of="variables").structure for _run in range(20)]
    assert "clear" not in verdicts
    assert verdicts.count("none") >= 17


def test_rings_that_single_linkage_parts_are_clear():
    angles = np.linspace(0, 2 * np.pi, 100, endpoint=False)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    assert sr.cluster(np.vstack([ring, 3 * ring]), linkage="single", clusters=2).structure == "clear"


def test_a_small_cluster_of_a_long_table_is_seen():
    table = normal(np.random.default_rng(7), 1200, 3)
    table[:14] += 12
    result = sr.cluster(table)
    assert (result.structure, list(result.cluster_sizes)) == ("clear", [1186, 14])


def test_one_wild_row_of_a_long_table_is_found_outside_the_sample():
    table, labels = round_groups(np.random.default_rng(8), 6000, 2, 2, 12)
    table[4321, 0] = 1e6
    result = sr.kmeans(table, clusters=2, starts=3)
    assert (list(result.remote), result.verdicts["remote"], result.structure) == ([4321], "distorting", "clear")
    assert adjusted_rand(regular_clusters(result), np.delete(labels, 4321)) > 0.95


@pytest.mark.parametrize(("distance", "remote"), [(4, []), (9, [0])])
def test_the_edge_of_a_cloud_is_not_remote(distance, remote):
    table = normal(np.random.default_rng(9), 100, 2)
    table[0] = distance, 0
    assert list(sr.cluster(table).remote) == remote


def test_a_variable_that_varies_only_in_a_remote_case():
    table, labels = round_groups(np.random.default_rng(10), 80, 2, 2, 12)
    result = sr.kmeans(np.column_stack([table, np.arange(80) == 79]))
    assert adjusted_rand(regular_clusters(result), labels[:79]) == 1


@pytest.mark.parametrize(("asked", "found"), [(2, 2), (3, 3), (5, 3)])
def test_clusters_that_were_asked_for_may_be_meant_for_the_remote_cases(asked, found):
    random = np.random.default_rng(11)
    result = sr.cluster(with_remote(random, round_groups(random, 45, 4, 3, 9)[0], 2, 60), clusters=asked)
    assert (result.count, regular_clusters(result).max()) == (asked, found)


@BOTH
@pytest.mark.parametrize(("name", "count"), [("ruspini.csv", 4), ("iris.csv", 2)])
def test_textbook_clusters(fit, name, count):
    result = fit(sample(name))
    assert (result.count, result.structure) == (count, "clear")


@BOTH
def test_few_cases_get_few_clusters(fit):
    assert 2 <= fit(sample("mtcars.csv")).count <= 5
    assert fit(sample("countries1979.csv")).count == 3  # the west, the east, and two farming countries


def test_the_smallest_of_equally_good_counts_is_taken():
    assert counting.simplest_best({2: 0.489, 3: 0.492, 4: 0.5, 5: 0.3}) == 3


@pytest.mark.parametrize(
    ("sizes", "silhouette", "expected"),
    [([96, 4], 0.9, True), ([95, 5], 0.9, False), ([95, 5], 0.5, True), ([90, 10], 0.3, True), ([89, 11], 0.3, False)],
)
def test_lopsided_divisions(sizes, silhouette, expected):
    assert counting.is_lopsided(np.repeat([0, 1], sizes), silhouette) is expected


@pytest.mark.parametrize(
    ("scale", "words"),
    [
        (grades.SEPARATION, {0.71: "sharp", 0.704: "good", 0.506: "good", 0.5: "weak", 0.26: "weak", 0.25: "poor"}),
        (grades.STABILITY, {0.75: "stable", 0.74: "doubtful", 0.6: "doubtful", 0.59: "unstable", np.nan: "undefined"}),
        (
            grades.AGREEMENT,
            {0.8: "close", 0.79: "partial", 0.4: "partial", 0.39: "slight", 0.1: "slight", 0.09: "none"},
        ),
        (grades.FIDELITY, {0.8: "good", 0.79: "rough", 0.6: "rough", 0.59: "poor"}),
    ],
)
def test_scales(scale, words):
    assert {value: grades.graded(value, scale) for value in words} == words


def test_a_cluster_of_one_has_no_stability():
    random = np.random.default_rng(12)
    result = sr.cluster(with_remote(random, round_groups(random, 20, 2, 2, 12)[0], 1, 40), clusters=3, cluster_on="raw")
    assert result.stabilities == ["stable", "stable", "undefined"]


def test_repeated_rows_are_fitted_perfectly():
    result = sr.kmeans(np.repeat(np.random.default_rng(13).normal(size=(4, 4)), 8, axis=0))
    assert (result.count, result.structure) == (4, "clear")
    assert result.counts["calinski_harabasz"].idxmax() == 4


def test_the_largest_cluster_is_compared_with_the_others():
    result = sr.cluster(pd.DataFrame({"x": np.r_[np.linspace(0, 1, 32), np.linspace(9, 10, 8)]}))
    np.testing.assert_allclose(result.other_means, [[9.5, 0.5]])
    assert result.notable.all(axis=None)


def test_kmeans_gets_no_credit_for_beating_wards_method():
    table = normal(np.random.default_rng(14), 80, 5)
    tree, means = sr.cluster(table, clusters=4), sr.kmeans(table, clusters=4)
    pd.testing.assert_frame_equal(means.against_chance, tree.against_chance, atol=0.01)
    assert means.fit["explained"].item() > means.against_chance.loc["data", "explained"] + 1


def test_the_gap_of_a_yes_or_no_variable_makes_no_clusters():
    random = np.random.default_rng(15)
    result = sr.kmeans(np.column_stack([random.random(150) > 0.5, random.normal(size=150)]), clusters=2)
    assert result.means.iloc[0, :2].round(9).sort_values().tolist() == [0, 1]
    assert result.structure == "none"


@pytest.mark.parametrize(("far", "remote"), [(4, 4), (5, 0)])
def test_over_a_tenth_of_the_cases_are_not_remote(far, remote):
    table = np.vstack([normal(np.random.default_rng(16), 40 - far, 5), 50 * np.eye(5)[:far]])
    assert len(sr.cluster(table, cluster_on="raw").remote) == remote
