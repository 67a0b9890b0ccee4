"""Working under a limit on the address space, which `ulimit -v` and some computing clusters set."""

import mmap
import os
import sys

from statreport.core.language import _

RAN_OUT = _("The memory ran out. Choose fewer variables or cases, or close other programs.")
_ROOM_FOR_LIBRARIES = 300 * 2**20  # bytes


def is_scarce() -> bool:
    """Threads and polars reserve far more addresses than they use, and abort the process when they get none."""
    if sys.platform == "win32":
        return False
    import resource

    return 0 <= resource.getrlimit(resource.RLIMIT_AS)[0] < (2 + (os.cpu_count() or 1)) * 2**30


def load_linear_algebra() -> None:
    """Take the buffers of numpy's and scipy's OpenBLAS while there is room. Refused one later, it exits or hangs."""
    if not _has_room():
        raise MemoryError
    import numpy as np
    from scipy.linalg import blas

    square = np.ones((300, 300))  # a smaller product would need no buffer
    blas.dgemm(1.0, square @ square, square)


def ran_out(error: BaseException) -> bool:
    """A library that doesn't fit under the limit fails to load, which it reports as some other error."""
    return isinstance(error, MemoryError) or (is_scarce() and not _has_room())


def _has_room() -> bool:
    try:
        mmap.mmap(-1, _ROOM_FOR_LIBRARIES).close()
    except (OSError, MemoryError):
        return False
    return True
