"""The Jinja environments, and the filters that keep users' text from becoming code."""

import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from traceback import extract_tb
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, StrictUndefined, TemplateError
from markupsafe import Markup, escape

from statreport import __version__
from statreport.core import language
from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.core.resources import TEMPLATES
from statreport.core.typeface import font_file

_GLOBALS: dict[str, Any] = {
    "_": language._,
    "ngettext": language.ngettext,
    "pgettext": language.pgettext,
    "listed": language.listed,
    "joined": language.joined,
    "version": __version__,
}


def environment(own_templates: Path | None, **settings: Any) -> Environment:
    loaders = [FileSystemLoader(TEMPLATES)]
    kind = Environment
    if own_templates:
        from jinja2.sandbox import SandboxedEnvironment

        if not own_templates.is_dir():
            message = _("The folder of templates '{path}' doesn't exist.", path=str(own_templates))
            raise StatreportError(message, "templates")
        # A recipe and its templates may come from someone else.
        kind, loaders = SandboxedEnvironment, [FileSystemLoader(own_templates, "utf-8-sig"), *loaders]
    made = kind(
        loader=ChoiceLoader(loaders), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, **settings
    )
    made.globals.update(_GLOBALS, font_url=_font_url)
    made.filters.update(css_string=_css_string, unbroken=_unbroken)
    return made


@contextmanager
def own_mistakes(own_templates: Path | None) -> Iterator[None]:
    """A mistake in the user's own template is theirs to mend; one in ours is a bug, and stays a traceback."""
    try:
        yield
    except StatreportError:
        raise
    except Exception as error:
        if not own_templates:
            raise
        if isinstance(error, UnicodeDecodeError):
            message = _("A file in '{path}' is not UTF-8. Save it in that encoding.", path=str(own_templates))
            raise StatreportError(message, "templates") from error
        frames = [f for f in extract_tb(error.__traceback__) if Path(f.filename).is_relative_to(own_templates)]
        if not frames and not isinstance(error, TemplateError):
            raise
        place = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else str(own_templates)
        message = _("A template can't be used ({place}): {reason}", place=place, reason=str(error).partition("\n")[0])
        raise StatreportError(message, "templates") from error


@cache
def built_in_pages() -> Environment:
    return environment(None, autoescape=True)


def pages(own_templates: Path | None) -> Environment:
    return environment(own_templates, autoescape=True) if own_templates else built_in_pages()


def data_url(content: bytes, media_type: str) -> Markup:
    return Markup(f"data:{media_type};base64,{b64encode(content).decode()}")


def _font_url(bold: bool = False, italic: bool = False) -> Markup:
    return data_url(font_file(bold, italic).read_bytes(), "font/ttf")


def _css_string(text: object) -> Markup:
    letters = (letter if letter.isalnum() else f"\\{ord(letter):x} " for letter in str(text))
    return Markup('"' + "".join(letters) + '"')


def _unbroken(text: object) -> Markup:
    """Keeps a line from breaking inside --an-option or "r = 0.5"."""
    safe = str(escape(text)).replace(" = ", "\u00a0=\u00a0")
    return Markup(re.sub(r"(?<!\S)--[a-z][a-z0-9-]+", r'<span class="flag">\g<0></span>', safe))
