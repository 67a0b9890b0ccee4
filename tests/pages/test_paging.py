"""What stands on each page: the plan by itself, and the PDFs of both engines."""

from io import BytesIO

import docx
import numpy as np
import pdfplumber
import pytest
from pypdf import PdfReader
from support import correlated, is_level, written

import statreport as sr
from statreport.formats.engines import loads
from statreport.formats.paging import plan
from statreport.formats.paging.plan import Bond, Piece

HEIGHT = 730.0
needs_plutoprint = pytest.mark.skipif(not loads("plutoprint"), reason="PlutoPrint measures the pages")


def numbered(pieces):
    return [Piece(index, **piece) for index, piece in enumerate(pieces)]


def text(height, bond=Bond.NONE):
    return {"height": height, "bond": bond}


def figure(height):
    return {"height": height, "kind": "figure", "picture": height - 30}


def table(rows, bond):
    bonds = [Bond.FIRM, Bond.FIRM, *[bond] * (rows - 3), Bond.NONE]
    rest = [{"height": 14, "bond": own, "kind": "table", "continues": True, "repeated": 50} for own in bonds[1:]]
    return [{"height": 64, "bond": Bond.FIRM, "kind": "table"}, *rest]


def random_report(seed):
    random, pieces = np.random.default_rng(seed), []
    for _section in range(10):
        pieces.append({"height": 30, "bond": Bond.FIRM, "kind": "heading"})
        pieces += [text(height) for height in random.uniform(20, 120, random.integers(1, 5))]
        for kind in random.integers(3, size=random.integers(4)):
            rows = int(random.integers(3, 23 if kind == 1 else 80))
            pieces += (
                table(rows, Bond.LOOSE if kind == 1 else Bond.NONE) if kind else [figure(random.uniform(200, 680))]
            )
    return numbered([*pieces, *[text(100)] * 4])


def height_of(page):
    heads = sum(piece.repeated for piece in page if piece.index - 1 not in {other.index for other in page})
    return heads + sum(piece.height - piece.picture * (1 - piece.scale) for piece in page)


def test_any_report_is_shared_out_whole_in_order_and_without_holes():
    for seed in range(300):
        pieces = random_report(seed)
        pages = plan.pages(pieces, HEIGHT)
        placed = [piece for page in pages for piece in page]
        assert sorted(piece.index for piece in placed) == list(range(len(pieces)))
        for kinds in ({"figure"}, {"table"}, {"heading", "text"}):
            order = [piece.index for piece in placed if piece.kind in kinds]
            assert order == sorted(order)
        assert all(piece.scale >= plan.SMALLEST_SCALE - 1e-9 for piece in placed)
        assert all(page[-1].bond != Bond.FIRM and height_of(page) <= HEIGHT + 1e-6 for page in pages)
        assert all(height_of(page) >= HEIGHT / 2 for page in pages[:-1]), seed


def test_a_figure_shrinks_a_little_or_else_lets_text_pass():
    (page,) = plan.pages(numbered([text(400), figure(350)]), HEIGHT)
    assert page[1].scale == pytest.approx(1 - 20 / 320)
    pages = plan.pages(numbered([text(200), figure(650), text(250), text(200), text(200)]), HEIGHT)
    assert [[piece.index for piece in page] for page in pages] == [[0, 2, 3], [1], [4]]


def test_a_figure_stays_in_its_section_unless_that_leaves_half_a_page_empty():
    following = [{"height": 30, "bond": Bond.FIRM, "kind": "heading"}, text(200), text(20)]
    assert len(plan.pages(numbered([text(450), figure(650), *following]), HEIGHT)[0]) == 1
    assert len(plan.pages(numbered([text(200), figure(650), *following]), HEIGHT)[0]) == 4


def test_what_is_taller_than_a_page_is_left_to_the_engine():
    assert plan.pages(numbered([text(20), text(800)]), HEIGHT) is None


@needs_plutoprint
@pytest.mark.parametrize("engine", ["weasyprint", "plutoprint"])
def test_printed_pages_are_half_full_and_end_well(engine):
    report = sr.Report(
        sr.cluster(correlated(3, 58, 4), clusters=3),
        omit=["cluster.linkages", "cluster.quality"],
        pdf_engine=engine,
        language="cs",
    )
    with pdfplumber.open(BytesIO(written(report, "pdf"))) as document:
        bodies = [page.crop((0, 50, page.width, page.height - 48)) for page in document.pages]
        lowest = [max(body.chars, key=lambda letter: letter["bottom"]) for body in bodies]
        assert all(letter["bottom"] > document.pages[0].height / 2 for letter in lowest[:-1])
        assert all(letter["size"] < 11 for letter in lowest)  # no heading
        assert min(letter["size"] for body in bodies for letter in body.chars if is_level(letter)) >= 5.5


@needs_plutoprint
def test_the_closing_box_is_never_alone_and_planning_loses_no_text():
    result = sr.describe(correlated(0, 6, 2))
    omit = ["describe.box_plots", "describe.scatter_matrix", "findings", "contents"]
    counts = set()
    for lines in range(1, 36, 3):
        comment = sr.Comment("\n\n".join(f"Line {line}." for line in range(lines)))
        report = sr.Report(comment, result, detail="brief", omit=omit, pdf_engine="plutoprint")
        texts = [page.extract_text() for page in PdfReader(BytesIO(written(report, "pdf"))).pages]
        assert all(f"Line {line}." in "".join(texts) for line in range(lines))
        assert len(texts[-1].partition("To repeat this report")[0]) > 100
        counts.add(len(texts))
    assert len(counts) > 1


@needs_plutoprint
def test_a_style_of_the_users_own_that_upsets_the_plan_still_gives_every_word(tmp_path):
    (tmp_path / "custom.css").write_text("@page { margin-bottom: 400pt }")
    report = sr.Report(sr.describe(correlated(0, 30, 3)), pdf_engine="plutoprint", templates=tmp_path)
    texts = [page.extract_text() for page in PdfReader(BytesIO(written(report, "pdf"))).pages]
    assert all(f"case {case} " in "".join(texts) for case in range(30))
    assert "(continued)" not in "".join(texts)  # which only the plan would have written


def test_in_word_the_closing_box_holds_on_to_the_paragraph_before_it():
    paragraphs = docx.Document(
        BytesIO(written(sr.Report(sr.describe(correlated(0)), detail="brief"), "docx"))
    ).paragraphs
    box = max(index for index, paragraph in enumerate(paragraphs) if paragraph.style.name == "Methods Heading")
    assert paragraphs[box - 1].paragraph_format.keep_with_next
