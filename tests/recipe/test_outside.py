"""The terminal names what a recipe reads outside its folder."""

import os
import re
import shutil

import pytest
from support import command, sample

pytestmark = pytest.mark.skipif(os.name == "nt", reason="makes links")


@pytest.mark.parametrize(
    ("file", "report", "arguments", "named"),
    [
        ("own.csv", "", [], []),
        ("../private/data.csv", "", [], ["data.csv"]),
        ("link.csv", "", [], ["data.csv"]),
        ("~/data.csv", "", [], ["data.csv"]),
        ("link.csv", "", ["--data", "../private/data.csv"], []),
        ("own.csv", 'logo = "../private/logo.svg"', [], ["logo.svg"]),
        ("own.csv", 'templates = "tpl"', [], []),
        ("own.csv", 'templates = "../private"', [], ["custom.css"]),
    ],
)
def test_files_outside_are_named_first(file, report, arguments, named, tmp_path, monkeypatch, capsys):
    private, sent = tmp_path.resolve() / "private", tmp_path / "sent"
    for folder in private, sent / "tpl", sent / "other":
        folder.mkdir(parents=True)
    shutil.copy(sample("airquality.csv"), private / "data.csv")
    shutil.copy(sample("airquality.csv"), sent / "own.csv")
    (private / "logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    (private / "custom.css").write_text("")
    (sent / "link.csv").symlink_to(private / "data.csv")
    (sent / "tpl/parts").symlink_to(sent / "other")
    (sent / "other/back").symlink_to(sent / "tpl")
    (sent / "other/part.css").symlink_to(private / "custom.css")
    (sent / "r.toml").write_text(
        f'format = 1\n[data]\nfile = "{file}"\n[report]\n{report}\n[[step]]\nanalysis = "describe"'
    )
    monkeypatch.chdir(sent)
    monkeypatch.setenv("HOME", str(private))
    assert command("run", "r.toml", *arguments) == 0
    said = capsys.readouterr().err
    assert re.findall(r"reads '(.*)', which is outside", said.partition("Note")[0]) == [
        str(private / name) for name in named
    ]
