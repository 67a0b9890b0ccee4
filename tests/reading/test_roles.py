"""Which columns become variables, names and groups, and how the table is prepared."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import rankdata

from statreport.core.data_options import DataOptions
from statreport.core.errors import NotComputableError, StatreportError
from statreport.preparation.pipeline import prepare
from statreport.preparation.value_steps import transformed

N = 12
X, Y = np.random.default_rng(1).uniform(1, 9, (2, N)).round(2)
NAMES = [f"case {letter}" for letter in "ABCDEFGHIJKL"]
SHUFFLED = [31, 7, 112, 45, 9, 260, 18, 77, 54, 3, 91, 66]


def table(first=None, **last):
    return pd.DataFrame({**(first or {}), "x": X, "y": Y, **last}).to_csv(index=False)


def said(data):
    return " ".join(map(str, data.notes))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("ID", SHUFFLED),
        ("Kód obce", SHUFFLED),
        ("PassengerId", SHUFFLED),
        ("Lp.", range(5, 5 + N)),
        ("anything", range(1, N + 1)),
        ("when", [f"{day}. 3. 2024" for day in range(1, N + 1)]),
        ("when", [f"2024-03-{day:02}" for day in range(1, N + 1)]),
        ("datum", [45000 + 7 * at for at in range(N)]),
    ],
)
def test_bystanders_are_left_out_and_can_come_back(load, name, values):
    text = table({name: values})
    data = load(text)
    assert list(data.variables) == ["x", "y"]
    assert name in said(data)
    assert data.columns[0].role == ("left out" if name in ("anything", "when", "datum") else "labels")
    assert load(text, variables="1-3").p == 3


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ({"ID": X + 1}, {}),
        ({"NO": SHUFFLED}, {}),
        ({"COD": SHUFFLED}, {}),
        ({"acid": SHUFFLED}, {}),
        ({"year": range(2001, 2001 + N)}, {}),
        ({}, {"rank": range(1, N + 1)}),
        ({}, {"Total": SHUFFLED}),
    ],
)
def test_a_name_alone_drops_no_variable(load, first, last):
    assert load(table(first, **last)).p == 3


def test_a_row_named_total_that_is_none_stays(load):
    data = load(table({"firm": [*NAMES[:-1], "Total"]}))
    assert data.n == N
    assert "--exclude-cases" in said(data)


def test_a_country_above_its_regions_is_pointed_out(load):
    data = load("kraj;a;b\nČesko;30;14\nPraha;10;4\nBrno;12;6\nZlín;8;4\n")
    assert data.n == 4
    assert "Česko" in said(data)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("name;a;b\nA;1;3\nB;2;2,5\nC;6;6,5\n;3;4\n", "4"),
        ("Kod;Nazwa;a;b\n00;POLSKA;10;26\n02;A;1;5\n04;B;2;6\n06;C;3;8\n08;D;4;7\n", "POLSKA"),
        ("name;a;b\nA;1;3\nB;2;2\nTotal;9;8\nC;6;4\nD;7;1\n", "Total"),
    ],
)
def test_a_doubtful_row_is_called_what_exclude_cases_takes(load, text, name):
    data = load(text)
    assert any(f"The row {name} looks like a summary" in str(note) for note in data.notes)
    assert load(text, exclude_cases=name).n == data.n - 1


def test_statistics_under_the_mean_go_with_it(load):
    text = "name;a;b\nA;1;3\nB;2;2\nC;6;4\n\nśrednia;3;3\nodch. stand.;2,65;1\nwspółczynnik zmienności;0,88;0,33\n"
    assert list(load(text).cases) == ["A", "B", "C"]


def test_a_category_called_total_is_no_summary(load):
    data = load("region;sex;a\nA;men;7\nB;men;5\nA;total;19\nB;total;17\n")
    assert data.n == 4
    assert not any("summar" in str(note) for note in data.notes)


def test_dates_come_back_as_days(load):
    data = load("d,x\n1.1.1970,1\n2.1.1970,5\n1.2.1970,2\n", variables="d,x")
    assert data.values["d"].tolist() == [0, 1, 31]


def test_names_and_groups(load):
    text = table({"kind": ["b", "a", "NA"] * 4, "name": ["NA", *NAMES[1:]]}, dose=[10, 2] * 6)
    data = load(text)
    assert list(data.cases) == ["NA", *NAMES[1:]]
    assert [column.role for column in data.columns] == ["groups", "labels", "variable", "variable", "variable"]
    assert (data.groups.name, list(data.groups.cat.categories), data.groups.isna().sum()) == ("kind", ["a", "b"], 4)
    by_dose = load(text, groups="dose")
    assert (list(by_dose.variables), list(by_dose.groups.cat.categories)) == (["x", "y"], ["2", "10"])
    plain = load(text, labels="none", groups="none")
    assert (plain.groups, list(plain.cases), list(plain.categories)) == (None, [*range(1, N + 1)], ["kind", "name"])
    assert list(load(text, labels="kind").cases[:5]) == ["b", "a", "NA", "b (2)", "a (2)"]


def test_codes_keep_their_zeros_as_names(load):
    assert list(load("kod;x\n0201;1\n0202;5\n1003;2\n", labels="kod").cases) == ["0201", "0202", "1003"]


def test_selection_counts_the_names_column(load):
    text = table({"name": NAMES}, z=X * Y, remark=["oops", *X[1:]])
    assert list(load(text, variables="3-4").variables) == ["y", "z"]
    assert list(load(text, variables="1-3").variables) == ["x", "y"]
    assert list(load(text, exclude="remark,2").variables) == ["y", "z"]
    data = load(text, exclude_cases="case A,3-4")
    assert (data.p, data.positions[:3].tolist(), data.origin.rows) == (4, [2, 5, 6], N)


def test_a_text_column_named_as_a_variable_is_refused(load):
    with pytest.raises(StatreportError, match="'kind' is not numeric"):
        load(table(kind=["a", "b"] * 6), variables="x,kind")


def test_barren_columns_cost_no_cases(load):
    data = load(table(blank=[None] * N, same=[5] * N, lone=[1] + [None] * (N - 1)))
    assert data.values.shape == (N, 2)
    assert all(name in said(data) for name in ["blank", "same", "lone"])
    assert [column.role for column in data.columns[2:]] == ["left out"] * 3


def test_losing_most_cases_is_said_loudly(load):
    data = load(table(z=[1, 2, 4] + [None] * 9), variables="x,y,z")
    assert "z (9)" in said(data)
    assert "only 3 of 12" in said(data)


def test_means_fill_gaps_but_not_empty_cases(load):
    data = load("n,a,b\nA,1,2\nB,,4\nC,5,9\nD,NA,NA\n", missing="mean")
    assert data.values.to_dict("list") == {"a": [1, 3, 5], "b": [2, 4, 9]}
    assert "D" in said(data) and "means" in said(data)


def test_filled_logarithms_are_geometric_means(load):
    data = load("a,b\n1,2\n,4\n100,9\n", missing="mean", transform="log")
    assert data.untransformed["a"].tolist() == pytest.approx([1, 10, 100])


def test_pca_fills_a_gap_from_the_other_columns(load):
    data = load(table(z=[None, *(2 * X[1:])], w=3 - X, v=5 * X), missing="pca", exclude="y")
    assert data.values["z"].iloc[0] == pytest.approx(2 * X[0], abs=1e-4)


def test_transforms(load):
    plain = load(table(z=[1, 2] * 6))
    logs = transformed(plain, "log")
    ranks = transformed(logs, "rank")
    assert np.allclose(np.exp(logs.matrix), plain.matrix)
    assert np.array_equal(ranks.matrix, rankdata(plain.matrix, axis=0))
    assert ranks.untransformed.equals(plain.values)
    assert len(ranks.notes) == 1
    assert transformed(ranks, "none").values.equals(plain.values)
    with pytest.raises(NotComputableError, match=r"'z'.*case B"):
        load(table({"name": NAMES}, z=[1, 0] * 6), transform="log")


def test_counts_keep_flat_columns_and_lose_totals(load):
    data = load("g,a,b,z,Total\nA,4,2,0,6\nB,0,0,0,0\nC,5,9,0,14\nTotal,9,11,0,20\n", "counts")
    assert data.matrix.tolist() == [[4, 2, 0], [0, 0, 0], [5, 9, 0]]


def test_counts_from_two_categories(load):
    text = table(hair=["red", "fair"] * 6, eyes=["blue", "grey", ""] * 4)
    data = load(text, "counts", variables="hair,eyes")
    assert (data.p, data.n, list(data.categories)) == (0, 8, ["hair", "eyes"])
    assert load(text, "counts").p == 2


def test_categories(load):
    text = table({"name": NAMES}, hair=["red", "fair"] * 6, grade=[10, 2, None] * 4, same=["a"] * N)
    data = load(text, "categories")
    assert (data.p, data.n, data.groups, data.cases[0]) == (0, 8, None, "case A")
    assert {name: list(data.categories[name].cat.categories) for name in data.categories} == {
        "hair": ["fair", "red"],
        "grade": ["2", "10"],
    }
    assert list(load(text, "categories", variables="x,hair").categories) == ["x", "hair"]


def test_a_table_of_words_under_a_title(load):
    data = load("Survey\n\na,b,c\nx,u,k\ny,u,5\nx,v,k\ny,v,l\nx,u,l\ny,u,k\nx,v,k\n", "categories")
    assert (list(data.categories), data.n) == (["a", "b", "c"], 7)


def test_a_long_table_sorted_by_group():
    frame = pd.DataFrame({"x": np.arange(3000) % 7, "kind": ["a"] * 2500 + ["b"] * 500})
    assert prepare(frame, DataOptions()).groups.value_counts().to_dict() == {"a": 2500, "b": 500}
    assert prepare(frame.head(2400), DataOptions()).groups is None


def test_signs_and_continents_are_categories_not_gaps(load):
    data = load(table(rh=["+", "-"] * 6, continent=["EU", "NA", "AS"] * 4))
    assert data.categories.nunique().tolist() == [2, 3]
