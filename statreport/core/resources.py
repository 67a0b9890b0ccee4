"""Where the files that ship with the package are."""

from importlib import import_module
from pathlib import Path


def package_folder(name: str) -> Path:
    """In a checkout these folders stand beside the package, and in a wheel inside it."""
    return Path(import_module(f"statreport.{name}").__path__[0])


TEMPLATES = package_folder("templates")
