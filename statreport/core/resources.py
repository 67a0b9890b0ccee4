"""Where the files that ship with the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def package_folder(name: str) -> Path:
    """In a wheel these folders are inside the package, and in a checkout beside it."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


TEMPLATES = package_folder("templates")
