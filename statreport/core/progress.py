"""Long work says how far it is; an entry point decides whether anyone is shown."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

from statreport.core.language import Text

Item = TypeVar("Item")
Listener: TypeAlias = Callable[[Text, float], None]

_listener: ContextVar[Listener | None] = ContextVar("progress", default=None)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def advance(task: Text, done: float) -> None:
    """Say that the share `done`, from 0 to 1, of a task is finished."""
    if listener := _listener.get():
        listener(task, min(done, 1.0))


def track(items: Iterable[Item], task: Text, total: int) -> Iterator[Item]:
    for index, item in enumerate(items):
        advance(task, index / max(total, 1))
        yield item
    advance(task, 1.0)
