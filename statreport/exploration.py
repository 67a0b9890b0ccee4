"""The whole exploration: description, principal components, outliers and clusters of one table."""

from typing import TYPE_CHECKING, Any

from statreport.analyses import NAMES, analysis
from statreport.analyses.describe.options import DescribeOptions
from statreport.common.analysis import keyword_function
from statreport.core.errors import NotComputableError
from statreport.core.language import _
from statreport.core.report_options import ReportOptions

if TYPE_CHECKING:
    from statreport.reading import Source
    from statreport.report import Content, Report
    from statreport.runner import Runner

TITLE = _("Whole exploration")
PURPOSE = _("The whole exploration: description, principal components, outliers and clusters.")
_ORDER = ("describe", "pca", "outliers", "cluster")


class ExplorationOptions(DescribeOptions):
    pass


class _Keywords(ExplorationOptions, ReportOptions):
    pass


def explore_contents(runner: "Runner", options: ExplorationOptions) -> list["Content"]:
    """Each analysis's result, or the reason why these data don't allow it."""
    from statreport.core.document import Skipped

    contents: list[Content] = []
    for declared in map(analysis, [name for name in _ORDER if name in NAMES]):
        own = declared.model.picked_from(dict(options))
        try:
            contents.append(runner.run(declared, own))
        except NotComputableError as error:
            contents.append(Skipped(declared.title, error.message))
    return contents


def _explore(source: "Source", keywords: Any) -> "Report":
    from statreport.report import Report
    from statreport.runner import Runner

    contents = explore_contents(Runner(source), ExplorationOptions.picked_from(dict(keywords)))
    return Report(*contents, **ReportOptions.picked_from(dict(keywords)).changed())


explore = keyword_function("explore", PURPOSE, _Keywords, _explore)
