"""Printed STATISTICA output and R's results. Each case in data/reference.jsonl names its source."""

import json

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from support import command, json_tables, sample, with_signs_of

CASES = [json.loads(line) for line in sample("reference.jsonl").read_text(encoding="utf-8").splitlines()]


def matched(got, want):
    """Our columns in the order of the reference's, and how closely each follows its match."""
    size = want.shape[1]
    closeness = np.abs(np.corrcoef(want, got, rowvar=False)[:size, size:])
    rows, order = linear_sum_assignment(closeness, maximize=True)
    return got[:, order], closeness[rows, order]


def assert_agrees(got, want, compare, tolerance):
    assert got.shape == want.shape
    if compare == "partition":
        assert len(set(zip(got.flat, want.flat, strict=True))) == len(set(got.flat)) == len(set(want.flat))
    elif compare == "flags":
        assert got[want == 1].all()
        assert got[want == 0].sum() <= tolerance
    elif compare == "at-most":
        assert 0.8 * want.item() <= got.item() <= want.item() * (1 + tolerance) + 1e-6
    elif compare == "digits":
        np.testing.assert_allclose(got, want, rtol=tolerance)
    elif compare == "correlates":
        assert matched(got, want)[1].min() >= 1 - tolerance
    else:
        got = matched(got, want)[0] if compare == "factors" else got
        got = got if compare == "values" else with_signs_of(want, got)
        np.testing.assert_allclose(got, want, atol=tolerance, rtol=1e-9)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_reference_case(case, tmp_path):
    arguments = [sample(word) if word.endswith(".csv") else word for word in case["args"]]
    assert command(*arguments, "-o", tmp_path / "result.json") == 0
    tables = json_tables((tmp_path / "result.json").read_bytes())
    for expected in case["expect"]:
        table = tables[expected["table"]].loc[expected.get("pick", slice(None))]
        assert list(table.index) == expected.get("rows", list(table.index))
        got = table[expected.get("columns", table.columns)].to_numpy(dtype=float)
        assert_agrees(got, np.array(expected["values"], dtype=float), expected["compare"], expected["tolerance"])
