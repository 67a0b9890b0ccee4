"""Files of SPSS, Stata and SAS -> tables. Values that the file declares missing are gaps."""

from dataclasses import replace
from typing import Any

import pandas as pd

from statreport.core.data_options import DataOptions
from statreport.core.dataset import Origin
from statreport.core.handoff import hand_off
from statreport.core.language import Message
from statreport.reading import limits
from statreport.reading.file import File, refusing_damage
from statreport.reading.frames import FrameReader
from statreport.reading.readstat import read_labelled
from statreport.reading.spelling import shown
from statreport.reading.table import RawTable
from statreport.reading.text import checked_encoding, detected_encoding, encoding_note, wrong_encoding
from statreport.reading.value_labels import with_value_labels

_READERS = {"spss": "sav", "portable": "por", "stata": "dta", "sas": "sas7bdat", "transport": "xport"}
_WESTERN = ("windows-1252", "cp1252", "iso-8859-1", "latin1")


def labelled_table(file: File, options: DataOptions) -> RawTable:
    notes: list[Message] = []
    encoding = checked_encoding(options.encoding) if options.encoding and file.format != "portable" else None
    found = _read_labelled(file, encoding)
    # Older programs declare a Western code page whatever the text is in. Latin-1 gives the bytes back unchanged.
    is_western = found and (found[1].file_encoding or "").lower() in _WESTERN and not _all_text(*found).isascii()
    if (is_western or not found) and not encoding and (raw := _read_labelled(file, "iso8859-1")):
        encoding = detected_encoding(_all_text(*raw).encode("iso8859-1", "replace"))
        found, notes = _read_labelled(file, encoding), encoding_note(encoding or "utf-8", options)
    if found is None:
        raise wrong_encoding(file, encoding or "utf-8")
    frame, about = found
    labels = {at: own for at, name in enumerate(frame.columns) if (own := about.variable_value_labels.get(name))}
    ordered = [at for at, name in enumerate(frame.columns) if about.variable_measure.get(name) in ("ordinal", "scale")]
    table = with_value_labels(FrameReader(options).table(frame), labels, options, ordered)
    described = {column: shown(label) for column, label in enumerate(about.column_labels) if label}
    encoding = encoding or about.file_encoding
    origin = Origin(encoding=encoding and encoding.lower())
    return replace(table, heading=replace(table.heading, labels=described), origin=origin, notes=(*notes, *table.notes))


def _read_labelled(file: File, encoding: str | None) -> tuple[pd.DataFrame, Any] | None:
    with refusing_damage(file):
        found = hand_off("risky", read_labelled, file.read(), _READERS[file.format], encoding, limits.CELLS)()
    if found:
        limits.check_shape(found[1].number_rows or 0, found[1].number_columns)
    return found


def _all_text(frame: pd.DataFrame, about: Any) -> str:
    labels = [label for labels in about.variable_value_labels.values() for label in labels.values()]
    cells = [cell for _name, column in frame.select_dtypes(exclude="number").items() for cell in column.unique()]
    return "\n".join(text for text in (*frame.columns, *about.column_labels, *labels, *cells) if isinstance(text, str))
