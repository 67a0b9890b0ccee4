"""Which variables carry the same information, by their correlations. This is the second tree of `--of both`."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from statreport.analyses.cluster.joining import without_rounding
from statreport.clustering.structure import Structure, structure_by_silhouette
from statreport.core.arrays import Floats, Integers
from statreport.numerics.correlations import critical_correlation
from statreport.numerics.linkage import join_matrix
from statreport.numerics.metrics import Linkage
from statreport.numerics.partitions import numbered_by_size, silhouettes
from statreport.numerics.significance import ALPHA
from statreport.numerics.tree import Tree

MOST_VARIABLES = 2000
ALIKE = 0.8


@dataclass(frozen=True, eq=False)
class Kinship:
    """A variable that falls as another rises tells as much about it as one that rises with it, so signs are ignored."""

    names: pd.Index
    correlation: Floats
    cases: int | None  # unknown for a given matrix
    linkage: Linkage

    @cached_property
    def distances(self) -> Floats:
        return without_rounding(1 - np.abs(self.correlation))

    @cached_property
    def tree(self) -> Tree:
        return join_matrix(self.distances, self.linkage)

    @cached_property
    def significant(self) -> float:
        """More than chance gives any of so many pairs. Without the number of cases, correlations are taken as real."""
        if self.cases is None:
            return 0.0
        pairs = len(self.names) * (len(self.names) - 1) // 2
        return min(critical_correlation(self.cases, ALPHA / pairs), 1.0)

    @property
    def limit(self) -> float:
        """The correlation at which variables are alike."""
        return max(ALIKE, self.significant)

    def structure(self, labels: Integers) -> Structure:
        """Variables are too few to simulate, so their silhouettes under the distance 1 − r are graded.

        Few cases give high silhouettes by chance, so a cluster counts only if it holds a significant correlation.
        """
        together = (labels[:, None] == labels) & ~np.eye(len(labels), dtype=bool)
        real = len(np.unique(labels[(together & (self.correlation >= self.significant)).any(axis=1)]))
        structure = structure_by_silhouette(silhouettes(1 - self.correlation, labels).mean) if real else "none"
        return "weak" if structure == "clear" and real < (np.bincount(labels) > 1).sum() else structure

    @cached_property
    def groups(self) -> pd.DataFrame:
        """Sets in which every pair is alike, each with the member that follows the others most closely."""
        tree = self.tree if self.linkage == "complete" else join_matrix(self.distances, "complete")
        labels = numbered_by_size(tree.cut(tree.count_at(1 - self.limit)))
        rows = []
        for group in np.flatnonzero(np.bincount(labels) > 1):
            members = np.flatnonzero(labels == group)
            strengths = np.abs(self.correlation[np.ix_(members, members)])
            best = members[strengths.sum(axis=1).round(10).argmax()]
            others = self.names[members[members != best]]
            rows.append((self.names[best], list(others), len(members), strengths.min()))
        columns = ["representative", "others", "size", "weakest"]
        return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1), columns)
