"""HTML to PDF, by WeasyPrint or PlutoPrint. Neither may fetch a file or URL.

The helper process runs these functions too, so nothing here imports the rest of the report.
"""

from collections.abc import Mapping
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from io import BytesIO, StringIO
from typing import Any

from statreport.core.frozen import frozen


@frozen
class Copy:
    """What an engine prints."""

    html: str
    bookmarks: Mapping[str, str]  # their titles, by their anchors
    author: str | None
    pdf_a: bool
    count: int | None = None  # of pages, if they are planned


@cache
def engine(name: str) -> Any:
    """Its module, or None where its system libraries or its wheel are missing."""
    try:
        with redirect_stdout(StringIO()):  # without Pango, WeasyPrint prints a banner before it fails
            return import_module(f"{__name__}.{name}")
    except (OSError, ImportError):
        return None


def loads(name: str) -> bool:
    return engine(name) is not None


def printed(name: str, copy: Copy) -> bytes:
    """Empty if the layout comes to another number of pages than the plan."""
    return bytes(engine(name).printed(copy))


def measured(html: str) -> dict[str, tuple[int, float]]:
    """Where each target of a link begins: on which page, and how many points down it.

    PlutoPrint measures for both engines, as it takes a tenth of WeasyPrint's time.
    """
    return dict(engine("plutoprint").measured(html))


def bound(front: bytes, back: bytes) -> bytes:
    """One PDF of both, without the last page of the front and the first of the back."""
    from pypdf import PdfReader, PdfWriter
    from pypdf.generic import NameObject

    first, second = PdfReader(BytesIO(front)), PdfReader(BytesIO(back))
    book = PdfWriter()
    book.pdf_header, book.metadata = first.pdf_header, first.metadata
    book.root_object[NameObject("/Lang")] = first.root_object["/Lang"]
    book.append(first, pages=(0, len(first.pages) - 1), excluded_fields=["/Annots"])
    book.append(second, pages=(1, len(second.pages)), excluded_fields=["/Annots"])
    # The links are copied last, because pypdf drops one whose target hasn't come yet.
    for page, source in zip(book.pages, [*first.pages[:-1], *second.pages[1:]], strict=True):
        if "/Annots" in source:
            page[NameObject("/Annots")] = source["/Annots"].clone(book)
    book.write(file := BytesIO())
    return file.getvalue()
