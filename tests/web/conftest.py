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
        self.folder, self.address = folder, f"http://127.0.0.1:{self.port}/"
        self.start()

    def start(self):
        command = [sys.executable, "-m", "statreport", "serve", "--no-browser", "--port", str(self.port)]
        environment = os.environ | {"TMPDIR": str(self.folder), "OPENBLAS_NUM_THREADS": "1"}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        assert self.address in self.process.stdout.readline()

    def stop(self):
        self.process.terminate()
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

    def tab(self, predecessor=""):
        return Tab(self, json.load(self.call("POST", "/tab", headers={"X-Tab": predecessor}))["tab"])


class Tab:
    def __init__(self, server, secret):
        self.server, self.secret = server, secret

    def call(self, method, path, body=None, headers=()):
        return self.server.call(method, path, body, {"X-Tab": self.secret, **dict(headers)})

    def upload(self, name, content, slot="data"):
        return json.load(self.call("PUT", f"/upload/{slot}?name={quote(name, safe='')}", content))["uploads"]

    def example(self, name="countries1979.csv"):
        assert self.call("PUT", f"/example/{name}").status == 200
        return self

    def events(self, product="preview", language="en", **form):
        return map(json.loads, self.call("POST", f"/work/{product}?language={language}", json.dumps(form)))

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
