"""A local file or standard input: its bytes, its format and its checksum."""

import hashlib
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

from statreport.core.dataset import Origin
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import _, joined, readable
from statreport.core.options import nearest
from statreport.reading import limits

Format: TypeAlias = Literal[
    "text", "workbook", "statistica", "spss", "portable", "stata", "sas", "transport", "r", "parquet"
]

ZIP = b"PK\x03\x04"
STATISTICA = (b"\x80\x06", b"\x80\x08")
_SIGNATURES: dict[bytes, Format] = {
    ZIP: "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"PAR1\x15": "parquet",
    b"$FL2": "spss",
    b"$FL3": "spss",
    b"<stata_dta>": "stata",
    b"HEADER RECORD*******LIB": "transport",
    bytes(12) + b"\xc2\xea\x81\x60": "sas",
}
# These formats have no signature, or may lose it to damage. A workbook's suffix says nothing: text often carries it.
_SUFFIXES: dict[str, Format] = {
    ".por": "portable",
    ".dta": "stata",
    ".sas7bdat": "sas",
    ".parquet": "parquet",
    ".rds": "r",
    ".rda": "r",
    ".rdata": "r",
}
_ARCHIVES = (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a")
_DOCUMENTS = (b"%pdf-", b"<!doctype", b"<html", b"<?xml", b"<table", b"<meta", b"{\\rtf", b'{"', b"[{")


@frozen
class File:
    name: str
    path: Path | None
    size: int
    format: Format
    content: bytes | None  # of a stream, which can be read only once

    def open(self) -> BinaryIO:
        if self.content is None and self.path is not None:
            return self.path.open("rb")
        return BytesIO(self.content or b"")

    def read(self, size: int = -1) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def stamped(self, origin: Origin) -> Origin:
        return replace(origin, name=self.name, path=self.path, digest=self._digest)

    @cached_property
    def _digest(self) -> Callable[[], str | None]:
        """Hashing a large file costs a sixth of reading it, and a summary never prints the result."""
        if self.content is None and self.path and self.size > limits.HASHED_AT_ONCE_BYTES:
            return partial(_checksum, self.path, self.size, self.path.stat().st_mtime_ns)
        return partial(str, hashlib.sha256(self.read()).hexdigest())


@lru_cache
def _checksum(path: Path, size: int, modified: int) -> str | None:
    with suppress(OSError), path.open("rb") as stream:
        if (path.stat().st_size, path.stat().st_mtime_ns) == (size, modified):
            return hashlib.file_digest(stream, "sha256").hexdigest()
    return None


def open_file(source: str | os.PathLike[str]) -> File:
    content: bytes | None
    if source == "-":
        name, path, content = "stdin", None, _drained(sys.stdin.buffer, limits.LOADED_BYTES)
        size, start = len(content), content[:256]
    else:
        path = Path(os.path.expanduser(source))  # noqa: PTH111 - pathlib's raises on Excel's "~$" files
        name = readable(path.name or str(path))
        try:
            with path.open("rb") as stream:
                status = os.fstat(stream.fileno())
                content = None if stat.S_ISREG(status.st_mode) else _drained(stream, limits.LOADED_BYTES)
                size, start = (status.st_size, stream.read(256)) if content is None else (len(content), content[:256])
        except StatreportError:
            raise
        except (OSError, ValueError) as error:
            raise _unopened(path, os.fspath(source), error) from None
    if not size:
        raise empty(name)
    kind = _format(name, start)
    limits.check_bytes(size, limits.STREAMED_BYTES if kind in ("text", "parquet") else limits.LOADED_BYTES)
    return File(name, path and path.absolute(), size, kind, content)


def read_within(stream: BinaryIO, limit: int) -> bytes:
    content = BytesIO()
    while piece := stream.read(limits.MEGABYTE):
        content.write(piece)
        limits.check_bytes(content.tell(), limit)
    return content.getvalue()


_drained = lru_cache(1)(read_within)  # a report may read its table twice, and a stream can be read only once


def _unopened(path: Path, given: str, error: Exception) -> StatreportError:
    if "://" in given:
        return StatreportError(_("'{name}' is an address. Download the file and give its path.", name=given))
    if os.path.isdir(path):  # noqa: PTH112 - pathlib's raises on an impossible name
        return StatreportError(_("'{name}' is a folder. Give a data file in it.", name=given))
    if isinstance(error, PermissionError):
        message = _(
            "The file '{name}' can't be opened. Close it in other programs and check its permissions.", name=given
        )
        return StatreportError(message)
    try:
        hint = nearest(path.name, [neighbour.name for neighbour in path.parent.iterdir()][:2000])
    except (OSError, ValueError):
        hint = None
    message = joined([_("There is no file '{name}'.", name=given[:300]), hint or _("Check its name and folder.")])
    return StatreportError(message)


def _format(name: str, start: bytes) -> Format:
    suffix = Path(name).suffix.lower()
    if suffix in (".sta", ".stw") or start.startswith(STATISTICA):
        return "statistica"
    if kind := next((kind for mark, kind in _SIGNATURES.items() if start.startswith(mark)), _SUFFIXES.get(suffix)):
        return kind
    if start.startswith(_ARCHIVES):
        raise archive(name)
    if start.lstrip(b"\xef\xbb\xbf \t\r\n").lower().startswith(_DOCUMENTS):
        raise damaged(name)
    return "text"


def empty(name: str) -> StatreportError:
    return StatreportError(_("The file '{name}' holds no table. Check that it was saved with its data.", name=name))


def archive(name: str) -> StatreportError:
    return StatreportError(_("The file '{name}' is an archive. Unpack it and give the data file in it.", name=name))


def damaged(name: str) -> StatreportError:
    message = _(
        "The file '{name}' is damaged, protected by a password, or in a format that can't be read. "
        "Open it in the program that made it and save the table as XLSX or CSV.",
        name=name,
    )
    return StatreportError(message)


@contextmanager
def refusing_damage(file: File) -> Iterator[None]:
    """Around a format's library, which may fail on a damaged file with any exception, or with a Rust panic."""
    try:
        yield
    except (StatreportError, ImportError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:
        raise damaged(file.name) from error
