"""Kept work: who may see it, what two tabs do to it, and saved files that are opened."""

import json
import os
import socket
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from support import command, sample

from statreport import StatreportError
from statreport.recipe import load
from statreport.web import library as library_module
from statreport.web.keys import Keys
from statreport.web.library import Library, Revision, Saved
from statreport.web.work import File, Work

RECIPES = Path(__file__).parents[1] / "recipe"
RELEASED = RECIPES / "released" / "with-data.zip"


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.setenv("STATREPORT_DATA_DIR", str(tmp_path))
    return Library()


def saved_tab(server, key=None):
    tab = server.tab(key).example("pupils.csv")
    assert tab.ask("PUT", "/kept", {"work": tab.files | {"report": {"title": "Private"}}}) == {"id": tab.id}
    return tab


def listed(tab, *ids):
    return {entry["id"] for entry in tab.ask("POST", "/recent", {"ids": ids})["recent"]}


def test_without_the_key_only_a_browsers_own_work_is_reached(server):
    owner, guest = saved_tab(server), saved_tab(server, key="")
    assert listed(owner) >= {owner.id, guest.id}
    assert listed(guest) == listed(server.tab(server.key[:-1]), "", ".", "*", owner.id[:-1]) == set()
    assert listed(guest, guest.id) == {guest.id}
    for id in ("", ".", f"{guest.id}/../{owner.id}"):
        assert "Private" not in guest.call("GET", "/kept", headers={"X-Work": id}).read().decode()
    stolen = {"data": {"id": f"../{owner.id}/{owner.files['data']['id']}", "name": "pupils.csv"}}
    assert guest.call("POST", "/work/bundle", json.dumps(stolen)).status == 400
    assert owner.call("GET", "/kept", headers={"Origin": "http://other.invalid"}).status == 403
    assert server.key not in server.call("GET", "/").read().decode()
    if sys.platform != "win32":
        assert server.kept.stat().st_mode & 0o777 == 0o700


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere command lines are private")
def test_the_key_on_the_browsers_command_line_is_of_no_use_to_another_user(monkeypatch):
    keys, me = Keys(), os.getuid()
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()) as client:
        ports = client.getsockname()[1], listener.getsockname()[1]
        assert keys.admit(keys.for_browser, *ports) and not keys.admit("", *ports)
        monkeypatch.setattr(os, "getuid", lambda: me + 1)
        assert keys.admit(keys.printed, *ports) and not keys.admit(keys.for_browser, *ports)


def test_guests_cant_fill_the_disk(library, monkeypatch):
    monkeypatch.setattr(library_module, "GUESTS_BYTES", 50_000)
    library.create().store("a.csv", BytesIO(bytes(60_000)))
    library.check_room_for_guests()
    library.create(for_guest=True).store("a.csv", BytesIO(bytes(60_000)))
    with pytest.raises(StatreportError, match="no more room"):
        library.check_room_for_guests()


def test_deleted_work_leaves_no_file_and_doesnt_come_back(server):
    tab = saved_tab(server)
    tab.ask("DELETE", "/kept")
    assert "has been deleted" in tab.ask("PUT", "/kept", {"work": {}})["message"]
    assert not (server.kept / tab.id).exists()


def test_a_page_that_has_missed_a_change_saves_a_copy(library):
    piece = library.create()
    data = piece.store("a.csv", BytesIO(b"a,b"))

    def save(title, page, change, seen=("", 0)):
        saved = Saved(work=Work(data=data, report={"title": title}), revision=Revision(page=page, change=change))
        return library.save(piece, saved, Revision(page=seen[0], change=seen[1]))

    assert save("one", "A", 1) == save("three", "A", 3) == save("late", "A", 2) == piece
    copy = save("stale", "B", 1, seen=("A", 1))
    assert (piece.read().work.report["title"], copy.read().work.report["title"]) == ("three", "stale")
    assert save("fresh", "C", 1, seen=("A", 3)) == piece
    piece.delete()
    assert copy.path(data).read_bytes() == b"a,b"


def test_a_replaced_file_stays_a_day_for_undo(library):
    piece, unsaved, damaged = library.create(), library.create(), library.create()
    first, second, theirs = (
        each.store("a.csv", BytesIO(text)) for each, text in ((piece, b"1"), (piece, b"2"), (damaged, b""))
    )
    damaged.record.write_text("{")

    def age():
        for path in library.folder.rglob("*"):
            os.utime(path, (0, 0))

    piece.write(Saved(work=Work(data=first)))
    age()
    piece.write(Saved(work=Work(data=second)))
    library.tidy()
    assert piece.path(first).read_bytes() == b"1"
    age()
    library.tidy()
    assert piece.path(second).read_bytes() == b"2"
    assert damaged.path(theirs).exists() and not unsaved.folder.exists()
    with pytest.raises(StatreportError, match="no longer kept"):
        piece.path(first)


def test_the_released_file_opens_whole(server, tmp_path):
    tab = server.tab()
    assert tab.upload("work.zip", RELEASED.read_bytes())["notes"] == []
    work = tab.ask("GET", "/kept")["work"]
    (tmp_path / "again.zip").write_bytes(tab.download("bundle", **work))
    with ZipFile(RELEASED) as old, ZipFile(tmp_path / "again.zip") as new:
        assert old.namelist() == new.namelist()
        assert all(old.read(name) == new.read(name) for name in old.namelist()[1:])
    assert load(tmp_path / "again.zip").steps == load(RELEASED).with_ids().steps
    assert command("run", RELEASED, "-o", tmp_path / "direct.txt") == 0
    assert tab.download("text", **work) == (tmp_path / "direct.txt").read_bytes()


def through_the_page(recipe):
    work = Work.model_validate_json(Work.of(recipe, "pl", lambda path: File(name=path.name)).model_dump_json())
    return work.recipe(recipe.data, recipe.report.logo, "pl")


AWKWARD = """format = 1
[data]
file = "d.csv"
transform = "log"
transpose = false
exclude = ["a, b", 'say "c"']
compute = ["x = ifelse(a > 1, 2, 3)", "y = x"]
rename = { "a=b" = "c", d = "e = f" }
[report]
aim = "Two\\nlines"
[[step]]
analysis = "fa"
title = "raw"
transform = "none"
exclude = []
normalize = false
[[step]]
analysis = "pca"
weights = { "a.b" = 0.5, "2" = 1e-7 }
"""


@pytest.mark.parametrize(
    "path",
    [None, *sorted(RECIPES.rglob("*.toml")), *sorted(sample("iris.csv").parent.glob("*.toml"))],
    ids=lambda path: path and path.name,
)
def test_a_recipe_comes_back_from_the_page_as_it_went(path, tmp_path):
    (tmp_path / "r.toml").write_text(AWKWARD)
    recipe = load(path or tmp_path / "r.toml").with_ids()
    back = through_the_page(recipe)
    positions = {"exclude_cases": tuple(map(str, recipe.shared.exclude_cases))}  # a field holds 1 as "1"
    assert back.shared == recipe.shared.model_copy(update=positions)
    assert back.report == recipe.report.model_copy(update={"templates": None})
    for old, new in zip(recipe.steps, back.steps, strict=True):
        assert vars(new) == vars(old) | {"id": old.id or "explore"}


def test_omissions_follow_an_exploration_that_gets_an_id(tmp_path):
    steps = '[[step]]\nanalysis = "pca"\n[[step]]\nanalysis = "explore"\n'
    (tmp_path / "r.toml").write_text(
        f'format = 1\ndata.file = "d.csv"\nreport.omit = ["pca2.cases", "cluster"]\n{steps}'
    )
    back = through_the_page(load(tmp_path / "r.toml"))
    assert [step.id for step in back.steps] == ["pca", "explore2"]
    assert back.report.omit == ("explore2-pca.cases", "explore2-cluster")


def test_a_bare_recipe_asks_for_its_files_and_reads_none(server):
    tab, data = server.tab(), sample("iris.csv").as_posix()
    recipe = f'format = 1\ndata.file = "{data}"\nreport.logo = "../logo.png"\nreport.templates = "mine"'
    [note] = tab.upload("r.toml", recipe.encode())["notes"]
    work = tab.ask("GET", "/kept")["work"]
    assert "templates were left out" in note
    assert (work["data"], work["logo"]) == ({"id": "", "name": "iris.csv"}, {"id": "", "name": "logo.png"})
    assert tab.ask("POST", "/work/preview", work) == {"message": "Choose the data first."}
    assert tab.upload("r.toml", b"format = 1\nx = 2")["message"].startswith("r.toml, line 2")


def test_a_recipe_says_that_its_outputs_were_left_out(server):
    recipe = b'format = 1\ndata.file = "d.csv"\n'
    [note] = server.tab().upload("r.toml", recipe + b'[output]\nfiles = ["a.pdf"]')["notes"]
    assert "[output] table was left out" in note
    assert server.tab().upload("r.toml", recipe)["notes"] == []
    with ZipFile(content := BytesIO(), "w") as archive:
        archive.writestr("r.toml", recipe + b'[report]\ntemplates = "own"\n[output]\nfiles = ["a.pdf"]')
        archive.writestr("d.csv", "a,b\n1,2\n")
        archive.writestr("own/custom.css", "")
    outputs, templates = server.tab().upload("r.zip", content.getvalue())["notes"]
    assert outputs == note
    assert "download here won't have them" in templates


def test_a_zip_without_a_recipe_is_data(server):
    with ZipFile(content := BytesIO(), "w") as archive:
        archive.writestr("a.csv", "a,b\n1,2\n")
    assert server.tab().upload("a.zip", content.getvalue())["file"]["name"] == "a.zip"


def test_serving_a_missing_file_is_refused_and_keeps_nothing(library, capsys):
    assert command("serve", "--no-browser", "--port", 0, "absent.csv") == 2
    assert "'absent.csv' can't be opened" in capsys.readouterr().err
    assert library.pieces() == []
