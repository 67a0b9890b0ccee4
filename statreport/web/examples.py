"""The data files that ship with the package."""

from dataclasses import dataclass
from pathlib import Path

from statreport.core.language import Text, _
from statreport.core.resources import package_folder

_SUFFIXES = (".csv", ".xlsx")
_TITLES = {
    "countries1979": _("Employment in 26 European countries, 1979"),
    "iris": _("Flowers of three species of iris"),
    "pupils": _("Four scores of six pupils"),
    "crabs": _("Body measurements of 200 crabs"),
}


@dataclass(frozen=True)
class Example:
    path: Path
    title: Text


def examples() -> dict[str, Example]:
    """By the names of their files."""
    paths = sorted(path for path in package_folder("examples").iterdir() if path.suffix in _SUFFIXES)
    return {path.name: Example(path, _TITLES.get(path.stem, path.stem)) for path in paths}
