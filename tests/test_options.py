"""Options are declared once, and every entry point takes them and speaks of them in its own way."""

import shlex
import tomllib

import pytest
from support import command, sample

import statreport as sr
from statreport.analyses import NAMES, analysis
from statreport.cli.parser import Parser
from statreport.core.data_options import DataOptions
from statreport.core.errors import PYTHON, RECIPE, StatreportError
from statreport.core.language import COMMAND_LINE, _
from statreport.core.report_options import ReportOptions
from statreport.formats.record import typed_options
from statreport.recipe import Recipe, load
from statreport.recipe.model import FigureOptions
from statreport.web.forms import fields
from statreport.web.wording import for_page

MODELS = [ReportOptions, FigureOptions, *(analysis(name).model for name in NAMES)]
AWKWARD = [
    {"transpose": True, "winsorize": True, "missing": "zero", "counts": "n"},
    {"transpose": False, "pivot": "year", "pivot_values": "HDP na hlavu"},
    {"missing_codes": ["-9", "99"]},
    {"compute": ["a = cut(x, 18, 65)", "b=-`GDP ($)`*2", "c = ifelse(k == 'it''s', \"a\", 'b')"]},
    {"where": "x>1"},
    {"where": "-x<1"},
    {"where": "k != 'a!b' and k != '100%'"},
    {"exclude": ["a, b", 'inch "', "c&d"], "rename": {"x": "length, cm", "y": "a;b"}, "separator": ";"},
]


def from_command_line(text):
    parser = Parser("describe", "", "")
    parser.add_options("", DataOptions.declared().values())
    return DataOptions(**parser.values(shlex.split(text)))


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.__name__)
def test_every_choice_has_a_label_and_every_column_a_picker(model):
    for option in model.declared().values():
        if option.choices:
            assert set(option.help.choices) == set(option.choices), f"label each choice of {option.name} in its Help"
        assert option.picks or option.form != "COLUMN", f"mark {option.name} with Picks or Block"


@pytest.mark.parametrize("values", AWKWARD)
def test_the_options_that_a_report_prints_can_be_typed_again(values):
    options = DataOptions(**values)
    typed = " ".join(typed_options(options))
    assert from_command_line(typed) == options


def test_printed_options_are_quoted_as_every_shell_reads_them():
    options = DataOptions(where="kind != 'a'", compute=["r=a*b"], separator=";")
    assert typed_options(options) == ['--separator ";"', '--compute "r=a*b"', "--where \"kind != 'a'\""]
    assert typed_options(DataOptions(where="`a b` > 1")) == ["--where '`a b` > 1'"]


@pytest.mark.parametrize("values", AWKWARD)
def test_a_saved_recipe_gives_the_same_options(values, tmp_path):
    path = tmp_path / "recipe.toml"
    path.write_text(Recipe.of(tmp_path / "a.csv", "describe", values).to_toml(), encoding="utf-8")
    assert set(tomllib.loads(path.read_text(encoding="utf-8"))["data"]) == {"file", *values}
    assert load(path).shared == DataOptions(**values)


def test_formulas_are_never_split_at_commas():
    expected = ("a = cut(x, 1, 2)", "b = 2")
    assert from_command_line('--compute "a = cut(x, 1, 2)" --compute "b = 2"').compute == expected
    for given in (list(expected), "a = cut(x, 1, 2)\r\n\n  b = 2\n", {"a": "cut(x, 1, 2)", "b": 2}):
        assert DataOptions(compute=given).compute == expected


def test_a_repeated_condition_is_not_lost():
    assert from_command_line('--where "a > 1 or b > 1" --where "c > 1"').where == "(a > 1 or b > 1) and (c > 1)"


def test_a_list_may_begin_with_a_negative_number():
    assert from_command_line("--missing-codes -9,99").missing_codes == ("-9", "99")


def test_a_switch_without_a_default_has_three_states():
    assert [from_command_line(text).transpose for text in ("", "--transpose", "--no-transpose")] == [None, True, False]
    [field] = fields([DataOptions.declared()["transpose"]])
    assert [DataOptions(transpose=value or None).transpose for value, _label in field.choices] == [None, True, False]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        (COMMAND_LINE.of, "--missing pca, --exclude-cases, --clusters 3, --no-transpose, '--title'"),
        (PYTHON.of, "missing=\"pca\", 'exclude_cases', clusters=3, transpose=False, '--title'"),
        (RECIPE.of, "missing = \"pca\", 'exclude_cases', clusters = 3, transpose = false, '--title'"),
        (for_page, "'Missing data: Iterative PCA', 'Excluded cases', 'Clusters: 3', 'Cases in columns: No', '--title'"),
    ],
)
def test_each_entry_point_has_its_wording_and_leaves_the_users_text_alone(word, expected):
    text = "{--missing pca}, {--exclude-cases}, {--clusters} {count}, {--no-transpose}, '{name}'"
    assert word(_(text, count=3, name="--title")) == expected


def test_the_page_uses_the_label_of_the_analysis_at_fault():
    assert for_page(_("{--components}"), analysis("ica").model) == "'Number of sources'"


def test_one_refusal_from_three_entry_points(tmp_path, capsys):
    data = sample("pupils.csv")
    with pytest.raises(StatreportError, match="Give 'dimensions' of at most"):
        sr.ca(data, dimensions=9)
    assert command("ca", data, "--dimensions", 9) == command("mds", data, "--starts", 2) == 2
    said = capsys.readouterr().err
    assert "Give --dimensions of at most" in said
    assert "--starts needs --method nonmetric" in said
    for step, words in [("ca'\ndimensions = 9", "Give 'dimensions'"), ("mds'\nstarts = 2", 'method = "nonmetric"')]:
        (tmp_path / "r.toml").write_text(f"format = 1\n[data]\nfile = '{data}'\n[[step]]\nanalysis = '{step}")
        assert command("run", tmp_path / "r.toml") == 2
        assert words in capsys.readouterr().err
