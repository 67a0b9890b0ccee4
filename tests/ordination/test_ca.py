"""Correspondence analysis against scipy and vegan, and against what the mathematics demands."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist
from support import needs_r, sample

import statreport as sr


def smoke():
    return pd.read_csv(sample("smoke.csv"), index_col=0)


def table(cells):
    frame = pd.DataFrame(cells)
    return frame.add_prefix("c").add_prefix("r", axis=0)


def random_table(seed, rows, columns):
    random = np.random.default_rng(seed)
    return table(1 + random.poisson(20 * np.exp(np.outer(random.normal(size=rows), random.normal(size=columns)) / 2)))


def as_cases(frame):
    pairs = frame.stack()
    return pd.DataFrame(list(pairs.index.repeat(pairs)), columns=["staff", "smoking"])


def test_the_test_agrees_with_scipy():
    from scipy.stats import chi2_contingency, contingency

    result, theirs = sr.ca(smoke()), chi2_contingency(smoke())
    assert_allclose(result.test[["chi2", "p", "df"]].iloc[0], theirs[:3])
    assert_allclose(result.expected, theirs.expected_freq)
    assert result.test["cramer_v"].iloc[0] == pytest.approx(contingency.association(smoke()))
    assert result.chi2_contributions.sum(axis=None) == pytest.approx(theirs.statistic)


def test_quality_and_a_supplementary_row_agree_with_vegan():
    frame = smoke()
    frame.loc["nation"] = [42, 29, 20, 9]
    result = sr.ca(frame, supplementary_cases="nation")
    # vegan: goodness(cca(smoke), "sites", model = "CA") and predict(type = "wa", scaling = "sites")
    assert_allclose(result.rows["quality"], [0.892568, 0.991082, 0.999817, 0.99981, 0.998603], atol=1e-6)
    assert_allclose(result.supplementary_rows[["F1", "F2"]].abs(), [[0.258368, 0.117648]], atol=1e-6)


@pytest.mark.parametrize("shape", [(9, 8), (8, 12), (2, 5), (30, 2)])
def test_all_dimensions_give_the_chi_square_distances(shape):
    frame, count = random_table(0, *shape), min(shape) - 1
    result = sr.ca(frame, dimensions=count)
    profiles = frame.div(frame.sum(axis=1), axis=0) / np.sqrt(frame.sum() / frame.sum(axis=None))
    assert_allclose(pdist(result.row_coordinates), pdist(profiles), atol=1e-9)
    for points in (result.rows, result.columns):
        assert_allclose(points["quality"], 1)
        assert_allclose(points.filter(like="contribution").sum(), 100)
    assert_allclose(sr.ca(frame.T, dimensions=count).column_coordinates.abs(), result.row_coordinates.abs(), atol=1e-9)


def test_a_supplementary_copy_lands_on_its_original():
    frame = smoke().assign(twice=2 * smoke()["heavy"])
    frame.loc["again"] = 3 * frame.loc["JM"]
    result = sr.ca(frame, supplementary="twice", supplementary_cases="again", flip="1")
    assert_allclose(result.row_coordinates, sr.ca(smoke()).row_coordinates * [-1, 1])
    for copy, original in (
        (result.supplementary_rows, result.rows.loc["JM"]),
        (result.supplementary_columns, result.columns.loc["heavy"]),
    ):
        assert_allclose(copy.iloc[0], original[copy.columns])


def test_two_columns_of_categories_are_counted():
    expected = sr.ca(smoke())
    weighted = smoke().stack().rename_axis(["staff", "smoking"]).rename("Freq").reset_index()
    for frame in (as_cases(smoke()), weighted):
        result = sr.ca(frame)
        assert_allclose(result.observed.loc[smoke().index, smoke().columns], smoke())
        assert_allclose(result.row_coordinates.loc[smoke().index], expected.row_coordinates)


def test_two_columns_of_codes_are_counted_and_the_report_says_so():
    result = sr.ca(as_cases(smoke()).apply(lambda column: pd.factorize(column)[0]).iloc[::-1].reset_index(drop=True))
    assert_allclose(result.observed, smoke())
    assert "taken as codes" in " ".join(sr.Report(result).notes)


def test_a_third_column_of_categories_is_supplementary():
    frame = as_cases(smoke())
    frame["habit"] = frame["smoking"].where(frame["smoking"] == "none", "some")
    result = sr.ca(frame, supplementary="habit")
    assert_allclose(
        result.supplementary_columns.loc["habit = none", ["F1", "F2"]], result.column_coordinates.loc["none"]
    )


def test_empty_rows_and_columns_are_dropped_with_a_note():
    frame = smoke().assign(pipe=0)
    frame.loc["nobody"] = 0
    result = sr.ca(frame)
    notes = " ".join(sr.Report(result).notes)
    assert "nobody" in notes
    assert "pipe" in notes
    assert_allclose(result.row_coordinates, sr.ca(smoke()).row_coordinates)


def test_a_constant_column_still_counts():
    assert list(sr.ca(smoke().assign(pipe=5)).columns.index) == [*smoke().columns, "pipe"]


def test_fractions_get_a_map_but_no_test():
    result = sr.ca(smoke() / 193)
    assert_allclose(result.row_coordinates, sr.ca(smoke()).row_coordinates)
    assert np.isnan(result.test["p"].iloc[0])
    assert "cannot be tested" in " ".join(sr.Report(result).notes)


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (smoke().replace(33, -33), {}, "negative.*'medium' has -33 in the row 'JE'"),
        (smoke(), {"dimensions": 4}, "only 3 dimensions"),
        (smoke(), {"variables": "none"}, "at least two rows and two columns"),
        (smoke(), {"supplementary_cases": "1-4"}, "at least two rows and two columns"),
        (table(np.outer([1, 2, 7], [3, 11, 5])), {}, "same profile"),
        (sample("farms.csv"), {}, "mca"),
    ],
)
def test_what_cannot_be_done_is_refused(data, options, words):
    with pytest.raises(sr.StatreportError, match=words):
        sr.ca(data, **options)


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (table([[9, 2], [3, 8]]), {}),
        (table([[9, 0], [0, 8]]), {}),
        (table([[9, 1, 5], [5, 5, 5], [1, 9, 5]]), {}),
        (smoke().rename(columns={"light": "total"}) * 10**12, {"dimensions": 1}),
        (smoke() / 7, {"supplementary": "heavy", "supplementary_cases": "SM"}),
        (random_table(1, 90, 12), {"dimensions": 7}),
    ],
)
def test_awkward_solutions_are_presented(presentable, data, options):
    presentable(sr.ca(data, **options))


@needs_r
def test_r_script(same_in_r):
    same_in_r(
        sr.ca(random_table(2, 9, 12), dimensions=6, supplementary="c3", supplementary_cases="2", flip="2"),
        sr.ca(as_cases(smoke()), dimensions=1),
        tolerance=1e-8,
    )
