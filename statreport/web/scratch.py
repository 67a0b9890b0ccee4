"""The one temporary folder that holds everything the page writes."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = "statreport-page-"
_ABANDONED_AFTER_SECONDS = 3600  # a running server touches its folder every few seconds


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder that only this user can enter, deleted at the end."""
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX))
    try:
        _remove_abandoned(folder)
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _remove_abandoned(own: Path) -> None:
    """A server that was killed, as Windows does when its window is closed, couldn't clean up after itself."""
    for folder in own.parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            status = folder.lstat()
            if status.st_uid == own.stat().st_uid and time.time() - status.st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(folder)
