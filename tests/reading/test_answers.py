"""Questionnaires: answers in words, labelled scales, codes for no answer, and what survey programs add."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.preparation.pipeline import prepare

AGREE = ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"]


def survey(scale, **more):
    """Every answer of the scale twice, rising in the item a and falling in b."""
    return pd.DataFrame({"a": scale * 2, "b": scale[::-1] * 2, **more}).to_csv(index=False)


def said(data):
    return " ".join(map(str, data.notes))


@pytest.mark.parametrize(
    "scale",
    [
        AGREE,
        [*AGREE[:2], "Somewhat disagree", "Neutral", "Somewhat agree", *AGREE[3:]],
        ["Very dissatisfied", "Dissatisfied", "Satisfied", "Very satisfied"],
        ["Zcela nesouhlasím", "Spíše nesouhlasím", "Ani souhlas, ani nesouhlas", "Spíše souhlasím", "Zcela souhlasím"],
        ["Rozhodně ne", "Spíše ne", "Spíše ano", "Rozhodně ano"],
        ["Ne", "Spíše ne", "Spíše ano", "Ano"],
        ["Zdecydowanie się nie zgadzam", "Nie zgadzam się", "Nie mam zdania", "Zgadzam się", "W pełni się zgadzam"],
        ["Never", "Rarely", "Sometimes", "Often", "Always"],
        ["nikdy", "zřídka", "občas", "často", "velmi často"],
        ["Nigdy", "Rzadko", "Czasami", "Często", "Zawsze"],
        ["1 = Poor", "2 = Fair", "3 = Middling", "4 = Good"],
        ["1 - vůbec", "2", "3", "4", "5 - velmi"],
        ["Low (1)", "Some (2)", "High (3)"],
    ],
    ids=lambda scale: scale[0],
)
def test_scales_are_scored_and_printed(load, scale):
    data, scores = load(survey(scale)), list(range(1, len(scale) + 1))
    assert data.values.to_dict("list") == {"a": scores * 2, "b": scores[::-1] * 2}
    assert scale[0] in said(data) and scale[-1] in said(data)


def test_an_answer_that_nobody_gave_keeps_its_place(load):
    data = load(pd.DataFrame({"a": AGREE[1:] * 2, "b": AGREE[3:] * 4}).to_csv(index=False))
    assert data.values.to_dict("list") == {"a": [2, 3, 4, 5] * 2, "b": [4, 5] * 4}


@pytest.mark.parametrize(
    "scale",
    [[*AGREE, gap] for gap in ("Don’t know", "Nevím", "Nie dotyczy", "No opinion")]
    + [["1 = Poor", "2 = Fair", "3 = Good", "4 = Fine", "5 = Best", "6 = Not applicable"]],
)
def test_non_answers_are_gaps(load, scale):
    data = load(survey(scale))
    assert data.values["a"].tolist() == [2, 3, 4, 5] * 2
    assert scale[-1] in said(data)


def test_the_user_gives_any_other_scale(load):
    text = survey(["bad", "So, so", "good", "skip"])
    with pytest.raises(StatreportError, match="answers"):
        load(text)
    assert load(text, answers='bad,"so, so",good,skip=').values["a"].tolist() == [2, 3] * 2
    assert load(text, answers="bad=-1,so so,good,skip=5").values["a"].tolist() == [-1, 0, 1, 5] * 2
    with pytest.raises(StatreportError, match=r"'skip'.*whole scale"):
        load(text, answers="bad,so so,good")
    with pytest.raises(StatreportError, match="spelling"):
        load(text, answers="low,high")


def test_scoring_is_undone_and_leaves_categories_their_words(load):
    text = survey(AGREE, x=np.arange(10) ** 2)
    assert list(load(text, answers="none").variables) == ["x"]
    assert list(load(text, "categories", variables="a,b").categories["a"].cat.categories) == AGREE


def test_one_scale_beside_measurements_gives_the_groups(load):
    text = pd.DataFrame({"smokes": ["often", "never", "sometimes"] * 3, "x": np.arange(9) ** 2}).to_csv(index=False)
    assert list(load(text).groups.cat.categories) == ["never", "sometimes", "often"]
    assert load(text, variables="smokes,x").values["smokes"].tolist() == [3, 1, 2] * 3


def test_yes_and_no_are_variables_only_when_alone(load):
    data = load(survey(["Ano", "Ne", "Ano", "Ano"], sex=["muž", "žena"] * 4))
    assert (data.values["a"].tolist(), data.groups.name) == ([1, 0, 1, 1] * 2, "sex")
    assert "1 = Ano" in said(data)
    assert list(load(survey(["Ano", "Ne", "Ano"], x=[1, 5, 2, 7, 4, 4])).variables) == ["x"]


def test_numbered_names_and_weights_are_no_answers(load):
    assert list(load("name;x\n1. Praha;5\n2. Brno;7\n3. Zlín;2\n").cases) == ["1. Praha", "2. Brno", "3. Zlín"]
    numbered = {"town": ["1 = Praha", "2 = Brno", "3 = Zlín"] * 2, "job": ["1 = farm", "2 = shop", "3 = mine"] * 2}
    assert load(pd.DataFrame(numbered).assign(x=[1, 5, 2, 7, 4, 4]).to_csv(index=False)).p == 1
    with pytest.raises(StatreportError, match="5 kg"):
        load("w;x\n1;5\n2;7\n2;2\n5 kg;3\n")


def spss(tmp_path, columns, labels, measure, **options):
    about = {"variable_value_labels": labels, "variable_measure": dict.fromkeys(columns, measure)}
    pyreadstat.write_sav(pd.DataFrame(columns, dtype=float), tmp_path / "s.sav", **about)
    return prepare(tmp_path / "s.sav", DataOptions(**options))


def test_labelled_scales(tmp_path):
    columns = {"q": [1, 2, 3, 8, 2, 1], "sex": [1, 2] * 3, "years": [30, 41, 97, 25, 52, 33]}
    labels = {"q": {1: "low", 2: "mid", 3: "high", 8: "Don't know"}, "sex": {1: "m", 2: "f"}, "years": {97: "Refused"}}
    data = spss(tmp_path, columns, labels, "ordinal")
    assert (data.values.to_dict("list"), data.groups.name) == ({"q": [1, 2, 2, 1], "years": [30, 41, 52, 33]}, "sex")
    columns["r"], labels["r"] = [1, 2, 3, 4, 5, 5], dict(enumerate(AGREE, 1))
    assert list(spss(tmp_path, columns, labels, "nominal").variables) == ["years", "r"]


def test_labelled_yes_and_no(tmp_path):
    columns = {"a": [1, 2, 1, 1], "b": [2, 2, 1, 2]}
    data = spss(tmp_path, columns, {name: {1: "Yes", 2: "No"} for name in columns}, "nominal")
    assert data.values.to_dict("list") == {"a": [1, 0, 1, 1], "b": [0, 0, 1, 0]}
    assert "1 = Yes" in said(data)


@pytest.mark.parametrize("third_row", [True, False])
def test_qualtrics(load, third_row):
    names = ["StartDate", "IPAddress", "Progress", "Duration (in seconds)", "ResponseId", "Q1", "Q2"]
    rows = [["Start Date", *names[1:5], "It is quiet", "It is warm"], *[['{"ImportId":"x"}'] * 7] * third_row]
    rows += [["2025-03-01 10:00:00", f"10.0.0.{at}", 100 - at, 70 * at, f"R_{at}", at % 5, at % 3] for at in range(8)]
    text = pd.DataFrame(rows, columns=names).to_csv(index=False)
    data = load(text)
    assert (list(data.variables), data.n, data.cases[0], data.columns[5].label) == (
        ["Q1", "Q2"],
        8,
        "R_0",
        "It is quiet",
    )
    assert load(text, variables="Progress,Q1").p == 2


def test_a_header_longer_than_the_sniffed_sample(load):
    names = [f"Question {at}; think of home, work and school " * 12 for at in range(40)]
    numbers = np.random.default_rng(0).integers(1, 6, (6, 40))
    assert np.array_equal(load(pd.DataFrame(numbers, columns=names).to_csv(index=False, quoting=1)).matrix, numbers)


RATINGS = [1, 2, 3, 4, 5, 3, 2, 4]


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (RATINGS, [99, 99]),
        (RATINGS, [99, 88, 99]),
        ([900, 15, 40_000, 7] * 2, [-9999] * 2),
        ([21.5, 30] * 4, [999] * 2),
    ],
)
def test_a_repeated_far_code_is_a_gap(load, values, codes):
    text = pd.DataFrame({"a": [*values, *codes]}).assign(b=lambda frame: frame.index % 4).to_csv(index=False)
    data = load(text)
    assert data.values["a"].tolist() == values
    assert str(codes[0]) in said(data)
    assert load(text, missing_codes="none").n == len(values) + len(codes)


@pytest.mark.parametrize(
    "values", [[*RATINGS, 99], [18, 45, 65, 33, 99, 99], [19, 29, 39, 49, 999, 999], [0, 0, 99, 99], [*RATINGS, 70, 70]]
)
def test_other_large_values_stay(load, values):
    assert load("a\n" + "\n".join(map(str, values))).values["a"].tolist() == values
