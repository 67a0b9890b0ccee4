"""PDF by PlutoPrint, which needs no system libraries. It has no bookmarks or page references, so we add those."""

from io import BytesIO
from typing import Any

import plutoprint
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit

from statreport import __version__
from statreport.formats.engines import Copy


class _Refuser(plutoprint.ResourceFetcher):
    """PlutoPrint decodes data: URLs itself, and asks its fetcher for everything else."""

    def fetch_url(self, url: str) -> Any:
        return None


def printed(copy: Copy) -> bytes:
    draft = PdfReader(_printed(copy.html, copy.author))
    if copy.count not in (None, len(draft.pages)):
        return b""
    places = draft.named_destinations  # only of headings that a link leads to
    pages = {name: draft.get_destination_page_number(places[name]) or 0 for name in copy.bookmarks if name in places}
    numbered = copy.html
    for anchor, index in pages.items():
        numbered = numbered.replace(slot := f'id="page-of-{anchor}">', f"{slot}{index + 1}")
    writer = PdfWriter(_printed(numbered, copy.author) if numbered != copy.html else draft, incremental=True)
    for anchor, index in pages.items():
        writer.add_outline_item(title=copy.bookmarks[anchor], page_number=index, fit=Fit.xyz(top=places[anchor].top))
    writer.add_metadata({"/Creator": f"statreport {__version__}"})  # pypdf drops the title too unless this changes
    writer.write(file := BytesIO())
    return file.getvalue()


def measured(html: str) -> dict[str, tuple[int, float]]:
    draft = PdfReader(_printed(html))
    height = float(draft.pages[0].mediabox.height)
    return {
        str(name): (draft.get_destination_page_number(place) or 0, height - float(place.top or 0))
        for name, place in draft.named_destinations.items()
    }


def _printed(page: str, author: str | None = None) -> BytesIO:
    book = plutoprint.Book(media=plutoprint.MEDIA_TYPE_PRINT)
    book.custom_resource_fetcher = _Refuser()
    book.load_html(page, base_url="statreport://report/")  # without a base, links within the page are lost
    book.set_metadata(plutoprint.PDF_METADATA_AUTHOR, author or "")
    # It would stamp the present moment, and the same input would not give the same file.
    book.set_metadata(plutoprint.PDF_METADATA_CREATION_DATE, "2000-01-01T00:00:00Z")
    book.write_to_pdf_stream(file := BytesIO())
    return file


_printed("<p>0")  # the first page sets up the fonts, which a helper can do while it waits for the report
