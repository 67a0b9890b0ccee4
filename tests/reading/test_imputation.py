import numpy as np
import pytest

from statreport.numerics.imputation import impute_by_means, impute_by_pca


def gappy(n, p, noise, seed):
    random = np.random.default_rng(seed)
    whole = random.normal(size=(n, 2)) @ random.normal(size=(2, p)) + noise * random.normal(size=(n, p))
    whole = whole * random.uniform(0.1, 100, p) + random.uniform(-1000, 1000, p)
    gaps = random.random((n, p)) < 0.08
    return whole, np.where(gaps, np.nan, whole), gaps


@pytest.mark.parametrize("shape", [(60, 8), (20, 40)])
def test_a_table_of_low_rank_is_recovered(shape):
    whole, values, gaps = gappy(*shape, noise=0, seed=1)
    result = impute_by_pca(values, 2)
    assert result.converged
    assert np.allclose(result.values, whole, atol=1e-3)
    assert np.array_equal(result.values[~gaps], whole[~gaps])


@pytest.mark.parametrize("shape", [(60, 8), (20, 40)])
def test_the_result_is_the_fixed_point_of_the_shrunken_reconstruction(shape):
    """Josse and Husson (2012): each singular value d becomes (d² - s²) / d, with s² the mean of the dropped d²."""
    _whole, values, gaps = gappy(*shape, noise=0.5, seed=2)
    completed = impute_by_pca(values, 2).values
    z = (completed - completed.mean(axis=0)) / completed.std(axis=0)
    u, d, vt = np.linalg.svd(z, full_matrices=False)
    noise = np.mean(d[2 : min(shape[0] - 1, shape[1])] ** 2)
    assert np.allclose((u[:, :2] * (d[:2] - noise / d[:2]) @ vt[:2])[gaps], z[gaps], atol=1e-5)


def test_it_beats_the_means_on_structured_data():
    whole, values, gaps = gappy(200, 10, noise=0.3, seed=3)
    by_pca, by_means = (
        np.mean(((filled - whole) / whole.std(axis=0))[gaps] ** 2)
        for filled in (impute_by_pca(values).values, impute_by_means(values))
    )
    assert by_pca < by_means / 3


def test_one_variable_gets_its_mean():
    assert impute_by_pca(np.array([[1.0], [np.nan], [5.0]])).values.ravel().tolist() == pytest.approx([1, 3, 5])
