"""What the server asks of a worker."""

from pathlib import Path
from typing import Any, TypeAlias

from statreport.core.frozen import frozen
from statreport.recipe import Recipe
from statreport.web.work import Work

# One line of the answer to the browser. Its "kind" is a handler's name in templates/web/static/jobs.js.
Event: TypeAlias = dict[str, Any]

PREVIEW, TABLE, REFIT = "preview", "table", "refit"


class Order(Work):
    """The work, with what one job needs beside it."""

    first_row: int | None = None  # of the table on show
    earlier: Work | None = None  # before another file or sheet was chosen


@frozen
class Job:
    work: Order
    language: str  # of the page
    data: Path
    logo: Path | None
    product: str  # PREVIEW, TABLE, REFIT, or a key of `downloads.DOWNLOADS`
    target: Path
    earlier_data: Path | None = None

    def recipe(self) -> Recipe:
        return self.work.recipe(self.data, self.logo, self.language)
