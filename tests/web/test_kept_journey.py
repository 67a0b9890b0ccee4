"""Keeping, undoing and being told of changes, in a real Chromium. Small reports keep these quick."""

import json
import re

import pandas as pd
from PIL import Image
from support import sample
from visiting import expect

TOWNS = "town,kind,rain,sun,code\n" + "".join(
    f"T{n},{'ab'[n % 2]},{n * 7 % 11}.5,{n * 5 % 13}.25,{n * n % 17}.5\n" for n in range(9)
)


def with_recipe(user, folder, steps='[[step]]\nanalysis = "describe"', more=""):
    """Opens a bare recipe, and gives it the data that it asks for."""
    (folder / "r.toml").write_text(f'format = 1\ndata.file = "towns.csv"\nreport.detail = "brief"\n{more}\n{steps}')
    (folder / "towns.csv").write_text(TOWNS)
    choose(user, folder / "r.toml")
    expect(user.page.locator("#wanted")).to_contain_text("Choose the file 'towns.csv'")
    choose(user, folder / "towns.csv")
    expect(user.page.locator("#data-size")).not_to_be_empty()
    return user.settled()


def choose(user, path):
    user.page.locator("#data-file").set_input_files(path)


def kept(server, user):
    """What is on the disk once the page says that it is there."""
    user.page.evaluate("import('/static/keeping.js').then((module) => module.save())")
    id = user.page.evaluate("sessionStorage.work")
    return json.loads((server.kept / id / "work.json").read_text(encoding="utf-8"))["work"]


def test_work_survives_a_killed_server_and_a_closed_browser(visit, own_server, tmp_path):
    user = with_recipe(visit(own_server), tmp_path)
    user.press("Add a comment")
    user.page.keyboard.type("První večer")
    user.report.get_by_text("První večer").wait_for()
    own_server.kill()
    user.page.keyboard.type(", bez serveru")
    expect(user.page.locator("#saved")).to_have_text("Not saved")
    own_server.start(str(sample("pupils.csv")))
    expect(user.page.locator("#saved")).to_have_text("Saved")
    user.page.close()

    later = visit(own_server)  # another browser, with nothing stored
    expect(later.page.locator("#data-name")).to_have_text("pupils.csv")  # the file that the command was given
    later.press("My work")
    later.page.locator("#recent .card", has_text="towns.csv").click()
    expect(later.report.locator(".comment")).to_have_text("První večer, bez serveru")
    later.press("My work")
    later.page.on("dialog", lambda question: question.accept())
    later.press("Delete: towns.csv")
    expect(later.page.locator("#recent li")).to_have_count(1)
    assert not list(own_server.kept.rglob("towns.csv"))

    later.page.evaluate("localStorage.clear()")  # as another user of the computer would come
    later.page.goto(own_server.address)
    expect(later.page.locator("#guest")).to_be_visible()
    expect(later.page.locator("#recent li")).to_have_count(0)


def test_two_tabs_catch_up_or_part_and_a_new_one_has_the_language(visit, server, tmp_path):
    first = with_recipe(visit(), tmp_path, more='report.title = "Twice"')
    second = visit(context=first.page.context)
    second.page.locator("#recent .card", has_text="Twice").click()
    for user in (first, second):
        user.settled().unfold("Title page")
    first.type("author", "Ann")
    kept(server, first)
    second.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(second.field("author").locator("input")).to_have_value("Ann")
    expect(second.page.locator("#notices")).to_contain_text("changed in another tab")
    first.type("course", "First")
    kept(server, first)
    second.type("course", "Second")
    expect(second.page.locator("#notices")).to_contain_text("goes on in a copy")
    assert [kept(server, user)["report"]["course"] for user in (first, second)] == ["First", "Second"]
    second.page.close()
    first.press("My work")
    expect(first.page.locator("#recent .card", has_text="Twice")).to_have_count(2)
    first.page.get_by_role("link", name="Polski").click()
    expect(first.page.locator("html")).to_have_attribute("lang", "pl")
    expect(first.settled().page.locator("#guest")).to_be_hidden()  # the key has outlived its address
    expect(visit(context=first.page.context).page.locator("html")).to_have_attribute("lang", "pl")


def test_undo_brings_back_a_comment_and_a_file_and_stray_files_change_nothing(visit, server, tmp_path):
    steps = '[[step]]\nanalysis = "describe"\n[[step]]\ncomment = "Mine"'
    user = with_recipe(visit(), tmp_path, steps, 'data.exclude_cases = ["T3"]')
    notices, before = user.page.locator("#notices"), kept(server, user)
    Image.new("RGB", (9, 9)).save(tmp_path / "photo.png")
    Image.new("RGB", (9, 9)).save(tmp_path / "scan.pdf")
    for name in ("photo.png", "scan.pdf"):
        user.drop(tmp_path / name)
        expect(notices).to_contain_text(name)
    assert kept(server, user) == before

    user.page.locator(".comment").get_by_role("button", name="Remove").click()
    choose(user, sample("pupils.csv"))
    expect(notices).to_contain_text("was cleared: Excluded cases (T3)")
    after = kept(server, user)
    assert (after["data"]["name"], after["shared"], len(after["steps"])) == ("pupils.csv", {}, 1)
    user.settled().page.reload()
    user.settled().page.locator("#undo").click()
    user.page.keyboard.press("ControlOrMeta+z")
    expect(user.report.locator(".comment")).to_have_text("Mine")
    assert kept(server, user) == before
    user.page.keyboard.press("ControlOrMeta+y")
    user.page.keyboard.press("ControlOrMeta+Shift+z")
    assert kept(server, user) == after

    old = user.settled().page.evaluate("sessionStorage.work")
    choose(user, tmp_path / "towns.csv")
    user.press("Begin new work with it instead")
    expect(user.page.locator(".analysis")).to_have_value("explore")
    assert json.loads((server.kept / old / "work.json").read_text(encoding="utf-8"))["work"] == after
    assert kept(server, user)["data"] == before["data"]


def test_roles_are_arrowed_through_and_set_back_without_a_trace(visit, server, tmp_path):
    user = with_recipe(visit(), tmp_path, more='data.groups = "kind"')
    user.page.locator(".views [value=data]").click()
    code, sun = (user.page.get_by_label(f"Role of the column {name}") for name in ("code", "sun"))
    code.focus()
    for role in ("labels", "groups", "left out"):
        user.page.keyboard.press("ArrowDown")
        expect(code).to_have_value(role)
    assert kept(server, user.settled())["shared"] == {"groups": "kind", "exclude": "code"}
    sun.select_option("groups")
    expect(user.page.locator("#notices")).to_contain_text("'sun' has taken it from 'kind'")
    user.settled()
    code.select_option("variable")
    user.settled()
    sun.select_option("variable")
    assert kept(server, user)["shared"] == {}


def test_omissions_move_and_go_with_their_step_and_its_own_options_show(visit, server, tmp_path):
    steps = '[[step]]\nanalysis = "pca"\ntransform = "rank"\n[[step]]\nanalysis = "pca"\ntitle = "plain"'
    user = with_recipe(visit(), tmp_path, steps, 'report.omit = ["pca2.loadings", "methods"]')
    expect(user.page.locator(".overrides select")).to_have_value("rank")
    user.page.get_by_role("button", name="Move up").click()
    expect(user.page.get_by_label("Added to its headings").first).to_have_value("plain")
    expect(user.report.locator("[data-key^='pca2.']").first).to_be_attached()
    work = kept(server, user)
    assert ([step["id"] for step in work["steps"]], work["report"]["omit"]) == (
        ["pca2", "pca"],
        "pca2.loadings,methods",
    )
    for analysis in ("describe", "pca"):  # as when the arrow keys pass through the list
        user.page.get_by_label("Analysis", exact=True).first.select_option(analysis)
    assert kept(server, user)["report"]["omit"] == "methods, pca2.loadings"
    user.page.get_by_role("button", name="Remove").first.click()
    assert kept(server, user.settled())["report"]["omit"] == "methods"
    expect(user.page.locator("#alert")).to_be_hidden()


def test_a_doubt_is_settled_above_the_report_and_a_range_stays_with_its_sheet(visit, server, tmp_path):
    user = with_recipe(visit(), tmp_path)
    with pd.ExcelWriter(tmp_path / "book.xlsx", engine="openpyxl") as book:
        for name, rows in (("short", 5), ("long", 9)):
            pd.read_csv(tmp_path / "towns.csv")[:rows].to_excel(book, sheet_name=name, index=False)
    choose(user, tmp_path / "book.xlsx")
    user.press("It is right")
    expect(user.page.get_by_role("button", name="Read long")).to_be_hidden()
    user.page.locator("#undo").click()
    user.page.locator(".views [value=data]").click()
    user.type("range", "A1:E5")
    expect(user.page.locator("#data-size")).to_have_text("4 × 3")
    user.press("Read long")
    expect(user.page.locator("#data-size")).to_have_text("9 × 3")
    expect(user.page.locator("#notices")).to_contain_text("The range A1:E5 was for the other sheet")
    assert kept(server, user)["shared"] == {"sheet": "long"}


def test_waiting_and_cancelled_changes_are_announced(visit, tmp_path):
    user = with_recipe(visit(), tmp_path)
    user.unfold("Title page")
    user.page.route("**/work/preview*", lambda _route: None)  # a preview that takes for ever
    user.type("title", "One")
    user.type("author", "Two")
    expect(user.page.locator("#waiting")).to_have_text("Your latest change comes next.")
    user.press("Cancel")
    user.press("Update it")
    user.press("Cancel")
    user.page.unroute("**/work/preview*")
    user.recipe()
    expect(user.page.locator("#outdated")).to_be_visible()
    user.download("HTML")
    expect(user.report.locator("h1")).to_have_text("One")
    expect(user.page.locator("#outdated")).to_be_hidden()


def test_a_response_groups_and_directions_are_picked_from_lists(visit, server, tmp_path):
    steps = "\n".join(f'[[step]]\nanalysis = "{name}"' for name in ("rank", "regression", "compare"))
    user = with_recipe(visit(), tmp_path, steps)
    expect(user.field("response").locator("option")).to_have_text(["None", "kind", "rain", "sun", "code"])
    expect(user.page.locator(".step [name=groups] option")).to_have_text(["Automatic", "None", "kind"])
    user.press("Select: Destimulants")
    dialog = user.page.get_by_role("dialog")
    dialog.get_by_label("rain", exact=True).select_option("low")
    dialog.get_by_label("sun", exact=True).select_option("best")
    dialog.get_by_label("sun: Best value").fill("6,5")
    user.press("OK")
    assert kept(server, user)["steps"][0]["options"] == {"destimulants": "rain", "nominants": "sun=6.5"}


def test_fields_show_labels_and_hold_values(visit, server, tmp_path):
    steps = '[[step]]\nanalysis = "rank"\ndestimulants = ["none"]\nmethods = ["topsis"]\n[[step]]\nanalysis = "pca"'
    user = with_recipe(visit(), tmp_path, steps, 'report.omit = ["methods", "pca.count"]')
    expect(user.field("destimulants").locator("input")).to_have_value("No destimulants")
    expect(user.field("methods").locator("input")).to_have_value("TOPSIS")
    expect(user.field("omit").locator("input")).to_have_value(re.compile("Methods, Number of principal components"))
    user.unfold("More options")
    user.press("Select: Methods")
    user.page.get_by_role("dialog").get_by_label("Hellwig").check()
    user.press("OK")
    user.unfold("Preparing the data")
    user.type("missing_codes", "No codes")
    work = kept(server, user)
    assert (work["steps"][0]["options"]["methods"], work["shared"]) == ("topsis, hellwig", {"missing_codes": "none"})


def test_advice_leaves_the_finder_free_and_a_doubt_leads_to_the_table(visit, tmp_path):
    user = with_recipe(visit(viewport={"width": 390, "height": 800}), tmp_path, '[[step]]\nanalysis = "pca"')
    (tmp_path / "units.csv").write_text(TOWNS.replace("code\n", "code\n,,mm,h,kg\n"))
    choose(user, tmp_path / "units.csv")
    expect(user.page.locator(".notice.lasting")).to_contain_text("Row 2 was taken as the units")
    user.settled().page.evaluate("document.querySelector('#advice').hidden = false")
    for _closed_then_open in range(2):
        advice, finder = user.page.locator("#advice").bounding_box(), user.report.locator(".finder").bounding_box()
        assert advice["y"] + advice["height"] <= finder["y"]
        user.unfold("Advice")
    user.press("Show the table")
    expect(user.page.locator("#table")).to_be_visible()
