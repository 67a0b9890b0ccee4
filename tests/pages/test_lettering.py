"""Names in scripts that the report's typeface lacks."""

import re
from io import BytesIO

import pdfplumber
import pytest
from markupsafe import Markup
from support import correlated, written

import statreport as sr
from statreport.core.chart import Chart, Panel, Points
from statreport.core.language import Message, Name
from statreport.core.typeface import foreign_letters
from statreport.formats.engines import Copy, loads, printed
from statreport.plots import fonts
from statreport.plots.export import export

ARABIC = "الدخل"
UNWRITTEN = "\U00013000"  # a hieroglyph


def report_with(name, **options):
    frame = correlated(0, 8, 2).rename(columns={"v0": name})
    return sr.Report(sr.describe(frame), detail="brief", **{"pdf_engine": "plutoprint"} | options)


def drawn(name, form):
    return export(Chart([f"a {name}"], [Panel([Points([0], [0])])], "", height=20, width=100), form)


def said_after(report, form):
    written(report, form)
    return " ".join(map(str, report.document.remarks))


def test_european_names_need_no_other_font():
    assert not foreign_letters("Příliš žluťoučký Łódź gęślą Доход Ηλικία\u00a0χ² – 1\n")


@pytest.mark.parametrize(("form", "told"), [("pdf", True), ("docx", True), ("html", False)])
def test_the_user_is_told_of_letters_that_no_font_has(form, told, monkeypatch):
    monkeypatch.setattr(fonts, "family_with", lambda letter: None)
    said = said_after(report_with(f"a{UNWRITTEN}"), form)
    assert (f"a{UNWRITTEN}" in said and "boxes" in said) == told


def test_the_user_is_told_where_a_figure_reverses_a_name(monkeypatch):
    monkeypatch.setattr(fonts, "RUNS_RIGHT_TO_LEFT", False)
    assert "right to left" in said_after(report_with(ARABIC), "docx")
    assert "right to left" not in said_after(report_with(ARABIC), "pdf")


@pytest.mark.skipif(not loads("weasyprint") or not fonts.family_with("א"), reason="needs Pango and a Hebrew font")
def test_weasyprint_runs_a_figures_text_from_right_to_left():
    copy = Copy(f'<svg role="img" aria-label="" style="--points:200"{drawn("אב", "svg").decode()[4:]}', {}, None, False)
    with pdfplumber.open(BytesIO(printed("weasyprint", copy))) as pdf:
        places = {letter["text"]: letter["x0"] for letter in pdf.pages[0].chars}
    assert places["ב"] < places["א"]


def test_a_figures_alternative_text_is_escaped_once():
    page = sr.Report(sr.cluster(correlated(0, 8, 2))).html()
    assert "Ward&#39;s method" in re.findall('aria-label="(Tree[^"]*)', page)[0]
    assert Markup("{}").format(Message("{name} & Co", {"name": Name("<b>")})) == "<i>&lt;b&gt;</i> &amp; Co"


@pytest.mark.skipif(not fonts.family_with(ARABIC[0]), reason="no font has Arabic letters")
def test_a_bitmap_takes_missing_letters_from_an_installed_font():
    from pypdf import PdfReader

    used = PdfReader(BytesIO(drawn(ARABIC, "pdf"))).pages[0]["/Resources"]["/Font"]
    names = {font.get_object()["/BaseFont"].partition("+")[2] for font in used.values()}
    assert any("Arimo" in name for name in names)
    assert any(fonts.family_with(ARABIC[0]).replace(" ", "") in name for name in names)
    assert drawn(ARABIC, "png") != drawn("ب" * len(ARABIC), "png")  # boxes would be alike
    assert "boxes" not in said_after(report_with(ARABIC), "docx")
