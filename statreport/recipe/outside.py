"""What a recipe reads beyond its own folder. A stranger's could copy a private file into the report."""

import os
from collections.abc import Collection
from pathlib import Path

from statreport.recipe.model import Recipe
from statreport.recipe.writing import is_inside


def outside_files(recipe: Recipe, folder: Path, but: Collection[Path] = ()) -> list[Path]:
    """Where they really are, links followed. `but` holds the paths that the user has chosen."""
    read = [path for path in recipe.inputs if path != recipe.path and path not in but]
    if recipe.report.templates in but:
        read = [path for path in read if path in (recipe.data, recipe.report.logo)]
    # The reader of data expands a leading ~. pathlib would raise on an impossible name.
    spelt = [Path(os.path.realpath(spell(path))) for path in read for spell in (os.fspath, os.path.expanduser)]
    return [path for path in dict.fromkeys(spelt) if os.path.exists(path) and not is_inside(path, folder)]  # noqa: PTH110
