"""A clean run of rows -> its numbers and texts, by polars. Whatever polars might read otherwise is declined."""

import re
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from typing import Any

import numpy as np
import polars as pl

from statreport.core.arrays import Floats, Integers
from statreport.reading.cells import ANYTHING, Cells, Objects
from statreport.reading.conversion import Converter
from statreport.reading.spelling import tidy
from statreport.reading.text import Dialect

_SAMPLED_CELLS = 200
_SPACES = " \u00a0\u202f"
_REFUSALS = (pl.exceptions.PolarsError, pl.exceptions.PanicException)
Parsed = tuple[Floats, dict[int, Objects]]  # the numbers, and the texts by column


def parse_clean(
    run: bytes, dialect: Dialect, converter: Converter, columns: Integers, width: int, is_cropped: bool = False
) -> Parsed | None:
    """What the converter would make of these `columns` out of `width`, or None if the run needs its care."""
    if not dialect.separator.isascii():
        return None
    if dialect.separator == " " and (b"  " in run or b" \n" in run or b"\n " in run):
        run = b"\n".join(map(b" ".join, map(bytes.split, run.splitlines()))) + b"\n"
    is_text = ~np.isin(np.arange(width), np.delete(columns, converter.spelled))
    worded = np.flatnonzero(is_text).tolist()
    try:
        frame = _parsed(run, dialect, converter, columns, is_text.tolist())
        words = frame[:, worded]
        if converter.marks and any(series.has_nulls() for series in words):
            words = _read(run, dialect, is_text.tolist(), columns=worded)  # a case named NA is a name
    except _REFUSALS:
        return None
    for at in worded:
        frame.replace_column(at, pl.Series(str(at), np.full(len(frame), np.nan)))
    numbers = (frame if len(columns) == width else frame[:, columns.tolist()]).to_numpy(writable=True)
    is_spilled = any(series.null_count() < len(series) for series in words if int(series.name) not in columns)
    if (is_spilled and not is_cropped) or np.isinf(numbers).any():
        return None
    texts = {column: _tidied(words[str(columns[column])]) for column in converter.spelled}
    for column, codes in texts.items():
        if converter.heading.kinds[column] == "number":  # kept as text too, for their leading zeros
            if not all(code.isascii() and code.isdigit() and len(code) < 100 for code in codes):
                return None
            numbers[:, column] = codes.astype(np.float64)
    return None if _has_bare_rows(numbers, texts, dialect) else (numbers, texts)


def matching_cells(run: bytes, dialect: Dialect, width: int, columns: Integers, pattern: str) -> Cells:
    """See `Later`. Two quick looks spare most runs the parsing."""
    separator, nothing = dialect.separator, Cells.of_rows([], width=len(columns))
    ends = (run.count(f"{separator}{end}".encode()) for end in ("\n", "\r\n"))
    if not separator.isascii() or (columns.tolist() == [width - 1] and sum(ends) == run.count(b"\n")):
        return nothing
    try:
        apart = run if dialect.quote.encode() in run else run.replace(separator.encode(), b"\n")
        # The anchor spares the engine a fresh start at each digit.
        in_bytes = pattern if pattern == ANYTHING else f"^(?s:.)*?(?-u:{pattern})"
        if not pl.Series([apart]).cast(pl.String).str.contains(in_bytes)[0]:
            return nothing
        frame = _read(run, dialect, [True] * width, columns=columns.tolist(), truncate_ragged_lines=True)
    except _REFUSALS:
        return nothing
    return distinct_matches(frame.lazy(), pattern)


def distinct_matches(frame: pl.LazyFrame, pattern: str) -> Cells:
    texts = [pl.nth(at).cast(pl.String) for at in range(len(frame.collect_schema()))]
    matches = [text.filter(text.str.contains(pattern)).unique(maintain_order=True) for text in texts]
    found = frame.select(distinct.head(_SAMPLED_CELLS).implode() for distinct in matches)
    return Cells.of_rows(list(zip_longest(*found.collect().row(0), fillvalue="")), width=len(texts))


def _read(run: bytes, dialect: Dialect, is_text: list[bool], **settings: Any) -> pl.DataFrame:
    schema = {str(at): pl.String if text else pl.Float64 for at, text in enumerate(is_text)}
    settings |= {"separator": dialect.separator, "quote_char": dialect.quote}
    return pl.read_csv(run, has_header=False, schema=schema, **settings)


def _parsed(run: bytes, dialect: Dialect, converter: Converter, columns: Integers, is_text: list[bool]) -> pl.DataFrame:
    read = partial(_read, run, dialect, null_values=sorted(converter.marks) or None)
    with suppress(pl.exceptions.ComputeError):
        frame = read(is_text, decimal_comma=converter.decimal == ",")
        # Polars takes a point for a decimal mark even where it was told of a comma.
        in_texts = (series.str.count_matches(".", literal=True).sum() for series in frame if series.dtype == pl.String)
        if converter.decimal == "." or b"." not in run or run.count(b".") == sum(in_texts):
            return frame
    units = {place: converter.signs.get(at, "") for at, place in enumerate(columns.tolist()) if not is_text[place]}
    undressed = (_undressed(pl.nth(place), converter.decimal or "", unit) for place, unit in units.items())
    return read([True] * len(is_text)).with_columns(undressed)


def _undressed(cell: pl.Expr, decimal: str, unit: str) -> pl.Expr:
    """Takes the usual spellings of thousands, and the unit that the column is known to have. Others fail the cast."""
    marks = _SPACES + "'" + {".": ",", ",": ".", "": ""}[decimal]
    grouped, fraction = "|".join(f"(?:[{mark}][0-9]{{3}})+" for mark in marks), decimal and f"(?:[{decimal}][0-9]+)?"
    number = f"(?:[0-9]{{1,15}}|[1-9][0-9]{{0,2}}(?:{grouped})){fraction}"
    spellings = [f"{number}[{_SPACES}]?{re.escape(unit)}", f"{re.escape(unit)} ?{number}"] if unit else []
    if unit != "%":  # beside percentages, a bare number may be a fraction
        spellings += [number, f"[0-9]{fraction}[eE][-+]?[0-9]{{1,2}}"]
    plain = cell.str.replace_many(dict.fromkeys([*marks, unit or " "], "") | {decimal or "?": "."})
    is_usual = cell.str.contains(f"^-?(?:{'|'.join(spellings)})$").fill_null(True)
    return pl.when(is_usual).then(plain).otherwise(pl.lit("?")).cast(pl.Float64)


def _tidied(series: pl.Series) -> Objects:
    series, codes = series.fill_null(""), slice(None)
    if series.head(1000).n_unique() < 100:  # the rows of a group share one text
        distinct = series.unique()
        series, codes = distinct, series.cast(pl.Enum(distinct)).to_physical().to_numpy()  # type: ignore[assignment]
    texts: Objects = series.to_numpy(writable=True)
    untidy = series.str.contains(r"[^ -~\u00c0-\u017f]|^ | $|  ").to_numpy()
    texts[untidy] = [tidy(text) for text in texts[untidy]]
    return texts[codes]


def _has_bare_rows(numbers: Floats, texts: dict[int, Objects], dialect: Dialect) -> bool:
    """Blank rows, which are no cases, and in spaced text rows that may be short."""
    last = numbers.shape[1] - 1
    gaps = texts[last] == "" if last in texts else np.isnan(numbers[:, last])
    if dialect.separator == " ":
        return bool(gaps.any())
    blank = np.isnan(numbers[gaps]).all(axis=1)
    return any(not any(column[row] for column in texts.values()) for row in np.flatnonzero(gaps)[blank])
