"""The author's edits in the text summary, which shares some of the report's sentences and tables."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from statreport.core.document import Chapter, Document
from statreport.core.errors import NotComputableError
from statreport.core.presentation import Summary
from statreport.core.table import Table
from statreport.formats import html
from statreport.formats.pictures import Pictures


class EditedSummary:
    def __init__(self, document: Document) -> None:
        # Only the composed report can tell whether an edit still fits, and in which order the added texts come.
        page = html.composed(document, Pictures(None))
        self._editor, self._page = page.editor, page.html

    def items(self, chapter: Chapter, items: Summary) -> Iterator[Table | str]:
        """The chapter's summary, and then the texts that the author added to it."""
        editor, start = self._editor, f"{chapter.id}."
        edits = {
            key.removeprefix(start): edit for key, edit in editor.book.document.edits.items() if key.startswith(start)
        }
        sentences: dict[str, str] = {}
        titles: dict[str, str] = {}
        for key, edit in edits.items():
            topic, _dot, name = key.partition(".")
            if not (edit.hidden or edit.text.strip()):
                continue
            own = "" if edit.hidden else editor.plain(edit.text.strip())
            with suppress(NotComputableError):
                if name == "table" and topic in chapter.presentation.tables.TABLES and (table := chapter.table(topic)):
                    titles[str(table.title)] = own
                sentences |= {str(finding): own for finding in chapter.findings(topic) if finding.name == name}
        for item in items:
            if not isinstance(item, Table):
                text = str(item)
                for old in filter(None, sentences):
                    text = text.replace(old, sentences[old])
                yield from filter(None, [text.strip()])
            elif title := titles.get(str(item.title), item.title):
                yield replace(item, title=title)
        places = {self._page.find(f' data-key="{start}{key}.after"'): edit.after for key, edit in edits.items()}
        yield from (editor.plain(places[place].strip()) for place in sorted(places) if place >= 0)
