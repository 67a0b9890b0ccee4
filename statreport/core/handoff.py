"""The one way to hand work off. It is done in place, unless the command or the page has named a helper for its kind.

Only risky work has a helper from the start: a crash would take the user's whole Python session with it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import cache, partial
from typing import Any, Literal, TypeAlias, TypeVar

from statreport.core.cleanup import cleaning_up
from statreport.core.language import Text
from statreport.core.process import Process
from statreport.core.progress import track

Answer = TypeVar("Answer")
Item = TypeVar("Item")
Promise: TypeAlias = Callable[[], Answer]  # call it when the answer is needed

# "background" work spends its time outside Python, parsing or compressing. "risky" work may crash the interpreter.
Kind: TypeAlias = Literal["background", "drawing", "typesetting", "sniffing", "risky"]
Helper: TypeAlias = Callable[[partial[Any]], Promise[Any]]

_helpers: ContextVar[Mapping[Kind, Helper]] = ContextVar("helpers")


def current_helpers() -> Mapping[Kind, Helper]:
    return _helpers.get({"risky": new_process})


def hand_off(kind: Kind, function: Callable[..., Answer], *arguments: object) -> Promise[Answer]:
    """Without a helper, the function runs when its answer is first asked for."""
    task = partial(function, *arguments)
    helper = current_helpers().get(kind)
    return helper(task) if helper else cache(task)


def shared_out(function: Callable[[Item], Answer], items: Sequence[Item]) -> list[Answer]:
    """The answer for each item, in order. A background helper works on the later half meanwhile."""
    half = (len(items) + 1) // 2
    later = hand_off("background", lambda: list(map(function, items[half:])))
    return [*map(function, items[:half]), *later()]


def shared_in_rounds(function: Callable[[Item], Answer], items: Sequence[Item], task: Text) -> Iterator[Answer]:
    """As `shared_out`, a tenth at a time, so that progress is shown and few answers are held at once."""
    starts = range(0, len(items), step := 2 * (len(items) // 20 + 1))
    for start in track(starts, task, len(starts)):
        yield from shared_out(function, items[start : start + step])


@contextmanager
def helped_by(helpers: Mapping[Kind, Helper]) -> Iterator[None]:
    token = _helpers.set({"risky": new_process, **helpers})
    try:
        yield
    finally:
        _helpers.reset(token)


def new_thread(task: Callable[[], Answer]) -> Promise[Answer]:
    """A thread for each task, so that one task may wait for another."""
    thread = ThreadPoolExecutor(1)
    answer = thread.submit(copy_context().run, task)
    thread.shutdown(wait=False)
    return answer.result


def new_process(task: Callable[[], Answer]) -> Promise[Answer]:
    """A crash becomes a `ProcessDiedError`."""

    def answer() -> Answer:
        with cleaning_up() as cleanup:
            process = Process()
            cleanup.callback(process.close)
            return process.call(task)

    return cache(answer)
