"""What an analysis's modules must hold for a report to present its result. mypy checks each against this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Generic, Protocol, TypeAlias, TypeVar

from statreport.core.frozen import frozen
from statreport.core.language import Message, Text, joined

if TYPE_CHECKING:
    from statreport.core.chart import Chart, Formula
    from statreport.core.dataset import Dataset
    from statreport.core.table import Table

Shown = TypeVar("Shown", contravariant=True)
Fitted = TypeVar("Fitted")
Chosen = TypeVar("Chosen")
Maker = TypeVar("Maker", bound=Callable[..., object])


class Finding:
    """A paragraph. Its name says what it is about, whatever the verdict, so that an edit or omission stays with it.

    One without sentences is left out.
    """

    def __init__(self, name: str, *sentences: Text, vital: bool = False, owner: Text = "") -> None:
        self.name, self.text, self.is_empty = name, joined(sentences), not sentences
        self.vital = vital  # it changes how the rest reads, so the first page keeps it however full it is
        self.owner = owner  # the method to name before it, where another one numbers its clusters alike

    def __str__(self) -> str:
        return str(self.text)


@frozen
class Explanation:
    """One step for `--explain`: what is done, its formula, and one value worked out from the user's data."""

    step: Text
    formula: "Formula"
    worked: Text


Prose: TypeAlias = Iterable[Message | Finding]  # the bare sentences together make the paragraph "main"
Summary: TypeAlias = Iterable["Text | Table"]

# A maker returns None for what wasn't asked for, and raises `NotComputableError` for what doesn't exist.
TableMaker: TypeAlias = Callable[[Shown], "Table | None"]
Tables: TypeAlias = Mapping[str, TableMaker[Shown]]
Figures: TypeAlias = Mapping[str, Callable[[Shown], "Chart | Sequence[Chart] | None"]]
Findings: TypeAlias = Mapping[str, Callable[[Shown], Prose]]
Explanations: TypeAlias = Mapping[str, Callable[[Shown], Iterable[Explanation]]]


def per_case(maker: TableMaker[Fitted]) -> TableMaker[Fitted]:
    """The same table, marked as one whose columns belong beside the data."""
    return lambda result: (table := maker(result)) and replace(table, per_case=True)


def only_if(applies: Callable[[Fitted], object], tables: Tables[Fitted]) -> Tables[Fitted]:
    """The same tables, for the results that have a use for them."""

    def guarded(maker: TableMaker[Fitted]) -> TableMaker[Fitted]:
        return lambda result: maker(result) if applies(result) else None

    return {name: guarded(maker) for name, maker in tables.items()}


def named(*makers: Maker, **others: Maker) -> dict[str, Maker]:
    """Functions by their own names, and others by the names given."""
    return {maker.__name__: maker for maker in makers} | others


class _TablesModule(Protocol[Fitted]):
    TABLES: Tables[Fitted]

    def summary(self, result: Fitted, /) -> Summary: ...


class _FiguresModule(Protocol[Fitted]):
    FIGURES: Figures[Fitted]

    @property
    def KEY_FIGURES(self) -> Sequence[str]: ...


class _FindingsModule(Protocol[Fitted]):
    FINDINGS: Findings[Fitted]


class _ExplanationsModule(Protocol[Fitted]):
    EXPLANATIONS: Explanations[Fitted]


@frozen
class Presentation(Generic[Chosen, Fitted]):
    """How data and the chosen options become a result, and the modules that present it."""

    fit: Callable[["Dataset", Chosen], Fitted]
    tables: _TablesModule[Fitted]
    figures: _FiguresModule[Fitted]
    findings: _FindingsModule[Fitted]
    explanations: _ExplanationsModule[Fitted]
