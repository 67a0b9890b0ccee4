"""Cluster analyses as users call them."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from support import command, correlated, json_tables, needs_r, r_tables, said, sample, written

import statreport as sr
from statreport.analyses.cluster import joining
from statreport.analyses.cluster.options import ClusterOptions
from statreport.clustering import division
from statreport.core.chart import Line, Points, group_style
from statreport.core.errors import NotComputableError, StatreportError
from statreport.numerics.partitions import adjusted_rand

LECTURE = {"cluster_on": "raw", "linkage": "average", "clusters": 4}
CHOICES = {name: option.choices for name, option in ClusterOptions.declared().items()}


def chapter_of(result):
    return sr.Report(result).document.chapters[0]


def blobs(seed, sizes, variables=4):
    random = np.random.default_rng(seed)
    labels = np.repeat(np.arange(len(sizes)), sizes)
    return 12 * np.eye(variables)[labels] + random.normal(size=(len(labels), variables)), labels


def matrix_frame(square):
    names = [f"o{index}" for index in range(len(square))]
    return pd.DataFrame(square, names, names)


def test_the_lectures_tree_of_the_countries():
    result = sr.cluster(sample("countries1979.csv"), **LECTURE)
    assert list(result.sizes["size"]) == [14, 9, 2, 1]
    assert "has a single member, Turecko." in said(result, "profiles")
    assert "zemed. dominates" in str(result.notes[0])
    assert result.means.loc["zemed.", "C4"] == pytest.approx(66.8)


def test_every_linkage_and_distance_gives_its_own_tree():
    table = correlated(1).round(1) + 20
    trees = [sr.cluster(table, linkage=name) for name in CHOICES["linkage"]]
    trees += [sr.cluster(table, linkage="average", distance=name) for name in CHOICES["distance"][1:]]
    trees += [sr.cluster(table, cluster_on=name) for name in CHOICES["cluster_on"][1:]]
    assert not any(np.allclose(a.schedule["height"], b.schedule["height"]) for a, b in combinations(trees, 2))


def test_schedule_names_what_was_joined():
    table = pd.DataFrame({"x": [0, 10, 1, 3, 30.0]}, list("abcde"))
    schedule = sr.cluster(table, cluster_on="raw", linkage="single").schedule
    assert schedule.to_numpy().tolist() == [
        [1, "a", "c", 2],
        [2, "a, c", "d", 3],
        [7, "a, c (+1)", "b", 4],
        [20, "a, c (+2)", "e", 5],
    ]


def test_cut_by_height():
    table = correlated(2)
    expected = hierarchy.fcluster(hierarchy.linkage(table, "complete"), 5, "distance")
    result = sr.cluster(table, cluster_on="raw", linkage="complete", height=5)
    assert adjusted_rand(result.labels, expected) == 1
    assert result.cut_height == 5


@pytest.mark.parametrize("analysis", ["cluster", "kmeans"])
def test_real_groups_are_counted_found_and_stable(analysis):
    points, labels = blobs(0, [20, 14, 8])
    frame = pd.DataFrame(points, columns=list("abcd")).assign(kind=np.array(["x", "y", "z"])[labels])
    result = getattr(sr, analysis)(frame, cluster_on="raw", groups="kind", cluster_names="Big")
    np.testing.assert_array_equal(result.cross_table, np.diag([20, 14, 8]))
    assert result.fit["adjusted_rand"].item() == 1
    assert (result.stability["jaccard"] > 0.95).all()
    assert "sharply separated" in said(result, "key")
    assert "Cluster 1 (Big) has high values of a" in said(result, "key")


def test_one_palette_serves_every_figure():
    result = sr.cluster(sample("countries1979.csv"), **LECTURE)
    for name in "tree", "plane", "means":
        layers = chapter_of(result).charts(name)[0].panels[0].layers
        shown = [layer for layer in layers if isinstance(layer, Points | Line) and layer.legend]
        colours = {str(layer.legend): getattr(layer, "style", layer).colour for layer in shown}
        assert colours == {f"Cluster {index + 1}": group_style(index).colour for index in range(4)}
        assert name == "means" or [len(layer.x) for layer in shown] == [14, 9, 2, 1]


def test_opposite_variables_can_stand_for_each_other():
    base = np.random.default_rng(3).normal(size=(60, 5))
    columns = {"a": base[:, 0], "minus": 0.3 * base[:, 1] - base[:, 0], "like": base[:, 0] + 0.3 * base[:, 2]}
    frame = pd.DataFrame(columns | {"other": base[:, 3], "another": base[:, 4]})
    result = sr.cluster(frame, of="both")
    assert result.alike_variables[["representative", "others"]].to_numpy().tolist() == [["a", "minus, like"]]
    expected = hierarchy.linkage(squareform(1 - frame.corr().abs().to_numpy(), checks=False), "average")
    np.testing.assert_allclose(result.variable_schedule["height"], expected[:, 2])
    assert len(result.membership) == 60


def test_chance_correlations_of_few_cases_make_no_variables_alike():
    assert sr.cluster(np.random.default_rng(4).normal(size=(8, 60)), of="both").alike_variables.empty


@pytest.mark.parametrize(("variables", "reason"), [(2, "at least three"), (2001, "only up to 2000")])
def test_tree_of_variables_gives_way(variables, reason):
    result = sr.cluster(np.random.default_rng(5).normal(size=(6, variables)), of="both")
    with pytest.raises(NotComputableError, match=reason):
        chapter_of(result).table("variable_schedule")
    assert len(result.schedule) == 5


@pytest.mark.parametrize("distance", ["euclidean", "sqeuclidean", "correlation"])
def test_variables_of_a_long_table_come_from_cross_products(distance, monkeypatch):
    monkeypatch.setattr(joining, "_COPIED_CELLS", 0)
    table = correlated(6) + np.arange(5)
    result = sr.cluster(table, of="variables", cluster_on="raw", distance=distance, linkage="average")
    np.testing.assert_allclose(result.distances, squareform(pdist(table.T, distance)), atol=1e-12)


def test_matrices_give_the_trees_of_their_tables():
    table = correlated(7, variables=7)
    from_distances = sr.cluster(matrix_frame(squareform(pdist(table))), input="distances")
    np.testing.assert_allclose(from_distances.schedule["height"], hierarchy.linkage(table, "ward")[:, 2])
    assert not from_distances.notes
    apart = pdist(table.T, "correlation")
    for linkage, given in ("average", apart), ("ward", np.sqrt(2 * apart)):
        result = sr.cluster(table.corr(), input="correlations", linkage=linkage)
        np.testing.assert_allclose(result.schedule["height"], hierarchy.linkage(given, linkage)[:, 2])


def test_default_linkage_gives_way_on_distances_that_are_not_euclidean():
    given = pdist(correlated(8), "sqeuclidean")
    result = sr.explore(matrix_frame(squareform(given)), input="distances").results["cluster"]
    np.testing.assert_allclose(result.schedule["height"], hierarchy.linkage(given, "average")[:, 2])
    assert "not Euclidean" in str(result.notes[0])


@pytest.mark.parametrize("name", [["cluster"], []])
@pytest.mark.parametrize("linkage", ["ward", "centroid"])
def test_linkage_that_was_asked_for_is_refused_on_them(name, linkage, capsys):
    assert command(*name, sample("eurodist.csv"), "--input", "distances", "--linkage", linkage) == 2
    assert "needs Euclidean" in capsys.readouterr().err


@pytest.mark.parametrize("options", [{"clusters": 41}, {"components": 6, "cluster_on": "components"}])
@pytest.mark.parametrize("run", [sr.explore, sr.cluster, sr.kmeans])
def test_impossible_counts_are_refused_also_in_the_exploration(run, options):
    with pytest.raises(StatreportError) as refusal:
        run(correlated(1), **options)
    assert refusal.value.option == next(iter(options))


@pytest.mark.parametrize(
    ("options", "option", "words"),
    [
        ({"distance": "manhattan"}, "linkage", "'ward' needs Euclidean"),
        ({"linkage": "median", "distance": "sqeuclidean"}, "linkage", "'median' needs Euclidean"),
        ({"clusters": 5}, "clusters", r"distinct objects \(4\)"),
        ({"clusters": 2, "height": 1}, "height", "not by both"),
        ({"power": 3}, "power", 'needs distance="power"'),
        ({"of": "variables", "cluster_on": "components"}, "cluster_on", "can't be clustered on components"),
        ({"clusters": 2, "cluster_names": "a,b,c"}, "cluster_names", "more names"),
        ({"linkage": "single", "distance": "correlation", "cluster_on": "raw"}, "distance", "all equal: 1"),
        ({"input": "distances", "linkage": "single", "distance": "manhattan"}, "distance", "matrix gives"),
        ({"centres": 3, "clusters": 4}, "centres", "as many as"),
    ],
)
def test_refusals(options, option, words):
    table = np.array([[1, 1, 1], [2, 5, 3], [4, 1, 9], [7, 8, 2.0]] * 2)
    with pytest.raises(sr.StatreportError, match=words) as refusal:
        sr.cluster(table, **options)
    assert refusal.value.option == option


def test_kmeans_refuses_more_clusters_than_distinct_cases():
    with pytest.raises(sr.StatreportError, match=r"distinct objects \(3\)"):
        sr.kmeans(np.tile(np.eye(3), (4, 1)), clusters=4)


def test_distances_that_would_not_fit_are_refused_with_a_way_out(monkeypatch):
    monkeypatch.setattr(joining, "memory", lambda: 1e7)
    points, _labels = blobs(1, [1500, 1000])
    with pytest.raises(NotComputableError, match=r"GB of memory.*centres="):
        sr.cluster(points, linkage="average")
    assert sr.cluster(points, linkage="average", centres=20, clusters=2).count == 2


def test_past_exact_reach_centres_are_joined(monkeypatch):
    monkeypatch.setattr(joining, "EXACT_WARD", 1000)
    monkeypatch.setattr(division, "JUDGED_UP_TO", 300)
    points, labels = blobs(2, [900, 600, 400, 100])
    result = sr.cluster(points + 1e8, cluster_on="raw")
    np.testing.assert_array_equal(result.labels, labels)
    # The last merges are of whole groups, so their heights are those of the exact tree.
    np.testing.assert_allclose(result.schedule["height"][-3:], hierarchy.linkage(points, "ward")[-3:, 2], rtol=1e-5)
    assert result.schedule["size"].iloc[-1] == 2000
    assert ["k-means centres" in str(result.notes[0]), "sample of 300" in str(result.notes[1])] == [True, True]
    (chart,) = chapter_of(result).charts("tree")
    assert sum(name.values.get("n", 1) for name in chart.panels[0].y.names) == 2000


AWKWARD = {
    "three cases": np.array([[1, 2.0], [2, 1], [5, 7]]),
    "one variable": np.array([[1.0], [2], [4], [9], [11]]),
    "equidistant": np.eye(5),
    "many equal rows": np.repeat(np.array([[0, 1, 2.0], [3, 1, 0], [1, 5, 1]]), [1500, 3, 2], axis=0),
}


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("analysis", ["cluster", "kmeans"])
def test_awkward_tables_give_a_report(analysis, kind):
    options = {"of": "both", "linkage": "centroid", "orientation": "vertical"} if analysis == "cluster" else {}
    result = getattr(sr, analysis)(AWKWARD[kind], **options)
    assert "Description of the clusters" in sr.Report(result, explain=True).html()
    assert result.sizes["size"].sum() == len(AWKWARD[kind])


@needs_r
def test_r_script_follows_every_option(tmp_path, monkeypatch):
    monkeypatch.setattr(division, "JUDGED_UP_TO", 45)
    table, long = correlated(9, variables=6), correlated(10, cases=70)
    grouped = table.assign(kind=["a", "b"] * 20)
    mixed = grouped.assign(colour=["red", "green", "blue", "red", "red"] * 8)
    wild = table.copy()
    wild.iloc[7, 0] = 99
    results = [
        *(sr.cluster(table, linkage=name, clusters=4, of="both") for name in CHOICES["linkage"]),
        *(
            sr.cluster(table + 20, linkage="average", distance=name)
            for name in CHOICES["distance"]
            if name != "disagreement"
        ),
        sr.cluster(mixed, linkage="average", distance="gower", supplementary="v5"),
        sr.cluster(mixed, cluster_on="range", supplementary="colour,v0,kind", clusters=3),
        sr.kmeans(mixed, medoids=True, distance="gower", variables="colour,kind", clusters=3),
        sr.kmeans(long, medoids=True, distance="manhattan"),
        sr.kmeans(wild.assign(kind=["a", "b"] * 20), medoids=True, supplementary="v1,kind", clusters=2),
        sr.cluster(table.round(), linkage="complete", distance="disagreement", cluster_on="raw"),
        sr.cluster(table, linkage="single", distance="power", power=1.5, root=3, height=1e9),
        sr.cluster(table, of="variables"),
        sr.cluster(grouped, groups="kind", cluster_on="components", components=3),
        sr.cluster(table.corr(), input="correlations"),
        sr.cluster(matrix_frame(squareform(pdist(table))), input="distances", linkage="average"),
        sr.cluster(long),
        sr.cluster(long, centres=10),
        sr.kmeans(long, cluster_on="components", clusters=3),
        sr.kmeans(grouped, groups="kind", cluster_on="raw"),
        sr.kmeans(table, clusters=1),
        sr.cluster(wild.assign(kind=["a", "b"] * 20), groups="kind"),
        sr.kmeans(wild.assign(rare=1.0 * (wild["v0"] > 50)), clusters=3),
        sr.cluster(matrix_frame(squareform(pdist(wild))), input="distances"),
    ]
    report = sr.Report(*results)
    theirs = r_tables(report, tmp_path)
    assert sum("without_remote" in frame for frame in theirs.values()) >= 3
    assert len(theirs) > 5 * len(results)
    chapters = {chapter.id: chapter.result for chapter in report.document.chapters}
    for key, reference in theirs.items():
        chapter, name = key.split(".")
        ours = getattr(chapters[chapter], name)
        ours = ours if name in ("distances", "cross_table") else ours[reference.columns]
        np.testing.assert_allclose(ours.astype(float), reference, atol=1e-8, err_msg=key)


def test_json_of_variables_and_of_both():
    table = correlated(11)
    both, alone = (json_tables(written(sr.Report(sr.cluster(table, of=of)), "json")) for of in ("both", "variables"))
    assert list(both["cluster.membership"].index) == list(table.index)
    assert list(alone["cluster.membership"].index) == list(table.columns)
    assert len(both["cluster.variable_schedule"]) == len(alone["cluster.schedule"]) == 4
