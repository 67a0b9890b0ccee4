"""The command line. It only builds options and calls the report layer."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NoReturn

from statreport.core.errors import StatreportError
from statreport.core.language import LANGUAGES, _, speaking

_REFUSED, _INTERRUPTED = 2, 130


def run() -> NoReturn:
    """The `statreport` program. It owns its process, and tunes it as a library may not."""
    gc.set_threshold(400_000, 20, 20)  # importing and laying out make millions of objects, and little garbage
    # OpenBLAS's threads spin while they wait, and run several times slower when drawing or parsing holds their core.
    if "OMP_NUM_THREADS" not in os.environ:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", str(max((os.cpu_count() or 1) - 1, 1)))
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe would otherwise get a code page that lacks some of the user's letters.
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    status = main(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)  # every file is closed, and unloading the libraries would take a tenth of a second


def main(arguments: Sequence[str]) -> int:
    with speaking(_language_in(arguments)):
        return _status_of(arguments)


def _language_in(arguments: Sequence[str]) -> str:
    """Found before parsing, so that help and the parser's own refusals are in that language too."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    return next((code for flag, code in pairwise(words) if flag == "--language" and code in LANGUAGES), "en")


def _status_of(arguments: Sequence[str]) -> int:
    from statreport.cli.commands import dispatch
    from statreport.cli.terminal import tell

    try:
        dispatch(list(arguments))
    except StatreportError as error:
        tell(f"statreport: {error.message}")
        return _REFUSED
    except MemoryError:
        tell(f"statreport: {_('The memory ran out. Choose fewer variables or cases, or close other programs.')}")
        return _REFUSED
    except KeyboardInterrupt:
        tell(f"statreport: {_('Stopped.')}")
        return _INTERRUPTED
    except BrokenPipeError:
        return 0  # the reader, such as `head`, has seen enough
    except SystemExit as exit_:  # from --help and --version
        return int(exit_.code or 0)
    return 0
