"""The processes that do the jobs. They wait with their libraries loaded, and a cancelled one is killed."""

import threading
from collections.abc import Generator
from functools import partial
from pathlib import Path

from statreport.core.process import Process, ProcessDiedError
from statreport.web import worker
from statreport.web.job import Event, Job

_MOST_BUSY = 6
_MOST_IDLE = 2


class _Process(Process):
    owner: object = None  # the tab whose data and pictures it remembers
    cancelled = False

    def __init__(self, scratch: Path) -> None:
        # A killed process can't delete its libraries' temporary files, so they go where the server will.
        super().__init__(worker.prepare, {"TMPDIR": str(scratch)}, stderr=None, start_new_session=True)


class Workers:
    """A process serves one job at a time, so that no tab waits for another or is stopped with it."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._idle = [_Process(scratch)]
        self._busy: list[_Process] = []
        self._closed = False
        self._lock = threading.RLock()  # a signal handler may close the pool while it is being closed

    def run(self, owner: object, job: Job) -> Generator[Event, None, None]:
        """The job's events. Leaving the loop early stops the job, and so does a newer one from the same owner."""
        process = self._take(owner)
        if process is None:
            yield {"kind": "busy"}
            return
        finished = False
        try:
            yield from filter(None, process.stream(partial(worker.do, job)))
            finished = True
        except ProcessDiedError:
            yield {"kind": "cancelled" if process.cancelled else "died"}
        finally:
            self._give_back(process, finished)

    def cancel(self, owner: object) -> None:
        with self._lock:
            for process in self._busy:
                if process.owner is owner:
                    process.cancelled = True
                    process.kill()

    def forget(self, owner: object) -> None:
        """Leave nothing of a closed tab's data in memory."""
        with self._lock:
            self.cancel(owner)
            for process in [process for process in self._idle if process.owner is owner]:
                self._idle.remove(process)
                process.close()
                self._keep_one_ready()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._busy:
                self.cancel(process.owner)
            while self._idle:
                self._idle.pop().close()

    def _take(self, owner: object) -> _Process | None:
        with self._lock:
            self.cancel(owner)
            if self._closed or len(self._busy) >= _MOST_BUSY:
                return None
            self._idle = [process for process in self._idle if process.alive] or [_Process(self._scratch)]
            process = min(self._idle, key=lambda idle: idle.owner is not owner)
            self._idle.remove(process)
            self._busy.append(process)
            process.owner = owner
            return process

    def _give_back(self, process: _Process, finished: bool) -> None:
        with self._lock:
            self._busy.remove(process)
            if finished and not process.cancelled and not self._closed and len(self._idle) < _MOST_IDLE:
                self._idle.append(process)
            else:
                process.close()
                self._keep_one_ready()

    def _keep_one_ready(self) -> None:
        if not self._idle and not self._closed:
            self._idle.append(_Process(self._scratch))
