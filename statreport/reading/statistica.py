"""STATISTICA's `.sta` spreadsheets -> tables.

The format isn't published: this layout was worked out from public files. Every known constant is checked and every
length is held against the file's size, so that a file which departs from the layout is refused, never half read.

A header gives the numbers of variables and cases. The rows follow, then a record for each variable, then one more row
with the variables' codes for a missing value, then the styles. Numbers are little-endian.
"""

import re
import struct
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats
from statreport.core.data_options import DataOptions
from statreport.core.dataset import Origin
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import _
from statreport.reading import limits
from statreport.reading.file import STATISTICA, File, empty
from statreport.reading.frames import FrameReader
from statreport.reading.spelling import NUMBER, WORD, meaning
from statreport.reading.table import RawTable
from statreport.reading.text import checked_encoding, detected_encoding, encoding_note, wrong_encoding
from statreport.reading.value_labels import with_value_labels

_SIZES_AT, _ROWS_AT = 0xEC, 0x100
_TEXT = 1
_NUMBERS = {(0, 8): "<f8", (2, 4): "<i4"}  # by a variable's type and size
_RECORD_END = re.compile(rb"[\x08\x3a]\0\0\0\x04\0\0\0")
_STORED_APART = b"\x00\x1e\xe3\x02"  # starts a cell whose text is too long for it
_LONG_TEXTS = re.compile(rb"CTextVarDataProvider.{31}", re.DOTALL)
_CODE_PAGES = {238: "cp1250", 204: "cp1251", 161: "cp1253", 162: "cp1254", 186: "cp1257"}  # Windows' character sets
_FONT = re.compile(rb"\0\0\0([%s])[\x04-\x1f]\0\0\0[A-Z@][ -~]{3}" % bytes(_CODE_PAGES))
_STYLED = "!~\\FT1,,,"
_STYLE = re.compile(r"\\b[^\\]{0,99}\\,|\\[c-e][^,\\]{0,20},|\\[f-z].|\\(.)")
_FIRST_FREE_CODE = 101  # STATISTICA numbers the words typed among numbers from here


class _DepartureError(Exception):
    """The file isn't laid out as expected."""


def _expect(condition: object) -> None:
    if not condition:
        raise _DepartureError


@dataclass
class _Cursor:
    content: bytes
    at: int

    def take(self, count: int) -> bytes:
        _expect(self.at >= 0 and 0 <= count <= len(self.content) - self.at)
        self.at += count
        return self.content[self.at - count : self.at]

    def numbers(self, form: str) -> tuple[Any, ...]:
        return struct.unpack("<" + form, self.take(struct.calcsize("<" + form)))

    def string(self) -> bytes:
        (length,) = self.take(1)
        return self.take(self.numbers("H")[0] if length == 255 else length)

    def skip_to(self, pattern: re.Pattern[bytes]) -> re.Match[bytes]:
        if (found := pattern.search(self.content, self.at)) is None:
            raise _DepartureError
        self.at = found.start()
        return found


@frozen
class _Variable:
    name: bytes
    long_name: bytes
    storage: str  # as numpy spells it
    labels: Mapping[float, bytes]


def statistica_table(file: File, options: DataOptions) -> RawTable:
    cursor = _Cursor(file.read(), _SIZES_AT)
    try:
        variables, (cases, *columns) = _parsed(cursor)
    except _DepartureError:
        message = _(
            "The file '{name}' is damaged, or is a kind of STATISTICA file that can't be read, such as a workbook or "
            "a file of version 5. In STATISTICA choose File > Save As, save the data as an Excel workbook (XLSX) "
            "with the case and variable names, and give that file.",
            name=file.name,
        )
        raise StatreportError(message) from None
    if not len(columns[0]):
        raise empty(file.name)
    declared = Counter(_FONT.findall(cursor.content, cursor.at)).most_common(1)
    if options.encoding is not None:
        encoding = checked_encoding(options.encoding)
    elif declared:
        encoding = _CODE_PAGES[declared[0][0][0]]
    else:
        texts = [text for one in variables for text in (one.name, one.long_name, *one.labels.values())]
        texts += [text for cells in (cases, *columns) if isinstance(cells, pd.Categorical) for text in cells.categories]
        encoding = detected_encoding(b"\n".join(texts)) or "cp1252"
    try:
        table = _table(variables, cases, columns, lambda text: _plain(text.decode(encoding)), options)
    except UnicodeError:
        raise wrong_encoding(file, encoding) from None
    notes = [] if declared else encoding_note(encoding, options)
    return replace(table, origin=Origin(encoding=encoding), notes=(*notes, *table.notes))


def _parsed(cursor: _Cursor) -> tuple[list[_Variable], list[Any]]:
    """The variables; and the case names and each variable's cells, as floats or as a categorical of bytes."""
    width, count, name_bytes, end_bytes, row_bytes = cursor.numbers("5i")
    _expect(cursor.content.startswith(STATISTICA) and width > 0 and min(count, name_bytes) >= 0 and end_bytes == 4)
    _expect(width < row_bytes)
    rows = cursor.take(count * row_bytes)
    for _title in range(3):
        cursor.string()
    limits.check_shape(count, width)
    variables = [_variable(cursor) for _at in range(width)]
    missing = cursor.take(row_bytes)
    storages = [f"S{name_bytes}", *(variable.storage for variable in variables)]
    _expect(sum(int(storage.lstrip("<Sfi")) for storage in storages) + end_bytes == row_bytes)
    layout = np.dtype([(str(at), storage) for at, storage in enumerate([*storages, "<i4"])])
    body, codes = np.frombuffer(rows, layout), np.frombuffer(missing, layout)[0]
    columns: list[Any] = []
    store = _LongTexts(cursor)
    for at, storage in enumerate(storages):
        cells = body[str(at)]
        if storage.startswith("S"):
            columns.append(store.texts(cells.tolist()))
        else:
            with np.errstate(invalid="ignore"):
                columns.append(np.where(cells == codes[at], np.nan, cells))
    return variables, columns


def _variable(cursor: _Cursor) -> _Variable:
    _expect(cursor.numbers("ib") == (1, 2))
    name, long_name = cursor.string(), cursor.string()
    kind, size, _next_code, count = cursor.numbers("ii11xdi")
    _expect(((kind, size) in _NUMBERS or (kind == _TEXT and size > 0)) and count >= 0)
    labels = {}
    for _label in range(count):
        (code,), text, _description = cursor.numbers("d"), cursor.string(), cursor.string()
        labels[code] = text
    version, rules = cursor.numbers("ii")
    _expect(version == 1 and rules >= 0)
    if rules:  # of recoding. Their layout isn't known, and the rows already hold their results
        cursor.skip_to(_RECORD_END)
    cursor.take(*cursor.numbers("i"))
    return _Variable(name, long_name, _NUMBERS.get((kind, size), f"S{size}"), labels)


class _LongTexts:
    """Texts stored near the file's end. Where a second variable would keep its own isn't known."""

    def __init__(self, cursor: _Cursor) -> None:
        self._cursor, self._is_used = replace(cursor), False

    def texts(self, cells: list[bytes]) -> "pd.Categorical[Any]":
        found = {cell: cell.partition(b"\0")[0] for cell in cells}
        if apart := [cell for cell in found if cell.startswith(_STORED_APART)]:
            _expect(not self._is_used)
            self._is_used, start = True, self._cursor.skip_to(_LONG_TEXTS).end()
            room = len(self._cursor.content) - start
            for cell in apart:
                offset, length = struct.unpack_from("<4xqi", cell.ljust(16, b"\0"))
                found[cell] = _Cursor(self._cursor.content, start + offset).string()
                room -= length
                _expect(len(found[cell]) == length and min(offset, room) >= 0)
        return pd.Categorical([found[cell] for cell in cells])


def _plain(text: str) -> str:
    """Without the codes of fonts and colours."""
    return _STYLE.sub(r"\1", text.removeprefix(_STYLED)) if text.startswith(_STYLED) else text


def _table(
    variables: list[_Variable], cases: Any, columns: list[Any], decode: Callable[[bytes], str], options: DataOptions
) -> RawTable:
    def texts(cells: "pd.Categorical[Any]") -> "pd.Series[Any]":
        return pd.Series(np.array(list(map(decode, cells.categories)), dtype=object)[cells.codes], dtype=object)

    labels: dict[int, dict[float, str]] = {}
    for at, variable in enumerate(variables):
        if isinstance(columns[at], pd.Categorical):
            columns[at] = texts(columns[at])
        elif variable.labels:
            labels[at] = {code: decode(text) for code, text in variable.labels.items()}
            if typed := _typed_texts(columns[at], labels[at]):
                columns[at] = pd.Series([typed.get(value, value) for value in columns[at].tolist()], dtype=object)
                del labels[at]
    frame = pd.DataFrame(dict(enumerate(columns))).set_axis([decode(one.name) for one in variables], axis=1)
    if (names := texts(cases)).any():
        frame.index = pd.Index(names)
    table = with_value_labels(FrameReader(options).table(frame), labels, options)
    long_names = {at: " ".join(decode(one.long_name).split()) for at, one in enumerate(variables)}
    described = {at: name for at, name in long_names.items() if name and not name.startswith("=")}  # not formulas
    return replace(table, heading=replace(table.heading, labels=described))


def _typed_texts(values: Floats, labels: Mapping[float, str]) -> dict[float, str]:
    """The labels that stand in a column of measurements, such as "n/a" or "<0.5". Their codes are no measurements."""
    present = set(values[~np.isnan(values)].tolist())
    used = {code: labels[code] for code in present & labels.keys()}
    kinds = {code: meaning(text)[0] for code, text in used.items()}
    if not (bare := present - used.keys()):
        return used if 2 * sum(kind == NUMBER for kind in kinds.values()) > len(used) else {}
    # A word whose code lies among the measurements is more likely a label left over from an import.
    low, high = min(bare), max(bare)
    codes = (code for code in used if code >= _FIRST_FREE_CODE and not (kinds[code] == WORD and low < code < high))
    return {code: used[code] for code in codes}
