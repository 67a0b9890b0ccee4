"""Names, citations, advice and the frame of the document."""

import html
import json
import re
from io import BytesIO

import docx
import numpy as np
import pandas as pd
import pytest
from support import correlated, paragraphs, sample, text_only, with_correlations, written

import statreport as sr
from statreport.core.data_options import DataOptions
from statreport.core.language import LANGUAGES, Message, Setting, _, advice, cite, joined, speaking
from statreport.core.naming import LONGEST_NAME, Naming, short_forms
from statreport.formats.references import works
from statreport.formats.voice import Voice, sentences
from statreport.recipe import Recipe, Step

OPENING = "How satisfied are you with the following part of our service: "


@pytest.mark.parametrize(
    ("texts", "forms"),
    [
        (["age", OPENING + "the food?", OPENING + "the prices?"], ["age", "food", "prices"]),
        ([OPENING + "[Speed of delivery]", OPENING + "[Price]"], ["Speed of delivery", "Price"]),
        ([f"Q1. {OPENING}1", f"Q2. {OPENING}2"], ["Q1", "Q2"]),
        ([OPENING + "aspect 1", OPENING + "aspect 2"], ["aspect 1", "aspect 2"]),
        (["Share of people who work in agriculture and forestry"], ["Share of people who work in…"]),
    ],
)
def test_a_long_name_keeps_what_tells_it_apart(texts, forms):
    assert short_forms(texts) == forms


@pytest.mark.parametrize("seed", range(5))
def test_printed_names_are_short_and_distinct(seed):
    random = np.random.default_rng(seed)
    texts = {" ".join(random.choice(["what", "is", "a" * 20, "Q1.", "7"], random.integers(1, 12))) for _ in range(12)}
    data = sr.describe(correlated(seed, variables=len(texts)).set_axis(sorted(texts), axis=1)).dataset
    printed = [Naming.of(data).get(name) for name in data.variables]
    assert len(set(printed)) == data.p
    assert max(map(len, printed)) <= LONGEST_NAME + 5


@pytest.fixture
def labelled(tmp_path):
    pyreadstat = pytest.importorskip("pyreadstat")
    frame = pd.read_csv(sample("usarrests.csv")).iloc[:, 1:].set_axis(["x1", "x2", "p", "x4"], axis=1)
    pyreadstat.write_sav(frame, tmp_path / "a.sav", column_labels=["murders", "assaults", "towns", "towns"])
    return tmp_path / "a.sav"


def test_labels_stand_for_names_but_not_in_json(labelled):
    report = sr.Report(sr.describe(labelled), sr.pca(labelled))
    page = report.html()
    assert "between <i>murders</i> and <i>assaults</i>" in page
    assert '<th scope="row">towns (p)</th>' in page
    assert re.search(r"<text[^>]*>murders</text>", page)
    assert re.search(r'<th scope="col">df</th><th scope="col">p</th>', page)
    assert not re.search(r">[^<]*\bx1\b", page[page.index("<body") : page.index("<script")])
    assert json.loads(written(report, "json"))["tables"]["pca.loadings"]["rows"] == ["x1", "x2", "p", "x4"]
    runs = [run for each in docx.Document(BytesIO(written(report, "docx"))).paragraphs for run in each.runs]
    assert {run.italic for run in runs if run.text == "assaults"} == {True}


def test_the_users_own_name_wins_over_a_label(labelled):
    assert "<i>killings</i> and <i>assaults</i>" in text_only(
        sr.Report(sr.describe(labelled, rename={"x1": "killings"}))
    )


def test_a_case_is_never_given_a_variables_label():
    frame = correlated(0, variables=2).set_axis(["case 3", "x"], axis=1)
    assert Naming.of(sr.describe(frame).dataset).get("case 3") is None


@pytest.mark.parametrize(
    ("message", "printed", "advised"),
    [
        (Message("A '{name}' is gone. Keep it with {--variables}.", {"name": "x"}), "A <i>y.</i> is gone.", 1),
        (
            Message("Use {option}. It ends in {name}.", {"option": Setting("seed"), "name": "x"}),
            "It ends in <i>y.</i>",
            1,
        ),
        (joined(["One.", advice(Message("Two.")), Message("Three: {r:.1f}.", {"r": -1.0})]), "One. Three: −1.0.", 1),
        (Message("Only {--seed}."), "", 1),
        (
            Message("{a:p}, {b:p}, {c:p}", {"a": 0.00099, "b": 0.001, "c": 0.0234}),
            "p &lt; 0.001, p = 0.001, p = 0.023",
            0,
        ),
    ],
)
def test_the_document_gets_the_facts_and_the_operator_the_advice(message, printed, advised):
    told = []
    assert Voice(Naming({"x": "y."}), told.append).html(message).replace("\u00a0", " ") == printed
    assert len(told) == advised


def test_a_translation_keeps_facts_apart_from_advice():
    from catalogues import source_messages

    for text, context, _file in source_messages():
        message = Message(text, {}, None, context) if isinstance(text, str) else Message(text[0], {"n": 2}, text[1])
        facts = set()
        for language in LANGUAGES:
            with speaking(language):
                facts.add(sum("{--" not in sentence for sentence in sentences(message.translated())))
        assert len(facts) == 1 or "{--" not in message.text, message.text


def test_advice_in_a_note_reaches_the_terminal_alone(tmp_path):
    frame = correlated(0).rename(columns={"v0": "příjem žáků"})
    frame.to_csv(tmp_path / "a.csv", encoding="cp1250")
    report = sr.Report(sr.describe(tmp_path / "a.csv"), detail="brief")
    before, _box, box = text_only(report).partition('data-key="methods.record"')
    assert "encoding" not in before
    assert "Encoding: " in box
    assert sum("--encoding" in note for note in report.notes) == 1


def test_a_citation_names_a_later_table_or_vanishes_with_it():
    result = sr.describe(sample("countries1979.csv"))
    whole = text_only(sr.Report(result))
    number = re.search(r'id="table-(\d+)" data-key="describe.correlation.table"', whole)[1]
    assert paragraphs(whole)["describe.key.correlations"].endswith(f"(r = −0.75; Table {number}).")
    assert re.search(r"\(Figure 1\)\.$", paragraphs(whole)["describe.variables.main"])
    short = paragraphs(text_only(sr.Report(result, omit="describe.correlation,describe.box_plots")))
    assert short["describe.key.correlations"].endswith("(r = −0.75).")
    assert short["describe.variables.main"].endswith("outlying values.")


def test_an_omitted_section_takes_its_summaries_and_references_along():
    result = sr.describe(sample("usarrests.csv"))
    whole = text_only(sr.Report(result))
    assert "(Tukey 1977)" in whole
    assert "<i>Exploratory Data Analysis</i>" in whole
    assert "Tukey" not in text_only(sr.Report(result, omit="describe.variables"))
    gone = set(paragraphs(whole)) - set(paragraphs(text_only(sr.Report(result, omit="describe.correlations"))))
    topics = ("key", "conclusion", "methods")
    assert gone == {"describe.correlations.main", *(f"describe.{topic}.correlations" for topic in topics)}


def test_works_are_cited_by_their_authors_and_year():
    short = {key: str(work.short) for key, work in works().items()}
    assert [short[key] for key in ("horn1965", "rousseeuw1999", "hubert2005")] == [
        "Horn 1965",
        "Rousseeuw and Van Driessen 1999",
        "Hubert et al. 2005",
    ]
    assert all(text[-4:] == key[-4:] and text[:3].lower() == key[:3] for key, text in short.items())
    assert str(cite(_("Advice"), "horn1965")) == "Advice"


def headings(page):
    return [html.unescape(text) for text in re.findall(r'<h2 id="[^"]*"><span class="number">\d+</span> ([^<]*)', page)]


def test_the_order_of_the_parts_and_the_authors_own_conclusion():
    result = sr.describe(sample("usarrests.csv"))
    page = text_only(sr.Report(result, aim="Is <b> related?"))
    assert headings(page) == ["Aim", "The data", *headings(page)[2:-3], "Conclusion", "Methods", "References"]
    assert paragraphs(page)["aim.main"] == "Is <b> related?"
    own = text_only(sr.Report(result, sr.Comment("# Conclusions\nMine.")))
    assert headings(own)[-4:-2] == [headings(page)[-4], "Conclusions"]


def test_two_analyses_of_one_kind_have_different_headings():
    path = sample("usarrests.csv")
    found = headings(text_only(sr.Report(sr.describe(path), sr.describe(path, transform="log"), detail="brief")))
    assert {"Correlations", "Correlations (Logarithms)"} <= set(found)
    found = headings(text_only(sr.Report(sr.describe(path), sr.describe(path), detail="brief")))
    assert {"Correlations (variant 1)", "Correlations (variant 2)"} <= set(found)


def test_a_later_step_says_once_how_it_differs(tmp_path):
    steps = (
        Step("describe", title="all"),
        Step("describe", {"where": "Murder > 5"}),
        Step("describe", {"where": "Murder > 10"}),
    )
    recipe = Recipe(sample("usarrests.csv"), steps, DataOptions(exclude="Rape"))
    (tmp_path / "r.toml").write_text(recipe.to_toml(tmp_path), encoding="utf-8")
    page = text_only(sr.run(tmp_path / "r.toml"))
    murders = pd.read_csv(sample("usarrests.csv"))["Murder"]
    many, few = (murders > 5).sum(), (murders > 10).sum()
    assert {"Correlations (all)", f"Correlations ({many} cases)", f"Correlations ({few} cases)"} <= set(headings(page))
    assert paragraphs(page)["findings.data"].endswith(f"the number of cases is {many} and {few}.")
    assert page.count("<i>Rape</i>") == 1


def test_a_step_prints_what_it_prints_alone():
    def keys(*names):
        page = text_only(Recipe(sample("usarrests.csv"), tuple(map(Step, names))).run())
        return set(re.findall(r'data-key="(kmeans\.(?!key)[^"]+)"', page))

    assert "kmeans.elbow.figure.1" in keys("kmeans") == keys("describe", "kmeans")


def test_the_first_page_is_short_and_its_figure_is_its_own():
    frame = correlated(3, cases=60, variables=12)
    frame.iloc[:20, 0] = np.nan
    page = text_only(sr.explore(frame))
    first = [text for key, text in paragraphs(page).items() if key.startswith("findings.") or ".key." in key]
    assert "20 rows of the table were left out" in first[0]
    assert page.count("20 rows of the table") == page.count("20 cases with missing values were left out") == 1
    assert len(first) == len(set(first))
    assert len(" ".join(first).split()) <= 215  # citations come on top
    figures = re.findall(r'<figure id="([^"]+)"[^>]*>\s*<svg role="img" aria-label="([^"]+)', page)
    assert figures[0][0] == "key-figure"
    assert figures[0][1] not in [title for _anchor, title in figures[1:]]


def test_the_first_page_draws_what_was_found():
    """One normal cloud has components, but no outliers and no clusters."""
    page = text_only(sr.explore(with_correlations(np.full((4, 4), 0.6) + 0.4 * np.eye(4), 60)))
    assert re.search(r'<figure id="key-figure"[^>]*>\s*<svg role="img" aria-label="Biplot', page)
