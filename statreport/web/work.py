"""A piece of work as the page holds it, and its only conversions to and from a recipe. It holds no path."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from statreport.analyses import NAMES
from statreport.core.comment import Comment
from statreport.core.data_options import DataOptions
from statreport.core.edit import Edit
from statreport.core.errors import StatreportError, in_step
from statreport.core.ids import FRAME_PARTS
from statreport.core.language import _
from statreport.core.options import Names, Option, Options, join_list
from statreport.core.report_options import ReportOptions
from statreport.recipe import EXPLORE, Recipe, Step

# The fields that were changed, as they were typed. Only pairs that can't be typed are held as a mapping.
Values: TypeAlias = dict[str, str | bool | dict[str, str]]

MOST_STEPS = 100


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid")


class File(_Model):
    """One of the work's own files. Without an id, a recipe has named it and the user has yet to give it."""

    id: str = Field(default="", pattern="^[0-9a-f]{0,32}$")
    name: str


class WorkStep(_Model):
    """An analysis with its options, or else a comment."""

    id: str = ""
    analysis: str | None = None
    options: Values = {}
    title: str = ""
    comment: str = ""
    is_markdown: bool = False  # only a recipe's `comment` is; what is typed on the page prints as typed


class Work(_Model):
    """The other end is templates/web/static/state.js."""

    data: File | None = None
    logo: File | None = None
    shared: Values = {}
    report: Values = {}
    steps: list[WorkStep] = Field(default=[WorkStep(id=EXPLORE, analysis=EXPLORE)], max_length=MOST_STEPS)
    edits: dict[str, Edit] = {}  # by the key of the report's piece
    settled: list[str] = []  # the doubts about reading the data that the user has dismissed

    @classmethod
    def of(cls, recipe: Recipe, language: str, keep: Callable[[Path], File]) -> Self:
        """`language` is the page's. The recipe's outputs and templates have no place here."""
        if len(recipe.steps) > MOST_STEPS:
            raise StatreportError(_("The page takes at most {count} analyses and comments.", count=MOST_STEPS))
        recipe = recipe.with_ids()
        report = recipe.report.changed() | {"language": recipe.report.language, "logo": None, "templates": None}
        if report["language"] == language:
            del report["language"]
        steps = [
            WorkStep(id=step.id, analysis=step.analysis, options=_typed(step.options, step.model), title=step.title)
            if isinstance(step, Step)
            else WorkStep(id=step.id, comment=step.markdown, is_markdown=not step.as_typed)
            for step in recipe.steps
        ]
        work = cls(
            data=keep(recipe.data),
            logo=keep(recipe.report.logo) if recipe.report.logo else None,
            shared=_typed(recipe.shared.changed(), DataOptions),
            report=_typed(report, ReportOptions),
            steps=steps,
            edits=dict(recipe.edits),
        )
        work._name_explorations(recipe)
        return work

    def _name_explorations(self, recipe: Recipe) -> None:
        """Give each exploration an id, and rewrite the keys of its omissions and edits to match.

        Without one its analyses are numbered by their places, which moving a step would change.
        """
        parts = recipe.settled()[0]
        renamed = {id: id for id in (*(id for _place, _kind, id in parts), *FRAME_PARTS)}
        for place, step in ((place, step) for place, step in enumerate(self.steps) if not step.id):
            own = {kind: id for owner, kind, id in parts if owner == place}
            taken = {each.id for each in self.steps}
            first = 1 if list(own) == list(own.values()) else 2
            step.id = next(id for n in count(first) if (id := EXPLORE + str(n) * (n > 1)) not in taken)
            renamed |= {own[kind]: id for kind, id in Step(EXPLORE, id=step.id).ids.items()}

        def moved(key: str) -> str:
            start, dot, rest = key.partition(".")
            return renamed.get(start, start) + dot + rest

        # `with_ids` has spelt out an omission that named a kind of analysis, and no step.
        omitted = [key for key in recipe.report.omit if key.partition(".")[0] not in set(NAMES) - set(renamed)]
        if self.report.pop("omit", None) and omitted:
            self.report["omit"] = join_list(map(moved, omitted))
        self.edits = {moved(key): edit for key, edit in self.edits.items()}

    def recipe(self, data: Path, logo: Path | None, language: str) -> Recipe:
        """The report has the page's `language`, unless it has one of its own."""
        if not self.places:
            raise StatreportError(_("The report is empty. Add an analysis."))
        steps = [
            Comment(typed.comment, typed.id, as_typed=not typed.is_markdown)
            if typed.analysis is None
            else self.step(place)
            for place, typed in enumerate(self.steps)
            if typed.analysis is not None or typed.comment.strip()
        ]
        report = {"language": language, **untyped(self.report, ReportOptions), "logo": logo}
        return Recipe(data, tuple(steps), self.data_options(), ReportOptions(**report), edits=self.edits)

    def data_options(self) -> DataOptions:
        return DataOptions(**untyped(self.shared, DataOptions))

    @property
    def places(self) -> list[int]:
        """Of the analyses among the steps."""
        return [place for place, typed in enumerate(self.steps) if typed.analysis is not None]

    def step(self, place: int) -> Step:
        typed, shared = self.steps[place], self.data_options()
        with in_step(self.places.index(place)):
            step = Step(str(typed.analysis), id=typed.id, title=typed.title)
            return replace(step, options=untyped(typed.options, step.model)).converted(shared)


def untyped(typed: Values, model: type[Options]) -> dict[str, Any]:
    """What the model makes its values from. Czechs and Poles type decimal commas."""
    declared, values = model.declared(), dict[str, Any](typed)
    for name, value in typed.items():
        option = declared.get(name)  # the model refuses an unknown name
        if option and option.kind == "path":
            raise StatreportError(_("The page takes no paths. Upload the file instead."), name)
        if not option or not isinstance(value, str):
            continue
        if not value:
            values[name] = option.default
        elif option.kind == "number":
            values[name] = re.sub(r"^([-+]?\d*),(\d+)$", r"\1.\2", value.strip())
        elif option.numeric or (option.kind == "list" and not option.picks and "=0," in value):
            values[name] = _with_points(value)
    return values


def _with_points(pairs: str) -> str:
    return re.sub(r"(=\s*[-+]?\d+),(\d+)(?=\s*(,|$))", r"\1.\2", pairs)


def items_of(typed: str | bool | dict[str, str], option: Option) -> dict[str, str]:
    """The names, positions or ranges in a field that picks, each with the text that is paired with it."""
    if isinstance(typed, dict):
        return typed
    if option.kind not in ("list", "pairs"):
        return {str(typed): ""} if typed else {}
    items = TypeAdapter(Names).validate_python(_with_points(str(typed)) if option.numeric else str(typed))
    pairs = [item.rpartition("=") if option.kind == "pairs" and "=" in item else (item, "", "") for item in items]
    return {name.strip(): value.strip() for name, _sign, value in pairs}


def _typed(values: Mapping[str, Any], model: type[Options]) -> Values:
    return {name: as_typed(name, value, model) for name, value in values.items() if value is not None}


def as_typed(name: str, value: Any, model: type[Options]) -> str | bool | dict[str, str]:
    option = model.declared()[name]
    if isinstance(value, bool):
        return str(value).lower() if option.default is None else value
    if isinstance(value, Mapping):
        text = join_list(f"{key}={item}" for key, item in value.items())
        with suppress(StatreportError):
            if option.numeric or getattr(model(**{name: text}), name) == value:
                return text
        return {key: str(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return "\n".join(value) if option.kind == "lines" else join_list(value)
    return str(value)
