"""The PCA's verdicts and sentences, on tables built to lie on either side of each threshold."""

import numpy as np
import pandas as pd
import pytest
from scipy import linalg, stats
from support import equicorrelated, paragraphs, said, sample, text_only, with_correlations

import statreport as sr
from statreport.core.errors import NotComputableError
from statreport.ordination.loadings import contrast, ends_sentences


def block(variables, r):
    return r + (1 - r) * np.eye(variables)


def with_row(table, value):
    return np.vstack([table, np.full(table.shape[1], value)])


@pytest.mark.parametrize("shape", [(60, 6), (20, 60)], ids=["tall", "wide"])
@pytest.mark.parametrize(
    ("verdict", "r", "row"), [("none", 0, 0), ("clear", 0.5, 0), ("outliers", 0, 20), ("clear", 0.5, 20)]
)
def test_structure_is_mostly_judged_right(shape, verdict, r, row):
    random = np.random.default_rng(0)
    fits = [sr.pca(with_row(equicorrelated(random, *shape, r), row)) for _table in range(12)]
    assert sum(fit.verdicts["structure"] == verdict for fit in fits) >= 10


@pytest.mark.parametrize(("p", "verdict", "words"), [(0.06, "none", "does not reject"), (0.02, "clear", "rejects")])
def test_bartletts_test_decides_at_five_percent(p, verdict, words):
    r = np.sqrt(1 - np.exp(-stats.chi2.isf(p, 1) / (50 - 1 - 9 / 6)))
    fit = sr.pca(with_correlations(block(2, r), 50))
    assert fit.verdicts["structure"] == verdict
    assert f"test {words} the hypothesis" in said(fit, "suitability")
    assert f"df = 1, p = {p:.3f}" in said(fit, "suitability")


def test_a_barely_significant_test_needs_parallel_analysis():
    """Five pairs with r = 0.355 give χ² = 63.9 on 45 df, but eigenvalues of only 1.355, where noise gives 1.6."""
    fit = sr.pca(with_correlations(linalg.block_diag(*[block(2, 0.355)] * 5), 100))
    assert 0.001 < fit.adequacy["p"].iloc[0] < 0.05
    assert fit.verdicts["structure"] == "none"
    assert "parallel analysis finds no factor" in said(fit, "suitability")


def test_noise_stops_at_the_eigenvalues_unless_more_is_asked_for():
    noise = with_correlations(block(5, 0.02), 60)
    page = text_only(sr.Report(sr.pca(noise)))
    assert "not correlated beyond chance" in paragraphs(page)["pca.key.count"]
    assert "too weakly correlated" in paragraphs(page)["pca.conclusion.count"]
    assert "pca.eigenvalues.table" in page
    assert "pca.loadings.table" not in page
    assert "pca.loadings.table" in text_only(sr.Report(sr.pca(noise, components=2)))


@pytest.mark.parametrize("options", [{}, {"robust": "mcd"}, {"matrix": "covariance"}])
def test_correlations_made_by_one_row_are_not_praised(options):
    fit = sr.pca(with_row(with_correlations(block(6, 0.02), 80), 9), **options)
    assert "produced by one outlier (case 81)" in said(fit, "key")
    assert "Without one outlier (case 81), however, the variables are not correlated" in said(fit, "suitability")
    assert "KMO" not in said(fit, "suitability")
    assert "Factor 1" not in said(fit, "key") + said(fit, "meaning") + said(fit, "cases")


def test_correlations_hidden_by_one_row_are_not_denied():
    table = np.vstack([with_correlations(block(2, 0.8), 50), [999, 0]])
    assert "hidden by one outlier (case 51)" in said(sr.pca(table), "key")
    assert sr.pca(table).verdicts["structure"] == "none"
    assert sr.pca(table, robust="bacon").verdicts["structure"] == "clear"


def test_the_tails_of_skewed_variables_are_not_blamed_for_true_correlations():
    random = np.random.default_rng(0)
    fits = [sr.pca(np.exp(1.5 * equicorrelated(random, 40, 3, 0.6))) for _table in range(15)]
    assert not any(fit.verdicts["structure"] == "outliers" for fit in fits)


def test_a_long_table_is_judged_by_a_sample_that_may_miss_the_outlier():
    fit = sr.pca(with_row(with_correlations(np.eye(3), 60_000), 999))
    assert 60_001 not in fit.sample.index
    assert "produced by one outlier (case 60001)" in said(fit, "key")
    assert "random sample of 5000 cases" in text_only(sr.Report(fit, detail="brief"))


@pytest.mark.parametrize(("second", "interpreted"), [(0.08, 1), (0.5, 2)])
def test_only_what_parallel_analysis_supports_is_interpreted(second, interpreted):
    """The second eigenvalue is 1.16 or 2; for 100 cases of 6 variables, noise gives about 1.25."""
    table = with_correlations(linalg.block_diag(block(3, 0.8), block(3, second)), 100)
    fit = sr.pca(table)
    assert fit.retained == 2
    assert ("Factor 2" in said(fit, "key") + said(fit, "meaning") + said(fit, "cases")) == (interpreted == 2)
    assert ("one more factor, which brings the total to 62.67%" in said(fit, "count")) == (interpreted == 1)
    assert f"{43.33 if interpreted == 1 else 76.67}% of the variance" in said(fit, "key")
    assert ("only in part" in said(fit, "conclusion")) == (interpreted == 1)
    assert ("v3" in said(fit, "meaning").partition("less than half")[2]) == (interpreted == 1)
    chosen = sr.pca(table, components=2)
    assert "Factor 2" in said(chosen, "meaning")
    assert ("with caution" in said(chosen, "count")) == (interpreted == 1)


def test_a_second_factor_below_kaisers_limit_is_only_drawn():
    text = said(sr.pca(with_correlations(block(4, 0.7), 100)), "count")
    assert "all suggest one factor" in text
    assert "kept only so that a plane can be drawn" in text


@pytest.mark.parametrize(
    ("kmo", "verdict", "words"),
    [(0.81, "good", "is high"), (0.79, "fair", "satisfactory"), (0.61, "fair", "satisfactory"), (0.59, "weak", "low")],
)
def test_kmo_is_graded(kmo, verdict, words):
    """Where five variables have equal correlations r, the partial ones are r / (1 + 3r)."""
    fit = sr.pca(with_correlations(block(5, (np.sqrt(kmo / (1 - kmo)) - 1) / 3), 2000))
    assert fit.verdicts["adequacy"] == verdict
    assert words in said(fit, "suitability")
    assert f"KMO = {kmo:.3f}" in said(fit, "suitability")


@pytest.mark.parametrize(("r", "verdict"), [(0.05, "weak"), (-0.05, "poor")])
def test_kmo_is_poor_when_partial_correlations_outweigh_the_simple_ones(r, verdict):
    fit = sr.pca(with_correlations(block(3, r), 4000))
    assert fit.verdicts["adequacy"] == verdict
    assert ("partial correlations outweigh" in said(fit, "suitability")) == (verdict == "poor")


def test_a_variable_with_a_low_kmo_is_named():
    matrix = linalg.block_diag(block(4, 0.7), block(1, 0))
    matrix[4, :2] = matrix[:2, 4] = 0.2, -0.2
    assert "below 0.5 for the variable v4," in said(sr.pca(with_correlations(matrix, 100)), "suitability")


def test_every_variable_that_must_go_is_named():
    plain = with_correlations(block(4, 0.5), 60)
    frame = plain.assign(twice=2 * plain["v0"]).assign(total=plain["v1"] + plain["v2"]).iloc[:, [5, 0, 1, 2, 3, 4]]
    with pytest.raises(NotComputableError) as refusal:
        _ = sr.pca(frame).adequacy
    assert "total is a linear combination of v1 and v2." in str(refusal.value)
    assert "twice is a linear function of v0." in str(refusal.value)
    assert "leave out total and twice " in str(refusal.value)
    assert said(sr.pca(plain), "suitability") in said(sr.pca(frame), "suitability")


@pytest.mark.parametrize(("r2", "named"), [(0.995, True), (0.985, False)])
def test_a_variable_that_is_almost_a_sum_is_named(r2, named):
    frame = with_correlations(linalg.block_diag(block(3, 0.25), np.eye(1), np.eye(1)), 200)
    frame["v4"] = frame["v0"] + frame["v1"] + frame["v4"] * np.sqrt(2.5 * (1 - r2) / r2)
    text = said(sr.pca(frame), "suitability")
    assert (f"v4 is almost a linear combination of v0 and v1 (R² = {r2:.4f})" in text) == named
    assert ("This lowers the KMO measure" in text) == named


def grouped(f, cases):
    """Two groups whose means on the only common factor give exactly this F."""
    first, second = with_correlations(np.eye(2), cases // 2).to_numpy().T
    side = np.repeat([-1, 1], cases // 2)
    factor = np.tile(first, 2) + side * np.sqrt(f / cases)
    noise = 0.3 * np.tile(second, 2)
    return pd.DataFrame({"a": factor + noise, "b": factor - noise, "kind": np.where(side < 0, "left", "right")})


@pytest.mark.parametrize(
    ("f", "cases", "verdict"),
    [(3.8, 100, "alike"), (4.1, 100, "differ"), (33, 100, "differ"), (35, 100, "apart"), (5, 10, "alike")],
)
def test_groups_are_separated_only_where_the_test_says_so(f, cases, verdict):
    """F(1, 98) is significant from 3.94 and reaches ε² = 1/4 at 34. F(1, 8) = 5 has η² = 0.38, but p = 0.056."""
    fit = sr.pca(grouped(f, cases), signs="largest", groups="kind")
    assert fit.verdicts["groups"] == verdict
    assert f"F(1, {cases - 2}) = {f:.2f}" in said(fit, "cases")
    assert ("is not rejected" in said(fit, "cases")) == (verdict == "alike")
    assert ("overlap widely" in said(fit, "cases")) == (verdict == "differ")
    assert ("lowest in left and highest in right" in said(fit, "cases")) == (verdict != "alike")
    assert ("lowest in left and highest in right" in said(fit, "key")) == (verdict == "apart")


def test_the_level_is_shared_among_the_factors_tested():
    frame = with_correlations(linalg.block_diag(block(3, 0.8), block(3, 0.6)), 100).assign(kind=["x", "y"] * 50)
    assert said(sr.pca(frame), "cases").count("At α = 0.025") == 2


@pytest.mark.parametrize(("share", "named"), [(0.45, False), (0.55, True)])
def test_a_factor_that_one_case_makes_says_so_on_the_first_page(share, named):
    """The other 50 cases have the sum of squares 49 · 2.6 along the diagonal, and the last adds 3x² · 50 / 51."""
    value = np.sqrt(share / (1 - share) * 49 * 2.6 * 51 / 150)
    fit = sr.pca(with_row(with_correlations(block(3, 0.8), 50), value))
    assert fit.verdicts["structure"] == "clear"
    assert ("54% of its variance comes from a single case: case 51" in said(fit, "key")) == named
    assert ("single case" in said(fit, "conclusion")) == named


@pytest.mark.parametrize(("variance", "named"), [(2.9, False), (3.1, True)])
def test_a_variable_with_over_half_of_the_variance_dominates(variance, named):
    frame = with_correlations(block(4, 0.5), 100) * np.sqrt([1, variance, 1, 1])
    assert ("v1 alone has" in said(sr.pca(frame, matrix="covariance"), "key")) == named


@pytest.mark.parametrize(
    ("loadings", "words"),
    [
        ([0.6, 0.9, -0.8, 0.45], "F correlates positively with b and a, and negatively with c."),
        ([0.9, 0.1], "F correlates positively with a."),
        ([0.1, -0.9], "F correlates negatively with b."),
        ([0.9, -0.9, -0.8, -0.7, -0.6, -0.6], "positively with a and negatively with most other variables, above all"),
        ([-0.9, 0.9, 0.8, 0.7, 0.6, 0.6], "negatively with a and positively with most other variables, above all"),
        ([0.8] * 5, "high scores mean high values"),
        ([-0.8] * 5, "low scores mean high values"),
        ([0.29, -0.2, 0.01], "only weakly: positively with a, and negatively with b."),
        ([0.29, 0.2], "no clear meaning"),
    ],
)
def test_a_factor_is_read_from_its_loadings(loadings, words):
    assert words in str(contrast("F", pd.Series(loadings, list("abcdef")[: len(loadings)])))


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ([3, 4, 0, 0, 0, 0, -4], "Its scores are highest for b and a and lowest for g."),
        ([9, 0, 0, 0, 0, 0, 0], "Its scores are highest for a."),
        ([0, 0, 0, 0, 0, 0, -9], "Its scores are lowest for g."),
        ([3, 2, 2, 2, *[-1] * 9], "Its scores are highest for a."),  # no two of three equal cases are picked
    ],
)
def test_the_ends_of_a_factor(values, words):
    names = pd.Index(list("abcdefghijklm")[: len(values)])
    assert [str(sentence) for sentence in ends_sentences(np.array(values, float), names)] == [words]


def test_reversing_a_factor_swaps_its_variables_and_its_cases():
    frame = with_correlations(block(2, -0.8), 30).set_axis([f"c{number}" for number in range(30)])
    top = (frame["v0"] - frame["v1"]).idxmax()
    plain, flipped = (said(sr.pca(frame, signs="largest", flip=flip), "key") for flip in ([], [1]))
    assert "positively with v0, and negatively with v1" in plain
    assert f"highest for {top}" in plain
    assert "positively with v1, and negatively with v0" in flipped
    assert f"lowest for {top}" in flipped


@pytest.mark.parametrize(("offset", "words"), [(0, "is close to the classical one"), (12, "choice of method matters")])
def test_robust_and_classical_factors_are_compared(offset, words):
    frame = with_correlations(block(3, 0.7), 100)
    frame.iloc[:5] += [offset, -offset, 0]
    text = said(sr.pca(frame, robust="bacon"), "beside")
    assert words in text
    assert ("There are 5 outliers" if offset else "No case is an outlier") in text
    assert ("5 cases that do not fit" in said(sr.pca(frame, robust="bacon"), "key")) == bool(offset)


def test_among_a_handful_of_cases_half_of_the_variance_is_no_sign():
    frame = pd.DataFrame({"a": [0, 1, 2, 3, 4, 8.0], "b": [0.1, 1, 1.9, 3, 4.1, 8]})
    assert sr.pca(frame).case_contributions["F1"].max() > 60
    assert "single case" not in said(sr.pca(frame), "key")


def test_the_numbers_of_the_sentences_are_those_of_their_tables():
    fit = sr.pca(sample("usarrests.csv"), components=2)
    # R: prcomp(USArrests, scale. = TRUE), with its signs
    assert "Factor 1 ranges from -2.98 to 2.96." in said(fit, "cases")
    assert "Assault has the strongest loading on it (-0.92)" in said(fit, "meaning")
    well = (fit.case_cos2.sum(axis=1) >= 0.5).sum()
    assert f"represents {well} of the 50 cases well" in said(fit, "cases")


def test_criteria_that_disagree_are_each_given():
    """The eigenvalues are 3.4, 1.1, 0.9 and three of 0.2, so the elbow is the second point."""
    text = said(sr.pca(with_correlations(linalg.block_diag(block(4, 0.8), block(2, 0.1)), 100)), "count")
    assert "2 by the Kaiser criterion, 1 by the scree plot and 1 by parallel analysis" in text


def test_noise_and_weak_signals_are_told_apart():
    frame = pd.DataFrame({"a": [0.1, 0.2, 3, 5], "b": [0.1, 0.2, 0.3, 1.5], "c": [0.4, 0.7, 0.5, 0.9]})
    text = said(sr.pca(frame, detection_limits="a=1,b=1,c=1"), "noise")
    assert "The variable c is mostly noise. The variable b has a weak signal." in text
