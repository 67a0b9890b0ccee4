"""Multiple correspondence analysis against prince and scipy, and against what the mathematics demands."""

import tracemalloc
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import needs_r, said, sample, with_signs_of

import statreport as sr
from statreport.analyses.mca.compute import fit


def farms():
    return pd.read_csv(sample("farms.csv"))


def answers(seed, cases, variables, shared=1.0):
    random = np.random.default_rng(seed)
    values = shared * random.normal(size=(cases, 1)) + random.normal(size=(cases, variables))
    return pd.DataFrame(np.array(list("abcd"))[np.digitize(values, [-1, 0, 1])]).add_prefix("q")


def test_farms_agree_with_prince():
    # prince 0.23: MCA(engine="scipy"), and with correction="greenacre"
    result = sr.mca(farms())
    moisture = result.categories.loc[[f"Mois = M{level}" for level in (1, 2, 4, 5)]]
    places = [[-0.3851391, 0.6371883], [-0.4161534, -0.8269456], [-0.7106778, 0.7632491], [0.8259919, -0.3827192]]
    assert_allclose(with_signs_of(places, moisture[["F1", "F2"]]), places, atol=1e-7)
    assert_allclose(moisture["contribution_F1"], [1.99703, 1.33235, 1.9428, 9.18547], atol=1e-5)
    assert_allclose(moisture["cos2_F2"], [0.2186202, 0.1709598, 0.0647277, 0.0788706], atol=1e-7)
    assert_allclose(result.cases["cos2_F1"].iloc[:3], [0.396279, 0.1823816, 0.3394505], atol=1e-7)
    adjusted = result.inertias.dropna()
    assert_allclose(adjusted["adjusted"], [0.28432701, 0.16558973, 0.12668173, 0.03097493, 0.00646288], atol=1e-8)
    assert_allclose(adjusted["adjusted_percent"], [37.207691, 21.669455, 16.577864, 4.053451, 0.845747], atol=1e-6)


def test_associations_agree_with_scipy():
    from scipy.stats import chi2_contingency, contingency

    frame, result = farms(), sr.mca(farms())
    crossed = {pair: pd.crosstab(frame[pair[0]], frame[pair[1]]) for pair in combinations(frame, 2)}
    for pair, counts in crossed.items():
        assert result.associations.loc[pair] == pytest.approx(contingency.association(counts))
    tests = [chi2_contingency(counts) for counts in crossed.values()]
    assert_allclose(result.test[["chi2", "df"]].iloc[0], np.sum([(t.statistic, t.dof) for t in tests], axis=0))


@pytest.mark.parametrize("dimensions", [1, 2, 7])
def test_it_is_the_analysis_of_the_indicator_matrix(dimensions):
    frame = answers(dimensions, 80, 5)
    result = sr.mca(frame, dimensions=dimensions)
    plain = sr.ca(pd.get_dummies(frame, prefix_sep=" = ", dtype=int), dimensions=dimensions)
    assert_allclose(result.eigenvalues, plain.eigenvalues)
    assert_allclose(result.cases, plain.rows, atol=1e-9)
    assert_allclose(result.categories, plain.columns.loc[result.categories.index], atol=1e-9)
    places = result.coordinates.set_axis(frame.index)
    between = [places.groupby(frame[name]).transform("mean").var() / places.var() for name in frame]
    assert_allclose(result.correlation_ratios, between)


def test_two_variables_adjust_to_the_simple_analysis():
    frame = farms()[["Manag", "Manure"]]
    assert_allclose(sr.mca(frame).inertias["adjusted"].dropna(), sr.ca(frame).eigenvalues["eigenvalue"])


def test_a_supplementary_copy_lands_on_its_original():
    result = sr.mca(farms().assign(copy=farms()["Use"]), supplementary="copy")
    copy = result.supplementary_categories
    assert_allclose(copy, result.categories.filter(like="Use", axis=0)[copy.columns])
    assert_allclose(result.coordinates, sr.mca(farms()).coordinates)


def test_gaps_and_single_categories_are_left_out_with_a_note():
    frame = farms().assign(country="NL")
    frame.loc[3, "Use"] = None
    result = sr.mca(frame)
    assert_allclose(result.coordinates, sr.mca(farms().drop(3)).coordinates)
    notes = sr.Report(result).notes
    assert any("country" in note for note in notes)
    assert any("missing" in note for note in notes)


def test_one_associated_pair_among_many_is_named():
    frame = answers(2, 400, 25, shared=0)
    frame.loc[:79, "q7"] = frame.loc[:79, "q3"]
    assert "Only the variables q3 and q7, tested by themselves, are clearly associated" in said(sr.mca(frame), "key")


def test_the_indicator_matrix_is_never_held():
    frame = answers(0, 20_000, 30).astype("category")
    earlier = sr.mca(frame)
    tracemalloc.start()
    assert len(fit(earlier.dataset, earlier.options).coordinates) == len(frame)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(frame) * 120 * 8 / 2


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (farms(), {"variables": "Use"}, "at least two columns"),
        (farms(), {"dimensions": 12}, "only 11 dimensions"),
        (
            answers(0, 5000, 2).assign(town=[f"t{i % 2100}" for i in range(5000)]),
            {"variables": "q0,q1,town"},
            "limit of 2000.*'town'",
        ),
    ],
)
def test_what_cannot_be_done_is_refused(data, options, words):
    with pytest.raises(sr.StatreportError, match=words):
        sr.mca(data, **options)


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (pd.DataFrame({"a": list("xy") * 9, "b": list("uv") * 9}), {}),
        (pd.DataFrame({"a": list("xxyy") * 5, "b": list("uvuv") * 5}), {}),
        (farms(), {"dimensions": 11}),
        (farms(), {"dimensions": 1, "supplementary": "Use"}),
        (farms(), {"groups": "Manag", "supplementary": "Use"}),
        (answers(0, 12, 30), {"dimensions": 3}),
    ],
)
def test_awkward_solutions_are_presented(presentable, data, options):
    presentable(sr.mca(data, **options))


@needs_r
def test_r_script(same_in_r):
    same_in_r(
        sr.mca(farms(), dimensions=6, supplementary="Use", flip="1"),
        sr.mca(answers(0, 30, 4), dimensions=1),
        tolerance=1e-8,
    )
