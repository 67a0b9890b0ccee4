"""PDF by PlutoPrint, which needs no system libraries. It has no bookmarks or page references, so we add those."""

from io import BytesIO
from typing import Any, BinaryIO

import plutoprint
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit

from statreport import __version__
from statreport.core.report_options import ReportOptions
from statreport.formats.html import Page

FIGURES_RUN_RIGHT_TO_LEFT = True


class _Refuser(plutoprint.ResourceFetcher):
    """PlutoPrint decodes data: URLs itself, and asks its fetcher for everything else."""

    def fetch_url(self, url: str) -> Any:
        return None


def write(page: Page, options: ReportOptions, file: BinaryIO, count: int | None = None) -> bool:
    """Writes nothing, and returns False, if a count of pages is given and the layout comes to another."""
    draft = PdfReader(_printed(page.html, options.author))
    if count not in (None, len(draft.pages)):
        return False
    places = draft.named_destinations  # only of headings that a link leads to
    headings = [heading for heading in page.outline if heading.anchor in places]
    pages = {heading.anchor: draft.get_destination_page_number(places[heading.anchor]) or 0 for heading in headings}
    numbered = page.html
    for anchor, index in pages.items():
        numbered = numbered.replace(slot := f'id="page-of-{anchor}">', f"{slot}{index + 1}")
    writer = PdfWriter(_printed(numbered, options.author) if numbered != page.html else draft, incremental=True)
    for heading in headings:
        top = Fit.xyz(top=places[heading.anchor].top)
        writer.add_outline_item(title=f"{heading.number} {heading.text}", page_number=pages[heading.anchor], fit=top)
    writer.add_metadata({"/Creator": f"statreport {__version__}"})  # pypdf drops the title too unless this changes
    writer.write(file)
    return True


def measure(html: str) -> dict[str, tuple[int, float]]:
    """Where each target of a link begins: on which page, and how many points down it."""
    draft = PdfReader(_printed(html))
    height = float(draft.pages[0].mediabox.height)
    return {
        name: (draft.get_destination_page_number(place) or 0, height - float(place.top or 0))
        for name, place in draft.named_destinations.items()
    }


def _printed(page: str, author: str | None = None) -> BytesIO:
    book = plutoprint.Book(media=plutoprint.MEDIA_TYPE_PRINT)
    book.custom_resource_fetcher = _Refuser()
    book.load_html(page, base_url="statreport://report/")  # without a base, links within the page are lost
    book.set_metadata(plutoprint.PDF_METADATA_AUTHOR, author or "")
    # It would stamp the present moment, and the same input would not give the same file.
    book.set_metadata(plutoprint.PDF_METADATA_CREATION_DATE, "2000-01-01T00:00:00Z")
    printed = BytesIO()
    book.write_to_pdf_stream(printed)
    return printed
