"""Frozen dataclasses that are quick to define. A small report loads over a hundred."""

from dataclasses import FrozenInstanceError, dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform

Made = TypeVar("Made")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[Made]) -> type[Made]:
    """As `dataclass(frozen=True)`, which would compile these methods for each class and work out a docstring."""
    shared = {"__eq__": _is_equal, "__hash__": _hash, "__repr__": _repr, "__doc__": cls.__name__}
    for name, member in (shared | {"__setattr__": _set_once, "__delattr__": _set_once}).items():
        if vars(cls).get(name) is None:
            setattr(cls, name, member)
    return dataclass(eq=False, repr=False)(cls)


def _set_once(self: Any, name: str, value: object = None) -> None:
    if name in self.__dict__ or name not in self.__dataclass_fields__:
        raise FrozenInstanceError(f"cannot change {name!r}")
    self.__dict__[name] = value


def _compared(self: Any) -> tuple[Any, ...]:
    return tuple(getattr(self, each.name) for each in fields(self) if each.compare)


def _is_equal(self: Any, other: Any) -> Any:
    return _compared(self) == _compared(other) if type(other) is type(self) else NotImplemented


def _hash(self: Any) -> int:
    return hash(_compared(self))


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
