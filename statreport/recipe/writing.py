"""A recipe as TOML that is pleasant to edit."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w

from statreport.core.comment import Comment
from statreport.core.errors import StatreportError
from statreport.core.language import _, readable
from statreport.recipe.model import FORMAT, Recipe, Step


def to_toml(recipe: Recipe, folder: Path) -> str:
    """Outputs outside the folder are left out, since a recipe that named them would be refused."""
    outputs = recipe.outputs
    output: dict[str, Any] = {"files": [path for path in outputs.files if is_inside(path, folder)]}
    if outputs.figures and is_inside(outputs.figures, folder):
        output |= {"figures": outputs.figures, "figure_format": outputs.figure_format}
    tables = {
        "data": {"file": recipe.data, **recipe.shared.changed()},
        "report": recipe.report.changed(),
        "output": {key: value for key, value in output.items() if value},
    }
    pieces = [f"format = {FORMAT}\n", *(_table(name, table, folder) for name, table in tables.items() if table)]
    for step in recipe.steps:
        # Written one by one, or short steps would be squeezed into an inline array.
        pieces.append(_table("step", _step_table(step, recipe), folder).replace("[step]", "[[step]]", 1))
    for key, edit in recipe.edits.items():
        pieces.append(_table("edit", {"key": key, **edit.changed()}, folder).replace("[edit]", "[[edit]]", 1))
    return "\n".join(pieces)


def is_inside(path: Path, folder: Path) -> bool:
    """Links are followed, as a write would follow them."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _step_table(step: Step | Comment, recipe: Recipe) -> dict[str, Any]:
    table: dict[str, Any] = {"id": step.id or None}
    if isinstance(step, Step):
        table |= {"analysis": step.analysis, "title": step.title or None, **step.converted(recipe.shared).options}
    else:
        table["text" if step.as_typed else "comment"] = step.markdown
    return {name: value for name, value in table.items() if value is not None}


def _table(name: str, table: Mapping[str, Any], folder: Path) -> str:
    return tomli_w.dumps({name: _plain(table, folder)}, multiline_strings=bool({"comment", "text", "after"} & {*table}))


def _plain(value: Any, folder: Path) -> Any:
    if isinstance(value, Path):
        if readable(text := _relative(value, folder)) != text:
            message = _("A recipe can't hold the name '{path}', which isn't UTF-8. Rename it.", path=readable(text))
            raise StatreportError(message, "save_recipe")
        return text
    if isinstance(value, Mapping):
        return {str(key): _plain(item, folder) for key, item in value.items()}
    return [_plain(item, folder) for item in value] if isinstance(value, list | tuple) else value


def _relative(path: Path, folder: Path) -> str:
    # The file keeps its own name even if it is a link, because the report prints that name.
    real = path.resolve() if path.name in ("", "..") else path.parent.resolve() / path.name
    try:
        return Path(os.path.relpath(real, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return real.as_posix()
