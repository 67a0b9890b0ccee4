"""Saving recipes and running them."""

import inspect
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from support import command, sample

import statreport as sr
from statreport.analyses import NAMES
from statreport.core.data_options import DataOptions
from statreport.core.report_options import ReportOptions
from statreport.core.resources import package_folder
from statreport.reading import limits
from statreport.recipe import Outputs, Recipe, Step, load
from statreport.report import ReportKeywords

START = 'format = 1\n[data]\nfile = "iris.csv"\n'
DESCRIBE = '[[step]]\nanalysis = "describe"\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copy(sample("iris.csv"), tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def files():
    return sorted(path.as_posix() for path in Path().rglob("*"))


def test_a_saved_recipe_gives_the_same_bytes(monkeypatch):
    Image.new("RGB", (30, 20)).save("logo.png")
    Path("kept").mkdir()
    options = ["--detail", "brief", "--language", "cs", "--title", 'A "b" \\ č', "--logo", "logo.png"]
    options += ["--variables", "1-3", "--rename", "Sepal.Width=w", "--weights", "w=0.25", "--flip", "1"]
    suffixes = ("html", "json", "xlsx", "docx", "R", "txt")
    outputs = [word for suffix in suffixes for word in ("-o", f"kept/r.{suffix}")]
    assert command("pca", "iris.csv", *options, *outputs, "-o", "outside.txt", "--save-recipe", "kept/r.toml") == 0
    first = {path: path.read_bytes() for path in Path("kept").absolute().glob("r.*") if path.suffix != ".toml"}
    for path in [*first, Path("outside.txt")]:
        path.unlink()
    monkeypatch.chdir("kept")
    assert command("run", "r.toml") == 0
    assert len(first) == len(suffixes)
    assert all(path.read_bytes() == content for path, content in first.items())
    assert not Path("../outside.txt").exists()


@pytest.mark.parametrize("name", [*NAMES, "explore"])
def test_every_option_of_every_analysis_survives_the_file(name, folder):
    model = Step(name).model
    assert DataOptions.picked_from(dict(model())) == DataOptions()
    samples = {
        "lines": ["a = cut(b, 1, 2)"],
        "integer": 2,
        "number": 0.25,
        "list": "1,2",
        "pairs": "a.b=2",
        "text": "x y",
    }
    kept = 0
    for option in model.declared().values():
        value = not option.default if option.kind == "flag" else samples.get(option.kind) or option.choices[-1]
        try:
            wanted = model(**{option.name: value})
        except sr.StatreportError:  # it needs another option beside it
            continue
        (folder / "r.toml").write_text(Recipe.of(folder / "d.csv", name, {option.name: value}).to_toml())
        loaded = load(folder / "r.toml")
        assert loaded.steps[0].checked(loaded.shared) == wanted
        kept += 1
    assert kept >= len(DataOptions.model_fields) - 1  # pivot_values needs pivot


def test_a_recipe_written_out_loads_as_itself(folder):
    steps = (sr.Comment("\"\"\"\n\\frac [step]\n''' ž\n"), Step("pca", {"weights": {"a b": 0.1}}), Step("explore"))
    outputs = Outputs((folder / "a.pdf",), folder / "f", "pdf")
    recipe = Recipe(folder / "d.csv", steps, DataOptions(labels=1), ReportOptions(omit="data"), outputs)
    (folder / "r.toml").write_text(recipe.to_toml(), encoding="utf-8")
    assert load(folder / "r.toml") == recipe.with_ids()


def test_the_command_line_replaces_the_recipes_own(capsys):
    Path("r.toml").write_text(f'{START}[report]\ntitle = "Old"\nauthor = "Me"\n[output]\nfiles = "a.json"\n{DESCRIBE}')
    assert command("run", "r.toml", "-o", "b.html", "--title", "New", "--data", sample("usarrests.csv")) == 0
    page = Path("b.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("<h1>New</h1>", ">Me<", "Alabama"))
    assert not Path("a.json").exists()
    assert command("run", "r.toml") == 0
    assert "Written: a.json" in capsys.readouterr().err
    assert "describe.statistics" in json.loads(Path("a.json").read_bytes())["tables"]


def test_an_analysis_that_the_data_dont_allow_gives_way_to_the_others():
    impossible = '[[step]]\nanalysis = "pca"\nvariables = [1]\n'
    Path("r.toml").write_text(START + impossible + DESCRIBE)
    report = sr.run("r.toml")
    assert list(report.results) == ["describe"]
    assert any("was left out" in note and "Principal" in note for note in report.notes)
    Path("r.toml").write_text(START + impossible * 2)
    with pytest.raises(sr.StatreportError, match="variables"):
        sr.run("r.toml")


def test_a_refusal_from_the_data_names_its_step():
    Path("r.toml").write_text(START + DESCRIBE + '[[step]]\nanalysis = "pca"\nsupplementary = ["Sepal.Widht"]')
    with pytest.raises(sr.StatreportError, match=r"Step 2 \(pca\): There is no column 'Sepal.Widht'"):
        sr.run("r.toml")


@pytest.mark.parametrize("target", ["recipe.txt", "data.txt", "logo.html", "own/base.html"])
def test_no_input_is_overwritten(target, capsys):
    shutil.copy("iris.csv", "data.txt")
    Image.new("RGB", (30, 20)).save("logo.html", "PNG")
    Path("own").mkdir()
    Path("own/base.html").write_text("mine")
    Path("recipe.txt").write_text(
        f'format = 1\ndata.file = "data.txt"\nreport = {{ logo = "logo.html", templates = "own" }}\n'
        f'output.files = "{target}"\n{DESCRIBE}'
    )
    before = Path(target).read_bytes()
    assert command("run", "recipe.txt") == 2
    assert "never overwritten" in capsys.readouterr().err
    with pytest.raises(sr.StatreportError, match="never overwritten"):
        sr.run("recipe.txt").save(target)
    assert Path(target).read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["pca", "-", "--save-recipe", "r.toml"], "standard input"),
        (["pca", "iris.csv", "--save-recipe", "iris.csv"], "with .toml"),
        (["pca", "iris.csv", "--save-recipe", "r.toml", "--variables", "none such"], "no column"),
        (["r.toml"], "statreport run"),
        (["serve", "--port", "70000"], "up to 65535"),
        (["example", "irs"], "Did you mean 'iris"),
        (["serv"], "Did you mean 'serve'"),
    ],
)
def test_refusals_write_nothing(arguments, words, capsys):
    assert command(*arguments) == 2
    assert words in capsys.readouterr().err
    assert files() == ["iris.csv"]


def test_pca_alone_reads_a_large_file_in_blocks(monkeypatch):
    from statreport.preparation import pipeline

    monkeypatch.setattr(limits, "BLOCKS_FROM_BYTES", 100)
    whole_reads = []
    read = pipeline.read_table
    monkeypatch.setattr(pipeline, "read_table", lambda *given: whole_reads.append(1) or read(*given))
    assert command("pca", "iris.csv", "--save-recipe", "r.toml") == command("run", "r.toml") == 0
    assert not whole_reads
    assert command("run", "r.toml", "-o", "all.xlsx") == 0
    assert whole_reads


def test_help_and_loading_import_nothing_heavy():
    Path("r.toml").write_text(f'{START}[[step]]\ncomment = "x"\n[[step]]\nanalysis = "explore"')
    script = (
        "import sys; from statreport.cli import main; from statreport.recipe import load\n"
        "main(['--help']); assert 'tomllib' not in sys.modules\n"
        "load('r.toml'); assert not {'numpy', 'pandas', 'jinja2'} & set(sys.modules)"
    )
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr


def test_serve_passes_on_its_options(monkeypatch):
    calls = []
    monkeypatch.setattr("statreport.web.serve", lambda *given: calls.append(given))
    assert command("serve") == command("serve", "a.csv", "--port", "8123", "--no-browser") == 0
    assert calls == [(None, True, None), (8123, False, Path("a.csv"))]


def test_examples_are_copied_and_overwrite_nothing(capsys):
    Path("iris.csv").write_text("mine")
    assert command("example", "all") == 0
    assert "'iris.csv' is already there" in capsys.readouterr().err
    assert Path("iris.csv").read_text() == "mine"
    shipped = [path for path in package_folder("examples").iterdir() if path.suffix in (".csv", ".toml")]
    assert all(Path(path.name).read_bytes() == path.read_bytes() for path in shipped if path.name != "iris.csv")
    assert command("example") == 0
    assert "countries1979" in capsys.readouterr().out


def test_editors_see_every_keyword_of_a_report():
    names = list(ReportOptions.model_fields)
    assert set(ReportKeywords.__annotations__) == set(names)
    assert list(inspect.signature(sr.Report).parameters) == ["contents", "edits", *names]
