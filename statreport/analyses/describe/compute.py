"""The numbers of the description."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.describe.options import DescribeOptions
from statreport.core.arrays import Floats
from statreport.core.language import _
from statreport.core.progress import track
from statreport.core.result import Result
from statreport.core.table import require_printable_square
from statreport.numerics.moments import Moments, standardized

OUTLIER_BOXES, EXTREME_BOXES = 1.5, 3.0
STATISTICS = ["n", "mean", "sd", "variance", "min", "q1", "median", "q3", "max", "skewness", "kurtosis"]
_CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Description(Result):
    analysis = "describe"
    options: DescribeOptions

    @property
    def data(self) -> pd.DataFrame:
        return self.dataset.values

    @cached_property
    def statistics(self) -> pd.DataFrame:
        return self._columns[STATISTICS]

    @cached_property
    def boxes(self) -> pd.DataFrame:
        """Where the box plots' whiskers end, and how many values lie beyond them."""
        return self._columns[["low", "q1", "median", "q3", "high", "outliers", "extremes"]]

    @cached_property
    def standardized(self) -> pd.DataFrame:
        return pd.DataFrame(standardized(self.dataset.matrix), self.dataset.cases, self.dataset.variables, copy=False)

    @cached_property
    def correlation(self) -> pd.DataFrame:
        return pd.DataFrame(self._moments.correlation, self.dataset.variables, self.dataset.variables)

    @cached_property
    def covariance(self) -> pd.DataFrame:
        return pd.DataFrame(self._moments.covariance, self.dataset.variables, self.dataset.variables)

    @cached_property
    def _moments(self) -> Moments:
        require_printable_square(self.dataset.p)
        return Moments.of(self.dataset.matrix, cross=True)

    @cached_property
    def _columns(self) -> pd.DataFrame:
        parts = [pd.DataFrame(_summarize(rows)) for rows in self._sorted_variables()]
        return pd.concat(parts).set_axis(self.dataset.variables)

    def _sorted_variables(self) -> Iterator[Floats]:
        """A few variables at a time, each sorted in a row."""
        starts = range(0, self.dataset.p, step := max(_CELLS_AT_ONCE // self.dataset.n, 1))
        for start in track(starts, _("Describing the variables"), len(starts)):
            rows = np.array(self.dataset.matrix[:, start : start + step].T, order="C")
            rows.sort()
            yield rows


def _quantile(rows: Floats, share: float) -> Floats:
    """The empirical distribution with averaging, R's type 2."""
    place = rows.shape[1] * share
    return rows[:, int(np.ceil(place)) - 1] / 2 + rows[:, int(place)] / 2


def _summarize(rows: Floats) -> dict[str, object]:
    """Statistics of sorted rows, which are overwritten."""
    n = rows.shape[1]
    q1, median, q3 = (_quantile(rows, share) for share in (0.25, 0.5, 0.75))

    def beyond(boxes: float) -> tuple[np.ndarray, np.ndarray]:
        # The allowance keeps a value that is exactly on the fence inside it, whatever binary rounding did.
        reach = boxes * (q3 - q1) * (1 + 1e-12)
        return (rows < (q1 - reach)[:, None]).sum(axis=1), (rows > (q3 + reach)[:, None]).sum(axis=1)

    (below, above), extremes, each = beyond(OUTLIER_BOXES), sum(beyond(EXTREME_BOXES)), np.arange(len(rows))
    order = {"min": rows[:, 0].copy(), "q1": q1, "median": median, "q3": q3, "max": rows[:, -1].copy()}
    boxes = {"low": rows[each, below], "high": rows[each, n - 1 - above], "outliers": below + above - extremes}

    rows -= median[:, None]
    offset = rows.mean(axis=1)
    rows -= offset[:, None]
    variance = np.einsum("ij,ij->i", rows, rows) / (n - 1)
    rows /= np.sqrt(variance)[:, None]
    squares = rows * rows
    cubes, fourths = np.einsum("ij,ij->i", squares, rows), np.einsum("ij,ij->i", squares, squares)
    shape = {
        "skewness": n * cubes / ((n - 1) * (n - 2)) if n > 2 else np.nan,
        "kurtosis": (n * (n + 1) * fourths / (n - 1) - 3 * (n - 1) ** 2) / ((n - 2) * (n - 3)) if n > 3 else np.nan,
    }
    spread = {"n": n, "mean": median + offset, "sd": np.sqrt(variance), "variance": variance}
    return {**spread, **order, **shape, **boxes, "extremes": extremes}
