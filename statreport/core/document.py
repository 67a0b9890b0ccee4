"""A report's contents, as every format sees them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from statreport.core.chart import Chart
from statreport.core.comment import Comment as Comment
from statreport.core.dataset import Dataset
from statreport.core.edit import Edit
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.core.language import Message, Text, _
from statreport.core.naming import Naming
from statreport.core.presentation import Explanation, Finding, Presentation
from statreport.core.report_options import ReportOptions
from statreport.core.result import Result
from statreport.core.table import Table


@frozen
class Skipped:
    """An analysis that these data don't allow."""

    kind: str
    title: Text
    reason: Text
    id: str = ""

    @property
    def note(self) -> Message:
        return _("The part '{part}' was left out. {reason}", part=self.title, reason=self.reason)


@dataclass(frozen=True, eq=False)
class Chapter:
    """A result with its tables, figures and findings, which are made on demand."""

    kind: str  # the analysis's name
    title: Text
    result: Result
    presentation: Presentation[Any, Any]
    id: str = ""
    own_title: str = ""  # the author's, added to its headings
    lean: bool = False  # one of the whole exploration, which prints less of each analysis
    _tables: dict[str, Table | None] = field(default_factory=dict, repr=False)

    @cached_property
    def naming(self) -> Naming:
        return Naming.of(self.result.dataset, set(self.result.options.rename.values()))

    def table(self, name: str) -> Table | None:
        if name not in self._tables:
            self._tables[name] = self.presentation.tables.TABLES[name](self.result)
        return self._tables[name]

    def tables(self, absent: list[Message]) -> Iterator[tuple[str, Table]]:
        """Every table with its key. Why any is missing is added to `absent`."""
        for name in self.presentation.tables.TABLES:
            key = f"{self.id}.{name}"
            try:
                if table := self.table(name):
                    yield key, table
            except NotComputableError as error:
                absent.append(_("The table {key} was left out. {reason}", key=key, reason=error.message))

    def charts(self, name: str) -> Sequence[Chart]:
        """Not kept, because a chart's numbers may already be in one language."""
        made = self.presentation.figures.FIGURES[name](self.result)
        return [made] if isinstance(made, Chart) else made or []

    def findings(self, topic: str) -> list[Finding]:
        """The topic's paragraphs. Its bare sentences make one, which stands where the first of them came."""
        find = self.presentation.findings.FINDINGS.get(topic)
        offered = find(self.result) if find else ()
        found = [item for item in offered if not (isinstance(item, Finding) and item.is_empty)]
        bare = [item for item in found if isinstance(item, Message)]
        paragraphs = [item for item in found if isinstance(item, Finding)]
        if bare:
            paragraphs.insert(found.index(bare[0]), Finding("main", *bare))
        return paragraphs

    def explanations(self, topic: str) -> list[Explanation]:
        explain = self.presentation.explanations.EXPLANATIONS.get(topic)
        return list(explain(self.result)) if explain else []


Part: TypeAlias = Chapter | Comment | Skipped


@dataclass(frozen=True, eq=False)
class Document:
    parts: Sequence[Part]
    options: ReportOptions
    omitted: Sequence[str] = ()  # the option `omit`, in terms of the parts' ids
    edits: Mapping[str, Edit] = field(default_factory=dict)  # by the keys of the pieces
    remarks: list[Message] = field(default_factory=list)  # what a format wants the user told

    @cached_property
    def chapters(self) -> list[Chapter]:
        return [part for part in self.parts if isinstance(part, Chapter)]

    @cached_property
    def datasets(self) -> list[Dataset]:
        """One for each different table, or different preparation of a table."""
        distinct: list[Dataset] = []
        for data in (chapter.result.dataset for chapter in self.chapters):
            if not any(map(data.is_like, distinct)):
                distinct.append(data)
        return distinct

    @property
    def title(self) -> Text:
        if self.options.title:
            return self.options.title
        return self.chapters[0].title if len(self.chapters) == 1 else _("Statistical report")

    @property
    def notes(self) -> list[Message]:
        notes = [note for chapter in self.chapters for note in chapter.result.dataset.notes]
        for part in self.parts:
            notes += (
                part.result.notes if isinstance(part, Chapter) else [part.note] if isinstance(part, Skipped) else []
            )
        return list({str(note): note for note in notes}.values())

    def tables(self, absent: list[Message]) -> Iterator[tuple[str, Table]]:
        return (keyed for chapter in self.chapters for keyed in chapter.tables(absent))

    def omits(self, key: str) -> bool:
        """An omission covers the keys that begin with it: pca.cases covers pca.cases.figure.1."""
        return any(f"{key}.".startswith(f"{start}.") for start in self.omitted)
