"""A real `statreport serve`, with a temporary folder of its own, and a client that calls it as the page does."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import quote

import numpy as np
import psutil
import pytest


class Server:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.folder, self.address = folder / "temporary", f"http://127.0.0.1:{self.port}/"
        self.kept = folder / "kept" / "work"
        self.folder.mkdir()
        self.start()

    def start(self, *arguments):
        command = [sys.executable, "-m", "statreport", "serve", *arguments, "--no-browser", "--port", str(self.port)]
        folders = {"TMPDIR": str(self.folder), "STATREPORT_DATA_DIR": str(self.kept.parent)}
        environment = os.environ | folders | {"OPENBLAS_NUM_THREADS": "1"}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        self.printed = self.process.stdout.readline().split()[-1]
        assert self.printed.startswith(self.address)
        self.key = self.printed.rpartition("key=")[2]

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)

    def kill(self):
        for process in [psutil.Process(self.process.pid), *self.descendants()]:
            process.kill()
        self.process.communicate(timeout=20)

    def descendants(self):
        found = psutil.Process(self.process.pid).children(recursive=True)
        return [process for process in found if self.is_running(process)]

    @staticmethod
    def is_running(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def call(self, method, path, body=None, headers=()):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, body, {"Connection": "close", **dict(headers)})
        return connection.getresponse()

    def tab(self, key=None):
        return Tab(self, json.load(self.call("POST", "/tab"))["tab"], self.key if key is None else key)


class Tab:
    def __init__(self, server, secret, key):
        self.server, self.secret, self.key = server, secret, key
        self.id, self.files = "", {}

    def call(self, method, path, body=None, headers=()):
        secrets = {"X-Tab": self.secret, "X-Key": self.key, "X-Work": self.id}
        return self.server.call(method, path, body, secrets | dict(headers))

    def ask(self, method, path, body=None):
        return json.load(self.call(method, path, json.dumps(body) if isinstance(body, dict) else body))

    def upload(self, name, content, slot="data"):
        return self._take(slot, self.ask("PUT", f"/upload/{slot}?name={quote(name, safe='')}", content))

    def example(self, name="countries1979.csv"):
        assert "file" in self._take("data", self.ask("PUT", f"/example/{name}"))
        return self

    def _take(self, slot, answer):
        self.id = answer.get("id", self.id)
        self.files |= {slot: answer["file"]} if "file" in answer else {}
        return answer

    def events(self, product="preview", language="en", **form):
        return map(json.loads, self.call("POST", f"/work/{product}?language={language}", json.dumps(self.files | form)))

    def work(self, product="preview", **form):
        """The last event of each kind."""
        return {event["kind"]: event for event in self.events(product, **form)}

    def download(self, product, **form):
        events = self.work(product, **form)
        assert "done" in events, events
        return self.server.call("GET", events["done"]["address"]).read()


@contextmanager
def _serving(folder):
    running = Server(folder)
    try:
        yield running
    finally:
        running.stop()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with _serving(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def slow_table(tmp_path_factory):
    """Its PCA is quick, but 10,000 bootstrap samples of it take many seconds."""
    path = tmp_path_factory.mktemp("data") / "slow.csv"
    np.savetxt(path, np.random.default_rng(0).normal(size=(2000, 40)), "%.3f", ",")
    return path


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops it, or counts its processes."""
    with _serving(tmp_path) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens the page. Afterwards no script may have failed, and nothing may have been fetched from elsewhere."""
    from visiting import Visit

    contexts, faults = [], []

    def open_page(at=server, context=None, **settings):
        if context is None:
            contexts.append(context := browser.new_context(**{"locale": "en-GB", **settings}))
            context.on("request", lambda sent: sent.url.startswith((at.address, "data:")) or faults.append(sent.url))
            context.on("weberror", lambda fault: faults.append(fault.error))
            context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page = context.new_page()
        page.goto(at.printed)
        return Visit(page).settled()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
