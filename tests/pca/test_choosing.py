"""The criteria, the bootstrap, the optional tables, and what is refused."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import hadamard
from support import correlated, json_tables, needs_r, r_tables, sample, written

import statreport as sr
from statreport.numerics.parallel_analysis import random_eigenvalues


def with_eigenvalues(eigenvalues, cases=400):
    """Eight variables whose sample correlation matrix has exactly these eigenvalues."""
    left = np.linalg.qr(np.column_stack([np.ones(cases), np.random.default_rng(0).normal(size=(cases, 8))]))[0][:, 1:]
    return left * np.sqrt((cases - 1) * np.array(eigenvalues)) @ hadamard(8) / np.sqrt(8)


def test_criteria_on_a_known_spectrum():
    fit = sr.pca(with_eigenvalues([3.5, 2.2, 1.02, 0.4, 0.3, 0.25, 0.2, 0.13]), variance_share=80)
    counts = fit.criteria["components"]
    assert counts["kaiser"] == 3
    assert counts["variance"] == 3  # 71.25 %, then 84 %
    assert counts["broken_stick"] == 2  # the sticks are 2.718, 1.718 and 1.218
    assert counts["parallel"] == 2  # a third eigenvalue of noise is about 1.1 at this size
    assert counts["elbow"] == 3  # the fourth point lies 1.66 below the chord, the third 1.52
    assert counts["residual"] == 3  # the third component adds 1.02 / 8 to each correlation
    assert fit.retained == 3


def test_default_count_is_held_between_two_and_ten():
    assert sr.pca(with_eigenvalues([7.3, *[0.1] * 7])).retained == 2
    assert sr.pca(np.random.default_rng(0).normal(size=(60, 40))).retained == 10


@pytest.mark.parametrize("shape", [(30, 6), (8, 20)])
def test_parallel_analysis_agrees_with_plain_simulation(shape):
    random = np.random.default_rng(5)
    spectra = [np.linalg.eigvalsh(np.corrcoef(random.normal(size=shape).T))[::-1][:4] for _ in range(1500)]
    assert_allclose(
        random_eigenvalues(shape[0], np.ones(shape[1]), 0)[:4], np.quantile(spectra, 0.95, axis=0), rtol=0.05
    )


def test_bootstrap_interval_has_the_width_that_theory_gives():
    """For normal data an eigenvalue of the covariance matrix has the standard error λ √(2 / n) (Anderson 1963)."""
    table = np.random.default_rng(2).normal(size=(2000, 3)) * [3, 2, 1]
    fit = sr.pca(table, matrix="covariance", bootstrap=300)
    intervals = fit.eigenvalue_intervals
    assert_allclose(intervals["high"] - intervals["low"], 2 * 1.96 * np.array([9, 4]) * np.sqrt(2 / 2000), rtol=0.2)
    strongest = fit.loading_intervals.iloc[0]
    assert strongest["F1_low"] * strongest["F1_high"] > 0.98  # unaligned signs would span -1 to 1


def test_signal_to_noise_by_hand():
    frame = pd.DataFrame({"a": [0.1, 0.2, 3, 5], "b": [0.1, 0.2, 0.3, 1.5], "c": [4, 7, 5, 9]})
    table = sr.pca(frame, detection_limits="a=1,b=1,c=1", transform="log").signal_to_noise
    assert table["ratio"].tolist() == [8 / 2, 1.5 / 3, np.inf]
    assert table["weight"].tolist() == [1, 0.25, 1]


def test_robpca_flags_the_octane_samples_with_alcohol():
    """The six are known from Hubert, Rousseeuw and Vanden Branden (2005)."""
    distances = sr.pca(sample("octane.csv"), matrix="covariance", components=2, robust="robpca").robust_distances
    assert set(distances["orthogonal_distance"].nlargest(6).index) == {25, 26, 36, 37, 38, 39}
    assert distances["outlier"][[25, 26, 36, 37, 38, 39]].all()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"components": 6}, "only 5"),
        ({"flip": 9}, "reaches axis 9"),
        ({"along": 9}, "no component 9"),
        ({"planes": "1x7"}, "1x7"),
        ({"planes": "first"}, "1x2,1x3"),
        ({"weights": {"v9": 1}}, "v9"),
        ({"weights": {"v1": -1}}, "above 0"),
        ({"matrix": "within", "groups": "none"}, "'groups'"),
        ({"matrix": "within", "groups": "kind"}, "group of one case has no covariance: c"),
        ({"matrix": "within", "groups": "kind", "exclude_cases": 40, "priors": "a=1"}, "a and b"),
        ({"priors": "a=1"}, 'matrix="within"'),
        ({"view_3d": "v1,v2"}, "three"),
        ({"supplementary": "v0,v1,v2,v3"}, "two active variables"),
        ({"component": 2}, "Did you mean 'components'"),
    ],
)
def test_refusals_name_their_cause(options, words):
    frame = correlated(0).assign(kind=["a"] * 20 + ["b"] * 19 + ["c"])
    with pytest.raises(sr.StatreportError, match=words):
        sr.pca(frame, **options)


@needs_r
def test_r_repeats_each_variant_with_the_same_signs(tmp_path):
    variants = [
        {"matrix": "within", "groups": "sp", "priors": "B=1,O=3", "supplementary": "BD", "supplementary_cases": "1-3"},
        {"matrix": "uncentered", "supplementary": "BD", "flip": 1, "components": 1},
        {"transform": "rank", "weights": "RW=0.25", "supplementary_cases": "5", "signs": "largest"},
        {"matrix": "covariance", "transform": "log", "components": 3},
    ]
    report = sr.Report(*(sr.pca(sample("crabs.csv"), **options) for options in variants))
    ours, theirs = json_tables(written(report, "json")), r_tables(report, tmp_path)
    assert all(sum(key.startswith(f"{step}.") for key in theirs) >= 13 for step in report.results)
    for key, table in theirs.items():
        assert_allclose(ours[key], table, rtol=1e-7, atol=1e-9, err_msg=key)
