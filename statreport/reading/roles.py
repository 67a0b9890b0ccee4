"""What each column of a table is for: a variable, the case names, the groups, a category, or nothing."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.data_options import Needs, RoleOptions
from statreport.core.dataset import Column, Role, select
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, Setting, _, joined
from statreport.core.options import Block
from statreport.reading import bystanders, column_notes, limits
from statreport.reading.answers import scoring_notes, yes_no_scores
from statreport.reading.bystanders import are_whole, counts_rows, is_named_code
from statreport.reading.flaws import duplicates_note, refuse_blank_zeros
from statreport.reading.spelling import tidy
from statreport.reading.table import INDEX, Heading, RawTable
from statreport.reading.totals import total_columns
from statreport.reading.words import is_called

MOST_GROUPS = 12
_BOOKKEEPING_COLUMNS = 25
_PAIRED_COLUMNS = 6
_MOST_CODES = 10  # a column of whole numbers with more values than this is no category
_QUANTITY = re.compile(r"[<>≤≥~]? ?-?\d+(?:[.,]\d+ ?| )[^\W\d]{1,4}|[<>≤≥~] ?\d.*")


@frozen
class Request:
    """What the user and the analysis ask of the columns."""

    options: RoleOptions
    needs: Needs = "numbers"
    blocks: Mapping[str, tuple[Block, Sequence[str | int]]] = field(default_factory=dict)
    counts: str | int | None = None
    casewise: bool = True  # whether a gap costs its case


@dataclass
class Roles:
    """Columns go by position, from 0."""

    columns: tuple[Column, ...] = ()
    variables: list[int] = field(default_factory=list)  # with the blocks' numbers that are prepared like them
    numeric: list[int] = field(default_factory=list)  # every column whose numbers are used
    categories: list[int] = field(default_factory=list)
    factors: list[int] = field(default_factory=list)  # the categories that are analysed
    required: list[int] = field(default_factory=list)  # a gap in these costs the case, and is never filled
    blocks: dict[str, list[int]] = field(default_factory=dict)
    labels: tuple[int, ...] = ()  # one column, which may be INDEX, or two that name the cases together
    groups: int | None = None
    counts: int | None = None
    notes: list[Message] = field(default_factory=list)


class ColumnNames:
    """The printed and the original names of the columns, and what options say by them."""

    def __init__(self, originals: Sequence[str], options: RoleOptions) -> None:
        self.originals, self.names = originals, list(originals)
        for given, name in options.rename.items():
            column = self.one(given, "rename")
            self.names[column] = tidy(name) or originals[column]
        if len(set(self.names)) < len(self.names):
            raise StatreportError(_("Two columns would have the same name. Give each a name of its own."), "rename")
        self.units = {self.one(given, "units"): unit for given, unit in options.units.items()}

    def many(self, selection: Iterable[str | int], option: str) -> list[int]:
        return select(selection, [self.names, self.originals], option) if selection else []

    def one(self, given: str | int, option: str) -> int:
        found = self.many([given], option)
        if len(found) > 1:
            raise StatreportError(_("'{text}' names several columns. Give one.", text=str(given)), option)
        return found[0]

    def is_none(self, given: str | int | None) -> bool:
        return str(given).lower() == "none" and given is not None and given not in self.originals

    def described(self, roles: Mapping[int, Role], heading: Heading) -> tuple[Column, ...]:
        units = {**heading.units, **self.units}
        return tuple(
            Column(name, original, roles.get(at, "left out"), heading.labels.get(at), units.get(at))
            for at, (name, original) in enumerate(zip(self.names, self.originals, strict=True))
        )


class RoleFinder:
    """`table` has the first cases that are kept. Row numbers show only in the file's own first rows, `unfiltered`.

    `gaps` is each column's share of blank cells in the whole table.
    """

    def __init__(self, table: RawTable, unfiltered: RawTable, gaps: Floats, request: Request) -> None:
        self.table, self.unfiltered, self.gaps, self.request = table, unfiltered, gaps, request
        self.takes_numbers = request.needs not in ("counts", "categories")
        self.pair: tuple[int, ...] = ()  # of columns that name the cases together
        options = self.options = request.options
        self.needs = request.needs
        self.naming = naming = ColumnNames(table.heading.names, options)
        self.kinds = list(table.heading.kinds)
        self.whole = set(np.flatnonzero(~(table.numbers[:20] % 1 > 0).any(axis=0)).tolist())  # others are no codes
        self.notes: list[Message] = []
        self.gone: set[int] = set()  # as good as empty, and so not even categories
        self.chosen = set(naming.many(options.variables, "variables"))
        # A range such as 1-9 may run across text; a column that is named alone is meant.
        singles = [item for item in options.variables if not re.fullmatch(r"\d+\s*[-–:]\s*\d+", str(item))]
        self.named = set(naming.many(singles, "variables"))
        self.blocks = {name: naming.many(given, name) for name, (_block, given) in request.blocks.items()}
        self.apart = {at for columns in self.blocks.values() for at in columns}
        self.excluded = set(naming.many(options.exclude, "exclude")) - self.apart
        self.labels, self.groups, self.counts = (
            None if given is None or naming.is_none(given) or self._is_index(given) else naming.one(given, option)
            for option, given in (("labels", options.labels), ("groups", options.groups), ("counts", request.counts))
        )

    def _is_index(self, given: str | int) -> bool:
        name = self.table.heading.index_name
        return given == self.options.labels == name and name not in self.table.heading.names

    def roles(self, barren: Mapping[int, bool]) -> Roles:
        taken = {*self.excluded, self.labels, self.groups, self.counts}
        free = self._without_bookkeeping([at for at in range(len(self.kinds)) if at not in taken])
        classes = self._classes(free)
        for column in free:
            if column in classes:
                self.kinds[column] = "coded"
            if column in self.table.heading.scales and self.takes_numbers:
                self.kinds[column] = "number"
            if column in self.table.strays and column not in self.named and self._is_text_after_all(column, barren):
                self.kinds[column] = "text"
        if self._lacks_names:
            self.labels = self._find_labels([at for at in free if at not in self.named or self.needs == "numbers"])
        if self._lacks_names:
            self.pair = self._find_pair([*free, self.groups])
        variables, factors = self._analysed([at for at in free if at not in self.apart and at != self.labels], barren)
        free = [at for at in free if at != self.labels and at not in self.gone]
        roles = Roles(variables=variables, numeric=list(variables), factors=factors, blocks=self.blocks)
        roles.required = [] if self.needs == "any" else list(factors)
        for option, columns in self.blocks.items():
            for column in columns:
                self._place(column, option, roles, among_categories=not variables and bool(factors))
        if self.counts is not None:
            self._require_numbers(self.counts, "counts")
            roles.numeric.append(self.counts)
            roles.required.append(self.counts)
        words = [at for at in free if self.kinds[at] in ("text", "coded") and at not in roles.numeric]
        if self.options.groups is None and self.needs not in ("counts", "categories"):
            self.groups = self._find_groups(words)
        if self.needs == "any":
            roles.factors = [at for at in sorted({*factors, *roles.categories}) if at != self.groups or not variables]
        self.notes += self._about(classes, column_notes.CLASSES)
        if self.needs in ("numbers", "counts") and not factors:
            unused = set(filter(self._is_wanted, words)) - {*self.apart, self.groups, *self.pair, *classes}
            self.notes += self._about(unused, column_notes.TEXT)
        at_hand = [] if factors and self.needs in ("counts", "categories") else words
        roles.categories = sorted({*at_hand, *factors, *roles.categories, *({self.groups} - {None})})  # type: ignore[arg-type]
        roles.variables.sort()
        return self._finished(roles)

    def _finished(self, roles: Roles) -> Roles:
        given: dict[int, Role] = dict.fromkeys(roles.categories, "category")
        given.update(dict.fromkeys(roles.numeric, "variable"))
        singled: dict[int | None, Role] = {self.groups: "groups", self.labels: "labels", self.counts: "counts"}
        given |= {at: role for at, role in singled.items() if at is not None}
        used = {*self.apart, *singled}
        unasked = [at for at in range(len(self.kinds)) if at not in used and not self._is_wanted(at)]
        self.notes[:0] = self._about(unasked, column_notes.BY_CHOICE)
        heading, labels = self.table.heading, self.pair if self.labels is None else (self.labels,)
        if self.pair:
            said = _(
                "The cases are named by {names} together. To number them instead, give {--labels none}.",
                names=[self.naming.names[at] for at in self.pair],
            )
            self.notes.append(said)
        scored = [at for at in roles.numeric if at in heading.scores]
        self.notes += scoring_notes({self.naming.names[at]: heading.scores[at] for at in scored})
        if self.takes_numbers and roles.variables:
            self.notes += duplicates_note(self.table, roles.variables)
        columns = self.naming.described(given, heading)
        return replace(roles, columns=columns, labels=labels, groups=self.groups, counts=self.counts, notes=self.notes)

    @property
    def _lacks_names(self) -> bool:
        return self.labels is None and not self.pair and not self.naming.is_none(self.options.labels)

    def _unasked(self, columns: list[int]) -> list[int]:
        asked = self.chosen | self.apart | self.table.heading.computed
        return [at for at in columns if at not in asked]

    def _without_bookkeeping(self, free: list[int]) -> list[int]:
        names = self.table.heading.names[:_BOOKKEEPING_COLUMNS]
        found = [at for at, name in enumerate(names) if is_called(name, "bookkeeping")]
        idle = set(self._unasked(free)).intersection(found) if len(found) > 2 else ()
        return self._without(free, idle, column_notes.BOOKKEEPING)

    def _classes(self, free: list[int]) -> list[int]:
        """The columns that number classes, as a type from 1 to 6 does."""
        numeric = [at for at in free if self.kinds[at] == "number"]
        if not self.takes_numbers or self.chosen or len(numeric) < 2 or self.naming.is_none(self.options.groups):
            return []
        found = [
            at for at in self._unasked(numeric) if at in self.whole and bystanders.is_class(self.table, at, MOST_GROUPS)
        ]
        # A file sorted by class may show only one in its first rows. Many such names are a battery of counts.
        is_long = len(self.table) == limits.EVIDENCE_ROWS
        found = [at for at in found if is_long or len(set(self.table.text(at))) > 1]
        return found if 2 * len(found) <= len(numeric) and len(found) < 3 else []

    def _find_pair(self, columns: list[int | None]) -> tuple[int, ...]:
        """Two text columns that are distinct together, such as a team and a season."""
        heading, allowed = self.table.heading, set(columns) - self.table.heading.computed
        worded = [at for at, kind in enumerate(heading.kinds) if kind == "text" and at in allowed]
        full = [at for at in worded[:_PAIRED_COLUMNS] if all(self.table.text(at))]
        for pair in combinations(full, 2):
            if len(set(zip(*map(self.table.text, pair), strict=True))) == len(self.table) > 3:
                return pair
        return ()

    def _is_wanted(self, column: int) -> bool:
        return column not in self.excluded and (column in self.chosen or not self.chosen)

    def _analysed(self, free: list[int], barren: Mapping[int, bool]) -> tuple[list[int], list[int]]:
        """The variables, and the categories that are analysed."""
        asked = self.chosen | self.table.heading.computed
        wanted = list(filter(self._is_wanted, free))
        if self.request.casewise and self.needs != "categories" and not self.chosen and self.gaps.any():
            refuse_blank_zeros(self.table.numbers[:, [at for at in wanted if self.kinds[at] == "number"]])
        wanted = self._without_bystanders(self._without_barren(wanted, barren), asked)
        if self.takes_numbers:
            wanted = self._without_sparse(wanted)
            self._take_lone_answers(wanted)
        numeric = ("number", "date") if self.needs == "mixed" else ("number", "date", "coded")
        variables = [at for at in wanted if self.kinds[at] == "number" or (at in asked and self.kinds[at] in numeric)]
        words = [at for at in wanted if self.kinds[at] in ("text", "coded")]
        if self.needs != "categories":
            given = [at for at in variables if at not in self.table.heading.computed]
            totals = [at for at in total_columns(self.table, given) if at not in asked]
            variables = self._without(variables, totals, column_notes.TOTALS)
        if self.request.counts is None and self.needs not in ("numbers", "mixed"):
            self.counts = self._find_counts(variables, words)
            variables = [at for at in variables if at != self.counts]
        is_crossing = self.needs == "counts" and len(words) >= 2 and set(variables) <= set(words)
        if self.needs == "categories" or self.counts is not None or is_crossing:
            return [], self._categories(words, [at for at in variables if self.kinds[at] != "coded"])
        if self.needs in ("mixed", "any") and (factors := self._without_free_text(sorted({*words} - {*variables}))):
            return variables, factors
        self._check_numeric(wanted, variables)
        return variables, []

    def _without_sparse(self, wanted: list[int]) -> list[int]:
        """A column that is mostly empty, such as a follow-up question, would cost most cases."""
        numeric = [at for at in wanted if self.kinds[at] == "number"]
        sparse = [at for at in self._unasked(numeric) if self.request.casewise and self.gaps[at] > 0.5]
        if len(numeric) - len(sparse) < min(2, len(numeric) - 1) or len(sparse) == len(numeric):
            return wanted
        return self._without(wanted, sparse, column_notes.SPARSE)

    def _take_lone_answers(self, wanted: list[int]) -> None:
        """Where the file has nothing else, even items with two answers are variables."""
        if self.needs == "mixed" or any(self.kinds[at] == "number" for at in wanted):
            return
        scores = {at: self.table.heading.scores.get(at, {}) for at in wanted}
        answers = {at: own for at in wanted if (own := {it for it, score in scores[at].items() if not np.isnan(score)})}
        # A pair of labels that no other column has, such as the sexes, is no item.
        shared = Counter(map(frozenset, answers.values()))
        items = [at for at, own in answers.items() if len(own) > 2 or yes_no_scores(own) or shared[frozenset(own)] > 1]
        if self.needs == "any":  # yes and no are then better counted than averaged
            items = [at for at in items if len(answers[at]) > 2]
        for at in items if len(items) > 2 or 2 * len(items) >= len(wanted) + (self.needs == "any") else ():
            self.kinds[at] = "number"

    def _find_counts(self, variables: list[int], words: list[int]) -> int | None:
        """A table that lists each combination of categories once, with how often it occurs."""
        numbers = [at for at in variables if self.kinds[at] == "number"]
        if len(numbers) != 1 or len(words) < (2 if self.needs == "counts" else 1):
            return None
        if self.needs == "counts":
            return numbers[0]
        texts = [self.table.text(at) for at, kind in enumerate(self.kinds) if kind != "number" and at != self.labels]
        is_listed = len(set(zip(*texts, strict=True))) == len(self.table)
        is_named = is_called(self.table.heading.names[numbers[0]], "count")
        return numbers[0] if is_listed and is_named and are_whole(self.table.numbers[:, numbers[0]]) else None

    def _place(self, column: int, option: str, roles: Roles, among_categories: bool) -> None:
        """Put a column of a block with the numbers or with the categories."""
        block, kind = self.request.blocks[option][0], self.kinds[column]
        if block.holds == "numbers":
            self._require_numbers(column, option)
        is_coded = among_categories and _are_codes(self.table.numbers[:, column]) if block.prepared else kind == "coded"
        is_category = block.holds == "categories" or (block.holds == "either" and (kind == "text" or is_coded))
        (roles.categories if is_category else roles.numeric).append(column)
        if not is_category and block.prepared:
            roles.variables.append(column)
        elif block.gaps == "cost the case" or (block.gaps == "in categories" and not is_category):
            roles.required.append(column)

    def _require_numbers(self, column: int, option: str) -> None:
        if self.kinds[column] == "text":
            message = _(
                "The column '{name}' is not numeric: it holds text such as '{text}'. Leave it out of {option}.",
                name=self.naming.names[column],
                text=next(filter(None, self.table.text(column)), ""),
                option=Setting(option),
            )
            raise StatreportError(message, option)

    def _about(self, columns: Iterable[int], note: Message) -> list[Message]:
        return column_notes.about([self.naming.names[at] for at in sorted(columns)], note)

    def _without(self, columns: list[int], out: Iterable[int], note: Message) -> list[int]:
        gone = set(out)
        self.notes += self._about(gone, note)
        return [at for at in columns if at not in gone]

    def _is_text_after_all(self, column: int, barren: Mapping[int, bool]) -> bool:
        """Codes and row names such as 101, 102, 102a are no mistyped numbers."""
        return column in barren or self._is_row_names(column) or is_named_code(self.unfiltered, column)

    def _is_row_names(self, column: int) -> bool:
        return column == 0 and 0 in self.table.heading.unnamed and are_whole(self.table.numbers[:, 0])

    def _find_labels(self, free: list[int]) -> int | None:
        if INDEX in self.table.texts and self._share_distinct(INDEX) == 1:
            return INDEX
        made = self.apart | self.table.heading.computed
        shares = {at: self._share_distinct(at) for at in free if self.kinds[at] in ("text", "coded") and at not in made}
        # Weights written as "5.2 kg" are distinct too, and must not pass unmentioned as names.
        shares = {at: share for at, share in shares.items() if not all(map(_QUANTITY.fullmatch, self.table.text(at)))}
        if self.needs != "numbers" and len(shares) == len(free) == 2:
            return None  # two categories, however few the rows
        if INDEX in self.table.texts:
            shares = {INDEX: self._share_distinct(INDEX)} | shares
        best = max(shares, key=lambda at: shares[at], default=None)
        if best is not None and shares[best] >= (0.8 if len(self.table) > 5 else 1):
            return best
        if INDEX in shares:
            return INDEX
        is_free = bool(free) and free[0] == 0 and 0 not in {*self.chosen, *made} and self.kinds[0] == "number"
        if is_free and self._is_row_names(0) and not counts_rows(self.unfiltered, 2) and self._share_distinct(0) == 1:
            return 0
        return None

    def _share_distinct(self, column: int) -> float:
        return len(set(self.table.text(column))) / max(len(self.table), 1)

    def _find_groups(self, words: list[int]) -> int | None:
        if len(words) != 1:
            return None
        values = [text for text in self.table.text(words[0]) if text]
        # A file sorted by group may show only one in its first rows.
        least = 1 if len(self.table) == limits.EVIDENCE_ROWS else 2
        fits = least <= len(set(values)) <= min(MOST_GROUPS, len(values) * 2 // 3) and 2 * len(values) > len(self.table)
        return words[0] if fits else None

    def _without_barren(self, wanted: list[int], barren: Mapping[int, bool]) -> list[int]:
        numeric = [at for at in wanted if at in barren and self.kinds[at] == "number"]
        blank = [at for at in numeric if not barren[at]]
        # Eurostat's flags and remarks beside a table have no header, and are mostly empty.
        nameless = [at for at in wanted if at in self.table.heading.unnamed and at not in self.chosen]
        sparse = [at for at in nameless if self.gaps[at] > 0.5]
        self.gone = {*blank, *sparse}
        wanted = self._without(wanted, self.gone, column_notes.EMPTY)
        constant = [at for at in wanted if barren.get(at) and self.kinds[at] == "number" and self.needs != "counts"]
        return self._without(wanted, constant, column_notes.CONSTANT)

    def _without_bystanders(self, wanted: list[int], asked: set[int]) -> list[int]:
        unasked = [at for at in wanted if at not in asked]
        numeric = [at for at in unasked if self.kinds[at] == "number"]
        dates = [at for at in unasked if self.kinds[at] == "date"]
        dates += [at for at in numeric if bystanders.is_serial_date(self.table, at)]
        wanted = self._without(wanted, dates, column_notes.DATES)
        codes = [at for at in numeric if at in self.whole and at not in dates and is_named_code(self.unfiltered, at)]
        if len(numeric) > 1 and numeric[0] == 0 and 0 not in dates:
            is_row_names = self._is_row_names(0) and self._share_distinct(0) == 1
            has_names = self.labels is not None or bool(self.pair)
            is_code = bystanders.is_unnamed_code(self.unfiltered, numeric[1:], has_names=has_names)
            codes = [0, *codes] if is_row_names or is_code or counts_rows(self.unfiltered) else codes
        naming = [at for at in codes if self._share_distinct(at) == 1 and (at or not counts_rows(self.unfiltered, 2))]
        if naming and self._lacks_names:
            self.labels = naming[0]
        return self._without(wanted, codes, column_notes.CODES)

    def _categories(self, words: list[int], numbers: list[int]) -> list[int]:
        measured = [at for at in numbers if at not in self.chosen and not _are_codes(self.table.numbers[:, at])]
        found = self._without_free_text(sorted({*words, *numbers}), measured)
        if not found:
            message = _("The table has no column of categories. Name the columns to treat as such in {--variables}.")
            raise StatreportError(message, "variables")
        return found

    def _without_free_text(self, columns: list[int], measured: Sequence[int] = ()) -> list[int]:
        free_text = [at for at in columns if at not in self.chosen and self._is_free_text(at)]
        return self._without(columns, [*measured, *free_text], column_notes.NO_CATEGORIES)

    def _is_free_text(self, column: int) -> bool:
        count = len(set(self.table.text(column)))
        return count > 4 * MOST_GROUPS and 2 * count > len(self.table)

    def _check_numeric(self, wanted: list[int], variables: list[int]) -> None:
        for column in sorted(self.named.intersection(wanted).difference(variables)):
            self._require_numbers(column, "variables")
        has_factors = self.needs == "mixed" and "categories" in (b.holds for b, _given in self.request.blocks.values())
        if not variables and not has_factors and not (self.apart and self.needs == "any"):
            for option, columns in self.blocks.items():
                if not wanted and any(self.kinds[at] == "number" for at in columns):
                    message = _("{option} leaves no other numeric column to analyse.", option=Setting(option))
                    raise StatreportError(message, option)
            shown = [0] if len(self.kinds) == 1 else wanted
            raise no_variables(self.notes, [self.naming.names[at] for at in shown], is_alone=len(self.kinds) == 1)


def no_variables(causes: list[Message], words: list[str], *, is_alone: bool = False) -> StatreportError:
    said = [_("The table has no numeric column to analyse."), *causes]
    if is_alone and not causes:
        message = _(
            "The table was read as a single column of text, '{name}'. If a sign parts its columns, give that sign in "
            "{--separator}.",
            name=words[0][:60],
        )
        return StatreportError(joined([*said, message]), "separator")
    if words:
        message = _(
            "These columns hold text or categories: {names}. Check {--separator} if they should be numbers, "
            "name coded ones in {--variables}, give a scale of answers in {--answers}, or use multiple "
            "correspondence analysis (mca).",
            names=[name[:60] for name in words],
        )
        said.append(message)
    return StatreportError(joined(said), "variables")


def _are_codes(values: Floats) -> bool:
    return are_whole(values) and len(np.unique(values[~np.isnan(values)])) <= _MOST_CODES
