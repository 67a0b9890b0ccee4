"""What must be undone even when a signal ends the program on the spot: drafts of files, and helper processes."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_pending: list[ExitStack] = []


@contextmanager
def cleaning_up() -> Iterator[ExitStack]:
    """An `ExitStack` that `clean_up_now` unwinds too."""
    stack = ExitStack()
    _pending.append(stack)
    try:
        with stack:
            yield stack
    finally:
        _pending.remove(stack)


def clean_up_now() -> None:
    for stack in reversed(_pending):
        with suppress(Exception):
            stack.close()


def stop_signals() -> list[signal.Signals]:
    """Ctrl-C, `kill` and a closed terminal, but for those that the caller has us ignore, as `nohup` does."""
    known = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
    return [number for number in known if signal.getsignal(number) != signal.SIG_IGN]
