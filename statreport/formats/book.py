"""What the chapters of one report share: the outline, the numbers of tables and figures, and the citations."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from statreport.core.document import Document
from statreport.core.frozen import frozen
from statreport.core.language import Citation, Message, Text, _
from statreport.formats.pictures import Pictures
from statreport.formats.references import Work, works

_MARK = "<citation-slot "  # escaped text can't imitate it


@frozen
class Heading:
    key: str  # as `omit` names the section with all that shares its name
    number: int
    text: Text

    @property
    def anchor(self) -> str:
        return self.key.replace(".", "-")


@dataclass
class Book:
    document: Document
    environment: Environment
    pictures: Pictures
    outline: list[Heading] = field(default_factory=list)
    unprinted: dict[str, Text] = field(default_factory=dict)  # the titles of the sections that are left out, by key
    counts: Counter[str] = field(default_factory=Counter)
    links: dict[str, Markup] = field(default_factory=dict)  # to the printed tables and figures, by their keys
    _works: dict[str, list[Work]] = field(default_factory=dict)  # by the mark that cites them
    _deferred: list[Callable[[], str]] = field(default_factory=list)

    @property
    def macros(self) -> Any:
        return self.environment.get_template("macros.html").module

    def numbered(self, kind: str, *keys: str) -> tuple[str, Message]:
        """The anchor and label of the next table or figure."""
        number = self.counts[kind] = self.counts[kind] + 1
        anchor = f"{kind}-{number}"
        label = _("Table {number}", number=number) if kind == "table" else _("Figure {number}", number=number)
        for key in keys:
            self.links.setdefault(key, Markup('<a href="#{}">{}</a>').format(anchor, label))
        return anchor, label

    def cite(self, step: str, citation: Citation, within_brackets: bool) -> Markup:
        cited = [works()[key] for key in citation.works if not self.document.omits("references")]

        def text() -> Markup:
            keys = (f"{step}.{citation.table}.table", f"{step}.{citation.figure}.figure")
            items = Markup("; ").join([*(work.short for work in cited), *filter(None, map(self.links.get, keys))])
            return items and Markup("; {}" if within_brackets else " ({})").format(items)

        mark = self.later(text)
        self._works[mark] = cited
        return mark

    def uncite(self, html: str, unless_in: str) -> None:
        """Take back the citations in a text that the author has replaced, except those whose year the new text has."""
        for mark in re.findall(rf"{_MARK}\d+>", html):
            self._works[mark] = [work for work in self._works[mark] if work.year in unless_in]

    @property
    def cited(self) -> set[Work]:
        return {work for cited in self._works.values() for work in cited}

    def later(self, text: Callable[[], str]) -> Markup:
        """A mark for `with_citations`, because a table's number isn't known until it is printed."""
        self._deferred.append(text)
        return Markup(f"{_MARK}{len(self._deferred) - 1}>")

    def with_citations(self, page: str) -> str:
        start, *rest = str(page).split(_MARK)
        marked = (piece.partition(">") for piece in rest)
        return start + "".join(f"{self._deferred[int(number)]()}{text}" for number, _end, text in marked)

    def advise(self, advice: Message) -> None:
        """For the terminal and the page, unless a note tells them already."""
        if not any(str(advice) in str(told) for told in [*self._notes, *self.document.remarks]):
            self.document.remarks.append(advice)

    @cached_property
    def _notes(self) -> list[Message]:
        return self.document.notes

    def heading(self, key: str, text: Text) -> Heading:
        self.outline.append(Heading(key, len(self.outline) + 1, text))
        return self.outline[-1]
