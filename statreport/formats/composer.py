"""What an analysis's template can call: sections, findings, tables and figures, numbered through the report."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, TypeAlias

from jinja2 import Environment
from markupsafe import Markup

from statreport.core.chart import Chart
from statreport.core.document import Chapter, Document
from statreport.core.errors import NotComputableError
from statreport.core.language import Citation, Message, Text, _, joined
from statreport.core.presentation import Finding
from statreport.formats import grid
from statreport.formats.excerpt import Limits, excerpt
from statreport.formats.pictures import Pictures
from statreport.formats.references import Work, works
from statreport.formats.sandbox import for_templates
from statreport.formats.voice import Voice, voiced

Paragraph: TypeAlias = tuple[str, Markup]  # its key and its text

_LIMITS = {
    "brief": Limits(rows=30, columns=15, cells=450, kept_rows=12, kept_columns=8),
    "standard": Limits(rows=60, columns=30, cells=900, kept_rows=20, kept_columns=10),
    "full": Limits(rows=1000, columns=60, cells=10_000, kept_rows=100, kept_columns=20),
}
_NOTHING = Markup()
_MARK = "<citation-slot "  # escaped text can't imitate it
_SUMMARIES = ("key", "conclusion", "methods")  # topics whose paragraphs are named after the sections that they sum up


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
    links: dict[str, Markup] = field(default_factory=dict)  # to the printed tables and figures, by their keys
    cited: set[Work] = field(default_factory=set)
    _citations: list[Callable[[], Markup]] = field(default_factory=list)

    @property
    def macros(self) -> Any:
        return self.environment.get_template("macros.html").module

    def numbered(self, kind: str, key: str) -> tuple[str, Message]:
        """The anchor and label of the next table or figure."""
        number = self.counts[kind] = self.counts[kind] + 1
        anchor = f"{kind}-{number}"
        label = _("Table {number}", number=number) if kind == "table" else _("Figure {number}", number=number)
        self.links.setdefault(key, Markup('<a href="#{}">{}</a>').format(anchor, label))
        return anchor, label

    def cite(self, step: str, citation: Citation, within_brackets: bool) -> Markup:
        """A mark for `with_citations`, because a table's number isn't known until it is printed."""
        cited = [works()[key] for key in citation.works if not self.document.omits("references")]
        self.cited.update(cited)

        def text() -> Markup:
            keys = (f"{step}.{citation.table}.table", f"{step}.{citation.figure}.figure")
            items = Markup("; ").join([*(work.short for work in cited), *filter(None, map(self.links.get, keys))])
            return items and Markup("; {}" if within_brackets else " ({})").format(items)

        self._citations.append(text)
        return Markup(f"{_MARK}{len(self._citations) - 1}>")

    def with_citations(self, page: str) -> str:
        start, *rest = page.split(_MARK)
        marked = (piece.partition(">") for piece in rest)
        return start + "".join(f"{self._citations[int(number)]()}{text}" for number, _end, text in marked)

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


@dataclass(frozen=True, eq=False)
class Composer:
    book: Book
    chapter: Chapter
    difference: Text = ""  # from the other analyses of its kind
    _sections: dict[str, bool] = field(default_factory=dict)  # whether each is printed
    _drawn: set[str] = field(default_factory=set)  # the figures' titles

    @cached_property
    def voice(self) -> Voice:
        return Voice(self.chapter.naming, self.book.advise, partial(self.book.cite, self.chapter.id))

    @property
    def title(self) -> Text:
        return _qualified(self.chapter.title, self.difference)

    def block(self, name: str) -> Markup:
        """One block of the analysis's template: "body" or "methods"."""
        template = self.book.environment.get_template(f"analyses/{self.chapter.kind}.html")
        detail = self.book.document.options.detail
        calls = (self.section, self.say, self.paragraph, self.exists, self.table, self.figure, self.explain)
        context = {call.__name__: call for call in calls} | {
            "result": self.chapter.result,
            "brief": detail == "brief",
            "standard": detail != "brief",
            "thorough": detail == "full" or (not self.chapter.lean and detail != "brief"),
            "full": detail == "full",
            "explained": self.book.document.options.explain,
            "alone": not self.chapter.lean,
        }
        with voiced(self.voice):
            return Markup("".join(template.blocks[name](template.new_context(context))))

    def _key(self, *names: object) -> str | None:
        """The key of one of the chapter's pieces, or None if that is omitted."""
        key = ".".join(map(str, (self.chapter.id, *names)))
        if names[0] in _SUMMARIES and len(names) > 1:
            section = str(names[1]).partition(".")[0]
            if not self._key(section, "section") or (self._sections and not any(self._sections.values())):
                return None
        return None if self.book.document.omits(key) else key

    @for_templates
    def section(self, topic: str, title: Text, caller: Callable[[], str]) -> Markup:
        """A numbered section that opens with the topic's findings and, on request, ends with its formulas."""
        self._sections[topic] = bool(self._key(topic, "section"))
        if not self._sections[topic]:
            return _NOTHING
        title = _qualified(self.voice.plain(title), self.difference)
        if any(str(heading.text) == str(title) for heading in self.book.outline):
            title = _qualified(title, self.chapter.title)
        heading = self.book.heading(f"{self.chapter.id}.{topic}", str(title))
        return Markup(self.book.macros.section(heading, self.findings(topic), Markup(caller()) + self.explain(topic)))

    @for_templates
    def say(self, topic: str) -> Markup:
        return Markup(self.book.macros.paragraphs(self.findings(topic)))

    def kept(self, topic: str) -> list[tuple[str, Finding]]:
        """The topic's findings that aren't omitted, with their keys."""
        try:
            found = self.chapter.findings(topic) if self._key(topic) else []
        except NotComputableError as error:
            found = [] if topic in _SUMMARIES else [Finding("main", error.message)]
        return [(key, finding) for finding in found if (key := self._key(topic, finding.name))]

    def findings(self, topic: str) -> list[Paragraph]:
        return self.worded(self.kept(topic), introduced=topic in _SUMMARIES)

    def worded(self, findings: list[tuple[str, Finding]], introduced: bool) -> list[Paragraph]:
        """Among the findings of others of its kind, the first is `introduced` by the analysis's title."""
        texts = [(key, text) for key, finding in findings if (text := self.voice.html(finding.text))]
        if texts and introduced and self.difference:
            texts[0] = texts[0][0], Markup("{}: {}").format(self.title, texts[0][1])
        return texts

    @for_templates
    def paragraph(self, topic: str, name: str, caller: Callable[[], str]) -> Markup:
        """A paragraph of the template's own."""
        key = self._key(topic, name)
        text = key and Markup(caller().strip())
        return Markup(self.book.macros.paragraphs([(key, text)])) if text else _NOTHING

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
        if not key or table is None or table.frame.empty:
            return _NOTHING
        table, (anchor, label) = self.voice.table(table), self.book.numbered("table", key)
        source = self.chapter.result.dataset.origin.name
        title = f"{table.title} ({source})" if source else str(table.title)
        shown = excerpt(table, _LIMITS[self.book.document.options.detail])
        band = [f"{label}. {title}", str(table.remark)]
        blocks = grid.blocks(shown, str(table.corner), band, on_paper=self.book.pictures.embedding != "screen")
        return Markup(self.book.macros.table(key, anchor, label, title, table, shown, blocks))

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
            if key and (own := self._key(name, "figure", index)):
                figures.append(self._figure(own, *self.book.numbered("figure", key), (name, index), chart))
        return _NOTHING.join(figures)

    def key_figure(self) -> Markup:
        """An unnumbered figure for the first page: the first of the key figures that no section has printed."""
        # Where nothing was found, a picture would suggest otherwise.
        verdicts = self.chapter.result.verdicts
        key = None if "none" in (verdicts.get("structure"), verdicts.get("pattern")) else self._key("key", "figure")
        for name in self.chapter.presentation.figures.KEY_FIGURES:
            if key and self._key(name, "figure", 1) and f"{self.chapter.id}.{name}.figure" not in self.book.links:
                with suppress(NotComputableError), voiced(self.voice):
                    for chart in self.chapter.charts(name)[:1]:
                        if str(self.voice.chart(chart).title) not in self._drawn:  # under another name
                            return self._figure(key, "key-figure", None, (name, 1), chart)
        return _NOTHING

    def _figure(self, key: str, anchor: str, label: Message | None, place: tuple[str, int], chart: Chart) -> Markup:
        chart = self.voice.chart(chart)
        self._drawn.add(str(chart.title))
        picture = self.book.pictures.slot((self.chapter.id, *place), chart, joined(chart.title, ". "))
        return Markup(self.book.macros.figure(key, anchor, label, picture, chart.caption))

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


def _qualified(title: Text, addition: Text) -> Text:
    return Message("{title} ({addition})", {"title": title, "addition": addition}) if addition else title
