"""Every table, whole and at full precision, as strict JSON."""

import json
from functools import partial
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
from pydantic_core import to_json

from statreport import __version__
from statreport.core.document import Document
from statreport.core.language import Message

FORMAT_VERSION = 1
_CELLS_AT_ONCE = 200_000


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    return dict(value) if hasattr(value, "items") else str(value)


_dumps = partial(json.dumps, ensure_ascii=False, allow_nan=False, default=_plain)


def write(document: Document, file: BinaryIO) -> None:
    def emit(text: str) -> None:
        file.write(text.encode())

    analyses = {
        chapter.id: {
            "file": chapter.result.dataset.origin.name,
            "sha256": chapter.result.dataset.origin.checksum,
            "options": chapter.result.options.changed(),
        }
        for chapter in document.chapters
    }
    emit(f'{{"format": {FORMAT_VERSION}, "version": "{__version__}",\n"analyses": {_dumps(analyses)},\n"tables": {{')
    absent: list[Message] = []
    for index, (key, table) in enumerate(document.tables(absent)):
        frame = table.frame
        emit(f'{"," if index else ""}\n{_dumps(key)}: {{"title": {_dumps(table.title)}, "rows": [')
        for start in range(0, len(frame), _CELLS_AT_ONCE):
            names = frame.index[start : start + _CELLS_AT_ONCE].tolist()
            emit((", " if start else "") + _dumps(list(map(str, names)))[1:-1])
        emit(f'], "columns": {_dumps(list(map(str, frame.columns)))}, "values": [')
        wordy = [index for index, kind in enumerate(frame.dtypes) if not _holds_numbers(kind)]
        step = max(_CELLS_AT_ONCE // max(frame.shape[1], 1), 1)
        for start in range(0, len(frame), step):
            emit((", " if start else "") + _rows(frame.iloc[start : start + step], wordy))
        emit("]}")
    verdicts = {f"{c.id}.{name}": word for c in document.chapters for name, word in c.result.verdicts.items()}
    emit(f'}},\n"verdicts": {_dumps(verdicts)},\n"notes": {_dumps([*document.notes, *absent])}}}\n')


def _holds_numbers(kind: Any) -> bool:
    return isinstance(kind, np.dtype) and kind.kind in "biuf"


def _rows(frame: pd.DataFrame, wordy: list[int]) -> str:
    """By pydantic, which writes numbers ten times as quickly as the json module."""
    cells = frame.to_numpy(dtype=object, copy=True)
    for index in wordy:
        cells[:, index] = [_cell(value) for value in cells[:, index]]
    return to_json(cells.tolist(), inf_nan_mode="null").decode()[1:-1]


def _cell(value: Any) -> Any:
    if isinstance(value, str | int | float):
        return value
    return None if value is None or value is pd.NA or value is pd.NaT else _plain(value)
