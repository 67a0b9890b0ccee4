"""The data files that ship with the package."""

from pathlib import Path

from statreport.core.language import _
from statreport.core.resources import package_folder

_SUFFIXES = (".csv", ".xlsx")
TITLES = {
    "countries1979": _("Employment in 26 European countries, 1979"),
    "iris": _("Flowers of three species of iris"),
    "pupils": _("Four scores of six pupils"),
    "states1977": _("Living standards in the 50 US states"),
    "crabs": _("Body measurements of 200 crabs"),
    "pima532": _("Diabetes among 532 Pima women"),
}


def examples() -> dict[str, Path]:
    return {path.name: path for path in sorted(package_folder("examples").iterdir()) if path.suffix in _SUFFIXES}
