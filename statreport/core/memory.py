"""Working under a limit on the address space, which `ulimit -v` and some computing clusters set."""

import mmap
import os
import sys

from statreport.core.language import _

RAN_OUT = _("The memory ran out. Choose fewer variables or cases, or close other programs.")
_LARGEST_LIBRARY = 300 * 2**20  # bytes


def is_scarce() -> bool:
    """Threads and polars reserve far more addresses than they use, and abort the process when they get none."""
    if sys.platform == "win32":
        return False
    import resource

    return 0 <= resource.getrlimit(resource.RLIMIT_AS)[0] < (2 + (os.cpu_count() or 1)) * 2**30


def ran_out(error: BaseException) -> bool:
    """A library that doesn't fit under the limit fails to load, which it reports as some other error."""
    if isinstance(error, MemoryError):
        return True
    if not is_scarce():
        return False
    try:
        mmap.mmap(-1, _LARGEST_LIBRARY).close()
    except (OSError, MemoryError):
        return True
    return False
