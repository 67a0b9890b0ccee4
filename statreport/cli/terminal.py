"""Notes and progress, on standard error."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from statreport.core.language import Text
from statreport.core.progress import listening

_QUIET_SECONDS = 1.5  # short work shows no bar
_BAR_CELLS = 24
_LINE = 72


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
