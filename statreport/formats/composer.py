"""What an analysis's template can call: sections, findings, tables and figures, numbered through the report."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from statreport.core.document import Chapter
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, Text, _, joined
from statreport.core.report_options import ReportOptions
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
    anchor: str
    number: int
    text: Text


@dataclass
class Book:
    """What the chapters of one report share."""

    options: ReportOptions
    environment: Environment
    pictures: Pictures
    contents: list[Heading] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def macros(self) -> Any:
        return self.environment.get_template("macros.html").module

    def next(self, kind: str) -> int:
        self.counts[kind] += 1
        return self.counts[kind]

    def heading(self, key: str, text: Text) -> Heading:
        self.contents.append(Heading(key.replace(".", "-"), len(self.contents) + 1, text))
        return self.contents[-1]


@dataclass(frozen=True)
class Composer:
    book: Book
    chapter: Chapter
    alone: bool

    def block(self, name: str) -> Markup:
        """One block of the analysis's template: "body" or "methods"."""
        template = self.book.environment.get_template(f"analyses/{self.chapter.result.analysis}.html")
        detail = self.book.options.detail
        context = {
            "result": self.chapter.result,
            "brief": detail == "brief",
            "standard": detail != "brief",
            "thorough": detail == "full" or (self.alone and detail != "brief"),
            "full": detail == "full",
            "alone": self.alone,
            "section": self.section,
            "say": self.say,
            "exists": self.exists,
            "table": self.table,
            "figure": self.figure,
            "explain": self.explain,
        }
        return Markup("".join(template.blocks[name](template.new_context(context))))

    def omits(self, name: str) -> bool:
        keys = {self.chapter.key, self.chapter.result.analysis}
        return any(key in self.book.options.omit or f"{key}.{name}" in self.book.options.omit for key in keys)

    @for_templates
    def section(self, topic: str, title: Text, caller: Callable[[], str]) -> Markup:
        """A numbered section that opens with the topic's findings and, on request, ends with its formulas."""
        if self.omits(topic):
            return _NOTHING
        heading = self.book.heading(f"{self.chapter.key}.{topic}", title)
        opening = self._findings(topic) if topic in self.chapter.finders else []
        return Markup(self.book.macros.section(heading, opening, Markup(caller()) + self.explain(topic)))

    @for_templates
    def say(self, topic: str) -> Markup:
        return _NOTHING if self.omits(topic) else Markup(self.book.macros.paragraphs(self._findings(topic)))

    def _findings(self, topic: str) -> list[Message]:
        try:
            return self.chapter.findings(topic)
        except NotComputableError as error:
            return [joined([error.message])]

    @for_templates
    def exists(self, name: str) -> bool:
        """Whether these data give such a table."""
        try:
            return self.chapter.table(name) is not None
        except NotComputableError:
            return False

    @for_templates
    def table(self, name: str, lead: Message | None = None) -> Markup:
        """A numbered table. `lead` is a sentence before it, whose `{table}` becomes "Table 3"."""
        try:
            table = None if self.omits(name) else self.chapter.table(name)
        except NotComputableError as error:
            return Markup(self.book.macros.absent(_("A table is left out here. {reason}", reason=error.message)))
        if table is None or table.frame.empty:
            return _NOTHING
        number = self.book.next("table")
        label = _("Table {number}", number=number)
        source = self.chapter.result.dataset.origin.name
        title = f"{table.title} ({source})" if source else str(table.title)
        shown = excerpt(table, _LIMITS[self.book.options.detail])
        blocks = grid.blocks(shown, str(table.corner), [f"{label}. {title}", str(table.remark)])
        anchor = f"table-{number}"
        lead = self._referring(lead, "table", label, anchor)
        key = f"{self.chapter.key}.{name}"
        return Markup(self.book.macros.table(key, anchor, label, title, table, shown, blocks, lead))

    @for_templates
    def figure(self, name: str, lead: Message | None = None, most: int | None = None) -> Markup:
        """A numbered figure, or at most so many of a series. `lead` is as for a table, with `{figure}`."""
        try:
            charts = [] if self.omits(name) else self.chapter.charts(name)
        except NotComputableError as error:
            return Markup(self.book.macros.absent(_("A figure is left out here. {reason}", reason=error.message)))
        figures = []
        for index, chart in enumerate(charts[:most]):
            number = self.book.next("figure")
            label, anchor = _("Figure {number}", number=number), f"figure-{number}"
            picture = self.book.pictures.slot((self.chapter, name, index), chart, joined(chart.title, ". "))
            opening = None if index else self._referring(lead, "figure", label, anchor)
            figures.append(self.book.macros.figure(anchor, label, picture, chart.caption, opening))
        return _NOTHING.join(figures)

    def key_figure(self) -> Markup:
        """The figure for the first page, unnumbered."""
        for name in self.chapter.module("figures").KEY_FIGURES:
            try:
                charts = [] if self.omits(name) else self.chapter.charts(name)
            except NotComputableError:
                continue
            for chart in charts[:1]:
                picture = self.book.pictures.slot((self.chapter, name, 0), chart, joined(chart.title, ". "))
                return Markup(self.book.macros.figure("key-figure", None, picture, chart.caption, None))
        return _NOTHING

    @for_templates
    def explain(self, topic: str) -> Markup:
        try:
            steps = self.chapter.explanations(topic) if self.book.options.explain else []
        except NotComputableError:
            return _NOTHING  # the section has said why
        shown = [(step, self.book.pictures.slot(step.formula, step.formula, step.formula.tex)) for step in steps]
        return Markup(self.book.macros.explanations(shown)) if shown else _NOTHING

    def _referring(self, lead: Message | None, name: str, label: Message, anchor: str) -> Message | None:
        link = Markup('<a href="#{}">{}</a>').format(anchor, label)
        return lead and replace(lead, values={**lead.values, name: link})
