"""Figures as files of their own."""

import re
from xml.etree import ElementTree

import pdfplumber
import pytest
from PIL import Image
from support import command, sample

import statreport as sr


@pytest.fixture(scope="module")
def report():
    omit = [f"describe.{name}" for name in ("scatter_matrix", "distributions", "bars", "scatter", "stars")]
    return sr.Report(sr.describe(sample("iris.csv")), explain=True, omit=omit)


def test_the_files_are_the_reports_figures_by_their_numbers(report, tmp_path):
    paths = report.save_figures(tmp_path / "new" / "figures")
    assert [path.name for path in paths] == ["01-describe-box-plots.svg", "02-describe-heat-map.svg"]
    assert sorted((tmp_path / "new" / "figures").iterdir()) == paths
    titles = re.findall(r'<figure id="figure-\d+"[^>]*>\s*<svg role="img" aria-label="([^".]+)', report.html())
    for title, path in zip(titles, paths, strict=True):
        assert title in ElementTree.parse(path).getroot().itertext()


def test_png_and_pdf(report, tmp_path):
    with Image.open(report.save_figures(tmp_path, "png")[0]) as image:
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.1)
    with pdfplumber.open(report.save_figures(tmp_path, "pdf")[0]) as pdf:
        assert "Sepal.Width" in pdf.pages[0].extract_text()
    with pytest.raises(sr.StatreportError, match="svg, png, pdf"):
        report.save_figures(tmp_path, "gif")


def test_all_or_none(report, tmp_path):
    (tmp_path / "01-describe-box-plots.svg").write_text("old")
    (tmp_path / "02-describe-heat-map.svg").mkdir()
    with pytest.raises(sr.StatreportError, match="is a folder"):
        report.save_figures(tmp_path)
    assert (tmp_path / "01-describe-box-plots.svg").read_text() == "old"


def test_a_link_in_the_folder_is_not_followed(report, tmp_path):
    (tmp_path / "01-describe-box-plots.svg").symlink_to(tmp_path / "thesis")
    with pytest.raises(sr.StatreportError, match="is a link"):
        report.save_figures(tmp_path)
    assert not (tmp_path / "thesis").exists()


def test_the_command_writes_figures_with_the_report_or_nothing(tmp_path, capsys):
    folder = tmp_path / "out"
    arguments = ["describe", sample("pupils.csv"), "--figures", folder / "figures", "-o", folder / "r.xlsx"]
    assert command(*arguments, "--title", "x" * 40_000) == 2
    assert not folder.exists()
    assert command(*arguments, "--figure-format", "pdf") == 0
    assert (folder / "r.xlsx").exists()
    assert (folder / "figures" / "01-describe-box-plots.pdf").read_bytes().startswith(b"%PDF")
    assert command("describe", sample("pupils.csv"), "--figures", folder / "r.xlsx") == 2
    assert "is a file" in capsys.readouterr().err
    assert command("describe", sample("pupils.csv"), "--figure-format", "png") == 2
    assert "Add --figures" in capsys.readouterr().err
