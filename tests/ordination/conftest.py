import re

import numpy as np
import pytest
from support import json_tables, r_tables, written

import statreport as sr
from statreport.core.errors import NotComputableError
from statreport.core.language import Message


def _messages(value):
    if isinstance(value, Message):
        yield value
        for field in value.values.values():
            yield from _messages(field)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _messages(item)


@pytest.fixture
def presentable():
    """Checks that every table, chart, finding and formula can be made, and that each number said is in a table."""

    def check(result):
        report = sr.Report(result)
        (chapter,) = report.document.chapters
        tables = json_tables(written(report, "json")).values()
        cells = np.concatenate([table.to_numpy(dtype=float).ravel() for table in tables])
        texts = [sr.summary(result)]
        for name in chapter.presentation.figures.FIGURES:
            texts += [str(chart.caption) for chart in chapter.charts(name)]
        for topic in chapter.presentation.findings.FINDINGS:
            if topic == "supplementary" and not result.options.supplementary:
                continue
            try:
                findings, steps = [found.text for found in chapter.findings(topic)], chapter.explanations(topic)
            except NotComputableError as error:
                findings, steps = [], []
                texts.append(str(error))
            texts += [*map(str, findings), *(str(step.worked) for step in steps)]
            for message in _messages(findings):
                for field, value in message.values.items():
                    if isinstance(value, float) and field != "limit":
                        assert np.isclose(cells, value, rtol=1e-9, atol=0).any(), f"{field} in: {message}"
        assert all(texts)
        assert not re.search(r"\bnan\b|\bNone\b|∞|: \.|\{\w+\}", " ".join(texts))

    return check


@pytest.fixture
def same_in_r(tmp_path):
    """Checks that the R script gets the numbers of several results, signs included."""

    def check(*results, tolerance=1e-4):
        report = sr.Report(*results)
        ours, theirs = json_tables(written(report, "json")), r_tables(report, tmp_path)
        assert {key.partition(".")[0] for key in theirs} == set(report.results)
        for key, table in theirs.items():
            mine = ours[key][table.columns] if set(table.columns) <= set(ours[key].columns) else ours[key]
            scale = max(np.nanmax(np.abs(table.to_numpy(dtype=float))), 1)
            np.testing.assert_allclose(mine.astype(float), table, atol=tolerance * scale, err_msg=key)

    return check
