"""How numbers and gaps are spelled."""

import pytest

from statreport.core.errors import StatreportError


def column(load, cells, separator=";", **options):
    rows = [f'case {chr(65 + at)}{separator}"{cell}"{separator}{at * at}' for at, cell in enumerate(cells)]
    return load("\n".join([separator.join(["name", "v", "w"]), *rows]), **options)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["0,435", "1,250", "13,950"], [0.435, 1.25, 13.95]),
        (["1 234,5", "1\u00a0000\u00a0000", "12\u202f000,25"], [1234.5, 1e6, 12000.25]),
        (["1,234.5", "1,000,000", "12"], [1234.5, 1e6, 12]),
        (["1.234,5", "1.000.000", "1.200"], [1234.5, 1e6, 1200]),
        (["1'234.5", "1’000", "'7"], [1234.5, 1000, 7]),
        (["15,", ",5", "+2,5"], [15, 0.5, 2.5]),
        (["−3,5", "–2", "- 1"], [-3.5, -2, -1]),
        (["1,5E-03", "2e3", "1,234E+2"], [0.0015, 2000, 123.4]),
        (["12,5 %", "7%", "0"], [12.5, 7, 0]),
        (["1 200 Kč", "15,- Kč", "-3,50 Kč"], [1200, 15, -3.5]),
        (["$1,200.50", "-$3", "$-4"], [1200.5, -3, -4]),
        (["169.8 b", "12 ep", "3.5(p)", "0.45**"], [169.8, 12, 3.5, 0.45]),
        (
            ["0.1234567890123456789", "123456789012345678", "1e-300"],
            [0.1234567890123456789, 123456789012345678.0, 1e-300],
        ),
    ],
)
def test_spellings(load, cells, numbers):
    assert column(load, cells).values["v"].tolist() == numbers


@pytest.mark.parametrize(
    "mark", ["", "NA", ":", ": c", "-", "–", ".", "..", "#N/A", "#DĚLENÍ_NULOU!", "NaN", "x", "b.d.", "()"]
)
def test_marks_for_a_gap(load, mark):
    data = column(load, ["1", mark, "4"])
    assert data.values["v"].tolist() == [1, 4]
    assert "case B" in str(data.notes[0]) and "v (1)" in str(data.notes[0])


@pytest.mark.parametrize(
    ("cells", "separator", "options", "first", "cure"),
    [
        (["13,950", "2,125"], ";", {}, 13.95, "--decimal point"),
        (["13,950", "2,125"], ",", {}, 13950, "--decimal comma"),
        (["13,950", "950"], "\t", {}, 13950, "--decimal comma"),
        (["13.950", "2.125"], ";", {}, 13.95, "--decimal comma"),
        (["13,950", "2,125"], ";", {"decimal": "point"}, 13950, None),
        (["13.950", "2.125"], ";", {"decimal": ","}, 13950, None),
    ],
)
def test_an_ambiguous_reading_is_told(load, cells, separator, options, first, cure):
    data = column(load, cells, separator, **options)
    assert data.matrix[0, 0] == first
    assert cure in str(data.notes[0]) if cure else not data.notes


def test_another_column_settles_the_decimal_mark(load):
    data = load("a\tb\n13,950\t0.5\n2,125\t1.5\n")
    assert (data.values["a"].tolist(), data.origin.decimal, data.notes) == ([13950, 2125], ".", ())


@pytest.mark.parametrize(
    "cells",
    [["1", "2", odd] for odd in ["1 2", "12 34", "1,2,3", "1_000", "0x1F", "inf", "1e999", "(3)", "5 kg", "1e200", "٣"]]
    + [["5 €", "6 €", "7 $"], ["0.05", "0.25", "7 %"]],
)
def test_what_is_not_surely_a_number_is_refused(load, cells):
    with pytest.raises(StatreportError, match="case C"):
        column(load, cells)
