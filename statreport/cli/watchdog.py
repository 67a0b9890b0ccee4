"""With no address left, Python and its libraries may crash or spin instead of raising `MemoryError`."""

import os
import signal
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from statreport.core.cleanup import cleaning_up
from statreport.formats.saving import remove_drafts

_TICK = 0.05  # seconds
_STUCK_TICKS = 60
_LAST_BYTES = 2 * 2**20


def continue_watched(folders: Iterable[Path]) -> None:
    """Return in a copy of this process. The original only waits for it, and clears `folders` of its drafts."""
    if sys.platform != "linux" or not (child := os.fork()):
        return
    import resource

    limit, stuck = resource.getrlimit(resource.RLIMIT_AS)[0], 0
    with cleaning_up() as cleanup:
        cleanup.callback(remove_drafts, folders, child)
        cleanup.callback(_end, child)
        while not (ended := os.waitid(os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT)) and stuck < _STUCK_TICKS:
            time.sleep(_TICK)
            used = int(Path(f"/proc/{child}/statm").read_text().split()[0]) * resource.getpagesize()
            stuck = stuck + 1 if limit - used < _LAST_BYTES else 0
    if ended and ended.si_code == os.CLD_EXITED:
        raise SystemExit(ended.si_status)
    raise MemoryError


def _end(child: int) -> None:
    with suppress(OSError):
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
