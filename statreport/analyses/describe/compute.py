"""The numbers of the description."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.describe.options import DescribeOptions
from statreport.analyses.describe.pairs import Pairs, judge
from statreport.core.arrays import Booleans, Floats
from statreport.core.language import _
from statreport.core.progress import track
from statreport.core.result import Result
from statreport.core.table import LARGEST_SQUARE, require_printable_square
from statreport.numerics.moments import Moments, moments_of, row_blocks, standardized
from statreport.numerics.quartiles import EXTREME_BOXES, OUTLIER_BOXES, fences, quartiles

UNEQUAL_SPREADS, SKEWED = 3.0, 1.0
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

    @property
    def verdicts(self) -> dict[str, str]:
        shape = {"spreads": self.spreads, "shape": "skewed" if any(self.skewed) else "symmetric"}
        return shape | ({"correlations": self.pairs.verdict} if self.pairs else {})

    @property
    def spreads(self) -> str:
        sd = self.statistics["sd"]
        return "unequal" if sd.max() >= UNEQUAL_SPREADS * sd.min() else "similar"

    @cached_property
    def skewed(self) -> tuple[list[str], list[str]]:
        """The variables that are skewed to the right, and to the left."""
        limit = max(SKEWED, 2 * np.sqrt(6 / self.dataset.n))  # in a small sample, a skewness of 1 is often chance
        skewness = self.statistics["skewness"]
        return self._with_tails(skewness > limit), self._with_tails(skewness < -limit)

    @cached_property
    def with_outlying_values(self) -> list[str]:
        return self._with_tails(self.boxes["outliers"] + self.boxes["extremes"] > 0)

    def _with_tails(self, chosen: "pd.Series[bool]") -> list[str]:
        """Of the chosen variables, those with more than two values."""
        ends, values = self.statistics[["min", "max"]].to_numpy(), self.dataset.matrix
        return [chosen.index[j] for j in np.flatnonzero(chosen).tolist() if not np.isin(values[:, j], ends[j]).all()]

    @cached_property
    def pairs(self) -> Pairs | None:
        return judge(self.dataset.matrix, self._moments.correlation) if 1 < self.dataset.p <= LARGEST_SQUARE else None

    @cached_property
    def _moments(self) -> Moments:
        require_printable_square(self.dataset.p)
        return moments_of(self.dataset, cross=True)

    @cached_property
    def _columns(self) -> pd.DataFrame:
        parts = [pd.DataFrame(_summarize(rows)) for rows in self._variables_in_rows()]
        return pd.concat(parts).set_axis(self.dataset.variables)

    def _variables_in_rows(self) -> Iterator[Floats]:
        """Copies of a few variables at a time."""
        starts = range(0, self.dataset.p, step := max(_CELLS_AT_ONCE // self.dataset.n, 1))
        for start in track(starts, _("Describing the variables"), len(starts)):
            part = self.dataset.matrix[:, start : start + step]
            yield np.concatenate([block.T for block in row_blocks(part)], axis=1, out=np.empty(part.T.shape))


def _between(rows: Floats, low: Floats, high: Floats) -> Booleans:
    return (rows >= low[:, None]) & (rows <= high[:, None])


def _summarize(rows: Floats) -> dict[str, object]:
    """Statistics of each row. The rows are overwritten."""
    n = rows.shape[1]
    q1, median, q3 = quartiles(rows.T)
    inside, not_extreme = (_between(rows, *fences(q1, q3, boxes)) for boxes in (OUTLIER_BOXES, EXTREME_BOXES))
    order = {"min": rows.min(axis=1), "q1": q1, "median": median, "q3": q3, "max": rows.max(axis=1)}
    boxes = {
        "low": rows.min(axis=1, where=inside, initial=np.inf),
        "high": rows.max(axis=1, where=inside, initial=-np.inf),
        "outliers": np.count_nonzero(not_extreme & ~inside, axis=1),
        "extremes": np.count_nonzero(~not_extreme, axis=1),
    }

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
    return {**spread, **order, **shape, **boxes}
