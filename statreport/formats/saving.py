"""Files are written whole or not at all, and never over the data."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.core.report_options import ReportOptions
from statreport.core.resources import own_template_files
from statreport.formats import SUFFIXES

Writer: TypeAlias = Callable[[BinaryIO], object]


def format_of(path: Path, option: str = "output") -> str:
    known = {suffix.lower(): name for suffix, name in SUFFIXES.items()}
    if path.suffix.lower() not in known:
        message = _(
            "The name '{path}' doesn't tell the format. End it with one of: {suffixes}",
            path=str(path),
            suffixes=" ".join(SUFFIXES),
        )
        raise StatreportError(message, option)
    return known[path.suffix.lower()]


def read_by(options: ReportOptions) -> list[Path]:
    """The user's own files that a report reads: the logo and the templates."""
    templates = own_template_files(options.templates).values() if options.templates else []
    return [*filter(None, [options.logo]), *templates]


def check_folder(path: Path) -> None:
    with _explained(path):
        if not next(place for place in (path, *path.parents) if place.exists()).is_dir():
            raise StatreportError(_("'{path}' is a file. Give the name of a folder.", path=str(path)), "figures")


@contextmanager
def made_for_now(folder: Path) -> Iterator[None]:
    """Make a folder, and take it away again if what was to be written in it fails."""
    check_folder(folder)
    missing = [place for place in (folder, *folder.parents) if not place.exists()]
    try:
        with _explained(folder):
            folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        for place in missing:
            with suppress(OSError):
                place.rmdir()
        raise


def check_target(path: Path, inputs: Iterable[Path], folder_to_come: Path | None = None) -> None:
    with _explained(path):
        if path.is_dir():
            raise StatreportError(_("'{path}' is a folder. Give the name of a file.", path=str(path)), "output")
        if not path.parent.is_dir() and not (folder_to_come and folder_to_come.is_relative_to(path.parent)):
            message = _("The folder '{path}' doesn't exist. Create it, or write elsewhere.", path=str(path.parent))
            raise StatreportError(message, "output")
        if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
            message = _("'{path}' is an input, and is never overwritten. Choose another name.", path=str(path))
            raise StatreportError(message, "output")


def save_all(writers: Mapping[Path, Writer]) -> None:
    """Write each file beside its target, and move them into place only when all are complete."""
    drafts: dict[Path, Path] = {}
    try:
        for path, write in writers.items():
            target = path.resolve()  # through a link, as an ordinary write would go
            draft = drafts.setdefault(target, target.with_name(f".statreport-{secrets.token_hex(6)}.part"))
            with _explained(path), draft.open("wb") as file:
                write(file)
        for target, draft in drafts.items():
            if target.exists():
                # A file that is read-only, or open in Word, must stop us before any other is replaced.
                with _explained(target):
                    os.close(os.open(target, os.O_WRONLY))
                    shutil.copymode(target, draft)
        for target, draft in drafts.items():
            with _explained(target):
                draft.replace(target)
    finally:
        for draft in drafts.values():
            if draft.exists():
                draft.unlink()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = _(
            "'{path}' can't be written ({reason}). Close it if it is open in another program, or write elsewhere.",
            path=str(path),
            reason=error.strerror or str(error),
        )
        raise StatreportError(message, "output") from error
