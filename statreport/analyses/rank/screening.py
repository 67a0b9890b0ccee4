"""Which candidate variables hardly vary, and which repeat each other."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.core.dataset import Dataset
from statreport.core.table import require_printable_square
from statreport.numerics.moments import Moments, moments_of

LOW_VARIATION, HIGH_CORRELATION = 10.0, 0.9


@dataclass(frozen=True, eq=False)
class Candidates:
    dataset: Dataset

    @cached_property
    def correlation(self) -> pd.DataFrame:
        require_printable_square(self.dataset.p)
        names = self.dataset.variables
        return pd.DataFrame(moments_of(self.dataset, cross=True).correlation, names, names)

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A variable of both signs has no coefficient of variation, since its mean may be near zero."""
        measured = self.dataset.measured
        moments, signed = Moments.of(measured.to_numpy()), (measured.min() < 0) & (measured.max() > 0)
        frame = pd.DataFrame({"mean": moments.mean, "sd": moments.deviations}, self.dataset.variables)
        r = self.correlation.to_numpy()
        closest = (np.abs(r) - 2 * np.eye(len(r))).argmax(axis=1)
        cv = 100 * frame["sd"] / frame["mean"].abs().mask(signed)
        return frame.assign(cv=cv, closest=frame.index[closest], r=r[np.arange(len(r)), closest])

    @property
    def nearly_constant(self) -> list[str]:
        return list(self.frame.index[self.frame["cv"] < LOW_VARIATION])

    @cached_property
    def redundant_pairs(self) -> list[tuple[str, str, float]]:
        """The most strongly correlated first."""
        r, names = self.correlation.to_numpy(), self.dataset.variables.to_numpy()
        first, second = np.nonzero(np.triu(np.abs(r), 1) > HIGH_CORRELATION)
        pairs = zip(names[first], names[second], r[first, second].tolist(), strict=True)
        return sorted(pairs, key=lambda pair: -abs(pair[2]))

    @cached_property
    def failing(self) -> list[str]:
        """Of a redundant pair, the one that correlates more with the other variables; of equals, the later."""
        gone, sizes = dict.fromkeys(self.nearly_constant), self.correlation.abs()
        shared = sizes.drop(index=list(gone)).sum()
        for first, second, _r in self.redundant_pairs:
            if first not in gone and second not in gone:
                gone[loser := first if shared[first] > shared[second] + 1e-10 else second] = None
                shared -= sizes[loser]
        return list(gone)

    @property
    def verdict(self) -> str:
        found = [
            name for name, has in (("low_variation", self.nearly_constant), ("redundant", self.redundant_pairs)) if has
        ]
        return "both" if len(found) > 1 else found[0] if found else "passed"
