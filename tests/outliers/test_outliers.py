"""The search for outliers: known data sets, mathematics, and seeded simulation."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import command, correlated, json_tables, needs_r, r_tables, said, sample, written

import statreport as sr
from statreport.analyses.outliers import ANALYSIS
from statreport.core.errors import NotComputableError

every_method = pytest.mark.parametrize("method", ["bacon", "mcd", "trim", "mve", "s"])


def normal(seed, cases, variables):
    return np.random.default_rng(seed).normal(size=(cases, variables))


def test_bacon_on_hbk_measures_by_the_61_clean_cases():
    result = sr.outliers(sample("hbk.csv"))
    # R: mahalanobis(x, colMeans(x[15:75, ]), cov(x[15:75, ]))
    np.testing.assert_allclose(
        result.distances["robust2"].iloc[[0, 13, 14]], [866.8549007, 1688.502658, 4.006428034], rtol=1e-8
    )
    np.testing.assert_allclose(result.estimates["robust_mean"], result.dataset.values.iloc[14:].mean())
    np.testing.assert_allclose(result.estimates["robust_sd"], result.dataset.values.iloc[14:].std())
    assert list(result.cuts["beyond"]) == [1, 14]
    assert "masks 13 cases" in said(result, "cases")


def test_singular_countries_are_measured_in_their_span():
    result = sr.outliers(sample("countries1979.csv"))
    regular = result.dataset.values.iloc[:, 1:]
    centred = (regular - regular.mean()).to_numpy()
    expected = np.einsum("ij,ij->i", centred @ np.linalg.inv(regular.cov()), centred)
    np.testing.assert_allclose(result.distances["mahalanobis2"], expected, rtol=1e-8)
    f = stats.f.isf(0.05 / 26, 8, 17)
    assert result.cuts.loc["classical", "cut"] == pytest.approx(8 * 25**2 * f / (26 * (17 + 8 * f)))
    assert result.distances["robust2"].isna().all()
    assert "too few cases per variable" in str(result.notes[0])


@pytest.mark.parametrize(
    ("cases", "variables"), [(6, 1), (12, 1), (7, 5), (12, 2), (20, 5), (26, 8), (30, 8), (34, 10), (75, 3), (300, 6)]
)
def test_clean_tables_are_flagged_in_about_alpha_or_fewer(cases, variables):
    tables, random = 500, np.random.default_rng(cases)
    first = sr.outliers(normal(0, cases, variables))
    flagged = 0
    for _table in range(tables):
        values = random.normal(size=(cases, variables)) @ random.normal(size=(variables, variables))
        data = replace(first.dataset, values=pd.DataFrame(values, first.dataset.cases, first.dataset.variables))
        flagged += bool(len(ANALYSIS.fit(data, first.options).flagged_rows))
    assert flagged <= stats.binom.isf(0.005, tables, 0.05)


def test_a_larger_alpha_flags_more():
    counts = [len(sr.outliers(sample("bfi.csv"), alpha=alpha).flagged) for alpha in (1e-30, 0.05, 0.9)]
    assert 0 == counts[0] < counts[1] < counts[2]


@every_method
def test_units_offsets_order_and_a_redundant_variable_change_nothing(method):
    frame = correlated(3, 120, 4)
    frame.iloc[:6] += np.array([9, -9, 9, 9])
    plain = sr.outliers(frame, robust=method)
    assert set(plain.flagged.index) == set(frame.index[:6])
    moved = frame * [1e-6, 1, -1e5, 3] + [0, 1e7, 0, 0]
    moved = moved.assign(total=frame.sum(axis=1)).iloc[::-1, ::-1]
    changed = sr.outliers(moved.drop(columns="total"), robust=method).distances.iloc[::-1]
    np.testing.assert_allclose(
        changed.astype(float), plain.distances.astype(float), rtol=0.2 if method in ("mcd", "mve") else 1e-6
    )
    singular = sr.outliers(frame.assign(total=frame.sum(axis=1) + 7), robust=method)
    assert set(singular.flagged.index) == set(frame.index[:6])
    means = singular.estimates["robust_mean"]
    assert means["total"] == pytest.approx(means.iloc[:4].sum() + 7)


@every_method
@pytest.mark.parametrize("code", [999.0, 1e12])
def test_a_code_for_missing_values_is_found_and_named(method, code):
    frame = correlated(1, 100, 4)
    frame.iloc[7, 2] = -code
    result = sr.outliers(frame, robust=method)
    assert result.flagged.index[0] == "case 7"
    assert "value of v2 is unusually low" in said(result, "cases")


@pytest.mark.parametrize("shape", [(40, 3), (30, 12)], ids=["by third moments", "by pairs"])
def test_mardias_statistics_follow_their_definitions(shape):
    table = np.exp(0.2 * normal(0, *shape))
    centred = table - table.mean(axis=0)
    products = centred @ np.linalg.inv(np.cov(table.T, bias=True)) @ centred.T
    tests = sr.outliers(table).normality.iloc[0]
    assert tests["skewness"] == pytest.approx(np.mean(products**3))
    assert tests["kurtosis"] == pytest.approx(np.mean(np.diag(products) ** 2))
    n, p = shape
    assert tests["skewness_p"] == pytest.approx(stats.chi2.sf(n * tests["skewness"] / 6, p * (p + 1) * (p + 2) / 6))
    assert tests["kurtosis_p"] == pytest.approx(2 * stats.norm.sf(abs(tests["kurtosis_z"])))


def test_mardias_kurtosis_test_holds_its_level_with_many_variables():
    scores = [sr.outliers(normal(seed, 60, 25)).normality["kurtosis_z"].iloc[0] for seed in range(100)]
    assert abs(np.mean(scores)) < 0.3
    assert 0.8 < np.std(scores) < 1.2


@pytest.mark.parametrize("shape", [(5, 4), (8, 30), (10, 600)])
def test_no_distances_without_enough_cases(shape):
    with pytest.raises(NotComputableError, match="two more cases than variables"):
        sr.outliers(normal(0, *shape))


def test_too_many_variables_are_refused():
    with pytest.raises(NotComputableError, match="limit of 500"):
        sr.outliers(normal(0, 600, 501))


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        (lambda frame: np.arange(60) % 5 == 0, "Over half of the values of last are equal"),
        (lambda frame: frame["v0"] + frame["v1"] + 50 * (np.arange(60) < 2), "exact linear relation"),
    ],
)
def test_without_a_robust_estimate_the_default_says_why_and_a_chosen_method_refuses(last, cause):
    frame = correlated(0, 60, 3).assign(last=lambda frame: last(frame) * 1.0)
    result = sr.outliers(frame)
    assert not result.is_robust
    assert pd.Series([str(result.notes[0])]).str.contains(cause).item()
    with pytest.raises(NotComputableError, match=cause):
        sr.outliers(frame, robust="mcd")


def test_too_few_cases_for_a_chosen_method(capsys):
    assert command("outliers", sample("pupils.csv"), "--robust", "trim") == 2
    assert "at least 10" in capsys.readouterr().err


def test_a_long_table_is_sampled_with_a_note_and_never_copied():
    table = normal(0, 600_000, 20)
    table[[5, 599_999]] += 4
    loaded = sr.outliers(table, alpha=0.001)
    tracemalloc.start()
    result = ANALYSIS.fit(loaded.dataset, loaded.options)
    assert sorted(result.flagged.index) == [6, 600_000]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < table.nbytes / 2
    assert "random sample of 50,000 of the 600,000" in str(result.notes[0])


@needs_r
def test_r_script_flags_the_same_cases(tmp_path):
    names = ["countries1979.csv", "bfi.csv", "iris.csv", "pima.csv", "hbk.csv", "hbk.csv"]
    methods = ["bacon", "bacon", "mcd", "trim", "s", "m"]
    report = sr.Report(*(sr.outliers(sample(name), robust=method) for name, method in zip(names, methods, strict=True)))
    ours, theirs = json_tables(written(report, "json")), r_tables(report, tmp_path)
    assert sum(key.endswith(".distances") for key in theirs) == len(names)
    for key, table in theirs.items():
        columns = ours[key][table.columns] if key.endswith(".distances") else ours[key]
        np.testing.assert_allclose(columns.astype(float), table, rtol=1e-6, err_msg=key)


@pytest.mark.parametrize("method", ["bacon", "mcd", "trim", "mve"])
def test_the_four_planted_cases_of_the_wood_data_are_flagged(method):
    assert sorted(sr.outliers(sample("wood.csv"), robust=method).flagged.index) == [4, 6, 8, 19]
