"""The ZIP file of a recipe with its data. released/with-data.zip was downloaded from the page of version 0.1.0."""

import shutil
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from support import command

import statreport as sr
from statreport.recipe import bundle

RELEASED = Path(__file__).with_name("released") / "with-data.zip"
RECIPE = 'format = 1\n[data]\nfile = "d.csv"\n'
DATA = "a,b\n1,2\n2,7\n4,3\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temporary"))
    monkeypatch.chdir(tmp_path)


def packed(members, method=ZIP_DEFLATED):
    with ZipFile("work.zip", "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return "work.zip"


def test_the_released_file_gives_what_its_unpacked_recipe_gives(capsys):
    shutil.unpack_archive(RELEASED, "unpacked")
    assert command("run", "unpacked/země-recipe.toml") == 0
    unpacked = capsys.readouterr()
    assert command("run", RELEASED) == 0
    assert capsys.readouterr() == unpacked
    assert "zemědělství, lesy" in unpacked.out
    assert not list(Path("temporary").iterdir())
    report = sr.run(RELEASED)
    assert report.options.logo.read_bytes() == Path("unpacked/znak školy.png").read_bytes()
    assert RELEASED in report.inputs


def test_a_folder_that_a_mac_has_packed_opens_and_writes_only_what_is_asked_for(capsys):
    recipe = RECIPE + '[output]\nfiles = ["out.json"]\n[[step]]\nanalysis = "describe"\n'
    members = {"w/": "", "w/r.toml": recipe, "w/d.csv": DATA, "__MACOSX/w/._r.toml": "\0"}
    assert command("run", packed(members)) == 0
    assert "d.csv" in capsys.readouterr().out
    assert not list(Path().rglob("out.json"))


@pytest.mark.parametrize(
    "lines",
    [
        'data.file = "{outside}"',
        'data.file = "../../private.csv"',
        'data.file = "~/private.csv"',
        'data.file = "absent.csv"',
        'data.file = "d.csv"\nreport.logo = "{outside}"',
        'data.file = "d.csv"\nreport.templates = "../.."',
    ],
)
def test_it_names_nothing_outside_itself(lines, tmp_path, capsys):
    (tmp_path / "private.csv").write_text(DATA)
    recipe = "format = 1\n" + lines.format(outside=(tmp_path / "private.csv").as_posix())
    assert command("run", packed({"r.toml": recipe, "d.csv": DATA})) == 2
    assert "isn't packed with it" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"../escaped.csv": DATA}, "can't be unpacked safely"),
        ({"C:/escaped.csv": DATA}, "can't be unpacked safely"),
        ({"nul.csv": DATA}, "can't be unpacked safely"),
        ({"second.toml": RECIPE}, "must hold one recipe"),
        ({f"{n}.txt": "" for n in range(bundle.MOST_MEMBERS)}, "holds too much"),
        ({"zeros": bytes(2**20)}, "holds too much"),
        ({"r.toml": RECIPE + "exclud = 1"}, "r.toml, line 4"),
    ],
)
def test_an_unsound_file_is_refused_and_leaves_nothing(more, words, monkeypatch, capsys):
    monkeypatch.setattr(bundle, "LARGEST_UNPACKED", 2**20)
    assert command("run", packed({"r.toml": RECIPE, "d.csv": DATA} | more)) == 2
    said = capsys.readouterr().err
    assert words in said and "temporary" not in said
    assert sorted(path.name for path in Path().rglob("*")) == ["temporary", "work.zip"]


def test_a_member_gives_no_more_than_it_declares():
    content = Path(packed({"r.toml": RECIPE, "d.csv": bytes(70_000)})).read_bytes()
    Path("work.zip").write_bytes(content.replace((70_000).to_bytes(4, "little"), (10).to_bytes(4, "little")))
    with pytest.raises(sr.StatreportError, match="damaged"):
        bundle.unpack(Path("work.zip"), Path("temporary"))
    assert Path("temporary/d.csv").stat().st_size <= 10
    with pytest.raises(sr.StatreportError, match="ordinary ZIP"):
        bundle.unpack(Path(packed({"r.toml": RECIPE}, ZIP_BZIP2)), Path("temporary"))
