import numpy as np
import pytest
from scipy import stats

from statreport.numerics.normality import lilliefors, shapiro_wilk


@pytest.mark.parametrize("n", [3, 4, 5, 6, 11, 12, 50, 5000])
def test_shapiro_wilk_is_scipys(n):
    random = np.random.default_rng(n)
    matrix = np.c_[random.normal(size=n), random.exponential(size=n), np.arange(n) % 3, np.arange(n) == 0]
    w, p = shapiro_wilk(matrix + 1e6)
    expected = stats.shapiro(matrix, axis=0)
    assert w == pytest.approx(expected.statistic, abs=1e-6)
    assert p == pytest.approx(expected.pvalue, abs=1e-4)
    assert shapiro_wilk(matrix[:, 1]) == pytest.approx((w[1], p[1]), abs=1e-6)


@pytest.mark.parametrize("n", [8, 40, 300])
def test_lilliefors_p_is_uniform_for_normal_data(n):
    matrix = np.random.default_rng(1).normal(5, 2, (n, 4000))
    d, p = lilliefors(matrix)
    assert d[0] == pytest.approx(stats.kstest(stats.zscore(matrix[:, 0], ddof=1), "norm").statistic)
    for level in (0.01, 0.05, 0.2, 0.5, 0.9):
        assert (p < level).mean() == pytest.approx(level, abs=0.08 * np.sqrt(level))


@pytest.mark.parametrize("test", [shapiro_wilk, lilliefors])
@pytest.mark.parametrize("values", [[1.0, 2.0], [0.1] * 7])
def test_there_is_no_test_of_two_cases_or_a_constant(test, values):
    assert np.isnan(test(np.array(values))).all()
