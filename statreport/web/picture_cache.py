"""Remembers a worker's pictures, so that those which a changed option has left as they were aren't drawn again."""

from collections import OrderedDict
from functools import partial
from hashlib import sha256

from statreport.core.handoff import Promise
from statreport.plots.painter import Painter

_REMEMBERED_BYTES = 64 * 2**20


class PictureCache:
    def __init__(self, painter: Painter) -> None:
        self.painter = painter
        self._ordered: dict[bytes, Promise[bytes]] = {}
        self._drawn: OrderedDict[bytes, bytes] = OrderedDict()

    def submit(self, task: partial[bytes]) -> Promise[bytes]:
        key = sha256(*task.args).digest()  # the pickled order holds all that its picture depends on
        if key in self._drawn:
            self._drawn.move_to_end(key)
        elif key not in self._ordered:
            self._ordered[key] = self.painter.submit(task)
        return partial(self._collect, key)

    def clear(self) -> None:
        """Between reports: drop the orders that nobody collected, and the pictures longest unused."""
        self.painter.drop_orders()
        self._ordered.clear()
        size = sum(map(len, self._drawn.values()))
        while size > _REMEMBERED_BYTES:
            size -= len(self._drawn.popitem(last=False)[1])

    def _collect(self, key: bytes) -> bytes:
        if key not in self._drawn:
            self._drawn[key] = self._ordered.pop(key)()
        return self._drawn[key]
