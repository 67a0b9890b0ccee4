"""A table, or a run of its rows, with named columns of numbers or text. No column has a role yet."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.dataset import Origin
from statreport.core.errors import StatreportError
from statreport.core.language import Message, _, joined, ngettext
from statreport.reading import limits
from statreport.reading.cells import Objects
from statreport.reading.spelling import NUMBER, brief, meaning, shown

# A coded column has both numbers and their labels.
Kind: TypeAlias = Literal["number", "text", "date", "coded"]


@dataclass(frozen=True)
class Heading:
    """What is known of the columns. The mappings go by position, from 0."""

    names: Sequence[str]
    unnamed: frozenset[int] = frozenset()  # these were given a name here
    kinds: Sequence[Kind] = ()
    units: Mapping[int, str] = field(default_factory=dict)
    labels: Mapping[int, str] = field(default_factory=dict)
    levels: Mapping[int, Sequence[str]] = field(default_factory=dict)  # the order of a factor's values
    computed: frozenset[int] = frozenset()  # the user made these, so no rule takes them for totals or codes
    index_name: str = ""  # of a frame's index, whose values are the texts of the column INDEX


INDEX = -1
GAPS = frozenset(["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "-", "–", ".", ":", "?"])  # among texts


@dataclass(frozen=True)
class RawTable:
    heading: Heading
    numbers: Floats  # every column; NaN wherever there is no number
    texts: Mapping[int, Objects]  # the columns whose spelling matters
    strays: Mapping[int, Mapping[int, str]]  # by column and row, what is no number in a column of numbers
    rows: Integers  # where to find each row in the file
    origin: Origin = field(default_factory=Origin)
    notes: tuple[Message, ...] = ()  # of a piece: on everything read so far
    done: float = 1.0  # of a piece: the share of the file that ends with it
    history: tuple[Hashable, ...] = ()  # the steps of preparation that it has been through
    condition: Floats | None = None  # for each row, 1 if it is to be kept, 0 if not, and NaN if that is unknown
    checks: tuple[Callable[[Booleans, pd.Index], None], ...] = ()  # given the rows in use and their names, may refuse

    def __len__(self) -> int:
        return len(self.numbers)

    def text(self, column: int) -> Objects:
        """Any column as text, with "" for a gap."""
        if column in self.texts:
            return self.texts[column]
        distinct, codes = np.unique(self.numbers[:, column], return_inverse=True)
        texts = np.array([shown(value) for value in distinct.tolist()], dtype=object)[codes]
        for row, word in self.strays.get(column, {}).items():
            texts[row] = word
        return texts

    def words(self, row: int) -> list[str]:
        """The texts in one row, from left to right."""
        found = {column: texts[row] for column, texts in self.texts.items()}
        found |= {column: words[row] for column, words in self.strays.items() if row in words}
        return [found[column] for column in sorted(found) if found[column]]

    def after(self, step: Hashable, *notes: Message) -> "RawTable":
        return replace(self, history=(*self.history, step), notes=(*self.notes, *notes))

    def head(self, count: int) -> "RawTable":
        return self.take(slice(count))

    def take(self, rows: Integers | slice) -> "RawTable":
        """These rows, without the condition and the checks."""
        strays = {}
        if self.strays:
            places = np.full(len(self), -1)
            places[rows] = np.arange(len(places[rows]))
            for column, words in self.strays.items():
                if kept := {int(places[row]): word for row, word in words.items() if places[row] >= 0}:
                    strays[column] = kept
        texts = {column: texts[rows] for column, texts in self.texts.items()}
        cells = {"numbers": self.numbers[rows], "texts": texts, "strays": strays, "rows": self.rows[rows]}
        return replace(self, **cells, condition=None, checks=())  # type: ignore[arg-type]

    def columns(self, kept: Sequence[int]) -> "RawTable":
        places = {INDEX: INDEX} | {old: new for new, old in enumerate(kept)}
        return self._arranged([(self, places)], self.numbers[:, list(kept)])

    def beside(self, other: "RawTable") -> "RawTable":
        width = len(self.heading.names)
        own = {at: at for at in range(INDEX, width)}
        added = {at: width + at for at in range(len(other.heading.names))}
        return self._arranged([(self, own), (other, added)], np.hstack([self.numbers, other.numbers]))

    def _arranged(self, parts: Sequence[tuple["RawTable", Mapping[int, int]]], numbers: Floats) -> "RawTable":
        """Each part is a table, with the new place of each of its columns that stays."""

        def moved(by_column: Callable[["RawTable"], Mapping[int, Any]]) -> dict[int, Any]:
            found = {to[at]: item for part, to in parts for at, item in by_column(part).items() if at in to}
            return dict(sorted(found.items()))

        heading = Heading(
            list(moved(lambda part: dict(enumerate(part.heading.names))).values()),
            frozenset(moved(lambda part: dict.fromkeys(part.heading.unnamed))),
            list(moved(lambda part: dict(enumerate(part.heading.kinds))).values()),
            moved(lambda part: part.heading.units),
            moved(lambda part: part.heading.labels),
            moved(lambda part: part.heading.levels),
            frozenset(moved(lambda part: dict.fromkeys(part.heading.computed))),
            self.heading.index_name,
        )
        texts, strays = moved(lambda part: part.texts), moved(lambda part: part.strays)
        return replace(self, heading=heading, numbers=numbers, texts=texts, strays=strays)


def refuse_strays(table: RawTable, columns: Iterable[int], needed: Booleans, cases: pd.Index) -> None:
    """A word among the numbers that are used is for the user to correct."""
    strays = [(row, at) for at in table.strays.keys() & columns for row in table.strays[at] if needed[row]]
    if not strays:
        return
    row, column = min(strays)
    text, is_named = table.strays[column][row], cases.dtype.kind != "i"
    place = {"name": table.heading.names[column], "text": brief(text), "row": int(table.rows[row])}
    if is_named:
        where = _(
            "Row {row} ({case}) has '{text}' in the column '{name}', where a number belongs.",
            case=brief(cases[row]),
            **place,
        )
    else:
        where = _("Row {row} has '{text}' in the column '{name}', where a number belongs.", **place)
    said = [where]
    if meaning(text)[0] == NUMBER:
        said.append(_("It has another decimal mark or unit than the other numbers."))
    if len(strays) > 1:
        said.append(ngettext("There is {n} more such cell.", "There are {n} more such cells.", len(strays) - 1))
    said.append(_("Correct the cell, empty it if the value is unknown, or leave the column out with {--exclude}."))
    if column == 0 and not is_named:
        said.append(_("If the column names the cases, give it in {--labels}."))
    raise StatreportError(joined(said))


def joined_pieces(pieces: Iterable[RawTable], *, whole_file: bool = False) -> RawTable:
    """One table. The numbers of a whole file go straight into one block, so that they are never held twice."""
    numbers: Floats = np.empty((0, 0))
    count = 0
    texts: dict[int, list[Objects]] = {}
    strays: dict[int, dict[int, str]] = {}
    rows = []
    for piece in pieces:
        if whole_file and not count and piece.done == 1:
            numbers = piece.numbers
        else:
            end, width = count + len(piece), piece.numbers.shape[1]
            limits.check_shape(end, width)
            if end > len(numbers):
                # Memory that is never written to costs nothing, so the guess may be generous.
                expected = min(1.5 * end / piece.done, limits.CELLS / width) if whole_file else 2 * end
                numbers, earlier = np.empty((max(end, int(expected)), width)), numbers[:count]
                numbers[:count] = earlier.reshape(count, width)
                del earlier
            numbers[count:end] = piece.numbers
        for column, column_texts in piece.texts.items():
            texts.setdefault(column, []).append(column_texts)
        for column, words in piece.strays.items():
            strays.setdefault(column, {}).update({count + row: word for row, word in words.items()})
        rows.append(piece.rows)
        count += len(piece)
    whole_texts = {column: np.concatenate(parts) for column, parts in texts.items()}
    return replace(piece, numbers=numbers[:count], texts=whole_texts, strays=strays, rows=np.concatenate(rows))


def numbered(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names made distinct, as "a", "a (2)"; and those that were repeated."""
    taken = set(names)
    if len(taken) == len(names):
        return list(names), []
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct, [name for name, count in seen.items() if count > 1]


def repeats_note(repeated: Sequence[str]) -> list[Message]:
    return [_("Repeated names were numbered to tell them apart: {names}.", names=list(repeated))] if repeated else []


def heading_of(names: Sequence[str]) -> tuple[Heading, list[Message]]:
    """Columns without a name become V1, V2 and so on, by their position."""
    # "Unnamed: 0" is what pandas makes of an empty header, and it is often saved again.
    blank = [not name or name.startswith(("Unnamed: ", "__index_level_")) for name in names]
    taken = set(names)
    given = [f"V{at}" if f"V{at}" not in taken else f"V{at}'" for at in range(1, len(names) + 1)] if any(blank) else []
    distinct, repeated = numbered([given[at] if blank[at] else name for at, name in enumerate(names)])
    return Heading(distinct, frozenset(np.flatnonzero(blank).tolist())), repeats_note(repeated)
