"""The processes that do the jobs. They wait with their libraries loaded, and a cancelled one is killed."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

from statreport.web.job import Event, Job

_MOST_BUSY = 6
_MOST_IDLE = 2


class _Process:
    def __init__(self, scratch: Path) -> None:
        self.owner: object = None  # the tab whose data and pictures it remembers
        self.cancelled = False
        # A fresh interpreter never runs the user's script again, and -P keeps their own numpy.py from being imported.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "statreport.web.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"TMPDIR": str(scratch)},  # a killed process can't delete its libraries' files
            start_new_session=True,
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, job: Job) -> None:
        assert self._process.stdin
        pickle.dump(job, self._process.stdin)
        self._process.stdin.flush()

    def receive(self) -> Event | None:
        assert self._process.stdout
        event: Event | None = pickle.load(self._process.stdout)
        return event

    def kill(self) -> None:
        """With the process that draws for it. On Windows that one ends by itself, after its present picture."""
        if sys.platform != "win32" and self._process.returncode is None:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()

    def release(self) -> None:
        self.kill()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()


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
            process.send(job)
            while event := process.receive():
                yield event
            finished = True
        except (OSError, EOFError, pickle.UnpicklingError):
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
                process.release()
                self._keep_one_ready()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._busy:
                self.cancel(process.owner)
            while self._idle:
                self._idle.pop().release()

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
                process.release()
                self._keep_one_ready()

    def _keep_one_ready(self) -> None:
        if not self._idle and not self._closed:
            self._idle.append(_Process(self._scratch))
