"""The whole exploration: description, groups, principal components, outliers and clusters of one table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from statreport.analyses import analysis
from statreport.analyses.cluster.options import ClusterOptions
from statreport.analyses.outliers.options import OutlierOptions
from statreport.analyses.pca.options import PcaOptions
from statreport.analysis import keyword_function
from statreport.core.data_options import DataOptions
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.language import _
from statreport.core.options import Probability
from statreport.core.report_options import ReportOptions

if TYPE_CHECKING:
    from statreport.core.document import Part
    from statreport.reading import Source
    from statreport.report import Report
    from statreport.runner import Runner

TITLE = _("Whole exploration")
PURPOSE = _("The whole exploration: description, principal components, outliers and clusters.")
ORDER = ("describe", "compare", "pca", "outliers", "cluster")
OF_CATEGORIES = ("describe", "mca")  # for a table without numbers


class ExplorationOptions(PcaOptions, ClusterOptions):
    of: Annotated[Literal["cases", "variables", "both"], ClusterOptions.declared()["of"].help] = "both"
    alpha: Annotated[Probability, OutlierOptions.declared()["alpha"].help] = OutlierOptions.declared()["alpha"].default

    def share_of(self, name: str) -> DataOptions:
        """The options of one of the analyses."""
        values = self.changed() | {"of": "cases" if self.of == "both" and self.input != "data" else self.of}
        if name == "outliers" and self.robust not in OutlierOptions.declared()["robust"].choices:
            values.pop("robust", None)
        if name == "cluster" and self.cluster_on != "components":
            values.pop("components", None)
        return analysis(name).model.part_of(values)


class _Keywords(ExplorationOptions, ReportOptions):
    pass


def explore_contents(runner: "Runner", options: ExplorationOptions, ids: Mapping[str, str] = {}) -> list["Part"]:
    """Each analysis's chapter, or the reason why these data don't allow it."""
    from statreport.core.document import Chapter

    try:
        contents = _of_numbers(runner, options, ids)
    except StatreportError:
        if not (contents := _of_categories(runner, options, ids)):
            raise
    alone = sum(isinstance(part, Chapter) for part in contents) == 1
    return [replace(part, lean=not alone) if isinstance(part, Chapter) else part for part in contents]


def _of_categories(runner: "Runner", options: ExplorationOptions, ids: Mapping[str, str]) -> list["Part"]:
    """Frequencies and an MCA. Nothing if the table has numbers, or an option asks for what needs them."""
    describe, mca = map(analysis, OF_CATEGORIES)
    if options.changed().keys() - mca.model.declared().keys():
        return []
    try:
        described = runner.run(describe, options.share_of(describe.name))
        if described.dataset.p:
            return []
        mapped = runner.run(mca, options.share_of(mca.name))
    except StatreportError:
        return []
    return [describe.chapter(described, ids.get(describe.name, "")), mca.chapter(mapped, ids.get(mca.name, ""))]


def _of_numbers(runner: "Runner", options: ExplorationOptions, ids: Mapping[str, str]) -> list["Part"]:
    from statreport.core.document import Skipped

    contents: list[Part] = []
    for declared in map(analysis, ORDER):
        own, id = options.share_of(declared.name), ids.get(declared.name, "")
        if own.input not in declared.inputs or (declared.name == "compare" and not _has_groups(contents)):
            continue
        try:
            contents.append(declared.chapter(runner.run(declared, own, numbers_only=True), id))
        except NotComputableError as error:
            if declared.name == "describe":  # only a transform can fail here, and the plain values can still be shown
                plain = own.model_copy(update={"transform": "none"})
                contents.append(declared.chapter(runner.run(declared, plain, numbers_only=True), id))
            elif contents:
                contents.append(Skipped(declared.name, declared.title, error.message, id))
            else:
                raise
    return contents


def _has_groups(contents: list[Any]) -> bool:
    return contents[0].result.dataset.groups is not None


def _explore(source: "Source", keywords: Any) -> "Report":
    from statreport.report import Report
    from statreport.runner import Runner

    contents = explore_contents(Runner(source), ExplorationOptions.part_of(keywords.changed()))
    return Report(*contents, **ReportOptions.part_of(keywords).changed())


explore = keyword_function("explore", PURPOSE, _Keywords, _explore)
