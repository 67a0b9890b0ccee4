"""Factor analysis of mixed data, and what it shares with mca."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import block_diag
from support import needs_r, paragraphs, said, sample, text_only, with_correlations

import statreport as sr


def cars():
    return pd.read_csv(sample("cars_mixed.csv"))


def mixed(seed, cases=120, shift=0.0):
    """With a shift, `size` and `weight` are both larger for the kind "big"."""
    random = np.random.default_rng(seed)
    big = random.random(cases) < 0.5
    numbers = random.normal(size=(cases, 3)) + np.outer(big, [shift, shift, 0])
    frame = pd.DataFrame(numbers, columns=["size", "weight", "noise"])
    return frame.assign(kind=np.where(big, "big", "small"), colour=random.choice(["red", "green", "blue"], cases))


def test_agrees_with_factominer():
    result = sr.famd(cars())
    assert_allclose(result.eigenvalues["eigenvalue"].iloc[:2], [3.3054516503, 1.7740981793])
    assert_allclose(result.coordinates.iloc[:2].abs(), [[1.7045063128, 0.083825117654], [1.540307112, 1.0144011706]])


@pytest.mark.parametrize("seed", range(3))
def test_the_tables_are_what_they_say(seed):
    frame = mixed(seed, 40, 1)
    result = sr.famd(frame, dimensions=3)
    points, eigenvalues = result.coordinates.reset_index(drop=True), result.eigenvalues["eigenvalue"]
    assert eigenvalues.sum() == pytest.approx(3 + 1 + 2)
    assert_allclose(points.cov(ddof=0), np.diag(eigenvalues.iloc[:3]), atol=1e-12)
    assert_allclose(result.correlations.loc["size"], points.corrwith(frame["size"]))
    assert_allclose(result.category_coordinates.loc["colour = red"], points[frame["colour"] == "red"].mean())
    between = points.groupby(frame["colour"]).transform("mean").var() / points.var()
    assert_allclose(result.squared_loadings.loc["colour"], between)
    assert_allclose(result.contributions.sum(), 100)


def test_the_test_of_one_pair_is_n_times_its_r2():
    frame = mixed(0, 50, 0.5)[["size", "kind"]]
    assert sr.famd(frame).test["chi2"].iloc[0] == pytest.approx(50 * frame["size"].corr(frame["kind"] == "big") ** 2)


def test_noise_is_not_interpreted():
    nothing = [result for seed in range(30) if (result := sr.famd(mixed(seed))).verdicts["association"] == "none"]
    assert len(nothing) >= 26
    assert "Dimension" not in said(nothing[0], "key") + said(nothing[0], "meaning")
    assert "no evidence" in said(nothing[0], "conclusion")


@pytest.mark.parametrize("flip", [(), (1,)])
def test_a_known_dimension_is_read_the_right_way_round(flip):
    result = sr.famd(mixed(0, shift=3), flip=flip)
    assert [result.verdicts[key] for key in ("association", "F1", "F2")] == ["present", "pattern", "chance"]
    rising = result.correlations.loc["size", "F1"] > 0
    words = said(result, "meaning")
    assert f"correlates {'positively' if rising else 'negatively'} with" in words
    assert f"positive side holds the category kind = {'big' if rising else 'small'}," in words
    assert "noise" not in words
    assert "colour" not in words


def paired(*correlations, cases=400):
    """Pairs of numbers with exactly these correlations, which give the eigenvalues 1 ± r, and an unrelated category."""
    numbers = with_correlations(block_diag(*([[1, r], [r, 1]] for r in correlations)), cases // 2)
    return pd.concat([numbers.assign(kind=kind) for kind in "ab"], ignore_index=True)


def limit(dimension, variables=7, cases=400):
    """For variables of one dimension each, by the formula in the manual."""
    return (1 + np.sqrt((variables - dimension + 1) * (1 - 1 / variables) / cases)) ** 2


@pytest.mark.parametrize(
    ("second", "third", "verdicts"),
    [
        (limit(2) + 0.002, limit(3) + 0.002, ["pattern", "incomplete"]),
        (limit(2) + 0.002, limit(3) - 0.002, ["pattern", "sufficient"]),
        (limit(2) - 0.002, limit(3) + 0.002, ["chance", "sufficient"]),
    ],
)
def test_the_text_and_the_scree_plot_have_one_rule(second, third, verdicts):
    result = sr.famd(paired(0.9, second - 1, third - 1))
    assert [result.verdicts["F2"], result.verdicts["map"]] == verdicts
    (chart,) = sr.Report(result).document.chapters[0].charts("scree")
    average, chance = chart.panels[0].layers[:2]
    assert average.y == pytest.approx(1)
    assert_allclose(chance.y, limit(np.asarray(chance.x)))
    assert ("Dimension 2 is no stronger than chance" in said(result, "meaning")) == (verdicts[0] == "chance")
    for topic in ("key", "cases"):
        assert ("Dimension 2" in said(result, topic)) == (verdicts[0] == "pattern")
    further = f"explains a further {100 * third / 7:.2f}%"
    assert (further in said(result, "inertia")) == (verdicts[1] == "incomplete")


def test_the_scree_plot_of_mca_has_that_rule_too():
    frame = pd.DataFrame(np.random.default_rng(0).choice(["a", "b"], (400, 7)))
    (chart,) = sr.Report(sr.mca(frame)).document.chapters[0].charts("scree")
    average, chance = chart.panels[0].layers[:2]
    assert average.y == pytest.approx(1 / 7)
    assert_allclose(chance.y, limit(np.arange(2, 8)) / 7)


def test_the_sentences_name_what_makes_a_dimension():
    result = sr.famd(paired(0.9, 0.5, 0.1))
    assert "rejects the hypothesis" in said(result, "key")
    assert f"The first two dimensions explain {100 * 3.4 / 7:.2f}%" in said(result, "key")
    assert re.search(r"Dimension 2 \(21.43% of the inertia\) [a-z ]+ variables v[23] and v[23]\.", said(result, "key"))
    assert re.search(r"between the cases is in the variables v[01] and v[01]\.", said(result, "conclusion"))
    assert "category" not in said(result, "meaning")
    first = result.coordinates["F1"]
    assert f"Dimension 1 ranges from {first.min():.2f} to {first.max():.2f}." in said(result, "cases")
    assert sr.famd(paired(0.9), dimensions=3).verdicts["map"] == "complete"


@pytest.mark.parametrize(("chi2", "verdict"), [(7.80, "none"), (7.83, "present")])
def test_the_association_is_tested_at_five_per_cent(chi2, verdict):
    """Three pairs of variables give 3 degrees of freedom, whose critical value is 7.815."""
    assert sr.famd(paired(np.sqrt(chi2 / 399))).verdicts["association"] == verdict


def test_a_dimension_that_a_rare_category_makes():
    frame = mixed(0)[["size", "noise"]].assign(kind=["odd"] * 4 + ["usual"] * 116)
    frame = frame.assign(copy=frame["kind"] + "!")
    result = sr.famd(frame)
    assert result.verdicts["F1"] == "rare"
    assert "kind = odd" in said(result, "key").partition("It reflects few observations")[2]
    assert "should not be generalized" in said(result, "conclusion")
    assert "correlates" not in said(result, "meaning")


def test_paragraphs_are_named_after_dimensions_and_only_the_first_cites():
    frame = paired(0.9, 0.7, 0.5).assign(sign=lambda frame: np.where(frame["v0"] > 0, "up", "down"))
    found = paragraphs(text_only(sr.Report(sr.famd(frame, dimensions=3))))
    assert [key for key in found if key.startswith("famd.key.meaning")] == [
        "famd.key.meaning.F1",
        "famd.key.meaning.F2",
    ]
    assert [found[f"famd.meaning.F{number}"].count("Table") for number in (1, 2, 3)] == [3, 0, 0]
    assert re.match(r"Dimension 1 ranges [^(]*\(Figure \d\)[^(]*$", found["famd.cases.main"])


def test_a_side_is_named_by_the_categories_that_weigh_most_on_it():
    """A category weighs by its squared mean: 81 and 36 reach a quarter of the largest, 100, and 16 doesn't."""
    means = pd.Series({"a": 10, "b": 9, "c": 6, "d": 4, "z": -29}).repeat(30)
    result = sr.famd(pd.DataFrame({"size": means.to_numpy() + np.tile([0.1, -0.1], 75), "kind": means.index}))
    assert re.search(r"categories kind = a, kind = b and kind = c\b", said(result, "meaning"))


def test_the_cases_are_marked_by_the_categories_that_the_first_dimension_separates():
    def caption(frame):
        return str(sr.Report(sr.famd(frame, groups="none")).document.chapters[0].charts("cases")[0].caption)

    frame = mixed(0, shift=3)
    assert "marks show the variable kind." in caption(frame)
    assert "marks show" not in caption(paired(0.01))
    assert "marks show" not in caption(frame.assign(kind=pd.qcut(frame["size"], 11, list("abcdefghijk"))))


def test_a_table_of_one_dimension_says_so():
    frame = pd.DataFrame({"size": [1.5, 2.5] * 10, "kind": ["a", "b"] * 10})
    assert "only one dimension" in str(*sr.famd(frame).notes)
    assert not sr.famd(frame, dimensions=1).notes


@pytest.mark.parametrize(("share", "verdict"), [(0.45, "pattern"), (0.55, "rare")])
def test_one_case_makes_a_dimension_from_half_of_its_variance(share, verdict):
    """Beside 200 values of ±1, a case at x has about x² / (200 + x²) of it."""
    size = np.append(np.tile([1, -1], 100), np.sqrt(200 * share / (1 - share)))
    frame = pd.DataFrame({"size": size, "twice": 2 * size, "kind": np.resize(list("aabb"), 201)})
    assert sr.famd(frame).verdicts["F1"] == verdict


def test_a_dimension_that_one_case_makes():
    frame = mixed(0, 40)
    frame.loc[6, ["size", "weight", "noise"]] = 15
    assert sr.famd(frame).verdicts["F1"] == "rare"
    assert "since case 7 gives it over half" in said(sr.famd(frame), "key")


@pytest.mark.parametrize("analysis", [sr.famd, sr.mca])
def test_supplementary_numbers_are_correlated_with_the_dimensions(analysis):
    frame = mixed(0, shift=3).assign(copy=lambda frame: frame["kind"] + "!")
    result = analysis(frame, supplementary="weight,noise")
    points = result.coordinates.reset_index(drop=True)
    assert_allclose(result.supplementary_correlations.loc["weight"], points.corrwith(frame["weight"]))
    assert "Dimension 1 correlates significantly with the variable weight" in said(result, "supplementary")
    assert "noise" not in said(result, "supplementary")


def test_a_table_of_one_kind_is_sent_to_its_own_method():
    for columns in (["size", "weight"], ["kind", "colour"]):
        with pytest.raises(sr.StatreportError, match=r"\(pca\).*\(mca\)"):
            sr.famd(mixed(0)[columns])


def test_everything_can_be_presented(presentable):
    presentable(sr.famd(cars(), supplementary="DriveTrain,Price"))
    presentable(sr.famd(mixed(0)[["size", "kind"]], dimensions=1))


def test_observed_over_expected():
    counts = pd.DataFrame([[30, 10], [10, 50]], ["a", "b"], ["x", "y"])
    assert_allclose(sr.ca(counts).ratios, [[30 / 16, 10 / 24], [10 / 24, 50 / 36]])


def test_the_exploration_of_categories_is_their_frequencies_and_an_mca():
    assert list(sr.explore(sample("farms.csv")).results) == ["describe", "mca"]
    with pytest.raises(sr.StatreportError, match="no numeric column"):
        sr.explore(sample("farms.csv"), clusters=3)


def clustered_after(analysis, frame, folder):
    frame.to_csv(folder / "data.csv", index=False)
    steps = f'[[step]]\nanalysis = "{analysis}"\n[[step]]\nanalysis = "cluster"\ncluster_on = "components"'
    (folder / "recipe.toml").write_text(f'format = 1\ndata.file = "data.csv"\n{steps}')
    return sr.run(folder / "recipe.toml")


def test_clusters_after_famd_stand_on_its_dimensions(tmp_path):
    frame = mixed(0, shift=6)
    results = clustered_after("famd", frame.drop(columns="colour"), tmp_path).results
    assert_allclose(results["cluster"].points.matrix, results["famd"].coordinates)
    assert results["cluster"].verdicts["structure"] != "none"
    assert pd.crosstab(results["cluster"].labels, frame["kind"]).gt(0).sum(axis=1).eq(1).all()


def test_the_lumps_of_independent_categories_are_no_clusters(tmp_path):
    for seed in range(3):
        frame = pd.DataFrame(np.random.default_rng(seed).choice(["a", "b"], (100, 3))).add_prefix("q")
        assert clustered_after("mca", frame, tmp_path).results["cluster"].verdicts["structure"] == "none"


@needs_r
def test_r_script_repeats_it(same_in_r):
    extra = {"supplementary": "DriveTrain,Price", "flip": [2]}
    same_in_r(sr.famd(cars(), **extra), sr.mca(cars(), supplementary="Price"))
