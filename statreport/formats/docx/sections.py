"""The paper of a Word document. A page that lies on its side needs a section of its own."""

from dataclasses import dataclass

_PAPERS = {"a4": (11906, 16838), "letter": (12240, 15840)}
_SIDE, _TOP, _BOTTOM = 1020, 1140, 1080  # the side margins are those of report.css
_LANDSCAPE = ' w:orient="landscape"'


@dataclass
class Sections:
    paper: str
    header: str  # the ids of the parts
    footer: str
    _first: bool = True

    def text_width(self, turned: bool = False) -> int:
        return _PAPERS[self.paper][turned] - 2 * _SIDE

    def ended(self, turned: bool = False) -> str:
        """The properties that end a section. The document's first page has no running title and no number."""
        width, height = sorted(_PAPERS[self.paper], reverse=turned)
        first, self._first = self._first, False
        return (
            f'<w:sectPr><w:headerReference w:type="default" r:id="{self.header}"/>'
            f'<w:footerReference w:type="default" r:id="{self.footer}"/>'
            f'<w:pgSz w:w="{width}" w:h="{height}"{_LANDSCAPE * turned}/>'
            f'<w:pgMar w:top="{_TOP}" w:right="{_SIDE}" w:bottom="{_BOTTOM}" w:left="{_SIDE}" '
            f'w:header="560" w:footer="540" w:gutter="0"/>{"<w:titlePg/>" * first}</w:sectPr>'
        )
