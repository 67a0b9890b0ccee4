"""What the browser may ask for, and the recipe that this makes. No path in it comes from the browser."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from statreport.core.comment import Comment
from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError, in_step
from statreport.core.language import _
from statreport.core.options import Options
from statreport.core.report_options import ReportOptions
from statreport.recipe import EXPLORE, Recipe, Step

# One line of the answer to the browser. Its "kind" is a handler's name in templates/web/static/work.js.
Event: TypeAlias = dict[str, Any]
Values: TypeAlias = dict[str, str | bool]  # the fields that were changed, as they were typed

PREVIEW = "preview"
_MOST_STEPS = 100


class FormStep(BaseModel):
    """An analysis with its options, or else a comment."""

    model_config = ConfigDict(extra="forbid")

    analysis: str | None = None
    options: Values = {}
    comment: str = ""
    id: str = ""


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid")

    shared: Values = {}
    report: Values = {}
    steps: list[FormStep] = Field([FormStep(analysis=EXPLORE)], max_length=_MOST_STEPS)


@dataclass(frozen=True)
class Job:
    form: Form
    language: str  # of the page, which the report has too unless the form says otherwise
    data: Path
    logo: Path | None
    product: str  # PREVIEW, or a key of `downloads.DOWNLOADS`
    target: Path

    def shared(self) -> DataOptions:
        return DataOptions(**_values(self.form.shared, DataOptions))

    @property
    def places(self) -> list[int]:
        """Of the analyses among the form's steps."""
        return [place for place, typed in enumerate(self.form.steps) if typed.analysis is not None]

    def step(self, place: int) -> Step:
        typed, shared = self.form.steps[place], self.shared()
        with in_step(self.places.index(place)):
            step = Step(str(typed.analysis), id=typed.id)
            return replace(step, options=_values(typed.options, step.model)).converted(shared)

    def recipe(self) -> Recipe:
        if not self.places:
            raise StatreportError(_("The report is empty. Add an analysis."))
        steps = [
            Comment(typed.comment, typed.id) if typed.analysis is None else self.step(place)
            for place, typed in enumerate(self.form.steps)
            if typed.analysis is not None or typed.comment.strip()
        ]
        report = {"language": self.language, **_values(self.form.report, ReportOptions), "logo": self.logo}
        return Recipe(self.data, tuple(steps), self.shared(), ReportOptions(**report))


def _values(typed: Mapping[str, str | bool], model: type[Options]) -> dict[str, Any]:
    declared, values = model.declared(), dict(typed)
    for name, value in typed.items():
        kind = declared[name].kind if name in declared else None  # the model refuses an unknown name
        if kind == "path":
            raise StatreportError(_("The page takes no paths. Upload the file instead."), name)
        if kind == "number" and isinstance(value, str):
            values[name] = re.sub(r"^([-+]?\d*),(\d+)$", r"\1.\2", value.strip())  # as Czechs and Poles type it
    return values
