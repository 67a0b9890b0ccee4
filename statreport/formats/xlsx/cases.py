"""The analysed data, with what each analysis found for each case appended."""

from collections.abc import Hashable, Iterator

import pandas as pd

from statreport.core.dataset import Dataset
from statreport.core.document import Chapter, Document
from statreport.core.language import Text, _, joined
from statreport.core.table import Format, Table


def extended_data(document: Document) -> Iterator[Table]:
    """A table for each different reading of the data."""
    for data in document.datasets:
        yield _extended(data, [chapter for chapter in document.chapters if chapter.result.dataset.is_like(data)])


def _extended(data: Dataset, chapters: list[Chapter]) -> Table:
    own = [data.categories, data.all_measured]
    headers: list[Text] = [str(name) for frame in own for name in frame]
    decimals: list[Format] = [None] * len(headers)
    appended = []
    for chapter in chapters:
        for table, frame in _of_cases(chapter):
            headers += [joined([chapter.id, table.headers.get(key, str(key))], ": ") for key in frame]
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
    """Tables with the same columns, such as those of active and supplementary cases, come as one."""
    alike: dict[tuple[Hashable, ...], list[Table]] = {}
    for _key, table in chapter.tables([]):
        if table.per_case:
            alike.setdefault(tuple(table.frame if table.per_case is True else table.per_case), []).append(table)
    for columns, tables in alike.items():
        yield tables[0], pd.concat([table.frame[list(columns)] for table in tables])
