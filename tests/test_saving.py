"""Outputs are written whole or not at all, whatever their names and whatever stands in their place."""

import os
import shutil
import sys
from pathlib import Path

import polars as pl
import pyreadstat
import pytest
from support import command, correlated, sample

from statreport import StatreportError
from statreport.formats import SUFFIXES
from statreport.formats.saving import save_all

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs pipes, links and names of any bytes")
LATIN = os.fsdecode(b"\xe8aj") if sys.platform == "linux" else ""


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("held", ["a.txt", "c.txt"])
def test_a_file_that_cannot_be_replaced_leaves_all_as_they_were(held, tmp_path, monkeypatch):
    """As on Windows, where a file that is being read can be opened for writing, but neither moved nor replaced."""
    replace = Path.replace

    def refusing(source, target):
        if held in (source.name, target.name):
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    for name in "a.txt", "c.txt":
        (tmp_path / name).write_text("old")
    writers = {tmp_path / name: lambda file: file.write(b"new") for name in ("a.txt", "b.txt", "c.txt")}
    with monkeypatch.context() as patch, pytest.raises(StatreportError, match=f"{held}' can't be written"):
        patch.setattr(Path, "replace", refusing)
        save_all(writers)
    assert contents(tmp_path) == {"a.txt": "old", "c.txt": "old"}
    save_all(writers)
    assert contents(tmp_path) == {"a.txt": "new", "b.txt": "new", "c.txt": "new"}


@linux
@pytest.mark.parametrize(
    ("option", "name", "words"),
    [
        ("-o", "pipe.txt", "a pipe or a device"),
        ("-o", "link.txt", "a pipe or a device"),
        ("-o", "loop.txt", "symbolic links"),
        ("-o", "loop.txt/report.txt", "doesn't exist"),
        ("--figures", "loop.txt", "can't be written"),
    ],
)
def test_pipes_devices_and_loops_are_refused_and_kept(option, name, words, tmp_path, capsys):
    os.mkfifo(tmp_path / "pipe.txt")
    (tmp_path / "link.txt").symlink_to(tmp_path / "pipe.txt")
    (tmp_path / "loop.txt").symlink_to("loop.txt")
    assert command("describe", sample("pupils.csv"), option, tmp_path / name) == 2
    assert words in capsys.readouterr().err
    assert (tmp_path / "pipe.txt").is_fifo()
    assert len(list(tmp_path.iterdir())) == 3


@linux
def test_names_and_titles_that_are_not_utf8_reach_every_format(tmp_path, capfd):
    folder = tmp_path / LATIN
    folder.mkdir()
    data = shutil.copy(sample("pupils.csv"), folder / f"{LATIN}.csv")
    outputs = [word for suffix in SUFFIXES for word in ("-o", folder / (LATIN + suffix))]
    assert command("describe", data, "--detail", "brief", "--title", LATIN, *outputs) == 0
    assert "\ufffdaj.csv" in (folder / f"{LATIN}.html").read_text(encoding="utf-8")
    assert command("describe", data, "--save-recipe", folder / "r.toml") == 2
    assert "Rename it" in capfd.readouterr().err


@linux
@pytest.mark.parametrize("suffix", [".xlsx", ".sav", ".parquet", ".ods", ".rds"])
def test_any_kind_of_data_is_read_under_a_name_that_is_not_utf8(suffix, tmp_path):
    frame, path = correlated(0), tmp_path / f"data{suffix}"
    writers = {
        ".xlsx": frame.to_excel,
        ".sav": lambda path: pyreadstat.write_sav(frame, path),
        ".parquet": pl.DataFrame(frame.to_dict("list")).write_parquet,
    }
    writers.get(suffix, lambda path: shutil.copy(sample(f"reading/towns{suffix}"), path))(path)
    assert command("describe", path.rename(tmp_path / (LATIN + suffix)), "-o", tmp_path / "r.json") == 0
