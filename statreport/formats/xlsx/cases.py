"""The analysed data, with what each analysis found for each case appended."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pandas as pd

from statreport.core.dataset import Dataset
from statreport.core.document import Chapter, Document, dataset_identity
from statreport.core.errors import NotComputableError
from statreport.core.language import Text, _, joined
from statreport.core.table import Format, Table

_COORDINATES = ("coordinates", "row_coordinates", "scores", "sources")  # the first that an analysis has
_VERDICTS = {"membership": "cluster", "distances": "outlier"}  # a table and its column


def extended_data(document: Document) -> Iterator[Table]:
    """A table for each different reading of the data."""
    for data in document.datasets:
        identity = dataset_identity(data)
        chapters = [chapter for chapter in document.chapters if dataset_identity(chapter.result.dataset) == identity]
        yield _extended(data, chapters)


def _extended(data: Dataset, chapters: list[Chapter]) -> Table:
    values = data.values if data.untransformed is None else data.untransformed
    own = [data.categories, values]
    if data.groups is not None and not any(data.groups.name in frame for frame in own):
        own.insert(0, data.groups.to_frame())
    headers: list[Text] = [str(name) for frame in own for name in frame]
    decimals: list[Format] = [None] * len(headers)
    appended = []
    for chapter in chapters:
        for table, frame in _of_cases(chapter):
            headers += [joined([chapter.key, table.headers.get(key, str(key))], ": ") for key in frame]
            decimals += map(table.format_of, frame)
            appended.append(frame if frame.index.equals(data.cases) else frame.convert_dtypes().reindex(data.cases))
    whole = pd.concat([frame.reset_index(drop=True) for frame in [*own, *appended]], axis=1, ignore_index=True)
    labels = next((column.name for column in data.columns if column.role == "labels"), None)
    return Table(
        _("The data with coordinates and clusters") if appended else _("The data"),
        whole.set_axis(data.cases),
        labels or _("Case"),
        headers=dict(enumerate(headers)),
        decimals=dict(enumerate(decimals)),
    )


def _of_cases(chapter: Chapter) -> Iterator[tuple[Table, pd.DataFrame]]:
    for name in _COORDINATES:
        if table := _case_table(chapter, name):
            further = _case_table(chapter, f"supplementary_{name}")
            yield table, pd.concat([table.frame, further.frame]) if further else table.frame
            break
    for name, column in _VERDICTS.items():
        table = _case_table(chapter, name)
        # A square table of distances has a column for each case, whatever the case is called.
        if table and column in table.frame and not table.frame.columns.equals(table.frame.index):
            yield table, table.frame[[column]]


def _case_table(chapter: Chapter, name: str) -> Table | None:
    """The table, if there is one and its rows are cases."""
    cases: Any = chapter.result.dataset.cases
    with suppress(NotComputableError):
        table = chapter.table(name) if name in chapter.table_makers else None
        if table and (table.frame.index.equals(cases) or table.frame.index.isin(cases).all()):
            return table
    return None
