"""From a table to its tree: what is joined, and by which route."""

import os
from pathlib import Path

import numpy as np

from statreport.analyses.cluster.options import ClusterOptions
from statreport.clustering.objects import Objects
from statreport.core.arrays import Floats, Integers
from statreport.core.dataset import Dataset
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.core.language import Message, _, joined
from statreport.numerics import kmeans
from statreport.numerics.distances import distance_matrix
from statreport.numerics.kmeans import Rows
from statreport.numerics.linkage import SQUARE_UP_TO, WIDE_BY_TABLE_UP_TO, join_matrix, join_points, needs_matrix
from statreport.numerics.metrics import BY_SQUARES, EUCLIDEAN, EUCLIDEAN_LINKAGES, Metric
from statreport.numerics.moments import Moments
from statreport.numerics.partitions import inner_products
from statreport.numerics.sampling import sampled_rows
from statreport.numerics.tree import Tree

EXACT_WARD, EXACT_OTHERS = 50_000, 20_000  # cases; of more, k-means centres are joined
EXACT_WORK = 5e10  # cases squared times variables
CENTRES = 250
NOT_EUCLIDEAN = 0.05  # the largest negative eigenvalue of classical scaling, as a share of the largest positive
_EUCLIDEAN_SAMPLE = 300
_CASES_FOR_EACH_CENTRE, _CENTRE_ROUNDS = 40, 8
_COPIED_CELLS = 4_000_000
_ASSUMED_MEMORY = 8e9  # where the system doesn't tell
_USABLE_SHARE = 0.75


@frozen
class Joining:
    tree: Tree
    leaves: Integers  # of each object; where centres were joined, many objects share a leaf

    @property
    def of_centres(self) -> bool:
        return self.tree.leaves < len(self.leaves)

    @property
    def weights(self) -> Integers:
        return np.bincount(self.leaves)


def without_rounding(distances: Floats) -> Floats:
    """Distances 1 − r, with those of perfect correlations exactly zero."""
    return np.where(distances > 1e-14, distances, 0.0)


def is_euclidean(data: Dataset, seed: int) -> bool:
    """False only for a given matrix of distances that no points in space could have, even roughly."""
    if data.kind != "distances":
        return True
    rows = sampled_rows(data.p, _EUCLIDEAN_SAMPLE, seed)
    eigenvalues = np.linalg.eigvalsh(inner_products(data.matrix[np.ix_(rows, rows)] ** 2))
    return bool(-eigenvalues[0] <= NOT_EUCLIDEAN * eigenvalues[-1])


def given_objects(data: Dataset, options: ClusterOptions) -> Objects:
    if data.kind == "distances":
        return Objects("objects", data.variables, EUCLIDEAN, data.matrix)
    apart = without_rounding(1 - data.matrix)
    if options.linkage in EUCLIDEAN_LINKAGES:
        return Objects("variables", data.variables, EUCLIDEAN, np.sqrt(2 * apart))
    return Objects("variables", data.variables, Metric("correlation"), apart)


def variable_objects(data: Dataset, options: ClusterOptions, cases: Rows) -> Objects:
    metric = options.metric
    if metric.name not in BY_SQUARES or data.n * data.p <= _COPIED_CELLS or data.n < data.p:
        return Objects("variables", data.variables, metric, Rows.unscaled(cases.take().T))
    # A long table's cross-products give the same distances without a copy of it.
    moments = Moments.of_blocks(map(cases.take, cases.parts), cross=True)
    if metric.name == "correlation":
        return Objects("variables", data.variables, metric, without_rounding(1 - moments.correlation))
    own = np.diag(moments.squares)
    squares = (np.add.outer(own, own) - 2 * moments.squares).clip(0)
    squares += data.n * np.subtract.outer(moments.mean, moments.mean) ** 2
    return Objects("variables", data.variables, metric, np.sqrt(squares) if metric.name == "euclidean" else squares)


def join(objects: Objects, options: ClusterOptions) -> Joining:
    each = np.arange(len(objects))
    if not isinstance(objects.source, Rows):
        return Joining(join_matrix(objects.source, options.linkage), each)
    objects.require_defined()
    if centres := _centres_wanted(objects, objects.source.matrix.shape[1], options):
        return _join_centres(objects.source, objects.metric, centres, options)
    if len(objects) > SQUARE_UP_TO and needs_matrix(options.linkage, objects.metric):
        _require_memory(objects, options)
    return Joining(join_points(objects.source.take(), objects.metric, options.linkage), each)


def _centres_wanted(objects: Objects, width: int, options: ClusterOptions) -> int:
    if options.centres is not None:
        return options.centres if options.centres < len(objects) else 0
    reach = EXACT_OTHERS if needs_matrix(options.linkage, objects.metric) else EXACT_WARD
    reach = min(reach, max(int(np.sqrt(EXACT_WORK / width)), WIDE_BY_TABLE_UP_TO))
    # k-means gathers what is near in the Euclidean sense, so under other distances only the user may ask for it.
    if objects.kind != "cases" or len(objects) <= reach or objects.metric.name not in ("euclidean", "sqeuclidean"):
        return 0
    return min(max(CENTRES, 2 * (options.clusters or 0)), SQUARE_UP_TO)


def _join_centres(rows: Rows, metric: Metric, count: int, options: ClusterOptions) -> Joining:
    size = min(_CASES_FOR_EACH_CENTRE * count, max(_COPIED_CELLS // rows.matrix.shape[1], 4 * count))
    sample = rows.take(sampled_rows(len(rows.matrix), size, options.seed))
    found = kmeans.best_partition(sample - sample.mean(axis=0), count, 1, options.seed, _CENTRE_ROUNDS)
    found = np.unique(found, return_inverse=True)[1]
    nearest, centres = rows.assigned(Rows.unscaled(sample).means(found), np.float32)
    weights = np.bincount(nearest, minlength=len(centres))
    used = weights > 0
    if used.sum() < 2:
        message = _("Nearly all cases are equal, so k-means finds no centres to join. Give {--centres 0}.")
        raise NotComputableError(message, "centres")
    tree = join_matrix(distance_matrix(centres[used], metric), options.linkage, weights[used])
    return Joining(tree, (np.cumsum(used) - 1)[nearest])


def memory() -> float:
    """The bytes of memory in this computer or container."""
    try:
        total = float(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    except (AttributeError, ValueError):
        return _ASSUMED_MEMORY
    try:
        return min(total, float(Path("/sys/fs/cgroup/memory.max").read_text()))
    except (OSError, ValueError):
        return total


def _require_memory(objects: Objects, options: ClusterOptions) -> None:
    # Eight bytes a pair and one for scipy's check; except for single linkage, scipy also works on a copy.
    needed = len(objects) ** 2 / 2 * (9 if options.linkage == "single" else 16)
    if needed <= _USABLE_SHARE * memory():
        return
    refusal = _(
        "The distances between {count} objects need {needed:.1f} GB of memory, which is more than there is to spare.",
        count=len(objects),
        needed=needed / 1e9,
    )
    cures: list[Message] = [_("Ward's method with Euclidean distances needs no such table.")]
    if objects.kind == "cases" and objects.metric.name not in ("disagreement", "gower"):
        cures.append(_("Or join k-means centres in place of the cases, with {--centres} {count}.", count=CENTRES))
    raise NotComputableError(joined([refusal, *cures]), "linkage")
