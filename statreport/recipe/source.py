"""A recipe's text: decoding it, parsing it, and finding the line that a message is about."""

import codecs
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from statreport.core.errors import RECIPE, StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, Text, _, joined

BACKSLASH = _(
    "Between double quotes a backslash has a special meaning. Write paths with /, or put the text in single quotes."
)
_LARGEST = 10 * 2**20
_HEADER = re.compile(r"\s*\[+\s*([\w-]+)\s*(?:\.\s*([\w-]+)[^\]]*)?\]+\s*(#.*)?")
_KEY = re.compile(r"""\s*["']?([^="'.]+?)["']?\s*[=.]""")
_LONG_TEXT = re.compile(r"""("{3}|'{3}).*?\1""", re.DOTALL)


@frozen
class Source:
    path: Path
    text: str

    def parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text)
        except (ValueError, RecursionError) as error:
            lines = self.text.rstrip("\n").split("\n")
            found = re.search(r"at line (\d+)", str(error))
            number = min(int(found[1]), len(lines)) if found else len(lines)
            problem = _("This is not valid TOML: {reason}.", reason=re.sub(r" \(at .*", "", str(error)))
            raise self._error(number, joined([problem, _syntax_hint(lines[number - 1], str(error))])) from None

    @contextmanager
    def within(self, table: str, index: int = 0) -> Iterator[None]:
        """Add the place to errors about a table, or about the top of the file when `table` is empty."""
        try:
            yield
        except StatreportError as error:
            raise self._error(self._line(table, index, error.option), RECIPE.of(error.message), error.option) from None

    def _error(self, line: int | None, problem: Text, option: str | None = None) -> StatreportError:
        if line is None:
            return StatreportError(joined([str(self.path), problem], ": "), option)
        message = _("{file}, line {line}: {problem}", file=str(self.path), line=str(line), problem=problem)
        return StatreportError(message, option)

    def _line(self, table: str, index: int, key: str | None) -> int | None:
        """The key's line, or else that of its table's header. The parser itself keeps no positions."""
        text = _LONG_TEXT.sub(lambda long: "\n" * long[0].count("\n"), self.text)
        current, headers = "", []
        for number, line in enumerate(text.split("\n"), 1):
            if header := _HEADER.fullmatch(line):
                current, name = header[1], header[2]
                if current == table and not name:
                    headers.append(number)
                if not table and current == key:
                    return number
            else:
                name = (found := _KEY.match(line)) and found[1]
            if key and name == key and current == table and max(len(headers), 1) == index + 1:
                return number
        return headers[index] if index < len(headers) else None


@contextmanager
def opening(shown_as: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise StatreportError(_("The recipe '{path}' doesn't exist.", path=shown_as)) from None
    except OSError as error:
        message = _("The recipe '{path}' can't be read ({reason}).", path=shown_as, reason=error.strerror)
        raise StatreportError(message) from None


def read_source(path: Path, shown_as: Path) -> Source:
    with opening(shown_as), path.open("rb") as file:
        content = file.read(_LARGEST + 1)
    if len(content) > _LARGEST or path.suffix.lower() not in (".toml", ".txt", ""):
        message = _("'{path}' is not a recipe. Give a .toml file, such as --save-recipe writes.", path=str(shown_as))
        raise StatreportError(message)
    encoding = "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return Source(shown_as, content.decode(encoding).replace("\r\n", "\n"))
    except UnicodeDecodeError:
        message = _("The recipe '{path}' is not in UTF-8. Save it again, choosing that encoding.", path=str(shown_as))
        raise StatreportError(message) from None


def _syntax_hint(line: str, reason: str) -> Message:
    if "\\" in line:
        return BACKSLASH
    if re.search("[“”„‘’]", line):
        return _('Use straight quotes ("), not typographic ones.')
    if line.strip() == "[step]":
        return _("Begin each step with [[step]], in double brackets.")
    if "overwrite" in reason or "twice" in reason:
        return _("A key or a table may be given only once.")
    return _('Put text, and names with spaces, dots or accents, in quotes: "name" = "text".')
