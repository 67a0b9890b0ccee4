"""The page as its users meet it, in a real Chromium."""

import shutil
from io import BytesIO

import pandas as pd
import pdfplumber
import pytest
from PIL import Image
from support import sample
from visiting import Visit, expect

from statreport.core.language import _, speaking

CELLS = "name\theight\tweight\tage\n" + "".join(
    f"pupil {n}\t{150 + n * 7 % 23},5\t{40 + n * 5 % 17}\t{10 + n % 4}\n" for n in range(12)
)


def test_from_a_dropped_file_to_a_pdf_in_two_actions(visit, tmp_path):
    user = visit()
    user.drop(shutil.copy(sample("countries1979.csv"), tmp_path / "země.csv"))
    download = user.download("PDF")
    assert download.suggested_filename == "země-report.pdf"
    with pdfplumber.open(download.path()) as pdf:
        assert any("74.63" in page.extract_text() for page in pdf.pages)  # three components, as STATISTICA prints
    expect(user.report.locator("body")).to_contain_text("Ward's method")
    user.settled().drop(sample("pupils.csv"))  # now on the preview, which is a document of its own
    expect(user.page.locator("#data-name")).to_have_text("pupils.csv")
    user.settled()


def test_a_changed_option_keeps_the_place_and_a_wrong_one_is_marked_at_its_field(visit):
    user = visit().example("countries1979.csv")
    heading = user.report.locator("h2[id^=cluster-]").first
    user.report.locator("#contents a[href^='#cluster-']").first.click()
    user.unfold("Cluster analysis")
    user.page.get_by_label("Amalgamation rule").select_option(label="Complete linkage")
    expect(user.report.locator("body")).to_contain_text("Complete linkage")
    expect(heading).to_be_in_viewport()

    user.unfold("Title page")
    user.type("title", "<b>Mine</b> {{ 7 }}")
    user.type("clusters", "many")
    expect(user.field("clusters").locator(".error")).to_contain_text("Give a whole number.")
    expect(user.page.locator("#report")).to_have_class("stale")
    user.press("Show the field")
    expect(user.field("clusters").locator("input")).to_be_focused()
    expect(user.field("clusters").locator("input")).to_have_value("many")
    user.page.keyboard.press("ControlOrMeta+a")
    user.page.keyboard.type("3")  # and no Enter
    expect(user.page.locator("#alert")).to_be_hidden()
    expect(user.report.locator("h1")).to_have_text("<b>Mine</b> {{ 7 }}")


def test_pasted_cells_are_shown_and_their_roles_corrected(visit):
    user = visit(permissions=["clipboard-read", "clipboard-write"])
    user.page.evaluate("text => navigator.clipboard.writeText(text)", CELLS)
    user.page.keyboard.press("ControlOrMeta+v")
    user.page.get_by_role("button", name="The data 12 × 3").click()
    expect(user.page.locator("#table tbody tr").first).to_contain_text("pupil 0150.540")
    user.page.get_by_label("Role of the column age").select_option(label="Grouping variable")
    expect(user.page.locator("#data-size")).to_have_text("12 × 2")
    user.page.get_by_label("Role of the column age").select_option(label="Variable")
    user.page.get_by_label("Role of the column weight").select_option(label="Left out")
    expect(user.page.locator("#table td.unused")).to_have_count(12)
    assert user.recipe()["data"] == {"file": "pasted.txt", "exclude": ["weight"]}

    user.page.get_by_label("Separator").select_option(label="semicolon")
    expect(user.page.locator("#alert")).to_be_visible()
    user.page.get_by_label("Separator").select_option(label="tab")
    expect(user.page.locator("#alert")).to_be_hidden()


def test_a_workbooks_sheet_is_chosen_and_other_data_clear_the_choice(visit, tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx", engine="openpyxl") as book:
        pd.read_csv(sample("pupils.csv")).to_excel(book, sheet_name="marks", index=False)
        pd.read_csv(sample("iris.csv")).iloc[:9, :2].to_excel(book, sheet_name="květy", index=False)
    user = visit()
    with user.page.expect_file_chooser() as chooser:
        user.press("Choose a file…")
    chooser.value.set_files(tmp_path / "book.xlsx")
    user.page.locator(".views [value=data]").click()
    expect(user.page.locator("#table .notes")).to_contain_text("Choose another with 'Sheet'")
    user.page.get_by_label("Sheet", exact=True).select_option("květy")
    expect(user.page.locator("#table thead")).to_contain_text("Sepal.Width")
    user.press("Other data…")
    assert user.example().recipe()["data"] == {"file": "pupils.csv"}


def test_analyses_comments_pickers_and_logo_make_the_recipe(visit):
    user, logo = visit().example("iris.csv"), BytesIO()
    user.page.get_by_label("Analysis", exact=True).select_option("pca")
    user.unfold("More options")
    user.press("Select: Weights")
    user.page.get_by_role("dialog").get_by_label("Sepal.Width").fill("0,5")
    user.press("OK")
    user.press("Add a comment")
    user.page.keyboard.type("My **own** words")
    user.press("Add an analysis…")
    user.page.get_by_role("dialog").get_by_role("button", name="Descriptive statistics").click()
    user.page.get_by_role("button", name="Move up").last.click()
    user.unfold("Columns and cases")
    user.press("Select: Variables")
    user.page.get_by_role("dialog").get_by_label("Petal.Width").uncheck()
    user.press("OK")
    user.page.locator("[data-scope=report] summary").last.click()
    user.settled().press("Select: Omitted parts")
    user.page.get_by_role("dialog").get_by_label("Methods").check()
    user.press("OK")
    Image.new("RGB", (20, 10), "navy").save(logo, "PNG")
    user.page.locator("#logo-file").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": logo.getvalue()}
    )
    expect(user.report.locator("img.logo")).to_be_visible()
    expect(user.report.locator(".comment strong")).to_have_text("own")
    assert user.recipe() == {
        "format": 1,
        "data": {"file": "iris.csv", "variables": ["Sepal.Length", "Sepal.Width", "Petal.Length"]},
        "report": {"logo": "a.png", "omit": ["methods"]},
        "step": [
            {"id": "pca", "analysis": "pca", "weights": {"Sepal.Width": 0.5}},
            {"id": "describe", "analysis": "describe"},
            {"id": "comment", "text": "My **own** words"},
        ],
    }


def test_the_browser_picks_the_language_and_a_switch_loses_nothing(visit):
    user = visit(locale="cs-CZ").example()
    user.page.locator("[data-scope=report] summary").first.click()
    user.type("author", "Žofie")
    for code, name in (("cs", None), ("pl", "Polski")):
        if name:
            user.page.get_by_role("link", name=name).click()
        with speaking(code):
            expect(user.page.locator("#add-analysis")).to_have_text(str(_("Add an analysis…")))
            expect(user.report.locator("#findings h2")).to_have_text(str(_("Key findings")))
        expect(user.page.locator("html")).to_have_attribute("lang", code)
        expect(user.report.locator("html")).to_have_attribute("lang", code)
        expect(user.report.locator(".author")).to_have_text("Žofie")
        expect(user.field("alpha").locator("input")).to_have_attribute("placeholder", "0,05")


def test_long_work_is_cancelled_in_one_tab_while_its_duplicate_goes_on(visit, slow_table):
    user = visit().example()
    with user.page.expect_popup() as opened:  # inherits the tab's storage, as a duplicated tab does
        user.page.evaluate("window.open('/')")
    twin = Visit(opened.value)
    expect(twin.page.locator("#data-name")).to_have_text("pupils.csv")
    twin.settled()
    user.page.get_by_label("Analysis", exact=True).select_option("pca")
    user.unfold("More options")
    user.page.locator("#data-file").set_input_files(slow_table)
    user.type("bootstrap", "10000")
    expect(user.page.locator("#task")).to_have_text("Bootstrapping")
    expect(user.page.locator("progress[value]")).to_be_visible()
    twin.unfold("Title page")
    twin.type("title", "Undisturbed")
    user.press("Cancel")
    expect(user.page.get_by_role("alert")).to_have_text("Stopped.")
    expect(user.field("bootstrap").locator("input")).to_have_value("10000")
    expect(twin.report.locator("header")).to_have_text("Undisturbed Data: pupils.csv")
    user.page.get_by_label("Analysis", exact=True).select_option("outliers")
    expect(user.report.locator(".source")).to_contain_text("slow.csv")
    expect(user.page.locator("#alert")).to_be_hidden()


def test_the_keyboard_alone_gets_a_file_on_a_phones_screen(visit):
    user = visit(viewport={"width": 360, "height": 700})

    def tab_to(selector, key="Tab"):
        for _press in range(300):  # the work of earlier tests is listed first
            if user.page.locator(f"{selector}:focus").count():
                return
            user.page.keyboard.press(key)
        pytest.fail(f"The keyboard doesn't reach {selector}")

    tab_to("[value='pupils.csv']")
    user.page.keyboard.press("Enter")
    user.settled()
    for view, key in (("data", "Tab"), ("options", "Shift+Tab")):
        tab_to(f".views [value={view}]", key)
        user.page.keyboard.press("Space")
        expect(user.page.locator(f"#{view}")).to_be_visible()
        assert user.page.evaluate("document.documentElement.scrollWidth") == 360
    tab_to("[value=html]", "Shift+Tab")
    with user.page.expect_download() as started:
        user.page.keyboard.press("Enter")
    assert started.value.suggested_filename == "pupils-report.html"
    unnamed = "all => all.filter(each => !each.labels.length && !each.ariaLabel).map(each => each.outerHTML)"
    assert user.page.locator("input, select, textarea").evaluate_all(unnamed) == []


def test_the_page_outlives_a_restart_of_the_server(visit, own_server):
    user = visit(own_server)
    user.page.locator("#pasted").fill(CELLS)
    own_server.stop()
    user.press("Use these cells")
    expect(user.page.get_by_role("alert")).to_contain_text("statreport doesn't answer")
    own_server.start()
    user.press("Try again")
    expect(user.report.locator(".source")).to_contain_text("pasted.txt")


def test_a_long_table_is_made_wide_added_to_and_filtered(visit, tmp_path):
    towns = {"Brno": (380, 230), "Opole": (128, 149), "Linz": (207, 96), "Plzeň": (175, 138), "Łódź": (670, 293)}
    rows = [f"{town};{what};{n}" for town, both in towns.items() for what, n in zip(("lidé", "km2"), both, strict=True)]
    (tmp_path / "long.csv").write_text("\n".join(["town;what;value", *rows]), encoding="utf-8")
    user = visit()
    user.drop(tmp_path / "long.csv")
    user.settled().page.locator(".analysis").select_option("describe")
    user.page.locator(".views [value=data]").click()
    user.unfold("Preparing the data")
    user.field("pivot").locator("select").select_option("what")
    user.settled().field("pivot_values").locator("select").select_option("value")
    user.field("compute").locator("textarea").fill("density = lidé / km2\nsize = cut(lidé, 200, 400)")
    user.type("where", "town = 'Linz'")
    expect(user.field("where").locator(".error")).to_contain_text("'Condition for cases' has a mistake at character 6")
    user.type("where", "town != 'Linz'")
    expect(user.page.locator("#table .unused", has_text="Linz")).to_be_visible()
    expect(user.page.locator("#table tbody tr").first).to_contain_text(f"Brno380230{380 / 230:.6g}200–400")
    user.unfold("Columns and cases")
    user.field("groups").locator("select").select_option("size")
    user.settled()
    assert user.recipe()["data"] == {
        "file": "long.csv",
        "groups": "size",
        "pivot": "what",
        "pivot_values": "value",
        "compute": ["density = lidé / km2", "size = cut(lidé, 200, 400)"],
        "where": "town != 'Linz'",
    }
    user.settled().drop(sample("pupils.csv"))
    expect(user.field("compute").locator("textarea")).to_have_value("")
    user.settled()


def test_advice_stands_beside_the_report_and_not_in_it(visit):
    user = visit().example("iris.csv").settled()
    user.page.locator("#advice summary").click()
    expect(user.page.locator("#advice")).to_contain_text("XLSX")
    expect(user.report.locator("main")).not_to_contain_text("XLSX")
