"""The table before its columns have roles, read as far as the options allow even where an analysis refuses it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from statreport.core.data_options import DataOptions, ReadingOptions
from statreport.core.dataset import Role
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.preparation.casting import Cast
from statreport.preparation.pipeline import Preparation
from statreport.preparation.reshaping import Transpose
from statreport.preparation.step import Step
from statreport.reading import limits, read_table
from statreport.reading.file import File, open_file
from statreport.reading.sources import check_options, file_pieces
from statreport.reading.table import INDEX, RawTable, numbered

Steps: TypeAlias = tuple[Step[RawTable, RawTable], ...]


@frozen
class Reading:
    table: RawTable | None = None
    unpivoted: Sequence[str] = ()  # the columns that a long table has before it is made wide
    sheets: Sequence[str] = ()
    failure: StatreportError | None = None


def sound_steps(options: DataOptions) -> Steps:
    """The steps up to the first formula that is only half typed. `where` is left out, since it changes no cell."""
    for count in range(len(options.compute), -1, -1):
        with suppress(StatreportError):
            sound = options.model_copy(update={"compute": options.compute[:count], "where": None})
            return Preparation.of(sound).table_steps
    return ()


def read(path: Path, reading: ReadingOptions, steps: Steps, *, whole: bool = False) -> Reading:
    """As far as the steps succeed. Of a large file only the start is read, unless the `whole` is needed."""
    options, found = DataOptions(**reading.changed()), Reading()
    try:
        file = open_file(path)
        found = Reading(sheets=_sheets(file))
        check_options(file, options)
        whole = whole or not all(step.streams for step in steps)
        table = read_table(path, options) if whole else next(file_pieces(file, options))
        found = replace(found, table=table, unpivoted=list(table.heading.names))
        if file.format == "r":  # only a note names the file's other tables
            others = [name for note in table.notes for name in note.values.get("others", ())]
            found = replace(found, sheets=[str(table.origin.sheet), *others] if others else [])
        for step in steps:
            (table,) = step.over([table])
            is_turned = isinstance(step, Transpose)
            found = replace(found, table=table, unpivoted=list(table.heading.names) if is_turned else found.unpivoted)
    except StatreportError as error:
        return replace(found, failure=error.with_traceback(None))
    return found


def _sheets(file: File) -> list[str]:
    from python_calamine import CalamineError, CalamineWorkbook

    if file.format == "workbook":
        with suppress(CalamineError), file.open() as stream:
            return CalamineWorkbook.from_filelike(stream).sheet_names
    return []


def guessed_roles(table: RawTable, options: DataOptions) -> list[Role]:
    head = table.head(limits.EVIDENCE_ROWS)
    for tried in (options, DataOptions()):
        with suppress(StatreportError):
            return [column.role for column in Cast.of(tried).roles([head]).columns]
    return ["variable" if kind == "number" else "category" for kind in table.heading.kinds]


def case_names(table: RawTable, roles: Sequence[Role]) -> list[str]:
    given = table.text(INDEX) if INDEX in table.texts else [""] * len(table)
    given = table.text(roles.index("labels")) if "labels" in roles else given
    return numbered([name or str(position) for position, name in enumerate(given, 1)])[0]
