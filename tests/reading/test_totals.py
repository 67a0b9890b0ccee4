"""Rows and columns that sum up others go, and ordinary ones never do."""

import numpy as np
import pandas as pd
import pytest

from statreport.core.data_options import DataOptions
from statreport.preparation.pipeline import prepare

RANDOM = np.random.default_rng(5)
NAMES = [f"place {letter}" for letter in "ABCDEFGHIJKL"]
SIZES = RANDOM.integers(20_000, 900_000, (12, 2)).astype(float)
RATES = RANDOM.normal(40, 6, (12, 2)).round(1)
PARTS = np.column_stack([SIZES, RATES])


def total(parts):
    return [*parts[:, :2].sum(axis=0), *np.average(parts[:, 2:], axis=0, weights=parts[:, 0]).round(1)]


def read(names, rows, **options):
    frame = pd.DataFrame(np.array(rows, dtype=float)).add_prefix("x")
    frame.insert(0, "name", names)
    return prepare(frame, DataOptions(**options))


def said(data):
    return " ".join(map(str, data.notes))


@pytest.mark.parametrize("name", ["ČR celkem", "Celkem", "Ogółem", "Whole land", ""])
@pytest.mark.parametrize("is_first", [True, False])
def test_a_total_of_sums_and_ratios(name, is_first):
    names, rows = ([name, *NAMES], [total(PARTS), *PARTS]) if is_first else ([*NAMES, name], [*PARTS, total(PARTS)])
    data = read(names, rows)
    assert np.array_equal(data.matrix, PARTS)
    assert name in said(data)
    assert data.positions[0] == 1 + is_first
    assert read(names, rows, totals="keep").n == 13


def test_a_total_can_still_be_excluded_by_name_and_is_outside_conditions():
    names, rows = ["Whole land", *NAMES], [total(PARTS), *PARTS]
    assert list(read(names, rows, exclude_cases="Whole land,2").cases) == NAMES[1:]
    assert "12 of 12" in said(read(names, rows, where="x0 > 0"))


def test_a_total_that_is_only_nearly_the_sum():
    assert read(["Whole land", *NAMES], [np.multiply(total(PARTS), [1.0004, 1.0002, 1, 1]), *PARTS]).n == 12


@pytest.mark.parametrize("order", [1, -1])
def test_subtotals_under_a_total(order):
    names, rows = ["Whole land"], [total(PARTS)]
    for group in np.split(np.arange(12), [1, 4, 6]):  # the first region has a single district
        names += [f"region {group[0]}", *(NAMES[at] for at in group)]
        rows += [total(PARTS[group]), *PARTS[group]]
    assert list(read(names[::order], rows[::order]).cases) == NAMES[::order]


def test_named_subtotals_of_small_counts():
    rows = [[1, 3], [2, 2], [3, 5], [6, 4], [0, 1], [6, 5], [9, 10]]
    assert list(read(["A", "B", "Razem", "C", "D", "Razem", "Ogółem"], rows).cases) == list("ABCD")


def test_a_national_ratio_needs_a_plain_word_or_known_regions():
    rows = [RATES.mean(axis=0) + 1.5, *RATES]
    assert read(["Kraj celkem", *NAMES], rows).n == 12
    assert read(["Total", *NAMES], rows).n == read(["Polska", *NAMES], rows).n == 13
    regions = ["ŚLĄSKIE", "ŁÓDZKIE", "OPOLSKIE", "LUBUSKIE", "PODLASKIE"]
    assert list(read(["POLSKA", *regions], rows[:6]).cases) == regions
    counties = [f"Powiat {name}" for name in NAMES[:10]]
    assert list(read(["POLSKA", "ŚLĄSKIE", *counties[:5], "ŁÓDZKIE", *counties[5:]], rows).cases) == counties


def test_aggregates_go_only_among_countries():
    blocs = ["World", "EU27_2020", "Euro area – 20 countries (from 2023)", "High income", "East Asia & Pacific"]
    countries = ["Austria", "Czechia", "South Africa", "Poland", "Central African Republic", "Chile", "Togo"]
    assert list(read([*blocs, *countries], RATES).cases) == countries
    assert read([f"A,PC,{place}" for place in ("AT", "BE", "CZ", "EU27_2020")], RATES[:4]).n == 3
    assert read([*blocs, *NAMES[:7]], RATES).n == 12
    frame = pd.DataFrame({"country": countries, "continent": ["Europe", "Europe", "Africa"] * 2 + ["Africa"]})
    assert prepare(frame.assign(x=RATES[:7, 0]), DataOptions()).n == 7


def test_unknown_statistics_between_known_ones():
    below = [RATES.mean(axis=0), RATES.std(axis=0), [0.1, 0.2], RATES.max(axis=0)]
    assert read([*NAMES, "średnia arytmetyczna", "odchylenie standardowe", "V", "max"], [*RATES, *below]).n == 12


def test_a_state_called_sd_and_an_empty_column():
    names, rows = ["SD", *NAMES[1:], "US celkem"], np.vstack([PARTS, total(PARTS) * np.array([1, 0.5, 1, 1])])
    assert list(read(names, np.insert(rows, 4, np.nan, axis=1)).cases) == names[:-1]


def test_titles_that_hold_a_word_for_a_total_stay():
    ratings = np.random.default_rng(0).integers(1, 6, (12, 4))
    ratings[2] = ratings[:2].sum(axis=0).clip(max=5)
    assert read(["Up", "Jaws", "Total Recall", "Mean Girls", *NAMES[4:]], ratings).n == 12


def test_a_giant_in_the_same_proportions_is_no_sum():
    random = np.random.default_rng(0)
    sizes = random.uniform(0.5, 2, 60)
    sizes[5] = sizes[6:40].sum()
    counts = random.poisson(np.outer(sizes, random.uniform(200, 2000, 30)))
    assert read([f"site {at}" for at in range(60)], counts).n == 60


def test_a_few_values_that_keep_coming_back_add_up_by_nature():
    weights = np.random.default_rng(0).choice([1, 2, 3, 4], 400) * 2143.9267
    assert read([f"case {at}" for at in range(400)], weights.round(2)[:, None]).n == 400


@pytest.mark.parametrize("place", [0, 2, 3])
def test_a_column_that_sums_all_the_others_goes(place):
    parts = PARTS[:, 1:] % 50
    data = read(NAMES, np.insert(parts, place, parts.sum(axis=1), axis=1))
    assert np.array_equal(data.matrix, parts)
    assert f"x{place}" in said(data)
    assert read(NAMES, np.insert(parts, place, parts[:, :2].sum(axis=1), axis=1)).p == 4


def test_a_near_copy_beside_small_numbers_is_no_sum():
    assert read(NAMES, np.column_stack([SIZES[:, 0], SIZES[:, 0] + 1, RATES / 100])).p == 4


def ordinary_table(random, kind):
    n, p = random.choice([4, 6, 10, 15, 30, 80, 300]), random.choice([1, 2, 3, 4, 6, 12, 30])
    size, trait = random.lognormal(0, random.choice([0.5, 1, 2]), (n, 1)), random.normal(size=(n, 1))
    values = {
        "measurements": random.normal(50, 15, (n, p)).round(random.integers(3)),
        "ratings": (3 + trait + random.normal(0, random.uniform(0.2, 1), (n, p))).round().clip(1, 7),
        "small counts": random.poisson(random.uniform(0.3, 6, p) * size**0.5),
        "counts": random.poisson(random.uniform(5, 300, p) * size),
        "years": (1e5 * size * np.cumprod(random.normal(1.01, 0.01, (n, p)), axis=1)).round(),
        "round sums": (size * random.lognormal(2, 0.5, (n, p))).round() * 50,
        "prices": np.column_stack([random.integers(10_000, 99_999, n), random.normal(5, 1, (n, p)).round(2)]),
    }[kind]
    return values[:, values.std(axis=0) > 0].astype(float)


@pytest.mark.parametrize("kind", ["measurements", "ratings", "small counts", "counts", "years", "round sums", "prices"])
def test_ordinary_tables_lose_nothing(kind):
    random = np.random.default_rng(len(kind))
    for values in (ordinary_table(random, kind) for _round in range(30)):
        if values.size:
            named = read([f"case {at}" for at in range(len(values))], values)
            assert np.array_equal(named.matrix, values)
            assert np.array_equal(prepare(values, DataOptions()).matrix, values)
