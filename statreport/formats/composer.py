"""What an analysis's template can call: sections, findings, tables and figures, numbered through the report."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from statreport.core.document import Chapter, Document
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, Text, _, joined
from statreport.core.presentation import Finding
from statreport.formats import grid
from statreport.formats.excerpt import Limits, excerpt
from statreport.formats.pictures import Pictures
from statreport.formats.sandbox import for_templates

_LIMITS = {
    "brief": Limits(rows=30, columns=15, cells=450, kept_rows=12, kept_columns=8),
    "standard": Limits(rows=60, columns=30, cells=900, kept_rows=20, kept_columns=10),
    "full": Limits(rows=1000, columns=60, cells=10_000, kept_rows=100, kept_columns=20),
}
_NOTHING = Markup()


@dataclass(frozen=True)
class Heading:
    key: str  # as `omit` names the section with all that shares its name
    number: int
    text: Text

    @property
    def anchor(self) -> str:
        return self.key.replace(".", "-")


@dataclass
class Book:
    """What the chapters of one report share."""

    document: Document
    environment: Environment
    pictures: Pictures
    outline: list[Heading] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def macros(self) -> Any:
        return self.environment.get_template("macros.html").module

    def next(self, kind: str) -> int:
        self.counts[kind] += 1
        return self.counts[kind]

    def heading(self, key: str, text: Text) -> Heading:
        self.outline.append(Heading(key, len(self.outline) + 1, text))
        return self.outline[-1]


@dataclass(frozen=True)
class Composer:
    book: Book
    chapter: Chapter
    alone: bool

    def block(self, name: str) -> Markup:
        """One block of the analysis's template: "body" or "methods"."""
        template = self.book.environment.get_template(f"analyses/{self.chapter.kind}.html")
        detail = self.book.document.options.detail
        calls = (self.section, self.say, self.paragraph, self.exists, self.table, self.figure, self.explain)
        context = {call.__name__: call for call in calls} | {
            "result": self.chapter.result,
            "brief": detail == "brief",
            "standard": detail != "brief",
            "thorough": detail == "full" or (self.alone and detail != "brief"),
            "full": detail == "full",
            "alone": self.alone,
        }
        return Markup("".join(template.blocks[name](template.new_context(context))))

    def _key(self, *names: object) -> str | None:
        """The key of one of the chapter's pieces, or None if that is omitted."""
        key = ".".join(map(str, (self.chapter.id, *names)))
        return None if self.book.document.omits(key) else key

    @for_templates
    def section(self, topic: str, title: Text, caller: Callable[[], str]) -> Markup:
        """A numbered section that opens with the topic's findings and, on request, ends with its formulas."""
        if not self._key(topic, "section"):
            return _NOTHING
        heading = self.book.heading(f"{self.chapter.id}.{topic}", title)
        return Markup(self.book.macros.section(heading, self.findings(topic), Markup(caller()) + self.explain(topic)))

    @for_templates
    def say(self, topic: str) -> Markup:
        return Markup(self.book.macros.paragraphs(self.findings(topic)))

    def findings(self, topic: str) -> list[tuple[str, Message]]:
        try:
            found = self.chapter.findings(topic) if self._key(topic) else []
        except NotComputableError as error:
            found = [Finding("main", error.message)]
        return [(key, finding.text) for finding in found if (key := self._key(topic, finding.name))]

    @for_templates
    def paragraph(self, topic: str, name: str, caller: Callable[[], str]) -> Markup:
        """A paragraph of the template's own."""
        key, text = self._key(topic, name), Markup(caller().strip())
        return Markup(self.book.macros.paragraphs([(key, text)])) if key and text else _NOTHING

    @for_templates
    def exists(self, name: str) -> bool:
        """Whether these data give such a table."""
        try:
            return self.chapter.table(name) is not None
        except NotComputableError:
            return False

    @for_templates
    def table(self, name: str) -> Markup:
        key = self._key(name, "table")
        try:
            table = self.chapter.table(name) if key else None
        except NotComputableError as error:
            return Markup(self.book.macros.absent(key, _("A table is left out here. {reason}", reason=error.message)))
        if table is None or table.frame.empty:
            return _NOTHING
        number = self.book.next("table")
        label = _("Table {number}", number=number)
        source = self.chapter.result.dataset.origin.name
        title = f"{table.title} ({source})" if source else str(table.title)
        shown = excerpt(table, _LIMITS[self.book.document.options.detail])
        band = [f"{label}. {title}", str(table.remark)]
        blocks = grid.blocks(shown, str(table.corner), band, on_paper=self.book.pictures.embedding != "screen")
        return Markup(self.book.macros.table(key, f"table-{number}", label, title, table, shown, blocks))

    @for_templates
    def figure(self, name: str, *, most: int | None = None) -> Markup:
        """A numbered figure, or at most so many of a series."""
        key = self._key(name, "figure")
        try:
            charts = self.chapter.charts(name) if key else []
        except NotComputableError as error:
            return Markup(self.book.macros.absent(key, _("A figure is left out here. {reason}", reason=error.message)))
        figures = []
        for index, chart in enumerate(charts[:most], 1):
            if key := self._key(name, "figure", index):
                number = self.book.next("figure")
                label, anchor = _("Figure {number}", number=number), f"figure-{number}"
                picture = self.book.pictures.slot((self.chapter.id, name, index), chart, joined(chart.title, ". "))
                figures.append(self.book.macros.figure(key, anchor, label, picture, chart.caption))
        return _NOTHING.join(figures)

    def key_figure(self) -> Markup:
        """The figure for the first page, unnumbered."""
        key = self._key("key", "figure")
        for name in self.chapter.presentation.figures.KEY_FIGURES:
            with suppress(NotComputableError):
                for chart in self.chapter.charts(name)[:1] if key and self._key(name, "figure", 1) else []:
                    picture = self.book.pictures.slot((self.chapter.id, name, 1), chart, joined(chart.title, ". "))
                    return Markup(self.book.macros.figure(key, "key-figure", None, picture, chart.caption))
        return _NOTHING

    @for_templates
    def explain(self, topic: str) -> Markup:
        try:
            steps = self.chapter.explanations(topic) if self.book.document.options.explain else []
        except NotComputableError:
            return _NOTHING  # the section has said why
        shown = [
            (key, step, self.book.pictures.slot(step.formula, step.formula, step.formula.tex))
            for number, step in enumerate(steps, 1)
            if (key := self._key(topic, "formula", number))
        ]
        return Markup(self.book.macros.explanations(shown))
