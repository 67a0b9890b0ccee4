"""An R script that carries the data and repeats the analyses, so that a teacher can check the numbers."""

import textwrap
from collections.abc import Iterable, Mapping
from math import isfinite, isnan
from typing import Any, BinaryIO

import numpy as np
from jinja2 import FileSystemLoader

from statreport.core.document import Document
from statreport.core.errors import StatreportError
from statreport.core.language import Message, _
from statreport.core.resources import TEMPLATES
from statreport.formats.environment import environment, own_mistakes
from statreport.formats.sandbox import Factor, Frame

MOST_CELLS = 5_000_000
_PER_LINE = 8


class _Code(str):
    """Text that is already R."""


def write(document: Document, file: BinaryIO) -> None:
    if any(data.n * data.p > MOST_CELLS for data in document.datasets):
        message = _(
            "An R script carries its data, and may hold at most {limit} values. Write JSON or XLSX instead.",
            limit=MOST_CELLS,
        )
        raise StatreportError(message, "output")
    # Whatever a template prints becomes an R literal, so no name can turn into code.
    scripts = environment(
        document.options.templates, FileSystemLoader(TEMPLATES), finalize=literal, keep_trailing_newline=True
    )
    scripts.filters["comment"] = _comment
    datasets = [chapter.result.dataset for chapter in document.chapters]
    with_new_data = [at for at, data in enumerate(datasets) if not at or not data.is_like(datasets[at - 1])]
    with own_mistakes(document.options.templates):
        file.write(scripts.get_template("r/base.R").render(document=document, with_new_data=with_new_data).encode())


def literal(value: Any) -> str:
    match value:
        case _Code():
            return value
        case None:
            return "NULL"
        case bool() | np.bool_():
            return "TRUE" if value else "FALSE"
        case int() | np.integer():
            return str(value)
        case float() | np.floating():
            return repr(float(value)) if isfinite(value) else "NA" if isnan(value) else "Inf" if value > 0 else "-Inf"
        case Frame():
            names = f"list({literal(map(str, value.index))}, {literal(map(str, value.columns))})"
            return f"matrix({literal(value.cells)},\n  nrow = {len(value)}, byrow = TRUE, dimnames = {names})"
        case Factor():
            codes = literal(code or np.nan for code in value.codes)
            return f"factor({codes}, levels = 1:{len(value.levels)}, labels = {literal(value.levels)})"
        case Mapping():
            return f"setNames({literal(list(value.values()))}, {literal(list(value))})" if value else "NULL"
        case Iterable() if not isinstance(value, str):
            items = [literal(item) for item in value]
            lines = [", ".join(items[start : start + _PER_LINE]) for start in range(0, len(items), _PER_LINE)]
            return "c(" + ",\n  ".join(lines) + ")"
    return '"' + "".join(map(_escaped, str(value))) + '"'


def _escaped(letter: str) -> str:
    """Escapes mean the same in every locale and code page."""
    if letter in '"\\':
        return "\\" + letter
    return letter if " " <= letter <= "~" else f"\\U{{{ord(letter) or 32:x}}}"


def _comment(text: Message | str) -> _Code:
    plain = "".join(letter if letter.isprintable() else " " for letter in str(text))
    return _Code("\n".join(f"# {line}" for line in textwrap.wrap(plain, 98)))
