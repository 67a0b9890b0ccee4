"""The report's templates as Python modules, which the build makes: compiling them takes longer than running them.

A module is named after the text that it came from, so a template that has changed since is compiled as usual.
The build has only Jinja, so nothing else is imported here.
"""

import shutil
from collections.abc import MutableMapping
from typing import Any

import jinja2
from jinja2 import Environment, FileSystemLoader, ModuleLoader, Template, TemplateNotFound
from jinja2.sandbox import SandboxedEnvironment

from statreport.core.resources import TEMPLATES

# What decides the code of a template. Folding constants takes longer than it saves.
SYNTAX: dict[str, Any] = {"trim_blocks": True, "lstrip_blocks": True, "optimized": False}
GUARDED_OPERATORS = frozenset(["**", "*"])

_FOLDER = TEMPLATES / "compiled"


def _identity(name: str, source: str) -> str:
    return repr((jinja2.__version__, SYNTAX, sorted(GUARDED_OPERATORS), name, source))


class PageLoader(FileSystemLoader):
    def __init__(self) -> None:
        super().__init__(TEMPLATES)
        self._modules = ModuleLoader(_FOLDER)

    def load(self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None) -> Template:
        identity = _identity(name, self.get_source(environment, name)[0])
        try:
            return self._modules.load(environment, identity, globals)
        except TemplateNotFound:
            return super().load(environment, name, globals)


def _code(compiler: Environment, name: str, source: str) -> str:
    return compiler.compile(source, name, name, raw=True, defer_init=True)


def modules() -> dict[str, str]:
    """The code of each, by its file's name. A test holds this environment to the one that runs the code."""
    compiler = SandboxedEnvironment(autoescape=True, finalize=lambda value: value, **SYNTAX)
    compiler.intercepted_binops = GUARDED_OPERATORS
    compiler.filters["css_string"] = lambda _text: NotImplemented
    paths = [*TEMPLATES.glob("*.html"), *TEMPLATES.glob("*.css"), *TEMPLATES.glob("analyses/*.html")]
    sources = {path.relative_to(TEMPLATES).as_posix(): path.read_text("utf-8") for path in paths}
    return {
        ModuleLoader.get_module_filename(_identity(name, source)): _code(compiler, name, source)
        for name, source in sources.items()
    }


def compile_templates() -> None:
    shutil.rmtree(_FOLDER, ignore_errors=True)
    _FOLDER.mkdir()
    for file, code in modules().items():
        (_FOLDER / file).write_text(code, "utf-8")
