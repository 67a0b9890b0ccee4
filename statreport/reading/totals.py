"""Which rows and columns sum up the others: by their names, by their numbers (`sums`), or by both."""

from collections.abc import Iterator
from dataclasses import field
from itertools import chain, pairwise

import numpy as np

from statreport.core.arrays import Booleans, Floats, Integers
from statreport.core.frozen import frozen
from statreport.core.language import Message, Name, _, joined, ngettext
from statreport.reading import limits, sums
from statreport.reading.table import RawTable, by_column, extremes
from statreport.reading.words import is_called, matching, plain_words

_LAST_ROWS = 12  # a mean, a deviation and so on
_MOST_COLUMNS = 40  # more prove nothing more
_MOST_NAMED = 500  # a word that names more rows is a category
_NAMED_CHANCE = 0.02
_OUTSTANDING = 100  # times the usual size
_SAMPLED_NAMES = 100
# Among the first, the second are no cases. The number is the least share of such parts: among all Europe's regions a
# few are Polish, and that doesn't single out Poland.
_WHOLES = (("countries", "blocs", 0.0), ("regions", "states", 0.5), ("districts", "regions_and_states", 0.5))


@frozen
class Totals:
    """Names by the rows' numbers in the file."""

    proven: dict[int, str] = field(default_factory=dict)
    doubtful: dict[int, str] = field(default_factory=dict)

    def notes(self) -> Iterator[Message]:
        proven, doubtful = (list(dict.fromkeys(map(Name, rows.values()))) for rows in (self.proven, self.doubtful))
        if proven:
            said = ngettext(
                "The row {names} sums up other rows, and was left out.",
                "The rows {names} sum up other rows, and were left out.",
                len(self.proven),
                names=proven,
            )
            yield joined([said, _("To analyse such rows, give {--totals keep}.")])
        if doubtful:
            said = ngettext(
                "The row {names} looks like a summary, but was analysed as a case.",
                "The rows {names} look like summaries, but were analysed as cases.",
                len(self.doubtful),
                names=doubtful,
            )
            yield joined([said, _("A summary can be left out with {--exclude-cases}.")])


class TotalSearch:
    """In a long table whose start has no totals, only the start, the end and outstanding rows are searched."""

    def __init__(self) -> None:
        self._parts: list[_Rows] = []
        self._columns: list[int] = []
        self._at_start = Totals()
        self._is_whole = False

    @np.errstate(all="ignore")
    def add(self, piece: RawTable) -> bool:
        """Whether the piece may hold a total. The first must have all the rows that decisions are made on."""
        if not self._parts:
            return self._add_first(piece)
        if self._is_whole:
            return False
        if self._at_start.proven:
            self._parts.append(_Rows.of(piece, self._columns))
            return True
        digest = list(_digested(piece, self._columns, np.abs(np.nan_to_num(self._parts[0].values[1:])).mean(axis=0)))
        self._parts += digest
        return any(part.rows.any() for part in digest)

    def _add_first(self, piece: RawTable) -> bool:
        numeric = [at for at, kind in enumerate(piece.heading.kinds) if kind == "number"]
        self._columns = numeric[:: len(numeric) // _MOST_COLUMNS + 1]
        self._parts.append(start := _Rows.of(piece.head(limits.EVIDENCE_ROWS), self._columns))
        if not numeric or len(piece) < 3:
            self._is_whole = True
            return False
        search = _Search(start)
        self._at_start, self._is_whole = search.totals(), piece.done == 1 and len(piece) == len(start.rows)
        may_sum_all = (start.values[0] > 0.99 * np.nansum(np.abs(start.values[1:]), axis=0)).any()
        return self.add(piece.take(slice(len(start.rows), None))) or bool(may_sum_all or search.holds_total.any())

    @np.errstate(all="ignore")
    def result(self) -> Totals:
        if self._is_whole:
            return self._at_start
        return _Search(_Rows.joined(self._parts), subtotals=bool(self._at_start.proven)).totals()


@frozen
class _Rows:
    """One of them may stand for many ordinary rows, and then holds their sums."""

    values: Floats
    counts: Floats  # of the numbers in each sum
    rows: Integers  # in the file; 0 for one that stands for many
    names: list[list[str]]  # by column

    @classmethod
    def of(cls, table: RawTable, columns: list[int]) -> "_Rows":
        kinds, values = table.heading.kinds, table.numbers[:, columns]
        worded = [at for at in sorted(table.texts) if at < 0 or kinds[at] in ("text", "coded")][:3]
        names = [table.text(at).tolist() for at in worded]
        names.append([""] * len(table))  # "Total" may stand in a column of numbers, such as the codes
        for column in sorted(table.strays, reverse=True):
            for row, word in table.strays[column].items():
                names[-1][row] = word
        return cls(values, 1.0 * ~np.isnan(values), table.rows, names)

    @classmethod
    def joined(cls, parts: list["_Rows"]) -> "_Rows":
        arrays = (np.concatenate([getattr(part, name) for part in parts]) for name in ("values", "counts", "rows"))
        names = [list(chain(*column)) for column in zip(*(part.names for part in parts), strict=True)]
        return cls(*arrays, names)  # type: ignore[call-arg, arg-type]


def _digested(piece: RawTable, columns: list[int], usual: Floats) -> Iterator[_Rows]:
    """The last rows and the outstanding ones that are called totals, and the sums of the rows between them."""
    rows = np.arange(0)
    for at in np.flatnonzero((by_column(np.fmax, piece.numbers)[columns] > _OUTSTANDING * usual) & (usual > 0)):
        column = piece.numbers[:, columns[at]]
        # A column that grows, such as a count of the rows, has no jumps.
        jumps = np.abs(np.diff(column)) > _OUTSTANDING * usual[at]
        rows = np.union1d(rows, np.flatnonzero(np.append(jumps, False) | np.append(False, jumps)))
    names = _Rows.of(piece.take(rows), columns).names
    rows = rows[[any(is_called(name, "holds_total") for name in row) for row in zip(*names, strict=True)]]
    last = np.arange(max(len(piece) - _LAST_ROWS, 0), len(piece)) if piece.done == 1 else rows[:0]
    for before, row in pairwise([-1, *np.union1d(rows, last).tolist(), len(piece)]):
        if len(between := piece.numbers[before + 1 : row]):
            total, counts = by_column(np.add, between, 0), np.full(between.shape[1], float(len(between)))
            for gappy in (at for at in columns if np.isnan(total[at])):
                total[gappy], counts[gappy] = np.nansum(between[:, gappy]), (~np.isnan(between[:, gappy])).sum()
            yield _Rows(total[None, columns], counts[None, columns], np.zeros(1, np.intp), [[""]] * len(names))
        yield _Rows.of(piece.take(slice(row, row + 1)), columns)


def _known_wholes(names: list[str]) -> Booleans:
    """The European Union among countries, or a country among its regions."""
    # Eurostat joins several codes, of which the place is the last.
    plain = [plain_words(name if " " in name else name.rpartition(",")[2]) for name in names]
    wholes, sample = np.zeros(len(plain), dtype=bool), list(dict.fromkeys(plain))[:_SAMPLED_NAMES]
    for parts, whole, share in _WHOLES:
        if matching(sample, parts).sum() >= max(3, share * len(sample)):
            wholes |= matching(plain, whole)
    return wholes if 2 * wholes.sum() <= len(plain) else np.zeros_like(wholes)


def _adjoining(rows: Booleans, anchors: Booleans) -> Booleans:
    """Those of `rows` that stand in an unbroken run with one of `anchors`."""
    run = np.cumsum(~(rows | anchors))
    return rows & np.isin(run, run[anchors])


class _Search:
    """Takes the totals out of some rows, which are then `gone`."""

    def __init__(self, rows: _Rows, *, subtotals: bool = True) -> None:
        self.rows, self.values = rows, rows.values
        self.steps = sums.last_digits(rows.values)
        self.has_names = len(rows.names) > 1
        self.finds_subtotals = subtotals and self.has_names
        self.plain = [list(map(plain_words, names)) for names in rows.names]
        self.is_total, self.holds_total, self.statistics = map(self._named, ("total", "holds_total", "statistic"))
        # Away from any total, SD is South Dakota and Max a boy.
        self.is_statistic = _adjoining(self.statistics, self.holds_total)
        self.gone = np.zeros(len(rows.rows), dtype=bool)

    def _named(self, words: str) -> Booleans:
        found: Booleans = np.any([matching(plain, words) for plain in self.plain], axis=0)
        return found

    def totals(self) -> Totals:
        for names in self.rows.names[:-1]:
            self.gone |= _known_wholes(names)
        # A total of subtotals shows only when those have gone.
        while found := self._by_numbers() or self._by_names():
            self.gone[found] = True
        self._take_statistics()
        return Totals(*(self._listed(rows) for rows in (self.gone, self._doubtful() & ~self.gone)))

    def _listed(self, rows: Booleans) -> dict[int, str]:
        positions = np.cumsum(self.rows.counts.max(axis=1, initial=1), dtype=np.intp)

        def name(row: int) -> str:
            given = (names[row] for names in self.rows.names if names[row] and not names[row].isdigit())
            return next(given, str(positions[row]))

        return {int(self.rows.rows[row]): name(row) for row in np.flatnonzero(rows).tolist()}

    def _by_numbers(self) -> list[int]:
        left = np.flatnonzero(~self.gone & (self.holds_total | ~self.is_statistic))
        values = self.values[left]
        found = set(sums.subtotals(values, self.steps)) if self.finds_subtotals and len(left) > 3 else set()
        return [row for row in left[list(found or sums.grand_totals(values, self.steps))] if self.rows.rows[row]]

    def _by_names(self) -> list[int]:
        named = np.flatnonzero(self.holds_total & ~self.gone)
        ordinary = np.flatnonzero(~(self.gone | self.holds_total | self.is_statistic))
        marks = np.flatnonzero(self.holds_total | self.gone)
        found = []
        for row in named.tolist() if len(named) <= _MOST_NAMED else ():
            # The rows since the last other total, those until the next, and all.
            earlier, later = ordinary[ordinary < row], ordinary[ordinary > row]
            above = earlier[earlier > marks[marks < earlier.max(initial=0)].max(initial=-1)]
            below = later[later < marks[marks > later.min(initial=len(self.gone))].min(initial=len(self.gone))]
            is_at_end = not (len(earlier) and len(later))
            if any(len(run) > 1 and self._sums_up(row, run, is_at_end) for run in (above, below, ordinary)):
                found.append(row)
        return found

    def _sums_up(self, row: int, run: Integers, is_at_end: bool) -> bool:
        given, parts = self.values[row], self.values[run]
        total, counts = np.nansum(parts, axis=0), self.rows.counts[run].sum(axis=0)
        compared, mean = ~np.isnan(given) & (counts > 1), total / counts
        as_sums = sums.agree(given, total) & compared & (total != 0)
        # A film may be called Mean Girls, and be rated near the mean, but not to a hundredth.
        as_means = sums.agree(given, mean) if self.is_total[row] else np.abs(given - mean) <= 0.01 * np.abs(mean)
        as_means &= compared
        # A case may lie near a mean by chance, but hardly near a sum.
        is_evident = self.is_total[row] or is_at_end or (as_sums & (given > 10 * self.steps)).any()
        if is_evident and 2 * (as_sums | as_means).sum() + as_sums.any() > compared.sum():
            return True
        if sums.chance_of_sum(self.values, self.steps, row, run) < _NAMED_CHANCE:
            return True
        # A national ratio is a weighted mean, which lies only near the plain one.
        is_plain = any(matching(plain[row : row + 1], "holds_plain_total")[0] for plain in self.plain)
        low, high = extremes(parts)
        inside = (given >= low) & (given <= high)
        near = (given - mean) ** 2 <= np.nansum((parts - mean) ** 2, 0) / counts
        is_alone = is_at_end and (self.holds_total & ~self.gone).sum() == 1
        fits = (as_sums | inside)[compared].all() and 2 * (as_sums | near).sum() > compared.sum()
        return bool(is_plain and sum(map(bool, (fits, is_alone, as_sums.any()))) >= 2)

    def _take_statistics(self) -> None:
        """A total that is proven takes its neighbours, such as a standard deviation, with it."""
        proven, is_statistic = self.gone & self.holds_total, self.statistics.copy()
        # Under the only mean of a table, whatever stands between statistics is one too.
        if (rows := np.flatnonzero(proven)).size and rows[0] >= max(len(proven) - _LAST_ROWS, 0.6 * len(proven)):
            is_statistic[rows[0] : np.flatnonzero(is_statistic).max(initial=0)] = True
        self.gone |= _adjoining(is_statistic | self.gone, proven)

    def _doubtful(self) -> Booleans:
        """Rows with only the name of a total; the last ones among statistics; a first or last that nearly adds up."""
        doubtful = matching(self.plain[0], "total")
        at_end = self.plain[0][len(self.gone) - int(np.cumprod(matching(self.plain[0][::-1], "statistic")).sum()) :]
        doubtful[len(self.gone) - len(at_end) :] |= len(set(at_end)) > 1
        left = np.flatnonzero(~self.gone)
        if (statistics := np.flatnonzero(self.gone & self.statistics & ~self.holds_total)).size:
            doubtful[statistics[-1] :] |= len(self.gone) - statistics[-1] <= _LAST_ROWS // 2
        for row, others in ((left[0], left[1:]), (left[-1], left[:-1])) if len(left) > 3 else ():
            given, total = self.values[row], np.nansum(self.values[others], axis=0)
            adds_up = (given > 5 * self.steps) & (np.abs(given - total) <= 0.005 * given)
            is_nameless = self.has_names and not any(plain[row] for plain in self.plain) and self.plain[0][left[1]]
            as_means = sums.agree(given, total / self.rows.counts[others].sum(axis=0)) & bool(is_nameless)
            doubtful[row] |= 2 * (adds_up | as_means).sum() > max(len(given), 2) - bool(is_nameless)
            doubtful[row] |= matching(self.plain[0][row : row + 1], "holds_plain_total")[0]
        return doubtful


@np.errstate(all="ignore")
def total_columns(table: RawTable, variables: list[int]) -> list[int]:
    """The variable that sums all the others, and the last ones that are named totals and sum or average a run."""
    named = [is_called(table.heading.names[at], "total") for at in variables[-_LAST_ROWS:]]
    end = max(len(variables) - int(np.cumprod(named[::-1]).sum()), 2)
    found = []
    if end < len(variables):
        backwards = table.numbers[:, variables[:end][::-1]]
        totals, counts = np.nancumsum(backwards, axis=1)[:, 1:], np.cumsum(~np.isnan(backwards), axis=1)[:, 1:]
        for column in variables[end:]:
            given = table.numbers[:, [column]]
            agreeing = max(sums.agree(given, expected).sum(axis=0).max() for expected in (totals, totals / counts))
            found += [column] * bool(agreeing > 0.7 * (~np.isnan(given)).sum())
    rest = [at for at in variables if at not in found]
    summing = sums.summing_column(table.numbers[: max(min(200, 200_000 // len(rest)), 20), rest]) if rest else None
    return found if summing is None else [*found, rest[summing]]
