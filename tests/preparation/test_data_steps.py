"""Each data step does what it says, says what it did, and does the same to a file, a large file and a frame."""

import re

import numpy as np
import pandas as pd
import pytest
from support import command, correlated, json_tables, needs_r, r_tables, sample, with_signs_of, written

import statreport as sr
from statreport.core.data_options import DataOptions
from statreport.preparation.pipeline import Preparation, prepare
from statreport.reading import limits

LEAGUE = """team,season,won,lost,goals
Liverpool,2019,30,1,89
Everton,2019,15,14,54
Arsenal,2019,21,10,73
Fulham,2019,7,26,34
Liverpool,2020,32,3,85
Everton,2020,13,15,44
Arsenal,2020,14,0,56
Fulham,2020,5,20,
"""
HAIR_EYE = pd.DataFrame(  # R's HairEyeColor, summed over sex
    [[68, 20, 15, 5], [119, 84, 54, 29], [26, 17, 14, 14], [7, 94, 10, 16]],
    pd.Index(["Black", "Brown", "Red", "Blond"], name="hair"),
    pd.Index(["Brown", "Blue", "Hazel", "Green"], name="eye"),
)


@pytest.fixture
def load(tmp_path):
    def load(text, **options):
        (tmp_path / "d.csv").write_text(text, encoding="utf-8")
        return prepare(tmp_path / "d.csv", DataOptions(**options))

    return load


def said(data):
    return re.sub("[\u00a0]", " ", " ".join(map(str, data.notes)))


def refusal(load, text, **options):
    with pytest.raises(sr.StatreportError) as error:
        load(text, **options)
    return str(error.value)


def test_names_are_made_distinct_after_filtering(load):
    data = load(LEAGUE, where="season == 2020")
    assert data.cases.tolist() == ["Liverpool", "Everton", "Arsenal"]
    assert data.positions.tolist() == [5, 6, 7]
    assert "4 of 8" in said(data)
    assert "Repeated" not in said(data)
    assert load(LEAGUE, labels="team", exclude_cases="1-3").cases.tolist()[:2] == ["Fulham", "Liverpool"]
    assert load(LEAGUE, labels="team").cases.tolist().count("Liverpool (2)") == 1


def test_a_case_is_excluded_by_the_name_that_the_report_would_give_it(load):
    assert load(LEAGUE, where="season == 2020", exclude_cases="Everton").cases.tolist() == ["Liverpool", "Arsenal"]


def test_row_numbers_stay_row_numbers_after_filtering(load):
    frame = correlated(0).reset_index(drop=True).assign(row=range(1, 41))[["row", "v0", "v1"]]
    assert load(frame.to_csv(index=False), where="v0 > 0").variables.tolist() == ["v0", "v1"]


def test_a_column_that_is_empty_in_the_kept_cases_does_not_cost_them(load):
    text = "sex,age,height,births\nF,30,160,1\nF,41,171,2\nM,25,180,\nM,33,175,\nM,52,190,\n"
    data = load(text, where="sex == 'M'")
    assert (data.n, data.variables.tolist()) == (3, ["age", "height"])


def test_undecided_cases_are_counted(load):
    assert "1 case for which a missing value" in said(load(LEAGUE, where="goals > 50"))


def test_computed_columns_come_last_replace_in_place_and_build_on_each_other(load):
    data = load(LEAGUE, exclude="goals", compute=["games = won + lost", "won = won / games"])
    assert data.variables.tolist() == ["season", "won", "lost", "games"]
    assert data.matrix[0].tolist() == [2019, 30 / 31, 1, 31]
    assert "for 8 cases" in said(data)


def test_a_computed_total_or_code_is_kept(load):
    data = load(LEAGUE, variables="won,lost,Total,id", compute=["Total = won + lost", "id = won"])
    assert data.p == 4
    assert "Total" in load("a,b\n1,2\n3,7\n9,1\n", compute="Total = a + b").variables


def test_a_formula_uses_printed_names_and_its_classes_become_groups(load):
    data = load(LEAGUE, labels="team", rename={"won": "wins"}, compute="form = cut(wins, 10, 25)")
    assert data.groups.cat.categories.tolist() == ["≤ 10", "10–25", "> 25"]


def test_a_fault_names_its_cases_unless_they_are_left_out(load):
    ratio = {"labels": "team", "compute": "ratio = won / lost"}
    assert re.search(r"Arsenal \(2\).*zero", refusal(load, LEAGUE, **ratio))
    assert "Arsenal" in refusal(load, LEAGUE, **ratio, where="ratio > 1")
    assert "Arsenal" in refusal(load, LEAGUE, labels="team", where="log(lost) > 1")
    assert load(LEAGUE, **ratio, where="lost > 0").n == load(LEAGUE, **ratio, exclude_cases="7").n == 6


def test_a_typing_error_in_a_formulas_column_is_refused_and_not_taken_for_a_gap(load):
    assert "'1O'" in refusal(load, LEAGUE.replace("21,10", "21,1O"), exclude="lost", where="lost < 15")


def test_no_case_left(load):
    assert "No case meets" in refusal(load, LEAGUE, where="won > 100")


def test_missing_codes_act_before_formulas(load):
    text = "no,a,b\n" + "".join(f"{96 + i},{a},{b}\n" for i, (a, b) in enumerate(zip("123456", "192837", strict=True)))
    data = load(text.replace(",2,9", ",-9,9").replace(",5,3", ",5,99"), missing_codes="99,-9", compute="c = a * b")
    assert data.values["c"].tolist() == [1, 6, 32, 42]
    assert "in 2 cases" in said(data)
    assert "not a number" in refusal(load, text, missing_codes="x")


def test_zeros_fill_blanks_even_beside_a_single_value(load):
    data = load("site,oak,ash,elm\nA,1,,4\nB,,2,\nC,,,\nD,1,,\n", missing="zero")
    assert data.matrix.tolist() == [[1, 0, 4], [0, 2, 0], [0, 0, 0], [1, 0, 0]]
    assert "zeros" in said(data)
    assert "4 cases" in said(data)


@pytest.mark.parametrize("seed", range(5))
def test_winsorizing_clips_at_the_fences_before_the_logarithm(seed):
    frame = np.exp(correlated(seed, 30 + seed)).assign(rare=[1, 1, 2] + [1] * (27 + seed))
    q1, q3 = np.quantile(frame, [0.25, 0.75], axis=0, method="averaged_inverted_cdf")
    expected = frame.clip(q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1), axis=1).assign(rare=frame["rare"])
    data = prepare(frame, DataOptions(winsorize=True, transform="log"))
    np.testing.assert_allclose(data.matrix, np.log(expected), atol=1e-12)
    assert f"changed {(expected != frame).any(axis=1).sum()} cases" in said(data)
    assert "not winsorized: rare" in said(data)


def test_transposing_undoes_a_transposed_file(load):
    frame = pd.read_csv(sample("iris.csv")).iloc[::10].set_axis([f"flower {i}" for i in range(15)])
    data = load(frame.T.to_csv(), transpose=True)
    np.testing.assert_array_equal(data.matrix, frame.iloc[:, :4])
    assert data.cases.tolist() == frame.index.tolist()
    assert data.groups.tolist() == frame["Species"].tolist()
    assert prepare(frame.iloc[:, :4].T, DataOptions(transpose=True)).values.equals(data.values)


def test_transposing_takes_a_scale_as_names_and_drops_units_and_totals(load):
    spectra = "nm,A,B,C\n" + "".join(f"{400 + 2 * i},{i % 3}.5,{i * i}.1,{i % 4}.2\n" for i in range(6))
    assert load(spectra, transpose=True).variables.tolist() == ["400", "402", "404", "406", "408", "410"]
    data = load("what,unit,A,B,C,Total\nx,kg,1,2,4,7\ny,m,5,3,9,17\n", transpose=True)
    assert data.values.to_dict("list") == {"x": [1, 2, 4], "y": [5, 3, 9]}


@pytest.mark.parametrize("seed", range(4))
def test_pivoting_undoes_melting(seed, load):
    wide = correlated(seed, 12, 4).round(6).rename_axis("name").reset_index()
    wide.insert(1, "region", ["north", "south"] * 6)
    long = wide.melt(["name", "region"], var_name="what").sample(frac=1, random_state=seed)
    long.insert(2, "code", long["what"].str.upper())
    data = load(long.to_csv(index=False), pivot="what")
    expected = wide.set_index("name").loc[data.cases]
    np.testing.assert_array_equal(data.matrix, expected[data.variables])
    assert data.groups.tolist() == expected["region"].tolist()
    assert re.search("left out: code", said(data))


def test_pivoting_keeps_a_year_that_tells_cases_apart_and_refuses_repeats(load):
    rows = [f"{c},{y},{w},{i * i % 7}.5" for i, (c, y, w) in enumerate(np.ndindex(3, 2, 2))]
    text = "id,year,what,value\n" + "\n".join(re.sub(r"^(\d),(\d),", r"c\1,202\2,w", row) for row in rows)
    data = load(text, pivot="what", pivot_values="value")
    assert (data.n, data.variables.tolist()[-2:]) == (6, ["w0", "w1"])
    assert "Rows 2 and 14" in refusal(load, text + "\nc0,2020,w0,9.5", pivot="what", pivot_values="value")
    assert "year and value" in refusal(load, text, pivot="what")


def test_counts_give_what_the_repeated_rows_give():
    listed = HAIR_EYE.stack().rename("people").reset_index().assign(side=list("abbaabab") * 2)
    repeated = listed.loc[listed.index.repeat(listed["people"])].drop(columns="people").reset_index(drop=True)
    for options in ({}, {"supplementary": "side"}):
        counted, plain = sr.mca(listed, counts="people", **options), sr.mca(repeated, **options)
        for table in ("eigenvalues", "categories", "test", "correlation_ratios", "supplementary_categories"):
            pd.testing.assert_frame_equal(getattr(counted, table), getattr(plain, table))
    crossed = sr.ca(listed, counts="people", variables="hair,eye")
    assert crossed.test["chi2"].item() == pytest.approx(138.29, abs=0.005)  # R's chisq.test
    assert "592" in said(crossed.dataset)


def test_a_column_of_frequencies_is_found_but_a_measurement_is_not():
    listed = HAIR_EYE.stack().rename("Freq").reset_index()
    assert sr.mca(listed).n == 592
    assert sr.mca(listed, counts="none").n == sr.mca(listed.rename(columns={"Freq": "age"})).n == 16


def test_counts_are_refused_where_they_would_be_ignored_or_wrong():
    listed = HAIR_EYE.stack().rename("n").reset_index()
    with pytest.raises(sr.StatreportError, match="each row as one case"):
        sr.pca(correlated(0), counts="v0")
    with pytest.raises(sr.StatreportError, match="-68 in row 1"):
        sr.mca(listed.assign(n=-listed["n"]), counts="n")


def test_steps_on_cases_are_refused_for_a_matrix():
    with pytest.raises(sr.StatreportError, match="needs cases"):
        sr.mds(np.eye(3), input="correlations", where="V1 > 0")


@pytest.mark.parametrize(
    "options",
    [
        {"exclude": "v0"},
        {"variables": "v0,v1"},
        {"exclude_cases": "3"},
        {"where": "v0 > 0"},
        {"compute": "v0 = -v0"},
        {"winsorize": True},
        {"transform": "rank"},
        {"transpose": True},
    ],
)
def test_nothing_left_out_is_said_only_when_true(options):
    assert "Nothing was left out" in sr.Report(sr.describe(correlated(0)), detail="brief").html()
    assert "Nothing was left out" not in sr.Report(sr.describe(correlated(0), **options), detail="brief").html()


STEPS = [
    {},
    {"where": "v0 > 0 and v1 < 2"},
    {"compute": ["s = v0 * v1", "v2 = abs(v2) + 1"], "where": "s > -1"},
    {"missing_codes": "-99", "missing": "zero"},
    {"missing_codes": "-99", "compute": [f"v{i} = exp(v{i})" for i in range(5)], "transform": "log"},
    {"where": "g == 'b'"},
    {"winsorize": True, "missing": "mean"},
    {"exclude_cases": "250"},
]


@pytest.mark.parametrize(("options", "streams"), list(zip(STEPS, [True] * 5 + [False] * 3, strict=True)))
def test_every_route_gives_the_same_data_and_notes(options, streams, tmp_path, monkeypatch):
    frame = correlated(1, 300).round(5).assign(flat=0.0, g=list("abc") * 100).rename_axis("name").reset_index()
    frame.iloc[[5, 170, 290], 2], frame.iloc[200, 4] = np.nan, -99
    frame.to_csv(path := tmp_path / "d.csv", index=False)
    options = DataOptions(**options)
    expected = prepare(frame, options)
    small = prepare(path, options)
    sizes = {"WHOLE_TEXT_BYTES": 1000, "HEAD_BYTES": 800, "PIECE_BYTES": 2000, "BLOCKS_FROM_BYTES": 1000}
    for name, size in {**sizes, "EVIDENCE_ROWS": 40}.items():
        monkeypatch.setattr(limits, name, size)
    pieces = Preparation.of(options).streamed(path)
    assert (pieces is not None) == streams
    for route in ([small], [prepare(path, options)], *([list(pieces), list(pieces)] if streams else [])):
        pd.testing.assert_frame_equal(pd.concat(piece.values for piece in route), expected.values)
        assert said(route[-1]) == said(expected)


def test_steps_that_drop_different_late_cases_get_a_data_sheet_each(tmp_path):
    frame = correlated(0, 100)
    frame.to_csv(tmp_path / "d.csv")
    for source in (frame, tmp_path / "d.csv"):
        fits = [sr.pca(source, exclude_cases=case) for case in ("80", "90", "80")]
        sr.Report(*fits).save(tmp_path / "r.xlsx")
        sheets = [
            sheet
            for name, sheet in pd.read_excel(tmp_path / "r.xlsx", None, engine="openpyxl").items()
            if name.startswith("Data")
        ]
        assert [set(frame.index) - set(sheet.iloc[:, 0]) for sheet in sheets] == [{"case 79"}, {"case 89"}]
    other = frame.copy()
    other.iloc[99, 4] += 1
    assert len(sr.Report(sr.pca(frame), sr.describe(frame), sr.pca(other)).document.datasets) == 2
    assert len(sr.explore(frame, supplementary="v1").document.datasets) == 1


def test_new_cases_go_through_the_same_steps():
    frame = np.exp(correlated(2))
    steps = {"compute": ["v0 = v0 + 1", "ratio = v1 / v2"], "winsorize": True, "transform": "log"}
    fit = sr.pca(frame, **steps, rename={"v3": "third"})
    pd.testing.assert_frame_equal(fit.project(frame), fit.coordinates)


def test_the_command_a_recipe_and_python_agree(tmp_path):
    steps = {"compute": ["r = `Sepal.Length` / `Sepal.Width`", "k = ifelse(r > 2, 1, 0)"], "where": "r > 1.4"}
    typed = ["--compute", steps["compute"][0], "--compute", steps["compute"][1], "--where", "r > 1.4", "--winsorize"]
    saved = ["-o", tmp_path / "a.json", "--save-recipe", tmp_path / "r.toml"]
    assert command("describe", sample("iris.csv"), *typed, *saved) == 0
    expected = sr.describe(sample("iris.csv"), **steps, winsorize=True).data
    np.testing.assert_array_equal(json_tables((tmp_path / "a.json").read_text("utf-8"))["describe.data"], expected)
    assert sr.run(tmp_path / "r.toml").results["describe"].data.equals(expected)


@needs_r
def test_r_repeats_counts_and_blocks(tmp_path):
    listed = HAIR_EYE.stack().rename("Freq").reset_index()
    report = sr.Report(sr.mca(listed), sr.pca(np.exp(correlated(0)), supplementary="v1", transform="log", components=2))
    ours, theirs = json_tables(written(report, "json")), r_tables(report, tmp_path)
    for key in ("mca.correlation_ratios", "pca.supplementary_loadings", "pca.loadings"):
        np.testing.assert_allclose(with_signs_of(theirs[key], ours[key]), theirs[key], atol=1e-8)
