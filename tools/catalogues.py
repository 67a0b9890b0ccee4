"""Bring the translations' catalogues up to date with the source.

usage: python tools/catalogues.py [LANGUAGE ...]      name a language to start its catalogue
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po
from build_hook import compile_catalogues

ROOT = Path(__file__).parents[1]
LOCALE = ROOT / "templates" / "locale"
SOURCES = {
    "statreport": [("**.py", "python")],
    "templates": [("**.html", "jinja2.ext:babel_extract"), ("**.R", "jinja2.ext:babel_extract")],
}
KEYWORDS = {"_": None, "ngettext": (1, 2), "about": (1, 2), "pgettext": ((1, "c"), 2)}


def source_messages():
    """Each message as (text or pair of texts, context, file)."""
    for folder, methods in SOURCES.items():
        strict = {pattern: {"silent": "false"} for pattern, _method in methods}
        for file, _line, text, _comments, context in extract_from_dir(ROOT / folder, methods, strict, KEYWORDS):
            yield text, context, f"{folder}/{Path(file).as_posix()}"


def load(language):
    with (LOCALE / f"{language}.po").open("rb") as file:
        return read_po(file, language, abort_invalid=True)


def save(catalogue):
    for message in catalogue:
        message.flags.discard("python-format")  # a percent sign is only text here
    header = (
        f"# statreport in {catalogue.locale.english_name}. The translation is model-written.\n"
        f'msgid ""\nmsgstr ""\n"Language: {catalogue.locale}\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {catalogue.plural_forms}\\n"\n\n'
    )
    with (LOCALE / f"{catalogue.locale}.po").open("wb") as file:
        file.write(header.encode())
        write_po(file, catalogue, width=0, omit_header=True, include_lineno=False)
    compile_catalogues()


def update(language):
    old = load(language) if (LOCALE / f"{language}.po").exists() else Catalog(language)
    new = Catalog(language)
    for text, context, file in source_messages():
        known = old.get(text, context)
        translation = known.string if known and known.pluralizable == isinstance(text, tuple) else None
        new.add(text, translation, [(file, None)], context=context)
    save(new)
    lacking = sum(not all(m.string if m.pluralizable else [m.string]) for m in new if m.id)
    print(f"{language}: {len(new)} messages, {lacking} to translate")


if __name__ == "__main__":
    for code in sys.argv[1:] or sorted(path.stem for path in LOCALE.glob("*.po")):
        update(code)
