"""A report's contents, as every format sees them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any, TypeAlias

from statreport.core.chart import Chart
from statreport.core.comment import Comment as Comment
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.language import Message, Text, _
from statreport.core.report_options import ReportOptions
from statreport.core.result import Explanation, Finding, Pieces, Result, Summary
from statreport.core.table import Table


@dataclass(frozen=True)
class Skipped:
    """An analysis that these data don't allow."""

    title: Text
    reason: Text

    @property
    def note(self) -> Message:
        return _("The part '{part}' was left out. {reason}", part=self.title, reason=self.reason)


@dataclass(frozen=True, eq=False)
class Chapter:
    """A result with the tables, figures and findings that stand beside its class, each made once and on demand.

    A maker returns None for what wasn't asked for, and raises `NotComputableError` for what doesn't exist.
    """

    result: Result
    key: str  # the analysis's name, with a number when a report has it twice
    _made: dict[tuple[str, str], Any] = field(default_factory=dict, repr=False)

    def module(self, name: str) -> Any:
        return import_module(f"{type(self.result).__module__.rpartition('.')[0]}.{name}")

    @property
    def title(self) -> Text:
        title: Text = import_module(type(self.result).__module__.rpartition(".")[0]).ANALYSIS.title
        return title

    @property
    def table_makers(self) -> Pieces:
        makers: Pieces = self.module("tables").TABLES
        return makers

    @property
    def chart_makers(self) -> Pieces:
        makers: Pieces = self.module("figures").FIGURES
        return makers

    @property
    def finders(self) -> Pieces:
        finders: Pieces = self.module("findings").FINDINGS
        return finders

    def table(self, name: str) -> Table | None:
        if ("table", name) not in self._made:
            self._made["table", name] = self.table_makers[name](self.result)
        table: Table | None = self._made["table", name]
        return table

    def charts(self, name: str) -> Sequence[Chart]:
        """Not kept, because a chart's numbers may already be in one language."""
        made = self.chart_makers[name](self.result)
        return [made] if isinstance(made, Chart) else made or []

    def findings(self, topic: str) -> list[Finding]:
        if ("findings", topic) not in self._made:
            self._made["findings", topic] = list(self.finders[topic](self.result))
        found: list[Finding] = self._made["findings", topic]
        return found

    def explanations(self, topic: str) -> list[Explanation]:
        explain = self.module("explanations").EXPLANATIONS.get(topic)
        return list(explain(self.result)) if explain else []

    def summary(self) -> Summary:
        summary: Summary = self.module("tables").summary(self.result)
        return summary


Part: TypeAlias = Chapter | Comment | Skipped


@dataclass(frozen=True, eq=False)
class Document:
    parts: Sequence[Part]
    options: ReportOptions
    remarks: list[Message] = field(
        default_factory=list
    )  # what a format wants the user told, such as a change of engine

    @cached_property
    def chapters(self) -> list[Chapter]:
        return [part for part in self.parts if isinstance(part, Chapter)]

    @cached_property
    def datasets(self) -> list[Dataset]:
        """One for each different table, or different preparation of a table."""
        distinct: dict[Any, Dataset] = {}
        for chapter in self.chapters:
            distinct.setdefault(dataset_identity(chapter.result.dataset), chapter.result.dataset)
        return list(distinct.values())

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
        """Every table with its key. Why any is missing is added to `absent`."""
        for chapter in self.chapters:
            for name in chapter.table_makers:
                key = f"{chapter.key}.{name}"
                try:
                    table = chapter.table(name)
                except NotComputableError as error:
                    absent.append(_("The table {key} was left out. {reason}", key=key, reason=error.message))
                    continue
                if table is not None:
                    yield key, table


def dataset_identity(data: Dataset) -> tuple[Any, ...]:
    """Equal for two readings of one table with the same options."""
    corner = data.values.iloc[:50, :50].to_numpy().tobytes()
    names = (*data.variables[:50], *data.categories.columns[: 0 if data.p else None])
    return data.origin, data.values.shape, names, corner, data.transform, getattr(data.groups, "name", None)
