"""The verdicts and sentences of ca, mca and mds, on data whose answer is known."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from support import said, sample

import statreport as sr
from statreport.analyses.mds import nonmetric


def table(cells):
    cells = np.asarray(cells)
    return pd.DataFrame(cells, [f"r{i}" for i in range(len(cells))], [f"c{j}" for j in range(cells.shape[1])])


def two_by_two(v, total=4000):
    """Cramér's V is v, and χ² is total · v²."""
    return table(np.rint(total / 4 * (1 + v * np.array([[1, -1], [-1, 1]]))))


def with_inertias(*inertias, total=1_600_000):
    """A 4 x 4 table with even margins and these eigenvalues. The first dimension sets r0, r1 against r2, r3."""
    axes = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]])
    parts = (np.sqrt(inertia) * np.outer(axis, axis) for inertia, axis in zip(inertias, axes, strict=False))
    return table(np.rint(total / 16 * (1 + sum(parts))))


@pytest.mark.parametrize(
    ("v", "verdict"),
    [
        (0.030, "none"),  # χ² = 3.6, and the critical value is 3.84
        (0.032, "weak"),
        (0.19, "weak"),
        (0.21, "moderate"),
        (0.49, "moderate"),
        (0.51, "strong"),
    ],
)
def test_ca_association(v, verdict):
    result = sr.ca(two_by_two(v))
    assert result.verdicts["association"] == verdict
    key, conclusion = said(result, "key"), said(result, "conclusion")
    if verdict == "none":
        assert "does not reject the hypothesis that the rows and columns are independent" in key
        assert "Dimension" not in key + said(result, "meaning")
        assert "no evidence" in conclusion
    else:
        assert "χ² test rejects" in key
        assert f"is {verdict} (Cramér's V = {v:.2f})" in key
        assert ("only weakly" in conclusion) == (verdict == "weak")


def test_ca_judges_a_sparse_table_by_the_exact_test():
    result = sr.ca(table([[1, 1], [1, 27]]))
    # One of the two cases of r0 falls among the two of c0, or both do.
    assert result.test["exact_p"].iloc[0] == pytest.approx(1 - 28 * 27 / (30 * 29))
    assert result.test["p"].iloc[0] < 0.05
    assert (result.verdicts["test"], result.verdicts["association"]) == ("exact", "none")
    assert "Fisher's exact test does not reject" in said(result, "key")
    assert sr.ca(table([[6, 5], [5, 6]])).verdicts["test"] == "chi2"
    large = sr.ca(table(np.random.default_rng(0).poisson(2, (25, 20))))
    assert large.verdicts["test"] == "approximate"
    assert "only approximate" in said(large, "key")


def test_ca_of_fractions_claims_no_test():
    result = sr.ca(two_by_two(0.3) / 7)
    assert result.verdicts["test"] == "none"
    assert "hypothesis" not in said(result, "key")


@pytest.mark.parametrize(("flip", "high", "low"), [((), 0, 1), ((1,), 1, 0)])
def test_ca_names_each_side_by_the_signs_of_the_table(flip, high, low):
    result = sr.ca(table([[40, 10], [20, 130]]), flip=flip)
    assert result.row_coordinates["F1"].iloc[high] > 0
    sides = f"row r{high} with the column c{high} on its positive side, and the row r{low} with the column c{low} on"
    assert sides in said(result, "key")
    assert f"the row r{high} and the column c{high} occur together more often" in said(result, "conclusion")


def test_ca_names_the_cells_that_stand_out():
    cells = np.full((3, 3), 100)
    cells[0, 1], cells[2, 2] = 260, 40
    words = said(sr.ca(table(cells)), "counts")
    assert "positive residual is in the row r0 and the column c1 (observed 260, expected 211.60)" in words
    assert "negative residual is in the row r0 and the column c0 (observed 100, expected 138.00)" in words


@pytest.mark.parametrize(
    ("inertias", "total", "second", "words"),
    [
        ((0.096, 0.004), 1_600_000, "minor", "only 4.00%"),
        ((0.094, 0.006), 1_600_000, "pattern", "Dimension 2 (6.00% of the inertia) has"),
        ((0.16, 0.01), 800, "chance", "not significant"),  # χ² = 8 with 4 df, whose critical value is 9.49
        ((0.16, 0.01), 1120, "pattern", "Dimension 2 ("),
    ],
)
def test_ca_interprets_only_a_second_dimension_that_matters(inertias, total, second, words):
    result = sr.ca(with_inertias(*inertias, total=total))
    assert result.verdicts["F2"] == second
    assert words in said(result, "meaning")
    assert ("Dimension 2" in said(result, "key")) == (second == "pattern")


@pytest.mark.parametrize(("rest", "verdict"), [(0.029, "sufficient"), (0.031, "incomplete")])
def test_ca_says_on_the_first_page_that_the_map_is_incomplete(rest, verdict):
    result = sr.ca(with_inertias(0.038, 0.062 - rest, rest))
    assert result.verdicts["map"] == verdict
    assert ("only part" in said(result, "key")) == (verdict == "incomplete")


def test_ca_names_the_points_that_the_map_shows_poorly():
    cells = [[90, 10, 50, 50], [10, 90, 50, 50], [50, 50, 65, 35], [50, 50, 35, 65]]
    assert "not reliable for the rows r2 and r3 and the columns c2 and c3," in said(
        sr.ca(table(cells), dimensions=1), "meaning"
    )
    assert "not reliable" not in said(sr.ca(table(cells)), "meaning")


@pytest.mark.parametrize(("count", "verdict"), [(19, "rare"), (21, "pattern")])
def test_ca_dimension_that_a_rare_row_makes(count, verdict):
    result = sr.ca(table([[100, 100, 30], [100, 100, 30], [110, 90, 30], [0, 0, count]]))
    assert result.verdicts["F1"] == verdict
    assert ("since the row r3 gives it over half" in said(result, "key")) == (verdict == "rare")
    assert ("should not be generalized" in said(result, "conclusion")) == (verdict == "rare")


def test_ca_blocks_and_arches():
    blocks = sr.ca(table([[50, 20, 0, 0], [10, 60, 0, 0], [0, 0, 30, 70]]))
    assert blocks.verdicts["F1"] == "blocks"
    assert "falls into blocks" in said(blocks, "key")
    gradient = sr.ca(table(np.rint(200 * np.exp(-(np.subtract.outer(range(7), range(7)) ** 2) / 6))))
    assert gradient.verdicts["F2"] == "arch"
    assert "Guttman" in said(gradient, "meaning")


def test_ca_names_the_most_unusual_profiles_and_a_supplementary_rows_neighbour():
    cells = [[300, 300, 10], [280, 320, 10], [20, 20, 60], [21, 19, 55]]
    result = sr.ca(table(cells), supplementary_cases="r3")
    assert "Of the rows, r2 differs most" in said(result, "profiles")
    assert "Of the columns, c2 differs most" in said(result, "profiles")
    assert "r3 lies nearest to r2" in said(result, "supplementary")


def test_ca_concludes_from_the_clearest_cell_and_names_a_light_point_far_out():
    result = sr.ca(table([[900, 100], [700, 300], [29, 1], [100, 900], [300, 700]]))
    assert result.rows.loc["r2", "contribution_F1"] < 5
    assert "the rows r0 and r2 with the column c0" in said(result, "meaning")
    assert "the row r0 and the column c0" in said(result, "conclusion")


def test_ca_with_counts_says_what_it_says_of_the_cases_written_out():
    rows = as_rows(two_by_two(0.3, 400))
    counted, written_out = (
        sr.ca(rows, counts="weight"),
        sr.ca(rows.loc[rows.index.repeat(rows["weight"]), ["a", "b"]]),
    )
    assert "the variables a and b are independent" in said(counted, "key")
    assert "the category r0 of a with the category c0 of b" in said(counted, "key")
    assert all(said(counted, topic) == said(written_out, topic) for topic in ("key", "counts", "conclusion"))


def answers(seed, cases, *shares):
    """For each share, three questions that repeat one hidden answer so often."""
    random, columns = np.random.default_rng(seed), {}
    for letter, share in zip("abc", shares, strict=False):
        hidden = random.integers(2, size=cases)
        for number in range(3):
            codes = np.where(random.random(cases) < share, hidden, random.integers(2, size=cases))
            columns[f"{letter}{number}"] = np.array(["no", "yes"])[codes]
    return pd.DataFrame(columns)


def test_mca_of_noise_says_so_and_stops():
    results = [sr.mca(answers(seed, 60, 0, 0, 0)) for seed in range(40)]
    nothing = [result for result in results if result.verdicts["association"] == "none"]
    assert len(nothing) >= 35
    assert "does not reject" in said(nothing[0], "key")
    assert "Dimension" not in said(nothing[0], "key") + said(nothing[0], "meaning")
    assert "no evidence" in said(nothing[0], "conclusion")


def as_rows(counts):
    return counts.stack().rename_axis(["a", "b"]).reset_index(name="weight")


@pytest.mark.parametrize(("v", "verdict"), [(0.030, "none"), (0.032, "present")])
def test_mca_of_two_variables_has_their_own_test(v, verdict):
    assert sr.mca(as_rows(two_by_two(v)), counts="weight").verdicts["association"] == verdict


def test_mca_names_the_closest_pair_and_a_dimension_of_rare_categories():
    frame = answers(0, 300, 0.3)
    assert "between a1 and a2 (Cramér's V = 1.00" in said(sr.mca(frame.assign(a2=frame["a1"])), "key")
    frame.loc[:4, ["a0", "a1"]] = "refused"
    assert sr.mca(frame).verdicts["F1"] == "rare"
    assert "should not be generalized" in said(sr.mca(frame), "conclusion")


def test_mca_interprets_as_many_dimensions_as_there_are():
    def second(*shares):
        return [sr.mca(answers(seed, 80, *shares)).verdicts["F2"] for seed in range(15)]

    assert second(0.9, 0, 0).count("pattern") <= 1
    assert second(0.8, 0.8, 0).count("pattern") >= 14
    assert sr.mca(answers(0, 5000, 0.95, 0.3)).verdicts["F2"] == "minor"
    assert sr.mca(answers(0, 500, 0.8, 0.8, 0.8)).verdicts["map"] == "incomplete"
    assert sr.mca(answers(0, 500, 0.8, 0.8, 0)).verdicts["map"] == "sufficient"


def test_mca_names_the_sides_the_variables_and_the_supplementary_categories():
    frame = answers(0, 600, 0.9, 0)
    frame["copy"] = frame["a0"].map({"no": "off", "yes": "on"})
    frame["coin"] = answers(1, 600, 0)["a0"]
    result = sr.mca(frame, supplementary="copy,coin")
    high, low = ("yes", "no") if result.category_coordinates.loc["a0 = yes", "F1"] > 0 else ("no", "yes")
    positive, negative = said(result, "key").split("on its positive side")
    assert all(f"a{i} = {high}" in positive and f"a{i} = {low}" in negative for i in range(3))
    related = said(result, "meaning").partition("related to the variables")[2].partition("(")[0]
    assert sorted(related.replace(",", "").split()) == ["a0", "a1", "a2", "and"]
    extra = said(result, "supplementary")
    assert f"copy = {'on' if high == 'yes' else 'off'} significantly on its positive side" in extra
    assert "coin" not in extra
    assert "only weakly" not in said(result, "conclusion")
    assert "only weakly" in said(sr.mca(answers(0, 3000, 0.35)), "conclusion")


def test_mca_with_counts():
    frame = answers(0, 300, 0.9)
    rows = frame.value_counts().reset_index(name="weight")
    rows.loc[len(rows)] = ["no", "no", "no", 0]
    counted = sr.mca(rows, counts="weight")
    assert all(said(counted, topic) == said(sr.mca(frame), topic) for topic in ("key", "cases", "conclusion"))
    assert f"a2 = {rows['a2'][0]} ({rows['weight'][0]} cases)" in said(counted, "cases")
    assert str(counted.coverage) == "The analysis covers 300 cases and 3 variables."


def distances(points):
    names = [f"o{i}" for i in range(len(points))]
    return pd.DataFrame(squareform(pdist(points)), names, names)


def rectangle(stress):
    """Its map on a line has this stress: the short sides vanish, and the diagonals shrink to the long sides."""
    heights = np.linspace(0, 0.99, 9901)
    stresses = np.sqrt((heights**2 + (np.hypot(1, heights) - 1) ** 2) / (2 + 2 * heights**2))
    height = np.interp(stress, stresses, heights)
    return distances([[0, 0], [1, 0], [0, height], [1, height]])


@pytest.mark.parametrize(
    ("stress", "verdict", "conclusion"),
    [
        (0.0009, "exact", "faithfully which"),
        (0.0011, "excellent", "faithfully which"),
        (0.049, "excellent", "faithfully which"),
        (0.051, "good", "faithfully which"),
        (0.099, "good", "faithfully which"),
        (0.101, "fair", "should not be compared"),
        (0.199, "fair", "should not be compared"),
        (0.201, "poor", "cannot be shown"),
    ],
)
def test_mds_fit(stress, verdict, conclusion):
    result = sr.mds(rectangle(stress), input="distances", dimensions=1)
    assert result.stress == pytest.approx(stress, rel=1e-3)
    assert result.verdicts["fit"] == verdict
    assert verdict in said(result, "key")
    assert conclusion in said(result, "conclusion")
    assert result.verdicts["dimensions"] == ("more" if stress > 0.05 else "enough")
    assert ("lie too close together" in said(result, "fit")) == (verdict != "exact")
    assert sr.mds(rectangle(stress), input="distances").verdicts["dimensions"] == (
        "fewer" if stress < 0.025 else "enough"
    )


def test_mds_names_the_ends_and_the_extreme_pairs():
    result = sr.mds(distances([[0, 0], [4, 1], [4.5, 1], [5, -1], [12, 0]]), input="distances")
    assert "has the object o4 at its positive end, and the object o0 at its negative end" in said(result, "key")
    assert "most similar objects are o1 and o2. The objects o0 and o4 differ most" in said(result, "map")
    assert "most similar" not in said(sr.mds(rectangle(0.1), input="distances"), "map")  # two pairs tie


def test_mds_names_the_object_that_does_not_fit():
    points = np.random.default_rng(0).normal(size=(20, 3)) * [5, 5, 0]
    points[7] = 0, 0, 6
    assert "The object o7 contributes most" in said(sr.mds(distances(points), input="distances"), "fit")


def test_mds_takes_an_evident_matrix_as_distances():
    told, untold = sr.mds(sample("eurodist.csv"), input="distances"), sr.mds(sample("eurodist.csv"))
    pd.testing.assert_frame_equal(untold.coordinates, told.coordinates, check_names=False)
    assert [note for note in sr.Report(untold).notes if "distances" in note] == [str(untold.dataset.notes[-1])]
    assert sr.mds(sample("eurodist.csv"), input="data").dataset.kind == "data"
    assert told.verdicts["distances"] == "non_euclidean"
    assert sr.mds(rectangle(0.1), input="distances").verdicts["distances"] == "euclidean"


def test_mds_calls_a_map_degenerate_only_if_it_is(monkeypatch):
    random, options = np.random.default_rng(0), {"input": "distances", "method": "nonmetric"}
    apart = sr.mds(distances(random.normal(size=(12, 5)) + 100 * np.repeat([[0], [1]], 6, axis=0)), **options)
    assert apart.verdicts["fit"] == "degenerate"
    assert "Dimension" not in said(apart, "key")
    assert "no map that can be relied on" in said(apart, "conclusion")
    ordered = sr.mds(distances(np.arange(5.0)[:, None] ** 1.3) ** 0.2, dimensions=1, **options)  # far from a line
    assert ordered.verdicts["fit"] == "degenerate"
    nearly_flat = random.normal(size=(20, 3)) * [1, 1, 0.01]
    assert sr.mds(distances(nearly_flat), **options).verdicts["fit"] == "exact"
    few, enough = (sr.mds(distances(nearly_flat[:count] * [1, 1, 0]), **options) for count in (8, 9))
    assert (few.verdicts["objects"], enough.verdicts["objects"]) == ("few", "enough")
    assert "so few objects" in said(few, "key")
    monkeypatch.setattr(nonmetric, "MOST_ITERATIONS", 2)
    assert "did not converge" in said(sr.mds(sample("eurodist.csv"), **options), "key")


@pytest.mark.parametrize(("scale", "verdict"), [(1.35, "balanced"), (1.48, "dominated")])
def test_mds_names_a_variable_that_dominates(scale, verdict):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 3)), columns=[*"abc"])
    result = sr.mds(frame / frame.std() * [1, scale, 1], standardize=False)  # the limit is √2
    assert result.verdicts["scales"] == verdict
    assert ("variable b has more variance" in said(result, "key")) == (verdict == "dominated")


def test_mds_of_noise_interprets_no_dimension():
    result = sr.mds(np.random.default_rng(1).normal(size=(80, 9)))
    assert (result.verdicts["fit"], result.verdicts["axes"]) == ("poor", "chance")
    assert "Dimension" not in said(result, "key") + said(result, "map")
    assert sr.mds(sample("iris.csv")).verdicts["axes"] == "interpreted"
