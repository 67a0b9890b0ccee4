"""The command line. It only builds options and calls the report layer."""

import signal
from collections.abc import Sequence


def run() -> None:
    """The `statreport` program."""
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C during the first imports ends it with no traceback
    from statreport.cli import program

    program.run()


def main(arguments: Sequence[str]) -> int:
    """Carry out a command in a process that isn't ours to change, and return the exit status."""
    from statreport.cli import program

    return program.status_of(arguments)
