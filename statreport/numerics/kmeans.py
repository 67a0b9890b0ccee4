"""k-means: many starts side by side on a table in memory, and passes over one too long to copy."""

from collections.abc import Callable, Iterator

import numpy as np

from statreport.core.arrays import Floats, Integers
from statreport.core.frozen import frozen
from statreport.core.handoff import Answer, shared_in_rounds
from statreport.core.language import Text, _
from statreport.numerics.distances import first_equal_rows
from statreport.numerics.moments import Scaling, row_blocks
from statreport.numerics.partitions import cluster_sums

MOST_ROUNDS = 100
_BATCH_CELLS = 500_000
_MOST_TRANSFERS = 200
_MEASURING = _("Measuring distances")


@frozen
class Rows:
    """A table that is scaled a piece at a time, so that it is never copied whole."""

    matrix: Floats
    scaling: Scaling

    @classmethod
    def unscaled(cls, matrix: Floats) -> "Rows":
        zeros = np.zeros(matrix.shape[1])
        return cls(matrix, Scaling(zeros, zeros, zeros + 1))

    def take(self, rows: Integers | slice = slice(None)) -> Floats:
        return self.scaling.apply(self.matrix[rows])

    @property
    def parts(self) -> list[slice]:
        step = len(next(row_blocks(self.matrix)))
        return [slice(start, start + step) for start in range(0, len(self.matrix), step)]

    def each(self, function: Callable[[slice, Floats], Answer], task: Text = _MEASURING) -> Iterator[Answer]:
        """The function's answer for each part, in order. It may overwrite the scaled rows that it gets."""
        return shared_in_rounds(lambda part: function(part, self.take(part)), self.parts, task)

    def means(self, labels: Integers) -> Floats:
        sizes = np.bincount(labels)
        sums = sum(self.each(lambda part, block: cluster_sums(block, labels[part], len(sizes))))
        return sums / np.maximum(sizes, 1)[:, None]

    def squares_from(self, centres: Floats, labels: Integers) -> tuple[Floats, Floats]:
        """The squared deviations from the rows' own centres, summed by row and by column."""

        def summed(part: slice, block: Floats) -> tuple[Floats, Floats]:
            block -= centres[labels[part]]
            return np.einsum("ij,ij->i", block, block), np.einsum("ij,ij->j", block, block)

        by_row, by_column = zip(*self.each(summed), strict=True)
        return np.concatenate(by_row), np.sum(by_column, axis=0)

    def assigned(self, centres: Floats, precision: type[np.floating] = np.float64) -> tuple[Integers, Floats]:
        """One of Lloyd's rounds: each row's nearest centre, and the means of the rows that chose each."""
        origin = np.median(centres, axis=0)
        unit = float(np.abs(centres - origin).max()) or 1.0
        shifted = ((centres - origin) / unit).astype(precision)
        halves, labels = np.einsum("ij,ij->i", shifted, shifted) / 2, np.empty(len(self.matrix), dtype=np.intp)

        def summed(part: slice, block: Floats) -> Floats:
            block = block.astype(precision, copy=False)
            for start in range(0, len(block), step := max(_BATCH_CELLS // len(centres), 1)):
                closeness = block[start : start + step] @ shifted.T
                closeness -= halves
                labels[part][start : start + step] = closeness.argmax(axis=1)
            return cluster_sums(block, labels[part], len(centres)).astype(float)

        own = self.scaling
        alike = Rows(self.matrix, Scaling(own.origin, own.offset + origin / own.factor, own.factor / unit))
        sums = sum(alike.each(summed, _("Assigning cases to centres")))
        sizes = np.bincount(labels, minlength=len(centres))[:, None]
        return labels, np.where(sizes > 0, sums / np.maximum(sizes, 1) * unit + origin, centres)


def distinct_rows(points: Floats) -> Integers:
    return np.unique(first_equal_rows(points))


def compact(points: Floats) -> Floats:
    """Centred points with the same distances, in no more dimensions than there are points."""
    centred: Floats = points - points.mean(axis=0)
    return np.asarray(np.linalg.qr(centred.T, mode="r")).T if len(points) < points.shape[1] else centred


def best_partition(points: Floats, count: int, starts: int, seed: int, rounds: int = MOST_ROUNDS) -> Integers:
    """The best of so many starts on centred points, of which at least `count` differ."""
    random = np.random.default_rng(seed)
    batch = max(_BATCH_CELLS // (len(points) * count), 1)
    batches = [min(batch, starts - done) for done in range(0, starts, batch)]
    runs = [_lloyd(points, _spread_seeds(points, count, size, random), rounds) for size in batches]
    return max(runs, key=lambda run: run[0])[1]


def _spread_seeds(points: Floats, count: int, starts: int, random: np.random.Generator) -> Floats:
    """k-means++ (Arthur and Vassilvitskii 2007) for each start: a far point is likelier to be the next centre."""
    squares = np.einsum("ij,ij->i", points, points)
    chosen = [random.integers(len(points), size=starts)]
    nearest = np.full((starts, len(points)), np.inf)
    for _centre in range(count - 1):
        gaps = squares[chosen[-1], None] - 2 * points[chosen[-1]] @ points.T + squares
        np.minimum(nearest, gaps.clip(0), out=nearest)
        running = nearest.cumsum(axis=1)
        chosen.append((running < random.random((starts, 1)) * running[:, -1:]).sum(axis=1))
    return points[np.column_stack(chosen)]


def _lloyd(points: Floats, centres: Floats, rounds: int) -> tuple[float, Integers]:
    """Runs a batch of starts until each settles. Returns the best one's sum of squares between clusters, and it."""
    starts, count, width = centres.shape
    labels, between = np.full((starts, len(points)), -1), np.zeros(starts)
    moving, numbers = np.arange(starts), np.arange(count, dtype=np.int16)[:, None]
    for _round in range(rounds):
        closeness = (centres.reshape(-1, width) @ points.T).reshape(len(moving), count, -1)
        closeness -= np.einsum("skj,skj->sk", centres, centres)[:, :, None] / 2
        # The first of the nearest centres. `argmax` along this axis would take most of the round's time.
        chosen = count - ((closeness == closeness.max(axis=1, keepdims=True)) * (count - numbers)).max(axis=1)
        members = (chosen[:, None] == numbers).reshape(-1, len(points)).astype(float)
        sizes = (members @ np.ones(len(points))).reshape(-1, count, 1)
        centres = np.where(sizes > 0, (members @ points).reshape(centres.shape) / np.maximum(sizes, 1), centres)
        between[moving] = (sizes * centres**2).sum(axis=(1, 2))
        changed = (chosen != labels[moving]).any(axis=1)
        labels[moving] = chosen
        moving, centres = moving[changed], centres[changed]
        if not len(moving):
            break
    return float(between.max()), labels[between.argmax()]


def polished(points: Floats, labels: Integers, count: int) -> Integers:
    """Hartigan's transfers: move one point at a time while that lowers the sum of squares.

    They improve on many of Lloyd's resting places, and fill any cluster that came out empty.
    """
    labels, each = labels.copy(), np.arange(len(points))
    sizes = np.bincount(labels, minlength=count).astype(float)
    centres = cluster_sums(points, labels, count) / np.maximum(sizes, 1)[:, None]
    squares = np.array([_squares_from(points, centre) for centre in centres])
    for _transfer in range(_MOST_TRANSFERS + count):
        own = sizes[labels]
        saved = np.where(own > 1, squares[labels, each] * own / np.maximum(own - 1, 1), -1)
        added = squares * (sizes / (sizes + 1))[:, None]
        added[labels, each] = np.inf
        gains = saved * (1 - 1e-10) - added.min(axis=0)
        point = int((gains if sizes.all() else saved).argmax())
        if gains[point] <= 0 and sizes.all():
            break
        source, labels[point] = labels[point], added[:, point].argmin()
        for cluster, change in ((source, -1), (labels[point], 1)):
            sizes[cluster] += change
            centres[cluster] += change * (points[point] - centres[cluster]) / sizes[cluster]
            squares[cluster] = _squares_from(points, centres[cluster])
    return labels


def _squares_from(points: Floats, centre: Floats) -> Floats:
    gaps = points - centre
    return np.asarray(np.einsum("ij,ij->i", gaps, gaps))
