"""The short cut for clean runs of a large file takes the usual spellings, and reads no cell in its own way."""

import numpy as np
import pytest

from statreport.core.data_options import DataOptions
from statreport.preparation.pipeline import prepare
from statreport.reading import bulk
from statreport.reading.bulk import parse_clean
from statreport.reading.conversion import Converter
from statreport.reading.table import Heading
from statreport.reading.text import Dialect, split_cells

DIALECT = Dialect("utf-8", ";")


def both_ways(start, cells):
    """What the short cut and the converter make of a column, after the converter has seen its start."""
    converter = Converter(Heading(["name", "x"]), DataOptions(), ";")
    converter.convert(split_cells("".join(f"a;{cell}\n" for cell in start), DIALECT))
    text = "".join(f"b;{cell}\n" for cell in cells)
    return parse_clean(text.encode(), DIALECT, converter, np.arange(2), 2), converter.convert(
        split_cells(text, DIALECT)
    )


def czech(number, mark):
    return f"{number:,.2f}".replace(",", "_").replace(".", ",").replace("_", mark)


SPELLINGS = {
    "commas": "{:,.2f}".format,
    "apostrophes": lambda number: f"{number:,.2f}".replace(",", "'"),
    "percent": "{:.2f}%".format,
    "dollars": lambda number: f"{'-' * int(number < 0)}${abs(number):,.2f}",
    "no-break spaces": lambda number: czech(number, "\u00a0"),
    "points": lambda number: czech(number, "."),
    "crowns": lambda number: czech(number, " ") + " Kč",
    "Czech percent": lambda number: czech(number, "") + "\u00a0%",
}


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_thousands_and_units_are_taken(spell):
    random = np.random.default_rng(1)
    numbers = (random.normal(size=60) * 10.0 ** random.integers(8, size=60)).round(2)
    cells = list(map(spell, numbers))
    quick, _careful = both_ways([*cells[:20], "NA"], [*cells, "NA", ""])
    np.testing.assert_array_equal(quick[0][:, 1], [*numbers, np.nan, np.nan])


@pytest.mark.parametrize("start", ["1.5", "1,5", "12", "1.5%", "1,5 Kč", "$1,200.5"])
def test_any_cell_is_declined_or_read_alike(start):
    random, taken = np.random.default_rng(2), 0
    pieces = ["1", "25", "300", "400", "0", "7", "12", ".", ",", " ", "'", "%", "-", "e2", "$", " Kč"]
    for _ in range(80):
        cell = "".join(random.choice(pieces, random.integers(1, 5))) + random.choice(
            ["", start.lstrip("$0123456789.,")]
        )
        quick, careful = both_ways([start] * 3, [cell, start])
        if quick:
            taken += 1
            assert not careful.strays, cell
            np.testing.assert_array_equal(quick[0], careful.numbers, cell)
    assert taken > 3


@pytest.mark.parametrize("cells, rows, columns", [("B2", 300, 3), ("B2:C", 300, 2), ("B2:C152", 150, 2)])
def test_a_range_is_read_in_bulk(save, small_pieces, monkeypatch, cells, rows, columns):
    numbers = np.random.default_rng(3).normal(size=(300, 3)).round(4)
    lines = ["A title", "remark;a;b;c", *(";".join([f"x {at}", *map(str, row)]) for at, row in enumerate(numbers))]
    small_pieces()
    taken = []
    monkeypatch.setattr(bulk, "parse_clean", lambda *given: taken.append(parse_clean(*given)) or taken[-1])
    data = prepare(save("\n".join(lines)), DataOptions(range=cells))
    np.testing.assert_array_equal(data.matrix, numbers[:rows, :columns])
    assert taken and all(taken)
