"""Tables without clusters that otherwise resemble a given one, and what Ward's method makes of them.

Most functions work on a stack of tables at once, since dozens are needed and each is small.
"""

from collections.abc import Container, Sequence

import numpy as np

from statreport.core.arrays import Floats
from statreport.core.frozen import frozen
from statreport.numerics.distances import distance_matrix
from statreport.numerics.linkage import join_matrix
from statreport.numerics.partitions import inner_products, silhouettes

SKEWED_ERRORS = 1.5  # standard errors of the skewness, past which a variable is logged
MOST_RATING_LEVELS = 11
_SHIFTS = np.geomspace(0.01, 5, 10)  # from the short end to the zero, in units of its distance from the median
_RATING_ROUNDS, _TURNING_ROUNDS = 4, 20
_NEGLIGIBLE = 1e-4  # an axis's spread, as a share of the first one's


def is_rating(values: Floats) -> bool:
    """Whether a variable has a few evenly spaced values with no valley among them, as 0/1 and school marks have."""
    levels, counts = np.unique(values, return_counts=True)
    if len(levels) > min(MOST_RATING_LEVELS, len(values) / 3):
        return False
    steps = np.diff(levels)
    # The lower of the highest counts on either side. A level far below that lies in a valley.
    rims = np.minimum(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])
    return bool(np.allclose(steps, steps[:1], rtol=0.02, atol=0) and (rims - counts <= 2.5 * np.sqrt(rims)).all())


@frozen
class _Logarithm:
    """log(side · (x − zero)): the shift suits zeros and negative values, and the side suits a tail to the left."""

    zero: float
    side: float

    @classmethod
    def fitted(cls, values: Floats) -> "_Logarithm | None":
        """The shift that makes a skewed variable most nearly normal, by its likelihood."""
        spread = values.std()
        skewness = np.mean((values - values.mean()) ** 3) / spread**3 if spread else 0.0
        if abs(skewness) < SKEWED_ERRORS * np.sqrt(6 / len(values)):
            return None
        side = float(np.sign(skewness))
        end = (side * values).min()
        above = side * values - end
        zeros = end - _SHIFTS * np.median(above[above > 0])
        logs = np.log(side * values - zeros[:, None])
        return cls(side * zeros[(np.log(logs.std(axis=1)) + logs.mean(axis=1)).argmin()], side)

    def apply(self, values: Floats) -> Floats:
        return np.log(self.side * (values - self.zero))

    def undo(self, logs: Floats, spread: float) -> Floats:
        """Each row turned back, and stretched to the standard deviation that gives the variable its weight."""
        beyond = np.exp(logs)
        return np.asarray(self.side * beyond * (spread / beyond.std(axis=1, keepdims=True)) + self.zero)


def normal_tables(table: Floats, count: int, random: np.random.Generator, coded: Container[int] = ()) -> Floats:
    """Normal tables with exactly this one's means and covariances.

    Long tails and the steps of a rating look like clusters to any method, so the tables have them too: a skewed
    variable is normal in its logarithm, and a rating keeps its own values, as do the `coded` columns.
    """
    ratings = [index for index, column in enumerate(table.T) if index in coded or is_rating(column)]
    fitted = {index: _Logarithm.fitted(column) for index, column in enumerate(table.T) if index not in ratings}
    logarithms = {index: logarithm for index, logarithm in fitted.items() if logarithm}
    even = table.copy()
    for index, logarithm in logarithms.items():
        even[:, index] = logarithm.apply(table[:, index])
    mean, spread = even.mean(axis=0), np.where(np.ptp(even, axis=0) > 0, even.std(axis=0), 1)
    even = (even - mean) / spread
    _scores, lengths, axes = np.linalg.svd(even, full_matrices=False)
    kept = lengths > _NEGLIGIBLE * lengths[0]
    lengths, axes = lengths[kept], axes[kept]

    frames = _uncorrelated(random.standard_normal((count, len(table), len(lengths))))
    mixing, levels = np.diag(lengths), np.sort(even[:, ratings], axis=0)
    for turns_left in reversed(range(_RATING_ROUNDS if ratings else 1)):
        tables = frames @ (mixing @ axes)
        tables[:, :, ratings] = _in_order_of(tables[:, :, ratings], levels)
        if turns_left:  # cutting a variable into steps weakens its correlations, which the next turn makes up for
            scores = tables @ axes.T
            mixing = mixing + np.diag(lengths) - _uncorrelated(scores).transpose(0, 2, 1) @ scores
    tables = tables * spread + mean
    for index, logarithm in logarithms.items():
        tables[:, :, index] = logarithm.undo(tables[:, :, index], table[:, index].std())
    return np.asarray(tables)


def mixed_dimensions(table: Floats, numbers: int, count: int) -> Floats:
    """The cases on so many dimensions of famd or mca. The columns after the numbers hold categories' codes."""
    spreads = table[:, :numbers].std(axis=0)
    indicators = [np.equal.outer(column, np.unique(column)) for column in table.T[numbers:]]
    parts = [
        table[:, :numbers] / np.where(spreads > 0, spreads, 1),
        *(one / one.mean(axis=0) ** 0.5 for one in indicators),
    ]
    centred = np.hstack(parts)
    centred -= centred.mean(axis=0)
    eigenvalues, vectors = np.linalg.eigh(centred @ centred.T)
    return np.asarray(vectors[:, -count:] * np.sqrt(eigenvalues[-count:].clip(0)))


def normal_scores(scores: Floats, count: int, random: np.random.Generator) -> Floats:
    """The same for principal scores, whose variables are unknown. The most skewed directions stand in for them."""
    lengths = np.linalg.norm(scores, axis=0)
    white, turning = scores / lengths, np.eye(len(lengths))
    for _round in range(_TURNING_ROUNDS):
        left, _values, right = np.linalg.svd(white.T @ (white @ turning) ** 2)
        turning = left @ right
    return np.asarray(normal_tables(white @ turning, count, random) @ (turning.T * lengths))


def _in_order_of(tables: Floats, levels: Floats) -> Floats:
    """Each column's sorted levels, arranged to have the ranks of that column of each table."""
    arranged = np.empty_like(tables)
    np.put_along_axis(arranged, tables.argsort(axis=1), levels[None], axis=1)
    return arranged


def uniform_tables(scores: Floats, count: int, random: np.random.Generator) -> Floats:
    """Points spread evenly through a box, with exactly the variances of these principal scores."""
    return np.asarray(_uncorrelated(random.random((count, *scores.shape))) * np.linalg.norm(scores, axis=0))


def _uncorrelated(tables: Floats) -> Floats:
    """Centred, orthonormal columns. Each is changed only as far as the ones before it demand."""
    frames, triangles = np.linalg.qr(tables - tables.mean(axis=1, keepdims=True))
    return np.asarray(frames * np.copysign(1, np.diagonal(triangles, axis1=1, axis2=2))[:, None])


def squared_distances(tables: Floats) -> Floats:
    centred = tables - tables.mean(axis=1, keepdims=True)
    centred = (centred / np.abs(centred).max()).astype(np.float32)
    squares = centred @ (-2 * centred.transpose(0, 2, 1))
    lengths = np.einsum("tij,tij->ti", centred, centred)
    squares += lengths[:, :, None]
    squares += lengths[:, None]
    return np.asarray(squares)


def ward_shares(squares: Floats) -> Floats:
    """For each matrix of squared distances, the share of the sum of squares within 1, 2, … of Ward's clusters.

    Two clusters that are each other's nearest are joined sooner or later whatever else happens, so each round
    joins all such pairs of all tables, and the order is found afterwards from the costs.
    """
    tables, count = squares.shape[:2]
    each = np.arange(tables)[:, None]
    # Of many equal objects only one pair would be each other's nearest; a trace of noise pairs them all at once.
    noise = np.random.default_rng(0).random((count, count), np.float32)
    apart = (squares / squares.mean(axis=(1, 2), keepdims=True)).astype(np.float32, copy=False)
    apart += 1e-5 * (noise + noise.T)
    apart[:, np.arange(count), np.arange(count)] = 0
    sizes = np.ones((tables, count), np.float32)  # a size of zero pads a table that has fewer clusters left
    costs = []
    while (width := sizes.shape[1]) > 1:
        places, live = np.arange(width), sizes > 0
        inverse = 1 / np.maximum(sizes, 1)
        cost = apart / (inverse[:, :, None] + inverse[:, None])
        cost += np.where(live, np.float32(0), np.float32(np.inf))[:, None]
        cost[:, places, places] = np.inf
        nearest = cost.argmin(axis=2)
        lowest = np.where(live, cost[each, places, nearest], np.inf)
        mutual = (nearest[each, nearest] == places) & np.isfinite(lowest)
        # Rounding can leave three nearly tied clusters pointing in a circle. The cheapest pair is always safe.
        stuck = np.flatnonzero(~mutual.any(axis=1) & np.isfinite(lowest).any(axis=1))
        first = lowest[stuck].argmin(axis=1)
        second = nearest[stuck, first]
        nearest[stuck, second] = first
        mutual[stuck, first] = mutual[stuck, second] = True

        costs.append(np.where(mutual & (places < nearest), lowest, -np.inf))
        stays = live & ~(mutual & (places > nearest))
        kept = np.argsort(~stays, axis=1, kind="stable")[:, : stays.sum(axis=1).max()]
        partner = nearest[each, kept]
        own, added = sizes[each, kept], (sizes[each, nearest] * mutual)[each, kept]
        weight = added / np.maximum(own + added, 1)
        inner = weight * (1 - weight) * apart[each, kept, partner]
        for _side in range(2):
            rows, others = apart[each, kept], apart[each, partner]
            others -= rows
            others *= weight[:, :, None]
            rows += others
            rows -= inner[:, :, None]
            apart = rows.transpose(0, 2, 1)
        sizes = (own + added) * stays[each, kept]
        apart = apart.transpose(0, 2, 1)
        apart[:, places[: kept.shape[1]], places[: kept.shape[1]]] = 0
    within = np.sort(np.concatenate(costs, axis=1), axis=1)[:, 1 - count :].clip(0).cumsum(axis=1, dtype=float)
    return np.asarray(within[:, ::-1] / within[:, -1:])


def shapeless_silhouette(squares: Floats, counts: Sequence[int], clouds: int, seed: int, squared: bool) -> float:
    """The silhouette that Ward's method reaches, at the best of the counts, where there are no clusters.

    Each cloud has as many points as the objects, spread evenly through a box with their variance along each
    principal axis. `squared` takes the silhouettes of squared distances.
    """
    variances = np.linalg.eigvalsh(inner_products(squares))
    spreads = np.sqrt(variances[variances >= 1e-4 * variances[-1]])
    random = np.random.default_rng(seed)
    reached = []
    for _cloud in range(clouds):
        distances = distance_matrix(random.random((len(squares), len(spreads))) * spreads)
        tree = join_matrix(distances, "ward")
        distances **= 2 if squared else 1
        reached.append(max(silhouettes(distances, tree.cut(count)).mean for count in counts))
    return float(np.mean(reached))
