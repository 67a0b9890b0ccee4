"""Files are written whole or not at all, and never over the data."""

import os
import secrets
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from statreport.core.cleanup import cleaning_up
from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.core.report_options import ReportOptions
from statreport.core.resources import own_template_files
from statreport.formats import SUFFIXES

Writer: TypeAlias = Callable[[BinaryIO], object]

_STANDARD_INPUT = 0  # its descriptor; the shell may have opened a file on it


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
    with cleaning_up() as undo:
        for place in (*reversed(folder.parents), folder):
            if not os.path.lexists(place):
                undo.callback(_remove, place)
        with _explained(folder):
            folder.mkdir(parents=True, exist_ok=True)
        yield
        undo.pop_all()


def check_target(path: Path, inputs: Iterable[Path], folder_to_come: Path | None = None) -> None:
    with _explained(path):
        if not path.parent.is_dir() and not (folder_to_come and folder_to_come.is_relative_to(path.parent)):
            message = _("The folder '{path}' doesn't exist. Create it, or write elsewhere.", path=str(path.parent))
            raise StatreportError(message, "output")
        if path.is_dir():
            raise StatreportError(_("'{path}' is a folder. Give the name of a file.", path=str(path)), "output")
        if _is_special(path):
            message = _("'{path}' is a pipe or a device. Give the name of an ordinary file.", path=str(path))
            raise StatreportError(message, "output")
        if _is_same(path, _STANDARD_INPUT) or any(_is_same(path, source) for source in inputs):
            message = _("'{path}' is an input, and is never overwritten. Choose another name.", path=str(path))
            raise StatreportError(message, "output")


def _is_special(path: Path) -> bool:
    """What is written to a pipe or a device can't be taken back, and replacing one would destroy it."""
    if os.path.abspath(path).startswith("\\\\.\\"):  # noqa: PTH100 - so Windows spells devices such as con and nul
        return True
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        return False


def _is_same(path: Path, source: Path | int) -> bool:
    try:
        return os.path.samefile(path, source)  # noqa: PTH121 - pathlib's takes no descriptor
    except (OSError, ValueError):
        return False


def save_all(writers: Mapping[Path, Writer]) -> None:
    """Write each file beside its target, and move them into place only when all are complete."""
    drafts: dict[Path, Path] = {}
    with cleaning_up() as cleanup:
        for path, write in writers.items():
            target = path.resolve()  # through a link, as an ordinary write would go
            name = f".statreport-{os.getpid()}-{secrets.token_hex(6)}.part"
            draft = drafts.setdefault(target, target.with_name(name))
            with _explained(path):
                cleanup.callback(_remove, draft)
                with cleanup.enter_context(draft.open("wb")) as file:  # Windows deletes no open file
                    write(file)
                if target.exists():
                    os.close(os.open(target, os.O_WRONLY))  # a rename would replace even a read-only file
                    shutil.copymode(target, draft)
        _move_into_place(drafts)


def _move_into_place(drafts: Mapping[Path, Path]) -> None:
    """On Windows any reader of a file blocks its replacement, so the old files are kept until the last has moved."""
    with cleaning_up() as undo:
        for target, draft in drafts.items():
            with _explained(target):
                if not target.exists():
                    undo.callback(_remove, target)
                elif len(drafts) > 1:
                    undo.callback(_put_back, draft.with_suffix(".old"), target)
                    target.replace(draft.with_suffix(".old"))
                draft.replace(target)
        undo.pop_all()
        for draft in drafts.values():
            undo.callback(_remove, draft.with_suffix(".old"))


def remove_drafts(folders: Iterable[Path], process: int) -> None:
    """Those of a process that crashed."""
    for folder in folders:
        for draft in folder.glob(f".statreport-{process}-*.part"):
            _remove(draft)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.rmdir() if path.is_dir() else path.unlink()


def _put_back(old: Path, target: Path) -> None:
    with suppress(OSError):
        old.replace(target)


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
