"""PDF by PlutoPrint, which needs no system libraries. It has no bookmarks or page references, so we add those."""

import re
from html import unescape
from io import BytesIO
from typing import Any, BinaryIO

import plutoprint
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit

from statreport import __version__
from statreport.core.report_options import ReportOptions

_CONTENTS_ENTRY = re.compile(r'<li><a href="#([^"]*)">(.*)</a><span class="page"')
_SLOT = re.compile(r'<span class="page" id="page-of-([^"]*)">')


class _Refuser(plutoprint.ResourceFetcher):
    """PlutoPrint decodes data: URLs itself, and asks its fetcher for everything else."""

    def fetch_url(self, url: str) -> Any:
        return None


def write(page: str, options: ReportOptions, file: BinaryIO) -> None:
    draft = PdfReader(_printed(page, options))
    places = draft.named_destinations
    pages = {
        anchor: draft.get_destination_page_number(places[anchor]) or 0
        for anchor, _title in _CONTENTS_ENTRY.findall(page)
        if anchor in places
    }
    numbered = _SLOT.sub(lambda slot: f"{slot[0]}{pages[slot[1]] + 1}" if slot[1] in pages else slot[0], page)
    writer = PdfWriter(_printed(numbered, options) if pages else draft, incremental=True)
    for anchor, title in _CONTENTS_ENTRY.findall(page):
        if anchor in pages:
            text = unescape(re.sub(r"<[^>]*>", "", title))
            writer.add_outline_item(title=text, page_number=pages[anchor], fit=Fit.xyz(top=places[anchor].top))
    writer.write(file)


def _printed(page: str, options: ReportOptions) -> BytesIO:
    book = plutoprint.Book(media=plutoprint.MEDIA_TYPE_PRINT)
    book.custom_resource_fetcher = _Refuser()
    book.load_html(page, base_url="statreport://report/")  # without a base, links within the page are lost
    book.set_metadata(plutoprint.PDF_METADATA_CREATOR, f"statreport {__version__}")
    book.set_metadata(plutoprint.PDF_METADATA_AUTHOR, options.author or "")
    # It would stamp the present moment, and the same input would not give the same file.
    book.set_metadata(plutoprint.PDF_METADATA_CREATION_DATE, "2000-01-01T00:00:00Z")
    printed = BytesIO()
    book.write_to_pdf_stream(printed)
    return printed
