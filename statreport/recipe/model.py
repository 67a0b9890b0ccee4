"""The recipe and how it runs. Nothing heavy is imported before it does."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

from statreport.analyses import NAMES, analysis
from statreport.core.comment import Comment
from statreport.core.data_options import DataOptions
from statreport.core.edit import Edit
from statreport.core.errors import NotComputableError, StatreportError, in_step
from statreport.core.frozen import frozen
from statreport.core.ids import settle_ids
from statreport.core.language import _, joined
from statreport.core.options import Help, Options, nearest, one_of
from statreport.core.report_options import ReportOptions
from statreport.formats import FigureFormat
from statreport.formats.saving import read_by

if TYPE_CHECKING:
    from statreport.core.document import Part
    from statreport.report import Report
    from statreport.runner import Runner

FORMAT = 1
EXPLORE = "explore"
STANDARD_INPUT = Path("-")


class FigureOptions(Options):
    figures: Annotated[
        Path | None, Help(_("Figures"), _("Also write each figure as a file in this folder."), "FOLDER")
    ] = None
    figure_format: Annotated[
        FigureFormat,
        Help(
            _("Format of figures"), _("The format of those files."), choices={"svg": "SVG", "png": "PNG", "pdf": "PDF"}
        ),
    ] = "svg"


@frozen
class Outputs:
    files: tuple[Path, ...] = ()
    figures: Path | None = None
    figure_format: FigureFormat = "svg"
    were_skipped: bool = field(default=False, compare=False)  # the file names some, but they weren't loaded


@frozen
class Step:
    """An analysis, or the whole exploration, with the options that it adds to the shared ones or replaces in them."""

    analysis: str
    options: Mapping[str, Any] = field(default_factory=dict)
    id: str = ""
    title: str = ""  # added to its headings

    @property
    def ids(self) -> dict[str, str]:
        """The id of each analysis that it runs, or "" for the first free one."""
        if self.analysis != EXPLORE:
            return {self.analysis: self.id}
        from statreport.exploration import OF_CATEGORIES, ORDER

        start = "" if self.id == EXPLORE else f"{self.id}-"
        return {name: self.id and start + name for name in (*ORDER, *OF_CATEGORIES)}

    @property
    def model(self) -> type[DataOptions]:
        if self.analysis == EXPLORE:
            from statreport.exploration import ExplorationOptions

            return ExplorationOptions
        if self.analysis not in NAMES:
            known = (*NAMES, EXPLORE)
            hint = nearest(self.analysis, known) or one_of(known)
            raise StatreportError(joined([_("There is no analysis '{name}'.", name=self.analysis), hint]), "analysis")
        return analysis(self.analysis).model

    def checked(self, shared: DataOptions) -> Any:
        """All of this step's options, as its model."""
        return self.model(**shared.changed() | dict(self.options))

    def converted(self, shared: DataOptions) -> Self:
        """With each value as its model holds it, such as a list for "a,b"."""
        checked = self.checked(shared)
        return replace(self, options={name: getattr(checked, name) for name in self.options})


@frozen
class Recipe:
    """Paths are absolute or start from the current folder; only in the file do they start from the recipe's own."""

    data: Path
    steps: tuple[Step | Comment, ...] = (Step(EXPLORE),)
    shared: DataOptions = field(default_factory=DataOptions)
    report: ReportOptions = field(default_factory=ReportOptions)
    outputs: Outputs = Outputs()
    path: Path | None = field(default=None, compare=False)  # the file that it was loaded from
    edits: Mapping[str, Edit] = field(default_factory=dict)  # by the keys of the report's pieces

    def __post_init__(self) -> None:
        if not self.analyses:
            raise StatreportError(_('A recipe needs a step with an analysis, such as analysis = "pca".'), "analysis")
        for step in self.analyses:
            step.checked(self.shared)

    @classmethod
    def of(cls, data: Path, name: str, values: Mapping[str, Any], outputs: Outputs | None = None) -> Self:
        """From one flat set of options, as a command has them."""
        changed = Step(name).model.picked_from(values).changed()
        step = Step(name, {key: changed[key] for key in changed if key not in DataOptions.model_fields})
        shared, report = DataOptions.picked_from(values), ReportOptions.picked_from(values)
        return cls(data, (step,), shared, report, outputs or Outputs())

    @property
    def analyses(self) -> list[Step]:
        return [step for step in self.steps if isinstance(step, Step)]

    @property
    def inputs(self) -> list[Path]:
        """The files that no output may replace."""
        return [*filter(None, (self.data, self.path)), *read_by(self.report)]

    def settled(self) -> tuple[list[tuple[int, str, str]], list[str]]:
        """The step's place, the kind and the id of each part of the report, and the omissions in terms of those ids."""
        parts = [
            (place, kind, id)
            for place, step in enumerate(self.steps)
            for kind, id in (step.ids.items() if isinstance(step, Step) else [(step.kind, step.id)])
        ]
        ids, omitted = settle_ids([(kind, id) for _place, kind, id in parts], self.report.omit)
        return [(place, kind, id) for (place, kind, _given), id in zip(parts, ids, strict=True)], omitted

    def with_ids(self) -> Self:
        """The same report, with its steps' ids written down, so that omissions survive reordering the steps."""
        parts, omitted = self.settled()
        steps = list(self.steps)
        for place, _kind, id in parts:
            if isinstance(step := steps[place], Comment) or step.analysis != EXPLORE:
                steps[place] = replace(step, id=id)
        return replace(self, steps=tuple(steps), report=self.report.model_copy(update={"omit": tuple(omitted)}))

    def to_toml(self, folder: Path | None = None) -> str:
        """The text of a file to be kept in `folder`, by default the data's."""
        from statreport.recipe.writing import to_toml

        return to_toml(self.with_ids(), folder or self.data.parent)

    def run(self, runner: "Runner | None" = None, *, in_blocks: bool = False) -> "Report":
        """Compute the report. A given runner supplies the data, and keeps what it has read for the next run.

        `in_blocks` lets a single analysis read a large file in pieces, for outputs that don't hold the data.
        """
        from statreport.core.document import Chapter, Skipped
        from statreport.report import Report
        from statreport.runner import Runner

        source = "-" if self.data == STANDARD_INPUT else self.data
        contents: list[Part] = []
        for number, step in enumerate(self.steps, 1):
            if isinstance(step, Comment):
                contents.append(step)
                continue
            options = step.checked(self.shared)
            place = sum(isinstance(earlier, Step) for earlier in self.steps[: number - 1])
            with in_step(place), _naming(number, step) if len(self.analyses) > 1 else nullcontext():
                if runner is None and len(self.analyses) == 1 and step.analysis != EXPLORE:
                    declared = analysis(step.analysis)
                    parts: list[Part] = [declared.chapter(declared.run(source, options, in_blocks=in_blocks), step.id)]
                else:
                    runner = runner or Runner(source)
                    parts = _contents(step, options, runner)
            contents += [replace(part, own_title=step.title) if isinstance(part, Chapter) else part for part in parts]
        if not any(isinstance(part, Chapter) for part in contents):
            raise NotComputableError(next(part.reason for part in contents if isinstance(part, Skipped)))
        # Which analyses the exploration runs depends on the data. An omission from an absent one is no mistake.
        absent = {id or kind for step in self.analyses for kind, id in step.ids.items()}
        absent -= {name for part in contents for name in (part.id, part.kind)}
        omit = tuple(key for key in self.report.omit if key.partition(".")[0] not in absent)
        report = Report(*contents, edits=self.edits, **self.report.model_copy(update={"omit": omit}).changed())
        report.inputs += self.inputs
        return report


@contextmanager
def _naming(number: int, step: Step) -> Iterator[None]:
    """Say which step it was, when the data refuse one of its own options."""
    try:
        yield
    except StatreportError as error:
        if error.option not in step.options:
            raise
        error.message = _("Step {number} ({name}): {problem}", number=number, name=step.analysis, problem=error.message)
        raise


def _contents(step: Step, options: Any, runner: "Runner") -> list["Part"]:
    from statreport.core.document import Skipped
    from statreport.exploration import explore_contents

    if step.analysis == EXPLORE:
        return explore_contents(runner, options, step.ids)
    declared = analysis(step.analysis)
    try:
        return [declared.chapter(runner.run(declared, options), step.id)]
    except NotComputableError as error:
        return [Skipped(declared.name, declared.title, error.message, step.id)]
