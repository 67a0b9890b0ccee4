"""A recipe says everything about a report. Commands and the web page build one; a TOML file keeps one."""

import atexit
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from statreport.core.cleanup import cleaning_up
from statreport.recipe.model import EXPLORE, Outputs, Recipe, Step

if TYPE_CHECKING:
    from statreport.report import Report

__all__ = ["EXPLORE", "Outputs", "Recipe", "Step", "load", "run"]


def load(path: str | os.PathLike[str]) -> Recipe:
    """Read and check a recipe. Its data are not read yet; those of a ZIP file stay unpacked until Python ends."""
    until_exit = ExitStack()
    atexit.register(until_exit.close)
    return until_exit.enter_context(opened(Path(path)))


def is_bundle(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def is_saved_work(path: Path) -> bool:
    """A recipe, bare or packed, rather than data."""
    if not is_bundle(path):
        return path.suffix.lower() == ".toml"
    from statreport.recipe.bundle import holds_recipe

    return holds_recipe(path)


@contextmanager
def opened(path: Path) -> Iterator[Recipe]:
    from statreport.recipe.loading import load_file

    if not is_bundle(path):
        yield load_file(path)
        return
    from statreport.recipe.bundle import unpack

    with cleaning_up() as cleanup:
        folder = tempfile.TemporaryDirectory(prefix="statreport-", ignore_cleanup_errors=True)
        yield unpack(path, Path(cleanup.enter_context(folder)))


def run(path: str | os.PathLike[str]) -> "Report":
    """The report that a recipe describes. Nothing is written until its `save` is called."""
    return load(path).run()
