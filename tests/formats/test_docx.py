"""The Word document, as python-docx and LibreOffice read it, against the HTML that it is made from."""

import html
import re
import subprocess
from io import BytesIO
from zipfile import ZipFile

import docx
import pdfplumber
import pytest
from PIL import Image
from support import correlated, needs_libreoffice, sample, written

import statreport as sr

MARKDOWN = """\
# Aim

Plain **bold *both*** `code` [site](https://example.org/?a=1&b=2) [file](other.docx)

3. third
   - inner

| name | value |
| --- | --: |
| a | 1.5 |
"""


def opened(report):
    return docx.Document(BytesIO(written(report, "docx")))


def styled(document, name):
    return [paragraph for paragraph in document.paragraphs if paragraph.style.name == name]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    logo = tmp_path_factory.mktemp("logo") / "logo.jpg"
    Image.new("RGB", (1000, 250)).save(logo)
    fit = sr.pca(sample("countries1979.csv"))
    cover = {"title": "Work", "author": "Me", "course": "Methods", "institution": "School", "logo": logo}
    omit = ["pca.cases"]
    return sr.Report(sr.Comment(MARKDOWN), fit, explain=True, omit=omit, **cover)


@pytest.fixture(scope="module")
def content(report):
    return written(report, "docx")


@pytest.fixture(scope="module")
def document(content):
    return docx.Document(BytesIO(content))


def test_tables_hold_the_pages_cells_and_marks(report, document):
    bodies = re.findall(r'<table class="sheet.*?<tbody>(.*?)</tbody>', report.html(), re.DOTALL)
    assert len(bodies) == len(document.tables) - 1 > 5
    marks = 0
    for body, table in zip(bodies, document.tables[1:], strict=True):
        expected = [(html.unescape(text), "marked" in own) for own, text in re.findall(r"<t[hd]([^>]*)>([^<]*)", body)]
        cells = [cell.paragraphs[0] for row in table.rows[2:] for cell in row.cells]
        assert [(p.text, any(run.style.name == "Marked" for run in p.runs)) for p in cells] == expected
        marks += sum(marked for _text, marked in expected)
    assert marks
    marked = document.styles["Marked"].font
    assert (marked.bold, str(marked.color.rgb)) == (True, "D01C1C")


def test_no_sentence_of_the_page_is_lost(report, document):
    page = re.sub(r"<svg.*?</svg>", "", report.html().partition("<main>")[2].partition("</main>")[0], flags=re.DOTALL)
    blocks = re.findall(r"<(p|h3|dd|figcaption)\b[^>]*>(.*?)</\1>", page, re.DOTALL)
    text = " ".join(" ".join(paragraph.text for paragraph in document.paragraphs).split())
    assert len(blocks) > 30
    for _tag, block in blocks:
        assert " ".join(html.unescape(re.sub("<[^>]*>", "", block)).split()) in text


def test_a_table_has_its_band_shading_and_repeated_header(document):
    table = document.tables[1]
    assert table.cell(0, 1).text.startswith("Table 1. Eigenvalues")
    assert table.cell(0, 1).grid_span == len(table.columns) - 1
    assert [bool(row._tr.xpath("w:trPr/w:tblHeader")) for row in table.rows[:3]] == [True, True, False]
    assert [cell._tc.xpath("w:tcPr/w:shd/@w:fill") for cell in table.rows[2].cells[:2]] == [["ECECEC"], []]


def test_wide_tables_fit_the_paper_and_continue():
    document = opened(sr.Report(sr.describe(correlated(1, 8, 20)), omit=["findings", "describe.scatter_matrix"]))
    page = document.sections[0]
    room = page.page_width - page.left_margin - page.right_margin
    assert all(sum(column.width for column in table.columns) <= room * 1.001 for table in document.tables)
    assert any("(continued)" in table.cell(0, 1).text for table in document.tables)
    assert not document.element.xpath("//w:tbl/following-sibling::*[1][self::w:tbl]")


def test_pictures_are_sharp_and_described(document):
    logo, *pictures = document.inline_shapes
    assert (logo.width.pt, logo.height.pt) == (180, 45)
    assert len(pictures) == len(styled(document, "Figure")) + len(styled(document, "Formula")) > 5
    for shape in pictures:
        image = document.part.related_parts[shape._inline.xpath(".//a:blip/@r:embed")[0]].image
        assert image.px_width / shape.width.inches == pytest.approx(300, abs=1)
        assert shape._inline.docPr.get("descr")
    assert styled(document, "Caption")[1].text.startswith("Figure 1. ")


def test_every_reference_has_its_bookmark(document):
    names = document.element.xpath("//w:bookmarkStart/@w:name")
    used = re.findall(r"REF (\S+)", " ".join(document.element.xpath("//w:instrText/text()")))
    assert len(names) == len(set(names))
    assert len(used) > 5
    assert set(used) <= set(names)


def test_every_style_is_defined(content):
    parts = ZipFile(BytesIO(content))
    used = set(re.findall(r'Style w:val="(\w+)"', parts.read("word/document.xml").decode()))
    assert used - set(re.findall(r'styleId="(\w+)"', parts.read("word/styles.xml").decode())) == set()


def test_title_page_headings_and_running_title(document):
    assert [paragraph.text for paragraph in document.paragraphs[1:5]] == ["School", "Work", "Methods", "Me"]
    assert next(p.text for p in document.paragraphs if p.paragraph_format.page_break_before) == "Key findings"
    assert [paragraph.text for paragraph in styled(document, "Heading 1")[:2]] == ["Aim", "The data"]
    assert document.sections[0].header.paragraphs[0].text == "Work\tMe"
    assert (document.core_properties.title, document.core_properties.author) == ("Work", "Me")


def test_comments_keep_their_formatting(document):
    paragraph = next(paragraph for paragraph in document.paragraphs if paragraph.text.startswith("Plain"))
    assert paragraph.text == "Plain bold both code site file"
    looks = {run.text.strip(): (run.bold, run.italic) for run in paragraph.runs}
    assert (looks["Plain"], looks["bold"], looks["both"]) == ((None, None), (True, None), (True, True))
    assert [link.address for link in paragraph.hyperlinks] == ["https://example.org/?a=1&b=2"]
    assert [[cell.text for cell in row.cells] for row in document.tables[0].rows] == [["name", "value"], ["a", "1.5"]]


def test_paper_and_language():
    fit = sr.describe(sample("pupils.csv"))
    for paper, width, language, tag in (("a4", 210, "cs", "cs-CZ"), ("letter", 215.9, "pl", "pl-PL")):
        document = opened(sr.Report(fit, paper=paper, language=language, omit=["describe"]))
        assert document.sections[0].page_width.mm == pytest.approx(width, abs=0.1)
        assert document.styles.element.xpath("//w:lang/@w:val") == [tag]


def test_loose_html_in_an_own_template(tmp_path):
    (tmp_path / "methods.html").write_text(
        "bare <i>text</i><p>one<p>two<img src='logo.png' alt=' (logo)'><ul><li>a<li>b</ul><script>x</script>"
        "<table><tr><td rowspan=2>c<td>d<tr><td>e</table>"
    )
    document = opened(sr.Report(sr.describe(sample("pupils.csv")), templates=tmp_path, omit=["describe"]))
    assert [paragraph.text for paragraph in document.paragraphs[-6:-1]] == ["bare text", "one", "two (logo)", "a", "b"]
    assert [[cell.text for cell in row.cells] for row in document.tables[-1].rows] == [["c", "d"], ["c", "e"]]


@needs_libreoffice("writer")
def test_libreoffice_numbers_the_contents_rightly(content, tmp_path):
    (tmp_path / "r.docx").write_bytes(content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--convert-to", "pdf", "r.docx"], cwd=tmp_path, check=True, capture_output=True)
    with pdfplumber.open(tmp_path / "r.pdf") as pdf:
        pages = [page.extract_text() for page in pdf.pages]
    listed = re.search(r"\nContents\n((?:\d+ .* \d+\n)+)", "\n" + "\n".join(pages))[1]
    entries = re.findall(r"^(\d+ .*) (\d+)$", listed, re.MULTILINE)
    assert len(entries) > 3
    for heading, number in entries:
        assert heading in pages[int(number) - 1].split("\n")
    assert "3. third" in "\n".join(pages)
    assert pages[2].endswith("\n3")
