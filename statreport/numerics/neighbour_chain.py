"""A tree from a large square matrix, by following nearest neighbours until two point at each other.

It holds for every rule under which a merge never brings a cluster nearer to a third: all but centroid and median.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.language import _
from statreport.core.progress import track
from statreport.numerics.tree import Tree


class _Table:
    """Writing a column misses the cache at every cell. So a merge writes its row, and other rows catch up when read."""

    def __init__(self, distances: Floats) -> None:
        np.fill_diagonal(distances, np.inf)
        self.distances, self.sizes = distances, np.ones(len(distances))
        self.gone = np.zeros(len(distances))  # infinite for clusters that were absorbed
        self.kept, self.steps = np.empty(len(distances) - 1, dtype=np.intp), 0
        self.read_at = [0] * len(distances)

    def row(self, cluster: int) -> Floats:
        row: Floats = self.distances[cluster]
        if self.read_at[cluster] < self.steps:
            changed = self.kept[self.read_at[cluster] : self.steps]
            changed = changed[self.gone[changed] == 0]
            row[changed] = self.distances[changed, cluster]
            row += self.gone
            self.read_at[cluster] = self.steps
        return row

    def merge(self, kept: int, absorbed: int, update: Callable[..., Any]) -> float:
        first, second = self.row(kept), self.row(absorbed)
        height = float(first[absorbed])
        first[:] = update(first, second, height, self.sizes[kept], self.sizes[absorbed], self.sizes)
        first[kept] = first[absorbed] = self.gone[absorbed] = np.inf
        self.sizes[kept] += self.sizes[absorbed]
        self.kept[self.steps] = kept
        self.read_at[kept] = self.steps = self.steps + 1
        return height


def chain_tree(distances: Floats, update: Callable[..., Any]) -> Tree:
    """`distances` must be exactly symmetric, and is overwritten."""
    table, count = _Table(distances), len(distances)
    chain: list[int] = []
    absorbed, heights, reached = np.empty(count - 1, dtype=np.intp), np.empty(count - 1), [0.0] * count
    for step in track(range(count - 1), _("Joining clusters"), count - 1):
        chain = chain or [0]
        while True:
            row = table.row(chain[-1])
            nearest = int(row.argmin())
            if len(chain) > 1 and row[chain[-2]] <= row[nearest] * (1 + 1e-14):
                break
            chain.append(nearest)
        first, second = sorted((chain.pop(), chain.pop()))
        # Rounding must not put a merge below those that made its parts.
        reached[first] = max(table.merge(first, second, update), reached[first], reached[second])
        absorbed[step], heights[step] = second, reached[first]
    order = np.argsort(heights, kind="stable")
    return Tree(table.kept[order], absorbed[order], heights[order])
