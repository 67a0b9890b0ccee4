"""Compiles the translations when the package is built, so that users need no Babel. Tests and tools call it too."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALE = Path(__file__).parents[1] / "templates" / "locale"


def compile_catalogues():
    for source in LOCALE.glob("*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime_ns <= source.stat().st_mtime_ns:
            with source.open("rb") as text:
                catalogue = read_po(text)
            with compiled.open("wb") as file:
                write_mo(file, catalogue)


def get_build_hook():
    from hatchling.builders.hooks.plugin.interface import BuildHookInterface

    class Hook(BuildHookInterface):
        def initialize(self, version, build_data):
            compile_catalogues()

    return Hook
