"""A recipe says everything about a report. Commands and the web page build one; a TOML file keeps one."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from statreport.recipe.model import EXPLORE, Outputs, Recipe, Step

if TYPE_CHECKING:
    from statreport.report import Report

__all__ = ["EXPLORE", "Outputs", "Recipe", "Step", "load", "run"]


def load(path: str | os.PathLike[str]) -> Recipe:
    """Read and check a recipe. Its data are not read yet."""
    from statreport.recipe.loading import load_file

    return load_file(Path(path))


def run(path: str | os.PathLike[str]) -> "Report":
    """The report that a recipe describes. Nothing is written until its `save` is called."""
    return load(path).run()
