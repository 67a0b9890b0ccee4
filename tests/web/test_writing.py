"""Writing in the preview, in a real Chromium."""

import re
import zipfile

import pytest
from support import ROOT
from visiting import expect

from statreport.recipe import Recipe, bundle

F1 = "pca.meaning.F1"


def piece(seen, key):
    return seen.report.locator(f'[data-key="{key}"]')


@pytest.fixture
def brief_pca(tmp_path, visit):
    def opened(**settings):
        recipe = Recipe.of(ROOT / "examples" / "iris.csv", "pca", {"detail": "brief", "components": 2})
        with (tmp_path / "work.zip").open("wb") as file:
            bundle.write(recipe, file)
        seen = visit(**settings)
        seen.page.locator("#data-file").set_input_files(tmp_path / "work.zip")
        expect(piece(seen, F1)).to_be_visible()
        return seen.settled()

    return opened


def test_text_is_reworded_added_and_named_and_all_is_there_after_a_killed_server(brief_pca, own_server):
    seen = brief_pca(at=own_server)
    page, text = seen.page, seen.page.locator("#editor-text")
    piece(seen, F1).click(position={"x": 5, "y": 5})
    expect(text).to_have_value(re.compile(r"\*Petal.Length\*"))
    page.locator("#editor").get_by_label("Factor 1").fill("size, mostly")
    expect(piece(seen, F1)).to_contain_text("Factor 1 (size, mostly)")
    text.fill("1. faktor: 2*x + 3*y <b>, Table 2")
    seen.press("Add text after it")
    text.fill("More of mine.")
    seen.press("Done")
    expect(piece(seen, f"{F1}.after")).to_have_text("More of mine.")
    expect(piece(seen, F1)).to_have_text("1. faktor: 2*x + 3*y <b>, Table 2")

    seen.settled().report.get_by_role("button", name="Hide: Table 1").click()
    expect(piece(seen, F1)).to_have_text("1. faktor: 2*x + 3*y <b>, Table 1")
    expect(page.locator("#saved")).to_have_text("Saved")
    own_server.kill()
    own_server.start()
    page.reload()
    expect(piece(seen, f"{F1}.after")).to_have_text("More of mine.")
    expect(page.locator(".notice")).to_have_count(0)
    seen.settled().report.get_by_role("button", name="Bring it back").click()
    expect(piece(seen, F1)).to_contain_text("Table 2")

    recipe = seen.settled().recipe()
    assert recipe["step"][0]["component_names"] == ["size, mostly"]
    assert [(edit["key"], edit["after"]) for edit in recipe["edit"]] == [(F1, "More of mine.")]
    word = zipfile.ZipFile(seen.download("Word").path()).read("word/document.xml").decode()
    assert "1. faktor: 2*x + 3*y &lt;b&gt;, Table 2" in re.sub("<w:instrText.*?</w:instrText>|<[^>]*>", "", word)


def test_changed_results_and_a_vanished_paragraph_are_pointed_out_by_keyboard(brief_pca):
    seen = brief_pca()
    page = seen.page
    for key, own in ((F1, "Size."), ("pca.meaning.F2", "Width.")):
        piece(seen, key).press("Enter")
        expect(page.locator("#editor-text")).to_be_focused()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(own)
        page.keyboard.press("Escape")
        expect(piece(seen, key)).to_have_text(own)
        expect(piece(seen.settled(), key)).to_be_focused()

    seen.type("components", "1")
    expect(page.locator(".notice")).to_contain_text("“Width.”")
    seen.press("Keep it as a comment")
    expect(piece(seen, "comment")).to_have_text("Width.")

    seen.unfold("Columns and cases")
    seen.type("exclude", "Sepal.Width")
    expect(seen.report.locator(".new-wording")).to_contain_text("Petal.Length")
    seen.press("Compare")
    expect(page.locator("#editor-wording")).to_contain_text("Petal.Length")
    seen.press("Mine still holds")
    expect(page.locator(".notice")).to_have_count(0)
    expect(piece(seen, F1)).to_have_text("Size.")
