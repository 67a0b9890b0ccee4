"""The work that is kept between visits, in the user's own data folder: a folder for each piece."""

import hashlib
import os
import re
import secrets
import shutil
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, BinaryIO

from platformdirs import user_data_path
from pydantic import BaseModel, ValidationError

from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import _
from statreport.formats.saving import save_all
from statreport.recipe.bundle import safe_name
from statreport.web.work import File, Work

FOLDER_VARIABLE = "STATREPORT_DATA_DIR"
SECONDS_TO_UNDO = 24 * 3600  # for so long a file stays after the work last used it
GUESTS_BYTES = 2**30

_GUEST = "g"
_ID = re.compile(rf"{_GUEST}?[0-9a-f]{{32}}")


class Revision(BaseModel):
    """Which page saved the work, and which of its changes that was."""

    page: str = ""
    change: int = 0


class Saved(BaseModel):
    work: Work
    revision: Revision = Revision()
    format: int = 1


@contextmanager
def _storing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = _("The file can't be stored ({reason}). Free some space on the disk.", reason=error.strerror)
        raise StatreportError(message) from None


@frozen
class Piece:
    """Its id is a secret: whoever knows it may read and change the work."""

    folder: Path

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def record(self) -> Path:
        return self.folder / "work.json"

    def read(self) -> Saved | None:
        """None until it is first saved, and if it is damaged."""
        with suppress(OSError, ValidationError):
            return Saved.model_validate_json(self.record.read_bytes())
        return None

    def write(self, saved: Saved) -> None:
        def to_disk(file: BinaryIO) -> None:
            file.write(saved.model_dump_json(indent=1).encode())
            _flush(file)

        for path in self._used(self.read()):
            with suppress(OSError):
                os.utime(path.parent)
        save_all({self.record: to_disk})

    def store(self, name: str, content: IO[bytes]) -> File:
        """A file never changes, so an earlier state of the work finds its own. The same one again takes no room."""
        name = safe_name(name)
        with _storing(), tempfile.TemporaryDirectory(dir=self.folder) as draft:
            with Path(draft, name).open("w+b") as file:
                shutil.copyfileobj(content, file)
                _flush(file)
                file.seek(0)
                digest = hashlib.file_digest(file, lambda: hashlib.sha256(name.encode()))
            stored = File(id=digest.hexdigest()[:16], name=name)
            path = self._place(stored)
            path.parent.mkdir(exist_ok=True)
            if not path.exists():
                Path(draft, name).replace(path)
            os.utime(path.parent)
        return stored

    def store_copy(self, path: Path) -> File:
        try:
            content = path.open("rb")
        except OSError as error:
            message = _("'{path}' can't be opened ({reason}).", path=path, reason=error.strerror)
            raise StatreportError(message) from None
        with content:
            return self.store(path.name, content)

    def path(self, file: File) -> Path:
        if not file.id or not self._place(file).is_file():
            raise StatreportError(_("The file '{name}' is no longer kept. Choose it again.", name=file.name))
        return self._place(file)

    def discard(self, file: File) -> None:
        shutil.rmtree(self._place(file).parent, ignore_errors=True)

    def delete(self) -> None:
        with _storing():
            self.record.unlink(missing_ok=True)
        shutil.rmtree(self.folder, ignore_errors=True)  # what Windows holds open goes with the next tidying

    def tidy(self) -> None:
        """Delete the files that are too old to be brought back by Undo."""
        saved = self.read()
        if self.record.exists() and saved is None:
            return
        needed = {self.record, *(path.parent for path in self._used(saved))}
        is_old = _is_old(self.folder)
        for path in set(self.folder.iterdir()) - needed:
            if _is_old(path):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        if is_old and saved is None:
            self.folder.rmdir()

    def _place(self, file: File) -> Path:
        return self.folder / file.id / safe_name(file.name)

    def _used(self, saved: Saved | None) -> list[Path]:
        return [self._place(file) for file in (saved.work.data, saved.work.logo) if file and file.id] if saved else []


def _flush(file: IO[bytes]) -> None:
    """To the disk itself, so that it survives a loss of power."""
    file.flush()
    os.fsync(file.fileno())


def _is_old(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > SECONDS_TO_UNDO


class Library:
    def __init__(self) -> None:
        home = Path(os.environ.get(FOLDER_VARIABLE) or user_data_path("statreport", appauthor=False))
        self.folder = home.absolute() / "work"
        self._lock = threading.Lock()
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            self.folder.chmod(0o700)
        except OSError as error:
            message = _(
                "Your work can't be kept in '{path}' ({reason}). Name another folder in the variable {variable}.",
                path=str(self.folder),
                reason=error.strerror,
                variable=FOLDER_VARIABLE,
            )
            raise StatreportError(message) from None

    def create(self, *, for_guest: bool = False) -> Piece:
        """A guest is a page that was opened without the server's key, perhaps by another user of the computer."""
        piece = Piece(self.folder / (_GUEST * for_guest + secrets.token_hex(16)))
        with _storing():
            piece.folder.mkdir()
        return piece

    def check_room_for_guests(self) -> None:
        size = 0
        for path in self.folder.glob(f"{_GUEST}*/**/*"):
            with suppress(OSError):
                size += path.stat().st_size
        if size > GUESTS_BYTES:
            raise StatreportError(_("There is no more room. Open the whole address that statreport's window shows."))

    def find(self, id: str) -> Piece | None:
        return Piece(self.folder / id) if _ID.fullmatch(id) and (self.folder / id).is_dir() else None

    def pieces(self, ids: Iterable[str] | None = None) -> list[Piece]:
        """Those with these ids, or else all."""
        return list(filter(None, map(self.find, (path.name for path in self.folder.iterdir()) if ids is None else ids)))

    def save(self, piece: Piece, saved: Saved, seen: Revision) -> Piece:
        """Where it was saved: in a copy, if another page has saved since the revision that this one has `seen`."""
        with self._lock:
            stored = piece.read()
            if stored and stored.revision.page == saved.revision.page:
                if stored.revision.change > saved.revision.change:  # overtaken on its way
                    return piece
            elif stored and stored.revision != seen and stored.work != saved.work:
                piece = self.copy(piece)
            piece.write(saved)
        return piece

    def copy(self, piece: Piece) -> Piece:
        """Of its files alone."""
        if for_guest := piece.id.startswith(_GUEST):
            self.check_room_for_guests()
        copy = self.create(for_guest=for_guest)
        with _storing():
            for path in piece.folder.glob("[0-9a-f]*/*"):
                (copy.folder / path.parent.name).mkdir()
                target = copy.folder / path.relative_to(piece.folder)
                try:
                    target.hardlink_to(path)
                except OSError:
                    shutil.copyfile(path, target)
        return copy

    def tidy(self) -> None:
        with self._lock, suppress(OSError):
            for piece in self.pieces():
                with suppress(OSError):
                    piece.tidy()
