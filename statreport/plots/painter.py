"""Ordering pictures, and the second process that draws them and prints PDFs while the first reads and computes."""

import pickle
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from typing import TYPE_CHECKING, Any

from statreport.core.handoff import Promise, hand_off
from statreport.core.language import Message, current_code, speaking
from statreport.core.process import Process

if TYPE_CHECKING:
    from statreport.core.chart import Picture
    from statreport.plots.export import PictureFormat

_LONG_QUEUE = 14  # pictures; for fewer, the first process would lose more by loading matplotlib than it saves


def paint(picture: "Picture", form: "PictureFormat") -> Promise[bytes]:
    """Ask for a picture; call the answer when its bytes are needed."""
    order = BytesIO()
    _WordingPickler(order).dump((picture, form, current_code()))
    return hand_off("drawing", _draw, order.getvalue())


class _WordingPickler(pickle.Pickler):
    """Words the messages here, where the catalogue is already loaded."""

    def reducer_override(self, value: Any) -> Any:
        return (str, (str(value),)) if isinstance(value, Message) else NotImplemented


def _draw(order: bytes) -> bytes:
    from statreport.plots.export import export

    picture, form, language = pickle.loads(order)
    with speaking(language):
        return export(picture, form)


def _warm_up() -> None:
    """Drawing once loads the fonts and the rest of matplotlib."""
    from matplotlib import artist

    # A third of its import goes on writing help for each class, which nobody can ask for in this process.
    vars(artist)["kwdoc"] = lambda _artist: ""
    artist.Artist._update_set_signature_and_docstring = lambda: None  # type: ignore[attr-defined]
    from statreport.core.chart import Chart, Labels, Panel, Points
    from statreport.plots.export import export

    export(Chart(["0"], [Panel([Points([0], [0], legend="0"), Labels([0], [0], ["0"])])], ""), "svg")


class Painter:
    """The second process works from the front of the queue. While the first waits, it takes tasks from the back."""

    def __init__(self) -> None:
        self._process = Process(_warm_up, {"OPENBLAS_NUM_THREADS": "1"})
        self._sender = ThreadPoolExecutor(1)
        self._queue: list[tuple[Promise[Any], Future[Any]]] = []
        self._drawn_here: dict[Future[Any], Any] = {}

    def submit(self, task: Callable[[], Any]) -> Promise[Any]:
        answer = self._sender.submit(self._process.call, task)
        self._queue.append((task, answer))

        def collect() -> Any:
            self._help_until(answer)
            try:
                return self._drawn_here[answer] if answer.cancelled() else answer.result()
            except Exception:
                return task()  # the same picture if the process has died, or else the error with its traceback

        return collect

    def drop_orders(self) -> None:
        for _task, waiting in self._queue:
            waiting.cancel()
        self._queue, self._drawn_here = [], {}

    def close(self) -> None:
        self.drop_orders()
        self._process.close()

    def _help_until(self, answer: Future[Any]) -> None:
        self._queue = [(task, waiting) for task, waiting in self._queue if not waiting.done()]
        if len(self._queue) >= _LONG_QUEUE or "statreport.plots.export" in sys.modules:
            while not answer.done() and len(self._queue) > 1 and self._queue[-1][1].cancel():
                task, taken = self._queue.pop()
                self._drawn_here[taken] = task()
