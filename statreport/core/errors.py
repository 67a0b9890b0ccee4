"""The failures that users can cause and mend."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from statreport.core.frozen import frozen
from statreport.core.language import Setting, Text, Wording

_step: ContextVar[int | None] = ContextVar("step", default=None)


@contextmanager
def in_step(index: int) -> Iterator[None]:
    """Errors made meanwhile hold this index among a report's analyses, even those that are never raised past it."""
    token = _step.set(index)
    try:
        yield
    finally:
        _step.reset(token)


@frozen
class _Assignments(Wording):
    sign: str
    constant: Callable[[int], str]

    def setting(self, setting: Setting) -> str:
        name, value = setting.name, setting.value
        if value is None:
            return f"'{name}'"
        return name + self.sign + (f'"{value}"' if isinstance(value, str) else self.constant(value))


PYTHON = _Assignments("=", str)
RECIPE = _Assignments(" = ", lambda value: str(value).lower())


class StatreportError(ValueError):
    """A problem with the data or the options. The message names the cause and the cure."""

    def __init__(self, message: Text, option: str | None = None) -> None:
        super().__init__(message, option)
        self.message = message
        self.option = option  # the option to change, so that a form can point at its field
        self.step = _step.get()

    def __str__(self) -> str:
        return PYTHON.of(self.message)  # the other entry points word `message` themselves


class NotComputableError(StatreportError):
    """A method doesn't exist for these data. In a larger report only its section or table gives way."""
