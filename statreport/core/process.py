"""A second Python process that runs the tasks sent to it, one at a time. They travel pickled, over a pipe.

It is a fresh interpreter that runs this module. `multiprocessing` would run the user's own script again in it.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import IO, Any, TypeVar

Answer = TypeVar("Answer")


class ProcessDiedError(Exception):
    """It crashed or was killed before it had answered."""


class Process:
    def __init__(
        self, prepare: Callable[[], object] | None = None, environment: Mapping[str, str] = {}, **settings: Any
    ) -> None:
        """The process calls `prepare` at once, to load libraries before the first task. `settings` are `Popen`'s."""
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],  # -P keeps a numpy.py in the working folder from being imported
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path)), **environment},
            **{"stderr": subprocess.DEVNULL, **settings},
        )
        with suppress(OSError):  # the first task will find it dead
            _send(self._popen.stdin, prepare)

    @property
    def alive(self) -> bool:
        return self._popen.poll() is None

    def call(self, task: Callable[[], Answer]) -> Answer:
        """What the task returns or raises."""
        answer: Answer = list(self.stream(task))[-1]
        return answer

    def stream(self, task: Callable[[], object]) -> Iterator[Any]:
        """What the task passes to `tell_parent`, and last what it returns."""
        assert self._popen.stdout
        try:
            _send(self._popen.stdin, task)
            while (message := pickle.load(self._popen.stdout))[0] == "told":
                yield message[1]
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise ProcessDiedError from error
        kind, value = message
        if kind == "raised":
            raise value
        yield value

    def kill(self) -> None:
        """With its own processes, if it leads a session. Otherwise those end after their present task."""
        if sys.platform != "win32" and self._popen.returncode is None:
            with suppress(OSError):
                os.killpg(self._popen.pid, signal.SIGKILL)
        self._popen.kill()
        self._popen.wait()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._popen:  # closes the pipes
            pass


def tell_parent(news: object) -> None:
    """For a task that has something to say before it ends."""
    _send(_to_parent(), ("told", news))


def _send(pipe: IO[bytes] | None, message: object) -> None:
    assert pipe
    pipe.write(pickle.dumps(message))
    pipe.flush()


@cache
def _to_parent() -> IO[bytes]:
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get between the answers
    return pipe


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, and stops this process
    answers = _to_parent()
    gc.disable()  # loading libraries makes many objects and no garbage
    if prepare := pickle.load(sys.stdin.buffer):
        prepare()
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)
    gc.enable()
    while True:
        task = pickle.load(sys.stdin.buffer)
        try:
            outcome = "returned", task()
        except Exception as error:
            outcome = "raised", error
        _send(answers, outcome)


if __name__ == "__main__":
    from statreport.core import process  # the tasks know this module by that name, not as __main__

    with suppress(EOFError, BrokenPipeError):  # the parent has gone
        process._serve()
    os._exit(0)
