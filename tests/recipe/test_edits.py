"""The author's edits, from a recipe or from Python to each format."""

import re
import zipfile
from dataclasses import replace
from html import unescape

import pytest
from pypdf import PdfReader
from support import ROOT, paragraphs, text_only

import statreport as sr
from statreport import Edit
from statreport.core.language import speaking
from statreport.formats.html import composed
from statreport.formats.pictures import Pictures
from statreport.recipe import Recipe, Step, load
from statreport.web.preview import namable
from statreport.web.work import File, Work

IRIS = ROOT / "examples" / "iris.csv"
TYPED = "2. shluk má 0,52*x1 + 0,35*x2\n> 0,7 <script>alert(1)</script>"
F1 = "pca.meaning.F1"


@pytest.fixture(scope="module")
def fit():
    return sr.pca(IRIS, components=2)


def pieces_of(report):
    with speaking(report.options.language):
        return composed(report.document, Pictures(None), to_edit=True).editor.pieces


def edited(fit, edits, **options):
    report = sr.Report(fit, edits=edits, **options)
    return text_only(report), report


def words(page):
    return " ".join(unescape(re.sub("<[^>]*>", "", page.partition("<body>")[2])).split())


@pytest.mark.parametrize("language", ["en", "cs"])
def test_typing_the_offered_wording_changes_nothing(language):
    plain = sr.explore(IRIS, language=language, explain=True)
    pieces = pieces_of(plain)
    edits = {key: Edit(piece.wording, piece.wording) for key, piece in pieces.items() if piece.wording}
    retyped = sr.Report(*plain.contents, edits=edits, language=language, explain=True)
    assert {piece.kind for piece in pieces.values()} == {"paragraph", "heading", "section", "table", "figure", "box"}
    assert words(text_only(retyped)) == words(text_only(plain))
    assert retyped.notes == plain.notes


def test_a_paragraph_and_a_heading_are_reworded_as_typed(fit):
    page, _report = edited(
        fit, {F1: Edit(TYPED), "pca.meaning.section": Edit("<b>Mine</b>"), "data.section": Edit("Irises")}
    )
    assert paragraphs(page)[F1] == " ".join(TYPED.split())
    assert "<script>alert" not in page
    assert page.count("</span> &lt;b&gt;Mine&lt;/b&gt;<") == page.count("</span> Irises<") == 2  # also in the contents


def test_every_piece_takes_text_after_it_and_can_be_hidden(fit):
    keys = list(pieces_of(sr.Report(fit)))
    page, report = edited(fit, {key: Edit(after=f"After {key}!") for key in keys})
    assert [key for key in keys if page.count(f"After {key}!") != 1] == []
    assert page.index('data-key="pca.loadings.table"') < page.index("After pca.loadings.table!")
    assert not any("your text" in note for note in report.notes)
    inner = [key for key in keys if not key.endswith(".section")]
    page, _report = edited(fit, {key: Edit(hidden=True) for key in inner})
    assert [key for key in inner if f'"{key}"' in page] == []
    assert "<table" not in page and "<figure" not in page and 'class="reference"' not in page
    page, _report = edited(fit, {key: Edit(hidden=True) for key in keys if key not in inner})
    assert "<section" not in page


def test_a_heading_in_text_after_a_section_is_numbered_in_its_place(fit):
    report = sr.Report(fit, edits={"data.section": Edit(after="# Mine\nText"), F1: Edit(after="# Small")})
    page = composed(report.document, Pictures(None))
    assert [str(heading.text) for heading in page.outline][:2] == ["The data", "Mine"]
    assert "<h3>Small</h3>" in page.html


def test_references_in_the_authors_text_follow_the_numbers(fit):
    first, second, third = [key for key, piece in pieces_of(sr.Report(fit)).items() if piece.kind == "table"][:3]
    own = {F1: Edit(f"See {{{third}}}, and this ({{{first}}}; {{{second}}}). Not {{{first}}}.")}
    assert paragraphs(edited(fit, own)[0])[F1] == "See Table 3, and this (Table 1; Table 2). Not Table 1."
    page, report = edited(fit, own | {first: Edit(hidden=True)})
    assert paragraphs(page)[F1] == "See Table 2, and this (Table 1). Not [?]."
    assert any(first in note and "[?]" in note for note in report.notes)


def test_changed_numbers_are_pointed_out_and_other_changes_are_not(fit):
    pieces = pieces_of(sr.Report(fit))
    own = {F1: Edit("Size.", pieces[F1].wording)}
    hidden = {key: Edit(hidden=True) for key, piece in pieces.items() if piece.kind in ("table", "figure")}
    assert not any(F1 in note for note in edited(fit, own | hidden)[1].notes)
    named = sr.pca(IRIS, components=2, component_names="size")
    assert not any(F1 in note for note in edited(named, own)[1].notes)
    other = sr.pca(IRIS, components=2, exclude_cases="1-30")
    page, report = edited(other, own)
    (note,) = [note for note in report.notes if F1 in note]
    assert paragraphs(page)[F1] == "Size."
    assert "“Size.”" in note
    assert paragraphs(edited(other, {})[0])[F1] in " ".join(note.replace("*", "").split())


def test_an_edit_without_a_place_is_told_and_blocks_nothing(fit):
    gone = {
        "pca.meaning.F4": Edit("My fourth."),
        "kmeans.x.table": Edit(after="Mine too."),
        "pca.typo": Edit(hidden=True),
    }
    page, report = edited(fit, gone)
    assert page == edited(fit, {})[0]
    for told in ("“My fourth.”", "“Mine too.”", "pca.typo"):
        assert sum(told in note for note in report.notes) == 1


def test_what_was_done_to_the_data_is_told_even_if_taken_out():
    fit = sr.pca(IRIS, exclude_cases=[7])
    note = paragraphs(text_only(sr.Report(fit)).replace("<ul class", "<p class").replace("</ul>", "</p>"))[
        "data.pca.notes"
    ]
    page, _report = edited(fit, {"data.pca.notes": Edit(hidden=True)})
    assert 'data-key="data.pca.notes"' not in page
    assert note in paragraphs('<p data-key="box">' + page.partition("methods.record")[2] + "</p>")["box"]


def test_the_summary_has_the_edits_of_what_it_prints():
    found = sr.outliers(IRIS)
    key = next(key for key in pieces_of(sr.Report(found)) if key.startswith("outliers.key."))
    report = sr.Report(
        found, edits={key: Edit("None of note.", "Other numbers."), "outliers.conclusion.x": Edit("Lost")}
    )
    assert "\nNone of note.\n" in sr.summary(report)
    assert any("has changed since" in note for note in report.notes)


def test_a_recipe_carries_edits_to_pdf_word_and_text(tmp_path):
    edits = {
        F1: Edit("Velikost květu: 0,52*x1 + 0,35*x2", "old"),
        "pca.eigenvalues.table": Edit(hidden=True, after=TYPED),
        "pca.loadings.table": Edit("Moje zátěže"),
    }
    recipe = Recipe(IRIS, (Step("pca", id="pca"),), edits=edits)
    recipe = replace(recipe, report=recipe.report.model_copy(update={"detail": "brief", "pdf_engine": "plutoprint"}))
    (tmp_path / "a.toml").write_text(recipe.to_toml(tmp_path), "utf-8")
    assert load(tmp_path / "a.toml").edits == edits
    sr.run(tmp_path / "a.toml").save(*(tmp_path / f"a.{suffix}" for suffix in ("pdf", "docx", "txt")))
    word = re.sub("<[^>]*>", "", zipfile.ZipFile(tmp_path / "a.docx").read("word/document.xml").decode())
    pdf = " ".join(" ".join(page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages).split())
    summary = (tmp_path / "a.txt").read_text("utf-8")
    for text in (word, pdf):
        assert "Velikost květu: 0,52*x1 + 0,35*x2" in text
    title = str(sr.Report(sr.pca(IRIS)).document.chapters[0].table("eigenvalues").title)
    for text in (word, pdf, summary):
        assert "2. shluk má 0,52*x1 + 0,35*x2" in text
        assert "Moje zátěže" in text
        assert not re.search(rf"{title}( \(iris|:)", text)


def test_the_page_gives_back_edits_and_both_kinds_of_comment():
    steps = (sr.Comment("1. a", "old"), sr.Comment("2. b", "new", as_typed=True), Step("pca", id="pca"))
    recipe = Recipe(IRIS, steps, edits={F1: Edit("a", "b", "c", hidden=True)})
    work = Work.model_validate_json(Work.of(recipe, "en", lambda path: File(name=path.name)).model_dump_json())
    again = work.recipe(IRIS, None, "en")
    assert (again.steps, again.edits) == (steps, recipe.edits)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ('[edit]\nkey = "a"', "line 4: Begin each edit with"),
        ('[[edit]]\ntext = "a"', "line 4: An edit needs the key"),
        ('[[edit]]\nkey = "a"\n[[edit]]\nkey = "a"', "line 7: There is an edit of 'a' already"),
        ('[[edit]]\nkey = "a"\nhiden = true', "line 6: There is no key 'hiden' here. Did you mean 'hidden'"),
        ('[[edit]]\nkey = "a"\nhidden = "yes"', "line 6: The value of 'hidden' must be true or false"),
        ('[[edit]]\nkey = "a"\nafter = 3', "line 6: The value of 'after' must be a text"),
    ],
)
def test_a_mistaken_edit_is_refused_with_its_line(tmp_path, lines, told):
    (tmp_path / "a.toml").write_text(f'format = 1\n[data]\nfile = "a.csv"\n{lines}\n')
    with pytest.raises(sr.StatreportError, match=told):
        load(tmp_path / "a.toml")


def test_a_later_factor_or_cluster_can_be_named_alone():
    factors = text_only(sr.Report(sr.pca(IRIS, components=2, component_names=",width")))
    clusters = text_only(sr.Report(sr.kmeans(IRIS, clusters=3, cluster_names=["", "middle"])))
    assert "Factor 2 (width)" in factors and "Cluster 2 (middle)" in clusters
    assert " ()" not in words(factors) + words(clusters)


@pytest.mark.parametrize(
    ("name", "options", "first"),
    [
        ("pca", {}, "Factor 1"),
        ("fa", {"factors": 1}, "Factor 1"),
        ("mds", {}, "Dimension 1"),
        ("famd", {}, "Dimension 1"),
        ("discriminant", {}, "Root 1"),
        ("kmeans", {"clusters": 2}, "Cluster 1"),
        ("cluster", {"clusters": 2}, "Cluster 1"),
    ],
)
def test_the_page_learns_what_can_be_named(name, options, first):
    (chapter,) = sr.Report(getattr(sr, name)(IRIS, **options)).document.chapters
    assert namable(chapter)["labels"][0] == first
