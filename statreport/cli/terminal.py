"""The standard streams. Notes and progress go to standard error."""

import errno
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper

from statreport.core.errors import StatreportError
from statreport.core.language import Text, _
from statreport.core.progress import listening

_QUIET_SECONDS = 1.5  # short work shows no bar
_BAR_CELLS = 24
_LINE = 72


class _Output(TextIOWrapper):
    """Writes at once, so that a failure is known to be this stream's."""

    def write(self, text: str) -> int:
        try:
            super().write(text)
            super().flush()
        except OSError as error:
            self._failed(error)
        return len(text)

    def flush(self) -> None:
        pass

    def _failed(self, error: OSError) -> None:
        if error.errno in (errno.EPIPE, errno.EINVAL):  # a closed pipe, which is EINVAL on Windows
            raise SystemExit(0)  # the reader, such as `head`, has seen enough
        message = _("Standard output can't be written ({reason}). Write to a file with -o.", reason=error.strerror)
        raise StatreportError(message, "output") from error


class _Notes(_Output):
    def _failed(self, error: OSError) -> None:
        """The report is worth finishing even if nobody can be told."""


def guard_streams() -> None:
    # A stream that the caller has closed gets a stand-in, or the next file opened would take its number.
    while (number := os.open(os.devnull, os.O_RDONLY)) <= 2:
        os.set_inheritable(number, True)
    os.close(number)
    sys.stdin = sys.stdin or os.fdopen(0)
    # A Windows pipe would otherwise get a code page that lacks some of the user's letters.
    sys.stdout = _Output(os.fdopen(1, "wb", closefd=False), "utf-8", "replace")
    sys.stderr = _Notes(os.fdopen(2, "wb", closefd=False), "utf-8", "replace")


def tell(text: Text) -> None:
    print(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(text)), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[None]:
    started = time.monotonic()
    shown = ""

    def show(line: str) -> None:
        nonlocal shown
        if line != shown:
            shown = line
            print(f"\r{line:{_LINE}.{_LINE}}\r", end="", file=sys.stderr, flush=True)

    def update(task: Text, done: float) -> None:
        if time.monotonic() - started > _QUIET_SECONDS:
            show(f"[{'#' * int(done * _BAR_CELLS):{_BAR_CELLS}}] {done:4.0%} {task}" if done < 1 else "")

    try:
        with listening(update if sys.stderr.isatty() else None):
            yield
    finally:
        show("")
