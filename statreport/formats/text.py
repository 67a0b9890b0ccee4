"""The R-style summary for a console or a text file."""

import re
import textwrap
from collections.abc import Iterator
from typing import BinaryIO

from statreport.core.document import Chapter, Comment, Document
from statreport.core.language import Text, _, joined
from statreport.core.table import Table
from statreport.formats.excerpt import Limits, excerpt

_WIDTH = 100
_LONGEST_CELL = 60
_LIMITS = Limits(rows=40, columns=15, cells=600, kept_rows=12, kept_columns=8)
_MARK = "*"


def write(document: Document, file: BinaryIO) -> None:
    file.write(render(document, with_notes=True).encode())


def render(document: Document, with_notes: bool) -> str:
    blocks, edited = [], None
    if document.edits:
        from statreport.formats.edited_summary import EditedSummary

        edited = EditedSummary(document).items
    for part in document.parts:
        if isinstance(part, Chapter):
            name = part.result.dataset.origin.name
            title = f"{part.title} ({name})" if name else str(part.title)
            blocks.append(f"{title}\n{'=' * len(title)}")
            items = part.presentation.tables.summary(part.result)
            blocks += [
                "\n".join(_lines(item)) if isinstance(item, Table) else "\n".join(map(_wrapped, str(item).split("\n")))
                for item in (edited(part, items) if edited else items)
            ]
        elif isinstance(part, Comment):
            blocks.append(part.markdown.strip())
    if with_notes and document.notes:
        blocks.append("\n".join(_wrapped(_("Note: {note}", note=note)) for note in document.notes))
    return printable("\n\n".join(blocks)) + "\n"


def printable(text: str) -> str:
    """Control characters in a name would be orders to the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def _wrapped(text: Text) -> str:
    return printable(textwrap.fill(str(text), _WIDTH))


def _lines(table: Table) -> Iterator[str]:
    shown = excerpt(table, _LIMITS)
    starred = any(map(any, shown.marks))
    names = _aligned(["", *shown.row_names], left=True)
    columns = []
    for header, texts, marks, wordy in zip(shown.headers, shown.columns, shown.marks, shown.wordy, strict=True):
        cells = zip([header, *texts], [False, *marks], strict=True)
        columns.append(_aligned([text + (_MARK if marked else " " * starred) for text, marked in cells], left=wordy))
    yield f"{table.title}:"
    while columns:
        block = [names, columns.pop(0)]
        while columns and sum(len(column[0]) + 2 for column in block) + len(columns[0][0]) <= _WIDTH:
            block.append(columns.pop(0))
        yield from ("  ".join(row).rstrip() for row in zip(*block, strict=True))
    if starred:
        yield _wrapped(f"{_MARK} {table.remark}")
    if shown.remarks:
        yield _wrapped(joined(shown.remarks))


def _aligned(texts: list[str], left: bool) -> list[str]:
    texts = [text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 1] + "…" for text in texts]
    width = max(map(len, texts))
    return [text.ljust(width) if left else text.rjust(width) for text in texts]
