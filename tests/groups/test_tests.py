"""The tests themselves, against SciPy's and R's."""

import numpy as np
import pytest
from scipy import stats

from statreport.numerics.contingency import fisher_exact, independence
from statreport.numerics.kendall import kendall_p, kendall_tau
from statreport.numerics.multiple_tests import critical_range, holm, range_p
from statreport.numerics.univariate import ranked


def test_holm():
    """R: p.adjust(c(0.01, 0.04, NA, 0.03, 0.005, 0.6, 0.7), "holm")"""
    adjusted = holm(np.array([0.01, 0.04, np.nan, 0.03, 0.005, 0.6, 0.7]))
    assert adjusted == pytest.approx([0.05, 0.12, np.nan, 0.12, 0.03, 1, 1], nan_ok=True)


@pytest.mark.parametrize(("count", "df"), [(3, 1), (3, 2.5), (5, 12), (12, 147), (100, 2), (40, 50_000)])
def test_studentized_range(count, df):
    q = np.array([0.3, 2, 4.5, 7, 30])
    assert range_p(q, count, df) == pytest.approx(stats.studentized_range.sf(q, count, df), abs=3e-6)


def test_the_range_of_two_is_students_t():
    assert range_p(np.sqrt(2) * np.array([0, 1, 8]), 2, 60) == pytest.approx(2 * stats.t.sf([0, 1, 8], 60), rel=1e-4)
    assert critical_range(2, 9) == pytest.approx(np.sqrt(2) * stats.t.isf(0.025, 9), rel=1e-5)


@pytest.mark.parametrize("levels", [4, 10**9])
def test_ranks(levels):
    values = np.random.default_rng(0).integers(levels, size=200).astype(float)
    ranks, ties = ranked(values)
    assert ranks.tolist() == stats.rankdata(values).tolist()
    assert 1 - ties / (200**3 - 200) == pytest.approx(stats.tiecorrect(ranks))


def test_fishers_test_of_two_by_two_is_scipys():
    for counts in np.random.default_rng(0).integers(1, 9, (20, 2, 2)):
        assert fisher_exact(counts, 0) == (pytest.approx(stats.fisher_exact(counts).pvalue), False)


@pytest.mark.parametrize(
    ("counts", "p", "simulated"),
    [
        ([[3, 8, 0], [4, 2, 1], [12, 0, 2]], 0.00052728753, False),
        ([[1, 3, 10, 6], [2, 3, 10, 7], [1, 6, 14, 12], [0, 1, 9, 11]], 0.7826849, True),
    ],
)
def test_fishers_test_of_larger_tables(counts, p, simulated):
    """R: fisher.test"""
    assert fisher_exact(np.array(counts), 0) == (pytest.approx(p, rel=0.01 if simulated else 1e-6), simulated)


@pytest.mark.parametrize(
    ("counts", "is_exact"),
    [
        ([[4, 6], [6, 4]], False),
        ([[4, 6], [6, 3]], True),
        ([[20, 20, 20, 20, 1], [20, 20, 20, 20, 1]], False),
        ([[20, 20, 20, 20, 1], [20, 20, 20, 20, 0]], True),
    ],
)
def test_cochrans_rule_chooses_the_exact_test(counts, is_exact):
    found = independence(np.pad(np.array(counts, dtype=float), 1), 0)
    assert np.isfinite(found.exact_p) == is_exact
    assert found.p == pytest.approx(stats.chi2_contingency(counts, correction=False).pvalue)
    assert found.cramer_v == pytest.approx(stats.contingency.association(counts))


def test_simulated_tables_give_the_p_of_all_tables(monkeypatch):
    """R: fisher.test gives 0.00052728753, and the tolerance is three standard errors."""
    monkeypatch.setattr("statreport.numerics.contingency._MOST_LISTED", 0)
    counts = np.array([[3, 8, 0], [4, 2, 1], [12, 0, 2]])
    assert fisher_exact(counts, 0) == (pytest.approx(0.00052728753, abs=0.0005), True)


@pytest.mark.parametrize("cases", [3, 8, 33, 34, 300, 2001])
def test_kendalls_tau_and_p_are_scipys(cases):
    random = np.random.default_rng(cases)
    values = random.normal(size=(cases, 4)) + 0.3 * random.normal(size=(cases, 1))
    values[:, 2:] = np.column_stack([np.arange(cases) % 2, values[:, 3].argsort() // 2])
    tau = kendall_tau(values)
    for first, second in zip(*np.triu_indices(4, 1), strict=True):
        found = tau[first, second], kendall_p(values, tau)[first, second]
        assert found == pytest.approx(tuple(stats.kendalltau(values[:, first], values[:, second])), abs=1e-12)
