"""How often the flags and their pattern are right, on simulated tables whose truth is known."""

import numpy as np
import pytest
from scipy import stats
from support import equicorrelated

from statreport.numerics.outlier_pattern import second_look
from statreport.numerics.reshaping import Reshaping
from statreport.numerics.robust_pca import robust_components
from statreport.numerics.screening import Rules, screen


def looked_at(table, method="bacon"):
    names = [f"v{index}" for index in range(table.shape[1])]
    screening = screen(table, names, Rules(len(table), method))
    return second_look(table, names, screening, np.flatnonzero(screening.measure(table).flags))


def with_first_cell(table, value):
    table[0, 0] = value
    return table


def lognormal(random, cases, variables, sigma):
    return np.exp(sigma * equicorrelated(random, cases, variables))


def ratings(random):
    return np.clip(np.round(4.3 + equicorrelated(random, 100, 5)), 1, 5)


def assert_mostly(outcomes, share):
    assert sum(outcomes) >= stats.binom.ppf(0.01, len(outcomes), share)


STRAY = {
    "too few cases for BACON": lambda random: with_first_cell(equicorrelated(random, 25, 7), 8),
    "barely enough for BACON": lambda random: with_first_cell(equicorrelated(random, 26, 7), 8),
    "many variables": lambda random: with_first_cell(equicorrelated(random, 41, 12), 8),
    "positive values": lambda random: 5 + with_first_cell(equicorrelated(random, 26, 7), 8),
    "among skewed values": lambda random: with_first_cell(lognormal(random, 100, 5, 0.5), 100),
    "at the short end of a skew": lambda random: with_first_cell(lognormal(random, 100, 5, 0.7), -9),
    "off a rating scale": lambda random: with_first_cell(ratings(random), 55),
}
SHAPE_ONLY = {
    "mild and small": lambda random: lognormal(random, 30, 3, 0.5),
    "strong": lambda random: lognormal(random, 100, 5, 1),
    "to the left": lambda random: -lognormal(random, 100, 4, 0.7),
    "with negative values": lambda random: lognormal(random, 100, 4, 0.7) - 1,
    "far from zero": lambda random: lognormal(random, 100, 4, 0.7) + 100,
    "ratings": ratings,
    "a rare answer": lambda random: np.column_stack([equicorrelated(random, 100, 3), np.arange(100) < 3]),
}


@pytest.mark.parametrize("kind", STRAY)
def test_a_gross_error_is_stray(kind):
    random = np.random.default_rng(0)
    looks = [looked_at(STRAY[kind](random)) for _table in range(30)]
    assert_mostly([look.pattern == "stray" and look.outliers[0] == 0 for look in looks], 0.95)


@pytest.mark.parametrize("kind", SHAPE_ONLY)
def test_a_variables_shape_makes_no_stray_case(kind):
    random = np.random.default_rng(0)
    assert_mostly([looked_at(SHAPE_ONLY[kind](random)).pattern in ("none", "skew") for _table in range(30)], 0.85)


@pytest.mark.parametrize("offset", [0, 10])
def test_cases_that_hide_each_other_are_a_group(offset):
    table = equicorrelated(np.random.default_rng(0), 100, 5) + offset
    table[:10, :2] += [6, -6]
    look = looked_at(table)
    assert (look.pattern, sorted(look.outliers)) == ("group", list(range(10)))
    assert looked_at(table[6:]).pattern == "stray"  # four are too few for a group


def test_a_long_tail_is_logged_though_all_of_it_is_flagged():
    densities = np.r_[np.linspace(5, 120, 20), 230, 310, 520, 650, 1400, 12_500]
    assert Reshaping.of(densities[:, None], densities < 200).shapes == {0: "log"}
    two_groups = np.r_[3 + 0.7 * stats.norm.ppf(np.linspace(0.01, 0.99, 60)), np.linspace(8, 10, 20)]
    assert not Reshaping.of(two_groups[:, None], two_groups < 6).shapes


def test_shares_that_sum_to_one_may_be_skewed_too():
    parts = lognormal(np.random.default_rng(1), 200, 3, 0.6)
    assert looked_at(np.column_stack([parts, parts.sum(axis=1)])).pattern == "skew"


def test_each_shape_is_recognized_and_a_wild_value_is_no_skew():
    random = np.random.default_rng(0)
    tail, wild = np.exp(random.normal(size=300)), np.r_[900, 100 + random.normal(size=299)]
    columns = [tail, tail - 1, -tail, random.integers(1, 6, 300), np.arange(300) < 9, np.arange(300) < 99, wild]
    shapes = Reshaping.of(np.column_stack(columns), np.arange(300) > 0).shapes
    assert shapes == {0: "log", 1: "right", 2: "left", 3: "rating", 4: "rare"}


@pytest.mark.parametrize(
    ("method", "shape"),
    [("mcd", (26, 8)), ("mcd", (30, 3)), ("trim", (20, 3)), ("mve", (20, 3)), ("s", (30, 2)), ("m", (40, 3))],
)
def test_chosen_methods_keep_alpha_in_small_tables(method, shape):
    random = np.random.default_rng(0)
    assert_mostly([looked_at(random.normal(size=shape), method).pattern == "none" for _table in range(30)], 0.95)


@pytest.mark.parametrize(("method", "shape"), [("bacon", (100, 6)), ("rapca", (25, 40))])
def test_the_outlier_map_seldom_flags_a_clean_table(method, shape):
    random, names = np.random.default_rng(0), ["v"] * shape[1]
    options = {"components": None, "standardize": True, "weights": None, "seed": 0}
    maps = [robust_components(equicorrelated(random, *shape), names, method, **options) for _table in range(30)]
    assert_mostly([found.outlyingness.max() <= 1 for found in maps], 0.93)
