"""Rows and columns that sum up the others. It takes both the name and the arithmetic to leave one out."""

import re

import numpy as np

from statreport.core.arrays import Booleans, Floats
from statreport.core.language import Message, _
from statreport.reading.spelling import folded
from statreport.reading.table import RawTable

_SUMS = (
    r"(?:grand |row |column )?totals?|sums?|all|overall|celkem|celkovo|celkove|celkovy soucet|soucet|sucet|spolu|suma|"
    r"uhrn(?:em)?|dohromady|razem|ogolem|lacznie|suma koncowa|summe|gesamt|insgesamt|totale?|somme|ensemble"
)
_MEANS = r"means?|averages?|avg|(?:aritmeticky )?prumer|priemer|sredni[ao]|przecietnie|mittelwert|moyenne"
_STATISTICS = (
    r"min(?:imum)?|max(?:imum)?|maks(?:imum)?|median[a]?|sd|std|st(?:d|andard)?\.? ?dev(?:iation)?|variance|rozptyl|"
    r"wariancja|sm(?:erodatna|er\.|\.) ?odch(?:ylka)?|odch(?:ylenie|\.) ?st(?:d|and|andardowe)?|"
    r"cv|coefficient of variation|var(?:iacni|\.) ?koef(?:icient)?|wsp(?:olczynnik|\.) ?zmiennosci|"
    r"range|rozpeti|rozstep|skewness|sikmost|skosnosc|kurtosis|spicatost|kurtoza"
)
_TOTAL = re.compile(rf"{_SUMS}|{_MEANS}")
_SUMMARY = re.compile(rf"{_SUMS}|{_MEANS}|{_STATISTICS}")
_MOST_ROWS = 12
_SEARCHED_ROWS = 200  # from the end, for subtotals


def _means(name: str, words: re.Pattern[str]) -> bool:
    return name.strip(" :.") in ("Σ", "∑", "Ø", "⌀") or bool(words.fullmatch(folded(name).strip(" :.*")))


def _row_name(words: list[str]) -> str:
    return next((word for word in words if not word.isdigit()), "")


def _agree(given: Floats, expected: Floats) -> Booleans:
    """Within a hundredth, or but for rounding."""
    agrees: Booleans = np.abs(given - expected) <= 0.01 * np.abs(expected)
    for decimals in range(3):
        agrees |= (np.abs(given - expected) <= 0.5001 * 10.0**-decimals) & (given == np.round(given, decimals))
    return agrees


class TotalRows:
    """Keeps the columns' sums as the pieces of a table pass, and takes the totals off the last."""

    def __init__(self) -> None:
        self.notes: list[Message] = []
        self._sums: Floats | float = 0.0
        self._counts: Floats | float = 0.0
        self._rows = 0
        self._first: tuple[list[str], Floats] | None = None

    @np.errstate(all="ignore")
    def removed(self, piece: RawTable) -> RawTable:
        if self._first is None and len(piece):
            self._first = piece.words(0), piece.numbers[0].copy()
        end = len(piece)
        names: dict[int, str] = {}
        while piece.done == 1 and end > max(len(piece) - _MOST_ROWS, 1):
            if not (found := [word for word in piece.words(end - 1)[:3] if _means(word, _SUMMARY)]):
                break
            end -= 1
            names = {end: found[0]} | names
        self._add(piece.numbers[:end])
        if piece.done < 1 or self._first is None:
            return piece
        # Those that are proven take the others, such as a standard deviation, with them.
        if any(self._sum_up(piece.numbers[row]) for row, name in names.items() if _means(name, _TOTAL)):
            self.notes.append(_("Left out as rows that sum up the others: {names}.", names=list(names.values())))
            piece, names = piece.head(end), {}
        doubtful = self._doubted(*self._first, position=1)
        for row in range(max(len(piece) - _SEARCHED_ROWS, 1), len(piece)):
            name = _row_name(piece.words(row))
            if _means(name, _SUMMARY if row in names and len(names) > 1 else _TOTAL):
                doubtful.append(name)
        if end == len(piece) > 1 and not self.notes:
            doubtful += self._doubted(piece.words(end - 1), piece.numbers[-1], self._rows)
        if doubtful:
            self.notes.append(
                _(
                    "These rows look like summaries, but were analysed as cases: {names}. "
                    "If they are summaries, leave them out with {--exclude-cases}.",
                    names=list(dict.fromkeys(doubtful)),
                )
            )
        return piece

    def _doubted(self, words: list[str], row: Floats, position: int) -> list[str]:
        """The name of a row that is called a total, or adds up like one, as a country above its regions does."""
        adds_up = (row > 0) & (np.abs(2 * row - self._sums) <= 0.002 * row) & (np.asarray(self._counts) > 3)
        name = _row_name(words)
        is_nameless_mean = not words and self._first is not None and self._first[0] and self._sum_up(row)
        if _means(name, _TOTAL) or is_nameless_mean or 2 * adds_up.sum() > max(len(row) - len(words), 2):
            return [name or str(position)]
        return []

    def _add(self, numbers: Floats) -> None:
        sums, counts = numbers.sum(axis=0), np.full(numbers.shape[1], float(len(numbers)))
        for column in np.flatnonzero(np.isnan(sums)):
            present = ~np.isnan(numbers[:, column])
            sums[column], counts[column] = numbers[present, column].sum(), present.sum()
        self._rows += len(numbers)
        self._sums, self._counts = self._sums + sums, self._counts + counts

    def _sum_up(self, row: Floats) -> bool:
        sums, counts = np.asarray(self._sums), np.asarray(self._counts)
        compared = ~np.isnan(row) & (counts > 1)
        # A case may lie near a mean by chance, but hardly near a sum.
        as_sums, as_means = _agree(row, sums) & compared, _agree(row, sums / counts) & compared
        return bool(2 * (as_sums | as_means).sum() + as_sums.any() > compared.sum())


@np.errstate(all="ignore")
def total_columns(table: RawTable, variables: list[int]) -> list[int]:
    """Those of the last variables that are named like totals and sum or average a run of variables before them."""
    end = len(variables)
    while end > 2 and _means(table.heading.names[variables[end - 1]], _TOTAL):
        end -= 1
    if end == len(variables):
        return []
    backwards = table.numbers[:, variables[:end][::-1]]
    sums, counts = np.nancumsum(backwards, axis=1)[:, 1:], np.cumsum(~np.isnan(backwards), axis=1)[:, 1:]

    def sums_up(given: Floats) -> bool:
        agreeing = max(_agree(given[:, None], expected).sum(axis=0).max() for expected in (sums, sums / counts))
        return bool(agreeing > 0.7 * (~np.isnan(given)).sum())

    return [column for column in variables[end:] if sums_up(table.numbers[:, column])]
