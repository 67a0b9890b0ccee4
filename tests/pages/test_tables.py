"""Tables on the page: their type, their blocks and their digits."""

import re
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pdfplumber
import pytest
from support import correlated, is_level, only_the_data, written

import statreport as sr
from statreport.core.table import Table
from statreport.core.typeface import TEXT_WIDTH
from statreport.formats import grid
from statreport.formats.excerpt import Limits, excerpt

EVERYTHING = Limits(10_000, 1000, 10**7, 10, 10)


def blocks_of(rows, columns, **how):
    frame = correlated(0, rows, columns).clip(-9, 9)
    return grid.blocks(excerpt(Table("", frame, decimals=5), EVERYTHING), "Case", ["Table 1. Values", ""], **how)


@pytest.mark.parametrize(
    ("rows", "columns", "count", "size", "turned", "folds"),
    [
        (10, 2, 1, 9, False, 1),
        (26, 3, 1, 9, False, 2),
        (60, 1, 1, 9, False, 3),
        (36, 11, 1, 8, False, 1),
        (36, 12, 1, 7, False, 1),
        (36, 18, 1, 7, True, 1),
        (8, 18, 2, 8, False, 1),
        (60, 18, 2, 8, False, 1),
    ],
)
def test_smaller_type_and_turning_come_before_blocks(rows, columns, count, size, turned, folds):
    blocks = blocks_of(rows, columns)
    assert (len(blocks), blocks[0].type.size, blocks[0].turned, len(blocks[0].folds)) == (count, size, turned, folds)


@pytest.mark.parametrize("rows", [1, 17, 18, 23, 45, 67, 133])
@pytest.mark.parametrize("columns", [1, 2, 4, 13, 19, 40])
def test_every_cell_is_printed_once_and_within_the_margins(rows, columns):
    blocks = blocks_of(rows, columns)
    for column in range(columns):
        printed = [row for block in blocks if column in block.columns for fold in block.folds for row in fold]
        assert printed == list(range(rows))
    assert all(block.width * block.type.size <= (680 if block.turned else TEXT_WIDTH) for block in blocks)


def test_nothing_is_folded_where_rows_can_be_sorted():
    assert [len(block.folds) for block in blocks_of(40, 2, on_paper=False)] == [1]
    assert 'class="fold"' not in sr.Report(sr.describe(correlated(0, 30, 2))).html()


@pytest.mark.parametrize("engine", ["weasyprint", "plutoprint"])
def test_a_turned_table_stands_whole_on_one_page(engine, tmp_path):
    frame = correlated(0, 24, 18).round(5)
    report = only_the_data(frame, tmp_path, pdf_engine=engine)
    with pdfplumber.open(BytesIO(written(report, "pdf"))) as document:
        (letters,) = filter(None, ([c for c in page.chars if not is_level(c)] for page in document.pages))
    assert all(50 < c["x0"] < 545 and 54 < c["top"] < 792 for c in letters)
    assert all(f"{value:.5f}" in "".join(c["text"] for c in letters) for value in frame.to_numpy().ravel())


def test_in_word_a_turned_table_has_a_page_on_its_side(tmp_path):
    report = only_the_data(correlated(0, 24, 18).round(5), tmp_path)
    body = ZipFile(BytesIO(written(report, "docx"))).read("word/document.xml").decode()
    assert re.findall(r'<w:tbl>|<w:pgSz w:w="(\d+)"', body) == ["11906", "", "16838", "11906"]
    assert body.count("<w:titlePg/>") == 1


def decimals_in(table):
    return {len(text.partition(".")[2]) for column in excerpt(table, EVERYTHING).columns for text in column}


def test_one_quantity_has_one_number_of_decimals():
    means = pd.DataFrame({"first": [17.30417, 0.94583], "alone": [66.8, 0.7], "large": [1234.5678, 12.3456]})
    assert len(decimals_in(Table("", means))) == 3
    assert decimals_in(Table("", means, decimals="alike")) == {3}
    assert len(decimals_in(Table("", (correlated(0) * [1, 10, 100, 1, 1]).cov()))) == 1
    assert len(decimals_in(Table("", means[["first"]], footer=pd.DataFrame({"first": [18.25]}, ["sum"])))) == 1
    assert decimals_in(Table("", pd.DataFrame({"x": [*np.linspace(1, 3, 19), 0.000312]}))) == {5}
    tiny_units = pd.DataFrame(np.outer([*[100.0] * 19, 0.000123456], [1, np.pi]))
    assert decimals_in(Table("", tiny_units, decimals="alike")) == {6}
