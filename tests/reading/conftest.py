import pytest

from statreport.core.data_options import DataOptions
from statreport.preparation.pipeline import prepare
from statreport.reading import limits


@pytest.fixture
def save(tmp_path):
    def save(content, name="data.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def load(save):
    """Read a text as a file."""

    def load(content, needs="numbers", **options):
        model = type("Options", (DataOptions,), {"needs": needs})
        return prepare(save(content), model(**options))

    return load


@pytest.fixture
def small_pieces(monkeypatch):
    """Calling it makes a file of a few kilobytes count as large."""

    def shrink():
        sizes = {"WHOLE_TEXT_BYTES": 1000, "HEAD_BYTES": 800, "PIECE_BYTES": 2000, "BLOCKS_FROM_BYTES": 1000}
        for name, size in {**sizes, "PARQUET_PIECE_CELLS": 400}.items():
            monkeypatch.setattr(limits, name, size)

    return shrink
