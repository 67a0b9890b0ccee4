"""Both PDF engines."""

from functools import cache
from io import BytesIO

import numpy as np
import pandas as pd
import pdfplumber
import pytest
from pypdf import PdfReader
from support import command, correlated, only_the_data, sample, written

import statreport as sr
from statreport.core.handoff import helped_by
from statreport.formats.engines import loads

engines = pytest.mark.parametrize("engine", ["weasyprint", "plutoprint"])


@cache
def page_texts(content):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(content)).pages]


@pytest.fixture(scope="module", params=["weasyprint", "plutoprint"])
def countries(request):
    options = {"cluster_on": "raw", "linkage": "average", "clusters": 4, "pdf_engine": request.param}
    return written(sr.explore(sample("countries1979.csv"), **options), "pdf")


def test_countries_show_statisticas_digits(countries):
    text = " ".join(page_texts(countries))
    assert all(printed in text for printed in ("3.466490", "0.978776", "6.19519", "Factor 1: 38.52%"))
    assert 12 <= len(page_texts(countries)) <= 16


def test_contents_and_bookmarks_point_at_their_sections(countries):
    reader, texts = PdfReader(BytesIO(countries)), page_texts(countries)
    with pdfplumber.open(BytesIO(countries)) as document:
        front = "\n".join(page.extract_text() for page in document.pages[:2])
    sections = [entry for entry in reader.outline if entry.title[0].isdigit()]
    assert len(sections) > 8
    for entry in sections:
        number = reader.get_destination_page_number(entry)
        assert entry.title.partition(" ")[2] in texts[number]
        assert f"{entry.title} {number + 1}\n" in front


def structure(content):
    reader = PdfReader(BytesIO(content))

    def place(target):
        return reader.get_destination_page_number(target), round(target.top)

    return {
        "texts": page_texts(content),
        "bookmarks": [(entry.title, place(entry)) for entry in reader.outline],
        "targets": {name: place(target) for name, target in reader.named_destinations.items()},
        "links": [[link.get_object()["/Dest"] for link in page.get("/Annots", [])] for page in reader.pages],
        "about": (reader.metadata, reader.root_object["/Lang"]),
    }


@pytest.mark.skipif(not (loads("weasyprint") and loads("plutoprint")), reason="halves need both engines")
def test_a_pdf_printed_in_halves_is_the_same_as_a_whole_one():
    report, tasks = sr.Report(sr.pca(sample("pupils.csv")), author="Eva"), []
    with helped_by({"typesetting": lambda task: tasks.append(task.func.__name__) or task}):
        halves = structure(written(report, "pdf"))
    assert tasks[-2:] == ["printed", "bound"]
    assert halves == structure(written(report, "pdf"))
    assert (
        max(halves["targets"][name][0] for name in halves["links"][0] + halves["links"][1]) > len(halves["texts"]) / 2
    )


def test_only_the_shipped_font_is_used(countries):
    with pdfplumber.open(BytesIO(countries)) as document:
        fonts = {letter["fontname"] for page in document.pages[:4] for letter in page.chars}
    assert all("Arimo" in font for font in fonts)


@engines
def test_no_column_of_a_wide_table_is_lost(engine, tmp_path):
    frame = correlated(0, 5, 40).round(3) + np.arange(100, 4100, 100)
    content = written(only_the_data(frame, tmp_path, pdf_engine=engine), "pdf")
    with pdfplumber.open(BytesIO(content)) as document:
        words = [word for page in document.pages for word in page.extract_words() if word["x1"] < page.width - 45]
    assert {f"{value:.3f}" for value in frame.iloc[0]} <= {word["text"] for word in words}


@engines
def test_same_input_gives_the_same_bytes(engine):
    first, second = (sr.Report(sr.describe(sample("pupils.csv")), detail="brief", pdf_engine=engine) for _ in range(2))
    assert written(first, "pdf") == written(second, "pdf")


@engines
def test_no_file_is_fetched(engine, tmp_path):
    (tmp_path / "secret.css").write_text('h1::after { content: "FETCHED" }')
    link = f'<link rel="stylesheet" href="{(tmp_path / "secret.css").as_uri()}">'
    (tmp_path / "custom.css").write_text(f'h2::after {{ content: "OWN" }}</style>{link}<style>')
    report = sr.Report(sr.describe(sample("pupils.csv")), detail="brief", pdf_engine=engine, templates=tmp_path)
    text = page_texts(written(report, "pdf"))[0]
    assert "OWN" in text
    assert "FETCHED" not in text


def test_plutoprint_takes_over_without_pango(tmp_path, monkeypatch, capsys):
    (tmp_path / "weasyprint.py").write_text("print('a long banner')\nraise OSError('cannot load library pango')")
    monkeypatch.syspath_prepend(tmp_path)
    assert command("describe", sample("pupils.csv"), "--detail", "brief", "-o", tmp_path / "report.pdf") == 0
    said = capsys.readouterr()
    assert said.out == ""
    assert [line for line in said.err.splitlines() if "PlutoPrint" in line] == said.err.splitlines()[-1:]
    assert "Descriptive statistics" in page_texts((tmp_path / "report.pdf").read_bytes())[0]


@pytest.mark.skipif(not loads("weasyprint"), reason="WeasyPrint needs Pango")
def test_pdf_a_and_letter_paper():
    frame = pd.read_csv(sample("pupils.csv"))
    content = written(sr.Report(sr.describe(frame), detail="brief", pdf_a=True, paper="letter"), "pdf")
    reader = PdfReader(BytesIO(content))
    assert b"pdfaid" in reader.root_object["/Metadata"].get_data()
    assert list(reader.pages[0].mediabox[2:]) == [612, 792]


def test_only_a_word_too_long_for_a_line_is_broken():
    def words(text):
        report = sr.Report(sr.Comment(text), sr.describe(correlated(0)), omit=["describe"], pdf_engine="plutoprint")
        return " ".join(page_texts(written(report, "pdf"))).split()

    assert words(" ".join(f"*{'x' * (count % 7 + 1)}* whereas" for count in range(200))).count("whereas") == 200
    assert 1 < sum("www" in word for word in words("w" * 150)) <= 4
