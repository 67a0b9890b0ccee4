"""The numbers of a discriminant analysis, against their definitions and against refitting. R's are in the reference."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import json_tables, needs_r, r_tables, said, sample, text_only, with_correlations, written

import statreport as sr

IRIS = pd.read_csv(sample("iris.csv"))


def overlapping(seed, sizes=(9, 14, 20), variables=3):
    random = np.random.default_rng(seed)
    codes = np.repeat(range(len(sizes)), sizes)
    values = random.normal(size=(len(codes), variables)) * (1 + codes[:, None] / 2)
    values += random.normal(size=(len(sizes), variables))[codes]
    return pd.DataFrame(values, columns=[f"v{j}" for j in range(variables)]).assign(g=np.array(list("abcd"))[codes])


def by_definition(train, cases, priors, method):
    """Posterior probabilities from normal densities."""
    parts = [part.drop(columns="g").to_numpy() for _name, part in train.groupby("g")]
    pooled = sum(np.cov(part.T) * (len(part) - 1) for part in parts) / (len(train) - len(parts))
    covariances = [np.cov(part.T) if method == "quadratic" else pooled for part in parts]
    normals = [stats.multivariate_normal(part.mean(axis=0), s) for part, s in zip(parts, covariances, strict=True)]
    densities = np.column_stack([normal.pdf(cases.drop(columns="g")) for normal in normals]) * priors
    return densities / densities.sum(axis=1, keepdims=True)


def wilks(table, names):
    values = table[list(names)]
    within, total = values - values.groupby(table["g"]).transform("mean"), values - values.mean()
    return np.linalg.det(within.T @ within) / np.linalg.det(total.T @ total)


@pytest.mark.parametrize("method", ["linear", "quadratic"])
@pytest.mark.parametrize("seed", range(2))
def test_leaving_out_in_closed_form_equals_refitting(method, seed):
    table, priors = overlapping(seed), [0.5, 0.2, 0.3]
    result = sr.discriminant(table, method=method, priors=priors)
    np.testing.assert_allclose(result.posteriors, by_definition(table, table, priors, method), atol=1e-10)
    refitted = np.vstack([by_definition(table.drop(at), table.loc[[at]], priors, method) for at in table.index])
    odds = np.exp(-result.rule.costs_left_out(result.distances.to_numpy().T, result.codes).T / 2)
    np.testing.assert_allclose(odds / odds.sum(axis=1, keepdims=True), refitted, atol=1e-10)
    assert result.cases["cross_validated"].tolist() == [result.names[at] for at in refitted.argmax(axis=1)]


def test_units_offsets_and_order_change_nothing():
    table = overlapping(3)
    moved = table.assign(v0=table["v0"] * 1e-9, v1=table["v1"] + 1e7).iloc[::-1]
    plain, other = sr.discriminant(table), sr.discriminant(moved)
    np.testing.assert_allclose(other.posteriors[::-1], plain.posteriors, atol=1e-6)
    for name in ("standardized", "structure", "roots", "variables", "cross_validation"):
        np.testing.assert_allclose(getattr(other, name), getattr(plain, name), atol=1e-6)


def test_structure_constants_and_pairs_follow_from_the_scores():
    table = overlapping(4)
    result = sr.discriminant(table, flip=[2])
    values, scores = table.drop(columns="g"), result.scores.set_axis(table.index)
    np.testing.assert_allclose(values @ result.coefficients + result.constants, scores, atol=1e-10)
    np.testing.assert_allclose(scores.groupby(table["g"]).mean(), result.centroids)
    both = pd.concat([values, scores], axis=1)
    within = (both - both.groupby(table["g"]).transform("mean")).corr()
    np.testing.assert_allclose(result.structure, within.iloc[:3, 3:], atol=1e-10)
    np.testing.assert_allclose(result.pairs.loc["a - c", "distance"], (result.centroids.diff(2).iloc[2] ** 2).sum())
    np.testing.assert_allclose(result.scores * [1, -1], sr.discriminant(table).scores)


def test_the_cutting_score_parts_the_predicted_groups():
    result = sr.discriminant(overlapping(2, (60, 140)), priors="0.75,0.25")
    sides = pd.crosstab(result.scores["R1"] > result.boundary, result.cases["predicted"])
    assert (sides > 0).sum().tolist() == [1, 1]
    assert sides.shape == (2, 2)


def test_with_one_variable_every_test_is_students():
    table = overlapping(5, (12, 17), 1)
    result, test = sr.discriminant(table), stats.ttest_ind(table["v0"][:12], table["v0"][12:])
    for frame in (result.fit, result.variables, result.univariate, result.pairs):
        np.testing.assert_allclose(frame[["f", "p"]].iloc[0], [test.statistic**2, test.pvalue])
    # A new case's typicality is the t-test of a sample of one, with the pooled variance.
    new = result.predict([[-30.0]]).iloc[0]
    own = table["v0"][table["g"] == new["predicted"]]
    sd = np.sqrt((table.groupby("g")["v0"].var() * [11, 16]).sum() / 27)
    t = (own.mean() + 30) / sd / np.sqrt(1 + 1 / len(own))
    np.testing.assert_allclose(new["typicality"], 2 * stats.t.sf(t, 27))


@pytest.mark.parametrize("start", ["stepwise", "backward"])
def test_each_step_has_the_f_of_its_determinants(start):
    """A noisy sum of a and b enters first, and must leave once both are in."""
    codes = np.repeat([0, 1], 150)
    errors = pd.concat([with_correlations(np.eye(4), 150, seed) for seed in (0, 1)]).to_numpy().T
    a, b, noise, idle = errors + np.outer([1, 0.9, 0.05, 0.1], codes)
    table = pd.DataFrame({"sum": a + b + 0.8 * noise, "a": a, "b": b, "idle": idle, "g": np.array(["x", "y"])[codes]})
    result = sr.discriminant(table, **{start: True})
    assert result.used.tolist() == ["a", "b"]
    assert not result.steps["entered"].all()
    model = set() if start == "stepwise" else {"sum", "a", "b", "idle"}
    for step in result.steps.itertuples():
        smaller, larger = model - {step.variable}, model | {step.variable}
        model = larger if step.entered else smaller
        f = (wilks(table, smaller) / wilks(table, larger) - 1) * (300 - 2 - len(smaller))
        expected = f, stats.f.sf(f, 1, 298 - len(smaller)), wilks(table, model)
        np.testing.assert_allclose([step.f, step.p, step.wilks], expected, rtol=1e-7)
    np.testing.assert_allclose(result.not_in_model.loc["idle", "wilks"], wilks(table, ["a", "b", "idle"]))


def test_validation_repeats_the_selection():
    """Among so many noise variables a few always seem to separate. Only a repeated search shows that they don't."""
    results = [
        sr.discriminant(
            pd.DataFrame(np.random.default_rng(seed).normal(size=(40, 80))).add_prefix("v").assign(g=["a", "b"] * 20),
            stepwise=True,
            test_share=0.4,
        )
        for seed in range(4)
    ]
    percent = sum(result.accuracy["percent"] for result in results) / 4
    assert percent["fitted"] > 80
    assert 35 < percent["cross_validation"] < 62
    assert 30 < percent["test"] < 65
    assert {(result.separation, result.success) for result in results} == {("none", "chance")}
    assert all(result.fit["p"].item() < 0.05 for result in results)


def test_the_test_cases_take_no_part_in_their_rule():
    table = overlapping(6, (20, 30, 40))
    result = sr.discriminant(table, test_share=0.3, method="quadratic")
    train, test = table[~result.held], table[result.held]
    assert test["g"].value_counts().sort_index().tolist() == [6, 9, 12]
    predicted = by_definition(train, test, result.priors, "quadratic").argmax(axis=1)
    np.testing.assert_array_equal(result.test_classification, pd.crosstab(test["g"].to_numpy(), predicted))


def test_cases_without_a_group_shape_nothing_and_get_what_predict_gives():
    known, unknown = IRIS.drop([0, 70, 149]), IRIS.loc[[0, 70, 149]]
    mixed = sr.discriminant(pd.concat([known, unknown.assign(Species=None)]), transform="log")
    plain = sr.discriminant(known, transform="log")
    for name in ("functions", "roots", "cross_validation", "box", "normality"):
        pd.testing.assert_frame_equal(getattr(mixed, name), getattr(plain, name))
    predicted = plain.predict(unknown.iloc[:, ::-1])
    assert predicted["predicted"].tolist() == ["setosa", "virginica", "virginica"]
    np.testing.assert_allclose(mixed.predictions.iloc[:, 1:], predicted.iloc[:, 1:])
    np.testing.assert_allclose(mixed.posteriors[-3:], predicted[plain.names])


def test_predict_needs_only_the_chosen_variables():
    result = sr.discriminant(IRIS, stepwise=True, f_enter=40)
    assert result.used.tolist() == ["Sepal.Width", "Petal.Length"]
    for cases in (IRIS[result.used], IRIS[result.used].to_numpy(), IRIS.iloc[:, :4].to_numpy()):
        np.testing.assert_allclose(result.predict(cases)[result.names], result.posteriors)
    with pytest.raises(sr.StatreportError, match=r"Petal\.Length"):
        result.predict(IRIS[["Sepal.Width"]])


@pytest.mark.parametrize("priors", ["0.2,0.3,0.5", "c=0.5, a=0.2, b=0.3", {"b": 0.3, "c": 0.5, "a": 0.2}])
def test_priors_by_order_or_by_name(priors):
    np.testing.assert_allclose(sr.discriminant(overlapping(0), priors=priors).groups["prior"], [0.2, 0.3, 0.5])


@pytest.mark.parametrize("priors", ["0.5,0.5", "0.2,0.3,0.3", "0,0.5,0.5", "a=0.2,b=0.3,x=0.5", "same", "nan,0.5,0.5"])
def test_wrong_priors_are_refused_with_the_groups_names(priors):
    with pytest.raises(sr.StatreportError, match="a, b and c") as error:
        sr.discriminant(overlapping(0), priors=priors)
    assert error.value.option == "priors"


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (IRIS.iloc[:, :4], {}, "needs known groups"),
        (IRIS[:50], {"groups": "Species"}, "gives 1"),
        (IRIS.assign(x=np.arange(150) % 70), {"groups": "x"}, "gives 70"),
        (IRIS, {"f_enter": 2}, "needs 'stepwise'"),
        (IRIS, {"stepwise": True, "f_remove": 5}, "can't be above"),
    ],
)
def test_refusals(table, options, words):
    with pytest.raises(sr.StatreportError, match=words):
        sr.discriminant(table, **options)


def notes(result):
    return " ".join(map(str, result.notes))


def test_a_sum_of_other_variables_is_left_out_and_named():
    table = overlapping(7)
    result = sr.discriminant(table.assign(both=table["v0"] - table["v2"]))
    assert "exact combinations of earlier variables: both" in notes(result)
    np.testing.assert_allclose(result.posteriors, sr.discriminant(table).posteriors)


@pytest.mark.parametrize("shift", [0, 1])
def test_a_code_for_the_groups_is_left_out_and_told_on_the_first_page(shift):
    table = overlapping(7)
    result = sr.discriminant(table.assign(x=0.1 * (table["g"] == "a") + shift * table["v0"]))
    assert "The variable x differs between the groups but has no variation of its own" in said(result, "key")
    assert result.used.tolist() == ["v0", "v1", "v2"]


def test_more_variables_than_cases_leave_the_means_and_their_tests():
    table = overlapping(8, (5, 5), 12)
    result = sr.discriminant(table)
    assert "too few cases for a model of all variables" in said(result, "key")
    assert result.verdicts["accuracy"] == "untested"
    assert "discriminant.univariate.table" in text_only(sr.Report(result))
    np.testing.assert_allclose(result.univariate["p"], stats.f_oneway(table.iloc[:5, :12], table.iloc[5:, :12]).pvalue)
    with pytest.raises(sr.StatreportError, match="too few cases"):
        result.predict(table)


def test_a_group_of_one_is_fitted_but_never_recognized():
    table = overlapping(9, (1, 15, 15))
    table.loc[0, "v0"] = 50
    result = sr.discriminant(table)
    assert "group of one case" in notes(result)
    assert (result.classification.loc["a", "a"], result.cross_validation.loc["a", "a"]) == (1, 0)
    quadratic = sr.discriminant(table, method="quadratic")
    assert "covariance matrix of their own: a." in said(quadratic, "key")
    assert "discriminant.roots.table" in text_only(sr.Report(quadratic))


def test_an_empty_level_is_named():
    table = overlapping(0)
    result = sr.discriminant(table.assign(g=pd.Categorical(table["g"], ["c", "none seen", "a", "b"])))
    assert result.names == ["c", "a", "b"]
    assert "no usable case, so no case can be assigned to them: none seen" in notes(result)


def test_a_variable_that_one_case_alone_makes_vary_does_not_upset_cross_validation():
    table = overlapping(10)
    rare = sr.discriminant(table.assign(rare=(table.index == 30) * 1.0))
    without = by_definition(table.drop(30), table.loc[[30]], rare.priors, "linear").argmax()
    assert rare.cases["cross_validated"].iloc[30] == rare.names[without]


@needs_r
@pytest.mark.parametrize("options", [{"stepwise": True, "test_share": 0.3}, {"backward": True, "method": "quadratic"}])
def test_r_repeats_the_selection_and_its_validation(options, tmp_path):
    table = overlapping(11, (15, 20, 25), 5).assign(twin=lambda table: 2 * table["v1"], idle=np.arange(60) % 7)
    table.loc[[3, 40], "g"] = None
    report = sr.Report(sr.discriminant(table, priors="equal", **options))
    ours, theirs = json_tables(written(report, "json")), r_tables(report, tmp_path)
    assert "discriminant.cross_validation" in theirs
    for key, frame in theirs.items():
        np.testing.assert_allclose(ours[key][frame.columns].astype(float), frame, atol=1e-7, err_msg=key)
