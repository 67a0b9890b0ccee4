"""What the server keeps for each browser tab: its uploads and its last few outputs."""

import os
import re
import secrets
import shutil
import threading
import time
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Literal, TypeAlias

from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.web.workers import Workers

MEGABYTE = 2**20
LARGEST_UPLOAD = 500 * MEGABYTE
LARGEST_LOGO = 10 * MEGABYTE
MOST_TABS = 100
SECONDS_TO_RETURN = 20  # a reload or a change of language also closes the page
SECONDS_UNUSED = 24 * 3600  # for a tab that couldn't say that it was closing

Slot: TypeAlias = Literal["data", "logo"]

_KEPT_OUTPUTS = 4
_LONGEST_NAME = 100  # in bytes; Windows limits the whole path
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"|?*]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)


def safe_name(name: str) -> str:
    """The name without its folders, and possible on every system. Accents stay, because the report prints it."""
    name = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    name = _FORBIDDEN.sub("_", name).strip(". ") or "data"
    stem, suffix = Path(name).stem, Path(name).suffix[:12]
    name = stem.encode()[:_LONGEST_NAME].decode(errors="ignore") + suffix
    return f"_{name}" if _DEVICE.match(name) else name


@dataclass(eq=False)
class Tab:
    folder: Path
    expires: float = 0.0
    uploads: dict[Slot, Path] = field(default_factory=dict)
    outputs: dict[str, Path] = field(default_factory=dict)  # by the secret in their address

    def store(self, slot: Slot, name: str, content: IO[bytes]) -> None:
        path = self._new_folder() / safe_name(name)
        try:
            with path.open("wb") as file:
                shutil.copyfileobj(content, file, MEGABYTE)
        except OSError as error:
            shutil.rmtree(path.parent, ignore_errors=True)
            message = _("The file can't be stored ({reason}). Free some space on the disk.", reason=error.strerror)
            raise StatreportError(message) from None
        self.discard(slot)
        self.uploads[slot] = path

    def discard(self, slot: Slot) -> None:
        if path := self.uploads.pop(slot, None):
            shutil.rmtree(path.parent, ignore_errors=True)

    def inherit(self, other: "Tab") -> None:
        for slot, path in list(other.uploads.items()):
            copy = self._new_folder() / path.name
            try:
                copy.hardlink_to(path)
            except OSError:
                shutil.copyfile(path, copy)
            self.uploads[slot] = copy

    def new_output(self, name: str) -> tuple[str, Path]:
        """A place for a file, and the secret that fetches it. The oldest outputs make room."""
        for old in list(self.outputs)[: 1 - _KEPT_OUTPUTS]:
            shutil.rmtree(self.outputs.pop(old).parent, ignore_errors=True)
        secret = secrets.token_urlsafe()
        self.outputs[secret] = self._new_folder() / safe_name(name)
        return secret, self.outputs[secret]

    def _new_folder(self) -> Path:
        folder = self.folder / secrets.token_hex(4)
        folder.mkdir()
        return folder


class Tabs:
    """A tab is known by a secret that only it holds. A cookie would be sent to every other port of this computer."""

    def __init__(self, folder: Path, workers: Workers) -> None:
        self._folder = folder
        self._workers = workers
        self._tabs: dict[str, Tab] = {}
        self._lock = threading.Lock()

    def open(self, predecessor: str) -> tuple[str, Tab]:
        """Every page load is a new tab. One that was reloaded or duplicated starts with its predecessor's uploads."""
        with self._lock:
            unused = next((secret for secret, tab in self._tabs.items() if not tab.uploads), None)
            if len(self._tabs) >= MOST_TABS and unused:  # its page would open another by itself
                shutil.rmtree(self._tabs.pop(unused).folder, ignore_errors=True)
            if len(self._tabs) >= MOST_TABS:
                raise StatreportError(_("Too many tabs are open. Close some, and reload this one in a minute."))
            secret, tab = secrets.token_urlsafe(), Tab(self._folder / secrets.token_hex(6))
            tab.folder.mkdir()
            tab.expires = time.monotonic() + SECONDS_UNUSED
            self._tabs[secret] = tab
            if predecessor in self._tabs:
                tab.inherit(self._tabs[predecessor])
        return secret, tab

    def find(self, secret: str) -> Tab | None:
        with self._lock:
            if tab := self._tabs.get(secret):
                tab.expires = time.monotonic() + SECONDS_UNUSED
        return tab

    def output(self, secret: str) -> Path | None:
        with self._lock:
            return next(filter(None, (tab.outputs.get(secret) for tab in self._tabs.values())), None)

    def close(self, tab: Tab) -> None:
        tab.expires = time.monotonic() + SECONDS_TO_RETURN
        self._workers.cancel(tab)

    def sweep(self) -> None:
        """Delete what closed tabs have left."""
        with self._lock:
            expired = [secret for secret, tab in self._tabs.items() if tab.expires < time.monotonic()]
            gone = [self._tabs.pop(secret) for secret in expired]
        for tab in gone:
            self._workers.forget(tab)
            shutil.rmtree(tab.folder, ignore_errors=True)
        with suppress(OSError):
            os.utime(self._folder)
