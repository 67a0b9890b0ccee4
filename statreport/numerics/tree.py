"""A tree of merges, and what can be read from it. Nothing here recurses, so a tree may be as deep as it likes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from statreport.core.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Tree:
    """A branch goes by the index of its first leaf. At each step the branch `kept` takes in the branch `absorbed`."""

    kept: Integers
    absorbed: Integers
    heights: Floats
    tied: bool = False  # equal distances left a choice of merges

    @classmethod
    def of_scipy(cls, linkage: Floats) -> "Tree":
        first_leaves = list(range(len(linkage) + 1))
        pairs = []
        for left, right in linkage[:, :2].astype(int).tolist():
            pairs.append(sorted((first_leaves[left], first_leaves[right])))
            first_leaves.append(pairs[-1][0])
        kept, absorbed = np.array(pairs).T
        return cls(kept, absorbed, linkage[:, 2].copy())

    @property
    def leaves(self) -> int:
        return len(self.heights) + 1

    @cached_property
    def order(self) -> Integers:
        """The leaves as they are drawn. Every branch is a run of them, which starts with its first leaf."""
        following, last = [0] * self.leaves, list(range(self.leaves))
        for kept, absorbed in zip(self.kept.tolist(), self.absorbed.tolist(), strict=True):
            following[last[kept]], last[kept] = absorbed, last[absorbed]
        order = [0]
        for _step in range(self.leaves - 1):
            order.append(following[order[-1]])
        return np.array(order)

    @cached_property
    def places(self) -> Integers:
        """Where each leaf stands in `order`."""
        return np.argsort(self.order)

    @cached_property
    def seams(self) -> Integers:
        """For each two neighbours in `order`, the step that brought them together."""
        return np.argsort(self.places[self.absorbed])

    def joined_sizes(self, weights: Integers | None = None) -> Integers:
        """For each step, the number or the weight of the leaves in its two branches."""
        sizes = [1] * self.leaves if weights is None else weights.tolist()
        pairs = []
        for kept, absorbed in zip(self.kept.tolist(), self.absorbed.tolist(), strict=True):
            pairs.append((sizes[kept], sizes[absorbed]))
            sizes[kept] += sizes[absorbed]
        return np.array(pairs)

    def cut(self, count: int) -> Integers:
        """Each leaf's branch before the last `count` − 1 merges: exactly `count`, whatever the heights do."""
        return np.append(0, np.cumsum(self.seams >= self.leaves - count))[self.places]

    def count_at(self, height: float) -> int:
        """The number of branches when joining stops at the first merge above the height."""
        return int((np.maximum.accumulate(self.heights) > height * (1 + 1e-12)).sum()) + 1

    def top(self, count: int) -> "Tree":
        """The last merges, as a tree whose leaves are the branches of `cut(count)`."""
        branches, last = self.cut(count), slice(self.leaves - count, None)
        return Tree(branches[self.kept[last]], branches[self.absorbed[last]], self.heights[last])

    def cophenetic(self, distances: Floats, leaves: Integers) -> float:
        """The correlation of some objects' distances with the heights at which their leaves are joined."""
        by_place = np.argsort(self.places[leaves], kind="stable")
        places = self.places[leaves][by_place]
        # Two leaves meet at the latest seam between them. Objects on one leaf get step -1, whose height is 0.
        steps = np.maximum.reduceat(np.append(self.seams, -1), places)[:-1]
        steps[places[1:] == places[:-1]] = -1
        heights = np.append(self.heights, 0.0)
        joined = np.concatenate([heights[np.maximum.accumulate(steps[row:])] for row in range(len(steps))])
        direct = np.concatenate([distances[row, by_place[after:]] for after, row in enumerate(by_place, 1)])
        if any(np.ptp(values) <= 1e-12 * values.max() for values in (joined, direct)):
            return np.nan
        joined -= joined.mean()
        direct -= direct.mean()
        return float(joined @ direct / np.linalg.norm(joined) / np.linalg.norm(direct))
