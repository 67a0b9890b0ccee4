"""ICA: planted sources, the identities between its tables, and honesty about Gaussian data."""

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, stats
from support import command, json_tables, needs_r, r_tables, sample, written

import statreport as sr
from statreport.analyses.ica import fastica
from statreport.analyses.ica.compute import shape_of
from statreport.core.errors import NotComputableError


def mixture(cases, count, variables=None, seed=0):
    random = np.random.default_rng(seed)
    kinds = (random.laplace, random.uniform, random.exponential)
    sources = stats.zscore(np.column_stack([kinds[index % 3](size=cases) for index in range(count)]))
    return sources, sources @ random.normal(size=(count, variables or count))


def recovery(sources, result):
    count = sources.shape[1]
    return np.abs(np.corrcoef(sources, result.sources, rowvar=False)[:count, count:]).max(axis=1).min()


def words(result, topic="key"):
    return " ".join(map(str, sr.Report(result).document.chapters[0].findings(topic)))


@pytest.mark.parametrize("shape", [(2000, 2), (4000, 7), (4000, 3, 12), (60_000, 5)])
def test_planted_sources_are_recovered(shape):
    sources, table = mixture(*shape)
    result = sr.ica(table)
    assert result.count == shape[1]
    assert recovery(sources, result) > 0.99
    assert result.fit["converged"].item()
    assert not result.notes
    np.testing.assert_allclose(result.sources.cov(), np.eye(shape[1]), atol=1e-9)
    np.testing.assert_allclose(result.sources @ result.mixing.T, table - table.mean(axis=0), atol=1e-9)


def test_tables_follow_their_definitions_with_fewer_sources_than_variables():
    result = sr.ica(sample("pima.csv"), components=3)
    values, sources = result.dataset.values, result.sources
    np.testing.assert_allclose((values - values.mean()) @ result.unmixing, sources, atol=1e-10)
    np.testing.assert_allclose(np.corrcoef(values, sources, rowvar=False)[:7, 7:], result.loadings, atol=1e-10)
    np.testing.assert_allclose(result.statistics["kurtosis"], stats.kurtosis(sources, bias=False))
    np.testing.assert_allclose(result.statistics["skewness"], stats.skew(sources, bias=False))
    assert result.statistics["percent"].sum() == pytest.approx(100 * np.linalg.eigvalsh(values.corr())[-3:].sum() / 7)
    assert result.statistics["departure"].is_monotonic_decreasing
    assert (result.loadings.max() > -result.loadings.min()).all()


def test_constants_of_the_contrast_are_the_normal_distributions():
    def mean(function):
        return integrate.quad(lambda u: function(u) * stats.norm.pdf(u), -12, 12)[0]

    centre = mean(lambda u: np.log(np.cosh(u)))
    explained = mean(lambda u: np.log(np.cosh(u)) * (u * u - 1)) ** 2 / 2
    deviation = np.sqrt(mean(lambda u: (np.log(np.cosh(u)) - centre) ** 2) - explained)
    np.testing.assert_allclose([fastica.NORMAL_CONTRAST, fastica.CONTRAST_DEVIATION], [centre, deviation], rtol=1e-6)


def test_units_offsets_order_and_seed_change_nothing():
    frame = pd.read_csv(sample("mixed_signals.csv"))
    moved = (frame * [1e-7, 1, 1e6] + [0, 1e8, 0]).iloc[::-1, ::-1].reset_index(drop=True)
    np.testing.assert_allclose(sr.ica(moved, seed=5).sources.iloc[::-1], sr.ica(frame).sources, atol=1e-4)


def test_a_symmetric_grid_does_not_stop_on_the_saddle():
    grid = np.array([(a, b) for a in range(-7, 8) for b in range(-7, 8)], dtype=float)
    assert recovery(grid, sr.ica(grid @ [[1, 1], [1, -1]])) > 0.9999


@pytest.mark.parametrize(("cases", "count"), [(50, 2), (300, 4), (1000, 3)])
def test_noise_is_seldom_called_a_source(cases, count):
    results = [sr.ica(np.random.default_rng(seed).normal(size=(cases, count))) for seed in range(40)]
    plain = [result for result in results if result.gaussian.all()]
    assert len(plain) >= 35
    assert "none can be separated" in words(plain[0])


def test_gaussian_sources_are_told_from_the_others():
    random = np.random.default_rng(0)
    sources = np.column_stack([random.laplace(size=3000), random.normal(size=(3000, 2))])
    result = sr.ica(sources @ random.normal(size=(3, 3)))
    assert list(result.statistics["gaussian"]) == [False, True, True]
    assert recovery(sources[:, :1], result) > 0.99
    assert "Of the 3 sources, 1 is clearly non-Gaussian. The others may be arbitrary" in words(result)


def test_failure_to_converge_is_reported(monkeypatch):
    monkeypatch.setattr(fastica, "MOST_STEPS", 2)
    result = sr.ica(sample("mixed_signals.csv"))
    assert not result.fit["converged"].item()
    assert "did not converge" in str(result.notes[0])
    assert "did not converge" in words(result)


def test_a_source_made_by_one_outlier_is_named():
    table = np.random.default_rng(0).normal(size=(200, 3))
    table[16] = 30
    result = sr.ica(table)
    assert result.verdicts["structure"] == "outliers"
    assert "the outlying case 17" in words(result)


def test_signals_are_drawn_only_where_the_order_means_something():
    assert "The separated sources" in sr.Report(sr.ica(sample("mixed_signals.csv"))).html()
    assert "The separated sources" not in sr.Report(sr.ica(mixture(300, 2)[1])).html()


def test_one_source_and_many():
    table = mixture(1500, 12)[1]
    assert "limited to 10" in str(sr.ica(table).notes[0])
    for count in (1, 12):
        result = sr.ica(table, components=count)
        assert result.sources.shape == (1500, count)
        assert f"Source {count}" in sr.Report(result, detail="brief", explain=True).html()


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (mixture(5, 2)[1], "too few cases"),
        (mixture(50, 1)[1], "two variables"),
        (mixture(50, 1, 3)[1], "two variables"),
    ],
)
def test_impossible_data_are_refused(table, cause):
    with pytest.raises(NotComputableError, match=cause):
        sr.ica(table)


@pytest.mark.parametrize(
    ("option", "cause"), [(("--components", "4"), "dimensions is 3"), (("--planes", "1x4"), "from 1 to 3")]
)
def test_impossible_options_are_refused(option, cause, capsys):
    assert command("ica", sample("mixed_signals.csv"), *option) == 2
    assert cause in capsys.readouterr().err


@needs_r
def test_r_script_agrees_with_fewer_sources_than_variables(tmp_path):
    report = sr.Report(sr.ica(sample("pima.csv"), components=3))
    ours, theirs = json_tables(written(report, "json")), r_tables(report, tmp_path)
    for key in ("ica.sources", "ica.unmixing"):
        np.testing.assert_allclose(ours[key], theirs[key], atol=1e-3)


STEPS = (np.arange(2000) + 0.5) / 2000


@pytest.mark.parametrize(
    ("source", "shape", "said"),
    [
        (stats.beta.ppf(STEPS, 0.6, 0.6), "bimodal", "has a bimodal distribution (kurtosis -1.43)"),
        (stats.beta.ppf(STEPS, 0.8, 0.8), "flat", "has lighter tails than a normal distribution (kurtosis -1.30)"),
        (stats.laplace.ppf(STEPS), "peaked", "has heavier tails"),
        (stats.expon.ppf(STEPS), "right_skewed", "is skewed to the right"),
        (-stats.expon.ppf(STEPS), "left_skewed", "is skewed to the left"),
        (1.0 * (STEPS < 0.12), "bimodal", "has a bimodal distribution"),
    ],
)
def test_a_source_is_called_by_its_shape(source, shape, said):
    """Beta(a, a) has the kurtosis -6 / (2a + 3). Two copies of a variable, one a little noisy, have it as a source."""
    noisy = source + 1e-4 * np.random.default_rng(0).normal(size=len(source))
    result = sr.ica(np.column_stack([source, noisy]), components=1)
    assert result.verdicts == {"structure": "clear", "IC1": shape}
    assert f"Source 1 {said}" in words(result)


@pytest.mark.parametrize(("skewness", "shape"), [(0.95, "peaked"), (1.05, "right_skewed"), (-1.05, "left_skewed")])
def test_skewness_counts_from_one(skewness, shape):
    assert shape_of(STEPS - 0.5, skewness, 2.0) == shape


@pytest.mark.parametrize(("normal", "verdict", "said"), [(1, "clear", "weighted sums"), (2, "partial", "only some")])
def test_one_gaussian_source_is_allowed_and_two_are_not(normal, verdict, said):
    random = np.random.default_rng(0)
    sources = np.column_stack([random.laplace(size=3000), random.normal(size=(3000, normal))])
    result = sr.ica(sources @ random.normal(size=(normal + 1, normal + 1)))
    assert result.verdicts["structure"] == verdict
    assert said in words(result, "conclusion")
    assert ["Source 2 cannot", "Sources 2 and 3 cannot"][normal - 1] in words(result, "sources")


@pytest.mark.parametrize(("cases", "doubted"), [(39, True), (40, False)])
def test_few_cases_are_doubted(cases, doubted):
    random = np.random.default_rng(0)
    sources = random.choice([-1.0, 1.0], size=(cases, 2)) + 0.01 * random.normal(size=(cases, 2))
    assert ("few cases" in words(sr.ica(sources @ [[1, 1], [1, -2]]))) == doubted
