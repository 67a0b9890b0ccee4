"""The command as users meet it."""

import inspect
import os
import subprocess
import sys

import pytest
from support import command, sample

import statreport as sr
from statreport.analyses import NAMES, analysis
from statreport.cli import terminal
from statreport.core import progress

PROGRAM = [sys.executable, "-m", "statreport"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent.csv"], "absent.csv"),
        (["pac", "DATA"], "Did you mean 'pca'"),
        (["pca"], "DATA"),
        (["pca", "DATA", "--variables", "X1,X9"], "X9"),
        (["pca", "DATA", "--componets", "2"], "Did you mean '--components'"),
        (["pca", "DATA", "--components", "two"], "whole number"),
        (["pca", "DATA", "--components", "0"], "at least 1"),
        (["DATA", "--components", "40"], "40"),
        (["DATA", "--linkage", "wart"], "Choose one of: ward"),
        (["DATA", "--omit", "pca.case"], "Did you mean 'pca.cases'"),
        (["pca", "DATA", "--input", "distances"], "--input distances"),
        (["DATA", "-o", "report.doc"], ".docx"),
        (["DATA", "-o", "nowhere/report.pdf"], "nowhere"),
    ],
)
def test_a_mistake_gets_one_plain_line_and_changes_no_file(arguments, words, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.html").write_text("old")
    arguments = [sample("pupils.csv") if word == "DATA" else word for word in arguments]
    assert command(*arguments, "-o", "new.json", "-o", "old.html") == 2
    said = capsys.readouterr()
    assert said.out == ""
    assert len(said.err.splitlines()) == 1
    assert words in said.err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.html": "old"}


def test_the_input_is_never_overwritten(tmp_path, capsys):
    data = tmp_path / "data.txt"
    data.write_bytes(sample("pupils.csv").read_bytes())
    os.link(data, tmp_path / "same.txt")
    assert command("describe", data, "-o", data) == command("describe", data, "-o", tmp_path / "same.txt") == 2
    with pytest.raises(sr.StatreportError, match="never overwritten"):
        sr.Report(sr.describe(data)).save(data)
    assert data.read_bytes() == sample("pupils.csv").read_bytes()


def test_summary_goes_to_output_and_notes_to_error(capsys):
    assert command("pca", sample("airquality.csv")) == 0
    said = capsys.readouterr()
    assert "Eigenvalues of the correlation matrix" in said.out
    assert "Note" in said.err
    assert "Note" not in said.out


@pytest.mark.parametrize("name", NAMES)
def test_help_and_python_show_every_option(name, capsys):
    assert command(name, "--help") == 0
    text, keywords = capsys.readouterr().out, inspect.signature(getattr(sr, name)).parameters
    for option in analysis(name).model.declared().values():
        assert all(flag in text for flag in option.flags)
        assert keywords[option.name].default == option.default


@pytest.mark.parametrize("argument", ["--help", "--version"])
def test_help_loads_no_heavy_library(argument):
    run = subprocess.run([sys.executable, "-X", "importtime", *PROGRAM[1:], argument], capture_output=True, text=True)
    assert run.returncode == 0
    assert ("usage: statreport" if argument == "--help" else sr.__version__) in run.stdout
    assert "numpy" not in run.stderr


def test_the_command_and_python_write_the_same_page(tmp_path):
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    subprocess.run([*PROGRAM, sample("iris.csv"), "-o", tmp_path / "report.html"], check=True, env=environment)
    assert (tmp_path / "report.html").read_text(encoding="utf-8") == sr.explore(sample("iris.csv")).html()


@pytest.mark.parametrize("on_terminal", [True, False])
def test_progress_is_shown_only_on_a_terminal(on_terminal, capsys, monkeypatch):
    monkeypatch.setattr(terminal, "_QUIET_SECONDS", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_terminal)
    with terminal.progress_bar():
        progress.advance("Working", 0.5)
    assert ("50% Working" in capsys.readouterr().err) == on_terminal
