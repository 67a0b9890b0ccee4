"""What Word, upload forms, archives and PDF readers demand of a file."""

import re
import shutil
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from PIL import Image
from pypdf import PdfReader
from support import command, sample, written

import statreport as sr
from statreport.formats import pdf
from statreport.formats.engines import loads


def report(*comments, **options):
    return sr.Report(sr.describe(sample("pupils.csv")), *map(sr.Comment, comments), **{"detail": "brief"} | options)


@pytest.mark.skipif(not shutil.which("file"), reason="the program 'file' is not installed")
@pytest.mark.parametrize(("form", "kind"), [("docx", "wordprocessingml"), ("xlsx", "spreadsheetml")])
def test_an_office_file_is_known_by_its_content(form, kind):
    said = subprocess.run(["file", "--mime-type", "-"], input=written(report(), form), capture_output=True).stdout
    assert kind in said.decode()


def test_word_asks_nothing_and_its_contents_are_links_with_no_wrong_numbers():
    archive = ZipFile(BytesIO(written(report(detail="standard"), "docx")))
    assert archive.namelist()[:3] == ["[Content_Types].xml", "_rels/.rels", "word/document.xml"]
    body = archive.read("word/document.xml").decode()
    assert not re.search("updateFields|w:dirty", archive.read("word/settings.xml").decode() + body)
    entries = re.findall(r'<w:hyperlink w:anchor="(\w+)">(.*?)</w:hyperlink>', body)
    assert len(entries) > 3
    for anchor, entry in entries:
        assert f'w:name="{anchor}"' in body
        assert "<w:t " not in entry.partition("PAGEREF")[2]


def test_a_table_too_wide_for_word_is_cut_into_blocks():
    names = [f"c{number}" for number in range(70)]
    markdown = "\n".join(f"|{'|'.join(row)}|" for row in (names, ["-"] * 70, [name.upper() for name in names]))
    tables = docx.Document(BytesIO(written(report(markdown), "docx"))).tables
    assert max(len(table.columns) for table in tables) <= 63
    blocks = [table for table in tables if re.fullmatch(r"c\d+", table.cell(0, 0).text)]
    assert [cell.text for table in blocks for cell in table.rows[1].cells] == [name.upper() for name in names]


@pytest.mark.parametrize(
    ("address", "target"),
    [
        ("https://example.org/a?b=1#c", "https://example.org/a?b=1#c"),
        ("https://example.org/100%", "https://example.org/100%25"),
        ("https://example.org/a#b#c", "https://example.org/a#b%23c"),
        ("mailto:office@example.org", "mailto:office@example.org"),
        ("http://[broken", None),
        ("http://example.org:99999/", None),
        ("http://exa..mple.org", None),
        ("mailto:a@b@c", None),
    ],
)
def test_a_link_is_valid_or_plain_text(address, target):
    document = docx.Document(BytesIO(written(report(f"see [there]({address})"), "docx")))
    assert [each.target_ref for each in document.part.rels.values() if each.is_external] == [target] * bool(target)
    assert "see there" in [paragraph.text for paragraph in document.paragraphs]


@pytest.mark.parametrize("engine", ["weasyprint", "plutoprint"])
@pytest.mark.parametrize("detail", ["brief", "standard"])
def test_a_pdf_has_its_title_and_author(engine, detail):
    made = report(title="Žáci", author="Třída 4.B", pdf_engine=engine, detail=detail)
    about = PdfReader(BytesIO(written(made, "pdf"))).metadata
    assert (about.title, about.author) == ("Žáci", "Třída 4.B")


@pytest.mark.skipif(not loads("weasyprint"), reason="WeasyPrint needs Pango")
@pytest.mark.parametrize(("name", "mode"), [("logo.png", "RGBA"), ("logo.jpg", "CMYK")])
def test_pdf_a_has_no_smoothed_or_cmyk_picture(name, mode, tmp_path):
    Image.new(mode, (40, 20), "red").save(tmp_path / name)
    pages = PdfReader(BytesIO(written(report(logo=tmp_path / name, pdf_a=True), "pdf"))).pages
    pictures = [picture.indirect_reference.get_object() for picture in pages[0].images]
    assert pictures
    for picture in pictures:
        assert not getattr(picture.get("/Interpolate"), "value", False)
        assert picture["/ColorSpace"] != "/DeviceCMYK"


@pytest.mark.parametrize(("system", "cure"), [("darwin", "brew install pango"), ("linux", "apt install")])
def test_without_an_engine_the_command_says_so_before_it_reads_the_data(system, cure, monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(pdf, "_loads", lambda name: False)
    monkeypatch.setattr(pdf, "find_spec", lambda name: None)
    monkeypatch.setattr(pdf, "sys", type(sys)("sys"))
    pdf.sys.platform = system
    assert command(tmp_path / "no such data.csv", "-o", tmp_path / "r.pdf") == 2
    assert cure in capsys.readouterr().err
