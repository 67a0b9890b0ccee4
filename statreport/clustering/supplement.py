"""Whether the clusters differ in variables that had no part in forming them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.core.arrays import Integers
from statreport.core.dataset import ColumnSet
from statreport.models.by_group import ByGroup
from statreport.numerics.contingency import independence
from statreport.numerics.multiple_tests import holm
from statreport.numerics.one_way import Ranks
from statreport.numerics.significance import ALPHA
from statreport.numerics.univariate import ranked


@dataclass(frozen=True, eq=False)
class Supplement:
    """Unlike the clustered variables, these can be tested: the clusters weren't chosen to differ in them."""

    columns: ColumnSet
    labels: Integers
    keys: Sequence[str]
    category_counts: pd.DataFrame | None  # by variable and category
    seed: int

    @cached_property
    def numbers(self) -> ByGroup:
        return ByGroup(self.columns.numbers, self.labels, self.keys)

    @cached_property
    def tests(self) -> pd.DataFrame:
        """Kruskal and Wallis's test, since clusters are often small and unequally spread; χ² for categories."""
        sizes, rows = np.bincount(self.labels), {}
        for name, values in self.columns.numbers.items():
            ranks, ties = ranked(values.to_numpy())
            found = Ranks(sizes, (np.bincount(self.labels, ranks) / sizes)[:, None], np.array([ties])).kruskal_wallis()
            rows[name] = "kruskal_wallis", found["kruskal_h"][0], len(sizes) - 1, found["kruskal_p"][0]
        for name in self.columns.categories:
            assert self.category_counts is not None
            test = independence(self.category_counts.loc[[name]].to_numpy(float), self.seed)
            is_exact = not np.isnan(test.exact_p)
            rows[name] = "fisher" if is_exact else "chi2", test.chi2, test.df, test.exact_p if is_exact else test.p
        tests = pd.DataFrame.from_dict(rows, orient="index", columns=["test", "statistic", "df", "p"])
        return tests.assign(holm_p=holm(tests["p"].to_numpy()))

    @property
    def differing(self) -> list[str]:
        """The clearest first."""
        p = self.tests["holm_p"]
        return list(p[p < ALPHA].sort_values(kind="stable").index)

    @property
    def exact(self) -> list[str]:
        """The categories whose counts are too small for χ²."""
        return list(self.tests.index[self.tests["test"] == "fisher"])
