"""The command as a process: its settings, its signals and its exit status."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NoReturn

from statreport.cli.startup import helpers
from statreport.cli.terminal import guard_streams, tell
from statreport.core import memory
from statreport.core.cleanup import clean_up_now, stop_signals
from statreport.core.errors import StatreportError
from statreport.core.language import LANGUAGES, _, speaking

_REFUSED = 2
_SIGNALLED = 128  # plus the signal's number, as shells report it


def run() -> NoReturn:
    """The program owns its process, and tunes it as a library may not."""
    gc.set_threshold(400_000, 20, 20)  # importing and laying out make millions of objects, and little garbage
    # OpenBLAS's threads spin while they wait, and run several times slower when drawing or parsing holds their core.
    if "OMP_NUM_THREADS" not in os.environ:
        threads = 1 if memory.is_scarce() else max((os.cpu_count() or 1) - 1, 1)
        os.environ.setdefault("OPENBLAS_NUM_THREADS", str(threads))
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # the search for them reads every installed package
    sys.setswitchinterval(0.0005)  # a thread that parses or unpacks needs the interpreter often, and only for a moment
    guard_streams()
    with speaking(_language_in(sys.argv)):
        _stop_on_signals(f"statreport: {_('Stopped.')}\n")
    os._exit(status_of(sys.argv[1:]))  # every file is closed, and unloading the libraries would take 0.1 s


def status_of(arguments: Sequence[str]) -> int:
    with speaking(_language_in(arguments)):
        try:
            with helpers(arguments):
                from statreport.cli.commands import dispatch

                dispatch(list(arguments))
        except SystemExit as exit_:  # from --help, --version and a closed pipe
            return int(exit_.code or 0)
        except StatreportError as error:
            tell(f"statreport: {error.message}")
            return _REFUSED
        except Exception as error:
            if not memory.ran_out(error):
                raise
            tell(f"statreport: {memory.RAN_OUT}")
            return _REFUSED
    return 0


def _language_in(arguments: Sequence[str]) -> str:
    """Found before parsing, so that help and the parser's own refusals are in that language too."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    return next((code for flag, code in pairwise(words) if flag == "--language" and code in LANGUAGES), "en")


def _stop_on_signals(farewell: str) -> None:
    """The handler ends the process itself. An exception raised in a library's import may be lost or disguised."""

    def stop(number: int, _frame: object) -> NoReturn:
        for other in stop_signals():
            signal.signal(other, lambda _number, _frame: None)  # a second Ctrl-C must not cut the cleaning short
        clean_up_now()
        with suppress(RuntimeError):  # the signal came in the middle of another write
            sys.stderr.write(farewell)
        os._exit(_SIGNALLED + number)

    for number in stop_signals():
        signal.signal(number, stop)
