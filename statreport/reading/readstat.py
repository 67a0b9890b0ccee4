"""Runs pyreadstat in a process of its own: on some damaged files its C library crashes the interpreter."""

import os
import pickle
import subprocess
import sys
from io import BytesIO
from typing import Any


class EncodingError(Exception):
    pass


def read_apart(content: bytes, kind: str, encoding: str | None, most_cells: int) -> tuple[Any, Any]:
    """pyreadstat's frame and metadata. The frame is None if the file declares more cells than `most_cells`."""
    command = [sys.executable, "-P", __file__, kind, encoding or "", str(most_cells)]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    answer = subprocess.run(command, input=content, capture_output=True, check=True, env=environment)
    found: tuple[Any, Any] | None = pickle.loads(answer.stdout)
    if found is None:
        raise EncodingError
    return found


def _read(content: bytes, kind: str, encoding: str, most_cells: int) -> tuple[Any, Any] | None:
    import pyreadstat

    read = getattr(pyreadstat, f"read_{kind}")
    settings = {"encoding": encoding} if encoding else {}
    try:
        _nothing, about = read(BytesIO(content), metadataonly=True, **settings)
        if (about.number_rows or 0) * about.number_columns > most_cells:
            return None, about
        frame, about = read(BytesIO(content), **settings)
    except (pyreadstat.ReadstatError, UnicodeError) as error:
        if isinstance(error, UnicodeError) or "encoding" in str(error):
            return None
        raise
    return frame, about


if __name__ == "__main__":
    pickle.dump(_read(sys.stdin.buffer.read(), sys.argv[1], sys.argv[2], int(sys.argv[3])), sys.stdout.buffer)
