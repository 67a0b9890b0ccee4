"""Work handed off, and the command as a process: its streams, its signals and its memory."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from threading import get_ident

import numpy as np
import pytest
from support import correlated, sample

from statreport.core.chart import Chart, Panel, Points
from statreport.core.handoff import hand_off, helped_by, new_thread, shared_out
from statreport.core.language import current_code, speaking
from statreport.core.process import ProcessDiedError
from statreport.plots.painter import Painter, paint

posix = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell or signals")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full or a limit on addresses")


def shell(line, folder):
    program = f'statreport() {{ "{sys.executable}" -m statreport "$@"; }}; '
    return subprocess.run(["bash", "-c", program + line], cwd=folder, capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="module")
def long_csv(tmp_path_factory):
    """Long enough to be read in pieces, by polars."""
    path = tmp_path_factory.mktemp("long") / "long.csv"
    np.savetxt(path, np.random.default_rng(0).normal(size=(25_000, 8)), "%.18e", ",")
    return path


def test_the_library_starts_no_process_and_no_thread(long_csv, tmp_path):
    import matplotlib.font_manager  # noqa: F401 - the first import on a computer lists its fonts in a process

    correlated(0).to_excel(tmp_path / "small.xlsx")
    script = """
import platform, sys, threading, statreport as sr
platform.uname()  # on Windows, Python asks a process for the version, once
started, starting = [], ("subprocess.Popen", "os.fork", "os.posix_spawn", "os.system")
sys.addaudithook(lambda event, details: event in starting and started.append(details))
threading.Thread.start = started.append
sr.summary(sr.describe(sys.argv[1]))
sr.Report(sr.describe("small.xlsx"), detail="brief").save("r.html", "r.docx", "r.xlsx")
assert not started, started
"""
    run = subprocess.run([sys.executable, "-c", script, long_csv], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_each_kind_of_work_goes_to_its_helper():
    assert hand_off("background", get_ident)() == get_ident()
    with helped_by({"background": new_thread}), speaking("pl"):
        assert hand_off("risky", os.getpid)() != os.getpid()
        assert hand_off("background", get_ident)() != get_ident()
        assert hand_off("background", current_code)() == "pl"
        with pytest.raises(ZeroDivisionError):
            hand_off("risky", divmod, 1, 0)()
        with pytest.raises(ProcessDiedError):
            hand_off("risky", os._exit, 1)()


def test_both_processes_draw_the_same_and_the_death_of_the_second_costs_nothing():
    charts = [Chart([str(number)], [Panel([Points([1, 2], [3, number])])], "") for number in range(16)]
    here = [paint(chart, "svg")() for chart in charts]
    with closing(Painter()) as painter, helped_by({"drawing": painter.submit}):
        assert painter.submit(os.getpid)() != os.getpid()
        assert [promise() for promise in [paint(chart, "svg") for chart in charts]] == here
        painter._process.kill()
        assert paint(charts[0], "svg")() == here[0]


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_file(name, tmp_path):
    np.savetxt(tmp_path / "data.csv", np.random.default_rng(0).normal(size=(3000, 40)), "%.3f", ",")
    arguments = [sys.executable, "-m", "statreport", "pca", "data.csv", "--bootstrap", "10000", "-o", "report.json"]
    default = partial(signal.signal, signal.Signals[name], signal.SIG_DFL)  # the tests may be running under nohup
    process = subprocess.Popen(arguments, cwd=tmp_path, stderr=subprocess.PIPE, text=True, preexec_fn=default)
    while process.poll() is None and not list(tmp_path.glob(".*.part")):
        time.sleep(0.02)
    process.send_signal(signal.Signals[name])
    assert process.communicate(timeout=60)[1] == "statreport: Stopped.\n"
    assert process.returncode == 128 + signal.Signals[name]
    assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]


@posix
@pytest.mark.parametrize("module", ["statreport.core.language", "pydantic", "numpy"])
def test_ctrl_c_during_an_import_shows_no_traceback(module):
    script = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, details: event == "import" and details[0] == "{module}" and signal.raise_signal(2))
from statreport.cli import run
run()
"""
    run = subprocess.run([sys.executable, "-c", script, sample("pupils.csv")], capture_output=True, text=True)
    assert (run.returncode, run.stderr) in [(-signal.SIGINT, ""), (130, "statreport: Stopped.\n")]


@linux
@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("describe in.txt >/dev/full", 2, "Standard output can't be written (No space"),
        ("--help >/dev/full", 2, "Standard output can't be written"),
        ("example >&-", 2, "Standard output can't be written"),
        ("describe - <&-", 2, "'stdin' holds no table"),
        ("describe in.txt -o out.txt <&- >&- 2>&- && test -s out.txt", 0, ""),
        ("pac in.txt 2>/dev/full", 2, ""),
        ("--help | true; exit ${PIPESTATUS[0]}", 0, ""),
        ("describe - -o in.txt <in.txt", 2, "never overwritten"),
        ("describe /dev/stdin -o in.txt <in.txt", 2, "never overwritten"),
    ],
)
def test_standard_streams_that_are_full_closed_or_the_output(line, status, words, tmp_path):
    (tmp_path / "in.txt").write_bytes(sample("pupils.csv").read_bytes())
    run = shell(f"statreport {line}", tmp_path)
    assert (run.returncode, len(run.stderr.splitlines())) == (status, bool(words)), run.stderr
    assert words in run.stderr
    assert (tmp_path / "in.txt").read_bytes() == sample("pupils.csv").read_bytes()


@linux
@pytest.mark.parametrize(("kilobytes", "statuses"), [(270_000, [2]), (500_000, [0, 2]), (1_500_000, [0])])
def test_little_memory_is_enough_or_is_named(kilobytes, statuses, long_csv, tmp_path):
    run = shell(f"ulimit -v {kilobytes}; statreport pca '{long_csv}'", tmp_path)
    assert run.returncode in statuses, run.stderr
    assert "Eigenvalues" in run.stdout or ("memory" in run.stderr and len(run.stderr.splitlines()) == 1)


@linux
def test_a_crash_for_want_of_memory_is_named_and_leaves_no_draft(tmp_path):
    script = """
import os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"
from statreport import cli, Report
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
Report._write = lambda *_arguments: os.abort()
cli.run()
"""
    arguments = [sys.executable, "-c", script, "describe", sample("pupils.csv"), "-o", "r.json"]
    run = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "The memory ran out" in run.stderr


@pytest.mark.parametrize("count", [0, 1, 5])
def test_shared_work_keeps_its_order(count):
    with helped_by({"background": new_thread}):
        assert shared_out(str, range(count)) == [str(item) for item in range(count)]
