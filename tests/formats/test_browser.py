"""The HTML report in a real browser."""

import csv
import re
import subprocess
from io import BytesIO

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pypdf import PdfReader
from support import correlated, needs_libreoffice, only_the_data, sample

import statreport as sr

NAMES = ["=1+1", "<b>x</b>", '"so" & so', "+420", "1-2", "007", "Čech", "Cyril", "Dana", "case 10", "case 9"]
DATA = '[data-key="describe.data.table"]'
CLIPBOARD = """async () => {
    const [item] = await navigator.clipboard.read({unsanitized: ["text/html"]});
    return Promise.all(["text/plain", "text/html"].map(async (type) => (await item.getType(type)).text()));
}"""


@pytest.fixture(scope="module")
def frame():
    """Too wide for one block, with negative numbers and ones that sort differently as text."""
    frame = (correlated(3, len(NAMES), 30) * 7).round(3).set_axis(NAMES)
    return frame.rename(columns={"v1": "=A1"})


@pytest.fixture(scope="module")
def show(browser, tmp_path_factory):
    errors = []

    def show(report, **settings):
        path = tmp_path_factory.mktemp("page") / "report.html"
        report.save(path)
        page = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **settings).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: request.url == path.as_uri() or errors.append(request.url))
        page.goto(path.as_uri())
        return page

    yield show
    assert not errors


@pytest.fixture(scope="module")
def wide(show, frame, tmp_path_factory):
    pages = {code: show(only_the_data(frame, tmp_path_factory.mktemp(code), language=code)) for code in ("en", "cs")}
    return lambda code: pages[code].reload() and pages[code]


@pytest.fixture(scope="module")
def countries():
    return sr.Report(sr.pca(sample("countries1979.csv")), detail="brief")


def orders(page, table=DATA):
    """The row names of each block."""
    return [block.locator("tbody th").all_text_contents() for block in page.locator(f"{table} table").all()]


@pytest.mark.parametrize("language", ["en", "cs"])
def test_sorting_by_keyboard_moves_every_block(wide, frame, language):
    page = wide(language)
    blocks = len(orders(page))
    assert blocks > 1
    header = page.locator(f"{DATA} th").filter(has_text="v13")
    rising = list(frame["v13"].sort_values().index)
    for state, expected in (("ascending", rising), ("descending", rising[::-1]), (None, NAMES)):
        header.get_by_role("button").press("Enter")
        assert (header.get_attribute("aria-sort"), orders(page)) == (state, [expected] * blocks)


def test_names_sort_by_the_languages_alphabet(wide):
    page = wide("cs")
    page.locator(f"{DATA} .corner").first.click()
    assert orders(page)[0][-5:] == ["case 9", "case 10", "Cyril", "Čech", "Dana"]


def test_totals_stay_last_and_special_values_find_their_places(show, tmp_path):
    cells = ["12,000", "–", "< 0.0001", "-∞", "9.5000e+03", "0.0001", "3"]
    rows = "".join(f"<tr><th>{index}</th><td>{cell}</td></tr>" for index, cell in enumerate(cells))
    (tmp_path / "methods.html").write_text(
        '<div class="table" id="own"><table class="sheet"><thead><tr><th rowspan="2" class="corner"></th><th></th></tr>'
        f'<tr><th>x</th></tr></thead><tbody>{rows}<tr class="total"><th>sum</th><td>5</td></tr></tbody></table></div>',
        encoding="utf-8",
    )
    page = show(sr.Report(sr.describe(correlated(0)), templates=tmp_path, omit=["describe"]))
    rising = ["-∞", "< 0.0001", "0.0001", "3", "9.5000e+03", "12,000"]
    for expected in (rising, rising[::-1]):
        page.get_by_role("button", name="x", exact=True).click()
        assert page.locator("#own td").all_text_contents() == [*expected, "–", "5"]


def copied(page):
    page.bring_to_front()
    page.locator(f"{DATA} .tools button").press("Space")
    page.locator(f"{DATA} [role=status]:not(:empty)").wait_for()
    return page.evaluate(CLIPBOARD)


def test_copied_text_is_one_table_with_no_formula(wide, frame):
    plain, _page = copied(wide("cs"))
    header, *rows = csv.reader(plain.splitlines(), delimiter="\t")
    assert header[1:] == ["v0", "'=A1", *frame.columns[2:]]
    assert [row[0] for row in rows] == ["'=1+1", *NAMES[1:3], "'+420", *NAMES[4:]]
    assert "." not in "".join(rows[0][1:])
    np.testing.assert_array_equal([[float(cell.replace(",", ".")) for cell in row[1:]] for row in rows], frame)


@needs_libreoffice("calc")
def test_a_spreadsheet_gets_names_as_typed_and_numbers_as_numbers(wide, frame, tmp_path):
    (tmp_path / "copied.html").write_text(copied(wide("cs"))[1], encoding="utf-8")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["soffice", profile, "--infilter=HTML (StarCalc)", "--convert-to", "xlsx", "copied.html"]
    subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True)
    sheet = openpyxl.load_workbook(tmp_path / "copied.xlsx").active
    assert {cell.data_type for cell in [*sheet["A"], *sheet[1]]} == {"s"}
    header, *rows = sheet.values
    arrived = pd.DataFrame([row[1:] for row in rows], [row[0] for row in rows], header[1:])
    pd.testing.assert_frame_equal(arrived, frame)


def test_the_contents_mark_the_current_section(show, countries):
    page = show(countries, viewport={"width": 1300, "height": 700})
    links = page.locator("#contents a").all()
    for link in [*links, links[1]]:
        link.press("Enter")
        page.locator(f'[aria-current][href="{link.get_attribute("href")}"]').wait_for(timeout=3000)
        assert page.locator("[aria-current]").count() == 1


def test_a_point_gives_its_name_on_hovering(show, countries):
    page = show(countries)
    # Turecko lies far to the right of all others, so its label is the nearest to its point.
    label = page.locator("#key-figure text", has_text="Turecko").bounding_box()
    disc = page.locator("#key-figure .names circle", has_text="Turecko")
    place = disc.bounding_box()
    assert abs(place["y"] - label["y"]) < 25
    assert label["x"] - 25 < place["x"] < label["x"] + label["width"] + 25
    disc.hover()
    assert page.locator(".names circle:hover title").all_text_contents() == ["Turecko"]


def test_print_is_the_same_with_and_without_scripts(show, countries):
    scripted, bare = show(countries), show(countries, java_script_enabled=False)
    assert scripted.locator(".tools button").first.is_visible()
    assert not bare.locator("button").count()
    for page in (scripted, bare):
        page.emulate_media(media="print")
    assert scripted.inner_text("body").split() == bare.inner_text("body").split()
    assert scripted.locator("main").bounding_box() == bare.locator("main").bounding_box()


def test_nothing_sticks_out_on_a_phone(show, frame):
    comment = sr.Comment("|" + " word |" * 30 + "\n|" + "---|" * 30)
    page = show(sr.Report(comment, sr.describe(frame.iloc[:, :8])), viewport={"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.fixture(scope="module")
def mapped():
    return sr.Report(sr.pca(sample("countries1979.csv"), components=2), omit=["pca.count", "pca.meaning"])


def test_a_typed_name_is_marked_in_figures_and_tables(show, mapped):
    page = show(mapped)
    page.get_by_placeholder("Find a case").fill("recko")  # not Turecko, and with no háček
    for place in ("circle", "text", "th"):
        assert set(page.locator(f"{place}.found").all_text_contents()) == {"Řecko"}
    page.get_by_placeholder("Find a case").fill("")
    assert not page.locator(".found").count()


def test_on_a_phone_names_are_legible_and_a_tap_names_a_point(show, mapped):
    page = show(mapped, viewport={"width": 375, "height": 700}, has_touch=True, is_mobile=True)
    figure = page.locator('[data-key="pca.cases.figure.1"]')
    assert figure.locator("text", has_text="Polsko").bounding_box()["height"] >= 9
    point = figure.locator("circle", has_text="Maďarsko")
    point.scroll_into_view_if_needed()
    box = point.bounding_box()
    page.touchscreen.tap(box["x"] - 5, box["y"] - 5)
    assert figure.locator(".tip").inner_text() == "Maďarsko"
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_continued_table_is_printed_with_its_headings(show, tmp_path):
    report = only_the_data(correlated(0, 150, 9), tmp_path)
    pages = [page.extract_text() for page in PdfReader(BytesIO(show(report).pdf())).pages]
    with_rows = [text for text in pages if re.search(r"case \d+ -?\d\.\d", text)]
    assert len(with_rows) > 2
    assert all("v7 v8" in text for text in with_rows)
