"""Nothing changes, or is guessed, without the user's seeing it. These need no browser."""

import re
from io import BytesIO

import pandas as pd
import pytest
from support import sample

from statreport.core.language import speaking
from statreport.reading.text import unknown_separator
from statreport.recipe import Recipe, Step
from statreport.web.page import render_page
from statreport.web.wording import for_page

DESCRIBE = [{"id": "describe", "analysis": "describe"}]
TOWNS = pd.DataFrame(
    {
        "town": ["Brno", "Opole", "Linz", "Graz", "Cheb", "Most"],
        "kind": ["a", "b", "a", "b", "a", "b"],
        "rain": [5.5, 7.1, 4.2, 9.9, 3.3, 6.4],
        "sun": [1.5, 9.2, 2.7, 4.4, 8.1, 3.6],
        "wind": [3.1, 2.2, 8.3, 1.4, 6.5, 7.7],
    }
)


def csv(frame, **how):
    return frame.to_csv(index=False, **how).encode()


def table_of(server, content, name="a.csv", **form):
    tab = server.tab()
    tab.upload(name, content)
    return tab.work("table", **{"steps": DESCRIBE} | form)["table"]


def workbook(**sheets):
    with pd.ExcelWriter(content := BytesIO(), engine="openpyxl") as book:
        for name, frame in sheets.items():
            frame.to_excel(book, sheet_name=name, index=False)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "label", "setting"),
    [
        (b'a,b\n"1,250",2\n"2,500",7\n"4,125",3\n', "Decimal mark: ", "decimal"),
        (b"1.5,2\n2.5,7\n4.5,3\n", "Header: Yes", "header"),
        (csv(TOWNS) + b"Total,a,1.5,2.5,3.5\n", "Leave out", "exclude_cases"),
        (workbook(one=TOWNS, two=TOWNS), "Read two", "sheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_guess_comes_with_the_choice_that_ends_it(server, content, label, setting):
    name = "a.xlsx" if setting == "sheet" else "a.csv"
    guessed = table_of(server, content, name)
    [[choice]] = [doubt["choices"] for doubt in guessed["doubts"]]
    assert choice["label"].startswith(label) and choice["option"] == setting
    settled = table_of(server, content, name, shared={setting: choice["value"]})
    assert settled["doubts"] == [] and not settled["unread"]
    assert settled["html"] != guessed["html"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (csv(TOWNS).replace(b"wind\n", b"wind\n,,mm,h,m/s\n"), "Row 2 was taken as the units"),
        (csv(TOWNS).replace(b"town,", b""), "one field short"),
        (csv(TOWNS).replace(b"5.5", b"5.5 p").replace(b"7.1", b"7.1 e"), "Flags beside the values of rain"),
    ],
    ids=["units", "short header", "flags"],
)
def test_a_guess_that_no_option_reverses_is_a_doubt_too(server, content, said):
    [doubt] = table_of(server, content)["doubts"]
    assert said in doubt["text"] and doubt["choices"] == [{"label": "Show the table", "option": None}]


def test_a_skipped_title_is_no_doubt(server):
    table = table_of(server, b"Weather in towns,,,,\n,,,,\n" + csv(TOWNS))
    assert (table["notes"] > 0, table["doubts"]) == (True, [])


def refitted(server, old, new, shared, options=(), names=("old.csv", "new.csv")):
    tab = server.tab()
    work = {"shared": shared, "steps": [{"id": "pca", "analysis": "pca", "options": dict(options)}]}
    earlier = work | {"data": tab.upload(names[0], old)["file"]}
    tab.upload(names[1], new)
    done = tab.work("refit", **work, earlier=earlier)["done"]
    return {change["option"]: change["value"] for change in done.get("changes", ())}, done.get("said") or done["unread"]


CHOICES = {"groups": "kind", "exclude_cases": "Linz, Most", "exclude": "wind", "compute": "x = rain + sun\ny = wind"}


def test_a_mended_file_keeps_every_choice(server):
    mended = csv(TOWNS.replace(9.9, 0.9))
    assert refitted(server, csv(TOWNS), mended, CHOICES, {"weights": "x=0,5"}) == ({}, "All your choices were kept.")


def test_only_what_the_new_file_lacks_is_cleared_and_named(server):
    new = csv(TOWNS.drop(columns="wind").drop(index=2))
    changes, said = refitted(server, csv(TOWNS), new, CHOICES, {"weights": "rain=2, wind=3"})
    assert changes == {"exclude_cases": "Most", "exclude": "", "compute": "x = rain + sun", "weights": "rain=2"}
    assert all(words in said for words in ("Excluded cases (Linz)", "Excluded columns (wind)", "Weights (wind)"))


def test_positions_keep_meaning_the_same_columns_and_cases(server):
    new = csv(TOWNS.iloc[::-1, [0, 4, 1, 2, 3]])
    changes, _said = refitted(server, csv(TOWNS), new, {"variables": "3-4", "exclude_cases": "1"})
    assert changes == {"variables": "rain,sun", "exclude_cases": "Brno"}
    numbers = TOWNS.iloc[:, 2:]
    assert refitted(server, csv(numbers), csv(numbers + 1), {"exclude_cases": "2"})[0] == {}
    assert refitted(server, csv(numbers), csv(numbers[1:]), {"exclude_cases": "2"})[0] == {"exclude_cases": ""}


def test_how_a_file_was_read_holds_only_for_its_like(server):
    shared = {"separator": ";", "range": "A1:E5", "missing": "mean"}
    changes, said = refitted(server, csv(TOWNS, sep=";"), csv(TOWNS), shared)
    assert changes == {"separator": ""} and "Check that the range A1:E5" in said
    changes, _said = refitted(server, csv(TOWNS, sep=";"), sample("pupils.csv").read_bytes(), shared)
    assert changes == {"separator": "", "range": ""}
    books = workbook(one=TOWNS[["sun"]], two=TOWNS), workbook(only=TOWNS)
    assert refitted(server, *books, {"sheet": "two", "groups": "kind"}, names=("a.xlsx", "b.xlsx"))[0] == {"sheet": ""}


def test_a_pdf_clears_nothing(server):
    changes, said = refitted(server, csv(TOWNS), b"%PDF-1.7\n" + bytes(range(256)), CHOICES, names=("a.csv", "a.pdf"))
    assert changes == {} and "a.pdf" in said


def test_every_wrong_field_is_marked_at_once(server):
    steps = [
        {"comment": "a"},
        {"analysis": "pca", "options": {"components": "two", "bootstrap": "-1", "weights": "no=2"}},
    ]
    form = {"shared": {"seed": "x", "exclude": "nothing"}, "report": {"paper": "a0"}, "steps": steps}
    refusal = server.tab().example().work(**form)["refused"]
    marked = [(problem["option"], problem["step"]) for problem in (refusal, *refusal["others"])]
    assert sorted(marked) == [
        *(("bootstrap", 1), ("components", 1), ("exclude", None), ("paper", None), ("seed", None), ("weights", 1))
    ]


@pytest.mark.parametrize("language", ["en", "cs", "pl"])
def test_the_page_doesnt_speak_as_the_command_line_does(server, language):
    steps = [{"analysis": "cluster", "options": {"linkage": "median", "distance": "manhattan"}}]
    message = server.tab().example().work(language=language, steps=steps)["refused"]["message"]
    with speaking(language):
        hints = re.findall(r'class="hint">(.*?)</p>', render_page())
    assert len(hints) > 100
    assert [text for text in (message, *hints) if re.search(r"--\w|ward-d|\bspace\b.$|\bweighted,|cp1250", text)] == []
    assert [text for text in hints if re.search(r"(or|nebo|albo) none|equal,|Zadejte equal|pca\.cases", text)] == []


@pytest.mark.parametrize(
    ("analysis", "options", "said"),
    [
        ("outliers", {"alpha": "x"}, "Zadejte číslo, například 0,05."),
        ("rank", {"methods": "helwig"}, "Hellwig"),
        ("rank", {}, "Žádné destimulanty"),
        ("discriminant", {"priors": "x"}, "Stejné pro všechny skupiny"),
        ("describe", {"missing_codes": "x"}, "Žádné kódy"),
    ],
)
def test_a_refusal_names_values_by_their_labels(server, analysis, options, said):
    steps = [{"analysis": analysis, "options": options}]
    message = server.tab().example("iris.csv").work(language="cs", steps=steps)["refused"]["message"]
    assert said in message and not re.search("none|equal|hellwig|tečk", message)


@pytest.mark.parametrize(("language", "marks"), [("cs", "čárka|tečka"), ("pl", "przecinek|kropka")])
def test_the_decimal_mark_is_named_in_the_pages_language(server, language, marks):
    table = table_of(server, b'a,b\n"1,250",2\n"2,500",7\n"4,125",3\n', language=language)
    [doubt] = table["doubts"]
    for text in (doubt["text"], doubt["choices"][0]["label"], table["found"]["separator"]):
        assert re.search(marks, text) and not re.search("point|comma", text)
    with speaking(language):
        assert "comma" not in for_page(unknown_separator().message)


def test_a_pair_may_have_a_decimal_comma(server):
    steps = [{"analysis": "pca", "options": {"weights": "zemed.=0,5,tezba=2, finance = 1,25"}}]
    recipe = server.tab().example().download("recipe", steps=steps).decode()
    assert '"zemed." = 0.5\ntezba = 2.0\nfinance = 1.25' in recipe


def test_a_typo_far_down_is_shown_under_the_row_number_of_its_message(server):
    lines = ["A title,", ",", "a,b", *(f"{n * n % 97}.5,{'oops' if n == 700 else n % 7}" for n in range(900))]
    tab = server.tab()
    tab.upload("a.csv", "\n".join(lines).encode())
    events, row = tab.work(steps=DESCRIBE), lines.index(f"{700 * 700 % 97}.5,oops") + 1
    assert f"Row {row} has 'oops'" in events["refused"]["message"]
    assert re.search(rf'<tr><th scope="row">{row}</th>.*stray">oops<', events["table"]["html"])
    last = tab.work("table", steps=DESCRIBE, first_row=890)["table"]["html"]
    assert re.findall(r'<tr><th scope="row">(\d+)', last) == [str(n) for n in range(890, len(lines) + 1)]


def test_the_bar_names_the_analysis_that_runs(server):
    steps = [{"analysis": "cluster", "options": {"linkage": "single"}}]
    tasks = [event.get("text") for event in server.tab().example("iris.csv").events("text", steps=steps)]
    assert "Cluster analysis" in tasks and tasks[-2] == "Making the report"


def test_lists_offer_the_columns_that_fit(server):
    frame = TOWNS.assign(three=list("xyzxyz"), code=[1, 2, 2, 1, 1, 2])
    fitting = table_of(server, csv(frame), shared={"exclude": "wind, code"})["fitting"]
    assert fitting["categories"] == ["kind", "three", "code"]
    assert fitting["responses"] == ["kind", "rain", "sun", "wind", "code"]
    assert fitting["directions"] == ["rain", "sun"]


def test_the_size_counts_a_response(server):
    steps = [{"analysis": "regression", "options": {"response": "rain"}}]
    assert table_of(server, csv(TOWNS), steps=steps)["size"] == "6 × 3"


def test_the_size_counts_a_second_set(server):
    steps = [{"analysis": "canonical", "options": {"second": "3-4"}}]
    assert server.tab().example("iris.csv").work("table", steps=steps)["table"]["size"] == "150 × 4"


@pytest.mark.parametrize("analysis", ["explore", "describe", "ca", "pca"])
def test_a_table_of_only_categories_is_shown_as_read(server, analysis):
    frame = pd.DataFrame({"eyes": ["blue", "brown", "green"] * 8, "hair": ["fair", "dark"] * 12})
    table = table_of(server, csv(frame), steps=[{"analysis": analysis}])
    cells = re.findall(r'<td class="(.*?)">(.*?)<', table["html"])
    assert [text for _style, text in cells] == frame.to_numpy().ravel().tolist()
    if analysis != "pca":  # which refuses it
        assert (table["size"], {style for style, _text in cells}) == ("24 × 2", {"words"})


def test_a_typo_far_to_the_right_is_shown(server):
    frame = pd.DataFrame({f"c{at}": [(at + 3) * row * row % 101 + 0.5 for row in range(90)] for at in range(1, 131)})
    html = table_of(server, csv(frame))["html"]
    assert "The first 100 of the 130 columns are shown." in html and "c120" not in html
    frame["c120"] = frame["c120"].astype(object).mask(frame.index == 70, "oops")
    html = table_of(server, csv(frame))["html"]
    assert re.search(r'<tr><th scope="row">72</th>.*stray">oops<', html)
    assert "added after them: c120." in html


def test_an_omission_stays_with_the_exploration_that_it_was_made_in():
    steps = (Step("explore", id="explore"), Step("pca", id="pca2"))
    options = Recipe(sample("pupils.csv")).report.model_copy(update={"omit": ("pca.cases", "compare.tests")})
    document = Recipe(sample("pupils.csv"), steps, report=options).run().document
    assert document.omits("pca.cases") and not document.omits("pca2.cases")
    assert document.options.omit == ("pca.cases",)  # these data have no groups to compare
