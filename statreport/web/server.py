"""Starting and stopping: the socket, the browser, the signals."""

import errno
import logging
import signal
import socket
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from waitress.server import create_server

from statreport.core.cleanup import stop_signals
from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.web.app import create_app
from statreport.web.keeping import LARGEST_UPLOAD, too_large
from statreport.web.keys import Keys
from statreport.web.library import Library
from statreport.web.opening import open_into
from statreport.web.scratch import scratch_folder
from statreport.web.tabs import Tabs
from statreport.web.workers import Workers

USUAL_PORT = 8470
_LOOPBACK = "127.0.0.1"
_LAST_PORT = 65535
_THREADS = 16  # a running job holds one, and a request to cancel it must find another
_SECONDS_BETWEEN_SWEEPS = 5
_SWEEPS_BETWEEN_TIDYING = 720


def serve_until_stopped(port: int | None, open_browser: bool, file: Path | None) -> None:
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        listener = stack.enter_context(_listener(port))
        library, keys = Library(), Keys()
        given = _opened(library, file) if file else {}
        folder = stack.enter_context(scratch_folder())
        workers = stack.enter_context(closing(Workers(folder)))
        stack.enter_context(_stopping_on_signals(workers))
        tabs = Tabs(folder, workers)
        stack.enter_context(_sweeping(tabs, library))
        port = listener.getsockname()[1]
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        app = create_app(tabs, workers, library, keys, port, given)
        server = create_server(app, sockets=[listener], threads=_THREADS, max_request_body_size=LARGEST_UPLOAD + 1)
        address = f"http://{_LOOPBACK}:{port}/#{'open&' if file else ''}key="
        print(_("The page is at {address}", address=address + keys.printed), flush=True)
        print(_("Keep this window open while you work. To quit, close it or press Ctrl+C."), flush=True)
        print(_("Your work is kept in {folder}", folder=str(library.folder)), flush=True)
        if open_browser:
            # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address + keys.for_browser], daemon=True).start()
        server.run()


def _opened(library: Library, file: Path) -> dict[str, Any]:
    if file.is_file() and file.stat().st_size > LARGEST_UPLOAD:
        raise StatreportError(too_large(LARGEST_UPLOAD))
    piece = library.create()
    try:
        return {"id": piece.id, "notes": list(map(str, open_into(piece, file)))}
    except StatreportError:
        piece.delete()
        raise


def _listener(port: int | None) -> socket.socket:
    if port is not None and not 0 <= port <= _LAST_PORT:
        raise StatreportError(_("A port is a number from 1 to {last}.", last=str(_LAST_PORT)), "port")
    try:
        # Unlike the server's own socket, this one never shares a port that is in use on Windows.
        return socket.create_server((_LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listener(0)
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port {port} is taken, perhaps by another statreport. Choose another with --port, or leave it out.",
                port=str(port),
            )
        else:
            message = _("Port {port} may not be used. Choose another with --port, or leave it out.", port=str(port))
        raise StatreportError(message, "port") from None


@contextmanager
def _sweeping(tabs: Tabs, library: Library) -> Iterator[None]:
    stopped = threading.Event()

    def sweep() -> None:
        for turn in count():
            if turn % _SWEEPS_BETWEEN_TIDYING == 0:
                library.tidy()
            if stopped.wait(_SECONDS_BETWEEN_SWEEPS):
                return
            tabs.sweep()

    threading.Thread(target=sweep, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


@contextmanager
def _stopping_on_signals(workers: Workers) -> Iterator[None]:
    """A closed terminal or a `kill` cleans up as Ctrl-C does."""

    def stop(_number: int, _frame: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)  # a second Ctrl-C would leave the files behind
        workers.close()  # or the server would wait for the running jobs
        raise KeyboardInterrupt

    numbers = stop_signals() if threading.current_thread() is threading.main_thread() else []
    earlier = {number: signal.signal(number, stop) for number in numbers}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
