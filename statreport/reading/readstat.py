"""The call of pyreadstat, whose C library crashes the interpreter on some damaged files."""

from io import BytesIO
from typing import Any


class EncodingError(Exception):
    pass


def read_labelled(content: bytes, kind: str, encoding: str | None, most_cells: int) -> tuple[Any, Any]:
    """pyreadstat's frame and metadata. The frame is None if the file declares more cells than `most_cells`."""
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
            raise EncodingError from error
        raise
    return frame, about
