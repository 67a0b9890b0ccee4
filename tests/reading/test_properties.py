"""Seeded random tables in random forms: the same numbers come back, whole or in pieces, and nothing ever crashes."""

import csv
import io
import random
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyreadstat
import pytest

from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.preparation.pipeline import Preparation, prepare
from statreport.reading import limits

DATA = Path(__file__).parents[1] / "data" / "reading"
TOWNS = ["Plzeň", "České Budějovice", "Žďár nad Sázavou", "Łódź", "Gdańsk", "Ústí, město", "Třebíč", "Bielsko-Biała"]
VARIABLES = ["výška", "váha [kg]", "příjem", "x", "długość", "počet dětí", "y2", "cena, Kč"]


def random_file(seed, rows):
    """The bytes of a table in a random form, with its complete cases and their numbers."""
    chance = random.Random(seed)
    separator = chance.choice(";;,,\t| ")
    decimal = chance.choice(".,")
    thousands = chance.choice(["", "", "", "\u00a0", " ", "," if decimal == "." else "."])
    named, total = chance.random() < 0.7, chance.random() < 0.3
    n, p = chance.randint(*rows), chance.randint(2, len(VARIABLES))
    digits = [chance.choice([1, 2, 4]), *chance.choices([0, 1, 2, 3], k=p - 1)]
    scales = chance.choices([9, 300, 50_000], k=p)
    values = np.array(
        [[round(chance.gauss(1, 1) * s, d) for s, d in zip(scales, digits, strict=True)] for _ in range(n)]
    )
    gaps = {chance.randrange(n): chance.randrange(p) for _ in range(chance.choice([0, 0, 1, n // 8]))}
    mark = chance.choice(["NA", ":", "-", "#N/A"] + [""] * (separator != " "))

    def spelled(row):
        marks = str.maketrans({",": thousands, ".": decimal})
        return [f"{value:,.{places}f}".translate(marks) for value, places in zip(row, digits, strict=True)]

    names = [f"{TOWNS[at % len(TOWNS)]} {at // len(TOWNS) or ''}".strip() for at in range(n)]
    body = [spelled(row) for row in values]
    for row, column in gaps.items():
        body[row][column] = mark
        values[row, column] = np.nan
    table = [VARIABLES[:p], *body]
    if named:
        table = [[name, *row] for name, row in zip(["město", *names], table, strict=True)]
        table += [["Celkem", *spelled(np.nansum(values, axis=0))]] * total
    padding = [""] * (len(table[0]) - 1) * (separator != " ") * chance.randint(0, 1)
    if chance.random() < 0.3:
        table = [["Přehled měst a obcí", *padding], *[padding] * chance.randint(0, 1), *table]
    if chance.random() < 0.3:
        table += [*[padding] * chance.randint(0, 1), ["Zdroj: vlastní šetření", *padding]]
    text = io.StringIO()
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=separator, lineterminator=chance.choice(["\n", "\r\n"]), quoting=quoting).writerows(
        table
    )
    complete = [at for at in range(n) if at not in gaps]
    cases = [names[at] if named else at + 1 for at in complete]
    return text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1250"])), cases, values[complete]


def assert_same_in_pieces(path, options, whole):
    pieced = prepare(path, options)
    blocks = list(Preparation.of(options).streamed(path))
    assert len(blocks) > 1
    for values in (pieced.values, pd.concat(block.values for block in blocks)):
        assert np.array_equal(values.to_numpy(), whole.matrix)
        assert list(values.index) == list(whole.cases)
    assert np.array_equal(np.concatenate([block.positions for block in blocks]), whole.positions)
    for last in (pieced, blocks[-1]):
        assert sorted(map(str, last.notes)) == sorted(map(str, whole.notes))
        assert (last.columns, last.origin.rows) == (whole.columns, whole.origin.rows)


@pytest.mark.parametrize("seed", range(150))
def test_random_forms_give_the_numbers_back(save, seed):
    content, cases, values = random_file(seed, (5, 30))
    data = prepare(save(content), DataOptions())
    assert np.array_equal(data.matrix, values)
    assert list(data.cases) == cases


@pytest.mark.parametrize("seed", range(30))
def test_pieces_and_blocks_agree_with_the_whole(save, small_pieces, monkeypatch, seed):
    monkeypatch.setattr(limits, "EVIDENCE_ROWS", 50)
    content, _cases, values = random_file(seed, (900, 1000))
    path = save(content)
    whole = prepare(path, DataOptions())
    assert np.array_equal(whole.matrix, values)
    small_pieces()
    assert_same_in_pieces(path, DataOptions(), whole)


def long_table(separator=",", decimal="."):
    numbers = np.random.default_rng(0).uniform(1, 50, (600, 3)).round(2)
    frame = pd.DataFrame(numbers, columns=["a", "b", "c"])
    frame.insert(0, "name", [f"no. {at}" for at in range(600)])
    frame.insert(0, "id", range(1, 601))
    return frame, lambda: frame.to_csv(index=False, sep=separator, decimal=decimal).splitlines()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("451;late;1,5;2O;3", ["Row 452", "late", "2O"]),
        ("451;late;1,5;2.500;3.5", ["Row 452", "3.5"]),
        ("451;late;1,5;inf;3", ["Row 452", "inf"]),
        ("451;late;1,5;2;3;4", ["Row 452", "6 against 5"]),
    ],
)
def test_a_late_fault_is_refused_alike(save, small_pieces, monkeypatch, line, words):
    monkeypatch.setattr(limits, "EVIDENCE_ROWS", 50)
    lines = long_table(";", ",")[1]()
    lines[451] = line
    path = save("\n".join(lines))
    with pytest.raises(StatreportError) as whole:
        prepare(path, DataOptions())
    assert all(word in str(whole.value) for word in words)
    small_pieces()
    for attempt in (lambda: prepare(path, DataOptions()), lambda: list(Preparation.of(DataOptions()).streamed(path))):
        with pytest.raises(StatreportError) as pieced:
            attempt()
        assert str(pieced.value) == str(whole.value)


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
@pytest.mark.parametrize("options", [{}, {"transform": "log", "exclude": "b", "labels": "none", "groups": "kind"}])
def test_late_surprises(tmp_path, small_pieces, monkeypatch, suffix, options):
    monkeypatch.setattr(limits, "EVIDENCE_ROWS", 50)
    frame, _lines = long_table()
    frame["late"] = frame["a"].where(frame.index > 200) * 2
    frame["blank"] = np.nan
    frame["kind"] = ["p", "q", "NA"] * 200
    frame.loc[[300, 400], "name"] = ["NA", 'two\n"lines"']
    frame.loc[600] = [np.nan, "Total", *frame[["a", "b", "c", "late"]].sum(), np.nan, "p"]
    path = tmp_path / f"long.{suffix}"
    if suffix == "csv":
        frame.to_csv(path, index=False, na_rep="NA")
    else:
        pl.DataFrame(frame.to_dict("list")).write_parquet(path)
    whole = prepare(path, DataOptions(**options))
    assert (whole.n, whole.variables[-1], whole.groups.name) == (399, "late", "kind")
    small_pieces()
    assert_same_in_pieces(path, DataOptions(**options), whole)


def test_letters_that_first_appear_late(save, small_pieces):
    lines = long_table()[1]()
    lines[500] = "500,Žďár,1,2,3"
    small_pieces()
    assert prepare(save("\n".join(lines)), DataOptions()).cases[499] == "Žďár"
    assert prepare(save("\n".join(lines), encoding="cp1250"), DataOptions()).cases[499] == "Žďár"
    with pytest.raises(StatreportError, match="'encoding'"):
        prepare(save("\n".join(lines), encoding="cp1250"), DataOptions(encoding="utf-8"))


def test_a_range_in_a_large_file(save, small_pieces):
    frame, lines = long_table()
    small_pieces()
    data = prepare(save("\n".join(lines())), DataOptions(range="C101:D400"))
    assert np.array_equal(data.matrix, frame[["a", "b"]].iloc[99:399])


def test_blocks_are_only_for_large_files_and_options_that_allow_them(save, small_pieces):
    frame, lines = long_table()
    path = save("\n".join(lines()))
    assert Preparation.of(DataOptions()).streamed(path) is None
    small_pieces()
    assert Preparation.of(DataOptions()).streamed(path) is not None
    assert Preparation.of(DataOptions()).streamed(frame) is None
    assert Preparation.of(DataOptions(missing="mean")).streamed(path) is None
    assert Preparation.of(DataOptions(transform="rank")).streamed(path) is None


def test_a_large_table_is_compacted_in_place():
    numbers = np.random.default_rng(0).normal(size=(30_000, 40))
    numbers[::7, 3], numbers[:, 5] = np.nan, 2
    data = prepare(numbers, DataOptions(exclude="1"))
    assert np.array_equal(data.matrix, np.delete(numbers[~np.isnan(numbers[:, 3])], [0, 5], axis=1))


def mutated(content, chance, is_text):
    content = bytearray(content)
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(content) or 1)
        noise = chance.choice([b'"', b"\n", b"\n\n", b";", b",", b" ", b"2020", b"-", b"x", b""])
        content[at : at + chance.choice([0, 1, 1, 8, 60]) * is_text + (not is_text)] = (
            noise if is_text else chance.randbytes(1)
        )
    return bytes(content[: chance.randrange(len(content) + 1)] if chance.random() < 0.2 else content)


def outcome(path, needs="numbers", **options):
    try:
        data = prepare(path, type("Options", (DataOptions,), {"needs": needs})(**options))
    except StatreportError as error:
        return bool(str(error))
    return data.n >= 2 and np.isfinite(data.matrix).all() and data.cases.is_unique and all(map(str, data.notes))


@pytest.mark.parametrize("seed", range(12))
def test_mutated_text_ends_in_a_result_or_a_message(save, seed):
    chance = random.Random(seed)
    for _ in range(25):
        path = save(mutated(random_file(chance.random(), (2, 9))[0], chance, is_text=True))
        options = chance.choice([{}, {"missing": "pca"}, {"input": "distances"}, {"header": "yes"}, {"range": "B2:D6"}])
        assert outcome(path, chance.choice(["numbers", "numbers", "counts", "categories"]), **options)


@pytest.mark.parametrize("name", ["towns.xls", "towns.ods", "towns.rds", "t.xlsx", "t.sav", "t.dta", "t.parquet"])
def test_mutated_binary_files_end_in_a_result_or_a_message(save, tmp_path, name):
    frame, path = long_table()[0].head(8), tmp_path / name
    writers = {
        "t.xlsx": lambda: frame.to_excel(path),
        "t.sav": lambda: pyreadstat.write_sav(frame, path),
        "t.dta": lambda: pyreadstat.write_dta(frame, path),
        "t.parquet": lambda: pl.DataFrame(frame.to_dict("list")).write_parquet(path),
    }
    writers.get(name, lambda: path.write_bytes((DATA / name).read_bytes()))()
    content, chance = path.read_bytes(), random.Random(name)
    rounds = 2 if name in ("t.sav", "t.dta") else 25  # these start a process each time
    assert all(outcome(save(mutated(content, chance, is_text=False), name)) for _ in range(rounds))
