"""From a file to a checked recipe. Every refusal names its line."""

import datetime
from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from statreport.core.comment import Comment
from statreport.core.data_options import DataOptions
from statreport.core.edit import Edit
from statreport.core.errors import StatreportError
from statreport.core.ids import check_id
from statreport.core.language import Message, _, joined
from statreport.core.options import Options, nearest, one_of
from statreport.core.report_options import ReportOptions
from statreport.formats.saving import format_of
from statreport.recipe.model import EXPLORE, FORMAT, STANDARD_INPUT, FigureOptions, Outputs, Recipe, Step
from statreport.recipe.source import BACKSLASH, read_source
from statreport.recipe.writing import is_inside

_KEYS = {
    "data": ("file", *DataOptions.model_fields),
    "report": tuple(ReportOptions.model_fields),
    "output": ("files", *FigureOptions.model_fields),
}
_STEP_KEYS = ("analysis", "comment", "text")


def load_file(path: Path, *, shown_as: Path | None = None, with_outputs: bool = True) -> Recipe:
    """Without the outputs, none of the paths that the recipe names is looked at."""
    source, folder = read_source(path, shown_as or path), path.parent
    top = source.parse()
    with source.within(""):
        _check_format(top.get("format"))
        _check_keys(top, ("format", *_KEYS, "step", "edit"))
        data, report, output = (_table(top, name) for name in _KEYS)
        step_tables = top.get("step", [{"analysis": EXPLORE}])
        if not isinstance(step_tables, list) or not all(isinstance(table, dict) for table in step_tables):
            raise StatreportError(_("Begin each step with [[step]], in double brackets."), "step")
        edit_tables = top.get("edit", [])
        if not isinstance(edit_tables, list) or not all(isinstance(table, dict) for table in edit_tables):
            raise StatreportError(_("Begin each edit with [[edit]], in double brackets."), "edit")
    with source.within("data"):
        _check_keys(data, _KEYS["data"])
        if "file" not in data:
            raise StatreportError(_('Name the data under [data], as file = "data.csv".'), "file")
        file = _path(data.pop("file"), "file", folder)
        shared = DataOptions(**_values(data, DataOptions, folder))
    with source.within("report"):
        _check_keys(report, _KEYS["report"])
        report_options = ReportOptions(**_values(report, ReportOptions, folder))
    with source.within("output"):
        outputs = _outputs(output, folder) if with_outputs else Outputs(were_skipped=bool(output))
    steps: list[Step | Comment] = []
    for index, table in enumerate(step_tables):
        with source.within("step", index):
            if id := _text(table.pop("id", ""), "id"):
                check_id(id, [step.id for step in steps])
            steps.append(replace(_step(table, shared, folder), id=id))
    edits: dict[str, Edit] = {}
    for index, table in enumerate(edit_tables):
        with source.within("edit", index):
            key = _edit_key(table, edits)
            edits[key] = Edit(**table)
    with source.within("step"):
        return Recipe(file, tuple(steps), shared, report_options, outputs, path, edits)


def _check_format(version: Any) -> None:
    if type(version) is not int or version < 1:
        raise StatreportError(_("A recipe must begin with the line format = {version}.", version=FORMAT), "format")
    if version > FORMAT:
        message = _(
            "The recipe has format {version}, and this statreport reads formats up to {known}. Upgrade statreport.",
            version=version,
            known=FORMAT,
        )
        raise StatreportError(message, "format")


def _table(top: Mapping[str, Any], name: str) -> dict[str, Any]:
    if not isinstance(table := top.get(name, {}), dict):
        message = _(
            "'{name}' is a table: write [{name}] on a line, and under it keys such as '{key}'.",
            name=name,
            key=_KEYS[name][0],
        )
        raise StatreportError(message, name)
    return table


def _check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise StatreportError(joined([_("There is no key '{name}' here.", name=key), _hint(key, known)]), key)


def _hint(key: str, known: Collection[str]) -> Message:
    homes = [f"[{name}]" for name, keys in _KEYS.items() if key in keys]
    if not homes and not {"analysis", "key"} & {*known} and key in (*_STEP_KEYS, *Step(EXPLORE).model.model_fields):
        homes = ["[[step]]"]
    if homes:
        return _("It belongs under {table}.", table=homes[0])
    own = [name for name in known if "analysis" not in known or name not in _KEYS["data"]]
    return nearest(key, known) or one_of(own)


def _step(table: dict[str, Any], shared: DataOptions, folder: Path) -> Step | Comment:
    kinds = [key for key in _STEP_KEYS if key in table]
    if not kinds:
        for key in table:
            if nearest(key, _STEP_KEYS):
                _check_keys({key: None}, _STEP_KEYS)
    if len(kinds) != 1 or (kinds != ["analysis"] and len(table) > 1):
        message = _("A step is either an analysis with its options, or a comment. Begin each with [[step]].")
        raise StatreportError(message, "comment")
    if kinds != ["analysis"]:
        return Comment(_text(table[kinds[0]], kinds[0]), as_typed=kinds == ["text"])
    name = _text(table.pop("analysis"), "analysis")
    model, title = Step(name).model, _text(table.pop("title", ""), "title")
    _check_keys(table, ("analysis", *model.model_fields))
    return replace(Step(name, _values(table, model, folder)).converted(shared), title=title)


def _edit_key(table: dict[str, Any], taken: Collection[str]) -> str:
    """Whether the report has such a piece is known only once it is made, and is no reason to refuse it."""
    _check_keys(table, ("key", *(each.name for each in fields(Edit))))
    if not (key := _text(table.pop("key", ""), "key")):
        raise StatreportError(_('An edit needs the key of what it changes, such as key = "pca.meaning.F1".'), "key")
    if key in taken:
        raise StatreportError(_("There is an edit of '{key}' already. Join the two.", key=key), "key")
    return key


def _outputs(table: dict[str, Any], folder: Path) -> Outputs:
    _check_keys(table, _KEYS["output"])
    names = table.pop("files", [])
    files = tuple(_path(name, "files", folder) for name in (names if isinstance(names, list) else [names]))
    options = FigureOptions(**_values(table, FigureOptions, folder))
    for key, path in [*(("files", file) for file in files), ("figures", options.figures)]:
        # A recipe may come from someone else.
        if path and not is_inside(path, folder):
            message = _(
                "A recipe may write only inside its own folder, and '{path}' is outside. Remove it and use -o.",
                path=str(path),
            )
            raise StatreportError(message, key)
    for file in files:
        format_of(file, "files")
    return Outputs(files, options.figures, options.figure_format)


def _values(table: Mapping[str, Any], model: type[Options], folder: Path) -> dict[str, Any]:
    declared, values = model.declared(), dict(table)
    for key, value in table.items():
        if declared[key].kind == "path":
            values[key] = _path(value, key, folder)
        elif isinstance(value, dict):
            values[key] = dict(_undotted(value))
        elif isinstance(value, datetime.date):
            values[key] = str(value)
    return values


def _undotted(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads an unquoted Sepal.Length as a table Sepal with the key Length."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _undotted(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _text(value: Any, key: str) -> str:
    if not isinstance(value, str):
        raise StatreportError(_("The value of '{name}' must be a text in quotes.", name=key), key)
    return value


def _path(value: Any, key: str, folder: Path) -> Path:
    text = _text(value, key)
    if any(letter < " " for letter in text):  # "data\new.csv" is valid TOML, with a new line in it
        raise StatreportError(BACKSLASH, key)
    path = folder / text.replace("\\", "/")  # a recipe written on Windows works everywhere
    return path.absolute() if path == STANDARD_INPUT else path
