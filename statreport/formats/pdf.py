"""The page as PDF, by WeasyPrint or by PlutoPrint. Neither may fetch a file or URL."""

from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from typing import Any, BinaryIO

from statreport import __version__
from statreport.core.document import Document
from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.core.progress import advance
from statreport.formats import html

_TASK = _("Laying out the pages")


def write(document: Document, file: BinaryIO) -> None:
    options = document.options
    page = html.render(document, "inline", meanwhile=_weasyprint if options.pdf_engine == "weasyprint" else None)
    advance(_TASK, 0)
    if options.pdf_engine == "weasyprint" and _weasyprint():
        _by_weasyprint(page, document, file)
    else:
        if options.pdf_a:
            message = _("Only WeasyPrint writes PDF/A, and it needs the Pango library. Use it, or leave out --pdf-a.")
            raise StatreportError(message, "pdf_a")
        if options.pdf_engine == "weasyprint":
            document.remarks.append(_("WeasyPrint can't load the Pango library, so PlutoPrint made the PDF."))
        _by_plutoprint(page, document, file)
    advance(_TASK, 1)


@cache
def _weasyprint() -> Any:
    try:
        with redirect_stdout(StringIO()):  # without Pango it prints a banner before it fails
            import weasyprint
    except OSError:
        return None
    return weasyprint


def _by_weasyprint(page: str, document: Document, file: BinaryIO) -> None:
    weasyprint = _weasyprint()
    source = weasyprint.HTML(string=page, url_fetcher=weasyprint.URLFetcher(allowed_protocols={"data"}))
    source.write_pdf(file, pdf_variant="pdf/a-3b" if document.options.pdf_a else None)


def _by_plutoprint(page: str, document: Document, file: BinaryIO) -> None:
    import plutoprint

    class Refuser(plutoprint.ResourceFetcher):
        """PlutoPrint decodes data: URLs itself, and asks its fetcher for everything else."""

        def fetch_url(self, url: str) -> Any:
            return None

    book = plutoprint.Book(media=plutoprint.MEDIA_TYPE_PRINT)
    book.custom_resource_fetcher = Refuser()
    book.load_html(page, base_url="about:blank")
    book.set_metadata(plutoprint.PDF_METADATA_CREATOR, f"statreport {__version__}")
    book.set_metadata(plutoprint.PDF_METADATA_AUTHOR, document.options.author or "")
    # It would stamp the present moment, and the same input would not give the same file.
    book.set_metadata(plutoprint.PDF_METADATA_CREATION_DATE, "2000-01-01T00:00:00Z")
    book.write_to_pdf_stream(file)
