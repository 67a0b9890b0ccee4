"""What a recipe reads beyond its own folder. A stranger's could copy a private file into the report."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from statreport.core.resources import TEMPLATES
from statreport.recipe.model import Recipe


def outside_files(recipe: Recipe, folder: Path, but: Collection[Path] = ()) -> list[Path]:
    """Where they really are, links followed. `but` holds the paths that the user has chosen."""
    home, seen = Path(os.path.realpath(folder)), set[Path]()

    def reached(path: Path) -> Iterator[Path]:
        real = Path(os.path.realpath(path))
        if real in seen or not os.path.exists(real):  # noqa: PTH110 - pathlib's raises on an impossible name
            return
        seen.add(real)
        is_outside = not real.is_relative_to(home)
        if is_outside:
            yield real
        with suppress(OSError):  # not a folder
            # A folder outside has been named, and may be huge: only the files that stand in for ours are added.
            for entry in sorted(real.iterdir()):
                if not is_outside or entry.name in template_names:
                    yield from reached(entry)

    template_names = {"custom.css", *(path.name for path in TEMPLATES.rglob("*"))}
    options = [recipe.report, *(step.checked(recipe.shared) for step in recipe.analyses)]
    named = [recipe.data, *(value for group in options for _name, value in group if isinstance(value, Path))]
    # The reader of data expands a leading ~.
    spelt = [Path(spell(path)) for path in named if path not in but for spell in (os.fspath, os.path.expanduser)]
    return [real for path in spelt for real in reached(path)]
