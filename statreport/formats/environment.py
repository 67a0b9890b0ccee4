"""The Jinja environments, and the filters that keep users' text from becoming code."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, StrictUndefined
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
        kind, loaders = SandboxedEnvironment, [FileSystemLoader(own_templates), *loaders]
    made = kind(
        loader=ChoiceLoader(loaders), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, **settings
    )
    made.globals.update(_GLOBALS, font_url=_font_url)
    made.filters.update(css_string=_css_string, whole_flags=_whole_flags)
    return made


@cache
def built_in_pages() -> Environment:
    return environment(None, autoescape=True)


def pages(own_templates: Path | None) -> Environment:
    return environment(own_templates, autoescape=True) if own_templates else built_in_pages()


def data_url(content: bytes, media_type: str) -> Markup:
    return Markup(f"data:{media_type};base64,{b64encode(content).decode()}")


def _font_url(bold: bool) -> Markup:
    return data_url(font_file(bold).read_bytes(), "font/ttf")


def _css_string(text: object) -> Markup:
    letters = (letter if letter.isalnum() else f"\\{ord(letter):x} " for letter in str(text))
    return Markup('"' + "".join(letters) + '"')


def _whole_flags(text: object) -> Markup:
    """Keeps a line from breaking inside --an-option."""
    return Markup(re.sub(r"(?<!\S)--[a-z][a-z0-9-]+", r'<span class="flag">\g<0></span>', escape(text)))
