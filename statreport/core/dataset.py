"""A table as it was read and prepared, with the record of what was done to it."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats, Integers
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, Text, _, joined, listed, ngettext
from statreport.core.options import nearest

Role: TypeAlias = Literal["variable", "labels", "groups", "category", "counts", "left out"]


@frozen
class Column:
    """One column of the file."""

    name: str  # as the report prints it
    original: str  # as the file has it; options may use either
    role: Role
    label: str | None = None  # a longer description, as SPSS and Stata keep
    unit: str | None = None
    detection_limit: float | None = None  # where the file has values such as "<0.5"


@frozen
class Origin:
    """Where the table came from and how it was read. `None` is what doesn't apply."""

    name: str | None = None  # of the file, without its folder
    path: Path | None = None
    digest: Callable[[], str | None] | None = field(default=None, compare=False, repr=False)
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    rows: int = 0  # cases in the table, before any was left out
    empty_rows: int = field(default=0, kw_only=True)  # their count is 0, so no case is lost with them

    @property
    def checksum(self) -> str | None:
        """The file's SHA-256. That of a large file is taken when first asked for, and is None if it has changed."""
        return self.digest() if self.digest else None


@frozen
class FactorSpace:
    """The cases on their principal components, for other analyses to draw and cluster them on."""

    coordinates: Floats  # every case of the dataset, on the retained components and at least two where they exist
    percent: Floats  # of the variance, for each of those components
    retained: int
    names: Sequence[Text]


@dataclass(frozen=True, eq=False)
class ColumnSet:
    """The columns that one option names, such as a response or a second set, for the dataset's cases."""

    names: tuple[str, ...]
    numbers: pd.DataFrame
    categories: pd.DataFrame
    untransformed: pd.DataFrame | None = None

    @property
    def measured(self) -> pd.DataFrame:
        return self.numbers if self.untransformed is None else self.untransformed

    def take(self, rows: Integers) -> "ColumnSet":
        return ColumnSet(
            self.names, self.numbers.iloc[rows], self.categories.iloc[rows], _rows(self.untransformed, rows)
        )


def _rows(part: Any, rows: Integers) -> Any:
    return None if part is None else part.iloc[rows]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Complete, finite numbers for cases by variables.

    Cases have distinct names; where the file gives none, the index holds their positions as integers.
    For distances and correlations, `values` is the whole symmetric matrix.
    """

    values: pd.DataFrame
    categories: pd.DataFrame  # the text columns that don't name the cases, as categoricals; may have gaps
    positions: Integers  # of each case in the table as read, from 1
    columns: tuple[Column, ...] = ()
    groups: "pd.Series[Any] | None" = None  # categorical and named after its column; may have gaps
    kind: Literal["data", "distances", "correlations"] = "data"
    transform: Literal["none", "log", "rank"] = "none"  # already applied to `values`
    origin: Origin = field(default_factory=Origin)
    notes: tuple[Message, ...] = ()
    untransformed: pd.DataFrame | None = None  # `values` before the transform, when there was one
    space: FactorSpace | None = None  # from a PCA earlier in the same report
    sample_of: int | None = None  # the number of analysed cases, where a file read in blocks left only a few here
    factors: tuple[str, ...] = ()  # the categories that are analysed, and not only at hand
    empty_groups: tuple[str, ...] = ()  # those that the table names, and no kept case is in
    blocks: Mapping[str, ColumnSet] = field(default_factory=dict)  # by the options that were given; see `Block`
    counts: "pd.Series[float] | None" = None  # how many cases each row stands for
    history: tuple[Hashable, ...] = ()  # the steps that made it, and a checksum of the rows that they kept
    derived: dict[str, Any] = field(default_factory=dict, init=False, repr=False)  # what analyses share; never copied

    def with_space(self, space: FactorSpace | None) -> "Dataset":
        copy = replace(self, space=space)
        object.__setattr__(copy, "derived", self.derived)
        return copy

    def take(self, rows: Integers) -> "Dataset":
        """Some of the cases."""
        parts = ("values", "categories", "groups", "untransformed", "counts")
        blocks = {option: block.take(rows) for option, block in self.blocks.items()}
        taken = {part: _rows(getattr(self, part), rows) for part in parts}
        # Principal components are found again for the part, but the dimensions of mca and famd are kept.
        space = replace(self.space, coordinates=self.space.coordinates[rows]) if self.space and self.factors else None
        return replace(self, **taken, positions=self.positions[rows], blocks=blocks, space=space)

    def block(self, option: str) -> ColumnSet:
        """Empty if the option wasn't given."""
        return self.blocks.get(option) or ColumnSet((), self.values[[]], self.categories[[]])

    @property
    def measured(self) -> pd.DataFrame:
        """The variables before any transform."""
        return self.values if self.untransformed is None else self.untransformed

    @property
    def all_measured(self) -> pd.DataFrame:
        """With the numbers of the blocks and the counts, in the order of the file."""
        others = [*(block.measured for block in self.blocks.values()), *([] if self.counts is None else [self.counts])]
        if not others:
            return self.measured
        whole = pd.concat([self.measured, *others], axis=1)
        return whole.loc[:, ~whole.columns.duplicated()][[each.name for each in self.columns if each.name in whole]]

    @property
    def all_factors(self) -> list[str]:
        """With the categories of the blocks."""
        return list(dict.fromkeys([*self.factors, *(str(name) for b in self.blocks.values() for name in b.categories)]))

    def is_like(self, other: "Dataset") -> bool:
        """Whether both are the same source under the same preparation."""
        return self.derived is other.derived or (self.history == other.history and self._identity == other._identity)

    @property
    def _identity(self) -> Hashable:
        """A frame has no checksum, so its cells give one."""
        if "identity" not in self.derived:
            frames = () if self.origin.checksum else (self.all_measured, self.categories)
            cells = [_checksum(column) for frame in frames for _name, column in frame.items()]
            used = frozenset(column.name for column in self.columns if column.role != "left out")
            named = (self.cases.name, getattr(self.groups, "name", None))
            self.derived["identity"] = self.origin, self.origin.checksum, used, named, *cells
        identity: Hashable = self.derived["identity"]
        return identity

    @cached_property
    def matrix(self) -> Floats:
        """`values` as a read-only array, without a copy."""
        view: Floats = self.values.to_numpy(dtype=np.float64).view()
        view.flags.writeable = False
        return view

    @property
    def cases(self) -> pd.Index:
        return self.values.index

    @property
    def grouping(self) -> str:
        """The name of the groups' column; empty if there is none."""
        return "" if self.groups is None else str(self.groups.name)

    @property
    def variables(self) -> pd.Index:
        return self.values.columns

    @property
    def n(self) -> int:
        return self.values.shape[0]

    @property
    def analysed(self) -> int:
        return self.sample_of or self.n

    @property
    def p(self) -> int:
        return self.values.shape[1]

    @property
    def detection_limits(self) -> dict[str, float]:
        """Those that the file gives for the variables."""
        return {it.name: it.detection_limit for it in self.columns if it.detection_limit and it.name in self.variables}

    def select_columns(self, selection: Iterable[str | int], option: str) -> list[str]:
        """The printed names of the columns that an option gives by name, position or range."""
        found = select(selection, [[c.name for c in self.columns], [c.original for c in self.columns]], option)
        return [self.columns[index].name for index in found]

    def variable_names(self, selection: Iterable[str | int], option: str) -> list[str]:
        """The numeric columns that an option names, in its own order."""
        names = [name for item in selection for name in self.select_columns([item], option)]
        if others := [name for name in names if name not in self.all_measured]:
            raise StatreportError(_("These are not among the analysed variables: {names}.", names=others), option)
        return names

    def by_variable(self, given: Mapping[str, float], option: str) -> dict[str, float]:
        return {name: value for key, value in given.items() for name in self.variable_names([key], option)}

    def select_cases(self, selection: Iterable[str | int], option: str) -> Integers:
        """The rows of `values` that an option gives by name, or by position in the table as read."""
        names = [""] * max(self.origin.rows, int(self.positions.max()))
        if not pd.api.types.is_integer_dtype(self.cases):
            for position, name in zip(self.positions, self.cases, strict=True):
                names[position - 1] = name
        wanted = np.array(select(selection, [names], option, cases=True), dtype=np.intp) + 1
        return np.flatnonzero(np.isin(self.positions, wanted))


def _checksum(column: "pd.Series[Any]") -> int:
    return zlib.crc32(column.to_numpy().tobytes() if column.dtype.kind == "f" else "\n".join(map(str, column)).encode())


def excluded_note(cases: pd.Index) -> Message:
    return ngettext(
        "{n} case was left out by choice: {names}.",
        "{n} cases were left out by choice: {names}.",
        len(cases),
        names=listed(cases, total=len(cases)),
    )


_RANGE = re.compile(r"(\d+)(?:\s*[-–:]\s*(\d+))?")


def select(
    selection: Iterable[str | int], namings: Sequence[Sequence[str]], option: str, *, cases: bool = False
) -> list[int]:
    """Indices, in order and without repeats, for names, positions from 1 and ranges. A name wins over a position."""
    known = {name: index for names in reversed(namings) for index, name in enumerate(names) if name}
    count = len(namings[0])
    found: set[int] = set()
    for item in selection:
        text = " ".join(unicodedata.normalize("NFC", str(item)).split())
        if text in known:
            found.add(known[text])
        elif span := _RANGE.fullmatch(text):
            first, last = int(span[1]), int(span[2] or span[1])
            if not 1 <= first <= last <= count:
                message = _("There is no position {text}: give positions from 1 to {count}.", text=text, count=count)
                raise StatreportError(message, option)
            found.update(range(first - 1, last))
        else:
            raise StatreportError(_unknown(text, list(known), cases), option)
    return sorted(found)


def _unknown(name: str, known: list[str], cases: bool) -> Message:
    if cases:
        hint = nearest(name, known[:10_000]) or _("Give a case's name or its position in the table.")
        return joined([_("There is no case '{name}'.", name=name), hint])
    hint = nearest(name, known) or _("The columns are {names}.", names=listed(known))
    return joined([_("There is no column '{name}'.", name=name), hint])
