"""Rows and columns that sum up the others. It takes both the name and the arithmetic to leave one out."""

import re

import numpy as np

from statreport.core.arrays import Booleans, Floats
from statreport.core.language import Message, _
from statreport.reading.spelling import folded
from statreport.reading.table import Table

_SUMS = (
    r"(?:grand |row |column )?totals?|sums?|all|overall|celkem|celkovo|celkove|celkovy soucet|soucet|sucet|spolu|suma|"
    r"uhrn(?:em)?|dohromady|razem|ogolem|lacznie|suma koncowa|summe|gesamt|insgesamt|totale?|somme|ensemble"
)
_MEANS = r"means?|averages?|avg|(?:aritmeticky )?prumer|priemer|sredni[ao]|przecietnie|mittelwert|moyenne"
_STATISTICS = (
    r"min(?:imum)?|max(?:imum)?|maks(?:imum)?|median[a]?|sd|std|st(?:d|andard)?\.? ?dev(?:iation)?|variance|rozptyl|"
    r"wariancja|sm(?:erodatna|\.) ?odch(?:ylka)?|odch(?:ylenie|\.) ?st(?:d|andardowe)?"
)
_TOTAL = re.compile(rf"{_SUMS}|{_MEANS}")
_SUMMARY = re.compile(rf"{_SUMS}|{_MEANS}|{_STATISTICS}")
_MOST_ROWS = 8


def _means(name: str, words: re.Pattern[str]) -> bool:
    return name.strip(" :.") in ("Σ", "∑", "Ø", "⌀") or bool(words.fullmatch(folded(name).strip(" :.*")))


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
        self._doubtful: list[str] = []
        self._started = False

    @np.errstate(all="ignore")
    def removed(self, piece: Table) -> Table:
        end = len(piece)
        if not self._started and end:
            self._started = True
            self._doubtful += [word for word in piece.words(0) if _means(word, _TOTAL)][:1]
        names: dict[int, str] = {}
        while piece.done == 1 and end > max(len(piece) - _MOST_ROWS, 1):
            if not (found := [word for word in piece.words(end - 1)[:3] if _means(word, _SUMMARY)]):
                break
            end -= 1
            names[end] = found[0]
        if piece.done < 1 or names:
            self._add(piece.numbers[:end])
        # The rows after a proven total, such as a standard deviation, go with it.
        proven = [row for row in sorted(names) if _means(names[row], _TOTAL) and self._sum_up(piece.numbers[row])]
        if proven:
            left_out = [names[row] for row in sorted(names)]
            self.notes.append(_("Left out as rows that sum up the others: {names}.", names=left_out))
            piece = piece.head(end)
        elif len(names) > 1 or any(_means(name, _TOTAL) for name in names.values()):
            self._doubtful += [names[row] for row in sorted(names)]
        if piece.done == 1 and self._doubtful:
            self.notes.append(
                _(
                    "These rows are named like summaries, but were analysed as cases: {names}. "
                    "Leave them out with --exclude-cases if they are not.",
                    names=self._doubtful,
                )
            )
        return piece

    def _add(self, numbers: Floats) -> None:
        sums, counts = numbers.sum(axis=0), np.full(numbers.shape[1], float(len(numbers)))
        for column in np.flatnonzero(np.isnan(sums)):
            present = ~np.isnan(numbers[:, column])
            sums[column], counts[column] = numbers[present, column].sum(), present.sum()
        self._sums, self._counts = self._sums + sums, self._counts + counts

    def _sum_up(self, row: Floats) -> bool:
        sums, counts = np.asarray(self._sums), np.asarray(self._counts)
        compared = ~np.isnan(row) & (counts > 1)
        # A case may lie near a mean by chance, but hardly near a sum.
        as_sums, as_means = _agree(row, sums) & compared, _agree(row, sums / counts) & compared
        return bool(2 * (as_sums | as_means).sum() + as_sums.any() > compared.sum())


@np.errstate(all="ignore")
def total_columns(table: Table, variables: list[int]) -> list[int]:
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
