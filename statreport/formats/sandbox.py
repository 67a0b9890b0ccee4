"""What a template may touch. A recipe's templates may come from a stranger, and ours run under the same rules.

A template reads the public data of statreport's own objects and gets it as plain values. Any other object has no
attributes for it, and it can call only macros, a few methods of texts and dicts, and functions marked `for_templates`.
"""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from jinja2.environment import TemplateModule
from jinja2.exceptions import SecurityError
from jinja2.runtime import BlockReference, Context, LoopContext, Macro, TemplateReference, Undefined
from jinja2.sandbox import SandboxedEnvironment
from jinja2.utils import Namespace

from statreport.formats.precompiled import GUARDED_OPERATORS

Function = TypeVar("Function", bound=Callable[..., Any])

METHODS: dict[type, frozenset[str]] = {
    str: frozenset(["capitalize", "endswith", "lower", "replace", "split", "startswith", "strip", "title", "upper"]),
    dict: frozenset(["get", "items", "keys", "values"]),
    LoopContext: frozenset(["changed", "cycle"]),
}
_JINJA_OBJECTS = (LoopContext, Namespace, TemplateModule, TemplateReference)
_JINJA_CALLABLES = (Macro, BlockReference, LoopContext)
_PLAIN = (str, int, list, tuple)
_INDEXABLE = (list, tuple, dict, str, range, TemplateReference)
_HIDDEN = ("_", "model_")  # private names, and the machinery of pydantic
_LARGEST_POWER, _LONGEST_REPEAT = 1000, 100_000


def for_templates(function: Function) -> Function:
    """Lets templates call it. It must touch no file, whatever it is given."""
    function.for_templates = True  # type: ignore[attr-defined]
    return function


class Frame:
    """A table of numbers without a DataFrame's methods, some of which write files. `frame["p"]` is a column."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self._frame = frame
        self.shape, self.size = frame.shape, frame.size

    @property
    def columns(self) -> list[Any]:
        return self._frame.columns.tolist()

    @property
    def index(self) -> list[Any]:
        return self._frame.index.tolist()

    @property
    def cells(self) -> list[float]:
        """Row by row."""
        return list(self._frame.to_numpy(dtype=float).ravel().tolist())

    def __len__(self) -> int:
        return len(self._frame)

    def __getitem__(self, column: Any) -> Any:
        return plain(self._frame[column])

    def __iter__(self) -> Any:
        return iter(self.columns)


class Factor:
    """A column of categories. Codes count from 1, and a gap is None."""

    def __init__(self, column: "pd.Series[Any]") -> None:
        self._column = column
        self.name, self.levels = str(column.name), column.cat.categories.astype(str).tolist()

    @property
    def codes(self) -> list[int | None]:
        return [code + 1 or None for code in self._column.cat.codes.tolist()]


def plain(value: Any) -> Any:
    """Arrays become lists, with None for a gap in a column, and a path becomes its last name."""
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, pd.DataFrame) or (isinstance(value, np.ndarray) and value.ndim == 2):
        return Frame(pd.DataFrame(value, copy=False))
    if isinstance(value, pd.Series):
        is_factor = isinstance(value.dtype, pd.CategoricalDtype)
        return Factor(value) if is_factor else [None if pd.isna(cell) else cell for cell in value.tolist()]
    if isinstance(value, np.ndarray | np.generic | pd.Index):
        return value.tolist()
    return value.name if isinstance(value, PurePath) else value


def _is_ours(value: object) -> bool:
    return type(value).__module__.startswith("statreport.")


def _is_listed_method(owner: object, name: str) -> bool:
    return any(isinstance(owner, kind) and name in names for kind, names in METHODS.items())


class Sandbox(SandboxedEnvironment):
    intercepted_binops = GUARDED_OPERATORS

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.globals = {name: self.globals[name] for name in ("dict", "namespace", "range")}
        self._builtins = tuple(self.globals.values())

    def getattr(self, obj: Any, attribute: str) -> Any:
        is_open = (_is_ours(obj) or isinstance(obj, _JINJA_OBJECTS)) and not attribute.startswith(_HIDDEN)
        if (is_open and hasattr(obj, attribute)) or _is_listed_method(obj, attribute):
            return self._checked(obj, attribute, getattr(obj, attribute))
        return self._item(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        is_name = isinstance(argument, str) and not isinstance(obj, dict | Frame)
        return self.getattr(obj, argument) if is_name else self._item(obj, argument)

    def _item(self, obj: Any, key: Any) -> Any:
        if isinstance(obj, (_INDEXABLE, Frame)):
            try:
                return self._checked(obj, key, obj[key])
            except (TypeError, LookupError):
                pass
        return self.undefined(obj=obj, name=key)

    def _checked(self, owner: Any, name: Any, value: Any) -> Any:
        is_unsafe = callable(value) and not self.is_safe_callable(value)
        return self.unsafe_undefined(owner, name) if is_unsafe else plain(value)

    def is_safe_callable(self, obj: Any) -> bool:
        return (
            isinstance(obj, (*_JINJA_CALLABLES, Undefined))
            or getattr(obj, "for_templates", None) is True
            or any(obj is builtin for builtin in self._builtins)
            or _is_listed_method(getattr(obj, "__self__", None), getattr(obj, "__name__", ""))
        )

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        """One such operation could take hours, and Ctrl-C doesn't stop it."""
        if operator == "**" and max(abs(left), abs(right)) > _LARGEST_POWER:
            raise SecurityError("the power is too large")
        for repeated, count in ((left, right), (right, left)):
            if isinstance(repeated, str | list | tuple) and len(repeated) * count > _LONGEST_REPEAT:
                raise SecurityError("the repetition is too long")
        return super().call_binop(context, operator, left, right)
