"""What every analysis promises, in every format and language."""

import html
import json
import re
from functools import cache
from numbers import Integral, Real

import numpy as np
import pandas as pd
import pytest
from support import json_tables, needs_r, r_tables, text_only, with_signs_of, written
from table_reference import samples

import statreport as sr
from statreport.analyses import NAMES
from statreport.core.errors import NotComputableError
from statreport.core.language import LANGUAGES, Message
from statreport.formats import SUFFIXES, WITH_PICTURES

AWKWARD_NAMES = ["<b>x</b>", "=1+1", "$x_{", "{{ 7 }}", "say \"so\" & 'so'", "_{0}%s\\"]
# Fields with these names hold a rule's threshold, which the manual gives, and not a result.
THRESHOLD_FIELDS = {"limit", "alpha"}
FOR_THE_OPERATOR = re.compile(
    r"--[a-z]{2}|\b(XLSX|JSON|CSV|STATISTICA|SPSS|FactoMineR|scikit|scipy|statreport|[Pp]rogram\w*)\b"
    r"|\b(in|[vw]) R\b(?!²)|\bR's"
)

every_analysis = pytest.mark.parametrize("name", NAMES)


def frame_for(name):
    return pd.read_csv(next(samples(name))[0])


def fit(name, renamed=None, frame=None):
    """The analysis's first sample. Its options follow the columns that are renamed."""
    renamed = renamed or {}

    def follow(value):
        if isinstance(value, dict):
            return {follow(key): item for key, item in value.items()}
        return [*map(follow, value)] if isinstance(value, list) else renamed.get(value, value)

    options = {key: follow(value) for key, value in next(samples(name))[1].items()}
    return getattr(sr, name)(frame_for(name).rename(columns=renamed) if frame is None else frame, **options)


shared_fit = cache(fit)  # a result is frozen, and keeps the tables that earlier tests have asked for


def visible_text(page):
    return html.unescape(re.sub(r"<(style|script)\b.*?</\1>|<[^>]*>", " ", page, flags=re.DOTALL))


@every_analysis
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_format_is_written(name, language):
    """Drawing is slow and the same in all languages, so the analyses take turns at the language that is drawn."""
    report = sr.Report(shared_fit(name), language=language, pdf_engine="plutoprint")
    is_drawn = list(LANGUAGES).index(language) == list(NAMES).index(name) % len(LANGUAGES)
    assert f'lang="{language}"' in text_only(report)
    starts = {"html": b"<!DOCTYPE html>", "pdf": b"%PDF", "json": b'{"format": 1', "docx": b"PK", "xlsx": b"PK"}
    for form in [form for form in SUFFIXES.values() if is_drawn or form not in WITH_PICTURES]:
        content = written(report, form)
        assert content.lstrip().startswith(starts.get(form, b""))
        assert len(content) > 200


@every_analysis
def test_full_page_is_clean_and_repeatable(name):
    first, second = (sr.Report(result, detail="full", explain=True).html() for result in (fit(name), shared_fit(name)))
    assert first == second
    text = visible_text(first)
    assert "How it is computed" in text
    assert not re.search(r"\bnan\b|\bNone\b|(?<![\d.])-0\.0+(?![\d.]*[1-9])\b|\{\w+\}", text)
    anchors = re.findall(r' id="([^"]+)"', first)
    assert len(anchors) == len(set(anchors))
    assert set(re.findall(r'href="#([^"]+)"', first)) <= set(anchors)
    keys = re.findall(r' data-key="([^"]+)"', first)
    assert len(keys) == len(set(keys))
    analysis = first[first.index(f'<section data-key="{name}.') : first.index('<section data-key="methods"')]
    unkeyed = re.sub(r'<div class="(table|explanation)\b.*?\n</div>\n(?!</?div)', "", analysis, flags=re.DOTALL)
    assert not re.findall(r"<(?:p|figure|section)\b(?![^>]*data-key)[^>]*>.{0,60}", unkeyed)


@every_analysis
def test_detail_chooses_how_much_is_printed(name):
    result = shared_fit(name)
    brief, standard, full = (
        text_only(sr.Report(result, detail=detail)).count('class="table"') for detail in ("brief", "standard", "full")
    )
    assert 0 < brief < standard <= full


@every_analysis
def test_json_holds_the_results_attributes(name):
    result = shared_fit(name)
    tables = json_tables(written(sr.Report(result), "json"))
    assert tables
    for key, table in tables.items():
        attribute = getattr(result, key.removeprefix(f"{name}."))
        assert list(table.index) == list(map(str, attribute.index))
        for column, values in attribute.select_dtypes("number").items():
            finite = values.where(np.isfinite(values.astype(float))).astype(float)
            np.testing.assert_array_equal(table[str(column)].astype(float), finite)


@every_analysis
def test_json_holds_the_verdicts_as_fixed_words(name):
    result = shared_fit(name)
    verdicts = json.loads(written(sr.Report(result, language="cs"), "json"))["verdicts"]
    assert verdicts == {f"{name}.{topic}": word for topic, word in result.verdicts.items()}
    assert all(re.fullmatch(r"\w+", word, re.ASCII) for word in verdicts.values())


@every_analysis
def test_keys_are_the_same_in_every_language(name):
    result = shared_fit(name)
    outlines = [
        {key: (table["rows"], table["columns"]) for key, table in json.loads(content)["tables"].items()}
        for content in (written(sr.Report(result, language=language), "json") for language in LANGUAGES)
    ]
    assert all(outline == outlines[0] for outline in outlines)


@every_analysis
def test_input_is_not_changed_and_result_is_frozen(name):
    frame = frame_for(name)
    result = fit(name, frame=frame)
    sr.summary(result)
    pd.testing.assert_frame_equal(frame, frame_for(name))
    with pytest.raises(AttributeError):
        result.dataset = None


@every_analysis
def test_names_stay_text(name):
    used = next(samples(name))[1].get("variables", frame_for(name).columns)
    names = dict(zip(used[::-1], AWKWARD_NAMES, strict=False))
    report = sr.Report(fit(name, names), detail="full", explain=True, title=AWKWARD_NAMES[0])
    page = report.html()
    assert "<b>x</b>" not in page
    assert all(awkward in visible_text(page) for awkward in names.values())


def without_closing_box(page):
    return page[page.index("<body") : page.index('data-key="methods.record"')]


@every_analysis
def test_the_document_speaks_of_the_data_alone(name):
    """Options, file formats and other programs belong in the terminal, the manual and the closing box."""
    for number, (path, options) in enumerate(samples(name)):
        result = getattr(sr, name)(pd.read_csv(path), **options)
        for language in ["en"] if number else LANGUAGES:
            text = visible_text(
                without_closing_box(text_only(sr.Report(result, detail="full", explain=True, language=language)))
            )
            assert not [text[found.start() - 60 : found.end() + 20] for found in FOR_THE_OPERATOR.finditer(text)]


@every_analysis
def test_long_names_are_short_everywhere_but_in_their_key(name):
    """This fails where a name was put into a text by hand, and not passed as a field of a message."""
    question = "Q{0}. Please tell us in your own words what you think of item {0}".format
    frame = frame_for(name)
    renamed = {column: question(number) for number, column in enumerate(frame.columns[1:])}
    page = without_closing_box(sr.Report(fit(name, renamed), detail="full", explain=True).html())
    outside = visible_text(re.sub(r'<section data-key="data">.*?</section>', "", page, flags=re.DOTALL))
    assert not re.findall(r".{0,60}Please.{0,20}", outside)


def numbers_in(message):
    for field, value in message.values.items():
        for item in value if isinstance(value, list | tuple) else [value]:
            if isinstance(item, Message):
                yield from numbers_in(item)
            elif isinstance(item, Real) and not isinstance(item, Integral) and field not in THRESHOLD_FIELDS:
                yield field, item


@every_analysis
def test_numbers_in_findings_come_from_the_tables(name):
    document = sr.Report(shared_fit(name)).document
    (chapter,) = document.chapters
    cells = np.concatenate([t.frame.select_dtypes("number").to_numpy(float).ravel() for _, t in document.tables([])])
    checked = 0
    for topic in chapter.presentation.findings.FINDINGS:
        try:
            findings = chapter.findings(topic)
        except NotComputableError:
            continue
        for finding in findings:
            for field, number in numbers_in(finding.text):
                assert np.isclose(abs(cells), abs(number), rtol=1e-9, atol=0).any(), f"{field} in: {finding}"
                checked += 1
    assert checked


@needs_r
@every_analysis
def test_r_script_gets_the_same_numbers(name, tmp_path):
    report = sr.Report(shared_fit(name))
    ours, theirs = json_tables(written(report, "json")), r_tables(report, tmp_path)
    assert theirs
    for key, table in theirs.items():
        shared = [column for column in table.columns if column in ours[key].columns]
        mine, reference = (ours[key][shared], table[shared]) if shared else (ours[key], table)
        mine = with_signs_of(reference, mine) if re.fullmatch(r"[A-Z]+1", mine.columns[0]) else mine.astype(float)
        np.testing.assert_allclose(mine, reference, rtol=1e-4, atol=1e-4, err_msg=key)
