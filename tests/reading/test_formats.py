"""The same table from every kind of source, and files that must be refused."""

import datetime
import gzip
import hashlib
import io
import subprocess
import sys
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyreadstat
import pytest

from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.preparation.pipeline import prepare
from statreport.reading import limits

DATA = Path(__file__).parents[1] / "data" / "reading"
NUMBERS = [[1.5, 20.0, 3.0], [2.5, 10.0, 7.0], [4.0, 30.0, 5.0], [0.5, 60.0, 4.0]]
CASES = ["Praha", "Brno", "Łódź", "Nový Jičín"]
ROWS = [["town", "a", "b", "c"], *([name, *row] for name, row in zip(CASES, NUMBERS, strict=True))]
FRAME = pd.DataFrame(ROWS[1:], columns=ROWS[0])
TEXT = FRAME.to_csv(index=False, sep=";", decimal=",")


def load_any(source, **options):
    return prepare(source, DataOptions(**options))


def assert_towns(data):
    assert data.matrix.tolist() == NUMBERS
    assert (list(data.cases), list(data.variables)) == (CASES, ["a", "b", "c"])


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1250", "iso8859-2"])
def test_encodings(save, encoding):
    path = save(TEXT, "saved as.xls", encoding)
    data = load_any(path)
    assert_towns(data)
    origin = data.origin
    assert (origin.name, origin.path, origin.separator, origin.decimal, origin.rows) == (path.name, path, ";", ",", 4)
    assert origin.checksum == hashlib.sha256(path.read_bytes()).hexdigest()
    assert_towns(load_any(path, encoding=encoding))


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("cp1250"))))
    assert_towns(load_any("-"))


@pytest.mark.parametrize("name", ["towns.xls", "towns.xlsb", "towns.ods", "towns.rds", "workspace.RData"])
def test_files_of_other_programs(name):
    assert_towns(load_any(DATA / name))


def test_r_objects():
    assert list(load_any(DATA / "towns.rds").groups.cat.categories) == ["small", "large"]
    workspace = DATA / "workspace.RData"
    assert "gaps" in str(load_any(workspace).notes[0])
    assert_towns(load_any(workspace, sheet="numbers"))
    assert load_any(workspace, sheet=2).values.to_dict("index") == {1: {"a": 1, "b": 2}, 4: {"a": 4, "b": 9}}
    distances = load_any(workspace, sheet="distances", input="distances")
    assert distances.values.loc["Praha", "Brno"] == pytest.approx((1 + 100 + 16) ** 0.5)


def test_a_workbook_is_read_under_another_workbooks_suffix(tmp_path):
    assert_towns(load_any(workbook(tmp_path / "towns.ods", Data=ROWS)))


def test_r_time_series():
    assert load_any(DATA / "workspace.RData", sheet="series").matrix.tolist() == NUMBERS


def test_a_numbered_list_of_variables_is_not_the_data(tmp_path):
    about = [["Nr", "Zmienna", "Rok"], [1, "ludność", 2020], [2, "płaca", 2021], [3, "pole", 2020]]
    assert_towns(load_any(workbook(tmp_path / "t.xlsx", Opis=about, Dane=ROWS)))


def test_an_oversized_ods_is_not_called_damaged(tmp_path):
    cell = b'<table:table-cell table:number-columns-repeated="16000" office:value-type="float" office:value="1"/>'
    rows = b'<table:table-row table:number-rows-repeated="1000000">' + cell + b"</table:table-row></table:table>"
    with zipfile.ZipFile(DATA / "towns.ods") as small, zipfile.ZipFile(tmp_path / "large.ods", "w") as large:
        for name in small.namelist():
            large.writestr(name, small.read(name).replace(b"</table:table>", rows, 1))
    with pytest.raises(StatreportError, match="limit"):
        load_any(tmp_path / "large.ods")


def test_sheets(tmp_path):
    about = [["Variables"], [1, "a", "weight"], [2, "b", "height"], [3, "c", "count"]]
    path = workbook(tmp_path / "book.xlsx", About=about, Empty=[], Data=ROWS, More=[["p", "q"], [1, 2], [3, 7]])
    data = load_any(path)
    assert_towns(data)
    assert data.origin.sheet == "Data"
    assert "About and More" in str(data.notes[0])
    assert load_any(path, sheet="more").p == load_any(path, sheet=4).p == 2
    assert load_any(path, sheet="Data", range="A1:B3").matrix.tolist() == [[1.5], [2.5]]
    with pytest.raises(StatreportError, match="Did you mean 'Data'"):
        load_any(path, sheet="Dat")


def test_eurostat_workbook(tmp_path):
    rows = [
        ["Data extracted on 02/01/2024 from [ESTAT]"],
        ["Dataset: ", "Some rate [abc_01]"],
        [],
        ["Unit of measure", None, "Percentage"],
        [],
        ["TIME", "2019", None, "2020", None],
        ["GEO (Labels)"],
        ["Belgium", 1.5, None, 2.5, "b"],
        ["Czechia", 3, "p", 4.5],
        ["Malta", ":", None, 1],
        ["Poland", 7, None, 6],
        [],
        ["Special value"],
        [":", "not available"],
    ]
    data = load_any(workbook(tmp_path / "abc.xlsx", Summary=[["Some rate"]], Sheet=rows))
    assert data.values.to_dict() == {
        "2019": {"Belgium": 1.5, "Czechia": 3, "Poland": 7},
        "2020": {"Belgium": 2.5, "Czechia": 4.5, "Poland": 6},
    }


@pytest.mark.parametrize(("cell", "shown"), [(datetime.date(2024, 5, 3), "2024-05-03"), (True, "True")])
def test_what_excel_made_of_a_number_is_refused(tmp_path, cell, shown):
    with pytest.raises(StatreportError, match=f"cell B6.*{shown}"):
        load_any(workbook(tmp_path / "book.xlsx", Data=[*ROWS, ["Ostrava", cell, 1, 0]]))


@pytest.mark.parametrize("suffix", ["sav", "zsav", "dta", "xpt"])
def test_statistical_packages(tmp_path, suffix):
    path = tmp_path / f"towns.{suffix}"
    writers = {"sav": pyreadstat.write_sav, "dta": pyreadstat.write_dta, "xpt": pyreadstat.write_xport}
    writers["zsav"] = partial(pyreadstat.write_sav, compress=True)
    writers[suffix](FRAME, path, column_labels={"a": "Váha"})
    data = load_any(path)
    assert_towns(data)
    assert data.columns[1].label == "Váha"


def test_value_labels_and_declared_gaps(tmp_path):
    frame = pd.DataFrame({"sex": [2, 1, 2, 1, 1], "liking": [1, 3, 5, 2, 99], "x": [0.5, 1, 3, 2, 7]})
    labels = {"sex": {1: "muž", 2: "žena"}, "liking": {1: "least", 5: "most"}}
    pyreadstat.write_sav(frame, tmp_path / "s.sav", variable_value_labels=labels, missing_ranges={"liking": [99]})
    data = load_any(tmp_path / "s.sav")
    assert (list(data.variables), list(data.groups)) == (["liking", "x"], ["žena", "muž", "žena", "muž"])
    assert load_any(tmp_path / "s.sav", variables="sex,x").values["sex"].tolist() == [2, 1, 2, 1, 1]


def test_a_wrong_code_page_in_spss_can_be_overridden(tmp_path):
    path = tmp_path / "s.sav"
    pyreadstat.write_sav(pd.DataFrame({"n": ["QQQQ", "Brno"], "x": [1, 2]}), path)
    path.write_bytes(path.read_bytes().replace(b"QQQQ", "Łódź".encode("iso8859-2")))
    assert load_any(path, encoding="latin2").cases[0] == "Łódź"


def test_a_file_that_crashes_its_library_is_refused():
    with pytest.raises(StatreportError, match=r"damaged|encoding"):  # on Windows the library survives it
        load_any(DATA / "crashing.sav")


def test_parquet(tmp_path):
    pl.DataFrame(FRAME.to_dict("list")).write_parquet(tmp_path / "t[1].parquet")
    assert_towns(load_any(tmp_path / "t[1].parquet"))


@pytest.mark.parametrize(
    "source",
    [
        FRAME,
        FRAME.set_index("town"),
        FRAME.astype(str),
        FRAME.convert_dtypes(),
        FRAME.astype(object).set_axis([7, 3, 9, 1]),
        FRAME.to_dict("list"),
        FRAME.to_dict("records"),
        pl.DataFrame(FRAME.to_dict("list")),
        pl.LazyFrame(FRAME.to_dict("list")),
        ROWS,
        np.array(ROWS),
    ],
)
def test_objects_in_memory(source):
    assert_towns(load_any(source))


@pytest.mark.parametrize("source", [NUMBERS, np.array(NUMBERS), np.asfortranarray(NUMBERS, dtype=np.float32)])
def test_bare_numbers(source):
    data = load_any(source)
    assert (data.matrix.tolist(), list(data.variables), list(data.cases)) == (NUMBERS, ["V1", "V2", "V3"], [1, 2, 3, 4])
    assert load_any(data) is data


def test_the_callers_data_and_the_dataset_are_independent():
    array = np.array([*NUMBERS, [np.nan, np.inf, 1]])
    before = array.copy()
    load_any(array, exclude_cases="5")
    assert np.array_equal(array, before, equal_nan=True)
    whole = array[:4]
    results = load_any(whole), load_any(pd.DataFrame(whole, copy=False))
    whole[:] = 0
    assert all(data.matrix.tolist() == NUMBERS for data in results)


def test_typed_columns():
    frame = FRAME.assign(ok=[True, False] * 2, day=pd.date_range("2024-01-01", periods=4), lists=[[1], [1], [2], None])
    assert_towns(load_any(frame))
    assert load_any(frame, variables="ok,day").matrix[:2].tolist() == [[1, 19723], [0, 19724]]


@pytest.mark.parametrize(
    "source", [None, 5, {1, 2}, np.zeros((2, 2, 2)), [], pd.DataFrame(), [[1, 2], [3, np.inf]], np.eye(2) * 1j]
)
def test_what_is_no_table(source):
    with pytest.raises(StatreportError):
        load_any(source)


@pytest.mark.parametrize(
    ("name", "content", "word"),
    [
        ("course.sta", b"\x80\x06" + bytes(50), "XLSX"),
        ("cut.xlsx", b"PK\x03\x04" + bytes(50), "damaged"),
        ("page.xls", b"<html><table><tr><td>1</td></tr></table></html>", "XLSX or CSV"),
        ("noise.csv", bytes(range(256)) * 4, "damaged"),
        ("data.csv.gz", gzip.compress(TEXT.encode()), "Unpack"),
        ("nothing.csv", b"", "no table"),
        ("text.rds", TEXT.encode(), "damaged"),
    ],
)
def test_unreadable_files(save, name, content, word):
    with pytest.raises(StatreportError, match=f"{name}.*{word}"):
        load_any(save(content, name))


def test_paths_are_local_files(save, tmp_path):
    save(TEXT, "towns.csv")
    for path, word in [(tmp_path / "town.csv", "Did you mean"), (tmp_path, "folder"), ("a\0b", "no file")]:
        with pytest.raises(StatreportError, match=word):
            load_any(path)
    with pytest.raises(StatreportError, match="address"):
        load_any((tmp_path / "towns.csv").as_uri())


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("COLUMNS", "t.csv"),
        ("ROWS", "t.csv"),
        ("STREAMED_BYTES", "t.csv"),
        ("LOADED_BYTES", "towns.xls"),
        ("SHEET_CELLS", "towns.xls"),
        ("UNPACKED_BYTES", "towns.ods"),
        ("UNPACKED_BYTES", "towns.rds"),
    ],
)
def test_limits(monkeypatch, save, limit, name):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(StatreportError, match="limit"):
        load_any(save(TEXT) if name == "t.csv" else DATA / name)


def test_a_sheet_with_a_far_cell_is_refused_before_it_is_filled_in(tmp_path):
    book = openpyxl.load_workbook(workbook(tmp_path / "far.xlsx", Data=ROWS))
    book["Data"]["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(StatreportError, match="16,384"):
        load_any(tmp_path / "far.xlsx")


def test_a_zip_of_text_is_an_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "data.zip", "w") as package:
        package.writestr("data.csv", TEXT)
    with pytest.raises(StatreportError, match="Unpack"):
        load_any(tmp_path / "data.zip")


def test_a_small_text_loads_no_other_formats_library(save):
    script = (
        "import sys; from statreport.preparation.pipeline import prepare;"
        "from statreport.core.data_options import DataOptions;"
        "prepare(sys.argv[1], DataOptions());"
        "print(sorted({'polars', 'python_calamine', 'pyreadstat', 'rdata', 'scipy'} & set(sys.modules)))"
    )
    run = subprocess.run([sys.executable, "-c", script, save(TEXT)], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "[]"


@pytest.mark.parametrize("name", ["towns.xls", "towns.ods", "towns.xlsx"])
def test_cells_keep_their_addresses(tmp_path, name):
    FRAME.to_excel(tmp_path / "towns.xlsx", index=False, startrow=3, startcol=1)
    path = tmp_path / name if name == "towns.xlsx" else DATA / name
    assert load_any(path, range="B4:C6").values.to_dict() == {"a": {"Praha": 1.5, "Brno": 2.5}}


def test_an_index_that_repeats_still_names_the_cases():
    data = load_any(pd.DataFrame(NUMBERS, index=list("abab")))
    assert list(data.cases) == ["a", "b", "a (2)", "b (2)"]
