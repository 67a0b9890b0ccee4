"""Recipes as people write them, right and wrong."""

import html
import os
from pathlib import Path

import pytest

import statreport as sr
from statreport.recipe import Outputs, Step, load

START = 'format = 1\n[data]\nfile = "d.csv"\n'
PCA = '[[step]]\nanalysis = "pca"\n'


@pytest.fixture
def opened(tmp_path):
    def opened(text, encoding="utf-8"):
        (tmp_path / "r.toml").write_bytes(text.encode(encoding))
        return load(tmp_path / "r.toml")

    return opened


def test_format_1_still_opens_and_every_entry_has_its_effect():
    path = Path(__file__).with_name("format1.toml")
    assert load(path).outputs == Outputs(
        (path.with_name("irises.html"), path.with_name("irises.json")), path.with_name("figures"), "png"
    )
    report = sr.run(path)
    assert list(report.results) == ["cluster", "pca", "pca2", "describe"]
    assert [result.dataset.n for result in report.results.values()] == [147, 147, 150, 147]
    assert report.results["cluster"].options.linkage == "average"
    assert report.results["pca2"].options.seed == 7
    page = html.unescape(report.html())
    for text in (
        '<th scope="row">Length of the sepal</th>',
        "[furlong]",
        "Factor 2 (sepal's width)</th>",
        "(large flowers)</th>",
        "Aim</h2>",
        "<strong>groups</strong>",
        '<header class="cover">',
        '<p class="date">2026-05-04</p>',
        "size: letter",
        'data-key="pca.loadings.table"',
    ):
        assert text in page
    assert 'data-key="pca.eigenvectors' not in page
    assert 'id="describe-correlations"' not in page
    assert page.index("Aim</h2>") < page.index('data-key="cluster.tree') < page.index('data-key="pca.count')
    assert not path.with_name("irises.html").exists()


def test_without_steps_it_is_the_whole_exploration(opened):
    assert opened(START).steps == (Step("explore"),)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_notepad(opened, encoding):
    text = f'{START}[report]\ntitle = "Žluťoučký"\n[[step]]\ncomment = """\na\nb"""\n{PCA}'
    recipe = opened(text.replace("\n", "\r\n"), encoding)
    assert (recipe.report.title, recipe.steps[0].markdown) == ("Žluťoučký", "a\nb")


def test_another_encoding_is_refused(opened):
    with pytest.raises(sr.StatreportError, match="not in UTF-8"):
        opened(f'{START}[report]\ntitle = "Žluťoučký"', "cp1250")


def test_paths_start_at_the_recipe(opened, tmp_path):
    recipe = opened("format = 1\n[data]\nfile = 'in\\d.csv'\n[report]\nlogo = '../l.png'\ntemplates = 'own'")
    assert recipe.data == tmp_path / "in" / "d.csv"
    assert (recipe.report.logo, recipe.report.templates) == (tmp_path / "../l.png", tmp_path / "own")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("format = 2\nnovelty = 1", 1, "has format 2.*Upgrade"),
        ('format = "1"', 1, "must begin with the line format = 1"),
        ('[data]\nfile = "d.csv"', None, "must begin with the line format = 1"),
        ("format = 1", None, "Name the data"),
        ('format = 1\ndata = "d.csv"', 2, r"write \[data\]"),
        ('format = 1\ntitle = "x"', 2, r"belongs under \[report\]"),
        (START + "[reprot]", 4, "Did you mean 'report'"),
        (START + "varaibles = 1", 4, "Did you mean 'variables'"),
        (START + "components = 1", 4, r"belongs under \[\[step\]\]"),
        (START + '[report]\n\nlanguage = "de"', 6, "en, cs, pl"),
        (START + PCA + "components = 2\n" + PCA + "componets = 2", 9, "Did you mean 'components'"),
        (START + PCA + "components = 2\n" + PCA + "components = 0", 9, "at least 1"),
        (START + PCA + "zzz = 2", 6, "Choose one of: .*matrix"),
        (START + PCA + "[step.wieghts]\na = 1", 6, "Did you mean 'weights'"),
        (START + '[[step]]\ncomment = """\n[[step]]\nx = 1\n"""\n' + PCA + "x = 1", 11, "no key 'x'"),
        (START + '[[step]]\nanalysis = "pac"', 5, "Did you mean 'pca'"),
        (START + '[[step]]\nanalisys = "pca"', 5, "Did you mean 'analysis'"),
        (START + "[[step]]\nanalysis = 3", 5, "text in quotes"),
        (START + PCA + 'comment = "x"', 6, "either an analysis"),
        (START + '[[step]]\ncomment = "x"', 4, "needs a step with an analysis"),
        (START + '[step]\nanalysis = "pca"', 4, "double brackets"),
        ('format = 1\n[data]\nfile = "C:\\Users\\me\\d.csv"', 3, "Write paths with /"),
        ('format = 1\n[data]\nfile = "data\\new.csv"', 3, "Write paths with /"),
        (START + "[report]\ntitle = „Nadpis“", 5, "straight quotes"),
        (START + "[report]\ntitle = Nadpis", 5, "in quotes"),
        (START + 'file = "e.csv"', 4, "only once"),
        (START + '[output]\nfiles = "a.odt"', 5, "doesn't tell the format"),
        (START + '[output]\nfiles = ["a.pdf", "../a.pdf"]', 5, "only inside its own folder"),
        (START + '[output]\nfiles = "/a.pdf"', 5, "only inside its own folder"),
        (START + "[output]\nfigures = 'a\\..\\..'", 5, "only inside its own folder"),
    ],
)
def test_a_mistake_is_named_with_its_place(opened, text, line, words):
    place = f"r.toml, line {line}: " if line else "r.toml: "
    with pytest.raises(sr.StatreportError, match=f"{place}.*{words}"):
        opened(text)


@pytest.mark.skipif(os.name == "nt", reason="makes a link")
def test_a_link_does_not_lead_an_output_out_of_the_folder(opened, tmp_path, tmp_path_factory):
    (tmp_path / "out").symlink_to(tmp_path_factory.mktemp("elsewhere"))
    with pytest.raises(sr.StatreportError, match="only inside its own folder"):
        opened(START + '[output]\nfiles = "out/a.pdf"')


def test_what_is_no_recipe(tmp_path):
    (tmp_path / "d.csv").write_text("a,b\n1,2\n")
    for name, words in (("d.csv", "is not a recipe"), ("none.toml", "doesn't exist"), (".", "can't be read")):
        with pytest.raises(sr.StatreportError, match=words):
            load(tmp_path / name)
