"""What the server keeps for each browser tab: its last few outputs."""

import os
import secrets
import shutil
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.recipe.bundle import safe_name
from statreport.web.workers import Workers

MOST_TABS = 100
SECONDS_TO_RETURN = 20  # a download may still be on its way
SECONDS_UNUSED = 24 * 3600  # for a tab that couldn't say that it was closing

_KEPT_OUTPUTS = 4


@dataclass(eq=False)
class Tab:
    folder: Path
    expires: float = 0.0
    outputs: dict[str, Path] = field(default_factory=dict)  # by the secret in their address

    def new_output(self, name: str) -> tuple[str, Path]:
        """A place for a file, and the secret that fetches it. The oldest outputs make room."""
        for old in list(self.outputs)[: 1 - _KEPT_OUTPUTS]:
            shutil.rmtree(self.outputs.pop(old).parent, ignore_errors=True)
        secret = secrets.token_urlsafe()
        folder = self.folder / secrets.token_hex(4)
        folder.mkdir()
        self.outputs[secret] = folder / safe_name(name)
        return secret, self.outputs[secret]


class Tabs:
    """A tab is known by a secret that only it holds. A cookie would be sent to every other port of this computer."""

    def __init__(self, folder: Path, workers: Workers) -> None:
        self._folder = folder
        self._workers = workers
        self._tabs: dict[str, Tab] = {}
        self._lock = threading.Lock()

    def open(self) -> tuple[str, Tab]:
        """Every page load is a new tab."""
        with self._lock:
            unused = next((secret for secret, tab in self._tabs.items() if not tab.outputs), None)
            if len(self._tabs) >= MOST_TABS and unused:  # its page would open another by itself
                shutil.rmtree(self._tabs.pop(unused).folder, ignore_errors=True)
            if len(self._tabs) >= MOST_TABS:
                raise StatreportError(_("Too many tabs are open. Close some, and reload this one in a minute."))
            secret, tab = secrets.token_urlsafe(), Tab(self._folder / secrets.token_hex(6))
            tab.folder.mkdir()
            tab.expires = time.monotonic() + SECONDS_UNUSED
            self._tabs[secret] = tab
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
