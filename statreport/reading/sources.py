"""Any source -> the pieces of its table, by the reader of its format."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.core.handoff import hand_off
from statreport.core.language import Setting, _
from statreport.core.progress import advance
from statreport.reading.cells import Area, Cells, column_letters
from statreport.reading.conversion import Converter
from statreport.reading.delimited import text_pieces
from statreport.reading.file import File
from statreport.reading.frames import FrameReader, frame_or_cells
from statreport.reading.labelled import labelled_table
from statreport.reading.layout import Layout, find_layout
from statreport.reading.table import RawTable, merged_note


def check_options(file: File | None, options: DataOptions) -> None:
    """An option that would choose other cells must not be ignored."""
    kind = file.format if file else None
    for option, formats in (("sheet", ("workbook", "r")), ("range", ("workbook", "text"))):
        if getattr(options, option) is not None and kind not in formats:
            message = _(
                "The option {option} doesn't apply to data in this format. Leave it out.", option=Setting(option)
            )
            raise StatreportError(message, option)
    Area.parse(options.range)


def file_pieces(file: File, options: DataOptions) -> Iterator[RawTable]:
    cropped = [_("Only the cells {range} were read.", range=options.range)] if options.range else []
    for index, piece in enumerate(_ahead(_pieces(file, options))):
        if index or piece.done < 1:
            advance(_("Reading the data"), piece.done)
        yield replace(piece, origin=file.stamped(piece.origin), notes=(*cropped, *piece.notes))


def _pieces(file: File, options: DataOptions) -> Iterator[RawTable]:
    if file.format == "text":
        yield from text_pieces(file, options)
    elif file.format == "workbook":
        from statreport.reading.workbook import unmerged, workbook_sheet

        sheet = workbook_sheet(file, options)
        layout = find_layout(sheet.cells, options)
        body, filled = unmerged(layout.body, sheet) if options.merged_cells == "fill" else (layout.body, [])
        heading = replace(layout.heading, letters=dict(enumerate(map(column_letters, body.columns.tolist()))))
        notes = (*sheet.notes, *layout.notes, *merged_note([heading.names[at] for at in filled]))
        table = _converted(replace(layout, heading=heading, body=body, notes=notes), options)
        yield replace(table, origin=replace(table.origin, sheet=sheet.name))
    elif file.format == "statistica":
        from statreport.reading.statistica import statistica_table

        yield statistica_table(file, options)
    elif file.format == "parquet":
        from statreport.reading.parquet import parquet_pieces

        yield from parquet_pieces(file, options)
    elif file.format == "r":
        from statreport.reading.r_files import r_table

        yield r_table(file, options)
    else:
        yield labelled_table(file, options)


def _ahead(pieces: Iterator[RawTable]) -> Iterator[RawTable]:
    """A helper may read the next piece while the caller works on this one."""
    piece = next(pieces)
    while piece.done < 1:
        following = hand_off("background", next, pieces)
        yield piece
        piece = following()
    yield piece


def memory_table(source: Any, options: DataOptions) -> RawTable:
    try:
        given = frame_or_cells(source)
    except StatreportError:
        raise
    except (TypeError, ValueError):
        message = _(
            "This {kind} is not a table. Give the path of a file, a data frame, a two-dimensional array or a list of "
            "rows.",
            kind=type(source).__name__,
        )
        raise StatreportError(message) from None
    if isinstance(given, Cells):
        return _converted(find_layout(given, options), options)
    return FrameReader(options).table(given)


def _converted(layout: Layout, options: DataOptions) -> RawTable:
    converter = Converter(layout.heading, options)
    table = converter.convert(layout.body)
    return replace(table, notes=(*layout.notes, *table.notes), origin=replace(table.origin, decimal=converter.decimal))
