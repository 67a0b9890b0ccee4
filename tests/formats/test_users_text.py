"""Whatever users type comes out as they typed it, in every format; and their own templates win over ours."""

import html
import json
import re
import subprocess
from io import BytesIO
from xml.etree import ElementTree

import docx
import openpyxl
import pandas as pd
import pdfplumber
import pytest
from pypdf import PdfReader
from support import correlated, needs_r, written

import statreport as sr

AWKWARD = ["<b>", "=1+1", "$x_{", "{{ 7 }}", "\"a\" 'b'", "&amp;", "\\n %s", "<r>x</r>", "ěřłß$α$"]
CASES, VARIABLES = [f"{text} c" for text in AWKWARD], [f"{text} v" for text in AWKWARD]
TITLE, AUTHOR, FACTOR = "=1+1 <b> {{ 7 }} $x_{", '</title></style>"Me"', "<i>{0}"
COMMENT = '<b>raw</b> =1+1 $x_{ {{ 7 }} "q" <script>alert(1)</script>'
NAMES = [*CASES, *VARIABLES]


@pytest.fixture(scope="module")
def fits():
    frame = correlated(5, 20, len(AWKWARD)).set_axis(VARIABLES, axis=1)
    frame.index = [*CASES, *frame.index[len(CASES) :]]
    omit = {"detail": "standard", "omit": ["describe.correlations", "describe.box_plots"]}
    return [sr.describe(frame), sr.Comment(COMMENT), sr.pca(frame, component_names=[FACTOR], components=2)], omit


def report(fits, **options):
    contents, shared = fits
    return sr.Report(*contents, title=TITLE, author=AUTHOR, **shared, **options)


def missing(text, wanted=(*NAMES, TITLE, AUTHOR, FACTOR, COMMENT)):
    return [item for item in wanted if "".join(item.split()) not in "".join(text.split())]


def test_html(fits):
    page = report(fits).html()
    assert (page.count("</script>"), page.count("</style>"), page.count("<r>"), page.count(FACTOR)) == (1, 1, 0, 0)
    assert not missing(html.unescape(re.sub("<[^>]*>", "", page[page.index("<body>") :])))


@pytest.mark.parametrize("engine", ["weasyprint", "plutoprint"])
def test_pdf(fits, engine):
    pages = PdfReader(BytesIO(written(report(fits, pdf_engine=engine), "pdf"))).pages
    assert not missing("".join(page.extract_text() for page in pages))


def test_word(fits):
    document = docx.Document(BytesIO(written(report(fits), "docx")))
    assert {TITLE, AUTHOR, COMMENT} <= {paragraph.text for paragraph in document.paragraphs}
    cells = {cell.text for table in document.tables for row in table.rows for cell in row.cells}
    assert {*NAMES, f"Factor 1 ({FACTOR})"} <= cells
    assert document.sections[0].header.paragraphs[0].text == f"{TITLE}\t{AUTHOR}"


def test_workbook(fits):
    book = openpyxl.load_workbook(BytesIO(written(report(fits), "xlsx")))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {*NAMES, TITLE, AUTHOR} <= {cell.value for cell in cells if cell.data_type == "s"}
    assert not [cell for cell in cells if cell.data_type == "f"]
    assert all(cell.quotePrefix for cell in cells if str(cell.value).startswith("="))


def test_letters_that_xml_forbids_or_excel_decodes():
    awkward = sr.Report(sr.describe(correlated(0)), title="a\x0bb _x0041_", omit=["describe"])
    assert docx.Document(BytesIO(written(awkward, "docx"))).paragraphs[0].text == "a b _x0041_"
    first = pd.read_excel(BytesIO(written(awkward, "xlsx")), header=None, engine="calamine")
    assert first.iloc[0, 0] == "a b _x0041_"


def test_json_and_text(fits):
    data = json.loads(written(report(fits), "json"))["tables"]["describe.data"]
    assert (data["rows"][: len(CASES)], data["columns"]) == (CASES, VARIABLES)
    assert not missing(written(report(fits), "text").decode("utf-8-sig"), [*VARIABLES, FACTOR])


def test_figures(fits, tmp_path):
    texts = {
        text for path in report(fits).save_figures(tmp_path) for text in ElementTree.parse(path).getroot().itertext()
    }
    assert set(NAMES) <= texts


@needs_r
def test_r_script(fits, tmp_path):
    sr.Report(*fits[0], title='x\nstop("title")').save(tmp_path / "analysis.R")
    names = "unlist(dimnames(results[['describe.standardized']]))"
    code = f"invisible(capture.output(source('analysis.R'))); writeLines(enc2utf8({names}), useBytes = TRUE)"
    run = subprocess.run(["Rscript", "-e", code], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    assert set(NAMES) <= set(run.stdout.splitlines())


def test_markdown_brings_in_no_html_picture_or_script():
    comment = sr.Comment(
        '<div onclick="x">a</div>\n\n<img src="p.png">\n\n![b](https://example.org/p.png)\n\n'
        "[c](javascript:alert(1)) [d](https://example.org) <!-- e -->"
    )
    made = sr.Report(comment, sr.describe(correlated(0)), omit=["describe"])
    inside = re.search(r'<div class="comment"[^>]*>(.*?)</div>', made.html(), re.DOTALL)[1]
    assert set(re.findall(r"<(\w+)", inside)) == {"p", "a"}
    assert all(target.startswith("https:") for target in re.findall(r'href="([^"]*)', inside))
    assert not docx.Document(BytesIO(written(made, "docx"))).inline_shapes


def test_own_templates_and_css_override_ours_from_a_recipe(tmp_path):
    (tmp_path / "own" / "analyses").mkdir(parents=True)
    (tmp_path / "own" / "custom.css").write_text("h1 { color: #00ff00 }")
    (tmp_path / "own" / "analyses" / "describe.html").write_text(
        '{% block body %}<p>Only {{ result.dataset.n }} cases.</p>{{ table("correlation") }}{% endblock %}'
        "{% block methods %}{% endblock %}"
    )
    correlated(0).to_csv(tmp_path / "d.csv")
    (tmp_path / "r.toml").write_text(
        'format = 1\ndata.file = "d.csv"\n[report]\ntemplates = "own"\ntitle = "Q"\n[[step]]\nanalysis = "describe"'
    )
    made = sr.run(tmp_path / "r.toml")
    assert re.findall(r'data-key="([^"]+)\.table"', made.html()) == ["describe.correlation"]
    assert "Only 40 cases." in [p.text for p in docx.Document(BytesIO(written(made, "docx"))).paragraphs]
    with pdfplumber.open(BytesIO(written(made, "pdf"))) as pdf:
        title = next(letter for letter in pdf.pages[0].chars if letter["text"] == "Q")
    assert tuple(title["non_stroking_color"]) == (0, 1, 0)


@pytest.mark.parametrize(
    "template", ["{% if %}", "{{ nothing.at_all }}", "{{ document.__class__.__mro__ }}", "{{ 1 / 0 }}"]
)
def test_a_mistake_in_an_own_template_is_a_message(template, tmp_path):
    (tmp_path / "methods.html").write_text(template)
    with pytest.raises(sr.StatreportError, match="template can't be used"):
        sr.Report(sr.describe(correlated(0)), templates=tmp_path, omit=["describe"]).html()
