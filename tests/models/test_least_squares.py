import numpy as np
import pandas as pd
import pytest
from scipy import linalg, stats
from support import sample

from statreport.models.classification import Classification
from statreport.models.holdout import held_out
from statreport.numerics import significance
from statreport.numerics.least_squares import Grouped, Scatter, canonical_roots, relative_roots


def test_longley_has_nists_certified_digits():
    table = pd.read_csv(sample("longley.csv")).to_numpy()
    fit = Scatter.of(table * [1, 1000, 10, 10, 1000, 1, 1000]).fit(range(6), [6])
    certified = [15.0618722713733, -0.0358191792925910, -2.02022980381683, -1.03322686717359, -0.0511041056535807]
    np.testing.assert_allclose(fit.coefficients[:, 0], [*certified, 1829.15146461355], rtol=1e-10)
    np.testing.assert_allclose(fit.errors[[0, 5], 0], [84.9149257747669, 455.478499142212], rtol=1e-10)


def test_an_exact_polynomial_is_recovered():
    """NIST's Wampler 1, where the cross-products alone would lose half the digits."""
    powers = np.arange(21.0)[:, None] ** np.arange(1, 6)
    fit = Scatter.of(np.column_stack([powers, 1 + powers.sum(axis=1)])).fit(range(5), [5])
    np.testing.assert_allclose(fit.coefficients, 1, rtol=1e-8)
    assert fit.residual[0, 0] < 1e-12


def test_dependent_columns_are_named_with_their_sources():
    a, b, c, y = np.random.default_rng(0).normal(1e4, 1, (4, 30))
    scatter = Scatter.of(np.column_stack([a, b, np.full(30, 0.1), c, 2 * a - c, y]))
    fit = scatter.fit(range(5), [5])
    assert (list(fit.kept), list(fit.dependent), fit.df) == ([0, 1, 3], [2, 4], 26)
    assert (list(scatter.sources(2)), list(scatter.sources(4))) == ([], [0, 3])


def test_no_more_columns_are_kept_than_the_cases_allow():
    scatter = Scatter.of(np.random.default_rng(0).normal(size=(4, 7)))
    assert list(scatter.independent) == [0, 1, 2]
    assert np.isnan(scatter.fit(range(6), [6]).errors).all()


@pytest.mark.parametrize("seed", range(3))
def test_groups_split_the_scatter_and_their_roots_are_canonical_ones(seed):
    generator = np.random.default_rng(seed)
    codes = np.repeat([0, 1, 2, -1], [20, 14, 1, 5])
    table = generator.normal(size=(40, 4)) + codes[:, None] * generator.normal(size=4) + 1e6
    groups, known = Grouped.of(table, codes), table[codes >= 0]
    np.testing.assert_allclose(groups.total.covariance, np.cov(known.T), rtol=1e-7)
    f = np.diag(groups.between.covariance) / np.diag(groups.within.covariance)
    np.testing.assert_allclose(f, stats.f_oneway(*(table[codes == g] - 1e6 for g in range(3))).statistic)

    values, vectors = relative_roots(groups.between, groups.within)
    np.testing.assert_allclose(values, linalg.eigvalsh(groups.between.squares, groups.within.squares)[:1:-1])
    np.testing.assert_allclose(vectors.T @ groups.within.covariance @ vectors, np.eye(2), atol=1e-10)

    both = np.column_stack([known, codes[codes >= 0, None] == [1, 2]])
    correlations, first, second = canonical_roots(Scatter.of(both), range(4), [4, 5])
    np.testing.assert_allclose(correlations**2, values / (1 + values))
    np.testing.assert_allclose(np.cov(both[:, :4] @ first[:, 0], both[:, 4:] @ second[:, 0])[0], [1, correlations[0]])
    wilks = significance.bartlett_tests(correlations**2, 35, 4, 2)["wilks"][0]
    assert np.log(wilks) == pytest.approx(groups.within.log_determinant - groups.total.log_determinant)


def test_raos_f_for_one_variable_is_the_anovas():
    assert significance.wilks_f(0.6, 1, 3, 20) == pytest.approx((40 / 9, 3, 20, stats.f.sf(40 / 9, 3, 20)))


def test_each_stratum_gives_its_share_and_keeps_a_case():
    strata = np.repeat([0, 1, 2, -1], [100, 10, 1, 5])
    assert list(np.bincount(strata[held_out(strata, 0.3, 1)])) == [30, 3]
    assert list(np.bincount(strata[~held_out(strata, 0.999, 1) & (strata >= 0)])) == [1, 1, 1]


def test_error_rates_are_by_observed_group():
    matrix = Classification.of(np.array([0, 0, 0, 0, 1, 1, -1]), np.array([0, 0, 0, 1, 0, 1, 1]), ["percent", "b"])
    assert (list(matrix.error_rates), matrix.accuracy, matrix.guessing) == ([0.25, 0.5], 4 / 6, 4 / 6)
    assert matrix.p_beyond_guessing == pytest.approx(stats.binomtest(4, 6, 4 / 6, "greater").pvalue)
    assert matrix.table("").frame.to_numpy().tolist() == [[75, 3, 1], [50, 1, 1]]
