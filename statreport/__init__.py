"""Statistical reports in the style of STATISTICA. Names are loaded on first use, so importing costs nothing.

Editors and type checkers read `__init__.pyi` instead.
"""

from importlib import import_module
from pathlib import Path
from typing import Any

__version__ = "0.1.0"

# A checkout has templates/ and examples/ beside the package, not in it.
if not Path(__file__).with_name("examples").is_dir():
    __path__.append(str(Path(__file__).parents[1]))

_HOMES = {
    "Comment": "core.comment",
    "Edit": "core.edit",
    "Report": "report",
    "StatreportError": "core.errors",
    "explore": "exploration",
    "plot": "report",
    "run": "recipe",
    "summary": "report",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    if name == "__all__":
        return [*_HOMES, *import_module(f"{__name__}.analyses").NAMES]
    if name in import_module(f"{__name__}.analyses").NAMES:
        return getattr(import_module(f"{__name__}.analyses.{name}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __getattr__("__all__")
