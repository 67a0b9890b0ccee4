"""The workbook, as openpyxl reads it, against the results and the JSON output."""

import json
from io import BytesIO

import numpy as np
import openpyxl
import pandas as pd
import pytest
from support import correlated, sample, written

import statreport as sr
from statreport.formats import xlsx
from statreport.formats.xlsx import cells, sheets


def opened(report):
    return openpyxl.load_workbook(BytesIO(written(report, "xlsx")))


def rows(sheet, first=1):
    return [list(row) for row in sheet.iter_rows(min_row=first, values_only=True)]


def data_sheet(report, name="Data"):
    return pd.read_excel(BytesIO(written(report, "xlsx")), name, index_col=0, engine="openpyxl")


@pytest.fixture(scope="module")
def report():
    return sr.explore(sample("countries1979.csv"), components=3)


@pytest.fixture(scope="module")
def book(report):
    return opened(report)


def test_every_table_is_whole_and_exact_to_the_last_bit(report, book):
    tables = json.loads(written(report, "json"))["tables"]
    assert book.sheetnames == ["Contents", "Data", *tables]
    for key, table in tables.items():
        assert book[key]["A1"].value == table["title"]
        assert [row[1:] for row in rows(book[key], 4)][: len(table["rows"])] == table["values"], key


def test_large_tables_are_written_by_runs_of_columns_to_the_same_cells(monkeypatch):
    frame = correlated(0, 30, 6).assign(count=range(30), kind=["a", "=b", "c"] * 10)
    frame.iloc[3, 2] = np.nan
    report = sr.Report(sr.describe(frame, missing="mean"), sr.pca(frame, supplementary_cases="1-2"))

    def everything():
        found = (cell for sheet in opened(report) for row in sheet.iter_rows() for cell in row)
        return [(cell.coordinate, repr(cell.value), cell.font.b, cell.number_format) for cell in found]

    addressed = everything()
    monkeypatch.setattr(sheets, "_MOST_ADDRESSED", 0)
    monkeypatch.setattr(sheets, "_CELLS_AT_ONCE", 1)
    monkeypatch.setattr(sheets, "_FEWEST_ROWS_AT_ONCE", 7)
    assert everything() == addressed


def test_marks_and_digits(book):
    loadings = [cell for row in book["pca.loadings"]["B4:D12"] for cell in row]
    assert [cell.font.b for cell in loadings] == [abs(cell.value) > 0.7 for cell in loadings]
    assert {cell.font.color.rgb for cell in loadings if cell.font.b} == {"FFD01C1C"}
    assert {cell.number_format for cell in loadings} == {"0.000000"}
    assert book["pca.loadings"].freeze_panes == "B4"


def test_contents_link_to_every_sheet_and_give_the_notes(report, book):
    links = [cell.hyperlink.location for cell in book["Contents"]["A"] if cell.hyperlink]
    assert links == [f"'{name}'!A1" for name in book.sheetnames[1:]]
    texts = {cell for row in rows(book["Contents"]) for cell in row}
    assert set(json.loads(written(report, "json"))["notes"]) <= texts
    assert f"SHA-256 {report.results['pca'].dataset.origin.checksum}" in texts


def test_data_have_coordinates_and_clusters_appended(report):
    data, original = data_sheet(report), pd.read_csv(sample("countries1979.csv"), index_col=0)
    pd.testing.assert_frame_equal(data.iloc[:, :9], original)
    np.testing.assert_array_equal(data.filter(like="pca: Factor"), report.results["pca"].coordinates)
    np.testing.assert_array_equal(data["cluster: Cluster"], report.results["cluster"].membership["cluster"])
    assert data["outliers: Above the critical value"].dtype == bool


def test_a_table_of_counts_gets_its_rows_coordinates():
    fit = sr.ca(sample("smoke.csv"))
    np.testing.assert_array_equal(data_sheet(sr.Report(fit)).filter(like="ca:"), fit.row_coordinates)


def test_appended_rows_meet_their_cases():
    frame = pd.read_csv(sample("iris.csv"))
    frame.loc[4, "Sepal.Width"] = np.nan
    fit = sr.pca(frame, supplementary_cases="2-3", transform="log", components=2)
    data = data_sheet(sr.Report(fit, sr.cluster(frame, of="variables", transform="log")))
    assert 5 not in data.index
    assert data.loc[2, ["Species", "Sepal.Length"]].tolist() == ["setosa", 4.9]
    expected = pd.concat([fit.coordinates, fit.supplementary_coordinates]).sort_index()
    np.testing.assert_array_equal(data.filter(like=":"), expected)


@pytest.mark.parametrize("addressed", [0, 10**6])
def test_a_table_past_the_limits_continues(monkeypatch, addressed):
    for name, value in {"MOST_ROWS": 13, "MOST_COLUMNS": 4, "_MOST_ADDRESSED": addressed}.items():
        monkeypatch.setattr(sheets, name, value)
    monkeypatch.setattr(sheets, "_CELLS_AT_ONCE", 1)
    monkeypatch.setattr(sheets, "_FEWEST_ROWS_AT_ONCE", 4)
    frame = correlated(0, 25, 5)
    report = sr.Report(sr.describe(frame))
    book = opened(report)
    found = {}
    for sheet in (sheet for sheet in book if sheet.title.startswith("describe.data")):
        assert sheet.max_row <= 13
        assert sheet.max_column <= 4
        header, *body = rows(sheet, 3)
        found |= {(row[0], name): value for row in body for name, value in zip(header[1:], row[1:], strict=True)}
    assert found == frame.stack().to_dict()
    assert any("describe.data" in note and "continues" in note for note in report.notes)


def test_what_cannot_fit_is_refused(monkeypatch, tmp_path):
    frame = correlated(0)
    with monkeypatch.context() as patch, pytest.raises(sr.StatreportError, match="more than 300 cells"):
        patch.setattr(xlsx, "MOST_CELLS", 300)
        sr.Report(sr.describe(frame)).save(tmp_path / "r.xlsx")
    with pytest.raises(sr.StatreportError, match="at most 32,767 characters"):
        sr.Report(sr.describe(frame), title="x" * 40_000).save(tmp_path / "r.xlsx")
    assert not list(tmp_path.iterdir())


def test_long_keys_give_distinct_names_of_sheets():
    frame = correlated(0)
    fits = [sr.pca(frame, supplementary_cases="1", supplementary="v0")] * 11
    names = openpyxl.load_workbook(BytesIO(written(sr.Report(*fits), "xlsx")), read_only=True).sheetnames
    assert max(map(len, names)) == 31
    assert len(set(names)) == len(names)


def test_letters_of_columns():
    numbers = range(0, sheets.MOST_COLUMNS, 13)
    assert [cells.letters(n) for n in numbers] == [openpyxl.utils.get_column_letter(n + 1) for n in numbers]
