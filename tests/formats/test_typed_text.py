"""Typed text prints as typed, and a stored Markdown comment keeps its meaning."""

import re
from io import BytesIO

import docx
import pdfplumber
import pytest
from support import sample, written

import statreport as sr
from statreport.recipe import load

LINES = [
    "2. shluk tvoří jih.",
    "y = 0,52*x1 + 0,35*x2 - a*b*c + x**2 + z**3",
    "> 0,7 je silná vazba",
    "- 0,5 je slabá",
    "+ 0,35*x2",
    "C:\\data\\_x &amp; 1) a_b_c",
    "===",
]


def report(text, **options):
    comment = sr.Comment(text, as_typed=options.pop("as_typed", True))
    return sr.Report(sr.describe(sample("pupils.csv")), comment, omit=["describe", "methods"], **options)


def body(made):
    return re.search(r'<div class="comment"[^>]*>(.*?)</div>', made.html(), re.DOTALL)[1].replace("\n", "")


def pdf_lines(made):
    with pdfplumber.open(BytesIO(written(made, "pdf"))) as pdf:
        return [line for page in pdf.pages for line in page.extract_text().split("\n")]


@pytest.mark.parametrize("engine", ["weasyprint", "plutoprint"])
def test_the_pdf_has_each_line_as_typed_and_a_markdown_list_its_numbers(engine):
    assert set(LINES) <= set(pdf_lines(report("\n".join(LINES), pdf_engine=engine)))
    assert {"2. jih", "3. sever"} <= set(pdf_lines(report("2. jih\n3. sever", as_typed=False, pdf_engine=engine)))


def test_word_has_each_line_as_typed():
    document = docx.Document(BytesIO(written(report("\n".join(LINES)), "docx")))
    assert "\n".join(LINES) in [paragraph.text for paragraph in document.paragraphs]


def test_typed_text_still_has_emphasis_and_bullets():
    assert body(report("- **jih** a *sever*")) == "<ul><li><strong>jih</strong> a <em>sever</em></li></ul>"


def test_markdown_keeps_its_meaning_but_for_products_and_limits():
    made = body(report("> 2020 was\nun*usual*ly dry\n\n> 0,7 and 0,52*x1 + 0,35*x2", as_typed=False))
    assert made == "<blockquote><p>2020 wasun<em>usual</em>ly dry</p></blockquote><p>&gt; 0,7 and 0,52*x1 + 0,35*x2</p>"


def test_a_recipe_keeps_the_two_kinds_apart(tmp_path):
    steps = '[[step]]\ntext = "a\\nb"\n[[step]]\ncomment = "c"\n[[step]]\nanalysis = "pca"'
    (tmp_path / "r.toml").write_text(f'format = 1\ndata.file = "d.csv"\n{steps}')
    (tmp_path / "r.toml").write_text(load(tmp_path / "r.toml").to_toml())
    assert [(step.markdown, step.as_typed) for step in load(tmp_path / "r.toml").steps[:2]] == [
        ("a\nb", True),
        ("c", False),
    ]
