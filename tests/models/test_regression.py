"""The numbers of regression. Those written out come from R 4.2's lm, glm, drop1, step and predict."""

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, optimize, stats
from support import json_tables, needs_r, r_tables, said, sample, text_only, written

import statreport as sr
from statreport.analyses.regression import design

IRIS, PIMA, LONGLEY = (pd.read_csv(sample(f"{name}.csv")) for name in ("iris", "pima", "longley"))
SEPALS = {"response": "Sepal.Length", "variables": "Petal.Length,Species"}


def close(got, want, tolerance=1e-5):
    np.testing.assert_allclose(np.asarray(got, dtype=float).squeeze(), np.asarray(want, dtype=float), rtol=tolerance)


def random_table(seed, n=60, logistic=False):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.normal(size=(n, 3)), columns=[*"abc"]).assign(g=random.choice([*"uvw"], n))
    y = table.a - 0.5 * table.b + (table.g == "v") + random.normal(size=n) * (1 + logistic)
    return table.assign(y=(y > 0) * 1.0 if logistic else y)


def test_a_linear_model_with_a_category_is_rs():
    fit = sr.regression(IRIS, **SEPALS)
    assert list(fit.coefficients.index) == ["constant", "Petal.Length", "Species: versicolor", "Species: virginica"]
    close(fit.coefficients["b"], [3.68352657, 0.90456459, -1.60097172, -2.11766917])
    close(fit.coefficients["p"], [1.9686708e-72, 1.1210016e-28, 7.3715291e-14, 1.4802958e-12])
    close(fit.robust["se"], [0.112596734, 0.067347008, 0.187032606, 0.288826952])
    close(fit.terms[["ss", "df", "f"]], [[22.27454, 1, 194.9496], [7.84337, 2, 34.3231]])
    close(fit.fit["aic"], 106.23274)
    close(fit.cases.loc[107, ["studentized", "leverage", "cook"]], [-2.279880334, 0.060653868, 0.081561667])
    tests = fit.diagnostics[["reset", "reset_p", "breusch_pagan", "durbin_watson", "shapiro_w"]]
    close(tests, [1.07985, 0.34238, 0.26188752, 1.80222928, 0.99488733], 1e-4)
    new = fit.predict(pd.DataFrame({"Petal.Length": [5], "Species": "virginica"}))
    close(new.iloc[0, :5], [6.0886803, 5.9706931, 6.2066676, 5.4102956, 6.7670651])


def test_a_logistic_model_is_rs():
    fit = sr.regression(PIMA, response="type")
    close(fit.coefficients.loc[["constant", "ped"], ["b", "se"]], [[-9.77306153, 1.770386], [1.82041037, 0.6655138]])
    close(fit.cases.iloc[1, 2:], [0.6416704975, 0.6555451911, 0.0729886939, 0.0024269486])
    close(fit.diagnostics["hosmer_lemeshow"], 6.1753871)
    assert fit.classification.to_numpy().tolist() == [[116, 16], [29, 39]]
    close(fit.cutoffs.loc["0.5", ["false_positive", "false_negative"]], [1600 / 132, 2900 / 68])
    assert "misses 42.6% of the events (false negatives), and takes 12.1%" in said(fit, "classification")


@pytest.mark.parametrize(
    ("table", "response", "direction", "moved", "aic"),
    [
        (PIMA, "type", "backward", ["skin", "bp"], 190.47052),
        (PIMA, "type", "forward", ["glu", "age", "ped", "bmi", "npreg"], 190.47052),
        (LONGLEY, "Employed", "backward", ["GNP.deflator", "Population"], 10.606878),
        (LONGLEY, "Employed", "forward", ["GNP", "Unemployed", "Armed.Forces", "Year"], 10.606878),
    ],
)
def test_selection_takes_rs_steps(table, response, direction, moved, aic):
    fit = sr.regression(table, response=response, stepwise=direction, variables=list(table))
    assert list(fit.steps["predictor"][1:]) == moved
    verb = {"forward": "added", "backward": "removed"}[direction]
    assert f"{verb} {moved[0]}" in said(fit, "selection")
    close([fit.steps["aic"].iloc[-1], fit.fit["aic"].item()], aic)


def test_the_area_is_mann_whitneys_u_with_ties():
    fit = sr.regression(PIMA, response="type", variables="npreg")
    u = stats.mannwhitneyu(*(PIMA.npreg[PIMA.type == kind] for kind in ("Yes", "No"))).statistic
    close(fit.fit["auc"], u / 132 / 68)


def test_durbin_watsons_p_is_near_imhofs_exact_one():
    table = random_table(3, 25).sort_values("a")
    fit = sr.regression(table, response="y", variables="a,b")
    basis = np.linalg.svd(np.column_stack([np.ones(25), table.a, table.b]))[0][:, 3:]
    weights = np.linalg.svd(np.diff(basis, axis=0))[1] ** 2 - fit.diagnostics["durbin_watson"].item()

    def integrand(u):
        return np.sin(np.arctan(weights * u).sum() / 2) / u / np.prod((1 + (weights * u) ** 2) ** 0.25)

    below = 0.5 - integrate.quad(integrand, 0, np.inf)[0] / np.pi
    close(fit.diagnostics["durbin_watson_p"], 2 * min(below, 1 - below), 0.02)


@pytest.mark.parametrize("logistic", [False, True])
def test_offsets_units_order_and_blocks_change_nothing(logistic, monkeypatch):
    table = random_table(1, logistic=logistic)
    plain = sr.regression(table, response="y", stepwise="forward")
    p, cases = plain.coefficients["p"], plain.cases
    monkeypatch.setattr(design, "_BLOCK_ROWS", 7)
    moved = table.assign(a=table.a * 1e-3 + 1e4, b=table.b * 1e9)[::-1].reset_index(drop=True)
    other = sr.regression(moved, response="y", stepwise="forward")
    close(other.coefficients["p"][1:], p[1:])
    close(other.cases[::-1], cases, 1e-4)


def test_the_event_and_the_baseline_can_be_chosen():
    table = random_table(2, 100, logistic=True)
    usual, turned = (sr.regression(table, response="y", **own) for own in ({}, {"event": "0", "baselines": "g=v"}))
    close(turned.coefficients["b"][["a", "g: u"]], usual.coefficients["b"][["a", "g: v"]] * [-1, 1])
    assert list(turned.classification.index) == ["1", "0"]
    for option, value in (("event", "2"), ("baselines", "g=z"), ("baselines", "a=1")):
        with pytest.raises(sr.StatreportError) as error:
            sr.regression(table, response="y", **{option: value})
        assert error.value.option == option


def test_codes_can_be_categories():
    coded = IRIS.assign(Species=IRIS.Species.factorize()[0] + 1)
    fit = sr.regression(coded, categorical="Species", **SEPALS)
    close(fit.coefficients["b"]["Species: 3"], -2.11766917)
    close(fit.predict(pd.DataFrame({"Petal.Length": [5], "Species": 3}))["fitted"], 6.0886803)


def test_scores_on_one_category_are_the_analysis_of_variance():
    table = IRIS.assign(score=IRIS["Sepal.Length"].round(), code=IRIS.Species.factorize()[0])
    f = stats.f_oneway(*(part for _code, part in table.groupby("code").score)).statistic
    close(sr.regression(table, response="score", variables="Species").fit["f"], f)
    close(sr.regression(table, response="score", variables="code", categorical="code").fit["f"], f)


def test_cases_without_a_response_are_predicted_and_shape_nothing():
    table = random_table(4)
    table.loc[[0, 1, 2], "y"], table.loc[1, "g"], table.loc[2, "a"] = np.nan, "new", 30
    fit, rest = (sr.regression(part, response="y") for part in (table, table[3:]))
    close(fit.coefficients, rest.coefficients)
    close(fit.predictions, rest.predict(table.loc[[0, 2]]))
    assert fit.predictions["extrapolated"].to_dict() == {1: False, 3: True}
    assert "No prediction is possible for 1 case" in said(fit, "predictions")
    with pytest.raises(sr.StatreportError, match="category never occurs"):
        rest.predict(table[1:2])


def test_new_cases_are_transformed_and_need_only_the_selected_predictors():
    fit = sr.regression(PIMA, response="type", variables="glu,bmi,bp", transform="log", stepwise="backward")
    close(fit.predict(PIMA[["glu", "bmi"]])["fitted"], fit.cases["fitted"])
    assert "ln glu" in said(fit, "model")


@pytest.mark.parametrize("logistic", [False, True])
def test_the_test_cases_take_no_part_in_the_second_selection(logistic):
    table = random_table(5, 120, logistic)
    fit = sr.regression(table, response="y", stepwise="backward", test_share=0.25)
    held = table.iloc[fit.trial.tested.rows]
    alone = sr.regression(table.drop(held.index), response="y", stepwise="backward")
    predicted = alone.predict(held)["fitted"]
    assert abs(len(held) - 30) <= 1
    if logistic:
        close(fit.validation.loc["test", "correct"], 100 * ((predicted > 0.5) == held.y).mean())
    else:
        close(fit.validation.loc["test", "rmse"], np.sqrt(((predicted - held.y) ** 2).mean()))


@pytest.mark.parametrize("seed", range(40))
def test_separation_is_refused_exactly_when_a_linear_program_finds_it(seed):
    random = np.random.default_rng(seed)
    x = random.integers(0, 4, (14, 3)) if seed % 2 else random.normal(size=(14, 3))
    y = np.r_[0, 1, x[2:, 0] - x[2:, 1] + random.normal(size=12) > 0]
    signed = np.column_stack([np.ones(14), x]) * (2 * y - 1)[:, None]
    separated = optimize.linprog(-signed.sum(axis=0), -signed, np.zeros(14), bounds=(-1, 1)).fun < -1e-7
    table = pd.DataFrame(x, columns=[*"abc"]).assign(y=y)
    if separated:
        with pytest.raises(sr.StatreportError, match="separate"):
            sr.regression(table, response="y")
    else:
        errors = y - sr.regression(table, response="y").cases["fitted"]
        np.testing.assert_allclose(errors @ x, 0, atol=1e-7)


@pytest.mark.parametrize(
    ("table", "options", "reason"),
    [
        (IRIS, {}, "Name one column"),
        (IRIS, {"response": "Species"}, "more than two categories"),
        (IRIS.assign(y=3.0), {"response": "y"}, "constant or empty"),
        (IRIS.assign(y="a"), {"response": "y"}, "constant or empty"),
        (IRIS.assign(y=np.nan), {"response": "y"}, "constant or empty"),
        (IRIS, {"response": 1, "cutoff": 0.3}, "two values"),
        (IRIS[:100], {"response": "Species"}, "don't overlap in Petal.Length and Petal.Width"),
        (IRIS.assign(y=IRIS["Sepal.Length"] > 6), {"response": "y", "variables": "Species"}, "Species = setosa\\."),
    ],
)
def test_what_cannot_be_modelled_gets_a_reason(table, options, reason):
    with pytest.raises(sr.StatreportError, match=reason):
        sr.regression(table, **options)


def test_a_dependent_predictor_is_named_and_the_rest_is_fitted():
    table = random_table(6)
    fit = sr.regression(table.assign(d=table.a - 2 * table.c), response="y")
    close(fit.coefficients, sr.regression(table, response="y").coefficients)
    assert "d is left out, because it follows exactly from a and c" in said(fit, "key")


TABLE = random_table(7)
WIDE = pd.DataFrame(np.random.default_rng(0).normal(size=(12, 20))).add_prefix("v").assign(y=lambda t: t.v3 + t.v4 / 9)
AWKWARD = {
    "exact": (TABLE.assign(y=2 * TABLE.a + 1), {"stepwise": "backward", "test_share": 0.3}),
    "wide": (WIDE, {}),
    "wide forward": (WIDE, {"stepwise": "forward", "test_share": 0.3}),
    "three cases": (TABLE[:3], {"variables": "a", "test_share": 0.3}),
    "nothing kept": (TABLE, {"variables": "c", "stepwise": "forward", "test_share": 0.3}),
    "no logit kept": (random_table(7, logistic=True), {"variables": "c", "stepwise": "backward", "test_share": 0.3}),
    "one category": (random_table(7, logistic=True), {"variables": "g"}),
    "one indicator": (TABLE.assign(constant=TABLE.a > 0), {"variables": "constant"}),
    "a level of one": (TABLE.assign(g=["z", *TABLE.g[1:]], y=[*TABLE.y[:-1], np.nan]), {"test_share": 0.3}),
    "logistic": (PIMA.assign(y=PIMA.type.where(PIMA.index > 2)), {"exclude": "type", "test_share": 0.3}),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_models_give_whole_reports(name):
    table, options = AWKWARD[name]
    fit = sr.regression(table, response="y", **options)
    report = sr.Report(fit, detail="full", explain=True)
    assert " nan" not in text_only(report) + sr.summary(fit)
    assert "regression.correlations" in json_tables(written(report, "json"))


def test_more_predictors_than_cases_leave_the_correlations():
    fit = sr.regression(WIDE, response="y")
    close(fit.correlations["r"], WIDE.corr()["y"][:-1])
    assert fit.verdicts == {"relation": "unknown"}
    assert "too few cases (12)" in said(fit, "key")
    assert "v3 is correlated with the response beyond chance" in said(fit, "predictors")


@needs_r
@pytest.mark.parametrize("name", ["wide forward", "nothing kept", "a level of one", "logistic"])
def test_r_repeats_awkward_models(name, tmp_path):
    table, options = AWKWARD[name]
    report = sr.Report(sr.regression(table, response="y", **options))
    ours, theirs = json_tables(written(report, "json")), r_tables(report, tmp_path)
    assert "regression.coefficients" in theirs
    for key, frame in theirs.items():
        np.testing.assert_allclose(ours[key][frame.columns].astype(float), frame, rtol=1e-4, atol=1e-6, err_msg=key)
