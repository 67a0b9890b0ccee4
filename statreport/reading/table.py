"""A table, or a run of its rows, with named columns of numbers or text. No column has a role yet."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import field, replace
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.dataset import Origin
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, Text, _, about, joined, listed, ngettext
from statreport.reading import limits
from statreport.reading.cells import Objects
from statreport.reading.spelling import NUMBER, brief, meaning, shown

# A coded column has both numbers and their labels.
Kind: TypeAlias = Literal["number", "text", "date", "coded"]


@frozen
class Heading:
    """What is known of the columns. The mappings go by position, from 0."""

    names: Sequence[str]
    unnamed: frozenset[int] = frozenset()  # these were given a name here
    kinds: Sequence[Kind] = ()
    units: Mapping[int, str] = field(default_factory=dict)
    labels: Mapping[int, str] = field(default_factory=dict)
    levels: Mapping[int, Sequence[str]] = field(default_factory=dict)  # the order of a factor's values
    computed: frozenset[int] = frozenset()  # the user made these, so no rule takes them for totals or codes
    scores: Mapping[int, Mapping[str, float]] = field(default_factory=dict)  # of answers in words; NaN is a gap
    scales: frozenset[int] = frozenset()  # the coded columns that are variables, as a questionnaire's items are
    limits: Mapping[int, float] = field(default_factory=dict)  # of detection, as in "<0.5"
    letters: Mapping[int, str] = field(default_factory=dict)  # of a workbook's columns
    index_name: str = ""  # of a frame's index, whose values are the texts of the column INDEX


INDEX = -1
GAPS = frozenset(["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "-", "–", ".", ":", "?"])  # among texts


@frozen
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
        are_codes = ((distinct % 1 == 0) & (np.abs(distinct) < 1e15)).all()  # integers are spelled much faster
        spelled = map(str, distinct.astype(np.int64).tolist()) if are_codes else map(shown, distinct.tolist())
        texts = np.array(list(spelled), dtype=object)[codes]
        for row, word in self.strays.get(column, {}).items():
            texts[row] = word
        return texts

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

        def moved(of_table: Callable[["RawTable"], Mapping[int, Any]]) -> dict[int, Any]:
            found = {to[at]: item for part, to in parts for at, item in of_table(part).items() if at in to}
            return dict(sorted(found.items()))

        def arranged(name: str) -> Any:
            """One field of the heading, which is a mapping, a set or a list by column."""
            own = getattr(self.heading, name)
            if isinstance(own, frozenset):
                return frozenset(moved(lambda part: dict.fromkeys(getattr(part.heading, name))))
            if isinstance(own, Mapping):
                return moved(lambda part: getattr(part.heading, name))
            return list(moved(lambda part: dict(enumerate(getattr(part.heading, name)))).values())

        heading = replace(self.heading, **{name: arranged(name) for name in vars(self.heading) if name != "index_name"})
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
    if column in table.heading.letters:
        cell = f"{table.heading.letters[column]}{place.pop('row')}"
        named = f"{cell} ({brief(cases[row])})" if is_named else cell
        where = _("The cell {cell} has '{text}' in the column '{name}', where a number belongs.", cell=named, **place)
    elif is_named:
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
    if column in table.heading.scores:
        said.append(_("If it is an answer, give the whole scale in {--answers}."))
    # Words across a row, or after blank cells, are more likely the header of another table than mistakes.
    is_headed = sum(at == row for at, _column in strays) > 1 or (row > 0 and table.rows[row] > table.rows[row - 1] + 1)
    if is_headed or (row > 0 and np.isnan(table.numbers[row - 1, column]) and row - 1 not in table.strays[column]):
        said.append(_("If other tables stand beside or under the data, give the cells of the data in {--range}."))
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


def by_column(combine: np.ufunc, numbers: Floats, initial: float = np.nan) -> Floats:
    """Numpy is slow over many short rows, so they are laid side by side first."""
    count, width = numbers.shape
    beside = 256 if numbers.flags.c_contiguous and width < 100 else 1
    even = count - count % beside
    long = combine.reduce(numbers[:even].reshape(even // beside, width * beside), axis=0, initial=initial)
    found: Floats = combine.reduce(np.vstack([long.reshape(beside, width), numbers[even:]]), axis=0)
    return found


def extremes(numbers: Floats) -> Floats:
    """The lowest and the highest number of each column, as two rows."""
    return np.array([by_column(np.fmin, numbers), by_column(np.fmax, numbers)])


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


def counted(counts: Iterable[tuple[str, int]]) -> Text:
    """As "a (3) and b (1)"."""
    return listed(Message("{name} ({count})", {"name": name, "count": count}) for name, count in counts)


def repeats_note(repeated: Sequence[str]) -> list[Message]:
    return [_("Repeated names were numbered to tell them apart: {names}.", names=list(repeated))] if repeated else []


def merged_note(names: Sequence[str]) -> list[Message]:
    said = about(
        "In the column {names}, a label that is written once was taken to hold for the rows under it.",
        "In the columns {names}, a label that is written once was taken to hold for the rows under it.",
        names,
    )
    return [joined([said, _("To leave those rows blank, give {--merged-cells blank}.")])] if names else []


def heading_of(names: Sequence[str]) -> tuple[Heading, list[Message]]:
    """Columns without a name become V1, V2 and so on, by their position."""
    # "Unnamed: 0" is what pandas makes of an empty header, and it is often saved again.
    blank = [not name or name.startswith(("Unnamed: ", "__index_level_")) for name in names]
    taken = set(names)
    given = [f"V{at}" if f"V{at}" not in taken else f"V{at}'" for at in range(1, len(names) + 1)] if any(blank) else []
    distinct, repeated = numbered([given[at] if blank[at] else name for at, name in enumerate(names)])
    return Heading(distinct, frozenset(np.flatnonzero(blank).tolist())), repeats_note(repeated)
