"""The verdicts and sentences of factor analysis, on matrices whose answer is known."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import optimize
from support import paragraphs, said, sample, text_only, with_correlations

import statreport as sr

# cov2cor(ability.cov$cov) in R's datasets, of 112 people. Its help page fits two factors.
ABILITY = [
    0.4663, 0.5517, 0.3403, 0.5765, 0.5144, 0.5724, 0.1931, 0.2629, 0.2393, 0.4451,
    0.354, 0.3565, 0.184, 0.2188, 0.7914,
]  # fmt: skip


def implied(loadings, r=0.0):
    loadings = np.array(loadings, dtype=float)
    matrix = loadings @ (r + (1 - r) * np.eye(loadings.shape[1])) @ loadings.T
    return matrix + np.diag(1 - matrix.diagonal())


def blocks(*factors):
    """Each factor with variables of its own, whose loadings are given."""
    return [[size * (k == own) for k in range(len(factors))] for own, sizes in enumerate(factors) for size in sizes]


def fa(matrix, cases=300, **options):
    names = [f"v{j}" for j in range(len(matrix))]
    return sr.fa(
        pd.DataFrame(matrix, names, names), input="correlations", cases=cases, **{"extraction": "ml"} | options
    )


def misfitting(measure, value):
    """One factor, with one correlation raised until a measure of fit has this value."""

    def with_residual(size):
        matrix = implied(blocks([0.7] * 6))
        matrix[[0, 1], [1, 0]] += size
        return fa(matrix, 2000, factors=1)

    return with_residual(optimize.brentq(lambda x: with_residual(x).fit[measure].item() - value, 0, 0.3, xtol=1e-5))


def test_common_factors_are_counted_on_the_reduced_matrix():
    matrix = np.eye(6)
    matrix[np.triu_indices(6, 1)] = ABILITY
    matrix += np.triu(matrix, 1).T
    result = fa(matrix, 112)
    assert (result.count, fa(matrix, 112, extraction="pc").count) == (2, 1)
    reduced = matrix - np.diag(1 / np.linalg.inv(matrix).diagonal())
    np.testing.assert_allclose(result.parallel["reduced"], np.linalg.eigvalsh(reduced)[::-1][:5], atol=1e-12)
    assert "is not rejected (χ² = 6.1" in said(result, "fit")  # factanal: 6.11
    assert "is rejected" in said(fa(matrix, 112, factors=1), "fit")


def test_trifling_factors_are_named_and_not_kept():
    """The questionnaire was built to measure five traits."""
    result = sr.fa(sample("bfi.csv"), extraction="minres")
    assert result.count == 5
    assert "too little to be worth keeping" in said(result, "number")


def test_correlated_factors_that_kaisers_rule_misses():
    result = fa(implied(blocks([0.6] * 4, [0.6] * 4), 0.75), 5000, rotation="oblimin")
    assert result.count == 2
    assert "would keep only 1" in said(result, "number")


def test_each_side_of_a_factor_has_its_variables():
    result = fa(implied(blocks([0.9, 0.8, -0.7, 0.4], [0.75, 0.7])), factors=2, extraction="paf")
    assert "Factor 1 loads positively on v0 and v1 and negatively on v2." in said(result, "key")
    assert "Factor 2 has fewer than three" in said(result, "meaning")
    assert "Factor 2 loads negatively on v" in said(fa(implied(blocks([0.9] * 3, [0.7] * 3)), flip=[2]), "key")


def test_the_first_page_omits_no_factor():
    first = paragraphs(text_only(sr.Report(fa(implied(blocks(*[[0.8] * 3] * 9)), 1000), detail="brief")))
    assert all(f"Factor {number} loads" in first["fa.key.meaning"] for number in range(1, 10))


@pytest.mark.parametrize(("size", "limit"), [(0.72, 0.7), (0.68, 0.6), (0.45, 0.4), (0.25, 0.22)])
def test_the_loadings_table_marks_something_on_every_factor(size, limit):
    result = fa(implied(blocks([size] * 4, [size - 0.01] * 4)), 10**5, factors=2)
    table = sr.Report(result).document.chapters[0].table("loadings")
    assert f"±{limit:.2f}" in str(table.remark)
    assert table.marks(table.frame).sum(axis=0).tolist() == [4, 4]


@pytest.mark.parametrize(("r", "verdict", "words"), [(0.28, "weak", "is weak"), (0.32, "correlated", "is enough")])
def test_factor_correlations(r, verdict, words):
    result = fa(implied(blocks([0.8] * 3, [0.7] * 3), r), rotation="oblimin")
    assert result.verdicts["relations"] == verdict
    assert f"is {r:.2f}. This {words}" in said(result, "relations")


@pytest.mark.parametrize(("share", "is_poor"), [(0.29, True), (0.31, False)])
def test_a_low_communality(share, is_poor):
    result = fa(implied(blocks([0.9, 0.8, 0.8, share**0.5])))
    assert f"from {share:.2f} for v3 to 0.81 for v0" in said(result, "communalities")
    assert ("v3 is captured poorly" in said(result, "conclusion")) == is_poor
    assert "which v0 represents best" in said(result, "conclusion")


@pytest.mark.parametrize(("size", "is_shared"), [(0.38, False), (0.42, True)])
def test_a_variable_on_two_factors(size, is_shared):
    result = fa(implied([*blocks([0.8] * 6, [0.8] * 6), [size, size]]))
    assert ("variable v12 has loadings beyond" in said(result, "meaning")) == is_shared


@pytest.mark.parametrize(
    ("rmsea", "verdict", "words"),
    [
        (0.048, "close", "closely"),
        (0.052, "acceptable", "acceptably"),
        (0.078, "acceptable", "acceptably"),
        (0.082, "poor", "poorly"),
    ],
)
def test_the_fit_is_graded_by_rmsea(rmsea, verdict, words):
    result = misfitting("rmsea", rmsea)
    assert result.verdicts["fit"] == verdict
    assert f"fits {words}" in said(result, "key")
    assert "is between v0 and v1" in said(result, "fit")


@pytest.mark.parametrize(("cases", "is_small"), [(99, True), (100, False)])
def test_a_small_sample(cases, is_small):
    assert ("is small" in said(fa(implied(blocks([0.8] * 4)), cases), "adequacy")) == is_small


def test_more_factors_than_the_data_support():
    matrix = implied(blocks([0.8] * 5, [0.2] * 3))
    assert "supports only 1" in said(fa(matrix, factors=2), "key")
    assert "supports only" not in said(fa(matrix, factors=1), "key")


def test_a_factor_that_one_case_makes_is_not_interpreted():
    noise, real = with_correlations(np.eye(6), 80), with_correlations(implied(blocks([0.7] * 6)), 80)
    noise.loc[80] = real.loc[80] = 12
    result = sr.fa(noise)
    assert (result.verdicts["structure"], sr.fa(real).verdicts["structure"]) == ("outliers", "clear")
    assert "artefact of the outlying case 81" in said(result, "key")
    assert not [key for key in paragraphs(text_only(sr.Report(result))) if key.startswith("fa.meaning")]


@pytest.mark.parametrize("extraction", ["pc", "minres"])
def test_noise_seldom_has_a_factor(extraction):
    tables = (np.random.default_rng(seed).normal(size=(80, 5)) for seed in range(30))
    assert sum(sr.fa(table, extraction=extraction).verdicts["structure"] == "none" for table in tables) >= 25


@pytest.mark.parametrize(("p", "words"), [(0.045, "is rejected"), (0.055, "is not rejected")])
def test_the_test_of_fit_decides_at_five_per_cent(p, words):
    assert words in said(misfitting("p", p), "fit")


@pytest.mark.parametrize(("others", "verdict"), [(2, "rough"), (3, "untested")])
def test_components_reproduce_weak_correlations_only_roughly(others, verdict):
    """A block of m equal loadings l leaves residuals of -(1 - l²) / m, so 15 of 28 or of 36 are large."""
    result = fa(implied(blocks([0.6] * 6, [0.97] * others)), extraction="pc", factors=2)
    assert result.verdicts["fit"] == verdict
    assert ("only roughly" in said(result, "fit")) == (verdict == "rough")


def test_the_cases_at_the_ends_of_a_factor():
    frame = with_correlations(implied(blocks([0.8] * 4)), 50)
    sums = frame.sum(axis=1)
    low, high = re.findall(r"case (\d+)", said(sr.fa(frame), "scores"))
    assert (int(low), int(high)) == (sums.argmin() + 1, sums.argmax() + 1)
