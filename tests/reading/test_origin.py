"""The checksum, and columns that are constant but for rounding."""

import hashlib

import numpy as np
import pandas as pd
import pytest
from support import command, correlated

import statreport as sr
from statreport.reading import limits


@pytest.fixture
def large(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "BLOCKS_FROM_BYTES", 0)
    monkeypatch.setattr(limits, "HASHED_AT_ONCE_BYTES", 0)
    frame = correlated(0, 200).abs()
    frame["closure"] = frame.div(frame.sum(axis=1), axis=0).sum(axis=1)
    assert frame["closure"].nunique() > 1
    frame.to_csv(tmp_path / "large.csv")
    return tmp_path / "large.csv"


def test_a_file_read_in_blocks_has_its_checksum_and_loses_its_constant(large, capsys):
    assert command("pca", large, "-o", large.with_suffix(".html")) == 0
    assert hashlib.sha256(large.read_bytes()).hexdigest() in large.with_suffix(".html").read_text(encoding="utf-8")
    assert "closure is constant" in capsys.readouterr().err


def test_a_file_that_changed_gets_no_checksum_rather_than_a_wrong_one(large):
    result = sr.describe(large)
    assert "closure" not in result.data
    large.write_text("other")
    assert result.dataset.origin.checksum is None


def test_a_matrix_of_one_gap_is_refused():
    with pytest.raises(sr.StatreportError):
        sr.cluster(pd.DataFrame([[np.nan]], ["a"], ["a"]), input="correlations")
