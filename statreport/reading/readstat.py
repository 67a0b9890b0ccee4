"""The call of pyreadstat, whose C library crashes the interpreter on some damaged files."""

from io import BytesIO
from typing import Any


def read_labelled(content: bytes, kind: str, encoding: str | None, most_cells: int) -> tuple[Any, Any] | None:
    """pyreadstat's frame, unless it has too many cells, and its metadata. None if the text isn't in that encoding."""
    import pyreadstat

    read = getattr(pyreadstat, f"read_{kind}")
    # The library passes the name to iconv, which spells this family with one more hyphen than Python.
    settings = {"encoding": encoding.replace("iso8859", "iso-8859")} if encoding else {}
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
