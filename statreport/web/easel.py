"""Draws a worker's pictures in two processes, and not at all where a changed option has left them as they were."""

from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from hashlib import sha256

from statreport.plots.painter import Promise, SecondProcess, draw_job

_REMEMBERED_BYTES = 64 * 2**20


class Easel:
    def __init__(self) -> None:
        self._helper = SecondProcess()
        self._courier = ThreadPoolExecutor(1)
        self._ordered: dict[bytes, tuple[bytes, Future[bytes]]] = {}
        self._drawn: OrderedDict[bytes, bytes] = OrderedDict()

    def submit(self, job: bytes) -> Promise:
        key = sha256(job).digest()  # a job holds all that its picture depends on
        if key in self._drawn:
            self._drawn.move_to_end(key)
        elif key not in self._ordered:
            self._ordered[key] = job, self._courier.submit(lambda: self._helper.submit(job)())
        return partial(self._collect, key)

    def clear(self) -> None:
        """Between reports: drop the orders that nobody collected, and the pictures longest unused."""
        while self._ordered:
            self._ordered.popitem()[1][1].cancel()
        size = sum(map(len, self._drawn.values()))
        while size > _REMEMBERED_BYTES:
            size -= len(self._drawn.popitem(last=False)[1])

    def _collect(self, key: bytes) -> bytes:
        while key not in self._drawn:
            future = self._ordered[key][1]
            # Rather than wait for the helper, take over an order that it hasn't begun.
            spare = None if future.done() else next((at for at, (_, f) in self._ordered.items() if f.cancel()), None)
            if spare is None:
                self._drawn[key] = self._ordered.pop(key)[1].result()
            else:
                self._drawn[spare] = draw_job(self._ordered.pop(spare)[0])
        return self._drawn[key]
