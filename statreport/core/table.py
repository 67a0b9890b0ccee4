"""A table of raw values with what a page needs to print it. Formatting happens at the last moment."""

from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from math import floor, log10
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from statreport.core.errors import NotComputableError
from statreport.core.language import Text, _, format_number

LARGEST_SQUARE = 2000

# A number of decimals; "p" for a p-value; None for the digits that suit the column's size; "alike" for columns that
# hold one quantity, such as each cluster's means, and so get the digits that suit them all.
Format: TypeAlias = int | Literal["p", "alike"] | None

_MOST_DECIMALS = 8
_ROUNDING_ERROR = 1e-12
_TYPED_DIGITS = 8  # a column that is exact within so many digits is printed as it was typed
_TYPED_DECIMALS = 4
_SAMPLED_FOR_DIGITS = 2000


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` keeps keys that are the same in every language; `headers` and `row_names` say what to print for them."""

    title: Text
    frame: pd.DataFrame
    corner: Text = ""
    _: KW_ONLY
    remark: Text = ""  # the second line of the title band, which says what is marked
    headers: Mapping[Any, Text] = field(default_factory=dict)
    row_names: Mapping[Any, Text] = field(default_factory=dict)
    decimals: Format | Mapping[Any, Format] = None  # for the table, or by column
    marked: Callable[[pd.DataFrame], Any] | None = None  # given part of `frame`, says which of its cells are marked
    telling: Callable[[int], Any] | None = None  # the positions of that many rows to keep in a shortened table
    telling_remark: Text = ""  # a sentence that says which rows those are
    whole_up_to: int = 0  # rows, for a table that is the result itself and is worth its pages
    footer: pd.DataFrame | None = None  # rows printed below, such as totals; not part of the result
    unprinted: Sequence[Hashable] = ()  # columns that a page leaves to another table or to the text
    per_case: bool | Sequence[Hashable] = False  # its rows are cases, and all or these columns belong beside the data

    def header(self, key: Hashable) -> str:
        return str(self.headers.get(key, key))

    def row_name(self, key: Hashable) -> str:
        return str(self.row_names.get(key, key))

    def marks(self, part: pd.DataFrame) -> Any:
        if self.marked is None:
            return np.zeros(part.shape, dtype=bool)
        return np.broadcast_to(np.asarray(self.marked(part), dtype=bool), part.shape)

    def format_of(self, key: Hashable) -> Format:
        """Never "alike": that is worked out here."""
        form = self._declared(key)
        return self._shared_decimals if form == "alike" else form

    def _declared(self, key: Hashable) -> Format:
        if isinstance(self.decimals, Mapping):
            return self.decimals.get(key)
        return "alike" if self.decimals is None and self.is_square else self.decimals

    @cached_property
    def is_square(self) -> bool:
        return self.frame.index.equals(self.frame.columns)

    @cached_property
    def _shared_decimals(self) -> int | None:
        alike = self.frame.iloc[:_SAMPLED_FOR_DIGITS, [self._declared(key) == "alike" for key in self.frame]]
        sizes = np.nan_to_num(np.abs(alike.select_dtypes("number").to_numpy(dtype=float)))
        decimals = suitable_decimals(sizes.ravel()[:: sizes.size // _SAMPLED_FOR_DIGITS + 1])
        # A row may be a variable in small units. If no one format serves all rows, each column finds its own.
        return _reaching(decimals, sizes.max(axis=1, initial=0), 3, _MOST_DECIMALS)

    def texts(self, part: pd.DataFrame) -> list[list[str]]:
        """Part of `frame` as it is printed, column by column."""
        return [format_column(column.to_numpy(), self.format_of(key)) for key, column in part.items()]


def require_printable_square(size: int) -> None:
    if size > LARGEST_SQUARE:
        message = _("A square table of {size} rows is past the limit of {limit}.", size=size, limit=LARGEST_SQUARE)
        raise NotComputableError(message)


def suitable_decimals(values: Any, digits: int = 5) -> int | None:
    """Decimals that give the largest value so many digits, or just as many as are exact. None asks for exponents."""
    sizes = np.abs(np.asarray(values, dtype=float).ravel()[:_SAMPLED_FOR_DIGITS])
    sizes = sizes[np.isfinite(sizes) & (sizes > 0)]
    if not len(sizes):
        return 0
    most = max(digits - 1 - floor(log10(sizes.max())), 0)
    if most > _MOST_DECIMALS or sizes.max() >= 1e13:
        return None
    # A column may mix units, and a large offset leaves its information in the last digits.
    smallest = min(float(np.quantile(sizes, 0.1, method="lower")), float(np.ptp(sizes)) or np.inf)
    most = min(max(most, 2 - floor(log10(smallest))), _MOST_DECIMALS, max(most, 14 - floor(log10(sizes.max()))))
    # A mean of 16 cases is exact too, but with more decimals than anyone types.
    typed = min(_MOST_DECIMALS, _TYPED_DIGITS - 1 - floor(log10(sizes.max())), max(most + 1, _TYPED_DECIMALS))
    exact = (count for count in range(max(most, typed) + 1) if np.abs(np.round(sizes, count) / sizes - 1).max() < 1e-13)
    return next(exact, most)


def format_column(values: Any, form: Format) -> list[str]:
    if values.dtype.kind == "b":
        return [str(_("yes") if value else _("no")) for value in values]
    if values.dtype.kind in "iu" and form is None:
        return [format_number(int(value)) for value in values]
    if values.dtype.kind not in "fiu":
        return [_format_mixed(value, form) for value in values]
    if form == "p":
        return [format_p(value) for value in values]
    if form is not None:
        return [format_number(value, ".4e" if abs(value) >= 1e13 else f".{form}f") for value in values.tolist()]
    decimals = suitable_decimals(values)
    decimals = _reaching(decimals, np.abs(values), 2, min((decimals or 0) + 2, _MOST_DECIMALS)) or decimals
    return [format_number(value, _spec(value, decimals)) for value in values.tolist()]


def _reaching(decimals: int | None, sizes: Any, digits: int, most: int) -> int | None:
    """More decimals, if the smallest size needs them for so many digits. None if that takes more than the most."""
    sizes = sizes[(sizes > _ROUNDING_ERROR) & np.isfinite(sizes)]
    if decimals is None or not len(sizes) or round(sizes.min(), decimals) == sizes.min():
        return decimals
    needed = max(digits - 1 - floor(log10(sizes.min())), decimals)
    return needed if needed <= most else None


def _spec(value: float, decimals: int | None) -> str:
    """A value that would print as zero, or with one digit, among far larger ones keeps its own digits."""
    if decimals is None:
        return ".4e"
    lost = _ROUNDING_ERROR < abs(value) < 10.0 ** (1 - decimals) and round(value, decimals) != value
    return ".2g" if lost else f".{decimals}f"


def _format_mixed(value: Any, form: Format) -> str:
    if value is None or value is pd.NA:
        return format_number(np.nan)
    return format_column(np.array([value]), form)[0] if isinstance(value, int | float | np.number) else str(value)


def format_p(value: float) -> str:
    return "< " + format_number(0.0001, ".4f") if value < 0.0001 else format_number(value, ".4f")


def off_diagonal(part: pd.DataFrame) -> Any:
    """Which cells, in any part of a square table, pair two different variables."""
    return np.not_equal.outer(part.index.to_numpy(), part.columns.to_numpy())


def unused(key: str, names: Container[Any]) -> str:
    """A key of our own for a row or column that stands among the user's names."""
    return unused(f"({key})", names) if key in names else key


def one_row(**values: Any) -> pd.DataFrame:
    return pd.DataFrame({name: [value] for name, value in values.items()}, index=["value"])


def row_values(frame: pd.DataFrame, row: int = 0) -> dict[str, Any]:
    """To fill the fields of a message. Whole numbers stay whole."""
    return {str(key): column.iloc[row] for key, column in frame.items()}


def component_keys(count: int, letter: str = "F") -> list[str]:
    return [f"{letter}{number}" for number in range(1, count + 1)]


def factor_names(count: int, given: Sequence[str] = ()) -> list[Text]:
    """ "Factor 1", with the user's own name where there is one."""
    return [
        _("Factor {number} ({name})", number=index + 1, name=given[index])
        if index < len(given) and given[index]
        else _("Factor {number}", number=index + 1)
        for index in range(count)
    ]


def eigenvalue_frame(eigenvalues: Any, total: float) -> pd.DataFrame:
    cumulative = np.cumsum(eigenvalues)
    columns = {
        "eigenvalue": eigenvalues,
        "percent": 100 * eigenvalues / total,
        "cumulative": cumulative,
        "cumulative_percent": 100 * cumulative / total,
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(1, len(eigenvalues) + 1))
