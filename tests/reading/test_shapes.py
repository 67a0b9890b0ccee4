"""Spectra, long tables, codes, merged cells, blanks and detection limits."""

from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest

import statreport
from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.preparation.pipeline import prepare

DATA = Path(__file__).parents[1] / "data" / "reading"
RANDOM = np.random.default_rng(2)
SPECTRA = RANDOM.uniform(0.2, 0.9, (12, 12)).round(3)
WAVES = (900 + np.cumsum(RANDOM.uniform(2, 9, 12))).round(2).tolist()
X, Y = RANDOM.normal(20, 4, (2, 24)).round(1)


def lines(*rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def table(first=None, **last):
    return pd.DataFrame({**(first or {}), "x": X, "y": Y, **last}).to_csv(index=False)


def said(data):
    return " ".join(map(str, data.notes))


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ([WAVES], None),
        ([["sample", *WAVES]], "s{}"),
        ([["ID", *WAVES]], "{}"),
        ([["sample", *(f"band {at}" for at in range(12))], ["", *WAVES]], "s{}"),
        ([["cm-1", *(round(1e7 / wave, 1) for wave in WAVES)], ["nm", *WAVES]], "s{}"),
        ([range(1, 13), WAVES], None),
    ],
)
def test_uneven_wavelengths_head_the_columns(load, top, name):
    data = load(lines(*top, *([*[name.format(at + 1)], *row] if name else row for at, row in enumerate(SPECTRA))))
    assert np.array_equal(data.matrix, SPECTRA)
    assert list(data.variables) == [f"{wave:g}" for wave in WAVES]


def test_a_large_first_case_that_grows_is_no_header(load):
    growth = np.outer([9000.7, 40, 71, 23, 55], [1, 1.01, 1.04, 1.05, 1.11, 1.3, 1.31]).round(1)
    rows = [[name, *row] for name, row in zip("ABCDE", growth, strict=True)]
    assert load(lines(*rows)).n == load(lines(["land", *"pqrstuv"], *rows)).n == 5


def test_spectra_in_columns(load):
    text = lines(["Vlnová délka [nm]", *"abcdefghijkl"], *np.column_stack([WAVES, SPECTRA]))
    data = load(text)
    assert np.array_equal(data.matrix, SPECTRA.T)
    assert (data.cases[0], "--no-transpose" in said(data)) == ("a", True)
    assert load(text, transpose=False).p == 13
    assert load(text, variables="a,b").n == 12
    assert load(text.replace("Vlnová délka [nm]", "depth")).p == 13


@pytest.mark.parametrize(("column", "size"), [("Series Name", 1), ("what", 1e6)])
def test_stacked_indicators_point_to_pivot(load, column, size):
    frame = pd.DataFrame({"land": np.repeat(list("ABCDEFGHIJKL"), 2), column: ["people", "rate"] * 12})
    text = frame.assign(**{"2023": X * np.tile([size, 1], 12)}).to_csv(index=False)
    with pytest.raises(StatreportError, match=f'pivot="{column}"'):
        load(text)
    assert list(load(text, pivot=column).variables) == ["people", "rate"]
    assert load(text, groups=column).n == 24


def test_a_long_table_sorted_by_indicator():
    frame = pd.DataFrame({"gmina": [f"g{at}" for at in range(2500)] * 2, "Wskaźnik": np.repeat(["a", "b"], 2500)})
    with pytest.raises(StatreportError, match="pivot"):
        prepare(frame.assign(Wartość=RANDOM.normal(size=5000)), DataOptions())


def test_two_text_columns_name_the_cases(load):
    text = table({"team": list("ABCDEFGHIJKL") * 2, "term": ["spring"] * 12 + ["autumn"] * 12})
    for data in (load(text), load(text, groups="term")):
        assert (data.cases[0], data.cases[-1], list(data.categories)) == ("A spring", "L autumn", ["team", "term"])
    assert data.groups.nunique() == 2
    assert load(text, labels="none").cases[0] == 1


CODES = np.sort(RANDOM.choice(np.arange(500_001, 599_999), 24, replace=False))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("n", RANDOM.permutation(24) + 1),
        ("OBEC", RANDOM.permutation(CODES)),
        ("anything", CODES),
        ("anything", CODES[::-1]),
        ("anything", [f"{code % 50_000:06}" for code in CODES]),
    ],
)
def test_a_first_column_of_codes_names_the_cases(load, name, values):
    data = load(table({name: values}))
    assert (list(data.variables), list(data.cases)) == (["x", "y"], list(map(str, values)))
    assert name in said(data)
    assert load(table({name: values}), variables="1-3").p == 3


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ({"počet obyvatel": CODES}, {}),
        ({"Wert": RANDOM.integers(100_000, 999_999, 24)}, {}),
        ({"Wert": CODES // 100 * 100}, {}),
        ({"Wert": CODES}, {"size": np.arange(24) ** 1.5}),
        ({"anything": CODES}, {"name": [f"town {at}" for at in range(24)]}),
        ({"judge 1": RANDOM.permutation(24) + 1}, {"judge 2": RANDOM.permutation(24) + 1}),
    ],
)
def test_populations_prices_and_ranks_stay(load, first, last):
    assert load(table(first, **last)).variables[0] == next(iter(first))


def test_a_numbered_class_gives_the_groups(load):
    text = table(type=[1, 2, 3, 5] * 6)
    data = load(text)
    assert (list(data.variables), list(data.groups.cat.categories)) == (["x", "y"], ["1", "2", "3", "5"])
    assert "type" in said(data)
    assert load(text, groups="none").p == load(text, variables="x,y,type").p == 3
    assert load(table(species=[4, 9, 12, 7] * 6)).p == load(table(children=[1, 2, 3] * 8)).p == 3


def test_merged_cells(tmp_path):
    book = openpyxl.Workbook()
    for row in [["x", "kind"], [1, "wood"], [4], [2], [8, "field"], [5], [7]]:
        book.active.append(row)
    book.active.merge_cells("B2:B4")
    book.active.merge_cells("B5:B6")
    book.save(path := tmp_path / "merged.xlsx")
    data = prepare(path, DataOptions())
    assert (data.groups.tolist()[:5], data.groups.isna().sum()) == (["wood"] * 3 + ["field"] * 2, 1)
    assert prepare(path, DataOptions(merged_cells="blank")).categories["kind"].count() == 2


def test_merged_cells_saved_as_text(load):
    text = table({"site": ["wood", *[""] * 11, "field", *[""] * 11]})
    assert load(text).groups.tolist() == ["wood"] * 12 + ["field"] * 12
    assert load(text, merged_cells="blank").groups is None


def test_a_pivot_table_with_its_subtotals(load):
    data = load("kraj;okres;a\nA;p;12\n;q;31\nA Celkem;;43\nB;r;7\n;s;25\nB Celkem;;32\nCelkový součet;;75\n")
    assert data.groups.to_dict() == {"p": "A", "q": "A", "r": "B", "s": "B"}


def test_a_mostly_empty_column_goes_before_the_cases_do(load):
    text = table(km=[3, 8, 5, *[None] * 21])
    assert (load(text).values.shape, "km" in said(load(text))) == ((24, 2), True)
    assert "only 3 of 24" in said(load(text, variables="x,y,km"))
    assert load(text, missing="mean").p == 3


def test_blanks_among_counts_point_to_zero(load):
    text = "site,a,b,c\nsite 1,,11,5\nsite 2,2,,27\nsite 3,9,5,\nsite 4,,,24\nsite 5,,,\n"
    with pytest.raises(StatreportError, match='missing="zero"'):
        load(text)
    assert load(text, missing="zero").values["a"].tolist() == [0, 2, 9, 0, 0]


def test_detection_limits(load, save):
    text = "n;Cd;Pb;Zn\nA;< 0,50;<4;3\nB;2;<4;<LOD\nC;1;9;7\nD;<0,2;12;1\nE;3;<4;4\n"
    data = load(text)
    assert data.values.to_dict("list") == {"Cd": [0.25, 1, 0.1, 3], "Pb": [2, 9, 12, 2], "Zn": [3, 7, 1, 4]}
    assert "Cd (2) and Pb (3)" in said(data) and "missing: Zn (1)" in said(data)
    assert load(text, below_limit="limit").values["Pb"].tolist() == [4, 9, 12, 4]
    ratios = statreport.pca(save(text), detection_limits="Pb=10").signal_to_noise
    assert ratios["limit"].to_dict() == {"Cd": 0.5, "Pb": 10}
    assert ratios.loc["Cd", "ratio"] == (1 + 3) / (0.5 * 2)


def test_classes_of_age_are_no_limits(load):
    assert list(load("town;<15;15-64;65+\nA;1;5;2\nB;3;9;1\n").variables) == ["<15", "15-64", "65+"]
    assert load(table(age=["<18", "18-65", ">65"] * 8)).groups.nunique() == 3


def test_exact_duplicates_are_told_unless_natural(load):
    assert "Row 4 is an exact copy" in said(load("n,a,b\nA,1,2\nB,3,1\nA,1,2\n"))
    assert "Rows 4 and 5 are exact copies" in said(load(lines("abcd", *SPECTRA[[0, 1, 0, 1, 2], :4])))
    assert not load(lines("abc", *RANDOM.integers(1, 4, (40, 3)))).notes


@pytest.mark.parametrize(
    ("text", "option", "words"),
    [
        ("n'a'b\nA'1.5'2\nB'2.5'7\nC'4'1\n", "separator", "single column"),
        (",A,B,C,D,E\nA\nB,4\nC,2,7\nD,5,1,8\nE,3,9,6,2\n", "input", "distances"),
        ("0\n4 0\n2 7 0\n5 1 8 0\n", "input", "distances"),
        ("n,a,b\nA,1,5\nB,2,7\nC,4,1\nn,za,zb\nA,0.1,0.5\nB,0.2,0.7\n", None, "'range'"),
    ],
)
def test_refusals_name_the_real_cause(load, text, option, words):
    with pytest.raises(StatreportError, match=words) as refusal:
        load(text)
    assert refusal.value.option == option


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Район;Урожай\nСеверный;1\nЮжный;5\n", "cp1251"),
        ("č.;Kč\nA;1\nB;5\n", "cp1250"),
        ("n;příčka\nA;1\nB;5\n", "cp1250"),
    ],
)
def test_cyrillic_and_czech_are_told_apart(save, text, encoding):
    assert prepare(save(text, encoding=encoding), DataOptions()).variables[0] == text.split()[0].split(";")[1]


@pytest.mark.parametrize("label", ["obvod břicha v pase", "rychlost ťukání prstů"])
def test_a_czech_sav_that_declares_a_western_code_page(tmp_path, label):
    path, blank = tmp_path / "s.sav", "Q" * len(label)
    pyreadstat.write_sav(pd.DataFrame({"x": X}), path, column_labels=[blank])
    content = path.read_bytes().replace(blank.encode(), label.encode("cp1250"))
    path.write_bytes(content.replace((65001).to_bytes(4, "little"), (1252).to_bytes(4, "little")))
    data = prepare(path, DataOptions())
    assert (data.columns[0].label, "cp1250" in said(data)) == (label, True)


def test_r_tables_and_scaled_columns():
    def read(name):
        return prepare(DATA / "tables.RData", DataOptions(sheet=name))

    assert read("crossed").values.to_dict("index") == {"p": {"u": 2, "v": 1}, "q": {"u": 0, "v": 2}}
    assert read("scaled").values.to_dict("list") == {"a": [1, 3, 5], "b": [9, 2, 4], "z": [-1, 0, 1]}
    threefold = read("threefold")
    assert (threefold.values["Freq"].sum(), list(threefold.categories)) == (36, ["A", "B", "C"])
