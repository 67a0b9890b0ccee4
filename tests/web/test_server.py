"""Whom the server answers, what it accepts, and what it leaves behind."""

import json
import os
import random
import signal
import socket
import sys
import time
from pathlib import PureWindowsPath
from unittest.mock import Mock

import psutil
import pytest
from support import command

from statreport import StatreportError
from statreport.recipe.bundle import safe_name
from statreport.web import keeping, scratch, tabs

DESCRIBE = [{"analysis": "describe"}]
ENDLESS = [{"analysis": "pca", "options": {"bootstrap": "10000"}}]


def eventually(condition, seconds=10):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


@pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Wine lists no sockets")
def test_it_listens_on_loopback_only(server):
    processes = [psutil.Process(server.process.pid), *server.descendants()]
    sockets = [each for process in processes for each in process.net_connections() if each.status == "LISTEN"]
    assert [tuple(each.laddr) for each in sockets] == [("127.0.0.1", server.port)]


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:{port}", 200),
        ("Origin", "http://127.0.0.1:{port}", 200),
        ("Host", "other.invalid:{port}", 403),
        ("Host", "127.0.0.1.other.invalid:{port}", 403),
        ("Host", "127.0.0.1:1", 403),
        ("Origin", "http://other.invalid", 403),
        ("Origin", "http://127.0.0.1:1", 403),
        ("Origin", "null", 403),
        ("Sec-Fetch-Site", "cross-site", 403),
        ("Sec-Fetch-Site", "same-site", 403),
    ],
)
def test_only_its_own_page_is_answered(server, header, value, status):
    assert server.call("POST", "/tab", headers={header: value.format(port=server.port)}).status == status


def test_nothing_is_reached_without_its_secret(server):
    tab = server.tab().example()
    address = tab.work("recipe", steps=DESCRIBE)["done"]["address"]
    assert server.call("GET", address).status == 200
    assert server.call("GET", address.replace("/output/", "/output/x")).status == 404
    assert server.call("POST", "/work/preview", "{}").status == 410
    assert server.call("POST", "/work/preview", "{}", {"X-Tab": tab.secret[:-1]}).status == 410
    assert server.tab().call("POST", "/work/preview", "{}").status == 400  # a new tab has no data
    assert not server.call("GET", "/").getheader("Set-Cookie")
    if sys.platform != "win32":
        assert [folder.stat().st_mode & 0o777 for folder in server.folder.iterdir()] == [0o700]


@pytest.mark.parametrize("option", ["logo", "templates"])
def test_a_path_is_never_taken_from_a_request(server, tmp_path, option):
    events = server.tab().example().work("html", steps=DESCRIBE, report={option: str(tmp_path)})
    assert events["refused"]["option"] == option
    assert "takes no paths" in events["refused"]["message"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/static/..%2Fpage.html", None, 404),
        ("PUT", "/example/..%2Fpyproject.toml", None, 404),
        ("PUT", "/example/__init__.py", None, 404),
        ("POST", "/work/saving", "{}", 404),
        ("POST", "/work/preview", "not JSON", 400),
        ("POST", "/work/preview", '{"data": "iris.csv"}', 400),
        ("POST", "/work/preview", '{"shared": {"variables": [[]]}}', 400),
    ],
)
def test_a_request_that_the_page_would_not_make_is_refused(server, method, path, body, status):
    assert server.tab().example().call(method, path, body).status == status


def test_uploads_are_limited(server):
    tab = server.tab()
    announced = {"Content-Length": str(keeping.LARGEST_UPLOAD + 1)}
    assert tab.call("PUT", "/upload/data?name=a.csv", headers=announced).status == 413
    answer = tab.call("PUT", "/upload/logo?name=a.png", bytes(keeping.LARGEST_LOGO + 1))
    assert (answer.status, "10 MB" in json.load(answer)["message"]) == (413, True)


def test_an_upload_keeps_only_its_name(server):
    assert server.tab().upload("../../měření.csv", b"a,b\n1,2\n")["file"]["name"] == "měření.csv"
    [stored] = server.kept.parent.parent.rglob("měření.csv")
    assert len(stored.relative_to(server.kept).parts) == 3


def test_any_name_becomes_one_that_windows_allows():
    pieces = ["..", "/", "\\", "C:", "NUL", "com1", ".", " ", "\0", "*", "ž" * 90, "a", ".csv"]
    chooser = random.Random(0)
    for _attempt in range(2000):
        name = safe_name("".join(chooser.choices(pieces, k=chooser.randrange(6))))
        assert PureWindowsPath(name).parts == (name,)
        assert name.split(".")[0].strip().upper() not in ("NUL", "COM1")
        assert name[-1] not in ". " and "\0" not in name and len(name.encode()) < 150


def test_a_closed_tabs_outputs_are_deleted(tmp_path, monkeypatch):
    monkeypatch.setattr(tabs, "SECONDS_TO_RETURN", -1)
    workers = Mock()
    registry = tabs.Tabs(tmp_path, workers)
    (secret, first), (_secret, second) = registry.open(), registry.open()
    first.new_output("a.pdf")[1].write_text("report")
    registry.close(first)
    registry.sweep()
    assert registry.find(secret) is None
    assert list(tmp_path.iterdir()) == [second.folder]
    workers.forget.assert_called_once_with(first)


def test_only_tabs_without_outputs_make_room_for_new_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(tabs, "MOST_TABS", 2)
    registry = tabs.Tabs(tmp_path, Mock())
    registry.open()
    for _count in range(2):
        registry.open()[1].new_output("a.pdf")
    with pytest.raises(StatreportError, match="Too many tabs"):
        registry.open()


def test_a_killed_servers_folder_is_removed_by_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    old, in_use, foreign = (tmp_path / name for name in ("statreport-page-a", "statreport-page-b", "other"))
    for folder in (old, in_use, foreign):
        folder.mkdir()
    for folder in (old, foreign):
        os.utime(folder, (0, 0))
    with scratch.scratch_folder():
        pass
    assert set(tmp_path.iterdir()) == {in_use, foreign}


def test_a_taken_port_gets_a_plain_message(server, capsys):
    assert command("serve", "--no-browser", "--port", server.port) == 2
    assert capsys.readouterr().err.startswith(f"statreport: Port {server.port} is taken")


def test_without_a_port_a_taken_one_is_passed_over(monkeypatch):
    from statreport.web.server import _listener

    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr("statreport.web.server.USUAL_PORT", taken.getsockname()[1])
        with _listener(None) as listener:
            assert listener.getsockname() != taken.getsockname()


@pytest.mark.skipif(sys.platform == "win32", reason="signals and process groups differ")
def test_cancelling_and_stopping_end_the_processes_and_leave_no_files(own_server, slow_table):
    tab, other = own_server.tab().example(), own_server.tab()
    events = tab.events("pdf", report={"detail": "brief"}, steps=DESCRIBE)
    assert any(event.get("text") == "Laying out the pages" for event in events)  # one long call that reports nothing
    working = own_server.descendants()
    other.call("DELETE", "/work").read()
    assert len(working) == 2 and all(map(own_server.is_running, working))
    tab.call("DELETE", "/work").read()
    assert [event["kind"] for event in events] == ["cancelled"]
    assert eventually(lambda: not any(map(own_server.is_running, working)))

    other.upload("slow.csv", slow_table.read_bytes())
    events = other.events(steps=ENDLESS)
    assert any(0 < event.get("done", 0) < 1 for event in events)
    working = own_server.descendants()
    own_server.process.send_signal(signal.SIGINT)
    assert own_server.process.wait(10) == 0
    assert eventually(lambda: not any(map(own_server.is_running, working)))
    assert list(own_server.folder.iterdir()) == []
