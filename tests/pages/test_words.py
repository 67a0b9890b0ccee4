"""Numbers as they are printed, and what the report says."""

import html
import re

import numpy as np
import pandas as pd
import pytest
from support import correlated, sample

import statreport as sr
from statreport.core.language import _, listed, speaking
from statreport.core.table import format_column


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<(style|script|svg)\b.*?</\1>|<[^>]*>", " ", markup, flags=re.S)).split())


def key_findings(report):
    return [
        text_of(item) for item in re.search(r'<ul class="findings">(.*?)</ul>', report.html(), re.S)[1].split("</li>")
    ]


@pytest.mark.parametrize(
    ("values", "form", "printed"),
    [
        ([-0.0001, np.nan, 1.5], 2, ["0.00", "–", "1.50"]),
        ([3.3, 27.0], None, ["3.3", "27.0"]),
        ([1947.0, 1962.0], None, ["1947", "1962"]),
        ([1 / 3, 200 / 3], None, ["0.333", "66.667"]),
        ([1e9 + 0.25, 1e9 + 0.5], None, ["1000000000.25", "1000000000.50"]),
        ([683.5 / 16, 599.3 / 50], None, ["42.719", "11.986"]),
        ([0.123456, 0.5], None, ["0.123456", "0.500000"]),
        ([1e-9 / 3, 2e-9], None, ["3.3333e-10", "2.0000e-09"]),
        ([0.00003, 0.04321], "p", ["< 0.0001", "0.0432"]),
    ],
)
def test_numbers_get_digits_that_suit_them(values, form, printed):
    assert format_column(np.array(values), form) == printed


@pytest.mark.parametrize("seed", range(20))
def test_no_value_among_larger_ones_prints_as_zero(seed):
    values = 10.0 ** np.random.default_rng(seed).uniform(-9, 9, size=12)
    np.testing.assert_allclose([float(text) for text in format_column(values, None)], values, rtol=0.06)


def test_messages_are_worded_late():
    message = _("{names}: {share:.1f}, {count}.", names="agric.", share=-0.04, count=12345)
    assert str(message) == "agric.: 0.0, 12,345."
    with speaking("pl"):
        assert str(message) == "agric.: 0,0, 12\u00a0345."
    assert str(_("{sd:.4g}", sd=85327.3)) == "85,330"
    assert str(_("It is {name}.", name="agric.")) == "It is agric."
    assert str(listed("abcdef", 3)) == "a, b, c and 3 more"
    assert str(listed("abcd", 3)) == "a, b, c and d"


def test_countries_read_as_the_lecture_reads_them():
    report = sr.explore(sample("countries1979.csv"), cluster_on="raw", linkage="average", clusters=4)
    findings = [str(finding) for chapter in report.document.chapters for finding in chapter.findings("key")]

    def one_with(*words):
        return any(all(word in finding for word in words) for finding in findings)

    assert one_with("first two principal components", "62.24%")
    assert one_with("Factor 1 correlates positively with zemed.", "most other", "Turecko and Jugoslávie")
    assert one_with("Factor 2 correlates positively with tezba and prumysl", "negatively with finance and mist. hosp.")
    assert one_with("Factor 2", "Maďarsko, Vých. Německo and Československo")
    assert one_with("Turecko lies far from all the others")


@pytest.mark.parametrize("detail", ["brief", "standard", "full"])
@pytest.mark.parametrize("shape", [(3, 4), (2, 2), (25, 2), (8, 30), (12, 1)])
def test_small_and_singular_tables_give_a_report(shape, detail):
    text = text_of(sr.explore(correlated(1, *shape), detail=detail, explain=True).html())
    assert "To repeat this report" in text
    assert ("Eigenvalues of the correlation matrix" in text) == (shape[1] > 1)
    assert not re.search(r"\bnan\b|\binf\b", text)


def test_only_the_section_that_cannot_be_computed_gives_way():
    frame = correlated(0).abs() + 1
    within = sr.explore(frame, matrix="within")
    assert list(within.results) == ["describe", "outliers", "cluster"]
    assert "needs groups" in text_of(within.html())
    frame.iloc[3, 2] = 0
    logarithms = sr.explore(frame, transform="log")
    pd.testing.assert_frame_equal(logarithms.results["describe"].data, frame, check_index_type=False)
    assert any("v2" in note for note in logarithms.notes)


def test_a_shortened_table_says_so():
    assert "20 of the 150 rows are shown" in text_of(sr.Report(sr.pca(sample("iris.csv"))).html())


def test_box_plot_limits_by_hand():
    boxes = sr.describe(pd.DataFrame({"x": [-40, 1, 2, 3, 4, 5, 6, 7, 8, 9, 17.5, 18]})).boxes.loc["x"]
    # The quartiles are 2.5 and 8.5, so the fences are -6.5 and 17.5, and the outer ones -15.5 and 26.5.
    assert boxes.tolist() == [1, 2.5, 5.5, 8.5, 17.5, 1, 1]


def test_significant_correlations_are_those_of_the_t_test():
    from scipy.stats import pearsonr

    frame = correlated(2, 20, 8)
    table = sr.Report(sr.describe(frame)).document.chapters[0].table("correlation")
    expected = [[a != b and pearsonr(frame[a], frame[b]).pvalue < 0.05 for a in frame] for b in frame]
    assert table.marks(table.frame).tolist() == expected


def test_a_skipped_part_gives_its_reason_and_the_terminal_the_cure():
    report = sr.explore(correlated(0), matrix="within")
    assert "The within-group matrix needs groups." in text_of(report.html())
    assert "--groups" not in text_of(report.html())
    assert sum("with --groups" in note for note in report.notes) == 1


@pytest.mark.parametrize("cases", [*range(2, 14), 101])
def test_quartiles_and_whiskers_agree_with_numpy(cases):
    frame = (correlated(cases, cases, 6) ** 3).round(1) + np.arange(cases)[:, None] % 2 / 64
    boxes = sr.describe(frame).boxes
    q1, median, q3 = np.quantile(frame, [0.25, 0.5, 0.75], axis=0, method="averaged_inverted_cdf")
    inside = frame.where((frame >= q1 - 1.5001 * (q3 - q1)) & (frame <= q3 + 1.5001 * (q3 - q1)))
    np.testing.assert_allclose(boxes.iloc[:, :5].T, [inside.min(), q1, median, q3, inside.max()])
    assert (boxes["outliers"] + boxes["extremes"]).tolist() == inside.isna().sum().tolist()


def test_exploration_fills_and_transforms_as_one_analysis_does():
    frame = np.exp(correlated(0))
    frame.iloc[::7, 1] = np.nan
    options = {"transform": "log", "missing": "mean"}
    pd.testing.assert_frame_equal(
        sr.explore(frame, **options).results["pca"].loadings, sr.pca(frame, **options).loadings
    )
