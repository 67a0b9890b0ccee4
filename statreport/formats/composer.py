"""What an analysis's template can call: sections, findings, tables and figures, numbered through the report."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TypeAlias

from markupsafe import Markup

from statreport.core.chart import Chart
from statreport.core.document import Chapter
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, Text, _, joined
from statreport.core.presentation import Finding
from statreport.formats import grid
from statreport.formats.book import Book
from statreport.formats.editing import Editor, Kind
from statreport.formats.excerpt import Limits, excerpt
from statreport.formats.sandbox import for_templates
from statreport.formats.voice import Voice, voiced

Paragraph: TypeAlias = tuple[str, Markup]  # its key and its text

_LIMITS = {
    "brief": Limits(rows=30, columns=15, cells=450, kept_rows=12, kept_columns=8),
    "standard": Limits(rows=60, columns=30, cells=900, kept_rows=20, kept_columns=10),
    "full": Limits(rows=1000, columns=60, cells=10_000, kept_rows=100, kept_columns=20),
}
_NOTHING = Markup()
_SUMMARIES = ("key", "conclusion", "methods")  # topics whose paragraphs are named after the sections that they sum up


@dataclass(frozen=True, eq=False)
class Composer:
    editor: Editor
    chapter: Chapter
    difference: Text = ""  # from the other analyses of its kind
    _sections: dict[str, bool] = field(default_factory=dict)  # whether each is printed
    _drawn: set[str] = field(default_factory=set)  # the figures' titles

    @property
    def book(self) -> Book:
        return self.editor.book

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
            if not self._is_shown(section, "section") or (self._sections and not any(self._sections.values())):
                return None
        return None if self.book.document.omits(key) else key

    def _is_shown(self, *names: object) -> bool:
        key = self._key(*names)
        return bool(key and not self.editor.of(key).hidden)

    @for_templates
    def section(self, topic: str, title: Text, caller: Callable[[], str]) -> Markup:
        """A numbered section that opens with the topic's findings and, on request, ends with its formulas."""
        self._sections[topic] = self._is_shown(topic, "section")
        if not (key := self._key(topic, "section")):
            self.book.unprinted[f"{self.chapter.id}.{topic}"] = _qualified(title, self.chapter.title)
            return _NOTHING
        title = _qualified(self.voice.plain(title), self.difference)
        if any(str(heading.text) == str(title) for heading in self.book.outline):
            title = _qualified(title, self.chapter.title)
        html = _NOTHING
        if heading := self.editor.heading(f"{self.chapter.id}.{topic}", title):
            html = self.book.macros.section(heading, self.findings(topic), Markup(caller()) + self.explain(topic))
        return Markup(html) + self.editor.closing(key, "section")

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
        for key, text in texts:
            self.editor.release(key, text)
        openings = {key: _qualified(finding.owner, self.difference) for key, finding in findings if finding.owner}
        if texts and introduced and self.difference:
            openings[texts[0][0]] = self.title
        return [(key, Markup("{}: {}").format(openings[key], text) if key in openings else text) for key, text in texts]

    @for_templates
    def paragraph(self, topic: str, name: str, caller: Callable[[], str]) -> Markup:
        """A paragraph of the template's own."""
        key = self._key(topic, name)
        if not key or not (text := Markup(caller().strip())):
            return _NOTHING
        self.editor.release(key, text)
        return Markup(self.book.macros.paragraphs([(key, text)]))

    @for_templates
    def exists(self, name: str) -> bool:
        """Whether these data give such a table."""
        try:
            return self.chapter.table(name) is not None
        except NotComputableError:
            return False

    @for_templates
    def table(self, name: str) -> Markup:
        if not (key := self._key(name, "table")):
            return _NOTHING
        try:
            table = self.chapter.table(name)
        except NotComputableError as error:
            return self._absent(key, "table", _("A table is left out here. {reason}", reason=error.message))
        if table is None or table.frame.empty:
            return _NOTHING
        table = self.voice.table(table)
        source = self.chapter.result.dataset.origin.name
        title = f"{table.title} ({source})" if source else str(table.title)
        if self.editor.of(key).hidden:
            self.editor.title(key, "table", title)
            return self.editor.closing(key, "table")
        anchor, label = self.book.numbered("table", key)
        title = self.editor.title(key, "table", title, label)
        shown = excerpt(table, _LIMITS[self.book.document.options.detail])
        band = [f"{label}. {title}", str(table.remark)]
        blocks = grid.blocks(shown, str(table.corner), band, on_paper=not self.book.pictures.on_screen)
        html = self.book.macros.table(key, anchor, label, title, table, shown, blocks)
        return Markup(html) + self.editor.closing(key, "table")

    def _absent(self, key: str, kind: Kind, reason: Message) -> Markup:
        html = _NOTHING if self.editor.of(key).hidden else self.book.macros.absent(key, reason)
        return Markup(html) + self.editor.closing(key, kind)

    @for_templates
    def figure(self, name: str, *, most: int | None = None) -> Markup:
        """A numbered figure, or at most so many of a series."""
        if not (key := self._key(name, "figure")):
            return _NOTHING
        if self.editor.of(key).hidden:
            return self.editor.closing(key, "figure")
        try:
            charts = self.chapter.charts(name)
        except NotComputableError as error:
            return self._absent(key, "figure", _("A figure is left out here. {reason}", reason=error.message))
        figures = []
        for index, chart in enumerate(charts[:most], 1):
            if own := self._key(name, "figure", index):
                figures.append(self._figure(own, key, (name, index), chart))
        return _NOTHING.join(figures)

    def key_figure(self) -> Markup | None:
        """An unnumbered figure for the first page: the first of the key figures that no section has printed."""
        # Where nothing was found, a picture would suggest otherwise.
        verdicts = self.chapter.result.verdicts
        key = None if "none" in (verdicts.get("structure"), verdicts.get("pattern")) else self._key("key", "figure")
        for name in self.chapter.presentation.figures.KEY_FIGURES:
            is_wanted = self._is_shown(name, "figure") and self._is_shown(name, "figure", 1)
            if key and is_wanted and f"{self.chapter.id}.{name}.figure" not in self.book.links:
                with suppress(NotComputableError), voiced(self.voice):
                    for chart in self.chapter.charts(name)[:1]:
                        if str(self.voice.chart(chart).title) not in self._drawn:  # under another name
                            return self._figure(key, None, (name, 1), chart)
        return None

    def _figure(self, key: str, series: str | None, place: tuple[str, int], chart: Chart) -> Markup:
        """The first page's figure belongs to no series, and has no number."""
        chart = self.voice.chart(chart)
        self._drawn.add(str(chart.title))
        if self.editor.of(key).hidden:
            self.editor.title(key, "figure", str(chart.title))
            return self.editor.closing(key, "figure")
        anchor, label = self.book.numbered("figure", series, key) if series else ("key-figure", "")
        caption = self.editor.caption(key, self.voice.html(chart.caption), label)
        picture = self.book.pictures.slot((self.chapter.id, *place), chart, joined(chart.title, ". "))
        html = self.book.macros.figure(key, anchor, label, picture, caption)
        return Markup(html) + self.editor.closing(key, "figure")

    @for_templates
    def explain(self, topic: str) -> Markup:
        try:
            steps = self.chapter.explanations(topic) if self.book.document.options.explain else []
        except NotComputableError:
            return _NOTHING  # the section has said why
        keyed = [(key, step) for number, step in enumerate(steps, 1) if (key := self._key(topic, "formula", number))]
        shown = [
            (key, step, self.book.pictures.slot(step.formula, step.formula, step.formula.tex))
            for key, step in keyed
            if not self.editor.of(key).hidden
        ]
        closings = [self.editor.closing(key, "box", _("How it is computed")) for key, _step in keyed]
        return Markup(self.book.macros.explanations(shown)) + _NOTHING.join(closings)


def _qualified(title: Text, addition: Text) -> Text:
    return Message("{title} ({addition})", {"title": title, "addition": addition}) if addition else title
