"""Compiles the translations, so that users need no Babel, and the report's templates, when the package is built.

Tests and tools call it too. In a checkout, run it after changing a template: python tools/build_hook.py
"""

import sys
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[1]
LOCALE = ROOT / "templates" / "locale"


def compile_catalogues():
    for source in LOCALE.glob("*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime_ns <= source.stat().st_mtime_ns:
            with source.open("rb") as text:
                catalogue = read_po(text)
            with compiled.open("wb") as file:
                write_mo(file, catalogue)


def compile_all():
    compile_catalogues()
    sys.path.insert(0, str(ROOT))  # the package isn't installed yet
    from statreport.formats.precompiled import compile_templates

    sys.path.pop(0)
    compile_templates()


def get_build_hook():
    from hatchling.builders.hooks.plugin.interface import BuildHookInterface

    class Hook(BuildHookInterface):
        def initialize(self, version, build_data):
            compile_all()

    return Hook


if __name__ == "__main__":
    compile_all()
