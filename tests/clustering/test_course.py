"""Medoids, distances for mixed data and amounts, supplementary variables, and two divisions in one report."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from known_clusters import frame, normal, round_groups
from scipy import stats
from scipy.spatial.distance import cdist, pdist, squareform
from support import needs_r, paragraphs, r_tables, said, sample, text_only

import statreport as sr
from statreport.clustering import division
from statreport.numerics import distances
from statreport.numerics.partitions import adjusted_rand


def mixed(seed, cases=45):
    """Three kinds of case, which differ in a number and in two categories."""
    random, kind = np.random.default_rng(seed), np.arange(cases) % 3
    words = {
        name: np.array(list("xyz"))[np.where(random.random(cases) < 0.95, kind, 0)] for name in ("colour", "shape")
    }
    return frame(normal(random, cases, 2) + 6 * kind[:, None] * [1, 0]).assign(**words), kind


@pytest.mark.parametrize("direct", [10**9, 0])
def test_gower_and_bray_curtis_by_their_definitions(direct, monkeypatch):
    monkeypatch.setattr(distances, "_DIRECT_DIFFERENCES", direct)
    table = mixed(0, 12)[0]
    numbers = table[["a", "b"]] / (table[["a", "b"]].max() - table[["a", "b"]].min())
    unequal = sum(np.not_equal.outer(*[table[name].to_numpy(str)] * 2) * 1 for name in ("colour", "shape"))
    found = sr.cluster(table, distance="gower", linkage="average").distances
    np.testing.assert_allclose(found, (squareform(pdist(numbers, "cityblock")) + unequal) / 4)
    amounts = np.array([[6, 7, 4], [10, 0, 6], [0, 3, 0.0]])
    found = sr.cluster(amounts, distance="braycurtis", linkage="average").distances
    np.testing.assert_allclose(squareform(found), [13 / 33, 14 / 20, 1])


@pytest.mark.parametrize("seed", range(3))
def test_medoids_are_the_best_of_all_choices(seed):
    points = normal(np.random.default_rng(seed), 14, 3)
    apart = squareform(pdist(points, "cityblock"))
    best = min(combinations(range(14), 3), key=lambda rows: apart[list(rows)].min(axis=0).sum())
    result = sr.kmeans(points, medoids=True, distance="manhattan", cluster_on="raw", clusters=3)
    assert result.fit["mean_distance"].item() == pytest.approx(apart[list(best)].min(axis=0).mean())
    assert list(result.labels[result.medoid_rows]) == [0, 1, 2]


def test_every_case_of_a_long_table_goes_to_its_nearest_medoid(monkeypatch):
    monkeypatch.setattr(division, "JUDGED_UP_TO", 60)
    points, labels = round_groups(np.random.default_rng(1), 300, 4, 3, 10)
    result = sr.kmeans(points, medoids=True, cluster_on="raw")
    np.testing.assert_allclose(result.membership["distance"], cdist(points, points[result.medoid_rows]).min(axis=1))
    assert adjusted_rand(result.labels, labels) == 1
    assert "random sample of 60" in str(result.notes[0])


@pytest.mark.parametrize("fit", [sr.cluster, sr.kmeans])
def test_mixed_groups_are_found_and_mixed_noise_is_not(fit):
    options = {"distance": "gower"} | ({"linkage": "average"} if fit is sr.cluster else {"medoids": True})
    table, kind = mixed(2)
    result = fit(table, clusters=3, **options)
    assert (result.structure, adjusted_rand(result.labels, kind) > 0.8) == ("clear", True)
    number = result.labels[2] + 1
    assert re.search(
        rf"Cluster {number} has high shares of [^.]*colour = z[^.]* high values of a\.", said(result, "key")
    )
    assert result.categories.loc["colour = z", f"C{number}"] > 80
    assert "colour" in said(result, "conclusion")
    random = np.random.default_rng(3)
    assert fit(table.apply(lambda column: random.permutation(column)), **options).structure == "none"


@pytest.mark.parametrize("language", ["en", "pl"])
def test_categories_alone_give_a_whole_report(language):
    result = sr.kmeans(sample("farms.csv"), medoids=True, distance="gower", clusters=3)
    page = sr.Report(result, detail="full", explain=True, language=language).html()
    assert 'data-key="kmeans.categories.table"' in page
    assert "Manag = NM" in page


@pytest.mark.parametrize(
    ("fit", "options", "option", "words"),
    [
        (sr.kmeans, {"distance": "manhattan"}, "distance", "medoids"),
        (sr.kmeans, {"medoids": True, "distance": "braycurtis"}, "distance", "negative value or only zeros: 1 and 3"),
        (sr.kmeans, {"medoids": True, "distance": "gower", "cluster_on": "components"}, "cluster_on", "themselves"),
        (sr.kmeans, {"medoids": True, "clusters": 5}, "clusters", r"distinct objects \(4\)"),
        (sr.cluster, {"linkage": "average", "distance": "gower", "of": "variables"}, "distance", "compares cases"),
        (sr.mds, {"distance": "braycurtis"}, "distance", "negative value"),
    ],
)
def test_refusals(fit, options, option, words):
    with pytest.raises(sr.StatreportError, match=words) as refusal:
        fit(np.array([[0, 0], [1, 2], [-1, 3], [4, 4], [4, 4.0]]), **options)
    assert refusal.value.option == option


def test_supplementary_variables_describe_and_do_not_shape():
    random, kind = np.random.default_rng(4), np.repeat([0, 1], [36, 24])
    table = frame(normal(random, 60, 2) + 9 * kind[:, None])
    sex = np.array(["f", "m"])[(np.arange(60) % 6 > 0) ^ (kind > 0) ^ 1]
    wide = table.assign(age=40 - 10 * kind + random.normal(size=60), luck=100 * random.normal(size=60), sex=sex)
    result = sr.kmeans(wide, supplementary="age,luck,sex")
    pd.testing.assert_frame_equal(result.centres, sr.kmeans(table).centres)
    expected = [stats.kruskal(*(part for _kind, part in wide[name].groupby(kind))).pvalue for name in ("age", "luck")]
    expected.append(stats.chi2_contingency(pd.crosstab(sex, kind), correction=False).pvalue)
    np.testing.assert_allclose(result.supplementary_tests["p"], expected)
    np.testing.assert_allclose(result.sds, wide.drop(columns="sex").groupby(kind).std().T)
    text = said(result, "supplementary")
    assert "No significant difference was found in the variable luck." in text
    assert re.search(r"age is highest in cluster 1, at (39|40)\S+, and lowest in cluster 2, at (29|30)", text)
    assert "sex = m makes up 83% of cluster 2, against 43% of all cases" in text
    assert "differ significantly in the variables age and sex" in said(result, "key")
    assert sr.kmeans(wide, supplementary="luck", exclude="age,sex").verdicts["supplementary"] == "none"


def test_two_divisions_are_set_against_each_other():
    table = frame(np.r_[np.linspace(0, 10, 21), np.linspace(11.5, 16, 19)][:, None])
    tree, means = sr.cluster(table, linkage="single", clusters=2), sr.kmeans(table, clusters=2)
    later = sr.Report(tree, means).results["kmeans"]
    np.testing.assert_array_equal(later.agreement, pd.crosstab(tree.labels, means.labels))
    text = paragraphs(text_only(sr.Report(tree, means)))["kmeans.agreement.main"]
    assert re.search(r"agree in part .* Only k19, k20 and k21 are placed differently", text)
    assert means.agreement is None
    assert "differ at most in the numbering" in paragraphs(text_only(sr.Report(means, means)))["kmeans2.agreement.main"]


def test_clusters_of_other_tables_are_not_compared():
    first, second = (sr.kmeans(normal(np.random.default_rng(seed), 20, 2), clusters=2) for seed in (5, 6))
    assert sr.Report(first, second).results["kmeans2"].agreement is None


@pytest.mark.parametrize(
    ("cases", "options", "panels"),
    [(150, {}, [2]), (151, {}, None), (200, {"all_leaves": True}, [2, 1]), (130, {"orientation": "vertical"}, [3])],
)
def test_leaves_that_a_tree_names(cases, options, panels):
    result = sr.cluster(frame(normal(np.random.default_rng(7), cases, 2)), clusters=2, **options)
    charts = sr.Report(result).document.chapters[0].charts("tree")
    names = [name for chart in charts for panel in chart.panels for name in panel.x.names or panel.y.names]
    assert (names == result.objects.named(result.tree.order)) is bool(panels)
    assert [len(chart.panels) for chart in charts] == (panels or [1])
    assert (result.members is not None) is (cases <= 150)


def test_scaling_maps_the_same_distances():
    table = mixed(8, 20)[0]
    for options in {"distance": "gower"}, {"cluster_on": "range", "supplementary": "b,colour"}:
        result = sr.mds(table, **options)
        np.testing.assert_allclose(result.distances, sr.cluster(table, linkage="average", **options).distances)
        expected = np.corrcoef(table["colour"] == "z", result.coordinates["F1"])[0, 1]
        assert result.variable_correlations.loc["colour = z", "F1"] == pytest.approx(expected)


@needs_r
def test_r_script_maps_them_too(tmp_path):
    table = mixed(9, 20)[0]
    results = sr.mds(table, distance="gower", supplementary="b"), sr.mds(sample("dune.csv"), distance="braycurtis")
    theirs = r_tables(sr.Report(*results, sr.mds(table, cluster_on="range")), tmp_path)
    for key, result in zip(("mds", "mds2", "mds3"), (*results, sr.mds(table, cluster_on="range")), strict=True):
        for name in "coordinates", "variable_correlations":
            np.testing.assert_allclose(theirs[f"{key}.{name}"], getattr(result, name), atol=1e-7)


def test_one_supplementary_variable_of_many_may_differ_by_chance():
    kind = np.repeat([0, 1], 20)
    ranks = np.tile(np.arange(20.0), 2)
    table = pd.DataFrame(
        {"x": 50 * kind + ranks, "shifted": ranks + 4.5 * kind, "a": ranks, "b": -ranks, "c": ranks**2}
    )
    assert 0.05 / 4 < stats.kruskal(*table["shifted"].to_numpy().reshape(2, 20)).pvalue < 0.05
    alone = sr.kmeans(table[["x", "shifted"]], supplementary="shifted", clusters=2)
    among = sr.kmeans(table, supplementary="shifted,a,b,c", clusters=2)
    assert [result.verdicts["supplementary"] for result in (alone, among)] == ["differ", "none"]
