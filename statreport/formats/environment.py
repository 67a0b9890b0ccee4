"""The Jinja environments, and the filters that keep users' text from becoming code."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from traceback import extract_tb
from typing import Any

from jinja2 import BaseLoader, ChoiceLoader, Environment, FileSystemLoader, FunctionLoader, StrictUndefined
from jinja2.exceptions import TemplateError
from markupsafe import Markup

from statreport import __version__
from statreport.core.errors import StatreportError
from statreport.core.language import _, advice, cite, joined, listed, ngettext, pgettext
from statreport.core.resources import TEMPLATES, own_template_files
from statreport.core.typeface import font_file
from statreport.formats.precompiled import SYNTAX, PageLoader
from statreport.formats.sandbox import Sandbox, for_templates
from statreport.formats.voice import in_voice

_WORDING = (_, ngettext, pgettext, listed, joined, cite, advice)


def _equipped(kind: type[Environment], loader: BaseLoader, **settings: Any) -> Environment:
    made = kind(loader=loader, undefined=StrictUndefined, **SYNTAX, **settings)
    made.globals.update({function.__name__: for_templates(partial(function)) for function in _WORDING})
    made.globals.update(version=__version__, font_url=_font_url)
    made.filters.update(css_string=_css_string)
    return made


def environment(own_templates: Path | None, ours: BaseLoader, **settings: Any) -> Environment:
    """For reports and R scripts, whose templates the user may replace."""
    if not own_templates:
        return _equipped(Sandbox, ours, **settings)
    if not own_templates.is_dir():
        message = _("The folder of templates '{path}' doesn't exist.", path=str(own_templates))
        raise StatreportError(message, "templates")
    files = own_template_files(own_templates)
    for path in files.values():
        if not path.resolve().is_relative_to(own_templates.resolve()):
            message = _("The template '{path}' is a link out of its folder. Put a copy in its place.", path=str(path))
            raise StatreportError(message, "templates")

    def load(name: str) -> tuple[str, str, None] | None:
        return (files[name].read_text("utf-8-sig"), str(files[name]), None) if name in files else None

    return _equipped(Sandbox, ChoiceLoader([FunctionLoader(load), ours]), **settings)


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
    """For the page in the browser and the Office files, whose templates can't be replaced."""
    made = _equipped(Environment, FileSystemLoader(TEMPLATES), autoescape=True)
    made.policies["json.dumps_kwargs"] = {"default": str}  # so that `tojson` words a message
    return made


def _pages(own_templates: Path | None) -> Environment:
    return environment(own_templates, PageLoader(), autoescape=True, finalize=in_voice)


_usual_pages = cache(_pages)


def pages(own_templates: Path | None) -> Environment:
    """A user's own templates are read anew for each report."""
    return _pages(own_templates) if own_templates else _usual_pages(None)


def data_url(content: bytes, media_type: str) -> Markup:
    return Markup(f"data:{media_type};base64,{b64encode(content).decode()}")


@for_templates
def _font_url(bold: bool = False, italic: bool = False) -> Markup:
    return data_url(font_file(bold, italic).read_bytes(), "font/ttf")


def _css_string(text: object) -> Markup:
    letters = (letter if letter.isalnum() else f"\\{ord(letter):x} " for letter in str(text))
    return Markup('"' + "".join(letters) + '"')
