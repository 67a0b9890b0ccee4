"""Released recipes keep their meaning, and keys stay with their steps."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support import json_tables, sample, written

import statreport as sr
from statreport.core.report_options import ReportOptions
from statreport.formats import html
from statreport.formats.pictures import Pictures
from statreport.recipe import Recipe, Step, load

RELEASED = Path(__file__).with_name("released")


def released(name):
    recipe = load(RELEASED / f"{name}.toml")
    return replace(recipe, data=sample(recipe.data.name))


def pieces(report):
    """What is printed under each key, less the numbers of tables and figures."""
    page = re.sub(r'<svg.*?</svg>|style="[^"]*"|(Table |Figure |table-|figure-)\d+', "", report.html(), flags=re.DOTALL)
    return dict(re.findall(r'data-key="([^"]+)"[^>]*>(?=(.*?)</(?:p|li|table|figure)>)', page, re.DOTALL))


@pytest.mark.parametrize("name", sorted(path.stem for path in RELEASED.glob("*.toml")))
def test_released_recipes_give_the_numbers_that_version_0_1_0_gave(name):
    """Each JSON file holds three rows of each table, except those that rest on a simulation or a default cut-off."""
    tables = json_tables(written(released(name).run(), "json"))
    for key, old in json_tables((RELEASED / f"{name}.json").read_bytes()).items():
        new = tables[key].loc[old.index, old.columns]
        np.testing.assert_allclose(new.astype(float), old.astype(float), rtol=1e-6, atol=1e-9, err_msg=key)


def test_omissions_by_position_keep_their_meaning_when_saved_and_reordered(tmp_path):
    recipe = released("two-pcas")
    before = pieces(recipe.run())
    assert {"pca.scree.figure.1", "pca2.loadings.table", "describe.correlations.section"} <= set(before)
    gone = ("pca.cases", "pca2.cases", "pca2.scree", "pca3", "describe.correlation.", "contents")
    assert not [key for key in before if key.startswith(gone)]

    (tmp_path / "r.toml").write_text(recipe.to_toml(tmp_path), encoding="utf-8")
    saved = load(tmp_path / "r.toml")
    assert [step.id for step in saved.steps] == ["pca", "pca2", "pca3", "describe"]
    after = pieces(replace(saved, steps=saved.steps[::-1]).run())
    own = [
        key
        for key in before
        if key.startswith(("pca", "describe")) and not key.endswith("section") and ".key." not in key
    ]
    assert {key: after[key] for key in own} == {key: before[key] for key in own}
    assert not [key for key in after if key.startswith(gone)]


def test_one_piece_can_be_omitted_without_those_of_the_same_name():
    result = sr.pca(sample("usarrests.csv"), components=3)
    whole = set(pieces(sr.Report(result, detail="standard")))
    omit = [
        "pca.cases.figure.2",
        "pca.meaning.F2",
        "pca.loadings.table",
        min(key for key in whole if ".methods." in key),
    ]
    assert whole - set(pieces(sr.Report(result, omit=omit))) == set(omit)


def test_ids_name_the_results_and_the_outline():
    steps = (Step("explore", id="all"), sr.Comment("# Mine"), Step("describe"), Step("describe", id="describe"))
    report = Recipe(sample("usarrests.csv"), steps, report=ReportOptions(detail="brief")).run()
    assert list(report.results) == ["all-describe", "all-pca", "all-outliers", "all-cluster", "describe2", "describe"]
    outline = {heading.key: str(heading.text) for heading in html.composed(report.document, Pictures(None)).outline}
    assert outline["comment.1"] == "Mine"
    assert "all-pca.count" in outline


@pytest.mark.parametrize(("given", "problem"), [("a", "taken"), ("data", "taken"), ("a.b", "small"), ("../x", "small")])
def test_a_bad_id_is_refused_with_its_line(given, problem, tmp_path):
    steps = f'[[step]]\nid = "a"\nanalysis = "pca"\n[[step]]\nid = "{given}"\ncomment = "x"\n'
    (tmp_path / "r.toml").write_text(f'format = 1\ndata.file = "d.csv"\n{steps}')
    with pytest.raises(sr.StatreportError, match=f"line 7: .*{problem}"):
        load(tmp_path / "r.toml")
