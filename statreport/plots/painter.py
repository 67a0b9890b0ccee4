"""Who draws the pictures: this process, or a second one that loads matplotlib while the first reads and computes.

The second process is a fresh interpreter that runs this module, so it never runs the user's script again.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from io import BytesIO
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from statreport.core.language import Message, current_code, speaking

if TYPE_CHECKING:
    from statreport.core.chart import Picture
    from statreport.plots.export import PictureFormat

Promise: TypeAlias = Callable[[], bytes]

_LONG_QUEUE = 14


class Painter(Protocol):
    def submit(self, job: bytes) -> Promise: ...


_helper: ContextVar[Painter | None] = ContextVar("painter", default=None)


def paint(picture: "Picture", form: "PictureFormat") -> Promise:
    """Ask for a picture; call the answer when its bytes are needed."""
    job = BytesIO()
    _WordingPickler(job).dump((picture, form, current_code()))
    helper = _helper.get()
    return helper.submit(job.getvalue()) if helper else cache(partial(draw_job, job.getvalue()))


@contextmanager
def painted_by(painter: Painter) -> Iterator[None]:
    token = _helper.set(painter)
    try:
        yield
    finally:
        _helper.reset(token)


@contextmanager
def second_process() -> Iterator[None]:
    helper = SecondProcess()
    try:
        with painted_by(helper):
            yield
    finally:
        helper.stop()


class _WordingPickler(pickle.Pickler):
    """Words the messages here, where the catalogue is already loaded."""

    def reducer_override(self, value: Any) -> Any:
        return (str, (str(value),)) if isinstance(value, Message) else NotImplemented


def draw_job(job: bytes) -> bytes:
    from statreport.plots.export import export

    picture, form, language = pickle.loads(job)
    with speaking(language):
        return export(picture, form)


class SecondProcess:
    def __init__(self) -> None:
        # -P keeps a user's own numpy.py or random.py in the working folder from being imported.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        self._courier = ThreadPoolExecutor(1)
        self._queued: list[tuple[bytes, Future[bytes]]] = []
        self._drawn_here: dict[Future[bytes], bytes] = {}

    def submit(self, job: bytes) -> Promise:
        answer = self._courier.submit(self._exchange, job)
        self._queued.append((job, answer))

        def collect() -> bytes:
            self._help_until(answer)
            if answer in self._drawn_here:
                return self._drawn_here[answer]
            try:
                return answer.result()
            except (OSError, EOFError, pickle.UnpicklingError):
                return draw_job(job)  # the same picture, or the real error

        return collect

    def drop_orders(self) -> None:
        """Forget every order, for a process that goes on to another report."""
        for _job, waiting in self._queued:
            waiting.cancel()
        self._queued, self._drawn_here = [], {}

    def _help_until(self, answer: Future[bytes]) -> None:
        """Draw from the far end of a long queue while waiting. A short one isn't worth loading matplotlib here."""
        self._queued = [(job, waiting) for job, waiting in self._queued if not waiting.done()]
        if len(self._queued) >= _LONG_QUEUE or "statreport.plots.export" in sys.modules:
            while not answer.done() and len(self._queued) > 1 and self._queued[-1][1].cancel():
                job, taken = self._queued.pop()
                self._drawn_here[taken] = draw_job(job)

    def _exchange(self, job: bytes) -> bytes:
        assert self._process.stdin and self._process.stdout
        pickle.dump(job, self._process.stdin)
        self._process.stdin.flush()
        answer: bytes = pickle.load(self._process.stdout)
        return answer

    def stop(self) -> None:
        self._process.kill()
        self._courier.shutdown(cancel_futures=True)
        self._process.communicate()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the first process answers Ctrl-C, and stops this one
    gc.disable()
    from statreport.core.chart import Chart, Labels, Panel, Points
    from statreport.plots.export import export

    # Drawing once loads the fonts and the rest of matplotlib while there is nothing else to do.
    export(Chart(["0"], [Panel([Points([0], [0], legend="0"), Labels([0], [0], ["0"])])], ""), "svg")
    gc.freeze()
    gc.enable()
    while True:
        pickle.dump(draw_job(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
