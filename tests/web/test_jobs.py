"""What comes back for a form. The outside measure is the command line, run on the same file."""

import re
import tomllib
from io import BytesIO
from zipfile import ZipFile

import pandas as pd
import pytest
from PIL import Image
from support import command, sample

from statreport.analyses import NAMES, analysis
from statreport.core.data_options import ReadingOptions
from statreport.core.option_groups import own_options
from statreport.exploration import ExplorationOptions
from statreport.web.downloads import DOWNLOADS
from statreport.web.forms import step_forms

READING_CHOICES = {name: o.help.choices for name, o in ReadingOptions.declared().items() if o.kind == "text"}
DESCRIBE = [{"analysis": "describe"}]


def test_the_downloaded_recipe_gives_the_same_report(server, tmp_path):
    tab, logo = server.tab().example(), BytesIO()
    Image.new("RGB", (20, 10), "navy").save(logo, "PNG")
    tab.upload("znak školy.png", logo.getvalue(), "logo")
    form = {
        "language": "cs",
        "shared": {"exclude": "tezba", "rename": '"zemed.=zemědělství, lesy"'},
        "report": {"title": 'Úloha "1" <b>', "detail": "brief"},
        "steps": [
            {"analysis": "pca", "options": {"components": "2", "variance_share": "80,5", "weights": "finance=0.5"}},
            {"comment": "# Závěr\nTři **složky**."},
            {"comment": " "},
            {"analysis": "cluster", "options": {"linkage": "average"}},
        ],
    }
    page = tab.download("html", **form)
    ZipFile(BytesIO(tab.download("bundle", **form))).extractall(tmp_path)
    recipe = tmp_path / "countries1979-recipe.toml"
    assert tab.download("recipe", **form) == recipe.read_bytes()
    written = tomllib.loads(recipe.read_text(encoding="utf-8"))
    assert (written["data"]["file"], written["report"]["logo"]) == ("countries1979.csv", "znak školy.png")
    assert (len(written["step"]), written["step"][0]["variance_share"]) == (3, 80.5)
    assert command("run", recipe, "-o", tmp_path / "again.html") == 0
    assert (tmp_path / "again.html").read_bytes() == page


def test_nothing_of_an_earlier_report_stays_in_a_later_one(server, tmp_path):
    tab, brief = server.tab().example(), {"detail": "brief"}
    cluster = {"analysis": "cluster", "options": {"clusters": "4"}}
    tab.download("html", report=brief, steps=[{"analysis": "pca", "options": {"flip": "1"}}, cluster])
    later = tab.download("html", report=brief, steps=[cluster])
    arguments = ["--clusters", 4, "--detail", "brief", "-o", tmp_path / "direct.html"]
    assert command("cluster", sample("countries1979.csv"), *arguments) == 0
    assert later == (tmp_path / "direct.html").read_bytes()


@pytest.mark.parametrize(
    ("product", "start"), [("docx", b"PK"), ("xlsx", b"PK"), ("rscript", b"#"), ("json", b"{"), ("png", b"PK")]
)
def test_each_download_is_a_file_of_its_kind(server, product, start):
    tab = server.tab().example("pupils.csv")
    answer = server.call("GET", tab.work(product, steps=DESCRIBE)["done"]["address"])
    assert answer.getheader("Content-Disposition") == f"attachment; filename=pupils{DOWNLOADS[product].ending}"
    content = answer.read()
    assert content.startswith(start)
    if start == b"PK":
        assert ZipFile(BytesIO(content)).namelist()


@pytest.mark.parametrize(
    ("form", "option", "step"),
    [
        ({"shared": {"variables": "nothing"}}, "variables", 0),
        ({"report": {"omit": "nothing"}}, "omit", None),
        ({"steps": [{"comment": "a"}, {"analysis": "pca", "options": {"components": "two"}}]}, "components", 1),
        ({"steps": [{"analysis": "cluster", "options": {"clusters": k}} for k in ("2", "40")]}, "clusters", 1),
        ({"steps": [{"comment": " "}, *DESCRIBE, {"analysis": "pca", "options": {"flip": "40"}}]}, "flip", 2),
        ({"steps": [{"comment": "a"}]}, None, None),
    ],
)
def test_a_refusal_names_its_field(server, form, option, step):
    events = server.tab().example().work(**form)
    [problem] = [events["refused"]] if "refused" in events else events["done"]["doubts"]
    assert (problem["option"], problem["step"]) == (option, step)
    assert "--" not in problem["message"]
    assert "Belgie" in events["table"]["html"]


def test_a_refusal_shows_no_folder_of_the_server(server):
    tab = server.tab().example("pupils.csv")
    tab.upload("logo.png", b"no picture", "logo")
    assert "The logo 'logo.png' can't be read" in tab.work(steps=DESCRIBE)["refused"]["message"]


def test_a_refused_table_is_still_shown_with_its_fault(server):
    tab = server.tab()
    tab.upload("a.csv", "".join(["<i>,b\n", *(f"{n * n},{n % 4}\n" for n in range(12)), "oops,1\n"]).encode())
    events = tab.work(steps=DESCRIBE)
    assert "'oops'" in events["refused"]["message"]
    assert events["table"]["unread"] and events["table"]["columns"] == ["<i>", "b"]
    assert re.findall(r'stray">(\w+)<', events["table"]["html"]) == ["oops"]
    assert "<i>" not in events["table"]["html"]


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 damaged", bytes(range(256)), b"only words"])
def test_a_file_without_a_table_gets_the_readers_message(server, content):
    tab = server.tab()
    tab.upload("a.xlsx", content)
    assert "fault in statreport" not in tab.work()["refused"]["message"]


@pytest.mark.parametrize(("option", "value"), [(o, v) for o, values in READING_CHOICES.items() for v in values])
def test_the_reader_takes_each_value_that_the_page_offers(server, option, value):
    sign = {"tab": "\t", "space": " "}.get(value, value) if option == "separator" else ";"
    text = "§;b\n1,5;2\n2,5;7\n4,5;3\n".replace(",", value if option == "decimal" else ".").replace(";", sign)
    tab = server.tab()
    tab.upload("a.csv", text.encode(value if option == "encoding" else "utf-8"))
    table = tab.work(shared={option: value}, steps=[])["table"]
    assert (table["columns"], table["size"], ">1.5<" in table["html"]) == (["§", "b"], "3 × 2", True)
    assert table["found"][option].casefold() == str(READING_CHOICES[option][value]).casefold()


def test_the_table_is_read_as_the_first_analysis_needs_it_even_with_a_wrong_option(server):
    table = server.tab().example("crabs.csv").work(steps=[{"analysis": "mca", "options": {"dimensions": "x"}}])["table"]
    assert table["analysed"] == ["sp", "sex"]


def test_a_matrix_of_distances_is_shown_whole(server):
    tab = server.tab()
    tab.upload("d.csv", b",a,b,c\na,0\nb,3,0\nc,4,5,0\n")
    events = tab.work(shared={"input": "distances"}, steps=[{"analysis": "cluster"}])
    assert "done" in events
    assert re.findall(r">(\d)</td>", events["table"]["html"]) == list("034305450")


def test_a_long_and_wide_table_is_shortened_and_says_so(server):
    tab = server.tab()
    frame = pd.DataFrame({f"v{j}": [(i * (j + 3)) % 101 + 0.5 for i in range(60)] for j in range(120)})
    tab.upload("wide.csv", frame.to_csv(index=False).encode())
    table = tab.work(steps=[])["table"]
    assert "Cases 1 to 50 of 60 are shown. The first 100 of the 120 columns are shown." in table["html"]
    assert len(table["columns"]) == 120


def test_every_option_of_every_analysis_has_one_field():
    models = {"explore": ExplorationOptions} | {name: analysis(name).model for name in NAMES}
    for form in step_forms():
        offered = [field.option.name for group in form.groups for field in (*group.main, *group.more)]
        assert sorted(offered) == sorted(option.name for option in own_options(models.pop(form.name)))
    assert not models


def test_options_that_name_columns_or_cases_get_pickers():
    [group] = next(form.groups for form in step_forms() if form.name == "pca")
    sources = {
        field.option.name: (field.option.picks and field.option.picks.source, field.option.numeric)
        for field in group.more
    }
    assert sources["supplementary"] == ("columns", False)
    assert sources["supplementary_cases"] == ("cases", False)
    assert sources["weights"] == ("columns", True)
    assert sources["flip"] == sources["component_names"] == (None, False)


def rows_of(table):
    return [re.findall(r">([^<]*)</td>", row) for row in table["html"].split("<tbody>")[1].splitlines() if "<td" in row]


def test_a_transposed_table_is_shown_turned(server):
    tab = server.tab()
    tab.upload("a.csv", b"what,Brno,Opole,Linz\nrain,5,7,4\nsun,1.5,9,2\n")
    table = tab.work(shared={"transpose": "true", "compute": "both = rain + sun"}, steps=[])["table"]
    assert rows_of(table) == [["Brno", "5", "1.5", "6.5"], ["Opole", "7", "9", "16"], ["Linz", "4", "2", "6"]]
    assert (table["columns"], table["unpivoted"]) == (["rain", "sun", "both"], ["rain", "sun"])
    assert table["cases"] == ["Brno", "Opole", "Linz"]


@pytest.mark.parametrize(
    "wrong", [{"compute": "y = X1 * 2\nz = y +"}, {"compute": "y = X1 * 2\nz = w"}, {"where": "y ="}]
)
def test_a_wrong_formula_leaves_the_sound_ones_on_show(server, wrong):
    events = server.tab().example("pupils.csv").work(shared={"compute": "y = X1 * 2"} | wrong, steps=DESCRIBE)
    assert [events["refused"]["option"]] == list(wrong)
    assert rows_of(events["table"])[0] == ["7", "9", "10", "8", "14"]


def test_a_column_of_counts_shows_its_role(server):
    tab = server.tab()
    tab.upload("a.csv", b"hair,eye,n\ndark,blue,3\ndark,brown,9\nfair,blue,8\nfair,brown,2\n")
    table = tab.work(shared={"counts": "n"}, steps=[{"analysis": "ca"}])["table"]
    assert table["html"].count('value="counts"') == table["html"].count('value="counts" selected') == 1
    assert "unused" not in table["html"]


def test_omitted_tables_and_figures_are_listed_by_their_titles(server):
    omit = "pca.eigenvectors, pca.eigenvalues.table, describe.scatter_matrix, pca.cases.figure.9"
    parts = dict(server.tab().example().work(report={"omit": omit})["done"]["parts"])
    assert re.fullmatch(r"Eigenvectors.* \(Principal component analysis\)", parts["pca.eigenvectors"])
    assert parts["pca.eigenvalues.table"].startswith("Eigenvalues")
    assert parts["describe.scatter_matrix"].startswith("Matrix plot (")
    assert "pca.cases.figure.9" not in parts
