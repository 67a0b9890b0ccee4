"""Rankings: their numbers against hand arithmetic and R, their invariants, and their words."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import correlated, json_tables, needs_r, r_tables, sample, written

import statreport as sr

# Both variables have mean 2 and standard deviation 1.
THREE = pd.DataFrame({"gain": [3.0, 2, 1], "cost": [2.0, 1, 3]}, list("ABC"))


def said(result, topic):
    (chapter,) = sr.Report(result).document.chapters
    return " ".join(map(str, chapter.findings(topic)))


def graded(seed, noise, cases=30, variables=4):
    """The true order is the table's, best first."""
    quality = np.linspace(3, -3, cases)[:, None]
    values = 10 + quality + noise * np.random.default_rng(seed).normal(size=(cases, variables))
    return pd.DataFrame(values, [f"c{i}" for i in range(cases)], list("abcdefgh")[:variables])


def test_three_cases_by_hand():
    result = sr.rank(THREE, destimulants="cost")
    d = np.sqrt([0.5, 0.5, 4])
    expected = {
        "hellwig": 1 - d / (d.mean() + 2 * d.std(ddof=1)),
        "sums": [1, 1, 0],
        "ranks": [2.5, 2.5, 1],
        "unitarized": [0.75, 0.75, 0],
        "topsis": [5**0.5 / (1 + 5**0.5)] * 2 + [0],
    }
    np.testing.assert_allclose(result.scores, pd.DataFrame(expected), atol=1e-12)
    assert (result.places.T == [1, 1, 3]).all(axis=None)
    assert result.classes["hellwig"].tolist() == [2, 2, 4]
    assert result.verdicts["leader"] == "shared"
    assert "first place is shared by A and B" in said(result, "ranking")


def test_usarrests_as_r_computes_it():
    data, falling = sample("usarrests.csv"), "Murder,Assault,Rape"
    plain = sr.rank(data, destimulants=falling)
    np.testing.assert_allclose(
        plain.scores.iloc[0], [0.24218040043, 0.30273554299, 15.125, 0.42010182466, 0.41583784784]
    )
    assert plain.places.iloc[0].tolist() == [38, 39, 41, 39, 37]
    np.testing.assert_allclose(plain.agreement.iloc[0], [1, 0.83673469388, 0.76338430889, 0.82530612245, 0.73551020408])
    weighted = sr.rank(data, destimulants=falling, weights={"Assault": 3}).scores.iloc[0]
    np.testing.assert_allclose(weighted, [0.25928431667, 0.26958796877, 15.416666667, 0.39536468676, 0.37131434413])
    nominant = sr.rank(data, destimulants=falling, nominants={"UrbanPop": 66}).scores.iloc[0, :2]
    np.testing.assert_allclose(nominant, [0.33607343168, 0.35280719748])


@pytest.mark.parametrize("seed", range(6))
def test_invariants(seed):
    frame = np.exp(correlated(seed, 25, 4) / 2)
    frame.loc["best"] = frame.max() + 0.1
    result = sr.rank(frame, destimulants="none")
    assert (result.places.loc["best"] == 1).all()
    turned = sr.rank(frame.assign(v1=-7 * frame["v1"]).iloc[::-1], destimulants="v1")
    np.testing.assert_allclose(turned.scores.iloc[::-1], result.scores, atol=1e-12)
    assert result.agreement.loc["ranks", "sums"] == pytest.approx(
        stats.kendalltau(*result.places[["ranks", "sums"]].T.values)[0]
    )
    for method in result.methods:
        options = {"destimulants": "v2", "methods": method, "weights": {"v0": 2}}
        refitted = sr.rank(frame, exclude="v3", **options).places[method]
        assert sr.rank(frame, **options).without["v3"].equals(refitted)


def test_a_nominant_is_equally_bad_on_both_sides_also_on_logarithms():
    frame = pd.DataFrame({"ph": [6.9, 7.1, 7.0, 14.0, 3.5], "x": [1.0, 1, 1, 2, 2]})
    options = {"destimulants": "x", "nominants": {"ph": 7}, "methods": "ranks"}
    assert sr.rank(frame, **options).places["ranks"].tolist() == [2, 2, 1, 5, 4]
    assert sr.rank(frame, **options, transform="log").places["ranks"].tolist() == [3, 2, 1, 4, 4]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "No data can tell.*gain and cost"),
        ({"destimulants": "cots"}, "Did you mean 'cost'"),
        ({"destimulants": "cost", "nominants": "cost=2"}, "both"),
        ({"destimulants": "none", "methods": "helwig"}, "Did you mean 'hellwig'"),
        ({"destimulants": "none", "variables": "cost"}, "two variables"),
        ({"destimulants": "none", "compute": "cost = 4 - gain", "methods": "sums"}, "cancel each other"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(sr.StatreportError, match=words):
        sr.rank(THREE, **options)


@pytest.mark.parametrize(
    ("cv", "r", "verdict"),
    [(10.1, 0.89, "passed"), (9.9, 0.89, "low_variation"), (10.1, -0.91, "redundant"), (9.9, 0.91, "both")],
)
def test_screening_on_both_sides_of_its_limits(cv, r, verdict):
    axes = (
        np.linalg.qr(np.column_stack([np.ones(20), np.random.default_rng(0).normal(size=(20, 2))]))[0][:, 1:] * 19**0.5
    )
    frame = pd.DataFrame({"a": 100 + cv * axes[:, 0], "b": 5 + axes @ [r, (1 - r * r) ** 0.5]})
    result = sr.rank(frame, destimulants="none")
    assert result.verdicts["screening"] == verdict
    text = said(result, "variables")
    assert ("a varies little" in text, "nearly the same information" in text) == (cv < 10, abs(r) > 0.9)


def test_values_of_both_signs_have_no_coefficient_of_variation():
    result = sr.rank(graded(0, 1).assign(a=lambda frame: frame["a"] - 10), destimulants="none")
    assert result.screening["cv"].isna().tolist() == [True, False, False, False]


def test_a_firm_ranking_is_called_firm():
    frame = graded(1, 0.3)
    frame.iloc[0] += 2
    result = sr.rank(frame.assign(b=20 - frame["b"]), destimulants="b")
    assert [result.verdicts[name] for name in ("agreement", "leader", "stability")] == ["high", "clear", "stable"]
    text = said(result, "key") + said(result, "conclusion") + said(result, "variables")
    for words in (
        "first place goes to c0 ",
        "very similar",
        "holds whichever",
        "best result is that of c0 ",
        "is firm",
    ):
        assert words in text
    assert "a, c and d are stimulants: a higher" in text
    assert "b is a destimulant: a lower" in text
    assert f"last place goes to {result.scores['hellwig'].idxmin()} " in text


@pytest.mark.parametrize(
    ("tau", "verdict", "words"),
    [
        (0.81, "high", "very similar"),
        (0.79, "fair", "broadly"),
        (0.61, "fair", "broadly"),
        (0.59, "low", "depends markedly"),
    ],
)
def test_agreement_on_both_sides_of_its_limits(tau, verdict, words, monkeypatch):
    result = sr.rank(graded(2, 1), destimulants="none")
    monkeypatch.setattr(type(result), "least_agreement", tau)
    assert result.verdicts["agreement"] == verdict
    assert words in said(result, "agreement")


def test_unrelated_variables_make_a_sensitive_ranking_and_a_narrow_leader_is_said_to_be_one():
    frame = graded(3, 30, variables=3).abs()
    frame.loc["c0"] = [frame["a"].max() * 9, frame["b"].median(), frame["c"].median()]
    result = sr.rank(frame, destimulants="none", methods="hellwig")
    assert (result.verdicts["stability"], result.verdicts["leader"]) == ("sensitive", "variable")
    assert "is sensitive" in said(result, "sensitivity")
    assert "c0 is lost if the variable a is left out" in said(result, "sensitivity")
    assert "mean little" in said(result, "conclusion")
    assert sr.rank(frame, destimulants="none", methods="hellwig,ranks").verdicts["leader"] == "method"


def test_strengths_follow_the_directions_and_a_wrong_direction_is_pointed_out():
    frame = graded(4, 0.3, variables=6)
    result = sr.rank(frame, destimulants="f")
    assert "is worse than average in f." in said(result, "leaders")
    assert "The variable f runs against the ranking" in said(result, "leaders")
    right = said(sr.rank(frame, destimulants="none"), "leaders")
    assert "against" not in right
    assert right.index("has no marked weakness") < right.index("does worst")


def test_a_long_ranking_is_printed_whole():
    page = sr.Report(sr.rank(graded(5, 1, cases=90), destimulants="none"), detail="brief").html()
    assert all(f">c{i}<" in page for i in range(90))


@needs_r
def test_r_follows_the_options(tmp_path):
    options = {"destimulants": "Murder", "nominants": "UrbanPop=66", "weights": "Rape=2", "transform": "log"}
    report = sr.Report(sr.rank(sample("usarrests.csv"), methods="topsis,ranks", **options))
    ours, theirs = json_tables(written(report, "json")), r_tables(report, tmp_path)
    assert len(theirs) == 5
    for key, table in theirs.items():
        np.testing.assert_allclose(ours[key].astype(float), table, atol=1e-8, err_msg=key)


def test_screening_on_request_leaves_out_the_flat_and_one_of_the_twins():
    frame = graded(6, 3).assign(flat=lambda f: 100 + f["a"] / 9, twin=lambda f: f["b"] + f["c"] / 9)
    result = sr.rank(frame, destimulants="flat,d", weights="twin=5,a=2", screen=True)
    assert result.screened_out == ["flat", "twin"]  # the twin also shares some of c
    assert result.scores.equals(sr.rank(frame, destimulants="d", weights="a=2", exclude="flat,twin").scores)
    assert "flat and twin failed the screening" in said(result, "key")
